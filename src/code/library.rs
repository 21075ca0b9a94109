//! The vectors and small functions that generated code stands on.
//!
//! A file of `library/` is cut into pieces at its `piece:` comments, and a program gets those that
//! it uses. Four pieces are always there: `imports`, the vector type in `head`, the reporting of
//! values in `notes`, and the harness in `main`.

use super::Language;

#[derive(Clone, Copy)]
pub struct Piece {
    pub name: &'static str,
    pub code: &'static str,
}

fn pieces(language: Language) -> Vec<Piece> {
    let source = language.pick([
        include_str!("library/library.py"),
        include_str!("library/library.rs"),
        include_str!("library/library.cpp"),
        include_str!("library/library.cs"),
        include_str!("library/library.js"),
    ]);
    let marker = if language == Language::Python { "# piece: " } else { "// piece: " };
    let pieces = source.split(marker).filter_map(|piece| piece.split_once('\n'));
    pieces.map(|(name, code)| Piece { name: name.trim(), code: code.trim() }).collect()
}

/// The code of a piece. It is empty where the language has the same thing built in.
pub fn piece(language: Language, name: &str) -> &'static str {
    pieces(language).into_iter().find(|piece| piece.name == name).map_or("", |piece| piece.code)
}

/// Whether the code calls a function of this name, or uses a constant or type of this name, which
/// starts with a capital. A method or a field does not count.
pub fn is_used(code: &str, name: &str) -> bool {
    let is_letter = |c: char| c.is_alphanumeric() || c == '_';
    code.match_indices(name).any(|(at, _)| {
        let (before, after) = (&code[..at], &code[at + name.len()..]);
        let is_value = name.starts_with(char::is_uppercase) && !after.starts_with(is_letter);
        !before.ends_with(|c| is_letter(c) || c == '.') && (is_value || after.starts_with('('))
    })
}

/// The pieces that this code needs, and those that they need, in the library's order. Those that
/// the code defines itself, named in `own`, are left out.
pub fn needed(language: Language, code: &str, own: &[String]) -> Vec<Piece> {
    let (mut code, mut needed) = (code.to_owned(), Vec::new());
    // A piece uses only those before it, so one pass from the end finds them all.
    for piece in pieces(language).into_iter().rev() {
        let name = piece.name;
        let is_function = !["imports", "head", "notes", "main"].contains(&name);
        if is_function && is_used(&code, name) && own.iter().all(|it| it != name) {
            code.extend(["\n", piece.code]);
            needed.insert(0, piece);
        }
    }
    needed
}
