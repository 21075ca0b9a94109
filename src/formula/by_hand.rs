//! Working that an algorithm in Rust writes out itself, checked as a reader would check it.

use super::{Term, eval::eval, parse};
use crate::explain::{
    Step, Value,
    number::{Precision, follows},
};

/// What a calculator makes of a line of numbers. `None` if it holds a word, or has no value.
pub fn calculator(text: &str) -> Option<Term> {
    eval(&parse::expression(text).ok()?, &|_| None).ok()
}

pub trait ByHand {
    /// [`Step::work`] with a `formula`, and then its `stages` in numbers. They get the fewest
    /// digits from which the value follows.
    fn calculate<const N: usize>(
        self,
        value: Value,
        formula: &str,
        stages: impl Fn(Precision) -> [String; N],
    ) -> Self;

    /// The same, for a value that only this step needs.
    fn calculate_aside<const N: usize>(
        self,
        value: &Value,
        formula: &str,
        stages: impl Fn(Precision) -> [String; N],
    ) -> Self;
}

impl ByHand for Step {
    fn calculate<const N: usize>(
        self,
        value: Value,
        formula: &str,
        stages: impl Fn(Precision) -> [String; N],
    ) -> Self {
        self.calculate_aside(&value, formula, stages).value(value)
    }

    fn calculate_aside<const N: usize>(
        self,
        value: &Value,
        formula: &str,
        stages: impl Fn(Precision) -> [String; N],
    ) -> Self {
        let checks_out = |stage: &String| match (calculator(stage), value.quantity()) {
            (Some(Term::Quantity(got)), Some(truth)) => follows(got, truth),
            _ => true,
        };
        let enough = Precision::all().map(&stages).find(|stages| stages.iter().all(checks_out));
        let unchecked = enough.is_none().then_some(value.name);
        let stages = enough.unwrap_or_else(|| stages(Precision::SHORT));
        let forms = [formula]
            .into_iter()
            .filter(|formula| !formula.is_empty())
            .chain(stages.iter().map(String::as_str));
        Self { unchecked: self.unchecked.or(unchecked), ..self.aside(value, forms) }
    }
}
