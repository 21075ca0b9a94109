//! The scene format.

use super::{Kind, Scene, Throw};
use crate::{
    geometry::{Ball, DVec2, DVec3},
    input::{
        Surface, limits,
        node::{Node, Record},
        problem::{Problem, Problems},
        source::Source,
        text::{brief, count, inert_line, suggest},
    },
};

type Reader = fn(&Record<'_>, &mut Problems) -> Option<Kind>;

/// Each kind of scene, with the fields that are its own.
pub const KINDS: [(&str, &[&str], Reader); 4] = [
    ("Segments", &["p1", "p2", "p3", "p4"], segments),
    ("Polygon", &["points", "query"], polygon),
    (
        "Sweep",
        &[
            "p0",
            "p1",
            "radius",
            "vertices",
            "triangles",
            "mesh",
            "two_sided",
            "bounces",
            "damping",
            "boxes",
        ],
        sweep,
    ),
    ("Vectors", &["u", "w"], vectors),
];

/// The fields that every kind has.
pub const COMMON: [&str; 3] = ["title", "marks", "version"];
const EXAMPLE: &str = "Segments(p1: (0, 0), p2: (4, 2), p3: (1, 3), p4: (3, -1))";

/// The scene in a file, with its warnings.
pub fn parse(source: &Source) -> Result<(Scene, Problems), Problems> {
    parse_node(source.root(EXAMPLE)?)
}

/// A scene that is written at `node`, with its warnings.
pub fn parse_node(node: Node<'_>) -> Result<(Scene, Problems), Problems> {
    let name = node.name();
    let Some((kind, fields, read)) = KINDS.iter().find(|(kind, ..)| *kind == name.written()) else {
        return Err(unknown_kind(node).into());
    };
    let mut problems = Problems::default();
    let scene =
        node.record(kind, &[fields, &COMMON[..]].concat(), &mut problems).and_then(|record| {
            let title = record.optional("title", &mut problems, Node::text).unwrap_or_default();
            let marks =
                record.optional("marks", &mut problems, |node| marks(node, *kind == "Sweep"));
            let kind = read(&record, &mut problems)?;
            Some(Scene { title: inert_line(&title), kind, marks: marks.unwrap_or_default() })
        });
    problems.finish(scene)
}

fn unknown_kind(node: Node<'_>) -> Problem {
    let name = node.name();
    let newer = node.unchecked_record().and_then(|record| record.check_version().err());
    newer.unwrap_or_else(|| match name.written() {
        "" => {
            node.error("a scene starts with its kind, in RON", format!("write it like {EXAMPLE}"))
        }
        "Lesson" => name.error("this is a lesson, not a scene", "open it with `geostep learn`"),
        other => {
            let help = suggest(other, KINDS.map(|(kind, ..)| kind));
            name.error(format!("`{}` is not a kind of scene", brief(other)), help)
        }
    })
}

fn flat(node: Node<'_>) -> Result<DVec2, Problem> {
    node.point().map(DVec2::from)
}

fn spatial(node: Node<'_>) -> Result<DVec3, Problem> {
    node.point().map(DVec3::from)
}

/// Reads every item of a list, and gives up after a screenful of errors.
fn each<'a, T>(
    list: Node<'a>,
    read: impl Fn(Node<'a>) -> Result<T, Problem>,
) -> Result<Vec<T>, Problems> {
    let (mut values, mut problems) = (Vec::new(), Problems::default());
    for item in list.list()? {
        values.extend(problems.keep(read(item)));
        if problems.errors() >= 5 {
            break;
        }
    }
    problems.finish(Some(values)).map(|(values, _)| values)
}

fn marks(node: Node<'_>, in_space: bool) -> Result<Vec<(String, DVec3)>, Problem> {
    let mark = |(name, at): (Node<'_>, Node<'_>)| {
        let at = if in_space { spatial(at)? } else { flat(at)?.extend(0.0) };
        Ok((inert_line(&name.text()?), at))
    };
    node.map()?.into_iter().map(mark).collect()
}

fn vectors(record: &Record<'_>, problems: &mut Problems) -> Option<Kind> {
    let [u, w] = ["u", "w"].map(|name| record.required(name, "(3, 1)", problems, flat));
    Some(Kind::Vectors { u: u?, w: w? })
}

fn segments(record: &Record<'_>, problems: &mut Problems) -> Option<Kind> {
    let [p1, p2, p3, p4] =
        ["p1", "p2", "p3", "p4"].map(|name| record.required(name, "(3, -1)", problems, flat));
    Some(Kind::Segments([p1?, p2?, p3?, p4?]))
}

fn polygon(record: &Record<'_>, problems: &mut Problems) -> Option<Kind> {
    let points = record.required("points", "[(0, 0), (4, 0), (2, 3)]", problems, |node| {
        let points = each(node, flat)?;
        if points.len() < 3 {
            let message =
                format!("a polygon needs at least 3 points, and this has {}", points.len());
            return Err(Problems::from(node.error(message, "add the missing corners")));
        }
        Ok(points)
    });
    let query = record.required("query", "(2, 1)", problems, flat);
    Some(Kind::Polygon { points: points?, query: query? })
}

fn sweep(record: &Record<'_>, problems: &mut Problems) -> Option<Kind> {
    let [p0, p1] = ["p0", "p1"].map(|name| record.required(name, "(1, 3, 1)", problems, spatial));
    let radius = record.required("radius", "0.5", problems, |node| node.number(limits::radius));
    let two_sided = record.optional("two_sided", problems, Node::flag).unwrap_or(false);
    let boxes = record.optional("boxes", problems, Node::flag).unwrap_or(false);
    let bounces = record.optional("bounces", problems, |node| node.number(limits::bounces));
    let damping = record.optional("damping", problems, |node| node.number(limits::damping));
    let surface = match record.get("mesh") {
        Some(path) => problems.keep(mesh(record, path, two_sided)),
        None => lists(record, two_sided, problems),
    }?;
    let place = record.get("mesh").or(record.get("triangles"))?;
    problems.extend(surface.warnings().map(|warning| place.or_blame(warning)));
    let ball = Ball::new(p0?, p1?, radius?);
    let (bounces, damping) = (bounces.unwrap_or(0), damping.unwrap_or(1.0));
    Some(Kind::Sweep(Throw { ball, surface, bounces, damping, boxes }))
}

fn mesh(record: &Record<'_>, path: Node<'_>, two_sided: bool) -> Result<Surface, Problem> {
    if let Some(list) = record.get("vertices").or(record.get("triangles")) {
        let help = "keep either `mesh`, or `vertices` and `triangles`";
        return Err(list.error("the triangles are given twice", help));
    }
    let file = path.source.resolve(&path.text()?);
    let file = file.ok_or_else(|| path.error("a built-in scene cannot name a file", ""))?;
    Surface::read(&file, two_sided).map_err(|problem| match problem.spot() {
        Some(_) => problem,
        None => {
            let named = problem.message.contains(&file.display().to_string());
            let prefix = if named { String::new() } else { format!("{}: ", file.display()) };
            path.error(prefix + &problem.message, problem.help)
        }
    })
}

fn lists(record: &Record<'_>, two_sided: bool, problems: &mut Problems) -> Option<Surface> {
    let example = "[(0, 0, 0), (0, 0, 4), (4, 0, 0)]";
    let vertices = record.required("vertices", example, problems, |list| each(list, spatial));
    let known = vertices.as_ref().map_or(usize::MAX, Vec::len);
    let triangles = record.required("triangles", "[(0, 1, 2)]", problems, |list| {
        limits::triangles(list.tuple_count()).map_err(|problem| list.blame(problem))?;
        each(list, |triangle| {
            let [a, b, c] = triangle.tuple("a triangle")?;
            Ok([index(a, known)?, index(b, known)?, index(c, known)?])
        })
    });
    let (surface, place) =
        (Surface::new(vertices?, triangles?, two_sided), record.get("triangles")?);
    problems.keep(surface.map_err(|problem| place.blame(problem)))
}

fn index(node: Node<'_>, vertices: usize) -> Result<u32, Problem> {
    node.number(|index| {
        if index.fract() == 0.0 && index >= 0.0 && index < vertices as f64 {
            return Ok(index as u32);
        }
        let help = match vertices {
            0 | usize::MAX => "indices are whole numbers that count from 0".to_owned(),
            _ => format!(
                "indices count from 0: with {} the last is {}",
                count(vertices, "vertex"),
                vertices - 1
            ),
        };
        Err(Problem::new(format!("there is no vertex {}", brief(node.written())), help))
    })
}
