//! A learner's folder of exercises: writing what is missing from it, and building one exercise.

mod definitions;
mod merge;
mod upkeep;

use std::{
    ffi::OsString,
    path::{Path, PathBuf},
    process::{Command, Stdio},
    rc::Rc,
};

use memchr::memmem;

use self::upkeep::{Upkeep, is_same, read};
use super::Task;
use crate::{
    coding::printer::{Form, Language, Workbook},
    language::program::Help,
    lesson::Course,
    run::{Exercise, function_name},
    source::{
        file::{self, Existing, Stamp},
        problem::{Problem, Problems},
        text::{inert, suggest},
    },
};

/// So many lines of a compiler's complaints are shown. The first are those that matter.
const COMPILER_LINES: usize = 24;

/// The first line of a file that geostep has solved. Stored folders hold it, so it never changes.
const SOLVED_MARK: &str = "geostep solved this exercise, so it is not counted as progress.";

/// Version 0.1.0 wrote no such line. These are the CRC-32 sums of its 14 solutions in each language.
const UNMARKED_SOLUTIONS: [u32; 70] = [
    0xc85f8a2f, 0xa8d9e99c, 0xd9f2a9dd, 0x0133ea4f, 0x6c2e893f, 0x10e3a168, 0xcd620412, 0x006c7d71,
    0x2542a7ac, 0x7517ff61, 0xfcbaf3bc, 0x8a617c16, 0x07971fe7, 0xd5cd10aa, 0x6d1be902, 0x1ffcc08a,
    0x7779dee3, 0x4a389f82, 0x781f1e38, 0x3d2b3a5d, 0x5a70ac34, 0xe378b88f, 0x12de8a1a, 0xbdf14dbc,
    0x26c3dbb3, 0x24b22cd4, 0xb1c6cef6, 0x662ea1d8, 0xbd69edce, 0x5c7f2407, 0x4b972745, 0x6da06586,
    0x3edd5a85, 0xf08ba1fd, 0x54e34fc4, 0x2057f7bd, 0xa5522eff, 0x427c3cde, 0x1a5e7a3a, 0x46d9cbfc,
    0x870b2a2f, 0x6890cb78, 0xdece6cf4, 0x6661a404, 0x80eef725, 0xdfee218d, 0xc0ca85a2, 0xc9f46d4c,
    0x0489f89b, 0x87493f42, 0xe7835e68, 0xda6ab62e, 0x26e01f16, 0x45d82e60, 0xa2f6d0d0, 0x3b93512e,
    0xc8e91a85, 0x82f3bdd9, 0x46f56b0d, 0x64abe6ab, 0x82b60c1b, 0xf9197337, 0x21d1a556, 0x7ade43af,
    0x543bec33, 0x6e5b17f7, 0x1a5c8c0e, 0xbd89f3fd, 0xc8bb985b, 0x6bc7f92f,
];

pub struct ExerciseFolder {
    folder: PathBuf,
    workbook: Workbook,
    pub tasks: Vec<Rc<Task>>,
    /// What opening the folder did to the learner's files, and which of them it found no use for.
    pub notices: Vec<String>,
}

pub enum Build {
    /// The command that runs the exercise.
    Ready(Vec<OsString>),
    /// The compiler's messages.
    Failed(String),
}

impl ExerciseFolder {
    /// The exercises are those of the folder `from`, or the built-in ones. A folder that has been set up
    /// keeps its language. Nothing that the learner wrote is lost.
    pub fn open(
        folder: &Path,
        language: Option<Language>,
        from: Option<&Path>,
        is_solved: bool,
    ) -> Result<Self, Problems> {
        let language = match (Workbook::language_in(folder), language) {
            (Some(own), Some(other)) if own != other => {
                let message = format!("these exercises are in {}", own.title());
                let help = format!("leave out --lang, or name a new folder for {}", other.title());
                return Err(Problem::new(message, help).in_file(folder.display()).into());
            }
            (own, wanted) => own.or(wanted).unwrap_or(Language::Python),
        };
        let exercises = Exercise::algorithms(from)?;
        let mut tasks = exercises.iter().map(Task::of_exercise).collect::<Result<Vec<_>, _>>()?;
        if tasks.is_empty() {
            let help = "start one with `geostep new scene PATH --kind algorithm`";
            return Err(
                Problem::new("the folder of exercises holds no algorithm file", help).into()
            );
        }
        let workbook =
            Workbook::new(language, tasks.iter().map(|it| it.function.clone()).collect())?;
        tasks.iter_mut().enumerate().for_each(|(index, task)| task.prefix = workbook.prefix(index));

        let mut upkeep = Upkeep { folder, workbook: &workbook, notices: Vec::new() };
        upkeep.update_library()?;
        upkeep.follow_numbers()?;
        if let Some((name, text)) = workbook.shared_by_harnesses() {
            upkeep.write(&name, text, Existing::Replace)?;
        }
        for (index, task) in tasks.iter().enumerate() {
            let text = if is_solved {
                let solution = workbook.exercise(index, Form::Noted);
                format!("{}{SOLVED_MARK}\n{solution}", language.comment())
            } else {
                workbook.exercise(index, Form::Starter(task.function.program.starter))
            };
            upkeep.write(&workbook.exercise_file(index), &text, Existing::Refuse)?;
            let harness = workbook.harness(index);
            upkeep.write(&workbook.harness_file(index), &harness, Existing::Replace)?;
        }
        Ok(Self {
            folder: folder.to_owned(),
            notices: upkeep.notices,
            workbook,
            tasks: tasks.into_iter().map(Rc::new).collect(),
        })
    }

    pub fn language(&self) -> Language {
        self.workbook.language
    }

    /// The exercises to do on the way to the one of this name, or else all of them. Those of the
    /// course's earlier lessons are left out unless this lesson's call them.
    pub fn up_to(
        &self,
        last: Option<&str>,
        course: Option<&Course>,
    ) -> Result<Vec<usize>, Problem> {
        let Some(name) = last else { return Ok((0..self.tasks.len()).collect()) };
        let names: Vec<_> = self.tasks.iter().map(|it| it.function.name.as_str()).collect();
        let last = names.iter().position(|it| *it == function_name(Path::new(name)));
        let last = last.ok_or_else(|| {
            Problem::new(format!("there is no exercise `{name}`"), suggest(name, &names))
        })?;
        let lessons = || course.iter().flat_map(|course| &course.lessons);
        let ends_a_lesson = |name: &&str| lessons().any(|(_, heading)| heading.task == *name);
        let first = names[..last].iter().rposition(ends_a_lesson).map_or(0, |end| end + 1);
        Ok(self.workbook.needed_for(first..=last).into_iter().collect())
    }

    pub fn file(&self, index: usize) -> PathBuf {
        self.folder.join(self.workbook.exercise_file(index))
    }

    /// Whether its file is still the starter, with a formula to fill in. Only the very text that geostep
    /// would write counts, so any change is graded, and so is a starter that another version wrote.
    pub fn is_untouched(&self, index: usize) -> bool {
        let own = read(&self.file(index)).unwrap_or_default();
        let has_blanks = |it: &String| it.contains("= TODO") || it.contains("TODO: write");
        self.workbook.starters(index).filter(has_blanks).any(|it| is_same(&own, &it))
    }

    /// The exercise with more help than its starter has: one level more for each time of asking.
    pub fn hint(&self, index: usize, times: usize) -> String {
        let is_wordless = self.tasks[index].function.program.starter == Help::Signature;
        match times - usize::from(is_wordless) {
            0 => self.workbook.hint(index, Help::Words),
            1 => self.workbook.hint(index, Help::Formulas),
            _ => self.workbook.hint(index, Help::Formulas) + "\n\nThere is no further hint.",
        }
    }

    /// Whether its file says that geostep solved it, or is the very text of a solution that it prints.
    pub fn is_given(&self, index: usize) -> bool {
        let own = read(&self.file(index)).unwrap_or_default();
        memmem::find(&own, SOLVED_MARK.as_bytes()).is_some()
            || is_same(&own, &self.workbook.exercise(index, Form::Noted))
            || UNMARKED_SOLUTIONS.contains(&crc32fast::hash(&own))
    }

    /// The library, and the exercises up to this one.
    fn sources(&self, index: usize) -> Vec<PathBuf> {
        [self.folder.join(self.workbook.library_file())]
            .into_iter()
            .chain((0..=index).map(|it| self.file(it)))
            .collect()
    }

    /// Changes whenever the library or one of the exercises is saved. The library's comes first.
    pub fn stamps(&self) -> Vec<Stamp> {
        self.sources(self.tasks.len() - 1).iter().map(|path| Stamp::of(path)).collect()
    }

    /// An `Err` is a tool that is missing, and says nothing of the learner's code.
    pub fn build(&self, index: usize) -> Result<Build, Problem> {
        let harness = self.folder.join(self.workbook.harness_file(index));
        let (program, language) =
            (harness.with_extension(std::env::consts::EXE_EXTENSION), self.language());
        let tool = find(language)?;
        let mut compile = Command::new(tool);
        let run = match language {
            Language::Python | Language::Js => {
                return Ok(Build::Ready(vec![tool.into(), harness.into()]));
            }
            Language::Rust | Language::Cpp => {
                // What geostep prints is C++17, but the learner's own code may be newer.
                let standard =
                    if language == Language::Rust { "--edition=2021" } else { "-std=c++20" };
                compile.args([standard, "-o"]).args([&program, &harness]);
                vec![program.into()]
            }
            Language::Csharp if tool == "mcs" => {
                let (program, mut out) = (harness.with_extension("exe"), OsString::from("-out:"));
                out.push(&program);
                compile.arg("-warn:0").arg(out).args(self.sources(index)).arg(harness);
                vec!["mono".into(), program.into()]
            }
            Language::Csharp => {
                // A build clears its output folder of what the build before it left, so each has its own.
                let output = file::folder_of(&harness).join(format!("bin/{}", index + 1));
                let project = self.write_project(&harness, index)?;
                compile.args(["build", "--nologo", "-v:q", "-o"]).args([&output, &project]);
                vec![tool.into(), output.join(format!("run_{}.dll", index + 1)).into()]
            }
        };
        let output = compile.stdin(Stdio::null()).output();
        let output =
            output.map_err(|error| Problem::new(format!("cannot start `{tool}`: {error}"), ""))?;
        if output.status.success() {
            return Ok(Build::Ready(run));
        }
        let messages =
            String::from_utf8_lossy(&[output.stderr, output.stdout].concat()).into_owned();
        let first_lines: Vec<_> = messages.lines().take(COMPILER_LINES).collect();
        // The harness reaches the learner's files from its own folder, which only clutters their paths.
        Ok(Build::Failed(inert(&first_lines.join("\n")).replace(".geostep/../", "")))
    }

    /// Mono compiles a list of files, but .NET needs a project, for the version that is installed.
    fn write_project(&self, harness: &Path, index: usize) -> Result<PathBuf, Problem> {
        let sources = self.sources(index).into_iter().chain([harness.to_owned()]);
        let name = |path: PathBuf| path.file_name().unwrap_or_default().display().to_string();
        let included: String = sources
            .map(|path| {
                let up = if path == harness { "" } else { "../" };
                format!("<Compile Include=\"{up}{}\" />", name(path))
            })
            .collect();
        let project = format!(
            "<Project Sdk=\"Microsoft.NET.Sdk\"><PropertyGroup><OutputType>Exe</OutputType>\
             <TargetFramework>net$(BundledNETCoreAppTargetFrameworkVersion)</TargetFramework>\
             <EnableDefaultCompileItems>false</EnableDefaultCompileItems><UseAppHost>false</UseAppHost>\
             <WarningLevel>0</WarningLevel><AssemblyName>run_{number}</AssemblyName></PropertyGroup>\
             <ItemGroup>{included}</ItemGroup></Project>\n",
            number = index + 1,
        );
        let path = harness.with_file_name("run.csproj");
        file::write(&path, project.as_bytes(), Existing::Replace).map(|()| path)
    }
}

/// The first of the language's interpreters or compilers that is installed.
fn find(language: Language) -> Result<&'static str, Problem> {
    let tools: &[_] = match language {
        Language::Python => &["python3", "python", "py"],
        Language::Rust => &["rustc"],
        Language::Cpp => &["g++", "clang++"],
        Language::Csharp => &["mcs", "dotnet"],
        Language::Js => &["node"],
    };
    let works = |tool: &&str| {
        Command::new(tool).arg("--version").output().is_ok_and(|it| it.status.success())
    };
    tools.iter().copied().find(works).ok_or_else(|| {
        let message =
            format!("{} needs `{}`, which was not found", language.title(), tools.join("` or `"));
        Problem::new(message, "install it, or start a new folder with another --lang")
    })
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn a_starter_with_any_line_changed_is_the_learner_s_work() {
        for language in Language::ALL {
            let home = tempfile::tempdir().unwrap();
            let folder = ExerciseFolder::open(home.path(), Some(language), None, false).unwrap();
            let index = folder.tasks.iter().position(|it| it.id == "plane_time").unwrap();
            let starter = fs::read_to_string(folder.file(index)).unwrap();
            let is_untouched = |text: String| {
                fs::write(folder.file(index), text).unwrap();
                folder.is_untouched(index)
            };
            assert!(is_untouched(format!("\u{feff}{}", starter.replace('\n', "\r\n"))));
            assert!(!is_untouched(starter.replace("\"miss\"", "\"hit\"")));
            for (end, _) in starter.match_indices('\n') {
                let changed = format!("{}.0{}", &starter[..end], &starter[end..]);
                assert!(!is_untouched(changed), "{}", &starter[..end]);
            }
        }
    }

    #[test]
    fn a_solution_of_version_1_is_given_until_the_learner_changes_it() {
        let home = tempfile::tempdir().unwrap();
        let folder = ExerciseFolder::open(home.path(), Some(Language::Cpp), None, false).unwrap();
        let index = folder.tasks.iter().position(|it| it.id == "plane_time").unwrap();
        let stored = include_str!("../../../tests/program/version-1-solved/e07_plane_time.h");
        fs::write(folder.file(index), stored).unwrap();
        assert!(folder.is_given(index));
        fs::write(folder.file(index), stored.replace("\"miss\"", "\"hit\"")).unwrap();
        assert!(!folder.is_given(index));
    }
}
