//! Reads a page's `terms` and `formulas`. No scene is run for this.

use super::page_keys::is_drill;
use crate::{
    language::formula::Template,
    lesson::entry::Entry,
    source::{
        node::{Node, Record},
        problem::{Problem, Problems},
        text::{brief, inert_line},
    },
    translation::fill_with,
};

/// The words of a page.
#[derive(Default)]
pub struct Outline {
    pub title: Option<String>,
    /// With its formula in the place of each value.
    pub text: String,
    pub entries: Vec<Entry>,
}

/// `None` for a drill, which has no place in its lesson.
pub fn outline(page: Node<'_>) -> Option<Outline> {
    let Some(page) = page.unchecked_record() else { return Some(Outline::default()) };
    // No scene is run for an outline, so it has no numbers.
    let words = |field| Some(fill_with(&page.get(field)?.text().ok()?, |_, text| text.push('…')));
    (!page.get("practice").is_some_and(is_drill)).then(|| Outline {
        title: words("title").map(|title| inert_line(&title)),
        text: words("text").unwrap_or_default(),
        entries: read(&page, &mut Problems::default()),
    })
}

pub fn read(page: &Record<'_>, problems: &mut Problems) -> Vec<Entry> {
    let mut entries = Vec::new();
    for (field, is_formula) in [("terms", false), ("formulas", true)] {
        if let Some(node) = page.get(field).filter(|_| page.get("practice").is_some_and(is_drill)) {
            let message = format!("a drill's `{field}` cannot be looked up");
            problems.push(node.error(message, "move them to a page of the lesson").warning());
        }
        for (key, value) in page.optional(field, problems, Node::map).unwrap_or_default() {
            let names = problems.keep(names(key, is_formula));
            if let Some((names, text)) = names.zip(text(value, problems)) {
                entries.push(Entry { is_formula, names, text, span: key.span() });
            }
        }
    }
    entries
}

/// A term's names are parted by the commas that are outside backticks. A formula has one name.
fn names(key: Node<'_>, is_formula: bool) -> Result<Vec<String>, Problem> {
    let (text, mut is_in_symbol) = (inert_line(&key.text()?), false);
    let is_separator = |c: char| {
        is_in_symbol ^= c == '`';
        c == ',' && !is_in_symbol && !is_formula
    };
    let tidy = |name: &str| name.split_whitespace().collect::<Vec<_>>().join(" ");
    let names: Vec<_> = text.split(is_separator).map(tidy).collect();
    if is_in_symbol {
        return Err(key.error("this backtick has no partner", "write a symbol as \"`na`\""));
    }
    if names.iter().any(|name| name.trim_matches(['`', ' ']).is_empty()) {
        let help = "write a name, or several with commas between: \"bounding box, AABB\"";
        return Err(key.error("a name is missing here", help));
    }
    Ok(names)
}

fn text(node: Node<'_>, problems: &mut Problems) -> Option<String> {
    let no_values = |name: &str| {
        let message =
            format!("`{}` has no value here, as this is read apart from its page", brief(name));
        Err(Problem::new(message, "put the name in backticks; `{{` is a plain brace"))
    };
    let text = Template::read(node, &no_values, problems)?;
    let text = text.fill_with(&|_| None, &|_, value| value.shown);
    if text.trim().is_empty() {
        problems.push(node.error("this text is empty", "write a sentence or two"));
        return None;
    }
    Some(text)
}
