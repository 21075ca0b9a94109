//! Colours by role, and text in them.

use ratatui::{
    style::{Color, Style},
    text::{Line, Span},
};

use crate::{
    figure::{Glyphs, Role},
    lesson::prose::{self, Palette},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colours {
    None,
    /// `light` is whether the background is known to be.
    Sixteen {
        light: bool,
    },
    /// Middle tones, which read on white and on black alike.
    Many,
}

#[derive(Clone, Copy, Debug)]
pub struct Theme {
    pub colours: Colours,
    pub glyphs: Glyphs,
}

impl Colours {
    /// From the environment alone: a terminal that is asked may never answer.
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

impl Theme {
    pub fn style(self, role: Role) -> Style {
        let (many, on_dark, on_light) = match role {
            Role::Plain => return Style::new(),
            Role::Faint => (244, Color::DarkGray, Color::DarkGray),
            Role::First => (32, Color::LightBlue, Color::Blue),
            Role::Second => (166, Color::LightRed, Color::Red),
            Role::Measure => (134, Color::Magenta, Color::Magenta),
            Role::Result => (34, Color::Green, Color::Green),
            Role::Normal => (136, Color::Yellow, Color::Reset),
            Role::Front => (30, Color::Cyan, Color::Reset),
            Role::Back => (131, Color::Red, Color::LightRed),
        };
        match self.colours {
            Colours::None if role == Role::Faint => Style::new().dim(),
            Colours::None => Style::new(),
            Colours::Sixteen { light } => Style::new().fg(if light { on_light } else { on_dark }),
            Colours::Many => Style::new().fg(Color::Indexed(many)),
        }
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
