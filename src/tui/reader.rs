//! A lesson on screen: the page, and the learner's answers so far.

use std::rc::Rc;

use ratatui::layout::Rect;

use super::{
    keys::{Action, MOST_TYPED, Mode},
    stepper::{Notice, Stepper},
};
use crate::{
    lesson::{Attempt, Extent, Lesson, Page, Verdict, practice::fresh_seed},
    run::Trace,
};

pub struct Reader {
    pub lesson: Rc<Lesson>,
    pub index: usize,
    pub stepper: Stepper,
    /// The answer being typed.
    pub typed: String,
    /// The choice that the arrows are on.
    pub cursor: Option<usize>,
    /// The page with other numbers, while its goal is tried out before it is predicted.
    pub watching: Option<Rc<Page>>,
    /// One for each page.
    work: Vec<PageWork>,
    /// The scene as it was when a prediction began. Leaving the editor with that same scene does
    /// not count as a try.
    before_prediction: Option<Rc<Trace>>,
}

/// What the learner has done on one page.
#[derive(Clone, Default)]
struct PageWork {
    attempt: Attempt,
    /// For a goal, the scene as it was when the page was left.
    edited: Option<Rc<Trace>>,
    /// Whether the learner has gone on from watching to predicting.
    has_watched: bool,
}

impl Reader {
    pub fn new(lesson: Rc<Lesson>, index: usize) -> Self {
        let (index, _entered) = (index.min(lesson.pages.len() - 1), lesson.language.enter());
        let watching = lesson.pages[index].for_watching().map(Rc::new);
        let stepper = Stepper::for_page(watching.as_ref().unwrap_or(&lesson.pages[index]), true);
        let work = vec![PageWork::default(); lesson.pages.len()];
        Self {
            lesson,
            index,
            stepper,
            typed: String::new(),
            cursor: None,
            watching,
            work,
            before_prediction: None,
        }
    }

    pub fn page(&self) -> &Rc<Page> {
        &self.lesson.pages[self.index]
    }

    pub fn attempt(&self) -> &Attempt {
        &self.work[self.index].attempt
    }

    /// Whether every page's task was solved at the first try, with no hint.
    pub fn is_flawless(&self) -> bool {
        self.work.iter().all(|work| work.attempt.is_flawless())
    }

    pub fn is_last(&self) -> bool {
        self.index + 1 == self.lesson.pages.len()
    }

    pub fn mode(&self) -> Mode {
        if self.stepper.is_editing() {
            self.stepper.mode()
        } else if self.page().question().is_some() && self.attempt().is_open() {
            Mode::Question
        } else {
            Mode::Page
        }
    }

    pub fn turn_to(&mut self, index: usize) {
        let goal = self.page().goal().filter(|_| self.watching.is_none());
        self.work[self.index].edited = goal.map(|_| Rc::clone(&self.stepper.stage.trace));
        let _entered = self.lesson.language.enter();
        self.index = index.min(self.work.len() - 1);
        self.typed.clear();
        self.cursor = None;
        let watching = self.page().for_watching().filter(|_| !self.work[self.index].has_watched);
        self.watching = watching.map(Rc::new);
        let page = self.watching.as_ref().unwrap_or(self.page());
        self.stepper = Stepper::for_page(page, self.attempt().is_open());
        if let Some(edited) = self.work[self.index].edited.clone()
            && !Rc::ptr_eq(&edited, &self.stepper.stage.trace)
        {
            self.stepper.change(edited);
        }
        self.draw_wrong_answer();
    }

    pub fn act(&mut self, action: Action, canvas: Rect) -> Notice {
        let choices = self.page().question().map_or(0, |question| question.choices().len());
        let mut notice = None;
        match (self.mode(), action) {
            (_, Action::Hint) if self.watching.is_some() => {
                notice =
                    Some(tr!("The hints are about the prediction. Enter goes on to it.").into())
            }
            (Mode::Page | Mode::Edit, Action::Enter) if self.watching.is_some() => {
                self.work[self.index].has_watched = true;
                self.turn_to(self.index);
                let new =
                    tr!("The numbers are new. This time the result is hidden while you move.");
                notice = Some(new.into())
            }
            (Mode::Question, Action::Type(c)) if choices > 0 => self.answer(&c.to_string()),
            (Mode::Question, Action::Line(by)) if choices > 0 => {
                self.cursor = Some(
                    self.cursor
                        .map_or(0, |at| at.saturating_add_signed(by.into()).min(choices - 1)),
                );
            }
            (Mode::Question, Action::Type(c)) if self.typed.len() < MOST_TYPED => {
                self.typed.push(c)
            }
            (Mode::Question, Action::Erase) => drop(self.typed.pop()),
            (Mode::Question, Action::Enter) => match self.cursor {
                Some(choice) => self.answer(&(choice + 1).to_string()),
                None if self.typed.is_empty() => {
                    notice = Some(tr!("Type an answer, or press → to skip.").into())
                }
                None => self.answer(&self.typed.clone()),
            },
            (_, Action::NewNumbers) if self.offers_new_numbers() => self.vary(&fresh_seed()),
            (_, Action::NewNumbers) => {
                notice = Some(tr!("This page has only these numbers.").into())
            }
            (_, Action::Hint) if !self.attempt().is_open() => {}
            (_, Action::Hint) if self.page().task.is_some() => self.help(),
            (_, Action::Hint) => notice = Some(tr!("This page asks nothing.").into()),
            // To give a prediction up is no try, so the points go back.
            (Mode::Edit, Action::Leave) if self.stepper.stage.hides_answer => {
                self.before_prediction.iter().for_each(|it| self.stepper.change(Rc::clone(it)));
                self.stepper.stop_editing();
            }
            (Mode::Edit, Action::Enter) if !self.attempt().is_open() => {
                self.turn_to(self.index + 1)
            }
            (Mode::Page | Mode::Question, Action::Next | Action::Enter) => {
                self.turn_to(self.index + 1)
            }
            (Mode::Page | Mode::Question, Action::Back) => {
                self.turn_to(self.index.saturating_sub(1))
            }
            (Mode::Page | Mode::Question, Action::First) => self.turn_to(0),
            (Mode::Page | Mode::Question, Action::Last) => self.turn_to(usize::MAX),
            (Mode::Page | Mode::Question, Action::Line(_)) => {}
            _ => notice = self.stepper.act(action, canvas),
        }
        self.judge_goal();
        notice
    }

    /// A test does not, as that would wipe out a wrong answer or a hint.
    pub fn offers_new_numbers(&self) -> bool {
        self.page().varies() && self.lesson.extent != Extent::Test
    }

    /// Whether the page has a question or a goal that is still open.
    pub fn is_asking(&self) -> bool {
        self.page().task.is_some() && self.attempt().is_open()
    }

    pub fn has_choices(&self) -> bool {
        self.page().question().is_some_and(|question| !question.choices().is_empty())
    }

    fn answer(&mut self, typed: &str) {
        if let Some(question) = self.lesson.pages[self.index].question() {
            self.work[self.index].attempt.answer(question, typed);
        }
        self.typed.clear();
        self.show_verdict();
    }

    /// Gives the next hint. After the last hint it shows the answer, or the solution of a goal.
    fn help(&mut self) {
        let lesson = Rc::clone(&self.lesson);
        let (page, attempt) = (&lesson.pages[self.index], &mut self.work[self.index].attempt);
        attempt.help(page);
        if let (Some(Verdict::Shown), Some(Ok(solved))) =
            (&attempt.verdict, page.goal().map(|goal| goal.solved(&page.trace)))
        {
            self.stepper.change(Rc::new(solved));
            self.stepper.stop_editing();
        }
        self.show_verdict();
    }

    /// Shows the answer to an open question, as the last hint does.
    pub fn give_up(&mut self) {
        if self.mode() == Mode::Question {
            self.work[self.index].attempt.verdict = Some(Verdict::Shown);
            self.show_verdict();
        }
    }

    fn show_verdict(&mut self) {
        if !self.attempt().is_open() {
            self.stepper.show_answer();
        }
        self.draw_wrong_answer();
    }

    fn draw_wrong_answer(&mut self) {
        let marks = self.attempt().wrong.map(|it| self.page().yours(it, self.attempt().is_open()));
        self.stepper.wrong = marks.unwrap_or_default();
    }

    /// A goal is done while it is met, and open again when a move undoes it. One that is to be
    /// predicted hides its outcome while the points are moved, and is judged when they are let go.
    pub fn judge_goal(&mut self) {
        let page = Rc::clone(self.page());
        let goal = page.goal().filter(|_| self.watching.is_none());
        let (Some(goal), attempt) = (goal, &mut self.work[self.index].attempt) else {
            return;
        };
        let (trace, stepper) = (Rc::clone(&self.stepper.stage.trace), &mut self.stepper);
        let is_met = goal.is_met(&page, &trace);
        if !goal.predict || !attempt.is_open() {
            if !is_met {
                attempt.verdict = None;
            } else if attempt.verdict.is_none() {
                attempt.record(Verdict::Right);
            }
        } else if stepper.is_editing() && !stepper.stage.hides_answer {
            stepper.hide_answer();
            attempt.verdict = None;
            self.before_prediction = Some(trace);
        } else if !stepper.is_editing() && stepper.stage.hides_answer {
            stepper.show_answer();
            if self.before_prediction.take().is_none_or(|before| !Rc::ptr_eq(&before, &trace)) {
                attempt.try_goal(&page, goal, &trace);
            }
        }
    }

    /// Puts other numbers on the page, and opens its question again.
    fn vary(&mut self, seed: &str) {
        let page = self.lesson.variant(self.index, seed);
        Rc::make_mut(&mut self.lesson).pages[self.index] = Rc::clone(&page);
        self.stepper = Stepper::for_page(&page, true);
        self.work[self.index] = PageWork { has_watched: true, ..PageWork::default() };
        self.watching = None;
        self.typed.clear();
        self.cursor = None;
    }
}
