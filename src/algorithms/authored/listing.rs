//! The algorithm in outline, made from its steps.

use std::rc::Rc;

use super::program::{Exit, Loop, LoopKind, Name, Op, Step};
use crate::input::text::intern;

/// Each line with the id of the step that runs it, if one does.
pub fn listing(ops: &[Op]) -> Rc<[(Name, &'static str)]> {
    let (mut listing, mut depth) = (Vec::new(), 0);
    for op in ops {
        let indent = "  ".repeat(depth);
        let mut add = |id: Name, line: &str| listing.push((id, intern(&format!("{indent}{line}"))));
        match op {
            Op::Step(step) => lines(step).iter().for_each(|line| add(step.id, line)),
            Op::Begin(entered) => {
                add("", &heading(entered));
                depth += 1;
            }
            Op::End => depth -= 1,
        }
    }
    listing.into()
}

fn heading(Loop { kind, binding, noun, .. }: &Loop) -> String {
    match kind {
        LoopKind::Each(_) => {
            let names: Vec<_> = binding.iter().flat_map(|it| it.names()).collect();
            format!("for each {noun} {}:", names.join(", "))
        }
        LoopKind::Repeat(times) => format!("repeat {times} times:"),
    }
}

fn lines(step: &Step) -> Vec<String> {
    let mut lines: Vec<_> =
        step.work.iter().map(|line| format!("{} = {}", line.name, line.formula.maths())).collect();
    let call = step.call.as_ref().map(|call| match call.gives.as_slice() {
        [] => call.maths(),
        names => format!("{} = {}", names.join(", "), call.maths()),
    });
    lines.extend(call);
    let wanted = step.call.as_ref().and_then(|call| call.word).map(str::to_owned);
    let [no, yes] = step.exits().map(|exit| match exit {
        Exit::On => None,
        Exit::Next => Some("skip".to_owned()),
        Exit::Stop => Some("stop".to_owned()),
        Exit::Goto(id) => Some(format!("go to {id}")),
        Exit::Answer(word, _) => Some(format!("answer {word}")),
    });
    match (step.test.as_ref().map(|test| test.maths()).or(wanted), yes, no) {
        (None, then, _) => lines.extend(then),
        (Some(test), None, None) => lines.push(test + "?"),
        (Some(test), None, Some(no)) => lines.push(format!("unless {test}: {no}")),
        (Some(test), Some(yes), no) => {
            lines.push(format!("if {test}: {yes}"));
            lines.extend(no.map(|no| format!("else: {no}")));
        }
    }
    if lines.is_empty() { vec![step.title.clone()] } else { lines }
}
