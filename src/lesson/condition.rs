//! A claim about a trace: what a page expects, or what a goal asks for.

use super::scope::Scope;
use crate::{
    explain::{Datum, Subject},
    formula::{Formula, Term},
    input::Quantity,
    scene::Address,
};

/// Two numbers that differ by no more than this share of their size differ only by rounding.
pub const RELATIVE_ROUNDING: f64 = 1e-9;

#[derive(Clone, Debug, PartialEq)]
pub enum Condition {
    Is(String, Datum),
    /// The name, its target, and how far from that it may be.
    Near(String, Quantity, f64),
    Above(String, f64),
    Below(String, f64),
    Holds(Formula),
    /// The run has the step with this id.
    Reaches(String, Option<Subject>),
    All(Vec<Self>),
    Any(Vec<Self>),
    Not(Box<Self>),
}

impl Condition {
    pub fn holds(&self, scope: &Scope<'_>) -> bool {
        let distance = |name: &str, to: Quantity| distance(scope.settled(name)?.quantity()?, to);
        let number = |name: &str| scope.settled(name).and_then(|value| value.number());
        match self {
            Self::Is(name, Datum::Quantity(wanted)) => {
                let size = wanted.numbers().into_iter().fold(0.0, |most: f64, x| most.max(x.abs()));
                distance(name, *wanted).is_some_and(|distance| distance <= RELATIVE_ROUNDING * size)
            }
            Self::Is(name, word) => scope.settled(name).is_some_and(|value| value.datum == *word),
            Self::Near(name, to, within) => distance(name, *to).is_some_and(|d| d <= *within),
            Self::Above(name, bound) => number(name).is_some_and(|x| x > *bound),
            Self::Below(name, bound) => number(name).is_some_and(|x| x < *bound),
            Self::Holds(test) => test.holds(&|name| Term::of(&scope.settled(name)?)),
            Self::Reaches(id, subject) => {
                let (frame, leg) = scope.trace.frame_of(scope.at.map_or(0, |at| at.leg));
                let address = Address { frame, leg, subject: *subject, id: id.clone(), nth: 0 };
                scope.trace.find(&address).is_some()
            }
            Self::All(all) => all.iter().all(|condition| condition.holds(scope)),
            Self::Any(any) => any.iter().any(|condition| condition.holds(scope)),
            Self::Not(condition) => !condition.holds(scope),
        }
    }

    /// Says what the values that it tests are now: "`d` is −20".
    pub fn state(&self, scope: &Scope<'_>) -> String {
        let value = |name: &str| {
            format!(
                "`{name}` is {}",
                scope.settled(name).map_or("not computed".into(), |v| v.shown)
            )
        };
        match self {
            Self::Is(name, _)
            | Self::Near(name, ..)
            | Self::Above(name, _)
            | Self::Below(name, _) => value(name),
            Self::Holds(test) => test.names().into_iter().map(value).collect::<Vec<_>>().join(", "),
            Self::Reaches(id, _) if self.holds(scope) => format!("step {id} is reached"),
            Self::Reaches(id, _) => format!("step {id} is not reached"),
            Self::All(parts) | Self::Any(parts) => {
                let mut states: Vec<_> = parts.iter().map(|part| part.state(scope)).collect();
                states.dedup();
                states.join(", ")
            }
            Self::Not(condition) => condition.state(scope),
        }
    }
}

/// `None` unless both are numbers, or points of one kind.
pub fn distance(a: Quantity, b: Quantity) -> Option<f64> {
    let (a, b) = (a.numbers(), b.numbers());
    (a.len() == b.len()).then(|| a.iter().zip(&b).fold(0.0, |sum: f64, (a, b)| sum.hypot(a - b)))
}
