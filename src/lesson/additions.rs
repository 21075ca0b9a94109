//! What a page puts on top of its step: a working of its own, and drawings.

use std::cell::RefCell;

use super::scope::Scope;
use crate::{
    language::{
        definitions::Definitions,
        drawing::{Drawn, Moment, Sketch},
        formula::{Assignment, Formula, Term},
    },
    picture::{Figure, Mark, Role, Shape},
    run::Stage,
    steps::{Step, Value},
};

/// The name of the learner's own answer.
pub const YOURS: &str = "yours";

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Additions {
    pub title: Option<String>,
    pub work: Vec<Assignment>,
    pub definitions: Definitions,
    pub colours: Vec<(&'static str, Role)>,
    pub draw: Sketch,
    pub hide: Marks,
    pub dim: Marks,
    /// The direction to look along.
    pub look: Option<Formula>,
    pub frame: Frame,
    /// The only values to list, if the page chooses them.
    pub values: Option<Vec<String>>,
    /// What to list as given, if not the inputs.
    pub given: Option<Vec<&'static str>>,
    /// What is drawn for a wrong answer.
    pub yours: Sketch,
}

/// What the picture is fitted to.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Frame {
    /// The step's own frame, widened to take in the page's drawings. The page may then close in.
    #[default]
    Automatic,
    /// What is drawn on this page, and no more.
    Fit,
    Points(Vec<Formula>),
}

/// Some of the marks that a step draws.
#[derive(Clone, Debug, PartialEq)]
pub enum Marks {
    All,
    Named(Vec<String>),
}

impl Default for Marks {
    fn default() -> Self {
        Self::Named(Vec::new())
    }
}

impl Marks {
    fn contains(&self, mark: &Mark) -> bool {
        match self {
            Self::All => true,
            Self::Named(names) => mark.names().any(|own| names.iter().any(|name| name == own)),
        }
    }
}

impl Additions {
    /// Puts the additions on the stage. The values named in `secret` are held back, and so is all
    /// that is computed from them.
    pub fn apply(&self, stage: &mut Stage, scope: &Scope<'_>, mut secret: Vec<&'static str>) {
        if let Some(title) = &self.title {
            stage.step.title.clone_from(title);
        }
        stage.colours.clone_from(&self.colours);
        let is_animated = |old: &Value| scope.animated.iter().any(|new| new.name == old.name);
        stage.earlier.retain(|old| !is_animated(old));
        stage.step.values.retain(|old| !is_animated(old));
        stage.step.values.extend(scope.animated.iter().cloned());
        if !self.work.is_empty() {
            stage.earlier.retain(|old| self.work.iter().all(|line| line.name != old.name));
            stage.has_working = true;
            self.work_out(&mut stage.step, scope, &mut secret);
        }
        let definitions = self.definitions.without(&secret);
        let values = definitions.over(|name| scope.shown(name).filter(|_| !secret.contains(&name)));
        let meter = RefCell::default();
        let moment = Moment { asking: stage.hides_answer, ..Moment::new(&values, &meter) };
        self.change_picture(&mut stage.step, moment);
        if let Some(listed) = &self.values {
            let is_listed = |value: &Value| listed.iter().any(|name| name == value.name);
            stage.earlier.retain(is_listed);
            stage.step.values.retain(is_listed);
        }
    }

    /// Replaces the step's working with the page's own.
    fn work_out(&self, step: &mut Step, scope: &Scope<'_>, secret: &mut Vec<&'static str>) {
        step.working.clear();
        let mut is_past_question = false;
        for (nth, (line, value)) in self.work.iter().zip(&scope.own).enumerate() {
            let terms = |name| Term::of(&scope.before_line(nth, name)?);
            let mut working = line.formula.working(line.name, value.as_ref(), &terms);
            let uses_a_secret = line.formula.names().iter().any(|name| secret.contains(name));
            step.values.retain(|old| old.name != line.name);
            // The first secret line is shown without its result, and the lines after it not at all.
            if is_past_question || uses_a_secret || secret.contains(&line.name) {
                // The second form has the numbers put in, so it must go if one of them is secret.
                working.blank(if uses_a_secret { 1 } else { 2 });
                step.working.extend((!is_past_question).then_some(working));
                is_past_question = true;
                secret.push(line.name);
            } else {
                step.working.push(working);
                step.values.extend(value.iter().map(Value::clone));
            }
        }
    }

    fn change_picture(&self, step: &mut Step, moment: Moment<'_>) {
        let mut drawn = Drawn::default();
        self.draw.draw(moment, &mut drawn);
        let points = if let Frame::Points(points) = &self.frame { &points[..] } else { &[] };
        let frame: Vec<_> =
            points.iter().filter_map(|point| Some((moment.point(point)?, 0.0))).collect();
        let finish = |figure: &mut Figure| {
            figure.marks.retain(|mark| !self.hide.contains(mark));
            for mark in figure.marks.iter_mut().filter(|mark| self.dim.contains(mark)) {
                mark.role = Role::Faint;
            }
            if self.frame == Frame::Fit {
                let marks = figure.marks.iter().chain(&drawn.marks);
                figure.frame = marks.flat_map(Mark::extent).collect();
            } else if frame.is_empty() {
                figure.make_room(&drawn.marks);
            } else {
                figure.frame.clone_from(&frame);
            }
            drawn.marks.iter().for_each(|new| give_way(&mut figure.marks, new));
            figure.marks.extend(drawn.marks.iter().cloned());
        };
        finish(&mut step.figure);
        step.overview.iter_mut().for_each(finish);
        if let Some(view) = self.look.as_ref().and_then(|look| moment.view_along(look)) {
            step.overview.get_or_insert_with(|| step.figure.clone());
            step.figure.view = view;
        }
        step.plot = drawn.plot.or(step.plot.take());
    }
}

/// Takes from a step's marks what the page's `new` one would only repeat, so that nothing is
/// labelled twice.
fn give_way(marks: &mut Vec<Mark>, new: &Mark) {
    fn name(mark: &Mark) -> Option<&str> {
        Some(mark.names().last()?.trim_end_matches(':'))
    }
    let is_namesake = |old: &Mark| name(old) == name(new);
    // A point may be drawn again just to shorten its label. A line keeps its "d = 6" under a bare "d".
    let says_more = |old: &Mark| {
        !matches!(new.shape, Shape::Point(..))
            && old.label != new.label
            && old.label.starts_with(&new.label)
    };
    let count = marks.len();
    marks.retain(|old| !(new.covers(old) && is_namesake(old) && !says_more(old)));
    if marks.len() < count && !new.label.is_empty() {
        marks.retain(|old| !(matches!(old.shape, Shape::Text(_)) && is_namesake(old)));
    }
    if matches!(new.shape, Shape::Text(_)) {
        marks.iter_mut().filter(|old| old.label == new.label).for_each(|old| old.label.clear());
    }
}
