//! A question, and what to say to each answer.

use std::rc::Rc;

use super::{Language, Verdict, answer, condition::distance};
use crate::{
    explain::{Value, Veil, number},
    input::Quantity,
};

#[derive(Clone, Debug, PartialEq)]
pub struct Question {
    /// What stands before the answer, in Markdown: "`na` =". An authored choice has none.
    pub prompt: String,
    pub expected: Expected,
    pub veil: Veil,
    /// The value that is asked for, if one is.
    pub name: &'static str,
    /// Whether it is the question that the step decides.
    pub(super) is_decision: bool,
    pub(super) language: Rc<Language>,
    /// The trace's own explanation.
    pub(super) because: String,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Expected {
    Value {
        value: Value,
        within: Option<f64>,
        /// The values that it might be mistaken for, each with what it means.
        others: Vec<(Value, &'static str)>,
    },
    Choice(Vec<Choice>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Choice {
    pub text: String,
    pub right: bool,
    /// What to say to someone who picks it wrongly.
    pub why: String,
}

impl Question {
    pub fn choices(&self) -> &[Choice] {
        if let Expected::Choice(choices) = &self.expected { choices } else { &[] }
    }

    /// The right answer, in Markdown.
    pub fn answer(&self) -> String {
        match &self.expected {
            Expected::Value { value, .. } => format!("{} {}", self.prompt, value.shown),
            Expected::Choice(choices) => {
                let right =
                    choices.iter().filter(|choice| choice.right).map(|choice| choice.text.clone());
                number::joined(right, ", or ")
            }
        }
    }

    /// A choice is given by its number, counted from 1, or by its text.
    pub fn judge(&self, typed: &str) -> Verdict {
        match &self.expected {
            Expected::Value { value, within, others } => {
                judge_value(typed, value, *within, others, &self.language)
            }
            Expected::Choice(choices) => match answer::choice(typed, choices) {
                Some(choice) if choice.right => Verdict::Right,
                Some(choice) if choice.why.is_empty() => {
                    Verdict::Wrong(self.language.phrase("not_that", &[&choice.text]))
                }
                Some(choice) => Verdict::Wrong(choice.why.clone()),
                None => Verdict::Unread(
                    self.language.phrase("type_choice", &[&choices.len().to_string()]),
                ),
            },
        }
    }
}

fn judge_value(
    typed: &str,
    value: &Value,
    within: Option<f64>,
    others: &[(Value, &str)],
    language: &Language,
) -> Verdict {
    let say = |key| language.phrase(key, &[]);
    let Some(truth) = value.quantity() else { return Verdict::Unread(String::new()) };
    let Some(given) = Quantity::parse_answer(typed, truth.numbers().len()) else {
        return Verdict::Unread(match truth {
            Quantity::Number(_) => say("type_number"),
            _ => language.phrase("type_point", &[&truth.numbers().len().to_string()]),
        });
    };
    let is = |candidate: Quantity| {
        let slack = |x: f64| within.unwrap_or_else(|| tolerance(x));
        let pairs = given.numbers().into_iter().zip(number::coordinates(candidate));
        distance(given, candidate).is_some()
            && pairs.into_iter().all(|(given, x)| (given - x).abs() <= slack(x))
    };
    if is(truth) {
        return Verdict::Right;
    }
    let changed = |change: fn(f64) -> f64| {
        let numbers: Vec<_> = truth.numbers().into_iter().map(change).collect();
        Quantity::from_numbers(&numbers).is_some_and(is)
    };
    let mistaken = others.iter().find_map(|(other, meaning)| {
        other.quantity().is_some_and(is).then(|| {
            language.phrase(
                "other_value",
                &[other.name, if language.is_english() { meaning } else { "" }],
            )
        })
    });
    let size = truth.numbers().into_iter().fold(0.0, f64::hypot);
    Verdict::Wrong(match mistaken {
        _ if changed(|x| -x) => say("sign"),
        Some(help) => help,
        None if value.on_ruler && changed(|x| 1.0 - x) => say("other_end"),
        None if value.on_ruler && changed(f64::recip) => say("upside_down"),
        None if changed(|x| 2.0 * x) || changed(|x| x / 2.0) => say("factor_two"),
        None if distance(given, truth).is_some_and(|d| d < 0.05 * size) => say("close"),
        None => language.phrase("not_equal", &[&number::show(given)]),
    })
}

/// Two decimals are enough, or for a small number two digits; a long one may be cut to four digits.
fn tolerance(x: f64) -> f64 {
    let long = if number::is_rounded(x) { 5e-4 * x.abs() } else { 0.0 };
    (0.0501 * x.abs()).min(0.00501).max(long)
}
