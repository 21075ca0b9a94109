//! Where each value of an algorithm file's run has come from.
//!
//! A machine notes with each value the moment at which it was assigned. To open a value, that moment
//! is replayed, and the names that its formula reads give the moments before it. An [`Origin`] has
//! the tick of each call that it is inside, and then its own tick and line.

use std::{
    cell::RefCell,
    ops::{ControlFlow, Range},
    rc::Rc,
};

use super::{
    formula::{Formula, Op, Term},
    machine::{Ending, Machine, Values, When},
    program::{KIND, Name, Step, call::Call},
    run::Run,
};
use crate::{
    source::text::intern,
    steps::{Fact, Filter, History, Origin, Position, Snapshot, Watcher, Working},
};

/// One of the runs that a history goes through, with the ticks of the calls that lead to it.
struct Frame<'a> {
    outermost: &'a Run,
    inner: Option<Rc<Run>>,
    calls: Vec<usize>,
}

impl<'a> Frame<'a> {
    fn of(outermost: &'a Run, calls: &[usize]) -> Option<Self> {
        let mut frame = Self { outermost, inner: None, calls: calls.to_vec() };
        for &tick in calls {
            frame.inner = Some(frame.run().callee(tick - 1)?);
        }
        Some(frame)
    }

    /// The frame that an origin is in, and the moment there.
    fn around(outermost: &'a Run, origin: &Origin) -> Option<(Self, When)> {
        let [calls @ .., tick, line] = &origin.when[..] else {
            return Some((Self::of(outermost, &[])?, When::INPUT));
        };
        Some((Self::of(outermost, calls)?, When { tick: *tick, line: *line }))
    }

    fn run(&self) -> &Run {
        self.inner.as_deref().unwrap_or(self.outermost)
    }

    fn origin(&self, values: &Values, name: Name) -> Option<Origin> {
        let root = name.split('.').next().unwrap_or(name);
        Some(self.at(values.when(root)?, name))
    }

    fn at(&self, when: When, name: Name) -> Origin {
        if when == When::INPUT && self.calls.is_empty() {
            return Origin::input(name);
        }
        Origin { when: [&self.calls[..], &[when.tick, when.line]].concat(), name }
    }

    /// The values that a formula reads. Of a call's answer, it is each value that is picked.
    fn reads(&self, formula: &Formula, values: &Values) -> Vec<Origin> {
        let (read, all) = (RefCell::new(Vec::new()), formula.names().len());
        let _ = formula.eval(&|name| {
            let is_new = !read.borrow().contains(&name);
            read.borrow_mut().extend(is_new.then_some(name));
            // Once every name has been read, the rest of the work could tell nothing more.
            values.get(name).filter(|_| read.borrow().len() < all)
        });
        let mut names = Vec::new();
        for name in read.into_inner() {
            let (mut uses, mut picked) = (0, Vec::new());
            formula.tree().visit(&mut |expr| match (&expr.op, values.get(name)) {
                (Op::Name(own), _) if *own == name => uses += 1,
                (Op::Field(field), Some(Term::Answer(answer)))
                    if expr.args[0].name() == Some(name) =>
                {
                    picked.push(answer.get(field).map(|_| intern(&format!("{name}.{field}"))))
                }
                _ => {}
            });
            let whole = (picked.len() < uses).then_some(name);
            for name in picked.into_iter().flatten().chain(whole) {
                names.extend((!names.contains(&name)).then_some(name));
            }
        }
        names.into_iter().filter_map(|name| self.origin(values, name)).collect()
    }

    /// The step that is taken at a tick, and the values before one of its lines.
    fn before(&self, when: When) -> Option<(Rc<Step>, Values)> {
        let mut machine = self.run().replay(when.tick.checked_sub(1)?);
        let step = Rc::clone(machine.next());
        machine.work_up_to(when.line);
        Some((step, machine.values))
    }

    /// An input of a call rests on its argument.
    fn argument(&self, name: Name) -> Option<Fact> {
        let (run, (&tick, outer)) = (self.run(), self.calls.split_last()?);
        let value = run.value_in(&Values::new(&run.program, &run.inputs), name)?;
        let root = run.inputs.member(name).map_or(name, |(root, _)| root);
        let nth = run.inputs.0.iter().position(|(field, _)| field.name == root)?;
        let caller = Self::of(self.outermost, outer)?;
        let (step, values) = caller.before(When { tick, line: 0 })?;
        let from = caller.reads(&step.call.as_ref()?.arguments[nth], &values);
        Some(Fact { value, step: Some(step.id), from })
    }

    /// The item of a loop rests on its list.
    fn item(&self, when: When, name: Name) -> Option<Fact> {
        let machine = self.run().replay(when.tick);
        let turn = machine.turns().rfind(|turn| turn.of.names().contains(&name));
        let value = self.run().value_in(&machine.values, name)?;
        let mut from = Vec::new();
        if let Some(turn) = turn
            && let Some(list) = turn.of.formula().filter(|it| it.kind.is_list())
        {
            // The list was worked out before the first turn, which changes only the item.
            let is_newer = |name| machine.values.when(name).is_none_or(|it| it.tick > turn.entered);
            let has_changed = list.names().into_iter().any(is_newer);
            let then = has_changed.then(|| self.run().replay(turn.entered));
            from = self.reads(list, &then.as_ref().unwrap_or(&machine).values);
            if let ([only], Some(list)) = (&mut from[..], list.as_name())
                && only.when.is_empty()
            {
                only.name = intern(&format!("{list}_{}", turn.nth));
            }
        }
        Some(Fact { value, step: Some(machine.next().id), from })
    }

    /// What a call has given: a value of its answer, or the whole of that.
    fn answer(&self, tick: usize, call: &Call, before: &Values, name: Name) -> Vec<Origin> {
        let calls = [&self.calls[..], &[tick]].concat();
        let Some(callee) = Self::of(self.outermost, &calls) else {
            // Several arguments may read the same value.
            let mut from = Vec::new();
            for origin in call.arguments.iter().flat_map(|it| self.reads(it, before)) {
                from.extend((!from.contains(&origin)).then_some(origin));
            }
            return from;
        };
        let Ending::Answer(answer) = &callee.run().ending else { return Vec::new() };
        let wanted = name.rsplit('.').next().filter(|_| Some(name) != call.answer);
        let names = call.signature.values(answer.word).iter().zip(&answer.values);
        let given = names.filter(|((shown, _), _)| wanted.is_none_or(|wanted| wanted == *shown));
        let given = given.filter_map(|(_, (own, _))| callee.origin(&callee.run().last, own));
        given.chain(wanted.is_none().then(|| callee.verdict())).collect()
    }

    /// The word of the answer, which comes after all the work of the last step.
    fn verdict(&self) -> Origin {
        self.at(When { tick: self.run().end, line: When::TEST }, KIND)
    }
}

impl History for Run {
    fn origin(&self, route: &[Position], name: Name) -> Option<Origin> {
        let (mut frame, mut excerpt) = (Frame::of(self, &[])?, None::<Run>);
        let Some((last, outer)) = route.split_last() else {
            return frame.origin(&Values::new(&self.program, &self.inputs), name);
        };
        for at in outer {
            let (quiet, tick) = excerpt.as_ref().unwrap_or(frame.run()).ticks_of(at.part, at.step);
            excerpt = (quiet < tick).then(|| frame.run().excerpt(quiet..tick + 1));
            if excerpt.is_none() {
                frame = Frame::of(self, &[&frame.calls[..], &[tick + 1]].concat())?;
            }
        }
        let (_, tick) = excerpt.as_ref().unwrap_or(frame.run()).ticks_of(last.part, last.step);
        if name == KIND {
            return (tick + 1 == frame.run().end).then(|| frame.verdict());
        }
        frame.origin(&frame.before(When { tick: tick + 1, line: When::TEST })?.1, name)
    }

    fn last(&self, name: Name) -> Option<Origin> {
        let frame = Frame::of(self, &[])?;
        if name == KIND { Some(frame.verdict()) } else { frame.origin(&self.last, name) }
    }

    fn fact(&self, origin: &Origin) -> Option<Fact> {
        let ((frame, when), name) = (Frame::around(self, origin)?, origin.name);
        let run = frame.run();
        if when == When::INPUT {
            let given = || run.value_in(&Values::new(&run.program, &run.inputs), name);
            let own = || Some(Fact { value: given()?, step: None, from: Vec::new() });
            return frame.argument(name).or_else(own);
        } else if when.line == When::ITEM {
            return frame.item(when, name);
        }
        let (step, before) = frame.before(when)?;
        let (_, after) = frame.before(When { line: when.line + 1, ..when })?;
        let from = match (&step.call, step.work.get(when.line)) {
            (Some(call), _) if name == KIND => {
                frame.answer(when.tick, call, &before, call.answer.unwrap_or(KIND))
            }
            _ if name == KIND => step.test.iter().flat_map(|it| frame.reads(it, &before)).collect(),
            (Some(call), _) => frame.answer(when.tick, call, &before, name),
            (None, line) => frame.reads(&line?.formula, &before),
        };
        let value = match name.split_once('.') {
            _ if name == KIND => Term::Word(run.ending.word()).named(KIND),
            Some((whole, field)) => match after.get(whole)? {
                Term::Answer(answer) => answer.get(field)?.clone().named(name),
                _ => return None,
            },
            None => run.value_in(&after, name)?,
        };
        Some(Fact { value, step: Some(step.id), from })
    }

    fn working(&self, origin: &Origin) -> Option<Working> {
        let (frame, when) = Frame::around(self, origin)?;
        let ((step, before), value) = (frame.before(when)?, self.fact(origin)?.value);
        if let Some(call) = step.call.as_ref().filter(|_| when.line == 0) {
            let (name, forms, rounded) =
                (origin.name.into(), vec![call.maths()], value.is_rounded());
            return Some(Working { name, forms, result: value.shown, rounded });
        }
        let line = step.work.get(when.line)?;
        let result = line.formula.eval(&|name| before.get(name)).ok();
        let result = result.map(|term| frame.run().value(line.name, term));
        Some(line.formula.working(line.name, result.as_ref(), &|name| before.get(name)))
    }

    fn route(&self, origin: &Origin) -> Vec<Position> {
        let [calls @ .., tick, line] = &origin.when[..] else { return Vec::new() };
        // An item is there at the first step of its turn, and an argument at its call.
        let own =
            (*tick > 0 || *line == When::ITEM).then_some(tick + usize::from(*line == When::ITEM));
        let ticks = calls.iter().copied().chain(own).enumerate();
        let legs = ticks.filter_map(|(depth, tick)| {
            Some(
                Frame::of(self, &calls[..depth])?
                    .run()
                    .route_to(tick - 1, depth + 1 < calls.len() + usize::from(own.is_some())),
            )
        });
        legs.flatten().collect()
    }

    fn scan(
        &self,
        leg: usize,
        parts: Range<usize>,
        _: Filter<'_>,
        see: Watcher<'_>,
    ) -> ControlFlow<()> {
        let Some(mut machine): Option<Machine> = parts.clone().next().map(|it| self.before(it))
        else {
            return ControlFlow::Continue(());
        };
        for part in parts {
            let mut at = Position { leg, part, step: 0 };
            let mut last_stop = self.end_of_previous(part);
            while machine.ticks < self.index().ticks[part].end {
                let (stops, mut flow) = (self.stops_at_next(&machine), ControlFlow::Continue(()));
                machine.step(&mut |step: &Step, ending: Option<&Ending>, values: &Values| {
                    let get = |name| {
                        values.get(name).or_else(|| {
                            ending.filter(|_| name == KIND).map(|it| Term::Word(it.word()))
                        })
                    };
                    let is_fresh = |name| {
                        values
                            .when(name)
                            .is_some_and(|it| it > When { tick: last_stop, line: When::TEST })
                    };
                    if stops {
                        flow = see(&Snapshot { at, id: step.id, get: &get, is_fresh: &is_fresh });
                    }
                });
                flow?;
                if stops {
                    (at.step, last_stop) = (at.step + 1, machine.ticks);
                }
            }
        }
        ControlFlow::Continue(())
    }
}
