//! One run of an algorithm file: its parts and its answer, and checkpoints to replay any part from.

use std::{cell::OnceCell, ops::Range, rc::Rc};

use super::{
    machine::{Ending, Machine},
    program::{Name, Program, outside_loops},
};
use crate::{
    explain::{Part, Value, number::joined},
    formula::Term,
    geometry::DVec3,
    input::Inputs,
};

/// A checkpoint is kept at the start of a part once this many operations have passed since the last.
/// That bounds the work of replaying up to any part, however long the run is.
pub const CHECKPOINT_GAP: usize = 20_000;

pub struct Run {
    pub program: Rc<Program>,
    pub inputs: Inputs,
    /// Further points that the pictures must have room for.
    pub marks: Vec<DVec3>,
    /// A new part starts wherever a loop or one of its iterations begins or ends.
    pub parts: Rc<[Part]>,
    /// One for each part.
    pub stretches: Vec<Stretch>,
    checkpoints: Vec<Checkpoint>,
    pub ending: Ending,
    /// The machine as the run has left it.
    pub last: Machine,
    /// What the figures of all steps have room for, once that has been worked out.
    pub frame: OnceCell<Vec<(DVec3, f64)>>,
}

/// The piece of the program that one part goes through.
pub struct Stretch {
    /// From the part's first step to its last, in [`Program::ops`].
    pub indices: Range<usize>,
    /// How many steps are taken. A `Goto` can make that fewer than there are indices.
    pub steps: usize,
}

/// The machine as it is at the start of a part.
struct Checkpoint {
    part: usize,
    machine: Machine,
}

impl Run {
    pub fn new(program: Rc<Program>, inputs: Inputs, marks: Vec<DVec3>) -> Self {
        let mut machine = Machine::start(&program, &inputs);
        let (mut parts, mut stretches) = (Vec::<Part>::new(), Vec::new());
        let mut checkpoints = Vec::<Checkpoint>::new();
        // The last part inside a loop that bears on the answer, such as the nearest wall's.
        let mut winner = None;
        let ending = loop {
            let is_due =
                |last: &Checkpoint| machine.operations >= last.machine.operations + CHECKPOINT_GAP;
            if checkpoints.last().is_none_or(is_due) {
                checkpoints.push(Checkpoint { part: parts.len(), machine: machine.clone() });
            }
            let (first, iteration) =
                (machine.next, machine.loops.last().map(|iteration| iteration.subject));
            let mut count = 0;
            let (last, report) = loop {
                let last = machine.next;
                let report = machine.step(&program, &mut ());
                count += 1;
                if iteration.is_some() && report.affects_answer {
                    winner = Some(parts.len());
                }
                if report.ends_part || report.ending.is_some() {
                    break (last, report);
                }
            };
            let subject = iteration.unwrap_or_else(|| outside_loops(&program.ops, first));
            // An item that is skipped at its first step was never a candidate.
            let candidate = iteration.is_some() && count > 1;
            parts.push(Part { candidate, ..Part::new(subject) });
            stretches.push(Stretch { indices: first..last + 1, steps: count });
            if let Some(ending) = report.ending {
                break ending;
            }
        };
        if let Some(winner) = winner {
            parts[winner].wins = true;
        }
        let (parts, frame) = (parts.into(), OnceCell::new());
        Self { program, inputs, marks, parts, stretches, checkpoints, ending, last: machine, frame }
    }

    /// The machine at the start of a part.
    pub fn replay(&self, part: usize) -> Machine {
        let nearest = self.checkpoints.partition_point(|checkpoint| checkpoint.part <= part) - 1;
        let checkpoint = &self.checkpoints[nearest];
        let mut machine = checkpoint.machine.clone();
        let steps: usize = self.stretches[checkpoint.part..part].iter().map(|it| it.steps).sum();
        for _ in 0..steps {
            machine.step(&self.program, &mut ());
        }
        machine
    }

    /// A value as it is shown.
    pub fn value(&self, name: Name, term: Term) -> Value {
        let value = term.named(name);
        value
            .number()
            .filter(|_| self.program.fractions.contains(&name))
            .map_or(value, |x| Value::fraction(name, x))
    }

    pub fn value_in(&self, machine: &Machine, name: Name) -> Option<Value> {
        Some(self.value(name, machine.term(name)?))
    }

    /// The names of the items of the loops that the machine is in.
    pub fn items(&self, machine: &Machine) -> impl Iterator<Item = Name> {
        let loops =
            machine.loops.iter().filter_map(|iteration| self.program.loop_at(iteration.begin));
        loops.flat_map(|it| &it.binding).flat_map(|binding| binding.names())
    }

    pub fn answer(&self) -> Vec<Value> {
        let Ending::Answer(_, values) = &self.ending else { return Vec::new() };
        values.iter().map(|&(name, term)| self.value(name, term)).collect()
    }

    pub fn summary(&self) -> String {
        match &self.ending {
            Ending::Undefined(what, why) => format!("{what} has no value: {why}."),
            Ending::TooLong(_) => "The run is cut off here: it goes over the limit.".to_owned(),
            Ending::Answer(word, _) => {
                match self.program.outcomes.iter().find(|(own, _)| own == word) {
                    Some((_, sentence)) => sentence.fill(&|name| self.value_in(&self.last, name)),
                    None => {
                        let values = self
                            .answer()
                            .into_iter()
                            .map(|it| format!("`{}` = {}", it.name, it.shown));
                        format!(
                            "The answer: {}.",
                            joined([format!("**{word}**")].into_iter().chain(values), ", ")
                        )
                    }
                }
            }
        }
    }
}
