//! Questions about a whole run: what a value rests on, and when a formula holds.

use std::{
    collections::BTreeSet,
    iter::successors,
    ops::{
        ControlFlow::{Break, Continue},
        Range,
    },
    time::Instant,
};

use super::{Trace, address::SEE_TRACE};
use crate::{
    language::formula::{Expr, Formula, Op, Term, Type, expect},
    source::{
        problem::Problem,
        text::{brief, intern, suggest},
    },
    steps::{Fact, Origin, Position, Snapshot, StepSpec},
};

/// A search looks at the clock after so many parts, at first. It takes more at once if they are quick.
const FIRST_STRIDE: usize = 4;
const LONGEST_STRIDE: usize = 20_000;

/// For one value of a plot, so many parts are looked through, and the steps of so many are made.
const MOST_PASSED: usize = 100;
const MOST_TRIED: usize = 4;

/// Where a run is to stop.
#[derive(Clone, Debug)]
pub enum Until {
    Step(&'static str),
    /// Where this comes to hold, or still does with a value that has just been worked out.
    Holds(Formula),
}

/// A search through a run, which can be put down and taken up again.
#[derive(Clone, Debug)]
pub struct Search {
    until: Until,
    /// Only a step after this counts, or going back only one before it.
    from: Option<Position>,
    is_backward: bool,
    /// The leg and the part at which it goes on. Going back, that part is done already.
    next: Position,
    stride: usize,
}

pub enum Found {
    At(Position),
    Nothing,
    /// The time is up, with the search at this part.
    NotYet(Position),
}

impl Trace {
    /// Every name that a step, the inputs or the answer can give a value.
    pub fn names(&self) -> Vec<&'static str> {
        let inputs = self.scene.inputs.short_names();
        let worked = self.spec().steps.iter().flat_map(|step| step.values.iter().copied());
        let coloured = self.spec().palette.iter().map(|&(name, _)| name);
        let mut names = Vec::new();
        for name in worked.chain(inputs).chain(coloured).chain(self.spec().answer.iter().copied()) {
            names.extend((!names.contains(&name)).then_some(name));
        }
        names
    }

    fn check_name(&self, name: &str) -> Result<&'static str, Problem> {
        if self.names().contains(&name) || self.scene.inputs.term(name).is_some() {
            return Ok(intern(name));
        }
        Err(Problem::new(
            format!("there is no value `{}`", brief(name)),
            suggest(name, self.names()),
        ))
    }

    /// A formula of the run's values, as a user has typed it.
    pub fn formula(&self, text: &str) -> Result<Formula, Problem> {
        let types = |name: &str| {
            Ok(match self.spec().words_of(self.check_name(name)?) {
                [] => self.spec().type_of(name),
                ["true", "false"] => Type::Truth,
                words => Type::word(words),
            })
        };
        Formula::parse(text, &types).map_err(|error| error.problem)
    }

    /// The id of a step, or else a test.
    pub fn until(&self, text: &str) -> Result<Until, Problem> {
        if let Ok(step) = self.spec().find_step(text.trim()) {
            return Ok(Until::Step(step.id));
        }
        let test = self.formula(text)?;
        expect(test.kind, &[Type::Truth]).map(|()| Until::Holds(test))
    }

    /// A formula's value at a step, or else the next that it has in that step's part, and where.
    pub fn value_from(&self, formula: &Formula, at: Position) -> Option<(Position, Term)> {
        let mut found = None;
        let _ = self.history().scan(at.leg, at.part..at.part + 1, &|_| true, &mut |step| {
            found =
                (step.at >= at).then(|| Some((step.at, formula.eval(step.get).ok()?))).flatten();
            if found.is_some() { Break(()) } else { Continue(()) }
        });
        found
    }

    /// A formula's value in the first part of a stretch, or else in one soon after that could work
    /// it out.
    pub fn value_within(&self, formula: &Formula, stretch: Range<Position>) -> Option<Term> {
        let names = formula.names();
        let nouns = self.spec().nouns_with(|step| step.gives_any(&names));
        let may_give = |at: &Position| nouns.contains(&self.subject(*at).noun);
        let parts = successors(Some(stretch.start), |&at| self.next_part(at, |_| true));
        let later = parts.take(MOST_PASSED).skip(1).take_while(|at| *at < stretch.end);
        let mut tried = [stretch.start].into_iter().chain(later.filter(may_give).take(MOST_TRIED));
        tried.find_map(|at| Some(self.value_from(formula, at)?.1))
    }

    /// The value that a name has at a step, or else the last that it has in the run.
    pub fn origin(&self, name: &str, at: Option<Position>) -> Result<Origin, Problem> {
        let (name, history) = (self.check_name(name)?, self.history());
        at.map_or_else(|| history.last(name), |at| history.origin(&[at], name)).ok_or_else(|| {
            let when = if at.is_some() { "at that step" } else { "in this run" };
            Problem::new(format!("`{name}` has no value {when}"), SEE_TRACE)
        })
    }

    /// A value, and then each that it rests on, once, the latest first.
    pub fn why(&self, origin: Origin) -> impl Iterator<Item = (Origin, Fact)> {
        let mut waiting = BTreeSet::from([origin]);
        std::iter::from_fn(move || {
            let origin = waiting.pop_last()?;
            let fact = self.history().fact(&origin)?;
            waiting.extend(fact.from.iter().cloned());
            Some((origin, fact))
        })
    }
}

impl Search {
    /// Without a position, it starts before the first step.
    pub fn onward(until: Until, from: Option<Position>) -> Self {
        let next = from.unwrap_or_default();
        Self { until, from, is_backward: false, next, stride: FIRST_STRIDE }
    }

    pub fn back(until: Until, from: Position) -> Self {
        let next = Position { part: from.part + 1, ..from };
        Self { until, from: Some(from), is_backward: true, next, stride: FIRST_STRIDE }
    }

    /// Goes on until it has an answer, or until the `deadline`.
    pub fn run(&mut self, trace: &Trace, deadline: Option<Instant>) -> Found {
        loop {
            let (Position { leg, part, .. }, began) = (self.next, Instant::now());
            let count = trace.parts(leg).len();
            let parts = match self.is_backward {
                true => part.min(count).saturating_sub(self.stride)..part.min(count),
                false => part..count.min(part + self.stride),
            };
            if let Some(at) = self.look(trace, leg, parts.clone()) {
                return Found::At(at);
            }
            (self.next.leg, self.next.part) = match self.is_backward {
                true if parts.start > 0 => (leg, parts.start),
                true if leg > 0 => (leg - 1, usize::MAX),
                false if parts.end < count => (leg, parts.end),
                false if leg + 1 < trace.legs() => (leg + 1, 0),
                _ => return Found::Nothing,
            };
            if began.elapsed().as_millis() < 2 {
                self.stride = (2 * self.stride).min(LONGEST_STRIDE);
            }
            if deadline.is_some_and(|deadline| Instant::now() > deadline) {
                return Found::NotYet(Position { leg, part: parts.start, step: 0 });
            }
        }
    }

    /// The first stop in these parts, or going back the last.
    fn look(&self, trace: &Trace, leg: usize, parts: Range<usize>) -> Option<Position> {
        let names = if let Until::Holds(test) = &self.until { test.names() } else { Vec::new() };
        let (mut found, mut held) = (None, false);
        let mut stops_at = |step: &Snapshot<'_>| match &self.until {
            Until::Step(id) => step.id == *id,
            Until::Holds(test) => {
                let held_before = std::mem::replace(&mut held, holds(test.tree(), step));
                held && (!held_before || names.iter().any(|name| (step.is_fresh)(name)))
            }
        };
        let matters = |step: &StepSpec| match self.until {
            Until::Step(id) => step.id == id,
            Until::Holds(_) => step.gives_any(&names),
        };
        // The part before tells whether the test has held already.
        let scanned = parts.start.saturating_sub(1)..parts.end;
        let _ = trace.history().scan(leg, scanned, &matters, &mut |step| {
            let is_ahead = self
                .from
                .is_none_or(|from| if self.is_backward { step.at < from } else { step.at > from });
            if stops_at(step) && is_ahead && step.at.part >= parts.start {
                found = Some(step.at);
            }
            if found.is_some() && !self.is_backward { Break(()) } else { Continue(()) }
        });
        found
    }
}

/// The sides of an `or` may be about different steps, so one can hold while the other has no value.
fn holds(test: &Expr, step: &Snapshot<'_>) -> bool {
    match test.op {
        Op::Or => test.args.iter().any(|side| holds(side, step)),
        Op::And => test.args.iter().all(|side| holds(side, step)),
        _ => test.eval(step.get) == Ok(Term::Truth(true)),
    }
}
