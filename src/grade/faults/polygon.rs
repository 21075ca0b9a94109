//! A model of a learner's point-in-polygon routine, with a switch for each fault.

use super::{Cause, Faults, Form, Suspects};
use crate::{
    geometry::{DVec2, Location},
    grade::Answer,
};

pub fn suspects() -> Suspects {
    let rays = |counts_level| [false, true].map(|leftward| Form::Ray { leftward, counts_level });
    let simple = [
        Cause::NoBoundaryCase,
        Cause::EndlessBoundary,
        Cause::NoClosingEdge,
        Cause::WindingRule,
        Cause::CutOff,
    ];
    let mut suspects = vec![(Cause::VertexCountedTwice, [rays(false), rays(true)].concat())];
    suspects.extend(simple.map(|cause| (cause, vec![Form::Full])));
    suspects
}

/// Whether a program with these faults could have given this answer.
pub fn admits(faults: &Faults, q: DVec2, ring: &[DVec2], given: &Answer) -> bool {
    let &Answer::Polygon(theirs) = given else { return false };
    let twice = faults.form(Cause::VertexCountedTwice);
    let direction =
        if matches!(twice, Some(Form::Ray { leftward: true, .. })) { -1.0 } else { 1.0 };
    let counts_level = matches!(twice, Some(Form::Ray { counts_level: true, .. }));

    let (mut count, mut winding) = (0_u32, 0_i32);
    for index in 0..ring.len() - usize::from(faults.has(Cause::NoClosingEdge)) {
        let (a, b) = (ring[index] - q, ring[(index + 1) % ring.len()] - q);
        let side = a.perp_dot(b);
        if side == 0.0 && (a.dot(b) <= 0.0 || faults.has(Cause::EndlessBoundary)) {
            // Without a boundary case, either of the other answers can come out.
            return (theirs == Location::Boundary) != faults.has(Cause::NoBoundaryCase);
        }
        let counts = match twice {
            _ if a.y == b.y => a.y == 0.0 && counts_level && direction * a.x > 0.0,
            // The edge meets the ray's line behind the point.
            _ if direction * side * (b.y - a.y) < 0.0 => false,
            Some(_) => a.y * b.y <= 0.0,
            None => (a.y > 0.0) != (b.y > 0.0),
        };
        if counts {
            count += 1;
            winding += if b.y > a.y { 1 } else { -1 };
        }
    }
    let inside = if faults.has(Cause::WindingRule) { winding != 0 } else { count % 2 == 1 };
    theirs == if inside { Location::Inside } else { Location::Outside }
}
