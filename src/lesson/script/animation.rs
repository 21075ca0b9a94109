//! Reads what a page moves by itself.

use crate::{
    formula::{self, Formula, Term, Type},
    input::{
        Quantity,
        node::{Node, Record},
        problem::Problem,
        text::intern,
    },
    lesson::{
        animation::{Animation, Track},
        scope::Scope,
    },
    scene::Trace,
};

/// Each one is listed beside the picture.
const MOST_TRACKS: usize = 8;

/// Reads `{"name": (from, to), …}`. The ends may use the inputs and the answer of the `trace`.
pub fn read(map: Node<'_>, record: &Record<'_>, trace: &Trace) -> Result<Animation, Problem> {
    let (scope, entries) = (Scope::new(trace, None, 0), map.map()?);
    if entries.len() > MOST_TRACKS {
        let message = format!("a page can animate at most {MOST_TRACKS} values");
        return Err(map.error(message, "animate one name, and place the rest by formulas of it"));
    }
    let track = |(key, pair): (Node<'_>, Node<'_>)| {
        let name = intern(trace.scene.inputs.full_name(&key.text()?));
        let [from, to] = pair.tuple("the value at the start and at the end, like (0, 1)")?;
        let ends = [end(from, &scope)?, end(to, &scope)?];
        if ends[0].numbers().len() != ends[1].numbers().len() {
            let help = "give two numbers, or two points of one sort";
            return Err(pair.error("the two ends are of different sorts", help));
        }
        let is_input = trace.scene.inputs.get(name).is_some();
        if !is_input {
            formula::name(name).map_err(|problem| key.blame(problem))?;
        } else if record.get("goal").is_some() {
            let message = "on a page with a goal, only the learner moves the inputs";
            return Err(key.error(message, "animate a name of your own, and draw with that"));
        }
        for (node, value) in [from, to].into_iter().zip(ends).filter(|_| is_input) {
            trace.with(name, value).map_err(|problem| node.blame(problem))?;
        }
        Ok(Track { name, ends, is_input })
    };
    entries.into_iter().map(track).collect::<Result<_, _>>().map(Animation)
}

fn end(node: Node<'_>, scope: &Scope<'_>) -> Result<Quantity, Problem> {
    let sorts = [Type::Number, Type::Flat, Type::Spatial];
    let formula = Formula::read_as(node, &sorts, &|name| scope.type_in_condition(name))?;
    let value = formula.eval(&|name| Term::of(&scope.settled(name)?)).and_then(Term::quantity);
    value.map_err(|why| {
        node.error(format!("this has no value: {why}"), "change the formula or the scene")
    })
}
