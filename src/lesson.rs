//! Scripts → pages over steps; questions, goals, progress.
//!
//! A lesson holds no computed number. Loading one runs its scenes and binds every name in it to a
//! step or a value, so a lesson that loads has no page that can fail.

mod additions;
pub mod animation;
mod answer;
mod attempt;
mod condition;
pub mod course;
mod fading;
mod goal;
pub mod language;
mod page;
pub mod practice;
pub mod progress;
pub mod prose;
mod question;
mod record;
mod scope;
mod script;
pub mod seed;
mod variant;

#[cfg(test)]
mod tests;

pub use attempt::{Attempt, Verdict};
pub use course::{Course, Origin};
pub use goal::Goal;
pub use language::Language;
pub use page::{Page, Shows, Task};
pub use question::{Choice, Expected, Known, Question};
pub use record::Bookmark;
pub use script::{is_lesson, read, scene as scene_in};

use std::rc::Rc;

use crate::input::{
    problem::{Problem, Problems},
    source::Source,
};

#[derive(Clone)]
pub struct Lesson {
    pub heading: Heading,
    /// There is at least one.
    pub pages: Vec<Rc<Page>>,
    /// What `geostep grade` can test once the lesson is over.
    pub task: Option<String>,
    pub language: Rc<Language>,
    /// The pages as they were written.
    authored: Rc<[Rc<Page>]>,
    source: Rc<Source>,
}

/// What a menu needs to know of a lesson.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Heading {
    pub title: String,
    pub summary: String,
    pub chapter: String,
    pub order: Option<f64>,
    pub pages: usize,
    /// The name of the hole that follows it, if one does.
    pub play: String,
}

/// A lesson with its warnings, or all that is wrong with it.
pub type Loaded = Result<(Lesson, Problems), Problems>;

impl Lesson {
    /// Gives a problem the place of a page's text.
    pub fn blame(&self, page: &Page, problem: Problem) -> Problem {
        self.source.locate(problem, page.span.clone())
    }

    /// Tells a page from the others in saved progress, also where two start with the same words.
    pub fn key(&self, index: usize) -> String {
        let key = self.pages[index].key();
        match self.pages[..index].iter().filter(|page| page.key() == key).count() {
            0 => key,
            earlier => format!("{key} ({})", earlier + 1),
        }
    }

    /// One page under this lesson's title, with nothing before or after it.
    pub fn excerpt(&self, page: Rc<Page>) -> Self {
        let heading = Heading { play: String::new(), ..self.heading.clone() };
        Self {
            heading,
            authored: [Rc::clone(&page)].into(),
            pages: vec![page],
            task: None,
            ..self.clone()
        }
    }

    /// The last words of the lesson.
    pub fn farewell(&self) -> Option<String> {
        let Some(task) = &self.task else {
            let hole = Some(&self.heading.play).filter(|hole| !hole.is_empty())?;
            return Some(self.language.phrase("play", &[&format!("geostep play {hole}")]));
        };
        let start = format!("geostep code {task} --lang python --starter");
        let test = format!("geostep grade {task} -- python3 mine.py");
        Some(self.language.phrase("farewell", &[&start, &test]))
    }
}
