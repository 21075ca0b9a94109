//! Algorithm files as tasks, and the folder of exercises. Rust is the language that is sure to be here;
//! `.ci/solutions` has the others.

use std::{
    fs,
    path::Path,
    process::{Command, Output},
};

use serde_json::Value;

use super::{geostep, parsed};

fn run(folder: &Path, arguments: &str) -> Output {
    let words = shell_words::split(arguments).unwrap();
    geostep()
        .args(words)
        .current_dir(folder)
        .env("GEOSTEP_HOME", folder.join("home"))
        .output()
        .unwrap()
}

pub(super) fn printed(folder: &Path, arguments: &str) -> String {
    let output = run(folder, arguments);
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}

fn graded(folder: &Path, task: &str, source: &str) -> Value {
    fs::write(folder.join("mine.rs"), source).unwrap();
    let built = Command::new("rustc").arg("mine.rs").current_dir(folder).output().unwrap();
    assert!(
        built.status.success() && built.stderr.is_empty(),
        "{}",
        String::from_utf8_lossy(&built.stderr)
    );
    parsed(&run(folder, &format!("grade {task} --json -- ./mine")))
}

#[test]
fn a_file_s_solution_passes_its_starter_earns_nothing_and_a_slip_is_traced_to_its_turn() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, file) =
        (folder.path(), concat!(env!("CARGO_MANIFEST_DIR"), "/tests/program/grade/awkward.ron"));
    fs::copy(file, folder.join("awkward.ron")).unwrap();
    let code = |options: &str| printed(folder, &format!("code awkward.ron --lang rust {options}"));
    assert_eq!(graded(folder, "awkward.ron", &code(""))["score"], 100);
    assert_eq!(graded(folder, "awkward.ron", &code("--starter"))["score"], 0);

    let report = graded(
        folder,
        "awkward.ron",
        &code("--notes").replace("cross2(v_prime, B - A)", "cross2(B - A, v_prime)"),
    );
    let failure = &report["groups"][0]["simplest_failure"];
    assert_eq!(failure["departure"]["name"], "d");
    assert_eq!(
        failure["departure"]["yours"].as_f64(),
        failure["departure"]["expected"].as_f64().map(|d| -d)
    );
    // The printed command holds the case.
    let words = shell_words::split(failure["command"].as_str().unwrap()).unwrap();
    let solved = printed(folder, &format!("solve awkward.ron --json --case '{}'", words[4]));
    let kind = serde_json::from_str::<Value>(&solved).unwrap()["kind"].as_str().unwrap().to_owned();
    assert!(failure["expected"].as_str().unwrap().starts_with(&kind), "{solved}");
}

#[test]
fn any_triangulation_passes_and_no_other_triangles_do() {
    let folder = tempfile::tempdir().unwrap();
    let code = printed(folder.path(), "code triangulate --lang rust");
    let passes = |old: &str, new: &str| {
        assert!(code.contains(old));
        graded(folder.path(), "triangulate", &code.replace(old, new))["passed"] == true
    };
    assert!(passes("i = -1.0", "i = 1.0"));
    assert!(!passes("push((A, B, C))", "push((ring[0], B, C))"));
    assert!(!passes("orient(C, A, X) >= 0.0", "orient(C, A, X) > 0.0"));
}

#[test]
fn a_file_can_accept_other_values_than_its_own() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let write = |accept: &str| {
        let text = format!(
            r#"Algorithm(inputs: {{"A": (1, 2), "B": (4, 0)}}, accept: {{{accept}}}, steps: [
                Step(id: "gap", work: ["axis = B - A"], test: "|axis| > 2",
                    yes: Answer("apart", ["axis"]), no: Answer("overlap")),
            ])"#
        );
        fs::write(folder.join("gap.ron"), text).unwrap();
    };
    let test = r#""apart": "dot(B - A, yours.axis) > 2 * |yours.axis| - 1e-3 * |right.axis|""#;
    write(test);
    let code = printed(folder, "code gap.ron --lang rust");
    let with = |axis: &str| code.replace("axis, ..", &format!("axis: {axis}, .."));
    assert_eq!(graded(folder, "gap.ron", &with("axis * 3.0"))["score"], 100);
    assert_eq!(graded(folder, "gap.ron", &with("axis * f64::NAN"))["score"], 0);
    assert_eq!(graded(folder, "gap.ron", &with("-axis"))["score"], 0);
    assert!(printed(folder, "grade gap.ron -- ./mine").contains("Other values pass too, if"));

    write("");
    assert_eq!(graded(folder, "gap.ron", &with("axis * 3.0"))["score"], 0);
    write(r#""apart": "|yours.axis| == 1""#);
    assert!(printed(folder, "grade gap.ron -- ./mine").contains("refuses the file's own answer"));
    for (accept, error) in
        [(r#""far": "true""#, "never answers"), (r#""apart": "axis.x > 0""#, "yours.NAME")]
    {
        write(accept);
        assert!(printed(folder, "check gap.ron").contains(error), "{accept}");
    }
}

#[test]
fn failing_cases_of_the_same_name_in_two_groups_are_both_saved() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fs::write(folder.join("awkward.ron"), include_str!("awkward.ron")).unwrap();
    let starter = printed(folder, "code awkward.ron --lang rust --starter");
    let report = graded(folder, "awkward.ron --save out", &starter);
    let groups = report["groups"].as_array().unwrap();
    let failures = groups.iter().flat_map(|group| group["failures"].as_array().unwrap());
    let names: Vec<_> = failures.map(|failure| &failure["case"]).collect();
    assert!((1..names.len()).any(|index| names[..index].contains(&names[index])), "{names:?}");
    assert_eq!(fs::read_dir(folder.join("out")).unwrap().count(), names.len());
}

#[test]
fn code_writes_a_new_file_and_never_an_old_one() {
    let folder = tempfile::tempdir().unwrap();
    let write = || run(folder.path(), "code face --lang js --starter -o ball.js");
    assert!(write().status.success());
    let starter = fs::read_to_string(folder.path().join("ball.js")).unwrap();
    assert!(starter.contains("TODO") && starter.contains("grade face -- node ball.js"));
    assert!(String::from_utf8_lossy(&write().stderr).contains("already exists"));
    assert_eq!(run(folder.path(), "code fase --lang js").status.code(), Some(2));
    assert!(printed(folder.path(), "code crossing --lang js").contains("no algorithm file"));
}

#[test]
fn the_way_to_one_exercise_leaves_out_those_that_it_does_not_call() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let shown = |options: &str| printed(folder, &format!("exercises mine {options}"));
    shown("--lang rust --solved --up-to dot");
    for name in ["e03_na.rs", "e04_meeting_point.rs", "e06_normal.rs"] {
        fs::remove_file(folder.join("mine").join(name)).unwrap();
    }
    assert!(shown("").contains("Exercise 3:"));
    assert!(shown("--up-to meeting_point").contains("Exercise 3:"));
    let text = shown("--up-to normal");
    assert!(text.contains("1 of 2 exercises pass") && text.contains("Exercise 6:"), "{text}");
    assert!(shown("--up-to edge_test").contains("for the other 11."));
    assert!(shown("--up-to cross2").contains("Leave out --up-to for the other 12."));
    assert!(shown("--up-to norml").contains("did you mean `normal`?"));

    // Its answer alone does not show which step is wrong, so no one page is named.
    let wrong = "use crate::*;\npub fn normal(A: Vector, _: Vector, _: Vector) -> Vector { A }";
    fs::write(folder.join("mine/e06_normal.rs"), wrong).unwrap();
    let text = shown("--up-to normal");
    assert!(text.contains("Reread: geostep learn front-and-back\n"), "{text}");
    assert!(text.contains("n.x n.y n.z\n  expected"), "{text}");
}

#[test]
fn exercises_come_one_at_a_time_build_on_the_learner_s_own_and_count_as_progress() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let edit = |name: &str, old: &str, new: &str| {
        let text = fs::read_to_string(folder.join("mine").join(name)).unwrap();
        assert!(text.contains(old), "{text}");
        fs::write(folder.join("mine").join(name), text.replacen(old, new, 1)).unwrap();
    };
    let shows = |wanted: &str| {
        let text = printed(folder, "exercises mine");
        assert!(text.contains(wanted), "{text}");
    };
    assert!(printed(folder, "exercises mine --lang rust").contains("e01_dot.rs"));
    edit("e01_dot.rs", "= TODO", "= u.x * w.x + u.y * w.y +");
    shows("It does not compile");
    edit("e01_dot.rs", "w.y +;", "w.y;");
    shows("The first to go wrong is product");
    edit("e01_dot.rs", "w.y;", "w.y + u.z * w.z;");
    shows("1 of 14 exercises pass, in Rust");
    assert!(!fs::read_to_string(folder.join("mine/vectors.rs")).unwrap().contains("fn dot"));

    let progress: Value = serde_json::from_slice(&run(folder, "progress --json").stdout).unwrap();
    assert_eq!(
        (&progress["exercises"][0]["passed"], &progress["exercises"][1]["passed"]),
        (&true.into(), &false.into())
    );
    assert!(printed(folder, "exercises mine --lang js").contains("these exercises are in Rust"));

    // The second exercise has only its signature, and each hint gives more.
    let formula = "u.x·w.y − u.y·w.x";
    let [words, formulas] =
        ["--hint", "--hint --hint"].map(|it| printed(folder, &format!("exercises mine {it}")));
    assert!(!fs::read_to_string(folder.join("mine/e02_cross2.rs")).unwrap().contains("Multiply"));
    assert!(words.contains("Multiply each") && !words.contains(formula), "{words}");
    assert!(formulas.contains(formula), "{formulas}");
}

#[test]
fn a_teacher_s_exercises_must_each_follow_those_that_they_call() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, step: &str| {
        let text = format!(
            "Algorithm(inputs: {{\"x\": 3}}, steps: [Step(id: \"only\", {step}, then: Answer(\"is\", [\"y\"]))])"
        );
        fs::write(folder.path().join(name), text).unwrap();
    };
    write("2-twice.ron", "work: [\"y = 2 * x\"]");
    write("10-next.ron", "call: \"twice(x + 1)\"");
    assert!(
        printed(folder.path(), "exercises mine --from . --lang rust --solved")
            .contains("2 of 2 exercises pass")
    );
    write("1-early.ron", "call: \"twice(x)\"");
    assert!(printed(folder.path(), "exercises other --from .").contains("`early` needs `twice`"));
}
