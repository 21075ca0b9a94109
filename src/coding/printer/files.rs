//! Functions put together as a whole file.

use std::{collections::BTreeSet, path::Path};

use super::{
    BuiltIn, Form, Function, Language,
    definitions::{answer_type, definition, prototype},
    harness,
    instructions::instructions,
    library,
    module::Module,
    names::may_be_macro,
    outline::with_uses,
    syntax::{comment, indented, paragraph},
};
use crate::{
    language::program::Help,
    source::{problem::Problem, text::shell_word},
    steps::number::joined,
};

/// The function, the functions that it calls, and all that it takes to run it against the grader.
/// `task` is what the grader knows it by, and `path` is where it will be saved, if that is known.
pub fn program(
    function: &Function,
    task: &str,
    path: Option<&Path>,
    language: Language,
    form: Form,
) -> Result<String, Problem> {
    let module = with_uses(Module::of(function, language)?);
    let usual = format!("{}.{}", function.name, language.extension());
    let path = path.unwrap_or(usual.as_ref());
    let [file, name] = [path.file_name(), path.file_stem()]
        .map(|it| shell_word(&it.unwrap_or_default().to_string_lossy()));
    let command = language.pick([
        "geostep grade TASK -- python3 FILE",
        "rustc FILE && geostep grade TASK -- ./NAME",
        "g++ -std=c++17 FILE -o NAME && geostep grade TASK -- ./NAME",
        "mcs FILE && geostep grade TASK -- mono NAME.exe",
        "geostep grade TASK -- node FILE",
    ]);
    let filled = |word: &str| match word {
        "TASK" => task.to_owned(),
        "FILE" => file.clone(),
        _ => word.replace("NAME", &name),
    };
    let command = joined(command.split(' ').map(filled), " ");
    let mut head = Vec::from([&function.title, "", &command].map(|line| comment(language, line)));
    // With only a signature to go by, the learner chooses how to divide a built-in task.
    let task = module.task().filter(|_| form != Form::Starter(Help::Signature));
    let advice = task.map(|it| it.advice).filter(|it| !it.is_empty() && form.is_starter());
    for text in function.description().as_deref().into_iter().chain(advice) {
        head.push(comment(language, ""));
        head.extend(paragraph(language, text));
    }
    let code = match task {
        Some(task) => taught_first(&module, task, form),
        None if module.task().is_some() => vec![definition(&module, 0, form)],
        None => [callees(&module, [0], form), vec![definition(&module, 0, form)]].concat(),
    };
    if let Form::Starter(help) = form {
        head.extend(instructions(&code.join("\n"), help, language));
    }

    let mut parts = support(&module, form);
    let mut rest = vec![module.piece("notes"), harness::main(&module, 0)];
    let namespace = module.namespace();
    // C++ must have seen `note` before it is called.
    if language == Language::Cpp && form != Form::Solution {
        parts.push(std::mem::replace(&mut rest[0], format!("using {namespace}::notes;")));
    }
    parts.extend(code);
    if language == Language::Cpp {
        parts.insert(0, format!("namespace {namespace} {{"));
        parts.push(format!("}}  // namespace {namespace}"));
        rest.insert(0, format!("using {namespace}::Vector;"));
    }
    parts.push(comment(
        language,
        "The rest talks to `geostep grade`. Leave it out of your own project.",
    ));
    parts.extend(rest);
    Ok(file_of(language, &format!("{}\n\n{}", head.join("\n"), imports(&module, "imports")), parts))
}

/// The functions of a built-in task: first those that the course teaches, and then the rest.
fn taught_first(module: &Module, task: &BuiltIn, form: Form) -> Vec<String> {
    let mut order = [module.callees(0), vec![0]].concat();
    let place =
        |&it: &usize| task.taught.iter().position(|name| *name == module.functions[it].name);
    order.sort_by_key(|it| place(it).unwrap_or(usize::MAX));
    let (taught, rest) = order.split_at(task.taught.len());
    let mut parts = Vec::new();
    if module.language == Language::Cpp && !rest.is_empty() {
        parts.push(rest.iter().map(|&it| prototype(module, it)).collect::<Vec<_>>().join("\n"));
    }
    let written = |&it: &usize| definition(module, it, module.form_of(it, form));
    parts.extend(taught.iter().map(written));
    let is_marked = form.is_starter() && !rest.is_empty();
    parts.extend(is_marked.then(|| comment(module.language, "The rest is written for you.")));
    parts.extend(rest.iter().map(written));
    parts
}

/// A `piece` of the library that holds imports. In C++, their macros are kept from replacing the author's names.
pub fn imports(module: &Module, piece: &str) -> String {
    let fields = module.fields.iter().map(|it| &it.identifier);
    let names =
        module.uses.iter().flat_map(|it| &it.locals).chain(fields).chain(&module.identifiers);
    let macros: BTreeSet<_> =
        names.filter(|it| module.language == Language::Cpp && may_be_macro(it)).collect();
    let undefined: String = macros.into_iter().map(|name| format!("\n#undef {name}")).collect();
    library::piece(module.language, piece).to_owned() + &undefined
}

/// The vector type, the small functions that the module uses, and its `Answer`.
pub fn support(module: &Module, form: Form) -> Vec<String> {
    let needed = module.needed(form).into_iter().map(|piece| piece.name);
    let pieces = ["head"].into_iter().chain(needed).map(|name| module.piece(name));
    pieces.chain([answer_type(module)]).collect()
}

/// All other functions that these `callers` need.
pub fn callees(
    module: &Module,
    callers: impl IntoIterator<Item = usize> + Clone,
    form: Form,
) -> Vec<String> {
    let (mut parts, mut written) = (Vec::new(), BTreeSet::from_iter(callers.clone()));
    let mut declared = BTreeSet::new();
    for index in callers.into_iter().flat_map(|it| module.callees(it)) {
        if written.insert(index) {
            declared.insert(index);
            let called = module.uses[index].functions.iter();
            let unseen =
                called.filter(|&&it| module.language == Language::Cpp && declared.insert(it));
            parts.extend(unseen.map(|&it| prototype(module, it)));
            parts.push(definition(module, index, module.form_of(index, form)));
        }
    }
    parts
}

/// Joins the parts of a file. C# has no free functions, so there they go into a class.
pub fn file_of(language: Language, head: &str, mut parts: Vec<String>) -> String {
    parts.retain(|part| !part.is_empty());
    let gap = if language == Language::Python { "\n\n\n" } else { "\n\n" };
    let mut body = parts.join(gap);
    if language == Language::Csharp {
        body =
            format!("static partial class Program {{\n{}\n}}", indented(body.lines()).join("\n"));
    }
    format!("{}{gap}{body}\n", head.trim_end())
}
