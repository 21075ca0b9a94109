//! The files that a class has handed in, as one table of students by questions.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
    rc::Rc,
};

use unicode_normalization::UnicodeNormalization;

use super::hand_in::{HandIn, LessonRecord, QuestionRecord};
use crate::lesson::{Grade, Mistake};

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

/// One lesson of one student's file.
struct Taken<'a> {
    student: usize,
    lesson: &'a LessonRecord,
    /// Its place in the file, and the [`HandIn::aliases`] of that.
    place: usize,
    aliases: Rc<[Option<String>]>,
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
    place: usize,
    pub columns: Vec<Column>,
}

/// One question or goal.
pub struct Column {
    pub page: usize,
    /// Whether it is a drill, which comes after that page.
    pub is_drill: bool,
    id: Option<String>,
    pub text: Option<String>,
    /// By the student's place in [`Class::students`]. One who has not tried it has none.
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
                let aliases: Rc<[_]> = file.aliases().into();
                let begun = file.lessons.iter().enumerate().filter(|it| !it.1.questions.is_empty());
                taken.extend(begun.map(|(place, lesson)| Taken {
                    student,
                    lesson,
                    place,
                    aliases: aliases.clone(),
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
            let first = taken.remove(0);
            let mut sheet = Sheet::new(&first);
            sheet.add(&first);
            // A file may fit only once the sheet has one from between two edits of the lesson.
            let mut left = usize::MAX;
            while taken.len() < left {
                left = taken.len();
                taken.retain(|it| !sheet.takes(it));
            }
            class.lessons.push(sheet);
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

impl Sheet {
    fn new(Taken { lesson, place, .. }: &Taken<'_>) -> Self {
        Self {
            id: lesson.id.clone(),
            title: lesson.title.clone(),
            place: *place,
            ..Self::default()
        }
    }

    /// Another course may have a lesson with the same id, and this one may have been edited or
    /// renumbered. A file without ids fits only if its questions are on exactly the same pages.
    fn is_for(&self, Taken { lesson, place, aliases, .. }: &Taken<'_>) -> bool {
        let (questions, alias) = (&lesson.questions, &aliases[*place]);
        if questions[0].id.is_none() {
            let pages = questions.iter().map(|it| it.page);
            return (&self.id, &self.title) == (&lesson.id, &lesson.title)
                && self.columns.iter().map(|it| it.page).eq(pages);
        }
        let column = |record: &QuestionRecord| self.columns.iter().find(|it| it.is_for(record));
        let is_in = |set: &BTreeSet<String>, alias: &Option<String>| {
            alias.iter().any(|it| set.contains(it))
        };
        if is_in(&self.aliases, alias) {
            // Each week's quiz may have the same name and title, but it asks other things.
            let unchanged =
                questions.iter().filter(|it| column(it).is_some_and(|own| own.text == it.text));
            return self.ids.contains(&lesson.id) || 2 * unchanged.count() > questions.len();
        }
        // A lesson that has stood beside this one is another, whatever number it has now.
        let is_other =
            || is_in(&self.beside, alias) || aliases.iter().any(|it| is_in(&self.aliases, it));
        self.ids.contains(&lesson.id)
            && !is_other()
            && (self.title == lesson.title || questions.iter().any(|it| column(it).is_some()))
    }

    /// Adds the lesson if it is this one, and says whether it was.
    fn takes(&mut self, taken: &Taken<'_>) -> bool {
        self.is_for(taken).then(|| self.add(taken)).is_some()
    }

    fn add(&mut self, Taken { student, lesson, place, aliases }: &Taken<'_>) {
        self.ids.insert(lesson.id.clone());
        self.aliases.extend(aliases[*place].clone());
        self.beside.extend(aliases.iter().flatten().cloned());
        let columns = &mut self.columns;
        for record in &lesson.questions {
            let at = columns.iter().position(|column| column.is_for(record)).unwrap_or_else(|| {
                let (page, id, text) = (record.page, record.id.clone(), record.text.clone());
                let is_drill = record.kind == "drill";
                columns.push(Column { page, is_drill, id, text, cells: BTreeMap::new() });
                columns.len() - 1
            });
            if record.result != Grade::Skipped {
                columns[at].add(*student, record);
            }
        }
        columns.sort_by_key(|column| (column.page, column.is_drill));
    }
}

impl Column {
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
