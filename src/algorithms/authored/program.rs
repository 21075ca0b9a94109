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

/// The name of the value that holds the answer's word.
pub const KIND: Name = "kind";
/// The answer of a run that meets a formula with no value.
pub const UNDEFINED: Name = "undefined";
/// The answer of a run that gives no other.
pub const DONE: Name = "done";
/// The name that goes from 0 to 1 while the file's `moves` are played.
pub const TIME: Name = "time";

pub struct Program {
    pub spec: Spec,
    /// The file's summary, or else its title.
    pub purpose: String,
    /// The inputs, with the values that the file gives them.
    pub inputs: Inputs,
    /// The type of every name that is not a list.
    pub types: HashMap<Name, Type>,
    /// The ranges from which the inputs of a test case are picked at random.
    pub vary: Ranges,
    /// What the inputs of a test case must satisfy.
    pub such_that: Option<Formula>,
    /// The last is a step that always answers.
    pub ops: Vec<Op>,
    /// Where each step is, by the id that a `Goto` may name.
    pub targets: HashMap<Name, Target>,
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

#[derive(Clone, Copy)]
pub struct Target {
    /// The step's index in [`Program::ops`].
    pub index: usize,
    /// How many loops it is in.
    pub depth: usize,
}

/// What the figures of all steps have in common.
pub struct Picture {
    pub draw: Sketch,
    /// The inputs that are not drawn automatically.
    pub hidden: Vec<Name>,
    /// In 3D, the direction to look along.
    pub look: Option<Formula>,
    /// Further points that there must be room for.
    pub frame: Vec<Formula>,
    /// What is drawn while the scene plays, as [`TIME`] goes from 0 to 1.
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
    /// Where the run goes if the test fails.
    pub no: Exit,
    /// Where the run goes if the test passes, or if there is none.
    pub yes: Exit,
    pub say: Option<Template>,
    /// What is said after `say` if the test passes, and if it fails.
    pub say_yes: Option<Template>,
    pub say_no: Option<Template>,
    pub draw: Sketch,
    pub look: Option<Formula>,
    /// The worked-out values that are in scope before it.
    pub known: Vec<Name>,
    /// The values that it uses although they belong to a loop that has ended.
    pub recalled: Vec<Name>,
    /// The names that it assigns and that were in scope before its loop began, such as a running
    /// minimum.
    pub outer_assigned: Vec<Name>,
    /// How many operations it takes at most.
    pub cost: usize,
}

/// A call of another algorithm file, as if it were a function.
pub struct Call {
    pub name: Name,
    pub program: Rc<Program>,
    pub arguments: Vec<Formula>,
    /// The answer that counts as yes. It may be left out if the other file has only one.
    pub word: Option<Name>,
    /// The names that the values of that answer get.
    pub gives: Vec<Name>,
}

/// Where a run goes after a step.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Exit {
    /// To the step that follows.
    #[default]
    On,
    /// To the innermost loop's next item, like `continue`.
    Next,
    /// Out of the innermost loop, like `break`.
    Stop,
    /// To the later step with this id.
    Goto(Name),
    /// Ends the run with this word, and the values of these names.
    Answer(Name, Vec<Name>),
}

pub struct Loop {
    pub kind: LoopKind,
    /// The names that each item, or the counter, is given.
    pub binding: Option<Binding>,
    /// What one iteration is called on the screen, as in "wall 2".
    pub noun: Name,
    pub draw: Sketch,
    /// The index of its [`Op::End`].
    pub end: usize,
    /// The error for a run that goes over a limit in this loop. It is made while the file is read,
    /// because only then is the loop's place in the file known.
    pub too_long: Problem,
}

pub enum LoopKind {
    Each(Sequence),
    Repeat(usize),
}

/// The subject of a step at this index that is in no loop: the start before the first loop, the
/// finish after the last, and the middle between two.
pub fn outside_loops(ops: &[Op], index: usize) -> Subject {
    let has_loop = |ops: &[Op]| ops.iter().any(|op| matches!(op, Op::Begin(_)));
    match (has_loop(&ops[..index]), has_loop(&ops[index..])) {
        (false, _) => Subject::START,
        (true, true) => Subject::MIDDLE,
        (true, false) => Subject::FINISH,
    }
}

impl Op {
    pub fn as_step(&self) -> Option<&Step> {
        if let Self::Step(step) = self { Some(step) } else { None }
    }
}

impl Exit {
    /// The names whose values it answers with, if it is an answer.
    pub fn answered(&self) -> &[Name] {
        if let Self::Answer(_, names) = self { names } else { &[] }
    }
}

impl Call {
    /// The names that get a value when the other file answers `word`.
    pub fn given_by(&self, word: Name) -> &[Name] {
        if self.word.is_none_or(|wanted| wanted == word) { &self.gives } else { &[] }
    }

    pub fn maths(&self) -> String {
        format!("{}({})", self.name, joined(self.arguments.iter().map(Formula::maths), ", "))
    }
}

impl Step {
    /// Whether it can go two ways.
    pub fn decides(&self) -> bool {
        self.test.is_some() || self.call.as_ref().is_some_and(|call| call.word.is_some())
    }

    /// Where the run goes next. `passed` is the result of the test, if the step has one.
    pub fn exit(&self, passed: Option<bool>) -> &Exit {
        if passed == Some(false) { &self.no } else { &self.yes }
    }

    /// Both of its exits, `no` first.
    pub fn exits(&self) -> [&Exit; 2] {
        [&self.no, &self.yes]
    }

    /// The names that it gives a value to.
    pub fn assigns(&self) -> impl Iterator<Item = Name> {
        let given = self.call.iter().flat_map(|call| call.gives.iter().copied());
        given.chain(self.work.iter().map(|line| line.name))
    }
}

impl Program {
    pub fn steps(&self) -> impl Iterator<Item = &Step> {
        self.ops.iter().filter_map(Op::as_step)
    }

    pub fn type_of(&self, name: &str) -> Type {
        let member = || self.inputs.get(name).map(|member| Type::of(member.into()));
        self.types.get(name).copied().or_else(member).unwrap_or(Type::Any)
    }

    /// Each word that it can answer, with the names of the values at the first place that gives it.
    /// To serve as a function, it must give values of the same types wherever it gives that word.
    pub fn answers(&self) -> Result<Vec<(Name, &[Name])>, Problem> {
        let mut answers: Vec<(Name, &[Name])> = Vec::new();
        let types = |names: &[Name]| names.iter().map(|it| self.type_of(it)).collect::<Vec<_>>();
        for exit in self.steps().flat_map(|step| [&step.yes, &step.no]) {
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
    pub fn steps_from(&self, first: usize) -> impl Iterator<Item = &Step> {
        self.ops[first..].iter().map_while(Op::as_step)
    }

    pub fn step_at(&self, index: usize) -> Option<&Step> {
        self.ops[index].as_step()
    }

    pub fn loop_at(&self, begin: usize) -> Option<&Loop> {
        if let Op::Begin(found) = &self.ops[begin] { Some(found) } else { None }
    }
}
