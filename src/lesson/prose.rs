//! Markdown → paragraphs of styled spans, for every medium. Markup that is not understood stays text.

use pulldown_cmark::{Event, Parser, Tag, TagEnd};
use unicode_width::UnicodeWidthStr;

use crate::{figure::Role, input::text::inert_line};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Paragraph {
    /// A list item's bullet or number, and otherwise empty.
    pub marker: String,
    pub spans: Vec<Span>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Span {
    pub text: String,
    pub role: Role,
    pub bold: bool,
    pub italic: bool,
}

/// The colour of a name, if it has one.
pub type Palette<'a> = &'a dyn Fn(&str) -> Option<Role>;

pub fn parse(markdown: &str, palette: Palette<'_>) -> Vec<Paragraph> {
    let unindented = with_products(&unwrapped(markdown));
    let (mut paragraphs, mut current) = (Vec::new(), Paragraph::default());
    let (mut style, mut numbers, mut link) = (Span::default(), Vec::new(), String::new());
    for event in Parser::new(&unindented) {
        let mut push = |text: &str, all: bool| {
            current.spans.extend(coloured(&inert_line(text), &style, palette, all))
        };
        match event {
            Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => push(&text, false),
            Event::Code(code) => push(&code, true),
            Event::SoftBreak => push(" ", false),
            Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                link = dest_url.into_string()
            }
            Event::End(TagEnd::Link | TagEnd::Image) => push(&format!(" ({link})"), false),
            Event::Start(Tag::Emphasis) | Event::End(TagEnd::Emphasis) => style.italic ^= true,
            Event::Start(Tag::Strong) | Event::End(TagEnd::Strong) => style.bold ^= true,
            Event::Start(Tag::BlockQuote(_)) => push("> ", false),
            Event::Start(Tag::Paragraph) => {}
            block => {
                if !current.spans.is_empty() {
                    paragraphs.push(std::mem::take(&mut current));
                }
                match block {
                    Event::Start(Tag::Heading { .. }) | Event::End(TagEnd::Heading(_)) => {
                        style.bold ^= true
                    }
                    Event::Start(Tag::List(first)) => numbers.push(first),
                    Event::End(TagEnd::List(_)) => drop(numbers.pop()),
                    Event::Start(Tag::Item) => current.marker = marker(numbers.last_mut()),
                    _ => {}
                }
            }
        }
    }
    paragraphs.extend(Some(current).filter(|last| !last.spans.is_empty()));
    paragraphs
}

/// Undoes the layout that suits a RON file. Markdown would take its indentation for code, and a
/// sentence that happens to wrap before "1." or "+" for a list.
fn unwrapped(markdown: &str) -> String {
    let mut text = String::new();
    let mut mid_sentence = false;
    for line in markdown.lines().map(str::trim) {
        let misleads = ["1. ", "1) ", "+ ", "> "].iter().any(|start| line.starts_with(start));
        let joins = mid_sentence && misleads;
        text.push(if joins { ' ' } else { '\n' });
        text.push_str(line);
        mid_sentence =
            (joins || !misleads) && !line.is_empty() && !line.ends_with([':', '.', '?', '!', '*']);
    }
    text
}

/// Keeps the `*` of `2*3 + 4*5`, which Markdown would take for emphasis.
fn with_products(markdown: &str) -> String {
    let (mut text, mut in_code) = (String::new(), false);
    for (at, c) in markdown.char_indices() {
        in_code = in_code != (c == '`') && c != '\n';
        let follows =
            markdown[..at].ends_with(|c: char| c.is_ascii_alphanumeric() || ")]²".contains(c));
        if c == '*'
            && !in_code
            && follows
            && markdown[at + 1..]
                .starts_with(|c: char| c.is_ascii_alphanumeric() || "([−".contains(c))
        {
            text.push('\\');
        }
        text.push(c);
    }
    text
}

/// Markdown for part of a line, where "+" or "4." is not the start of a list.
pub fn inline(markdown: &str) -> String {
    let text = markdown.split_whitespace().collect::<Vec<_>>().join(" ");
    let (number, rest) = text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(0));
    let signs: &[char] = if number.is_empty() { &['+', '-', '*', '#'] } else { &['.', ')'] };
    let is_marker =
        rest.strip_prefix(signs).is_some_and(|after| after.is_empty() || after.starts_with(' '));
    if is_marker || text.starts_with('>') { format!("{number}\\{rest}") } else { text }
}

fn marker(list: Option<&mut Option<u64>>) -> String {
    let Some(Some(number)) = list else { return "•".into() };
    *number += 1;
    format!("{}.", *number - 1)
}

/// Gives the names in `text` their colours. Unless it is `all` formula, words like "a" and "end"
/// are taken for English.
pub fn coloured(text: &str, style: &Span, palette: Palette<'_>, all: bool) -> Vec<Span> {
    let in_word =
        |c: char| c.is_alphabetic() || c.is_ascii_digit() || matches!(c, '_' | '\'' | '’');
    let mut spans: Vec<Span> = Vec::new();
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        let (word, after) =
            rest.split_at(rest.find(|c| in_word(c) != in_word(first)).unwrap_or(rest.len()));
        let english = word.chars().all(|c| c.is_ascii_alphabetic())
            && !["na", "nb", "dist", "alpha"].contains(&word);
        let role = palette(word).filter(|_| all || !english).unwrap_or(style.role);
        match spans.last_mut() {
            Some(last) if last.role == role => last.text.push_str(word),
            _ => spans.push(Span { text: word.to_owned(), role, ..style.clone() }),
        }
        rest = after;
    }
    spans
}

impl Paragraph {
    /// Lines of at most `width` columns, with the marker hanging in front of the first.
    pub fn wrap(&self, width: usize) -> Vec<Vec<Span>> {
        let marker =
            if self.marker.is_empty() { String::new() } else { format!("{} ", self.marker) };
        let styled: Vec<_> =
            self.spans.iter().flat_map(|span| span.text.chars().map(move |c| (c, span))).collect();
        // "d = 2" and "(2, 1)" each read as one word.
        let at = |i: usize| styled.get(i).map_or(' ', |&(c, _)| c);
        let glued = |i: usize| {
            let (before, after) = (at(i.wrapping_sub(1)), at(i + 1));
            let in_point = before == ','
                && at(i.wrapping_sub(2)).is_ascii_digit()
                && (after.is_ascii_digit() || after == '−');
            at(i) == ' '
                && (in_point
                    || before == '='
                    || after == '=' && !at(i.wrapping_sub(1)).is_ascii_punctuation())
        };
        let text: String =
            (0..styled.len()).map(|i| if glued(i) { '\u{a0}' } else { at(i) }).collect();
        let options = textwrap::Options::new(width.saturating_sub(marker.width()).max(1))
            .word_splitter(textwrap::WordSplitter::NoHyphenation)
            .word_separator(if text.chars().any(|c| c > '\u{2e7f}') {
                textwrap::WordSeparator::UnicodeBreakProperties
            } else {
                textwrap::WordSeparator::AsciiSpace
            });

        let mut rest = styled.iter().peekable();
        let line = |(row, line): (usize, &std::borrow::Cow<'_, str>)| {
            while row > 0
                && !line.starts_with([' ', '\u{a0}'])
                && rest.next_if(|(c, _)| *c == ' ').is_some()
            {}
            let lead = if row == 0 { marker.clone() } else { " ".repeat(marker.width()) };
            let mut spans = vec![Span { text: lead, ..Span::default() }];
            let mut last: Option<&Span> = None;
            for &(c, span) in rest.by_ref().take(line.chars().count()) {
                match spans.last_mut().filter(|_| last.is_some_and(|last| std::ptr::eq(last, span)))
                {
                    Some(open) => open.text.push(c),
                    None => spans.push(Span {
                        text: c.into(),
                        role: span.role,
                        bold: span.bold,
                        italic: span.italic,
                    }),
                }
                last = Some(span);
            }
            spans
        };
        textwrap::wrap(&text, options).iter().enumerate().map(line).collect()
    }
}

/// Markdown as plain lines of at most `width` columns.
pub fn plain_lines(markdown: &str, width: usize) -> Vec<String> {
    let lines = parse(markdown, &|_| None).into_iter().flat_map(|paragraph| paragraph.wrap(width));
    lines.map(|spans| spans.into_iter().map(|span| span.text).collect()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lists_hang_and_points_stay_whole() {
        let lines = plain_lines("Go:\n    - from here to (2, 1)\n    - **back**", 18);
        assert_eq!(lines, ["Go:", "• from here to", "  (2, 1)", "• back"]);
    }

    #[test]
    fn a_sentence_that_wraps_before_a_number_is_no_list() {
        assert_eq!(
            plain_lines("at length\n  1. Then:\n  1. one\n  2. two", 80),
            ["at length 1. Then:", "1. one", "2. two"]
        );
    }

    #[test]
    fn maths_is_not_taken_for_markup() {
        assert_eq!(plain_lines("2*3 + x_1*(y) = *so*, `a*b`", 80), ["2*3 + x_1*(y) = so, a*b"]);
        for choice in ["+", "-", "4.", "- 3", "> 0", "4.5", "12"] {
            assert_eq!(plain_lines(&inline(choice), 80), [choice]);
        }
    }

    #[test]
    fn wide_scripts_wrap_by_display_width() {
        assert_eq!(plain_lines("二つの線分が交わる", 8), ["二つの線", "分が交わ", "る"]);
    }

    #[test]
    fn markup_and_escapes_stay_text() {
        let lines = plain_lines("x <b>y</b> &#27;[2J [go](javascript:x)", 80);
        assert_eq!(lines, ["x <b>y</b> \u{fffd}[2J go (javascript:x)"]);
    }

    #[test]
    fn only_names_get_a_colour() {
        let palette = |name: &str| ["a", "p1"].contains(&name).then_some(Role::First);
        let spans = parse("a walk on `a` from p1", &palette).remove(0).spans;
        let named: Vec<_> =
            spans.iter().filter(|s| s.role == Role::First).map(|s| &s.text).collect();
        assert_eq!(named, ["a", "p1"]);
    }
}
