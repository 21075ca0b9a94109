//! The sorts of input that an algorithm can ask for, and how each is read from a scene.

use std::rc::Rc;

use super::{
    Conventions, Quantity, Surface, limits, list,
    node::{Node, Record},
    problem::{Problem, Problems},
    text::{brief, count},
};
use crate::geometry::{DVec2, DVec3};

/// Refuses a number that is out of its field's range.
pub type Check = fn(f64) -> Result<f64, Problem>;

#[derive(Clone, Debug)]
pub struct Field {
    pub name: &'static str,
    /// What formulas call it, where that is shorter.
    pub alias: Option<&'static str>,
    pub form: Form,
    /// For a vector that is no place: the field that it is drawn from.
    pub origin: Option<&'static str>,
    /// Whether geostep has made its value up, and nobody has changed it since.
    pub assumed: bool,
}

#[derive(Clone, Debug)]
pub enum Form {
    Flat,
    Spatial,
    /// A number that the editor can move.
    Number(Check),
    /// A number that may be left out, with its default.
    Setting(f64, Check),
    /// A vector that may be left out, with its default for y up, which turns with the conventions.
    SpatialSetting(DVec3),
    /// One of these words, kept as its place among them. The first is the default.
    Choice(&'static [&'static str]),
    /// `true` or `false`, kept as 1 or 0. It may be left out.
    Flag,
    /// The corners of a polygon, which are named v0, v1 and so on.
    Corners,
    /// Further polygons, which may be left out. Their corners are named as the members of tuples are.
    Rings,
    /// Numbers, points or tuples of them, which are named `walls_0`, or `walls_0_1` in a tuple.
    List,
    /// Triangles, from a file or from lists. Listed vertices are named as corners are.
    Mesh,
}

/// The value of one field. Cloning is cheap.
#[derive(Clone, Debug)]
pub enum Input {
    One(Quantity),
    Corners(Rc<Vec<DVec2>>),
    List(Rows),
    Mesh(Surface),
}

/// The items of a list, each with its members.
pub type Rows = Rc<Vec<Vec<Quantity>>>;

impl Field {
    pub fn new(name: &'static str, form: Form) -> Self {
        Self { name, alias: None, form, origin: None, assumed: false }
    }

    /// What it takes up in a scene's record.
    pub fn keys(&self) -> Vec<&'static str> {
        match self.form {
            Form::Mesh => {
                vec!["vertices", "triangles", "mesh", "two_sided", "up", "clockwise", "left_handed"]
            }
            _ => vec![self.name],
        }
    }

    /// Its value where a scene leaves it out, if a scene may.
    pub fn default(&self) -> Option<Quantity> {
        match self.form {
            Form::Setting(default, _) => Some(default.into()),
            Form::SpatialSetting(default) => Some(default.into()),
            Form::Flag | Form::Choice(_) => Some(0.0.into()),
            _ => None,
        }
    }

    /// [`Self::default`], also for a field that holds more than one value.
    pub fn absent(&self) -> Option<Input> {
        let empty = matches!(self.form, Form::Rings).then(|| Input::List(Rows::default()));
        empty.or(self.default().map(Input::One))
    }

    pub fn read(&self, record: &Record<'_>, problems: &mut Problems) -> Option<Input> {
        let name = self.name;
        let given = match self.form {
            Form::Flat => record.required(name, "(3, -1)", problems, flat).map(Quantity::from),
            Form::Spatial => record.required(name, "(1, 3, 1)", problems, spatial).map(Into::into),
            Form::Number(check) => {
                record.required(name, "0.5", problems, |node| node.number(check)).map(Into::into)
            }
            Form::Setting(_, check) => {
                record.optional(name, problems, |node| node.number(check)).map(Into::into)
            }
            Form::SpatialSetting(usual) => {
                // What is wrong with the conventions is reported with the mesh.
                let default = Conventions::read(record, &mut Problems::default()).vector(usual);
                Some(record.optional(name, problems, spatial).unwrap_or(default).into())
            }
            Form::Choice(words) => {
                record.optional(name, problems, |node| choice(words, node.choice(words)?.0))
            }
            Form::Flag => record.optional(name, problems, Node::flag).map(Into::into),
            Form::Corners => {
                return record
                    .required(name, "[(0, 0), (4, 0), (2, 3)]", problems, corners)
                    .map(|it| Input::Corners(it.into()));
            }
            Form::Rings => {
                let given = record.optional(name, problems, rings);
                return Some(Input::List(given.unwrap_or_default()));
            }
            Form::List => {
                return record.required(name, "[1, 2]", problems, list::read).map(Input::List);
            }
            Form::Mesh => return surface(record, problems).map(Input::Mesh),
        };
        given.or(self.default()).map(Input::One)
    }
}

/// The value that stands for one of the `words`, in any letter case.
pub(super) fn choice(words: &[&str], word: &str) -> Result<Quantity, Problem> {
    let place = words.iter().position(|known| known.eq_ignore_ascii_case(word));
    place.map(|place| (place as f64).into()).ok_or_else(|| no_choice(words, word))
}

pub(super) fn no_choice(words: &[&str], given: &str) -> Problem {
    Problem::new(
        format!("`{}` is not a choice here", brief(given)),
        format!("write {}", words.join(" or ")),
    )
}

pub fn flat(node: Node<'_>) -> Result<DVec2, Problem> {
    node.point().map(DVec2::from)
}

pub fn spatial(node: Node<'_>) -> Result<DVec3, Problem> {
    node.point().map(DVec3::from)
}

fn corners(list: Node<'_>) -> Result<Vec<DVec2>, Problems> {
    let points = each(list, flat)?;
    if points.len() < 3 {
        let message = format!("a polygon needs at least 3 points, and this has {}", points.len());
        return Err(list.error(message, "add the missing corners").into());
    }
    Ok(points)
}

fn rings(list: Node<'_>) -> Result<Rows, Problems> {
    let ring = |node: Node<'_>| {
        if !node.written().starts_with('[') {
            let help = "each is a list of its own, as in [[(1, 1), (2, 1), (1, 2)]]";
            return Err(node.error("expected a list of corners", help).into());
        }
        Ok(corners(node)?.into_iter().map(Quantity::from).collect())
    };
    list.list()?.into_iter().map(ring).collect::<Result<_, _>>().map(Rows::new)
}

fn surface(record: &Record<'_>, problems: &mut Problems) -> Option<Surface> {
    let two_sided = record.optional("two_sided", problems, Node::flag).unwrap_or(false);
    let conventions = Conventions::read(record, problems);
    let surface = match record.get("mesh") {
        Some(path) => problems.keep(mesh(record, path, two_sided, conventions)),
        None => lists(record, two_sided, conventions, problems),
    }?;
    let place = record.get("mesh").or(record.get("triangles"))?;
    problems.extend(surface.warnings().map(|warning| place.or_blame(warning)));
    Some(surface)
}

/// Reads every item of a list, and gives up after a screenful of errors.
pub(super) fn each<'a, T>(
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

fn mesh(
    record: &Record<'_>,
    path: Node<'_>,
    two_sided: bool,
    conventions: Conventions,
) -> Result<Surface, Problem> {
    if let Some(list) = record.get("vertices").or(record.get("triangles")) {
        let help = "keep either `mesh`, or `vertices` and `triangles`";
        return Err(list.error("the triangles are given twice", help));
    }
    let file = path.source.resolve(&path.text()?);
    let file = file.ok_or_else(|| path.error("a built-in scene cannot name a file", ""))?;
    Surface::read_as(&file, two_sided, conventions).map_err(|problem| match problem.spot() {
        Some(_) => problem,
        None => {
            let named = problem.message.contains(&file.display().to_string());
            let prefix = if named { String::new() } else { format!("{}: ", file.display()) };
            path.error(prefix + &problem.message, problem.help)
        }
    })
}

fn lists(
    record: &Record<'_>,
    two_sided: bool,
    conventions: Conventions,
    problems: &mut Problems,
) -> Option<Surface> {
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
        (Surface::listed(vertices?, triangles?, two_sided, conventions), record.get("triangles")?);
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
