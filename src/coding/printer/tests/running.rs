//! Builds printed programs, many at a time, and compares their answers with the interpreter's.

use std::{
    fs::{self, File},
    path::Path,
    process::Command,
};

use crate::{
    coding::printer::{Form, Function, Language, program},
    input::{Input, Inputs},
    language::{
        Record,
        formula::{Meter, Term},
    },
    run,
};

/// An algorithm, and the cases on which it has an answer.
pub struct Trial {
    /// What to show if it fails.
    pub label: String,
    pub function: Function,
    pub cases: Vec<(String, Record)>,
}

impl Trial {
    /// The last of the `files` is the one that is run.
    pub fn new(label: &str, files: &[(String, String)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let path = |name: &str| folder.path().join(format!("{name}.ron"));
        files.iter().for_each(|(name, text)| fs::write(path(name), text).unwrap());
        let last = path(&files[files.len() - 1].0);
        let (scene, _) = run::load(&last).unwrap_or_else(|problems| panic!("{label}: {problems}"));
        let function = Function::new(&last, &scene).unwrap_or_else(|it| panic!("{label}: {it}"));
        Self { label: label.into(), function, cases: Vec::new() }
    }

    /// Adds a case, unless it has no answer. Without `values` it is the file's own.
    pub fn add(&mut self, values: Vec<Term>) {
        let mut inputs: Inputs = self.function.program.inputs.clone();
        inputs.0.iter_mut().zip(values).for_each(|((_, input), value)| *input = Input::from(value));
        let numbers = inputs.0.iter().flat_map(|(_, input)| input.term().unwrap().numbers());
        let line = Vec::from_iter(numbers.map(|x| format!("{x:.17e}"))).join(" ");
        self.cases.extend(
            self.function.program.record(&inputs, &mut Meter::new(3_000_000)).map(|it| (line, it)),
        );
    }

    fn check(&self, output: &str) -> Result<(), String> {
        let mut lines = output.lines();
        for (case, Record { answer, lines: worked, .. }) in &self.cases {
            let line = lines.next().unwrap_or_default();
            let wanted: Vec<_> =
                answer.values.iter().flat_map(|(_, term)| term.numbers()).collect();
            let wrong = || format!("case {case}\nwanted {} {wanted:?}\ngot {line}", answer.word);
            let words = line.strip_prefix(answer.word).ok_or_else(wrong)?.split_whitespace();
            let (notes, numbers): (Vec<_>, Vec<_>) = words.partition(|it| it.contains('='));
            if numbers.len() != wanted.len() || !are_same(&numbers, &wanted) {
                return Err(wrong());
            }
            // Constants are not noted, but all else is, and in the same order.
            let mut worked = worked.iter();
            for (name, value) in notes.iter().filter_map(|it| it.split_once('=')) {
                let parts: Vec<_> = value.split(',').collect();
                let found =
                    worked.find(|it| it.name == name && are_same(&parts, &it.value.numbers()));
                found.ok_or_else(|| {
                    format!("the note {name}={value} is out of place\n{}", wrong())
                })?;
            }
        }
        Ok(())
    }
}

/// Mono may print a wrong last digit.
fn are_same(printed: &[&str], wanted: &[f64]) -> bool {
    let is_near = |x: f64, wanted: f64| x == wanted || (x / wanted - 1.0).abs() < 4e-16;
    printed.iter().zip(wanted).all(|(word, &wanted)| word.parse().is_ok_and(|x| is_near(x, wanted)))
}

/// Panics unless each trial's code builds without a warning, and gives the interpreter's answers. After
/// a failure the folder is kept.
pub fn agree(trials: &[Trial], language: Language) {
    let forms = [Form::Solution, Form::Noted].into_iter().cycle();
    let printed = |(trial, form): (&Trial, Form)| {
        program(&trial.function, "task", None, language, form).unwrap()
    };
    let texts: Vec<_> = trials.iter().zip(forms).map(printed).collect();
    let folder = tempfile::tempdir().unwrap().keep();
    for command in build(&folder, &texts, language) {
        for (nth, trial) in trials.iter().enumerate() {
            let cases: String = trial.cases.iter().map(|(line, _)| format!("{line}\n")).collect();
            fs::write(folder.join("cases"), cases).unwrap();
            let output = run(&folder, &command.replace('#', &nth.to_string()));
            if let Err(failure) = output.and_then(|it| trial.check(&it)) {
                panic!(
                    "{}, as program {nth} of `{command}` in {}: {failure}",
                    trial.label,
                    folder.display()
                );
            }
        }
    }
    fs::remove_dir_all(folder).unwrap();
}

fn run(folder: &Path, command: &str) -> Result<String, String> {
    let (program, arguments) = command.split_once(' ').unwrap();
    let program = program.strip_prefix("./").map_or(program.into(), |it| folder.join(it));
    let mut command = Command::new(program);
    command
        .args(arguments.split(' '))
        .current_dir(folder)
        .stdin(File::open(folder.join("cases")).unwrap());
    // On its first run, .NET would greet the user and make a certificate.
    command.envs([("DOTNET_NOLOGO", "true"), ("DOTNET_GENERATE_ASPNET_CERTIFICATE", "false")]);
    let output = command.output().map_err(|error| error.to_string())?;
    let [out, errors] =
        [output.stdout, output.stderr].map(|it| String::from_utf8_lossy(&it).into_owned());
    if output.status.success() && errors.is_empty() { Ok(out) } else { Err(errors + &out) }
}

/// The commands that run program number `#`. C# has one for each compiler that is installed.
fn build(folder: &Path, texts: &[String], language: Language) -> Vec<&'static str> {
    let write = |name: &str, text: &str| fs::write(folder.join(name), text).unwrap();
    let each = |part: &dyn Fn(usize, &str) -> String| -> String {
        texts.iter().enumerate().map(|(nth, text)| part(nth, text)).collect()
    };
    let compile = |command: &str| {
        run(folder, command).unwrap_or_else(|errors| panic!("in {}:\n{errors}", folder.display()))
    };
    write("cases", "");
    match language {
        Language::Python | Language::Js => {
            for (nth, text) in texts.iter().enumerate() {
                write(&format!("p{nth}.{}", language.extension()), text);
            }
            vec![if language == Language::Js { "node p#.js" } else { "python3 p#.py" }]
        }
        Language::Rust => {
            let modules = each(&|nth, text| {
                format!("mod p{nth} {{\n{}}}\n", text.replace("fn main()", "pub fn main()"))
            });
            let arms = each(&|nth, _| format!("\"{nth}\" => p{nth}::main(),\n"));
            let main = format!(
                "fn main() {{ match &*std::env::args().nth(1).unwrap() {{ {arms} _ => () }} }}"
            );
            // These two can only be allowed for a whole crate.
            write(
                "all.rs",
                &format!(
                    "#![allow(confusable_idents, mixed_script_confusables)]\n{}{main}",
                    modules.replace(", confusable_idents, mixed_script_confusables", "")
                ),
            );
            compile("rustc all.rs");
            vec!["./all #"]
        }
        Language::Cpp => {
            let includes = crate::coding::printer::library::piece(language, "imports");
            let spaces = each(&|nth, text| {
                format!("namespace p{nth} {{\n{}}}\n", text.replace("int main()", "void main()"))
            });
            let calls = each(&|nth, _| {
                format!("if (words[1] == std::string(\"{nth}\")) p{nth}::main();\n")
            });
            write(
                "all.cpp",
                &format!("{includes}\n{spaces}int main(int, char** words) {{\n{calls}}}\n"),
            );
            compile(
                "g++ -std=c++17 -pedantic -Wall -Wextra -ffp-contract=off -D_GLIBCXX_ASSERTIONS all.cpp -o all",
            );
            vec!["./all #"]
        }
        Language::Csharp => {
            let spaces = each(&|nth, text| {
                format!(
                    "namespace p{nth} {{\n{}}}\n",
                    text.replace("static void Main()", "public static void Main_()")
                )
            });
            let calls =
                each(&|nth, _| format!("if (words[0] == \"{nth}\") p{nth}.Program.Main_();\n"));
            write(
                "all.cs",
                &format!(
                    "{spaces}class All {{ static void Main(string[] words) {{\n{calls}}} }}\n"
                ),
            );
            compile("mcs -warn:0 all.cs");
            if run(folder, "dotnet --version").is_err() {
                return vec!["mono all.exe #"];
            }
            write(
                "all.csproj",
                "<Project Sdk=\"Microsoft.NET.Sdk\"><PropertyGroup><OutputType>Exe</OutputType><UseAppHost>false</UseAppHost>\
                 <TargetFramework>net$(BundledNETCoreAppTargetFrameworkVersion)</TargetFramework></PropertyGroup></Project>",
            );
            compile("dotnet build --nologo --disable-build-servers -v:q -o out");
            vec!["mono all.exe #", "dotnet out/all.dll #"]
        }
    }
}
