//! One failing case in full: its picture, its values, its cause and where to go next.

use std::io::{self, Write};

use super::{field, paragraph, standard_error};
use crate::{
    cli::grade::{Highlight, step_command::step_command},
    coding::grader::{Case, Comparison, Diagnosis, FailureSite, Graded, excerpt},
    input::Input,
    picture::{Camera, Drawing, Figure, Glyphs, Raster},
    source::{Quantity, text::count},
    steps::{
        Step,
        number::{joined, rounded},
    },
};

/// How many values are listed at most, ending with the first wrong one.
const MOST_VALUES: usize = 4;
const PICTURE_COLUMNS: u16 = 60;
const PICTURE_ROWS: u16 = 13;

pub fn failure(
    out: &mut dyn Write,
    Highlight { round, failure, site, stderr }: &Highlight<'_>,
    glyphs: Glyphs,
) -> io::Result<()> {
    let Graded { case, reply, .. } = failure;
    // The picture goes first, as on a small screen it is the top that is lost.
    if let Some(figure) = site.picture() {
        picture(out, &figure, glyphs)?;
    }
    writeln!(out, "\nThe simplest {} failure: {}", round.group, case.name())?;
    describe_case(out, case)?;
    if let Some(test) = case.test() {
        field(out, "", &format!("Other values pass too, if {}", test.maths()))?;
    }
    writeln!(out, "  yours     {}", excerpt(&reply.text))?;
    if reply.answer.is_no_number(&case.expected) {
        let help = "Look for a TODO, a division by 0, the root of a negative number, or a zero vector scaled to length 1.";
        field(out, "", &format!("That is not a finite number. {help}"))?;
    }
    values(out, site)?;
    standard_error(out, stderr)?;

    let (own, others): (Vec<_>, Vec<_>) =
        round.diagnoses.iter().partition(|it| it.explained.contains(&failure.index));
    let failures = count(round.failures().count(), "failure");
    for (label, diagnoses) in [("Likely cause", own), ("In other cases", others)] {
        for Diagnosis { cause, explained } in diagnoses {
            writeln!(
                out,
                "\n  {label}: {} (fits {} of {failures})",
                cause.name(),
                explained.len()
            )?;
            paragraph(out, "    ", &cause.help())?;
        }
    }
    writeln!(out)?;
    if let Some((lesson, page)) = site.page(&case.exam.task) {
        // Of an algorithm file, only the program's own values show which step is at fault.
        let is_located = case.exam.task.topic.is_some() || !site.compared.is_empty();
        let page = if is_located { format!(" --page {page}") } else { String::new() };
        writeln!(out, "  Reread: geostep learn {lesson}{page}")?;
    }
    // On one line, however long, so that it can be pasted.
    let hint = if site.is_hidden() { ", and press i for the quiet steps" } else { "" };
    writeln!(out, "  Step through it{hint}:\n    {}", step_command(case, site))
}

fn picture(out: &mut dyn Write, figure: &Figure, glyphs: Glyphs) -> io::Result<()> {
    let camera = Camera::fit(figure, PICTURE_COLUMNS, PICTURE_ROWS);
    let raster = Raster::new(&Drawing::new(figure, camera), glyphs);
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

pub fn describe_case(out: &mut dyn Write, case: &Case) -> io::Result<()> {
    if !case.about.is_empty() {
        paragraph(out, "  ", case.about)?;
    }
    writeln!(out)?;
    // An algorithm file's inputs are shown by name. Their line of numbers is in the stepper's command.
    match case.exam.task.topic {
        None => {
            let given = case.inputs.0.iter().map(|(field, input)| {
                let value = input.term().map(|it| it.to_ron()).unwrap_or_default();
                // Unlike a list, a single value is never broken across lines.
                let value =
                    if let Input::One(_) = input { value.replace(' ', "\u{a0}") } else { value };
                format!("{}\u{a0}=\u{a0}{value}", field.name)
            });
            field(out, "given", &joined(given, ", "))?;
            if case.expected.numbers.len() > 1 {
                field(out, "form", &case.exam.task.answer_form(case.expected.word))?;
            }
        }
        _ => writeln!(out, "  input     {}", case.line())?,
    }
    writeln!(out, "  expected  {}", case.expected_text())
}

/// The program's values beside the right ones, and the working of the first that is wrong.
fn values(out: &mut dyn Write, site: &FailureSite) -> io::Result<()> {
    let compared = site.up_to_departure();
    let shown = &compared[compared.len().saturating_sub(MOST_VALUES)..];
    let Some(last) = shown.last() else { return Ok(()) };
    let symbol = |it: &Comparison| {
        site.trace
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
    let [name_width, yours_width] =
        [0, 1].map(|column| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0));
    for (index, [name, yours, right]) in rows.iter().enumerate() {
        writeln!(
            out,
            "  {:<8}  {name:name_width$}   {yours:yours_width$}   {right}",
            if index == 0 { "values" } else { "" }
        )?;
    }
    if !last.departs() {
        let step = site.at.map(|at| site.trace.step(at));
        let test = step.and_then(|step| {
            let (name, test) = (named(&step), step.decision?);
            Some(format!(" Check the tests from {name} on. {} {}", test.question, test.answer()))
        });
        return field(out, "", &format!("None of these is wrong.{}", test.unwrap_or_default()));
    }
    let subject = site.trace.subject(last.at);
    let of = subject.numbered().map(|_| format!(" of {subject}")).unwrap_or_default();
    let step = site.trace.step(last.at);
    field(
        out,
        "",
        &format!("The first to go wrong is {}, at {}{of}.", symbol(last), named(&step)),
    )?;
    let Some(working) = step.working.iter().find(|it| it.name == symbol(last)) else {
        return Ok(());
    };
    let stages = working.stages().map(|(sign, text)| format!("{sign}\u{a0}{text}"));
    field(out, "", &format!("{} {}", working.name, joined(stages, " ")))
}

/// A step by its id, which commands take, and by its title, which a starter shows.
fn named(step: &Step) -> String {
    format!("step `{}` (“{}”)", step.id, step.title)
}

fn six_digits(quantity: Quantity) -> String {
    let numbers: Vec<f64> = quantity.numbers().into_iter().map(|x| rounded(x, 6)).collect();
    Quantity::from_numbers(&numbers).unwrap_or(quantity).to_ron()
}
