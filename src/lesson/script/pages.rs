//! Reads one page, and binds it to its step.

use std::rc::Rc;

use super::{
    additions, animation, conditions, giveaways, names::Names, scenes::Scenes, tasks, vary, views,
};
use crate::{
    algorithms,
    explain::{Arithmetic, Settings, Show, Subject},
    formula::Template,
    input::{
        limits,
        node::{Node, Record},
        problem::{Problem, Problems},
        text::capitalised,
    },
    lesson::{Language, Page, Shows, additions::Additions, animation::END},
    scene::{Address, Trace, Viewpoint},
};

pub const FIELDS: &[&str] = &[
    "text",
    "at",
    "of",
    "leg",
    "nth",
    "scene",
    "set",
    "arithmetic",
    "epsilon",
    "view",
    "show",
    "ask",
    "within",
    "goal",
    "hints",
    "explain",
    "expect",
    "title",
    "work",
    "draw",
    "hide",
    "dim",
    "look",
    "frame",
    "values",
    "animate",
    "colours",
    "in_frame",
    "vary",
    "such_that",
    "slips",
    "shows",
    "given",
    "yours",
];

pub const SHOWS: [(&str, Shows); 3] =
    [("Worked", Shows::Worked), ("Formula", Shows::Formula), ("Inputs", Shows::Inputs)];

const MOST_HINTS: usize = 20;

pub fn read(
    node: Node<'_>,
    usual: Option<&Rc<Trace>>,
    scenes: &mut Scenes<'_>,
    language: &Rc<Language>,
    problems: &mut Problems,
) -> Option<Page> {
    let record = node.record("Page", FIELDS, problems)?;
    record.required("text", "\"What do you see?\"", problems, Node::text);

    // Whatever was checked against the wrong step or scene would only mislead.
    if record.is_misspelt("at") || record.is_misspelt("scene") {
        return None;
    }
    let trace =
        record.get("scene").map_or_else(|| usual.cloned(), |name| scenes.get(name, problems))?;
    let trace = varied(trace, &record, problems)?;
    on(node, &record, trace, language, problems)
}

/// The page at `node`, on a run that has all its inputs.
pub fn on(
    node: Node<'_>,
    record: &Record<'_>,
    trace: Rc<Trace>,
    language: &Rc<Language>,
    problems: &mut Problems,
) -> Option<Page> {
    let animation = record.get("animate").map(|map| animation::read(map, record, &trace));
    let animation = problems.keep(animation.transpose())?.unwrap_or_default();
    let trace = animation.trace(&trace, END);
    let address = problems.keep(address(record, &trace))?;
    let leg = address.as_ref().and_then(|address| trace.leg_of(address).ok()).unwrap_or(0);
    let blank = |leg| Page {
        trace: Rc::clone(&trace),
        address: address.clone(),
        view: Viewpoint::Automatic,
        show: Show::Figure,
        chosen: None,
        task: None,
        shows: Shows::Worked,
        vary: Default::default(),
        seed: None,
        frame: Default::default(),
        animation: animation.clone(),
        language: Rc::clone(language),
        leg,
        additions: Additions::default(),
        text: Template::default(),
        hints: Vec::new(),
        explanation: None,
        span: record.get("text").unwrap_or(node).span(),
        whole_span: node.span(),
    };
    let mut found = Problems::default();
    let page = filled(blank(leg), record, &mut found);

    // A page of format version 1 may make claims about the first leg's answer from a later leg.
    let mut otherwise = Problems::default();
    if let Some(place) = record.get("leg").filter(|_| leg > 0 && found.errors() > 0)
        && let Some(page) =
            filled(blank(0), record, &mut otherwise).filter(|_| otherwise.errors() == 0)
    {
        let message = format!(
            "this page holds only for the answer of leg 1, so its names mean that, not leg {}'s",
            leg + 1
        );
        problems.push(place.error(message, "make its claims about its own leg").warning());
        problems.extend(otherwise);
        return Some(page);
    }
    problems.extend(found);
    page
}

/// Reads all that stands on the page's step.
fn filled(mut page: Page, record: &Record<'_>, problems: &mut Problems) -> Option<Page> {
    page.view = record.optional("view", problems, views::view).unwrap_or_default();
    problems.extend(animation::clash(record, &page));
    page.additions.work = additions::work(record, &page, problems)?;
    page.task = tasks::read(record, &page, problems);

    // A goal's words follow the scene as it is moved, and an explanation may look ahead.
    let (names, moves) = (Names::new(&page), record.get("goal").is_some());
    let hints = record.optional("hints", problems, |list| match list.list()? {
        hints if hints.len() > MOST_HINTS => {
            Err(list.error(format!("a page has at most {MOST_HINTS} hints"), "keep the best few"))
        }
        hints => Ok(hints),
    });
    let hints = hints
        .unwrap_or_default()
        .into_iter()
        .map(|hint| names.words(hint, moves, problems))
        .collect();
    let text =
        record.get("text").map(|text| names.words(text, moves, problems)).unwrap_or_default();
    let explanation = record.get("explain").map(|text| names.words(text, true, problems));
    let (now, later) =
        (|name: &str| names.type_of(name, moves), |name: &str| names.type_of(name, true));
    let additions = additions::read(record, &page, [&now, &later], problems);
    page = Page { text, hints, explanation, additions, frame: Default::default(), ..page };

    let usual = (if page.additions.draw.has_plot() { Show::Plot } else { Show::Figure }, None);
    (page.show, page.chosen) =
        record.optional("show", problems, |node| views::show(node, &page)).unwrap_or(usual);
    page.vary = vary::read(record, &page, problems);
    page.shows = record.optional("shows", problems, |node| node.one_of(&SHOWS)).unwrap_or_default();
    problems.extend(views::idle_settings(record, &page));
    problems.extend(giveaways::find(record, &page));
    if let Some(node) = record.get("expect") {
        problems.keep(claim(node, &page));
    }
    Some(page)
}

fn claim(node: Node<'_>, page: &Page) -> Result<(), Problem> {
    let scope = page.scope(&page.trace);
    match conditions::read(node, &scope)? {
        claim if claim.holds(&scope) => Ok(()),
        claim => {
            let message = format!("this `expect` is false: {}", claim.state(&scope));
            Err(node
                .error(message, "change the scene or the claim; `geostep trace` shows every value"))
        }
    }
}

/// The trace with the page's own inputs and arithmetic.
fn varied(trace: Rc<Trace>, record: &Record<'_>, problems: &mut Problems) -> Option<Rc<Trace>> {
    if ["set", "arithmetic", "epsilon"].iter().all(|field| record.get(field).is_none()) {
        return Some(trace);
    }
    let (mut scene, errors) = (trace.scene.clone(), problems.errors());
    record.optional("set", problems, |node| tasks::assign(node, &mut scene));
    let arithmetic = record.optional("arithmetic", problems, |node| {
        if !scene.spec().has_arithmetics() {
            return Err(node.blame(algorithms::no_arithmetic("remove `arithmetic`")));
        }
        let (name, _) = node.choice(&["Exact", "F64", "F32", "Decimal"])?;
        Ok(Arithmetic::ALL.into_iter().find(|known| known.to_string().eq_ignore_ascii_case(name)))
    });
    let epsilon = record.optional("epsilon", problems, |node| node.number(limits::epsilon));
    let settings = Settings {
        arithmetic: arithmetic.flatten().unwrap_or_default(),
        epsilon: epsilon.unwrap_or(trace.settings.epsilon),
        ..trace.settings
    };
    (problems.errors() == errors)
        .then(|| problems.keep(Trace::checked(scene, settings)))?
        .map(Rc::new)
}

fn address(record: &Record<'_>, trace: &Trace) -> Result<Option<Address>, Problem> {
    let Some(at) = record.get("at") else {
        let stray =
            ["of", "in_frame", "leg", "nth"].into_iter().find_map(|field| record.get(field));
        return stray.map_or(Ok(None), |node| {
            Err(node.error(
                "this picks out a step, but the page has no `at`",
                "add `at:` with the step's id",
            ))
        });
    };
    let ordinal = |field: &str| {
        let from_one = |n: f64| match n {
            1.0..=1e9 if n.fract() == 0.0 => Ok(n as usize - 1),
            _ => Err(Problem::new(
                format!("`{field}` counts from 1"),
                "write a whole number, such as 2",
            )),
        };
        record.get(field).map_or(Ok(0), |node| node.number(from_one))
    };
    let subject = record.get("of").map(|of| subject(of, trace)).transpose()?;
    let (frame, leg) = (ordinal("in_frame")?, ordinal("leg")?);
    let address = Address { frame, leg, subject, id: step_id(at, trace)?, nth: ordinal("nth")? };
    if trace.find(&address).is_some() {
        return Ok(Some(address));
    }
    if let Some((of, Subject { noun: own, .. })) = record.get("of").zip(subject)
        && !trace.spec().find_step(&address.id)?.nouns.contains(&own)
    {
        let message = format!("step `{}` is never a step of this {own}", address.id);
        return Err(of.error(message, "leave `of` out to get the winner, or make the two agree"));
    }
    let place = match trace.leg_of(&address) {
        Ok(leg) => {
            record.get("of").filter(|_| trace.parts(leg).iter().all(|p| Some(p.subject) != subject))
        }
        Err(_) if trace.legs_in(frame).is_empty() => record.get("in_frame"),
        Err(_) => record.get("leg"),
    };
    Err(place.unwrap_or(at).blame(trace.unreached(&address)))
}

pub fn step_id(node: Node<'_>, trace: &Trace) -> Result<String, Problem> {
    if node.written().parse::<usize>().is_ok() {
        let help = "`geostep trace` shows each step's id in square brackets";
        return Err(node.error("a step is named by its id, not by its number", help));
    }
    let id = node.text()?;
    trace.spec().find_step(&id).map_err(|problem| {
        let help = match trace.spec().givers(&id).next() {
            Some(step) => {
                format!("`{id}` is a value; the step that computes it is \"{}\"", step.id)
            }
            None if algorithms::all().iter().any(|other| other.spec().find_step(&id).is_ok()) => {
                format!("that is a step of another kind of scene; here, {}", problem.help)
            }
            None => problem.help,
        };
        node.error(problem.message, help)
    })?;
    Ok(id)
}

pub fn subject(node: Node<'_>, trace: &Trace) -> Result<Subject, Problem> {
    let forms: Vec<_> =
        trace.spec().nouns().iter().map(|noun| format!("{}(0)", capitalised(noun))).collect();
    if forms.is_empty() {
        return Err(node.error("the steps of this scene are not of anything numbered", "remove it"));
    }
    let (noun, values) = node.choice(&forms.iter().map(String::as_str).collect::<Vec<_>>())?;
    let index = values[0].written().parse();
    let index = index.map_err(|_| {
        values[0].error("expected an index", "write a whole number; they count from 0")
    })?;
    trace.subject_named(noun, index)
}
