//! The report as a learner reads it.

mod failure;

use std::io::{self, Write};

use self::failure::{describe_case, failure};
use super::Highlight;
use crate::{
    coding::grader::{Breakdown, Comparison, Report, Round, RunError},
    picture::Glyphs,
    source::text::count,
    steps::number::joined,
};

const WIDTH: usize = 80;
/// How many families, and how many symptoms, are named under a group's line.
const MOST_NAMED: usize = 6;

pub const REACH_HELP: &str = "If any inputs lead there, the file's author can give it a `vary` that \
    does, or add such a scene with --cases.";

pub fn write(
    out: &mut dyn Write,
    report: &Report,
    highlights: &[Highlight<'_>],

    glyphs: Glyphs,
) -> io::Result<()> {
    writeln!(out, "{}, seed {}\n", report.exam.task.id, report.exam.seed)?;
    for round in &report.rounds {
        summary(out, report, round)?;
    }
    for highlight in highlights {
        failure(out, highlight, glyphs)?;
    }
    breakdown(out, report)?;
    if report.passed() {
        unreached(out, report)?;
        let answered = report.rounds.iter().map(|round| round.replies.len()).sum();
        writeln!(out, "\nPassed all {}.", count(answered, "case"))
    } else {
        writeln!(out, "\nScore: {} of 100.", report.score())
    }
}

/// For an exercise: one failure, and no list of groups.
pub fn write_brief(
    out: &mut dyn Write,
    report: &Report,
    highlights: &[Highlight<'_>],

    glyphs: Glyphs,
) -> io::Result<()> {
    let Some(first) = highlights.first().filter(|_| report.rounds[0].breakdown.is_none()) else {
        return breakdown(out, report);
    };
    let is_unwritten = |it: &&Comparison| it.yours.numbers().into_iter().any(f64::is_nan);
    match first.site.departure().filter(is_unwritten) {
        // A TODO is NaN, and a full report on a formula that is not written yet would only be noise.
        Some(Comparison { name, .. }) => {
            writeln!(out, "\n`{name}` is not a number yet. Is there still a TODO in its line?")
        }
        None => failure(out, first, glyphs),
    }
}

fn summary(out: &mut dyn Write, report: &Report, round: &Round) -> io::Result<()> {
    if !round.ran() {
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
    let named =
        families.iter().take(MOST_NAMED).map(|(name, wrong)| format!("{name}\u{a0}×{wrong}"));
    let more = (families.len() > MOST_NAMED)
        .then(|| format!("and\u{a0}{}\u{a0}more", families.len() - MOST_NAMED));
    let list: Vec<String> = named.chain(more).collect();
    if list.is_empty() {
        return Ok(());
    }
    let mut detail = |label: &str, text: &str| paragraph(out, &format!("{:16}{label}: ", ""), text);
    detail("wrong", &list.join(", "))?;
    let symptoms =
        round.symptoms().into_iter().map(|(name, cases)| format!("{name}\u{a0}×{cases}"));
    detail("how", &joined(symptoms.take(MOST_NAMED), ", "))?;
    let causes: Vec<_> = round.diagnoses.iter().map(|it| it.cause.name()).collect();
    if !causes.is_empty() {
        detail("cause", &causes.join("; "))?;
    }
    // Until the ordinary group passes, what the others need can wait.
    let needs = round.group.needs(&report.exam.task).filter(|_| !report.rounds[0].failed());
    needs.map_or(Ok(()), |needs| detail("needs", needs))
}

fn unreached(out: &mut dyn Write, report: &Report) -> io::Result<()> {
    let branches = report.unreached();
    if branches.is_empty() {
        return Ok(());
    }
    writeln!(out, "\nNot tested, as no case was found in which")?;
    for branch in branches {
        paragraph(out, "  - ", &branch.to_string())?;
    }
    paragraph(out, "", &format!("That is no fault of your program. {REACH_HELP}"))
}

/// Describes the first breakdown, if there was one.
fn breakdown(out: &mut dyn Write, report: &Report) -> io::Result<()> {
    let mut rounds = report.rounds.iter();
    let Some((round, breakdown)) = rounds.find_map(|it| Some((it, it.breakdown.as_ref()?))) else {
        return Ok(());
    };
    writeln!(out)?;
    paragraph(out, "", &format!("Your program {}.", breakdown.error.message(report.timeout)))?;
    if let Some(help) = breakdown.error.help(&report.exam.task) {
        paragraph(out, "", &help)?;
    }
    let Some((case, Breakdown { suspects, .. })) = round.culprit() else {
        return standard_error(out, &breakdown.stderr);
    };
    match suspects {
        _ if breakdown.error == RunError::TooSlow => {
            writeln!(out, "\nThe first case with no answer: {}", case.name())?
        }
        1 => writeln!(out, "\nThe case: {}", case.name())?,
        many => writeln!(
            out,
            "\nTime ran out with {many} cases in question. The first: {}",
            case.name()
        )?,
    }
    describe_case(out, case)?;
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

/// Wraps the text at its spaces, with later lines indented as far as `lead` reaches. A no-break
/// space keeps two words on one line, and is printed as an ordinary space.
fn paragraph(out: &mut dyn Write, lead: &str, text: &str) -> io::Result<()> {
    let indent = " ".repeat(lead.len());
    let options = textwrap::Options::new(WIDTH)
        .initial_indent(lead)
        .subsequent_indent(&indent)
        .word_separator(textwrap::WordSeparator::AsciiSpace)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    writeln!(out, "{}", textwrap::fill(text, options).replace('\u{a0}', " "))
}
