//! One failing case in full: its picture, its values, its cause and where to go next.

use std::io::{self, Write};

use super::{field, paragraph, standard_error};
use crate::{
    cli::grade::{Highlight, step_command},
    explain::number::{joined, rounded},
    figure::{Camera, Drawing, Figure, Glyphs, Raster},
    grade::{Case, Comparison, Graded, Pointer, Task, excerpt},
    input::{Input, Quantity, save::item_to_ron, text::count},
};

/// How many values are listed, up to the first wrong one.
const VALUES: usize = 4;
/// The columns and rows of a picture.
const PICTURE: [u16; 2] = [60, 13];

pub fn failure(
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

pub fn question(out: &mut dyn Write, case: &Case) -> io::Result<()> {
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
        _ => writeln!(out, "  input     {}", case.line())?,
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
