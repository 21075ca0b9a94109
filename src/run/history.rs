//! The history of an algorithm in Rust, found in its steps by the [`Sources`] that it declares.
//!
//! [`Sources`]: crate::steps::Sources

use std::ops::{ControlFlow, Range};

use super::Trace;
use crate::{
    input::Term,
    source::text::intern,
    steps::{
        Fact, Filter, Given, History, Origin, PartResult, Position, Snapshot, Value, Watcher,
        Working,
    },
};

/// The input that stands for all the triangles of a scene.
const MESH: &str = "mesh";

/// The moment before a step's value with this index. A part's corners come before its first step.
#[derive(Clone, Copy)]
struct Moment {
    at: Position,
    nth: usize,
}

impl Moment {
    fn after(at: Position) -> Self {
        Self { at, nth: usize::MAX }
    }

    fn origin(self, name: &'static str) -> Origin {
        Origin { when: vec![self.at.leg, self.at.part, self.at.step + 1, self.nth], name }
    }

    /// `None` for an input or a corner.
    fn of(origin: &Origin) -> Option<Self> {
        let [leg, part, step, nth] = origin.when[..] else { return None };
        Some(Self { at: Position { leg, part, step: step.checked_sub(1)? }, nth })
    }
}

impl Trace {
    pub fn history(&self) -> &dyn History {
        self.explainer.history().unwrap_or(self)
    }

    /// The latest value of this name before a moment, in its part alone.
    fn in_part(&self, before: Moment, name: &str) -> Option<Origin> {
        let (steps, at) = (self.steps(before.at), before.at);
        let worked = (0..=at.step).rev().find_map(|step| {
            let values = steps[step].values.iter();
            let values = values.take(if step == at.step { before.nth } else { usize::MAX });
            let (nth, value) = values.enumerate().rfind(|(_, it)| it.name == name)?;
            Some(Moment { at: Position { step, ..at }, nth }.origin(value.name))
        });
        worked.or_else(|| {
            let corner = self.corners(at).into_iter().find(|corner| corner.name == name)?;
            Some(Origin { when: vec![at.leg, at.part, 0, 0], name: corner.name })
        })
    }

    fn end_of_part(&self, leg: usize, part: usize) -> Moment {
        Moment::after(self.end_of(Position { leg, part, step: 0 }))
    }

    fn as_input(&self, name: &str) -> Option<Origin> {
        let inputs = &self.scene.inputs;
        let is_input = inputs.term(name).is_some() || name == MESH && inputs.surface().is_some();
        is_input.then(|| Origin::input(intern(inputs.full_name(name))))
    }

    /// The values that some sources stand for at a moment, each once.
    fn resolve_all(&self, before: Moment, sources: &str) -> Vec<Origin> {
        let mut all = Vec::new();
        for source in sources.split_whitespace() {
            let found =
                source.split('|').map(|it| self.resolve(before, it)).find(|it| !it.is_empty());
            for origin in found.into_iter().flatten() {
                all.extend((!all.contains(&origin)).then_some(origin));
            }
        }
        all
    }

    fn resolve(&self, before: Moment, source: &str) -> Vec<Origin> {
        let (Position { leg, part, .. }, parts) = (before.at, self.parts(before.at.leg));
        let (place, name) = source.split_once(':').unwrap_or(("", source));
        let in_part = |part: usize| self.in_part(self.end_of_part(leg, part), name);
        let in_start = || if part == 0 { self.in_part(before, name) } else { in_part(0) };
        let time = |&part: &usize| match parts[part].result {
            PartResult::HitAt(t) => t,
            _ => f64::INFINITY,
        };
        let meaning =
            self.spec().sources.iter().find(|&&(step, own, _)| step.is_empty() && own == name);
        Vec::from_iter(match (place, meaning) {
            ("input", _) => self.as_input(name),
            ("start", _) => in_start(),
            ("first", _) => {
                let hits = (0..=part).filter(|part| time(part).is_finite());
                hits.min_by(|a, b| time(a).total_cmp(&time(b))).and_then(in_part)
            }
            ("winners", _) => {
                let winners = (0..parts.len()).filter(|&part| parts[part].wins);
                return winners.map(in_part).collect::<Option<_>>().unwrap_or_default();
            }
            ("earlier", _) => (0..part).rev().filter(|&it| parts[it].candidate).find_map(in_part),
            ("before", _) if leg == 0 => None,
            ("before", _) => {
                let end = Moment::after(self.last_of(leg - 1));
                let found = self.resolve(end, name).into_iter();
                return found.filter(|it| meaning.is_some() || !it.when.is_empty()).collect();
            }
            (_, Some((.., sources))) => return self.resolve_all(before, sources),
            _ => self.in_part(before, name).or_else(in_start).or_else(|| self.as_input(name)),
        })
    }

    /// A value that no step lists: the answer's at the last step, or an input as it is on this leg.
    fn unlisted(&self, at: Position, name: &str) -> Option<Term> {
        if self.spec().answer.contains(&name) && at == self.last() {
            return Term::of(&self.outcome().value(name)?);
        }
        let on_leg = self.explainer.inputs_on(at.leg).into_iter().find(|value| value.name == name);
        on_leg.and_then(|value| Term::of(&value)).or_else(|| self.scene.inputs.term(name))
    }

    /// The value of this name in the answer, which comes after all those of the last step. A sweep's
    /// answer is about its first leg, and a flight's about its last.
    fn in_answer(&self, name: &'static str) -> Option<Origin> {
        let end = if self.frames().is_some() { self.last() } else { self.last_of(0) };
        self.outcome().value(name).map(|_| Moment::after(end).origin(name))
    }

    /// The input that a corner is: one of the scene's own points, or else a part of its mesh.
    fn source_of_corner(&self, corner: &Value) -> Option<Origin> {
        let mut members = self
            .scene
            .inputs
            .movable()
            .filter(|(name, _)| self.scene.inputs.member(name).is_some());
        let own = members.find(|&(_, point)| Some(point) == corner.quantity());
        self.as_input(own.as_ref().map_or(MESH, |(name, _)| name))
    }
}

impl History for Trace {
    fn origin(&self, route: &[Position], name: &'static str) -> Option<Origin> {
        let Some(&at) = route.last() else { return self.as_input(name) };
        // A value that is carried from part to part comes from the last part that has changed it.
        let carried = || {
            let value = self.known_before(at).into_iter().rfind(|value| value.name == name)?;
            let parts = self.parts(at.leg);
            let earlier = (0..at.part).rev().filter(|&part| part == 0 || parts[part].candidate);
            let mut found =
                earlier.filter_map(|part| self.in_part(self.end_of_part(at.leg, part), name));
            found.find(|it| {
                self.fact(it).is_some_and(|it| {
                    it.value.symbol == value.symbol && it.value.datum == value.datum
                })
            })
        };
        let here = Moment::after(at);
        self.in_part(here, name).or_else(carried).or_else(|| self.resolve(here, name).pop())
    }

    fn last(&self, name: &'static str) -> Option<Origin> {
        let nouns = self.spec().nouns_with(|step| step.gives_any(&[name]));
        let in_leg = |leg: usize| {
            let parts = self.parts(leg);
            (0..parts.len())
                .rev()
                .filter(|&part| nouns.contains(&parts[part].subject.noun))
                .find_map(|part| self.in_part(self.end_of_part(leg, part), name))
        };
        (0..self.legs())
            .rev()
            .filter(|_| !nouns.is_empty())
            .find_map(in_leg)
            .or_else(|| self.in_answer(name))
            .or_else(|| self.as_input(name))
    }

    fn fact(&self, origin: &Origin) -> Option<Fact> {
        let (name, inputs) = (origin.name, &self.scene.inputs);
        let Some(moment) = Moment::of(origin) else {
            let [leg, part, ..] = origin.when[..] else {
                let whole = || {
                    Some(Value::word(
                        name,
                        plural!(
                            inputs.surface()?.tree.mesh().face_count(),
                            "{n} triangle",
                            "{n} triangles"
                        ),
                    ))
                };
                let value = inputs.term(name).map(|term| term.named(name)).or_else(whole)?;
                let value = value.written_as(inputs.short_name(name));
                return Some(Fact { value, step: None, from: Vec::new() });
            };
            let at = Position { leg, part, step: 0 };
            let value = self.corners(at).into_iter().find(|corner| corner.name == name)?;
            let from = Vec::from_iter(self.source_of_corner(&value));
            return Some(Fact { value, step: Some(self.steps(at)[0].id), from });
        };
        let step = &self.steps(moment.at)[moment.at.step];
        let (id, value) = match step.values.get(moment.nth) {
            Some(value) => (step.id, value.clone()),
            None => ("answer", self.outcome().value(name)?),
        };
        let has = |words: &str, word: &str| words.split(' ').any(|own| own == word);
        let row =
            self.spec().sources.iter().find(|(ids, names, _)| has(ids, id) && has(names, name));
        let from = self.resolve_all(moment, row.map_or("", |row| row.2));
        Some(Fact { value, step: Some(step.id), from })
    }

    fn working(&self, origin: &Origin) -> Option<Working> {
        let Moment { at, nth } = Moment::of(origin)?;
        let step = &self.steps(at)[at.step];
        step.working
            .iter()
            .rfind(|it| Some(&*it.name) == step.values.get(nth).map(|it| it.symbol))
            .cloned()
    }

    fn route(&self, origin: &Origin) -> Vec<Position> {
        let [leg, part, step, _] = origin.when[..] else { return Vec::new() };
        vec![Position { leg, part, step: step.saturating_sub(1) }]
    }

    fn scan(
        &self,
        leg: usize,
        parts: Range<usize>,
        matters: Filter<'_>,
        see: Watcher<'_>,
    ) -> ControlFlow<()> {
        let (all, nouns) = (self.parts(leg), self.spec().nouns_with(matters));
        for part in parts {
            let Given { corners, carried } = self.explainer.given(leg, part);
            let mut known = [corners, carried].concat();
            let mut show = |step, id, fresh: &[Value]| {
                known.extend(fresh.iter().cloned());
                let worked = |name| Term::of(known.iter().rfind(|value| value.name == name)?);
                let at = Position { leg, part, step };
                see(&Snapshot {
                    at,
                    id,
                    get: &|name| worked(name).or_else(|| self.unlisted(at, name)),
                    is_fresh: &|name| fresh.iter().any(|value| value.name == name),
                })
            };
            // The last part has the answer.
            let is_last = leg + 1 == self.legs() && part + 1 == all.len();
            if is_last || nouns.contains(&all[part].subject.noun) {
                let steps = self.outline(Position { leg, part, step: 0 });
                steps.iter().enumerate().try_for_each(|(nth, it)| show(nth, it.id, &it.values))?;
            } else {
                show(0, "", &[])?;
            }
        }
        ControlFlow::Continue(())
    }
}
