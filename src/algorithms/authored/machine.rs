//! Runs a program one step at a time, and reports each line of work to an observer.

use std::rc::Rc;

use foldhash::HashMap;

use super::program::{Call, Exit, Name, Op, Program, Turns, UNDEFINED};
use crate::{
    explain::Subject,
    formula::{Assignment, Term, Undefined},
    input::{Input, Inputs, Rows, limits},
};

#[cfg(test)]
thread_local! {
    /// How many steps all machines have taken, so that a test can count work and need not time it.
    pub static STEPS_TAKEN: std::cell::Cell<usize> = const { std::cell::Cell::new(0) };
}

/// All that the rest of a run depends on, so that a copy is a checkpoint.
#[derive(Clone)]
pub struct Machine {
    /// The index of the step that comes next.
    pub next: usize,
    inputs: Rc<Inputs>,
    values: HashMap<Name, Term>,
    /// The loops that the next step is in, the innermost last.
    pub turns: Vec<Turn>,
    /// How many turns have begun under each noun.
    begun: HashMap<Name, usize>,
    /// What keeps the next step from starting.
    obstacle: Option<Ending>,
    steps: usize,
    pub operations: usize,
}

#[derive(Clone)]
pub struct Turn {
    /// The index at which the loop begins.
    pub begin: usize,
    pub subject: Subject,
    /// `None` in a loop that only counts.
    items: Option<Rows>,
    nth: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Ending {
    Answer(Name, Vec<(Name, Term)>),
    /// What has no value, in Markdown, and why.
    Undefined(String, Undefined),
    /// The run has gone over a limit, in the loop that begins at this index.
    TooLong(Option<usize>),
}

/// How a step has turned out.
#[derive(Default)]
pub struct Report {
    /// The result of its test, if it has one and got that far.
    pub passed: Option<bool>,
    pub ending: Option<Ending>,
    /// Whether it has left a mark on the answer: by giving it, by leaving, or by a value.
    pub matters: bool,
    /// Whether the next step is in another turn of a loop, or outside it.
    pub leaves_turn: bool,
}

/// Sees the values as they are at each moment of a step.
pub trait Observer {
    /// Before the line is assigned.
    fn line(&mut self, _line: &Assignment, _result: Result<Term, Undefined>, _machine: &Machine) {}

    /// After a call has given its values.
    fn called(&mut self, _call: &Call, _word: Name, _machine: &Machine) {}

    /// After the work and the test, and before the run moves on.
    fn settled(&mut self, _report: &Report, _machine: &Machine) {}
}

impl Observer for () {}

impl Ending {
    pub fn word(&self) -> Name {
        if let Self::Answer(word, _) = self { word } else { UNDEFINED }
    }
}

impl Machine {
    /// Before anything has run, with only the inputs known.
    pub fn new(inputs: &Inputs) -> Self {
        let values = inputs.0.iter().filter_map(|(field, input)| match input {
            Input::One(value) => Some((field.name, Term::Quantity(*value))),
            _ => None,
        });
        let (turns, begun) = Default::default();
        Self {
            next: 0,
            inputs: Rc::new(inputs.clone()),
            values: values.collect(),
            turns,
            begun,
            obstacle: None,
            steps: 0,
            operations: 0,
        }
    }

    /// At the first step.
    pub fn start(program: &Program, inputs: &Inputs) -> Self {
        let mut machine = Self::new(inputs);
        machine.advance(program);
        machine
    }

    /// A value, an input, or a member of a list such as `P_0`.
    pub fn term(&self, name: &str) -> Option<Term> {
        self.values.get(name).copied().or_else(|| Some(self.inputs.get(name)?.into()))
    }

    /// Takes the next step. After one that has an ending there is no other.
    pub fn step(&mut self, program: &Program, observer: &mut impl Observer) -> Report {
        #[cfg(test)]
        STEPS_TAKEN.set(STEPS_TAKEN.get() + 1);
        let mut report = Report::default();
        let exit = self.work(program, &mut report, observer);
        report.ending = exit.as_ref().err().cloned();
        report.matters |= match exit {
            Ok(Exit::Goto(id)) => program.targets[id].1 < self.turns.len(),
            _ => matches!(exit, Err(_) | Ok(Exit::Stop)),
        };
        observer.settled(&report, self);
        let Ok(exit) = exit else { return report };

        let end =
            self.turns.last().and_then(|turn| program.loop_at(turn.begin)).map_or(0, |it| it.end);
        let from = self.next;
        self.next = match exit {
            Exit::Next => end,
            Exit::Stop => self.turns.pop().map_or(end, |_| end + 1),
            Exit::Goto(id) => {
                let (index, depth) = program.targets[id];
                self.turns.truncate(depth);
                index
            }
            _ => self.next + 1,
        };
        report.leaves_turn =
            program.ops[from..=self.next].iter().any(|op| !matches!(op, Op::Step(_)));
        self.advance(program);
        report
    }

    fn work<'a>(
        &mut self,
        program: &'a Program,
        report: &mut Report,
        observer: &mut impl Observer,
    ) -> Result<&'a Exit, Ending> {
        let step = program.stretch(self.next).next().expect("the machine rests only on steps");
        (self.steps, self.operations) = (self.steps + 1, self.operations + step.cost);
        if let Some(obstacle) = self.obstacle.take().or_else(|| self.over_a_limit()) {
            return Err(obstacle);
        }
        if let Some(call) = &step.call {
            let (word, values) = self.call(call)?;
            report.passed = call.word.map(|wanted| wanted == word);
            let given = call.gives.iter().zip(values).filter(|_| report.passed != Some(false));
            for (name, (_, term)) in given {
                let changed = self.values.insert(name, term) != Some(term);
                report.matters |= changed && step.carries_out.contains(name);
            }
            observer.called(call, word, self);
        }
        for line in &step.work {
            let result = line.formula.eval(&|name| self.term(name));
            observer.line(line, result, self);
            let term = result.map_err(|why| Ending::Undefined(format!("`{}`", line.name), why))?;
            let changed = self.values.insert(line.name, term) != Some(term);
            report.matters |= changed && step.carries_out.contains(&line.name);
        }
        if let Some(test) = &step.test {
            let result = test.eval(&|name| self.term(name));
            report.passed = Some(
                result.map_err(|why| Ending::Undefined("The test".into(), why))?
                    == Term::Truth(true),
            );
        }
        let exit = &step.exits[usize::from(report.passed.unwrap_or(true))];
        let Exit::Answer(word, names) = exit else { return Ok(exit) };
        let values = names.iter().map(|&name| self.term(name).map(|term| (name, term)).ok_or(name));
        Err(match values.collect() {
            Ok(values) => Ending::Answer(word, values),
            Err(name) => Ending::Undefined("The answer".into(), Undefined::Unassigned(name)),
        })
    }

    /// The other file's answer. Its steps count toward this run's limits.
    fn call(&mut self, call: &Call) -> Result<(Name, Vec<(Name, Term)>), Ending> {
        let undefined = |why| Ending::Undefined(format!("`{}`", call.name), why);
        let mut inputs = call.program.inputs.clone();
        for ((_, input), argument) in inputs.0.iter_mut().zip(&call.arguments) {
            let value = argument.eval(&|name| self.term(name)).and_then(Term::quantity);
            *input = Input::One(value.map_err(undefined)?);
        }
        let operations = self.operations + TURN_COST * inputs.0.len();
        let mut inner = Self { steps: self.steps, operations, ..Self::new(&inputs) };
        inner.advance(&call.program);
        let ending = loop {
            if let Some(ending) = inner.step(&call.program, &mut ()).ending {
                break ending;
            }
        };
        (self.steps, self.operations) = (inner.steps, inner.operations);
        match ending {
            Ending::Answer(word, values) => Ok((word, values)),
            Ending::Undefined(_, why) => Err(undefined(why)),
            Ending::TooLong(_) => Err(Ending::TooLong(self.turns.first().map(|turn| turn.begin))),
        }
    }

    fn over_a_limit(&self) -> Option<Ending> {
        let over = self.steps > limits::RUN_STEPS || self.operations > limits::RUN_OPERATIONS;
        over.then(|| Ending::TooLong(self.turns.first().map(|turn| turn.begin)))
    }

    /// Moves through the brackets of loops to the next step.
    fn advance(&mut self, program: &Program) {
        loop {
            match &program.ops[self.next] {
                Op::Step(_) => return,
                // A run that cannot go on ends at the next step in the file.
                _ if self.obstacle.is_some() => self.next += 1,
                Op::Begin(begin) => {
                    let items = match &begin.turns {
                        Turns::Each(sequence) => {
                            sequence.items(&self.inputs, &|name| self.term(name)).map(Some)
                        }
                        Turns::Repeat(_) => Ok(None),
                    };
                    if let Turns::Each(sequence) = &begin.turns {
                        self.operations += sequence.cost(&self.inputs);
                    }
                    match items {
                        Ok(items) => self.turn(
                            program,
                            Turn { begin: self.next, subject: Subject::START, items, nth: 0 },
                        ),
                        Err(why) => self.obstacle = Some(Ending::Undefined("The list".into(), why)),
                    }
                }
                Op::End => {
                    let turn = self.turns.pop().expect("an end closes a loop");
                    self.turn(program, Turn { nth: turn.nth + 1, ..turn });
                }
            }
        }
    }

    /// Begins this turn of a loop, or leaves the loop if it has no such turn.
    fn turn(&mut self, program: &Program, turn: Turn) {
        let begin = program.loop_at(turn.begin).expect("a turn belongs to a loop");
        let count = [(turn.nth as f64).into()];
        let item = match (&turn.items, &begin.turns) {
            (Some(items), _) => items.get(turn.nth).map(Vec::as_slice),
            (None, Turns::Repeat(times)) if turn.nth < *times => Some(&count[..]),
            (None, _) => None,
        };
        self.operations += TURN_COST;
        let Some(item) = item else {
            self.next = begin.end + 1;
            return;
        };
        self.values.extend(begin.binding.iter().flat_map(|binding| binding.bind(item)));
        let begun = self.begun.entry(begin.noun).or_default();
        (*begun, self.next) = (*begun + 1, turn.begin + 1);
        self.turns.push(Turn { subject: Subject::new(begin.noun, *begun - 1), ..turn });
        if self.operations > limits::RUN_OPERATIONS {
            self.obstacle = self.over_a_limit();
        }
    }
}

/// How many operations beginning a turn counts as, so that loops with no steps in them end too.
const TURN_COST: usize = 10;
