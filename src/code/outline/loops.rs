//! `Each` and `Repeat` as `for` loops.

use super::Outliner;
use crate::{
    algorithms::authored::program::{Exit, Loop, LoopKind, Name, Op, Program},
    code::{
        Language,
        syntax::{Kind, Statement},
    },
    formula::{Formula, Source},
};

/// Whether only loops give this name a value, one at a time, and it is used nowhere outside them.
/// Then the language's own loop variable will do for it.
fn is_only_an_item(program: &Program, name: Name) -> bool {
    // For each loop that has begun and not ended, whether it binds the name.
    let mut open: Vec<bool> = Vec::new();
    program.ops.iter().all(|op| {
        let is_bound = open.contains(&true);
        match op {
            Op::Begin(begin) => {
                let binds = begin.binding.iter().any(|it| it.names().any(|own| own == name));
                open.push(binds);
                if is_bound { !binds } else { !reads(begin).contains(&name) }
            }
            Op::End => open.pop().is_some(),
            Op::Step(step) => {
                let arguments = step.call.iter().flat_map(|call| &call.arguments);
                let formulas =
                    step.work.iter().map(|line| &line.formula).chain(&step.test).chain(arguments);
                let is_answered =
                    |exit: &Exit| matches!(exit, Exit::Answer(_, names) if names.contains(&name));
                let is_read = formulas.flat_map(Formula::names).any(|it| it == name)
                    || step.exits().into_iter().any(is_answered);
                step.assigns().all(|it| it != name) && (is_bound || !is_read)
            }
        }
    })
}

/// The names that the head of a loop uses.
fn reads(begin: &Loop) -> Vec<Name> {
    match &begin.kind {
        LoopKind::Each(sequence) => sequence.formulas().flat_map(Formula::names).collect(),
        LoopKind::Repeat(_) => Vec::new(),
    }
}

impl Outliner<'_> {
    pub(super) fn repetition(&mut self, begin: &Loop, at: usize) -> Vec<Statement> {
        let (language, program) = (self.style.language, self.writer.program);
        let names: Vec<_> = begin.binding.iter().flat_map(|it| it.names()).collect();
        let (list, members) = match &begin.kind {
            LoopKind::Each(sequence) => (self.list(&sequence.source), sequence.shape.len()),
            LoopKind::Repeat(_) => (String::new(), 1),
        };
        // Whether the head of the loop binds the names itself, and not a temporary that the body
        // unpacks. Older C# cannot take a tuple apart in the head of a loop.
        let is_direct = names.len() == members
            && names.iter().all(|name| is_only_an_item(program, name))
            && (members == 1 || language != Language::Csharp);
        let item = match is_direct {
            true => names.iter().map(|name| self.writer.name(name)).collect::<Vec<_>>().join(", "),
            false => self.writer.names.fresh(begin.noun),
        };
        let head = match &begin.kind {
            LoopKind::Repeat(times) => match language {
                Language::Python => format!("for {item} in range({times})"),
                Language::Rust => format!("for {item} in (0..{times}).map(f64::from)"),
                Language::Cpp | Language::Csharp | Language::Js => {
                    let start = if language == Language::Js { "let" } else { "double" };
                    format!("for ({start} {item} = 0; {item} < {times}; {item}++)")
                }
            },
            LoopKind::Each(_) => {
                let pattern = language.pick(["@", "(@)", "[@]", "@", "[@]"]);
                let item = if is_direct && members > 1 {
                    pattern.replace('@', &item)
                } else {
                    item.clone()
                };
                match language {
                    Language::Python | Language::Rust => format!("for {item} in {list}"),
                    Language::Cpp => format!("for (auto {item} : {list})"),
                    Language::Csharp => format!("foreach (var {item} in {list})"),
                    Language::Js => format!("for (const {item} of {list})"),
                }
            }
        };

        self.step = "";
        let part = |(nth, &name): (usize, &Name)| {
            let value = match (members, names.len()) {
                (1, 1) => item.clone(),
                (1, _) => format!("{item}.{}", ["x", "y", "z"][nth]),
                _ => self.writer.member(&item, nth),
            };
            self.assignment(name, value, String::new(), Vec::new())
        };
        let mut body: Vec<_> = names.iter().enumerate().filter(|_| !is_direct).map(part).collect();
        body.extend(self.sequence(at + 1..begin.end));
        self.step = "";
        let binds = if is_direct { names } else { Vec::new() };
        vec![self.statement(Kind::For { head, binds, body }, reads(begin))]
    }

    fn list(&self, source: &Source) -> String {
        let language = self.style.language;
        match source {
            Source::Input(name) if language == Language::Rust => {
                self.writer.name(name) + ".iter().copied()"
            }
            Source::Input(name) => self.writer.name(name),
            Source::Edges(names) => {
                let names =
                    names.iter().map(|name| self.writer.name(name)).collect::<Vec<_>>().join(", ");
                if language == Language::Rust {
                    format!("edges(&[{names}])")
                } else {
                    format!("edges({names})")
                }
            }
            Source::Written(items) => {
                let item = |members: &Vec<Formula>| {
                    language.tuple(members.iter().map(|it| self.writer.code(it.tree())).collect())
                };
                let items = items.iter().map(item).collect::<Vec<_>>().join(", ");
                language.pick(["[@]", "[@]", "{@}", "new[] { @ }", "[@]"]).replace('@', &items)
            }
        }
    }
}
