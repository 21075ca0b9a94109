//! The race: every face, edge and vertex on one α axis.

use ratatui::{
    layout::{Margin, Position, Rect},
    text::Line,
};

use super::{Pen, ruler};
use crate::{
    explain::{Fate, Part},
    figure::Role,
    tui::stepper::Stepper,
};

/// The entries that fit under the axis, scrolled to show the current one.
fn visible(stepper: &Stepper, area: Rect) -> (Vec<(usize, Part)>, usize) {
    let at = stepper.at.unwrap_or_default();
    let (race, height) = (stepper.trace.race(at.leg), usize::from(area.height).saturating_sub(3));
    let current = race.iter().position(|&(part, _)| part == at.part).unwrap_or(0);
    (
        race.iter().skip((current + 1).saturating_sub(height)).take(height).copied().collect(),
        race.len(),
    )
}

pub fn part_at(stepper: &Stepper, area: Rect, pointer: Position) -> Option<usize> {
    let row = usize::from(pointer.y.checked_sub(area.y + 2)?);
    visible(stepper, area)
        .0
        .get(row)
        .filter(|_| area.inner(Margin::new(1, 1)).contains(pointer))
        .map(|&(part, _)| part)
}

pub fn draw(pen: &mut Pen<'_>, stepper: &Stepper, area: Rect) {
    let (inside, theme) = (pen.frame(area, "The race"), pen.theme);
    let (entries, total) = visible(stepper, area);
    let name =
        entries.iter().map(|(_, part)| part.subject.to_string().len()).max().unwrap_or(0).max(9)
            + 1;
    let width = usize::from(inside.width).saturating_sub(name + 26).max(3);
    pen.line(
        inside,
        0,
        theme.span(
            format!("{:>1$}{2:>3$}", theme.glyphs.spell("α = 0"), name + 4, 1, width - 1),
            Role::Faint,
        ),
    );
    for (row, (index, part)) in (1..).zip(&entries) {
        let marker = if stepper.at.is_some_and(|at| at.part == *index) { '▸' } else { ' ' };
        let mut line = Line::from(
            theme.span(format!(" {marker} {:name$}", part.subject.to_string()), Role::Plain),
        );
        match part.fate {
            Fate::Time(t) => {
                let (mark, role) =
                    if part.wins { ("◆", Role::Result) } else { ("○", Role::Plain) };
                line.extend(ruler(theme, t, width, theme.bold(mark, role)));
                line.push_span(theme.span(format!(" {}", part.result()), role));
            }
            _ => line.push_span(theme.span(format!("✗ {}", part.result()), Role::Faint)),
        }
        pen.line(inside, row, line);
    }
    if entries.len() < total {
        let reasons = Part::tally(&stepper.trace.parts(stepper.at.unwrap_or_default().leg));
        let mut tally = format!("{total} tests: {reasons}");
        while tally.chars().count() + 2 > inside.width.into()
            && let Some(last) = tally.trim_end_matches(", …").rfind(", ")
        {
            tally.replace_range(last.., ", …");
        }
        pen.caption(area, theme.span(format!(" {tally} "), Role::Faint));
    }
}
