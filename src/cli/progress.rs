//! `geostep progress`: shows or resets the saved progress in a course, or reports on a class.

mod report;

use std::{
    collections::HashSet,
    io::Write,
    path::{Path, PathBuf},
};

use super::{Failure, names, warn};
use crate::{
    lesson::{
        Course,
        course::hole_key,
        progress::{
            Progress,
            class::Class,
            hand_in::{ExerciseRecord, HandIn},
        },
    },
    source::{file, problem::Problem, text::inert_line},
};

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  geostep progress\n  \
    geostep progress --json --name Ann > ann.json\n  geostep progress ann.json bob.json\n  \
    geostep progress handed-in --csv > class.csv")]
pub struct Args {
    /// A folder of lessons [default: the built-in course]; or handed-in files, or folders of them
    #[arg(value_name = "FOLDER|FILE")]
    paths: Vec<PathBuf>,
    /// Forget the progress in this course
    #[arg(long)]
    reset: bool,
    /// Print the file to hand in, with each question's result and wrong answers. It is not tamper-proof
    #[arg(long)]
    pub(super) json: bool,
    /// Your name, for the file to hand in
    #[arg(long, requires = "json", value_name = "TEXT")]
    name: Option<String>,
    /// Print the report on handed-in files for a spreadsheet
    #[arg(long, requires = "paths", conflicts_with_all = ["json", "reset"])]
    csv: bool,
    /// The list of students, as for `export`, so that the report shows who has handed nothing in
    #[arg(long, value_name = "FILE", requires = "paths", conflicts_with_all = ["json", "reset"])]
    names: Option<PathBuf>,
}

pub fn run(args: &Args, out: &mut dyn Write) -> Result<(), Failure> {
    let (is_own, is_report) = (args.json || args.reset, args.csv || args.names.is_some());
    let is_course = |path: &Path| {
        file::is_ron(path) || file::ron_files(path).is_ok_and(|files| !files.is_empty())
    };
    match &args.paths[..] {
        [] => own(args, &Course::built_in(), out),
        [path] if !is_report && is_course(path) || is_own && !path.is_file() => {
            own(args, &Course::in_folder(path)?, out)
        }
        _ if is_own => {
            let help = "name one folder of lessons; for handed-in files there is --csv";
            Err(Problem::new("--json and --reset are for your own progress", help).into())
        }
        _ => class(args, out),
    }
}

fn own(args: &Args, course: &Course, out: &mut dyn Write) -> Result<(), Failure> {
    let mut progress = Progress::open();
    progress.follow_course(course);
    if args.reset {
        progress.reset(&course.key());
    }
    warn(progress.take_warnings());
    if args.reset && progress.path().is_none() {
        return Err(Problem::new("the progress was not reset", "").into());
    }
    if args.json {
        let mut hand_in = HandIn::of(course, &progress)?;
        hand_in.name.clone_from(&args.name);
        if args.name.is_some() && !progress.has_begun(&course.key()) {
            let help = "for a teacher's lessons, name their folder after `progress`";
            warn([Problem::new("no lesson of this course has been begun", help).warning()]);
        }
        return Ok(writeln!(out, "{}", serde_json::json!(hand_in))?);
    }
    for (origin, heading) in &course.lessons {
        let state = progress.bookmark(&origin.key()).map(|it| it.state(heading.pages));
        writeln!(
            out,
            "{:>13}  {}",
            state.unwrap_or_else(|| tr!("not begun").into()),
            heading.title
        )?;
        if let Some(best) = course.hole(heading).and_then(|hole| progress.best(&hole_key(&hole))) {
            writeln!(out, "{:>13}  Minigolf: {}", tr!("best {n}", n = best), heading.play)?;
        }
    }
    let exercises = ExerciseRecord::all(course, &progress);
    let (passed, total) = (exercises.iter().filter(|it| it.passed).count(), exercises.len());
    match exercises.iter().find(|it| !it.passed) {
        _ if passed == 0 => {}
        Some(next) => {
            let tally = tr!("{passed} of {total}", passed, total);
            writeln!(
                out,
                "{tally:>13}  {}",
                tr!("Exercises passed; the next is {id}", id = next.id)
            )?
        }
        None => writeln!(out, "{:>13}  {}", tr!("all {total}", total), tr!("Exercises passed"))?,
    }
    if let Some(seed) = progress.seed_of(&course.key()) {
        writeln!(out, "{:>13}  {}", tr!("seed"), inert_line(seed))?;
    }
    if let Some(path) = progress.path() {
        writeln!(out, "\n{}", tr!("Kept in {path}", path = path.display()))?;
    }
    Ok(())
}

/// Reports on every file that can be read, and then fails if any cannot.
fn class(args: &Args, out: &mut dyn Write) -> Result<(), Failure> {
    let names = args.names.as_deref().map(names::read).transpose()?;
    let (mut files, mut problems, mut seen) = (Vec::new(), Vec::new(), HashSet::new());
    // A link among what a student has handed in could lead to any folder.
    let is_wanted =
        |it: &Path| if it.is_dir() { !it.is_symlink() } else { file::has_extension(it, "json") };
    for path in &args.paths {
        let found =
            if path.is_dir() { file::all_under(path, is_wanted) } else { vec![Ok(path.clone())] };
        if found.is_empty() {
            let help = "a lesson's file name ends in .ron, and a handed-in file's in .json";
            let problem = Problem::new("this folder holds no handed-in file", help);
            problems.push(problem.in_file(path.display()));
        }
        for path in found {
            match path {
                Ok(path) if !seen.insert(path.canonicalize().unwrap_or(path.clone())) => {}
                Ok(path) => match HandIn::read(&path) {
                    Ok(file) => files.push((path, file)),
                    Err(problem) => problems.push(problem),
                },
                Err((_, problem)) => problems.push(problem),
            }
        }
    }
    let mut class = Class::new(&files);
    class.enrol(names.unwrap_or_default());
    let print = if args.csv { report::csv } else { report::text };
    let printed = if files.is_empty() { Ok(()) } else { print(&class, out) };
    // The problems come last, where a long report cannot push them out of sight.
    let printed = printed.and_then(|()| out.flush());
    let is_whole = problems.is_empty();
    warn(problems);
    if is_whole { Ok(printed?) } else { Err(Failure::Reported) }
}
