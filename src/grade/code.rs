//! The printed solutions, and the starters that are cut from them.
//!
//! Comments in a file of `solutions/` mark where the forms differ:
//!
//! | in the file | in a solution | in a starter |
//! |---|---|---|
//! | `d = cross(a, b)  # starter: d = TODO` | `d = cross(a, b)` | `d = TODO` |
//! | `# starter: return []` | nothing | `return []` |
//! | `# note: note("d", d)` | `note("d", d)`, if notes are asked for | `note("d", d)` |
//! | the lines from `# cut` to `# end cut` | those lines | nothing |

use super::Topic;
use crate::code::{Form, Language};

pub fn program(topic: Topic, language: Language, form: Form) -> String {
    let [starter, note, cut, end_cut] =
        ["starter:", "note: ", "cut", "end cut"].map(|word| language.comment().to_owned() + word);
    let (mut text, mut cutting, is_starter) = (String::new(), false, form == Form::Starter);
    for line in source(topic, language).lines() {
        let code = line.trim_start();
        let indent = &line[..line.len() - code.len()];
        let kept = match (code.strip_prefix(&note), code.split_once(&starter)) {
            _ if code == cut || code == end_cut => {
                cutting = code == cut;
                None
            }
            _ if cutting && is_starter => None,
            (Some(noting), _) => (form != Form::Solution).then_some(noting),
            (None, Some(("", stub))) => {
                is_starter.then_some(stub.strip_prefix(' ').unwrap_or(stub))
            }
            (None, Some((_, stub))) if is_starter => stub.strip_prefix(' '),
            (None, Some((own, _))) => Some(own),
            (None, None) => Some(code),
        };
        if let Some(code) = kept {
            text += format!("{indent}{code}").trim_end();
            text.push('\n');
        }
    }
    text
}

fn source(topic: Topic, language: Language) -> &'static str {
    macro_rules! written {
        ($name:literal) => {
            match language {
                Language::Python => include_str!(concat!("solutions/", $name, ".py")),
                Language::Rust => include_str!(concat!("solutions/", $name, ".rs")),
                Language::Cpp => include_str!(concat!("solutions/", $name, ".cpp")),
                Language::Csharp => include_str!(concat!("solutions/", $name, ".cs")),
                Language::Js => include_str!(concat!("solutions/", $name, ".js")),
            }
        };
    }
    match topic {
        Topic::Segments => written!("segments"),
        Topic::Polygon => written!("polygon"),
        Topic::Face | Topic::Edge | Topic::Vertex | Topic::Sweep => written!("ball"),
    }
}

#[cfg(test)]
mod tests {
    use clap::ValueEnum;

    use super::*;

    #[test]
    fn no_marker_is_printed_and_only_a_starter_has_work_to_do() {
        for &topic in Topic::value_variants() {
            for language in Language::ALL {
                for form in [Form::Solution, Form::Noted, Form::Starter] {
                    let text = program(topic, language, form);
                    assert!(
                        ["starter:", " cut\n", " note: "].iter().all(|it| !text.contains(it)),
                        "{text}"
                    );
                    assert_eq!(text.contains("TODO"), form == Form::Starter, "{text}");
                    assert_eq!(text.contains("note(\""), form != Form::Solution, "{text}");
                }
            }
        }
    }
}
