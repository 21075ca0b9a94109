//! Finds each label a place beside its point, on as little ink as possible and on no other label.

use glam::IVec2;
use unicode_width::UnicodeWidthStr;

use super::{CELL, Glyphs, Raster, Role, raster::Layer};
use crate::geometry::DVec2;

#[derive(Clone, Debug, PartialEq)]
pub struct Label {
    pub text: String,
    pub column: usize,
    pub row: usize,
    pub role: Role,
}

/// A label with no room near its point is left out, rather than put where it would mislead.
pub(super) fn place(
    wanted: &[(String, DVec2, Role)],
    raster: &Raster,
    glyphs: Glyphs,
) -> Vec<Label> {
    let mut placed: Vec<Label> = Vec::new();
    for (text, at, role) in wanted {
        let (text, cell) = (glyphs.spell(text), (*at / CELL).as_ivec2());
        let width = text.width() as i32;
        // Nearest first: beside, above and below, the corners, then one step further out.
        let columns = [2, -width - 1, -width / 2, 1, -width, 3, -width - 2];
        let spots =
            [(0, 0), (1, 0), (2, -1), (2, 1), (3, -1), (4, -1), (3, 1), (4, 1), (3, 0), (4, 0)];
        let further = [(5, 0), (6, 0), (0, -1), (1, -1), (0, 1), (1, 1), (2, -2), (2, 2)];
        let best =
            (0..).zip(spots.into_iter().chain(further)).filter_map(|(rank, (across, down))| {
                let column = usize::try_from(cell.x + columns[across]).ok()?;
                let row = usize::try_from(cell.y + down).ok()?;
                let label = Label { text: text.clone(), column, row, role: *role };
                Some((rank + cost(&label, cell, raster, &placed)?, label))
            });
        placed.extend(best.min_by_key(|(cost, _)| *cost).map(|(_, label)| label));
    }
    placed
}

/// How much the label would hide, if it may go there at all.
fn cost(label: &Label, own: IVec2, raster: &Raster, placed: &[Label]) -> Option<u32> {
    let end = label.column + label.text.width();
    let within = |other: &Label, gap: usize| {
        other.row == label.row
            && other.column <= end + gap
            && label.column <= other.column + other.text.width() + gap
    };
    if end > raster.columns
        || label.row >= raster.rows
        || placed.iter().any(|other| within(other, 0))
    {
        return None;
    }
    let hidden = (label.column..end).map(|column| match raster.layer(column, label.row) {
        Layer::Empty | Layer::Fill => Some(0),
        Layer::Backdrop => Some(3),
        Layer::Line => Some(9),
        Layer::Symbol => None,
    });
    // Right beside a symbol or another label, it would be read as part of that.
    let beside = [label.column.checked_sub(1), Some(end).filter(|&end| end < raster.columns)];
    let symbols = beside
        .into_iter()
        .flatten()
        .filter(|&column| raster.layer(column, label.row) == Layer::Symbol);
    let crowded = 7 * placed.iter().filter(|other| within(other, 1)).count()
        + symbols
            .map(|column| if own == IVec2::new(column as i32, label.row as i32) { 2 } else { 12 })
            .sum::<usize>();
    Some(hidden.sum::<Option<u32>>()? + crowded as u32)
}
