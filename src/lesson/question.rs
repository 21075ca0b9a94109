//! A question, and what to say to each answer.

use std::rc::Rc;

use super::{
    Language, Verdict,
    condition::{RELATIVE_ROUNDING, distance},
};
use crate::{
    explain::{Hidden, Value, number},
    input::Quantity,
};

#[derive(Clone, Debug, PartialEq)]
pub struct Question {
    /// What stands before the answer, in Markdown: "`na` =". An authored choice has none.
    pub prompt: String,
    pub expected: Expected,
    /// What the step hides while the question is open.
    pub hides: Hidden,
    /// The name of the value that is asked for. It is empty for a decision or an authored choice.
    pub name: &'static str,
    pub slips: Vec<Slip>,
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
        /// The author's tolerance, in place of the usual one.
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

/// A wrong answer that the author has foreseen.
#[derive(Clone, Debug, PartialEq)]
pub struct Slip {
    pub value: Quantity,
    pub why: String,
}

/// A typed answer that has a verdict of its own.
pub struct KnownAnswer {
    /// Each number, and how far from it the typed one may be.
    pub numbers: Vec<[f64; 2]>,
    pub verdict: Verdict,
}

impl Question {
    /// A typed answer that is within this share of the right one's size is called close.
    pub const CLOSE: f64 = 0.05;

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
            Expected::Value { value, .. } => self.judge_value(typed, value),
            Expected::Choice(choices) => match find_choice(typed, choices) {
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

    /// What was typed, if it is as many numbers as the answer has.
    pub fn read(&self, typed: &str) -> Option<Quantity> {
        let Expected::Value { value, .. } = &self.expected else { return None };
        let size = value.quantity()?.numbers().len();
        Quantity::parse_answer(typed, size).filter(|given| given.numbers().len() == size)
    }

    /// What to say to something that is not an answer at all.
    pub fn how_to_answer(&self) -> String {
        let Expected::Value { value, .. } = &self.expected else { return String::new() };
        match value.quantity().map_or(1, |truth| truth.numbers().len()) {
            1 => self.language.phrase("type_number", &[]),
            size => self.language.phrase("type_point", &[&size.to_string()]),
        }
    }

    /// The answers that have a verdict of their own: the right one, then the author's slips, then
    /// common mistakes such as a flipped sign. The first that fits a typed answer counts.
    pub fn known_answers(&self) -> Vec<KnownAnswer> {
        let Expected::Value { value, within, others } = &self.expected else { return Vec::new() };
        let (Some(truth), language) = (value.quantity(), &self.language) else { return Vec::new() };
        let changed = |key: &str, change: fn(f64) -> f64| {
            let numbers: Vec<_> = truth.numbers().into_iter().map(change).collect();
            Some((Quantity::from_numbers(&numbers)?, language.phrase(key, &[])))
        };
        let other = |(other, meaning): &(Value, &str)| {
            let meaning = if language.is_english() { meaning } else { "" };
            Some((other.quantity()?, language.phrase("other_value", &[other.symbol, meaning])))
        };
        // Mistakes that only make sense for a fraction of the way along something.
        let of_fraction = [changed("other_end", |x| 1.0 - x), changed("upside_down", f64::recip)];
        let by_two = [changed("factor_two", |x| 2.0 * x), changed("factor_two", |x| x / 2.0)];
        let wrong = (self.slips.iter().map(|slip| (slip.value, slip.why.clone())))
            .chain(changed("sign", |x| -x))
            .chain(others.iter().filter_map(other))
            .chain(of_fraction.into_iter().flatten().filter(|_| value.on_ruler))
            .chain(by_two.into_iter().flatten());
        let known = |(candidate, verdict): (Quantity, Verdict)| {
            let numbers = number::coordinates(candidate);
            let is_possible =
                numbers.len() == truth.numbers().len() && numbers.iter().all(|x| x.is_finite());
            // A calculator may leave a trace of rounding where the answer has a 0.
            let rounding_error =
                RELATIVE_ROUNDING * numbers.iter().fold(0.0, |size: f64, x| size.hypot(*x));
            let numbers = numbers
                .into_iter()
                .map(|x| [x, within.unwrap_or_else(|| tolerance(x).max(rounding_error))])
                .collect();
            is_possible.then_some(KnownAnswer { numbers, verdict })
        };
        let wrong = wrong.map(|(value, why)| (value, Verdict::Wrong(why)));
        [(truth, Verdict::Right)].into_iter().chain(wrong).filter_map(known).collect()
    }

    fn judge_value(&self, typed: &str, value: &Value) -> Verdict {
        let Some((given, truth)) = self.read(typed).zip(value.quantity()) else {
            return Verdict::Unread(self.how_to_answer());
        };
        let fits = |known: &KnownAnswer| {
            given
                .numbers()
                .iter()
                .zip(&known.numbers)
                .all(|(given, [x, tolerance])| (given - x).abs() <= *tolerance)
        };
        let size = truth.numbers().into_iter().fold(0.0, f64::hypot);
        match self.known_answers().into_iter().find(fits) {
            Some(known) => known.verdict,
            None if distance(given, truth).is_some_and(|d| d < Self::CLOSE * size) => {
                Verdict::Wrong(self.language.phrase("close", &[]))
            }
            None => Verdict::Wrong(self.language.phrase("not_equal", &[&number::show(given)])),
        }
    }
}

/// How far from `x` a typed number may be and still count as right. Two decimals are enough, but a
/// small number has to be within 5%. If `x` is shown rounded, four significant digits will do.
fn tolerance(x: f64) -> f64 {
    // Each is a little over the round figure, so that a number exactly at the limit is accepted.
    const TWO_DECIMALS: f64 = 0.00501;
    const FIVE_PERCENT: f64 = 0.0501;
    let four_digits = if number::is_rounded(x) { 5e-4 * x.abs() } else { 0.0 };
    (FIVE_PERCENT * x.abs()).min(TWO_DECIMALS).max(four_digits)
}

/// The choice that was typed: by its number, by its text, or by a start that only its text has.
fn find_choice<'a>(typed: &str, choices: &'a [Choice]) -> Option<&'a Choice> {
    let plain = |text: &str| text.trim().replace(['`', '\\'], "").replace('_', " ").to_lowercase();
    let typed = plain(typed);
    let numbered =
        typed.parse::<usize>().ok().and_then(|number| choices.get(number.checked_sub(1)?));
    let mut starts = choices.iter().filter(|choice| plain(&choice.text).starts_with(&typed));
    let whole = starts.clone().find(|choice| plain(&choice.text) == typed);
    numbered.or(whole).or_else(|| starts.next().filter(|_| starts.next().is_none()))
}
