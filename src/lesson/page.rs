//! One page: some text over one step of one scene.

use std::{ops::Range, rc::Rc};

use super::{Goal, Question, scope::Scope, template::Template};
use crate::{
    explain::{Show, Value},
    scene::{Address, Position, Stage, Trace, Viewpoint},
};

pub struct Page {
    pub trace: Rc<Trace>,
    /// Without one, the page shows the scene before any step.
    pub address: Option<Address>,
    pub view: Viewpoint,
    pub show: Show,
    /// The input that a map is about.
    pub chosen: Option<String>,
    pub task: Option<Task>,
    pub(super) text: Template,
    pub(super) hints: Vec<Template>,
    pub(super) explanation: Option<Template>,
    pub(super) span: Range<usize>,
}

pub enum Task {
    Question(Question),
    Goal(Goal),
}

/// A goal changes the scene, so the methods that depend on it take the trace as it is now.
impl Page {
    pub fn position(&self, trace: &Trace) -> Option<Position> {
        self.address.as_ref().map(|address| trace.nearest(address))
    }

    pub fn question(&self) -> Option<&Question> {
        if let Some(Task::Question(question)) = &self.task { Some(question) } else { None }
    }

    pub fn goal(&self) -> Option<&Goal> {
        if let Some(Task::Goal(goal)) = &self.task { Some(goal) } else { None }
    }

    /// The step to show, without the answer while the question is `open`.
    pub fn stage(&self, trace: &Rc<Trace>, open: bool) -> Stage {
        let stage = Stage::new(trace, self.position(trace));
        match self.question().filter(|_| open) {
            Some(question) => stage.veiled(&question.veil),
            None => stage,
        }
    }

    /// The text in Markdown, with its numbers filled in.
    pub fn text(&self, trace: &Trace) -> String {
        self.text.fill(&self.scope(trace))
    }

    /// [`Self::text`], with each name and its value turned into text by `write`.
    pub fn text_with(&self, trace: &Trace, write: &dyn Fn(&str, Value) -> String) -> String {
        self.text.fill_with(&self.scope(trace), write)
    }

    pub fn hints(&self, trace: &Trace) -> Vec<String> {
        self.hints.iter().map(|hint| hint.fill(&self.scope(trace))).collect()
    }

    /// What follows the answer: the author's words, or else the step's.
    pub fn explanation(&self, trace: &Trace) -> String {
        match (&self.explanation, &self.task) {
            (Some(explanation), _) => explanation.fill(&self.scope(trace)),
            (None, Some(Task::Question(question))) => question.because.clone(),
            (None, _) => trace.outcome().summary,
        }
    }

    /// Tells this page from the others, also after some are added or moved.
    pub fn key(&self) -> String {
        self.text.written().split_whitespace().take(12).collect::<Vec<_>>().join(" ")
    }

    /// Whether the two would look and behave alike.
    pub fn is_like(&self, other: &Self) -> bool {
        let outline = |page: &Self| {
            let (trace, step) = (&page.trace, page.stage(&page.trace, false).step);
            let words = (page.text(trace), page.hints(trace), page.explanation(trace));
            let task = (page.question().cloned(), page.goal().cloned());
            let scene = (trace.scene.to_ron("".as_ref()), trace.settings);
            (words, task, scene, step.working, page.address.clone(), page.view, page.show)
        };
        outline(self) == outline(other)
    }

    pub(super) fn scope<'a>(&self, trace: &'a Trace) -> Scope<'a> {
        Scope::new(trace, self.address.as_ref())
    }
}
