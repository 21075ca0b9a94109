//! What the terminal has said that it can do, as plain data.

use crate::figure::Rgb;

/// A way to send pixels to a terminal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Protocol {
    Kitty,
    /// With room for so many colours in one picture.
    Sixel(u16),
    Iterm2,
}

/// The default is a terminal that has said nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Offer {
    pub protocol: Option<Protocol>,
    /// Whether pixels may be slow or misplaced, so that they are used only on request.
    pub is_doubtful: bool,
    /// The width and height of a character cell, in pixels.
    pub cell: [u16; 2],
    pub background: Option<Rgb>,
}

impl Default for Offer {
    fn default() -> Self {
        Self { protocol: None, is_doubtful: false, cell: [10, 20], background: None }
    }
}

impl Offer {
    /// Whether the background is light, if it is known.
    pub fn is_light(&self) -> Option<bool> {
        self.background.map(crate::figure::is_light)
    }
}
