//! Reads a page's words, and checks that each name in their formulas has a value there.

use crate::{
    formula::{Template, Type},
    input::{
        node::Node,
        problem::{Problem, Problems},
        text::brief,
    },
    lesson::{Page, scope::Scope},
    scene::Trace,
};

pub struct Names<'a> {
    page: &'a Page,
    scope: Scope<'a>,
    /// The run with the goal's solution, whose values a goal's words may use too.
    solved: Option<Trace>,
    /// What the open question holds back.
    secret: Vec<&'static str>,
}

impl<'a> Names<'a> {
    pub fn new(page: &'a Page) -> Self {
        let solved = page.goal().and_then(|goal| goal.solved(&page.trace).ok());
        Self { page, scope: page.scope(&page.trace), solved, secret: page.secrets() }
    }

    /// The type of a name, which may be one that is computed after the page's step if it `looks_ahead`.
    pub fn type_of(&self, name: &str, looks_ahead: bool) -> Result<Type, Problem> {
        self.scope.type_by_now(name).or_else(|problem| {
            self.scope.check_name(name)?;
            let later =
                self.scope.settled(name).filter(|_| looks_ahead || self.secret.contains(&name));
            let moved = || self.page.scope(self.solved.as_ref()?).settled(name);
            later.or_else(moved).map(|value| Type::of_value(&value)).ok_or(problem)
        })
    }

    pub fn words(&self, node: Node<'_>, looks_ahead: bool, problems: &mut Problems) -> Template {
        let template = Template::read(node, &|name| self.type_of(name, looks_ahead), problems)
            .unwrap_or_default();
        for (formula, written) in template.formulas().filter(|_| !looks_ahead).take(200) {
            if formula.names().iter().any(|name| self.secret.contains(name)) {
                let (message, help) = (
                    format!("`{}` gives away the answer", brief(written)),
                    "move it to `explain`, which follows the answer",
                );
                problems.push(node.find(written).error(message, help).warning());
            }
        }
        problems.extend(latex(node));
        template
    }
}

/// LaTeX words that begin like an escape, and so would be read without a complaint.
fn latex(node: Node<'_>) -> Option<Problem> {
    let words =
        ["\\times", "\\theta", "\\text", "\\tan", "\\tau", "\\neq", "\\nabla", "\\rho", "\\right"];
    let word = words.into_iter().find(|word| node.written().contains(word))?;
    Some(
        node.find(word)
            .error("LaTeX is not read", "type the signs themselves: × θ ≠ √ ²")
            .warning(),
    )
}
