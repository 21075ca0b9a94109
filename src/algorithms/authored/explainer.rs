//! A run of an algorithm file as an [`Explainer`].

use std::{io, rc::Rc};

use serde_json::{Map, json};

use super::{
    frame,
    machine::Ending,
    picture,
    program::{KIND, TIME},
    run::Run,
    steps,
};
use crate::{
    explain::{Explainer, Outcome, Part, Step, Value},
    figure::Mark,
    formula::Term,
    input::problem::Problem,
};

impl Explainer for Run {
    fn parts(&self, _: usize) -> Rc<[Part]> {
        Rc::clone(&self.parts)
    }

    fn steps(&self, _: usize, part: usize) -> Vec<Step> {
        let mut steps = steps::of_part(self, part);
        let frame = frame::of(self);
        for step in &mut steps {
            step.figure.frame = frame.to_vec();
            if let Some(overview) = &mut step.overview {
                overview.frame = frame.to_vec();
            }
        }
        steps
    }

    fn may_have(&self, _: usize, part: usize, id: &str) -> bool {
        let indices = &self.stretches[part].indices;
        self.program.steps_from(indices.start).take(indices.len()).any(|step| step.id == id)
    }

    fn carried(&self, _: usize, part: usize) -> Vec<Value> {
        let machine = self.replay(part);
        steps::in_scope(&self.program, machine.next)
            .into_iter()
            .filter_map(|name| self.value_in(&machine, name))
            .collect()
    }

    fn corners(&self, _: usize, part: usize) -> Vec<Value> {
        let machine = self.replay(part);
        self.items(&machine).filter_map(|name| self.value_in(&machine, name)).collect()
    }

    fn opening(&self) -> Step {
        let mut step = steps::opening(self);
        step.figure.frame = frame::of(self).to_vec();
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
            Ending::Undefined(..) | Ending::TooLong(_) => {
                notes.push(self.summary().replace('`', ""))
            }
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
