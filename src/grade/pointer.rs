//! Finds the step of the trace at which a wrong answer goes wrong.

use super::{Answer, Case, Cause, Graded, Reply, Task};
use crate::{
    algorithms::sweep::subject,
    explain::{Fate, Settings, Step, Subject, Timing},
    geometry::{DVec3, Feature, Location},
    input::{Quantity, limits, problem::Problem},
    scene::{Position, Scene, Trace},
};

/// Where to open the stepper, and with which of the learner's values.
pub struct Pointer {
    pub scene: Scene,
    /// With none, it opens at the start.
    pub step: Option<&'static str>,
    pub subject: Option<Subject>,
    /// The learner's values that the trace has too, in the order of its steps.
    pub compared: Vec<Comparison>,
}

pub struct Comparison {
    pub name: &'static str,
    pub step: &'static str,
    pub yours: Quantity,
    pub right: Quantity,
}

/// The values of a ball test that do not depend on how an equation is scaled.
const BALL_VALUES: [&str; 3] = ["dist", "t", "s"];

impl Pointer {
    pub fn new(failure: Graded<'_>, cause: Option<Cause>) -> Result<Self, Problem> {
        let trace = Trace::new(failure.case.scene()?, Settings::default());
        let task = failure.case.exam.task;
        let part = match task {
            Task::Segments => Some(0),
            Task::Polygon => polygon_part(&trace, failure, cause),
            _ => primitive(&trace, failure),
        };
        let steps = part.map(|part| steps_of(&trace, part)).unwrap_or_default();
        let compared = compare(&steps, failure.reply);
        let mut subject =
            part.map(|part| trace.parts(0)[part].subject).filter(|s| s.numbered().is_some());

        let suspected = cause.and_then(Cause::step);
        let is_suspected =
            |id: &&str| suspected.is_some_and(|name| id.rsplit('.').next() == Some(name));
        let ids = || {
            steps.iter().map(|step| step.id).filter(|&id| trace.spec().timing(id) == Timing::InTurn)
        };
        let step = match (failure.case.expected, failure.reply.answer) {
            _ if compared.iter().any(Comparison::departs) => {
                compared.iter().find(|c| c.departs()).map(|c| c.step)
            }
            (Answer::Ball { alpha, normal: Some(_) }, Answer::Ball { alpha: theirs, .. })
                if is_near(alpha, theirs) =>
            {
                subject = None;
                Some("average")
            }
            // For a primitive that the learner took for a hit, the last step is the one that drops it.
            _ if part.is_some_and(|part| matches!(trace.parts(0)[part].fate, Fate::Out(_))) => {
                ids().next_back()
            }
            _ => ids().find(is_suspected).or(subject.and(ids().next())),
        };
        Ok(Self { scene: trace.scene, step, subject, compared })
    }

    pub fn at_start(case: &Case) -> Result<Self, Problem> {
        Ok(Self { scene: case.scene()?, step: None, subject: None, compared: Vec::new() })
    }

    /// The values to show beside the right ones. The stepper takes any number, but not any point.
    pub fn yours(&self) -> impl Iterator<Item = (&'static str, Quantity)> {
        let valid = |p: DVec3| p.to_array().into_iter().all(|x| limits::coordinate(x).is_ok());
        let shown = self.compared.iter().filter(move |c| c.yours.point().is_none_or(valid));
        shown.map(|comparison| (comparison.name, comparison.yours))
    }

    /// The first value that departs from the trace.
    pub fn departure(&self) -> Option<&Comparison> {
        self.compared.iter().find(|comparison| comparison.departs())
    }
}

impl Comparison {
    pub fn departs(&self) -> bool {
        match (self.name, self.yours, self.right) {
            // The trace has 0 for a touch in the past, where a program may note its root.
            ("t", Quantity::Number(..0.0), Quantity::Number(0.0)) => false,
            _ => {
                let (yours, right) = (self.yours.numbers(), self.right.numbers());
                yours.len() != right.len()
                    || !right.into_iter().zip(yours).all(|(x, y)| is_near(x, y))
            }
        }
    }

    fn distance(&self) -> f64 {
        let pairs = self.yours.numbers().into_iter().zip(self.right.numbers());
        pairs.map(|(x, y)| (x - y).abs()).sum()
    }
}

/// Six digits, or six decimals, with room for 32-bit floats.
fn is_near(right: f64, yours: f64) -> bool {
    (right - yours).abs() <= 1e-4 * right.abs() + 1e-5
}

fn steps_of(trace: &Trace, part: usize) -> Vec<Step> {
    trace.steps(Position { part, ..Position::default() }).to_vec()
}

/// The edge that decides the case, or else the finish, where `count` is the whole count.
fn polygon_part(
    trace: &Trace,
    Graded { case, reply, .. }: Graded<'_>,
    cause: Option<Cause>,
) -> Option<usize> {
    let finish = trace.parts(0).len().checked_sub(1)?;
    if case.expected == Answer::Polygon(Location::Boundary) {
        return finish.checked_sub(1);
    }
    let wanted = cause == Some(Cause::VertexCountedTwice) && reply.values.is_empty();
    let only_reaches_the_ray =
        |&part: &usize| steps_of(trace, part).iter().any(|step| step.id == "boundary");
    (0..finish).filter(|_| wanted).find(only_reaches_the_ray).or(Some(finish))
}

/// The primitive that the learner took for a hit though it is none, or else the one that wins.
fn primitive(trace: &Trace, Graded { case, reply, .. }: Graded<'_>) -> Option<usize> {
    let Answer::Ball { alpha, .. } = reply.answer else { return None };
    let parts = trace.parts(0);
    let touches_then = |part: usize| {
        let mut values = steps_of(trace, part).into_iter().flat_map(|step| step.values);
        values.any(|value| value.name == "t" && value.number().is_some_and(|t| is_near(t, alpha)))
    };
    let early = matches!(case.expected, Answer::Ball { alpha: right, .. } if alpha < right && !is_near(right, alpha));
    let phantom = (0..parts.len())
        .find(|&part| early && matches!(parts[part].fate, Fate::Out(_)) && touches_then(part));
    let winner = || parts.iter().position(|part| part.wins);
    // A face that is dropped before it has a time is dropped for a reason that needs none.
    let dropped_early = |part: usize| {
        steps_of(trace, part).iter().flat_map(|step| &step.values).all(|v| v.name != "t")
    };
    let only_face = || {
        let face = parts.iter().position(|part| part.subject == subject(Feature::Face(0)))?;
        let alone = parts.iter().all(|part| part.subject != subject(Feature::Face(1)));
        (alone && (case.exam.task == Task::Face || dropped_early(face))).then_some(face)
    };
    phantom.or_else(winner).or_else(only_face)
}

/// A program that notes a value for each primitive it tests is judged by its nearest.
fn compare(steps: &[Step], reply: &Reply) -> Vec<Comparison> {
    let mut compared: Vec<Comparison> = Vec::new();
    for (step, value) in
        steps.iter().flat_map(|step| step.values.iter().map(|value| (step.id, value)))
    {
        let (name, Some(right)) = (value.name, value.quantity()) else { continue };
        let comparable = match reply.answer {
            Answer::Segments(_) => true,
            Answer::Polygon(_) => step == "parity",
            // Where the answer itself has this time, any other `t` is another primitive's.
            Answer::Ball { alpha, .. } if name == "t" => {
                !value.number().is_some_and(|t| is_near(t, alpha))
            }
            Answer::Ball { .. } => BALL_VALUES.contains(&name),
        };
        if !comparable || compared.iter().any(|c| c.name == name) {
            continue;
        }
        let theirs = reply.values.iter().filter(|(theirs, _)| theirs == name);
        let tries = theirs.map(|&(_, yours)| Comparison { name, step, yours, right });
        compared.extend(tries.min_by(|a, b| {
            a.departs().cmp(&b.departs()).then(a.distance().total_cmp(&b.distance()))
        }));
    }
    compared
}

#[cfg(test)]
mod tests {
    use clap::ValueEnum;

    use super::*;
    use crate::{
        grade::{Exam, Group, Normal, cases},
        scene::Address,
    };

    #[test]
    fn whatever_the_answer_the_step_is_in_the_trace() {
        for &task in Task::value_variants() {
            let exam = Exam { task, seed: 1, normal: Normal::Contact, up_to: Group::Hard };
            let cases = Group::ALL.map(|group| cases::generate(exam, group)).concat();
            for trio in cases.chunks_exact(3) {
                let line = format!("{} t=0.123 na=nan count=9", trio[1].expected);
                let reply = Reply::parse(task, &line).unwrap();
                let graded = Graded { index: 0, case: &trio[0], reply: &reply };
                let Pointer { scene, step, subject, .. } = Pointer::new(graded, None).unwrap();
                let Some(id) = step else { continue };
                let address = Address { subject, id: id.into(), ..Address::default() };
                let trace = Trace::new(scene, Settings::default());
                assert!(trace.find(&address).is_some(), "{address:?} in {}", trio[0].input);
            }
        }
    }
}
