//! A learner's segment routine, with a switch for each fault.

use super::{Cause, Faults, Form, Suspects, TINY};
use crate::{
    geometry::{DVec2, Intersection, Segment},
    grade::{Answer, Case},
};

pub fn suspects() -> Suspects {
    vec![
        (Cause::NoCollinearCase, vec![Form::Full, Form::ButZeroLength]),
        (Cause::NoZeroLengthCase, vec![Form::Full]),
        (Cause::EndsExcluded, (0..16).map(Form::Only).collect()),
        (Cause::NaNbSwapped, vec![Form::Full, Form::AlongB]),
        (Cause::WrongSign, (1..4).map(Form::Only).collect()),
        (Cause::RangeUnchecked, (1..4).map(Form::Only).collect()),
        (Cause::CutOff, vec![Form::Full]),
        (Cause::TooFewDigits, vec![Form::Full]),
    ]
}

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

    let bit = |cause: Cause, bit: u8| matches!(faults.form(cause), Some(Form::Only(bits)) if bits >> bit & 1 == 1);
    let signed = |x: f64, which: u8| if bit(Cause::WrongSign, which) { -x } else { x };
    let (na, nb) = (signed(b.perp_dot(w) / d, 0), signed(a.perp_dot(w) / d, 1));
    let on = |x: f64, which: u8| {
        let excluded = |end: u8| x == f64::from(end) && bit(Cause::EndsExcluded, 2 * which + end);
        bit(Cause::RangeUnchecked, which)
            || (0.0..=1.0).contains(&x) && !excluded(0) && !excluded(1)
    };
    if !on(na, 0) || !on(nb, 1) {
        return same(Intersection::None);
    }
    let p0 = match faults.form(Cause::NaNbSwapped) {
        None => p1 + na * a,
        Some(Form::AlongB) => p3 + na * b,
        Some(_) => p1 + nb * a,
    };
    // Six significant digits, or six decimals.
    let rough = (1e-5 * case.input.size()).max(1e-6);
    let rounded = matches!(theirs, Intersection::Point(p) if p.abs_diff_eq(p0, rough));
    same(Intersection::Point(p0)) || faults.has(Cause::TooFewDigits) && rounded
}
