//! Reads an algorithm file, and checks every name and type in it.

mod calls;
mod steps;

use std::rc::Rc;

use self::steps::Reader;
#[cfg(test)]
pub use self::steps::{EXITS, LOOP_FIELDS, STEP_FIELDS};
use super::{
    Authored, NAME,
    listing::listing,
    names::{Names, Origin},
    program::{Exit, KIND, Name, Op, Picture, Program, TIME, UNDEFINED},
};
use crate::{
    explain::{Algorithm, Spec},
    figure::Role,
    formula::{self, Formula, Ranges, Template, Type},
    input::{
        Field, Form, Input, Inputs, list,
        node::{Node, Record},
        problem::{Problem, Problems},
    },
    sketch::{self, Context, Sketch},
};

pub const FIELDS: [&str; 13] = [
    "inputs",
    "steps",
    "about",
    "outcomes",
    "fractions",
    "colours",
    "draw",
    "hide",
    "look",
    "frame",
    "moves",
    "vary",
    "such_that",
];

/// Finds the algorithm that a step calls by this name.
pub type Library<'a> = &'a dyn Fn(Node<'_>, &str) -> Result<Rc<Program>, Problems>;

/// The marks for the answers on an outcome map. A letter would be taken for a name, so there is none.
const PATTERNS: [(char, Role); 8] = [
    ('+', Role::Result),
    ('-', Role::Measure),
    ('=', Role::Normal),
    ('#', Role::Front),
    ('~', Role::Second),
    ('%', Role::First),
    (':', Role::Faint),
    ('*', Role::Plain),
];

/// The algorithm, and the values of its inputs. `english` says that the file is one of geostep's own,
/// whose words are known to be English.
pub fn read(
    record: &Record<'_>,
    english: bool,
    library: Library<'_>,
    problems: &mut Problems,
) -> Option<(Rc<dyn Algorithm>, Vec<Input>)> {
    let chosen = record.optional("colours", problems, sketch::colours).unwrap_or_default();
    let mut names = Names::with_colours(chosen);
    let inputs = inputs(record, &mut names, problems)?;
    names.inputs = inputs.clone();
    let Reader { ops, specs, names, answered, targets, .. } =
        Reader::read(record, &inputs, names, library, problems)?;

    let types = |name: &str| names.type_of(name, &[]);
    let palette = |name: &str| names.role(name, &answered);
    let context =
        Context { inputs: &inputs, types: &types, later_types: &types, palette: &palette };
    let spec = Spec {
        name: NAME,
        fields: inputs.0.iter().map(|(field, _)| field.clone()).collect(),
        steps: specs,
        answer: [KIND].into_iter().chain(answered.iter().copied()).collect(),
        palette: names
            .all()
            .chain(names.chosen.iter().map(|&(name, _)| name))
            .filter_map(|name| Some((name, palette(name)?)))
            .collect(),
        words: names
            .all()
            .filter(|name| types(name) == Ok(Type::Truth))
            .map(|name| (name, vec!["true", "false"]))
            .collect(),
        failure: UNDEFINED,
        spatial: names.is_spatial()
            || inputs.movable().any(|(_, value)| value.numbers().len() == 3),
        is_in_other_language: !english,
        ..Spec::default()
    }
    .outcomes(KIND, &map_marks(&ops));

    let written = FIELDS.iter().filter(|&&field| field != "inputs").filter_map(|field| {
        record.get(field).map(|node| format!("{field}: {}", node.source.excerpt(node.span())))
    });
    let given = |name: &str| {
        inputs.get(name).map(|it| Type::of(it.into())).ok_or_else(|| inputs.unknown(name))
    };
    let program = Program {
        purpose: ["summary", "title"]
            .iter()
            .find_map(|it| record.get(it)?.text().ok())
            .unwrap_or_default(),
        inputs: inputs.clone(),
        types: names.all().filter_map(|name| Some((name, types(name).ok()?))).collect(),
        vary: record
            .optional("vary", problems, |map| Ranges::read(map, &inputs))
            .unwrap_or_default(),
        such_that: record
            .optional("such_that", problems, |node| Formula::read_as(node, &[Type::Truth], &given)),
        about: record.get("about").and_then(|node| Template::read(node, &types, problems)),
        outcomes: outcomes(record, spec.words_of(KIND), context, problems),
        fractions: known_names(record, "fractions", &names.all().collect::<Vec<_>>(), problems),
        picture: picture(record, context, problems),
        listing: listing(&ops),
        written: written.collect(),
        spec,
        ops,
        targets,
    };
    Some((
        Rc::new(Authored(Rc::new(program))),
        inputs.0.into_iter().map(|(_, input)| input).collect(),
    ))
}

/// Reads the inputs and defines their names. If any is wrong it gives `None`, so that reading stops
/// before every formula that uses that input is reported too.
fn inputs(record: &Record<'_>, names: &mut Names, problems: &mut Problems) -> Option<Inputs> {
    let mut input = |key: Node<'_>, node: Node<'_>| {
        let name = formula::name(&key.text()?).map_err(|problem| key.blame(problem))?;
        let (form, input, kind) = if node.written().starts_with('[') {
            (Form::List, Input::List(list::read(node)?), Type::Any)
        } else {
            let value = node.quantity()?;
            match Type::of(value.into()) {
                Type::Point2 => (Form::Point2, Input::One(value), Type::Point2),
                Type::Point3 => (Form::Point3, Input::One(value), Type::Point3),
                _ => (Form::Number(Ok), Input::One(value), Type::Number),
            }
        };
        let origin = if kind == Type::Any { Origin::List } else { Origin::Input };
        names.define(name, kind, origin).map_err(|problem| key.blame(problem))?;
        Ok::<_, Problems>((Field::new(name, form), input))
    };
    let (errors, mut read) = (problems.errors(), Vec::new());
    for (key, node) in
        record.required("inputs", "{\"P\": (3, 1), \"r\": 2}", problems, Node::map)?
    {
        if !problems.is_full() {
            read.extend(problems.keep(input(key, node)));
        }
    }
    (problems.errors() == errors).then_some(Inputs(read))
}

/// Every word that a run can end with, and its mark on an outcome map.
///
/// The answers with values come first. The last one without values is most likely the miss, so it is
/// left blank.
fn map_marks(ops: &[Op]) -> Vec<(Name, char, Role)> {
    let (mut with_values, mut without) = (Vec::new(), Vec::new());
    // Each `yes` comes before its `no`, so that of two answers without values the `no` is the blank.
    for exit in ops.iter().filter_map(Op::as_step).flat_map(|step| [&step.yes, &step.no]) {
        let Exit::Answer(word, names) = exit else { continue };
        if !with_values.contains(word) && !without.contains(word) {
            let words = if names.is_empty() { &mut without } else { &mut with_values };
            words.push(*word);
        }
    }
    let blank = without.pop().map(|word| (word, ' ', Role::Plain));
    let marked = with_values.into_iter().chain(without).zip(PATTERNS.into_iter().cycle());
    let marked = marked.map(|(word, (pattern, role))| (word, pattern, role));
    marked.chain(blank).chain([(UNDEFINED, '!', Role::Back)]).collect()
}

fn outcomes(
    record: &Record<'_>,
    words: &[Name],
    context: Context<'_>,
    problems: &mut Problems,
) -> Vec<(Name, Template)> {
    let entries = record.optional("outcomes", problems, Node::map).unwrap_or_default();
    let entry = |(key, sentence): (Node<'_>, Node<'_>)| {
        let word = problems.keep(key.known_name(words, "this algorithm never answers"))?;
        Some((word, Template::read(sentence, context.types, problems)?))
    };
    entries.into_iter().filter_map(entry).collect()
}

fn picture(record: &Record<'_>, context: Context<'_>, problems: &mut Problems) -> Picture {
    let timed = |name: &str| if name == TIME { Ok(Type::Number) } else { (context.types)(name) };
    let given = |name: &str| match context.inputs.field(name) {
        None => (context.types)(name).and(Err(Problem::new(
            format!("`{name}` is not an input"),
            "the frame is the same for every step, so it can use only inputs",
        ))),
        Some(_) => (context.types)(name),
    };
    let point = |node| Formula::read_as(node, Type::POINTS, &given);
    let inputs: Vec<_> = context.inputs.0.iter().map(|(field, _)| field.name).collect();
    Picture {
        draw: Sketch::read(record, "draw", context, problems),
        hidden: known_names(record, "hide", &inputs, problems),
        look: record.optional("look", problems, |node| sketch::look(node, context.types)),
        frame: record
            .optional("frame", problems, |list| {
                list.list()?.into_iter().map(point).collect::<Result<_, _>>()
            })
            .unwrap_or_default(),
        moves: Sketch::read(
            record,
            "moves",
            Context { types: &timed, later_types: &timed, ..context },
            problems,
        ),
    }
}

/// Reads a field that lists names, each of which must be one of the `known`.
fn known_names(
    record: &Record<'_>,
    field: &str,
    known: &[Name],
    problems: &mut Problems,
) -> Vec<Name> {
    let nodes = record.optional(field, problems, Node::list).unwrap_or_default();
    nodes
        .into_iter()
        .filter_map(|node| problems.keep(node.known_name(known, &format!("`{field}` cannot hold"))))
        .collect()
}
