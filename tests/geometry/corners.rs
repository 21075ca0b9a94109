//! Corner cases by name, with answers that can be worked out on paper.

use geostep::geometry::{
    Ball, DVec3, Feature, Intersection, Mesh, Miss, Position, Segment, Sweep, dvec2, dvec3,
    edge_test, face_test, vertex_test,
};

use crate::shapes::{self, Triangle};

/// Faces up.
const FLOOR: Triangle = [DVec3::ZERO, dvec3(0.0, 0.0, 10.0), dvec3(10.0, 0.0, 0.0)];

fn ball(p0: [f64; 3], p1: [f64; 3]) -> Ball {
    Ball::new(p0.into(), p1.into(), 1.0)
}

fn floor() -> Mesh {
    shapes::mesh(&[FLOOR], false)
}

fn cube() -> Mesh {
    shapes::mesh(&shapes::cube(), false)
}

/// `kinds` has an f, e or v for each contact. The normals need not have length 1.
#[track_caller]
fn assert_hit(sweep: &Sweep, alpha: f64, kinds: &str, contact: [f64; 3], surface: [f64; 3]) {
    let kind = |feature| match feature {
        Feature::Face(_) => 'f',
        Feature::Edge(_) => 'e',
        Feature::Vertex(_) => 'v',
    };
    let along = |normal: Option<DVec3>, expected: [f64; 3]| {
        normal.is_some_and(|n| n.abs_diff_eq(DVec3::from(expected).normalize_or_zero(), 1e-12))
    };
    assert!((sweep.alpha - alpha).abs() < 1e-12, "{sweep:?}");
    assert_eq!(sweep.contacts.iter().map(|c| kind(c.feature)).collect::<String>(), kinds);
    assert!(along(sweep.contact_normal, contact), "{sweep:?}");
    assert!(along(sweep.surface_normal, surface), "{sweep:?}");
}

const UP: [f64; 3] = [0.0, 1.0, 0.0];

#[test]
fn a_face_an_edge_and_a_vertex() {
    assert_hit(&floor().sweep(ball([2., 3., 2.], [2., -1., 2.])), 0.5, "f", UP, UP);
    let edge = floor().sweep(ball([3., 2.8, -0.6], [3., -1.2, -0.6]));
    assert_hit(&edge, 0.5, "e", [0., 0.8, -0.6], UP);
    let vertex = floor().sweep(ball([-0.36, 2.8, -0.48], [-0.36, -1.2, -0.48]));
    assert_hit(&vertex, 0.5, "v", [-0.36, 0.8, -0.48], UP);
}

#[test]
fn an_edge_is_not_met_where_the_ball_meets_the_plane() {
    let sweep = floor().sweep(ball([1., 1.25, -0.6], [9., -0.75, -0.6]));
    assert_hit(&sweep, 0.225, "e", [0., 0.8, -0.6], UP);
    assert!(sweep.contacts[0].point.abs_diff_eq(dvec3(2.8, 0.0, 0.0), 1e-12));
}

#[test]
fn a_fast_small_ball_does_not_tunnel() {
    let fast = Ball::new(dvec3(2.0, 5000.0, 2.0), dvec3(2.0, -5000.0, 2.0), 0.01);
    assert_hit(&floor().sweep(fast), 0.499999, "f", UP, UP);
}

#[test]
fn a_small_ball_finds_a_vertex_from_far_away() {
    let far = Ball::new(dvec3(-6e-4, 1e6, 0.0), dvec3(-6e-4, -1e6, 0.0), 1e-3);
    let touch = vertex_test(far, DVec3::ZERO, &[]).unwrap();
    assert!((touch.t - (0.5 - 4e-10)).abs() < 1e-15, "{touch:?}");
    assert!(touch.normal.abs_diff_eq(dvec3(-0.6, 0.8, 0.0), 1e-6), "{touch:?}");
}

#[test]
fn contact_at_the_very_end_belongs_to_the_next_move() {
    for (x, z) in [(2.0, 2.0), (2.0, 0.0), (0.0, 0.0)] {
        assert!(!floor().sweep(ball([x, 3., z], [x, 1., z])).hit());
        assert_hit(&floor().sweep(ball([x, 1., z], [x, 0., z])), 0.0, "f", UP, UP);
    }
}

#[test]
fn a_sunk_ball_may_leave_but_not_go_deeper() {
    let deeper = floor().sweep(ball([3., 0.9, 3.], [3., -2., 3.]));
    assert_hit(&deeper, 0.0, "f", UP, UP);
    let leaving = floor().sweep(ball([3., 0.9, 3.], [3., 4., 3.]));
    assert!(deeper.started_overlapping && leaving.started_overlapping && !leaving.hit());
}

#[test]
fn what_is_inside_a_sunk_ball_does_not_count() {
    assert_hit(&cube().sweep(ball([1.1, 2.9, 0.9], [1.1, 1., 0.9])), 0.0, "f", UP, UP);
    assert!(!cube().sweep(ball([0.5, 2.5, 0.3], [-0.5, 3., 0.4])).hit());
}

#[test]
fn only_a_two_sided_triangle_stops_a_ball_edge_on_or_from_behind() {
    let both = shapes::mesh(&[FLOOR], true);
    let edge_on = ball([3., 0.6, -2.], [3., 0.6, 2.]);
    let along_an_edge = ball([-3., 0., -0.6], [1., 0., -0.6]);
    let behind = ball([2., -3., 2.], [2., 1., 2.]);
    assert_hit(&both.sweep(edge_on), 0.3, "e", [0., 0.6, -0.8], [0.; 3]);
    assert_hit(&both.sweep(along_an_edge), 0.55, "v", [-0.8, 0., -0.6], [0.; 3]);
    assert_hit(&both.sweep(behind), 0.5, "f", [0., -1., 0.], [0., -1., 0.]);
    assert!([edge_on, along_an_edge, behind].iter().all(|&ball| !floor().sweep(ball).hit()));
}

#[test]
fn the_seam_edge_and_corner_of_a_cube() {
    assert_hit(&cube().sweep(ball([1., 5., 1.], [1., 1., 1.])), 0.5, "f", UP, UP);
    let edge = cube().sweep(ball([2.6, 4.8, 1.], [2.6, 0.8, 1.]));
    assert_hit(&edge, 0.5, "e", [0.6, 0.8, 0.], [1., 1., 0.]);
    let corner = cube().sweep(ball([4.; 3], [2.; 3]));
    assert_hit(&corner, 1.0 - 0.5 / 3_f64.sqrt(), "v", [1.; 3], [1.; 3]);
}

#[test]
fn a_seam_in_the_floor_does_not_outvote_the_wall() {
    let room = shapes::mesh(&shapes::flipped(&shapes::cube()), false);
    for z in [0.25, 0.25001, 0.7] {
        let sweep = room.sweep(Ball::new(dvec3(1.0, 1.0, z), dvec3(-0.5, -0.5, z), 0.25));
        assert_hit(&sweep, 0.5, "ff", [1., 1., 0.], [1., 1., 0.]);
    }
}

#[test]
fn each_miss_has_its_reason() {
    let face = |p0, p1| face_test(ball(p0, p1), FLOOR).unwrap_err();
    assert_eq!(face([2., -3., 2.], [2., 3., 2.]), Miss::FacesAway);
    assert_eq!(face([1., 1., 1.], [5., 1., 2.]), Miss::Parallel);
    assert_eq!(face([2., 1., 2.], [2., 1., 2.]), Miss::Parallel);
    assert_eq!(face([2., -0.5, 2.], [2., -3., 2.]), Miss::Behind);
    assert_eq!(face([2., 5., 2.], [2., 2., 2.]), Miss::FallsShort);
    assert_eq!(face([8., 3., 8.], [8., -3., 8.]), Miss::Outside);

    let edge = |p0, p1| edge_test(ball(p0, p1), [FLOOR[0], FLOOR[2]], &[]).unwrap_err();
    assert_eq!(edge([-3., 0.5, 0.], [3., 0.5, 0.]), Miss::AlongEdge);
    assert_eq!(edge([12., 3., 0.], [12., -3., 0.]), Miss::BeyondEnd);

    let vertex = |p0, p1| vertex_test(ball(p0, p1), DVec3::ZERO, &[]).unwrap_err();
    assert_eq!(vertex([0., 0.5, 0.], [0., 3., 0.]), Miss::Leaving);
    assert_eq!(vertex([2., 3., 0.], [2., -3., 0.]), Miss::PassesBy);
    assert_eq!(vertex([1. - 1e-10, 3., 0.], [1. - 1e-10, -3., 0.]), Miss::Grazes);
    assert!(vertex_test(ball([1. - 1e-8, 3., 0.], [1. - 1e-8, -3., 0.]), DVec3::ZERO, &[]).is_ok());
}

fn meet([x1, y1, x2, y2, x3, y3, x4, y4]: [f64; 8]) -> (Position, Intersection) {
    let a = Segment::new(dvec2(x1, y1), dvec2(x2, y2));
    let b = Segment::new(dvec2(x3, y3), dvec2(x4, y4));
    (a.position(b), a.intersection(b))
}

#[test]
fn tiny_segments_at_a_right_angle_are_not_parallel() {
    let found = meet([0., 0., 0.002, 0.002, 0., 0.002, 0.002, 0.]);
    assert_eq!(found, (Position::Crossing, Intersection::Point(dvec2(0.001, 0.001))));
}

#[test]
fn a_point_that_is_on_a_segment_only_on_paper_is_off_it() {
    let found = meet([0., 0., 3., 1., 0.3, 0.1, 0., 2.]);
    assert_eq!(found, (Position::OutsideOne, Intersection::None));
}

#[test]
fn upright_segments_overlap_with_no_extent_in_x() {
    let overlap = Intersection::Overlap(dvec2(1.0, 2.0), dvec2(1.0, 3.0));
    assert_eq!(meet([1., 0., 1., 5., 1., 3., 1., 2.]), (Position::CollinearOverlap, overlap));
}
