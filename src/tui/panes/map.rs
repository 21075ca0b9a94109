//! The outcome map: each cell marked by what the answer would be with the chosen point there.

use ratatui::{
    layout::Rect,
    text::{Line, Span},
};

use super::Pen;
use crate::{
    figure::{Camera, Role},
    tui::stepper::Stepper,
};

/// Returns the entries of its legend.
pub fn draw(
    pen: &mut Pen<'_>,
    stepper: &Stepper,
    camera: Camera,
    canvas: Rect,
) -> Vec<Span<'static>> {
    let map = match stepper.map(camera) {
        Ok(map) => map,
        Err(reason) => return vec![pen.theme.span(format!(" {reason} "), Role::Plain)],
    };
    let (columns, mut labels) = (map.width, map.labels.clone());
    let tint = |label: &str| stepper.stage.trace.spec().pattern(label);
    for (cell, label) in labels.iter().enumerate().filter(|(_, label)| !label.is_empty()) {
        let (pattern, role) = tint(label);
        pen.put(canvas, cell % columns, cell / columns, &pen.theme.span(pattern.to_string(), role));
    }
    // The largest regions first, as the legend may have no room for all.
    labels.retain(|label| !label.is_empty());
    labels.sort_unstable();
    let mut regions: Vec<_> = labels.chunk_by(|a, b| a == b).collect();
    regions.sort_by_key(|cells| std::cmp::Reverse(cells.len()));
    let entry = |label| match (tint(label), stepper.word(label)) {
        ((' ', _), word) => {
            pen.theme.span(format!(" {}: {word} ", stepper.word("blank")), Role::Faint)
        }
        ((pattern, role), word) => pen.theme.span(format!(" {pattern} {word} "), role),
    };
    let unfinished = (!map.is_whole()).then(|| pen.theme.span(" … ", Role::Plain));
    unfinished.into_iter().chain(regions.into_iter().map(|cells| entry(cells[0]))).collect()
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
