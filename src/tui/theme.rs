//! Colours by role, and text in them.

use ratatui::{
    style::{Color, Style},
    text::{Line, Span},
};

use super::offer::Offer;
use crate::{
    figure::{Glyphs, Paints, Rgb, Role},
    lesson::prose::{self, Palette},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colours {
    None,
    /// `light` is whether the environment says that the background is.
    Sixteen {
        light: bool,
    },
    /// Tones that suit the background, or middle ones if it is not known.
    Many,
}

#[derive(Clone, Copy, Debug)]
pub struct Theme {
    pub colours: Colours,
    pub glyphs: Glyphs,
    pub offer: Offer,
    /// Whether a large mesh may be painted coarsely, because more frames are likely to follow.
    pub hurried: bool,
    /// Whether a key is waiting to be handled.
    pub is_interrupted: fn() -> bool,
}

impl Colours {
    /// From the environment, as terminals do not tell how many colours they have.
    pub fn detect() -> Self {
        let var = |name| std::env::var(name).unwrap_or_default();
        let term = var("TERM");
        // The VT100 and its kin have no colours, and the Linux console has 16 whatever else is set.
        let is_monochrome = term
            .strip_prefix("vt")
            .is_some_and(|model| model.starts_with(|c: char| c.is_ascii_digit()));
        let claims_many = !var("COLORTERM").is_empty() && !term.starts_with("linux");
        if !var("NO_COLOR").is_empty() || is_monochrome {
            Self::None
        } else if term.contains("256") || claims_many || cfg!(windows) {
            Self::Many
        } else {
            Self::Sixteen { light: matches!(var("COLORFGBG").rsplit(';').next(), Some("7" | "15")) }
        }
    }
}

/// One of the 256 colours from 16 on: a cube of six levels to a channel, and then 24 greys.
pub fn rgb_of(index: u8) -> Rgb {
    let level = |step: u8| if step == 0 { 0 } else { 55 + 40 * step };
    match index {
        232.. => [8 + 10 * (index - 232); 3],
        _ => [36, 6, 1].map(|place| level((index - 16) / place % 6)),
    }
}

impl Theme {
    pub fn new(colours: Colours, glyphs: Glyphs) -> Self {
        Self { colours, glyphs, offer: Offer::default(), hurried: false, is_interrupted: || false }
    }

    /// Whether pictures are drawn in pixels.
    pub fn has_pixels(self) -> bool {
        let is_wanted = match self.glyphs {
            Glyphs::Auto => !self.offer.is_doubtful,
            glyphs => glyphs == Glyphs::Pixels,
        };
        is_wanted && self.offer.protocol.is_some()
    }

    /// What follows the glyphs that are on screen. Pixels are left out where there are none.
    pub fn next_glyphs(self) -> Glyphs {
        match self.glyphs {
            _ if self.has_pixels() => Glyphs::Braille,
            Glyphs::Auto | Glyphs::Pixels | Glyphs::Braille => Glyphs::Blocks,
            Glyphs::Blocks => Glyphs::Ascii,
            Glyphs::Ascii if self.offer.protocol.is_some() => Glyphs::Pixels,
            Glyphs::Ascii => Glyphs::Braille,
        }
    }

    pub fn style(self, role: Role) -> Style {
        let (on_dark, on_light) = match role {
            Role::Plain => return Style::new(),
            Role::Faint => (Color::DarkGray, Color::DarkGray),
            Role::First => (Color::LightBlue, Color::Blue),
            Role::Second => (Color::LightRed, Color::Red),
            Role::Measure => (Color::Magenta, Color::Magenta),
            Role::Result => (Color::Green, Color::Green),
            Role::Normal => (Color::Yellow, Color::Reset),
            Role::Front => (Color::Cyan, Color::Reset),
            Role::Back => (Color::Red, Color::LightRed),
        };
        match self.colours {
            Colours::None if role == Role::Faint => Style::new().dim(),
            Colours::None => Style::new(),
            Colours::Sixteen { .. } => {
                Style::new().fg(if self.is_light() { on_light } else { on_dark })
            }
            Colours::Many => Style::new().fg(Color::Indexed(self.index(role))),
        }
    }

    /// A role's colour in pixels, which is the one that its text has among 256. Without colours
    /// there are only greys.
    pub fn rgb(self, role: Role) -> Rgb {
        let is_grey = self.colours == Colours::None && role != Role::Faint;
        rgb_of(self.index(if is_grey { Role::Plain } else { role }))
    }

    /// What pictures are painted on: the terminal's background, or else black or white.
    pub fn background(self) -> Rgb {
        self.offer.background.unwrap_or([if self.is_light() { 255 } else { 0 }; 3])
    }

    /// Lines grow with the font, so that they keep their weight beside its letters.
    pub fn paints(self, colour: &dyn Fn(Role) -> Rgb) -> Paints<'_> {
        let unit = (f64::from(self.offer.cell[1]) / 19.0).max(0.8);
        let Self { hurried, is_interrupted, .. } = self;
        Paints { colour, background: self.background(), unit, hurried, is_interrupted }
    }

    fn is_light(self) -> bool {
        self.offer.is_light().unwrap_or(self.colours == Colours::Sixteen { light: true })
    }

    /// A role's colour among the 256.
    fn index(self, role: Role) -> u8 {
        let (on_either, on_dark, on_light) = match role {
            Role::Plain => return if self.is_light() { 235 } else { 253 },
            Role::Faint => (244, 244, 244),
            Role::First => (32, 75, 26),
            Role::Second => (166, 215, 166),
            Role::Measure => (134, 177, 92),
            Role::Result => (34, 77, 28),
            Role::Normal => (136, 185, 136),
            Role::Front => (30, 73, 30),
            Role::Back => (131, 168, 125),
        };
        self.offer.is_light().map_or(on_either, |light| if light { on_light } else { on_dark })
    }

    pub fn span(self, text: impl AsRef<str>, role: Role) -> Span<'static> {
        Span::styled(self.glyphs.spell(text.as_ref()), self.style(role))
    }

    pub fn bold(self, text: impl AsRef<str>, role: Role) -> Span<'static> {
        self.span(text, role).patch_style(Style::new().bold())
    }

    /// A formula, with its names in their colours.
    pub fn formula(self, text: &str, palette: Palette<'_>) -> Vec<Span<'static>> {
        self.spans(prose::coloured(text, &prose::Span::default(), palette, true))
    }

    /// Markdown, wrapped to a width.
    pub fn prose(self, markdown: &str, palette: Palette<'_>, width: u16) -> Vec<Line<'static>> {
        let paragraphs = prose::parse(markdown, palette).into_iter().map(|mut paragraph| {
            paragraph.spans.iter_mut().for_each(|span| span.text = self.glyphs.spell(&span.text));
            paragraph
        });
        paragraphs
            .flat_map(|paragraph| paragraph.wrap(width.into()))
            .map(|line| self.spans(line).into())
            .collect()
    }

    pub fn spans(self, spans: Vec<prose::Span>) -> Vec<Span<'static>> {
        let styled = |span: prose::Span| {
            let shown = if span.bold {
                self.bold(span.text, span.role)
            } else {
                self.span(span.text, span.role)
            };
            if span.italic { shown.patch_style(Style::new().italic()) } else { shown }
        };
        spans.into_iter().map(styled).collect()
    }
}
