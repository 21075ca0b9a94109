//! What a name means on a page.

use crate::{
    explain::Value,
    input::{
        problem::Problem,
        text::{brief, suggest},
    },
    scene::{Address, Position, Trace},
};

pub struct Scope<'a> {
    pub trace: &'a Trace,
    pub at: Option<Position>,
}

impl<'a> Scope<'a> {
    pub fn new(trace: &'a Trace, address: Option<&Address>) -> Self {
        Self { trace, at: address.map(|address| trace.nearest(address)) }
    }

    /// A value that is on screen by the page's step, or an input.
    pub fn known(&self, name: &str) -> Option<Value> {
        let computed = self.at.and_then(|at| {
            let values = self.trace.known_before(at).into_iter().chain(self.trace.step(at).values);
            let values: Vec<_> = values.collect();
            let latest = |name: &str| values.iter().rfind(|value| value.name == name).cloned();
            latest(name).or_else(|| self.twin(name, latest))
        });
        computed.or_else(|| self.input(name))
    }

    /// A value of the answer that a step holds under another name, as far as `find` knows that.
    pub fn twin(&self, name: &str, find: impl Fn(&str) -> Option<Value>) -> Option<Value> {
        let twin = find(self.trace.spec().twin(name)?)?;
        (self.answer(name)?.datum == twin.datum).then_some(twin)
    }

    /// A value of the answer, else of the page's primitive, else an input, else of any step.
    pub fn settled(&self, name: &str) -> Option<Value> {
        let own = || {
            self.at
                .and_then(|at| self.in_part(Position { step: 0, ..at }, name))
                .map(|(_, value)| value)
        };
        let elsewhere = || self.anywhere(name).map(|(_, value)| value);
        self.answer(name).or_else(own).or_else(|| self.known(name)).or_else(elsewhere)
    }

    /// The next time from the page's step on that the value is computed, with that step.
    pub fn upcoming(&self, name: &str) -> Option<(Option<Position>, Value)> {
        let Some(at) = self.at else {
            let computed = || self.anywhere(name).map(|(at, value)| (Some(at), value));
            return self.answer(name).map(|value| (None, value)).or_else(computed);
        };
        let own = self.in_part(at, name).map(|(at, value)| (Some(at), value));
        own.or_else(|| self.answer(name).map(|value| (None, value)))
    }

    fn answer(&self, name: &str) -> Option<Value> {
        let listed = self.trace.spec().answer.contains(&name);
        listed.then(|| self.trace.outcome().values.into_iter().find(|value| value.name == name))?
    }

    fn input(&self, name: &str) -> Option<Value> {
        let input = self.trace.scene.inputs.get(name);
        input.map(|input| Value::new("", input))
    }

    /// The first step of the part, from `from` on, that gives the value.
    fn in_part(&self, from: Position, name: &str) -> Option<(Position, Value)> {
        self.trace.steps(from).iter().enumerate().skip(from.step).find_map(|(step, found)| {
            let value = found.values.iter().find(|value| value.name == name)?;
            Some((Position { step, ..from }, value.clone()))
        })
    }

    /// In the winner if it has the value, and else in the first part that does.
    fn anywhere(&self, name: &str) -> Option<(Position, Value)> {
        let leg = self.at.map_or(0, |at| at.leg);
        let parts = self.trace.parts(leg);
        let winners = (0..parts.len()).filter(|&part| parts[part].wins);
        self.trace.spec().givers(name).next()?;
        winners
            .chain(0..parts.len())
            .find_map(|part| self.in_part(Position { leg, part, step: 0 }, name))
    }

    /// Refuses a name that this kind of scene never has.
    pub fn check_name(&self, name: &str) -> Result<(), Problem> {
        let scene = &self.trace.scene;
        let computed = scene.spec().steps.iter().flat_map(|step| &step.values);
        let mut names: Vec<String> = Vec::new();
        let inputs = scene.inputs.movable().take(8).map(|(name, _)| name);
        for known in computed.chain(&scene.spec().answer).map(|&n| n.to_owned()).chain(inputs) {
            if !names.contains(&known) {
                names.push(known);
            }
        }
        let here = self.known(name).is_some();
        if here || names.iter().any(|known| known == name) {
            return Ok(());
        }
        Err(Problem::new(format!("there is no value `{}`", brief(name)), suggest(name, names)))
    }

    /// Why a name that passes [`Self::check_name`] has no value here.
    pub fn missing(&self, name: &str) -> Problem {
        let later = self
            .at
            .and_then(|at| self.in_part(Position { step: 0, ..at }, name))
            .or_else(|| self.anywhere(name));
        match later {
            Some((at, _)) if self.at.is_some_and(|here| at < here) => {
                let address = self.trace.address(at);
                let help = format!("it is computed at \"{}\"; move the page there", address.id);
                Problem::new(format!("`{name}` is not a value of this page's primitive"), help)
            }
            Some((at, _)) => {
                let help = format!(
                    "it comes at step \"{}\": put `at:` there or later",
                    self.trace.address(at).id
                );
                Problem::new(format!("`{name}` is used before it is computed"), help)
            }
            None if self.answer(name).is_some() => Problem::new(
                format!("`{name}` is used before it is computed"),
                "it is part of the answer: use it at the last step, in `explain`, or in a condition",
            ),
            None => Problem::new(
                format!("this scene never computes `{name}`"),
                self.trace.outcome().summary,
            ),
        }
    }
}
