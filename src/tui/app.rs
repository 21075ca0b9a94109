//! The whole state of the interface. `update` changes it, and `view` draws it.

use std::time::Duration;

use ratatui::layout::Rect;

use super::{
    game::Game,
    keys::{Action, Mode},
    layout::{Pane, STANDARD},
    menu::Menu,
    motion,
    playback::Playback,
    reader::Reader,
    stepper::{Notice, Stepper},
    theme::{Colours, Theme},
};
use crate::{
    code::Language,
    figure::Glyphs,
    input::{problem::Problems, watch::Watch},
    lesson::{Loaded, course::ProgressKey, practice::Practice, progress::Progress},
    scene::Trace,
};

/// The screens form a stack, and any layer of it may be missing. The menu is at the bottom. Over it
/// lies a lesson, a game or a replay, over that a free stepper, and on top an overlay.
pub struct App {
    pub(super) menu: Option<Menu>,
    pub(super) reader: Option<Reader>,
    /// During practice, this supplies the reader with one page at a time.
    pub(super) practice: Option<Practice>,
    pub(super) game: Option<Game>,
    pub(super) playback: Option<Playback>,
    /// A stepper that is not tied to a page, so that it can go to any step and move any input.
    pub(super) free: Option<Stepper>,
    pub(super) overlay: Option<Overlay>,
    pub(super) progress: Progress,
    pub(super) theme: Theme,
    pub(super) screen: Rect,
    pub(super) pane: Pane,
    pub(super) scroll: u16,
    /// Shown in the footer until the next key.
    pub(super) notice: Notice,
    /// To be printed once the terminal is restored.
    pub(super) warnings: Problems,
    /// The course and the name under which the open lesson's progress is saved.
    pub(super) lesson_key: ProgressKey,
    /// The time that [`Self::advance`] was last given.
    pub(super) now: Option<Duration>,
    /// Whether motions are animated. If not, each jumps to its end.
    pub(super) motion: bool,
    /// Whether the picture has the whole screen.
    pub(super) is_maximised: bool,
    /// The programming language in which the step is also shown, if any.
    pub(super) language: Option<Language>,
    /// Whether lessons, and the menu's folder, are reloaded when their files change.
    pub(super) watches_lessons: bool,
    pub(super) watch: Option<Watched>,
}

pub enum Overlay {
    Help,
    Problems(Problems),
    /// The action is held until the user has answered the question.
    Confirm(&'static str, Action),
}

/// A scene's run with its warnings, or all that is wrong with it.
pub type LoadedTrace = Result<(Trace, Problems), Problems>;

/// What is reloaded when one of its files is saved.
pub enum Watched {
    Lesson(Watch<Loaded>),
    Scene(Watch<LoadedTrace>),
}

impl App {
    /// An app with no screen open yet.
    pub(super) fn new(progress: Progress, glyphs: Glyphs) -> Self {
        Self {
            menu: None,
            reader: None,
            practice: None,
            game: None,
            playback: None,
            free: None,
            overlay: None,
            progress,
            theme: Theme::new(Colours::detect(), glyphs),
            screen: STANDARD,
            pane: Pane::default(),
            scroll: 0,
            notice: None,
            warnings: Problems::default(),
            lesson_key: Default::default(),
            now: None,
            motion: motion::is_enabled(),
            is_maximised: false,
            language: None,
            watches_lessons: false,
            watch: None,
        }
    }

    /// The scene that is on screen.
    pub(super) fn stepper(&self) -> Option<&Stepper> {
        self.free.as_ref().or(self.reader.as_ref().map(|reader| &reader.stepper))
    }

    pub(super) fn stepper_mut(&mut self) -> Option<&mut Stepper> {
        self.free.as_mut().or(self.reader.as_mut().map(|reader| &mut reader.stepper))
    }

    /// Whether there is a screen under a free stepper, other than a lesson.
    pub(super) fn has_way_back(&self) -> bool {
        self.menu.is_some() || self.game.is_some() || self.playback.is_some()
    }

    /// The lesson, unless a free stepper is over it.
    pub(super) fn lesson(&self) -> Option<&Reader> {
        self.reader.as_ref().filter(|_| self.free.is_none())
    }

    /// Translates a word of the interface into the language of the page that is on screen.
    pub(super) fn word<'a>(&self, english: &'a str) -> &'a str {
        self.stepper().map_or(english, |stepper| stepper.word(english))
    }

    /// The mode of the screen that lies under any overlay.
    pub(super) fn mode_below(&self) -> Mode {
        self.free
            .as_ref()
            .map(Stepper::mode)
            .or(self.reader.as_ref().map(Reader::mode))
            .or(self.playback.as_ref().map(|_| Mode::Replay))
            .unwrap_or(if self.game.is_some() { Mode::Golf } else { Mode::Menu })
    }

    pub(super) fn mode(&self) -> Mode {
        match self.overlay {
            Some(Overlay::Confirm(..)) => Mode::Confirm,
            Some(Overlay::Help | Overlay::Problems(_)) => Mode::Overlay,
            None => self.mode_below(),
        }
    }
}
