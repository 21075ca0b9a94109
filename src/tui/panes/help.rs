//! The text of the overlays: the keys from the key table, or a list of problems.

use ratatui::text::Line;

use crate::{
    explain::Show,
    figure::Role,
    input::problem::Problems,
    tui::{
        app::App,
        keys::{Action, Binding, TABLE},
        theme::Theme,
    },
};

/// The width of one column of keys. Two fit on a standard screen.
const COLUMN: usize = 38;

/// Every key that works where the user is, in as many columns as fit.
pub fn lines(app: &App, width: u16) -> Vec<Line<'static>> {
    let (theme, mode) = (app.theme, app.mode_below());
    let is_listed = |binding: &&Binding| {
        let Some(stepper) = app.stepper() else { return true };
        // In 3D the plot's key is always listed, as a later step may have a plot where this has none.
        let may_plot_later =
            binding.action() == Action::Show(Show::Plot) && stepper.stage.trace.spec().spatial;
        may_plot_later || stepper.refusal(binding.action()).is_none()
    };
    let bindings: Vec<_> =
        TABLE.iter().filter(|binding| binding.modes.contains(&mode)).filter(is_listed).collect();
    let rows = bindings.len().div_ceil((usize::from(width) / COLUMN).max(1));
    let mut lines = vec![Line::default(); rows];
    for (index, binding) in bindings.into_iter().enumerate() {
        let line = &mut lines[index % rows];
        line.push_span(" ".repeat((index / rows * COLUMN).saturating_sub(line.width())));
        line.push_span(
            theme.bold(format!("{:9} ", theme.glyphs.spell(binding.label)), Role::Plain),
        );
        line.push_span(theme.span(binding.help, Role::Plain));
    }
    lines
}

pub fn problems(theme: Theme, problems: &Problems, width: u16) -> Vec<Line<'static>> {
    let text = theme.glyphs.spell(&problems.to_string());
    let rows = text.lines().flat_map(|line| textwrap::wrap(line, usize::from(width).max(1)));
    let styled = |row: &str| {
        if row.starts_with("error") {
            theme.bold(row, Role::Second)
        } else {
            theme.span(row, Role::Plain)
        }
    };
    rows.map(|row| styled(&row).into()).collect()
}
