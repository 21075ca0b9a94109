//! Text with `{name}` where a value goes. `{{` and `}}` are the braces themselves.

use super::scope::Scope;
use crate::explain::Value;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Template(String);

enum Piece<'a> {
    Text(&'a str),
    Name(&'a str),
}

impl Template {
    pub fn new(written: String) -> Self {
        Self(written)
    }

    pub fn written(&self) -> &str {
        &self.0
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.pieces()
            .filter_map(|piece| if let Piece::Name(name) = piece { Some(name) } else { None })
    }

    /// What stands in single braces and is not a name, from its opening brace on: the `{d*2` of `{d*2}`.
    pub fn formulas(&self) -> impl Iterator<Item = &str> {
        self.pieces().zip(self.pieces().skip(1)).filter_map(|pair| match pair {
            (Piece::Text(open), Piece::Text(close)) if open.len() > 1 && close.starts_with('}') => {
                Some(open).filter(|open| {
                    open.starts_with('{') && open.contains([':', '*', '/', '+', '-'])
                })
            }
            _ => None,
        })
    }

    /// A value that an edit has taken away shows as `?`.
    pub fn fill(&self, scope: &Scope<'_>) -> String {
        self.fill_with(scope, &|_, value| value.shown)
    }

    /// `write` turns each name and its value into text.
    pub fn fill_with(&self, scope: &Scope<'_>, write: &dyn Fn(&str, Value) -> String) -> String {
        let mut filled = std::collections::HashMap::new();
        let mut text = String::new();
        for piece in self.pieces() {
            text.push_str(match piece {
                Piece::Text(text) => text,
                Piece::Name(name) => filled.entry(name).or_insert_with(|| {
                    let value = scope.known(name).or_else(|| scope.settled(name));
                    value.map_or("?".into(), |value| write(name, value))
                }),
            });
        }
        text
    }

    /// A brace that does not enclose a single word is just a brace.
    fn pieces(&self) -> impl Iterator<Item = Piece<'_>> {
        let mut rest = self.0.as_str();
        std::iter::from_fn(move || {
            let word = |c: char| c.is_alphanumeric() || matches!(c, '_' | '.' | ' ');
            let name = rest.strip_prefix('{').and_then(|inner| {
                let end = inner.find(|c| !word(c)).filter(|&end| inner[end..].starts_with('}'))?;
                Some(&inner[..end]).filter(|name| name.split_whitespace().count() == 1)
            });
            let (piece, length) = match name {
                _ if rest.starts_with("{{") || rest.starts_with("}}") => {
                    (Piece::Text(&rest[..1]), 2)
                }
                Some(name) => (Piece::Name(name.trim()), name.len() + 2),
                None => {
                    let first = rest.chars().next()?.len_utf8();
                    let length = rest[first..].find(['{', '}']).map_or(rest.len(), |at| first + at);
                    (Piece::Text(&rest[..length]), length)
                }
            };
            rest = &rest[length..];
            Some(piece)
        })
    }
}
