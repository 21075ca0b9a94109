//! The outcome map at its closest: one dot for each representable number.

use ratatui::layout::{Constraint::Fill, Layout, Rect};

use super::Pen;
use crate::{
    explain::{lab::FloatMap, number::digits},
    figure::Role,
    tui::stepper::Stepper,
};

pub fn draw(pen: &mut Pen<'_>, stepper: &Stepper, area: Rect) {
    let halves: [Rect; 2] = Layout::horizontal([Fill(1), Fill(1)]).areas(area);
    let (width, height) = ((area.width / 2).saturating_sub(2), area.height.saturating_sub(2));
    let chosen = &stepper.editor.chosen;
    let Some(map) = FloatMap::new(&stepper.trace, chosen, width.into(), 2 * i32::from(height))
    else {
        return;
    };
    let titles = [
        format!("textbook {}, around {chosen}", map.arithmetic),
        format!("exact, around {chosen}"),
    ];
    let captions = [
        " filled: they meet, blank: miss ".to_owned(),
        format!(" dots are {} apart ", digits(map.gap.x, 2)),
    ];
    for (((half, title), caption), dots) in
        halves.into_iter().zip(titles).zip(captions).zip(&map.maps)
    {
        let canvas = pen.frame(half, &title);
        for (row, pair) in dots.chunks_exact(2).enumerate() {
            let cells = pair[0].iter().zip(&pair[1]).map(|(&top, &bottom)| {
                [' ', '▄', '▀', '█'][usize::from(top) * 2 + usize::from(bottom)]
            });
            pen.line(canvas, row, pen.theme.span(cells.collect::<String>(), Role::Front));
        }
        pen.caption(half, pen.theme.span(caption, Role::Faint));
    }
}
