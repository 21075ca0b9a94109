//! Reads one page, and binds it to its step.

use std::rc::Rc;

use super::{conditions, giveaways, scenes::Scenes, tasks};
use crate::{
    explain::{Address, Arithmetic, Settings, Subject, Trace, Veil, reference},
    figure::Kind,
    lesson::{Page, Show, Task, Viewpoint, scope::Scope, template::Template},
    scene::{
        limits,
        node::{Node, Record},
        problem::{Problem, Problems},
        text::{brief, suggest},
    },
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
];

pub fn read(
    node: Node<'_>,
    usual: Option<&Rc<Trace>>,
    scenes: &mut Scenes<'_>,
    problems: &mut Problems,
) -> Option<Page> {
    let record = node.record("Page", FIELDS, problems)?;
    let words = |node: Node<'_>| node.text().map(Template::new);
    let text = record.required("text", "\"What do you see?\"", problems, words);
    let explanation = record.optional("explain", problems, words);
    let hints = record.optional("hints", problems, |list| {
        list.list()?.into_iter().map(words).collect::<Result<Vec<_>, _>>()
    });
    let view = record.optional("view", problems, view).unwrap_or_default();

    let trace =
        record.get("scene").map_or_else(|| usual.cloned(), |name| scenes.get(name, problems))?;
    let trace = varied(trace, &record, problems)?;
    let address = problems.keep(address(&record, &trace))?;
    let mut page = Page {
        trace,
        address,
        view,
        show: Show::Figure,
        chosen: None,
        task: None,
        text: text.unwrap_or_default(),
        hints: hints.unwrap_or_default(),
        explanation,
        span: record.get("text").unwrap_or(node).span(),
    };
    page.task = tasks::read(&record, &page, problems);
    (page.show, page.chosen) =
        record.optional("show", problems, |node| show(node, &page)).unwrap_or_default();

    let scope = page.scope(&page.trace);
    if let Some(node) = record.get("expect")
        && let Some(claim) = problems.keep(conditions::read(node, &scope))
        && !claim.holds(&scope)
    {
        let message = format!("this `expect` is false: {}", claim.state(&scope));
        problems.push(
            node.error(message, "change the scene or the claim; `geostep trace` shows every value"),
        );
    }
    // A goal's words follow the scene as it is moved, and an explanation may look ahead.
    for (field, looks_ahead) in [
        ("text", record.get("goal").is_some()),
        ("hints", page.goal().is_some()),
        ("explain", true),
    ] {
        if let Some(node) = record.get(field) {
            check_names(node, &page, &scope, looks_ahead, problems);
        }
    }
    problems.extend(giveaways::find(&record, &page));
    Some(page)
}

/// The trace with the page's own inputs and arithmetic.
fn varied(trace: Rc<Trace>, record: &Record<'_>, problems: &mut Problems) -> Option<Rc<Trace>> {
    if ["set", "arithmetic", "epsilon"].iter().all(|field| record.get(field).is_none()) {
        return Some(trace);
    }
    let (mut scene, errors) = (trace.scene.clone(), problems.errors());
    record.optional("set", problems, |node| tasks::assign(node, &mut scene));
    let arithmetic = record.optional("arithmetic", problems, |node| {
        if !Arithmetic::matters_for(&scene) {
            return Err(node
                .error("only a Segments scene has a choice of arithmetic", "remove `arithmetic`"));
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
    (problems.errors() == errors).then(|| Rc::new(Trace::new(scene, settings)))
}

fn address(record: &Record<'_>, trace: &Trace) -> Result<Option<Address>, Problem> {
    let Some(at) = record.get("at") else {
        let stray = ["of", "leg", "nth"].into_iter().find_map(|field| record.get(field));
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
    let subject = record.get("of").map(subject).transpose()?;
    let address =
        Address { leg: ordinal("leg")?, subject, id: step_id(at, trace)?, nth: ordinal("nth")? };
    if trace.find(&address).is_some() {
        return Ok(Some(address));
    }
    let place = ["leg", "of"].into_iter().filter_map(|field| record.get(field)).find(|node| {
        match node.name().written() {
            "Face" | "Edge" | "Vertex" | "Box" => {
                address.leg < trace.legs()
                    && trace.parts(address.leg).iter().all(|p| Some(p.subject) != subject)
            }
            _ => address.leg >= trace.legs(),
        }
    });
    Err(place.unwrap_or(at).blame(trace.unreached(&address)))
}

pub fn step_id(node: Node<'_>, trace: &Trace) -> Result<String, Problem> {
    let id = node.text()?;
    reference::check_id(&trace.scene.kind, &id).map_err(|problem| node.blame(problem))?;
    Ok(id)
}

pub fn subject(node: Node<'_>) -> Result<Subject, Problem> {
    let (name, values) = node.choice(&["Face(0)", "Edge(0)", "Vertex(0)", "Box(0)"])?;
    let written = format!("{name} {}", values[0].written());
    written.parse().map_err(|_| {
        values[0].error("expected an index", "write a whole number; they count from 0")
    })
}

fn view(node: Node<'_>) -> Result<Viewpoint, Problem> {
    Ok(match node.choice(&["Automatic", "Top", "Front", "Side", "Orbit"])?.0 {
        "Top" => Viewpoint::Top,
        "Front" => Viewpoint::Front,
        "Side" => Viewpoint::Side,
        "Orbit" => Viewpoint::Orbit,
        _ => Viewpoint::Automatic,
    })
}

fn show(node: Node<'_>, page: &Page) -> Result<(Show, Option<String>), Problem> {
    let forms = [
        "Overview",
        "Grown",
        "Plot",
        "Race",
        "Defects",
        "Compare",
        "Map(\"p4\")",
        "Floats(\"p4\")",
    ];
    let (name, values) = node.choice(&forms)?;
    let (scene, step) = (&page.trace.scene, page.step(&page.trace, false));
    let (spatial, segments) =
        (matches!(step.figure.kind, Kind::Spatial(_)), Arithmetic::matters_for(scene));
    let (show, possible, needs) = match name {
        "Overview" => (Show::Overview, spatial, "a Sweep scene"),
        "Grown" => (Show::Grown, spatial, "a Sweep scene"),
        "Race" => (Show::Race, spatial, "a Sweep scene"),
        "Defects" => (Show::Defects, spatial, "a Sweep scene"),
        "Plot" => (Show::Plot, step.plot.is_some(), "a `quadratic` or `root` step"),
        "Compare" => (Show::Compare, segments, "a Segments scene"),
        "Floats" => (Show::Floats, segments, "a Segments scene"),
        _ => (Show::Map, true, ""),
    };
    if !possible {
        return Err(node.error(
            format!("{name} needs {needs}"),
            "remove `show`, or change the page's scene or step",
        ));
    }
    let chosen = values.first().map(|input| {
        let name = input.text()?;
        let points =
            || scene.inputs().filter(|(_, value)| value.point().is_some()).map(|(name, _)| name);
        let unknown = || {
            input.error(
                format!("this scene has no point `{}`", brief(&name)),
                suggest(&name, points().take(20)),
            )
        };
        points().find(|point| *point == name).ok_or_else(unknown)
    });
    Ok((show, chosen.transpose()?))
}

/// Checks each `{name}` in the text, or list of texts, at `node`.
fn check_names(
    node: Node<'_>,
    page: &Page,
    scope: &Scope<'_>,
    looks_ahead: bool,
    problems: &mut Problems,
) {
    let hidden = |name: &str| {
        let shows =
            |open: bool| page.step(&page.trace, open).values.iter().any(|value| value.name == name);
        page.veil(true) == Some(&Veil::Value(name.into())) || shows(false) && !shows(true)
    };
    let solved = match &page.task {
        Some(Task::Goal(goal)) => goal.solved(&page.trace).ok(),
        _ => None,
    };
    let mut seen = std::collections::HashSet::new();
    let template = Template::new(node.written().to_owned());
    for name in template.names().filter(|&name| seen.insert(name)).take(200) {
        let problem = match scope.check_name(name) {
            // An escape such as \u{2212} is no name.
            Err(_) if node.written().contains(&format!("\\u{{{name}}}")) => continue,
            Err(problem) => problem,
            Ok(()) if looks_ahead && scope.settled(name).is_some() => continue,
            Ok(())
                if solved
                    .as_ref()
                    .is_some_and(|solved| page.scope(solved).settled(name).is_some()) =>
            {
                continue;
            }
            Ok(()) if hidden(name) => Problem::new(
                format!("`{{{name}}}` gives away the answer"),
                "move it to `explain`, which follows the answer",
            )
            .warning(),
            Ok(()) if scope.known(name).is_some() => continue,
            Ok(()) => scope.missing(name),
        };
        problems.push(node.find(&format!("{{{name}}}")).blame(problem));
    }
}
