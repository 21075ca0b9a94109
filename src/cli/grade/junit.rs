//! The report as JUnit XML, for a marking system or CI.

use std::io::{self, Write};

use html_escape::encode_double_quoted_attribute;

use crate::{
    grade::{Report, Round, excerpt},
    input::text::inert_line,
};

/// XML has no way to write most control characters, or the last two of the first plane.
fn text(raw: &str) -> String {
    encode_double_quoted_attribute(&inert_line(raw).replace(['\u{fffe}', '\u{ffff}'], ""))
        .into_owned()
}

pub fn write(out: &mut dyn Write, report: &Report, seconds: f64) -> io::Result<()> {
    writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
    writeln!(out, r#"<testsuites name="{}">"#, text(&report.exam.task.to_string()))?;
    for round in &report.rounds {
        suite(out, report, round, seconds)?;
    }
    writeln!(out, "</testsuites>")
}

fn suite(out: &mut dyn Write, report: &Report, round: &Round, seconds: f64) -> io::Result<()> {
    let task = &report.exam.task;
    let name = text(&format!("{task}.{}", round.group));
    let (tests, failures) = (round.cases.len(), round.failures().count());
    // A case of a group that ran is never skipped, or a program that hangs would fail nothing.
    let unanswered = tests - round.graded().count();
    let (errors, skipped) = if round.ran { (unanswered, 0) } else { (0, unanswered) };
    writeln!(
        out,
        r#"  <testsuite name="{name}" tests="{tests}" failures="{failures}" errors="{errors}" skipped="{skipped}">"#
    )?;
    writeln!(
        out,
        r#"    <properties><property name="score" value="{}"/></properties>"#,
        report.score()
    )?;
    for (index, case) in round.cases.iter().enumerate() {
        let (tag, message) =
            match (round.replies.get(index).and_then(Option::as_ref), &round.breakdown) {
                (Some(reply), _) if case.accepts(&reply.answer) => ("", String::new()),
                (Some(reply), _) => (
                    "failure",
                    format!("expected {}, got {}", case.expected_text(), excerpt(&reply.text)),
                ),
                (None, Some(breakdown)) => (
                    "error",
                    format!(
                        "no answer; at its first breakdown the program {}",
                        breakdown.mishap.explain(task, seconds).0
                    ),
                ),
                (None, None) => ("skipped", "not run".to_owned()),
            };
        let inner = match tag {
            "" => String::new(),
            _ => format!(r#"<{tag} message="{}">{}</{tag}>"#, text(&message), case.line()),
        };
        writeln!(
            out,
            r#"    <testcase classname="{name}" name="{}">{inner}</testcase>"#,
            text(&case.name())
        )?;
    }
    writeln!(out, "  </testsuite>")
}
