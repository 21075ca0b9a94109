//! All that a run works out and decides, without its pictures, for making and judging test cases.

use std::cmp::Ordering;

use super::{
    machine::{Ending, Machine, Observer, Report},
    program::{Call, Name, Program},
};
use crate::{
    formula::{Assignment, Term, Undefined},
    input::Inputs,
};

pub struct Record {
    pub word: Name,
    pub values: Vec<Term>,
    pub lines: Vec<Line>,
    /// The steps that are taken, in order.
    pub path: Vec<TakenStep>,
    pub comparisons: Vec<Comparison>,
    pub operations: usize,
}

#[derive(PartialEq)]
pub struct TakenStep {
    /// The step's index in [`Program::ops`].
    pub index: usize,
    /// The result of its test, if it has one.
    pub passed: Option<bool>,
}

/// One comparison that is made.
pub struct Comparison {
    /// The index in [`Program::ops`] of the step that makes it.
    pub index: usize,
    /// Which of that step's comparisons it is.
    pub nth: usize,
    /// How its two sides are ordered.
    pub order: Ordering,
}

/// One value that is worked out.
pub struct Line {
    /// The index in [`Record::path`] of the step that works it out.
    pub step: usize,
    pub name: Name,
    pub value: Term,
}

struct Recorder<'a> {
    program: &'a Program,
    lines: Vec<Line>,
    path: Vec<TakenStep>,
    comparisons: Vec<Comparison>,
    /// How the comparisons of the step that is under way have come out so far.
    orders: Vec<Option<Ordering>>,
}

impl Program {
    /// `None` for a run that has no answer, or none within `most_operations`.
    pub fn record(&self, inputs: &Inputs, most_operations: usize) -> Option<Record> {
        let mut recorder = Recorder {
            program: self,
            lines: Vec::new(),
            path: Vec::new(),
            comparisons: Vec::new(),
            orders: Vec::new(),
        };
        let mut machine = Machine::start(self, inputs);
        while machine.operations <= most_operations {
            match machine.step(self, &mut recorder).ending {
                None => {}
                Some(Ending::Answer(word, values)) => {
                    let values = values.into_iter().map(|(_, term)| term).collect();
                    let Recorder { lines, path, comparisons, .. } = recorder;
                    let operations = machine.operations;
                    return Some(Record { word, values, lines, path, comparisons, operations });
                }
                Some(Ending::Undefined(..) | Ending::TooLong(_)) => return None,
            }
        }
        None
    }
}

impl Observer for Recorder<'_> {
    fn line(&mut self, line: &Assignment, result: Result<Term, Undefined>, machine: &Machine) {
        self.orders.extend(line.formula.comparisons(&|name| machine.term(name)));
        let (step, name) = (self.path.len(), line.name);
        self.lines.extend(result.map(|value| Line { step, name, value }));
    }

    fn called(&mut self, call: &Call, word: Name, machine: &Machine) {
        let step = self.path.len();
        let given = call.given_by(word).iter();
        let line = |&name| Some(Line { step, name, value: machine.term(name)? });
        self.lines.extend(given.filter_map(line));
    }

    fn settled(&mut self, report: &Report, machine: &Machine) {
        if let Some(test) = self.program.step_at(machine.next).and_then(|it| it.test.as_ref()) {
            self.orders.extend(test.comparisons(&|name| machine.term(name)));
        }
        let orders = self.orders.drain(..).enumerate();
        let index = machine.next;
        self.comparisons
            .extend(orders.filter_map(|(nth, it)| Some(Comparison { index, nth, order: it? })));
        self.path.push(TakenStep { index, passed: report.passed });
    }
}
