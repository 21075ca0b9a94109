//! Text with `{formula}` where a value goes. `{{` and `}}` are the braces themselves.

use foldhash::HashMap;

use super::{Formula, FormulaError, Term, Terms, Types};
use crate::{
    source::{
        node::Node,
        problem::{Problem, Problems},
        text::{brief, intern},
    },
    steps::Value,
    translation::{self, look_up, tidy},
};

/// The most faulty pairs of braces that are reported for one text.
const MOST_REPORTED: usize = 20;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Template {
    written: String,
    /// Its key in a translation. A text that is only the name of a value has none.
    pub english: &'static str,
    pieces: Vec<Piece>,
}

#[derive(Clone, Debug, PartialEq)]
enum Piece {
    Text(String),
    /// The formula, and how it is written, with its braces.
    Hole(Formula, String),
}

/// Looks up the value of a name, if it has one.
type Values<'a> = &'a dyn Fn(&'static str) -> Option<Value>;

impl Template {
    /// Braces that hold no valid formula stay text, with a warning. But if they hold just one
    /// unknown name, that is an error, because it is surely a misspelling.
    pub fn read(node: Node<'_>, types: Types<'_>, problems: &mut Problems) -> Option<Self> {
        let (template, errors) = Self::parse(problems.keep(node.text())?, types);
        for (hole, error) in errors.into_iter().take(MOST_REPORTED) {
            let (place, inner) = (node.find(&hole), &hole[1..hole.len() - 1]);
            if super::name(inner.trim()).is_ok() {
                problems.push(place.blame(error.problem));
                continue;
            }
            let problem = error.within(place, inner);
            let message =
                format!("`{}` is shown as it is written: {}", brief(&hole), problem.message);
            let help = format!("{}; `{{{{` is a plain brace", problem.help.trim_end_matches('?'));
            problems.push(Problem { message, help, ..problem.warning() });
        }
        Some(template)
    }

    /// Also returns each pair of braces that holds no valid formula, with what is wrong with it.
    fn parse(written: String, types: Types<'_>) -> (Self, Vec<(String, FormulaError)>) {
        let (mut pieces, mut errors, mut rest) = (Vec::new(), Vec::new(), written.as_str());
        while let Some(first) = rest.chars().next() {
            let start = first.len_utf8();
            let next_brace = rest[start..].find(['{', '}']).map_or(rest.len(), |at| start + at);
            let (piece, length) = if rest.starts_with("{{") || rest.starts_with("}}") {
                (Piece::Text(first.into()), 2)
            } else if first == '{' && rest[next_brace..].starts_with('}') {
                let hole = rest[..=next_brace].to_owned();
                let piece = match Formula::parse(&rest[1..next_brace], types) {
                    Ok(formula) => Piece::Hole(formula, hole),
                    Err(error) => {
                        errors.push((hole.clone(), error));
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
        let is_name = super::name(&written).is_ok_and(|name| types(name).is_ok());
        let english = if is_name { "" } else { intern(&tidy(&written)) };
        (Self { written, english, pieces }, errors)
    }

    /// Text with no formula in it.
    pub fn plain(text: &str) -> Self {
        Self { written: text.to_owned(), english: "", pieces: vec![Piece::Text(text.to_owned())] }
    }

    /// The same, after some plain text.
    pub fn after(&self, text: &str) -> Self {
        let pieces = [Piece::Text(text.to_owned())].into_iter().chain(self.pieces.iter().cloned());
        Self { pieces: pieces.collect(), ..self.clone() }
    }

    pub fn written(&self) -> &str {
        &self.written
    }

    /// The text for a reader who has no numbers: each formula stands for its value, and
    /// "`t` = {t}" is only "`t`".
    pub fn unfilled(&self) -> String {
        let mut text = String::new();
        for piece in &self.pieces {
            match piece {
                Piece::Text(own) => text.push_str(own),
                Piece::Hole(_, written) => {
                    let name = written.replace(['{', '}'], "`");
                    let said = format!("{name} = ");
                    text = text.strip_suffix(&said).unwrap_or(&text).to_owned() + &name;
                }
            }
        }
        text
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

    /// The text, or its translation, with each formula's value in its place. One that has no value,
    /// as may happen after the scene is edited, shows as `?`.
    pub fn fill(&self, values: Values<'_>) -> String {
        self.fill_from(values, &|name| Term::of(&values(name)?))
    }

    /// The same, with a quicker way to the values that are used and not shown.
    pub fn fill_from(&self, values: Values<'_>, terms: Terms<'_>) -> String {
        match look_up(self.english) {
            None => self.pieced(&|formula| Some(value_of(formula, values, terms)?.shown)),
            Some(text) if self.formulas().next().is_none() => text.to_owned(),
            Some(text) => translation::fill_with(text, |hole, filled| {
                let formula = self.formulas().find(|(_, own)| tidy(&own[1..own.len() - 1]) == hole);
                let value = formula.and_then(|(formula, _)| value_of(formula, values, terms));
                filled.push_str(value.as_ref().map_or("?", |value| &value.shown));
            }),
        }
    }

    /// `write` turns each formula and its value into text.
    pub fn fill_with(
        &self,
        values: Values<'_>,
        write: &dyn Fn(&Formula, Value) -> String,
    ) -> String {
        let terms = |name| Term::of(&values(name)?);
        self.pieced(&|formula| Some(write(formula, value_of(formula, values, &terms)?)))
    }

    fn pieced(&self, write: &dyn Fn(&Formula) -> Option<String>) -> String {
        // A formula that is written many times is worked out once.
        let mut filled = HashMap::default();
        let mut text = String::new();
        for piece in &self.pieces {
            text.push_str(match piece {
                Piece::Text(text) => text,
                Piece::Hole(formula, written) => filled
                    .entry(written)
                    .or_insert_with(|| write(formula).unwrap_or_else(|| "?".into())),
            });
        }
        text
    }
}

fn value_of(formula: &Formula, values: Values<'_>, terms: Terms<'_>) -> Option<Value> {
    match formula.as_name() {
        Some(name) => values(name),
        None => Some(formula.eval(terms).ok()?.named("")),
    }
}
