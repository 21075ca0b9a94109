//! `geostep export`: writes a lesson as HTML, a course as a site, or a step as SVG.

mod plan;

use std::{
    io::Write,
    path::{Path, PathBuf},
};

use self::plan::{KEY, Kind, Plan};
use super::{
    Failure, names,
    scene_args::{PositionArgs, Primitives, RunArgs},
    warn,
};
use crate::{
    export::{self, purpose, site::INDEX},
    lesson::{
        self, Course, Origin,
        index::{Index, ItemKind},
    },
    mesh::formats,
    run,
    source::{
        file::{self, Existing},
        limits,
        problem::{Problem, Problems},
        ron_file::Source,
        text::{count, inert_line},
    },
    steps::Settings,
};

const FORMATS: &str =
    "a lesson is exported to FILE.html, a course to a folder, and a scene to FILE.svg";

/// Stands for the built-in course.
const COURSE: &str = "course";

const SHEET: &str = "formulas.html";

#[derive(clap::Args)]
#[command(
    mut_arg("scene", |arg| arg.value_name("LESSON|SCENE").required(false).default_value(COURSE)
        .help("A built-in name, a file, or a folder of lessons; `course` is the built-in one")),
    after_help = "Examples:\n  geostep export mine.ron -o mine.html\n  \
        geostep export segments -o homework.html --worksheet --seed ann\n  \
        geostep export segments -o sheets --worksheet --names class.txt\n  geostep export course -o site\n  \
        geostep export course --sheet\n  \
        geostep export cube --at edge.root -o edge.svg"
)]
pub struct Args {
    /// FILE.html for a lesson, a folder for a course or with --names, or FILE.svg for one step of a scene (the last, without --at)
    #[arg(
        short,
        long,
        value_name = "FILE",
        required = false,
        required_unless_present = "sheet",
        default_value_if("sheet", "true", SHEET)
    )]
    output: PathBuf,
    /// Leave a lesson's answers and hints out, and leave room to write
    #[arg(long)]
    worksheet: bool,
    /// Write only the answers
    #[arg(long, conflicts_with = "worksheet")]
    key: bool,
    /// Write the formula sheet of a course or a lesson, to formulas.html unless -o is given
    #[arg(long, conflicts_with_all = ["worksheet", "key", "seed", "names"])]
    sheet: bool,
    /// Any text, such as a student's name: the pages that vary get numbers of their own
    #[arg(long, value_name = "TEXT")]
    seed: Option<String>,
    /// A list of students, one a line: each gets a copy with their name as its seed, and worksheets get one key
    #[arg(long, value_name = "FILE", conflicts_with = "seed")]
    names: Option<PathBuf>,
    #[command(flatten)]
    run: RunArgs,
    #[command(flatten)]
    at: PositionArgs,
}

impl Args {
    /// Refuses the flags that are only for a scene.
    fn plan<'a>(&self, course: &'a Course) -> Result<Plan<'a>, Problem> {
        let (run, usual) = (&self.run, Settings::default());
        if !run.set.is_empty()
            || self.at.at.is_some()
            || (run.arithmetic, run.epsilon) != (usual.arithmetic, usual.epsilon)
        {
            let message = "--set, --at, --arithmetic and --epsilon are for a scene";
            return Err(Problem::new(message, "a lesson's pages have fields of these names"));
        }
        if run.case.is_some() || self.at.frame.is_some() {
            return Err(Problem::new("--case and --frame are for a scene", "leave them out"));
        }
        if run.conventions.are_given() {
            let message = "--up, --clockwise and --left-handed are for a scene";
            return Err(Problem::new(message, "a lesson's scenes have fields of these names"));
        }
        let kind = match (self.key, self.worksheet) {
            (true, _) => Kind::Key,
            (_, true) => Kind::Worksheet,
            _ => Kind::Lesson,
        };
        Ok(Plan { course, kind })
    }
}

pub fn run(args: &Args, out: &mut dyn Write) -> Result<(), Failure> {
    let (name, output, mut sources) = (&args.run.scene, &args.output, Vec::new());
    if args.sheet {
        return write_sheet(args, out);
    } else if is_course(name) {
        return write_many(args, out);
    }
    refuse_to_overwrite(output, &[args.run.file().0.to_owned()])?;
    let is_svg = file::has_extension(output, "svg");
    let contents = match kind_of(name) {
        Named::Scene if is_html(output) || args.names.is_some() => {
            return Err(Problem::new("this is a scene, not a lesson", FORMATS).into());
        }
        _ if args.names.is_some() => return write_many(args, out),
        _ if is_html(output) => {
            purpose::sealed(&args.plan(&course(name)?)?.alone(args.seed.as_deref(), &mut sources)?)
        }
        // Only a built-in lesson is refused, as a lesson file stands for its usual scene.
        Named::Lesson if is_svg && !name.is_file() => {
            return Err(Problem::new("this is a lesson, not a scene", FORMATS).into());
        }
        _ if is_svg => picture(args, &mut sources)?,
        _ => {
            let problem = Problem::new("this name ends in neither .html nor .svg", FORMATS);
            return Err(problem.in_file(output.display()).into());
        }
    };
    write_one(output, &contents, &sources, out)
}

fn is_html(path: &Path) -> bool {
    file::has_extension(path, "html") || file::has_extension(path, "htm")
}

fn is_course(name: &Path) -> bool {
    name.is_dir() || name == Path::new(COURSE) && !name.exists()
}

/// The course that is named, or a course of just the lesson that is.
fn course(name: &Path) -> Result<Course, Problem> {
    match is_course(name) {
        true => Course::in_folder_or_built_in(name.is_dir().then_some(name)),
        false => Ok(Course::of_lesson(Origin::find(name)?)),
    }
}

/// What a name on the command line stands for.
enum Named {
    Lesson,
    Scene,
    /// A built-in lesson and scene share the name, or it names nothing that can be read.
    Unknown,
}

fn kind_of(name: &Path) -> Named {
    if name.is_file() {
        if formats::is_mesh(name) {
            return Named::Scene;
        }
        return match Source::read(name) {
            Ok(source) if lesson::is_lesson(&source) => Named::Lesson,
            Ok(_) => Named::Scene,
            Err(_) => Named::Unknown,
        };
    }
    let is_lesson = matches!(Origin::find(name), Ok(Origin::BuiltIn(_)));
    let is_scene = run::built_in(&name.to_string_lossy()).is_some();
    match (is_lesson, is_scene) {
        (true, false) => Named::Lesson,
        (false, true) => Named::Scene,
        (true, true) | (false, false) => Named::Unknown,
    }
}

/// Writes a course, or a class's copies of a lesson or a course.
fn write_many(args: &Args, out: &mut dyn Write) -> Result<(), Failure> {
    let course = &course(&args.run.scene)?;
    let (output, mut sources) = (&args.output, Vec::from_iter(args.names.clone()));

    let is_one_file = args.key && args.names.is_some() && is_html(output);
    if !is_one_file && (output.is_file() || is_html(output) || file::has_extension(output, "svg")) {
        let help = if args.names.is_some() { "--names writes a folder of files" } else { FORMATS };
        return Err(Problem::new("this is a file, not a folder", help)
            .in_file(output.display())
            .into());
    }
    let plan = args.plan(course)?;
    let (files, what) = match &args.names {
        None => {
            (plan.site(args.seed.as_deref(), &mut sources)?, count(course.lessons.len(), "lesson"))
        }
        Some(list) => {
            let names = names::read(list)?;
            let key =
                if args.worksheet { format!(", with their key in {KEY}") } else { String::new() };
            (
                plan.class(&names, !is_course(&args.run.scene), &mut sources)?,
                format!("the pages of {}{key}", count(names.len(), "student")),
            )
        }
    };
    if is_one_file {
        return write_one(output, &purpose::sealed(&files[0].1), &sources, out);
    }
    // Nothing is written unless every file that is in the way may be replaced.
    let mut dropped = Vec::new();
    for (name, html) in &files {
        let path = output.join(name);
        refuse_to_overwrite(&path, &sources)?;
        if let Some(old) = check_purpose(&path, html)?.filter(|_| name.ends_with(INDEX)) {
            dropped.extend(purpose::dropped(&old, html).iter().map(|it| path.with_file_name(it)));
        }
    }
    warn(left_behind(&dropped));
    for (name, html) in &files {
        file::create_folder_of(&output.join(name))?;
        file::write(&output.join(name), purpose::sealed(html).as_bytes(), Existing::Replace)?;
    }
    let rest = if files.len() > 1 { format!(" and {what}") } else { String::new() };
    Ok(writeln!(out, "Wrote {}{rest}", inert_line(&output.join(&files[0].0).to_string_lossy()))?)
}

/// Names the first that is still there of the files that an index will no longer lead to.
fn left_behind(dropped: &[PathBuf]) -> Option<Problem> {
    let mut left = dropped.iter().filter(|path| path.exists());
    let first = left.next()?;
    let others = match left.count() {
        0 => String::new(),
        others => format!(", and so for {}", count(others, "other file")),
    };
    let message =
        format!("this is left from an earlier export, and no index leads to it any more{others}");
    let help = "to publish only what is current, export into an empty folder";
    Some(Problem::new(message, help).warning().in_file(first.display()))
}

fn write_sheet(args: &Args, out: &mut dyn Write) -> Result<(), Failure> {
    let (output, mut sources) = (&args.output, Vec::new());
    if !is_html(output) {
        let help = "write the sheet to FILE.html, and print that from a browser";
        return Err(Problem::new("this name does not end in .html", help)
            .in_file(output.display())
            .into());
    }
    let course = course(&args.run.scene)?;
    // A lesson with a mistake would leave a gap in the sheet.
    if course.folder.is_some() {
        args.plan(&course)?.each_lesson(&mut sources, |_, _| ())?;
    }
    let (index, _entered) = (Index::of(&course), course.language().enter());
    if index.all(ItemKind::Formula).next().is_none() {
        let help = "give a page some, as in `formulas: {\"area\": \"`w` × `h`\"}`";
        return Err(Problem::new("there are no formulas for a sheet", help).into());
    }
    let title =
        if is_course(&args.run.scene) { course.title() } else { course.lessons[0].1.title.clone() };
    let html = export::glossary::sheet(&title, &index);
    if output == Path::new(SHEET) {
        let help = "name another file after -o, or move this one away".into();
        check_purpose(output, &html).map_err(|problem| Problem { help, ..problem })?;
    }
    write_one(output, &purpose::sealed(&html), &sources, out)
}

fn write_one(
    output: &Path,
    contents: &str,
    sources: &[PathBuf],
    out: &mut dyn Write,
) -> Result<(), Failure> {
    refuse_to_overwrite(output, sources)?;
    file::write(output, contents.as_bytes(), Existing::Replace)?;
    Ok(writeln!(out, "Wrote {}", inert_line(&output.to_string_lossy()))?)
}

/// Refuses to put `html` in the place of a file that is for something else. It gives the file
/// that will be replaced, if there is one.
fn check_purpose(path: &Path, html: &str) -> Result<Option<String>, Problem> {
    if path.symlink_metadata().is_err() {
        return Ok(None);
    }
    let old = String::from_utf8_lossy(&file::read(path, limits::MESH_BYTES)?).into_owned();
    purpose::objection(&old, html).map_or(Ok(Some(old)), |objection| {
        let message = format!("nothing was written, because this file {objection}");
        let help = "name another folder after -o, or move this file away";
        Err(Problem::new(message, help).in_file(path.display()))
    })
}

fn picture(args: &Args, sources: &mut Vec<PathBuf>) -> Result<String, Problems> {
    if args.worksheet || args.key || args.seed.is_some() {
        return Err(
            Problem::new("each of --worksheet, --key and --seed is for a lesson", FORMATS).into()
        );
    }
    let (trace, warnings) = args.run.trace_noting(Primitives::NearPath, sources)?;
    warn(warnings);
    let (own, at) = args.at.locate(&trace)?;
    Ok(export::poster(own.as_ref().unwrap_or(&trace), at.unwrap_or_else(|| trace.last())))
}

fn refuse_to_overwrite(output: &Path, sources: &[PathBuf]) -> Result<(), Problem> {
    // Comparing opens both files, which for a pipe would wait.
    let same = |input: &&PathBuf| {
        output.is_file()
            && input.is_file()
            && same_file::is_same_file(input, output).unwrap_or(false)
    };
    sources.iter().find(same).map_or(Ok(()), |input| {
        let message = format!("this would overwrite the input {}", input.display());
        Err(Problem::new(message, "choose another name after -o").in_file(output.display()))
    })
}
