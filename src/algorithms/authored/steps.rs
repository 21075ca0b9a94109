//! What the machine does, told as steps: the working, the decision and the sentence.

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
struct Teller<'a> {
    run: &'a Run,
    /// The worked-out values that the picture may show.
    in_sight: Vec<Name>,
    /// The lines of the step that is under way, and their values.
    working: Vec<Working>,
    values: Vec<Value>,
    /// The answer of its call.
    answered: Name,
    steps: Vec<Step>,
}

/// The figures have no frame yet.
pub fn of_part(run: &Run, part: usize) -> Vec<Step> {
    let (mut machine, count) = run.replay(part);
    let in_sight = in_sight(&run.program, machine.next);
    let (working, values, answered, steps) = Default::default();
    let mut teller = Teller { run, in_sight, working, values, answered, steps };
    for _ in 0..count {
        machine.step(&run.program, &mut teller);
    }
    teller.steps
}

/// The values from before that matter to the steps from `first` on. What an earlier turn of a loop
/// has left behind does not.
pub fn in_sight(program: &Program, first: usize) -> Vec<Name> {
    let known = program.stretch(first).take(1).flat_map(|step| &step.known);
    known.chain(program.stretch(first).flat_map(|step| &step.recalled)).copied().collect()
}

pub fn opening(run: &Run) -> Step {
    let machine = Machine::new(&run.inputs);
    let mut step = Step::new("", "The inputs", picture::opening(run, &machine));
    for (field, _) in run.inputs.0.iter().take(MOST_GIVEN) {
        let list = || Some(Value::word(field.name, listed(&run.inputs.rows(field.name)?)));
        step = run
            .value_in(&machine, field.name)
            .or_else(list)
            .iter()
            .fold(step, |step, value| step.aside(value, []));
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

impl Observer for Teller<'_> {
    fn line(&mut self, line: &Assignment, result: Result<Term, Undefined>, machine: &Machine) {
        let value = result.ok().map(|term| self.run.value(line.name, term));
        self.working
            .push(line.formula.working(line.name, value.as_ref(), &|name| machine.term(name)));
        self.values.retain(|old| old.name != line.name);
        self.values.extend(value);
    }

    fn called(&mut self, call: &Call, word: Name, machine: &Machine) {
        self.answered = word;
        let given = call.gives.iter().filter(|_| call.word.is_none_or(|wanted| wanted == word));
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
        let Some(source) = run.program.stretch(machine.next).next() else { return };
        let fresh: Vec<_> = values.iter().map(|value| value.name).collect();
        self.in_sight.extend(&fresh);
        let mut step = picture::step(run, source, machine, &self.in_sight, &fresh);
        (step.working, step.values) = (std::mem::take(&mut self.working), values);
        if step.working.is_empty() {
            step = recalled(source)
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

/// What a step with no work of its own looks at, each name once.
fn recalled(step: &program::Step) -> impl Iterator<Item = Name> {
    let answered = step.exits.iter().filter(|_| !step.decides());
    let answered =
        answered.flat_map(|exit| if let Exit::Answer(_, names) = exit { &names[..] } else { &[] });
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
        decision.follows = match source.exits[usize::from(passed)] {
            Exit::On => "",
            Exit::Next => "skip",
            Exit::Stop => "stop",
            Exit::Goto(_) => "skip ahead",
            Exit::Answer(word, _) => word,
        };
    }
    step
}

/// The author's words. The summary stands in where an answer has none, and where the run breaks off.
fn sentence(run: &Run, step: &program::Step, report: &Report, machine: &Machine) -> String {
    let remark = report.passed.and_then(|passed| step.remarks[usize::from(passed)].as_ref());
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
