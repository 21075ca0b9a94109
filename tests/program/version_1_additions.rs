//! What format version 1 has gained since the fixtures of [`crate::version_1`]. These never change
//! either.

use std::{
    env, fs,
    path::{Path, PathBuf},
    process,
};

use assert_cmd::Command;
use tempfile::{TempDir, tempdir};

use crate::{
    commands::{self, stdout},
    version_1::{assert_holds, assert_in_order},
};

fn fixtures() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/program/version-1-additions")
}

/// Runs among the fixtures, so that the JSON has the same paths on every machine.
fn geostep(home: &TempDir, arguments: &str) -> Command {
    let mut command = commands::geostep();
    command.current_dir(fixtures()).env("GEOSTEP_HOME", home.path()).args(arguments.split(' '));
    command
}

#[track_caller]
fn assert_prints(command: &mut Command, status: i32, name: &str) {
    let run = command.assert().code(status);
    let now = String::from_utf8_lossy(&run.get_output().stdout);
    assert_holds(&now, &fixtures().join(format!("json/{name}.json")));
}

#[test]
fn files_give_the_same_json() {
    let home = tempdir().unwrap();
    for (arguments, status, name) in [
        ("solve flight.ron", 0, "solve-flight"),
        ("solve mistake.ron", 0, "solve-mistake"),
        ("solve conventions.ron", 0, "solve-conventions"),
        ("solve holes.ron", 0, "solve-holes"),
        ("solve gltf.ron", 0, "solve-gltf"),
        ("solve finding.ron", 0, "solve-finding"),
        ("solve course/hole.ron", 0, "solve-hole"),
        ("solve course/02-nearest.ron", 0, "solve-nearest"),
        ("trace flight.ron --set frames=1", 0, "trace-flight"),
        ("trace course/02-nearest.ron", 0, "trace-nearest"),
        ("replay floor.gltf game.txt --radius 0.5", 0, "replay"),
        ("check floor.gltf refused.ron course/lesson.ron --all", 1, "check"),
    ] {
        assert_prints(geostep(&home, arguments).arg("--json"), status, name);
    }
}

#[test]
fn the_hole_can_be_played() {
    geostep(&tempdir().unwrap(), "check course/hole.ron").assert().success();
}

#[test]
fn a_learner_s_program_is_graded_the_same() {
    let home = tempdir().unwrap();
    let learner = home.path().join(format!("learner{}", env::consts::EXE_SUFFIX));
    let mut rustc = process::Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()));
    rustc.args(["--edition=2024", "-o"]).arg(&learner).arg(fixtures().join("learner.rs"));
    Command::from_std(rustc).assert().success();

    for (options, task, status, name) in [
        ("course/01-gap.ron", "gap", 0, "grade-gap"),
        ("course/01-gap.ron", "unknown", 1, "grade-breakdown"),
        ("polygon --cases cases", "polygon", 1, "grade-polygon"),
    ] {
        let mut grade = geostep(&home, &format!("grade {options} --json --"));
        assert_prints(grade.arg(&learner).arg(task), status, name);
    }
}

#[test]
fn the_lesson_plays_whole() {
    let home = tempdir().unwrap();
    let mut learn = geostep(&home, "learn --plain course/lesson.ron");
    let text = stdout(learn.write_stdin("\n5\n?\n3\naye\nno\n5\nP = 3, 3\nP = 0, 4\n\n"));
    let expected = [
        "Twice the gap is 6, or 600%.",
        "That is the way to the centre.",
        "Take off the radius.",
        "Just so: gap = 3",
        "Look at the second post.",
        "Just so: no",
        "Just so: square = 5",
        "Not yet",
        "Done.",
        "It now moves at (1.0625, 3, 0).",
    ];
    assert_in_order(&text, &expected);
}

#[test]
fn a_seed_gives_the_same_numbers() {
    for (seed, numbers, gap) in
        [("ann", "P at (15, −5) and r = 1", 14), ("bob", "P at (−3, −4) and r = 2", 8)]
    {
        let home = tempdir().unwrap();
        let mut learn = geostep(&home, &format!("learn --plain course/lesson.ron --seed {seed}"));
        let text = stdout(learn.write_stdin(format!("\n{gap}\nq\n")));
        assert_in_order(&text, &[numbers, &format!("Just so: gap = {gap}")]);
    }
}

#[test]
fn progress_is_read() {
    // Progress names a course by its full path, for which the fixture has `COURSE`.
    let course = serde_json::to_string(&fixtures().join("course").canonicalize().unwrap()).unwrap();
    let saved = fs::read_to_string(fixtures().join("progress.json")).unwrap();
    let home = tempdir().unwrap();
    fs::write(home.path().join("progress.json"), saved.replace("COURSE", course.trim_matches('"')))
        .unwrap();
    assert_prints(&mut geostep(&home, "progress course --json"), 0, "progress");

    // The problem about the gap would come first, but its card says that it is not yet due.
    let text = stdout(geostep(&home, "practice --plain course --seed ann").write_stdin("q\n"));
    assert!(text.contains("How far is the crossing") && !text.contains("the gap"), "{text}");
}
