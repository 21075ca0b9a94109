//! The worked formula, and the decision.

use ratatui::{layout::Rect, text::Line};
use unicode_width::UnicodeWidthStr;

use crate::{explain::Working, figure::Role, scene::Stage, tui::theme::Theme};

/// The lines for a pane of this size: one stage a line if they fit, and else run together.
pub fn lines(theme: Theme, stage: &Stage, pane: Rect) -> Vec<Line<'static>> {
    let (width, room) = (
        usize::from(pane.width).saturating_sub(4).max(8),
        usize::from(pane.height).saturating_sub(2),
    );
    let (step, palette) = (&stage.step, |name: &str| stage.role(name));
    let laid_out = |packed: bool| {
        let rows = step.working.iter().flat_map(|working| rows(theme, working, width, packed));
        let mut lines: Vec<Line<'_>> =
            rows.map(|row| theme.formula(&row, &palette).into()).collect();
        if let Some(decision) = &step.decision {
            lines.extend((!packed && !lines.is_empty()).then(Line::default));
            let (question, answer) =
                (theme.glyphs.spell(&decision.question), theme.glyphs.spell(&decision.answer()));
            let texts = if question.width() + 1 + answer.width() <= width {
                vec![format!("{question} {answer}")]
            } else {
                vec![question, answer]
            };
            let wrapped = texts.iter().flat_map(|text| textwrap::wrap(text, width));
            lines.extend(wrapped.map(|row| Line::from(theme.bold(row, Role::Plain))));
        }
        lines
    };
    // Three rows are kept for the values if packing can free them.
    let spread = laid_out(false);
    if spread.len() + 3 <= room { spread } else { laid_out(true) }
}

fn rows(theme: Theme, working: &Working, width: usize, packed: bool) -> Vec<String> {
    let name = theme.glyphs.spell(&working.name);
    let stages: Vec<_> = working
        .stages()
        .map(|(sign, text)| theme.glyphs.spell(&format!("{sign} {text}")))
        .collect();
    // The equals signs line up under the first, unless that would make a line too long.
    let widest = stages.iter().map(|stage| stage.width()).max().unwrap_or(0);
    let indent = " ".repeat(if name.width() + 1 + widest <= width {
        name.width() + 1
    } else {
        name.width().min(1) + 1
    });
    let mut rows = vec![name];
    for (index, stage) in stages.iter().enumerate() {
        match rows
            .last_mut()
            .filter(|row| (packed || index == 0) && row.width() + 1 + stage.width() <= width)
        {
            Some(row) => *row = format!("{row} {stage}"),
            None => rows.extend(broken(stage, &indent, width)),
        }
    }
    rows
}

/// A stage that is too long is broken before an operator, and never inside a point.
fn broken(stage: &str, indent: &str, width: usize) -> Vec<String> {
    let glued: String = [", ", "+ ", "− ", "- ", "× ", "x ", "/ "]
        .iter()
        .fold(stage.to_owned(), |text, tie| text.replace(tie, &tie.replace(' ', "\u{a0}")));
    let glued = if glued.split(' ').any(|word| word.width() + indent.len() + 2 > width) {
        stage.to_owned()
    } else {
        glued
    };
    let hanging = format!("{indent}  ");
    let options = textwrap::Options::new(width)
        .initial_indent(indent)
        .subsequent_indent(&hanging)
        .word_separator(textwrap::WordSeparator::AsciiSpace)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::wrap(&glued, options).into_iter().map(|row| row.replace('\u{a0}', " ")).collect()
}
