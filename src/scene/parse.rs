//! Reads a scene from RON, together with the algorithm files that it calls.

use std::{cell::RefCell, collections::BTreeMap, path::PathBuf, rc::Rc};

use super::{Exercise, Scene};
use crate::{
    algorithms::{
        self,
        authored::{self, program::Program},
    },
    input::{
        Field, Quantity, field, limits,
        node::Node,
        problem::{Problem, Problems},
        source::Source,
        text::{brief, inert_line, suggest},
    },
};

/// The fields that every kind of scene has.
pub const COMMON: [&str; 4] = ["title", "summary", "marks", "version"];
const EXAMPLE: &str = "Segments(p1: (0, 0), p2: (4, 2), p3: (1, 3), p4: (3, -1))";

/// The scene in a file, with its warnings.
pub fn parse(source: &Source) -> Result<(Scene, Problems), Problems> {
    parse_node(source.root(EXAMPLE)?)
}

/// A scene that is written at `node`, with its warnings.
pub fn parse_node(node: Node<'_>) -> Result<(Scene, Problems), Problems> {
    parse_calling(node, &Callees::default(), 0)
}

/// The files that have been called so far, so that each is read once. One that is still being read
/// has no program yet. Nor has one that failed, but the first failed call ends the reading.
#[derive(Default)]
struct Callees(RefCell<BTreeMap<PathBuf, Option<Rc<Program>>>>);

impl Callees {
    /// The program that `node` calls by `name`: a file beside the caller, or else a built-in
    /// exercise.
    fn find(&self, node: Node<'_>, name: &str, depth: usize) -> Result<Rc<Program>, Problems> {
        let refuse = |message: String, help: &str| Problems::from(node.error(message, help));
        let own = node.source.folder.as_deref().and_then(|it| Exercise::named(Some(it), name));
        let Some(file) = own.or_else(|| Exercise::named(None, name)) else {
            let help =
                format!("put {}.ron beside this file, or name a built-in exercise", brief(name));
            return Err(refuse(format!("there is no algorithm `{}`", brief(name)), &help));
        };
        let known = self.0.borrow().get(file.id()).cloned();
        match known {
            Some(Some(program)) => return Ok(program),
            Some(None) => return Err(refuse(format!("`{name}` would call itself"), "use a loop")),
            None if depth >= limits::CALL_DEPTH => {
                let message = format!("calls are over the limit of {} deep", limits::CALL_DEPTH);
                return Err(refuse(message, "write these steps into the caller"));
            }
            None => self.0.borrow_mut().insert(file.id().to_owned(), None),
        };
        let source = file.source()?;
        let (scene, _) = parse_calling(source.root(EXAMPLE)?, self, depth + 1)?;
        let program = authored::program_of(&*scene.algorithm).ok_or_else(|| {
            refuse(
                format!("`{name}` is a {} scene", scene.spec().name),
                "only an Algorithm can be called",
            )
        })?;
        self.0.borrow_mut().insert(file.id().to_owned(), Some(Rc::clone(&program)));
        Ok(program)
    }
}

/// `depth` is how many calls lead from the scene that was opened to this one.
fn parse_calling(
    node: Node<'_>,
    callees: &Callees,
    depth: usize,
) -> Result<(Scene, Problems), Problems> {
    let (name, mut problems) = (node.name().written(), Problems::default());
    let built_in = algorithms::named(name);
    let own_fields = match &built_in {
        Some(algorithm) => algorithm.spec().fields.iter().flat_map(Field::keys).collect(),
        None if name == authored::NAME => authored::FIELDS.to_vec(),
        None => return Err(unknown_kind(node).into()),
    };
    let scene =
        node.record(name, &[&own_fields[..], &COMMON].concat(), &mut problems).and_then(|record| {
            let title = record.optional("title", &mut problems, Node::text).unwrap_or_default();
            let summary = record.optional("summary", &mut problems, Node::text).unwrap_or_default();
            let (algorithm, values) = match built_in {
                Some(algorithm) => {
                    let fields = algorithm.spec().fields.iter();
                    let values: Vec<_> =
                        fields.map(|field| field.read(&record, &mut problems)).collect();
                    (algorithm, values.into_iter().collect())
                }
                None => {
                    let library = |node: Node<'_>, name: &str| callees.find(node, name, depth);
                    let is_built_in = node.source.folder.is_none();
                    let (algorithm, values) =
                        authored::read(&record, is_built_in, &library, &mut problems)?;
                    (algorithm, Some(values))
                }
            };
            let marks = record
                .optional("marks", &mut problems, |node| marks(node, algorithm.spec().spatial));
            Some(Scene {
                title: inert_line(&title),
                summary: inert_line(&summary).split_whitespace().collect::<Vec<_>>().join(" "),
                marks: marks.unwrap_or_default(),
                ..Scene::new(algorithm, values?)
            })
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
            let help = suggest(other, algorithms::names());
            name.error(format!("`{}` is not a kind of scene", brief(other)), help)
        }
    })
}

fn marks(node: Node<'_>, spatial: bool) -> Result<Vec<(String, Quantity)>, Problem> {
    let mark = |(name, at): (Node<'_>, Node<'_>)| {
        let at = if spatial { field::spatial(at)?.into() } else { field::flat(at)?.into() };
        Ok((inert_line(&name.text()?), at))
    };
    node.map()?.into_iter().map(mark).collect()
}
