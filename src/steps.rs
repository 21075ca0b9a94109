//! What an algorithm says of itself: its [`Spec`], and the steps and pictures of a run.
//!
//! The layers above know an algorithm through the traits here, and in no other way.
//!
//! A run is a tree. Frames, legs, turns of a loop and the tests of single primitives are all a
//! [`Node`] of it. Its steps lie in a row, in [`Part`]s, each of which names the nodes that it is in.

mod arithmetic;
pub mod compound;
mod exhibit;
pub mod number;
mod part;
mod spec;
mod step;
mod why;

use std::{any::Any, io, path::PathBuf, rc::Rc};

pub use arithmetic::{Arithmetic, Settings};
pub use exhibit::{Body, Cell, Exhibit, Grid, Request, Row, Show, Table};
pub use part::{Node, Part, PartResult, Position, Subject};
pub use spec::{Sources, Spec, StepSpec, Timing};
pub use step::{Change, Datum, Decision, Detail, Hidden, Listing, Step, Value, Working};
pub use why::{Fact, Filter, History, Origin, Snapshot, Watcher};

use crate::{geometry::DVec3, input::Inputs, picture::Mark, source::problem::Problem};

pub trait Algorithm: Any {
    fn spec(&self) -> &Spec;

    /// `marks` are extra points that the pictures should leave room for.
    fn run(&self, inputs: &Inputs, settings: Settings, marks: &[DVec3]) -> Box<dyn Explainer>;

    /// The same as [`Solution::label`]. The outcome map asks for it thousands of times, so an
    /// algorithm may have a quicker way than a whole run.
    fn label(&self, inputs: &Inputs, settings: Settings) -> &'static str {
        self.run(inputs, settings, &[]).label()
    }

    /// The files that it calls.
    fn files(&self) -> Vec<PathBuf> {
        Vec::new()
    }

    /// The fields of a scene file, given each input's name and its value in RON.
    fn fields_to_ron(&self, inputs: Vec<(&'static str, String)>) -> Vec<String> {
        inputs.into_iter().map(|(name, value)| format!("{name}: {value}")).collect()
    }
}

/// How a run has ended.
pub trait Solution {
    /// The first leg's outcome in one word.
    fn label(&self) -> &'static str;

    /// The answer of one leg. That of the first also tells how the whole run ends.
    fn outcome(&self, leg: usize) -> Outcome;

    fn write_json(&self, out: &mut dyn io::Write) -> io::Result<()>;

    /// Why the run has been refused, if it has: it has gone over a limit, or cannot take its inputs.
    fn refusal(&self) -> Option<Problem> {
        None
    }
}

/// One run of one algorithm. Making it costs no more than the answer; steps are made on demand.
pub trait Explainer: Solution + Motion {
    /// The scene before any step. Its sentence says what the inputs are, and has no full stop.
    fn opening(&self) -> Step;

    fn legs(&self) -> Legs<'_> {
        Legs::Count(1)
    }

    /// The parts of a leg. There is at least one.
    fn parts(&self, _leg: usize) -> Rc<[Part]> {
        Rc::new([Part::new(Subject::START)])
    }

    /// The first leg on which the ball hits the triangle of [`Settings::triangle`], which has these
    /// corners, or else the one on which it comes nearest.
    fn nearest_leg(&self, _corners: [DVec3; 3]) -> usize {
        0
    }

    /// The inputs whose names a leg uses for values of its own, as it does `p0` for where it starts.
    fn inputs_on(&self, _leg: usize) -> Vec<Value> {
        Vec::new()
    }

    /// The values that a part starts with.
    fn given(&self, _leg: usize, _part: usize) -> Given {
        Given::default()
    }

    /// The first half of [`Self::given`].
    fn corners(&self, leg: usize, part: usize) -> Vec<Value> {
        self.given(leg, part).corners
    }

    /// The steps of one part. There is at least one.
    fn steps(&self, leg: usize, part: usize) -> Vec<Step>;

    /// The same in as much detail as is wanted or in more, and which that is.
    fn steps_in(&self, leg: usize, part: usize, _wanted: Detail) -> (Detail, Vec<Step>) {
        (Detail::Pictures, self.steps(leg, part))
    }

    /// What there is to see inside a step that has a [`Step::inside`].
    fn inside(&self, _leg: usize, _part: usize, _step: usize) -> Option<Inside> {
        None
    }

    /// Where its values come from. Without this, they are found from [`Spec::sources`].
    fn history(&self) -> Option<&dyn History> {
        None
    }

    /// One of the extra pictures in [`Spec::shows`]. For [`Show::Map`], it is a figure to draw over
    /// the map in place of the step's own.
    fn exhibit(&self, _request: &Request<'_>) -> Option<Exhibit> {
        None
    }
}

/// What moves while a run is played.
pub trait Motion {
    /// The marks of the moving things, when the share `time` of the leg has passed.
    fn moving(&self, _leg: usize, _time: f64) -> Vec<Mark> {
        Vec::new()
    }

    /// The leg and the time on it at which the share `played`, from 0 to 1, of the motion is over.
    fn clock(&self, played: f64) -> (usize, f64) {
        (0, played)
    }

    /// The share of the whole motion at which playing stops, as when the ball hits something.
    fn stop(&self) -> f64 {
        1.0
    }

    /// How long the motion lasts up to its stop, if the scene is measured in real time.
    fn seconds(&self) -> Option<f64> {
        None
    }
}

/// The straight stretches of a run, such as those of a sliding ball's path.
#[derive(Clone, Copy)]
pub enum Legs<'a> {
    Count(usize),
    /// For a run that goes frame by frame: each frame's first leg, and then the number of legs.
    InFrames(&'a [usize]),
}

#[derive(Default)]
pub struct Given {
    /// The points that the part's subject is made of, by the names that its formulas use.
    pub corners: Vec<Value>,
    /// The values that earlier parts have worked out and that still hold in this one.
    pub carried: Vec<Value>,
}

/// A part of a run that is passed over, unless the user steps into it.
pub enum Inside {
    /// Another algorithm, with the inputs that a step has called it with.
    Call(Rc<dyn Algorithm>, Inputs),
    /// The quiet steps before a step, and then that step.
    Quiet(Box<dyn Explainer>),
}

#[derive(Clone, Debug, Default)]
pub struct Outcome {
    /// The answer in a sentence. Names are in `backticks`.
    pub summary: String,
    pub values: Vec<Value>,
    /// Explanations of whatever might be unexpected in the answer.
    pub notes: Vec<String>,
    pub surprise: Option<Surprise>,
}

impl Outcome {
    pub fn value(&self, name: &str) -> Option<Value> {
        self.values.iter().find(|value| value.name == name).cloned()
    }
}

/// An outcome that the user is unlikely to have meant. The notes give the details.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Surprise {
    /// What happened, such as "The ball passes through".
    pub what: &'static str,
    /// How to put it right.
    pub cure: &'static str,
}
