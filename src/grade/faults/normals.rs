//! How a learner's sweep gets from its touches to a normal, with a switch for each fault.

use super::{
    Cause, Faults,
    touch::{MARGIN, Touch, front_normal},
};
use crate::{
    geometry::DVec3,
    grade::{Normal, answer::NORMAL_TOLERANCE, case::SweepQuery},
};

pub const CAUSES: [Cause; 5] = [
    Cause::NormalNotUnit,
    Cause::NormalReversed,
    Cause::OtherNormal,
    Cause::NormalsNotAveraged,
    Cause::SeamCountedTwice,
];

/// The directions that a program with these faults could make of the touches at the winning time.
pub fn possible(faults: &Faults, query: &SweepQuery, tied: &[Touch], asked: Normal) -> Vec<DVec3> {
    let kind = if faults.has(Cause::OtherNormal) { asked.other() } else { asked };
    // The normals that one touch brings: its own, or those of the adjacent triangles.
    let brought = |touch: &Touch| -> Vec<DVec3> {
        if kind == Normal::Contact || touch.is_on_face() {
            return vec![touch.normal];
        }
        let adjacent = query.triangles.iter().filter(|&triangle| touch.is_on_rim_of(triangle));
        adjacent.copied().map(front_normal).collect()
    };
    let mean = |touch: &Touch| brought(touch).iter().sum::<DVec3>().normalize_or_zero();

    let mut distinct: Vec<&Touch> = Vec::new();
    for touch in tied {
        let repeats =
            |other: &&Touch| other.point.distance(touch.point) <= MARGIN * query.ball.radius;
        if !tied.iter().any(|other| touch.is_on_rim_of(&other.corners))
            && !distinct.iter().any(repeats)
        {
            distinct.push(touch);
        }
    }
    let mut sums: Vec<DVec3> = vec![distinct.into_iter().map(mean).sum()];
    if faults.has(Cause::NormalsNotAveraged) {
        sums.extend(tied.iter().flat_map(brought).chain(tied.iter().map(mean)));
    }
    if faults.has(Cause::SeamCountedTwice) {
        sums.push(tied.iter().map(mean).sum());
        sums.push(tied.iter().filter(|touch| touch.is_on_face()).map(mean).sum());
    }
    sums.into_iter().map(DVec3::normalize_or_zero).collect()
}

/// Whether such a program could print `given` for one of these directions.
pub fn could_print(faults: &Faults, directions: &[DVec3], given: DVec3) -> bool {
    let given = if faults.has(Cause::NormalNotUnit) { given.normalize_or_zero() } else { given };
    let is = |n: DVec3| given.abs_diff_eq(n, NORMAL_TOLERANCE);
    directions.iter().any(|&n| is(n) || faults.has(Cause::NormalReversed) && is(-n))
}
