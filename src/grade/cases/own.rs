//! A teacher's own cases: the scenes in a folder.

use std::path::Path;

use crate::{
    geometry::Ball,
    grade::{
        Case, Exam, Group, Task, Topic,
        case::{Input, Shot},
    },
    input::{
        Inputs, file, list,
        problem::{Problem, Problems},
        text::{inert_line, intern},
    },
    scene::{self, Scene},
};

/// A case is one line, and a learner's program tests every triangle in it.
const MOST_TRIANGLES: usize = 1000;

pub fn read(exam: &Exam, folder: &Path) -> Result<Vec<Case>, Problems> {
    let mut cases = Vec::new();
    for path in &file::ron_files(folder)? {
        let here = |problem: Problem| problem.in_file(path.display());
        let (scene, _) = scene::load_file(path, &mut Vec::new())?;
        let name = intern(&inert_line(&path.file_stem().unwrap_or_default().to_string_lossy()));
        let case = Case::new(
            exam,
            Group::Own,
            input(&exam.task, &scene).map_err(here)?,
            (name, 0),
            intern(&scene.title),
        );
        cases.push(case.ok_or_else(|| {
            here(Problem::new("the algorithm has no answer for these inputs", "change them"))
        })?);
    }
    if cases.is_empty() {
        let help = "put .ron scenes in it; `--save` writes some to start from";
        return Err(Problem::new("there is no scene in this folder", help)
            .in_file(folder.display())
            .into());
    }
    Ok(cases)
}

fn input(task: &Task, scene: &Scene) -> Result<Input, Problem> {
    let (inputs, kind) = (&scene.inputs, scene.spec().name);
    let refuse = |message: String| Err(Problem::new(message, "move it out of the folder"));
    match (task, kind, inputs.surface()) {
        (Task::BuiltIn(Topic::Segments), "Segments", _) => {
            Ok(Input::Segments(["p1", "p2", "p3", "p4"].map(|it| inputs.flat(it))))
        }
        (Task::BuiltIn(Topic::Polygon), "Polygon", _) if inputs.rings("holes").is_empty() => {
            Ok(Input::Polygon {
                query: inputs.flat("query"),
                points: inputs.corners("points").to_vec(),
            })
        }
        (Task::BuiltIn(Topic::Polygon), "Polygon", _) => refuse("a case cannot have holes".into()),
        (_, "Sweep", Some(surface)) if task.has_ball() => {
            let mesh = surface.tree.mesh();
            if mesh.face_count() > MOST_TRIANGLES {
                return refuse(format!(
                    "this case is over the limit of {MOST_TRIANGLES} triangles"
                ));
            }
            let ball =
                Ball::new(inputs.spatial("p0"), inputs.spatial("p1"), inputs.number("radius"));
            Ok(Input::Ball(Shot {
                ball,
                triangles: (0..mesh.face_count()).map(|it| mesh.corners(it)).collect(),
            }))
        }
        (Task::Algorithm(task), "Algorithm", _) => {
            let shape = |inputs: &Inputs, name| match inputs.rows(name) {
                Some(rows) => rows.first().map(|row| (true, list::shape(row))),
                None => inputs.get(name).map(|value| (false, list::shape(&[value]))),
            };
            let mut own = task.scene.inputs.clone();
            for (field, input) in &mut own.0 {
                let is_empty = inputs.rows(field.name).is_some_and(|rows| rows.is_empty())
                    && task.scene.inputs.rows(field.name).is_some();
                match inputs.field(field.name) {
                    Some(given)
                        if is_empty
                            || shape(inputs, field.name)
                                == shape(&task.scene.inputs, field.name) =>
                    {
                        *input = given.clone()
                    }
                    _ => {
                        return refuse(format!(
                            "this scene has no `{}` like the task's",
                            field.name
                        ));
                    }
                }
            }
            Ok(Input::Algorithm(own))
        }
        _ => refuse(format!("a {kind} scene is no case for `{task}`")),
    }
}
