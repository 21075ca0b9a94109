//! Opening and leaving a lesson or a practice session, and saving the learner's progress.

use std::rc::Rc;

use ratatui::layout::Rect;

use crate::{
    lesson::{
        Attempt, Extent, Origin, Page,
        practice::{Practice, fresh_seed},
        progress::Progress,
    },
    picture::Glyphs,
    run::Position,
    source::{
        problem::{Problem, Problems},
        watch::Watch,
    },
    steps::Show,
    tui::{
        app::{App, Screen, Watched},
        keys::{Action, Mode},
        preview::with_overflow_warnings,
        reader::Reader,
    },
};

impl App {
    /// Starts in a lesson, and returns its warnings too. With `watching`, the lesson is reloaded
    /// when its files change.
    pub fn in_lesson(
        origin: Origin,
        progress: Progress,
        watching: bool,
        glyphs: Glyphs,
    ) -> Result<(Self, Problems), Problems> {
        let mut app = Self { watches_lessons: watching, ..Self::new(Vec::new(), progress, glyphs) };
        let warnings = app.open_lesson(origin)?;
        Ok((app, warnings))
    }

    /// Goes to a page of the open lesson, counted from 1.
    pub fn on_page(mut self, number: usize) -> Result<Self, Problem> {
        let Some(Screen::Lesson(reader)) = self.screens.last_mut() else { return Ok(self) };
        let count = reader.lesson.pages.len();
        if !(1..=count).contains(&number) {
            let help = format!("this lesson has {count}");
            return Err(Problem::new(format!("there is no page {number}"), help));
        }
        reader.turn_to(number - 1);
        Ok(Self { notice: None, ..self })
    }

    /// Starts on a problem to practise.
    pub fn in_practice(practice: Practice, progress: Progress, glyphs: Glyphs) -> Self {
        let mut app = Self::new(Vec::new(), progress, glyphs);
        app.show_next_problem(practice);
        app
    }

    /// Opens a lesson where it was left, and returns its warnings.
    pub(super) fn open_lesson(&mut self, origin: Origin) -> Result<Problems, Problems> {
        self.open_part(origin, Extent::Whole)
    }

    /// The same for some of its pages.
    pub(super) fn open_part(
        &mut self,
        origin: Origin,
        extent: Extent,
    ) -> Result<Problems, Problems> {
        self.lesson_key = origin.key();
        let is_file = matches!(origin, Origin::File(_));
        let loaded = if self.watches_lessons {
            let (watch, loaded) = Watch::start(move |files| origin.load_noting(files));
            self.watch = Some(Watched::Lesson(watch));
            loaded
        } else {
            self.progress.follow_lesson(&origin);
            origin.load()
        };
        let (lesson, warnings) = loaded?;
        let _entered = lesson.language.enter();
        let part = lesson.part(extent);
        if extent == Extent::Test {
            let test = part.map(|part| Reader::new(Rc::new(part.seeded(&fresh_seed())), 0));
            self.notice = Some(
                match test {
                    Some(_) => {
                        tr!("To test out, solve each problem at the first try, with no hint.")
                    }
                    None => tr!("This lesson has no problem with new numbers, so it has no test."),
                }
                .into(),
            );
            self.screens.extend(test.map(Screen::Lesson));
            return Ok(warnings);
        }
        let lesson = part.unwrap_or(lesson);
        let bookmark = self.progress.bookmark(&self.lesson_key);
        let page = bookmark.map_or(0, |bookmark| bookmark.resume(&lesson));
        self.notice = if self.left_to_solve().is_some() && lesson.extent == Extent::Whole {
            Some(tr!("This is the first page that is left to solve. u goes to the next.").into())
        } else {
            (page > 0).then(|| tr!("You left off here. Home goes back to the first page.").into())
        };
        let lesson = Rc::new(self.progress.seeded(lesson));
        self.screens.push(Screen::Lesson(Reader::new(Rc::clone(&lesson), page)));
        self.pass_on_warnings();
        Ok(if is_file { with_overflow_warnings(&lesson, warnings) } else { warnings })
    }

    /// How many tasks are unsolved, if the lesson has been read to its end but is not done.
    fn left_to_solve(&self) -> Option<usize> {
        self.progress.bookmark(&self.lesson_key).filter(|bookmark| !bookmark.done)?.left
    }

    pub(super) fn act_on_lesson(&mut self, action: Action, canvas: Rect) {
        let is_practice = self.practice().is_some();
        let Some(reader) = self.screens.last_mut().and_then(Screen::reader_mut) else { return };
        let (mode, index) = (reader.mode(), reader.index);
        let is_on_page = matches!(mode, Mode::Page | Mode::Question);
        let goes_on = match (action, mode) {
            (Action::Next, Mode::Page | Mode::Question) => true,
            (Action::Enter, Mode::Page) => reader.watching.is_none(),
            (Action::Enter, Mode::Edit) => reader.is_last() && !reader.attempt().is_open(),
            _ => false,
        };
        let needs_free_stepper = match action {
            Action::StepFreely => true,
            Action::Edit => reader.page().goal().is_none(),
            Action::Show(Show::Race) => reader.stepper.refusal(action).is_none(),
            _ => false,
        };
        if is_practice && (goes_on || action == Action::NewNumbers) {
            self.end_problem();
        } else if goes_on && reader.is_last() {
            self.finish_lesson();
        } else if is_on_page && action == Action::Leave {
            self.return_to_menu();
        } else if is_on_page && action == Action::Unsolved && !is_practice {
            self.turn_to_unsolved();
        } else if is_on_page && needs_free_stepper && reader.page().has_scene {
            self.open_free_stepper(action, canvas);
        } else {
            self.notice = reader.act(action, canvas);
            if reader.index != index && !is_practice {
                self.save_progress();
            }
        }
    }

    /// Turns to the next unsolved page, and from the last of them round to the first.
    fn turn_to_unsolved(&mut self) {
        let Some(Screen::Lesson(reader)) = self.screens.last_mut() else { return };
        // A lesson that has no bookmark yet has nothing solved.
        let bookmark = self.progress.bookmark(&self.lesson_key).cloned().unwrap_or_default();
        let unsolved = bookmark.unsolved(&reader.lesson);
        match unsolved.iter().find(|&&page| page > reader.index).or(unsolved.first()) {
            Some(&page) => reader.turn_to(page),
            None => self.notice = Some(tr!("Nothing is left to solve here.").into()),
        }
    }

    /// Takes the action in a copy of the page's stepper, so that the page is unchanged afterwards.
    pub(super) fn open_free_stepper(&mut self, action: Action, canvas: Rect) {
        let Some(reader) = self.screens.last_mut().and_then(Screen::reader_mut) else { return };
        if action == Action::StepFreely {
            reader.give_up();
        }
        let played_to = reader.stepper.played_frame().filter(|_| action == Action::StepFreely);
        reader.stepper.settle();
        let mut free = reader.stepper.free_copy();
        if let Some(frame) = played_to {
            let leg = free.stage.trace.legs_in(frame).start;
            free.go(Position { leg, ..Position::default() });
        }
        // `Show` toggles, so it would close a race that the page already shows.
        if action != Action::Show(free.show()) {
            self.notice = free.act(action, canvas);
        }
        self.screens.push(Screen::Free(free));
    }

    fn finish_lesson(&mut self) {
        self.save_progress();
        if !self.set_aside.is_empty() {
            return self.come_back();
        }
        if let [Screen::Menu(_), Screen::Lesson(reader)] = &self.screens[..] {
            let (is_test, is_passed) = (reader.lesson.extent == Extent::Test, reader.is_flawless());
            self.return_to_menu();
            if is_test && !is_passed {
                self.notice = Some(
                    tr!("Not this time. Enter opens the lesson, and t gives a new test.").into(),
                );
            } else if let Some(Screen::Menu(menu)) = self.screens.last_mut() {
                self.notice = menu.go_on(&self.lesson_key, &self.progress);
            }
            return self.pass_on_warnings();
        }
        self.notice = Some(match self.left_to_solve() {
            Some(left) => {
                tr!("That is the end, with {left} left to solve. u goes there, and q quits.", left)
            }
            None => tr!("That is the end of the lesson. q quits.").into(),
        });
    }

    /// Closes the lesson. Without a menu, it stays open.
    fn return_to_menu(&mut self) {
        let [Screen::Menu(_), _] = &self.screens[..] else { return };
        let practice = self.practice().filter(|it| it.answered > 0);
        self.notice = practice.map(|it| tr!("Practice: {score}.", score = it.score()));
        self.screens.pop();
        self.watch = None;
        self.is_maximised = false;
    }

    fn end_problem(&mut self) {
        let Some(Screen::Practice(reader, mut practice)) = self.screens.pop() else { return };
        practice.finish(reader.attempt(), &mut self.progress);
        if practice.is_over() {
            self.notice = Some(tr!("Recap: {score}. Enter goes on.", score = practice.score()));
            return;
        }
        self.show_next_problem(practice);
    }

    pub(super) fn show_next_problem(&mut self, mut practice: Practice) {
        let reader = Reader::new(Rc::new(practice.next(&self.progress)), 0);
        self.screens.push(Screen::Practice(reader, practice));
        self.pass_on_warnings();
    }

    /// Saves the attempt at `page`, if that page is still open and the attempt differs from `before`.
    pub(super) fn save_attempt(&mut self, page: &Rc<Page>, before: &Attempt) {
        let has_changed = |it: &Reader| Rc::ptr_eq(it.page(), page) && it.attempt() != before;
        if self.watches_lessons || !self.reader().is_some_and(has_changed) {
            return;
        }
        for screen in &mut self.screens {
            match screen {
                Screen::Practice(reader, practice) => {
                    practice.note(reader.attempt(), &mut self.progress)
                }
                Screen::Lesson(reader)
                    if reader.lesson.extent == Extent::Test && reader.is_flawless() =>
                {
                    self.progress.test_out(&self.lesson_key, &reader.lesson)
                }
                Screen::Lesson(reader) => {
                    let (key, attempt) = (&self.lesson_key, reader.attempt());
                    self.progress.record_attempt(key, &reader.lesson, reader.index, before, attempt)
                }
                _ => {}
            }
        }
        self.pass_on_warnings();
    }

    fn save_progress(&mut self) {
        // Neither an author who pages through a draft nor a visitor from the glossary is learning it.
        let is_learning = !self.watches_lessons && self.set_aside.is_empty();
        if let Some(Screen::Lesson(reader)) = self.screens.last().filter(|_| is_learning) {
            self.progress.visit(&self.lesson_key, &reader.lesson, reader.index);
        }
        self.pass_on_warnings();
    }
}
