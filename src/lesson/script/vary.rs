//! Reads how a page's numbers vary.

use super::names::Names;
use crate::{
    explain::Value,
    formula::{self, Formula, Type},
    input::{
        Quantity,
        node::{Node, Record},
        problem::{Problem, Problems},
    },
    lesson::{
        Page,
        variant::{Range, Vary},
    },
};

const FORMS: &str =
    "write two ends, as in (1, 5) or ((0, 0), (4, 4)); a list to pick from; or a formula";

/// No number that is worked by hand is larger.
const LARGEST: f64 = 1e9;

pub fn read(record: &Record<'_>, page: &Page, problems: &mut Problems) -> Vary {
    let names = record.optional("vary", problems, |map| names(map, page)).unwrap_or_default();
    let such_that = record.optional("such_that", problems, |node| {
        let names = Names::new(page);
        Formula::read_as(node, &[Type::Truth], &|name| names.type_of(name, true))
    });
    if let Some(node) = record.get("such_that").filter(|_| record.get("vary").is_none()) {
        problems.push(
            node.error("`such_that` has no effect without `vary`", "add it, or remove this")
                .warning(),
        );
    }
    Vary { names, such_that }
}

fn kind(value: Quantity) -> Type {
    Type::of_value(&Value::new("", value))
}

fn names(map: Node<'_>, page: &Page) -> Result<Vec<(&'static str, Range)>, Problem> {
    let (inputs, entries) = (&page.trace.scene.inputs, map.map()?);
    let (mut names, mut kinds) = (Vec::new(), Vec::<(&str, Type)>::new());
    for &(key, node) in &entries {
        let name = formula::name(inputs.full_name(&key.text()?)).map_err(|it| key.blame(it))?;
        let types = |name: &str| {
            let own = kinds.iter().find(|(own, _)| *own == name).map(|&(_, kind)| kind);
            own.or(inputs.get(name).map(kind)).ok_or_else(|| inputs.unknown(name))
        };
        let (range, own) = range(node, &types)?;
        if let Some(wanted) = inputs.get(name).filter(|&wanted| kind(wanted) != own) {
            let message = format!("this does not give what `{name}` is");
            return Err(
                node.error(message, format!("it has to give something like {}", wanted.to_ron()))
            );
        }
        names.push((name, range));
        kinds.push((name, own));
    }
    let is_used = |name: &str| {
        names
            .iter()
            .any(|(_, range)| matches!(range, Range::Follows(it) if it.names().contains(&name)))
    };
    match names
        .iter()
        .zip(entries)
        .find(|((name, _), _)| inputs.get(name).is_none() && !is_used(name))
    {
        Some(((name, _), (key, _))) => Err(key.blame(inputs.unknown(name))),
        None => Ok(names),
    }
}

fn range(node: Node<'_>, types: formula::Types<'_>) -> Result<(Range, Type), Problem> {
    if node.written().ends_with(['"', '#']) {
        let formula = Formula::read(node, types)?;
        let own = formula.kind;
        return Ok((Range::Follows(formula), own));
    }
    let is_list = node.written().starts_with('[');
    let items = if is_list {
        node.list()?
    } else {
        node.tuple::<2>("a range").map_err(|it| Problem { help: FORMS.into(), ..it })?.into()
    };
    let values = items.iter().map(|item| item.quantity()).collect::<Result<Vec<_>, _>>()?;
    let own =
        kind(*values.first().ok_or_else(|| node.error("there is nothing to pick from", FORMS))?);
    if let Some((item, _)) = items.iter().zip(&values).find(|&(_, &value)| kind(value) != own) {
        return Err(item.error("this is not like the first", "give numbers, or points of one size"));
    }
    if is_list {
        return Ok((Range::OneOf(values), own));
    }
    let ends = |(a, b): (f64, f64)| {
        let [least, most] = [a.min(b).ceil(), a.max(b).floor()];
        match least <= most && a.abs().max(b.abs()) <= LARGEST {
            true => Ok([least as i32, most as i32]),
            false => Err(node.error(
                format!("no whole number within a billion lies from {a} to {b}"),
                "for other numbers, give a list to pick from, or a formula",
            )),
        }
    };
    let pairs = values[0].numbers().into_iter().zip(values[1].numbers());
    Ok((Range::Between(pairs.map(ends).collect::<Result<_, _>>()?), own))
}
