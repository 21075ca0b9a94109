//! Runs a program one step at a time, and reports each line of work to an observer.

use std::rc::Rc;

use foldhash::HashMap;

use super::program::{Call, Exit, Loop, LoopKind, Name, Op, Program, Target, UNDEFINED};
use crate::{
    explain::Subject,
    formula::{Assignment, Term, Undefined},
    input::{Input, Inputs, Rows, limits},
};

/// The cost, in operations, of beginning an iteration or of passing one argument to a call. It is
/// above 0 so that even a loop in which no step is taken reaches the limit.
const OVERHEAD: usize = 10;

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
    /// The current iteration of each loop that the next step is in, the innermost last.
    pub loops: Vec<Iteration>,
    /// How many iterations have begun under each noun. An inner loop's numbers never start again, so
    /// "wall 7" names just one part of the run.
    begun: HashMap<Name, usize>,
    /// An ending that came up between two steps, and that the next step reports.
    pending_ending: Option<Ending>,
    steps: usize,
    pub operations: usize,
}

#[derive(Clone)]
pub struct Iteration {
    /// The index at which the loop begins.
    pub begin: usize,
    pub subject: Subject,
    /// All the items of the loop. `None` in a loop that only counts.
    items: Option<Rows>,
    /// Which of the loop's iterations this is, counted from 0.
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
    /// Whether it bears on the answer: it has ended the run, left a loop early, or changed a value
    /// from outside its loop.
    pub affects_answer: bool,
    /// Whether a loop or an iteration begins or ends between this step and the next.
    pub ends_part: bool,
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
    /// A machine that knows only the inputs. To take steps, use [`Self::start`].
    pub fn new(inputs: &Inputs) -> Self {
        let values = inputs.0.iter().filter_map(|(field, input)| match input {
            Input::One(value) => Some((field.name, Term::Quantity(*value))),
            _ => None,
        });
        Self {
            next: 0,
            inputs: Rc::new(inputs.clone()),
            values: values.collect(),
            loops: Vec::new(),
            begun: HashMap::default(),
            pending_ending: None,
            steps: 0,
            operations: 0,
        }
    }

    /// A machine that is ready to take the first step.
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
        report.affects_answer |= match exit {
            Ok(Exit::Goto(id)) => program.targets[id].depth < self.loops.len(),
            Ok(Exit::On | Exit::Next) => false,
            Ok(Exit::Stop | Exit::Answer(..)) | Err(_) => true,
        };
        observer.settled(&report, self);
        let Ok(exit) = exit else { return report };

        let innermost = self.loops.last().and_then(|it| program.loop_at(it.begin));
        // The reader allows `Next` and `Stop` only inside a loop, so the 0 is never used.
        let end = innermost.map_or(0, |it| it.end);
        let from = self.next;
        self.next = match exit {
            Exit::Next => end,
            Exit::Stop => {
                self.loops.pop();
                end + 1
            }
            Exit::Goto(id) => {
                let Target { index, depth } = program.targets[id];
                self.loops.truncate(depth);
                index
            }
            // `work` has turned an answer into an ending, so it does not get here.
            Exit::On | Exit::Answer(..) => self.next + 1,
        };
        report.ends_part =
            program.ops[from..=self.next].iter().any(|op| !matches!(op, Op::Step(_)));
        self.advance(program);
        report
    }

    /// Takes all the steps that are left.
    pub fn finish(&mut self, program: &Program) -> Ending {
        loop {
            if let Some(ending) = self.step(program, &mut ()).ending {
                return ending;
            }
        }
    }

    /// Does the next step's call, work and test. It gives the exit to take, or how the run ends.
    fn work<'a>(
        &mut self,
        program: &'a Program,
        report: &mut Report,
        observer: &mut impl Observer,
    ) -> Result<&'a Exit, Ending> {
        let step = program.step_at(self.next).expect("the machine rests only on steps");
        self.steps += 1;
        self.operations += step.cost;
        if let Some(ending) = self.pending_ending.take().or_else(|| self.over_a_limit()) {
            return Err(ending);
        }
        if let Some(call) = &step.call {
            let (word, values) = self.call(call)?;
            report.passed = call.word.map(|wanted| wanted == word);
            for (name, (_, term)) in call.given_by(word).iter().zip(values) {
                let changed = self.values.insert(name, term) != Some(term);
                report.affects_answer |= changed && step.outer_assigned.contains(name);
            }
            observer.called(call, word, self);
        }
        for line in &step.work {
            let result = line.formula.eval(&|name| self.term(name));
            observer.line(line, result, self);
            let term = result.map_err(|why| Ending::Undefined(format!("`{}`", line.name), why))?;
            let changed = self.values.insert(line.name, term) != Some(term);
            report.affects_answer |= changed && step.outer_assigned.contains(&line.name);
        }
        if let Some(test) = &step.test {
            let result = test.eval(&|name| self.term(name));
            let term = result.map_err(|why| Ending::Undefined("The test".into(), why))?;
            report.passed = Some(term == Term::Truth(true));
        }
        let exit = step.exit(report.passed);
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
        let operations = self.operations + OVERHEAD * inputs.0.len();
        let mut inner = Self { steps: self.steps, operations, ..Self::new(&inputs) };
        inner.advance(&call.program);
        let ending = inner.finish(&call.program);
        (self.steps, self.operations) = (inner.steps, inner.operations);
        match ending {
            Ending::Answer(word, values) => Ok((word, values)),
            Ending::Undefined(_, why) => Err(undefined(why)),
            Ending::TooLong(_) => Err(self.too_long()),
        }
    }

    fn over_a_limit(&self) -> Option<Ending> {
        let over = self.steps > limits::RUN_STEPS || self.operations > limits::RUN_OPERATIONS;
        over.then(|| self.too_long())
    }

    /// The ending that blames the outermost loop.
    fn too_long(&self) -> Ending {
        Ending::TooLong(self.loops.first().map(|iteration| iteration.begin))
    }

    /// Moves on to the next step, entering, repeating and leaving loops on the way.
    fn advance(&mut self, program: &Program) {
        loop {
            match &program.ops[self.next] {
                Op::Step(_) => return,
                // A run that cannot go on ends at the next step in the file.
                _ if self.pending_ending.is_some() => self.next += 1,
                Op::Begin(entered) => {
                    let items = match &entered.kind {
                        LoopKind::Each(sequence) => {
                            self.operations += sequence.cost(&self.inputs);
                            sequence.items(&self.inputs, &|name| self.term(name)).map(Some)
                        }
                        LoopKind::Repeat(_) => Ok(None),
                    };
                    match items {
                        Ok(items) => self.begin_iteration(program, self.next, items, 0),
                        Err(why) => {
                            self.pending_ending = Some(Ending::Undefined("The list".into(), why))
                        }
                    }
                }
                Op::End => {
                    let last = self.loops.pop().expect("an end closes a loop");
                    self.begin_iteration(program, last.begin, last.items, last.nth + 1);
                }
            }
        }
    }

    /// Begins the `nth` iteration of the loop at the index `begin`, or leaves the loop if it has no
    /// more.
    fn begin_iteration(
        &mut self,
        program: &Program,
        begin: usize,
        items: Option<Rows>,
        nth: usize,
    ) {
        let Loop { kind, binding, noun, end, .. } =
            program.loop_at(begin).expect("an iteration belongs to a loop");
        let counter = [(nth as f64).into()];
        let item = match (&items, kind) {
            (Some(items), _) => items.get(nth).map(Vec::as_slice),
            (None, LoopKind::Repeat(times)) if nth < *times => Some(&counter[..]),
            (None, _) => None,
        };
        self.operations += OVERHEAD;
        let Some(item) = item else {
            self.next = end + 1;
            return;
        };
        self.values.extend(binding.iter().flat_map(|binding| binding.bind(item)));
        let begun = self.begun.entry(noun).or_default();
        let subject = Subject::new(noun, *begun);
        *begun += 1;
        self.next = begin + 1;
        self.loops.push(Iteration { begin, subject, items, nth });
        if self.operations > limits::RUN_OPERATIONS {
            self.pending_ending = self.over_a_limit();
        }
    }
}
