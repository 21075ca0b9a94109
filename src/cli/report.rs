//! `geostep solve` and `geostep trace`.

use std::io::{self, Write};

use serde_json::{Map, json};

use super::{Failure, args::Run, words};
use crate::{
    algorithms,
    explain::{Datum, Show, Step},
    lesson::{Language, prose::plain_lines},
    scene::{Position, Stage, Trace, Viewpoint},
};

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  geostep solve crossing --set p4=5,5\n  geostep solve tiny --compare\n  geostep solve - --json < case.ron"
)]
pub struct Solve {
    #[command(flatten)]
    run: Run,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Set the four arithmetics side by side (segments only)
    #[arg(long, conflicts_with = "json")]
    compare: bool,
}

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  geostep trace edge\n  geostep trace far-away --arithmetic f32"
)]
pub struct Steps {
    #[command(flatten)]
    run: Run,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Test every primitive of a large mesh, and not only those near the path
    #[arg(long)]
    all: bool,
}

pub fn solve(solve: &Solve, out: &mut dyn Write) -> Result<(), Failure> {
    let trace = solve.run.trace(false)?;
    if solve.compare {
        if !trace.spec().has_arithmetics() {
            return Err(algorithms::no_arithmetic("leave out --compare").into());
        }
        let exhibit =
            Stage::new(&trace.into(), None).exhibit(Show::Compare, Viewpoint::Automatic, "");
        writeln!(out, "{}", exhibit.findings.join("\n"))?;
    } else if solve.json {
        trace.explainer.write_json(out)?;
        writeln!(out)?;
    } else {
        answer(&trace, out)?;
    }
    Ok(())
}

pub fn trace(steps: &Steps, out: &mut dyn Write) -> Result<(), Failure> {
    let trace = steps.run.trace(steps.all)?;
    Ok(if steps.json { as_json(&trace, out) } else { as_text(&trace, out) }?)
}

fn answer(trace: &Trace, out: &mut dyn Write) -> io::Result<()> {
    let outcome = trace.outcome();
    writeln!(out, "{}", plain_lines(&outcome.summary, words::WIDTH).join("\n"))?;
    let width = outcome.values.iter().map(|value| value.name.chars().count()).max().unwrap_or(0);
    for value in &outcome.values {
        writeln!(out, "  {:width$}  {}", value.name, value.shown)?;
    }
    outcome.notes.iter().try_for_each(|note| writeln!(out, "Note: {note}"))
}

fn as_text(trace: &Trace, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "{}\n{}", trace.scene.title, words::scene(trace, true).join("\n"))?;
    let mut number = 0;
    for part in trace.part_starts() {
        let (frame, leg) = trace.frame_of(part.leg);
        if part.part == 0 && trace.frames().is_some() {
            writeln!(out, "\n==== Frame {}, leg {} ====", frame + 1, leg + 1)?;
        } else if part.part == 0 && trace.legs() > 1 {
            writeln!(out, "\n==== Leg {} ====", leg + 1)?;
        }
        if let Some(heading) = words::heading(trace, part, &Language::default()) {
            writeln!(out, "\n-- {heading}")?;
        }
        for step in trace.steps(part).iter() {
            number += 1;
            writeln!(out, "\n{number}. {}  [{}]", step.title, step.id)?;
            for line in words::working(step)
                .into_iter()
                .chain(plain_lines(&step.sentence, words::WIDTH - 4))
            {
                writeln!(out, "    {line}")?;
            }
        }
    }
    writeln!(out)?;
    answer(trace, out)
}

/// Step by step, as there may be millions.
fn as_json(trace: &Trace, out: &mut dyn Write) -> io::Result<()> {
    write!(out, "{{\"result\":")?;
    trace.explainer.write_json(out)?;
    let mut separator = ",\"steps\":[";
    for part in trace.part_starts() {
        for step in trace.steps(part).iter() {
            write!(out, "{separator}{}", step_json(trace, part, step))?;
            separator = ",";
        }
    }
    writeln!(out, "]}}")
}

fn step_json(trace: &Trace, at: Position, step: &Step) -> serde_json::Value {
    let (mut values, mut words) = (Map::new(), Map::new());
    for value in &step.values {
        match &value.datum {
            Datum::Quantity(quantity) => values.insert(value.name.into(), quantity.to_json()),
            Datum::Word(word) => words.insert(value.name.into(), json!(word)),
        };
    }
    let working =
        step.working.iter().map(|w| json!({"name": w.name, "forms": w.forms, "result": w.result}));
    let (frame, leg) = trace.frame_of(at.leg);
    let mut json = json!({
        "id": step.id,
        "leg": leg + 1,
        "of": trace.subject(at).numbered().map(|(noun, index)| json!({"feature": noun, "index": index})),
        "title": step.title,
        "values": values,
        "words": words,
        "working": working.collect::<Vec<_>>(),
        "decision": step.decision.as_ref().map(|d| json!({"question": d.question, "yes": d.yes, "reason": d.reason})),
        "sentence": step.sentence.replace('`', ""),
    });
    if trace.frames().is_some() {
        json["frame"] = json!(frame + 1);
    }
    json
}
