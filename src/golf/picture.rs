//! What a hole looks like: its ground and walls, its cup, and the ball on it.

use std::f64::consts::TAU;

use super::{CUP_SIZE, Hole};
use crate::{
    algorithms::sweep::{SMALL, level, stage},
    figure::{Figure, Kind, Mark, Role, Shape, Solid, Symbol, View},
    geometry::{Body, DVec3, Feature, Mesh, bounds::Bounds, dvec3},
    input::Surface,
};

/// How steeply the course is looked down on, in degrees: enough to aim, but a ramp still rises.
const PITCH: f64 = 58.0;

/// A course of up to this many faces is drawn face by face.
const MOST_FACES: usize = 3 * SMALL;

/// A face whose normal has less than this of y in it is a wall.
const WALL: f64 = 0.3;

pub fn course(surface: &Surface, tee: Body, cup: DVec3) -> Figure {
    let (tree, mesh) = (&surface.tree, surface.tree.mesh());
    let mut frame = vec![(tee.centre, tee.radius), (cup, CUP_SIZE * tee.radius)];
    let reach = Bounds::around([tee.centre, cup]).grown(tee.centre.distance(cup) / 4.0);
    let cutaway = level::around(tree, reach, tee.centre, tee.radius)
        .filter(|_| mesh.face_count() > MOST_FACES);
    match cutaway {
        Some(cutaway) => frame.push((cutaway.middle, 0.8 * cutaway.reach)),
        None => frame.extend(stage::extent(mesh)),
    }
    let mut marks = match mesh.face_count() <= MOST_FACES {
        true => ground_and_walls(mesh),
        false => stage::surface(mesh, &Solid::new(tree.clone(), cutaway)),
    };
    let rim = ring(cup, CUP_SIZE * tee.radius);
    let (top, r) = (cup + 7.0 * tee.radius * DVec3::Y, tee.radius);
    let flag = vec![top, top + dvec3(2.0 * r, -r, 0.0), top - 2.0 * r * DVec3::Y];
    marks.extend([
        Shape::Area(rim.clone()).mark(Role::Plain),
        Shape::Path(rim).mark(Role::Plain),
        Mark::segment(cup, top, Role::Plain),
        Shape::Area(flag.clone()).mark(Role::Back),
        Shape::Path(flag).mark(Role::Back),
    ]);
    frame.push((top, 0.0));
    Figure { view: View::orbit("", (0.0, PITCH)), marks, frame, kind: Kind::Spatial }
}

fn ring(centre: DVec3, radius: f64) -> Vec<DVec3> {
    let at = |step: i32| (TAU * f64::from(step) / 24.0).sin_cos();
    (0..=24).map(at).map(|(x, z)| centre + radius * dvec3(x, 0.0, z)).collect()
}

/// Slopes are filled in another colour than level ground. The seams in a wall are left out.
fn ground_and_walls(mesh: &Mesh) -> Vec<Mark> {
    let fill = |face: usize| {
        let role = match mesh.faces()[face].n.y {
            0.9999.. => Role::Result,
            WALL.. => Role::Normal,
            _ => return None,
        };
        Some(Shape::Area(mesh.corners(face).into()).mark(role))
    };
    let line = |edge: usize| {
        let normals: Vec<_> =
            mesh.holders(Feature::Edge(edge)).map(|it| mesh.faces()[it].n).collect();
        let is_seam = normals[1..].iter().any(|n| n.dot(normals[0]) > 1.0 - 1e-9);
        let line = Shape::Path(mesh.ends(edge).into());
        match (is_seam, normals.iter().all(|n| n.y >= WALL)) {
            (true, true) => Some(line.mark(Role::Faint).dotted()),
            (true, false) => None,
            (false, true) => Some(line.mark(Role::Normal)),
            (false, false) => Some(line.mark(Role::Front)),
        }
    };
    (0..mesh.face_count()).filter_map(fill).chain((0..mesh.edge_count()).filter_map(line)).collect()
}

impl Hole {
    /// The ball, with its shadow while it is off the ground. `sunk` is the share of it that is in the cup.
    pub fn ball(&self, centre: DVec3, sunk: f64) -> Vec<Mark> {
        let r = self.tee.radius;
        let ground =
            self.world.surface.tree.cast_ray(centre, DVec3::NEG_Y).filter(|it| it.t > 1.6 * r);
        let shadow = ground.map(|it| Shape::Path(ring(it.point, r)).mark(Role::Faint));
        let centre = centre.lerp(self.cup, (2.0 * sunk).min(1.0));
        let ball = [
            Mark::ball(centre, r * (1.0 - sunk), Role::First),
            Mark::point(centre, Symbol::Dot, Role::First),
        ];
        shadow.into_iter().chain(ball.into_iter().filter(|_| sunk < 1.0)).collect()
    }
}
