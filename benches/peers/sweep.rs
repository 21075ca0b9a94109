//! Building a tree and sweeping a ball through it, beside parry.

use std::hint::black_box;

use fastrand::Rng;
use geostep::geometry::{Ball, DVec3, Mesh, Tree};
use parry3d_f64::{
    math::{Pose, Vector},
    query::{ShapeCastOptions, cast_shapes},
    shape::{self, TriMesh},
};

use crate::{best, report, seconds, shown, terrain::Terrain};

const SIDES: [&str; 2] = ["geostep", "parry"];
const PATHS: usize = 20_000;

pub fn run() {
    for (size, triangles) in [("1k", 1000), ("100k", 100_000), ("1M", 1_000_000)] {
        let terrain = Terrain::new(triangles);
        let lists = || Mesh::new(&terrain.vertices, &terrain.triangles).unwrap();
        let copies =
            || (terrain.vertices.iter().map(|&p| vector(p)).collect(), terrain.triangles.clone());
        let their_mesh = |(vertices, triangles)| TriMesh::new(vertices, triangles).unwrap();
        let [welding, ours, theirs] = best(7, || {
            let (mesh, copies) = (lists(), copies());
            [seconds(lists), seconds(|| Tree::new(mesh)), seconds(|| their_mesh(copies))]
        });
        report(&format!("build the tree, {size}"), SIDES, [ours, theirs]);
        println!("{:<28} geostep {:>10}", format!("welding and edges, {size}"), shown(welding));

        let (tree, theirs) = (Tree::new(lists()), their_mesh(copies()));
        let random = &mut Rng::with_seed(0);
        let steep: Vec<_> = (0..PATHS).map(|_| terrain.steep(random)).collect();
        let shallow: Vec<_> = (0..PATHS).map(|_| terrain.shallow(random)).collect();
        compare(&format!("steep sweep, {size}"), &tree, &theirs, &steep);
        compare(&format!("shallow sweep, {size}"), &tree, &theirs, &shallow);
    }
}

fn compare(what: &str, tree: &Tree, theirs: &TriMesh, balls: &[Ball]) {
    for &ball in balls {
        let (sweep, alpha) = (tree.sweep(ball), cast(theirs, ball));
        assert_eq!(sweep.hit(), alpha.is_some(), "{ball:?}");
        // parry iterates until the gap is small, which on a grazing path leaves α less certain.
        let normal = sweep.contact_normal.unwrap_or_default();
        let gap = (sweep.alpha - alpha.unwrap_or(1.0)) * (ball.p1 - ball.p0).dot(normal);
        assert!(gap.abs() < 1e-5, "{ball:?}: {} and {alpha:?}", sweep.alpha);
    }
    let times = best(7, || {
        let ours = seconds(|| balls.iter().for_each(|&ball| _ = black_box(tree.sweep(ball))));
        let theirs = seconds(|| balls.iter().for_each(|&ball| _ = black_box(cast(theirs, ball))));
        [ours, theirs].map(|time| time / balls.len() as f64)
    });
    report(what, SIDES, times);
}

fn cast(mesh: &TriMesh, ball: Ball) -> Option<f64> {
    let (start, v) = (Pose::from_translation(vector(ball.p0)), vector(ball.p1 - ball.p0));
    let (shape, options) =
        (shape::Ball::new(ball.radius), ShapeCastOptions::with_max_time_of_impact(1.0));
    let hit = cast_shapes(&start, v, &shape, &Pose::IDENTITY, Vector::ZERO, mesh, options);
    hit.unwrap().map(|hit| hit.time_of_impact)
}

/// parry has its own version of glam.
fn vector(p: DVec3) -> Vector {
    p.to_array().into()
}
