//! Numbers as a person would write them.

use crate::input::Quantity;

/// A short form: exact where six digits do it, and else rounded to four.
pub fn short(x: f64) -> String {
    let exact = without_noise(x);
    if significant(&exact) <= 6 { exact } else { digits(x, to_hundredths(x).max(4)) }
}

/// How many digits the numbers in a line of working get.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Precision(Option<usize>);

impl Precision {
    /// What `attempt` gives at the lowest precision with which it is content, or else at the highest.
    pub fn least<T>(attempt: impl Fn(Self) -> (T, bool)) -> T {
        let ladder = [None].into_iter().chain([6, 8, 10, 12, 15].map(Some));
        let content = ladder.map(|digits| attempt(Self(digits))).find(|&(_, content)| content);
        content.unwrap_or_else(|| attempt(Self(Some(17)))).0
    }

    fn number(self, x: f64) -> String {
        self.0.map_or_else(|| short(x), |count| digits(x, count.max(to_hundredths(x))))
    }

    /// The quantity as a reader of its text would take it, and that text.
    pub fn quantity(self, quantity: Quantity) -> (Quantity, String) {
        let numbers = if self.0.is_none() { coordinates(quantity) } else { quantity.numbers() };
        let texts: Vec<_> = numbers.into_iter().map(|x| self.number(x)).collect();
        let read: Vec<_> =
            texts.iter().filter_map(|text| text.replace('−', "-").parse().ok()).collect();
        let text =
            if texts.len() == 1 { texts.concat() } else { format!("({})", texts.join(", ")) };
        (Quantity::from_numbers(&read).unwrap_or(quantity), text)
    }

    /// Whether it loses digits that are more than rounding noise.
    pub fn cuts(self, quantity: Quantity) -> bool {
        coordinates(quantity).into_iter().any(|x| self.number(x).len() < without_noise(x).len())
    }
}

/// Whether someone who works out `got` would take it for the `truth` as that is shown: alike to a
/// part in a thousand, and to the hundredths that a large number is shown with.
pub fn agrees(got: Quantity, truth: Quantity) -> bool {
    let (got, truth) = (got.numbers(), truth.numbers());
    let largest = truth.iter().fold(0.0, |most: f64, x| most.max(x.abs()));
    let near = |(got, truth): (&f64, &f64)| {
        let size = truth.abs().max(largest / 10.0);
        (got - truth).abs()
            <= (1e-3 * size).min(if size < 1e15 { 0.02 + 1e-14 * size } else { size })
    };
    got.len() == truth.len() && got.iter().zip(&truth).all(near)
}

/// Whether [`short`] loses digits of `x` that are more than rounding noise.
pub fn is_rounded(x: f64) -> bool {
    short(x) != without_noise(x)
}

fn without_noise(x: f64) -> String {
    digits(x, to_hundredths(x).max(12))
}

/// The digits that show all of the whole part and two decimals, while f64 has that many.
fn to_hundredths(x: f64) -> usize {
    if x.abs() < 1e15 { x.abs().log10().floor().max(0.0) as usize + 3 } else { 0 }
}

/// A fraction of a path or a segment, which is shown as 1 only if it is 1.
pub fn fraction(x: f64) -> String {
    let shown = apart(x, 1.0);
    if x < 0.0 { format!("({shown})") } else { shown }
}

/// [`short`], with as many more digits as it takes to tell `x` from `other`.
pub fn apart(x: f64, other: f64) -> String {
    if x == other || short(x) != short(other) {
        return short(x);
    }
    digits(x, (5..17).find(|&n| digits(x, n) != digits(other, n)).unwrap_or(17))
}

/// `x` rounded to so many significant digits, without trailing zeros and never as −0.
pub fn digits(x: f64, count: usize) -> String {
    let rounded = rounded(x, count);
    let text = match rounded.abs() {
        0.0 => "0".to_owned(),
        1e-5..1e15 => format!("{rounded}"),
        _ => format!("{rounded:e}"),
    };
    text.replace('-', "−")
}

/// To so many significant digits.
pub fn rounded(x: f64, count: usize) -> f64 {
    format!("{x:.*e}", count.saturating_sub(1)).parse().unwrap_or(x)
}

fn significant(number: &str) -> usize {
    let mantissa = number.split('e').next().unwrap_or(number).replace(['−', '.'], "");
    mantissa.trim_matches('0').len()
}

/// 0 for what is only the rounding noise of numbers the size of `scale`.
pub fn tidy(x: f64, scale: f64) -> f64 {
    if x.abs() < 1e-14 * scale { 0.0 } else { x }
}

/// A number that follows an operator: in parentheses when negative.
pub fn factor(x: f64) -> String {
    if x < 0.0 { format!("({})", short(x)) } else { short(x) }
}

/// The coordinates of a point or vector. In 3D, where normals and projections are rounded, a long
/// number that is nothing beside the largest is their noise, and is 0.
pub fn coordinates(quantity: impl Into<Quantity>) -> Vec<f64> {
    match quantity.into() {
        Quantity::Spatial(p) => {
            let noise = |x: f64| tidy(x, p.abs().max_element()) == 0.0 && x != 0.0 && is_rounded(x);
            p.to_array().map(|x| if noise(x) { 0.0 } else { x }).into()
        }
        other => other.numbers(),
    }
}

/// Owns up when two terms as shown would cancel, and the true ones do not.
pub fn hidden_digits(difference: f64, term: f64) -> &'static str {
    let cancels = difference != 0.0 && difference.abs() < 1e-4 * term.abs();
    if cancels { " The two products differ only in digits that are not shown." } else { "" }
}

/// `0.5`, `(2, 1)` or `(0, 1, 0)`.
pub fn show(quantity: impl Into<Quantity>) -> String {
    match coordinates(quantity).as_slice() {
        [x] => short(*x),
        numbers => format!("({})", joined(numbers.iter().map(|&x| short(x)), ", ")),
    }
}

/// A dot product written out: `1·0 + (−4)·1 + 0·0`.
pub fn dot<T: Into<Quantity>>(u: T, w: T) -> String {
    let pairs = coordinates(u).into_iter().zip(coordinates(w));
    joined(pairs.map(|(a, b)| format!("{}·{}", factor(a), factor(b))), " + ")
}

/// A squared length written out: `3² + (−4)²`.
pub fn squares(u: impl Into<Quantity>) -> String {
    joined(coordinates(u).into_iter().map(|x| format!("{}²", factor(x))), " + ")
}

/// A 2D cross product written out: `4·(−4) − 2·2`.
pub fn cross(u: glam::DVec2, w: glam::DVec2) -> String {
    format!("{}·{} − {}·{}", factor(u.x), factor(w.y), factor(u.y), factor(w.x))
}

pub fn joined(items: impl IntoIterator<Item = String>, separator: &str) -> String {
    items.into_iter().collect::<Vec<_>>().join(separator)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_short() {
        let cases = [
            (0.1 + 0.2, "0.3"),
            (-0.0, "0"),
            (-20.0, "−20"),
            (1.0 / 3.0, "0.3333"),
            (0.499999, "0.499999"),
            (6000000.01, "6000000.01"),
            (-8e-6, "−8e−6"),
            (1e30 / 3.0, "3.333e29"),
            (1000000002.0, "1000000002"),
            (1e14 + 1.0, "100000000000001"),
        ];
        for (x, shown) in cases {
            assert_eq!(short(x), shown);
        }
    }

    #[test]
    fn only_noise_is_dropped_beside_a_large_coordinate() {
        assert_eq!(show(glam::dvec2(5e15, 1.0 / 3.0)), "(5e15, 0.3333)");
        assert_eq!(show(glam::dvec3(5e15, 2.0, 0.0)), "(5e15, 2, 0)");
        assert_eq!(show(glam::dvec3(1.0, 0.1 + 0.2 - 0.3, 0.0)), "(1, 0, 0)");
    }

    #[test]
    fn near_numbers_get_the_digits_that_part_them() {
        assert_eq!(apart(1.0 + 1e-9, 1.0), "1.000000001");
        assert_eq!(apart(1.0 - f64::EPSILON, 1.0), "0.9999999999999998");
        assert_eq!(apart(0.5, 1.0), "0.5");
    }
}
