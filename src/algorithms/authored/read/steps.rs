//! Reads the steps and loops of an algorithm file, in the order in which they run.

use foldhash::HashMap;

use super::{Library, calls};
use crate::{
    algorithms::authored::{
        names::{Names, Origin},
        program::{
            DONE, Exit, KIND, Loop, LoopKind, Name, Op, Step, Target, UNDEFINED, outside_loops,
        },
    },
    explain::{StepSpec, Subject, Timing},
    formula::{self, Assignment, Binding, Formula, Sequence, Template, Type},
    input::{
        Inputs, limits,
        node::{Node, Record},
        problem::{Problem, Problems},
        text::{brief, capitalised, inert_line, intern, suggest},
    },
    sketch::{self, Context, Sketch},
};

pub const STEP_FIELDS: &[&str] = &[
    "id", "title", "work", "test", "yes", "no", "then", "question", "say", "say_yes", "say_no",
    "draw", "look", "call", "is",
];
const EACH_FIELDS: &[&str] = &["item", "of", "steps", "noun", "draw"];
const REPEAT_FIELDS: &[&str] = &["times", "steps", "item", "noun", "draw"];
#[cfg(test)]
pub const LOOP_FIELDS: [&[&str]; 2] = [EACH_FIELDS, REPEAT_FIELDS];
pub const EXITS: &[&str] =
    &["Next", "Stop", "Goto(\"id\")", "Answer(\"word\")", "Answer(\"word\", [\"t\"])"];

pub struct Reader<'a> {
    inputs: &'a Inputs,
    library: Library<'a>,
    pub ops: Vec<Op>,
    pub specs: Vec<StepSpec>,
    pub names: Names,
    /// The names that some answer holds.
    pub answered: Vec<Name>,
    /// See [`Program::targets`](crate::algorithms::authored::program::Program::targets).
    pub targets: HashMap<Name, Target>,
    /// The `Goto`s whose step has not come yet.
    jumps: Vec<Jump>,
    /// The names that some line assigns, anywhere in the file.
    assigned: Vec<Name>,
    /// The loops that are open, the innermost last.
    open: Vec<OpenLoop>,
}

/// A `Goto` that waits for its step.
struct Jump {
    to: Name,
    /// The indices at which the loops around it begin, the outermost first.
    within: Vec<usize>,
    /// What to say if its step never comes, or is in another loop.
    refusal: Problem,
}

struct OpenLoop {
    /// The index of its [`Op::Begin`].
    begin: usize,
    noun: Name,
    items: Vec<Name>,
    /// How many values were in scope when it began.
    in_scope: usize,
}

impl<'a> Reader<'a> {
    pub fn read(
        record: &Record<'_>,
        inputs: &'a Inputs,
        names: Names,
        library: Library<'a>,
        problems: &mut Problems,
    ) -> Option<Self> {
        let mut reader = Self {
            inputs,
            library,
            names,
            ops: Vec::new(),
            specs: Vec::new(),
            answered: Vec::new(),
            targets: HashMap::default(),
            jumps: Vec::new(),
            assigned: Vec::new(),
            open: Vec::new(),
        };
        problems.keep(reader.look_ahead(record, &mut 0))?;
        reader.list(record, problems)?;
        if !reader.ops.last().and_then(Op::as_step).is_some_and(always_answers) {
            reader.add_final_step();
        }
        reader.jumps.drain(..).for_each(|jump| problems.push(jump.refusal));
        reader.give_nouns_outside_loops();
        Some(reader)
    }

    /// A first pass that collects the names which are assigned and answered anywhere in the file. The
    /// error messages and the colours of earlier steps depend on them. It also limits the `count` of
    /// steps and loops.
    fn look_ahead(&mut self, record: &Record<'_>, count: &mut usize) -> Result<(), Problem> {
        for node in record.get("steps").and_then(|steps| steps.list().ok()).unwrap_or_default() {
            *count += 1;
            if *count > limits::ALGORITHM_SIZE {
                let message = format!(
                    "this algorithm is over the limit of {} steps and loops",
                    limits::ALGORITHM_SIZE
                );
                return Err(node.name().error(message, "use a loop for what repeats"));
            }
            let Some(inner) = node.unchecked_record() else { continue };
            let lines = inner.get("work").and_then(|work| work.list().ok()).unwrap_or_default();
            self.assigned
                .extend(lines.into_iter().take(limits::WORK_LINES).filter_map(Assignment::target));
            let exits = ["yes", "no", "then"]
                .into_iter()
                .filter_map(|field| inner.get(field)?.choice(EXITS).ok());
            // Of the exits, only `Answer("word", [names])` has a second value.
            let lists = exits.filter_map(|(_, values)| values.get(1)?.list().ok());
            for name in lists.flatten().take(limits::ALGORITHM_SIZE) {
                let name = name.text().ok().map(|name| intern(&name));
                self.answered.extend(name.filter(|name| !self.answered.contains(name)));
            }
            self.look_ahead(&inner, count)?;
        }
        Ok(())
    }

    /// Reads the `steps` of the file or of a loop.
    fn list(&mut self, record: &Record<'_>, problems: &mut Problems) -> Option<()> {
        let example = "Step(id: \"gap\", work: [\"v = B - A\"])";
        let nodes =
            record.required("steps", &format!("[{example}]"), problems, |node| {
                match node.list()? {
                    none if none.is_empty() => Err(node.error(
                        "there is no step in this list",
                        format!("add one, like {example}"),
                    )),
                    nodes => Ok(nodes),
                }
            })?;
        for node in nodes {
            match node.name().written() {
                _ if problems.is_full() => return None,
                // Reading stops at a broken loop, or every use of its item would be reported too.
                name @ ("Each" | "Repeat") => self.read_loop(node, name, problems)?,
                "Step" | "" => self.step(node, problems)?,
                other => {
                    let help = suggest(other, ["Step", "Each", "Repeat"]);
                    problems.push(
                        node.name().error(format!("`{}` is no step or loop", brief(other)), help),
                    );
                    return None;
                }
            }
        }
        Some(())
    }

    fn read_loop(&mut self, node: Node<'_>, name: &str, problems: &mut Problems) -> Option<()> {
        let is_each = name == "Each";
        let record =
            node.record(name, if is_each { EACH_FIELDS } else { REPEAT_FIELDS }, problems)?;
        let types = |name: &str| self.names.type_of(name, &self.assigned);
        let (kind, binding, noun) = if is_each {
            let sequence = record.required("of", "\"walls\"", problems, |node| {
                Sequence::read(node, self.inputs, &types)
            })?;
            let binding = record.required("item", "\"(A, B)\"", problems, |node| {
                Binding::read(node, &sequence.shape)
            })?;
            let noun = sequence.noun().unwrap_or("item");
            (LoopKind::Each(sequence), Some(binding), noun)
        } else {
            let times = record.required("times", "20", problems, |node| node.number(limits::times));
            let counter =
                record.optional("item", problems, |node| Binding::read(node, &[Type::Number]));
            (LoopKind::Repeat(times.unwrap_or(0)), counter, "round")
        };
        for &(name, kind) in binding.iter().flat_map(|binding| &binding.0) {
            let defined = self.names.define(name, kind, Origin::Item);
            problems.keep(
                defined.map_err(|problem| {
                    record.get("item").unwrap_or(node).find(name).blame(problem)
                }),
            )?;
        }
        let noun = record.optional("noun", problems, read_noun).unwrap_or(noun);
        let items = binding.iter().flat_map(Binding::names).collect();
        let begin = self.ops.len();
        self.open.push(OpenLoop { begin, noun, items, in_scope: self.names.in_scope.len() });

        // `Op::Begin` needs the index of the loop's end, so a placeholder stands in until that is
        // known.
        self.ops.push(Op::End);
        self.list(&record, problems)?;
        let (draw, end) = (self.sketch(&record, problems), self.ops.len());
        let too_long = node.name().blame(limits::run_too_long());
        self.ops[begin] = Op::Begin(Box::new(Loop { kind, binding, noun, draw, end, too_long }));
        self.ops.push(Op::End);
        self.names.in_scope.truncate(self.open.pop()?.in_scope);
        Some(())
    }

    fn step(&mut self, node: Node<'_>, problems: &mut Problems) -> Option<()> {
        let record = node.record("Step", STEP_FIELDS, problems)?;
        let id =
            record.required("id", "\"gap\"", problems, |node| self.id(node)).unwrap_or_default();
        self.resolve_jumps_to(id);
        let mut step = Step { known: self.names.in_scope.clone(), ..Step::new(id) };
        if let Some(node) = record.get("call") {
            // Reading stops at a broken call, or every use of its values would be reported too.
            self.call(&record, node, &mut step, problems)?;
        } else if let Some(node) = record.get("is") {
            problems.push(node.error("`is` needs a call", "add `call:`, or write a `test:`"));
        }
        for line in record.optional("work", problems, formula::lines).unwrap_or_default() {
            self.line(line, &mut step, problems);
        }

        let types = |name: &str| self.names.type_of(name, &self.assigned);
        step.test = record
            .optional("test", problems, |node| Formula::read_as(node, &[Type::Truth], &types));
        let mut text = |field| Template::read(record.get(field)?, &types, problems);
        step.question = text("question");
        step.say = text("say");
        step.say_no = text("say_no");
        step.say_yes = text("say_yes");
        [step.no, step.yes] = self.exits(&record, problems);
        let types = |name: &str| self.names.type_of(name, &self.assigned);
        step.title = record
            .optional("title", problems, Node::text)
            .map_or(step.title, |title| inert_line(&title));
        step.look = record.optional("look", problems, |node| sketch::look(node, &types));
        step.draw = self.sketch(&record, problems);

        let answered = step.exits().into_iter().flat_map(Exit::answered);
        let used: Vec<_> =
            step.test.iter().flat_map(Formula::names).chain(answered.copied()).collect();
        step.recalled.extend(self.recall(&used));
        step.cost += step.test.as_ref().map_or(0, Formula::size);
        self.push(step);
        Some(())
    }

    fn call(
        &mut self,
        record: &Record<'_>,
        node: Node<'_>,
        step: &mut Step,
        problems: &mut Problems,
    ) -> Option<()> {
        let types = |name: &str| self.names.type_of(name, &self.assigned);
        let call = problems.keep(calls::read(record, node, self.library, &types))?;
        let used: Vec<_> = call.arguments.iter().flat_map(Formula::names).collect();
        step.recalled.extend(self.recall(&used));
        for &name in &call.gives {
            let defined = self.assign(name, call.program.type_of(name), step);
            problems.keep(defined.map_err(|problem| node.blame(problem)));
        }
        step.cost += call.arguments.iter().map(Formula::size).sum::<usize>();
        step.call = Some(call);
        Some(())
    }

    /// Reads a step's exits as `[no, yes]`, and notes each `Goto` among them.
    fn exits(&mut self, record: &Record<'_>, problems: &mut Problems) -> [Exit; 2] {
        let has_test = record.get("test").or(record.get("is")).is_some();
        let forbidden =
            if has_test { &["then"][..] } else { &["yes", "no", "question", "say_yes", "say_no"] };
        let misplaced = forbidden.iter().find_map(|field| Some((field, record.get(field)?)));
        // A misspelt `test` has been reported already, and is the real mistake.
        if let Some((field, node)) = misplaced.filter(|_| !record.is_misspelt("test")) {
            problems.push(match has_test {
                true => node.error("`then` is for a step without a test", "write `yes:` or `no:`"),
                false => node.error(
                    format!("`{field}` needs a test"),
                    "add `test:`; without one, a step has `then:` and `say:`",
                ),
            });
        }
        let fields = ["no", if has_test { "yes" } else { "then" }];
        let exits = fields.map(|field| {
            record.optional(field, problems, |node| self.exit(node)).unwrap_or_default()
        });
        for (field, exit) in fields.iter().zip(&exits) {
            if let (Exit::Goto(to), Some(node)) = (exit, record.get(field)) {
                let message = format!("no step `{}` can be reached from here", brief(to));
                let help = "Goto takes the id of a later step, and cannot enter a loop";
                let within = self.open.iter().map(|open| open.begin).collect();
                self.jumps.push(Jump { to, within, refusal: node.error(message, help) });
            }
        }
        exits
    }

    /// Resolves the `Goto`s that name the step which is read next. A `Goto` may leave loops but not
    /// enter one, so it must be within every loop that the step is in.
    fn resolve_jumps_to(&mut self, id: Name) {
        let here: Vec<_> = self.open.iter().map(|open| open.begin).collect();
        self.jumps.retain(|jump| jump.to != id || !jump.within.starts_with(&here));
        self.targets.insert(id, Target { index: self.ops.len(), depth: here.len() });
    }

    fn line(&mut self, node: Node<'_>, step: &mut Step, problems: &mut Problems) {
        let line =
            problems.keep(Assignment::read(node, &|name| self.names.type_of(name, &self.assigned)));
        // A name is defined even if its formula is wrong, so that its uses are not reported too.
        let Some(name) = line.as_ref().map(|line| line.name).or_else(|| Assignment::target(node))
        else {
            return;
        };
        step.recalled.extend(
            self.recall(&line.iter().flat_map(|line| line.formula.names()).collect::<Vec<_>>()),
        );
        let defined =
            self.assign(name, line.as_ref().map_or(Type::Any, |line| line.formula.kind), step);
        problems.keep(defined.map_err(|problem| node.find(name).blame(problem)));
        step.cost += line.as_ref().map_or(0, |line| line.formula.size());
        step.work.extend(line);
    }

    fn assign(&mut self, name: Name, kind: Type, step: &mut Step) -> Result<(), Problem> {
        let outside =
            self.open.last().map_or(&[][..], |open| &self.names.in_scope[..open.in_scope]);
        if outside.contains(&name) {
            step.outer_assigned.push(name);
        }
        self.names.define(name, kind, Origin::Work)
    }

    fn recall(&mut self, names: &[Name]) -> Vec<Name> {
        let items: Vec<_> = self.open.iter().flat_map(|open| open.items.clone()).collect();
        self.names.recall(names, &items)
    }

    fn sketch(&self, record: &Record<'_>, problems: &mut Problems) -> Sketch {
        let types = |name: &str| self.names.type_of(name, &self.assigned);
        let palette = |name: &str| self.names.role(name, &self.answered);
        Sketch::read(
            record,
            "draw",
            Context { inputs: self.inputs, types: &types, later_types: &types, palette: &palette },
            problems,
        )
    }

    fn id(&self, node: Node<'_>) -> Result<Name, Problem> {
        let id = node.text()?;
        if id.is_empty()
            || id.contains(char::is_whitespace)
            || id.chars().count() > limits::NAME_LENGTH
        {
            return Err(node.error(
                "an id is one short word",
                "write it like \"first_wall\"; longer words go in `title`",
            ));
        }
        if self.specs.iter().any(|step| step.id == id) {
            return Err(node.error(format!("two steps have the id `{id}`"), "give each its own"));
        }
        Ok(intern(&id))
    }

    fn exit(&self, node: Node<'_>) -> Result<Exit, Problem> {
        let (form, values) = node.choice(EXITS)?;
        let name = |node: Node<'_>| {
            let name = intern(&node.text()?);
            let is_formula = || {
                Problem::new(
                    "an answer holds names, not formulas",
                    "work it out in `work`, and name it here",
                )
            };
            let known = formula::name(name)
                .map_err(|_| is_formula())
                .and_then(|_| self.names.type_of(name, &self.assigned));
            known.map(|_| name).map_err(|problem| node.blame(problem))
        };
        match form {
            "Next" | "Stop" if self.open.is_empty() => Err(node.error(
                format!("{form} is outside any loop"),
                "leave it out to go on, or end the run with Answer(\"word\")",
            )),
            "Next" => Ok(Exit::Next),
            "Stop" => Ok(Exit::Stop),
            "Goto" => Ok(Exit::Goto(intern(&values[0].text()?))),
            // `choice` lets no other form through than `Answer`.
            _ => match inert_line(values[0].text()?.trim()) {
                word if word.is_empty()
                    || word == UNDEFINED
                    || word.chars().count() > limits::NAME_LENGTH =>
                {
                    let help = format!(
                        "write a few words, such as \"hit\"; `{UNDEFINED}` is the answer of a run that breaks off"
                    );
                    Err(values[0].error("this cannot be an answer", help))
                }
                word => {
                    let names = values.get(1).map_or(Ok(Vec::new()), |list| {
                        list.list()?.into_iter().map(name).collect()
                    })?;
                    Ok(Exit::Answer(intern(&word), names))
                }
            },
        }
    }

    /// Adds the step that a run comes to if no other has answered.
    fn add_final_step(&mut self) {
        let mut id = DONE.to_owned();
        while self.specs.iter().any(|step| step.id == id) {
            id.push('_');
        }
        let yes = Exit::Answer(DONE, Vec::new());
        self.push(Step { yes, known: self.names.in_scope.clone(), ..Step::new(intern(&id)) });
    }

    /// Gives a noun to the steps that are in no loop, now that all the loops are known.
    fn give_nouns_outside_loops(&mut self) {
        let steps = (0..self.ops.len()).filter(|&index| matches!(self.ops[index], Op::Step(_)));
        for (spec, index) in self.specs.iter_mut().zip(steps).filter(|(it, _)| it.nouns.is_empty())
        {
            spec.nouns.push(outside_loops(&self.ops, index).noun);
        }
    }

    fn push(&mut self, step: Step) {
        let answers = step.exits().into_iter().any(|exit| matches!(exit, Exit::Answer(..)));
        self.specs.push(StepSpec {
            id: step.id,
            nouns: Vec::from_iter(self.open.last().map(|open| open.noun)),
            values: step.assigns().chain(answers.then_some(KIND)).collect(),
            timing: Timing::InTurn,
        });
        self.ops.push(Op::Step(Box::new(step)));
    }
}

/// Whether a step ends the run whichever way it goes.
fn always_answers(step: &Step) -> bool {
    let [no, yes] = step.exits().map(|exit| matches!(exit, Exit::Answer(..)));
    yes && (no || !step.decides())
}

/// A loop's noun. It must be a valid name, so that a lesson's page can refer to `Wall(0)`.
fn read_noun(node: Node<'_>) -> Result<Name, Problem> {
    match formula::name(&node.text()?).map_err(|problem| node.blame(problem))? {
        noun if Subject::UNNUMBERED.contains(&noun) => {
            Err(node.error(format!("`{noun}` is taken"), "choose another noun"))
        }
        noun => Ok(noun),
    }
}

impl Step {
    /// A step that does nothing, with a title made from its id.
    fn new(id: Name) -> Self {
        Self { id, title: capitalised(&id.replace(['_', '.'], " ")), cost: 1, ..Self::default() }
    }
}
