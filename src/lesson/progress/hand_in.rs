//! The file that a student hands in. `geostep progress --json` prints it, and an exported page
//! fills in a blank one.

use std::{path::Path, rc::Rc};

use serde::{Deserialize, Serialize};

use super::Progress;
use crate::{
    lesson::{
        Bookmark, Course, Heading, Lesson, Mistake, Origin, Page,
        bookmark::{Answer, Grade},
        course::{hole_key, unnumbered},
        prose,
        seed::digest,
    },
    run::Exercise,
    source::{
        file, limits,
        problem::{Problem, Problems},
        text::brief,
    },
};

const CAVEAT: &str = "This is not tamper-proof: it comes from a file that the learner can edit.";

/// geostep 0.1.0 wrote none of the fields that are optional here.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(expecting = "an object with `lessons`")]
pub struct HandIn {
    pub name: Option<String>,
    /// The seed that the course was last given.
    pub seed: Option<String>,
    pub lessons: Vec<LessonRecord>,
    #[serde(skip_deserializing)]
    pub holes: Vec<HoleRecord>,
    #[serde(skip_deserializing)]
    pub exercises: Vec<ExerciseRecord>,
    #[serde(skip_deserializing)]
    note: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct LessonRecord {
    pub id: String,
    /// What it can be known by after it is renumbered: digests of its name without the number,
    /// with its title and with its pages' tasks. One that another lesson has too is left out.
    #[serde(default)]
    pub aliases: Vec<String>,
    pub title: String,
    pub status: String,
    /// Empty until the lesson is begun.
    pub questions: Vec<QuestionRecord>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct QuestionRecord {
    /// Counted from 1. A drill has the number of the page before it.
    pub page: usize,
    /// The page's id, or else a digest of its first words.
    pub id: Option<String>,
    /// Whether the author has given it that id.
    #[serde(default)]
    pub is_named: bool,
    /// Its [`PageKey::task`](crate::lesson::PageKey::task), unless another page has the same.
    pub task: Option<String>,
    /// How its text begins.
    pub text: Option<String>,
    pub kind: String,
    pub result: Grade,
    pub tries: u32,
    pub hints: usize,
    pub revealed: bool,
    pub seed: Option<String>,
    /// `None` if it was tried only before wrong answers were kept.
    pub wrong: Option<Vec<Mistake>>,
}

#[derive(Clone, Serialize)]
pub struct HoleRecord {
    id: String,
    best: Option<u32>,
}

#[derive(Clone, Serialize)]
pub struct ExerciseRecord {
    pub id: String,
    pub passed: bool,
}

impl HandIn {
    /// That of someone who has begun none of these lessons.
    pub fn blank(lessons: &[(Origin, Heading)]) -> Self {
        let aliases = |(origin, heading): &(Origin, Heading)| {
            let tasks: String = origin.page_keys().into_iter().map(|page| page.task).collect();
            [&heading.title, &tasks].map(|it| digest(&[unnumbered(&origin.id()), it]))
        };
        let all: Vec<_> = lessons.iter().map(aliases).collect();
        let is_unique = |alias: &&String| all.iter().filter(|it| it.contains(alias)).count() == 1;
        let record = |((origin, heading), own): (&(Origin, Heading), &[String; 2])| LessonRecord {
            id: origin.id(),
            aliases: own.iter().filter(is_unique).cloned().collect(),
            title: heading.title.clone(),
            status: "not_begun".into(),
            questions: Vec::new(),
        };
        let lessons = lessons.iter().zip(&all).map(record).collect();
        Self { lessons, note: CAVEAT.into(), ..Self::default() }
    }

    /// It fails if a lesson that was begun does not load, as its answers would be missing.
    pub fn of(course: &Course, progress: &Progress) -> Result<Self, Problems> {
        let mut hand_in = Self::blank(&course.lessons);
        for (record, (origin, _)) in hand_in.lessons.iter_mut().zip(&course.lessons) {
            let Some(bookmark) = progress.bookmark(&origin.key()) else { continue };
            record.status = bookmark.status().into();
            record.questions = QuestionRecord::all(&origin.load()?.0, bookmark);
        }
        let holes = course.holes().into_iter().map(|hole| hole_key(&hole));
        let holes = holes.map(|key| HoleRecord { best: progress.best(&key), id: key.1 }).collect();
        let seed = progress.seed_of(&course.key()).cloned();
        Ok(Self { seed, holes, exercises: ExerciseRecord::all(course, progress), ..hand_in })
    }

    pub fn read(path: &Path) -> Result<Self, Problem> {
        let bytes = file::read(path, limits::RON_BYTES)?;
        // This heeds a byte order mark, as `>` in Windows PowerShell writes UTF-16.
        let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
        serde_json::from_str(&text).map_err(|error| {
            let message = format!("this is damaged, or is no handed-in file: {error}");
            let help = "ask for what `geostep progress --json` prints, or what the web page saves";
            Problem::new(message, help).in_file(path.display())
        })
    }
}

impl QuestionRecord {
    /// The record of each question and goal of a lesson, and of each drill that was answered while
    /// it was still a page.
    pub fn all(lesson: &Lesson, bookmark: &Bookmark) -> Vec<Self> {
        let _entered = lesson.language.enter();
        let is_answered_drill =
            |page: &&Rc<Page>| page.key.is_drill && bookmark.answers.contains_key(&page.key.name);
        let tasks = lesson.pages.iter().filter(|page| page.task.is_some());
        let mut pages: Vec<_> =
            tasks.chain(lesson.authored.iter().filter(is_answered_drill)).collect();
        pages.sort_by_key(|page| page.span.start);
        let records = pages.into_iter().map(|page| {
            let answer = bookmark.answers.get(&page.key.name).cloned().unwrap_or_default();
            let result = answer.result();
            // One heading serves a whole class, so it holds no student's own numbers.
            let text = match page.varies() {
                true => page.text_with(&page.trace, &|_, _| "…".into()),
                false => page.text(&page.trace),
            };
            let alike = lesson.authored.iter().filter(|other| other.key.task == page.key.task);
            let Answer { tries, hints, revealed, seed, wrong, .. } = answer;
            Self {
                page: lesson.pages_before(page) + usize::from(!page.key.is_drill),
                id: Some(page.key.id.clone().unwrap_or_else(|| digest(&[&page.key.name]))),
                is_named: page.key.id.is_some(),
                task: (alike.count() == 1).then(|| page.key.task.clone()),
                text: Some(brief(&prose::plain(&text))),
                kind: match page.goal() {
                    Some(_) => "goal",
                    None if page.key.is_drill => "drill",
                    None => "question",
                }
                .into(),
                result,
                tries,
                hints,
                revealed,
                seed,
                wrong: wrong.or((tries == 0).then(Vec::new)),
            }
        });
        records.collect()
    }

    /// Whether a wrong answer was given, or the answer was asked for. Where the wrong answers were
    /// not kept, a second try stands for one.
    pub fn is_missed(&self) -> bool {
        matches!(self.result, Grade::Wrong | Grade::Revealed)
            || self.revealed
            || self.wrong.as_ref().map_or(self.tries > 1, |wrong| !wrong.is_empty())
    }
}

impl ExerciseRecord {
    pub fn all(course: &Course, progress: &Progress) -> Vec<Self> {
        let all = Exercise::algorithms(course.folder.as_deref()).unwrap_or_default();
        let record =
            |id: &str| Self { id: id.into(), passed: progress.has_passed(&course.key(), id) };
        all.iter().map(|exercise| record(&exercise.name)).collect()
    }
}
