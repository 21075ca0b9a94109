//! Reads a condition, and checks its names against the scene.

use super::addresses::{step_id, subject};
use crate::{
    explain::Datum,
    formula::{Formula, Type},
    input::{
        Quantity,
        node::Node,
        problem::Problem,
        text::{brief, suggest},
    },
    lesson::{condition::Condition, scope::Scope},
};

pub const FORMS: &[&str] = &[
    "Is(\"position\", \"parallel\")",
    "Near(\"na\", 0.5, 0.01)",
    "Above(\"d\", 0)",
    "Below(\"d\", 0)",
    "Holds(\"0 < na < 1\")",
    "Reaches(\"overlap\")",
    "Reaches(\"edge.root\", Edge(0))",
    "All([…])",
    "Any([…])",
    "Not(…)",
];

pub fn read(node: Node<'_>, scope: &Scope<'_>) -> Result<Condition, Problem> {
    if node.written().starts_with('"') {
        return Err(node.error(
            "a condition starts with its form",
            format!("write Holds({})", brief(node.written())),
        ));
    }
    let (form, values) = node.choice(FORMS)?;
    let name = || {
        let name = values[0].text()?;
        scope.check_name(&name).map_err(|problem| values[0].blame(problem))?;
        Ok(name)
    };
    let each =
        || values[0].list()?.into_iter().map(|part| read(part, scope)).collect::<Result<_, _>>();
    let condition = match form {
        "Is" => Condition::Is(name()?, datum(values[1], &name()?, scope)?),
        "Near" => Condition::Near(name()?, target(values[1], scope)?, values[2].number(Ok)?),
        "Above" => Condition::Above(name()?, values[1].number(Ok)?),
        "Below" => Condition::Below(name()?, values[1].number(Ok)?),
        "Holds" => Condition::Holds(Formula::read_as(values[0], &[Type::Truth], &|name| {
            scope.type_in_condition(name)
        })?),
        "Reaches" => Condition::Reaches(
            step_id(values[0], scope.trace)?,
            values.get(1).map(|&node| subject(node, scope.trace)).transpose()?,
        ),
        "All" => Condition::All(each()?),
        "Any" => Condition::Any(each()?),
        "Not" => Condition::Not(Box::new(read(values[0], scope)?)),
        other => unreachable!("`{other}` is not in FORMS"),
    };
    comparable(&condition, scope).map_err(|problem| node.blame(problem))?;
    Ok(condition)
}

/// Refuses to compare a number with a point or a word, which could never be true.
fn comparable(condition: &Condition, scope: &Scope<'_>) -> Result<(), Problem> {
    let (name, given) = match condition {
        Condition::Is(name, Datum::Quantity(to)) | Condition::Near(name, to, _) => (name, *to),
        Condition::Above(name, x) | Condition::Below(name, x) => (name, Quantity::Number(*x)),
        _ => return Ok(()),
    };
    let sort = |quantity: Option<Quantity>| match quantity {
        Some(Quantity::Number(_)) => "a number",
        Some(Quantity::Point2(_)) => "a point (x, y)",
        Some(Quantity::Point3(_)) => "a point (x, y, z)",
        None => "a word",
    };
    match scope.settled(name).map(|value| sort(value.quantity())) {
        Some(own) if own != sort(Some(given)) => Err(Problem::new(
            format!("`{name}` is {own}, and cannot be compared with {}", sort(Some(given))),
            "Above and Below take numbers, Near also points, and Is also words",
        )),
        _ => Ok(()),
    }
}

/// Reads what `Is` compares the name with: one of its words if it has any, or else a quantity.
fn datum(node: Node<'_>, name: &str, scope: &Scope<'_>) -> Result<Datum, Problem> {
    let is_test = scope.line(name).is_some_and(|line| line.formula.kind == Type::Truth);
    let words = if is_test { &["true", "false"] } else { scope.trace.spec().words_of(name) };
    if words.is_empty() {
        return node.quantity().map(Datum::Quantity);
    }
    let word = if words.contains(&"true") {
        node.written().trim_matches('"').to_owned()
    } else {
        node.text()?
    };
    if !words.contains(&word.as_str()) {
        return Err(
            node.error(format!("`{name}` is never `{}`", brief(&word)), suggest(&word, words))
        );
    }
    Ok(Datum::Word(word))
}

/// A number, a point, or the name of one of the scene's marks.
fn target(node: Node<'_>, scope: &Scope<'_>) -> Result<Quantity, Problem> {
    if !node.written().starts_with('"') {
        return node.quantity();
    }
    let (scene, name) = (&scope.trace.scene, node.text()?);
    let marks = scene.marks.iter().map(|(name, _)| name);
    scene.mark(&name).ok_or_else(|| {
        node.error(format!("this scene has no mark `{}`", brief(&name)), suggest(&name, marks))
    })
}
