//! Opening, leaving, saving and reloading a lesson.

use std::rc::Rc;

use ratatui::layout::Rect;

use super::{App, Flow, Overlay};
use crate::{
    explain::Show,
    input::{problem::Problems, text::count},
    lesson::{Lesson, Origin, watch::Watch},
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
            let (watch, loaded) = Watch::start(origin);
            self.watch = Some(watch);
            loaded
        } else {
            origin.load()
        };
        let (lesson, warnings) = loaded?;
        let page =
            self.progress.bookmark(&self.bookmark).map_or(0, |bookmark| bookmark.resume(&lesson));
        self.notice =
            (page > 0).then(|| "You left off here. Home goes back to the first page.".into());
        let lesson = Rc::new(lesson);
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
        if goes_on && reader.is_last() {
            self.save_progress();
            self.close_lesson(1);
        } else if paging && action == Action::Leave {
            self.close_lesson(0);
        } else if paging && detours {
            let free = self.free.insert(reader.stepper.freed());
            if action != Action::Show(free.show()) {
                free.act(action, canvas);
            }
        } else {
            self.notice = reader.act(action, canvas);
            if reader.index != index {
                self.save_progress();
            }
        }
    }

    /// Back to the menu if there is one, with its cursor moved on by `onward`.
    fn close_lesson(&mut self, onward: i8) {
        match &mut self.menu {
            Some(menu) => {
                menu.move_by(onward);
                (self.reader, self.watch) = (None, None);
            }
            None if onward > 0 => {
                self.notice = Some("That is the end of the lesson. q quits.".into())
            }
            None => {}
        }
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

    /// Looks for a save of the watched lesson, or in the watched folder.
    pub(in crate::tui) fn tick(&mut self) -> Flow {
        if self.watching
            && self.reader.is_none()
            && self.menu.as_mut().is_some_and(|menu| menu.refresh(&self.progress))
        {
            return Flow::Redraw;
        }
        let Some(loaded) = self.watch.as_mut().and_then(Watch::poll) else { return Flow::Idle };
        self.scroll = 0;
        match loaded {
            Ok((lesson, warnings)) => {
                let lesson = Rc::new(lesson);
                let warnings = reviewed(&lesson, warnings);
                let page = self
                    .reader
                    .as_ref()
                    .map_or(0, |old| changed_page(&old.lesson, &lesson).unwrap_or(old.index));
                (self.reader, self.free, self.overlay) =
                    (Some(Reader::new(lesson, page)), None, None);
                self.notice = Some(match warnings.iter().next() {
                    Some(first) => format!(
                        "Reloaded, with {}: {}",
                        count(warnings.iter().len(), "warning"),
                        first.message
                    ),
                    None => "Reloaded.".into(),
                });
            }
            Err(problems) => self.overlay = Some(Overlay::Problems(problems)),
        }
        Flow::Redraw
    }
}

/// The first page that differs.
fn changed_page(old: &Lesson, new: &Lesson) -> Option<usize> {
    let alike = old.pages.iter().zip(&new.pages).take_while(|(old, new)| old.is_like(new)).count();
    (alike < old.pages.len().max(new.pages.len())).then_some(alike)
}
