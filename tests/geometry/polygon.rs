//! Point in polygon against big rationals, with a ray in another direction.

use std::collections::HashSet;

use geostep::geometry::{DVec2, Location, dvec2, point_in_polygon};
use num_traits::{Signed, Zero};

use crate::{
    random::{Random, cases},
    segments::{cross, exact, lies_on, minus},
};

/// Counts along a slanted ray that meets no vertex, so no rule for ties is needed.
fn oracle(query: DVec2, points: &[DVec2]) -> Location {
    let ring: Vec<_> = points.iter().map(|&p| minus(&exact(p), &exact(query))).collect();
    let edges = || ring.iter().zip(ring.iter().cycle().skip(1));
    if edges().any(|(a, b)| lies_on(&exact(DVec2::ZERO), a, b)) {
        return Location::Boundary;
    }
    let mut rays = (1..).map(|y| exact(dvec2(-7.0, y.into())));
    let ray = rays.find(|ray| ring.iter().all(|p| !cross(ray, p).is_zero())).unwrap();
    let crossings = edges().filter(|(a, b)| {
        let turn = cross(a, b).signum();
        cross(a, &ray).signum() == turn && cross(&ray, b).signum() == turn
    });
    if crossings.count() % 2 == 1 { Location::Inside } else { Location::Outside }
}

fn check(count: u64, polygon: impl Fn(&mut Random) -> (DVec2, Vec<DVec2>)) {
    let mut seen = HashSet::new();
    cases(count, |random| {
        let (query, mut points) = polygon(random);
        let expected = oracle(query, &points);
        seen.insert(expected);
        for _ in 0..2 {
            points.rotate_left(1);
            points.reverse();
            assert_eq!(point_in_polygon(query, &points), expected, "{query} {points:?}");
        }
        points.push(points[0]);
        assert_eq!(point_in_polygon(query, &points), expected, "{query} {points:?}");
    });
    assert_eq!(seen.len(), 3, "{seen:?}");
}

#[test]
fn self_crossing_rings_on_a_lattice() {
    check(1500, |random| {
        let points = (0..=random.below(9)).map(|_| random.lattice_point(3).truncate()).collect();
        (random.lattice_point(2).truncate(), points)
    });
}

#[test]
fn a_point_within_a_few_floats_of_an_edge_at_any_scale() {
    check(400, |random| {
        let scale = random.magnitude(-90, 29);
        let points: Vec<_> = (0..5).map(|_| scale * random.point(1.0).truncate()).collect();
        let near = points[0].lerp(points[1], random.pick(&[0.0, 0.3, 0.5]));
        (dvec2(random.nudged(near.x), random.nudged(near.y)), points)
    });
}

#[test]
fn no_points_hold_nothing() {
    assert_eq!(point_in_polygon(DVec2::ZERO, &[]), Location::Outside);
}
