//! The printed solutions, and the starters that are cut from them.
//!
//! In a file of `solutions/`, the lines from a `cut` comment to an `end cut` comment are for the
//! solution alone. The rest of a `starter:` comment is a line of the starter alone.

use super::Task;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Language {
    Rust,
    #[value(alias = "c++")]
    Cpp,
    #[value(alias = "py")]
    Python,
}

pub fn program(task: Task, language: Language, starter: bool) -> String {
    let comment = if language == Language::Python { "# " } else { "// " };
    let (mut text, mut cutting) = (String::new(), false);
    for line in source(task, language).lines() {
        let code = line.trim_start();
        let indent = &line[..line.len() - code.len()];
        let marker = code.strip_prefix(comment).unwrap_or_default();
        if marker == "cut" || marker == "end cut" {
            cutting = marker == "cut";
        } else if let Some(stub) = marker.strip_prefix("starter:") {
            if starter {
                text.extend([indent, stub.strip_prefix(' ').unwrap_or(stub), "\n"]);
            }
        } else if !(starter && cutting) {
            text.extend([line, "\n"]);
        }
    }
    text
}

fn source(task: Task, language: Language) -> &'static str {
    match (task, language) {
        (Task::Segments, Language::Rust) => include_str!("solutions/segments.rs"),
        (Task::Segments, Language::Cpp) => include_str!("solutions/segments.cpp"),
        (Task::Segments, Language::Python) => include_str!("solutions/segments.py"),
        (Task::Polygon, Language::Rust) => include_str!("solutions/polygon.rs"),
        (Task::Polygon, Language::Cpp) => include_str!("solutions/polygon.cpp"),
        (Task::Polygon, Language::Python) => include_str!("solutions/polygon.py"),
        (_, Language::Rust) => include_str!("solutions/ball.rs"),
        (_, Language::Cpp) => include_str!("solutions/ball.cpp"),
        (_, Language::Python) => include_str!("solutions/ball.py"),
    }
}

#[cfg(test)]
mod tests {
    use clap::ValueEnum;

    use super::*;

    #[test]
    fn no_marker_is_printed_and_only_a_starter_has_work_to_do() {
        for &task in Task::value_variants() {
            for &language in Language::value_variants() {
                for starter in [false, true] {
                    let text = program(task, language, starter);
                    assert!(!text.contains("starter:") && !text.contains(" cut\n"), "{text}");
                    assert_eq!(text.contains("TODO"), starter, "{text}");
                }
            }
        }
    }
}
