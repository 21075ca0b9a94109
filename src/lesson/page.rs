//! One page: some text over one step of one scene.

use std::{cell::RefCell, ops::Range, rc::Rc};

use super::{
    Expected, Goal, Language, Question,
    additions::{Additions, YOURS},
    animation::{Animation, END},
    fading,
    scope::Scope,
    variant::Vary,
};
use crate::{
    explain::{Datum, Show, Value, Veil},
    figure::{Mark, Role, Shape},
    formula::{Formula, Template},
    geometry::DVec3,
    input::{Quantity, text::intern},
    scene::{Address, Position, Stage, Trace, Viewpoint},
    sketch::{Drawn, Moment},
};

/// How many of the points that a goal moves are named in its picture.
const MOST_NAMED: usize = 4;

#[derive(Clone)]
pub struct Page {
    pub trace: Rc<Trace>,
    /// Without one, the page shows the scene before any step.
    pub address: Option<Address>,
    pub view: Viewpoint,
    pub show: Show,
    /// The input that a map is about.
    pub chosen: Option<String>,
    pub task: Option<Task>,
    pub shows: Shows,
    pub(super) vary: Vary,
    /// What its numbers come from, unless they are the author's.
    pub seed: Option<String>,
    pub animation: Animation,
    pub language: Rc<Language>,
    /// The leg whose answer the page's names mean.
    pub(super) leg: usize,
    pub(super) additions: Additions,
    pub(super) text: Template,
    pub(super) hints: Vec<Template>,
    pub(super) explanation: Option<Template>,
    /// Where its text is in the file, and where all of it is.
    pub(super) span: Range<usize>,
    pub(super) whole_span: Range<usize>,
    pub(super) frame: RefCell<Option<AnimationFrame>>,
}

/// The one frame that serves a whole animation, so that the picture holds still.
#[derive(Clone)]
pub(super) struct AnimationFrame {
    /// The run at rest, and whether the question was open, when it was found.
    found_for: (Rc<Trace>, bool),
    frame: Vec<(DVec3, f64)>,
}

/// How much help is on the screen while a question is open.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shows {
    /// The formula, with the numbers put in.
    #[default]
    Worked,
    Formula,
    /// Only what is given.
    Inputs,
}

#[derive(Clone)]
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

    /// The step with all that the page adds, and without the answer while the question is `open`.
    pub fn stage(&self, trace: &Rc<Trace>, open: bool) -> Stage {
        self.stage_at(trace, open, END)
    }

    /// [`Self::stage`], when the share `played` of the page's animation is over.
    pub fn stage_at(&self, resting: &Rc<Trace>, open: bool, played: f64) -> Stage {
        let trace = if played == END { resting } else { &self.animation.trace(resting, played) };
        let mut stage = self.moment(trace, open, played);
        if !self.animation.is_empty() {
            stage.step.figure.frame = self.animation_frame(resting, open);
        }
        stage
    }

    fn animation_frame(&self, resting: &Rc<Trace>, open: bool) -> Vec<(DVec3, f64)> {
        let mut kept = self.frame.borrow_mut();
        kept.take_if(|it| !Rc::ptr_eq(&it.found_for.0, resting) || it.found_for.1 != open);
        let frame_at = |played| {
            self.moment(&self.animation.trace(resting, played), open, played).step.figure.frame
        };
        let find = || AnimationFrame {
            found_for: (Rc::clone(resting), open),
            frame: [0.0, 0.5, END].map(frame_at).concat(),
        };
        kept.get_or_insert_with(find).frame.clone()
    }

    fn moment(&self, trace: &Rc<Trace>, open: bool, played: f64) -> Stage {
        let scope = self.scope_at(trace, played);
        let (mut stage, mut secret) = (Stage::new(trace, scope.at), Vec::new());
        if let Some(question) = self.question().filter(|_| open) {
            let veiled = stage.clone().veiled(&question.veil);
            secret = held_back(&stage, &veiled, question);
            stage = veiled;
        }
        // The step's decision rests on the working that the page replaces.
        let asks_it = self.question().is_some_and(|question| question.is_decision);
        stage.step.decision.take_if(|_| !self.additions.work.is_empty() && !asks_it);
        self.language.translate(&mut stage);
        self.additions.apply(&mut stage, &scope, secret);
        if open && self.question().is_some() {
            fading::fade(&mut stage, self, &scope);
        }
        for name in self.goal().iter().flat_map(|goal| &goal.movable).take(MOST_NAMED) {
            let mut figure = stage.step.figure.clone();
            stage.name_point(&mut figure, name);
            stage.step.figure = figure;
        }
        // A drawing can measure the answer without using it.
        if let Some(Expected::Value { value, .. }) =
            self.question().filter(|_| open).map(|it| &it.expected)
        {
            let (named, is_new) =
                (format!("{} = ", value.symbol), scope.known(value.name).is_none());
            let tells = |mark: &Mark| match mark.label.strip_prefix(&named) {
                Some(shown) => is_new || shown == value.shown,
                None => mark.label == value.shown && !matches!(mark.shape, Shape::Point(..)),
            };
            stage.step.figures().for_each(|figure| figure.marks.retain(|mark| !tells(mark)));
        }
        stage
    }

    /// The inputs of `moved` in the picture that the page starts with, and nothing that follows from them.
    pub fn prediction(&self, moved: &Rc<Trace>) -> Stage {
        let (start, scope) = (self.stage(&self.trace, false).step.figure, self.scope(moved));
        let mut stage = Stage::new(moved, None).veiled(&Veil::Decision);
        let spec = moved.spec();
        let computed = spec.steps.iter().flat_map(|step| &step.values).chain(&spec.answer).copied();
        let own = self.additions.work.iter().map(|line| line.name);
        let secret =
            computed.filter(|name| moved.scene.inputs.get(name).is_none()).chain(own).collect();
        self.language.translate(&mut stage);
        Additions { work: Vec::new(), ..self.additions.clone() }.apply(&mut stage, &scope, secret);
        for (name, at) in moved.scene.marks.iter().take(MOST_NAMED) {
            stage.step = stage.step.given(intern(name), *at);
        }
        (stage.step.figure.view, stage.step.figure.frame) = (start.view, start.frame);
        stage
    }

    /// The learner's own wrong answer, as the page draws it. It tells nothing while the question is `open`.
    pub fn yours(&self, given: Quantity, open: bool) -> Vec<Mark> {
        let (scope, secret) =
            (self.scope(&self.trace), if open { self.secrets() } else { Vec::new() });
        let values = |name| match name {
            YOURS => Some(Value::new(YOURS, given)),
            _ => scope.shown(name).filter(|_| !secret.contains(&name)),
        };
        let (inputs, mut drawn) = (&self.trace.scene.inputs, Drawn::default());
        let moment = Moment { inputs, values: &values, fresh: &[], decides: false, asking: open };
        self.additions.yours.draw(moment, &mut drawn);
        let is_unnamed = drawn.marks.iter().all(|mark| mark.label.is_empty());
        if let Some(last) = drawn.marks.last_mut().filter(|_| is_unnamed) {
            last.label = self.language.word(YOURS).into();
        }
        drawn.marks.into_iter().map(|mark| Mark { role: Role::Back, ..mark }).collect()
    }

    /// What the reader is given to start from.
    pub fn given(&self, trace: &Trace) -> Vec<Value> {
        fading::given(self, &self.scope(trace))
    }

    /// The names whose values stay out of sight while the question is open.
    pub(super) fn secrets(&self) -> Vec<&'static str> {
        let stages = |question| {
            held_back(&self.stage(&self.trace, false), &self.stage(&self.trace, true), question)
        };
        self.question().map(stages).unwrap_or_default()
    }

    /// The colour of a name on this page.
    pub fn role(&self, name: &str) -> Option<Role> {
        let own = self.additions.colours.iter().find(|(own, _)| *own == name);
        own.map(|&(_, role)| role).or_else(|| self.trace.role(name))
    }

    /// The text in Markdown, with its numbers filled in.
    pub fn text(&self, trace: &Trace) -> String {
        self.fill(&self.text, &self.scope(trace))
    }

    /// [`Self::text`], with each formula and its value turned into text by `write`.
    pub fn text_with(&self, trace: &Trace, write: &dyn Fn(&Formula, Value) -> String) -> String {
        let scope = self.scope(trace);
        self.text.fill_with(&|name| scope.shown(name), &|formula, value| {
            write(formula, self.translated(value))
        })
    }

    pub(super) fn fill(&self, template: &Template, scope: &Scope<'_>) -> String {
        template.fill_with(&|name| scope.shown(name), &|_, value| self.translated(value).shown)
    }

    fn translated(&self, value: Value) -> Value {
        let Datum::Word(word) = &value.datum else { return value };
        let shown = self.language.word(word).to_owned();
        value.shown_as(shown)
    }

    pub fn hints(&self, trace: &Trace) -> Vec<String> {
        let scope = self.scope(trace);
        self.hints.iter().map(|hint| self.fill(hint, &scope)).collect()
    }

    /// What follows the answer: the author's words, or else the step's if they are in the language.
    pub fn explanation(&self, trace: &Trace) -> String {
        match (&self.explanation, &self.task) {
            (Some(explanation), _) => self.fill(explanation, &self.scope(trace)),
            _ if !self.speaks_as_the_scene() => String::new(),
            (None, Some(Task::Question(question))) => question.because.clone(),
            (None, _) if self.language.is_english() => self.scope(trace).outcome().summary.clone(),
            (None, _) => String::new(),
        }
    }

    /// Whether the scene's own sentences are in the lesson's language.
    pub fn speaks_as_the_scene(&self) -> bool {
        self.language.is_english() || self.trace.spec().own_words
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
            let scene = (trace.scene.inputs.to_ron("".as_ref()), trace.settings);
            let marks = step
                .figure
                .marks
                .iter()
                .map(|mark| (mark.extent(), mark.label.clone(), mark.role, mark.stroke));
            let seen = (step.title, step.working, marks.collect::<Vec<_>>());
            (
                words,
                task,
                scene,
                seen,
                (page.additions.clone(), page.animation.clone()),
                page.address.clone(),
                page.view,
                page.show,
            )
        };
        outline(self) == outline(other)
    }

    pub(super) fn scope<'a>(&'a self, trace: &'a Trace) -> Scope<'a> {
        self.scope_at(trace, END)
    }

    fn scope_at<'a>(&'a self, trace: &'a Trace, played: f64) -> Scope<'a> {
        let mut scope = Scope::new(trace, self.position(trace), self.leg);
        scope.animated = self.animation.values(trace, played);
        scope.with_work(&self.additions.work)
    }
}

/// What is asked, and the values that are on the `whole` stage and not on the `veiled` one.
fn held_back(whole: &Stage, veiled: &Stage, question: &Question) -> Vec<&'static str> {
    let names =
        |stage: &Stage| stage.step.values.iter().map(|value| value.name).collect::<Vec<_>>();
    let (mut secret, shown) = (names(whole), names(veiled));
    secret.retain(|name| !shown.contains(name));
    secret.push(question.name);
    secret
}
