//! The outcome map: each cell marked by what the answer would be with the chosen point there.

use ratatui::{layout::Rect, text::Line};

use super::Pen;
use crate::{
    explain::lab,
    figure::{CELL, Camera, Role},
    geometry::dvec2,
    tui::stepper::Stepper,
};

/// Each outcome has a pattern as well as a colour. The commonest miss is left blank.
fn tint(label: &str) -> (&'static str, Role) {
    match label {
        "crossing" | "face" | "inside" | "left" => ("+", Role::Result),
        "outside_one" => ("·", Role::Faint),
        "edge" | "right" => ("-", Role::Measure),
        "vertex" => ("v", Role::Normal),
        "outside_both" | "none" | "outside" => (" ", Role::Plain),
        "parallel" | "collinear_apart" => ("=", Role::Normal),
        "t_junction" | "shared_endpoint" | "collinear_overlap" | "boundary" => ("o", Role::Measure),
        _ => ("!", Role::Back),
    }
}

pub fn draw(pen: &mut Pen<'_>, stepper: &Stepper, camera: Camera, canvas: Rect) {
    let (columns, rows) = (usize::from(canvas.width), usize::from(canvas.height));
    let labels = stepper.chosen_point().and_then(|point| {
        let middle =
            |cell: usize| (dvec2((cell % columns) as f64, (cell / columns) as f64) + 0.5) * CELL;
        let places: Vec<_> =
            (0..columns * rows).map(|cell| camera.unproject(middle(cell), point)).collect();
        lab::outcomes(&stepper.trace, &stepper.editor.chosen, &places)
    });
    let Some(labels) = labels else {
        return pen.line(
            canvas,
            0,
            pen.theme.span("No map for this: Tab chooses a point.", Role::Faint),
        );
    };
    let mut seen = Vec::new();
    for (cell, label) in labels.into_iter().enumerate() {
        let (pattern, role) = tint(label);
        pen.put(canvas, cell % columns, cell / columns, &pen.theme.span(pattern, role));
        if !seen.contains(&label) {
            seen.push(label);
        }
    }
    seen.sort_by_key(|&label| (tint(label).0 == " ", label));
    let entry = |label: &&str| match tint(label) {
        (" ", _) => pen.theme.span(format!(" blank: {label} "), Role::Faint),
        (pattern, role) => pen.theme.span(format!(" {pattern} {label} "), role),
    };
    let mut legend: Line<'_> = seen.iter().map(entry).collect();
    // What does not fit on the border goes in the canvas's top row.
    let mut above = Line::default();
    while legend.width() > columns.saturating_sub(10) && legend.spans.len() > 1 {
        above.spans.extend(legend.spans.pop());
    }
    pen.line(canvas, 0, above);
    pen.line(
        Rect { y: canvas.bottom(), height: 1, ..canvas }.intersection(pen.buffer.area),
        0,
        legend,
    );
}
