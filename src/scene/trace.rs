//! A run of a scene, and the ways to move about in its steps.

use std::{cell::RefCell, rc::Rc};

use super::Scene;
use crate::{
    explain::{Explainer, Outcome, Part, Settings, Spec, Step, Subject, Timing, Value},
    figure::Shape,
    figure::{Mark, Role, Symbol},
    input::{
        Quantity,
        problem::Problem,
        text::{brief, suggest},
    },
};

pub struct Trace {
    pub scene: Scene,
    pub settings: Settings,
    pub explainer: Box<dyn Explainer>,
    /// The start and the steps of the part last looked at, which one key asks for many times.
    recent: RefCell<Option<(Position, Rc<[Step]>)>>,
}

/// Where a step is in one trace. Positions are ordered as the steps are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    pub leg: usize,
    pub part: usize,
    pub step: usize,
}

/// A step by name, which keeps its meaning when the scene changes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Address {
    /// 0 in a run that has no frames.
    pub frame: usize,
    /// Counted within the frame.
    pub leg: usize,
    /// Without one: the winner if it has such a step, and else the first part that does.
    pub subject: Option<Subject>,
    pub id: String,
    /// Which of the steps with that id, from 0: in the part if it has several, and else in the leg.
    pub nth: usize,
}

impl Trace {
    pub fn new(scene: Scene, settings: Settings) -> Self {
        let marks: Vec<_> = scene.marked().map(|(_, at)| at).collect();
        let explainer = scene.algorithm.run(&scene.inputs, settings, &marks);
        Self { scene, settings, explainer, recent: RefCell::default() }
    }

    /// [`Self::new`], unless the run goes over a limit.
    pub fn checked(scene: Scene, settings: Settings) -> Result<Self, Problem> {
        let trace = Self::new(scene, settings);
        trace.explainer.refusal().map_or(Ok(trace), Err)
    }

    pub fn spec(&self) -> &Spec {
        self.scene.spec()
    }

    /// The same run with one input changed.
    pub fn with(&self, input: &str, value: Quantity) -> Result<Self, Problem> {
        let mut scene = self.scene.clone();
        scene.inputs.set(input, value)?;
        Self::checked(scene, self.settings)
    }

    pub fn legs(&self) -> usize {
        self.explainer.legs()
    }

    pub fn parts(&self, leg: usize) -> Rc<[Part]> {
        self.explainer.parts(leg)
    }

    /// The steps of the part that `at` is in.
    pub fn steps(&self, at: Position) -> Rc<[Step]> {
        let start = Position { step: 0, ..at };
        let kept = self.recent.take().filter(|(recent, _)| *recent == start);
        let steps = kept.map(|(_, steps)| steps).unwrap_or_else(|| {
            self.explainer
                .steps(at.leg, at.part)
                .into_iter()
                .map(|step| self.marked(step))
                .collect()
        });
        self.recent.replace(Some((start, Rc::clone(&steps))));
        steps
    }

    pub fn step(&self, at: Position) -> Step {
        self.steps(at)[at.step].clone()
    }

    /// The scene before any step.
    pub fn opening(&self) -> Step {
        self.marked(self.explainer.opening())
    }

    fn marked(&self, mut step: Step) -> Step {
        let marks = self.scene.marked().take(100);
        let marks = marks.map(|(name, at)| Mark::point(at, Symbol::Ring, Role::Plain).label(name));
        step.overview.as_mut().unwrap_or(&mut step.figure).marks.extend(marks);
        step
    }

    /// The answer of the whole run.
    pub fn outcome(&self) -> Outcome {
        self.explainer.outcome(0)
    }

    /// The colour of a name in this scene.
    /// What moves, dashed and labelled, as it is when this share of its path is over.
    pub fn stopped_at(&self, time: f64, label: &str) -> Vec<Mark> {
        let mut marks = self.explainer.moving(0, time);
        let is_ball = |mark: &Mark| matches!(mark.shape, Shape::Ball(..));
        if marks.iter().any(is_ball) {
            marks.retain(is_ball);
        }
        marks
            .into_iter()
            .map(|mark| Mark { role: Role::Back, ..mark }.dashed().label(label))
            .collect()
    }

    pub fn role(&self, name: &str) -> Option<Role> {
        self.spec().role(name)
    }

    pub fn subject(&self, at: Position) -> Subject {
        self.parts(at.leg)[at.part].subject
    }

    /// The points that the primitive at `at` is made of.
    pub fn corners(&self, at: Position) -> Vec<Value> {
        self.explainer.corners(at.leg, at.part)
    }

    /// The values that are known just before `at`, oldest first, each name once.
    pub fn known_before(&self, at: Position) -> Vec<Value> {
        let mut known = self.corners(at);
        known.extend(self.explainer.carried(at.leg, at.part));
        for value in self.steps(at)[..at.step].iter().flat_map(|step| step.values.clone()) {
            known.retain(|old| old.symbol != value.symbol);
            known.push(value);
        }
        known
    }

    /// The first step of every part, in order.
    pub fn part_starts(&self) -> impl Iterator<Item = Position> {
        let starts =
            |leg| (0..self.parts(leg).len()).map(move |part| Position { leg, part, step: 0 });
        (0..self.legs()).flat_map(starts)
    }

    pub fn last(&self) -> Position {
        self.last_of(self.legs() - 1)
    }

    fn last_of(&self, leg: usize) -> Position {
        self.end_of(Position { leg, part: self.parts(leg).len() - 1, step: 0 })
    }

    pub fn end_of(&self, at: Position) -> Position {
        Position { step: self.steps(at).len() - 1, ..at }
    }

    pub fn next(&self, at: Position) -> Option<Position> {
        if at < self.end_of(at) {
            Some(Position { step: at.step + 1, ..at })
        } else {
            self.next_part(at, |_| true)
        }
    }

    pub fn previous(&self, at: Position) -> Option<Position> {
        match at.step {
            0 => self.previous_part(at).map(|part| self.end_of(part)),
            step => Some(Position { step: step - 1, ..at }),
        }
    }

    /// The start of the first later part that is `wanted`.
    pub fn next_part(&self, at: Position, wanted: impl Fn(&Part) -> bool) -> Option<Position> {
        let wants_any = wanted(&Part::new(Subject::START));
        let is_searched =
            |&leg: &usize| wants_any || leg == at.leg || !self.explainer.is_uneventful(leg);
        (at.leg..self.legs()).filter(is_searched).find_map(|leg| {
            let skipped = if leg == at.leg { at.part + 1 } else { 0 };
            let part = skipped + self.parts(leg).iter().skip(skipped).position(&wanted)?;
            Some(Position { leg, part, step: 0 })
        })
    }

    pub fn previous_part(&self, at: Position) -> Option<Position> {
        match (at.leg, at.part) {
            (0, 0) => None,
            (leg, 0) => {
                Some(Position { leg: leg - 1, part: self.parts(leg - 1).len() - 1, step: 0 })
            }
            (leg, part) => Some(Position { leg, part: part - 1, step: 0 }),
        }
    }

    /// The part that is written as `edge:2`, `edge 2` or `Edge(2)`.
    pub fn subject_named(&self, noun: &str, index: usize) -> Result<Subject, Problem> {
        let nouns = self.spec().nouns();
        let known = nouns.iter().find(|known| known.to_lowercase() == noun.to_lowercase());
        known.map(|noun| Subject::new(noun, index)).ok_or_else(|| {
            Problem::new(
                format!("this scene does not test {} {index}", brief(noun)),
                suggest(noun, &nouns),
            )
        })
    }

    pub fn address(&self, at: Position) -> Address {
        let steps = self.steps(at);
        let id = steps[at.step].id;
        let nth = steps[..at.step].iter().filter(|step| step.id == id).count();
        let (frame, leg) = self.frame_of(at.leg);
        Address { frame, leg, subject: Some(self.subject(at)), id: id.into(), nth }
    }

    pub fn find(&self, address: &Address) -> Option<Position> {
        let occurrences = |part: Position| {
            let steps = if self.explainer.may_have(part.leg, part.part, &address.id) {
                self.steps(part)
            } else {
                Rc::default()
            };
            (0..steps.len())
                .filter(move |&step| steps[step].id == address.id)
                .map(move |step| Position { step, ..part })
        };
        // A step that comes once in each part is counted through the whole leg.
        let mut likeliest = self.parts_for(address, true).map(|part| occurrences(part).count());
        if address.nth > 0 && likeliest.find(|&count| count > 0) == Some(1) {
            return self.parts_for(address, false).flat_map(occurrences).nth(address.nth);
        }
        self.parts_for(address, true).find_map(|part| occurrences(part).nth(address.nth))
    }

    /// The step at the address, or else the one at which the algorithm leaves instead.
    pub fn nearest(&self, address: &Address) -> Position {
        self.find(address).unwrap_or_else(|| {
            let Some(part) = self.parts_for(address, true).next() else {
                let leg = self.legs_in(address.frame).next_back().unwrap_or(self.legs() - 1);
                return self.last_of(leg);
            };
            let steps = self.steps(part);
            let own =
                steps.iter().rposition(|step| self.spec().timing(step.id) != Timing::AfterAnyExit);
            Position { step: own.unwrap_or(0), ..part }
        })
    }

    /// Why [`Self::find`] finds nothing: where the algorithm leaves instead.
    pub fn unreached(&self, address: &Address) -> Problem {
        let (id, look) = (&address.id, "`geostep trace` shows the steps that there are");
        let leg = match self.leg_of(address) {
            Ok(leg) => leg,
            Err(problem) => return problem,
        };
        let whose = match address.subject {
            Some(subject) if self.parts(leg).iter().all(|part| part.subject != subject) => {
                return Problem::new(format!("this scene does not test {subject}"), look);
            }
            Some(subject) => subject.to_string(),
            None => "this scene".to_owned(),
        };
        if address.nth > 0 && self.find(&Address { nth: 0, ..address.clone() }).is_some() {
            return Problem::new(
                format!("step `{id}` does not come {} times", address.nth + 1),
                look,
            );
        }
        if let Some(place) = self.elsewhere(address, leg) {
            let message = format!("step `{id}` is not on this leg: it comes {place}");
            return Problem::new(message, format!("name that place too; {look}"));
        }
        let last = self.step(self.nearest(address));
        let why =
            last.decision.map(|decision| format!(" ({} {})", decision.question, decision.answer()));
        let message = format!(
            "{whose} never reaches step `{id}`: it leaves at `{}`{}",
            last.id,
            why.unwrap_or_default()
        );
        let usual = "name a step that it reaches, or use another scene";
        let help = self.outcome().surprise.map_or(usual, |[_, cure]| cure);
        Problem::new(message, format!("{help}; {look}"))
    }

    /// The first of the next few legs that has the step, in words.
    fn elsewhere(&self, address: &Address, leg: usize) -> Option<String> {
        let nouns = &self.spec().find_step(&address.id).ok()?.nouns;
        let is_quick = nouns.iter().all(|noun| Subject::UNNUMBERED.contains(noun));
        let mut later = (leg + 1..self.legs())
            .take(if is_quick { 1000 } else { 0 })
            .map(|it| self.frame_of(it));
        let (frame, leg) = later.find(|&(frame, leg)| {
            self.find(&Address { frame, leg, ..address.clone() }).is_some()
        })?;
        let frame = self.frames().map(|_| format!("in frame {}, ", frame + 1));
        Some(format!("{}on leg {}", frame.unwrap_or_default(), leg + 1))
    }

    /// The parts in which the address could be.
    fn parts_for(&self, address: &Address, winners_first: bool) -> impl Iterator<Item = Position> {
        let step = self.spec().find_step(&address.id).ok();
        let on_last_leg = step.is_some_and(|step| step.timing == Timing::OnLastLeg);
        let leg = if on_last_leg { Some(self.legs() - 1) } else { self.leg_of(address).ok() };
        let (leg, parts) = leg.map_or((0, Rc::default()), |leg| (leg, self.parts(leg)));
        let (count, wanted) = (parts.len(), address.subject);
        let suits = move |&(first, part): &(bool, usize)| {
            let Part { subject, wins, .. } = parts[part];
            first == (wins && winners_first)
                && wanted.is_none_or(|wanted| wanted == subject)
                && step.is_some_and(|step| step.nouns.contains(&subject.noun))
        };
        let twice = [true, false]
            .into_iter()
            .flat_map(move |first| (0..count).map(move |part| (first, part)));
        twice.filter(suits).map(move |(_, part)| Position { leg, part, step: 0 })
    }
}
