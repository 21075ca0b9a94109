//! Declares a function's variables. Each is declared where it is first assigned, if all its uses
//! are in that scope, and otherwise at the top of the function.

use super::{
    Language,
    expression::Writer,
    syntax::{Kind, Statement},
};
use crate::algorithms::authored::program::Name;

pub fn declare(body: &mut Vec<Statement>, writer: &Writer<'_>) {
    let (program, language) = (writer.program, writer.language);
    let mut names: Vec<Name> = program.types.keys().copied().collect();
    names.retain(|&name| program.inputs.field(name).is_none() && assignments(body, name) > 0);
    names.sort_unstable();
    for name in names {
        let kind = program.type_of(name);
        // Python declares nothing, and a value there lasts until the function returns.
        if language != Language::Python && !is_local(body, name) {
            let (target, value) = (writer.name(name), language.zero(kind));
            let kind = Kind::Assign { name, target, value, hint: String::new() };
            body.insert(0, Statement { step: "", kind, reads: Vec::new() });
        }
        add_keyword(body, name, &|changes| match (language, changes) {
            (Language::Python, _) => String::new(),
            (Language::Rust, true) => "let mut ".into(),
            (Language::Rust, false) | (Language::Js, true) => "let ".into(),
            (Language::Js, false) => "const ".into(),
            (Language::Cpp | Language::Csharp, _) => format!("{} ", language.type_name(kind)),
        });
    }
}

/// How many statements assign the name, in this block and those inside it.
pub fn assignments(block: &[Statement], name: Name) -> usize {
    let own = |statement: &Statement| {
        let inner: usize = statement.blocks().into_iter().map(|it| assignments(it, name)).sum();
        inner + usize::from(statement.assigns(name))
    };
    block.iter().map(own).sum()
}

impl Statement {
    fn assigns(&self, wanted: Name) -> bool {
        matches!(self.kind, Kind::Assign { name, .. } if name == wanted)
    }

    /// Whether it reads or assigns the name. A loop variable of the same name shadows it.
    fn mentions(&self, name: Name) -> bool {
        let binds = matches!(&self.kind, Kind::For { binds, .. } if binds.contains(&name));
        self.assigns(name)
            || self.reads.contains(&name)
            || !binds && self.blocks().into_iter().flatten().any(|it| it.mentions(name))
    }
}

/// Whether every use comes after a value that is given in the same block, or in one around it.
fn is_local(block: &[Statement], name: Name) -> bool {
    let mut mentions = block.iter().filter(|it| it.mentions(name)).peekable();
    match mentions.peek() {
        Some(first) if first.assigns(name) => !first.reads.contains(&name),
        _ => mentions.all(|it| {
            !it.assigns(name)
                && !it.reads.contains(&name)
                && it.blocks().into_iter().all(|it| is_local(it, name))
        }),
    }
}

/// Turns the first assignment in each scope into a declaration. `keyword` is told whether the
/// variable is assigned again.
fn add_keyword(block: &mut [Statement], name: Name, keyword: &dyn Fn(bool) -> String) {
    let changes = assignments(block, name) > 1;
    for statement in block {
        match &mut statement.kind {
            Kind::Assign { name: own, target, .. } if *own == name => {
                return target.insert_str(0, &keyword(changes));
            }
            Kind::If { then, otherwise, .. } => {
                [then, otherwise].into_iter().for_each(|it| add_keyword(it, name, keyword))
            }
            Kind::For { body, .. } => add_keyword(body, name, keyword),
            Kind::Assign { .. } | Kind::Comment(_) | Kind::Line(_) => {}
        }
    }
}
