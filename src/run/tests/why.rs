//! Where values come from, and searches through a run.

use std::collections::BTreeSet;

use fastrand::Rng;

use crate::{
    input::Term,
    language::STEPS_TAKEN,
    run::{self, Found, Search, Trace},
    source::{Quantity, ron_file::Source},
    steps::{Detail, Origin, Position, Settings},
};

fn run(text: &str) -> Trace {
    let source = Source::new("test.ron", text.as_bytes(), None).unwrap();
    Trace::new(run::parse(&source).unwrap_or_else(|it| panic!("{it}")).0, Settings::default())
}

fn built_in(id: &str) -> Trace {
    Trace::new(run::built_in(id).unwrap(), Settings::default())
}

/// Each value that the last value of a name rests on, as `name=value`.
fn why(trace: &Trace, name: &str) -> String {
    let facts = trace.why(trace.origin(name, None).unwrap());
    facts
        .map(|(it, fact)| format!("{}={}", it.name, fact.value.shown))
        .collect::<Vec<_>>()
        .join(" ")
}

fn stops(trace: &Trace) -> impl Iterator<Item = Position> {
    trace.onward(Position::default())
}

/// Each step's place and id, and how it and the steps inside it decide.
fn decisions(trace: &Trace) -> Vec<String> {
    let decided = |at| {
        let step = &trace.steps_in(at, Detail::Words)[at.step];
        let inside = trace.inside(at).map(|inner| decisions(&inner));
        let wins = trace.parts(at.leg)[at.part].wins && trace.explainer.history().is_none();
        format!(
            "{} {} {:?} {wins} {inside:?}",
            trace.subject(at),
            step.id,
            step.decision.as_ref().map(|it| it.yes)
        )
    };
    stops(trace).map(decided).collect()
}

#[test]
fn a_value_stays_when_an_input_changes_that_it_does_not_rest_on() {
    let (mut random, mut compared) = (Rng::with_seed(1), 0);
    for id in run::built_in_ids() {
        let mut scene = run::built_in(id).unwrap();
        if let Some(Quantity::Number(frames)) = scene.inputs.get("frames") {
            // A flight starts near the floor, so that a few frames have all its kinds of step.
            let (p0, r) = (scene.inputs.spatial("p0"), scene.inputs.number("radius"));
            scene.inputs.set("p0", p0.with_y(p0.y.min(r + 0.01)).into()).unwrap();
            scene.inputs.set("frames", frames.min(6.0).into()).unwrap();
        }
        let trace = Trace::new(scene, Settings::default());
        let (all, usual) = (stops(&trace).collect::<Vec<_>>(), decisions(&trace));
        let inputs = &trace.scene.inputs;
        let mut names: Vec<_> = inputs.movable().chain(inputs.settings()).collect();
        random.shuffle(&mut names);
        let nudge = |(name, value): (String, Quantity)| {
            let numbers = value.numbers().into_iter().map(|x| x * (1.0 - 1e-3 * random.f64()));
            let other =
                trace.with(&name, Quantity::from_numbers(&numbers.collect::<Vec<_>>())?).ok()?;
            (decisions(&other) == usual).then_some((name, other))
        };
        let changed: Vec<_> = names.into_iter().take(5).filter_map(nudge).collect();
        for at in random.choose_multiple(all, 25) {
            for (nth, value) in trace.step(at).values.into_iter().enumerate() {
                let origin = trace.history().origin(&[at], value.name).expect(value.name);
                assert_eq!(trace.history().fact(&origin).unwrap().value.datum, value.datum, "{id}");
                let listed: BTreeSet<Origin> = trace.why(origin).map(|(it, _)| it).collect();
                let is_listed = |input: &str| {
                    let whole = inputs.member(input).map_or(input, |(whole, _)| whole);
                    let covers = |it: &Origin| {
                        input.starts_with(&format!("{}_", it.name))
                            || [input, whole].contains(&it.name)
                    };
                    listed.iter().any(|it| it.when.is_empty() && covers(it))
                };
                for (input, other) in changed.iter().filter(|(input, _)| !is_listed(input)) {
                    let step = &other.outline(at)[at.step];
                    let (now, step) = (&step.values[nth], step.id);
                    assert!(
                        now.datum == value.datum,
                        "{id}: `{}` of {step} at {at:?} rests on {input}",
                        value.name
                    );
                    compared += 1;
                }
            }
        }
    }
    assert!(compared > 500, "{compared}");
}

#[test]
fn every_value_of_an_algorithm_in_rust_has_its_sources() {
    let algorithms = crate::algorithms::all();
    let specs = algorithms
        .iter()
        .map(|it| it.spec())
        .filter(|it| it.name != crate::algorithms::reach::NAME);
    let has = |words: &str, word: &str| words.split(' ').any(|own| own == word);
    let mut missing = Vec::new();
    for (spec, step) in specs.flat_map(|spec| spec.steps.iter().map(move |step| (spec, step))) {
        let is_declared = |name: &&&str| {
            spec.sources.iter().any(|(ids, names, _)| has(ids, step.id) && has(names, name))
        };
        missing.extend(step.values.iter().filter(|it| !is_declared(it)).map(|it| (step.id, *it)));
    }
    assert_eq!(missing, []);
}

#[test]
fn every_value_of_an_answer_can_be_followed_back() {
    assert!(why(&built_in("crossing"), "point").starts_with("point=(2, 1) p0=(2, 1) na=0.5 "));
    assert!(why(&built_in("face"), "hit").starts_with("hit=true alpha=0.75 t=0.75 "));
    for trace in run::built_in_ids().into_iter().map(built_in) {
        let is_file = trace.scene.is_algorithm_file();
        for value in trace.outcome().values {
            let origin = trace.origin(value.name, None).expect(value.name);
            let fact = trace.history().fact(&origin).unwrap();
            let is_count = ["legs", "rest_frame", "count"].contains(&value.name);
            assert!(
                is_file || is_count || !fact.from.is_empty() || value.name == "alpha",
                "{}",
                value.name
            );
        }
    }
}

#[test]
fn a_search_sees_the_answer_and_where_the_ball_is_by_now() {
    let stop = |trace: &Trace, test: &str| match Search::onward(trace.until(test).unwrap(), None)
        .run(trace, None)
    {
        Found::At(at) => at,
        _ => panic!("{test}"),
    };
    for (scene, test) in [("crossing", "point.x > 0 and kind is point"), ("cube", "hit")] {
        let trace = built_in(scene);
        assert_eq!(stop(&trace, test), trace.last());
    }
    let face = built_in("face");
    assert_eq!(stop(&face, "disc > 0 or alpha < 1"), stop(&face, "alpha < 1"));
    assert!(face.until("hit is true").is_err());
    assert_eq!(stop(&built_in("bounce"), "p0.y < 2 and p1.y > 4").leg, 1);
    let drop = built_in("drop");
    for test in ["p0.y < 1.1", "velocity.y < -5"] {
        assert!(stop(&drop, test).leg > 20, "{test}");
    }
}

#[test]
fn a_search_that_passes_over_parts_stops_where_a_walk_through_every_step_does() {
    for (scene, test) in [
        ("slide", "p0.x > 1"),
        ("slide", "alpha < 1"),
        ("cube", "V.y > 0"),
        ("cube", "disc > 0"),
        ("bounce", "v.y > 0"),
        ("drop", "kept.y == 0"),
    ] {
        let trace = built_in(scene);
        let formula = trace.formula(test).unwrap();
        let holds =
            |&at: &Position| trace.value_from(&formula, at) == Some((at, Term::Truth(true)));
        let Found::At(at) = Search::onward(trace.until(test).unwrap(), None).run(&trace, None)
        else {
            panic!("{test}")
        };
        assert_eq!(Some(at), stops(&trace).find(holds), "{test}");
    }
}

#[test]
fn a_stretch_of_a_flight_has_the_values_that_only_the_start_of_a_frame_gives() {
    let trace = built_in("drop");
    let falling = trace.formula("falling.y").unwrap();
    for tenth in 0..10 {
        let [from, to] = [tenth, tenth + 1].map(|it| trace.at_share(0.003 + f64::from(it) / 11.0));
        assert!(trace.value_within(&falling, from..to).is_some(), "{tenth}");
    }
}

#[test]
fn only_what_is_read_is_listed() {
    assert_eq!(
        why(&built_in("crossing"), "na"),
        "na=0.5 num_a=−10 d=−20 p4=(3, −1) p3=(1, 3) p2=(4, 2) p1=(0, 0)"
    );
    let trace = run(r#"Algorithm(inputs: {"a": 1, "b": 2, "c": 3, "L": [5, 7]}, steps: [
        Step(id: "first", work: ["x = a + c", "x = if a > 0 then b else c"], quiet: true),
        Each(item: "k", of: "L", steps: [Step(id: "add", work: ["y = k * x"])]),
    ])"#);
    assert_eq!(why(&trace, "y"), "y=14 k=7 x=2 b=2 a=1 L_1=7");
}

#[test]
fn an_item_rests_on_its_list_as_that_was_when_the_loop_began() {
    let trace = run(r#"Algorithm(inputs: {"a": 1}, steps: [
        Step(id: "first", work: ["L = [a, 2]"]),
        Each(item: "k", of: "L", steps: [Step(id: "grow", work: ["L = push(L, 9)", "y = k"])]),
    ])"#);
    assert_eq!(why(&trace, "y"), "y=2 k=2 L=[1, 2] a=1");
}

#[test]
fn a_long_chain_of_values_is_followed_back_in_few_steps_each() {
    let trace = run(r#"Algorithm(inputs: {"n": 2000, "x": 0}, steps: [
        Each(item: "k", of: "range(n)", steps: [Step(id: "add", work: ["x = x + k"])]),
    ])"#);
    STEPS_TAKEN.set(0);
    let facts = trace.why(trace.origin("x", None).unwrap()).count();
    assert_eq!(facts, 4002);
    assert!(STEPS_TAKEN.get() < 30 * facts, "{}", STEPS_TAKEN.get());
}

#[test]
fn a_step_in_less_detail_is_the_same_as_far_as_it_goes() {
    for id in run::built_in_ids().into_iter().filter(|id| built_in(id).scene.is_algorithm_file()) {
        let (trace, words, whole) = (built_in(id), built_in(id), built_in(id));
        for at in stops(&trace).take(40) {
            let [least, more] = [trace.outline(at), words.steps_in(at, Detail::Words)];
            let (least, more, step) = (&least[at.step], &more[at.step], whole.step(at));
            for own in [least, more] {
                assert_eq!((own.id, own.inside), (step.id, step.inside));
                assert_eq!((&own.values, &own.unseen), (&step.values, &step.unseen));
            }
            assert_eq!((&more.working, &more.decision), (&step.working, &step.decision));
            assert_eq!(more.sentence, step.sentence);
            assert_eq!(words.step(at).figure.marks.len(), step.figure.marks.len());
        }
    }
}

#[test]
fn a_value_is_followed_into_a_call_and_out_through_its_arguments() {
    let trace = built_in("capsules-3d");
    let facts: Vec<_> = trace.why(trace.origin("gap", None).unwrap()).collect();
    let steps: Vec<_> = facts.iter().filter_map(|(_, fact)| fact.step).collect();
    assert!(["flat", "nearer", "shadows", "axes"].iter().all(|id| steps.contains(id)), "{steps:?}");
    for (origin, fact) in facts.iter().filter(|(_, fact)| fact.step.is_some()) {
        let route = trace.history().route(origin);
        let (last, outer) = route.split_last().unwrap();
        let inner = outer
            .iter()
            .fold(None, |inner: Option<Trace>, &at| inner.as_ref().unwrap_or(&trace).inside(at));
        assert_eq!(Some(inner.as_ref().unwrap_or(&trace).step(*last).id), fact.step, "{origin:?}");
    }
}

#[test]
fn a_search_stops_where_a_test_comes_to_hold_in_either_direction() {
    let trace = run(r#"Algorithm(inputs: {"n": 0}, steps: [Repeat(times: 300, steps: [
        Step(id: "count", work: ["n = n + 1"]), Step(id: "rest"),
    ])])"#);
    let found = |mut search: Search| match search.run(&trace, None) {
        Found::At(at) => Some((at.part, trace.step(at).id)),
        _ => None,
    };
    let until = || trace.until("mod(n, 100) == 50").unwrap();
    let at = |part| Position { part, ..Position::default() };
    assert_eq!(found(Search::onward(until(), None)), Some((49, "count")));
    assert_eq!(found(Search::onward(until(), Some(at(49)))), Some((149, "count")));
    assert_eq!(found(Search::back(until(), at(249))), Some((149, "count")));
    assert_eq!(found(Search::back(until(), at(49))), None);
    assert_eq!(found(Search::onward(trace.until("rest").unwrap(), Some(at(7)))), Some((7, "rest")));

    let bounce = built_in("bounce");
    let Found::At(at) = Search::onward(bounce.until("alpha < 1").unwrap(), None).run(&bounce, None)
    else {
        panic!()
    };
    assert_eq!(bounce.step(at).id, "compare");
    assert!(bounce.until("alfa < 1").unwrap_err().help.contains("alpha"));
}
