//! Keeps the `*` of `2*π*r` and `|v|*|w|`, which Markdown would take for emphasis.

use pulldown_cmark::{Event, Parser};

/// The text with a backslash before each `*` that is a times sign.
pub(super) fn escaped(markdown: &str) -> String {
    // A backslash would show in these, and a star means nothing there.
    let literal = Parser::new(markdown).into_offset_iter().filter_map(|(event, bytes)| {
        matches!(event, Event::Code(_) | Event::Html(_) | Event::InlineHtml(_)).then_some(bytes)
    });
    let mut literal = literal.peekable();
    let (mut text, mut at, mut open_stars) = (String::new(), 0, 0_usize);
    while let Some(c) = markdown[at..].chars().next() {
        let (before, rest) = markdown.split_at(at);
        let length = match literal.next_if(|bytes| bytes.start <= at) {
            Some(bytes) => bytes.end.saturating_sub(at),
            None if rest.starts_with("\\*") || rest.starts_with("\\\\") => 2,
            None if c == '*' => rest.len() - rest.trim_start_matches('*').len(),
            None => c.len_utf8(),
        };
        let (piece, after) = rest.split_at(length);
        at += length;
        if c == '*' && is_operator(before, piece, after, open_stars > 0) {
            text.push_str(&"\\*".repeat(length));
            continue;
        }
        if c == '*' && open_stars > 0 && before.ends_with(|c: char| !c.is_whitespace()) {
            open_stars = open_stars.saturating_sub(length);
        } else if c == '*' && after.starts_with(|c: char| !c.is_whitespace()) {
            open_stars += length;
        } else if rest.starts_with("\n\n") {
            open_stars = 0;
        }
        text.push_str(piece);
    }
    text
}

/// Emphasis cannot begin right after a factor, and does not end right before one.
fn is_operator(before: &str, stars: &str, after: &str, in_emphasis: bool) -> bool {
    let digits = after.strip_prefix(['-', '+', '.']).unwrap_or(after);
    let number_follows = digits.starts_with(|c: char| c.is_ascii_digit());
    let factor_follows =
        number_follows || after.starts_with(|c| is_symbol(c) || "([|√−`".contains(c));
    // A prime, a percent sign and the like belong to what they follow.
    let factor = before.strip_suffix(['\'', '′', '%', '°', '!', '.']).unwrap_or(before);
    let follows_factor =
        factor.ends_with(|c: char| is_symbol(c) || c.is_numeric() || ")]|`".contains(c));
    match stars {
        "*" => follows_factor && (factor_follows || !in_emphasis),
        // A power, as in `x**2`.
        "**" => follows_factor && number_follows && !in_emphasis,
        _ => false,
    }
}

/// A letter that can name a number. The scripts that are written without spaces are left out, as
/// their emphasis stands between two letters.
fn is_symbol(c: char) -> bool {
    c.is_alphabetic() && !matches!(c, '\u{e00}'..='\u{eff}' | '\u{2e80}'..='\u{ffff}')
}
