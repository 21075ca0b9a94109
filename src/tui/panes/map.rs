//! The outcome map: each cell marked by what the answer would be with the chosen point there.

use ratatui::{
    layout::Rect,
    text::{Line, Span},
};

use super::Pen;
use crate::{
    figure::{Camera, Role},
    scene,
    tui::stepper::Stepper,
};

/// Returns the entries of its legend.
pub fn draw(
    pen: &mut Pen<'_>,
    stepper: &Stepper,
    camera: Camera,
    canvas: Rect,
) -> Vec<Span<'static>> {
    let (columns, rows) = (usize::from(canvas.width), usize::from(canvas.height));
    let labels = stepper.chosen_point().and_then(|point| {
        let places = camera.cell_middles().map(|dot| camera.unproject(dot, point));
        scene::outcomes(&stepper.stage.trace, &stepper.editor.chosen, &places.collect::<Vec<_>>())
    });
    let Some(mut labels) = labels else {
        return vec![pen.theme.span(" no map for this: Tab chooses ", Role::Plain)];
    };
    let tint = |label: &str| stepper.stage.trace.spec().pattern(label);
    for (cell, label) in labels.iter().enumerate().take(columns * rows) {
        let (pattern, role) = tint(label);
        pen.put(canvas, cell % columns, cell / columns, &pen.theme.span(pattern.to_string(), role));
    }
    // The largest regions first, as the legend may have no room for all.
    labels.sort_unstable();
    let mut regions: Vec<_> = labels.chunk_by(|a, b| a == b).collect();
    regions.sort_by_key(|cells| std::cmp::Reverse(cells.len()));
    let entry = |label| match tint(label) {
        (' ', _) => pen.theme.span(format!(" blank: {label} "), Role::Faint),
        (pattern, role) => pen.theme.span(format!(" {pattern} {label} "), role),
    };
    regions.into_iter().map(|cells| entry(cells[0])).collect()
}

/// On the frame's bottom border, and what does not fit there on the top one.
pub fn legend(pen: &mut Pen<'_>, entries: Vec<Span<'static>>, frame: Rect) {
    let (mut legend, mut above) = (Line::from(entries), Line::default());
    let beside_title = Rect { x: frame.x + 14, width: frame.width.saturating_sub(15), ..frame };
    while legend.width() + 2 > frame.width.into() && legend.spans.len() > 1 {
        above.spans.splice(0..0, legend.spans.pop());
    }
    while above.width() > beside_title.width.into() {
        above.spans.pop();
    }
    pen.line(beside_title, 0, above.right_aligned());
    pen.caption(frame, legend);
}
