//! An algorithm file after it is read: a flat list of steps, with the loops as brackets around them.

use std::rc::Rc;

use foldhash::HashMap;

use crate::{
    explain::{Spec, Subject},
    formula::{Assignment, Binding, Formula, Sequence, Template},
    input::problem::Problem,
    sketch::Sketch,
};

pub type Name = &'static str;

/// The value that holds the answer's word.
pub const KIND: Name = "kind";
/// The answer of a run that meets a formula with no value.
pub const UNDEFINED: Name = "undefined";
/// The answer of a run that gives no other.
pub const DONE: Name = "done";
/// The name that goes from 0 to 1 in what moves.
pub const TIME: Name = "time";

pub struct Program {
    pub spec: Spec,
    /// The last is a step that always answers.
    pub ops: Vec<Op>,
    /// For each id, which a `Goto` may name, the step's index in `ops` and how many loops it is in.
    pub targets: HashMap<Name, (usize, usize)>,
    pub listing: Rc<[(Name, &'static str)]>,
    /// What the inputs are, in a sentence.
    pub about: Option<Template>,
    /// The sentence for each answer that has one.
    pub outcomes: Vec<(Name, Template)>,
    /// The values that are shown on a ruler from 0 to 1.
    pub fractions: Vec<Name>,
    pub picture: Picture,
    /// The fields of the file that are not inputs, as they are written.
    pub written: Vec<String>,
}

/// What every step's figure starts from.
pub struct Picture {
    pub draw: Sketch,
    /// The inputs that are not drawn by themselves.
    pub hidden: Vec<Name>,
    pub look: Option<Formula>,
    /// Further points that there must be room for.
    pub frame: Vec<Formula>,
    pub moves: Sketch,
}

pub enum Op {
    Step(Box<Step>),
    Begin(Box<Loop>),
    /// Closes the innermost loop.
    End,
}

#[derive(Default)]
pub struct Step {
    pub id: Name,
    pub title: String,
    pub work: Vec<Assignment>,
    pub test: Option<Formula>,
    /// The test in the author's words.
    pub question: Option<Template>,
    /// Where the run goes on if the test fails, and if it passes or there is none.
    pub exits: [Exit; 2],
    pub say: Option<Template>,
    /// What is said besides, in the order of `exits`.
    pub remarks: [Option<Template>; 2],
    pub draw: Sketch,
    pub look: Option<Formula>,
    /// The worked-out values that are in sight before it.
    pub known: Vec<Name>,
    /// Those that it takes up again from a loop that has ended.
    pub recalled: Vec<Name>,
    /// The names that it assigns, and that belong outside its loop.
    pub carries_out: Vec<Name>,
    /// How many operations it takes at most.
    pub cost: usize,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Exit {
    #[default]
    On,
    Next,
    Stop,
    /// To the later step with this id.
    Goto(Name),
    Answer(Name, Vec<Name>),
}

pub struct Loop {
    pub turns: Turns,
    pub binding: Option<Binding>,
    pub noun: Name,
    pub draw: Sketch,
    /// The index of its [`Op::End`].
    pub end: usize,
    /// The refusal of a run that goes over a limit in it, with its place in the file.
    pub too_long: Problem,
}

pub enum Turns {
    Each(Sequence),
    Repeat(usize),
}

/// What the steps at this index are about, if they are in no loop.
pub fn outside_loops(ops: &[Op], index: usize) -> Subject {
    let has_loop = |ops: &[Op]| ops.iter().any(|op| matches!(op, Op::Begin(_)));
    match (has_loop(&ops[..index]), has_loop(&ops[index..])) {
        (false, _) => Subject::START,
        (true, true) => Subject::MIDDLE,
        (true, false) => Subject::FINISH,
    }
}

impl Program {
    /// The steps from `first` on, up to the next bracket of a loop.
    pub fn stretch(&self, first: usize) -> impl Iterator<Item = &Step> {
        self.ops[first..]
            .iter()
            .map_while(|op| if let Op::Step(step) = op { Some(&**step) } else { None })
    }

    pub fn loop_at(&self, begin: usize) -> Option<&Loop> {
        if let Op::Begin(found) = &self.ops[begin] { Some(found) } else { None }
    }
}
