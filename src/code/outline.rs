//! Steps and loops as statements.

mod loops;

use std::ops::Range;

use super::{
    Form, Function, Language,
    expression::{Writer, negated},
    language::quoted,
    names::{Names, identifier},
    scopes,
    syntax::{Kind, Statement},
};
use crate::{
    algorithms::authored::program::{Call, Exit, Name, Op, Program, Step},
    formula::{self, Expr, Formula, Type},
    input::text::intern,
};

pub struct Style {
    pub language: Language,
    pub form: Form,
    /// Goes before the name of each value that is noted, where several functions note theirs.
    pub prefix: String,
}

struct Outliner<'a> {
    writer: Writer<'a>,
    style: &'a Style,
    jumps: Vec<Jump>,
    /// The flag of each step that is jumped to, if the jumps cannot be written as nested `if`s.
    flags: Vec<(usize, String)>,
    /// The step that statements are being made for.
    step: Name,
}

/// A `Goto`, by the indices of its two steps.
#[derive(Clone, Copy)]
struct Jump {
    from: usize,
    to: usize,
}

/// A test in code, for when it fails and for when it passes, each with a starter's hint.
type Test = [(String, String); 2];

/// The function's statements, and how it writes its names.
pub fn body<'a>(program: &'a Program, style: &'a Style) -> (Vec<Statement>, Writer<'a>) {
    let mut writer = Writer { language: style.language, program, names: Names::of(program) };
    let jumps = jumps(program);
    let mut flags: Vec<(usize, String)> = Vec::new();
    if !are_nested(program, &jumps) {
        for Jump { to, .. } in &jumps {
            if flags.iter().all(|(known, _)| known != to) {
                let id = program.stretch(*to).next().map_or("", |step| step.id);
                flags.push((*to, writer.names.fresh(&format!("skip_to_{id}"))));
            }
        }
    }
    let mut outliner = Outliner { writer, style, jumps, flags, step: "" };
    let mut statements = outliner.sequence(0..program.ops.len());
    scopes::declare(&mut statements, &outliner.writer);
    (statements, outliner.writer)
}

fn placeholder(kind: Type, language: Language) -> String {
    if Type::POINTS.contains(&kind) { "TODO_VECTOR".into() } else { language.filled(kind, "TODO") }
}

fn jumps(program: &Program) -> Vec<Jump> {
    let exits = program.ops.iter().enumerate().flat_map(|(from, op)| match op {
        Op::Step(step) => step.exits.iter().map(|exit| (from, exit)).collect(),
        Op::Begin(_) | Op::End => Vec::new(),
    });
    let jump = |(from, exit): (usize, &Exit)| match exit {
        Exit::Goto(id) => Some(Jump { from, to: program.targets[id].0 }),
        _ => None,
    };
    exits.filter_map(jump).collect()
}

/// Whether no jump leaves a loop or crosses another, so that each can wrap what it skips in an `if`.
fn are_nested(program: &Program, jumps: &[Jump]) -> bool {
    let leaves = |jump: &Jump| {
        (0..jump.from)
            .filter_map(|at| program.loop_at(at))
            .any(|it| (jump.from..jump.to).contains(&it.end))
    };
    let cross = |a: &Jump, b: &Jump| a.from <= b.from && b.from < a.to && a.to < b.to;
    jumps.iter().all(|a| !leaves(a) && jumps.iter().all(|b| !cross(a, b)))
}

impl Outliner<'_> {
    fn statement(&self, kind: Kind, reads: Vec<Name>) -> Statement {
        Statement { step: self.step, kind, reads }
    }

    fn line(&self, code: String, reads: Vec<Name>) -> Statement {
        self.statement(Kind::Line(code), reads)
    }

    fn branch(&self, test: String, then: Vec<Statement>) -> Statement {
        let kind = Kind::If { test, hint: String::new(), then, otherwise: Vec::new() };
        self.statement(kind, Vec::new())
    }

    fn flag(&self, to: usize) -> Option<&str> {
        self.flags.iter().find(|(own, _)| *own == to).map(|(_, flag)| flag.as_str())
    }

    /// The steps and loops in a range that holds each loop whole.
    fn sequence(&mut self, range: Range<usize>) -> Vec<Statement> {
        let (program, language) = (self.writer.program, self.style.language);
        let (mut all, mut at) = (Vec::new(), range.start);
        // The flags that skip the statements in `held`.
        let (mut skipping, mut held): (Vec<usize>, _) = (Vec::new(), Vec::new());
        let mut declared = Vec::new();
        while at < range.end {
            let (next, mut statements) = match &program.ops[at] {
                Op::Step(step) => self.step(step, at, range.end),
                Op::Begin(begin) => (begin.end + 1, self.repetition(begin, at)),
                Op::End => (at + 1, Vec::new()),
            };
            let mut raised: Vec<_> = self
                .jumps
                .iter()
                .filter(|it| (at..next).contains(&it.from))
                .map(|it| it.to)
                .collect();
            raised.retain(|&to| to >= next && self.flag(to).is_some());
            raised.sort_unstable();
            raised.dedup();
            for &to in &raised {
                let flag = self.flag(to).unwrap_or_default().to_owned();
                if to < range.end && !declared.contains(&to) {
                    declared.push(to);
                    let start = language.pick(["", "let mut ", "bool ", "bool ", "let "]);
                    let line =
                        self.line(format!("{start}{flag} = {}", language.truth(false)), Vec::new());
                    all.push(line);
                } else if to >= range.end && next > at + 1 {
                    statements.push(self.branch(flag, vec![self.line("break".into(), Vec::new())]));
                }
            }
            held.extend(statements);
            let mut now: Vec<_> = skipping
                .iter()
                .chain(&raised)
                .copied()
                .filter(|&to| next < to && to < range.end)
                .collect();
            now.sort_unstable();
            now.dedup();
            if skipping.is_empty() {
                all.append(&mut held);
            } else if now != skipping || !raised.is_empty() {
                let [not, and] =
                    if language == Language::Python { ["not ", " and "] } else { ["!", " && "] };
                let unset = skipping
                    .iter()
                    .map(|&to| format!("{not}{}", self.flag(to).unwrap_or_default()));
                all.push(
                    self.branch(unset.collect::<Vec<_>>().join(and), std::mem::take(&mut held)),
                );
            }
            (skipping, at) = (now, next);
        }
        all
    }

    /// Also returns the index to go on from, which is beyond the steps that it wraps in an `if`.
    fn step(&mut self, step: &Step, at: usize, end: usize) -> (usize, Vec<Statement>) {
        self.step = step.id;
        let mut all = vec![self.statement(Kind::Comment(step.title.clone()), Vec::new())];
        let (mut given, mut test) = (Vec::new(), step.test.as_ref().map(|it| self.test(it.tree())));
        if let Some(call) = &step.call {
            test = self.call(call, &mut all, &mut given);
        }
        for line in &step.work {
            let (formula, kind) = (&line.formula, line.formula.kind);
            // A constant is where a loop starts from, and nothing to work out.
            let (value, hint) =
                match self.style.form == Form::Starter && !formula.names().is_empty() {
                    true => (placeholder(kind, self.style.language), self.hint(formula.tree())),
                    false => (self.writer.code(formula.tree()), String::new()),
                };
            all.push(self.assignment(line.name, value, hint, formula.names()));
        }
        all.extend(
            step.work
                .iter()
                .filter(|it| !it.formula.names().is_empty())
                .filter_map(|line| self.note(line.name)),
        );

        let skips_to = step.exits.iter().find_map(|exit| match exit {
            Exit::Goto(id) if self.flags.is_empty() => Some(self.writer.program.targets[id].0),
            _ => None,
        });
        let [mut no, mut yes] = [0, 1].map(|way| match (&step.exits[way], skips_to) {
            (Exit::On, Some(to)) if test.is_some() => {
                let skipped = self.sequence(at + 1..to);
                self.step = step.id;
                skipped
            }
            (exit, _) => self.exit(exit, end),
        });
        yes.splice(0..0, given);
        let next = skips_to.unwrap_or(at + 1);
        let Some([fails, passes]) = test else {
            all.append(&mut yes);
            return (next, all);
        };
        // The way out goes first, so that the rest needs no `else`.
        let leaves =
            |way: usize| matches!(step.exits[way], Exit::Answer(..) | Exit::Next | Exit::Stop);
        let mut after = Vec::new();
        let ((test, hint), then, otherwise) = match (leaves(0), leaves(1)) {
            (true, _) => {
                after = yes;
                (fails, no, Vec::new())
            }
            (false, true) => {
                after.append(&mut no);
                (passes, yes, no)
            }
            _ if yes.is_empty() => (fails, no, yes),
            _ => (passes, yes, no),
        };
        let reads = step.test.iter().flat_map(Formula::names).collect();
        if !then.is_empty() {
            all.push(self.statement(Kind::If { test, hint, then, otherwise }, reads));
        }
        all.append(&mut after);
        (next, all)
    }

    /// The formula as mathematics, with the names that its values have in the code.
    fn hint(&self, formula: &Expr) -> String {
        let renamed = |expr: &Expr| {
            Some(Expr::made(formula::Op::Name(intern(&self.writer.name(expr.name()?))), Vec::new()))
        };
        formula.rewritten(&renamed).maths()
    }

    fn test(&self, test: &Expr) -> Test {
        [negated(test), test.clone()].map(|it| match self.style.form {
            Form::Starter => {
                (self.style.language.truth(false).into(), format!("TODO: {}", self.hint(&it)))
            }
            Form::Solution | Form::Noted => (self.writer.code(&it), String::new()),
        })
    }

    /// Adds the call to `all`, and to `given` what takes the values out of its answer.
    fn call(
        &mut self,
        call: &Call,
        all: &mut Vec<Statement>,
        given: &mut Vec<Statement>,
    ) -> Option<Test> {
        let language = self.style.language;
        let arguments: Vec<_> =
            call.arguments.iter().map(|it| self.writer.code(it.tree())).collect();
        let code = format!("{}({})", identifier(call.name), arguments.join(", "));
        let reads = call.arguments.iter().flat_map(Formula::names).collect();
        if Function::plain(&call.program).is_some() {
            all.push(self.assignment(call.gives[0], code, String::new(), reads));
            all.extend(self.note(call.gives[0]));
            return None;
        }
        let answer =
            self.writer.names.fresh(&format!("{}_answer", call.name.trim_end_matches("_test")));
        let start = language.pick(["", "let ", "Answer ", "Answer ", "const "]);
        all.push(self.line(format!("{start}{answer} = {code}"), reads));
        let field = |&name: &Name| {
            self.assignment(
                name,
                format!("{answer}.{}", identifier(name)),
                String::new(),
                Vec::new(),
            )
        };
        given.extend(call.gives.iter().map(field));
        given.extend(call.gives.iter().filter_map(|name| self.note(name)));
        let signs = if language == Language::Js { ["!==", "==="] } else { ["!=", "=="] };
        call.word.map(|word| {
            signs.map(|sign| (format!("{answer}.kind {sign} {}", quoted(word)), String::new()))
        })
    }

    fn assignment(&self, name: Name, value: String, hint: String, reads: Vec<Name>) -> Statement {
        let target = self.writer.name(name);
        self.statement(Kind::Assign { name, target, value, hint }, reads)
    }

    fn note(&self, name: Name) -> Option<Statement> {
        let label = quoted(&format!("{}{name}", self.style.prefix));
        let code = format!("note({label}, {})", self.writer.name(name));
        (self.style.form != Form::Solution).then(|| self.line(code, vec![name]))
    }

    /// `end` is where the sequence that the step is in ends.
    fn exit(&self, exit: &Exit, end: usize) -> Vec<Statement> {
        let word = |word: &str| self.line(word.into(), Vec::new());
        match exit {
            Exit::On => Vec::new(),
            Exit::Next => vec![word("continue")],
            Exit::Stop => vec![word("break")],
            Exit::Goto(id) => {
                let (to, yes) =
                    (self.writer.program.targets[id].0, self.style.language.truth(true));
                let Some(flag) = self.flag(to) else { return Vec::new() };
                [word(&format!("{flag} = {yes}"))]
                    .into_iter()
                    .chain((to >= end).then(|| word("break")))
                    .collect()
            }
            Exit::Answer(kind, names) => {
                vec![self.line(format!("return {}", self.answer(kind, names)), names.clone())]
            }
        }
    }

    fn answer(&self, word: Name, names: &[Name]) -> String {
        let program = self.writer.program;
        if Function::plain(program).is_some() {
            return self.writer.name(names[0]);
        }
        let answers = program.answers().unwrap_or_default();
        let fields = answers.iter().filter(|(own, _)| *own == word).flat_map(|(_, fields)| *fields);
        let mut pairs: Vec<_> = fields
            .zip(names)
            .map(|(field, name)| (identifier(field), self.writer.name(name)))
            .collect();
        pairs.dedup();
        // C++ wants them in the order of the struct, which is that of the alphabet.
        if self.style.language == Language::Cpp {
            pairs.sort();
        }
        let pair = |(field, value): &(String, String)| match self.style.language {
            Language::Python => format!(", {field}={value}"),
            Language::Rust | Language::Js if field == value => format!(", {field}"),
            Language::Rust | Language::Js => format!(", {field}: {value}"),
            Language::Cpp => format!(", .{field} = {value}"),
            Language::Csharp => format!(", {field} = {value}"),
        };
        let (word, pairs) = (quoted(word), pairs.iter().map(pair).collect::<String>());
        match self.style.language {
            Language::Python => format!("Answer({word}{pairs})"),
            Language::Rust => format!("Answer {{ kind: {word}{pairs}, ..Answer::default() }}"),
            Language::Cpp => format!("{{.kind = {word}{pairs}}}"),
            Language::Csharp => format!("new Answer {{ kind = {word}{pairs} }}"),
            Language::Js => format!("{{ kind: {word}{pairs} }}"),
        }
    }
}
