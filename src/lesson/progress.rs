//! Where each learner has got to, in one small versioned file.

pub mod class;
pub mod hand_in;
mod moves;
pub(super) mod saved;
pub mod sheet;

use std::{
    collections::{BTreeMap, BTreeSet},
    fs::{self, File, TryLockError},
    io::ErrorKind,
    path::{Path, PathBuf},
    thread,
    time::{Duration, SystemTime},
};

use etcetera::BaseStrategy;

use self::saved::{Saved, Unreadable, find};
use super::{
    Attempt, Bookmark, Course, Extent, Lesson, Origin,
    course::{ProgressKey, stem, unnumbered},
    schedule::Schedule,
};
use crate::source::{
    file::{self, Existing},
    limits,
    problem::Problem,
};

pub struct Progress {
    /// `None` once it is known that nothing can be saved.
    path: Option<PathBuf>,
    saved: Saved,
    warnings: Vec<Problem>,
    /// The seed that was given for this run.
    pub seed: Option<String>,
    /// The one from an earlier run. It is not for practice, which is to bring new numbers.
    recalled_seed: Option<String>,
    /// Counted from 1970. `None` if the time is not known.
    today: Option<u64>,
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
        let progress = home.or_else(usual).map(|folder| Self::in_folder(&folder));
        progress.unwrap_or_else(Self::unsaved).at(SystemTime::now())
    }

    /// Sets the clock, by which work is dated.
    pub fn at(self, now: SystemTime) -> Self {
        let since = now.duration_since(SystemTime::UNIX_EPOCH).ok();
        Self { today: since.map(|it| it.as_secs() / (24 * 60 * 60)), ..self }
    }

    /// The days since the last work on a course, if there was any and it was dated.
    pub fn days_away(&self, course: &str) -> Option<u64> {
        let last = self.saved.courses.get(course)?.values().filter_map(|it| it.day).max()?;
        self.today?.checked_sub(last)
    }

    pub fn has_begun(&self, course: &str) -> bool {
        self.saved.courses.contains_key(course)
    }

    /// The name of the route that was chosen through a course.
    pub fn route(&self, course: &str) -> Option<&String> {
        self.saved.routes.get(course)
    }

    pub fn choose_route(&mut self, course: &str, name: &str) {
        self.change(|saved| _ = saved.routes.insert(course.into(), name.into()));
    }

    /// Notes that a lesson's closing problems were all solved at once.
    pub fn test_out(&mut self, key: &ProgressKey, lesson: &Lesson) {
        let (pages, today) = (lesson.page_keys(), self.today);
        self.change(|saved| {
            saved.follow_pages(key, &pages);
            saved.open(key, today).tested_out = true;
        });
    }

    /// Progress that lasts only as long as the program runs.
    pub fn unsaved() -> Self {
        Self {
            path: None,
            saved: Saved::new(),
            warnings: Vec::new(),
            seed: None,
            recalled_seed: None,
            today: None,
        }
    }

    pub fn in_folder(folder: &Path) -> Self {
        let path = folder.join("progress.json");
        let mut progress = Self { path: Some(path.clone()), ..Self::unsaved() };
        match file::read(&path, limits::RON_BYTES).map(|bytes| Saved::parse(&bytes)) {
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

    /// The seed that was last given for a course.
    pub fn seed_of(&self, course: &str) -> Option<&String> {
        self.saved.seeds.get(course)
    }

    /// Gives lessons the numbers of the seed that was last given for this course.
    pub fn recall_seed(&mut self, course: &str) {
        self.recalled_seed = self.seed_of(course).cloned();
    }

    /// Without one, lessons have the author's numbers.
    fn lesson_seed(&self) -> Option<&String> {
        self.seed.as_ref().or(self.recalled_seed.as_ref())
    }

    /// Keeps this run's seed for a course. If there is none, the course's seed is forgotten.
    pub fn remember_seed(&mut self, course: &str) {
        let seed = self.seed.clone();
        self.change(|saved| match &seed {
            Some(seed) => _ = saved.seeds.insert(course.into(), seed.clone()),
            None => _ = saved.seeds.remove(course),
        });
    }

    /// A lesson with this learner's numbers.
    pub fn seeded(&self, lesson: Lesson) -> Lesson {
        self.lesson_seed().map(|seed| lesson.seeded(seed)).unwrap_or(lesson)
    }

    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// Finds the progress in a course again after its folder was moved or its lessons were edited.
    /// This comes before any look at that progress.
    pub fn follow_course(&mut self, course: &Course) {
        let holes = course.holes().into_iter().filter(|hole| hole.is_file());
        let lessons = course.lessons.iter().filter_map(|(origin, _)| origin.file());
        self.follow_files(lessons.map(Path::to_owned).chain(holes));
        course.lessons.iter().for_each(|(origin, _)| self.follow_built_in(origin));
    }

    /// The same for one lesson.
    pub fn follow_lesson(&mut self, origin: &Origin) {
        self.follow_files(origin.file().map(Path::to_owned));
        self.follow_built_in(origin);
    }

    /// A built-in lesson's pages change between releases.
    fn follow_built_in(&mut self, origin: &Origin) {
        if origin.file().is_none() && self.bookmark(&origin.key()).is_some() {
            let (key, pages) = (origin.key(), origin.page_keys());
            self.change_if_need_be(|saved| saved.follow_pages(&key, &pages));
        }
    }

    fn follow_files(&mut self, files: impl IntoIterator<Item = PathBuf>) {
        let mut folders: BTreeMap<PathBuf, BTreeSet<String>> = BTreeMap::new();
        for file in files {
            let names = folders.entry(file::folder_of(&file).to_owned()).or_default();
            names.insert(unnumbered(&stem(&file)).to_owned());
        }
        self.change_if_need_be(|saved| {
            folders.iter().for_each(|(folder, names)| saved.follow_folder(folder, names));
        });
    }

    /// Leaves the file alone if the change makes no difference.
    fn change_if_need_be(&mut self, change: impl Fn(&mut Saved)) {
        let mut changed = self.saved.clone();
        change(&mut changed);
        if changed != self.saved {
            self.change(change);
        }
    }

    /// `key` is an [`Origin::key`].
    pub fn bookmark(&self, key: &ProgressKey) -> Option<&Bookmark> {
        find(&self.saved.courses, key)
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
        key: &ProgressKey,
        lesson: &Lesson,
        page: usize,
        before: &Attempt,
        now: &Attempt,
    ) {
        // A test leaves no trace unless it is passed.
        if lesson.extent == Extent::Test {
            return;
        }
        let (pages, own_seed, today) =
            (lesson.page_keys(), self.lesson_seed().cloned(), self.today);
        self.change(|saved| {
            saved.follow_pages(key, &pages);
            let bookmark = saved.open(key, today);
            bookmark.page = lesson.pages_before(&lesson.pages[page]);
            bookmark.words = lesson.key(page).into();
            if before != now {
                let answer = bookmark.answers.entry(lesson.key(page).into()).or_default();
                answer.add(before, now, lesson.pages[page].seed.as_ref(), own_seed.as_ref());
            }
            bookmark.tally(lesson, page + 1 == lesson.pages.len());
        });
    }

    pub fn schedule(&self) -> &Schedule {
        &self.saved.practice
    }

    /// Notes how a problem of this lesson has gone in practice.
    pub(super) fn record_practice(
        &mut self,
        key: &ProgressKey,
        lesson: &Lesson,
        card: &str,
        is_flawless: bool,
    ) {
        let (pages, today) = (lesson.page_keys(), self.today);
        self.change(|saved| {
            saved.follow_pages(key, &pages);
            saved.practice.record(card, is_flawless);
            if let Some(bookmark) = saved.courses.get_mut(&key.0).and_then(|it| it.get_mut(&key.1))
            {
                bookmark.day = today;
            }
        });
    }

    /// `key` is a [`hole_key`](super::course::hole_key).
    pub fn best(&self, key: &ProgressKey) -> Option<u32> {
        find(&self.saved.scores, key).copied()
    }

    /// Notes that a hole was done in so many strokes.
    pub fn score(&mut self, key: &ProgressKey, strokes: u32) {
        self.change(|saved| saved.score(key, strokes));
    }

    pub fn has_passed(&self, course: &str, exercise: &str) -> bool {
        self.saved.exercises.get(course).is_some_and(|passed| passed.contains(exercise))
    }

    pub fn pass(&mut self, course: &str, exercise: &str) {
        self.change(|saved| {
            _ = saved.exercises.entry(course.into()).or_default().insert(exercise.into())
        });
    }

    /// The lists of pages stay, so that the course does not take up the progress of an older copy.
    pub fn reset(&mut self, course: &str) {
        self.change(|saved| {
            saved.courses.remove(course);
            saved.scores.remove(course);
            saved.exercises.remove(course);
            saved.seeds.remove(course);
            saved.routes.remove(course);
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
        match found.map(|bytes| Saved::parse(&bytes)) {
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
