//! Runs lessons, scenes and meshes, and says all that is wrong with them.

mod walk;

use std::path::Path;

pub use self::walk::each;
use crate::{
    golf::Hole,
    language::program::UNDEFINED,
    lesson::{self, Definition, Lesson, Loaded, Origin, language},
    mesh::{Conventions, DefectKind, Surface, formats},
    run::{self, Scene, Trace},
    source::{
        problem::{Problem, Problems, Severity},
        ron_file::Source,
        text::{count, inert_line},
    },
    steps::Settings,
    tui,
};

/// A scene that lists no more faces than this is a small example, which nobody means to be closed.
/// Its open edges are not reported.
const MOST_FACES_OF_AN_EXAMPLE: usize = 64;

/// How files are checked.
pub struct Options<'a> {
    /// Turns a scene's own conventions into those that it is checked with, as `--up` and its kin
    /// ask. Lessons keep their own.
    pub adjust: &'a (dyn Fn(Conventions) -> Conventions + Sync),
    /// How many seeds are tried on each page that varies.
    pub seeds: u16,
}

#[derive(Clone, Copy, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum FileType {
    Lesson,
    Scene,
    Mesh,
    Translation,
    /// It could not be read far enough to tell.
    Unknown,
}

/// What was found in one file or built-in.
pub struct Report {
    pub name: String,
    pub kind: FileType,
    /// Its size or its outcome in a few words, if it loads.
    pub detail: String,
    pub problems: Problems,
    /// The mesh of a scene or a mesh file that loads.
    pub surface: Option<Surface>,
    /// The terms of a lesson that loads.
    pub definitions: Vec<Definition>,
}

impl Report {
    fn unreadable(name: &Path, problem: Problem) -> Self {
        Self::new(name, FileType::Unknown, Err(problem.into()))
    }

    /// `run` has the detail and the problems of a thing that loads, or else the problems alone.
    fn new(name: &Path, kind: FileType, run: Result<(String, Problems), Problems>) -> Self {
        let (detail, problems) = run.unwrap_or_else(|problems| (String::new(), problems));
        Self {
            name: inert_line(&name.to_string_lossy()),
            kind,
            detail,
            problems,
            surface: None,
            definitions: Vec::new(),
        }
    }

    fn of_lesson(name: &Path, loaded: Loaded, seeds: u16) -> Self {
        // A page that the run does not bear out opens with a warning, but its author has to mend it.
        let strict = |found: Problems| {
            let error = |it: Problem| Problem { severity: Severity::Error, ..it };
            Problems::from_iter(
                found.into_iter().map(|it| if it.is_overturned { error(it) } else { it }),
            )
        };
        let loaded = loaded.map_err(strict).and_then(|(it, found)| strict(found).finish(Some(it)));
        let definitions = loaded.iter().flat_map(|(lesson, _)| lesson.definitions()).collect();
        let review = |(lesson, warnings): (Lesson, Problems)| {
            let mut problems = tui::with_overflow_warnings(&lesson, warnings);
            problems.extend(tui::check_seeds(&lesson, seeds));
            let mut detail = count(lesson.pages.len(), "page");
            if lesson.language.is_bare {
                detail += &format!(", no translation file for `{}`", lesson.language.tag);
            }
            (detail, problems)
        };
        Self { definitions, ..Self::new(name, FileType::Lesson, loaded.map(review)) }
    }

    fn of_scene(
        name: &Path,
        loaded: Result<(Scene, Problems), Problems>,
        options: &Options<'_>,
    ) -> Self {
        let loaded = loaded.and_then(|(mut scene, warnings)| {
            scene.inputs.set_conventions((options.adjust)(scene.inputs.conventions()))?;
            Ok((scene, warnings))
        });
        let surface = loaded.as_ref().ok().and_then(|(scene, _)| scene.inputs.surface().cloned());
        let review = |(scene, mut warnings): (Scene, Problems)| {
            warnings.extend(defects(&scene, name));
            let faces = scene.inputs.surface().map(|surface| surface.tree.mesh().face_count());
            let detail = faces.map(|faces| count(faces, "face")).unwrap_or_default();
            let hole = Hole::is_meant(&scene).then(|| Hole::new(scene.clone()));
            warnings.extend(hole.and_then(Result::err).map(|it| it.in_file(name.display())));
            match Trace::checked(scene, Settings::default()) {
                Ok(trace) if trace.explainer.label() == UNDEFINED => {
                    let id = trace.step(trace.last()).id;
                    let message =
                        format!("the run breaks off at step `{id}`: {}", trace.outcome().summary);
                    let problem =
                        Problem::new(message, "mend the formula, or test for this case first");
                    warnings.push(problem.warning().in_file(name.display()));
                }
                run => warnings.extend(run.err()),
            }
            (detail, warnings)
        };
        let kind = if formats::is_mesh(name) { FileType::Mesh } else { FileType::Scene };
        Self { surface, ..Self::new(name, kind, loaded.map(review)) }
    }
}

/// Checks a lesson, scene or mesh file, or `-` for standard input.
fn check_file(path: &Path, options: &Options<'_>) -> Report {
    if formats::is_mesh(path) {
        let loaded = run::around_mesh(path, (options.adjust)(Conventions::default()));
        return Report::of_scene(path, loaded.map_err(Problems::from), options);
    }
    let source = if path == Path::new("-") { Source::stdin() } else { Source::read(path) };
    match source {
        Ok(source) if language::is_translation(&source) => {
            Report::new(path, FileType::Translation, language::check(&source, path))
        }
        Ok(source) if lesson::is_lesson(&source) => {
            Report::of_lesson(path, lesson::read(source, &mut Vec::new()), options.seeds)
        }
        Ok(source) => Report::of_scene(path, run::parse(&source), options),
        Err(problem) => Report::unreadable(path, problem),
    }
}

/// Checks the built-in lesson and the built-in scene of this name. There may be both, or neither.
fn check_built_in(name: &Path, options: &Options<'_>) -> Vec<Report> {
    let lesson = Origin::find(name).ok().filter(|origin| matches!(origin, Origin::BuiltIn(_)));
    let lesson = lesson.map(|origin| Report::of_lesson(name, origin.load(), options.seeds));
    let scene = run::built_in(&name.to_string_lossy());
    let scene =
        scene.map(|scene| Report::of_scene(name, Ok((scene, Problems::default())), options));
    lesson.into_iter().chain(scene).collect()
}

fn defects(scene: &Scene, name: &Path) -> Vec<Problem> {
    let Some(surface) = scene.inputs.surface() else { return Vec::new() };
    let is_example =
        scene.mesh_file().is_none() && surface.tree.mesh().face_count() <= MOST_FACES_OF_AN_EXAMPLE;
    let file = scene.mesh_file().unwrap_or(name);
    let defects = surface.defects().iter();
    defects
        .filter(|defect| !(is_example && defect.kind == DefectKind::OpenEdge))
        .map(|defect| surface.defect_warning(defect).in_file(file.display()))
        .collect()
}
