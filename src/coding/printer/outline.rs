//! Steps, `If`s and loops as statements.
//!
//! The code has no `goto`. Where it can, a `Goto` becomes an `if` around the steps that it skips.
//! Otherwise it sets a flag such as `skip_to_end`, and those steps run only while the flag is
//! unset.

mod calls;
mod jumps;
mod loops;
mod signature;
mod work;

use std::collections::{BTreeMap, BTreeSet};

use super::{
    BuiltIn, Form, Language,
    module::Module,
    scopes,
    syntax::{self, Construct, Statement},
    trees::{constant, is_infinity, names_in, negated, node},
    writer::Writer,
};
use crate::{
    language::{
        formula::{Expr, Formula, Function, Op, Precedence, Term, Type},
        program::{Exit, Help, Loop, Name, Node, Step},
    },
    source::text::intern,
};

const LARGEST_TOLERANCE: f64 = 1e-3;

struct Outliner<'a> {
    writer: Writer<'a>,
    form: Form,
    /// Whether the function calls itself, directly or not.
    recurs: bool,
    /// The flag of each step that is jumped to by one, by the step's id.
    flags: BTreeMap<Name, Name>,
    /// The loops around what is being written, the innermost last.
    loops: Vec<&'a Loop>,
    /// The variable in which C++17 puts an answer together.
    answer: String,
    /// The step that statements are being made for.
    step: Name,
}

/// The condition of an `if` or a `while`, with the hint that stands beside it in a starter.
struct Condition {
    code: String,
    hint: String,
    reads: Vec<Name>,
}

/// The statements of the module's function at `index`, and how it writes its names.
pub fn body(module: &Module, index: usize, form: Form) -> (Vec<Statement>, Writer<'_>) {
    let mut writer = Writer::new(module, index);
    let (program, mut flags) = (writer.program, BTreeMap::new());
    for id in jumps::flagged(&program.body) {
        flags.entry(id).or_insert_with(|| writer.temporary(&format!("skip_to_{id}"), Type::Truth));
    }
    let (answer, recurs) = (writer.names.fresh("answer"), module.callees(index).contains(&index));
    let mut outliner =
        Outliner { writer, form, recurs, flags, loops: Vec::new(), answer, step: "" };
    let mut statements = match form {
        Form::Starter(Help::Signature) => outliner.bare_signature(),
        _ => outliner.own_copies().into_iter().chain(outliner.sequence(&program.body)).collect(),
    };
    // A jump to just after its loop is a plain `break`.
    for &flag in outliner.flags.values() {
        if !scopes::is_read(&statements, flag) {
            scopes::forget(&mut statements, flag);
        }
    }
    scopes::declare(&mut statements, &outliner.writer);
    scopes::unpack(&mut statements, module.language);
    (statements, outliner.writer)
}

/// Writes each function of a new module once, to find out what it uses.
pub fn with_uses(mut module: Module) -> Module {
    let uses = |index| body(&module, index, Form::Solution).1.into_uses();
    module.uses = (0..module.functions.len()).map(uses).collect();
    module
}

/// The solution's code for the steps whose ids are chosen by `is_shown`, without comments.
pub fn excerpt(module: &Module, is_shown: &dyn Fn(&str) -> bool) -> Vec<String> {
    syntax::excerpt(&body(module, 0, Form::Solution).0, module.language, is_shown)
}

impl<'a> Outliner<'a> {
    fn statement(&self, kind: Construct, reads: Vec<Name>) -> Statement {
        Statement { step: self.step, kind, reads }
    }

    fn line(&self, code: String, reads: Vec<Name>) -> Statement {
        self.statement(Construct::Line(code), reads)
    }

    fn branch(
        &self,
        test: Condition,
        then: Vec<Statement>,
        otherwise: Vec<Statement>,
    ) -> Statement {
        self.statement(
            Construct::If { test: test.code, hint: test.hint, then, otherwise },
            test.reads,
        )
    }

    fn condition(&self, test: &Expr) -> Condition {
        Condition { code: self.writer.code(test), hint: String::new(), reads: names_in(test) }
    }

    /// Whether the step is left to the learner. A starter gives the quiet ones, which are bookkeeping.
    fn is_blank(&self, step: &Step) -> bool {
        self.form.is_starter() && !step.quiet
    }

    /// A step's test, or its opposite. A blank one has `placeholder` in its place.
    fn test(&self, step: &Step, test: &Formula, passes: bool, placeholder: bool) -> Condition {
        let test = self.writer.tree(test);
        let test = if passes { test } else { negated(&test) };
        let written = self.condition(&test);
        if !self.is_blank(step) {
            return written;
        }
        let words = match (&step.question, passes) {
            (None, _) => "when?",
            (_, true) => "if so",
            (_, false) => "if not",
        };
        let hint = format!("TODO: {}", self.hint(&test).unwrap_or(words.into()));
        Condition { code: self.writer.language.truth(placeholder).into(), hint, ..written }
    }

    /// The formula as mathematics, with the names that its values have in the code. The parts that
    /// mathematics would give no clue to, such as those with lists, are code. A starter in words has it only
    /// if it holds a tolerance, which nobody could guess.
    fn hint(&self, formula: &Expr) -> Option<String> {
        let as_code = |expr: &Expr| {
            let is_code = match expr.op {
                Op::Call(Function::Min | Function::Max | Function::Clamp)
                    if expr.kind.is_point() =>
                {
                    true
                }
                Op::Call(Function::Orient) => expr.args.len() == 4,
                Op::Name(_) | Op::Is { .. } | Op::Call(Function::Mod) => true,
                Op::Field(_) if matches!(expr.args[0].kind, Type::Answer { .. }) => true,
                _ => {
                    is_infinity(&expr.op)
                        || expr.args.iter().chain([expr]).any(|it| it.kind.depth() > 0)
                }
            };
            let code = is_code.then(|| self.writer.loose(expr, Precedence::Atom))?;
            Some(Expr::new(Op::Name(intern(&code)), Vec::new()))
        };
        let is_library = self.writer.module.task().is_some();
        let is_tolerance = |it: &Expr| {
            it.constant().is_some_and(|x| 0.0 < x && x <= LARGEST_TOLERANCE)
                || is_library && it.name().is_some_and(|name| BuiltIn::TOLERANCES.contains(&name))
        };
        let mut is_given = self.form == Form::Starter(Help::Formulas);
        formula.visit(&mut |it| is_given |= is_tolerance(it));
        is_given.then(|| formula.rewritten(&as_code).maths())
    }

    /// Starts a step's statements with its title, unless that says no more than the code.
    fn title(&mut self, step: &Step) -> Statement {
        self.step = step.id;
        let is_keyword = ["If", "While"].contains(&step.title.as_str());
        let title = if is_keyword { String::new() } else { step.title.clone() };
        let is_told = self.form == Form::Starter(Help::Words) && !step.quiet;
        let sentences = [
            ("", &step.say),
            ("", &step.question),
            ("If so: ", &step.say_yes),
            ("If not: ", &step.say_no),
        ];
        let told = sentences.into_iter().filter(|_| is_told);
        let words = told.filter_map(|(lead, it)| Some(lead.to_owned() + &it.as_ref()?.unfilled()));
        self.statement(Construct::Comment(title, words.collect()), Vec::new())
    }

    fn leaves_loop(&self, id: Name) -> bool {
        self.loops.last().is_some_and(|innermost| !jumps::holds(&innermost.body, id))
    }

    /// Wraps statements in an `if` that skips them when the flag of one of these targets is set.
    fn unless_flagged(&self, targets: &BTreeSet<Name>, body: Vec<Statement>) -> Option<Statement> {
        let unset = targets.iter().map(|id| negated(&self.writer.variable(self.flags[id])));
        let test = unset.reduce(|a, b| node(Op::And, Type::Truth, vec![a, b]))?;
        Some(self.branch(self.condition(&test), body, Vec::new()))
    }

    /// A block, or a part of one that a jump skips.
    fn sequence(&mut self, nodes: &'a [Node]) -> Vec<Statement> {
        let (mut all, mut at) = (Vec::new(), 0);
        // The targets of the jumps that may be skipping the node at `at`.
        let mut skipping = BTreeSet::new();
        // The statements that will share one `if`, which tests the flags of those jumps.
        let mut guarded = Vec::new();
        let mut declared = BTreeSet::new();
        while at < nodes.len() {
            let (taken, mut statements) = match &nodes[at] {
                Node::Step(step) => self.step(step, &nodes[at + 1..]),
                Node::If { test, then, otherwise } => (0, self.choice(test, then, otherwise)),
                Node::Loop(repeated) => (0, self.repetition(repeated)),
            };
            let next = at + 1 + taken;
            let mut set = jumps::leaving(&nodes[at..next]);
            set.retain(|id| self.flags.contains_key(id));
            for &id in &set {
                let flag = self.flags[id];
                if jumps::place(nodes, id).is_some() && declared.insert(id) {
                    all.push(self.assignment(flag, &constant(Term::Truth(false))));
                } else if self.leaves_loop(id) && matches!(nodes[at], Node::Loop(_)) {
                    // The jump has left an inner loop, and has to leave this one too.
                    let (test, leave) =
                        (self.writer.variable(flag), self.line("break".into(), Vec::new()));
                    statements.push(self.branch(self.condition(&test), vec![leave], Vec::new()));
                }
            }
            guarded.extend(statements);
            let is_ahead =
                |id: &Name| !self.leaves_loop(id) && jumps::place(nodes, id) != Some(next);
            let skipping_next: BTreeSet<_> =
                skipping.union(&set).copied().filter(is_ahead).collect();
            if skipping.is_empty() {
                all.append(&mut guarded);
            } else if skipping_next != skipping || !set.is_empty() || next == nodes.len() {
                all.extend(self.unless_flagged(&skipping, std::mem::take(&mut guarded)));
            }
            (skipping, at) = (skipping_next, next);
        }
        all
    }

    fn choice(&mut self, step: &Step, then: &'a [Node], otherwise: &'a [Node]) -> Vec<Statement> {
        let (then, otherwise) = (self.sequence(then), self.sequence(otherwise));
        let title = self.title(step);
        let test = step.test.as_ref().map(|test| self.test(step, test, true, self.must_end()));
        [title].into_iter().chain(test.map(|it| self.branch(it, then, otherwise))).collect()
    }

    /// Whether a starter would run for ever if all its tests failed.
    fn must_end(&self) -> bool {
        self.recurs || self.loops.iter().any(|it| it.is_endless())
    }

    /// Whether it is a quiet step whose values nothing uses, as the numbers of a sweep's edges are.
    fn is_only_noted(&self, step: &Step) -> bool {
        let is_read = |name| {
            let exits = self.writer.program.steps.iter().flat_map(|it| it.exits());
            let formulas = self.writer.module.functions[self.writer.index].expressions();
            let read = formulas.into_iter().filter_map(Expr::name);
            self.writer.is_input(name)
                || exits.flat_map(Exit::answered).copied().chain(read).any(|it| it == name)
        };
        let only_works = step.call.is_none() && step.exits() == [&Exit::On; 2];
        step.quiet && only_works && !step.assigns().any(is_read)
    }

    /// How many of the `later` nodes it has dealt with, and the step's statements. Those include the
    /// steps that it wraps in an `if`.
    fn step(&mut self, step: &Step, later: &'a [Node]) -> (usize, Vec<Statement>) {
        if self.form == Form::Solution && self.is_only_noted(step) {
            return (0, Vec::new());
        }
        let mut all = vec![self.title(step)];
        let total = self.writer.module.task().and_then(|it| it.total).filter(|it| it.1 == step.id);
        all.extend(total.and_then(|(name, _)| self.note(name)));
        let (is_word, [unpack_no, unpack_yes]) = match &step.call {
            Some(call) => self.call(call, &mut all),
            None => Default::default(),
        };
        // What a built-in task does about rounding is not the learner's work, so it is not reported.
        let is_noted =
            self.writer.module.task().is_none() || !step.quiet || self.is_only_noted(step);
        all.extend(self.work(step, is_noted));

        let nested = jumps::targets(step).find(|id| !self.flags.contains_key(id));
        let goes_on = step.yes == Exit::On || step.decides() && step.no == Exit::On;
        let is_target = |node: &Node| node.step().is_some_and(|it| self.flags.contains_key(it.id));
        let taken = match nested {
            Some(id) => jumps::place(later, id),
            None if goes_on => Some(0),
            // No run comes to the steps before the next one that is jumped to.
            None => later.iter().position(is_target),
        };
        let taken = taken.unwrap_or(later.len());
        let [no, yes] = [(&step.no, unpack_no), (&step.yes, unpack_yes)].map(|(exit, mut all)| {
            let skipped = if *exit == Exit::On && goes_on { &later[..taken] } else { &[] };
            all.extend(self.sequence(skipped));
            self.step = step.id;
            all.extend(self.exit(exit));
            all
        });

        // The way out goes first, so that the rest needs no `else`.
        let [no_leaves, yes_leaves] =
            step.exits().map(|exit| matches!(exit, Exit::Answer(..) | Exit::Next | Exit::Stop));
        let (passes, then, otherwise, after) = if step.test.is_none() && is_word.is_none() {
            (true, Vec::new(), Vec::new(), yes)
        } else if no_leaves {
            (false, no, Vec::new(), yes)
        } else if yes_leaves {
            (true, yes, Vec::new(), no)
        } else if yes.is_empty() {
            (false, no, Vec::new(), Vec::new())
        } else {
            (true, yes, no, Vec::new())
        };
        // Each test of a built-in task misses until it is written, so that the others can be graded.
        let ends = (self.must_end() || self.writer.module.task().is_some())
            && matches!(step.exit(Some(passes)), Exit::Answer(..));
        let condition = match (&step.test, is_word) {
            (Some(test), _) => Some(self.test(step, test, passes, ends)),
            (_, test) => test.map(|it| self.condition(&if passes { it } else { negated(&it) })),
        };
        all.extend(
            condition.filter(|_| !then.is_empty()).map(|it| self.branch(it, then, otherwise)),
        );
        all.extend(after);
        (taken, all)
    }

    fn exit(&self, exit: &Exit) -> Vec<Statement> {
        let line = |code: &str| self.line(code.into(), Vec::new());
        match exit {
            Exit::On => Vec::new(),
            Exit::Next => vec![line("continue")],
            Exit::Stop => vec![line("break")],
            Exit::Goto(id) => {
                let set =
                    self.flags.get(id).map(|it| self.assignment(it, &constant(Term::Truth(true))));
                set.into_iter().chain(self.leaves_loop(id).then(|| line("break"))).collect()
            }
            Exit::Answer(word, names) => self.answer(word, names),
        }
    }

    /// The input lists that are changed here get a copy of their own. C++ takes them by value.
    fn own_copies(&self) -> Vec<Statement> {
        let writer = &self.writer;
        let copy = |&(name, kind): &(Name, Type)| {
            let template = match writer.language {
                Language::Rust if kind.is_list() && !writer.is_slice(name) => "let mut @0 = @1",
                language if language.shares_lists() && writer.changed.contains(name) => "@0 = @1",
                _ => return None,
            };
            let code = writer
                .fill(template, &[&writer.name(name), &writer.copied(&writer.variable(name))]);
            Some(self.line(code, vec![name]))
        };
        writer.program.signature.inputs.iter().filter_map(copy).collect()
    }
}
