//! `geostep list` and `geostep progress`.

use std::{io::Write, path::Path};

use serde_json::json;

use super::{Failure, learn, warn};
use crate::{
    input::problem::Problem,
    lesson::{Course, course::hole_key, progress::Progress},
    scene,
};

pub fn list(json: bool, out: &mut dyn Write) -> Result<(), Failure> {
    let lessons = Course::built_in()
        .lessons
        .into_iter()
        .map(|(origin, heading)| (origin.id(), heading.title));
    let (lessons, scenes): (Vec<_>, _) = (lessons.collect(), scene::built_in_titles());
    if json {
        let entries = |list: &[(String, String)]| {
            list.iter().map(|(id, title)| json!({"id": id, "title": title})).collect::<Vec<_>>()
        };
        return Ok(writeln!(
            out,
            "{}",
            json!({"lessons": entries(&lessons), "scenes": entries(&scenes)})
        )?);
    }
    for (heading, list) in
        [("Lessons (geostep learn NAME)", lessons), ("\nScenes (geostep step NAME)", scenes)]
    {
        writeln!(out, "{heading}")?;
        for (id, title) in list {
            writeln!(out, "  {id:20}{title}")?;
        }
    }
    Ok(())
}

pub fn progress(folder: Option<&Path>, reset: bool, out: &mut dyn Write) -> Result<(), Failure> {
    let (course, mut progress) = (learn::course(folder)?, Progress::open());
    if reset {
        progress.reset(&course.key());
    }
    warn(progress.take_warnings());
    if reset && progress.path().is_none() {
        return Err(Problem::new("the progress was not reset", "").into());
    }
    for (origin, heading) in &course.lessons {
        let state = progress
            .bookmark(&course.keys.of(origin))
            .map(|bookmark| bookmark.state(heading.pages));
        writeln!(out, "{:>12}  {}", state.unwrap_or_else(|| "not begun".into()), heading.title)?;
        if let Some(best) = course.hole(heading).and_then(|hole| progress.best(&hole_key(&hole))) {
            writeln!(out, "{:>12}  Minigolf: {}", format!("best {best}"), heading.play)?;
        }
    }
    if let Some(path) = progress.path() {
        writeln!(out, "\nKept in {}", path.display())?;
    }
    Ok(())
}
