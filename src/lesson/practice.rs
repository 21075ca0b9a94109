//! Practice: which problem comes next. One that was missed comes back soon, and one that was known
//! comes back later each time.

use std::{cmp::Reverse, rc::Rc};

use super::{
    Attempt, Course, Lesson, Origin, Shows, Verdict,
    course::ProgressKey,
    progress::Progress,
    schedule::{Priority, card_name},
    seed::Rng,
};
use crate::source::problem::{Problem, Problems};

/// A recap has this many problems, from this many of the latest lessons.
const RECAP_PROBLEMS: usize = 3;
const RECAP_LESSONS: usize = 2;

pub struct Practice {
    /// There is at least one.
    pool: Vec<Entry>,
    seed: String,
    /// The place in the pool of the current problem.
    current: Option<usize>,
    /// Whether the current problem has been counted as answered, and whether it has been scheduled.
    is_counted: bool,
    is_scheduled: bool,
    /// How many problems have been posed.
    posed: usize,
    /// After how many it ends. Only a recap does.
    length: Option<usize>,
    /// How many of them were tried or had their answer shown.
    pub answered: usize,
    /// How many were right at the first try, with no hint.
    pub flawless: usize,
}

/// Which pages of a lesson are practised.
#[derive(Clone, Copy, PartialEq)]
enum Pages {
    All,
    Reached,
}

/// A page or a drill in the pool.
struct Entry {
    lesson: Rc<Lesson>,
    /// The lesson's name in saved progress.
    key: ProgressKey,
    page: usize,
    /// Its name in the schedule.
    card: String,
    /// Whether it went wrong in its lesson.
    was_missed: bool,
}

impl Practice {
    /// On the pages of a course that have been reached.
    pub fn of_course(course: &Course, progress: &Progress) -> Result<Self, Problems> {
        let mut taken = course.keyed();
        taken.retain(|(_, key)| progress.bookmark(key).is_some());
        Self::new(&taken, Pages::Reached, progress)?.ok_or_else(|| {
            let help = "take a lesson first, or name one: geostep practice segments";
            Problem::new(tr!("there is nothing to practise yet"), help).into()
        })
    }

    /// A few problems on the latest lessons. `None` if none has been reached in them.
    pub fn recap(course: &Course, progress: &Progress) -> Option<Self> {
        let mut taken = course.keyed();
        taken.retain(|(_, key)| progress.bookmark(key).is_some());
        taken.sort_by_key(|(_, key)| Reverse(progress.bookmark(key).map(|it| it.visit)));
        taken.truncate(RECAP_LESSONS);
        let practice = Self::new(&taken, Pages::Reached, progress).ok()??;
        Some(Self { length: Some(RECAP_PROBLEMS.min(practice.pool.len())), ..practice })
    }

    pub fn is_over(&self) -> bool {
        self.length == Some(self.posed)
    }

    /// "practice: 4 of 5 right at once", or "recap 2/3".
    pub fn state(&self) -> String {
        match self.length {
            Some(count) => tr!("recap {number}/{count}", number = self.posed, count),
            None => tr!("practice: {score}", score = self.score()),
        }
    }

    /// On all the pages of these lessons, each with its name in saved progress.
    pub fn of_lessons(
        lessons: &[(Origin, ProgressKey)],
        progress: &Progress,
    ) -> Result<Self, Problems> {
        Self::new(lessons, Pages::All, progress)?.ok_or_else(|| {
            Problem::new(
                "no question in these lessons varies",
                "give a page that asks one a `vary`",
            )
            .into()
        })
    }

    /// `None` if there is nothing to practise.
    fn new(
        lessons: &[(Origin, ProgressKey)],
        wanted: Pages,
        progress: &Progress,
    ) -> Result<Option<Self>, Problems> {
        let mut pool = Vec::new();
        for (origin, key) in lessons {
            let (lesson, bookmark) = (origin.load()?.0, progress.bookmark(key));
            let begun = bookmark.filter(|it| wanted == Pages::Reached && it.is_partly_read());
            let reached = begun.map_or(usize::MAX, |it| it.reached(&lesson));
            let lesson = Rc::new(lesson.with_drills());
            let is_problem = |&index: &usize| {
                let page = &lesson.pages[index];
                page.is_practised
                    && (begun.is_none_or(|it| it.core_done.is_none()) || lesson.is_core(page))
                    && lesson.pages_before(page) < reached.saturating_add(page.key.is_drill.into())
            };
            pool.extend((0..lesson.pages.len()).filter(is_problem).map(|page| {
                let answer = bookmark.and_then(|it| it.answers.get(lesson.key(page)));
                Entry {
                    card: card_name(key, lesson.key(page)),
                    key: key.clone(),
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
            is_counted: false,
            is_scheduled: false,
            posed: 0,
            length: None,
            answered: 0,
            flawless: 0,
        }))
    }

    /// The next problem, as a lesson of one page.
    pub fn next(&mut self, progress: &Progress) -> Lesson {
        let (schedule, seed) = (progress.schedule(), format!("{}/{}", self.seed, self.posed));
        let (last, mut rng) = (self.current.map(|it| &self.pool[it]), Rng::new(&[&seed]));
        // The same problem does not come twice in a row. Among problems of equal priority, one from
        // another lesson is preferred, and chance decides the rest.
        let rank = |&index: &usize| {
            let entry = &self.pool[index];
            let unpractised = if entry.was_missed { Priority::Missed } else { Priority::New };
            let priority = schedule.priority(&entry.card).unwrap_or(unpractised);
            let is_same_lesson = last.is_some_and(|last| Rc::ptr_eq(&last.lesson, &entry.lesson));
            (Some(index) == self.current, priority, is_same_lesson, rng.below(u64::MAX))
        };
        let index = (0..self.pool.len()).min_by_key(rank).unwrap_or(0);
        (self.current, self.posed) = (Some(index), self.posed + 1);
        (self.is_counted, self.is_scheduled) = (false, false);

        let Entry { lesson, page, card, .. } = &self.pool[index];
        let mut page = lesson.variant(*page, &seed);
        // Someone who got it right last time does not need the numbers put in.
        if page.shows == Shows::Worked && schedule.is_known(card) {
            Rc::make_mut(&mut page).shows = Shows::Formula;
        }
        lesson.excerpt(page)
    }

    /// Notes how the current problem has gone as soon as that is certain, as the learner may leave
    /// at any time.
    pub fn note(&mut self, attempt: &Attempt, progress: &mut Progress) {
        let is_answered = attempt.tries > 0 || attempt.verdict == Some(Verdict::Shown);
        self.answered += usize::from(is_answered && !self.is_counted);
        self.is_counted |= is_answered;
        if is_answered || attempt.hints > 0 {
            self.finish(attempt, progress);
        }
    }

    /// Sets when the current problem comes back. One that was skipped counts as missed.
    pub fn finish(&mut self, attempt: &Attempt, progress: &mut Progress) {
        let Some(entry) = self.current.map(|index| &self.pool[index]) else { return };
        if std::mem::replace(&mut self.is_scheduled, true) {
            return;
        }
        self.flawless += usize::from(attempt.is_flawless());
        progress.record_practice(&entry.key, &entry.lesson, &entry.card, attempt.is_flawless());
    }

    /// "4 of 5 right at once".
    pub fn score(&self) -> String {
        tr!("{right} of {count} right at once", right = self.flawless, count = self.answered)
    }
}

/// A random seed, for new numbers.
pub fn fresh_seed() -> String {
    fastrand::u32(..).to_string()
}
