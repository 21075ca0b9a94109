//! Scenes and steps as plain lines, for `solve`, `trace` and `learn --plain`.

use crate::{
    explain::{
        Decision, Step, Value, Working,
        number::{joined, show},
    },
    input::{Surface, text::capitalised},
    lesson::{Language, prose::plain_lines},
    scene::{Position, Trace},
};

pub const WIDTH: usize = 76;

/// The inputs, as many as anyone would read, with or without a sentence on what they are.
pub fn scene(trace: &Trace, in_words: bool) -> Vec<String> {
    let scene = &trace.scene;
    let inputs = joined(
        scene.inputs.movable().take(16).map(|(name, value)| format!("{name} = {}", show(value))),
        ", ",
    );
    let more = if scene.inputs.movable().nth(16).is_some() { ", …" } else { "" };
    let marks = joined(
        scene.marks.iter().take(16).map(|(name, at)| format!(" Marked: {name} at {}.", show(*at))),
        "",
    );
    if !in_words {
        return plain_lines(&format!("{inputs}{more}"), WIDTH);
    }
    let roles = trace.opening().sentence;
    let faces = scene
        .inputs
        .surface()
        .into_iter()
        .flat_map(Surface::triangles)
        .take(40)
        .map(|[a, b, c]| format!("v{a} v{b} v{c}"));
    let faces = Some(joined(faces, ", ")).filter(|faces| !faces.is_empty() && more.is_empty());
    let faces = faces.map(|faces| format!(" Triangles: {faces}.")).unwrap_or_default();
    plain_lines(&format!("{roles}: {inputs}{more}.{faces}{marks}"), WIDTH)
}

/// "Edge 2: A = (0, 0, 0), B = (4, 0, 0)", for a part that is about a primitive.
pub fn heading(trace: &Trace, at: Position, language: &Language) -> Option<String> {
    let ((noun, index), corners) = (trace.subject(at).numbered()?, trace.corners(at));
    let name = format!("{} {index}", capitalised(language.word(noun)));
    Some(if corners.is_empty() { name } else { format!("{name}: {}", values(&corners)) })
}

pub fn values<'a>(values: impl IntoIterator<Item = &'a Value>) -> String {
    joined(values.into_iter().map(|value| format!("{} = {}", value.symbol, value.shown)), ", ")
}

/// The working, with its equals signs under each other, then the other values and the decision.
pub fn working(step: &Step) -> Vec<String> {
    let mut lines: Vec<_> = step.working.iter().flat_map(Working::lines).collect();
    let others = step
        .values
        .iter()
        .filter(|value| step.working.iter().all(|working| working.name != value.symbol));
    lines.extend(step.decision.iter().map(Decision::line));
    lines.extend(Some(values(others)).filter(|others| !others.is_empty()));
    lines
}
