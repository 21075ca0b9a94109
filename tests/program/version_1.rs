//! Files and answers of format version 1. The fixtures never change: a release must still read the
//! files, and its JSON must still hold all that theirs does.

use std::{fs, path::PathBuf};

use serde_json::Value;

use crate::commands::{geostep, stdout};

pub fn fixture(name: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("tests/program/version-1").join(name)
}

fn holds(now: &Value, then: &Value) -> bool {
    match (now, then) {
        (Value::Object(now), Value::Object(then)) => {
            then.iter().all(|(key, then)| now.get(key).is_some_and(|now| holds(now, then)))
        }
        (Value::Array(now), Value::Array(then)) => {
            now.len() == then.len() && now.iter().zip(then).all(|(a, b)| holds(a, b))
        }
        (Value::Number(now), Value::Number(then)) => {
            (now.as_f64().unwrap() - then.as_f64().unwrap()).abs() < 1e-12
        }
        _ => now == then,
    }
}

#[test]
fn scenes_give_the_same_json() {
    let solved = ["vectors", "segments", "polygon", "sweep"].map(|kind| ("solve", kind, "json"));
    for (command, kind, extension) in
        solved.into_iter().chain([("trace", "segments", "trace.json")])
    {
        let now = stdout(geostep().args([command, "--json"]).arg(fixture(&format!("{kind}.ron"))));
        let then = fs::read_to_string(fixture(&format!("{kind}.{extension}"))).unwrap();
        assert!(
            holds(&serde_json::from_str(&now).unwrap(), &serde_json::from_str(&then).unwrap()),
            "{now}"
        );
    }
}

#[test]
fn the_lesson_plays_whole() {
    let home = tempfile::tempdir().unwrap();
    let mut learn = geostep();
    learn.env("GEOSTEP_HOME", home.path()).args(["learn", "--plain"]).arg(fixture("lesson.ron"));
    let text = stdout(learn.write_stdin("\n\n?\n-.5\n1/2\nyes\nface\n1\n2\n\np4 = 3, 3\n3, 4\n"));
    let mut rest = text.as_str();
    let expected = [
        "Here d = −20.",
        "Hint: Divide by −20.",
        "the sign is flipped",
        "Right: na = 0.5",
        "It is 0.5: halfway.",
        "Right: yes",
        "Right: face",
        "See the sign of 8.",
        "Right: Inner",
        "Not yet: position is outside_both",
        "Done.",
        "It ends at (1, 1.25, 1).",
    ];
    for part in expected {
        rest =
            rest.split_once(part).unwrap_or_else(|| panic!("no `{part}` in its place:\n{text}")).1;
    }
    assert!(
        !text.contains(|c| ('\u{2500}'..='\u{28ff}').contains(&c) && !"✓✗".contains(c)),
        "no borders or braille"
    );
}

#[test]
fn progress_is_read() {
    let home = tempfile::tempdir().unwrap();
    fs::copy(fixture("progress.json"), home.path().join("progress.json")).unwrap();
    let text = stdout(geostep().env("GEOSTEP_HOME", home.path()).arg("progress"));
    assert!(text.contains(" done  ") && text.contains("page 3/"), "{text}");
    let text = stdout(geostep().env("GEOSTEP_HOME", home.path()).args(["progress", "--reset"]));
    assert!(!text.contains(" done  ") && !text.contains("page 3/"), "{text}");
}
