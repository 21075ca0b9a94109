//! `geostep list`.

use std::io::Write;

use serde_json::json;

use super::Failure;
use crate::{lesson::Course, scene};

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
