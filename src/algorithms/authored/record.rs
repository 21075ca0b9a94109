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
    /// Each step that is taken, by its index, and how its test has come out.
    pub path: Vec<(usize, Option<bool>)>,
    /// How each comparison has come out: the step's index, its place in that step, and the order.
    pub comparisons: Vec<(usize, usize, Ordering)>,
    pub operations: usize,
}

/// One value that is worked out.
pub struct Line {
    /// How many steps come before its own.
    pub step: usize,
    pub name: Name,
    pub value: Term,
}

struct Recorder<'a> {
    program: &'a Program,
    record: Record,
    orders: Vec<Option<Ordering>>,
}

impl Program {
    /// `None` for a run that has no answer, or none within so many operations.
    pub fn record(&self, inputs: &Inputs, most_operations: usize) -> Option<Record> {
        let (word, values, lines, path, comparisons, operations) = Default::default();
        let record = Record { word, values, lines, path, comparisons, operations };
        let mut recorder = Recorder { program: self, record, orders: Vec::new() };
        let mut machine = Machine::start(self, inputs);
        while machine.operations <= most_operations {
            match machine.step(self, &mut recorder).ending {
                None => {}
                Some(Ending::Answer(word, values)) => {
                    let values = values.into_iter().map(|(_, term)| term).collect();
                    return Some(Record {
                        word,
                        values,
                        operations: machine.operations,
                        ..recorder.record
                    });
                }
                Some(_) => return None,
            }
        }
        None
    }
}

impl Observer for Recorder<'_> {
    fn line(&mut self, line: &Assignment, result: Result<Term, Undefined>, machine: &Machine) {
        self.orders.extend(line.formula.comparisons(&|name| machine.term(name)));
        let (step, name) = (self.record.path.len(), line.name);
        self.record.lines.extend(result.map(|value| Line { step, name, value }));
    }

    fn called(&mut self, call: &Call, word: Name, machine: &Machine) {
        let step = self.record.path.len();
        let given = call.gives.iter().filter(|_| call.word.is_none_or(|wanted| wanted == word));
        let line = |&name| Some(Line { step, name, value: machine.term(name)? });
        self.record.lines.extend(given.filter_map(line));
    }

    fn settled(&mut self, report: &Report, machine: &Machine) {
        if let Some(test) =
            self.program.stretch(machine.next).next().and_then(|it| it.test.as_ref())
        {
            self.orders.extend(test.comparisons(&|name| machine.term(name)));
        }
        let orders = self.orders.drain(..).enumerate();
        self.record
            .comparisons
            .extend(orders.filter_map(|(nth, it)| Some((machine.next, nth, it?))));
        self.record.path.push((machine.next, report.passed));
    }
}
