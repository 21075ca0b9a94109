//! The algorithm in outline, with the current line marked.

use ratatui::{layout::Rect, style::Style, text::Line};

use super::Pen;
use crate::{figure::Role, scene::Stage};

pub fn draw(pen: &mut Pen<'_>, Stage { step, trace, .. }: &Stage, area: Rect) {
    let (inside, theme) = (pen.frame(area, "The algorithm"), pen.theme);
    for (row, &(id, text)) in step.listing.iter().enumerate() {
        let line = if id == step.id {
            Line::from(theme.formula(&format!("▸ {text}"), &|name| trace.role(name)))
                .style(Style::new().bold())
        } else {
            theme.span(format!("  {text}"), Role::Faint).into()
        };
        pen.line(inside, row, line);
    }
}
