//! Reads a page's question or goal, and checks that it can be answered.

use super::conditions;
use crate::{
    algorithms,
    explain::{Datum, Fate, Show, Value, Veil},
    input::{
        Quantity,
        node::{Node, Record},
        problem::{Problem, Problems},
    },
    lesson::{
        Choice, Expected, Goal, Page, Question, Task, prose, scope::Scope, template::Template,
    },
    scene::{Position, Scene, Trace},
};

pub const ASKS: &[&str] = &["Value(\"na\")", "Decision", "First", "Choice([…])"];
pub const GOAL_FIELDS: &[&str] = &["move", "until", "solution"];

/// A digit key picks a choice.
const MOST_CHOICES: usize = 9;

pub fn read(record: &Record<'_>, page: &Page, problems: &mut Problems) -> Option<Task> {
    let scope = page.scope(&page.trace);
    let positive = |x: f64| {
        if x >= 0.0 {
            Ok(x)
        } else {
            Err(Problem::new("a tolerance cannot be negative", "remove the sign"))
        }
    };
    let within = record.optional("within", problems, |node| node.number(positive));
    match (record.get("ask"), record.get("goal")) {
        (Some(ask), None) => problems.keep(question(ask, within, &scope)).map(Task::Question),
        (None, Some(node)) => goal(node, page, problems).map(Task::Goal),
        (Some(_), Some(goal)) => {
            problems.push(goal.name().error(
                "a page has a question or a goal, not both",
                "give the goal a page of its own",
            ));
            None
        }
        (None, None) if record.is_misspelt("ask") || record.is_misspelt("goal") => None,
        (None, None) => {
            for (field, node) in
                ["hints", "explain", "within"].into_iter().filter_map(|f| Some((f, record.get(f)?)))
            {
                problems.push(
                    node.error(
                        format!("`{field}` is never used on this page"),
                        "add `ask` or `goal`, or remove it",
                    )
                    .warning(),
                );
            }
            None
        }
    }
}

fn question(node: Node<'_>, within: Option<f64>, scope: &Scope<'_>) -> Result<Question, Problem> {
    let (form, values) = node.choice(ASKS)?;
    let step = scope.at.map(|at| scope.trace.step(at));
    match form {
        "Value" if values[0].quantity().is_ok() => Err(values[0].error(
            "Value takes the name of a value, not the answer",
            "the scene supplies the answer; `geostep trace` shows the names. For one of your own, use Choice",
        )),
        "Value" => {
            value(&values[0].text()?, within, scope).map_err(|problem| values[0].blame(problem))
        }
        "First" if scope.trace.parts(0).iter().all(|part| part.fate == Fate::None) => Err(node
            .error(format!("First needs {} with a triangle", algorithms::showing(Show::Race)), "ask for a Value or a Decision")),
        "First" => Ok(Question {
            prompt: "It first hits:".into(),
            veil: Veil::Decision,
            ..value(scope.trace.spec().label, None, scope)?
        }),
        "Decision" => {
            let help = "put `at:` on a step that shows a yes or no in `geostep trace`";
            let (step, decision) = step
                .as_ref()
                .and_then(|step| Some((step, step.decision.as_ref()?)))
                .ok_or_else(|| node.error("this page's step decides nothing", help))?;
            let choices =
                [("yes", true), ("no", false)].map(|(text, yes)| choice(text, yes == decision.yes));
            let (prompt, expected) = (decision.question.clone(), Expected::Choice(choices.into()));
            Ok(Question { prompt, expected, veil: Veil::Decision, because: step.sentence.clone() })
        }
        _ => {
            let expected = Expected::Choice(choices(values[0], scope)?);
            Ok(Question {
                prompt: String::new(),
                expected,
                veil: Veil::Decision,
                because: String::new(),
            })
        }
    }
}

fn choice(text: &str, right: bool) -> Choice {
    Choice { text: text.to_owned(), right, why: String::new() }
}

fn value(name: &str, within: Option<f64>, scope: &Scope<'_>) -> Result<Question, Problem> {
    scope.check_name(name)?;
    let Some((at, value)) = scope.upcoming(name) else {
        return Err(match scope.known(name) {
            Some(_) => Problem::new(
                format!("`{name}` is on screen already"),
                "ask at the step that computes it, or before",
            ),
            None => scope.missing(name),
        });
    };
    let trace = scope.trace;
    let because = at.map_or_else(|| trace.outcome().summary, |at| trace.step(at).sentence);
    // A step may hold a value of the answer under another name.
    let is_own = at.is_some() && at == scope.at;
    let twin = scope.twin(name, |twin| scope.known(twin)).filter(|_| !is_own);
    let hidden = twin.map_or(name, |twin| twin.name);
    let expected = match &value.datum {
        Datum::Word(word) => {
            // The rarest words come last, and make room for the right one.
            let words = trace.spec().words_of(name).iter();
            let mut choices: Vec<_> = words.map(|w| choice(w, w == word)).collect();
            while let Some(last) =
                choices.iter().rposition(|it| !it.right).filter(|_| choices.len() > MOST_CHOICES)
            {
                choices.remove(last);
            }
            Expected::Choice(choices)
        }
        Datum::Quantity(_) => {
            Expected::Value { others: neighbours(trace, scope, name, at), value, within }
        }
    };
    Ok(Question {
        prompt: format!("`{name}` ="),
        expected,
        veil: Veil::Value(hidden.to_owned()),
        because,
    })
}

/// The other values of the part in which the asked one is computed.
fn neighbours(
    trace: &Trace,
    scope: &Scope<'_>,
    name: &str,
    at: Option<Position>,
) -> Vec<(Value, &'static str)> {
    let steps = trace.steps(at.or(scope.at).unwrap_or_else(|| trace.last()));
    let others = steps.iter().flat_map(|step| &step.values).filter(|value| value.name != name);
    others.filter_map(|value| Some((value.clone(), trace.spec().meaning(value.name)?))).collect()
}

fn choices(list: Node<'_>, scope: &Scope<'_>) -> Result<Vec<Choice>, Problem> {
    let words = |node: Node<'_>| {
        let template = Template::new(node.text()?);
        for name in template.names() {
            scope
                .check_name(name)
                .and_then(|()| scope.settled(name).ok_or_else(|| scope.missing(name)))
                .map_err(|p| node.blame(p))?;
        }
        Ok::<_, Problem>(template.fill(scope))
    };
    let read = |node: Node<'_>| {
        if node.choice(&["Right(text, why)"]).is_ok() {
            return Err(
                node.error("Right takes no reason", "put the reason in the page's `explain`")
            );
        }
        let (form, values) =
            node.choice(&["Right(\"text\")", "Wrong(\"text\")", "Wrong(\"text\", \"why not\")"])?;
        let why = values.get(1).copied().map(words).transpose()?.unwrap_or_default();
        Ok(Choice { text: prose::inline(&words(values[0])?), right: form == "Right", why })
    };
    let choices = list.list()?.into_iter().map(read).collect::<Result<Vec<_>, Problem>>()?;
    if !choices.iter().any(|choice| choice.right) {
        return Err(
            list.error("this choice has no right answer", "write one of them as Right(\"…\")")
        );
    }
    if !(2..=MOST_CHOICES).contains(&choices.len()) {
        return Err(list.error(
            format!("a choice needs 2 to {MOST_CHOICES} answers"),
            "add or remove a Wrong(\"…\")",
        ));
    }
    let twice = |at: usize| choices[..at].iter().any(|other| other.text == choices[at].text);
    match (0..choices.len()).find(|&at| twice(at)) {
        Some(at) => {
            Err(list.list()?[at].error("two answers read the same", "change or remove one"))
        }
        None => Ok(choices),
    }
}

fn goal(node: Node<'_>, page: &Page, problems: &mut Problems) -> Option<Goal> {
    let (record, trace) = (node.record("Goal", GOAL_FIELDS, problems)?, &*page.trace);
    let movable = record.required("move", "[\"p4\"]", problems, |list| movable(list, &trace.scene));
    let until = record.required("until", conditions::FORMS[0], problems, |node| {
        conditions::read(node, &page.scope(trace))
    });
    let solution = record.required("solution", "{\"p4\": (5, 5)}", problems, |node| {
        assign(node, &mut trace.scene.clone())
    });
    let goal = Goal { movable: movable?, until: until?, solution: solution? };

    let (until, solution) = (record.get("until")?, record.get("solution")?);
    if goal.is_met(page, trace) {
        let message =
            format!("this goal is met before anything is moved: {}", goal.state(page, trace));
        problems.push(until.error(message, "start from another scene, or change it with `set`"));
    }
    for (name, _) in goal.solution.iter().filter(|(name, _)| !goal.movable.contains(name)) {
        let message = format!("the solution moves `{name}`, which the learner cannot");
        problems.push(solution.find(name).error(message, format!("add \"{name}\" to `move`")));
    }
    let solved = problems.keep(goal.solved(trace))?;
    if !goal.is_met(page, &solved) {
        let message =
            format!("this solution does not meet the goal: {}", goal.state(page, &solved));
        problems.push(
            solution
                .error(message, "find one in the editor of `geostep step`, and copy its numbers; Near allows for rounding"),
        );
    }
    Some(goal)
}

fn movable(list: Node<'_>, scene: &Scene) -> Result<Vec<String>, Problem> {
    let name = |node: Node<'_>| {
        let name = scene.inputs.full_name(&node.text()?).to_owned();
        match (scene.inputs.movable().any(|(input, _)| input == name), scene.inputs.get(&name)) {
            (true, _) => Ok(name),
            (_, Some(_)) => {
                Err(node.error(format!("`{name}` cannot be moved"), "name a point, or the radius"))
            }
            (_, None) => Err(node.blame(scene.inputs.unknown(&name))),
        }
    };
    match list.list()? {
        names if names.is_empty() => {
            Err(list.error("there is nothing to move", "name a point, as in [\"p4\"]"))
        }
        names => names.into_iter().map(name).collect(),
    }
}

/// Reads `{"name": value}` into the scene, and returns what was set.
pub fn assign(map: Node<'_>, scene: &mut Scene) -> Result<Vec<(String, Quantity)>, Problem> {
    let set = |(key, node): (Node<'_>, Node<'_>)| {
        let (name, value) = (scene.inputs.full_name(&key.text()?).to_owned(), node.quantity()?);
        let place = if scene.inputs.get(&name).is_some() { node } else { key };
        scene.inputs.set(&name, value).map_err(|problem| place.blame(problem))?;
        Ok((name, value))
    };
    map.map()?.into_iter().map(set).collect()
}
