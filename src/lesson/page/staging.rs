//! Puts a page on stage: its step, with what the page adds and without what its question hides.

use std::rc::Rc;

use super::{Page, fading, framing};
use crate::{
    geometry::DVec3,
    language::drawing::{Drawn, Moment},
    lesson::{
        Expected, Question,
        additions::{Additions, Frame, Marks, YOURS},
        animation::END,
        scope::Scope,
    },
    picture::{Mark, Role, Shape, Space, View},
    run::{Stage, Trace},
    source::{Quantity, decimal, text::intern},
    steps::{Hidden, Show, Value},
    translation::with_decimal_points,
};

/// How many of the points that a goal moves are named in its picture.
const MOST_NAMED: usize = 4;

/// An animation's frame has room for the pictures at these shares of it. The quarters are where a
/// point that goes once round a circle is furthest out.
const FRAMED_MOMENTS: [f64; 5] = [0.0, 0.25, 0.5, 0.75, END];

/// The one frame that serves a whole animation, so that the picture holds still.
#[derive(Clone)]
pub struct AnimationFrame {
    /// The frame is kept for as long as the run at rest and the state of the question stay the
    /// same.
    resting: Rc<Trace>,
    open: bool,
    frame: Vec<(DVec3, f64)>,
}

impl Page {
    /// The step with all that the page adds, and without the answer while the question is `open`.
    pub fn stage(&self, trace: &Rc<Trace>, open: bool) -> Stage {
        self.stage_at(trace, open, END)
    }

    fn leave_out_english(&self, Stage { step, .. }: &mut Stage) {
        if !self.shares_scene_language() {
            (step.title, step.sentence, step.decision, step.listing) = Default::default();
            step.figures().for_each(|figure| figure.view.name = "");
        }
    }

    /// [`Self::stage`], when the share `played` of the page's animation is over.
    pub fn stage_at(&self, resting: &Rc<Trace>, open: bool, played: f64) -> Stage {
        let trace = if played == END { resting } else { &self.animation.trace(resting, played) };
        let mut stage = self.framed(trace, open, played);
        if !self.animation.is_empty() {
            stage.step.figure.frame = self.animation_frame(resting, open);
        }
        stage
    }

    fn animation_frame(&self, resting: &Rc<Trace>, open: bool) -> Vec<(DVec3, f64)> {
        let mut kept = self.kept_frame.borrow_mut();
        kept.take_if(|it| !Rc::ptr_eq(&it.resting, resting) || it.open != open);
        let frame_at = |played| {
            self.framed(&self.animation.trace(resting, played), open, played).step.figure.frame
        };
        let find = || AnimationFrame {
            resting: Rc::clone(resting),
            open,
            frame: FRAMED_MOMENTS.map(frame_at).concat(),
        };
        kept.get_or_insert_with(find).frame.clone()
    }

    /// A page that changes its step's picture is fitted to the result, unless it has a `frame`. A
    /// goal keeps its step's, which has room to move the points.
    fn framed(&self, trace: &Rc<Trace>, open: bool, played: f64) -> Stage {
        let mut stage = self.compose(trace, open, played);
        let Additions { frame, draw, hide, .. } = &self.additions;
        let is_changed = !draw.is_empty() || *hide != Marks::default();
        let is_figure = matches!(self.show, Show::Figure | Show::Overview);
        if is_changed && is_figure && *frame == Frame::Automatic && self.goal().is_none() {
            let is_waiting = open && self.question().is_some();
            let answered =
                if is_waiting { self.compose(trace, false, played) } else { stage.clone() }.step;
            framing::close_in(&mut stage.step.figure, &answered.figure);
            if let Some((overview, answered)) = stage.step.overview.as_mut().zip(answered.overview)
            {
                framing::close_in(overview, &answered);
            }
        }
        stage
    }

    /// The stage for a run whose animated inputs are in place already.
    fn compose(&self, trace: &Rc<Trace>, open: bool, played: f64) -> Stage {
        let scope = self.scope_at(trace, played);
        let (mut stage, mut secret) = (Stage::new(trace, scope.at), Vec::new());
        if !self.has_scene {
            stage.step.title.clear();
            if self.additions.draw.is_spatial() {
                stage.step.figure.kind = Space::Spatial;
                stage.step.figure.view = View::orbit("3D view", View::OBLIQUE);
            }
        }
        let open_question = self.question().filter(|_| open);
        if let Some(question) = open_question {
            let lists = question.lists.iter().map(|&list| Hidden::Value(list.into()));
            let reduced = lists.fold(stage.clone(), |stage, list| stage.without_answer(&list));
            let reduced = reduced.without_answer(&question.hides);
            secret = held_back(&stage, &reduced, question);
            stage = reduced;
        }
        // The step's decision rests on the working that the page replaces.
        let asks_it = self.question().is_some_and(|question| question.is_decision);
        stage.step.decision.take_if(|_| !self.additions.work.is_empty() && !asks_it);
        self.leave_out_english(&mut stage);
        self.additions.apply(&mut stage, &scope, secret);
        if open_question.is_some() {
            fading::fade(&mut stage, self, &scope);
        }
        for name in self.goal().iter().flat_map(|goal| &goal.movable).take(MOST_NAMED) {
            let mut figure = stage.step.figure.clone();
            stage.name_point(&mut figure, name);
            stage.step.figure = figure;
        }
        if let Some(Question { expected: Expected::Value { value, .. }, .. }) = open_question {
            remove_marks_showing(value, &mut stage, &scope);
        }
        stage
    }

    /// The stage while a learner makes a prediction. It shows the inputs of `moved` in the view
    /// that the page starts with, and nothing that is computed from them.
    pub fn prediction(&self, moved: &Rc<Trace>) -> Stage {
        let (start, scope) = (self.stage(&self.trace, false).step.figure, self.scope(moved));
        let mut stage = Stage::new(moved, None).without_answer(&Hidden::Decision);
        let spec = moved.spec();
        let computed = spec.steps.iter().flat_map(|step| &step.values).chain(&spec.answer).copied();
        let own = self.additions.work.iter().map(|line| line.name);
        let secret =
            computed.filter(|name| moved.scene.inputs.get(name).is_none()).chain(own).collect();
        self.leave_out_english(&mut stage);
        Additions { work: Vec::new(), ..self.additions.clone() }.apply(&mut stage, &scope, secret);
        for (name, at) in moved.scene.marks.iter().take(MOST_NAMED) {
            stage.step = stage.step.given(intern(name), *at);
        }
        (stage.step.figure.view, stage.step.figure.frame) = (start.view, start.frame);
        stage
    }

    /// The learner's own wrong answer, as the page draws it. While the question is `open`, the
    /// drawing cannot use the values that are held back.
    pub fn yours(&self, given: Quantity, open: bool) -> Vec<Mark> {
        let (scope, secret) =
            (self.scope(&self.trace), if open { self.secrets() } else { Vec::new() });
        let values = |name| match name {
            YOURS => Some(Value::new(YOURS, given)),
            _ => scope.shown(name).filter(|_| !secret.contains(&name)),
        };
        let definitions = self.additions.definitions.without(&secret);
        let values = definitions.over(values);
        let (meter, mut drawn) = (Default::default(), Drawn::default());
        let moment = Moment { asking: open, ..Moment::new(&values, &meter) };
        self.additions.yours.draw(moment, &mut drawn);
        let is_unnamed = drawn.marks.iter().all(|mark| ["", YOURS].contains(&&*mark.label));
        if let Some(last) = drawn.marks.last_mut().filter(|_| is_unnamed) {
            last.label = tr!("yours").into();
        }
        drawn.marks.into_iter().map(|mark| Mark { role: Role::Back, ..mark }).collect()
    }

    /// What the reader is given to start from.
    pub fn given(&self, trace: &Trace) -> Vec<Value> {
        fading::given(self, &self.scope(trace))
    }

    /// The names whose values stay out of sight while the question is open.
    pub fn secrets(&self) -> Vec<&'static str> {
        let stages = |question| {
            let [whole, reduced] = [false, true].map(|open| self.compose(&self.trace, open, END));
            held_back(&whole, &reduced, question)
        };
        self.question().map(stages).unwrap_or_default()
    }
}

/// Removes the marks whose labels give the answer away. A drawing can do that without using the
/// answer's name, as the label of a length does.
fn remove_marks_showing(answer: &Value, stage: &mut Stage, scope: &Scope<'_>) {
    let named = format!("{} = ", answer.symbol);
    let comes_later = scope.known(answer.name).is_none();
    // An angle is labelled in degrees, to one decimal.
    let is_the_angle = |label: &str| {
        let shown = label.rsplit(' ').next()?.strip_suffix('°')?;
        let (shown, asked) = (decimal(&with_decimal_points(shown))?, answer.number()?.abs());
        Some([asked, asked.to_degrees()].iter().any(|it| (it - shown).abs() <= 0.05))
    };
    let reveals_answer = |mark: &Mark| match mark.label.strip_prefix(&named) {
        Some(shown) => comes_later || shown == answer.shown,
        None if is_the_angle(&mark.label) == Some(true) => true,
        None => mark.label == answer.shown && !matches!(mark.shape, Shape::Point(..)),
    };
    // The page's own work may ask for a value that the step has drawn under the same name.
    let rests_on_answer = |mark: &Mark| !mark.needs.is_empty() && mark.needs == answer.name;
    for figure in stage.step.figures() {
        figure.marks.retain(|mark| !reveals_answer(mark) && !rests_on_answer(mark));
    }
}

/// What is asked, and the values that are on the `whole` stage and not on the `reduced` one.
fn held_back(whole: &Stage, reduced: &Stage, question: &Question) -> Vec<&'static str> {
    let names =
        |stage: &Stage| stage.step.values.iter().map(|value| value.name).collect::<Vec<_>>();
    let (mut secret, shown) = (names(whole), names(reduced));
    secret.retain(|name| !shown.contains(name));
    secret.extend(question.lists.iter().chain([&question.name]));
    secret
}
