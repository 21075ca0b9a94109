//! Walks through a level: what a frame costs, and whether the ball ever sinks, leaks or freezes.
//!
//! parry is the judge of distances and crossings. The yardstick is one plain sweep of the same move.

use geostep::geometry::{Ball, DVec3, dvec3};
use parry3d_f64::{
    math::Vector,
    query::{PointQuery, Ray, RayCast},
    shape::Triangle,
};

use crate::{
    level::{FRAMES, Level, RADIUS, Stride, WALKS, normal},
    seconds, shown,
};

pub fn run() {
    let Ok(path) = std::env::var("GEOSTEP_LEVEL") else {
        return println!("walk: set GEOSTEP_LEVEL to an OBJ file");
    };
    let level = Level::read(&path);
    for (name, has_velocity) in [("slide", false), ("advance", true)] {
        let mut walks = Vec::new();
        let time = seconds(|| walks.extend((0..WALKS).map(|seed| level.walk(seed, has_velocity))));
        let strides = || walks.iter().flatten();
        let frames = strides().count() as f64;
        let sweep = |it: &Stride| level.tree.sweep(Ball::new(it.start, it.start + it.push, RADIUS));
        let sweeping = seconds(|| strides().map(sweep).filter(|it| it.hit()).count());
        println!(
            "a frame of {name:<17} {:>10}   {:.2} legs, and the time of {:.1} plain sweeps, over {frames} frames",
            shown(time / frames),
            strides().map(|it| it.legs.len()).sum::<usize>() as f64 / frames,
            time / sweeping,
        );
        let faulty = |fault: fn(&Level, &Stride) -> bool| {
            walks.iter().filter(|walk| walk.iter().any(|it| fault(&level, it))).count()
        };
        println!(
            "    of {WALKS} walks: {} sink, {} leak, {} freeze; {} go through a back, {} off the level",
            faulty(Level::sinks),
            faulty(Level::leaks),
            faulty(Level::freezes),
            faulty(Level::crosses_a_back),
            walks.iter().filter(|walk| walk.len() < FRAMES).count(),
        );
    }
}

fn vector(p: DVec3) -> Vector {
    Vector::new(p.x, p.y, p.z)
}

fn faces(corners: [DVec3; 3], p: DVec3) -> bool {
    (p - corners[0]).dot(normal(corners)) > 0.0
}

impl Level {
    fn near(&self, p: DVec3, reach: f64) -> impl Iterator<Item = ([DVec3; 3], Triangle)> {
        let is_near = move |&&[a, b, c]: &&[DVec3; 3]| {
            a.min(b).min(c).cmple(p + reach).all() && a.max(b).max(c).cmpge(p - reach).all()
        };
        let both = |&corners: &[DVec3; 3]| (corners, Triangle::from(corners.map(vector)));
        self.triangles.iter().filter(is_near).map(both)
    }

    /// The triangles that a frame ends inside of, with the centre before their fronts.
    fn entered(&self, stride: &Stride) -> impl Iterator<Item = [DVec3; 3]> {
        let end = stride.end();
        let is_sunk = move |(corners, it): &(_, Triangle)| {
            faces(*corners, end) && it.distance_to_local_point(vector(end), true) < RADIUS - 1e-5
        };
        self.near(end, RADIUS).filter(is_sunk).map(|(corners, _)| corners)
    }

    fn sinks(&self, stride: &Stride) -> bool {
        self.entered(stride).any(|it| faces(it, stride.start))
    }

    /// No back stops a ball, so this is the level's fault.
    fn crosses_a_back(&self, stride: &Stride) -> bool {
        self.entered(stride).any(|it| !faces(it, stride.start))
    }

    /// Whether the centre crosses a front.
    fn leaks(&self, stride: &Stride) -> bool {
        stride.legs.iter().any(|leg| {
            let (from, way) = (leg.ball.p0, leg.end() - leg.ball.p0);
            let ray = Ray::new(vector(from), vector(way));
            let mut fronts =
                self.near(from, way.length()).filter(|&(it, _)| way.dot(normal(it)) < 0.0);
            fronts.any(|(_, it)| it.intersects_local_ray(&ray, 1.0))
        })
    }

    /// Whether the ball stands still, though a step that has a fair share of its push is free.
    fn freezes(&self, stride: &Stride) -> bool {
        let end = stride.end();
        if end.distance(stride.legs[0].ball.p0) > 1e-6 {
            return false;
        }
        let near: Vec<_> = self.near(end, 1.01 * RADIUS).map(|(_, it)| it).collect();
        let distance =
            |it: &Triangle, p: DVec3| it.distance_to_local_point(vector(p), true).min(RADIUS);
        let random = &mut fastrand::Rng::with_seed(0);
        (0..200).any(|_| {
            let way = (dvec3(random.f64(), random.f64(), random.f64()) - 0.5).normalize();
            let is_free = |it| distance(it, end + 1e-4 * way) >= distance(it, end);
            way.dot(stride.push.normalize()) > 0.05 && near.iter().all(is_free)
        })
    }
}
