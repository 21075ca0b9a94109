//! The four arithmetics side by side.

use ratatui::layout::Rect;

use super::Pen;
use crate::{
    explain::{Arithmetic, lab::Comparison},
    figure::Role,
    tui::stepper::Stepper,
};

pub fn draw(pen: &mut Pen<'_>, stepper: &Stepper, area: Rect) {
    let Some(comparison) = Comparison::new(&stepper.trace) else { return };
    let (inside, theme) = (pen.frame(area, "Four kinds of arithmetic"), pen.theme);
    let width = (usize::from(inside.width).saturating_sub(17) / 4).min(20);
    let column = |index: usize| 17 + index * width;
    for (index, arithmetic) in Arithmetic::ALL.into_iter().enumerate() {
        pen.put(inside, column(index), 0, &theme.bold(arithmetic.to_string(), Role::Plain));
    }
    for (row, entry) in (1..).zip(&comparison.rows) {
        let marker = if entry.differs { "▸" } else { " " };
        pen.put(inside, 0, row, &theme.span(format!("{marker} {}", entry.heading), Role::Plain));
        for (index, cell) in entry.cells.iter().enumerate() {
            let odd = entry.differs && *cell != entry.cells[0];
            let text: String =
                cell.chars().take(if index < 3 { width.saturating_sub(1) } else { 30 }).collect();
            pen.put(
                inside,
                column(index),
                row,
                &if odd { theme.bold(text, Role::Second) } else { theme.span(text, Role::Plain) },
            );
        }
    }
    pen.caption(area, theme.span(format!(" {} ", comparison.summary()), Role::Plain));
}
