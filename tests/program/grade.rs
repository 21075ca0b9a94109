//! `geostep grade` and `geostep code`, on real programs.

mod breakdowns;
mod learner;

use std::{
    fs,
    process::{Command, Output},
};

use serde_json::{Value, json};

use self::learner::LEARNER;

const TASKS: [&str; 6] = ["segments", "polygon", "face", "edge", "vertex", "sweep"];

fn geostep() -> Command {
    Command::new(env!("CARGO_BIN_EXE_geostep"))
}

/// Both are lists of words: for `geostep grade`, and for the learner's program.
fn grade(options: &str, program: &str) -> Command {
    let mut command = geostep();
    command.arg("grade").args(options.split(' ')).arg("--").arg(&*LEARNER).args(program.split(' '));
    command
}

fn parsed(output: &Output) -> Value {
    let report: Value =
        serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"));
    assert_eq!(output.status.code(), Some(if report["passed"] == true { 0 } else { 1 }));
    report
}

fn report(options: &str, program: &str) -> Value {
    parsed(&grade(&format!("{options} --json"), program).output().unwrap())
}

fn text(options: &str, program: &str) -> String {
    String::from_utf8(grade(options, program).output().unwrap().stdout).unwrap()
}

fn module(task: &str) -> &str {
    if TASKS[..2].contains(&task) { task } else { "sweep" }
}

fn statuses(report: &Value) -> Vec<&str> {
    report["groups"]
        .as_array()
        .unwrap()
        .iter()
        .map(|group| group["status"].as_str().unwrap())
        .collect()
}

fn causes(report: &Value) -> Vec<&str> {
    let all =
        report["groups"].as_array().unwrap().iter().flat_map(|g| g["causes"].as_array().unwrap());
    let mut ids: Vec<_> = all.map(|cause| cause["id"].as_str().unwrap()).collect();
    ids.sort_unstable();
    ids.dedup();
    ids
}

#[test]
fn the_solutions_pass_what_they_claim_to() {
    for task in TASKS {
        let report = report(task, module(task));
        let hard = if module(task) == "sweep" { "passed" } else { "failed" };
        assert_eq!(statuses(&report), ["passed", "passed", hard], "{report:#}");
        assert_eq!(causes(&report), [""; 0], "{task}");
    }
    assert_eq!(report("sweep --normal surface --seed 2", "sweep surface")["passed"], true);
}

#[test]
fn up_to_leaves_later_groups_out() {
    let report = report("segments --up-to degenerate", "segments");
    assert_eq!(statuses(&report), ["passed", "passed", "not_run"]);
    assert_eq!(report["passed"], true);
}

#[test]
fn every_starter_runs_and_fails_with_no_cause_named() {
    for task in TASKS {
        let report = report(task, &format!("{}_starter", module(task)));
        assert_eq!(statuses(&report), ["failed"; 3], "{task}");
        assert_eq!(report["groups"][0]["breakdown"], Value::Null, "{task}");
        assert_eq!(causes(&report), [""; 0], "{task}");
    }
}

/// GEOSTEP_SEEDS sets how many seeds each bug is tried with.
fn assert_named(rows: &[(&str, &str, &[&str])]) {
    let seeds: u32 = std::env::var("GEOSTEP_SEEDS").map_or(1, |n| n.parse().unwrap());
    let mut wrong = Vec::new();
    for seed in 1..=seeds {
        for &(options, bugs, expected) in rows {
            let task = options.split(' ').next().unwrap();
            let report = report(
                &format!("{options} --seed {seed}"),
                &format!("{}_bugs {bugs}", module(task)),
            );
            if report["passed"] == true || causes(&report) != expected {
                wrong.push(format!(
                    "{options} --seed {seed}, {bugs}: {:?} {:?}",
                    statuses(&report),
                    causes(&report)
                ));
            }
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn bugs_in_segments_are_named() {
    assert_named(&[
        ("segments", "no-collinear", &["no_collinear_case"]),
        ("segments", "cut-off", &["cut_off"]),
        ("segments", "small-cut-off", &["cut_off"]),
        ("segments", "no-collinear cut-off", &["cut_off", "no_collinear_case"]),
        ("segments", "open-na open-nb", &["ends_excluded"]),
        ("segments", "half-open", &["ends_excluded"]),
        ("segments", "open-na no-collinear", &["ends_excluded", "no_collinear_case"]),
        ("segments", "no-zero-length", &["no_zero_length_case"]),
        ("segments", "swapped", &["na_nb_swapped"]),
        ("segments", "sign", &["wrong_sign"]),
        ("segments", "no-nb", &["range_unchecked"]),
        ("segments", "six-digits", &["too_few_digits"]),
        ("segments", "shifted", &[]),
    ]);
}

#[test]
fn bugs_in_polygon_are_named() {
    assert_named(&[
        ("polygon", "twice", &["vertex_counted_twice"]),
        ("polygon", "twice leftward", &["vertex_counted_twice"]),
        ("polygon", "twice-and-level", &["vertex_counted_twice"]),
        ("polygon", "twice no-boundary", &["no_boundary_case", "vertex_counted_twice"]),
        ("polygon", "never", &["vertex_counted_twice"]),
        ("polygon", "endless", &["endless_boundary"]),
        ("polygon", "cut-off", &["cut_off"]),
        ("polygon", "winding", &["winding_rule"]),
        ("polygon", "unclosed", &["no_closing_edge"]),
    ]);
}

#[test]
fn bugs_in_one_triangle_are_named() {
    assert_named(&[
        ("face", "back", &["back_faces_hit"]),
        ("face", "no-rule-1", &["back_faces_hit"]),
        ("face", "rolling", &["rolling_stopped"]),
        ("face", "no-margin", &["rolling_stopped"]),
        ("face", "cut-off", &["cut_off"]),
        ("face", "plane", &["no_inside_test"]),
        ("face", "sunk no-edge no-vertex", &["sunk_ignored"]),
        ("face", "stuck naive no-edge no-vertex", &["leaving_stopped"]),
        ("face", "radius-long", &["normal_not_unit"]),
        ("face", "reversed", &["normal_reversed"]),
        ("face", "late", &[]),
        ("edge", "no-edge", &["no_edge_test"]),
        ("edge", "no-edge no-vertex", &["no_edge_test"]),
        ("edge", "endless naive", &["endless_edge"]),
        ("edge", "exit naive no-vertex", &["exit_root"]),
        ("edge", "back-rim", &["back_faces_hit"]),
        ("vertex", "no-vertex", &["no_vertex_test"]),
        ("vertex", "graze", &["graze_hit"]),
        ("vertex", "exit", &["exit_root"]),
        ("vertex", "surface", &["other_normal"]),
    ]);
}

#[test]
fn bugs_in_sweep_are_named() {
    assert_named(&[
        ("sweep", "no-edge", &["no_edge_test"]),
        ("sweep", "endless", &["endless_edge"]),
        ("sweep", "exit naive", &["exit_root"]),
        ("sweep", "back", &["back_faces_hit"]),
        ("sweep", "no-rule-1", &["back_faces_hit"]),
        ("sweep", "rolling", &["rolling_stopped"]),
        ("sweep", "first-only", &["normals_not_averaged"]),
        ("sweep", "long-sum", &["normal_not_unit"]),
        ("sweep", "seam", &["seam_counted_twice"]),
        ("sweep --normal surface", "first-only surface", &["normals_not_averaged"]),
        ("sweep --normal surface", "none", &["other_normal"]),
    ]);
}

#[test]
fn the_report_of_a_textbook_routine() {
    insta::assert_snapshot!(text("segments", "segments_bugs no-collinear cut-off"));
}

#[test]
fn the_first_value_to_depart_is_first_in_the_trace_not_in_the_line() {
    for (task, bugs, name, step) in [
        ("segments", "segments_bugs swapped notes", "na", "na"),
        ("face", "sweep_bugs late notes", "t", "face.time"),
    ] {
        let failure = &report(task, bugs)["groups"][0]["simplest_failure"];
        let departure = &failure["departure"];
        assert_eq!((&departure["name"], &departure["step"]), (&json!(name), &json!(step)));

        // The printed command holds the case: its trace has the right value at that step.
        let words = shell_words::split(failure["command"].as_str().unwrap()).unwrap();
        assert!(words.windows(2).any(|pair| pair == ["--at", step]), "{words:?}");
        assert!(words.contains(&format!("{name}={}", departure["yours"])), "{words:?}");
        let trace = geostep().args(["trace", "--json", &words[2]]).output().unwrap();
        let trace: Value = serde_json::from_slice(&trace.stdout).unwrap();
        let at = trace["steps"].as_array().unwrap().iter().find(|s| s["id"] == step).unwrap();
        assert_eq!(at["values"][name].as_f64(), departure["expected"].as_f64());
    }
}

#[test]
fn nan_is_explained_with_the_messages_of_that_case_alone() {
    let text = text("segments", "segments_bugs nan");
    assert!(text.contains("point NaN") && text.contains("not a finite number"), "{text}");
    assert_eq!(text.matches("a.x is").count(), 1, "{text}");
}

#[test]
fn saved_failures_are_scenes_and_overwrite_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let run = || {
        grade("segments --up-to degenerate --json --save out", "segments_bugs half-open")
            .current_dir(&folder)
            .output()
            .unwrap()
    };
    let failed = parsed(&run())["groups"][1]["failures"].as_array().unwrap().len();
    let files: Vec<_> =
        fs::read_dir(folder.path().join("out")).unwrap().map(|f| f.unwrap().path()).collect();
    assert_eq!(files.len(), failed);
    let solved = geostep().args(["solve", "--json"]).arg(&files[0]).output().unwrap();
    assert_eq!(serde_json::from_slice::<Value>(&solved.stdout).unwrap()["kind"], "point");

    assert!(!String::from_utf8_lossy(&run().stderr).contains("error"));
    fs::write(&files[0], "edited").unwrap();
    assert!(String::from_utf8_lossy(&run().stderr).contains("already exists"));
    assert_eq!(fs::read_to_string(&files[0]).unwrap(), "edited");
}

#[test]
fn a_closed_pipe_is_quiet_and_leaves_the_verdict() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = grade("polygon", "polygon_starter").stdout(writer).output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(1), vec![]));
}
