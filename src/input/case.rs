//! An algorithm file's inputs as one line of numbers, which is how a learner's program gets a case.
//!
//! The inputs keep their order, and each list comes after its length. So
//! `"P": (1, 2), "xs": [7, 8]` is the line `1 2 2 7 8`.

use std::rc::Rc;

use super::{Input, Inputs, Quantity, limits, list, problem::Problem, text::brief};

impl Inputs {
    pub fn to_case(&self) -> Vec<f64> {
        let numbers = |input: &Input| match input {
            Input::One(value) => value.numbers(),
            Input::List(rows) => [rows.len() as f64]
                .into_iter()
                .chain(rows.iter().flatten().flat_map(|it| it.numbers()))
                .collect(),
            Input::Corners(_) | Input::Mesh(_) => Vec::new(),
        };
        self.0.iter().flat_map(|(_, input)| numbers(input)).collect()
    }

    /// The same inputs, with their values read from a line such as [`Self::to_case`] gives.
    pub fn with_case(&self, line: &str) -> Result<Self, Problem> {
        const HELP: &str =
            "give the inputs' numbers in the order of the file, each list after its length";
        let mut words = line.split_whitespace();
        let mut next = |name: &str, size: usize| {
            let number = |_| {
                let word = words
                    .next()
                    .ok_or_else(|| Problem::new(format!("the numbers end in `{name}`"), HELP))?;
                let x = word.parse().map_err(|_| {
                    Problem::new(format!("`{}` is not a number", brief(word)), HELP)
                })?;
                limits::coordinate(x)
            };
            let numbers = (0..size).map(number).collect::<Result<Vec<_>, Problem>>()?;
            Quantity::from_numbers(&numbers)
                .ok_or_else(|| Problem::new(format!("`{name}` has no item to go by"), ""))
        };
        let mut inputs = self.clone();
        for (field, input) in &mut inputs.0 {
            match input {
                Input::One(value) => *value = next(field.name, value.numbers().len())?,
                Input::List(rows) => {
                    // An empty list has no shape. The size 0 makes `next` refuse any item for it.
                    let shape = rows.first().map_or(vec![0], |row| list::shape(row));
                    let length = next(field.name, 1)?.numbers()[0];
                    if length < 0.0 || length.fract() != 0.0 {
                        return Err(Problem::new(
                            format!("`{}` cannot have {length} items", field.name),
                            HELP,
                        ));
                    }
                    let row = |_| shape.iter().map(|&size| next(field.name, size)).collect();
                    *rows = Rc::new((0..length as usize).map(row).collect::<Result<_, _>>()?);
                }
                Input::Corners(_) | Input::Mesh(_) => {}
            }
        }
        match words.next() {
            Some(extra) => {
                Err(Problem::new(format!("`{}` comes after the last input", brief(extra)), HELP))
            }
            None => Ok(inputs),
        }
    }
}
