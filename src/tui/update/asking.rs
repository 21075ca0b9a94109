//! Asking about a run: where a value has come from, finding things by name, and running until.

use std::time::{Duration, Instant};

use ratatui::{
    buffer::Buffer,
    layout::{Position, Rect},
};

use super::Flow;
use crate::{
    run::{Found, Search},
    tui::{
        app::{App, Overlay, Screen},
        finder::{Choice, Entry, Finder},
        keys::{Action, Mode, TABLE},
        panes::{timeline, why},
        stepper::{WOULD_REVEAL, Why},
        view,
    },
};

/// A search goes on for this long before the screen is drawn and the keys are read.
const SLICE: Duration = Duration::from_millis(25);

impl App {
    /// Opens the tree of values, at the one of this name or else at the newest.
    pub(super) fn ask_why(&mut self, name: Option<&str>) {
        self.is_maximised = false;
        match self.stepper().and_then(|stepper| Why::new(stepper, name)) {
            Some(why) => self.screens.push(Screen::Why(Box::new(why))),
            None => self.notice = Some(tr!("There is no value here to ask about.").into()),
        }
    }

    pub(super) fn act_on_why(&mut self, action: Action, canvas: Rect) {
        let Some(Screen::Why(why)) = self.screens.last_mut() else { return };
        match action {
            Action::Leave | Action::Why(_) => drop(self.screens.pop()),
            Action::Enter => match why.destination() {
                Ok(stepper) => self.screens.push(Screen::Free(stepper)),
                Err(refusal) => self.notice = Some(refusal),
            },
            Action::Turn(_) | Action::Zoom(_) | Action::Pan(_) | Action::Fit => {
                self.notice = why.shown.act(action, canvas)
            }
            _ => self.notice = why.act(action),
        }
    }

    /// What the text that is typed after `/` may mean here.
    pub(in crate::tui) fn found(&self, finder: &Finder) -> Vec<Entry> {
        let bindings = TABLE.iter().filter(|it| it.modes.contains(&self.mode_below()));
        let useful =
            bindings.filter(|it| it.action() != Action::Find && self.has_use_for(it.action()));
        let mut entries = finder.entries(self.stepper(), &useful.collect::<Vec<_>>());
        entries.extend(finder.look_up().filter(|_| entries.is_empty() && self.lesson().is_some()));
        entries
    }

    pub(super) fn act_on_finder(&mut self, mut finder: Finder, action: Action) -> Flow {
        let entries = self.found(&finder);
        let chosen = match action {
            Action::Leave => return Flow::Redraw,
            Action::Enter if finder.cursor < entries.len() => entries[finder.cursor].choice.clone(),
            _ => {
                finder.act(action, entries.len());
                self.overlay = Some(Overlay::Find(finder));
                return Flow::Redraw;
            }
        };
        let at = self.stepper().and_then(|stepper| stepper.stage.at);
        // These leave a page's step or show the whole run, so they take place in a free stepper.
        if matches!(chosen, Choice::RunOn(_) | Choice::RunBack(_) | Choice::Pin(_)) {
            let hides_answer = self.stepper().is_some_and(|it| it.stage.hides_answer);
            if hides_answer || self.mode_below() == Mode::Question {
                self.notice = Some(format!(
                    "{} {}",
                    tr!(WOULD_REVEAL),
                    tr!("Answer first, or give up with s.")
                ));
                return Flow::Redraw;
            }
            self.open_free_stepper(Action::StepFreely, self.canvas());
        }
        match (chosen, self.stepper_mut()) {
            // The digit that stands for these keys is not the user's choice.
            (Choice::Action(Action::Type(_)), _) => {}
            (Choice::Action(Action::Triangle(_)), _) => {
                self.overlay = Some(Overlay::Triangle(String::new()))
            }
            (Choice::Action(action), _) => return self.act(action),
            (Choice::LookUp(words), _) => self.open_glossary(words),
            (Choice::Why(name), _) => self.ask_why(Some(name)),
            (Choice::RunOn(until), _) => self.search = Some(Search::onward(until, at)),
            (Choice::RunBack(until), _) => {
                self.search = Some(Search::back(until, at.unwrap_or_default()))
            }
            (Choice::Pin(formula), Some(stepper)) => stepper.toggle_pin(formula),
            (Choice::Triangle(number), _) => self.go_to_triangle(number),
            (_, None) => {}
        }
        self.go_on_searching();
        Flow::Redraw
    }

    pub(super) fn go_on_searching(&mut self) {
        let Some((mut search, stepper)) = self.search.take().zip(self.stepper_mut()) else {
            return;
        };
        self.notice = match search.run(&stepper.stage.trace, Some(Instant::now() + SLICE)) {
            Found::At(at) => {
                stepper.settle();
                stepper.go(at);
                None
            }
            Found::Nothing => Some(tr!("No step that is shown comes to that, this way.").into()),
            Found::NotYet(at) => {
                let percent = 100.0 * stepper.stage.trace.share_before(at);
                self.search = Some(search);
                Some(tr!(
                    "Searching, at {percent}% of the run. Any key stops.",
                    percent = format!("{percent:.0}")
                ))
            }
        };
    }

    /// A click on the timeline, on a value's name, or on a row of the tree. `false` for any other.
    pub(super) fn click_to_ask(&mut self, pointer: Position) -> bool {
        let areas = view::areas(self);
        match self.screens.last_mut() {
            Some(Screen::Why(tree)) => {
                why::row_at(tree, areas.numbers, pointer).map(|row| tree.choose(row)).is_some()
            }
            Some(Screen::Free(stepper))
                if areas.timeline.contains(pointer) && !stepper.is_editing() =>
            {
                stepper.settle();
                let share = timeline::share_at(areas.timeline, pointer.x);
                stepper.go(stepper.stage.trace.at_share(share));
                true
            }
            _ => {
                let stepper =
                    self.stepper().filter(|it| areas.numbers.contains(pointer) && !it.is_editing());
                let why =
                    stepper.and_then(|stepper| Why::new(stepper, Some(&self.word_at(pointer))));
                why.map(|why| self.screens.push(Screen::Why(Box::new(why)))).is_some()
            }
        }
    }

    /// The name that is written at a place of the screen.
    fn word_at(&self, pointer: Position) -> String {
        let mut buffer = Buffer::empty(Rect { x: 0, y: 0, ..self.screen });
        view::draw(self, &mut buffer);
        let cell = |x: u16| buffer.cell((x, pointer.y)).map_or("", |cell| cell.symbol());
        let is_letter =
            |&x: &u16| cell(x).chars().any(|c| c.is_alphanumeric() || "_'′".contains(c));
        let start = (0..=pointer.x).rev().take_while(is_letter).last().unwrap_or(pointer.x);
        (start..self.screen.width).take_while(is_letter).map(cell).collect()
    }
}
