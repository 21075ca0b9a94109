//! Statements, and how each language writes them.

use super::Language;
use crate::{language::program::Name, source::text::inert_line};

const INDENT: &str = "    ";

/// The width that comments are wrapped to.
const COMMENT_WIDTH: usize = 88;

pub struct Statement {
    /// The id of the step that it comes from. It is empty for a `for` or a declaration at the top.
    pub step: Name,
    pub kind: Construct,
    /// The values that it uses, apart from those in its blocks.
    pub reads: Vec<Name>,
}

/// A hint is a comment at the end of the line.
pub enum Construct {
    /// The title of a step, which has a blank line above it and may be empty, and paragraphs about it.
    Comment(String, Vec<String>),
    /// A comment that keeps its indentation, as an example of code does.
    Remark(String),
    /// Without its semicolon.
    Line(String),
    Assign {
        name: Name,
        target: String,
        value: String,
        hint: String,
    },
    /// A line that changes the list of this name in place. In a starter it is only a hint.
    Change {
        name: Name,
        code: String,
        is_written: bool,
    },
    /// `(A, B) = pair`, which can stand for the next statements if those all declare constants.
    Unpack {
        code: String,
        replaces: usize,
    },
    If {
        test: String,
        hint: String,
        then: Vec<Statement>,
        otherwise: Vec<Statement>,
    },
    Loop {
        head: String,
        hint: String,
        /// The names that the head declares as loop variables.
        binds: Vec<Name>,
        body: Vec<Statement>,
    },
}

impl Statement {
    pub fn blocks(&self) -> Vec<&[Statement]> {
        match &self.kind {
            Construct::If { then, otherwise, .. } => vec![then, otherwise],
            Construct::Loop { body, .. } => vec![body],
            _ => Vec::new(),
        }
    }

    pub fn blocks_mut(&mut self) -> Vec<&mut Vec<Statement>> {
        match &mut self.kind {
            Construct::If { then, otherwise, .. } => vec![then, otherwise],
            Construct::Loop { body, .. } => vec![body],
            _ => Vec::new(),
        }
    }
}

/// Text from a file as a comment of one line. Backslashes at its end are dropped, because in C++
/// they would make the next line a comment too. Python would take `coding:` for the file's encoding.
pub fn comment(language: Language, text: &str) -> String {
    let mut words = inert_line(&text.split_whitespace().collect::<Vec<_>>().join(" "));
    if language == Language::Python {
        words = words.replace("coding:", "coding :").replace("coding=", "coding =");
    }
    format!("{}{}", language.comment(), words.trim_end_matches(['\\', ' '])).trim_end().to_owned()
}

/// Text as the lines of a comment.
pub fn paragraph(language: Language, text: &str) -> Vec<String> {
    let words = text.split_whitespace().collect::<Vec<_>>().join(" ");
    textwrap::wrap(&words, COMMENT_WIDTH).iter().map(|line| comment(language, line)).collect()
}

pub fn indented(lines: impl IntoIterator<Item = impl AsRef<str>>) -> Vec<String> {
    let indent =
        |line: &str| if line.is_empty() { String::new() } else { format!("{INDENT}{line}") };
    lines.into_iter().map(|line| indent(line.as_ref())).collect()
}

/// A head and its block.
pub fn braced(language: Language, head: &str, body: Vec<String>) -> Vec<String> {
    let (open, close) =
        if language == Language::Python { (":", None) } else { (" {", Some("}".to_owned())) };
    [format!("{head}{open}")].into_iter().chain(indented(body)).chain(close).collect()
}

pub fn lines(block: &[Statement], language: Language) -> Vec<String> {
    printed(block, language).into_iter().map(|(_, line)| line).collect()
}

/// The lines of some steps, without their comments and their common indentation.
pub fn excerpt(
    block: &[Statement],
    language: Language,
    is_shown: &dyn Fn(&str) -> bool,
) -> Vec<String> {
    let is_code =
        |line: &str| !line.is_empty() && !line.trim_start().starts_with(language.comment());
    let mut lines = printed(block, language);
    lines.retain(|(step, line)| is_shown(step) && is_code(line));
    let margin =
        lines.iter().map(|(_, line)| line.len() - line.trim_start().len()).min().unwrap_or(0);
    lines.into_iter().map(|(_, line)| line[margin..].to_owned()).collect()
}

/// Each line with the id of its step.
fn printed(block: &[Statement], language: Language) -> Vec<(Name, String)> {
    let (is_python, end) = (language == Language::Python, language.semicolon());
    let hinted = |code: String, hint: &str| match hint {
        "" => code,
        _ => format!("{code}  {}", comment(language, hint)),
    };
    let open = if is_python { ":" } else { " {" };
    let mut lines: Vec<(Name, String)> = Vec::new();
    for Statement { step, kind, .. } in block {
        let own = |line: String| (*step, line);
        let inner = |block: &[Statement]| {
            let is_empty = block.iter().all(|it| matches!(it.kind, Construct::Comment(..)));
            let all = printed(block, language)
                .into_iter()
                .chain((is_python && is_empty).then(|| own("pass".into())));
            all.map(|(step, line)| (step, indented([line]).concat()))
        };
        let close = (!is_python).then(|| own("}".into()));
        match kind {
            Construct::Comment(text, more) => {
                lines.extend((!lines.is_empty()).then(|| own(String::new())));
                lines.extend((!text.is_empty()).then(|| own(comment(language, text))));
                lines.extend(more.iter().flat_map(|it| paragraph(language, it)).map(own));
            }
            Construct::Remark(text) => {
                let indent = &text[..text.len() - text.trim_start_matches(' ').len()];
                let lead = format!("{}{INDENT}{indent}", language.comment());
                lines.push(own(comment(language, text).replacen(language.comment(), &lead, 1)))
            }

            Construct::Change { code, is_written: false, .. } => {
                let line =
                    hinted(if is_python { "pass" } else { "" }.into(), &format!("TODO: {code}"));
                lines.push(own(line.trim_start().into()))
            }
            Construct::Line(code)
            | Construct::Change { code, .. }
            | Construct::Unpack { code, .. } => lines.push(own(format!("{code}{end}"))),
            Construct::Assign { target, value, hint, .. } => {
                lines.push(own(hinted(format!("{target} = {value}{end}"), hint)))
            }
            Construct::If { test, hint, then, otherwise } => {
                lines.push(own(hinted(language.tested("if", test) + open, hint)));
                lines.extend(inner(then));
                if !otherwise.is_empty() {
                    lines.push(own(if is_python { "else:" } else { "} else {" }.into()));
                    lines.extend(inner(otherwise));
                }
                lines.extend(close);
            }
            Construct::Loop { head, hint, body, .. } => {
                // The title of a `While` is right above it.
                let is_new = lines.last().is_some_and(|last| step.is_empty() || last.0 != *step);
                lines.extend(is_new.then(|| own(String::new())));
                lines.push(own(hinted(format!("{head}{open}"), hint)));
                lines.extend(inner(body).chain(close));
            }
        }
    }
    lines
}
