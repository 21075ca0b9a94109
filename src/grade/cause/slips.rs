//! Faults that are known by the wrong value that they give.

use super::Cause::{self, *};
use crate::{
    formula::{Formula, Term, Type},
    grade::{Comparison, Pointer, values::is_same},
    input::problem::Problem,
};

/// The end of a step's id, a value of that step, and what a fault makes of it. The formula is of the
/// right values, under the names that the built-in steps and the exercises share.
#[rustfmt::skip]
const SLIPS: &[(&str, &str, &str, Cause)] = &[
    ("na", "na", "cross(p2 - p1, p1 - p3) / d", NaNbSwapped),
    ("na", "na", "-na", WrongSign),
    ("nb", "nb", "-nb", WrongSign),
    ("face.normal", "n", "-n", Clockwise),
    ("face.normal", "N", "-N", Clockwise),
    ("face.normal", "n", "cross(B - A, C - A)", NormalNotUnit),
    ("face.time", "t", "-t", TimeFlipped),
    ("face.time", "t", "dist / -v_dot_n", RadiusForgotten),
    ("face.time", "t", "dist - r", DistanceForFraction),
    ("face.time", "t", "t * length(v)", DistanceForFraction),
    ("face.inside", "side_0", "-side_0", SideFlipped),
    ("face.inside", "side_1", "-side_1", SideFlipped),
    ("face.inside", "side_2", "-side_2", SideFlipped),
    ("edge.project", "e", "B - A", EdgeNotUnit),
    (".quadratic", "b", "b / 2", HalfB),
    (".quadratic", "c", "c + r^2", RadiusForgotten),
    (".root", "t", "t * a^2", MissingBrackets),
    (".root", "t", "(-b + sqrt(disc)) / (2 * a)", ExitRoot),
    ("edge.between", "centre", "centre - dot(centre - p0, e) * e", FlattenedCentre),
];

/// The slips that give this departure's value.
fn fitting(pointer: &Pointer, wrong: &Comparison) -> Vec<Cause> {
    let (trace, at) = (&pointer.trace, wrong.at);
    let known = [trace.step(at).values, trace.known_before(at), trace.corners(at)].concat();
    let term = |name: &str| {
        let value = known.iter().find(|value| value.name == name).and_then(Term::of);
        value.or_else(|| Some(trace.scene.inputs.get(name)?.into()))
    };
    let gives = |text: &str| {
        let formula =
            Formula::parse(text, &|name| term(name).map(Type::of).ok_or(Problem::new("", "")))
                .ok()?;
        formula.eval(&|name| term(name)).and_then(Term::quantity).ok()
    };
    let own =
        SLIPS.iter().filter(|(step, name, ..)| wrong.step.ends_with(step) && wrong.name == *name);
    own.filter(|slip| gives(slip.2).is_some_and(|it| is_same(it, wrong.yours)))
        .map(|slip| slip.3)
        .collect()
}

/// For each value that is the first to depart in several failures: the one slip that gives it in all
/// of them. The pointers come with the indices of their failures.
pub fn named(pointers: &[(usize, Pointer)]) -> Vec<(Cause, Vec<usize>)> {
    let departures = pointers.iter().filter_map(|(index, pointer)| {
        let wrong = pointer.departure()?;
        Some(((wrong.step.rsplit('.').next(), wrong.name), *index, fitting(pointer, wrong)))
    });
    let mut departures: Vec<_> = departures.collect();
    departures.sort_by_key(|&(value, ..)| value);
    // With small whole numbers, a slip can give another fault's value a few times by chance.
    let is_many = |same: &&[_]| same.len() >= 3 && 3 * same.len() >= departures.len();
    let mut causes: Vec<(Cause, Vec<usize>)> = Vec::new();
    for same in departures.chunk_by(|a, b| a.0 == b.0).filter(is_many) {
        let mut common = same[0].2.clone();
        common.retain(|cause| same.iter().all(|(.., own)| own.contains(cause)));
        common.dedup();
        let [cause] = common[..] else { continue };
        let indices = same.iter().map(|&(_, index, _)| index);
        match causes.iter_mut().find(|(known, _)| *known == cause) {
            Some((_, explained)) => explained.extend(indices),
            None => causes.push((cause, indices.collect())),
        }
    }
    causes.sort_by_key(|(_, explained)| std::cmp::Reverse(explained.len()));
    causes
}
