//! One lesson's table in the report on a class, from files that may be of several versions of it.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
};

use super::hand_in::{LessonRecord, QuestionRecord};
use crate::lesson::{Grade, Mistake};

/// One lesson of one student's file.
pub(super) struct Taken<'a> {
    pub student: usize,
    pub lesson: &'a LessonRecord,
    /// All the lessons of that file, and this one's place among them.
    pub course: &'a [LessonRecord],
    pub place: usize,
}

/// One lesson's part of the table.
#[derive(Default)]
pub struct Sheet {
    pub id: String,
    pub title: String,
    /// All that the lesson has been called, and the aliases of every lesson in those files.
    ids: BTreeSet<String>,
    aliases: BTreeSet<String>,
    beside: BTreeSet<String>,
    /// Its place in the course.
    pub(super) place: usize,
    pub columns: Vec<Column>,
}

/// One question or goal.
pub struct Column {
    pub page: usize,
    /// Whether it is a drill, which comes after that page.
    pub is_drill: bool,
    id: Option<String>,
    is_named: bool,
    task: Option<String>,
    pub text: Option<String>,
    /// By the student's place in [`Class::students`](super::class::Class::students). One who has not tried it has none.
    pub cells: BTreeMap<usize, Cell>,
}

/// What all of a student's files say of one question.
pub struct Cell {
    /// The best in any of them.
    pub result: Grade,
    pub is_missed: bool,
    pub wrong: Vec<Mistake>,
}

/// The wrong answers that come from one slip, or all those that no slip explains.
#[derive(Default)]
pub struct Tally<'a> {
    pub slip: Option<&'a str>,
    /// They differ where they have a seed's numbers in them.
    pub replies: BTreeSet<&'a str>,
    pub students: BTreeSet<usize>,
    pub answers: BTreeSet<&'a str>,
}

impl Sheet {
    /// The sheet of the first of these lessons. It takes out each that is the same lesson.
    pub(super) fn gather(taken: &mut Vec<Taken<'_>>) -> Self {
        let first = taken.remove(0);
        let (id, title) = (first.lesson.id.clone(), first.lesson.title.clone());
        let mut sheet = Self { id, title, place: first.place, ..Self::default() };
        sheet.add(&first);
        // A file may fit only once the sheet has one from between two edits of the lesson.
        let mut left = usize::MAX;
        while taken.len() < left {
            left = taken.len();
            taken.retain(|it| {
                let fits = sheet.is_for(it);
                if fits {
                    sheet.add(it);
                }
                !fits
            });
        }
        sheet
    }

    /// Another course may have a lesson with the same id, and this one may have been edited or
    /// renumbered. A file without ids fits only if its questions are on exactly the same pages.
    fn is_for(&self, Taken { lesson, course, .. }: &Taken<'_>) -> bool {
        let questions = &lesson.questions;
        if questions[0].id.is_none() {
            let pages = questions.iter().map(|it| it.page);
            return (&self.id, &self.title) == (&lesson.id, &lesson.title)
                && self.columns.iter().map(|it| it.page).eq(pages);
        }
        let mut known = questions
            .iter()
            .filter_map(|it| Some((it, &self.columns[self.column_of(it, questions)?])));
        let is_in = |set: &BTreeSet<String>, lesson: &LessonRecord| {
            lesson.aliases.iter().any(|it| set.contains(it))
        };
        if is_in(&self.aliases, lesson) {
            // Each week's quiz may have the same name and title, but it asks other things.
            let unchanged = known.filter(|(it, own)| it.text == own.text || own.has_task_of(it));
            return self.ids.contains(&lesson.id) || 2 * unchanged.count() > questions.len();
        }
        // A lesson that has stood beside this one is another, whatever number it has now.
        let is_other =
            || is_in(&self.beside, lesson) || course.iter().any(|it| is_in(&self.aliases, it));
        self.ids.contains(&lesson.id)
            && !is_other()
            && (self.title == lesson.title || known.next().is_some())
    }

    /// The column of one of these questions. A page that has had no id may have been reworded, or
    /// been given one.
    fn column_of(&self, record: &QuestionRecord, all: &[QuestionRecord]) -> Option<usize> {
        let has_become = |it: &Column| {
            it.has_task_of(record)
                && !(it.is_named && record.is_named)
                && !all.iter().any(|other| it.is_for(other))
        };
        let columns = self.columns.iter();
        columns
            .clone()
            .position(|it| it.is_for(record))
            .or_else(|| columns.clone().position(has_become))
    }

    fn add(&mut self, Taken { student, lesson, course, .. }: &Taken<'_>) {
        self.ids.insert(lesson.id.clone());
        self.aliases.extend(lesson.aliases.iter().cloned());
        self.beside.extend(course.iter().flat_map(|it| &it.aliases).cloned());
        for record in &lesson.questions {
            let at = self.column_of(record, &lesson.questions).unwrap_or_else(|| {
                let QuestionRecord { page, id, is_named, task, text, kind, .. } = record.clone();
                let (is_drill, cells) = (kind == "drill", BTreeMap::new());
                self.columns.push(Column { page, is_drill, id, is_named, task, text, cells });
                self.columns.len() - 1
            });
            if record.result != Grade::Skipped {
                self.columns[at].add(*student, record);
            }
        }
        self.columns.sort_by_key(|column| (column.page, column.is_drill));
    }
}

impl Column {
    fn has_task_of(&self, record: &QuestionRecord) -> bool {
        self.task.is_some() && self.task == record.task
    }

    fn is_for(&self, record: &QuestionRecord) -> bool {
        if record.id.is_some() { self.id == record.id } else { self.page == record.page }
    }

    fn add(&mut self, student: usize, record: &QuestionRecord) {
        let new = Cell { result: record.result, is_missed: false, wrong: Vec::new() };
        let cell = self.cells.entry(student).or_insert(new);
        cell.result = cell.result.max(record.result);
        cell.is_missed |= record.is_missed();
        Mistake::keep(&mut cell.wrong, record.wrong.iter().flatten());
    }

    /// How many students missed it.
    pub fn missed(&self) -> usize {
        self.cells.values().filter(|cell| cell.is_missed).count()
    }

    /// The commonest slip comes first, and the answers that none explains come last.
    pub fn slips(&self) -> Vec<Tally<'_>> {
        let mut tallies: BTreeMap<_, Tally<'_>> = BTreeMap::new();
        for (&student, cell) in &self.cells {
            for Mistake { answer, slip, reply } in &cell.wrong {
                let (slip, reply) = (slip.as_deref(), reply.as_deref());
                let tally = tallies.entry(slip).or_insert(Tally { slip, ..Tally::default() });
                tally.replies.extend(reply);
                tally.students.insert(student);
                tally.answers.insert(answer);
            }
        }
        let mut tallies: Vec<_> = tallies.into_values().collect();
        tallies.sort_by_key(|tally| (tally.slip.is_none(), Reverse(tally.students.len())));
        tallies
    }
}
