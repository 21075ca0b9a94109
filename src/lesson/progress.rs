//! Where each learner has got to, in one small versioned file.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs::{self, File, TryLockError},
    io::ErrorKind,
    path::{Path, PathBuf},
    thread,
    time::Duration,
};

use etcetera::BaseStrategy;
use serde::{Deserialize, Serialize};

use super::{Attempt, Bookmark, Lesson, course::ProgressKey, schedule::Schedule};
use crate::input::{
    file::{self, Existing},
    limits,
    problem::Problem,
};

const VERSION: u64 = 1;

pub struct Progress {
    /// `None` once it is known that nothing can be saved.
    path: Option<PathBuf>,
    saved: Saved,
    warnings: Vec<Problem>,
    /// The seed of this learner's numbers. Without one, lessons have the author's.
    pub seed: Option<String>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Saved {
    version: u64,
    /// By course, then by lesson.
    pub courses: BTreeMap<String, BTreeMap<String, Bookmark>>,
    /// The fewest strokes, by course and then by hole.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    scores: BTreeMap<String, BTreeMap<String, u32>>,
    /// The exercises that have been passed, by course.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    exercises: BTreeMap<String, BTreeSet<String>>,
    #[serde(default)]
    practice: Schedule,
}

pub(super) enum Unreadable {
    Newer(u64),
    Damaged,
}

impl Progress {
    /// The user's own, in `GEOSTEP_HOME` or the platform's folder for data.
    pub fn open() -> Self {
        let home =
            std::env::var_os("GEOSTEP_HOME").filter(|home| !home.is_empty()).map(PathBuf::from);
        let usual = || {
            etcetera::base_strategy::choose_native_strategy()
                .ok()
                .map(|folders| folders.data_dir().join("geostep"))
        };
        home.or_else(usual).map_or_else(Self::unsaved, |folder| Self::in_folder(&folder))
    }

    /// Progress that lasts only as long as the program runs.
    pub fn unsaved() -> Self {
        Self {
            path: None,
            saved: Saved {
                version: VERSION,
                courses: BTreeMap::new(),
                scores: BTreeMap::new(),
                exercises: BTreeMap::new(),
                practice: Schedule::default(),
            },
            warnings: Vec::new(),
            seed: None,
        }
    }

    pub fn in_folder(folder: &Path) -> Self {
        let path = folder.join("progress.json");
        let mut progress = Self { path: Some(path.clone()), ..Self::unsaved() };
        match file::read(&path, limits::RON_BYTES).map(|bytes| parse(&bytes)) {
            Ok(Ok(saved)) => progress.saved = saved,
            // An empty change reads the file again under the lock, and deals with what is wrong.
            _ if path.exists() => progress.change(|_| ()),
            _ => {}
        }
        progress
    }

    pub fn with_seed(self, seed: Option<String>) -> Self {
        Self { seed, ..self }
    }

    /// A lesson with this learner's numbers.
    pub fn seeded(&self, lesson: Lesson) -> Lesson {
        self.seed.as_ref().map(|seed| lesson.seeded(seed)).unwrap_or(lesson)
    }

    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// `key` is an [`Origin::key`](super::Origin::key).
    pub fn bookmark(&self, (course, lesson): &ProgressKey) -> Option<&Bookmark> {
        self.saved.courses.get(course)?.get(lesson)
    }

    /// Notes that a page is open.
    pub fn visit(&mut self, key: &ProgressKey, lesson: &Lesson, page: usize) {
        let untried = Attempt::default();
        self.record_attempt(key, lesson, page, &untried, &untried);
    }

    /// Notes that a page is open, and that the attempt at its task has gone from one state to
    /// another.
    pub fn record_attempt(
        &mut self,
        (course, id): &ProgressKey,
        lesson: &Lesson,
        page: usize,
        before: &Attempt,
        now: &Attempt,
    ) {
        self.change(|saved| {
            let course = saved.courses.entry(course.clone()).or_default();
            let visit = course.values().map(|it| it.visit.saturating_add(1)).max().unwrap_or(0);
            let bookmark = course.entry(id.clone()).or_default();
            (bookmark.page, bookmark.words, bookmark.visit) =
                (page, lesson.pages[page].key(), visit);
            if before != now {
                let answer = bookmark.answers.entry(lesson.key(page)).or_default();
                answer.add(before, now, lesson.pages[page].seed.as_ref());
            }
            bookmark.tally(lesson, page + 1 == lesson.pages.len());
        });
    }

    pub fn schedule(&self) -> &Schedule {
        &self.saved.practice
    }

    pub(super) fn reschedule(&mut self, change: impl Fn(&mut Schedule)) {
        self.change(|saved| change(&mut saved.practice));
    }

    /// `key` is a [`hole_key`](super::course::hole_key).
    pub fn best(&self, (course, hole): &ProgressKey) -> Option<u32> {
        self.saved.scores.get(course)?.get(hole).copied()
    }

    /// Notes that a hole was done in so many strokes.
    pub fn score(&mut self, (course, hole): &ProgressKey, strokes: u32) {
        self.change(|saved| {
            let best = saved.scores.entry(course.clone()).or_default().entry(hole.clone());
            best.and_modify(|best| *best = strokes.min(*best)).or_insert(strokes);
        });
    }

    pub fn has_passed(&self, course: &str, exercise: &str) -> bool {
        self.saved.exercises.get(course).is_some_and(|passed| passed.contains(exercise))
    }

    pub fn pass(&mut self, course: &str, exercise: &str) {
        self.change(|saved| {
            _ = saved.exercises.entry(course.into()).or_default().insert(exercise.into())
        });
    }

    pub fn reset(&mut self, course: &str) {
        self.change(|saved| {
            saved.courses.remove(course);
            saved.scores.remove(course);
            saved.exercises.remove(course);
            saved.practice.forget(course);
        });
    }

    /// What has gone wrong since the last call. None of it stops a lesson.
    pub fn take_warnings(&mut self) -> Vec<Problem> {
        std::mem::take(&mut self.warnings)
    }

    /// Makes a change in memory and in the file. After one failure to save, the file is left alone.
    fn change(&mut self, change: impl Fn(&mut Saved)) {
        change(&mut self.saved);
        let Some(path) = self.path.clone() else { return };
        if let Err(problem) = self.save(&path, change) {
            self.path = None;
            let help = "the lesson goes on; GEOSTEP_HOME can name another folder";
            // The screen has one row for the message, so the path is only its place.
            let message = format!("progress is not saved: {}", file::cause(&problem));
            self.warnings.push(Problem::new(message, help).warning().in_file(path.display()));
        }
    }

    /// Applies the change to the file as it is now, as another instance may have written since.
    fn save(&mut self, path: &Path, change: impl Fn(&mut Saved)) -> Result<(), Problem> {
        let _lock = lock(path)?;
        let found = path.exists().then(|| file::read(path, limits::RON_BYTES)).transpose()?;
        match found.map(|bytes| parse(&bytes)) {
            Some(Ok(mut saved)) => {
                change(&mut saved);
                self.saved = saved;
            }
            Some(Err(Unreadable::Newer(version))) => {
                return Err(Problem::new(
                    format!("a newer geostep wrote it, in version {version}"),
                    "",
                ));
            }
            Some(Err(Unreadable::Damaged)) => {
                let aside = (1..)
                    .map(|n| path.with_extension(format!("damaged-{n}.json")))
                    .find(|aside| !aside.exists());
                let aside = aside.unwrap_or_default();
                fs::rename(path, &aside).map_err(|error| file::failed("write", &aside, &error))?;
                let name = aside.file_name().unwrap_or_default().display();
                let message = format!("damaged progress was set aside as {name}");
                let warning = Problem::new(message, "mend it and rename it back to keep it");
                self.warnings.push(warning.warning().in_file(aside.display()));
            }
            None => {}
        }
        let json = serde_json::to_vec_pretty(&self.saved)
            .map_err(|error| Problem::new(error.to_string(), ""))?;
        file::write(path, &json, Existing::Replace)
    }
}

pub(super) fn parse(bytes: &[u8]) -> Result<Saved, Unreadable> {
    // Some editors add a byte order mark.
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    let json: serde_json::Value = serde_json::from_slice(bytes).map_err(|_| Unreadable::Damaged)?;
    match json["version"].as_u64() {
        Some(VERSION) => serde_json::from_value(json).map_err(|_| Unreadable::Damaged),
        Some(version @ VERSION..) => Err(Unreadable::Newer(version)),
        _ => Err(Unreadable::Damaged),
    }
}

/// Waits a few seconds at most: an instance that is suspended may hold the lock for ever.
fn lock(path: &Path) -> Result<File, Problem> {
    const TRIES: u32 = 1000;
    const PAUSE: Duration = Duration::from_millis(5);
    let failed = |error| file::failed("write", path, &error);
    fs::create_dir_all(file::folder_of(path)).map_err(|error| match error.kind() {
        ErrorKind::AlreadyExists => failed(ErrorKind::NotADirectory.into()),
        _ => failed(error),
    })?;
    let lock = File::create(path.with_extension("lock")).map_err(failed)?;
    for _ in 0..TRIES {
        match lock.try_lock() {
            Err(TryLockError::WouldBlock) => thread::sleep(PAUSE),
            // On a file system without locks, saving goes ahead: a file is still replaced whole.
            Ok(()) | Err(TryLockError::Error(_)) => return Ok(lock),
        }
    }
    Err(Problem::new("another geostep is holding the file", ""))
}
