//! A model of a learner's segment routine, with a switch for each fault.

use super::{Cause, Faults, Form, Suspects, TINY};
use crate::{
    geometry::{DVec2, Intersection, Segment},
    grade::{Answer, Case},
};

/// The bits of [`Form::Only`] for a fault of `na` or `nb`.
const NA: u8 = 1;
const NB: u8 = 2;

/// Its bits for an excluded end. With none set, only collinear segments that touch are missed.
const NA_AT_0: u8 = 1;
const NA_AT_1: u8 = 2;
const NB_AT_0: u8 = 4;
const NB_AT_1: u8 = 8;

pub fn suspects() -> Suspects {
    let every_end = NA_AT_0 | NA_AT_1 | NB_AT_0 | NB_AT_1;
    let either_or_both = || [NA, NB, NA | NB].map(Form::Only).to_vec();
    vec![
        (Cause::NoCollinearCase, vec![Form::Full, Form::ButZeroLength]),
        (Cause::NoZeroLengthCase, vec![Form::Full]),
        (Cause::EndsExcluded, (0..=every_end).map(Form::Only).collect()),
        (Cause::NaNbSwapped, vec![Form::Full, Form::AlongB]),
        (Cause::WrongSign, either_or_both()),
        (Cause::RangeUnchecked, either_or_both()),
        (Cause::CutOff, vec![Form::Full]),
        (Cause::TooFewDigits, vec![Form::Full]),
    ]
}

/// Whether a program with these faults could have given this answer.
pub fn admits(faults: &Faults, case: &Case, points: [DVec2; 4], given: &Answer) -> bool {
    let &Answer::Segments(theirs) = given else { return false };
    let same = |model: Intersection| Answer::Segments(model).accepts(given, case.tolerance);
    let [p1, p2, p3, p4] = points;
    let (a, b, w) = (p2 - p1, p4 - p3, p1 - p3);
    let d = a.perp_dot(b);

    if d == 0.0 {
        let right = Segment::new(p1, p2).intersection(Segment::new(p3, p4));
        let skipped = faults.form(Cause::NoCollinearCase);
        return if a == DVec2::ZERO || b == DVec2::ZERO {
            faults.has(Cause::NoZeroLengthCase)
                || same(if skipped == Some(Form::Full) { Intersection::None } else { right })
        } else {
            let touch = faults.has(Cause::EndsExcluded) && matches!(right, Intersection::Point(_));
            touch && theirs == Intersection::None
                || same(if skipped.is_some() { Intersection::None } else { right })
        };
    }

    // Below its cut-off a program takes the branch for d = 0, which answers with ends or nothing.
    let is_an_end = |p: DVec2| points.iter().any(|end| end.abs_diff_eq(p, case.tolerance));
    let computed = matches!(theirs, Intersection::Point(p) if !is_an_end(p));
    if faults.has(Cause::CutOff) && case.input.size() < TINY && !computed {
        return true;
    }

    let has = |cause: Cause, bit: u8| match faults.form(cause) {
        Some(Form::Only(bits)) => bits & bit != 0,
        _ => false,
    };
    let signed = |x: f64, bit: u8| if has(Cause::WrongSign, bit) { -x } else { x };
    let (na, nb) = (signed(b.perp_dot(w) / d, NA), signed(a.perp_dot(w) / d, NB));
    let is_in_range = |x: f64, at_0: u8, at_1: u8| {
        let is_excluded = x == 0.0 && has(Cause::EndsExcluded, at_0)
            || x == 1.0 && has(Cause::EndsExcluded, at_1);
        (0.0..=1.0).contains(&x) && !is_excluded
    };
    let on_a = has(Cause::RangeUnchecked, NA) || is_in_range(na, NA_AT_0, NA_AT_1);
    let on_b = has(Cause::RangeUnchecked, NB) || is_in_range(nb, NB_AT_0, NB_AT_1);
    if !on_a || !on_b {
        return same(Intersection::None);
    }
    let p0 = match faults.form(Cause::NaNbSwapped) {
        None => p1 + na * a,
        Some(Form::AlongB) => p3 + na * b,
        Some(_) => p1 + nb * a,
    };
    // How far off a point is that was printed with six significant digits, or six decimals.
    let rough = (1e-5 * case.input.size()).max(1e-6);
    let rounded = matches!(theirs, Intersection::Point(p) if p.abs_diff_eq(p0, rough));
    same(Intersection::Point(p0)) || faults.has(Cause::TooFewDigits) && rounded
}
