//! A folder of exercises that build on each other: a library, and a file and a harness for each.

use std::{collections::BTreeSet, fs, path::Path};

use clap::ValueEnum;

use super::{
    Form, Function, Language,
    definitions::definition,
    files::{self, callees, file_of, support},
    harness,
    instructions::{instructions, key},
    language::bare,
    library,
    module::Module,
    outline::with_uses,
    syntax::{comment, paragraph},
};
use crate::{
    input::{Type, save::quoted},
    language::program::Help,
    source::problem::Problem,
    steps::number::joined,
};

/// Every starter has the same library.
const STARTER: Form = Form::Starter(Help::Formulas);

/// The folder, among the exercises, that holds the harnesses and what is built from them.
const OWN_FOLDER: &str = ".geostep";

/// The file of the library, among the exercises.
const LIBRARY: &str = "vectors";

/// Lets a Python harness import from the folder above it, and leave no `__pycache__` there.
const PYTHON_PREAMBLE: &str = "\
from __future__ import annotations

import pathlib
import sys

sys.dont_write_bytecode = True
sys.path.insert(0, str(pathlib.Path(__file__).resolve().parent.parent))";

fn include_guard(language: Language) -> &'static str {
    if language == Language::Cpp { "#pragma once\n" } else { "" }
}

/// The files of a folder of exercises. Each exercise can use the library and the ones before it.
pub struct Workbook {
    pub language: Language,
    pub functions: Vec<Function>,
    module: Module,
}

impl Workbook {
    pub fn new(language: Language, functions: Vec<Function>) -> Result<Self, Problem> {
        let module = with_uses(Module::new(functions.clone(), functions.len(), language)?);
        let workbook = Self { language, functions, module };
        workbook.check().map(|()| workbook)
    }

    /// C++ exercises are headers, and JavaScript ones are modules, so that others can import them.
    fn extension(language: Language) -> &'static str {
        language.pick(["py", "rs", "h", "cs", "mjs"])
    }

    /// The language that this folder was set up in. A library alone may be a file of the same name.
    pub fn language_in(folder: &Path) -> Option<Language> {
        let files = fs::read_dir(folder).into_iter().flatten().flatten();
        let names: Vec<_> = files.filter_map(|it| it.file_name().into_string().ok()).collect();
        Language::ALL.into_iter().find(|&language| {
            let extension = format!(".{}", Self::extension(language));
            let library = format!("{LIBRARY}{extension}");
            let is_exercise = |it: &String| Self::number(it).is_some() && it.ends_with(&extension);
            let has_base = folder.join(OWN_FOLDER).join(format!("{library}.base")).exists();
            names.contains(&library) && (has_base || names.iter().any(is_exercise))
        })
    }

    /// 3 for `e03_na.py`.
    pub fn number(file: &str) -> Option<usize> {
        file.strip_prefix('e')?.split_once('_')?.0.parse().ok()
    }

    fn stem(&self, index: usize) -> String {
        let name = &self.module.identifiers[index];
        // Rust finds a module by its path only if that is ASCII.
        format!("e{:02}_{}", index + 1, name.replace(|c: char| !c.is_ascii(), "_"))
    }

    fn file(&self, module: &str) -> String {
        format!("{module}.{}", Self::extension(self.language))
    }

    pub fn library_file(&self) -> String {
        self.file(LIBRARY)
    }

    /// A copy of the library as geostep last wrote it, which tells what the learner has changed.
    pub fn base_file(&self) -> String {
        format!("{OWN_FOLDER}/{}.base", self.library_file())
    }

    /// What each exercise's function is called in code.
    pub fn function_names(&self) -> Vec<String> {
        self.module.identifiers[..self.functions.len()].to_vec()
    }

    pub fn exercise_file(&self, index: usize) -> String {
        self.file(&self.stem(index))
    }

    pub fn harness_file(&self, index: usize) -> String {
        let extension = self.language.pick(["py", "rs", "cpp", "cs", "mjs"]);
        format!("{OWN_FOLDER}/run_{}.{extension}", self.stem(index))
    }

    /// What an exercise puts before the names of its values.
    pub fn prefix(&self, index: usize) -> String {
        self.module.prefix(index)
    }

    /// The names that a JavaScript exercise imports from the library.
    fn library_names(&self) -> String {
        let needed =
            self.module.needed(STARTER).into_iter().map(|it| self.module.spelling(it.name));
        let called = self.module.identifiers[self.functions.len()..].iter().cloned();
        ["Vector".into(), "note".into()]
            .into_iter()
            .chain(needed)
            .chain(called)
            .collect::<Vec<_>>()
            .join(", ")
    }

    pub fn library(&self) -> String {
        let language = self.language;
        let mut parts = support(&self.module, STARTER);
        parts.extend(callees(&self.module, 0..self.functions.len(), Form::Solution));
        parts.push(self.module.piece("notes"));
        parts.extend(
            (language == Language::Js)
                .then(|| format!("export {{ {}, notes }};", self.library_names())),
        );
        let about = comment(
            language,
            "Vectors and small helpers for the exercises. This file is written for you.",
        );
        let once = include_guard(language);
        file_of(
            language,
            &format!("{about}\n\n{once}{}", files::imports(&self.module, "imports")),
            parts,
        )
    }

    /// The lines that import the library and the `wanted` exercises. `up` is the path to their
    /// folder, and `more` is added to the list of names that JavaScript imports.
    fn imports(&self, wanted: &[usize], up: &str, more: &str) -> String {
        let (library, names) = (self.library_file(), self.library_names());
        let mut lines = vec![match self.language {
            Language::Python => format!("from {LIBRARY} import *"),
            Language::Rust => "use crate::*;".to_owned(),
            Language::Cpp => format!("#include \"{up}{library}\""),
            Language::Csharp => library::piece(self.language, "imports").to_owned(),
            Language::Js => format!("import {{ {names}{more} }} from \"{up}{library}\";"),
        }];
        for &index in wanted {
            let (name, file) = (&self.module.identifiers[index], self.exercise_file(index));
            lines.extend(match self.language {
                Language::Python => Some(format!("from {} import {name}", self.stem(index))),
                Language::Cpp => Some(format!("#include \"{up}{file}\"")),
                Language::Js => Some(format!("import {{ {name} }} from \"{up}{file}\";")),
                Language::Rust | Language::Csharp => None,
            });
        }
        lines.join("\n")
    }

    /// The exercises whose functions this one's solution calls.
    fn dependencies(&self, index: usize) -> Vec<usize> {
        let called = self.module.uses[index].functions.iter().copied();
        called.filter(|&other| other != index && other < self.functions.len()).collect()
    }

    /// These exercises, and the earlier ones that they build on.
    pub fn needed_for(&self, these: impl Iterator<Item = usize>) -> BTreeSet<usize> {
        let mut wanted: BTreeSet<_> = these.collect();
        for index in (0..self.functions.len()).rev() {
            if wanted.contains(&index) {
                wanted.extend(self.dependencies(index));
            }
        }
        wanted
    }

    /// Refuses a folder in which an exercise needs one that does not come before it. What is written
    /// in Rust is printed into the library.
    fn check(&self) -> Result<(), Problem> {
        for (index, function) in self.functions.iter().enumerate() {
            let is_earlier = |name: &str| self.functions[..index].iter().any(|it| it.name == name);
            let calls = function.program.steps.iter().filter_map(|step| step.call.as_ref());
            let files = calls.filter(|it| it.program().is_some() && it.name != function.name);
            let called = files.map(|it| it.name);
            let used = self
                .dependencies(index)
                .into_iter()
                .map(|other| self.functions[other].name.as_str());
            if let Some(name) =
                used.chain(called.collect::<Vec<_>>()).find(|name| !is_earlier(name))
            {
                let message =
                    format!("`{}` needs `{name}`, which is no exercise before it", function.name);
                return Err(Problem::new(
                    message,
                    format!("put a file for it first, as in 01-{name}.ron"),
                ));
            }
            if is_earlier(&function.name) {
                return Err(Problem::new(
                    format!("two exercises are called `{}`", function.name),
                    "rename one",
                ));
            }
        }
        Ok(())
    }

    pub fn exercise(&self, index: usize, form: Form) -> String {
        let (language, function) = (self.language, &self.functions[index]);
        let mut about = paragraph(language, &format!("Exercise {}: {}", index + 1, function.title));
        if let Some(text) = function.description() {
            about.push(comment(language, ""));
            about.extend(paragraph(language, &text));
        }
        let once = include_guard(language);
        let here = if language == Language::Js { "./" } else { "" };
        let imports = self.imports(&self.dependencies(index), here, "");
        let code = definition(&self.module, index, form);
        if let Form::Starter(help) = form {
            about.extend(instructions(&code, help, language));
        }
        let code = if language == Language::Js {
            code.replacen("\nfunction ", "\nexport function ", 1)
        } else {
            code
        };
        file_of(language, &format!("{}\n\n{once}{imports}", about.join("\n")), vec![code])
    }

    /// The function alone, as a starter with this much help has it.
    pub fn hint(&self, index: usize, help: Help) -> String {
        let code = definition(&self.module, index, Form::Starter(help));
        let key = if help == Help::Formulas { key(&code, self.language) } else { Vec::new() };
        [vec![code], key].concat().join("\n")
    }

    /// The exercise's starter at each level of help.
    pub fn starters(&self, index: usize) -> impl Iterator<Item = String> {
        Help::value_variants().iter().map(move |&it| self.exercise(index, Form::Starter(it)))
    }

    /// The name and the text of a file that all the harnesses need.
    pub fn shared_by_harnesses(&self) -> Option<(String, &'static str)> {
        let text = include_str!("library/explain.py");
        (self.language == Language::Python).then(|| (format!("{OWN_FOLDER}/explain.py"), text))
    }

    /// What an exercise returns, as in `Answer("miss") or Answer("hit", t=a float)`.
    fn expected(&self, index: usize) -> String {
        let (module, signature) = (&self.module, &self.functions[index].program.signature);
        if let Some(kind) = bare(signature.answer_type()) {
            return format!("a {}", self.language.type_name(kind));
        }
        let field = |&(name, kind): &(&str, Type)| {
            Some(format!(", {}=a {}", module.field(name, kind)?, self.language.type_name(kind)))
        };
        let answers = signature.answers.iter().map(|(word, values)| {
            format!(
                "Answer({}{})",
                quoted(word),
                String::from_iter(values.iter().filter_map(field))
            )
        });
        joined(answers, " or ")
    }

    pub fn harness(&self, index: usize) -> String {
        let language = self.language;
        let mut head =
            vec![comment(language, "geostep writes this file, and will replace any change to it.")];
        match language {
            Language::Python => {
                let imports = self.imports(&[index], "", "");
                let [name, expected] =
                    [&self.module.identifiers[index], &self.expected(index)].map(|it| quoted(it));
                let explaining = format!("import explain\n\nexplain.install({name}, {expected})");
                head.push(format!("{PYTHON_PREAMBLE}\n\n{explaining}\n\n{imports}"));
            }
            Language::Rust => {
                let modules =
                    [LIBRARY.to_owned()].into_iter().chain((0..=index).map(|it| self.stem(it)));
                head.push("#![allow(non_snake_case, unused)]".into());
                head.extend(
                    modules.map(|it| format!("#[path = \"../{it}.rs\"]\nmod {it};\nuse {it}::*;")),
                );
            }
            Language::Cpp => {
                // A file may be older than an exercise that has taken a function out of the library.
                let left_library =
                    |&it: &usize| !library::piece(language, &self.functions[it].name).is_empty();
                let wanted: Vec<_> = (0..index).filter(left_library).chain([index]).collect();
                head.push(self.imports(&wanted, "../", ""));
            }
            Language::Csharp | Language::Js => head.push(self.imports(&[index], "../", ", notes")),
        }
        file_of(language, &head.join("\n"), vec![harness::main(&self.module, index)])
    }
}
