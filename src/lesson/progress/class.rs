//! The files that a class has handed in, as one table of students by questions.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
};

use unicode_normalization::UnicodeNormalization;

use super::{
    hand_in::HandIn,
    sheet::{Column, Sheet, Taken},
};
use crate::lesson::Grade;

#[derive(Default)]
pub struct Class {
    /// In the order of their names, and then those who have handed nothing in.
    pub students: Vec<Student>,
    /// Those in which someone has tried a question, in the order of the course.
    pub lessons: Vec<Sheet>,
}

#[derive(Default)]
pub struct Student {
    pub name: String,
    pub files: Vec<PathBuf>,
    /// The seeds with which their results were reached.
    pub seeds: BTreeSet<String>,
    /// Those that their course was given, even if they never came to a page that varies.
    given_seeds: Vec<String>,
}

impl Class {
    /// Files with the same name in them are one student's.
    pub fn new(files: &[(PathBuf, HandIn)]) -> Self {
        let mut by_name: BTreeMap<String, (String, Vec<_>)> = BTreeMap::new();
        for file in files {
            let name = name_of(file, files);
            // Two paths that differ only in case are two students.
            let folded = if Path::new(&name) == file.0 { name.clone() } else { folded(&name) };
            by_name.entry(folded).or_insert((name, Vec::new())).1.push(file);
        }
        let (mut class, mut taken) = (Self::default(), Vec::new());
        for (student, (name, files)) in by_name.into_values().enumerate() {
            for (_, file) in &files {
                let begun = file.lessons.iter().enumerate().filter(|it| !it.1.questions.is_empty());
                taken.extend(begun.map(|(place, lesson)| Taken {
                    student,
                    lesson,
                    place,
                    course: &file.lessons,
                }));
            }
            let questions =
                files.iter().flat_map(|(_, file)| &file.lessons).flat_map(|it| &it.questions);
            let tried = questions.filter(|it| it.result != Grade::Skipped);
            let seeds = tried.filter_map(|it| it.seed.clone()).collect();
            let given_seeds = files.iter().filter_map(|(_, file)| file.seed.clone()).collect();
            let files = files.iter().map(|(path, _)| path.clone()).collect();
            class.students.push(Student { name, files, seeds, given_seeds });
        }
        // Questions with ids come first, so that those of older files can join them.
        taken.sort_by_key(|it| it.lesson.questions[0].id.is_none());
        while !taken.is_empty() {
            class.lessons.push(Sheet::gather(&mut taken));
        }
        class.lessons.retain(|sheet| sheet.columns.iter().any(|column| !column.cells.is_empty()));
        class.lessons.sort_by_key(|sheet| sheet.place);
        class
    }

    /// Adds a student with no files for each of these names that has none. A file is that of its
    /// name, or if that is not among them, of its seed.
    pub fn enrol(&mut self, mut absent: Vec<String>) {
        let mut strike = |name: &str, fold: fn(&str) -> String| {
            let place = absent.iter().position(|it| fold(it) == fold(name));
            place.map(|place| absent.remove(place)).is_some()
        };
        // The file of Ann Lee may be `Ann-Lee.json`.
        let words = |name: &str| folded(name).replace(|c: char| !c.is_alphanumeric(), " ");
        let mut unlisted: Vec<_> = self.students.iter().collect();
        unlisted.retain(|it| !strike(&it.name, folded));
        unlisted.retain(|it| !strike(&it.name, words));
        unlisted.retain(|it| !it.given_seeds.iter().chain(&it.seeds).any(|it| strike(it, folded)));
        self.students.extend(absent.into_iter().map(|name| Student { name, ..Student::default() }));
    }

    /// The questions that anyone missed, beginning with the one that most did.
    pub fn most_missed(&self) -> Vec<(&Sheet, &Column)> {
        let mut all: Vec<_> = self.columns().filter(|(_, column)| column.missed() > 0).collect();
        all.sort_by_key(|(_, column)| (Reverse(column.missed()), column.cells.len()));
        all
    }

    pub fn columns(&self) -> impl Iterator<Item = (&Sheet, &Column)> {
        self.lessons.iter().flat_map(|sheet| sheet.columns.iter().map(move |it| (sheet, it)))
    }
}

/// The name in the file, or else the file's own. If another file without a name is called the same,
/// as in `ann/progress.json` and `bob/progress.json`, it is the whole path.
fn name_of((path, file): &(PathBuf, HandIn), all: &[(PathBuf, HandIn)]) -> String {
    let given = |file: &HandIn| {
        let words: Vec<_> = file.name.iter().flat_map(|name| name.split_whitespace()).collect();
        (!words.is_empty()).then(|| words.join(" "))
    };
    let stem = |path: &Path| path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    given(file).unwrap_or_else(|| {
        let own = folded(&stem(path));
        let alike = all.iter().filter(|it| given(&it.1).is_none() && folded(&stem(&it.0)) == own);
        if alike.count() > 1 { path.display().to_string() } else { stem(path) }
    })
}

/// A name without the differences that come from how it was typed.
fn folded(name: &str) -> String {
    name.to_lowercase().nfc().collect()
}
