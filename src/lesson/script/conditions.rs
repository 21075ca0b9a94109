//! Reads a condition, and checks its names against the scene.

use super::pages::{step_id, subject};
use crate::{
    explain::{Datum, reference},
    lesson::{condition::Condition, scope::Scope},
    scene::{
        Quantity,
        node::Node,
        problem::Problem,
        text::{brief, suggest},
    },
};

pub const FORMS: &[&str] = &[
    "Is(\"position\", \"parallel\")",
    "Near(\"na\", 0.5, 0.01)",
    "Above(\"d\", 0)",
    "Below(\"d\", 0)",
    "Reaches(\"overlap\")",
    "Reaches(\"edge.root\", Edge(0))",
    "All([…])",
    "Any([…])",
    "Not(…)",
];

pub fn read(node: Node<'_>, scope: &Scope<'_>) -> Result<Condition, Problem> {
    let (form, values) = node.choice(FORMS)?;
    let name = || {
        let name = values[0].text()?;
        scope.check_name(&name).map_err(|problem| values[0].blame(problem))?;
        Ok(name)
    };
    let each =
        || values[0].list()?.into_iter().map(|part| read(part, scope)).collect::<Result<_, _>>();
    Ok(match form {
        "Is" => Condition::Is(name()?, datum(values[1], &name()?, scope)?),
        "Near" => Condition::Near(name()?, target(values[1], scope)?, values[2].number(Ok)?),
        "Above" => Condition::Above(name()?, values[1].number(Ok)?),
        "Below" => Condition::Below(name()?, values[1].number(Ok)?),
        "Reaches" => Condition::Reaches(
            step_id(values[0], scope.trace)?,
            values.get(1).copied().map(subject).transpose()?,
        ),
        "All" => Condition::All(each()?),
        "Any" => Condition::Any(each()?),
        _ => Condition::Not(Box::new(read(values[0], scope)?)),
    })
}

fn datum(node: Node<'_>, name: &str, scope: &Scope<'_>) -> Result<Datum, Problem> {
    let words = reference::words(&scope.trace.scene.kind, name);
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
    let mark =
        scene.mark(&name).zip(scene.inputs().next()).map(|(at, (_, like))| like.moved_to(at));
    let marks = scene.marks.iter().map(|(name, _)| name);
    mark.ok_or_else(|| {
        node.error(format!("this scene has no mark `{}`", brief(&name)), suggest(&name, marks))
    })
}
