//! The whole state, and how each action changes it.

mod clock;
mod golf;
mod lessons;
mod mouse;
mod replaying;
mod watching;

use std::{rc::Rc, time::Duration};

use crossterm::event::Event;
use ratatui::layout::Rect;

pub use self::watching::Traced;
use self::watching::Watched;
use super::{
    game::Game,
    keys::{self, Action, MOST_TYPED, Mode},
    layout::{self, Pane, STANDARD},
    menu::{Menu, Row},
    playback::Playback,
    reader::Reader,
    stepper::{Notice, Stepper},
    theme::{Colours, Theme},
    view,
};
use crate::{
    code::Language,
    explain::{Settings, Show},
    figure::Glyphs,
    input::{
        Quantity,
        problem::{Problem, Problems},
        text::{capitalised, inert_line},
    },
    lesson::{Course, Origin, practice::Practice, progress::Progress},
    scene::{self, Position, Trace},
};

/// The screens lie over each other: a free stepper over a lesson, a game or a replay, over the menu. Any may be missing.
pub struct App {
    pub(super) menu: Option<Menu>,
    pub(super) reader: Option<Reader>,
    /// What feeds the reader its pages, while it is no lesson that is open.
    pub(super) practice: Option<Practice>,
    pub(super) game: Option<Game>,
    pub(super) playback: Option<Playback>,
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
    /// The open lesson's name in saved progress.
    bookmark: (String, String),
    /// The time that it was last told.
    pub(super) now: Option<Duration>,
    /// Whether a motion is shown, and not only its end.
    pub(super) motion: bool,
    /// Whether the picture has the whole screen.
    pub(super) filled: bool,
    /// What the step is also shown in, if anything.
    pub(super) language: Option<Language>,
    watching: bool,
    watch: Option<Watched>,
}

pub enum Overlay {
    Help,
    Problems(Problems),
    /// The action is held until the user has answered the question.
    Confirm(&'static str, Action),
}

/// What the terminal should do next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    /// Nothing has changed.
    Idle,
    Redraw,
    Suspend,
    Quit,
}

impl App {
    fn new(progress: Progress, watching: bool, glyphs: Glyphs) -> Self {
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
            bookmark: Default::default(),
            watching,
            watch: None,
            now: None,
            motion: clock::wanted(),
            filled: false,
            language: None,
        }
    }

    /// Starts at a course's menu.
    pub fn choosing(course: Course, progress: Progress, watching: bool, glyphs: Glyphs) -> Self {
        let mut app = Self {
            menu: Some(Menu::new(course, &progress)),
            ..Self::new(progress, watching, glyphs)
        };
        app.pass_on_warnings();
        app
    }

    /// Starts in a lesson, whose warnings come with it.
    pub fn reading(
        origin: Origin,
        progress: Progress,
        watching: bool,
        glyphs: Glyphs,
    ) -> Result<(Self, Problems), Problems> {
        let mut app = Self::new(progress, watching, glyphs);
        let warnings = app.open_lesson(origin)?;
        Ok((app, warnings))
    }

    /// Goes to a page of the open lesson, counted from 1.
    pub fn on_page(mut self, number: usize) -> Result<Self, Problem> {
        let Some(reader) = &mut self.reader else { return Ok(self) };
        match reader.lesson.pages.len() {
            count if (1..=count).contains(&number) => reader.turn_to(number - 1),
            count => {
                return Err(Problem::new(
                    format!("there is no page {number}"),
                    format!("this lesson has {count}"),
                ));
            }
        }
        Ok(Self { notice: None, ..self })
    }

    /// Starts on a problem to practise.
    pub fn practising(practice: Practice, progress: Progress, glyphs: Glyphs) -> Self {
        let mut app = Self::new(progress, false, glyphs);
        app.pose(practice);
        app
    }

    /// Starts at a step of a scene.
    pub fn stepping(
        trace: impl Into<Rc<Trace>>,
        at: Position,
        yours: Vec<(String, Quantity)>,
        glyphs: Glyphs,
    ) -> Self {
        let stepper = Stepper::new(trace.into(), Some(at)).beside(yours);
        // A few loose triangles are open on purpose; in a level that is news.
        let surface = stepper.stage.trace.scene.inputs.surface();
        let is_level = surface.is_some_and(|surface| surface.file().is_some());
        let mut hints = Vec::new();
        if let Some([what, _]) = stepper.stage.trace.outcome().surprise.filter(|_| is_level) {
            hints.push(format!("{what}: End says why."));
        }
        if is_level && surface.is_some_and(|surface| !surface.defects().is_empty()) {
            hints.push("The mesh has defects: d shows them.".into());
        }
        let notice = Some(hints.join(" ")).filter(|hints| !hints.is_empty());
        Self { free: Some(stepper), notice, ..Self::new(Progress::unsaved(), false, glyphs) }
    }

    /// The scene that is on screen.
    pub(super) fn stepper(&self) -> Option<&Stepper> {
        self.free.as_ref().or(self.reader.as_ref().map(|reader| &reader.stepper))
    }

    fn stepper_mut(&mut self) -> Option<&mut Stepper> {
        self.free.as_mut().or(self.reader.as_mut().map(|reader| &mut reader.stepper))
    }

    /// Whether there is a screen under a free stepper, other than a lesson.
    fn has_way_back(&self) -> bool {
        self.menu.is_some() || self.game.is_some() || self.playback.is_some()
    }

    /// The lesson, unless a free stepper is over it.
    pub(super) fn lesson(&self) -> Option<&Reader> {
        self.reader.as_ref().filter(|_| self.free.is_none())
    }

    /// One of the screen's words, as the page on it has it.
    pub(super) fn word<'a>(&self, english: &'a str) -> &'a str {
        self.stepper().map_or(english, |stepper| stepper.word(english))
    }

    /// What the keys would talk to without an overlay.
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
            Some(_) => Mode::Overlay,
            None => self.mode_below(),
        }
    }

    pub(super) fn handle(&mut self, event: &Event) -> Flow {
        let before =
            self.reader.as_ref().map(|reader| (Rc::clone(reader.page()), reader.attempt().clone()));
        let flow = self.react(event);
        if let Some((page, attempt)) = before {
            self.save_attempt(&page, &attempt);
        }
        flow
    }

    fn react(&mut self, event: &Event) -> Flow {
        match *event {
            Event::Key(key) => {
                let typing = self.lesson().is_some_and(|reader| !reader.typed.is_empty());
                keys::action(key, self.mode(), typing)
                    .map_or(Flow::Idle, |action| self.turning(|app| app.act(action)))
            }
            Event::Paste(ref text) => self.paste(text),
            Event::Mouse(mouse) => self.point(mouse),
            Event::Resize(width, height) => {
                self.screen = Rect::new(0, 0, width, height);
                Flow::Redraw
            }
            _ => Flow::Idle,
        }
    }

    /// Pasted text goes where numbers or a name can be typed, and is never taken for keys.
    fn paste(&mut self, text: &str) -> Flow {
        let question = self.lesson().and_then(|reader| reader.page().question());
        match self.mode() {
            Mode::Question if question.is_some_and(|question| question.choices().is_empty()) => {}
            Mode::Edit | Mode::Prompt => {}
            _ => {
                self.notice = Some("There is nowhere to paste this.".into());
                return Flow::Redraw;
            }
        }
        for c in inert_line(text.replace('\r', " ").trim()).chars().take(MOST_TYPED) {
            self.act(Action::Type(c));
        }
        Flow::Redraw
    }

    fn act(&mut self, action: Action) -> Flow {
        self.notice = None;
        let scroll = std::mem::take(&mut self.scroll);
        let scrolls = self.scrolls(action);
        match (self.overlay.take(), action) {
            (_, Action::Interrupt) => return Flow::Quit,
            (overlay, _) if scrolls || matches!(action, Action::Suspend | Action::Glyphs) => {
                self.overlay = overlay;
                return self.adjust(action, scroll);
            }
            // On a page, the key that saves in the editor is the one that steps.
            (Some(Overlay::Confirm(_, held @ Action::StepFreely)), Action::Save) => {
                return self.perform(held);
            }
            (Some(Overlay::Confirm(_, held)), _) if action == held => {
                return self.perform(held);
            }
            (Some(Overlay::Confirm(_, Action::Quit | Action::Leave)), Action::Save) => {
                return self.perform(action);
            }
            (Some(Overlay::Confirm(_, Action::Leave)), Action::Quit) => return Flow::Quit,
            (Some(_), Action::Leave | Action::Help | Action::Enter) => {}
            (_, Action::Help) => self.overlay = Some(Overlay::Help),
            _ => match self.question_before(action) {
                Some(question) => self.overlay = Some(Overlay::Confirm(question, action)),
                None => return self.perform(action),
            },
        }
        Flow::Redraw
    }

    /// Up and Down move a cursor where there is one, and otherwise scroll.
    fn scrolls(&self, action: Action) -> bool {
        let choices = self
            .lesson()
            .and_then(|reader| reader.page().question())
            .map(|question| question.choices());
        match (self.mode(), action) {
            (Mode::Menu | Mode::Race, _) => false,
            (Mode::Question, Action::Line(-1 | 1)) => choices.is_none_or(<[_]>::is_empty),
            _ => matches!(action, Action::Line(_)),
        }
    }

    /// The actions that leave an overlay where it is.
    fn adjust(&mut self, action: Action, scroll: u16) -> Flow {
        match action {
            Action::Suspend => return Flow::Suspend,
            Action::Line(by) => {
                self.scroll = scroll.saturating_add_signed(by.into()).min(view::hidden_rows(self))
            }
            _ => self.theme.glyphs = self.theme.next_glyphs(),
        }
        Flow::Redraw
    }

    /// What to ask before an action that would lose something.
    fn question_before(&self, action: Action) -> Option<&'static str> {
        let unsaved =
            self.reader.is_none() && self.free.as_ref().is_some_and(|free| !free.is_saved());
        let leaves = self.mode() == Mode::Step
            && self.has_way_back()
            && self.free.as_ref().is_some_and(|f| f.show() == Show::Figure);
        match action {
            Action::Quit if unsaved => {
                Some("Your edits are not saved. q quits anyway, s saves, Esc stays.")
            }
            Action::Leave if unsaved && leaves => {
                Some("Your edits are not saved. Esc again drops them, s saves, Enter stays.")
            }
            Action::StepFreely if self.mode_below() == Mode::Question => {
                Some("Stepping on shows the answer, as if you gave up. s again does, Esc stays.")
            }
            Action::Reset if self.mode() == Mode::Menu => {
                Some("Forget all progress in this course? R again does, Esc keeps it.")
            }
            _ => None,
        }
    }

    fn perform(&mut self, action: Action) -> Flow {
        if action == Action::Edit {
            self.pane = Pane::Picture;
        }
        // What is typed or hinted has to be seen.
        self.filled &= !matches!(action, Action::Type(_) | Action::Hint | Action::Save);
        let (canvas, mode) = (view::areas(self).canvas(), self.mode());
        let has_way_back = self.has_way_back();
        let is_veiled = self.stepper().is_some_and(|stepper| stepper.stage.veiled);
        match (action, &mut self.free) {
            (Action::Quit, _) => return Flow::Quit,
            (Action::Pane, _) => self.next_pane(),
            (Action::Code, _) if is_veiled => {
                self.notice = Some("That would give the answer away.".into())
            }
            (Action::Code, _) => {
                let next = self.language.map_or(0, |language| language as usize + 1);
                self.language = Language::ALL.get(next).copied();
            }
            (Action::Fill, _) => self.filled = !self.filled,
            (Action::Leave, _) if self.filled && mode != Mode::Edit => self.filled = false,
            (Action::Motion, _) => {
                self.motion = !self.motion;
                self.notice =
                    Some(format!("Motion is {}.", if self.motion { "on" } else { "off" }));
            }
            (Action::Leave, Some(free)) if matches!(mode, Mode::Step | Mode::Race) => {
                match free.show() {
                    _ if self.reader.is_some() => self.free = None,
                    Show::Figure if has_way_back => self.free = None,
                    show => free.lens.toggle(show),
                }
            }
            (_, Some(free)) => self.notice = free.act(action, canvas),
            _ if self.reader.is_some() => self.read(action, canvas),
            _ if self.game.is_some() => self.play(action),
            _ if self.playback.is_some() => self.replay(action),
            _ => self.choose(action),
        }
        // From an open question only the editor is open: the steps around it would tell.
        self.free.take_if(|free| free.stage.veiled && !free.is_editing());
        Flow::Redraw
    }

    fn next_pane(&mut self) {
        let is_small = layout::is_small(self.screen);
        match self.stepper_mut() {
            _ if is_small => self.pane = self.pane.next(),
            Some(stepper) if matches!(stepper.show(), Show::Map | Show::Floats) => {
                stepper.editor.choose(&stepper.stage.trace, 1)
            }
            _ => {}
        }
    }

    fn choose(&mut self, action: Action) {
        let Some(menu) = &mut self.menu else { return };
        match (action, menu.rows.get(menu.cursor)) {
            (Action::Line(by), _) => menu.move_by(by),
            (Action::Practise, _) | (Action::Enter, Some(Row::Practice)) => {
                match menu.practice(&self.progress) {
                    Ok(practice) => self.pose(practice),
                    Err(problems) => {
                        self.notice = problems
                            .iter()
                            .next()
                            .map(|it| format!("{}.", capitalised(&it.message)))
                    }
                }
            }
            (Action::First, _) => menu.select(0),
            (Action::Last, _) => menu.select(usize::MAX),
            (Action::Reset, _) => {
                self.progress.reset(&menu.course);
                menu.select(0);
                self.pass_on_warnings();
            }
            (Action::Enter, Some(Row::Scene { id, .. })) => {
                let trace = scene::built_in(id)
                    .map(|scene| Rc::new(Trace::new(scene, Settings::default())));
                self.free = trace.map(|trace| Stepper::new(trace, Some(Position::default())));
            }
            (Action::Enter, Some(&Row::Hole { index, .. })) => {
                match Game::load(&menu.holes, index, &self.progress) {
                    Ok((game, _)) => self.game = Some(game),
                    Err(problems) => self.overlay = Some(Overlay::Problems(problems)),
                }
            }
            (Action::Enter, Some(Row::Lesson { origin, .. })) => {
                let origin = origin.clone();
                self.overlay = self.open_lesson(origin).err().map(Overlay::Problems);
            }
            _ => {}
        }
    }
}
