//! The main picture: its frame, its captions and its cursor.

use ratatui::{layout::Rect, text::Line};

use super::{Pen, canvas, map};
use crate::{
    figure::{Figure, Kind, Role, View},
    geometry::DVec3,
    tui::stepper::Stepper,
};

pub fn main(pen: &mut Pen<'_>, stepper: &Stepper, title: &str, shown: &Figure, area: Rect) {
    let canvas = pen.frame(area, format!("{title}, {}", shown.view.name).trim_matches([',', ' ']));
    with_cursor(pen, stepper, shown, canvas);
    if shown.kind == Kind::Spatial {
        pen.caption(
            area,
            Line::from(pen.theme.span(axes(&shown.view), Role::Faint)).right_aligned(),
        );
    }
}

pub fn over_map(pen: &mut Pen<'_>, stepper: &Stepper, title: &str, shown: &Figure, area: Rect) {
    let canvas = pen.frame(area, title);
    let legend = map::draw(pen, stepper, stepper.lens.camera(shown, canvas), canvas);
    with_cursor(pen, stepper, shown, canvas);
    map::legend(pen, legend, area);
}

/// The figure through the lens, with the chosen point marked.
fn with_cursor(pen: &mut Pen<'_>, stepper: &Stepper, shown: &Figure, canvas: Rect) {
    let camera = stepper.lens.camera(shown, canvas);
    canvas::draw(pen, shown, camera, canvas);
    if let Some(point) = stepper.chosen_point().filter(|_| shown.kind != Kind::Plot) {
        canvas::cursor(pen, point, camera, canvas);
    }
}

/// Which way each axis runs on screen. ● points at the viewer, and ○ away.
fn axes(view: &View) -> String {
    let way = |axis: DVec3| match (axis.dot(view.right), axis.dot(view.up)) {
        (x, y) if x.hypot(y) < 0.2 => {
            if axis.dot(view.toward()) > 0.0 {
                '●'
            } else {
                '○'
            }
        }
        (x, y) => ['→', '↗', '↑', '↖', '←', '↙', '↓', '↘']
            [((y.atan2(x).to_degrees() / 45.0).round() as i32).rem_euclid(8) as usize],
    };
    format!(" x{} y{} z{} ", way(DVec3::X), way(DVec3::Y), way(DVec3::Z))
}
