//! Points as engines print them: `(1.5, 2, 3)`, `Vector3(1.5f, 2f, 3f)`, `X=1.5 Y=2 Z=3` and their
//! kin.

use super::cells::number;

/// The names of vector types. They are never a point's label, so `pos: Vector3(…)` is labelled
/// `pos`.
const TYPES: [&str; 8] =
    ["vector", "vector3", "vector3d", "fvector", "vec", "vec3", "dvec3", "float3"];

#[derive(Default)]
pub struct Points {
    /// The word before each point, in lower case. It is empty where there is none.
    pub labels: Vec<String>,
    /// Their coordinates, and then the number after the word `alpha`, if there is one.
    pub cells: Vec<String>,
}

#[derive(PartialEq)]
enum Token<'a> {
    Word(&'a str),
    Number(&'a str),
    Open,
    Close,
    /// Anything else, such as the time `12:01:33`. It is no part of a point, and no label.
    Other,
}

/// Turns decimal commas into points. A comma between two digits is taken for one if something else
/// separates the numbers, as in `(1,50, 2,00, 3,00)` and `(1,5; 2; 3)`.
fn with_decimal_points(line: &str) -> String {
    let mend = |piece: &str| {
        let is_between_digits = |at: usize| {
            piece[..at].ends_with(|c: char| c.is_ascii_digit())
                && piece[at + 1..].starts_with(|c: char| c.is_ascii_digit())
        };
        let has_other_separators = piece.contains(';')
            || piece.matches(", ").count() == 2
            || piece.matches('=').count() >= 3 && piece.contains(' ');
        let has_decimal_commas = has_other_separators && !piece.contains('.');
        let letter =
            |(at, c)| if c == ',' && has_decimal_commas && is_between_digits(at) { '.' } else { c };
        piece.char_indices().map(letter).collect::<String>()
    };
    line.split_inclusive(['(', ')', '[', ']', '{', '}', '<', '>']).map(mend).collect()
}

fn tokens(line: &str) -> Vec<Token<'_>> {
    let (mut tokens, mut rest) = (Vec::new(), line);
    let is_part = |c: char| c.is_alphanumeric() || "_.+-−:/".contains(c);
    while let Some(c) = rest.chars().next() {
        let mut run = &rest[..rest.find(|c| !is_part(c)).unwrap_or(rest.len())];
        // In `x:1.5` the colon ends a word, and in `12:01:33` it ends nothing.
        if c.is_alphabetic() {
            run = run.split(':').next().unwrap_or(run);
        }
        tokens.extend(match c {
            '(' | '[' | '{' | '<' => Some(Token::Open),
            ')' | ']' | '}' | '>' => Some(Token::Close),
            ':' => None,
            _ if run.is_empty() => None,
            _ if number(run).is_some() => Some(Token::Number(run)),
            _ if c.is_alphabetic() => Some(Token::Word(run)),
            _ => Some(Token::Other),
        });
        rest = &rest[if run.is_empty() || c == ':' { c.len_utf8() } else { run.len() }..];
    }
    tokens
}

/// All the points in a line.
pub fn read(line: &str) -> Points {
    use Token::{Close, Number, Open, Word};
    let line = with_decimal_points(line);
    let (tokens, mut points, mut alpha) = (tokens(&line), Points::default(), None);
    let (mut rest, mut label) = (tokens.as_slice(), "");
    let is = |word: &str, wanted: &str| word.eq_ignore_ascii_case(wanted);
    while let [first, after @ ..] = rest {
        let point = match rest {
            [Open, Number(x), Number(y), Number(z), Close, after @ ..] => Some(([x, y, z], after)),
            [Word(a), Number(x), Word(b), Number(y), Word(c), Number(z), after @ ..]
                if is(a, "x") && is(b, "y") && is(c, "z") =>
            {
                Some(([x, y, z], after))
            }
            _ => None,
        };
        rest = point.map_or(after, |(_, after)| after);
        match (point, first, after) {
            (Some((numbers, _)), ..) => {
                points.labels.push(std::mem::take(&mut label).to_lowercase());
                points.cells.extend(numbers.map(|it| it.to_string()));
            }
            (_, Word(word), [Number(x), ..]) if is(word, "alpha") => alpha = Some(x.to_string()),
            (_, Word(word), _) if TYPES.iter().any(|it| is(word, it)) => {}
            (_, Word(word), _) => label = word,
            (_, Open, _) => {}
            _ => label = "",
        }
    }
    points.cells.extend(alpha);
    points
}
