//! What goes over the screen: the keys, from the key table; or a lesson's errors.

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

const COLUMN: usize = 38;

/// Every key that works where the user is, in as many columns as fit.
pub fn lines(app: &App, width: u16) -> Vec<Line<'static>> {
    let (theme, mode) = (app.theme, app.mode_below());
    // The plot is for the next quadratic, even if this step has none.
    let probe = |binding: &&Binding| match binding.action() {
        Action::Show(Show::Plot) => Action::View,
        action => action,
    };
    let refused = |binding: &&Binding| {
        app.stepper().is_some_and(|stepper| stepper.refusal(probe(binding)).is_some())
    };
    let bindings: Vec<_> =
        TABLE.iter().filter(|binding| binding.modes.contains(&mode) && !refused(binding)).collect();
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
