//! Markdown → paragraphs of styled spans, for every medium. Markup that is not understood stays text.

mod blocks;
mod lines;
mod products;
#[cfg(test)]
mod tests;

use pulldown_cmark::{Event, Parser, Tag, TagEnd};
use unicode_width::UnicodeWidthStr;

use self::blocks::Block;
use crate::{figure::Role, input::text::inert_line};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Paragraph {
    /// A list item's bullet or number, and otherwise empty.
    pub marker: String,
    pub spans: Vec<Span>,
    /// Whether it is one line of a code block or a table, whose spaces count.
    pub preformatted: bool,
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
    let code = |line: &str| {
        Paragraph::preformatted(coloured(&inert_line(line), &Span::default(), palette, true))
    };
    let paragraphs = blocks::split(markdown).into_iter().flat_map(|block| match block {
        Block::Markdown(lines) => flowing(&lines::unwrapped(&lines), palette),
        Block::Code(lines) => lines.into_iter().map(code).collect(),
        Block::Table(rows) => table(&rows, palette),
    });
    paragraphs.collect()
}

/// Paragraphs and lists, which are wrapped to any width.
fn flowing(markdown: &str, palette: Palette<'_>) -> Vec<Paragraph> {
    let markdown = products::escaped(markdown);
    let (mut paragraphs, mut current) = (Vec::new(), Paragraph::default());
    let (mut style, mut numbers, mut link) = (Span::default(), Vec::new(), String::new());
    for event in Parser::new(&markdown) {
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

/// A line for each row, with the columns lined up.
fn table(rows: &[Vec<&str>], palette: Palette<'_>) -> Vec<Paragraph> {
    /// A longer cell pushes the rest of its own row along, and leaves the other rows alone.
    const WIDEST_COLUMN: usize = 60;
    const GAP: usize = 2;
    let cell = |text: &&str| -> Vec<Span> {
        let paragraphs = flowing(&inline(text), palette);
        paragraphs.into_iter().flat_map(|paragraph| paragraph.spans).collect()
    };
    let width = |cell: &[Span]| cell.iter().map(|span| span.text.width()).sum::<usize>();
    let rows: Vec<Vec<_>> = rows.iter().map(|row| row.iter().map(cell).collect()).collect();
    let mut widths = vec![0; rows.iter().map(Vec::len).max().unwrap_or(0)];
    for row in &rows {
        for (widest, cell) in widths.iter_mut().zip(row) {
            *widest = width(cell).clamp(*widest, WIDEST_COLUMN);
        }
    }
    let has_header = rows.get(1).is_some_and(Vec::is_empty);
    let line = |(index, row): (usize, Vec<Vec<Span>>)| {
        let (mut spans, mut padding) = (Vec::new(), 0);
        for (cell, widest) in row.into_iter().zip(&widths) {
            spans.push(Span { text: " ".repeat(padding), ..Span::default() });
            padding = widest.saturating_sub(width(&cell)) + GAP;
            let bold = has_header && index == 0;
            spans.extend(cell.into_iter().map(|span| Span { bold: bold || span.bold, ..span }));
        }
        Paragraph::preformatted(spans)
    };
    rows.into_iter().filter(|row| !row.is_empty()).enumerate().map(line).collect()
}

/// Markdown for part of a line, where "+" or "4." is not the start of a list.
pub fn inline(markdown: &str) -> String {
    let text = markdown.split_whitespace().collect::<Vec<_>>().join(" ");
    let (number, rest) = text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(0));
    let signs: &[char] = if number.is_empty() { &['+', '-', '*', '#'] } else { &['.', ')'] };
    let is_marker =
        rest.strip_prefix(signs).is_some_and(|after| after.is_empty() || after.starts_with(' '));
    if is_marker || text.starts_with('>') || text.starts_with("---") {
        format!("{number}\\{rest}")
    } else {
        text
    }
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
    fn preformatted(spans: Vec<Span>) -> Self {
        Self { marker: String::new(), spans, preformatted: true }
    }

    /// Lines of at most `width` columns, with the marker hanging in front of the first. The rest of
    /// a preformatted line that is too long is indented, so that it is not taken for the next.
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
        let indent = if self.preformatted && text.width() > width { 2 } else { marker.width() };
        let options = textwrap::Options::new(width.saturating_sub(indent).max(1))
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
            let lead = if row == 0 { marker.clone() } else { " ".repeat(indent) };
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
