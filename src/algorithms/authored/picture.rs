//! The figures of an algorithm file: its inputs, then what the file draws, then the step's own marks.

use super::{
    machine::Machine,
    program::{self, Name},
    run::Run,
};
use crate::{
    explain::{Step, Value},
    figure::{Figure, Kind, Mark, Role, Shape, Symbol, View},
    input::{Field, Input, Quantity},
    sketch::{Drawn, Moment, Sketch},
};

/// How many items of a list are drawn automatically.
const MOST_ITEMS: usize = 10_000;

type Values<'a> = &'a dyn Fn(Name) -> Option<Value>;

pub fn opening(run: &Run, machine: &Machine) -> Figure {
    let values = |name| run.value_in(machine, name);
    let moment = moment(run, &values);
    let mut figure =
        empty(run, moment).with(lists(run)).with(alone(run, &run.program.picture.draw, &values));
    figure.marks.extend(points(run, &figure.marks));
    figure
}

/// A step that has only its id, its title and its pictures.
///
/// The step's own drawing can use any value, but those of the file and its loops use only the values
/// that are `in_scope`. The `fresh` ones are those that this step has worked out.
pub fn step(
    run: &Run,
    source: &program::Step,
    machine: &Machine,
    in_scope: &[Name],
    fresh: &[Name],
) -> Step {
    let items: Vec<_> = run.items(machine).collect();
    let all = |name| run.value_in(machine, name);
    let visible = |name| {
        all(name).filter(|_| {
            in_scope.contains(&name) || items.contains(&name) || run.inputs.field(name).is_some()
        })
    };
    let shared = Moment { fresh, ..moment(run, &visible) };
    let own = Moment { values: &all, decides: source.decides(), ..shared };

    let mut drawn = Drawn { marks: lists(run), plot: None };
    run.program.picture.draw.draw(shared, &mut drawn);
    let input_points = points(run, &drawn.marks);
    for open in machine.loops.iter().filter_map(|iteration| run.program.loop_at(iteration.begin)) {
        if open.draw.is_empty() {
            let item: Vec<_> =
                open.binding.iter().flat_map(|it| it.names()).filter_map(all).collect();
            drawn.marks.extend(current_item(run, &item));
        }
        open.draw.draw(shared, &mut drawn);
    }
    drawn.marks.extend(input_points);
    source.draw.draw(own, &mut drawn);

    let whole = Figure { marks: drawn.marks, ..empty(run, shared) };
    let view = source.look.as_ref().and_then(|look| own.view_along(look));
    let figure = Figure { view: view.unwrap_or(whole.view), ..whole.clone() };
    Step {
        overview: view.map(|_| whole),
        plot: drawn.plot,
        ..Step::new(source.id, &source.title, figure)
    }
}

/// The marks of one sketch, outside any step.
pub fn alone(run: &Run, sketch: &Sketch, values: Values<'_>) -> Vec<Mark> {
    let mut drawn = Drawn::default();
    sketch.draw(moment(run, values), &mut drawn);
    drawn.marks
}

/// What a sketch is drawn from when no step is under way.
pub fn moment<'a>(run: &'a Run, values: Values<'a>) -> Moment<'a> {
    Moment { inputs: &run.inputs, values, fresh: &[], decides: false, asking: false }
}

/// A figure with the file's own view, and no marks yet.
fn empty(run: &Run, moment: Moment<'_>) -> Figure {
    if !run.program.spec.spatial {
        return Figure::flat([]);
    }
    let own = run.program.picture.look.as_ref().and_then(|look| moment.view_along(look));
    Figure {
        view: own.unwrap_or(View::orbit("oblique", View::OBLIQUE)),
        kind: Kind::Spatial,
        ..Figure::flat([])
    }
}

fn role(run: &Run, name: &str) -> Role {
    run.program.spec.role(name).unwrap_or_default()
}

/// The inputs that are points, each with its name, except those that are hidden or among the `marks`.
fn points(run: &Run, marks: &[Mark]) -> Vec<Mark> {
    let drawn = |name: &str| {
        marks.iter().any(|mark| matches!(mark.shape, Shape::Point(..)) && mark.name == name)
    };
    let point = |(field, input): &(Field, Input)| match input {
        Input::One(value)
            if !run.program.picture.hidden.contains(&field.name) && !drawn(field.name) =>
        {
            Some(Mark::point(value.point()?, Symbol::Dot, role(run, field.name)).label(field.name))
        }
        _ => None,
    };
    run.inputs.0.iter().filter_map(point).collect()
}

/// The lists that the file neither draws nor hides.
fn lists(run: &Run) -> Vec<Mark> {
    let picture = &run.program.picture;
    let mut marks = Vec::new();
    for name in run
        .inputs
        .lists()
        .filter(|name| !picture.hidden.contains(name) && !picture.draw.draws_list(name))
    {
        let rows = run.inputs.rows(name).unwrap_or_default();
        marks.extend(
            rows.iter()
                .take(MOST_ITEMS)
                .filter_map(|item| Some(outline(item)?.mark(role(run, name)).named(name))),
        );
    }
    marks
}

/// The item that a loop is at, with the names of its points.
fn current_item(run: &Run, members: &[Value]) -> Vec<Mark> {
    let item: Vec<_> = members.iter().filter_map(Value::quantity).collect();
    let whole = outline(&item)
        .zip(members.first())
        .map(|(shape, first)| shape.mark(role(run, first.name)).named(first.name));
    let point = |value: &Value| {
        Some(
            Mark::point(value.quantity()?.point()?, Symbol::Dot, role(run, value.name))
                .label(value.name),
        )
    };
    whole.into_iter().chain(members.iter().filter_map(point)).collect()
}

/// What an item most likely stands for: a point, a circle, a segment, a capsule or a polygon.
fn outline(item: &[Quantity]) -> Option<Shape> {
    let points: Vec<_> = item.iter().filter_map(|member| member.point()).collect();
    Some(match (points.as_slice(), item) {
        ([], _) => return None,
        ([centre], [_, Quantity::Number(radius)]) => Shape::Ball(*centre, radius.abs()),
        ([_, _], [_, _, Quantity::Number(radius)]) => Shape::Grown(vec![points], radius.abs()),
        ([only], _) => Shape::Point(*only, Symbol::Dot),
        ([_, _], _) => Shape::Path(points),
        ([first, ..], _) => Shape::Path([&points[..], &[*first]].concat()),
    })
}
