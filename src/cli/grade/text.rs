//! The report as a learner reads it.

use std::io::{self, Write};

use super::{Highlight, step_command};
use crate::{
    grade::{Breakdown, Case, Comparison, Graded, Mishap, Pointer, Report, Round, excerpt},
    input::{Quantity, text::count},
};

const WIDTH: usize = 80;
/// How many families a group's line names.
const FAMILIES: usize = 6;

pub fn write(
    out: &mut dyn Write,
    report: &Report,
    highlights: &[Highlight<'_>],
    seconds: f64,
) -> io::Result<()> {
    writeln!(out, "{}, seed {}\n", report.exam.task, report.exam.seed)?;
    for round in &report.rounds {
        summary(out, report, round)?;
    }
    for highlight in highlights {
        failure(out, highlight)?;
    }
    for (case, what) in report.rounds.iter().filter_map(Round::culprit) {
        breakdown(out, case, what, seconds)?;
    }
    if report.passed() {
        let answered = report.rounds.iter().map(|round| round.replies.len()).sum();
        writeln!(out, "\nPassed all {}.", count(answered, "case"))?;
    }
    Ok(())
}

fn summary(out: &mut dyn Write, report: &Report, round: &Round) -> io::Result<()> {
    if !round.ran {
        return writeln!(out, "  - {:<10}  not run", round.group);
    }
    let (mark, verdict) = if round.failed() { ('✗', "failed") } else { ('✓', "passed") };
    let score = format!("{} of {} right", round.right(), round.cases.len());
    let stopped = if round.breakdown.is_some() { ", then it broke down" } else { "" };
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
    let causes: Vec<_> = round.causes.iter().map(|(cause, _)| cause.describe().0).collect();
    if !causes.is_empty() {
        detail("cause", &causes.join("; "))?;
    }
    // Until the ordinary group passes, what the others need can wait.
    if report.rounds[0].failed() {
        Ok(())
    } else {
        detail("needs", round.group.needs(report.exam.task))
    }
}

fn failure(
    out: &mut dyn Write,
    Highlight { round, failure, pointer, stderr }: &Highlight<'_>,
) -> io::Result<()> {
    let Graded { case, reply, .. } = failure;
    writeln!(out, "\nThe simplest {} failure: {}", round.group, case.name())?;
    question(out, case)?;
    writeln!(out, "  yours     {}", excerpt(&reply.text))?;
    if !reply.answer.is_finite() {
        let cure = "Look for a division by 0, the root of a negative number, or a zero vector scaled to length 1.";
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
    // On one line, however long, so that it can be pasted.
    writeln!(out, "\n  Step through it:\n    {}", step_command(pointer))
}

fn question(out: &mut dyn Write, case: &Case) -> io::Result<()> {
    paragraph(out, "  ", case.about)?;
    writeln!(out, "\n  input     {}", case.input)?;
    writeln!(out, "  expected  {}", case.expected_text())
}

fn values(out: &mut dyn Write, pointer: &Pointer) -> io::Result<()> {
    let names: Vec<_> =
        pointer.compared.iter().take_while(|c| !c.departs()).map(|c| c.name).collect();
    let agreed = match names.split_last() {
        None => String::new(),
        Some((only, [])) => format!("Your {only} is right. "),
        Some((last, rest)) => format!("Your {} and {last} are right. ", rest.join(", ")),
    };
    let departure = pointer.departure().map(|Comparison { name, step, yours, right }| {
        let of = pointer.subject.map(|subject| format!(" of {subject}")).unwrap_or_default();
        let (yours, right) = (six_digits(*yours), six_digits(*right));
        format!("The first to go wrong is {name}, at step `{step}`{of}: you have {yours}, and it should be {right}.")
    });
    match agreed + &departure.unwrap_or_default() {
        sentences if sentences.is_empty() => Ok(()),
        sentences => field(out, "values", sentences.trim_end()),
    }
}

fn six_digits(quantity: Quantity) -> String {
    let numbers: Vec<f64> =
        quantity.numbers().into_iter().map(|x| crate::explain::number::rounded(x, 6)).collect();
    Quantity::from_numbers(&numbers).unwrap_or(quantity).to_ron()
}

fn breakdown(
    out: &mut dyn Write,
    case: &Case,
    breakdown: &Breakdown,
    seconds: f64,
) -> io::Result<()> {
    let (what, cure) = breakdown.mishap.explain(case.exam.task, seconds);
    writeln!(out)?;
    paragraph(out, "", &format!("Your program {what}."))?;
    if !cure.is_empty() {
        paragraph(out, "", &cure)?;
    }
    match breakdown.suspects {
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
