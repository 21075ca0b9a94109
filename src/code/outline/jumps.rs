//! Finds a program's `Goto`s, and whether they can be written as nested `if`s.

use crate::algorithms::authored::program::{Exit, Op, Program};

/// A `Goto`, by the indices of its two steps. It always leads forward.
#[derive(Clone, Copy)]
pub struct Jump {
    pub from: usize,
    pub to: usize,
}

pub fn find(program: &Program) -> Vec<Jump> {
    let exits = program.ops.iter().enumerate().flat_map(|(from, op)| match op {
        Op::Step(step) => step.exits().into_iter().map(|exit| (from, exit)).collect(),
        Op::Begin(_) | Op::End => Vec::new(),
    });
    let jump = |(from, exit): (usize, &Exit)| match exit {
        Exit::Goto(id) => Some(Jump { from, to: program.targets[id].index }),
        _ => None,
    };
    exits.filter_map(jump).collect()
}

/// Whether no jump leaves a loop or crosses another, so that each can wrap what it skips in an
/// `if`.
pub fn are_nested(program: &Program, jumps: &[Jump]) -> bool {
    let leaves = |jump: &Jump| {
        (0..jump.from)
            .filter_map(|at| program.loop_at(at))
            .any(|it| (jump.from..jump.to).contains(&it.end))
    };
    let cross = |a: &Jump, b: &Jump| a.from <= b.from && b.from < a.to && a.to < b.to;
    jumps.iter().all(|a| !leaves(a) && jumps.iter().all(|b| !cross(a, b)))
}
