//! The step as lines of code, under its working.

use ratatui::text::Line;

use crate::{
    code::{self, Language},
    figure::Role,
    scene::Stage,
    tui::theme::Theme,
};

/// For a pane of this width. A long line goes on further in.
pub fn lines(theme: Theme, stage: &Stage, language: Language, width: u16) -> Vec<Line<'static>> {
    let lines = code::of_step(&stage.trace.scene, stage.step.id, language);
    if lines.is_empty() {
        return vec![theme.span("There is no code for this step.", Role::Faint).into()];
    }
    let wrapped = |line: &String| {
        let hanging = " ".repeat(line.len() - line.trim_start().len() + 4);
        let options = textwrap::Options::new(usize::from(width).saturating_sub(4).max(12))
            .subsequent_indent(&hanging)
            .word_separator(textwrap::WordSeparator::AsciiSpace)
            .word_splitter(textwrap::WordSplitter::NoHyphenation);
        let rows = textwrap::wrap(line, options);
        rows.iter()
            .map(|row| theme.formula(row, &|name| stage.role(name)).into())
            .collect::<Vec<_>>()
    };
    lines.iter().flat_map(wrapped).collect()
}
