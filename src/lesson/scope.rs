//! What a name means on a page.
//!
//! The page's own lines of work, its `where` and its animated names always come first. After those,
//! three lookups differ in where they search:
//!
//! - [`Scope::known`] finds only what has been computed by the page's step, and the inputs.
//! - [`Scope::shown`], for text and drawings, finds those first and then anything else in the run.
//! - [`Scope::settled`], for conditions, prefers the run's final answer.

use std::{cell::OnceCell, collections::HashSet};

use crate::{
    language::{
        definitions::Definitions,
        formula::{Assignment, Term, Type, Undefined},
    },
    run::{Position, Trace},
    source::{
        problem::Problem,
        text::{brief, suggest},
    },
    steps::{Outcome, Value},
};

/// A mesh has many inputs, and only the first few are offered for a misspelt name.
const MOST_SUGGESTED_INPUTS: usize = 8;

pub struct Scope<'a> {
    pub trace: &'a Trace,
    pub at: Option<Position>,
    /// The leg whose answer is meant.
    leg: usize,
    outcome: OnceCell<Outcome>,
    so_far: OnceCell<Vec<Value>>,
    /// The names that the page animates, other than inputs.
    pub animated: Vec<Value>,
    /// The page's `where`.
    pub definitions: &'a Definitions,
    /// The page's own lines of work.
    work: &'a [Assignment],
    /// The value of each of those lines, if it has one.
    pub own: Vec<Option<Value>>,
    /// The first of those lines that has none, and why.
    pub undefined: Option<(usize, Undefined)>,
}

impl<'a> Scope<'a> {
    /// `leg` is clamped, because the learner may have moved a point and left the run with fewer
    /// legs.
    pub fn new(trace: &'a Trace, at: Option<Position>, leg: usize) -> Self {
        Self {
            trace,
            at,
            leg: leg.min(trace.legs() - 1),
            outcome: OnceCell::new(),
            so_far: OnceCell::new(),
            animated: Vec::new(),
            definitions: Definitions::NONE,
            work: &[],
            own: Vec::new(),
            undefined: None,
        }
    }

    /// This scope with the page's lines worked out, so that their names mean their results.
    pub fn with_work<'b>(&self, work: &'b [Assignment]) -> Scope<'b>
    where
        'a: 'b,
    {
        let mut scope = Scope {
            work,
            animated: self.animated.clone(),
            definitions: self.definitions,
            ..Scope::new(self.trace, self.at, self.leg)
        };
        for (nth, line) in work.iter().enumerate() {
            let result = line.formula.eval(&|name| Term::of(&scope.before_line(nth, name)?));
            scope.undefined = scope.undefined.or(result.clone().err().map(|why| (nth, why)));
            let on_ruler = scope.known(line.name).is_some_and(|old| old.on_ruler);
            let value = result.ok().map(|term| term.named(line.name));
            let fraction = value.as_ref().and_then(Value::number).filter(|_| on_ruler);
            scope.own.push(fraction.map(|x| Value::fraction(line.name, x)).or(value));
        }
        scope
    }

    pub fn outcome(&self) -> &Outcome {
        self.outcome.get_or_init(|| self.trace.explainer.outcome(self.leg))
    }

    /// What a name in the page's words and drawings stands for.
    pub fn shown(&self, name: &str) -> Option<Value> {
        self.through_where(name, |name| self.before_line(self.own.len(), name))
    }

    /// Looks up a name of the page's `where` by way of `find`, and any other name with `find`
    /// itself.
    fn through_where(&self, name: &str, find: impl Fn(&str) -> Option<Value>) -> Option<Value> {
        match self.definitions.names().find(|own| *own == name) {
            Some(name) => self.definitions.over(&find)(name),
            None => find(name),
        }
    }

    /// [`Self::shown`], as it is when only the first `count` of the page's own lines are worked
    /// out.
    pub fn before_line(&self, count: usize, name: &str) -> Option<Value> {
        self.worked(count, name).unwrap_or_else(|| self.of_step(name).or_else(|| self.of_run(name)))
    }

    /// `None` unless one of the first `count` lines assigns the name, or the page animates it.
    /// `Some(None)` if that line has no value.
    fn worked(&self, count: usize, name: &str) -> Option<Option<Value>> {
        let line = self.work[..count].iter().rposition(|line| line.name == name);
        let animated = || self.animated.iter().find(|value| value.name == name).cloned().map(Some);
        line.map(|line| self.own[line].clone()).or_else(animated)
    }

    /// The formula of the page's own that gives a name its value.
    pub fn line(&self, name: &str) -> Option<&Assignment> {
        self.work.iter().rfind(|line| line.name == name)
    }

    /// What a name in a condition stands for.
    pub fn settled(&self, name: &str) -> Option<Value> {
        let find =
            |name: &str| self.worked(self.own.len(), name).unwrap_or_else(|| self.of_run(name));
        self.through_where(name, find)
    }

    /// Whether [`Self::settled`] takes the name from the run's answer.
    pub fn is_of_answer(&self, name: &str) -> bool {
        let is_own = self.definitions.has(name) || self.worked(self.own.len(), name).is_some();
        !is_own && self.answer(name).is_some()
    }

    /// The value that a name has by the page's step.
    pub fn known(&self, name: &str) -> Option<Value> {
        self.worked(self.own.len(), name).unwrap_or_else(|| self.of_step(name))
    }

    /// Refuses a name that has no value by the page's step.
    pub fn type_by_now(&self, name: &str) -> Result<Type, Problem> {
        self.check_name(name)?;
        let own = self.line(name).map(|line| line.formula.kind);
        own.or_else(|| self.known(name).map(|value| self.type_of(name, &value)))
            .ok_or_else(|| self.missing(name))
    }

    /// A condition may name a value that the run, as it is now, never computes.
    pub fn type_in_condition(&self, name: &str) -> Result<Type, Problem> {
        self.check_name(name)?;
        Ok(self.settled(name).map_or(Type::Any, |value| self.type_of(name, &value)))
    }

    /// A value's type, with all the words that it can be.
    pub fn type_of(&self, name: &str, value: &Value) -> Type {
        match Type::of_value(value) {
            Type::Word(_) => Type::word(self.trace.spec().words_of(name)),
            kind => kind,
        }
    }

    /// A value that is on screen by the page's step, or an input.
    fn of_step(&self, name: &str) -> Option<Value> {
        let latest = |name: &str| self.so_far().iter().rfind(|value| value.name == name).cloned();
        let computed = self.at.and_then(|_| latest(name).or_else(|| self.alias(name, latest)));
        computed.or_else(|| self.input(name))
    }

    /// All that the steps have found up to the page's own, oldest first.
    pub fn so_far(&self) -> &[Value] {
        let up_to = |at| {
            [self.trace.known_before(at), self.trace.outline(at)[at.step].values.clone()].concat()
        };
        self.so_far.get_or_init(|| self.at.map(up_to).unwrap_or_default())
    }

    /// A step may hold a value of the answer under another name, as `t` does for `alpha`. This
    /// looks that name up with `find`, and returns its value if it equals the answer's.
    pub fn alias(&self, name: &str, find: impl Fn(&str) -> Option<Value>) -> Option<Value> {
        let alias = find(self.trace.spec().alias(name)?)?;
        (self.answer(name)?.datum == alias.datum).then_some(alias)
    }

    /// Looks in the answer, then in the part that the page is on, then in the earlier steps and the
    /// inputs, and last in any other part.
    fn of_run(&self, name: &str) -> Option<Value> {
        let own = || {
            let (at, steps) = self.at.map(|at| (at, self.trace.outline(at)))?;
            let so_far = steps[..=at.step]
                .iter()
                .flat_map(|step| &step.values)
                .rfind(|value| value.name == name);
            so_far.cloned().or_else(|| Some(self.in_part(at, name)?.1))
        };
        let elsewhere = || self.anywhere(name).map(|(_, value)| value);
        self.answer(name).or_else(own).or_else(|| self.of_step(name)).or_else(elsewhere)
    }

    /// The next time from the page's step on that the value is computed, with that step. The step
    /// is `None` for a value that is taken from the answer.
    pub fn upcoming(&self, name: &str) -> Option<(Option<Position>, Value)> {
        let Some(at) = self.at else {
            let computed = || self.anywhere(name).map(|(at, value)| (Some(at), value));
            return self.answer(name).map(|value| (None, value)).or_else(computed);
        };
        let own = self.in_part(at, name).map(|(at, value)| (Some(at), value));
        own.or_else(|| self.answer(name).map(|value| (None, value)))
    }

    fn answer(&self, name: &str) -> Option<Value> {
        if !self.trace.spec().answer.contains(&name) {
            return None;
        }
        self.outcome().value(name)
    }

    /// An input, or else a mark of the scene, unless the algorithm computes a value of that name.
    fn input(&self, name: &str) -> Option<Value> {
        let input = self.trace.scene.inputs.term(name);
        let is_computed = self.trace.spec().steps_giving(name).next().is_some()
            || self.trace.spec().answer.contains(&name);
        input
            .or_else(|| self.trace.scene.mark(name).filter(|_| !is_computed).map(Term::from))
            .map(|input| input.named(""))
    }

    /// The first step of the part, from `from` on, that gives the value.
    fn in_part(&self, from: Position, name: &str) -> Option<(Position, Value)> {
        self.trace.outline(from).iter().enumerate().skip(from.step).find_map(|(step, found)| {
            let value = found.values.iter().find(|value| value.name == name)?;
            Some((Position { step, ..from }, value.clone()))
        })
    }

    /// Finds a value in the part that wins, or else in the first part that has it.
    fn anywhere(&self, name: &str) -> Option<(Position, Value)> {
        let leg = self.at.map_or(0, |at| at.leg);
        let parts = self.trace.parts(leg);
        let winners = (0..parts.len()).filter(|&part| parts[part].wins);
        let steps: Vec<_> = self.trace.spec().steps_giving(name).collect();
        let may_give = |&part: &usize| {
            let noun = parts[part].subject.noun;
            steps.iter().any(|step| {
                step.nouns.contains(&noun)
                    && self
                        .trace
                        .spec()
                        .place(step.id)
                        .is_some_and(|it| parts[part].steps.contains(&it))
            })
        };
        winners
            .chain(0..parts.len())
            .filter(may_give)
            .find_map(|part| self.in_part(Position { leg, part, step: 0 }, name))
    }

    /// Refuses a name that this kind of scene never has.
    pub fn check_name(&self, name: &str) -> Result<(), Problem> {
        let scene = &self.trace.scene;
        let computed =
            scene.spec().steps.iter().flat_map(|step| &step.values).chain(&scene.spec().answer);
        let computed = computed.copied().chain(self.work.iter().map(|line| line.name));
        let computed = computed.chain(self.definitions.names());
        if computed.clone().any(|known| known == name) || self.known(name).is_some() {
            return Ok(());
        }
        let items =
            self.at.into_iter().flat_map(|at| self.trace.corners(at)).map(|value| value.name);
        let mut names: Vec<_> = computed.chain(items).map(String::from).collect();
        names.extend(scene.inputs.movable().take(MOST_SUGGESTED_INPUTS).map(|(name, _)| name));
        let mut seen = HashSet::new();
        names.retain(|name| seen.insert(name.clone()));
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
            None => {
                Problem::new(format!("this scene never computes `{name}`"), &self.outcome().summary)
                    .overturned()
            }
        }
    }
}
