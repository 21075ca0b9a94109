//! First drafts for authors: files that already run, and say how to go on.

use std::path::Path;

use crate::{
    explain::{Subject, number::joined},
    input::{
        mesh_file,
        save::{quoted, relative},
        text::capitalised,
    },
    scene::{self, Address, Position, Trace},
};

pub const LESSON: &str = include_str!("new/lesson.ron");

/// A scene with more steps than this gets pages only for those that decide its answer.
const MOST_PAGES: usize = 300;

/// A lesson for `folder` with a page for each step of the scene that was loaded by `name`.
pub fn lesson_on(trace: &Trace, name: &Path, folder: &Path) -> String {
    let (positions, whole) = positions(trace);
    let pages = joined(positions.into_iter().map(|at| page(trace, at)), "");
    let extent = match whole {
        true => "There is a page for each step of the scene",
        false => "The scene is large, so only the deciding steps have a page",
    };
    format!(
        "// {extent}.
// Put each page in your own words, and delete the dull ones.
// `{{name}}` is filled in when the lesson runs. To turn a page into a question, take the value out
// of its text and add `ask: Value(\"name\")`, or `ask: Decision` for a yes or no.
Lesson(
    version: 1,
    title: {},
    {}
    pages: [
        Page(text: \"Here is the scene. What do you think the answer will be?\"),
{pages}    ],
)
",
        quoted(trace.scene.title.trim_end_matches(".ron")),
        scene_fields(trace, name, folder),
    )
}

/// Names the scene where the lesson can find it again by name, and else writes it out.
fn scene_fields(trace: &Trace, name: &Path, folder: &Path) -> String {
    let reference = if name.is_file() && name != Path::new("-") {
        Some(relative(name, folder)).filter(|_| !mesh_file::is_mesh(name))
    } else {
        let built_in = scene::built_in(&name.to_string_lossy()).is_some();
        Some(name.to_owned()).filter(|_| built_in && !folder.join(name).is_file())
    };
    match reference.as_deref().and_then(Path::to_str) {
        Some(reference) => {
            format!("scene: {},", quoted(&reference.replace(std::path::MAIN_SEPARATOR, "/")))
        }
        None => {
            let written = trace.scene.to_ron(folder).trim_end().replace('\n', "\n        ");
            format!("scene: \"mine\",\n    scenes: {{\n        \"mine\": {written},\n    }},")
        }
    }
}

/// The steps that get a page, and whether those are all that the scene has.
fn positions(trace: &Trace) -> (Vec<Position>, bool) {
    let steps =
        |part: Position| (0..trace.steps(part).len()).map(move |step| Position { step, ..part });
    let all: Vec<_> = trace.part_starts().flat_map(steps).take(MOST_PAGES + 1).collect();
    if all.len() <= MOST_PAGES {
        return (all, true);
    }
    let deciding = (0..trace.legs().min(3)).flat_map(|leg| {
        let parts = trace.parts(leg);
        let mut chosen: Vec<_> =
            (0..parts.len()).filter(|&part| parts[part].wins).take(3).collect();
        if chosen.is_empty() {
            chosen.extend((0..parts.len()).filter(|&part| parts[part].candidate).take(3));
        }
        chosen.extend([0, parts.len() - 1]);
        chosen.sort_unstable();
        chosen.dedup();
        chosen.into_iter().map(move |part| Position { leg, part, step: 0 })
    });
    (deciding.flat_map(steps).collect(), false)
}

fn page(trace: &Trace, at: Position) -> String {
    let (step, Address { frame, leg, subject, id, nth }) = (trace.step(at), trace.address(at));
    let mut fields = vec![format!("at: {}", quoted(&id))];
    let mut text = Vec::new();
    if let Some((noun, index)) = subject.and_then(Subject::numbered) {
        fields.push(format!("of: {}({index})", capitalised(noun)));
        text.push(format!("{} {index}.", capitalised(noun)));
    }
    fields.extend((frame > 0).then(|| format!("in_frame: {}", frame + 1)));
    fields.extend((leg > 0).then(|| format!("leg: {}", leg + 1)));
    fields.extend((nth > 0).then(|| format!("nth: {}", nth + 1)));
    // A lesson holds no computed number, and a title may count something.
    let counts = step.title.split(' ').any(|word| word.parse::<usize>().is_ok());
    let title = step
        .decision
        .as_ref()
        .filter(|_| counts)
        .map_or(&step.title, |decision| &decision.question);
    text.push(format!("{title}{}", if title.ends_with('?') { "" } else { "." }));
    let values = step.values.iter().map(|value| format!("`{0}` = {{{0}}}", value.name));
    let values = joined(values, ", ");
    text.extend((!values.is_empty()).then(|| format!("Here {values}.")));
    fields.push(format!("text: {}", quoted(&text.join(" "))));
    match fields.join(", ") {
        short if short.len() <= 84 => format!("        Page({short}),\n"),
        _ => {
            format!("        Page(\n            {},\n        ),\n", fields.join(",\n            "))
        }
    }
}
