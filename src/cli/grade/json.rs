//! The report as a script reads it.

use serde_json::{Value, json};

use super::step_command;
use crate::{
    grade::{Breakdown, Case, Cause, Comparison, Exam, Graded, Report, Round, Task, excerpt},
    input::{Quantity, problem::Problem},
};

pub fn report(report: &Report, seconds: f64) -> Result<Value, Problem> {
    let Exam { task, seed, normal, .. } = &report.exam;
    let groups = report.rounds.iter().map(|round| group(round, task, seconds));
    Ok(json!({
        "task": task.to_string(),
        "seed": seed,
        "normal": task.has_ball().then(|| normal.to_string()),
        "passed": report.passed(),
        "score": report.score(),
        "groups": groups.collect::<Result<Vec<_>, _>>()?,
    }))
}

fn group(round: &Round, task: &Task, seconds: f64) -> Result<Value, Problem> {
    let status = match (round.ran, round.failed()) {
        (false, _) => "not_run",
        (true, false) => "passed",
        (true, true) => "failed",
    };
    let cause = |(id, explained): &(Cause, Vec<usize>)| {
        let (name, help) = id.describe();
        json!({"id": id, "name": name, "help": help, "explains": explained.len()})
    };
    Ok(json!({
        "name": round.group.to_string(),
        "status": status,
        "total": round.cases.len(),
        "answered": round.graded().count(),
        "right": round.right(),
        "causes": round.causes.iter().map(cause).collect::<Vec<_>>(),
        "breakdown": round.breakdown.as_ref().map(|it| breakdown(round.culprit().map(|(case, _)| case), it, task, seconds)),
        "broke_down_on": round.broken().map(Case::name).collect::<Vec<_>>(),
        "symptoms": round.symptoms().into_iter().map(|(name, count)| json!({"name": name, "count": count})).collect::<Vec<_>>(),
        "simplest_failure": round.simplest_failure().map(|f| in_detail(round, f)).transpose()?,
        "failures": round.failures().map(failure).collect::<Vec<_>>(),
    }))
}

fn failure(Graded { case, reply, .. }: Graded<'_>) -> Value {
    json!({
        "case": case.name(),
        "input": case.line(),
        "expected": case.expected.to_string(),
        "answer": excerpt(&reply.text),
    })
}

fn in_detail(round: &Round, graded: Graded<'_>) -> Result<Value, Problem> {
    let (pointer, mut value) = (round.pointer(graded)?, failure(graded));
    let numbers = |quantity: Quantity| match quantity {
        Quantity::Number(x) => json!(x),
        point => json!(point.numbers()),
    };
    let departure = |&Comparison { name, step, yours, right, .. }: &Comparison| json!({"name": name, "step": step, "yours": numbers(yours), "expected": numbers(right)});
    value["departure"] = pointer.departure().map(departure).into();
    value["command"] = step_command(graded.case, &pointer).into();
    Ok(value)
}

fn breakdown(case: Option<&Case>, breakdown: &Breakdown, task: &Task, seconds: f64) -> Value {
    json!({
        "kind": breakdown.mishap.kind(),
        "message": format!("the program {}", breakdown.mishap.explain(task, seconds).0),
        "case": case.map(Case::name),
        "input": case.map(|it| it.line()),
        "suspects": breakdown.suspects,
        "answers_alone": breakdown.answers_alone,
        "stderr": breakdown.stderr,
    })
}
