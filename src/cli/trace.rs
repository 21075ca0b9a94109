//! `geostep trace`: prints every step of a scene, as text or JSON.

use std::io::{self, Write};

use serde_json::{Map, json};

use super::{
    Failure,
    scene_args::{PositionArgs, Primitives, RunArgs},
    solve::write_answer,
    text, warn, why,
};
use crate::{
    lesson::prose::plain_lines,
    run::{Found, Position, Search, Trace},
    source::{problem::Problem, text::brief},
    steps::{Datum, Detail, Step},
};

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  geostep trace edge\n  geostep trace edge --why disc\n  geostep trace far-away --arithmetic f32\n  geostep trace level.obj --of triangle:709"
)]
pub struct Args {
    #[command(flatten)]
    run: RunArgs,
    #[command(flatten)]
    at: PositionArgs,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Test every primitive of a large mesh, and show the quiet steps of an algorithm file
    #[arg(long)]
    all: bool,
    /// Print only this value and what it rests on, back to the inputs
    #[arg(long, value_name = "NAME")]
    why: Option<String>,
    /// End at the first step at which this formula holds, or that has this id
    #[arg(long, value_name = "FORMULA", allow_hyphen_values = true)]
    until: Option<String>,
}

pub fn run(args: &Args, out: &mut dyn Write) -> Result<(), Failure> {
    let primitives = if args.all { Primitives::All } else { Primitives::NearPath };
    let trace = args.run.trace(primitives)?;
    let (own, first) = args.at.locate(&trace)?;
    let trace = own.unwrap_or(trace);
    let is_asked = |&at: &Position| first.is_none_or(|first| args.at.includes(&trace, first, at));
    let steps = || trace.onward_in(first.unwrap_or_default(), Detail::Words).take_while(is_asked);
    let end = args.until.as_deref().map(|text| first_stop(&trace, text, first)).transpose()?;
    if let Some(name) = &args.why {
        let end = end.or_else(|| first.and_then(|_| steps().last()));
        let origin = trace.origin(name, end).map_err(|problem| problem.in_file("--why"))?;
        warn(end.is_none().then(|| why::other_answer(&trace, &origin)).flatten());
        let write = if args.json { why::write_json } else { why::write_text };
        return Ok(write(&trace, origin, out)?);
    }
    let steps = steps().take_while(|&at| end.is_none_or(|end| at <= end));
    if args.json {
        return Ok(write_json(&trace, steps, out)?);
    }
    write_text(&trace, steps, out)?;
    if end.is_none_or(|end| end == trace.last()) {
        writeln!(out)?;
        write_answer(&trace, out)?;
    }
    Ok(())
}

/// The step that `--until` names, looking on from the step `first` or else from the start.
pub fn first_stop(
    trace: &Trace,
    until: &str,
    first: Option<Position>,
) -> Result<Position, Problem> {
    let wanted = trace.until(until).map_err(|problem| problem.in_file("--until"))?;
    let mut search = Search::onward(wanted, first.and_then(|first| trace.previous(first)));
    let Found::At(at) = search.run(trace, None) else {
        let message = format!("no step that is shown comes to `{}`", brief(until));
        let problem = Problem::new(message, "`geostep trace` shows its steps and values");
        return Err(problem.in_file("--until"));
    };
    Ok(at)
}

fn write_text(
    trace: &Trace,
    steps: impl Iterator<Item = Position>,
    out: &mut dyn Write,
) -> io::Result<()> {
    const INDENT: &str = "    ";
    writeln!(out, "{}\n{}", trace.scene.title, text::scene_in_words(trace).join("\n"))?;
    for (number, at) in (1_usize..).zip(steps) {
        let (frame, leg) = trace.frame_of(at.leg);
        let starts_leg = number == 1 || (at.part, at.step) == (0, 0);
        if starts_leg && trace.frames().is_some() {
            writeln!(out, "\n==== Frame {}, leg {} ====", frame + 1, leg + 1)?;
        } else if starts_leg && trace.legs() > 1 {
            writeln!(out, "\n==== Leg {} ====", leg + 1)?;
        }
        if (number == 1 || at.step == 0)
            && let Some(heading) = text::heading(trace, at)
        {
            writeln!(out, "\n-- {heading}")?;
        }
        let step = &trace.steps_in(at, Detail::Words)[at.step];
        writeln!(out, "\n{number}. {}  [{}]", step.title, step.id)?;
        let sentence = plain_lines(&step.sentence, text::WIDTH - INDENT.len());
        for line in text::working(step).into_iter().chain(sentence) {
            writeln!(out, "{INDENT}{line}")?;
        }
    }
    Ok(())
}

/// Writes one step at a time, as there may be millions.
fn write_json(
    trace: &Trace,
    steps: impl Iterator<Item = Position>,
    out: &mut dyn Write,
) -> io::Result<()> {
    write!(out, "{{\"result\":")?;
    trace.explainer.write_json(out)?;
    write!(out, ",\"steps\":[")?;
    let mut separator = "";
    for at in steps {
        write!(
            out,
            "{separator}{}",
            step_json(trace, at, &trace.steps_in(at, Detail::Words)[at.step])
        )?;
        separator = ",";
    }
    writeln!(out, "]}}")
}

fn step_json(trace: &Trace, at: Position, step: &Step) -> serde_json::Value {
    let (mut values, mut words) = (Map::new(), Map::new());
    for value in &step.values {
        match &value.datum {
            Datum::Quantity(quantity) => values.insert(value.name.into(), quantity.to_json()),
            Datum::Word(word) => words.insert(value.name.into(), json!(word)),
            Datum::Compound(term) => values.insert(value.name.into(), term.to_json()),
        };
    }
    let working =
        step.working.iter().map(|w| json!({"name": w.name, "forms": w.forms, "result": w.result}));
    let (frame, leg) = trace.frame_of(at.leg);
    let subject = trace.subject(at).numbered();
    let subject = subject.map(|(noun, index)| json!({"feature": noun, "index": index}));
    let decision = step.decision.as_ref();
    let decision =
        decision.map(|it| json!({"question": it.question, "yes": it.yes, "reason": it.reason}));
    let mut json = json!({
        "id": step.id,
        "leg": leg + 1,
        "of": subject,
        "title": step.title,
        "values": values,
        "words": words,
        "working": working.collect::<Vec<_>>(),
        "decision": decision,
        "sentence": step.sentence.replace('`', ""),
    });
    if let Some(triangle) = trace.parts(at.leg)[at.part].triangle {
        json["triangle"] = json!(triangle);
    }
    if trace.frames().is_some() {
        json["frame"] = json!(frame + 1);
    }
    json
}
