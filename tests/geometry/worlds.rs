//! Closed rooms with something awkward in them, for a ball to slide and fall in.

use geostep::geometry::{DVec3, Tree, dvec3};
use glam::DQuat;

use crate::{
    oracle,
    random::Random,
    shapes::{Triangle, cube, flipped, floor, halves, mesh},
};

/// Half the width of a room.
const REACH: f64 = 4.0;

pub struct World {
    pub triangles: Vec<Triangle>,
    pub tree: Tree,
    pub radius: f64,
    /// Clear of everything, and above it.
    pub start: DVec3,
    middle: DVec3,
    turn: DQuat,
    /// Whether the ball's numbers are rounded to f32 after each frame, as the mesh's are.
    is_rounded: bool,
}

impl World {
    pub fn random(random: &mut Random) -> Self {
        let inside = random.pick(&[wedge, funnel, stairs, ground, pyramids])(random);
        let walls = flipped(&cube()).into_iter().map(|it| it.map(|p| (p - 1.0) * REACH));
        let is_rounded = random.coin();
        let middle = random.point(if is_rounded { 5000.0 } else { 10.0 });
        let tilt = random.pick(&[0.0, 1e-6, 0.2]);
        let turn = DQuat::from_rotation_y(random.pick(&[0.0, 1.0]) * random.between(0.0, 6.0))
            * DQuat::from_scaled_axis(random.point(tilt));
        let place = |p: DVec3| {
            let p = middle + turn * p;
            if is_rounded { p.as_vec3().as_dvec3() } else { p }
        };
        let triangles: Vec<_> = walls.chain(inside).map(|corners| corners.map(place)).collect();
        let start = place(random.point(0.5).with_y(3.2));
        let (tree, radius) = (Tree::new(mesh(&triangles, false)), random.pick(&[0.1, 0.4, 0.7]));
        Self { triangles, tree, radius, start, middle, turn, is_rounded }
    }

    /// A vector as the game keeps it.
    pub fn stored(&self, v: DVec3) -> DVec3 {
        if self.is_rounded { v.as_vec3().as_dvec3() } else { v }
    }

    /// The most that storing a centre can move it.
    pub fn rounding(&self) -> f64 {
        if self.is_rounded { 5e-4 } else { 0.0 }
    }

    /// How far the ball is from the nearest triangle. It is negative for a sunk one.
    pub fn gap(&self, centre: DVec3) -> f64 {
        let distances = self.triangles.iter().map(|&triangle| oracle::distance(centre, triangle));
        distances.fold(f64::INFINITY, f64::min) - self.radius
    }

    /// Whether the ball is between two points of the mesh that are nearly opposite.
    pub fn squeezes(&self, centre: DVec3) -> bool {
        let away = self.triangles.iter().map(|&it| centre - oracle::nearest(centre, it));
        let touched: Vec<_> = away.filter(|it| it.length() < 1.01 * self.radius).collect();
        touched.iter().any(|a| touched.iter().any(|b| a.angle_between(*b) > 2.7))
    }

    /// Whether a ball that has gone from `start` to `end` is free. One that rounding has squeezed
    /// between two walls may stay as deep as it was.
    pub fn is_free(&self, start: DVec3, end: DVec3) -> bool {
        let gap = self.gap(end) + 1e-8;
        gap > 0.0 || self.is_rounded && self.squeezes(start) && gap > self.gap(start)
    }

    pub fn holds(&self, centre: DVec3) -> bool {
        (self.turn.inverse() * (centre - self.middle)).abs().max_element() < REACH
    }
}

/// Everything reaches beyond the walls, so that no ball gets behind it.
const BEYOND: f64 = 1.5 * REACH;

/// A groove whose sides open by between 4° and 170°, with level ground on top.
fn wedge(random: &mut Random) -> Vec<Triangle> {
    let width = random.magnitude(-1, 1).min(REACH) * 1.2;
    let depth = random.pick(&[0.4, 2.0, 3.5]);
    strips(&[(-BEYOND, 0.0), (-width, 0.0), (0.0, -depth), (width, 0.0), (BEYOND, 0.0)])
}

fn stairs(random: &mut Random) -> Vec<Triangle> {
    let (rise, overhang) = (random.between(0.05, 0.5), random.pick(&[0.0, 0.0, 0.2]));
    let step = |i: i32| {
        let (x, y) = (1.5 * f64::from(i), rise * f64::from(i));
        [(x, y - rise), (x - overhang, y)]
    };
    strips(&(-4..=4).flat_map(step).collect::<Vec<_>>())
}

/// A profile in x and y, drawn out along z. Its fronts are on its left.
pub fn strips(profile: &[(f64, f64)]) -> Vec<Triangle> {
    let strip = |pair: &[(f64, f64)]| {
        let at = |end: usize, z: f64| dvec3(pair[end].0, pair[end].1, z * BEYOND);
        halves([at(0, -1.0), at(0, 1.0), at(1, 1.0), at(1, -1.0)])
    };
    profile.windows(2).flat_map(strip).collect()
}

fn funnel(random: &mut Random) -> Vec<Triangle> {
    let (sides, width) = (3 + random.below(10), random.between(1.0, 3.5));
    let at = |side: usize, reach: f64| {
        let angle = std::f64::consts::TAU * (side % sides) as f64 / sides as f64;
        reach * dvec3(angle.sin(), 0.0, angle.cos())
    };
    let sector = |i: usize| {
        let [a, b] = halves([at(i, width), at(i, 12.0), at(i + 1, 12.0), at(i + 1, width)]);
        [a, b, [-3.5 * DVec3::Y, at(i, width), at(i + 1, width)]]
    };
    (0..sides).flat_map(sector).collect()
}

/// Flat, nearly flat or rough.
fn ground(random: &mut Random) -> Vec<Triangle> {
    let roughness = random.pick(&[0.0, 1e-7, 0.01, 1.0]);
    floor([2, 2], |p| (3.0 * p).with_y(random.between(-roughness, roughness)))
}

/// Closed solids that cut through each other and the floor.
fn pyramids(random: &mut Random) -> Vec<Triangle> {
    let pyramid = |_| {
        let (foot, top) = (random.point(3.0).with_y(-4.5), random.point(3.0).with_y(0.0));
        let base = [(0.0, 2.0), (2.0, -1.0), (-2.0, -1.0)].map(|(x, z)| foot + dvec3(x, 0.0, z));
        [0, 1, 2].map(|i| [top, base[i], base[(i + 1) % 3]])
    };
    (0..4).flat_map(pyramid).collect()
}
