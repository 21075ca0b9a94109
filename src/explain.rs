//! Events → steps, with their formulas, sentences and marks.
//!
//! Each algorithm has an [`Account`] of itself. Everything above this module sees only a [`Trace`]:
//! steps, named inputs and an outcome.

mod arithmetic;
mod ball;
pub mod lab;
pub mod number;
mod outcome;
mod polygon;
pub mod reference;
mod segments;
mod step;
mod subject;
mod trace;
mod vectors;

#[cfg(test)]
mod tests;

use std::{io, rc::Rc};

pub use arithmetic::Arithmetic;
#[cfg(test)]
pub use ball::reason;
pub use outcome::Outcome;
pub use step::{Datum, Decision, Step, Value, Veil, Working};
pub use subject::{Fate, Part, Subject};
pub use trace::{Address, Position, Trace};

use crate::{
    figure::Role,
    geometry::textbook,
    scene::{Kind, Scene},
};

/// How to run a scene.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Settings {
    pub arithmetic: Arithmetic,
    /// The textbook routine's cut-off.
    pub epsilon: f64,
    /// Whether every primitive of a large mesh has steps, and not only the candidates.
    pub all: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self { arithmetic: Arithmetic::Exact, epsilon: textbook::EPSILON, all: false }
    }
}

/// One run of one algorithm. Making it costs no more than the answer; steps are made on demand.
trait Account {
    fn legs(&self) -> usize {
        1
    }

    /// The stretches of a leg's steps. There is at least one.
    fn parts(&self, _leg: usize) -> Rc<[Part]> {
        Rc::new([Part::new(Subject::Start)])
    }

    /// The steps of one part. There is at least one.
    fn steps(&self, leg: usize, part: usize) -> Vec<Step>;

    /// What earlier parts have found that still holds in this one.
    fn carried(&self, _leg: usize, _part: usize) -> Vec<Value> {
        Vec::new()
    }

    /// The points that a subject is made of, by the names that its formulas use.
    fn corners(&self, _subject: Subject) -> Vec<Value> {
        Vec::new()
    }

    /// The scene before any step. Its sentence says what the inputs are, and has no full stop.
    fn opening(&self) -> Step;

    /// The outcome in a word or two.
    fn label(&self) -> &'static str;

    fn outcome(&self) -> Outcome;

    fn write_json(&self, out: &mut dyn io::Write) -> io::Result<()>;

    /// The names that have a colour.
    fn palette(&self) -> &'static [(Role, &'static [&'static str])];
}

fn account(scene: &Scene, settings: Settings) -> Box<dyn Account> {
    match &scene.kind {
        Kind::Vectors { u, w } => Box::new(vectors::Vectors { u: *u, w: *w }),
        Kind::Segments(points) => Box::new(segments::Segments::new(*points, settings)),
        Kind::Polygon { points, query } => Box::new(polygon::Polygon::new(points, *query)),
        Kind::Sweep(throw) => Box::new(ball::Flight::new(throw, &scene.marks, settings.all)),
    }
}
