//! Turns what the machine does into steps, each with its working, its decision and its sentence.

use super::{
    machine::{Ending, Machine, Observer, Report},
    picture,
    program::{self, Call, Exit, KIND, Name, Program},
    run::Run,
};
use crate::{
    explain::{
        Step, Value, Working,
        number::{joined, show},
    },
    formula::{Assignment, Formula, Term, Undefined},
    input::{Quantity, Rows, text::count},
};

/// How many inputs the opening lists, and how many members of a list.
const MOST_GIVEN: usize = 12;

/// Turns what it sees of each step into a [`Step`].
struct StepMaker<'a> {
    run: &'a Run,
    /// The worked-out values that the picture may show.
    in_scope: Vec<Name>,
    /// The lines of the step that is under way, and their values.
    working: Vec<Working>,
    values: Vec<Value>,
    /// The answer of its call.
    answered: Name,
    steps: Vec<Step>,
}

/// The steps of one part. Their figures have no frame yet, as that is worked out from these steps.
pub fn of_part(run: &Run, part: usize) -> Vec<Step> {
    let mut machine = run.replay(part);
    let in_scope = in_scope(&run.program, machine.next);
    let mut maker = StepMaker {
        run,
        in_scope,
        working: Vec::new(),
        values: Vec::new(),
        answered: "",
        steps: Vec::new(),
    };
    for _ in 0..run.stretches[part].steps {
        machine.step(&run.program, &mut maker);
    }
    maker.steps
}

/// The earlier values that are in scope for the steps from `first` on. Those that an earlier
/// iteration of the loop has left behind are not among them.
pub fn in_scope(program: &Program, first: usize) -> Vec<Name> {
    let known = program.step_at(first).into_iter().flat_map(|step| &step.known);
    known.chain(program.steps_from(first).flat_map(|step| &step.recalled)).copied().collect()
}

pub fn opening(run: &Run) -> Step {
    let machine = Machine::new(&run.inputs);
    let mut step = Step::new("", "The inputs", picture::opening(run, &machine));
    for (field, _) in run.inputs.0.iter().take(MOST_GIVEN) {
        let list = || Some(Value::word(field.name, listed(&run.inputs.rows(field.name)?)));
        if let Some(value) = run.value_in(&machine, field.name).or_else(list) {
            step = step.aside(&value, []);
        }
    }
    let about =
        run.program.about.as_ref().map(|about| about.fill(&|name| run.value_in(&machine, name)));
    step.say(about.as_deref().unwrap_or("The inputs").trim_end_matches('.'))
}

/// The items of a short list, or else how many there are.
fn listed(rows: &Rows) -> String {
    let item = |row: &Vec<Quantity>| joined(row.iter().map(|&member| show(member)), " ");
    let members: usize = rows.iter().take(MOST_GIVEN + 1).map(Vec::len).sum();
    match members {
        1..=MOST_GIVEN => joined(rows.iter().map(item), ", "),
        _ => count(rows.len(), "item"),
    }
}

impl Observer for StepMaker<'_> {
    fn line(&mut self, line: &Assignment, result: Result<Term, Undefined>, machine: &Machine) {
        let value = result.ok().map(|term| self.run.value(line.name, term));
        self.working
            .push(line.formula.working(line.name, value.as_ref(), &|name| machine.term(name)));
        self.values.retain(|old| old.name != line.name);
        self.values.extend(value);
    }

    fn called(&mut self, call: &Call, word: Name, machine: &Machine) {
        self.answered = word;
        let given = call.given_by(word).iter();
        self.values.extend(given.filter_map(|name| self.run.value_in(machine, name)));
        let line = |name: &str, result: &str, rounded| Working {
            name: name.to_owned(),
            forms: vec![call.maths()],
            result: result.to_owned(),
            rounded,
        };
        self.working.extend(self.values.iter().map(|it| line(it.name, &it.shown, it.is_rounded())));
        if self.values.is_empty() {
            self.working.push(line(KIND, word, false));
        }
    }

    fn settled(&mut self, report: &Report, machine: &Machine) {
        let (run, values) = (self.run, std::mem::take(&mut self.values));
        let Some(source) = run.program.step_at(machine.next) else { return };
        let fresh: Vec<_> = values.iter().map(|value| value.name).collect();
        self.in_scope.extend(&fresh);
        let mut step = picture::step(run, source, machine, &self.in_scope, &fresh);
        (step.working, step.values) = (std::mem::take(&mut self.working), values);
        if step.working.is_empty() {
            step = looked_at(source)
                .filter_map(|name| run.value_in(machine, name))
                .fold(step, |step, it| step.aside(&it, []));
        }
        if let Some(passed) = report.passed {
            let values = |name| run.value_in(machine, name);
            step = decided(step, source, self.answered, passed, &values);
        }
        step.values.extend(report.ending.as_ref().map(|ending| Value::word(KIND, ending.word())));
        step.listing = run.program.listing.clone();
        self.steps.push(step.say(sentence(run, source, report, machine)));
    }
}

/// The names to show in a step that has no working: those in its test, or else in its answer.
fn looked_at(step: &program::Step) -> impl Iterator<Item = Name> {
    let answered = step.exits().into_iter().filter(|_| !step.decides());
    let answered = answered.flat_map(Exit::answered);
    step.test.iter().flat_map(Formula::names).chain(answered.copied())
}

fn decided(
    step: Step,
    source: &program::Step,
    answered: Name,
    passed: bool,
    values: &dyn Fn(Name) -> Option<Value>,
) -> Step {
    let question = source.question.as_ref().map(|question| question.fill(values).replace('`', ""));
    let (usual, reason) = match (&source.test, source.call.as_ref().and_then(|call| call.word)) {
        (Some(test), _) => (test.maths() + "?", test.reason(&|name| Term::of(&values(name)?))),
        (None, word) => {
            (format!("Is it {}?", word.unwrap_or_default()), format!("it answers {answered}"))
        }
    };
    let mut step = step.decide(question.unwrap_or(usual), passed, reason);
    if let Some(decision) = &mut step.decision {
        decision.consequence = match *source.exit(Some(passed)) {
            Exit::On => "",
            Exit::Next => "skip",
            Exit::Stop => "stop",
            Exit::Goto(_) => "skip ahead",
            Exit::Answer(word, _) => word,
        };
    }
    step
}

/// The author's sentence for a step. The run's summary replaces it where the run breaks off, and
/// where a step answers without a sentence.
fn sentence(run: &Run, step: &program::Step, report: &Report, machine: &Machine) -> String {
    let remark = report
        .passed
        .and_then(|passed| if passed { step.say_yes.as_ref() } else { step.say_no.as_ref() });
    let own = joined(
        step.say.iter().chain(remark).map(|it| it.fill(&|name| run.value_in(machine, name))),
        " ",
    );
    match report.ending {
        Some(Ending::Answer(..)) if !own.is_empty() => own,
        Some(_) => run.summary(),
        None => own,
    }
}
