//! Undoes the layout that suits a RON file. Markdown would take its indentation for code, and a
//! sentence that happens to wrap before `- 3`, `1.` or `> 0` for a list or a quotation.

use super::blocks::indentation;

const OPERATORS: [char; 9] = ['+', '-', '−', '*', '·', '×', '/', '=', '^'];

/// What Markdown makes of the start of a line.
#[derive(Clone, Copy, PartialEq)]
enum Marker {
    Bullet(char),
    Number(u32),
    Quote,
    /// A lone `=`, which would turn the line above it into a heading.
    Underline,
}

impl Marker {
    fn of(line: &str) -> Option<Self> {
        match line.split_whitespace().next()? {
            word @ ("-" | "+" | "*") => word.chars().next().map(Self::Bullet),
            "=" | "==" => Some(Self::Underline),
            word if word.starts_with('>') => Some(Self::Quote),
            word => word.strip_suffix(['.', ')'])?.parse().ok().map(Self::Number),
        }
    }

    /// Whether the two can stand in one list.
    fn is_like(self, other: Self) -> bool {
        self == other || matches!((self, other), (Self::Number(_), Self::Number(_)))
    }
}

/// The lines without their indentation. One that only seems to start a list is joined to the last.
pub(super) fn unwrapped(lines: &[&str]) -> String {
    let mut text = String::new();
    for paragraph in lines.split(|line| line.trim().is_empty()) {
        // The lists that have begun, each with the indentation of its latest item.
        let mut lists: Vec<(Marker, usize)> = Vec::new();
        for (at, line) in paragraph.iter().enumerate() {
            let mut separator = '\n';
            if let Some(marker) = Marker::of(line) {
                let list = lists.iter().position(|(other, _)| other.is_like(marker));
                let is_next_item = list.is_some_and(|list| indentation(line) <= lists[list].1);
                if at == 0 || is_next_item || starts_a_list(marker, paragraph, at) {
                    lists.retain(|(other, _)| !other.is_like(marker));
                    lists.push((marker, item_indentation(paragraph, at)));
                } else {
                    separator = ' ';
                }
            }
            text.push(separator);
            text.push_str(line.trim());
        }
        text.push('\n');
    }
    text
}

/// A text's first line follows its opening quote, so it is taken to line up with the later ones.
fn item_indentation(paragraph: &[&str], at: usize) -> usize {
    let later = || paragraph[1..].iter().map(|line| indentation(line)).min().unwrap_or(0);
    match indentation(paragraph[at]) {
        0 if at == 0 => later(),
        own => own,
    }
}

/// A list starts after the end of a sentence. In the middle of one it takes two items to tell it
/// from a line that has only wrapped.
fn starts_a_list(marker: Marker, paragraph: &[&str], at: usize) -> bool {
    let before = paragraph[at - 1].trim();
    let next = match marker {
        Marker::Underline => return false,
        _ if ends_a_sentence(before) => return true,
        Marker::Bullet('+') | Marker::Quote => return false,
        Marker::Bullet(_) if ends_in_a_formula(before) => return false,
        Marker::Bullet(_) => marker,
        Marker::Number(number) => Marker::Number(number.saturating_add(1)),
    };
    let hangs =
        |line: &str| Marker::of(line).is_none() && indentation(line) > indentation(paragraph[at]);
    let last = at + paragraph[at + 1..].iter().take_while(|line| hangs(line)).count();
    let is_next_item = |line: &&str| {
        Marker::of(line) == Some(next) && indentation(line) == indentation(paragraph[at])
    };
    !paragraph[last].trim_end().ends_with(':') && paragraph.get(last + 1).is_some_and(is_next_item)
}

fn ends_a_sentence(line: &str) -> bool {
    let is_heading = line.starts_with('#') || line.starts_with("**") && line.ends_with("**");
    let bare = line.trim_end_matches(['*', '_', '"', '”', ')']);
    is_heading || bare.ends_with([':', '.', '?', '!', '：', '。', '？', '！'])
}

/// Whether the line ends like `x = 2` or `4·a`, so that a sign would carry the formula on.
fn ends_in_a_formula(line: &str) -> bool {
    let mut words = line.split_whitespace().rev();
    let (last, before) = (words.next().unwrap_or(""), words.next().unwrap_or(""));
    let is_operator = |word: &str| word.chars().count() == 1 && word.starts_with(OPERATORS);
    // A hyphen or a slash inside a word is more often English.
    last.trim_matches('*').contains(['+', '−', '*', '·', '×', '=', '^', '²'])
        || is_operator(last)
        || is_operator(before) && (words.next().is_some() || !last.contains(char::is_alphabetic))
}
