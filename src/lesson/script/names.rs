//! Checks that each `{name}` in a page's words has a value there.

use crate::{
    explain::Veil,
    input::{
        node::Node,
        problem::{Problem, Problems},
        text::brief,
    },
    lesson::{Page, Task, scope::Scope, template::Template},
};

/// `node` is a text, or a list of texts.
pub fn check(
    node: Node<'_>,
    page: &Page,
    scope: &Scope<'_>,
    looks_ahead: bool,
    problems: &mut Problems,
) {
    let hidden = |name: &str| {
        let shows = |open: bool| {
            page.stage(&page.trace, open).step.values.iter().any(|value| value.name == name)
        };
        page.question().map(|question| &question.veil) == Some(&Veil::Value(name.into()))
            || shows(false) && !shows(true)
    };
    let solved = match &page.task {
        Some(Task::Goal(goal)) => goal.solved(&page.trace).ok(),
        _ => None,
    };
    let mut seen = std::collections::HashSet::new();
    let template = Template::new(node.written().to_owned());
    for name in template.names().filter(|&name| seen.insert(name)).take(200) {
        let problem = match scope.check_name(name) {
            // An escape such as \u{2212} is no name.
            Err(_) if node.written().contains(&format!("\\u{{{name}}}")) => continue,
            Err(problem) => problem,
            Ok(()) if looks_ahead && scope.settled(name).is_some() => continue,
            Ok(())
                if solved
                    .as_ref()
                    .is_some_and(|solved| page.scope(solved).settled(name).is_some()) =>
            {
                continue;
            }
            Ok(()) if hidden(name) => Problem::new(
                format!("`{{{name}}}` gives away the answer"),
                "move it to `explain`, which follows the answer",
            )
            .warning(),
            Ok(()) if scope.known(name).is_some() => continue,
            Ok(()) => scope.missing(name),
        };
        problems.push(node.find(&format!("{{{name}}}")).blame(problem));
    }
    for formula in template.formulas().take(20) {
        let name = formula[1..].split(|c: char| !c.is_alphanumeric() && c != '_').next();
        if scope.check_name(name.unwrap_or_default()).is_ok() {
            let message = format!("`{}}}` is shown as it is written", brief(formula));
            let help = "braces take one name, with no arithmetic or format; `{{` is a plain brace";
            problems.push(node.find(formula).error(message, help).warning());
        }
    }
}
