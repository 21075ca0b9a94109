//! An algorithm file after it is read: a flat list of steps, with the loops as brackets around them.

use std::rc::Rc;

use foldhash::HashMap;

use crate::{
    explain::{Spec, Subject, number::joined},
    formula::{Assignment, Binding, Formula, Ranges, Sequence, Template, Type},
    input::{Inputs, problem::Problem},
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
    /// The file's summary, or else its title.
    pub purpose: String,
    /// As the file gives them.
    pub inputs: Inputs,
    /// Of every name but the lists.
    pub types: HashMap<Name, Type>,
    /// How the inputs of a test case are drawn, and what they must satisfy.
    pub vary: Ranges,
    pub such_that: Option<Formula>,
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
    /// A step with a call has no work or test of its own.
    pub call: Option<Call>,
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

/// A run of another file, as a function.
pub struct Call {
    pub name: Name,
    pub program: Rc<Program>,
    pub arguments: Vec<Formula>,
    /// The answer that counts as yes, unless there is only one.
    pub word: Option<Name>,
    /// The names that the values of that answer get.
    pub gives: Vec<Name>,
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

impl Call {
    pub fn maths(&self) -> String {
        format!("{}({})", self.name, joined(self.arguments.iter().map(Formula::maths), ", "))
    }
}

impl Step {
    /// Whether it can go two ways.
    pub fn decides(&self) -> bool {
        self.test.is_some() || self.call.as_ref().is_some_and(|call| call.word.is_some())
    }

    /// The names that it gives a value to.
    pub fn assigns(&self) -> impl Iterator<Item = Name> {
        let given = self.call.iter().flat_map(|call| call.gives.iter().copied());
        given.chain(self.work.iter().map(|line| line.name))
    }
}

impl Program {
    pub fn steps(&self) -> impl Iterator<Item = &Step> {
        self.ops.iter().filter_map(|op| if let Op::Step(step) = op { Some(&**step) } else { None })
    }

    pub fn type_of(&self, name: &str) -> Type {
        let member = || self.inputs.get(name).map(|member| Type::of(member.into()));
        self.types.get(name).copied().or_else(member).unwrap_or(Type::Any)
    }

    /// Each word that it can answer, with the names that its values have where it first stands.
    /// As a function, it needs values of the same types wherever it stands.
    pub fn answers(&self) -> Result<Vec<(Name, &[Name])>, Problem> {
        let mut answers: Vec<(Name, &[Name])> = Vec::new();
        let types = |names: &[Name]| names.iter().map(|it| self.type_of(it)).collect::<Vec<_>>();
        for exit in self.steps().flat_map(|step| step.exits.iter().rev()) {
            let Exit::Answer(word, names) = exit else { continue };
            match answers.iter().find(|(known, _)| known == word) {
                None => answers.push((word, names)),
                Some((_, first)) if types(first) == types(names) => {}
                Some(_) => {
                    let message = format!("the answer `{word}` comes with two sorts of values");
                    return Err(Problem::new(message, "give each sort a word of its own"));
                }
            }
        }
        Ok(answers)
    }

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
