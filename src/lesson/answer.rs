//! Reads what a learner types.

use super::Choice;
use crate::input::Quantity;

/// `count` numbers, each a decimal with a point or a comma, a fraction or a percentage.
pub fn quantity(typed: &str, count: usize) -> Option<Quantity> {
    let typed = typed.rsplit('=').next()?.replace(['−', '–'], "-");
    let typed = typed.trim().trim_start_matches(['(', '[']).trim_end_matches([')', ']']);
    if count == 1 {
        // Spaces may stand around a sign or a slash, but "1 2" is not 12.
        let words = typed.split_whitespace().collect::<Vec<_>>();
        let joins =
            |pair: &[&str]| pair[0].ends_with(['/', '-', '+']) || pair[1].starts_with(['/', '%']);

        return number(&words.concat())
            .filter(|_| words.windows(2).all(joins))
            .map(Quantity::Number);
    }
    // A comma separates, unless that gives too many: then it is a decimal comma.
    let separators: [fn(char) -> bool; 2] =
        [|c| matches!(c, ',' | ';') || c.is_whitespace(), |c| c == ';' || c.is_whitespace()];
    separators.into_iter().find_map(|separator| {
        let words = typed
            .split(separator)
            .map(|word| word.trim_end_matches(','))
            .filter(|word| !word.is_empty());
        let numbers = words.map(number).collect::<Option<Vec<_>>>()?;
        Quantity::from_numbers(&numbers).filter(|_| numbers.len() == count)
    })
}

fn number(word: &str) -> Option<f64> {
    let decimal = |text: &str| text.replace(',', ".").parse::<f64>().ok();
    let x = match (word.split_once('/'), word.strip_suffix('%')) {
        (Some((top, bottom)), _) => decimal(top)? / decimal(bottom)?,
        (None, Some(percent)) => decimal(percent)? / 100.0,
        (None, None) => decimal(word)?,
    };
    x.is_finite().then_some(x)
}

/// By number, by text, or by the start of just one text.
pub fn choice<'a>(typed: &str, choices: &'a [Choice]) -> Option<&'a Choice> {
    let plain = |text: &str| text.trim().replace(['`', '\\'], "").replace('_', " ").to_lowercase();
    let typed = plain(typed);
    let numbered =
        typed.parse::<usize>().ok().and_then(|number| choices.get(number.checked_sub(1)?));
    let mut starts = choices.iter().filter(|choice| plain(&choice.text).starts_with(&typed));
    let whole = starts.clone().find(|choice| plain(&choice.text) == typed);
    numbered.or(whole).or_else(|| starts.next().filter(|_| starts.next().is_none()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::dvec2;

    #[test]
    fn a_half_can_be_typed_in_many_ways() {
        for typed in ["0.5", ".5", "0,5", "1/2", " 1 / 2 ", "−10/−20", "50%", "na = 0.5", "5e-1"]
        {
            assert_eq!(quantity(typed, 1), Some(Quantity::Number(0.5)), "{typed}");
        }
    }

    #[test]
    fn what_is_not_one_number_is_not_read() {
        for typed in ["", "1 2", "1/0", "nan", "inf", "1,2,3", "half"] {
            assert_eq!(quantity(typed, 1), None, "{typed}");
        }
    }

    #[test]
    fn a_comma_separates_unless_that_gives_too_many() {
        for typed in ["(0.5, 1)", "1/2,1", "0,5 1", "0,5; 1", "0,5, 1"] {
            assert_eq!(quantity(typed, 2), Some(dvec2(0.5, 1.0).into()), "{typed}");
        }
    }
}
