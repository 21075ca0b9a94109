//! A goal as a form: a menu for each coordinate, and what happens with every choice.

use std::collections::HashMap;

use serde_json::{Value, json};

use super::{
    lattice::{Axis, Lattice},
    markup::{escape, line},
    picture,
};
use crate::{
    geometry::{DVec2, DVec3},
    lesson::{Goal, Page, prose},
    picture::{Camera, Figure, Shape, Space},
    run::Trace,
    source::Quantity,
    steps::{
        Body,
        number::{digits, joined, listed},
    },
};

/// A ball's route is drawn through the starts of no more legs than this.
const MOST_CORNERS: usize = 8;

/// The menus, and the data with which the script fills and judges them. `None` if the goal has too
/// many answers to judge in advance.
pub fn menus(page: &Page, goal: &Goal) -> Option<(String, Value)> {
    let chosen = page.chosen.as_deref().unwrap_or_default();
    let figure = match page.stage(&page.trace, true).exhibit(page.show, page.view, chosen).body {
        Body::Figure(figure) | Body::Map(figure) if figure.kind != Space::Plot => Some(figure),
        _ => None,
    };
    let lattice = Lattice::new(page, goal, figure.as_ref())?;
    let camera = figure.as_ref().map(|figure| picture::camera(figure, 1.0));

    let blanks = joined((0..lattice.inputs.len()).map(|input| blanks(&lattice, input)), ", ");
    let mut html = line(&blanks, &|name| page.role(name));
    for axis in &lattice.axes {
        html = html.replacen("{}", &menu(&lattice, axis), 1);
    }
    let axis = |axis: &Axis| {
        let start = lattice.inputs[axis.input].1[axis.coordinate];
        let away = |at: &usize| (axis.values[*at] - start).abs();
        let shift = |value: &f64| {
            let shift = (value - start) * DVec3::AXES[axis.coordinate];
            pixel(camera.map_or(DVec2::ZERO, |camera| camera.direction(shift)))
        };
        json!({
            "input": axis.input,
            "values": axis.values.iter().map(|&value| number(value)).collect::<Vec<_>>(),
            "start": (0..axis.values.len()).min_by(|a, b| away(a).total_cmp(&away(b))),
            "shifts": axis.values.iter().map(shift).collect::<Vec<_>>(),
        })
    };
    let handle = |(name, _): &(&str, _)| handle(page, name, figure.as_ref()?, camera.as_ref()?);

    let (mut replies, mut outcomes) = (HashMap::new(), Vec::new());
    for run in lattice.runs(&page.trace) {
        let shortfall = run.as_ref().map(|run| goal.shortfall(page, run));
        let is_met = shortfall == Ok(None);
        let reply = match shortfall {
            Ok(None) => tr!("✓ Done.").into(),
            Ok(Some(state)) => match tr!("Not yet: {state}.", state) {
                none if none.is_empty() => {
                    format!("✗ {}", tr!("Not with {given}.", given = "{}"))
                }
                state => format!("✗ {state}"),
            },
            Err(problem) => format!("✗ {}.", problem.message),
        };
        let count = replies.len();
        let mut outcome = vec![*replies.entry((is_met, reply)).or_insert(count) as i32];
        outcome.extend(
            run.ok().zip(camera).and_then(|(run, it)| route(&run, &it)).unwrap_or_default(),
        );
        outcomes.push(outcome);
    }
    let mut replies: Vec<_> = replies.into_iter().collect();
    replies.sort_by_key(|(_, index)| *index);
    let replies = replies.iter().map(|((is_met, reply), _)| json!([is_met, prose::plain(reply)]));
    let data = json!({
        "answer": prose::plain(&blanks),
        "axes": lattice.axes.iter().map(axis).collect::<Vec<_>>(),
        "handles": lattice.inputs.iter().map(handle).collect::<Vec<_>>(),
        "replies": replies.collect::<Vec<_>>(),
        "outcomes": outcomes,
    });
    Some((html, data))
}

fn number(value: f64) -> String {
    digits(value, 13)
}

fn pixel(at: DVec2) -> [i32; 2] {
    at.round().as_ivec2().to_array()
}

/// An input in Markdown, with `{}` for each coordinate that can be chosen.
fn blanks(lattice: &Lattice<'_>, input: usize) -> String {
    let (name, start) = &lattice.inputs[input];
    let mut numbers: Vec<_> = start.iter().map(|&value| number(value)).collect();
    for axis in lattice.axes.iter().filter(|axis| axis.input == input) {
        numbers[axis.coordinate] = "{}".into();
    }
    match numbers.len() {
        1 => format!("`{name}` = {}", numbers[0]),
        _ => format!("`{name}` = ({})", listed(numbers)),
    }
}

fn menu(lattice: &Lattice<'_>, axis: &Axis) -> String {
    let (name, start) = &lattice.inputs[axis.input];
    let coordinate = if start.len() > 1 { [".x", ".y", ".z"][axis.coordinate] } else { "" };
    let [step, from, to] =
        [axis.step, axis.values[0], axis.values[axis.values.len() - 1]].map(number);
    format!(
        "<select aria-label=\"{}{coordinate}\" title=\"{}\"></select>",
        escape(name),
        escape(&tr!(
            "This page can check numbers in steps of {step}, from {from} to {to}.",
            step,
            from,
            to
        ))
    )
}

/// Where a point starts in the picture, and the other inputs that lines join it to. A shape has
/// its outline in place of those, measured from its first point.
fn handle(page: &Page, name: &str, figure: &Figure, camera: &Camera) -> Option<Value> {
    let inputs = &page.trace.scene.inputs;
    let start = inputs.place(name)?;
    let drawn = |at: DVec3| pixel(camera.project(at));
    if let Some(shape) = inputs.shape(name) {
        let outline = shape.into_iter().map(|(_, at)| pixel(camera.direction(at - start)));
        return Some(
            json!({"start": drawn(start), "links": [], "outline": Vec::from_iter(outline)}),
        );
    }
    let mut neighbours = Vec::new();
    for mark in &figure.marks {
        let corners = match &mark.shape {
            Shape::Path(points) => points.clone(),
            Shape::Arrow(ends) => ends.to_vec(),
            &Shape::Face([a, b, c]) | &Shape::MeshFace { corners: [a, b, c], .. } => {
                vec![a, b, c, a]
            }
            _ => continue,
        };
        let sides = corners.windows(2).flat_map(|side| [[side[0], side[1]], [side[1], side[0]]]);
        neighbours.extend(sides.filter(|[from, _]| *from == start).map(|[_, to]| to));
    }
    // Any other point may have been worked out from this one, and would not stay where it is.
    let fixed = inputs.movable().filter_map(|(_, value)| Quantity::point(value));
    let fixed = fixed.chain([inputs.origin(name).unwrap_or_default()]);
    let links = fixed.filter(|at| neighbours.contains(at)).map(drawn);
    Some(json!({"start": drawn(start), "links": Vec::from_iter(links), "outline": []}))
}

/// For a run in which a ball moves: its radius, and then x and y of each place on its way to where
/// it stops, all in pixels.
fn route(run: &Trace, camera: &Camera) -> Option<Vec<i32>> {
    let ball = |(leg, time)| {
        run.explainer.moving(leg, time).into_iter().find_map(|mark| match mark.shape {
            Shape::Ball(centre, radius) => Some((pixel(camera.project(centre)), radius)),
            _ => None,
        })
    };
    let stop = run.explainer.clock(run.explainer.stop());
    let (end, radius) = ball(stop)?;
    let legs = (0..=stop.0).step_by(stop.0 / MOST_CORNERS + 1);
    let mut places: Vec<_> =
        legs.filter_map(|leg| Some(ball((leg, 0.0))?.0)).chain([end]).collect();
    places.dedup();
    Some([(radius * camera.scale.x).round() as i32].into_iter().chain(places.concat()).collect())
}
