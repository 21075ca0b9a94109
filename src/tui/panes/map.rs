//! The outcome map: each cell marked by what the answer would be with the chosen point there.

use ratatui::{
    layout::Rect,
    style::Style,
    text::{Line, Span},
};

use super::Pen;
use crate::{
    explain::lab,
    figure::{Camera, Role},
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
        lab::outcomes(&stepper.trace, &stepper.editor.chosen, &places.collect::<Vec<_>>())
    });
    let Some(mut labels) = labels else {
        return vec![pen.theme.span(" no map for this: Tab chooses ", Role::Plain)];
    };
    for (cell, label) in labels.iter().enumerate().take(columns * rows) {
        let (pattern, role) = tint(label);
        // Dimmed, so that the figure stands out from it.
        let style = if role == Role::Faint { Style::new() } else { Style::new().dim() };
        pen.put(
            canvas,
            cell % columns,
            cell / columns,
            &pen.theme.span(pattern, role).patch_style(style),
        );
    }
    labels.sort_by_key(|&label| (!["+", "·", "-", "v"].contains(&tint(label).0), label));
    labels.dedup();
    let entry = |label| match tint(label) {
        (" ", _) => pen.theme.span(format!(" blank: {label} "), Role::Faint),
        (pattern, role) => pen.theme.span(format!(" {pattern} {label} "), role),
    };
    labels.into_iter().map(entry).collect()
}

/// On the frame's bottom border, and what does not fit there on the top one.
pub fn legend(pen: &mut Pen<'_>, entries: Vec<Span<'static>>, frame: Rect) {
    let (mut legend, mut above) = (Line::from(entries), Line::default());
    while legend.width() + 2 > frame.width.into() && legend.spans.len() > 1 {
        above.spans.extend(legend.spans.pop());
    }
    let beside_title = Rect { x: frame.x + 14, width: frame.width.saturating_sub(15), ..frame };
    pen.line(beside_title, 0, above.right_aligned());
    pen.caption(frame, legend);
}
