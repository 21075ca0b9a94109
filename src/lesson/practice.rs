//! Practice: which problem comes next. One that was missed comes back soon, and one that was known
//! comes back later each time.

use std::{collections::BTreeMap, rc::Rc};

use serde::{Deserialize, Serialize};

use super::{Attempt, Course, Lesson, Origin, Shows, Verdict, progress::Progress, seed::Dice};
use crate::input::problem::{Problem, Problems};

/// After so many other problems, a missed one comes back.
const SOON: u64 = 3;

/// Each time that a problem is known, its wait is this many times as long.
const GROWTH: u64 = 3;

/// What is kept between sessions.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Schedule {
    /// How many problems there have been.
    turn: u64,
    /// By course, lesson and page.
    cards: BTreeMap<String, Card>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct Card {
    /// How often in a row it was right at the first try, with no hint.
    streak: u32,
    /// The turn at which it is to come back.
    due: u64,
}

pub struct Practice {
    /// There is at least one.
    pool: Vec<Source>,
    seed: String,
    /// The place in the pool of the problem that is on.
    current: Option<usize>,
    /// How many problems have been posed, how many answered, and how many of those without a flaw.
    posed: usize,
    pub answered: usize,
    pub flawless: usize,
}

/// A page that varies.
struct Source {
    lesson: Rc<Lesson>,
    page: usize,
    card: String,
    /// Whether it went wrong in its lesson.
    was_missed: bool,
}

impl Schedule {
    pub(super) fn forget(&mut self, course: &str) {
        self.cards.retain(|card, _| !card.starts_with(&format!("{course}\n")));
    }
}

impl Practice {
    /// On the pages of a course that have been reached.
    pub fn of_course(course: &Course, progress: &Progress) -> Result<Self, Problems> {
        let mut taken = course.keyed();
        taken.retain(|(_, key)| progress.bookmark(key).is_some());
        Self::new(&taken, true, progress)?.ok_or_else(|| {
            let help = "take a lesson first, or name one: geostep practice segments";
            Problem::new("there is nothing to practise yet", help).into()
        })
    }

    /// On all the pages of these lessons, each with its name in saved progress.
    pub fn of_lessons(
        lessons: &[(Origin, (String, String))],
        progress: &Progress,
    ) -> Result<Self, Problems> {
        Self::new(lessons, false, progress)?.ok_or_else(|| {
            Problem::new(
                "no question in these lessons varies",
                "give a page that asks one a `vary`",
            )
            .into()
        })
    }

    fn new(
        lessons: &[(Origin, (String, String))],
        only_reached: bool,
        progress: &Progress,
    ) -> Result<Option<Self>, Problems> {
        let mut pool = Vec::new();
        for (origin, key) in lessons {
            let (lesson, bookmark) = (Rc::new(origin.load()?.0), progress.bookmark(key));
            let begun = bookmark.filter(|it| only_reached && it.status() == "begun");
            let pages = 0..begun
                .map_or(lesson.pages.len(), |it| it.reached(&lesson).min(lesson.pages.len()));
            let is_problem = |&page: &usize| {
                lesson.pages[page].varies() && lesson.pages[page].question().is_some()
            };
            pool.extend(pages.filter(is_problem).map(|page| {
                let answer = bookmark.and_then(|it| it.answers.get(&lesson.key(page)));
                Source {
                    card: format!("{}\n{}\n{}", key.0, key.1, lesson.key(page)),
                    was_missed: answer
                        .is_some_and(|it| it.revealed || it.tries > u32::from(it.solved)),
                    lesson: Rc::clone(&lesson),
                    page,
                }
            }));
        }
        let seed = progress.seed.clone().unwrap_or_else(fresh_seed);
        Ok((!pool.is_empty()).then_some(Self {
            pool,
            seed,
            current: None,
            posed: 0,
            answered: 0,
            flawless: 0,
        }))
    }

    /// The next problem, as a lesson of one page.
    pub fn next(&mut self, progress: &Progress) -> Lesson {
        let (schedule, seed) = (progress.schedule(), format!("{}/{}", self.seed, self.posed));
        let (last, mut dice) = (self.current.map(|it| &self.pool[it]), Dice::new(&[&seed]));
        // First what is due, then what is new, then what will be due soonest.
        let rank = |&index: &usize| {
            let source = &self.pool[index];
            let urgency = match schedule.cards.get(&source.card) {
                Some(card) if card.due <= schedule.turn => (0, u64::from(card.streak)),
                None => (1, u64::from(!source.was_missed)),
                Some(card) => (2, card.due),
            };
            let is_same_lesson = last.is_some_and(|last| Rc::ptr_eq(&last.lesson, &source.lesson));
            (Some(index) == self.current, urgency, is_same_lesson, dice.below(u64::MAX))
        };
        let index = (0..self.pool.len()).min_by_key(rank).unwrap_or(0);
        (self.current, self.posed) = (Some(index), self.posed + 1);

        let Source { lesson, page, card, .. } = &self.pool[index];
        let mut page = lesson.variant(*page, &seed);
        // Someone who has known it once does not need the numbers put in.
        if page.shows == Shows::Worked && schedule.cards.get(card).is_some_and(|it| it.streak > 0) {
            Rc::make_mut(&mut page).shows = Shows::Formula;
        }
        lesson.excerpt(page)
    }

    /// Notes how the problem that is on has gone. One that was skipped counts as missed.
    pub fn finish(&mut self, attempt: &Attempt, progress: &mut Progress) {
        let Some(source) = self.current.map(|index| &self.pool[index]) else { return };
        self.answered += usize::from(attempt.tries > 0 || attempt.verdict == Some(Verdict::Shown));
        self.flawless += usize::from(attempt.is_flawless());
        progress.reschedule(|schedule| {
            schedule.turn = schedule.turn.saturating_add(1);
            let card = schedule.cards.entry(source.card.clone()).or_default();
            card.streak = if attempt.is_flawless() { card.streak.saturating_add(1) } else { 0 };
            card.due = schedule
                .turn
                .saturating_add(SOON.saturating_mul(GROWTH.saturating_pow(card.streak)));
        });
    }

    /// "4 of 5 right at once".
    pub fn score(&self) -> String {
        format!("{} of {} right at once", self.flawless, self.answered)
    }
}

/// One that has not been used before.
pub fn fresh_seed() -> String {
    fastrand::u32(..).to_string()
}
