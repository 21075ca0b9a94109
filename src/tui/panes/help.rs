//! What goes over the screen: the keys, from the key table; or a lesson's errors.

use ratatui::text::Line;

use crate::{
    figure::Role,
    scene::problem::Problems,
    tui::{app::App, keys::TABLE, theme::Theme},
};

const COLUMN: usize = 38;

/// Every key that works where the user is, in as many columns as fit.
pub fn lines(app: &App, width: u16) -> Vec<Line<'static>> {
    let (theme, mode) = (app.theme, app.mode_below());
    let bindings: Vec<_> = TABLE.iter().filter(|binding| binding.modes.contains(&mode)).collect();
    let rows = bindings.len().div_ceil((usize::from(width) / COLUMN).max(1));
    let mut lines = vec![Line::default(); rows];
    for (index, binding) in bindings.into_iter().enumerate() {
        // One that has no use on this step is still listed, but faintly.
        let useless =
            app.stepper().is_some_and(|stepper| stepper.refusal(binding.action()).is_some());
        let (line, role) =
            (&mut lines[index % rows], if useless { Role::Faint } else { Role::Plain });
        line.push_span(" ".repeat((index / rows * COLUMN).saturating_sub(line.width())));
        line.push_span(theme.bold(format!("{:9} ", theme.glyphs.spell(binding.label)), role));
        line.push_span(theme.span(binding.help, role));
    }
    lines
}

pub fn problems(theme: Theme, problems: &Problems, width: u16) -> Vec<Line<'static>> {
    let text = theme.glyphs.spell(&problems.to_string());
    let rows = text.lines().flat_map(|line| textwrap::wrap(line, usize::from(width).max(1)));
    rows.map(|row| {
        if row.starts_with("error") {
            theme.bold(row, Role::Second)
        } else {
            theme.span(row, Role::Plain)
        }
        .into()
    })
    .collect()
}
