//! Files and answers of format version 1. The fixtures never change: a release must still read the
//! files, and its JSON must still hold all that theirs does.

use std::{
    fs,
    path::{Path, PathBuf},
};

use serde_json::{Value, json};

use crate::commands::{geostep, stdout};

pub fn fixture(name: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("tests/program/version-1").join(name)
}

/// Stands in a fixture for a value that must be there but may change, such as a sentence.
const ANY_VALUE: &str = "…";

fn holds(now: &Value, then: &Value) -> bool {
    match (now, then) {
        _ if then == ANY_VALUE => !now.is_null(),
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

/// The JSON that is printed `now` may have more fields than the file, and is otherwise the same.
#[track_caller]
pub fn assert_holds(now: &str, file: &Path) {
    let parse =
        |text: &str| serde_json::from_str(text).unwrap_or_else(|_| panic!("no JSON: {text}"));
    let then = fs::read_to_string(file).unwrap();
    assert!(holds(&parse(now), &parse(&then)), "this does not hold {}:\n{now}", file.display());
}

#[track_caller]
pub fn assert_in_order(text: &str, parts: &[&str]) {
    let mut rest = text;
    for part in parts {
        rest =
            rest.split_once(part).unwrap_or_else(|| panic!("no `{part}` in its place:\n{text}")).1;
    }
}

#[test]
fn only_additions_to_the_json_are_allowed() {
    let then = json!({"legs": [{"alpha": 0.5, "normal": null}], "note": ANY_VALUE});
    let added = json!({"legs": [{"alpha": 0.5, "normal": null, "new": 1}], "note": "a", "new": 1});
    assert!(holds(&added, &then));
    for broken in [
        json!({"legs": [{"alpha": 0.6, "normal": null}], "note": "a"}),
        json!({"legs": [{"alpha": "0.5", "normal": null}], "note": "a"}),
        json!({"legs": [{"alpha": 0.5}], "note": "a"}),
        json!({"legs": [], "note": "a"}),
        json!({"legs": [{"alpha": 0.5, "normal": null}], "note": null}),
        json!({"legs": [{"alpha": 0.5, "normal": null}]}),
    ] {
        assert!(!holds(&broken, &then), "{broken}");
    }
}

#[test]
fn scenes_give_the_same_json() {
    let solved = ["vectors", "segments", "polygon", "sweep"].map(|kind| ("solve", kind, "json"));
    for (command, kind, extension) in
        solved.into_iter().chain([("trace", "segments", "trace.json")])
    {
        let now = stdout(geostep().args([command, "--json"]).arg(fixture(&format!("{kind}.ron"))));
        assert_holds(&now, &fixture(&format!("{kind}.{extension}")));
    }
}

#[test]
fn the_lesson_plays_whole() {
    let home = tempfile::tempdir().unwrap();
    let mut learn = geostep();
    learn.env("GEOSTEP_HOME", home.path()).args(["learn", "--plain"]).arg(fixture("lesson.ron"));
    let text = stdout(learn.write_stdin("\n\n?\n-.5\n1/2\nyes\nface\n1\n2\n\np4 = 3, 3\n3, 4\n"));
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
    assert_in_order(&text, &expected);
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
