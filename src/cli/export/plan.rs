//! Which HTML files an export makes, and what they are called.

use std::{collections::HashSet, path::PathBuf};

use crate::{
    cli::{parallel, warn},
    export::{
        self, Shared, glossary, key,
        site::{self, INDEX, Site},
    },
    lesson::{
        Course, Lesson,
        index::{Index, ItemKind},
        progress::hand_in::HandIn,
    },
    source::{
        limits,
        problem::{Problem, Problems},
    },
    tui,
};

/// The file with a class's answers.
pub const KEY: &str = "key.html";

const GLOSSARY: &str = "glossary.html";

/// The seed for a worksheet or key without `--seed`. The author's own numbers would not do, as the
/// next page often repeats them with the answer.
const WORKSHEET_SEED: &str = "worksheet";

/// Windows has devices with these names, whatever follows the dot.
const DEVICES: [&str; 4] = ["con", "prn", "aux", "nul"];

/// A file's name takes no more characters than this from a student's.
const LONGEST_STEM: usize = 50;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Lesson,
    Worksheet,
    Key,
}

pub struct Plan<'a> {
    pub course: &'a Course,
    pub kind: Kind,
}

/// Each file's path in the export's folder, with its HTML. The one to open comes first.
type Files = Vec<(String, String)>;

impl Plan<'_> {
    /// Loads each lesson, and gives what `export` makes of it and its place. The lessons' files are
    /// added to `sources`, so that the export cannot overwrite one of them.
    pub fn each_lesson<T: Send>(
        &self,
        sources: &mut Vec<PathBuf>,
        export: impl Fn(usize, &Lesson) -> T + Sync,
    ) -> Result<Vec<T>, Problems> {
        let exported = parallel::map(&self.course.lessons, |place, (origin, _)| {
            let mut files = Vec::new();
            let (lesson, warnings) = origin.load_noting(&mut files)?;
            let warnings = tui::with_overflow_warnings(&lesson, warnings);
            let _entered = lesson.language.enter();
            Ok::<_, Problems>((export(place, &lesson), warnings, files))
        })?;
        let told = exported.into_iter().map(|exported| {
            let (made, warnings, files) = exported?;
            warn(warnings);
            sources.extend(files);
            Ok(made)
        });
        told.collect()
    }

    /// The only lesson, as a file with no others beside it.
    pub fn alone(
        &self,
        seed: Option<&str>,
        sources: &mut Vec<PathBuf>,
    ) -> Result<String, Problems> {
        let (title, contents) = (&self.course.title(), &Index::of(self.course));
        let blank = &HandIn::blank(&self.course.lessons);
        let site = Site { title, contents, blank, files: &[], glossary: None, seed, name: None };
        Ok(self.each_lesson(sources, |at, lesson| self.seeded_page(lesson, &site, at))?.concat())
    }

    /// An index, a file for each lesson, and the glossary.
    pub fn site(&self, seed: Option<&str>, sources: &mut Vec<PathBuf>) -> Result<Files, Problems> {
        let (title, contents, files) =
            (&self.course.title(), &Index::of(self.course), &self.files());
        let glossary = self.glossary_file(contents);
        let blank = &HandIn::blank(&self.course.lessons);
        let site =
            Site { title, contents, blank, files, glossary: glossary.as_deref(), seed, name: None };
        let pages = self.each_lesson(sources, |at, lesson| self.seeded_page(lesson, &site, at))?;
        let _entered = self.course.language().enter();
        let index = (INDEX.into(), site.index(self.kind == Kind::Lesson));
        let glossary = site.glossary.map(|file| (file.into(), glossary::of_site(&site)));
        Ok([index].into_iter().chain(files.iter().cloned().zip(pages)).chain(glossary).collect())
    }

    /// A file for each student if the lesson `is_alone`, and otherwise a site for each in a folder.
    /// Worksheets also get a file to print for each lesson, and one key.
    pub fn class(
        &self,
        names: &[String],
        is_alone: bool,
        sources: &mut Vec<PathBuf>,
    ) -> Result<Files, Problems> {
        if names.len() * self.course.lessons.len() > limits::CLASS_COPIES {
            let message =
                format!("this is over the limit of {} copies of lessons", limits::CLASS_COPIES);
            return Err(
                Problem::new(message, "export fewer names or fewer lessons at a time").into()
            );
        }
        let (course_title, lesson_files) = (self.course.title(), self.files());
        let title = if is_alone { &self.course.lessons[0].1.title } else { &course_title };
        let _entered = self.course.language().enter();
        let to_print: Vec<_> = lesson_files.iter().map(|file| format!("print-{file}")).collect();
        let homes = homes(names, &to_print, is_alone);
        let students = || names.iter().map(String::as_str).zip(&homes);
        let (contents, blank) = (Index::of(self.course), HandIn::blank(&self.course.lessons));
        let glossary = self.glossary_file(&contents).filter(|_| !is_alone);
        let site_of = |name| Site {
            title: &course_title,
            contents: &contents,
            blank: &blank,
            glossary: glossary.as_deref(),
            files: if is_alone { &[] } else { &lesson_files },
            seed: Some(name),
            name: Some(name),
        };

        let lessons = self.each_lesson(sources, |place, lesson| {
            let copies: Vec<_> = students().map(|(name, _)| (name, lesson.seeded(name))).collect();
            let (mut files, mut to_list, mut shared) = (Files::new(), None, Shared::default());
            for ((name, copy), home) in copies.iter().zip(&homes).filter(|_| self.kind != Kind::Key)
            {
                let path = match home.strip_suffix(INDEX).filter(|_| !is_alone) {
                    Some(folder) => format!("{folder}{}", lesson_files[place]),
                    None => home.clone(),
                };
                files.push((path, self.page(lesson, copy, &site_of(name), place, &mut shared)));
            }
            if self.kind == Kind::Worksheet {
                let all = tr!("All worksheets");
                to_list =
                    Some((to_print[place].clone(), format!("{all}: {}", lesson.heading.title)));
                files.push((to_print[place].clone(), export::worksheets(lesson, shared)));
            }
            (files, to_list, key::section(lesson, &copies))
        })?;
        let (files, listed, answers): (Vec<_>, Vec<_>, String) = lessons.into_iter().collect();
        let (mut files, mut listed) = (
            Vec::from_iter(files.into_iter().flatten()),
            Vec::from_iter(listed.into_iter().flatten()),
        );
        if self.kind != Kind::Lesson {
            files.push((KEY.into(), key::of_class(title, names, answers)));
        }
        if self.kind != Kind::Key {
            for (name, home) in students() {
                listed.push((home.clone(), name.into()));
                let index = || site_of(name).index(self.kind == Kind::Lesson);
                files.extend((!is_alone).then(|| (home.clone(), index())));
                if let Some((folder, file)) = home.strip_suffix(INDEX).zip(glossary.as_ref()) {
                    files.push((format!("{folder}{file}"), glossary::of_site(&site_of(name))));
                }
            }
            files.insert(0, (INDEX.into(), site::class_index(title, names, &listed)));
        }
        Ok(files)
    }

    /// The lesson at this place, with the numbers of the site's seed.
    fn seeded_page(&self, lesson: &Lesson, site: &Site<'_>, place: usize) -> String {
        let seed = site.seed.or((self.kind != Kind::Lesson).then_some(WORKSHEET_SEED));
        let seeded = seed.map_or_else(|| Lesson::clone(lesson), |seed| lesson.seeded(seed));
        self.page(lesson, &seeded, site, place, &mut Shared::default())
    }

    fn page(
        &self,
        lesson: &Lesson,
        seeded: &Lesson,
        site: &Site<'_>,
        place: usize,
        shared: &mut Shared,
    ) -> String {
        match self.kind {
            Kind::Lesson => export::lesson(seeded, site, place, shared),
            Kind::Worksheet => export::worksheet(seeded, site, place, shared),
            Kind::Key => key::of_lesson(seeded, site.seed, site.seed.is_none().then_some(lesson)),
        }
    }

    /// A site has a glossary if there is anything to put in it. Worksheets have none, as it could
    /// give answers away.
    fn glossary_file(&self, contents: &Index) -> Option<String> {
        let mut entries = contents.all(ItemKind::Term).chain(contents.all(ItemKind::Formula));
        let mut taken = self.files().iter().map(|file| file.to_lowercase()).collect();
        let is_wanted = self.kind == Kind::Lesson && entries.next().is_some();
        is_wanted.then(|| unused(GLOSSARY.into(), "course.", &mut taken))
    }

    /// Each lesson's file in a site.
    fn files(&self) -> Vec<String> {
        let mut taken = HashSet::from([INDEX.to_owned()]);
        let names = self.course.lessons.iter().map(|(origin, _)| format!("{}.html", origin.id()));
        names.map(|name| unused(name, "lesson.", &mut taken)).collect()
    }
}

/// The file that each student opens. None takes the place of one of the `others`.
fn homes(names: &[String], others: &[String], is_alone: bool) -> Vec<String> {
    let fixed = others.iter().map(String::as_str).chain([INDEX, KEY]);
    let mut taken: HashSet<_> =
        fixed.map(|it| it.trim_end_matches(".html").to_lowercase()).collect();
    taken.extend(DEVICES.into_iter().chain([""]).map(String::from));
    let home = |name: &String| {
        let words = name.split(|c: char| c.is_ascii() && !c.is_ascii_alphanumeric());
        let stem = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-");
        let stem = unused(stem.chars().take(LONGEST_STEM).collect(), "_", &mut taken);
        if is_alone { format!("{stem}.html") } else { format!("{stem}/{INDEX}") }
    };
    names.iter().map(home).collect()
}

/// Puts `prefix` before a file's name until no other has it, even where case is ignored.
fn unused(mut name: String, prefix: &str, taken: &mut HashSet<String>) -> String {
    while !taken.insert(name.to_lowercase()) {
        name.insert_str(0, prefix);
    }
    name
}
