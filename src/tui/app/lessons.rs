//! Opening, leaving, saving and reloading a lesson.

use std::rc::Rc;

use ratatui::layout::Rect;

use super::{App, watching::Watched};
use crate::{
    explain::Show,
    input::{problem::Problems, watch::Watch},
    lesson::{Attempt, Origin, Page, practice::Practice},
    scene::Position,
    tui::{
        keys::{Action, Mode},
        preview::reviewed,
        reader::Reader,
    },
};

impl App {
    /// Opens it where it was left, and returns its warnings.
    pub(super) fn open_lesson(&mut self, origin: Origin) -> Result<Problems, Problems> {
        self.bookmark = origin.key();
        let is_file = matches!(origin, Origin::File(_));
        let loaded = if self.watching {
            let (watch, loaded) = Watch::start(move |files| origin.load_noting(files));
            self.watch = Some(Watched::Lesson(watch));
            loaded
        } else {
            origin.load()
        };
        let (lesson, warnings) = loaded?;
        let page =
            self.progress.bookmark(&self.bookmark).map_or(0, |bookmark| bookmark.resume(&lesson));
        let left =
            self.progress.bookmark(&self.bookmark).filter(|it| !it.done).and_then(|it| it.left);
        self.notice = match left {
            Some(_) => {
                Some("This is the first page that is left to solve. u goes to the next.".into())
            }
            None => {
                (page > 0).then(|| "You left off here. Home goes back to the first page.".into())
            }
        };
        let lesson = Rc::new(self.progress.seeded(lesson));
        self.reader = Some(Reader::new(Rc::clone(&lesson), page));
        self.pass_on_warnings();
        Ok(if is_file { reviewed(&lesson, warnings) } else { warnings })
    }

    pub(super) fn read(&mut self, action: Action, canvas: Rect) {
        let Some(reader) = &mut self.reader else { return };
        let (mode, index) = (reader.mode(), reader.index);
        let paging = matches!(mode, Mode::Page | Mode::Question);
        let goes_on =
            paging && action == Action::Next || mode == Mode::Page && action == Action::Enter;
        let detours = match action {
            Action::StepFreely => true,
            Action::Edit => reader.page().goal().is_none(),
            Action::Show(Show::Race) => reader.stepper.refusal(action).is_none(),
            _ => false,
        };
        let goes_on = goes_on
            || mode == Mode::Edit
                && action == Action::Enter
                && reader.is_last()
                && !reader.attempt().is_open();
        if let Some(mut practice) =
            self.practice.take_if(|_| goes_on || action == Action::NewNumbers)
        {
            if reader.attempt().is_open() {
                practice.finish(reader.attempt(), &mut self.progress);
            }
            self.pose(practice);
        } else if goes_on && reader.is_last() {
            self.save_progress();
            self.close_lesson(1);
        } else if paging && action == Action::Leave {
            self.close_lesson(0);
        } else if paging && action == Action::Unsolved {
            let unsolved =
                self.progress.bookmark(&self.bookmark).map(|it| it.unsolved(&reader.lesson));
            let unsolved = unsolved.unwrap_or_default();
            match unsolved.iter().find(|&&page| page > index).or(unsolved.first()) {
                Some(&page) => reader.turn_to(page),
                None => self.notice = Some("Nothing is left to solve here.".into()),
            }
        } else if paging && detours {
            if action == Action::StepFreely {
                reader.give_up();
            }
            let played_to = reader.stepper.played_frame().filter(|_| action == Action::StepFreely);
            reader.stepper.settle();
            let free = self.free.insert(reader.stepper.freed());
            if let Some(frame) = played_to {
                let leg = free.stage.trace.legs_in(frame).start;
                free.go(Position { leg, ..Position::default() });
            }
            if action != Action::Show(free.show()) {
                self.notice = free.act(action, canvas);
            }
        } else {
            self.notice = reader.act(action, canvas);
            if reader.index != index && self.practice.is_none() {
                self.save_progress();
            }
        }
    }

    /// Back to the menu if there is one, with its cursor moved on by `onward`.
    fn close_lesson(&mut self, onward: i8) {
        match &mut self.menu {
            Some(menu) => {
                menu.move_by(onward);
                self.notice = self.practice.take().map(|it| format!("Practice: {}.", it.score()));
                (self.reader, self.watch, self.filled) = (None, None, false);
            }
            None if onward > 0 => {
                let left = self
                    .progress
                    .bookmark(&self.bookmark)
                    .filter(|it| !it.done)
                    .and_then(|it| it.left);
                self.notice = Some(match left {
                    Some(left) => format!(
                        "That is the end, with {left} left to solve. u goes there, and q quits."
                    ),
                    None => "That is the end of the lesson. q quits.".into(),
                })
            }
            None => {}
        }
    }

    /// Puts the next problem on the screen.
    pub(super) fn pose(&mut self, mut practice: Practice) {
        self.reader = Some(Reader::new(Rc::new(practice.next(&self.progress)), 0));
        self.practice = Some(practice);
        self.pass_on_warnings();
    }

    /// Saves what an event has done to the attempt at this page, which was as `before`.
    pub(super) fn save_attempt(&mut self, page: &Rc<Page>, before: &Attempt) {
        let is_changed = |it: &&Reader| Rc::ptr_eq(it.page(), page) && it.attempt() != before;
        let Some(reader) = self.reader.as_ref().filter(is_changed).filter(|_| !self.watching)
        else {
            return;
        };
        match &mut self.practice {
            Some(practice) if !reader.attempt().is_open() => {
                practice.finish(reader.attempt(), &mut self.progress)
            }
            Some(_) => {}
            None => self.progress.work(
                &self.bookmark,
                &reader.lesson,
                reader.index,
                [before, reader.attempt()],
            ),
        }
        self.pass_on_warnings();
    }

    fn save_progress(&mut self) {
        // An author who pages through a draft is not learning it.
        if let Some(reader) = self.reader.as_ref().filter(|_| !self.watching) {
            self.progress.visit(&self.bookmark, &reader.lesson, reader.index);
        }
        self.pass_on_warnings();
    }

    pub(super) fn pass_on_warnings(&mut self) {
        for warning in self.progress.take_warnings() {
            self.notice = Some(format!("Warning: {}", warning.message));
            self.warnings.push(warning);
        }
    }
}
