//! The report as a learner reads it.

use std::io::{self, Write};

use super::{Highlight, step_command};
use crate::{
    explain::number::{joined, rounded},
    figure::{Camera, Drawing, Figure, Glyphs, Raster},
    grade::{Breakdown, Case, Comparison, Graded, Mishap, Pointer, Report, Round, Task, excerpt},
    input::{Input, Quantity, save::item_to_ron, text::count},
};

const WIDTH: usize = 80;
/// How many families a group's line names.
const FAMILIES: usize = 6;
/// How many values are listed, up to the first wrong one.
const VALUES: usize = 4;
/// The columns and rows of a picture.
const PICTURE: [u16; 2] = [60, 13];

pub fn write(
    out: &mut dyn Write,
    report: &Report,
    highlights: &[Highlight<'_>],
    seconds: f64,
    glyphs: Glyphs,
) -> io::Result<()> {
    writeln!(out, "{}, seed {}\n", report.exam.task, report.exam.seed)?;
    for round in &report.rounds {
        summary(out, report, round)?;
    }
    for highlight in highlights {
        failure(out, highlight, glyphs)?;
    }
    breakdown(out, report, seconds)?;
    if report.passed() {
        let answered = report.rounds.iter().map(|round| round.replies.len()).sum();
        writeln!(out, "\nPassed all {}.", count(answered, "case"))
    } else {
        writeln!(out, "\nScore: {} of 100.", report.score())
    }
}

/// For an exercise: one failure, and no list of groups.
pub fn briefly(
    out: &mut dyn Write,
    report: &Report,
    highlights: &[Highlight<'_>],
    seconds: f64,
    glyphs: Glyphs,
) -> io::Result<()> {
    match highlights.first().filter(|_| report.rounds[0].breakdown.is_none()) {
        // An untouched starter has nothing to be told but what to do.
        Some(first) if first.pointer.departure().is_some_and(is_unwritten) => {
            let name = first.pointer.departure().map_or("", |it| it.name);
            writeln!(out, "\n`{name}` is not a number yet. Is there still a TODO in its line?")
        }
        Some(first) => failure(out, first, glyphs),
        None => breakdown(out, report, seconds),
    }
}

fn is_unwritten(comparison: &Comparison) -> bool {
    comparison.yours.numbers().into_iter().any(f64::is_nan)
}

fn summary(out: &mut dyn Write, report: &Report, round: &Round) -> io::Result<()> {
    if !round.ran {
        return writeln!(out, "  - {:<10}  not run", round.group);
    }
    let (mark, verdict) = if round.failed() { ('✗', "failed") } else { ('✓', "passed") };
    let score = format!("{} of {} right", round.right(), round.cases.len());
    let stopped = match round.broken().count() {
        _ if round.is_cut_short() => ", then it broke down".to_owned(),
        0 => String::new(),
        cases => format!(", and it broke down on {cases}"),
    };
    writeln!(out, "  {mark} {:<10}  {verdict}: {score}{stopped}", round.group)?;

    let families = round.weak_families();
    let named = families.iter().take(FAMILIES).map(|(name, wrong)| format!("{name}\u{a0}×{wrong}"));
    let more = (families.len() > FAMILIES)
        .then(|| format!("and\u{a0}{}\u{a0}more", families.len() - FAMILIES));
    let list: Vec<String> = named.chain(more).collect();
    if list.is_empty() {
        return Ok(());
    }
    let mut detail = |label: &str, text: &str| paragraph(out, &format!("{:16}{label}: ", ""), text);
    detail("wrong", &list.join(", "))?;
    let symptoms =
        round.symptoms().into_iter().map(|(name, cases)| format!("{name}\u{a0}×{cases}"));
    detail("how", &joined(symptoms.take(FAMILIES), ", "))?;
    let causes: Vec<_> = round.causes.iter().map(|(cause, _)| cause.describe().0).collect();
    if !causes.is_empty() {
        detail("cause", &causes.join("; "))?;
    }
    // Until the ordinary group passes, what the others need can wait.
    let needs = round.group.needs(&report.exam.task).filter(|_| !report.rounds[0].failed());
    needs.map_or(Ok(()), |needs| detail("needs", needs))
}

fn failure(
    out: &mut dyn Write,
    Highlight { round, failure, pointer, stderr }: &Highlight<'_>,
    glyphs: Glyphs,
) -> io::Result<()> {
    let Graded { case, reply, .. } = failure;
    // The picture goes first, as on a small screen it is the top that is lost.
    if let Some(figure) = pointer.picture() {
        picture(out, &figure, glyphs)?;
    }
    writeln!(out, "\nThe simplest {} failure: {}", round.group, case.name())?;
    question(out, case)?;
    writeln!(out, "  yours     {}", excerpt(&reply.text))?;
    if !reply.answer.is_finite() {
        let cure = "Look for a TODO, a division by 0, the root of a negative number, or a zero vector scaled to length 1.";
        field(out, "", &format!("That is not a finite number. {cure}"))?;
    }
    values(out, pointer)?;
    standard_error(out, stderr)?;

    let (own, others): (Vec<_>, Vec<_>) =
        round.causes.iter().partition(|(_, cases)| cases.contains(&failure.index));
    for (label, (cause, explained)) in
        own.iter().map(|c| ("Likely cause", c)).chain(others.iter().map(|c| ("In other cases", c)))
    {
        let ((name, cure), failures) = (cause.describe(), round.failures().count());
        writeln!(
            out,
            "\n  {label}: {name} (fits {} of {})",
            explained.len(),
            count(failures, "failure")
        )?;
        paragraph(out, "    ", cure)?;
    }
    writeln!(out)?;
    if let Some((lesson, page)) = pointer.page(&case.exam.task) {
        writeln!(out, "  Reread: geostep learn {lesson} --page {page}")?;
    }
    // On one line, however long, so that it can be pasted.
    writeln!(out, "  Step through it:\n    {}", step_command(case, pointer))
}

fn picture(out: &mut dyn Write, figure: &Figure, glyphs: Glyphs) -> io::Result<()> {
    let raster =
        Raster::new(&Drawing::new(figure, Camera::fit(figure, PICTURE[0], PICTURE[1])), glyphs);
    writeln!(out)?;
    for row in 0..raster.rows {
        let cell = |column| raster.cell(column, row).map_or(' ', |(glyph, _)| glyph);
        let mut cells: Vec<_> = (0..raster.columns).map(cell).collect();
        for label in raster.labels.iter().filter(|label| label.row == row) {
            cells[label.column..]
                .iter_mut()
                .zip(label.text.chars())
                .for_each(|(cell, letter)| *cell = letter);
        }
        let line = String::from_iter(cells);
        if !line.trim().is_empty() {
            writeln!(out, "{:12}{}", "", line.trim_end())?;
        }
    }
    Ok(())
}

fn question(out: &mut dyn Write, case: &Case) -> io::Result<()> {
    if !case.about.is_empty() {
        paragraph(out, "  ", case.about)?;
    }
    writeln!(out)?;
    // The line of numbers is in the command that opens the stepper.
    match (&case.exam.task, case.scene()) {
        (Task::Algorithm(_), Ok(scene)) => {
            let given = scene.inputs.0.iter().map(|(field, input)| match input {
                Input::List(rows) => format!(
                    "{}\u{a0}=\u{a0}[{}]",
                    field.name,
                    joined(rows.iter().map(|it| item_to_ron(it)), ", ")
                ),
                _ => format!(
                    "{} = {}",
                    field.name,
                    scene.inputs.get(field.name).map(Quantity::to_ron).unwrap_or_default()
                )
                .replace(' ', "\u{a0}"),
            });
            field(out, "given", &joined(given, ", "))?
        }
        _ => writeln!(out, "  input     {}", case.input)?,
    }
    writeln!(out, "  expected  {}", case.expected_text())
}

/// The program's values beside the right ones, and the working of the first that is wrong.
fn values(out: &mut dyn Write, pointer: &Pointer) -> io::Result<()> {
    let end = pointer
        .compared
        .iter()
        .position(Comparison::departs)
        .map_or(pointer.compared.len(), |it| it + 1);
    let shown = &pointer.compared[end.saturating_sub(VALUES)..end];
    let Some(last) = shown.last() else { return Ok(()) };
    let symbol = |it: &Comparison| {
        pointer
            .trace
            .step(it.at)
            .values
            .iter()
            .find(|value| value.name == it.name)
            .map_or(it.name, |value| value.symbol)
    };
    let row = |it: &Comparison| {
        [
            format!("{} {}", if it.departs() { '✗' } else { '✓' }, symbol(it)),
            six_digits(it.yours),
            six_digits(it.right),
        ]
    };
    let rows: Vec<_> = [["", "yours", "right"].map(String::from)]
        .into_iter()
        .chain(shown.iter().map(row))
        .collect();
    let [names, yours] =
        [0, 1].map(|column| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0));
    for (index, [name, own, right]) in rows.iter().enumerate() {
        writeln!(
            out,
            "  {:<8}  {name:names$}   {own:yours$}   {right}",
            if index == 0 { "values" } else { "" }
        )?;
    }
    if !last.departs() {
        let step = pointer.at.map(|at| pointer.trace.step(at));
        let test = step.and_then(|step| Some((step.id, step.decision?))).map(|(id, test)| {
            format!(" Look at the test of step `{id}`: {} {}", test.question, test.answer())
        });
        return field(out, "", &format!("None of these is wrong.{}", test.unwrap_or_default()));
    }
    let subject = pointer.trace.subject(last.at);
    let of = subject.numbered().map(|_| format!(" of {subject}")).unwrap_or_default();
    field(
        out,
        "",
        &format!("The first to go wrong is {}, at step `{}`{of}.", symbol(last), last.step),
    )?;
    let step = pointer.trace.step(last.at);
    let Some(working) = step.working.iter().find(|it| it.name == symbol(last)) else {
        return Ok(());
    };
    let stages = working.stages().map(|(sign, text)| format!("{sign}\u{a0}{text}"));
    field(out, "", &format!("{} {}", working.name, joined(stages, " ")))
}

fn six_digits(quantity: Quantity) -> String {
    let numbers: Vec<f64> = quantity.numbers().into_iter().map(|x| rounded(x, 6)).collect();
    Quantity::from_numbers(&numbers).unwrap_or(quantity).to_ron()
}

/// The first that there was.
fn breakdown(out: &mut dyn Write, report: &Report, seconds: f64) -> io::Result<()> {
    let mut rounds = report.rounds.iter();
    let Some((round, breakdown)) = rounds.find_map(|it| Some((it, it.breakdown.as_ref()?))) else {
        return Ok(());
    };
    let (what, cure) = breakdown.mishap.explain(&report.exam.task, seconds);
    writeln!(out)?;
    paragraph(out, "", &format!("Your program {what}."))?;
    if !cure.is_empty() {
        paragraph(out, "", &cure)?;
    }
    let Some((case, Breakdown { suspects, .. })) = round.culprit() else {
        return standard_error(out, &breakdown.stderr);
    };
    match suspects {
        _ if breakdown.mishap == Mishap::Slow => {
            writeln!(out, "\nThe first case with no answer: {}", case.name())?
        }
        1 => writeln!(out, "\nThe case: {}", case.name())?,
        many => writeln!(
            out,
            "\nTime ran out with {many} cases in question. The first: {}",
            case.name()
        )?,
    }
    question(out, case)?;
    if breakdown.answers_alone {
        field(
            out,
            "",
            "It answers this case when it is the only one. Does it handle a second line, and start each afresh?",
        )?;
    }
    standard_error(out, &breakdown.stderr)
}

fn standard_error(out: &mut dyn Write, stderr: &str) -> io::Result<()> {
    for (index, line) in stderr.lines().enumerate() {
        writeln!(out, "  {:<8}  │ {line}", if index == 0 { "stderr" } else { "" })?;
    }
    Ok(())
}

fn field(out: &mut dyn Write, label: &str, text: &str) -> io::Result<()> {
    paragraph(out, &format!("  {label:<8}  "), text)
}

/// Wraps the text at its spaces, with later lines indented as far as `lead` reaches.
fn paragraph(out: &mut dyn Write, lead: &str, text: &str) -> io::Result<()> {
    let indent = " ".repeat(lead.len());
    let options = textwrap::Options::new(WIDTH)
        .initial_indent(lead)
        .subsequent_indent(&indent)
        .word_separator(textwrap::WordSeparator::AsciiSpace)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    writeln!(out, "{}", textwrap::fill(text, options).replace('\u{a0}', " "))
}
