//! One run of an algorithm file: its parts and its answer, and checkpoints to replay any part from.

use std::{cell::OnceCell, io, ops::Range, rc::Rc};

use serde_json::{Map, json};

use super::{
    machine::{Ending, Machine},
    picture,
    program::{KIND, Name, Program, TIME, outside_loops},
    steps,
};
use crate::{
    explain::{Explainer, Outcome, Part, Step, Value, number::joined},
    figure::Mark,
    formula::Term,
    geometry::DVec3,
    input::{Inputs, problem::Problem},
};

/// The operations between two checkpoints. No step is further than this from one, however long the run.
pub const CHECKPOINT_GAP: usize = 20_000;

pub struct Run {
    pub program: Rc<Program>,
    pub inputs: Inputs,
    pub marks: Vec<DVec3>,
    /// A part is the steps that follow each other in one turn of a loop, or between loops.
    parts: Rc<[Part]>,
    /// For each part, the indices in the program that it goes through, and how many steps it takes.
    stretches: Vec<(Range<usize>, usize)>,
    /// The machine at the start of some parts, each with that part's index.
    checkpoints: Vec<(usize, Machine)>,
    pub ending: Ending,
    /// The machine as the run has left it.
    pub last: Machine,
    /// One frame serves all steps, so that the picture holds still.
    pub frame: OnceCell<Vec<(DVec3, f64)>>,
}

impl Run {
    pub fn new(program: Rc<Program>, inputs: Inputs, marks: Vec<DVec3>) -> Self {
        let mut machine = Machine::start(&program, &inputs);
        let (mut parts, mut stretches) = (Vec::<Part>::new(), Vec::new());
        let (mut checkpoints, mut winner) = (Vec::<(usize, Machine)>::new(), None);
        let ending = loop {
            if checkpoints
                .last()
                .is_none_or(|(_, last)| machine.operations >= last.operations + CHECKPOINT_GAP)
            {
                checkpoints.push((parts.len(), machine.clone()));
            }
            let (first, turn) = (machine.next, machine.turns.last().map(|turn| turn.subject));
            let mut count = 0;
            let (last, report) = loop {
                let last = machine.next;
                let report = machine.step(&program, &mut ());
                count += 1;
                winner = turn.and(report.matters.then_some(parts.len())).or(winner);
                if report.leaves_turn || report.ending.is_some() {
                    break (last, report);
                }
            };
            let subject = turn.unwrap_or_else(|| outside_loops(&program.ops, first));
            parts.push(Part { candidate: turn.is_some() && count > 1, ..Part::new(subject) });
            stretches.push((first..last + 1, count));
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

    pub fn part_count(&self) -> usize {
        self.parts.len()
    }

    /// The machine at the start of a part, and how many steps the part has.
    pub fn replay(&self, part: usize) -> (Machine, usize) {
        let (from, checkpoint) =
            &self.checkpoints[self.checkpoints.partition_point(|&(at, _)| at <= part) - 1];
        let mut machine = checkpoint.clone();
        for _ in self.stretches[*from..part].iter().flat_map(|(_, count)| 0..*count) {
            machine.step(&self.program, &mut ());
        }
        (machine, self.stretches[part].1)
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

    /// The items of the loops that the machine is in.
    pub fn items(&self, machine: &Machine) -> impl Iterator<Item = Name> {
        let loops = machine.turns.iter().filter_map(|turn| self.program.loop_at(turn.begin));
        loops.flat_map(|it| &it.binding).flat_map(|binding| binding.names())
    }

    fn answer(&self) -> Vec<Value> {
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

impl Explainer for Run {
    fn parts(&self, _: usize) -> Rc<[Part]> {
        Rc::clone(&self.parts)
    }

    fn steps(&self, _: usize, part: usize) -> Vec<Step> {
        let mut steps = steps::of_part(self, part);
        let frame = self.frame.get_or_init(|| picture::frame(self));
        for step in &mut steps {
            [Some(&mut step.figure), step.overview.as_mut()]
                .into_iter()
                .flatten()
                .for_each(|it| it.frame.clone_from(frame));
        }
        steps
    }

    fn may_have(&self, _: usize, part: usize, id: &str) -> bool {
        let (indices, _) = &self.stretches[part];
        self.program.stretch(indices.start).take(indices.len()).any(|step| step.id == id)
    }

    fn carried(&self, _: usize, part: usize) -> Vec<Value> {
        let (machine, _) = self.replay(part);
        steps::in_sight(&self.program, machine.next)
            .into_iter()
            .filter_map(|name| self.value_in(&machine, name))
            .collect()
    }

    fn corners(&self, _: usize, part: usize) -> Vec<Value> {
        let (machine, _) = self.replay(part);
        self.items(&machine).filter_map(|name| self.value_in(&machine, name)).collect()
    }

    fn opening(&self) -> Step {
        let mut step = steps::opening(self);
        step.figure.frame.clone_from(self.frame.get_or_init(|| picture::frame(self)));
        step
    }

    fn label(&self) -> &'static str {
        self.ending.word()
    }

    fn outcome(&self, _: usize) -> Outcome {
        let values = [Value::word(KIND, self.label())].into_iter().chain(self.answer()).collect();
        Outcome { summary: self.summary(), values, ..Outcome::default() }
    }

    fn refusal(&self) -> Option<Problem> {
        let Ending::TooLong(begin) = self.ending else { return None };
        // A run that passes the limit just after a loop has still spent its steps in that loop.
        let last_loop = || (0..self.last.next).rev().find_map(|at| self.program.loop_at(at));
        Some(begin.and_then(|at| self.program.loop_at(at)).or_else(last_loop)?.too_long.clone())
    }

    fn write_json(&self, out: &mut dyn io::Write) -> io::Result<()> {
        let (mut values, mut notes) = (Map::new(), Vec::new());
        match &self.ending {
            Ending::Answer(_, answer) => {
                values.extend(answer.iter().map(|&(name, term)| match term {
                    Term::Quantity(quantity) => (name.to_owned(), quantity.to_json()),
                    Term::Truth(truth) => (name.to_owned(), truth.into()),
                }))
            }
            _ => notes.push(self.summary().replace('`', "")),
        }
        write!(out, "{}", json!({"kind": self.label(), "values": values, "notes": notes}))
    }

    fn moving(&self, _: usize, time: f64) -> Vec<Mark> {
        let values = |name| {
            if name == TIME {
                Some(Value::new(TIME, time))
            } else {
                self.value_in(&self.last, name)
            }
        };
        picture::alone(self, &self.program.picture.moves, &values)
    }
}
