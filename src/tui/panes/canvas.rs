//! A figure in the cells of a canvas.

use ratatui::{layout::Rect, style::Style};

use super::Pen;
use crate::figure::{Camera, Drawing, Figure, Raster};

pub fn draw(pen: &mut Pen<'_>, figure: &Figure, camera: Camera, canvas: Rect) {
    let raster = Raster::new(&Drawing::new(figure, camera), pen.theme.glyphs);
    for (row, column) in
        (0..raster.rows).flat_map(|row| (0..raster.columns).map(move |column| (row, column)))
    {
        if let Some((glyph, role)) = raster.cell(column, row) {
            let cell = &mut pen.buffer[(canvas.x + column as u16, canvas.y + row as u16)];
            cell.reset();
            cell.set_char(glyph).set_style(pen.theme.style(role));
        }
    }
    for label in &raster.labels {
        let style = Style::reset().patch(pen.theme.style(label.role));
        pen.put(
            canvas,
            label.column,
            label.row,
            &pen.theme.span(&label.text, label.role).style(style),
        );
    }
}
