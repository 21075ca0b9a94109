//! Reads a `draw` list, and the colours of names.

use super::{
    Item, Sketch, Style,
    plot::Plot,
    shapes::{Form, Kind},
};
use crate::{
    figure::{Role, Stroke, Symbol},
    formula::{self, Binding, Formula, Sequence, Template, Type, Types},
    input::{
        Inputs,
        node::{Node, Record},
        problem::{Problem, Problems},
        text::{brief, intern, suggest},
    },
};

/// Each shape with the fields that place it.
const SHAPES: [(&str, Kind, &[&str]); 15] = [
    ("Point", Kind::Point, &["at"]),
    ("Label", Kind::Label, &["at"]),
    ("Segment", Kind::Segment, &["from", "to"]),
    ("Line", Kind::Line, &["from", "to"]),
    ("Ray", Kind::Ray, &["from", "to"]),
    ("Arrow", Kind::Arrow, &["from", "to"]),
    ("Length", Kind::Length, &["from", "to"]),
    ("Angle", Kind::Angle, &["from", "at", "to"]),
    ("Circle", Kind::Circle, &["centre", "radius"]),
    ("Ball", Kind::Ball, &["centre", "radius"]),
    ("Capsule", Kind::Capsule, &["from", "to", "radius"]),
    ("Box", Kind::Box, &["min", "max"]),
    ("Polygon", Kind::Polygon, &["points"]),
    ("Triangle", Kind::Polygon, &["points"]),
    ("Path", Kind::Path, &["points"]),
];
const PLOT: &[&str] = &["of", "over", "from", "to", "at"];
const EACH: &[&str] = &["item", "of", "draw"];

pub const OPTIONS: [&str; 8] =
    ["label", "colour", "style", "symbol", "fill", "when", "waits", "name"];

pub const COLOURS: [(&str, Role); 9] = [
    ("Blue", Role::First),
    ("Orange", Role::Second),
    ("Purple", Role::Measure),
    ("Green", Role::Result),
    ("Yellow", Role::Normal),
    ("Teal", Role::Front),
    ("Red", Role::Back),
    ("Grey", Role::Faint),
    ("Plain", Role::Plain),
];

/// Everything that a `draw` list can hold, with its own fields.
pub fn forms() -> Vec<(&'static str, &'static [&'static str])> {
    SHAPES
        .map(|(name, _, fields)| (name, fields))
        .into_iter()
        .chain([("Plot", PLOT), ("Each", EACH)])
        .collect()
}

/// What the names in a drawing mean.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub inputs: &'a Inputs,
    pub types: Types<'a>,
    /// For a drawing that waits for the answer, and so may look ahead.
    pub later_types: Types<'a>,
    pub palette: &'a dyn Fn(&str) -> Option<Role>,
}

impl Sketch {
    /// The list in `field`, if there is one. What is wrong in it is noted, and left out.
    pub fn read(
        record: &Record<'_>,
        field: &str,
        context: Context<'_>,
        problems: &mut Problems,
    ) -> Self {
        let mut items = Vec::new();
        for node in record.optional(field, problems, Node::list).unwrap_or_default() {
            if !problems.is_full() {
                items.extend(item(node, context, problems));
            }
        }
        Self(items)
    }
}

fn item(node: Node<'_>, context: Context<'_>, problems: &mut Problems) -> Option<Item> {
    let name = node.name();
    let Some((form, fields)) = forms().into_iter().find(|(form, _)| *form == name.written()) else {
        let (found, known) = (if name.written().is_empty() { node } else { name }, forms());
        let help = suggest(name.written(), known.into_iter().map(|(form, _)| form));
        problems.push(
            found.error(format!("`{}` is not something to draw", brief(found.written())), help),
        );
        return None;
    };
    if form == "Each" {
        return each(&node.record(form, fields, problems)?, context, problems);
    }
    let record = node.record(form, &[fields, &OPTIONS].concat(), problems)?;
    let waits = record.optional("waits", problems, Node::flag).unwrap_or(false);
    let context =
        Context { types: if waits { context.later_types } else { context.types }, ..context };
    let Some(&(_, kind, _)) = SHAPES.iter().find(|(shape, ..)| *shape == form) else {
        let style = style(&record, None, context, problems);
        let role = if style.role == Role::Plain { Role::Measure } else { style.role };
        return Some(Item::Plot(plot(&record, context.types, problems)?, Style { role, ..style }));
    };

    let (errors, mut form) =
        (problems.errors(), Form { kind, points: Vec::new(), radius: None, corners: None });
    for &field in fields {
        let formula = |wanted| move |node| Formula::read_as(node, wanted, context.types);
        match field {
            "radius" => {
                form.radius = record.required(field, "\"r\"", problems, formula(&[Type::Number]))
            }
            "points" => {
                form.corners = record.required(field, "[\"A\", \"B\", \"C\"]", problems, |node| {
                    corners(node, context)
                })
            }
            _ => form.points.extend(record.required(
                field,
                "\"A + v\"",
                problems,
                formula(Type::POINTS),
            )),
        }
    }
    let listed = form.corners.as_ref().and_then(|corners| corners.lists().first().copied());
    let mut style = style(
        &record,
        listed.or(form.formulas().flat_map(Formula::names).next()),
        context,
        problems,
    );
    if let (Kind::Point, None, [at]) = (kind, &style.label, form.points.as_slice()) {
        style.label = at.as_name().map(Template::plain);
    }
    let whole =
        problems.errors() == errors && fields.iter().all(|field| record.get(field).is_some());
    whole.then_some(Item::Shape(form, style))
}

fn corners(node: Node<'_>, context: Context<'_>) -> Result<Sequence, Problem> {
    let corners = Sequence::read(node, context.inputs, context.types)?;
    match corners.shape.as_slice() {
        [] | [Type::Flat | Type::Spatial | Type::Any] => Ok(corners),
        _ => Err(node.error(
            "this is not a list of points",
            "write it like [\"A\", \"B\", \"C\"], or name such a list",
        )),
    }
}

fn each(record: &Record<'_>, context: Context<'_>, problems: &mut Problems) -> Option<Item> {
    let sequence = record.required("of", "\"walls\"", problems, |node| {
        Sequence::read(node, context.inputs, context.types)
    })?;
    let binding = record
        .required("item", "\"(A, B)\"", problems, |node| Binding::read(node, &sequence.shape))?;
    let own = |name: &str| binding.0.iter().find(|(own, _)| *own == name).map(|&(_, kind)| kind);
    let types = |name: &str| own(name).map_or_else(|| (context.types)(name), Ok);
    let later_types = |name: &str| own(name).map_or_else(|| (context.later_types)(name), Ok);
    let palette = |name: &str| {
        (context.palette)(own(name).and(sequence.lists().first().copied()).unwrap_or(name))
    };
    record.required("draw", "[Segment(from: \"A\", to: \"B\")]", problems, Ok::<_, Problem>)?;
    let inner = Context {
        inputs: context.inputs,
        types: &types,
        later_types: &later_types,
        palette: &palette,
    };
    let body = Sketch::read(record, "draw", inner, problems);
    Some(Item::Each(binding, sequence, body))
}

fn plot(record: &Record<'_>, types: Types<'_>, problems: &mut Problems) -> Option<Plot> {
    let number = |node: Node<'_>| Formula::read_as(node, &[Type::Number], types);
    let over = record.required("over", "\"t\"", problems, |node| {
        formula::name(&node.text()?).map_err(|it| node.blame(it))
    })?;
    let inner = |name: &str| if name == over { Ok(Type::Number) } else { types(name) };
    let of = record.required("of", "\"t^2 - 1\"", problems, |node| {
        Formula::read_as(node, &[Type::Number], &inner)
    });
    let [from, to] = [("from", "0"), ("to", "1")]
        .map(|(field, example)| record.required(field, example, problems, number));
    let at = record.optional("at", problems, |list| {
        list.list()?.into_iter().map(number).collect::<Result<_, _>>()
    });
    Some(Plot { of: of?, over, range: [from?, to?], at: at.unwrap_or_default() })
}

/// Without a `colour`, a drawing has that of its label's first word, or else that of `first`.
fn style(
    record: &Record<'_>,
    first: Option<&str>,
    context: Context<'_>,
    problems: &mut Problems,
) -> Style {
    let label = record.get("label").and_then(|node| Template::read(node, context.types, problems));
    let head = label
        .as_ref()
        .and_then(|label| label.written().split([' ', ',']).next())
        .map(|head| head.trim_matches('`'));
    let (role, namesake) = record
        .optional("colour", problems, |node| colour(node, context.palette))
        .unwrap_or_else(|| {
            (
                head.and_then(context.palette)
                    .or(first.and_then(context.palette))
                    .unwrap_or_default(),
                "",
            )
        });
    let name = record.optional("name", problems, Node::text);
    let name = name.as_deref().or(head.filter(|head| !head.is_empty())).unwrap_or(namesake);
    let strokes =
        [("Solid", Stroke::Solid), ("Dashed", Stroke::Dashed), ("Dotted", Stroke::Dotted)];
    let symbols = [
        ("Dot", Symbol::Dot),
        ("Diamond", Symbol::Diamond),
        ("Ring", Symbol::Ring),
        ("Cross", Symbol::Cross),
    ];
    Style {
        role,
        name: intern(name),
        stroke: record
            .optional("style", problems, |node| node.one_of(&strokes))
            .unwrap_or(Stroke::Solid),
        symbol: record
            .optional("symbol", problems, |node| node.one_of(&symbols))
            .unwrap_or(Symbol::Dot),
        fill: record.optional("fill", problems, Node::flag).unwrap_or(false),
        when: record.optional("when", problems, |node| {
            Formula::read_as(node, &[Type::Truth], context.types)
        }),
        waits: record.optional("waits", problems, Node::flag).unwrap_or(false),
        label,
    }
}

/// Reads `Blue`, or `"v"` for the colour of that name. The name comes with it.
fn colour(
    node: Node<'_>,
    palette: &dyn Fn(&str) -> Option<Role>,
) -> Result<(Role, &'static str), Problem> {
    let Ok(name) = node.text() else { return Ok((node.one_of(&COLOURS)?, "")) };
    match palette(&name) {
        Some(role) => Ok((role, intern(&name))),
        None => {
            let help = format!(
                "name an input or a value, or write one of {} without quotes",
                COLOURS.map(|(name, _)| name).join(", ")
            );
            Err(node.error(format!("`{}` is not a name with a colour", brief(&name)), help))
        }
    }
}

/// Reads `{"name": Blue, …}`.
pub fn colours(map: Node<'_>) -> Result<Vec<(&'static str, Role)>, Problem> {
    let entry = |(name, colour): (Node<'_>, Node<'_>)| {
        Ok((intern(&name.text()?), colour.one_of(&COLOURS)?))
    };
    map.map()?.into_iter().map(entry).collect()
}

/// Reads the direction to look along, which only a scene in 3D has a choice of.
pub fn look(node: Node<'_>, types: Types<'_>) -> Result<Formula, Problem> {
    Formula::read_as(node, &[Type::Spatial], types)
}
