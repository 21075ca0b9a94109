//! Watching an algorithm does not change its answer, and what it reports is complete.

use std::collections::HashSet;

use fastrand::Rng;
use glam::{DVec3, dvec3};

use crate::geometry::{
    Ball, Feature, Mesh, Segment, Tree, exact::Radix, point_in_polygon, polygon, segments,
    sweep::SweepEvent,
};

fn point(random: &mut Rng) -> DVec3 {
    DVec3::from_array([(); 3].map(|()| f64::from(random.i32(-6..=6)) / 2.0))
}

/// Bumpy ground of 32 triangles, and a ball somewhere about it.
fn scene(seed: u64) -> (Tree, Ball) {
    let random = &mut Rng::with_seed(seed);
    let vertex = |i: i32| dvec3((i / 5 - 2).into(), random.i32(0..2).into(), (i % 5 - 2).into());
    let vertices: Vec<_> = (0..25).map(vertex).collect();
    let squares = (0..20).filter(|i| i % 5 < 4);
    let triangles: Vec<_> = squares.flat_map(|i| [[i, i + 1, i + 6], [i, i + 6, i + 5]]).collect();
    let build = if random.bool() { Mesh::new } else { Mesh::two_sided };
    (Tree::new(build(&vertices, &triangles).unwrap()), Ball::new(point(random), point(random), 0.5))
}

fn tested(events: &[SweepEvent]) -> Vec<Feature> {
    let feature = |event: &SweepEvent| match *event {
        SweepEvent::Tested { feature, .. } => Some(feature),
        _ => None,
    };
    events.iter().filter_map(feature).collect()
}

#[test]
fn segments_and_polygons_traced_equal_untraced() {
    let random = &mut Rng::with_seed(0);
    for _ in 0..2000 {
        let points @ [p1, p2, p3, p4] = [(); 4].map(|()| point(random).truncate());
        let (a, b) = (Segment::new(p1, p2), Segment::new(p3, p4));
        let traced = segments::run(points, Radix::Binary, &mut Vec::new());
        assert_eq!(traced, (a.position(b), a.intersection(b)));
        let traced = polygon::run(p1, polygon::edges(&points[1..]), Radix::Binary, &mut Vec::new());
        assert_eq!(traced, point_in_polygon(p1, &points[1..]));
    }
}

#[test]
fn a_traced_sweep_equals_an_untraced_one_and_each_test_can_be_replayed() {
    for seed in 0..300 {
        let (tree, ball) = scene(seed);
        let (mesh, mut events) = (tree.mesh(), Vec::new());
        assert_eq!(mesh.sweep_observed(ball.into(), &mut events), mesh.sweep(ball), "seed {seed}");
        assert_eq!(tested(&events), mesh.features().collect::<Vec<_>>());
        assert_eq!(tree.sweep_observed(ball.into(), &mut events), mesh.sweep(ball), "seed {seed}");
        for event in events {
            if let SweepEvent::Tested { feature, t, .. } = event {
                let mut events = Vec::new();
                let replayed = mesh.test(&ball.into(), feature, &mut events);
                assert_eq!(replayed.map(|touch| touch.t), t, "seed {seed}, {feature:?}");
                assert!(!events.is_empty());
            }
        }
    }
}

#[test]
fn the_tree_accounts_for_every_face_and_tests_nothing_twice() {
    let mut most_boxes = 0;
    for seed in 0..300 {
        let (tree, ball) = scene(seed);
        let mut events = Vec::new();
        let sweep = tree.sweep_observed(ball.into(), &mut events);
        let features = tested(&events);
        assert_eq!(features.iter().collect::<HashSet<_>>().len(), features.len(), "seed {seed}");
        assert!(sweep.contacts.iter().all(|contact| features.contains(&contact.feature)));

        let (mut boxes, mut skipped) = (0, 0);
        for event in events {
            if let SweepEvent::Reached { faces, opened, .. } = event {
                boxes += 1;
                skipped += if opened { 0 } else { faces };
            }
        }
        let faces = features.iter().filter(|f| matches!(f, Feature::Face(_))).count();
        assert_eq!(faces + skipped, tree.mesh().face_count(), "seed {seed}");
        most_boxes = most_boxes.max(boxes);
    }
    assert!(most_boxes >= 15, "a small mesh needs a few levels of boxes, for the lesson");
}

#[test]
fn boxes_stay_tight_far_from_the_origin_and_beside_a_stray_vertex() {
    for (shift, stray) in [(1e10, 1e10), (0.0, 1e10)] {
        let vertex = |i: u32| dvec3((i / 2).into(), 0.0, (i % 2).into()) + shift;
        let mut vertices: Vec<_> = (0..2002).map(vertex).collect();
        vertices[2001].x = stray + 2000.0;
        let triangles: Vec<_> = (0..2000).map(|i| [i, i + 1, i + 2]).collect();
        let tree = Tree::new(Mesh::new(&vertices, &triangles).unwrap());
        let (above, mut events) = (dvec3(300.0, 1.0, 0.5) + shift, Vec::new());
        tree.sweep_observed(Ball::new(above, above - DVec3::Y, 0.5).into(), &mut events);
        assert!((1..50).contains(&tested(&events).len()), "{shift} {stray}");
    }
}
