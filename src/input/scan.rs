//! One pass over RON text before it is parsed: it mends pasted characters between tokens, blanks
//! the comments, and names the slips that a parser would report far from their cause.

use std::ops::Range;

use super::{limits, problem::Problem};

pub struct Scanned {
    /// One character for each of the original's, so columns still match the user's editor.
    pub shown: String,
    /// Byte for byte the same, with spaces for comments and `#![…]` attributes.
    pub code: String,
    /// The first slip, at its bytes in both.
    pub fault: Option<(Range<usize>, Problem)>,
}

pub fn scan(text: &str) -> Scanned {
    let [shown, code] = [(); 2].map(|()| String::with_capacity(text.len()));
    let mut scanned = Scanned { shown, code, fault: None };
    let mut open = Vec::new();
    let mut rest = text;
    while let Some(c) = rest.chars().next() {
        let length = if let Some(length) = comment(rest) {
            let length = scanned.closed(length, rest, "comment", "end it with */");
            scanned.shown.push_str(&rest[..length]);
            scanned.code.extend(std::iter::repeat_n(' ', length));
            length
        } else if let Some(length) = string(rest) {
            let help = "end it with a straight \", and write \\\" for a quote inside it";
            let length = scanned.closed(length, rest, "text", help);
            scanned.shown.push_str(&rest[..length]);
            scanned.code.push_str(&rest[..length]);
            length
        } else {
            scanned.pasted_code(rest);
            scanned.between_tokens(c, &mut open);
            c.len_utf8()
        };
        rest = &rest[length..];
    }
    if let Some((at, closer)) = open.pop() {
        scanned.note(
            at..at + 1,
            "this bracket is never closed",
            &format!("add the missing `{closer}`"),
        );
    }
    scanned
}

impl Scanned {
    /// Notes the syntax of C++, C# or Rust, if `rest` starts with some.
    fn pasted_code(&mut self, rest: &str) {
        let in_word = |c: char| c.is_alphanumeric() || c == '_' || c == '.';
        let is_number = |word: &str| word.replace('−', "-").trim().parse::<f64>().is_ok();
        let (message, help) = match rest.as_bytes() {
            [b'f' | b'F', ..] if !rest[1..].starts_with(in_word) => {
                let word = self.code.rsplit(|c| !in_word(c)).next().unwrap_or_default();
                if !is_number(word) {
                    return;
                }
                ("a number takes no `f` in RON", "leave it out, as in 1.0")
            }
            [b'{', ..] => {
                let end = rest[1..].find([',', '{', '}', ':']).map_or(0, |end| end + 1);
                let first = rest.get(1..end).unwrap_or_default().trim_end_matches(['f', 'F']);
                if !rest[end..].starts_with(',') || !is_number(first) {
                    return;
                }
                (
                    "numbers are not grouped by braces",
                    "write a point like (1, 2), and a list in square brackets",
                )
            }
            [b':', b':', ..] => (
                "`::` has no meaning in RON",
                "write a point as (1, 2, 3), and a choice by its last word alone",
            ),
            _ => return,
        };
        self.note(self.shown.len()..self.shown.len() + 1, message, help);
    }

    fn between_tokens(&mut self, c: char, open: &mut Vec<(usize, char)>) {
        let c = match c {
            '−' | '–' | '‑' => '-',
            '\u{200b}' | '\u{2060}' | '\u{feff}' | '\u{1a}' => ' ',
            _ if c != '\n' && c.is_whitespace() => ' ',
            _ => c,
        };
        let here = self.shown.len()..self.shown.len() + c.len_utf8();
        self.shown.push(c);
        self.code.push(c);
        if self.fault.is_some() {
            return;
        }
        match c {
            '(' | '[' | '{' if open.len() >= limits::NESTING => {
                let message =
                    format!("nested too deeply: the recursion limit is {}", limits::NESTING);
                self.note(here, &message, "remove the extra brackets");
            }
            '(' => open.push((here.start, ')')),
            '[' => open.push((here.start, ']')),
            '{' => open.push((here.start, '}')),
            ')' | ']' | '}' => match open.pop() {
                Some((_, closer)) if closer == c => {}
                // A list's end is far from the item in it that was left open.
                Some((at, ')')) if self.shown[at..].contains('\n') => {
                    self.note(at..at + 1, "this bracket is never closed", "add the missing `)`");
                }
                Some((at, closer)) => {
                    let line = self.shown[..at].matches('\n').count() + 1;
                    let help = format!(
                        "remove it, or first close the bracket from line {line} with `{closer}`"
                    );
                    self.note(
                        here,
                        &format!("this `{c}` does not match its opening bracket"),
                        &help,
                    );
                }
                None => self.note(here, &format!("this `{c}` closes nothing"), "remove it"),
            },
            '“' | '”' | '„' | '‘' | '’' | '«' | '»' => {
                self.note(
                    here,
                    "curly quotes cannot enclose text",
                    "use straight quotes: \"like this\"",
                );
            }
            '\'' => self.note(
                here,
                "single quotes cannot enclose text",
                "use double quotes: \"like this\"",
            ),
            ';' => self.note(
                here,
                "a semicolon does not separate values",
                "use a comma, and a point for decimals",
            ),
            '=' => self.note(
                here,
                "`=` has no meaning outside text",
                "a field is written `name: value`, and a condition Is(\"name\", value)",
            ),
            _ if c != '\n' && c.is_control() => self.note(
                here,
                "this is a control character, such as starts a terminal's colour code",
                "remove it; copy text from the file itself, not from a coloured listing",
            ),
            '#' => self.note(here, "`#` does not start a comment", "comments start with //"),
            _ => {}
        }
    }

    /// The length of a comment or string; one that is never closed takes all the rest.
    fn closed(&mut self, length: Option<usize>, rest: &str, what: &str, help: &str) -> usize {
        length.unwrap_or_else(|| {
            let at = self.first_open_quote().filter(|_| what == "text").unwrap_or(self.shown.len());
            self.note(at..at + 1, &format!("this {what} is never closed"), help);
            rest.len()
        })
    }

    /// One lost quote turns all later text inside out. The first line with an odd number is the cause.
    fn first_open_quote(&self) -> Option<usize> {
        let mut start = 0;
        self.code.split_inclusive('\n').find_map(|line| {
            start += line.len();
            let odd = (line.matches('"').count() - line.matches("\\\"").count()) % 2 == 1;
            let ends_a_field = line.trim_end().ends_with(',')
                && [": \"", ":\""].iter().any(|opens| line.contains(opens));
            line.find('"').filter(|_| odd && ends_a_field).map(|at| start - line.len() + at)
        })
    }

    fn note(&mut self, bytes: Range<usize>, message: &str, help: &str) {
        self.fault.get_or_insert_with(|| (bytes, Problem::new(message, help)));
    }
}

/// If a comment or an attribute starts here, its length, unless it is never closed.
fn comment(text: &str) -> Option<Option<usize>> {
    if text.starts_with("//") {
        return Some(Some(text.find('\n').unwrap_or(text.len())));
    }
    if text.starts_with("#![") {
        return text.find(']').map(|end| Some(end + 1));
    }
    if !text.starts_with("/*") {
        return None;
    }
    let (bytes, mut depth, mut at) = (text.as_bytes(), 1_usize, 2);
    while depth > 0 {
        (depth, at) = match bytes.get(at..at + 2) {
            Some(b"/*") => (depth + 1, at + 2),
            Some(b"*/") => (depth - 1, at + 2),
            Some(_) => (depth, at + 1),
            None => return Some(None),
        };
    }
    Some(Some(at))
}

/// If a string starts here, its length, unless it is never closed.
fn string(text: &str) -> Option<Option<usize>> {
    if let Some(raw) = text.strip_prefix('r') {
        let hashes = raw.bytes().take(255).take_while(|&byte| byte == b'#').count();
        let body = raw[hashes..].strip_prefix('"')?;
        let closer = format!("\"{}", &raw[..hashes]);
        return Some(body.find(&closer).map(|end| text.len() - body.len() + end + closer.len()));
    }
    let mut escaped = false;
    let end = text.strip_prefix('"')?.bytes().position(|byte| {
        let ends = byte == b'"' && !escaped;
        escaped = byte == b'\\' && !escaped;
        ends
    });
    Some(end.map(|end| end + 2))
}
