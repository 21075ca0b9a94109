//! `geostep export`.

use std::{
    io::Write,
    path::{Path, PathBuf},
    rc::Rc,
};

use super::{
    Failure,
    args::{At, Run},
    warn,
};
use crate::{
    explain::Settings,
    export::{self, Answers},
    input::{
        file::{self, Existing},
        mesh_file,
        problem::{Problem, Problems},
        source::Source,
        text::inert_line,
    },
    lesson::{self, Origin},
    scene, tui,
};

const FORMATS: &str = "a lesson is exported to FILE.html, and a scene to FILE.svg";

#[derive(clap::Args)]
#[command(
    mut_arg("scene", |arg| arg.value_name("LESSON|SCENE").help("A built-in name or a file")),
    after_help = "Examples:\n  geostep export mine.ron -o mine.html\n  \
        geostep export segments -o homework.html --worksheet\n  \
        geostep export cube --at edge.root -o edge.svg"
)]
pub struct Export {
    /// FILE.html for a lesson, or FILE.svg for one step of a scene (the last, without --at)
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Leave a lesson's answers and hints out, and leave room to write
    #[arg(long)]
    worksheet: bool,
    #[command(flatten)]
    run: Run,
    #[command(flatten)]
    at: At,
}

pub fn export(export: &Export, out: &mut dyn Write) -> Result<(), Failure> {
    let (output, mut inputs) = (&export.output, Vec::new());
    let extension = output.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    refuse_to_overwrite(output, &[export.run.file().0.to_owned()])?;
    let contents = match (extension.as_str(), is_lesson(&export.run.scene)) {
        ("html" | "htm", Some(true) | None) => page(export, &mut inputs)?,
        // A lesson file stands for its usual scene.
        ("svg", lesson) if lesson != Some(true) || export.run.scene.is_file() => {
            picture(export, &mut inputs)?
        }
        ("html" | "htm", _) => {
            return Err(Problem::new("this is a scene, not a lesson", FORMATS).into());
        }
        ("svg", _) => return Err(Problem::new("this is a lesson, not a scene", FORMATS).into()),
        _ => {
            let problem = Problem::new("this name ends in neither .html nor .svg", FORMATS);
            return Err(problem.in_file(output.display()).into());
        }
    };
    refuse_to_overwrite(output, &inputs)?;
    file::write(output, contents.as_bytes(), Existing::Replace)?;
    Ok(writeln!(out, "Wrote {}", inert_line(&output.to_string_lossy()))?)
}

/// `None` if it could be either, or cannot be read.
fn is_lesson(name: &Path) -> Option<bool> {
    if name.is_file() {
        return match mesh_file::is_mesh(name) {
            true => Some(false),
            false => Source::read(name).ok().as_ref().map(lesson::is_lesson),
        };
    }
    let lesson = matches!(Origin::find(name), Ok(Origin::BuiltIn(_)));
    (lesson != scene::built_in(&name.to_string_lossy()).is_some()).then_some(lesson)
}

fn page(export: &Export, inputs: &mut Vec<PathBuf>) -> Result<String, Problems> {
    let (run, usual) = (&export.run, Settings::default());
    if !run.set.is_empty()
        || export.at.at.is_some()
        || (run.arithmetic, run.epsilon) != (usual.arithmetic, usual.epsilon)
    {
        let message = "--set, --at, --arithmetic and --epsilon are for a scene";
        return Err(Problem::new(message, "a lesson's pages have fields of these names").into());
    }
    let (lesson, warnings) = Origin::find(&run.scene)?.load_noting(inputs)?;
    let lesson = Rc::new(lesson);
    warn(tui::reviewed(&lesson, warnings));
    Ok(export::html(&lesson, if export.worksheet { Answers::LeftOut } else { Answers::Folded }))
}

fn picture(export: &Export, inputs: &mut Vec<PathBuf>) -> Result<String, Problems> {
    if export.worksheet {
        return Err(Problem::new("--worksheet is for a lesson", FORMATS).into());
    }
    let (trace, warnings) = export.run.trace_noting(false, inputs)?;
    warn(warnings);
    let at = export.at.position(&trace)?.unwrap_or_else(|| trace.last());
    Ok(export::poster(&trace, at))
}

fn refuse_to_overwrite(output: &Path, inputs: &[PathBuf]) -> Result<(), Problem> {
    // Comparing opens both files, which for a pipe would wait.
    let same = |input: &&PathBuf| {
        output.is_file()
            && input.is_file()
            && same_file::is_same_file(input, output).unwrap_or(false)
    };
    inputs.iter().find(same).map_or(Ok(()), |input| {
        let message = format!("this would overwrite the input {}", input.display());
        Err(Problem::new(message, "choose another name after -o").in_file(output.display()))
    })
}
