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
    let mut row = 1;
    for entry in &comparison.rows {
        let marker = if entry.differs { "▸" } else { " " };
        pen.put(inside, 0, row, &theme.span(format!("{marker} {}", entry.heading), Role::Plain));
        let mut height = 1;
        for (index, cell) in entry.cells.iter().enumerate() {
            let odd = entry.differs && *cell != entry.cells[0];
            // What is too long for its column goes on two rows, parted where its words or numbers are.
            let pieces: Vec<_> = if cell.chars().count() < width {
                vec![cell.as_str()]
            } else {
                cell.split_inclusive(['_', ',']).collect()
            };
            height = height.max(pieces.len());
            for (down, piece) in pieces.into_iter().enumerate() {
                let piece = if odd {
                    theme.bold(piece, Role::Second)
                } else {
                    theme.span(piece, Role::Plain)
                };
                pen.put(inside, column(index), row + down, &piece);
            }
        }
        row += height;
    }
    pen.caption(area, theme.span(format!(" {} ", comparison.summary()), Role::Plain));
}
