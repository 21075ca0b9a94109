//! Finds the step of the trace at which a wrong answer goes wrong.

use std::{ops::RangeInclusive, rc::Rc};

use super::{
    Answer, Case, Cause, Comparison, Graded, Task, Topic,
    values::{self, Section, is_near, is_same},
};
use crate::{
    algorithms::sweep::subject,
    geometry::{DVec3, Feature},
    language,
    lesson::Course,
    picture::{Figure, Mark, Role, Shape, Stroke},
    run::{Address, Exercise, Position, Trace},
    source::{Quantity, limits, problem::Problem},
    steps::{Part, PartResult, Settings, Step, Timing},
};

/// Where to open the stepper, and with which of the learner's values.
pub struct FailureSite {
    pub trace: Rc<Trace>,
    /// If it is `None`, the stepper opens at the start.
    pub at: Option<Position>,
    /// The learner's values that the trace has too, in the order of its steps.
    pub compared: Vec<Comparison>,
    stops: Option<Stops>,
}

/// The share of its path after which the learner's ball stops, and the right one.
#[derive(Clone, Copy)]
struct Stops {
    yours: f64,
    right: f64,
}

/// How many steps after the last compared value are searched for a decision.
const LOOK_AHEAD: usize = 50;

/// The times at which a ball is near enough to its path to be drawn beside it.
const DRAWN_TIMES: RangeInclusive<f64> = -2.0..=3.0;

impl FailureSite {
    pub fn new(failure: Graded<'_>, cause: Option<Cause>) -> Result<Self, Problem> {
        let Self { trace, .. } = Self::at_start(failure.case)?;
        let (compared, suspected) = match failure.case.exam.task.topic {
            None => {
                let compared =
                    values::compare_algorithm(&failure.case.exam.task, &trace, failure.reply);
                // With every value right, it is the next decision that has gone another way.
                let decides = |&at: &Position| trace.step(at).decision.is_some();
                let decision = compared
                    .last()
                    .and_then(|last| trace.onward(last.at).take(LOOK_AHEAD).find(decides));
                (compared, decision.or(Some(trace.last())))
            }
            Some(topic) => {
                let part = match topic {
                    Topic::Segments => Some(0),
                    Topic::Polygon => polygon_part(&trace, failure, cause),
                    Topic::Face | Topic::Edge | Topic::Vertex | Topic::Sweep => {
                        ball_part(&trace, failure)
                    }
                };
                let compared = part.map(|part| values::compare_built_in(&trace, part, failure));
                (compared.unwrap_or_default(), suspected_step(&trace, part, failure, cause))
            }
        };
        let at = compared.iter().find(|it| it.departs()).map(|it| it.at).or(suspected);
        let yours = stop_time(failure.case, &failure.reply.answer);
        let right = stop_time(failure.case, &failure.case.expected);
        let stops = yours.zip(right).map(|(yours, right)| Stops { yours, right });
        Ok(Self { trace, at, compared, stops })
    }

    pub fn at_start(case: &Case) -> Result<Self, Problem> {
        // A program can go wrong in a quiet step as well as in any other.
        let all = case.exam.task.topic.is_none();
        let trace = Rc::new(Trace::new(case.scene()?, Settings { all, ..Settings::default() }));
        Ok(Self { trace, at: None, compared: Vec::new(), stops: None })
    }

    /// The step that a command can open. For a quiet step it is the next that the stepper stops at.
    pub fn address(&self) -> Option<Address> {
        let mut onward = self.trace.onward(self.at?);
        let at = onward.find(|&at| !self.is_quiet_at(at) || at == self.trace.last())?;
        Some(self.trace.address(at))
    }

    /// Whether the user has to step in from [`Self::address`] to get to the step.
    pub fn is_hidden(&self) -> bool {
        self.at.is_some_and(|at| self.is_quiet_at(at) && at != self.trace.last())
    }

    fn is_quiet_at(&self, at: Position) -> bool {
        self.trace.spec().timing(self.trace.steps(at)[at.step].id) == Timing::Quiet
    }

    /// The learner's values to show beside the right ones. A point beyond the limit for coordinates
    /// is left out, as the stepper would refuse it. A name that is assigned twice has its later value.
    pub fn yours(&self) -> Vec<(&'static str, Quantity)> {
        let valid = |p: DVec3| p.to_array().into_iter().all(|x| limits::coordinate(x).is_ok());
        let here = self
            .up_to_departure()
            .iter()
            .filter(|it| self.at.is_some_and(|at| at.part == it.at.part));
        let mut shown = Vec::new();
        for value in here.filter(|it| it.name != "alpha") {
            shown.retain(|&(name, _)| name != value.name);
            if value.yours.point().is_none_or(valid) {
                shown.push((value.name, value.yours));
            }
        }
        shown.extend(self.stops.map(|stops| ("alpha", stops.yours.into())));
        shown
    }

    /// The first value that departs from the trace.
    pub fn departure(&self) -> Option<&Comparison> {
        self.compared.iter().find(|comparison| comparison.departs())
    }

    /// The compared values as far as the first that departs, or all of them if none does.
    pub fn up_to_departure(&self) -> &[Comparison] {
        match self.compared.iter().position(Comparison::departs) {
            Some(index) => &self.compared[..=index],
            None => &self.compared,
        }
    }

    /// The scene from the step's point of view, with the right ball and the learner's. `None` unless
    /// they stop at different places.
    pub fn picture(&self) -> Option<Figure> {
        let Stops { yours, right } =
            self.stops.filter(|stops| !is_near(stops.right, stops.yours))?;
        let opening = self.trace.opening();
        let view = self.at.map(|at| self.trace.step(at).figure.view);
        let mut figure = opening.overview.unwrap_or(opening.figure);
        let is_scenery = |mark: &Mark| {
            !matches!(mark.shape, Shape::Ball(..) | Shape::Area(_)) && mark.role != Role::Normal
        };
        figure.marks.retain(|mark| is_scenery(mark) || mark.role == Role::Faint);
        figure.view = view.unwrap_or(figure.view);
        let right = self
            .trace
            .stopped_at(right, "right")
            .into_iter()
            .map(|it| Mark { stroke: Stroke::Solid, ..it });
        figure.marks.extend(right.chain(self.trace.stopped_at(yours, "yours")));
        figure.frame = figure.marks.iter().flat_map(Mark::extent).collect();
        Some(figure)
    }

    /// The name of the lesson that teaches the step, and the page there, counted from 1.
    pub fn page(&self, task: &Task) -> Option<(String, usize)> {
        let (own, step) = (&self.trace.scene, self.trace.step(self.at?));
        match task.topic {
            None if Exercise::named(None, &task.id).is_none() => {
                Course::page_on(step.id, &step.title, &|scene| {
                    scene.title == own.title && scene.spec().name == own.spec().name
                })
            }
            _ => {
                Course::page_on(step.id, &step.title, &|scene| scene.spec().name != language::NAME)
            }
        }
    }
}

/// When an answer stops a ball, if it is about one and gives a time that can be drawn.
fn stop_time(case: &Case, answer: &Answer) -> Option<f64> {
    let answers = case.exam.task.answers();
    let is_time = |values: &[(&str, _)]| matches!(values.first(), Some(&("t" | "alpha", _)));
    let (hit_word, _) = answers.iter().find(|(_, values)| is_time(values))?;
    let time = match answer.numbers.first() {
        Some(&time) if answer.word == *hit_word || answer.ball().is_some() => time,
        // The only other answer, and one with no numbers, is taken for a miss.
        None if answers.len() == 2 => 1.0,
        _ => return None,
    };
    DRAWN_TIMES.contains(&time).then_some(time)
}

/// Where to look when no value departs.
fn suspected_step(
    trace: &Trace,
    part: Option<usize>,
    failure: Graded<'_>,
    cause: Option<Cause>,
) -> Option<Position> {
    // With the right time, it is the normal that is wrong.
    if let Some(((alpha, Some(_)), (theirs, _))) =
        failure.case.expected.ball().zip(failure.reply.answer.ball())
        && is_near(alpha, theirs)
    {
        return trace.find(&Address { id: "average".into(), ..Address::default() });
    }
    let (part, steps) = (part?, steps_of(trace, part?));
    let in_turn =
        || (0..steps.len()).filter(|&step| trace.spec().timing(steps[step].id) == Timing::InTurn);
    let is_suspected = |&step: &usize| {
        cause
            .and_then(Cause::step)
            .is_some_and(|name| steps[step].id.rsplit('.').next() == Some(name))
    };
    let step = match trace.parts(0)[part] {
        // For a primitive that the learner took for a hit, the last step is the one that drops it.
        Part { result: PartResult::Missed(_), .. } => in_turn().next_back(),
        // If the cause names no step, a numbered primitive opens at its first.
        Part { subject, .. } => {
            in_turn().find(is_suspected).or(subject.numbered().and(in_turn().next()))
        }
    };
    Some(Position { leg: 0, part, step: step? })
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
    if case.expected.word == "boundary" {
        // The test stops at the edge that the point is on, so that edge comes just before the finish.
        return finish.checked_sub(1);
    }
    if cause != Some(Cause::VertexCountedTwice) || !reply.values.is_empty() {
        return Some(finish);
    }
    let only_reaches_the_ray =
        |&part: &usize| steps_of(trace, part).iter().any(|step| step.id == "boundary");
    (0..finish).find(only_reaches_the_ray).or(Some(finish))
}

/// The primitive that the learner took for a hit though it is none, or else the one that wins.
fn ball_part(trace: &Trace, graded @ Graded { case, reply, .. }: Graded<'_>) -> Option<usize> {
    let ((alpha, _), (right, _)) = reply.answer.ball().zip(case.expected.ball())?;
    let parts = trace.parts(0);
    let touches_then = |part: usize| {
        let mut values = steps_of(trace, part).into_iter().flat_map(|step| step.values);
        values.any(|value| value.name == "t" && value.number().is_some_and(|t| is_near(t, alpha)))
    };
    let stops_early = alpha < right && !is_near(right, alpha);
    let false_hit = (0..parts.len()).find(|&part| {
        stops_early && matches!(parts[part].result, PartResult::Missed(_)) && touches_then(part)
    });
    // A program that says whose values it notes also tells where its time comes from.
    let gives_alpha = |it: &&Section<'_>| {
        it.values.iter().any(|(name, t)| name == "t" && is_same(alpha.into(), *t))
    };
    let sections = values::sections(graded);
    let source = sections.iter().filter(|_| stops_early).filter(gives_alpha).find_map(|section| {
        (0..parts.len()).find(|&part| values::corners_of(trace, part) == section.corners)
    });
    let winner = || parts.iter().position(|part| part.wins);
    // The right answer is a miss, so the one face is the likeliest place. With edges and vertices in
    // the task too, it is shown only if it is dropped before its time is worked out.
    let dropped_early = |part: usize| {
        steps_of(trace, part).iter().flat_map(|step| &step.values).all(|v| v.name != "t")
    };
    let only_face = || {
        let face = parts.iter().position(|part| part.subject == subject(Feature::Face(0)))?;
        let alone = parts.iter().all(|part| part.subject != subject(Feature::Face(1)));
        (alone && (case.exam.task.topic == Some(Topic::Face) || dropped_early(face)))
            .then_some(face)
    };
    source.or(false_hit).or_else(winner).or_else(only_face)
}

#[cfg(test)]
mod tests {
    use clap::ValueEnum;

    use super::*;
    use crate::{
        coding::grader::{Exam, Reply, cases},
        steps::number::joined,
    };

    #[test]
    fn whatever_the_answer_the_step_is_in_the_trace() {
        for &topic in Topic::value_variants() {
            let exam = Exam::new(Task::of(topic));
            let cases = cases::all(&exam);
            let mut steps_found = 0;
            for trio in cases.chunks_exact(3) {
                let line = format!("{} edge=2 t=0.123 na=nan count=9 face=1e9", trio[1].expected);
                let reply = Reply::parse(&exam.task, &line).unwrap();
                let site =
                    FailureSite::new(Graded { index: 0, case: &trio[0], reply: &reply }, None)
                        .unwrap();
                let found = site.address().and_then(|address| site.trace.find(&address));
                assert_eq!(found, site.at, "{}", trio[0].line());
                steps_found += usize::from(found.is_some());
            }
            assert!(steps_found > 0, "{topic}");
        }
    }

    #[test]
    fn a_program_that_takes_another_way_at_a_test_is_sent_to_that_test() {
        let task = Task::find("two-balls".as_ref()).unwrap_or_else(|problems| panic!("{problems}"));
        let exam = Exam::new(task);
        let cases = cases::all(&exam);
        // Whether the right run stops at this test or passes it, the program does the opposite.
        for (is_a_bounce, stray) in [(false, "back=1"), (true, "")] {
            let found = cases.iter().find_map(|case| {
                let lines = exam.task.record(&case.inputs)?.lines;
                let aside = lines.iter().position(|it| it.name == "aside")?;
                let has = |name| lines.iter().any(|it| it.name == name);
                let notes = lines[..=aside].iter().map(|it| {
                    format!(
                        "{}={}",
                        it.name,
                        joined(it.value.numbers().iter().map(f64::to_string), ",")
                    )
                });
                (has("j") == is_a_bounce && has("back") == is_a_bounce)
                    .then(|| (case, joined(notes, " ")))
            });
            let (case, notes) = found.unwrap();
            let reply =
                Reply::parse(&exam.task, &format!("miss {notes} {stray} vA'=77,77")).unwrap();
            let site = FailureSite::new(Graded { index: 0, case, reply: &reply }, None).unwrap();
            assert!(site.departure().is_none());
            assert_eq!(site.address().unwrap().id, "pass");
        }
    }

    #[test]
    fn of_a_value_that_is_assigned_twice_the_stepper_gets_the_one_that_is_wrong() {
        let task = Task::find("entry".as_ref()).unwrap_or_else(|problems| panic!("{problems}"));
        let exam = Exam::new(task);
        let cases = cases::all(&exam);
        let (case, t) = (cases.iter())
            .find_map(|case| Some((case, *case.expected.numbers.first().filter(|&&t| t > 0.0)?)))
            .unwrap();
        let reply = Reply::parse(&exam.task, &format!("hit -1 t={t} t=-1")).unwrap();
        let site = FailureSite::new(Graded { index: 0, case, reply: &reply }, None).unwrap();
        assert_eq!(site.yours(), [("t", (-1.0).into()), ("alpha", (-1.0).into())]);
    }
}
