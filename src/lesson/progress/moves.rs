//! How progress follows a lesson whose file was renumbered, or whose folder was moved or renamed.
//!
//! Nothing is written into a course's folder. A lesson is recognised by its file name without the
//! number in front, together with its pages.

use std::{
    collections::{BTreeMap, BTreeSet, HashSet},
    path::{Path, PathBuf},
};

use super::saved::{ByCourse, Saved, find};
use crate::{
    lesson::{
        Origin, PageKey,
        course::{BUILT_IN_KEY, ProgressKey, course_key, stem, unnumbered},
        page_key::numbered,
    },
    run::function_name,
    source::file,
};

/// A lesson's file as it is now. One that cannot be read has no pages.
struct Present {
    key: ProgressKey,
    pages: Vec<PageKey>,
}

impl Present {
    /// The page that has an old one's id, if only its words can have changed. An id alone is not
    /// enough, as the pages of many lessons are called `q1`. A choice's task is all in its words.
    fn reworded(&self, old: &PageKey) -> Option<&PageKey> {
        let new = self.pages.iter().find(|new| new.id.is_some() && new.id == old.id)?;
        (new.task == old.task || new.asks == "Choice" && old.asks == "Choice").then_some(new)
    }
}

/// The files of a folder that have this name, with any number in front.
fn called(name: &str, files: &[PathBuf]) -> Vec<Present> {
    let files = files.iter().filter(|file| unnumbered(&stem(file)) == name);
    let origins = files.map(|file| Origin::File(file.clone()));
    let lessons = origins.filter(|origin| origin.heading().is_some());
    lessons.map(|origin| Present { key: origin.key(), pages: origin.page_keys() }).collect()
}

fn files_in(folder: impl AsRef<Path>) -> Vec<PathBuf> {
    file::ron_files(folder.as_ref()).unwrap_or_default()
}

impl Saved {
    /// Finds what is kept of these lessons in a folder, and of its holes and exercises. `names`
    /// are without their numbers.
    pub fn follow_folder(&mut self, folder: &Path, names: &BTreeSet<String>) {
        let (course, files) = (course_key(Some(folder)), files_in(folder));
        let mut records: BTreeMap<String, Vec<ProgressKey>> = BTreeMap::new();
        for key in self.lessons().into_iter().filter(|(course, _)| course != BUILT_IN_KEY) {
            records.entry(unnumbered(&key.1).to_owned()).or_default().push(key);
        }
        let mut former_courses = BTreeSet::new();
        for (name, records) in records.iter().filter(|(name, _)| names.contains(*name)) {
            let lessons = called(name, &files);
            let mut moves = self.owners(&course, records, &lessons);
            let found: Vec<_> = moves.values().cloned().collect();
            former_courses.extend(moves.keys().map(|(course, _)| course.clone()));
            // A record that is in the way may still find its lesson, so it gets another number.
            for record in lessons.iter().map(|it| &it.key).filter(|key| records.contains(key)) {
                let mut aside = record.clone();
                while records.contains(&aside)
                    || lessons.iter().any(|lesson| lesson.key == aside)
                    || moves.values().any(|key| *key == aside)
                {
                    aside.1.insert(0, '0');
                }
                moves.entry(record.clone()).or_insert(aside);
            }
            move_records(&mut self.courses, &moves);
            move_records(&mut self.pages, &moves);
            self.practice.rename(|lesson, page| Some((moves.get(lesson)?.clone(), page.into())));
            let readable = lessons.iter().filter(|lesson| !lesson.pages.is_empty());
            for lesson in readable.filter(|lesson| found.contains(&lesson.key)) {
                self.follow_pages(&lesson.key, &lesson.pages);
            }
        }
        for choices in [&mut self.seeds, &mut self.routes] {
            if let Some(choice) = former_courses.iter().find_map(|it| choices.get(it)).cloned() {
                choices.entry(course.clone()).or_insert(choice);
            }
        }
        let others: BTreeSet<_> =
            self.scores.keys().chain(self.exercises.keys()).cloned().collect();
        for other in others.iter().filter(|&other| *other != course && other != BUILT_IN_KEY) {
            // A course with lessons that were not found here is another course.
            let has_lessons = self.courses.get(other).is_some_and(|lessons| !lessons.is_empty());
            if former_courses.contains(other) || !has_lessons && !Path::new(other).exists() {
                self.follow_holes_and_exercises(other, &course, &files);
            }
        }
    }

    /// The lesson of this course that each record belongs to, for those that belong to one. The
    /// records and the lessons have the same name, but for its number.
    fn owners(
        &self,
        course: &str,
        records: &[ProgressKey],
        lessons: &[Present],
    ) -> BTreeMap<ProgressKey, ProgressKey> {
        let mut claims = Vec::new();
        for record in records {
            let (name, is_local) = (unnumbered(&record.1), record.0 == course);
            let holds_it = |lesson: &Present| self.fits(record, lesson);
            if !is_local && called(name, &files_in(&record.0)).iter().any(holds_it) {
                continue;
            }
            // geostep 0.1.0 left the number out where only one file had the name.
            let is_for_any_number =
                record.1 == name && lessons.len() == 1 && find(&self.pages, record).is_none();
            for lesson in lessons {
                let (likeness, is_own) = (self.likeness(record, lesson), *record == lesson.key);
                let fits = self.fits(record, lesson);
                let is_rewritten = is_own && (likeness > 0 || self.may_be_of(record, lesson));
                if fits || is_rewritten || is_local && is_for_any_number {
                    claims.push(((fits, is_own, is_local, likeness), record, lesson));
                }
            }
        }
        claims.sort_by_key(|&(strength, ..)| std::cmp::Reverse(strength));
        let mut owners = BTreeMap::new();
        for (_, record, lesson) in claims {
            if !owners.values().any(|owner| *owner == lesson.key) {
                owners.entry(record.clone()).or_insert_with(|| lesson.key.clone());
            }
        }
        owners
    }

    /// Whether the record is of this lesson, by its pages. A file that cannot be read keeps what is
    /// under its name.
    fn fits(&self, record: &ProgressKey, lesson: &Present) -> bool {
        self.likeness(record, lesson) > 50 || lesson.pages.is_empty() && *record == lesson.key
    }

    /// Whether the record may be of this lesson, though no text or task is the same: they share an
    /// id, or the record is too old to know all its pages.
    fn may_be_of(&self, record: &ProgressKey, lesson: &Present) -> bool {
        let ids: HashSet<_> = lesson.pages.iter().flat_map(|page| &page.id).collect();
        find(&self.pages, record)
            .is_none_or(|pages| pages.iter().flat_map(|page| &page.id).any(|id| ids.contains(id)))
    }

    /// What percentage of the first words and the tasks that a record knows are in the lesson.
    fn likeness(&self, record: &ProgressKey, lesson: &Present) -> usize {
        let known: Vec<&str> = match find(&self.pages, record) {
            Some(pages) => {
                let pages = pages.iter().filter(|page| !page.is_removed);
                let pages = pages.map(|old| lesson.reworded(old).unwrap_or(old));
                pages.flat_map(|page| [&*page.words, &*page.task]).collect()
            }
            None => {
                let bookmark = find(&self.courses, record).into_iter();
                let read = bookmark.flat_map(|it| it.answers.keys().chain([&it.words]));
                let practised = self.practice.problems().filter(|(lesson, _)| lesson == record);
                read.map(String::as_str).chain(practised.map(|(_, page)| page)).collect()
            }
        };
        let words = numbered(lesson.pages.iter().map(|page| &page.words));
        let rest = lesson.pages.iter().flat_map(|page| [&page.name, &page.task]);
        let present: HashSet<_> = words.iter().chain(rest).map(String::as_str).collect();
        100 * known.iter().filter(|known| present.contains(*known)).count() / known.len().max(1)
    }

    /// Moves each score and each pass whose file is no longer in the folder `from`, and is one of
    /// the `files` of the course `to`.
    fn follow_holes_and_exercises(&mut self, from: &str, to: &str, files: &[PathBuf]) {
        let left_behind = files_in(from);
        let has_moved = |name: &str, name_of: fn(&Path) -> String| {
            let holds = |files: &[PathBuf]| files.iter().any(|file| name_of(file) == name);
            holds(files) && !holds(&left_behind)
        };
        for (hole, strokes) in self.scores.remove(from).unwrap_or_default() {
            let course = if has_moved(&hole, stem) { to } else { from };
            self.score(&(course.into(), hole), strokes);
        }
        for exercise in self.exercises.remove(from).unwrap_or_default() {
            let course = if has_moved(&exercise, function_name) { to } else { from };
            self.exercises.entry(course.into()).or_default().insert(exercise);
        }
    }
}

fn move_records<T>(records: &mut ByCourse<T>, moves: &BTreeMap<ProgressKey, ProgressKey>) {
    let take = |((course, lesson), to): (&ProgressKey, &ProgressKey)| {
        Some((to.clone(), records.get_mut(course)?.remove(lesson)?))
    };
    for ((course, lesson), record) in moves.iter().filter_map(take).collect::<Vec<_>>() {
        records.entry(course).or_default().insert(lesson, record);
    }
    records.retain(|_, lessons| !lessons.is_empty());
}
