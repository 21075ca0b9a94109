//! Where a value has come from, as plain data.

use std::ops::{ControlFlow, Range};

use super::{Position, StepSpec, Value, Working};
use crate::input::Term;

/// One value at one moment of a run. Origins are ordered as those moments are.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Origin {
    /// When it was worked out, in numbers that only its own run can read. An input has none.
    pub when: Vec<usize>,
    pub name: &'static str,
}

/// A value, and what it rests on.
#[derive(Clone, Debug)]
pub struct Fact {
    pub value: Value,
    /// The id of the step that works it out. An input has none.
    pub step: Option<&'static str>,
    pub from: Vec<Origin>,
}

/// The values that hold at one step.
pub struct Snapshot<'a> {
    pub at: Position,
    pub id: &'static str,
    pub get: &'a dyn Fn(&'static str) -> Option<Term>,
    /// Whether this step has worked a name out.
    pub is_fresh: &'a dyn Fn(&'static str) -> bool,
}

/// Answers questions about the values of a run. A *route* is a step, then a step of the run that is
/// inside that, and so on.
pub trait History {
    /// The value that a name has after the last step of a route.
    fn origin(&self, route: &[Position], name: &'static str) -> Option<Origin>;

    /// The last value that a name is given in the whole run.
    fn last(&self, name: &'static str) -> Option<Origin>;

    fn fact(&self, origin: &Origin) -> Option<Fact>;

    fn working(&self, origin: &Origin) -> Option<Working>;

    /// The route to the step that works a value out. It is empty for an input.
    fn route(&self, origin: &Origin) -> Vec<Position>;

    /// Shows `see` each step of some parts of a leg, until it has seen enough. Where no step of a
    /// part `matters`, it may show only the values that the part starts with, under an empty id.
    fn scan(
        &self,
        leg: usize,
        parts: Range<usize>,
        matters: Filter<'_>,
        see: Watcher<'_>,
    ) -> ControlFlow<()>;
}

pub type Filter<'a> = &'a dyn Fn(&StepSpec) -> bool;
pub type Watcher<'a> = &'a mut dyn FnMut(&Snapshot<'_>) -> ControlFlow<()>;

impl Origin {
    pub fn input(name: &'static str) -> Self {
        Self { when: Vec::new(), name }
    }
}
