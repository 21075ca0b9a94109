//! The values so far.

use ratatui::{
    layout::Rect,
    text::{Line, Span},
};
use unicode_width::UnicodeWidthStr;

use super::{Pen, ruler};
use crate::{
    explain::{
        Value,
        number::{coordinates, digits, joined, show},
    },
    figure::Role,
    tui::{stepper::Stepper, theme::Theme},
};

/// Each value, and whether this step has found it.
pub fn listed(stepper: &Stepper) -> Vec<(Value, bool)> {
    // With no step to show, someone who is moving points wants to see the answer follow.
    if !stepper.stage.has_working
        && !stepper.stage.veiled
        && (stepper.is_editing() || stepper.editor.previous().is_some())
    {
        return stepper
            .stage
            .trace
            .outcome()
            .values
            .into_iter()
            .map(|value| (value, false))
            .collect();
    }
    let earlier = stepper.stage.earlier.iter().map(|value| (value.clone(), false));
    earlier.chain(stepper.stage.step.values.iter().map(|value| (value.clone(), true))).collect()
}

pub fn draw(
    pen: &mut Pen<'_>,
    stepper: &Stepper,
    mut values: Vec<(Value, bool)>,
    title: &str,
    area: Rect,
) {
    let (inside, theme) = (pen.frame(area, title), pen.theme);
    let follows = stepper.stage.at.is_none();

    // Where not all fit, the newest stay, and before them any that has a ruler or is someone's own.
    let is_yours = |value: &Value| stepper.yours.iter().find(|(name, _)| name == value.name);
    while values.len() > inside.height.into() {
        let rank = |(value, new): &(Value, bool)| {
            (is_yours(value).is_some(), *new && value.on_ruler, *new)
        };
        let least = (0..values.len())
            .min_by_key(|&i| (rank(&values[i]), if follows { values.len() - i } else { i }));
        values.remove(least.unwrap_or(0));
    }

    let before = stepper.before_the_edit();
    let names = values.iter().map(|(value, _)| value.symbol.width()).max().unwrap_or(0);
    let numbers = values
        .iter()
        .filter(|(value, _)| value.on_ruler)
        .map(|(value, _)| value.shown.width())
        .max()
        .unwrap_or(0)
        .max(6);
    for (row, (value, new)) in values.iter().enumerate() {
        let role = stepper.stage.role(value.name).unwrap_or_default();
        let changed = before
            .iter()
            .find(|old| old.symbol == value.symbol)
            .is_some_and(|old| old.shown != value.shown);
        let marker = if changed {
            '*'
        } else if *new {
            '▸'
        } else {
            ' '
        };
        // A minus sign hangs in the space before, so that the digits line up.
        let shown =
            format!("{}{}", if value.shown.starts_with('−') { "" } else { " " }, value.shown);
        let shown =
            if changed { theme.bold(shown, Role::Plain) } else { theme.span(shown, Role::Plain) };
        // A long value takes the room that would have lined it up.
        let fits = names + shown.width() + 4 <= inside.width.into();
        let room = usize::from(inside.width).saturating_sub(value.symbol.width() + 2);
        let shown = if shown.width() > room {
            Span { content: tighter(value, theme).into(), ..shown }
        } else {
            shown
        };
        let name = if fits {
            value.symbol.to_owned() + &" ".repeat(names + 2 - value.symbol.width())
        } else {
            value.symbol.to_owned()
        };
        let gap = " ".repeat((numbers + 2).saturating_sub(shown.width()));
        let mut line = Line::from(vec![
            theme.span(format!("{marker} "), Role::Plain),
            theme.span(name, role),
            shown,
        ]);
        let room = usize::from(inside.width).saturating_sub(line.width() + gap.len() + 3);
        match (is_yours(value), value.number()) {
            (Some((_, yours)), _) => {
                line.push_span(theme.bold(format!("   yours: {}", show(*yours)), Role::Back))
            }
            (None, Some(x)) if value.on_ruler && room >= 7 => {
                line.push_span(theme.span(gap + "0", Role::Faint));
                line.extend(ruler(theme, x, (room.min(21) - 1) | 1, theme.span("◆", role)));
                line.push_span(theme.span("1", Role::Faint));
            }
            _ => {}
        }
        pen.line(inside, row, line);
    }
}

/// A point in fewer digits. The working beside it has them all.
fn tighter(value: &Value, theme: Theme) -> String {
    let numbers = value.quantity().map(coordinates).unwrap_or_default();
    theme.glyphs.spell(&format!(" ≈({})", joined(numbers.into_iter().map(|x| digits(x, 2)), ",")))
}
