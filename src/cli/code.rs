//! `geostep code`: prints a solution, a starter, or code for one's own project.

use std::{
    io::{self, Write},
    path::PathBuf,
};

use super::{Failure, grade::task_name};
use crate::{
    coding::{
        grader::Task,
        printer::{self, Form, Function, Language},
    },
    language::program::Help,
    source::{
        file::{self, Existing},
        problem::Problem,
        text::{inert_line, shell_word},
    },
};

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  geostep code segments --lang python --starter -o segments.py\n  geostep code guard.ron --lang js --starter=formulas\n  geostep code slide --lang csharp --drop-in"
)]
pub struct Args {
    /// segments, polygon, face, edge, vertex or sweep (the last four share one); slide; an exercise; or an algorithm file
    #[arg(value_parser = task_name)]
    task: PathBuf,
    /// The language to print it in
    #[arg(long)]
    lang: Language,
    /// Leave the algorithm out, for you to write, with this much help [default: what its file says]
    #[arg(long, value_name = "HELP", require_equals = true)]
    starter: Option<Option<Help>>,
    /// Have the solution report its values to the grader, as a starter does
    #[arg(long)]
    notes: bool,
    /// Print a module for your own project, without the part that talks to the grader
    #[arg(long, conflicts_with_all = ["starter", "notes"])]
    drop_in: bool,
    /// Write a new file, in UTF-8
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub fn run(args: &Args, out: &mut dyn Write) -> Result<(), Failure> {
    // The slide can be printed, but is no task of the grader.
    let is_slide = args.task.as_os_str() == "slide";
    if is_slide && (args.starter.is_some() || args.notes) {
        let help = "leave out --starter and --notes; the exercise on sliding is `slide_along`";
        return Err(Problem::new("`slide` is not graded", help).into());
    }
    let function = if is_slide {
        Function::of_library("slide", None)?
    } else {
        Task::find(&args.task)?.function.clone()
    };
    let form = match (args.starter, args.notes) {
        (Some(help), _) => Form::Starter(help.unwrap_or(function.program.starter)),
        (None, true) => Form::Noted,
        (None, false) => Form::Solution,
    };
    let task = shell_word(&inert_line(&args.task.to_string_lossy()));
    let text = match args.drop_in || is_slide {
        true => printer::drop_in(&function, args.lang)?,
        false => printer::program(&function, &task, args.output.as_deref(), args.lang, form)?,
    };
    let Some(path) = &args.output else { return Ok(out.write_all(text.as_bytes())?) };
    file::write(path, text.as_bytes(), Existing::Refuse)?;
    _ = writeln!(io::stderr(), "Wrote {}.", inert_line(&path.to_string_lossy()));
    Ok(())
}
