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

/// What it costs a label to slide one place along its line. Hiding a cell of a line costs more.
const SLIDE: usize = 2;

/// A label with no room near its point is left out, rather than put where it would mislead.
pub(super) fn place(
    wanted: &[(String, Vec<DVec2>, Role)],
    raster: &Raster,
    glyphs: Glyphs,
) -> Vec<Label> {
    let mut placed: Vec<Label> = Vec::new();
    for (text, places, role) in wanted {
        let text = glyphs.spell(text);
        let choices = (0..).step_by(SLIDE).zip(places).flat_map(|(slid, &at)| {
            let cell = (at / CELL).as_ivec2();
            let spots = (slid..).zip(spots(cell, text.width() as i32));
            spots.map(move |(rank, spot)| (rank, spot, cell))
        });
        let best = choices.filter_map(|(rank, spot, cell)| {
            let (column, row) = (spot.x.try_into().ok()?, spot.y.try_into().ok()?);
            let label = Label { text: text.clone(), column, row, role: *role };
            Some((rank + cost(&label, cell, raster, &placed)?, label))
        });
        placed.extend(best.min_by_key(|(cost, _)| *cost).map(|(_, label)| label));
    }
    placed
}

/// Where a label can start, nearest first: beside the cell, above and below, at the corners, and
/// then one step further out.
fn spots(cell: IVec2, width: i32) -> impl Iterator<Item = IVec2> {
    let columns = [2, -width - 1, -width / 2, 1, -width, 3, -width - 2];
    let near = [(0, 0), (1, 0), (2, -1), (2, 1), (3, -1), (4, -1), (3, 1), (4, 1), (3, 0), (4, 0)];
    let further = [(5, 0), (6, 0), (0, -1), (1, -1), (0, 1), (1, 1), (2, -2), (2, 2)];
    near.into_iter()
        .chain(further)
        .map(move |(across, down)| cell + IVec2::new(columns[across], down))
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
