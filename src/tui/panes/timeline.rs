//! The whole run as one line, and above it each pinned formula as a small plot.

use ratatui::{layout::Rect, text::Line};

use super::Pen;
use crate::{
    picture::{Glyphs, Role},
    tui::stepper::Stepper,
};

/// The columns before the line, in which a pinned formula stands with its value.
const LABEL_WIDTH: u16 = 28;

const BARS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
const ASCII_BARS: [char; 8] = ['_', '.', ',', '-', '~', '=', '*', '#'];

fn track(area: Rect) -> Rect {
    let area = Pen::padded(area);
    let label = if area.height > 1 { LABEL_WIDTH.min(area.width) } else { 0 };
    Rect { x: area.x + label, width: area.width - label, ..area }
}

/// The share of the run that a column stands for.
pub fn share_at(area: Rect, column: u16) -> f64 {
    let track = track(area);
    f64::from(column.saturating_sub(track.x)) / f64::from(track.width.max(2) - 1)
}

pub fn draw(pen: &mut Pen<'_>, stepper: &Stepper, area: Rect) {
    let (theme, trace, track) = (pen.theme, &stepper.stage.trace, track(area));
    let (width, at) = (usize::from(track.width), stepper.stage.at.unwrap_or_default());
    if track.is_empty() {
        return;
    }
    let now = (trace.share(at) * (width - 1) as f64).round() as usize;
    let bars = if theme.glyphs == Glyphs::Ascii { ASCII_BARS } else { BARS };
    for (row, pin) in stepper.pins.iter().enumerate() {
        // The value comes first, so that a long formula does not push it out of sight.
        let label = match trace.value_from(&pin.formula, at).filter(|it| it.0 == at) {
            Some((_, value)) => format!("{} = {}", value.named("").shown, pin.formula.maths()),
            None => tr!("no value: {formula}", formula = pin.formula.maths()),
        };
        let label = Line::from(
            theme.formula(&theme.glyphs.spell(&label), &|name| stepper.stage.role(name)),
        );
        pen.line(
            Rect { width: LABEL_WIDTH - 1, ..Pen::padded(area) }.intersection(area),
            row,
            label,
        );
        let heights = pin.heights(trace, width);
        let [least, most] =
            [f64::min, f64::max].map(|pick| heights.iter().flatten().copied().reduce(pick));
        let bar = |(column, height): (usize, &Option<f64>)| {
            let share =
                |height: f64| Some((height - least?) / (most? - least?).max(f64::MIN_POSITIVE));
            let bar =
                height.and_then(share).map_or(' ', |it| bars[((7.0 * it).round() as usize).min(7)]);
            theme.span(bar.to_string(), if column == now { Role::First } else { Role::Measure })
        };
        pen.line(track, row, Line::from_iter(heights.iter().enumerate().map(bar)));
    }
    let line = [
        theme.span("━".repeat(now) + "◉", Role::First),
        theme.span("─".repeat(width - now - 1), Role::Faint),
    ];
    pen.line(track, stepper.pins.len(), Line::from_iter(line));
}
