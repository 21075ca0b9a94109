//! Where each pane goes. One that has no place at this size has an empty rectangle.

use ratatui::layout::{
    Constraint::{Fill, Length},
    Layout, Margin, Rect,
};

/// The size at which the screen is complete.
pub const STANDARD: Rect = Rect::new(0, 0, 80, 24);

/// What a small screen shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Pane {
    #[default]
    Picture,
    Numbers,
    Text,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Areas {
    pub header: Rect,
    /// All that lies between the header and the prose.
    pub body: Rect,
    pub picture: Rect,
    /// The overview and the plot.
    pub beside: Rect,
    /// The working, the values and the listing.
    pub numbers: Rect,
    pub prose: Rect,
    pub footer: Rect,
}

impl Pane {
    pub fn next(self) -> Self {
        match self {
            Self::Picture => Self::Numbers,
            Self::Numbers => Self::Text,
            Self::Text => Self::Picture,
        }
    }
}

pub fn is_small(screen: Rect) -> bool {
    screen.width < STANDARD.width || screen.height < STANDARD.height
}

pub fn is_wide(screen: Rect) -> bool {
    screen.width >= 110 && screen.height >= 24
}

/// Long lines are hard to read, however wide the screen.
pub fn prose_width(screen: Rect) -> u16 {
    screen.width.saturating_sub(4).min(100)
}

/// The most rows that prose may take before it scrolls.
pub fn prose_rows(screen: Rect) -> u16 {
    if is_small(screen) { screen.height / 3 } else { 9 + (screen.height - STANDARD.height) / 3 }
}

/// The room that a scene's panes would like. The picture gets the rest.
#[derive(Clone, Copy, Debug, Default)]
pub struct Wishes {
    pub prose_rows: u16,
    /// The columns that the numbers need, if they can do with fewer than usual.
    pub numbers: Option<u16>,
    /// Whether there is an overview or a plot to show beside the picture.
    pub second: bool,
}

impl Areas {
    /// The picture alone, over the footer.
    pub fn filled(screen: Rect) -> Self {
        let [body, footer] = Layout::vertical([Fill(1), Length(1)]).areas(screen);
        Self { body, picture: body, footer, ..Self::default() }
    }

    pub fn new(screen: Rect, wishes: Wishes, pane: Pane) -> Self {
        let prose = match pane {
            Pane::Text if is_small(screen) => screen.height.saturating_sub(2),
            _ if screen.height < 14 => 0,
            _ => wishes.prose_rows.min(prose_rows(screen)),
        };
        let [header, body, prose, footer] =
            Layout::vertical([Length(1), Fill(1), Length(prose), Length(1)]).areas(screen);
        let prose = prose.inner(Margin::new(2, 0));
        let areas = Self { header, body, prose, footer, ..Self::default() };
        if is_small(screen) {
            return if pane == Pane::Numbers {
                Self { numbers: body, ..areas }
            } else {
                Self { picture: body, ..areas }
            };
        }
        let usual = if is_wide(screen) { (screen.width / 5 * 2 - 4).min(60) } else { 39 };
        let numbers = wishes.numbers.map_or(usual, |needed| needed.min(usual));
        let second = is_wide(screen) && wishes.second;
        let beside = if second { (screen.width - numbers) / 5 * 2 } else { 0 };
        let [picture, beside, numbers] =
            Layout::horizontal([Fill(1), Length(beside), Length(numbers)]).areas(body);
        Self { picture, beside, numbers, ..areas }
    }

    /// The cells that the figure is drawn in.
    pub fn canvas(&self) -> Rect {
        self.picture.inner(Margin::new(1, 1))
    }
}
