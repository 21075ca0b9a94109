//! `ron`'s errors, put in terms of what the author probably meant.

use ron::{Error, error::SpannedError};

use super::Node;
use crate::scene::{
    problem::Problem,
    text::{brief, suggest},
};

/// `example` shows what belongs at `node`.
pub(super) fn explain(node: Node<'_>, error: &SpannedError, example: &str) -> Problem {
    let at = offset(node.text, error.span.end.line, error.span.end.col);
    let (before, after) = node.text.split_at(at);
    let word = after.trim_start().split([' ', '\n', ',', ')', ']']).next().unwrap_or(after);
    let here = node.part(word);
    let like = if example.is_empty() { String::new() } else { format!("write it like {example}") };

    let near = before.trim_end_matches(|c: char| c.is_ascii_digit());
    let in_a_number =
        near.strip_suffix(',').is_some_and(|near| near.ends_with(|c: char| c.is_ascii_digit()))
            && node.text[near.len()..].starts_with(|c: char| c.is_ascii_digit());
    match &error.code {
        Error::ExpectedIdentifier | Error::SuggestRawIdentifier(_) if in_a_number => {
            here.error("this looks like a decimal comma", "write decimals with a point, as in 0.5")
        }
        Error::NoSuchEnumVariant { expected, found, .. }
        | Error::NoSuchStructField { expected, found, .. } => {
            let message = format!("`{}` has no meaning here", brief(found));
            node.find(found).error(message, suggest(found, *expected))
        }
        Error::ExpectedComma if after.starts_with(['/', '*', '+']) => {
            here.error("RON does no arithmetic", "write the result as a decimal, such as 0.5")
        }
        Error::ExpectedComma
            if before.ends_with('"') && after.starts_with(char::is_alphanumeric) =>
        {
            here.error("a quote ends the text here", "write \\\" for a quote inside text")
        }
        Error::ExpectedComma => {
            let last = before.trim_end().char_indices().next_back().map_or(0, |(last, _)| last);
            let help = "put a comma after each value; text goes in double quotes";
            node.part(&before[last..]).error("a comma is missing after this", help)
        }
        Error::ExpectedMapColon => here.error("expected a colon", "write `name: value`"),
        Error::ExpectedIdentifier if word.starts_with('"') => {
            here.error("this name takes no quotes", like)
        }
        Error::InvalidEscape(_) => here.error(
            "a backslash starts an escape, and this is not one",
            "write \\\\ for a backslash, or / in a path",
        ),
        Error::TrailingCharacters => here
            .error("there is more after the closing bracket", "remove it: a file holds one value"),
        Error::Message(message) => node.error(message, like),
        other => here.error(format!("this is not what belongs here: {}", lower(other)), like),
    }
}

/// The place of a comma with a digit on both sides.
pub(super) fn decimal_comma(text: &str) -> Option<usize> {
    text.as_bytes()
        .windows(3)
        .position(|w| w[0].is_ascii_digit() && w[1] == b',' && w[2].is_ascii_digit())
}

fn lower(error: &Error) -> String {
    let message: String = error.to_string().chars().take(200).collect();
    let mut chars = message.chars();
    chars.next().map(|first| first.to_lowercase().chain(chars).collect()).unwrap_or_default()
}

fn offset(text: &str, line: usize, column: usize) -> usize {
    let start: usize = text.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum();
    let within = text[start..].char_indices().nth(column.saturating_sub(1));
    within.map_or(text.len(), |(at, _)| start + at)
}
