//! Reads a step's `call` of another algorithm file.

use super::Library;
use crate::{
    algorithms::authored::program::Call,
    formula::{self, Types},
    input::{
        node::{Node, Record},
        problem::Problems,
        text::count,
    },
};

/// Checks the call at `node` against the other file's inputs and answers.
pub fn read(
    step: &Record<'_>,
    node: Node<'_>,
    library: Library<'_>,
    types: Types<'_>,
) -> Result<Call, Problems> {
    let refuse =
        |node: Node<'_>, message: String, help: &str| Err(node.error(message, help).into());
    if let Some(own) = step.get("work").or(step.get("test")) {
        return refuse(
            own,
            "a step with a call does nothing else".into(),
            "move this to the next step",
        );
    }
    let (name, arguments) = formula::call(node, types)?;
    let program = library(node, name)?;
    if let Some(list) = program.inputs.lists().next() {
        let message = format!("`{name}` takes the list `{list}`, and a call cannot hand one on");
        return refuse(
            node,
            message,
            "loop over the list here, and call a file that takes one item",
        );
    }

    let inputs = || program.inputs.0.iter().map(|(field, _)| field.name);
    let usage = format!("write it like `{name}({})`", inputs().collect::<Vec<_>>().join(", "));
    if arguments.len() != inputs().count() {
        let message =
            format!("`{name}` takes {}, not {}", count(inputs().count(), "input"), arguments.len());
        return refuse(node, message, &usage);
    }
    for (input, argument) in inputs().zip(&arguments) {
        let wanted = program.type_of(input);
        if wanted.common(argument.kind).is_none() {
            return refuse(
                node,
                format!("`{input}` is {wanted}, but is given {}", argument.kind),
                &usage,
            );
        }
    }

    let answers = program.answers().map_err(|problem| node.blame(problem))?;
    let words: Vec<_> = answers.iter().map(|&(word, _)| word).collect();
    let refusal = format!("`{name}` never answers");
    let word = step.get("is").map(|node| node.known_name(&words, &refusal)).transpose()?;
    if word.is_none() && words.len() > 1 {
        let help = format!("say which counts as yes, as in is: \"{}\"", words[0]);
        return refuse(node, format!("`{name}` can answer {}", words.join(" or ")), &help);
    }
    let given = answers.iter().find(|&&(own, _)| word.is_none_or(|word| word == own));
    let gives = given.map(|(_, names)| names.to_vec()).unwrap_or_default();
    Ok(Call { name, program, arguments, word, gives })
}
