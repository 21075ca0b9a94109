//! The comment at the top of an exercise that tells a learner how to fill it in.

use super::{Language, files::paragraph, syntax::comment};

/// What to do with this starter, and how the signs in its hints are typed.
pub fn instructions(starter: &str, language: Language) -> Vec<String> {
    let hints: Vec<_> = starter
        .lines()
        .filter(|it| it.contains("TODO"))
        .filter_map(|it| Some(it.split_once(language.comment())?.1))
        .collect();
    let (no, is_python) = (language.truth(false), language == Language::Python);
    let tests = if starter.contains("TODO: ") {
        format!(", and each `{no}` with the test beside it")
    } else {
        String::new()
    };
    let task = format!(
        "Replace each TODO or TODO_VECTOR with the formula beside it{tests}. Then save. The `note` lines send your values to geostep, which checks them. Type the signs like this:"
    );
    let vectors = if language == Language::Js {
        "for vectors: u.plus(w), u.minus(w), u.times(k), u.over(k)"
    } else {
        "vectors take + - * / as numbers do"
    };
    // Each sign that a hint may have, and its line in the key.
    let signs = [
        ("−", "a − b     a - b"),
        ("·", "a·b       a * b, but dot(u, w) between two vectors"),
        ("×", "u × w     cross(u, w), or cross2(u, w) in 2D"),
        ("|", "|u|       length(u), or abs(x) for a number"),
        ("²", "r²        r * r"),
        ("√", "√x        sqrt(x)"),
        (" = ", "a = b     a == b, in a test"),
        ("≠", "a ≠ b     a != b"),
        ("≤", "a ≤ b     a <= b"),
        ("≥", "a ≥ b     a >= b"),
        (
            "not ",
            if is_python {
                "not x     not (x)"
            } else {
                "not x     !(x), and a ≤ b ≤ c is a <= b && b <= c"
            },
        ),
        (" and ", if is_python { "x and y   x and y" } else { "x and y   x && y" }),
    ];
    let used = signs
        .into_iter()
        .filter(|(sign, _)| hints.iter().any(|hint| hint.contains(sign)))
        .map(|(_, typed)| typed);
    let has_vectors = starter.contains("TODO_VECTOR") || language == Language::Js;
    let key = used
        .chain(has_vectors.then_some(vectors))
        .map(|line| format!("{}    {line}", language.comment()));
    [comment(language, "")].into_iter().chain(paragraph(language, &task)).chain(key).collect()
}
