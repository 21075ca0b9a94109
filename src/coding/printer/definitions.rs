//! A function with its comment and signature, and the `Answer` type that functions return.

use super::{
    Form, Function, Language,
    language::bare,
    module::{Field, Module},
    outline, scopes,
    syntax::{self, Statement, braced, paragraph},
    writer::Writer,
};
use crate::language::formula::{Expr, Op, Type};

/// The whole function at `index`: its comment, its signature and its body.
pub fn definition(module: &Module, index: usize, form: Form) -> String {
    let (body, writer) = outline::body(module, index, form);
    let (language, program) = (module.language, writer.program);
    let mut lines = paragraph(language, &program.purpose);
    for (test, reason) in &program.requires {
        let reason = reason.trim_end_matches('.');
        lines.extend(paragraph(language, &format!("{reason}. It needs {}.", test.maths())));
    }
    lines.extend(braced(language, &signature(&writer, &body), syntax::lines(&body, language)));
    lines.join("\n")
}

/// What C++ must have seen before a function is called.
pub fn prototype(module: &Module, index: usize) -> String {
    let (body, writer) = outline::body(module, index, Form::Solution);
    signature(&writer, &body) + ";"
}

fn signature(writer: &Writer<'_>, body: &[Statement]) -> String {
    let (language, signature) = (writer.language, &writer.program.signature);
    let parameter = |&(name, kind): &(_, Type)| {
        let template = match (language, kind) {
            (Language::Rust, Type::List(_)) => "@0: &[@2]",
            (Language::Rust, _) if writer.assigned.contains(name) => "mut @0: @1",
            (Language::Python | Language::Rust, _) => "@0: @1",
            (Language::Cpp, _) if writer.is_slice(name) => "const @1& @0",
            (Language::Cpp | Language::Csharp, _) => "@1 @0",
            (Language::Js, _) => " * @param {@1} @0\n",
        };
        let [kind, item] = [kind, kind.item().unwrap_or(kind)].map(|it| language.type_name(it));
        let mark = scopes::unused_mark(scopes::is_read(body, name), writer);
        let code =
            template.replace("@0", &writer.name(name)).replace("@1", &kind).replace("@2", &item);
        mark.to_owned() + &code
    };
    let parameters: Vec<_> = signature.inputs.iter().map(parameter).collect();
    let (name, all) = (&writer.module.identifiers[writer.index], parameters.join(", "));
    let returns = language.type_name(signature.answer_type());
    match language {
        Language::Python => format!("def {name}({all}) -> {returns}"),
        Language::Rust => format!("pub fn {name}({all}) -> {returns}"),
        Language::Cpp => format!("{returns} {name}({all})"),
        Language::Csharp => format!("static {returns} {name}({all})"),
        Language::Js => {
            let all: Vec<_> = signature.inputs.iter().map(|it| writer.name(it.0)).collect();
            let (types, all) = (parameters.concat(), all.join(", "));
            format!("/**\n{types} * @returns {{{returns}}}\n */\nfunction {name}({all})")
        }
    }
}

/// One type for the answers of all the module's functions. Empty if each returns a plain value.
pub fn answer_type(module: &Module) -> String {
    let (language, mut programs) = (module.language, module.functions.iter().map(|it| &it.program));
    let field = |Field { identifier: name, kind, .. }: &Field| match (
        language,
        language.type_name(*kind),
    ) {
        (Language::Python, kind) => format!("{name}: {kind} | None = None"),
        (Language::Rust, kind) => format!("pub {name}: {kind},"),
        (Language::Cpp, kind) => format!("{kind} {name}{{}};"),
        (Language::Csharp, kind) => format!("public {kind} {name};"),
        (Language::Js, kind) => format!(" * @property {{{kind}}} [{name}]"),
    };
    let fields = module.fields.iter().map(field);
    let block = |head: &str, kind: &str| {
        braced(language, head, [kind.to_owned()].into_iter().chain(fields.clone()).collect())
            .join("\n")
    };
    let is_answer = |it: &Expr| matches!(it.kind, Type::Answer { .. });
    let mut lines = programs.clone().flat_map(|it| &it.steps).flat_map(|step| &step.work);
    let mut parts = module.functions.iter().flat_map(Function::expressions);
    let is_copied = lines.any(|it| is_answer(it.formula.tree()))
        || parts.any(|it| it.op == Op::If && is_answer(it));
    match language {
        _ if programs.all(|it| bare(it.signature.answer_type()).is_some()) => String::new(),
        Language::Python => block("@dataclass\nclass Answer", "kind: str"),
        Language::Rust => {
            let traits = if is_copied { "Clone, Default" } else { "Default" };
            block(&format!("#[derive({traits})]\npub struct Answer"), "pub kind: &'static str,")
        }
        Language::Cpp => block("struct Answer", "std::string kind;") + ";",
        Language::Csharp => block("class Answer", "public string kind;"),
        Language::Js => {
            let fields: String = fields.map(|line| line + "\n").collect();
            format!("/**\n * @typedef {{object}} Answer\n * @property {{string}} kind\n{fields} */")
        }
    }
}
