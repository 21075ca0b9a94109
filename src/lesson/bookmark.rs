//! What is kept of a learner's work on one lesson.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Attempt, Lesson, Verdict};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Bookmark {
    /// Counted from 0.
    pub page: usize,
    /// The page's first words, which find it again after the lesson is edited.
    pub words: String,
    /// Once a lesson is done it stays so.
    pub done: bool,
    /// Orders the lessons of a course by when they were last open. The latest has the highest.
    pub visit: u64,
    /// For a lesson whose last page has been reached: how many of its questions and goals are
    /// unsolved.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub left: Option<usize>,
    /// By [`Lesson::key`].
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub answers: BTreeMap<String, Answer>,
}

/// All the work on one question or goal.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Answer {
    pub tries: u32,
    pub hints: usize,
    pub solved: bool,
    /// Whether the answer was ever asked for.
    pub revealed: bool,
    /// The seed of the numbers in the latest try.
    pub seed: Option<String>,
}

impl Answer {
    /// Adds what has happened to an attempt between `before` and `now`.
    pub fn add(&mut self, before: &Attempt, now: &Attempt, seed: Option<&String>) {
        self.tries = self.tries.saturating_add(now.tries.saturating_sub(before.tries));
        self.hints = self.hints.max(now.hints);
        self.solved |= now.verdict == Some(Verdict::Right);
        self.revealed |= now.verdict == Some(Verdict::Shown);
        self.seed = seed.cloned();
    }

    /// The result in one word, for programs to read.
    pub fn result(&self) -> &'static str {
        match (self.solved, self.revealed) {
            (true, _) => "solved",
            (_, true) => "revealed",
            _ if self.tries > 0 => "wrong",
            _ => "skipped",
        }
    }
}

impl Bookmark {
    /// Whether the last page has not been reached yet.
    pub(super) fn is_partly_read(&self) -> bool {
        !self.done && self.left.is_none()
    }

    /// The status in one word, for programs to read.
    pub fn status(&self) -> &'static str {
        match self.left {
            _ if self.done => "done",
            Some(_) => "read",
            None => "begun",
        }
    }

    /// "done", "read, 2 left" or "page 3/9".
    pub fn state(&self, pages: usize) -> String {
        match self.left {
            _ if self.done => "done".into(),
            Some(left) => format!("read, {left} left"),
            None => format!("page {}/{pages}", self.page.saturating_add(1).min(pages)),
        }
    }

    /// The pages whose question or goal is still to be solved.
    pub fn unsolved(&self, lesson: &Lesson) -> Vec<usize> {
        let is_solved =
            |page: usize| self.answers.get(&lesson.key(page)).is_some_and(|it| it.solved);
        (0..lesson.pages.len())
            .filter(|&page| lesson.pages[page].task.is_some() && !is_solved(page))
            .collect()
    }

    /// The page that was open last. It may be past the end of a lesson that has been shortened.
    pub fn reached(&self, lesson: &Lesson) -> usize {
        let same = (0..lesson.pages.len()).filter(|&page| lesson.pages[page].key() == self.words);
        same.min_by_key(|page| page.abs_diff(self.page)).unwrap_or(self.page)
    }

    /// The page to go on from. Usually that is the one that was open last, or the first if that was
    /// the final page. A lesson that is read to the end but not done resumes at its first unsolved
    /// task.
    pub fn resume(&self, lesson: &Lesson) -> usize {
        let has_tasks_left = !self.done && self.left.is_some();
        if has_tasks_left && let Some(&first) = self.unsolved(lesson).first() {
            return first;
        }
        let reached = self.reached(lesson);
        if reached < lesson.pages.len() - 1 { reached } else { 0 }
    }

    /// Works out what is left, once the last page has been reached.
    pub(super) fn tally(&mut self, lesson: &Lesson, is_at_end: bool) {
        if is_at_end || self.left.is_some() {
            let left = self.unsolved(lesson).len();
            (self.left, self.done) = (Some(left), self.done || left == 0);
        }
    }
}
