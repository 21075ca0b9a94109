//! The vectors and small functions that generated code stands on.
//!
//! A file of `library/` is cut into pieces at its `piece:` comments, and a program gets those that it
//! uses. `head` is always used, `notes` goes with reported values, and `main` is the harness.

use super::Language;

fn pieces(language: Language) -> Vec<(&'static str, &'static str)> {
    let source = language.pick([
        include_str!("library/library.py"),
        include_str!("library/library.rs"),
        include_str!("library/library.cpp"),
        include_str!("library/library.cs"),
        include_str!("library/library.js"),
    ]);
    let marker = if language == Language::Python { "# piece: " } else { "// piece: " };
    let pieces = source.split(marker).filter_map(|piece| piece.split_once('\n'));
    pieces.map(|(name, text)| (name.trim(), text.trim())).collect()
}

/// Empty where the language has it built in.
pub fn piece(language: Language, name: &str) -> &'static str {
    pieces(language).into_iter().find(|&(own, _)| own == name).map_or("", |(_, text)| text)
}

/// Whether the name stands in the code as a word of its own, and not after a dot.
pub fn is_used(code: &str, name: &str) -> bool {
    let is_letter = |c: char| c.is_alphanumeric() || c == '_';
    code.match_indices(name).any(|(at, _)| {
        let (before, after) = (&code[..at], &code[at + name.len()..]);
        let is_value = name.starts_with(char::is_uppercase) && !after.starts_with(is_letter);
        !before.ends_with(|c| is_letter(c) || c == '.') && (is_value || after.starts_with('('))
    })
}

/// The pieces that this code needs, and those that they need, in order. It has the `own` ones itself.
pub fn needed(language: Language, code: &str, own: &[String]) -> Vec<(&'static str, &'static str)> {
    let (mut code, mut needed) = (code.to_owned(), Vec::new());
    for (name, text) in pieces(language).into_iter().rev() {
        let is_function = !["imports", "head", "notes", "main"].contains(&name);
        if is_function && is_used(&code, name) && own.iter().all(|it| it != name) {
            code.extend(["\n", text]);
            needed.insert(0, (name, text));
        }
    }
    needed
}
