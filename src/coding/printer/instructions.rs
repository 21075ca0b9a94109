//! The comment at the top of an exercise that tells a learner how to fill it in.

use super::{
    Language,
    syntax::{comment, paragraph},
};
use crate::{language::program::Help, source::text::capitalised};

/// What to do with this starter, and how to type it.
pub fn instructions(starter: &str, help: Help, language: Language) -> Vec<String> {
    let no = language.truth(false);
    let (yes, marked) =
        (language.truth(true), || starter.lines().filter(|it| it.contains("TODO: ")));
    let tests = if marked().next().is_none() {
        String::new()
    } else if marked().all(|line| line.contains(no)) {
        format!(", and each `{no}` with the test beside it")
    } else if marked().all(|line| line.contains(no) || line.contains(yes)) {
        format!(", and each `{yes}` or `{no}` with the test beside it")
    } else {
        ", and complete each other line that is marked TODO".to_owned()
    };
    let asks = marked().any(|line| line.ends_with("if so") || line.ends_with("if not"));
    let answers = match asks {
        true => {
            " “If so” wants the test for a yes to the question above it, and “if not” for a no."
        }
        false => "",
    };
    let noting = "The `note` lines send your values to geostep, which checks them.";
    let helpers = "You have sqrt, abs, min, max, and length and unit for a Vector, whose parts are .x, .y and .z.";
    let task = match help {
        Help::Formulas => format!(
            "Replace each TODO or TODO_VECTOR with the formula beside it{tests}. Then save. {noting} Type the signs like this:"
        ),
        Help::Words => format!(
            "Replace each TODO or TODO_VECTOR with a formula, and complete each line that is marked TODO.{answers} Then save. {noting} {helpers}"
        ),
        Help::Signature => format!("Write the function, and save. {helpers}"),
    };
    let key = match help {
        Help::Signature => paragraph(language, &capitalised(&format!("{}.", vectors(language)))),
        _ => key(starter, language),
    };
    [vec![comment(language, "")], paragraph(language, &task), key].concat()
}

fn vectors(language: Language) -> &'static str {
    match language {
        Language::Js => "for vectors: u.plus(w), u.minus(w), u.times(k), u.over(k)",
        _ => "vectors take + - * / as numbers do",
    }
}

/// How the signs in a starter's formulas are typed.
pub fn key(starter: &str, language: Language) -> Vec<String> {
    let hints: Vec<_> = starter
        .lines()
        .filter(|it| it.contains("TODO"))
        .filter_map(|it| Some(it.split_once(language.comment())?.1))
        .collect();
    let is_python = language == Language::Python;
    let choice = match language {
        Language::Python => "if x then a else b is a if x else b",
        Language::Rust => "if x then a else b is if x { a } else { b }",
        Language::Cpp | Language::Csharp | Language::Js => "if x then a else b is x ? a : b",
    };
    // Each sign that a hint may have, and its line in the key.
    let signs = [
        ("−", "a − b     a - b"),
        ("·", "a·b       a * b, but dot(u, w) between two vectors"),
        ("×", "u × w     cross(u, w), or cross2(u, w) in 2D"),
        ("|", "|u|       length(u), or abs(x) for a number"),
        ("²", "r²        r * r"),
        ("^", "x^y       pow(x, y)"),
        ("π", "π         PI"),
        ("√", "√x        sqrt(x)"),
        (" = ", "a = b     a == b, in a test"),
        ("≠", "a ≠ b     a != b"),
        ("≤", "a ≤ b     a <= b"),
        ("≥", "a ≥ b     a >= b"),
        ("not ", if is_python { "not x     not (x)" } else { "not x     !(x)" }),
        (" and ", if is_python { "x and y   x and y" } else { "x and y   x && y" }),
        (" or ", if is_python { "x or y    x or y" } else { "x or y    x || y" }),
        (" then ", choice),
    ];
    // C++ and JavaScript accept `a <= b <= c`, and mean something else by it.
    let needs_chain = !is_python && hints.iter().any(|hint| has_chain(hint));
    let used = signs
        .into_iter()
        .filter(|(sign, _)| hints.iter().any(|hint| hint.contains(sign)))
        .map(|(_, typed)| typed)
        .chain(needs_chain.then_some("a ≤ b ≤ c is a <= b && b <= c"));
    let has_vectors = starter.contains("TODO_VECTOR") || language == Language::Js;
    let lines = used.chain(has_vectors.then_some(vectors(language)));
    lines.map(|line| format!("{}    {line}", language.comment())).collect()
}

/// Whether a hint compares three things in a row, as `0 ≤ s < 1` does.
fn has_chain(hint: &str) -> bool {
    let is_relation = |word: &&str| ["<", "≤", "=", "≠", "≥", ">"].contains(word);
    let words: Vec<_> = hint.split(' ').collect();
    words
        .split(|word| ["and", "or", "then", "else"].contains(word))
        .any(|test| test.iter().copied().filter(is_relation).count() > 1)
}
