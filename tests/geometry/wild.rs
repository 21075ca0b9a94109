//! Numbers outside the limits may get a wrong answer, but never a panic or a hang.

use std::hint::black_box;

use geostep::geometry::{
    Ball, DVec3, Location, Segment, Tree, edge_test, face_test, point_in_polygon, vertex_test,
};

use crate::{
    random::{Random, cases},
    shapes,
};

const FINITE: [f64; 8] = [0.0, -0.0, f64::MAX, f64::MIN, 5e-324, 1e-200, 1e160, -1e300];

fn number(random: &mut Random, finite: bool) -> f64 {
    match random.below(8) {
        0 if !finite => random.pick(&[f64::NAN, f64::INFINITY, f64::NEG_INFINITY]),
        0 | 1 => random.pick(&FINITE),
        _ => random.whole(2),
    }
}

fn point(random: &mut Random, finite: bool) -> DVec3 {
    DVec3::from_array([(); 3].map(|()| number(random, finite)))
}

fn ball(random: &mut Random) -> Ball {
    Ball::new(point(random, false), point(random, false), number(random, false))
}

/// Whatever else is wild, a point that is an end of both segments is in both, and a corner of a ring is
/// on its boundary.
#[test]
fn in_the_plane() {
    let mut finite = 0;
    cases(1000, |random| {
        let points @ [p1, p2, p3, p4] = [(); 4].map(|()| point(random, false).truncate());
        let (a, b) = (Segment::new(p1, p2), Segment::new(p3, p4));
        black_box((a.intersection(b), a.position(b), point_in_polygon(p1, &points[1..])));
        let shared = a.intersects(Segment::new(p2, p3));
        let corner = point_in_polygon(p2, &points);
        if points.iter().all(|p| p.is_finite()) {
            assert!(shared, "{points:?}");
            assert_eq!(corner, Location::Boundary, "{points:?}");
            finite += 1;
        }
    });
    assert!(finite > 200, "{finite}");
}

#[test]
fn against_one_primitive() {
    cases(1000, |random| {
        let (ball, corners @ [a, b, n]) = (ball(random), [(); 3].map(|()| point(random, false)));
        let tests =
            [face_test(ball, corners), edge_test(ball, [a, b], &[]), vertex_test(ball, a, &[n])];
        for touch in tests.into_iter().flatten() {
            assert!((0.0..1.0).contains(&touch.t), "{ball:?} {corners:?} {touch:?}");
        }
    });
}

#[test]
fn against_a_mesh() {
    cases(200, |random| {
        let mut triangles = shapes::soup(random, |random| point(random, true));
        triangles.extend(shapes::cube());
        let tree = Tree::new(shapes::mesh(&triangles, random.coin()));
        for _ in 0..5 {
            let ball = ball(random);
            let legs = tree.bounce(ball, number(random, false)).take(4).map(|leg| leg.sweep);
            for sweep in legs.chain([tree.mesh().sweep(ball)]) {
                assert!((0.0..=1.0).contains(&sweep.alpha), "{ball:?} {sweep:?}");
                assert_eq!(sweep.hit(), sweep.contact_normal.is_some(), "{ball:?} {sweep:?}");
            }
        }
    });
}
