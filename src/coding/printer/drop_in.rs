//! Code to put into one's own project: no grader, and no name outside a namespace or module.

use super::{
    Form, Function, Language,
    definitions::definition,
    files::{callees, file_of, imports, support},
    language::bare,
    module::Module,
    names::Names,
    outline::with_uses,
    syntax::{comment, indented, paragraph},
};
use crate::{
    input::save::quoted,
    source::{problem::Problem, text::capitalised},
    steps::number::joined,
};

pub fn drop_in(function: &Function, language: Language) -> Result<String, Problem> {
    let module = with_uses(Module::of(function, language)?);
    let (name, namespace) = (&module.identifiers[0], module.namespace());
    let class: String = name.split('_').map(capitalised).collect();
    let class = Names::new(language, module.identifiers.clone()).fresh(&class);
    let usage = match language {
        Language::Python => {
            format!("Save it as {namespace}.py: from {namespace} import Vector, {name}")
        }
        Language::Rust => format!(
            "Save it as {namespace}.rs: mod {namespace}; use {namespace}::{{Vector, {name}}};"
        ),
        Language::Cpp => {
            format!("Save it as a header, and call {namespace}::{name}. It needs C++17.")
        }
        Language::Csharp => {
            format!("Call Geostep.{class}.{name}, whose points are Geostep.{class}.Vector.")
        }
        Language::Js => format!(
            "Save it as {namespace}.mjs: import {{ Vector, {name} }} from \"./{namespace}.mjs\";"
        ),
    };
    let mut head = vec![comment(language, &function.title), comment(language, "")];
    head.extend(function.description().iter().flat_map(|it| paragraph(language, it)));
    head.extend(contract(&module, function).iter().flat_map(|it| paragraph(language, it)));
    head.push(comment(language, &usage));
    let head = format!("{}\n\n{}", head.join("\n"), imports(&module, "drop-in"));

    let mut parts = support(&module, Form::Solution);
    parts.extend(callees(&module, [0], Form::Solution));
    parts.push(definition(&module, 0, Form::Solution));
    parts.retain(|part| !part.is_empty());
    match language {
        Language::Python | Language::Rust => {}
        Language::Js => {
            parts.push(format!("export {{ Vector, {} }};", module.identifiers.join(", ")))
        }
        Language::Cpp => {
            // A function in a header must be inline, or two files that include it cannot be linked.
            let is_function = |line: &str| {
                !["struct ", "const ", "using ", "template "].iter().any(|it| line.starts_with(it))
            };
            let inside = marked(&parts.join("\n\n"), "inline", &is_function);
            parts = vec![
                format!("namespace {namespace} {{"),
                inside,
                format!("}}  // namespace {namespace}"),
            ];
        }
        Language::Csharp => {
            let members =
                indented(marked(&parts.join("\n\n"), "public", &|_| true).lines()).join("\n");
            return Ok(format!(
                "{head}\n\nnamespace Geostep {{\n\npublic static class {class} {{\n{members}\n}}\n\n}}\n"
            ));
        }
    }
    Ok(file_of(language, &head, parts))
}

/// What the function takes, and what it gives back with each word.
fn contract(module: &Module, function: &Function) -> Vec<String> {
    let signature = &function.program.signature;
    let inputs = joined(signature.inputs.iter().map(|&(name, _)| name.to_owned()), ", ");
    let call = format!("{}({inputs})", module.identifiers[0]);
    if bare(signature.answer_type()).is_some() {
        return vec![format!("{call} returns {}.", signature.values(signature.words()[0])[0].0)];
    }
    let outcome = |word| {
        let fields = signature.values(word).iter().filter_map(|it| module.field(it.0, it.1));
        let fields = joined(fields.map(String::from), ", ");
        format!("- kind {}{}{fields}", quoted(word), if fields.is_empty() { "" } else { ", with " })
    };
    let outcomes = signature.words().into_iter().map(outcome);
    [format!("{call} answers with:")].into_iter().chain(outcomes).collect()
}

/// Puts a keyword before each definition that is `wanted`. Only those start at the margin with a
/// letter.
fn marked(code: &str, keyword: &str, wanted: &dyn Fn(&str) -> bool) -> String {
    let mark = |line: &str| match line.starts_with(char::is_alphabetic) && wanted(line) {
        true => format!("{keyword} {line}"),
        false => line.to_owned(),
    };
    code.lines().map(mark).collect::<Vec<_>>().join("\n")
}
