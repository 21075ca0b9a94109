//! Text with `{formula}` where a value goes. `{{` and `}}` are the braces themselves.

use super::{Fault, Formula, Term, Types};
use crate::{
    explain::Value,
    input::{
        node::Node,
        problem::{Problem, Problems},
        text::brief,
    },
};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Template {
    written: String,
    pieces: Vec<Piece>,
}

#[derive(Clone, Debug, PartialEq)]
enum Piece {
    Text(String),
    /// The formula, and how it is written, with its braces.
    Hole(Formula, String),
}

/// The value of each name, as far as it has one.
type Values<'a> = &'a dyn Fn(&'static str) -> Option<Value>;

impl Template {
    /// Braces that hold no formula stay text, with a warning. Only a single unknown name is an error.
    pub fn read(node: Node<'_>, types: Types<'_>, problems: &mut Problems) -> Option<Self> {
        const MOST_TOLD: usize = 20;
        let (template, faults) = Self::parse(problems.keep(node.text())?, types);
        for (hole, fault) in faults.into_iter().take(MOST_TOLD) {
            let (place, inner) = (node.find(&hole), &hole[1..hole.len() - 1]);
            let is_name = super::name(inner.trim());
            let problem = if is_name.is_ok() {
                place.blame(fault.problem)
            } else {
                fault.within(place, inner)
            };
            problems.push(match is_name {
                Ok(_) => problem,
                Err(_) => Problem {
                    message: format!(
                        "`{}` is shown as it is written: {}",
                        brief(&hole),
                        problem.message
                    ),
                    help: format!(
                        "{}; `{{{{` is a plain brace",
                        problem.help.trim_end_matches('?')
                    ),
                    ..problem.warning()
                },
            });
        }
        Some(template)
    }

    /// With each pair of braces that holds no formula, and why it does not.
    fn parse(written: String, types: Types<'_>) -> (Self, Vec<(String, Fault)>) {
        let (mut pieces, mut faults, mut rest) = (Vec::new(), Vec::new(), written.as_str());
        while let Some(first) = rest.chars().next() {
            let start = first.len_utf8();
            let next_brace = rest[start..].find(['{', '}']).map_or(rest.len(), |at| start + at);
            let (piece, length) = if rest.starts_with("{{") || rest.starts_with("}}") {
                (Piece::Text(first.into()), 2)
            } else if first == '{' && rest[next_brace..].starts_with('}') {
                let hole = rest[..=next_brace].to_owned();
                let piece = match Formula::parse(&rest[1..next_brace], types) {
                    Ok(formula) => Piece::Hole(formula, hole),
                    Err(fault) => {
                        faults.push((hole.clone(), fault));
                        Piece::Text(hole)
                    }
                };
                (piece, next_brace + 1)
            } else {
                (Piece::Text(rest[..next_brace].to_owned()), next_brace)
            };
            pieces.push(piece);
            rest = &rest[length..];
        }
        (Self { written, pieces }, faults)
    }

    /// Text with no formula in it.
    pub fn plain(text: &str) -> Self {
        Self { written: text.to_owned(), pieces: vec![Piece::Text(text.to_owned())] }
    }

    pub fn written(&self) -> &str {
        &self.written
    }

    /// Each formula, with how it is written in its braces.
    pub fn formulas(&self) -> impl Iterator<Item = (&Formula, &str)> {
        self.pieces.iter().filter_map(|piece| match piece {
            Piece::Hole(formula, written) => Some((formula, written.as_str())),
            Piece::Text(_) => None,
        })
    }

    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        self.formulas().flat_map(|(formula, _)| formula.names())
    }

    /// A value that an edit has taken away shows as `?`.
    pub fn fill(&self, values: Values<'_>) -> String {
        self.fill_with(values, &|_, value| value.shown)
    }

    /// `write` turns each formula and its value into text.
    pub fn fill_with(
        &self,
        values: Values<'_>,
        write: &dyn Fn(&Formula, Value) -> String,
    ) -> String {
        let value = |formula: &Formula| match formula.as_name() {
            Some(name) => values(name),
            None => Some(formula.eval(&|name| Term::of(&values(name)?)).ok()?.named("")),
        };
        let mut filled = std::collections::HashMap::new();
        let mut text = String::new();
        for piece in &self.pieces {
            text.push_str(match piece {
                Piece::Text(text) => text,
                Piece::Hole(formula, written) => filled.entry(written).or_insert_with(|| {
                    value(formula).map_or("?".into(), |value| write(formula, value))
                }),
            });
        }
        text
    }
}
