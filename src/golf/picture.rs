//! What a hole looks like: its ground and walls, its cup, and the ball on it.

use std::f64::consts::TAU;

use super::{CUP_SIZE, Hole};
use crate::{
    algorithms::sweep::{SMALL, level, stage},
    figure::{Figure, Kind, Mark, Role, Shape, Solid, Symbol, View},
    geometry::{
        Body, DVec3, Feature, Tree,
        bounds::Bounds,
        dvec3,
        triangle::{self, distance_to_edge, unit},
    },
    input::Surface,
};

/// How steeply the course is looked down on, in degrees: enough to aim, but a ramp still rises.
const PITCH: f64 = 58.0;

/// A course of up to this many faces is drawn face by face.
const MOST_FACES: usize = 3 * SMALL;

/// A face whose normal has less than this of y in it is a wall.
const WALL: f64 = 0.3;
/// With more than this, it is level.
const LEVEL: f64 = 0.9999;

pub fn course(surface: &Surface, tee: Body, cup: DVec3) -> Figure {
    let (tree, mesh) = (&surface.tree, surface.tree.mesh());
    let view = View::orbit("", (0.0, PITCH));
    let mut frame = vec![(tee.centre, tee.radius), (cup, CUP_SIZE * tee.radius)];
    let reach = Bounds::around([tee.centre, cup]).grown(tee.centre.distance(cup) / 4.0);
    let cutaway = level::around(tree, reach, tee.centre, tee.radius)
        .filter(|_| mesh.face_count() > MOST_FACES);
    match cutaway {
        Some(cutaway) => frame.push((cutaway.middle, 0.8 * cutaway.reach)),
        None => frame.extend(stage::extent(mesh)),
    }
    let mut marks = match mesh.face_count() <= MOST_FACES {
        true => ground_and_walls(tree, &view, tee.radius),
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
    Figure { view, marks, frame, kind: Kind::Spatial }
}

fn ring(centre: DVec3, radius: f64) -> Vec<DVec3> {
    let at = |step: i32| (TAU * f64::from(step) / 24.0).sin_cos();
    (0..=24).map(at).map(|(x, z)| centre + radius * dvec3(x, 0.0, z)).collect()
}

/// Slopes have another colour than level ground, and an arrow that points down them. The seams in a
/// wall are left out, and so is what a post hides of itself.
fn ground_and_walls(tree: &Tree, view: &View, radius: f64) -> Vec<Mark> {
    let mesh = tree.mesh();
    let fill = |face: usize| {
        let n = mesh.faces()[face].n;
        let role = match n.y {
            LEVEL.. => Role::Result,
            WALL.. => Role::Normal,
            _ if n.dot(view.toward()) > 0.0 => Role::Front,
            _ => return None,
        };
        Some(Shape::Area(mesh.corners(face).into()).mark(role))
    };
    let downhill = |face: usize| {
        let (n, corners) = (mesh.faces()[face].n, mesh.corners(face));
        let middle = corners.iter().sum::<DVec3>() / 3.0;
        let half = 2.2 * radius * unit(DVec3::NEG_Y.reject_from_normalized(n))?;
        let has_room =
            triangle::edges(corners).iter().all(|&it| distance_to_edge(middle, it) > 1.5 * radius);
        ((WALL..LEVEL).contains(&n.y) && has_room)
            .then(|| Mark::arrow(middle - half, middle + half, Role::Normal))
    };
    let line = |edge: usize| {
        let normals: Vec<_> =
            mesh.adjacent_faces(Feature::Edge(edge)).map(|it| mesh.faces()[it].n).collect();
        let is_seam = normals[1..].iter().any(|n| n.dot(normals[0]) > 1.0 - 1e-6);
        let [from, to] = mesh.ends(edge);
        let far = 1000.0 * radius * view.toward();
        let is_hidden = |share: f64| {
            tree.cast_ray(from.lerp(to, share) + far, -far).is_some_and(|it| it.t < 1.0 - 1e-6)
        };
        let is_longest = |face: usize| {
            triangle::edges(mesh.corners(face))
                .iter()
                .all(|[a, b]| a.distance(*b) <= from.distance(to))
        };
        let line = Mark::segment(from, to, Role::Front);
        match (is_seam, normals.iter().all(|n| n.y >= WALL)) {
            _ if [0.1, 0.5, 0.9].into_iter().all(is_hidden) => None,
            // The diagonal of a quad would only look like the trail of a ball.
            (true, true) if mesh.adjacent_faces(Feature::Edge(edge)).all(is_longest) => None,
            (true, true) => Some(Mark { role: Role::Faint, ..line }.dotted()),
            (true, false) => None,
            (false, true) if normals.len() > 1 => Some(Mark { role: Role::Normal, ..line }),
            (false, _) => Some(line),
        }
    };
    let faces = || 0..mesh.face_count();
    let lines = (0..mesh.edge_count()).filter_map(line);
    faces().filter_map(fill).chain(lines).chain(faces().filter_map(downhill)).collect()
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
