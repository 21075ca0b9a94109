//! Where each name is declared: at its first value if that comes before every use, and else at the top.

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
            let (target, value) = (writer.name(name), language.filled(kind, &language.number(0.0)));
            let kind = Kind::Assign { name, target, value, hint: String::new() };
            body.insert(0, Statement { step: "", kind, reads: Vec::new() });
        }
        mark(body, name, &|changes| match (language, changes) {
            (Language::Python, _) => String::new(),
            (Language::Rust, true) => "let mut ".into(),
            (Language::Rust, false) | (Language::Js, true) => "let ".into(),
            (Language::Js, false) => "const ".into(),
            (Language::Cpp | Language::Csharp, _) => format!("{} ", language.type_name(kind)),
        });
    }
}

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

    /// A loop's own variable is another one of the same name.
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

/// `keyword` is told whether the value changes later.
fn mark(block: &mut [Statement], name: Name, keyword: &dyn Fn(bool) -> String) {
    let changes = assignments(block, name) > 1;
    for statement in block {
        match &mut statement.kind {
            Kind::Assign { name: own, target, .. } if *own == name => {
                return target.insert_str(0, &keyword(changes));
            }
            Kind::If { then, otherwise, .. } => {
                [then, otherwise].into_iter().for_each(|it| mark(it, name, keyword))
            }
            Kind::For { body, .. } => mark(body, name, keyword),
            Kind::Assign { .. } | Kind::Comment(_) | Kind::Line(_) => {}
        }
    }
}
