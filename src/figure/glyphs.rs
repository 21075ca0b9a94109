//! What a terminal can draw with: pixels, or one of three alphabets.

use super::Symbol;
use crate::geometry::DVec2;

/// A character cell in dots: twice as high as it is wide.
pub const CELL: DVec2 = DVec2::new(2.0, 4.0);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Glyphs {
    /// Pixels where the terminal surely has them, and otherwise braille
    #[default]
    Auto,
    /// Real pixels, if the terminal offers kitty's graphics, sixel or iTerm2's
    Pixels,
    /// Eight dots a cell: the finest characters
    Braille,
    /// Four blocks a cell, for fonts without braille
    Blocks,
    /// Nothing but ASCII on the whole screen
    Ascii,
}

impl Glyphs {
    /// The character for a cell's dots, where bit `2·y + x` is the dot at (x, y).
    pub(super) fn dots(self, dots: u8) -> char {
        let on = |bit: u8| u32::from(dots >> bit & 1);
        if self != Self::Blocks {
            let pattern =
                (0..).zip([0, 2, 4, 1, 3, 5, 6, 7]).map(|(i, bit)| on(bit) << i).sum::<u32>();
            return char::from_u32(0x2800 + pattern).unwrap_or(' ');
        }
        let quarters =
            (0..).zip([0, 1, 4, 5]).map(|(i, bit)| (on(bit) | on(bit + 2)) << i).sum::<u32>();
        " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█".chars().nth(quarters as usize).unwrap_or(' ')
    }

    pub fn symbol(self, symbol: Symbol) -> char {
        let c = match symbol {
            Symbol::Dot => '●',
            Symbol::Diamond => '◆',
            Symbol::Ring => '○',
            Symbol::Cross => '✗',
        };
        if self == Self::Ascii { Self::plain(c) } else { c }
    }

    /// Text as it can be shown. Done before any layout, because it may get longer.
    pub fn spell(self, text: &str) -> String {
        if self != Self::Ascii {
            return text.to_owned();
        }
        let mut spelt = String::new();
        for c in text.replace("√(", "sqrt(").replace(" · ", ", ").chars() {
            match c {
                'α' => spelt.push_str("alpha"),
                'π' => spelt.push_str("pi"),
                '²' => spelt.push_str("^2"),
                '√' => spelt.push_str("sqrt "),
                '≤' => spelt.push_str("<="),
                '≥' => spelt.push_str(">="),
                '≠' => spelt.push_str("!="),
                '±' => spelt.push_str("+-"),
                '…' => spelt.push_str("..."),
                '→' => spelt.push_str("->"),
                '←' => spelt.push_str("<-"),
                '°' => spelt.push_str(" deg"),
                _ => spelt.push(Self::plain(c)),
            }
        }
        spelt
    }

    /// One ASCII character for any other.
    pub fn plain(c: char) -> char {
        match c {
            ' '..='~' | '\n' => c,
            '−' | '–' | '—' | '─' | '┄' => '-',
            '━' => '=',
            '│' | '├' | '┤' | '┊' => '|',
            '╭' | '╮' | '╰' | '╯' | '✓' => '+',
            '·' | '•' | '●' | '★' => '*',
            '×' | '✗' => 'x',
            '◆' | '█' => '#',
            '◉' | '◐' => '@',
            '○' => 'o',
            '≈' => '~',
            '▸' | '→' => '>',
            '◂' | '←' => '<',
            '↑' => '^',
            '↓' => 'v',
            '↗' | '↙' => '/',
            '↖' | '↘' => '\\',
            '▀' | '“' | '”' => '"',
            '▄' => ',',
            '‘' | '’' => '\'',
            '\u{a0}' => ' ',
            _ => '?',
        }
    }
}
