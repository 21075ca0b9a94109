//! `geostep code --drop-in`, as a part of someone's own project. `.ci/solutions` has the other languages.

use std::{fs, process::Command};

use super::algorithms::printed;

const PROJECT: &str = "
mod geostep_segments;
mod geostep_slide;
use geostep_slide::{Vector, slide};

fn main() {
    let at = Vector::new;
    let floor = (at(0.0, 0.0, 0.0), at(0.0, 0.0, 9.0), at(9.0, 0.0, 0.0));
    let wall = (at(0.0, 0.0, 0.0), at(0.0, 9.0, 0.0), at(0.0, 0.0, 9.0));
    let slid = slide(at(4.0, 3.0, 1.0), at(-2.0, -1.0, 4.0), 1.0, &[floor, wall]);
    println!(\"{:.6} {:.6} {:.6} {}\", slid.end.x, slid.end.y, slid.end.z, slid.normals.len());

    let at = |x, y| geostep_segments::Vector::new(x, y, 0.0);
    let met = geostep_segments::segments(at(0.0, 0.0), at(4.0, 2.0), at(0.0, 2.0), at(4.0, 0.0));
    println!(\"{} {} {}\", met.kind, met.point.x, met.point.y);
}";

#[test]
fn two_modules_build_into_one_project_and_a_ball_slides_along_a_crease() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    for task in ["segments", "slide"] {
        printed(folder, &format!("code {task} --lang rust --drop-in -o geostep_{task}.rs"));
        let text = fs::read_to_string(folder.join(format!("geostep_{task}.rs"))).unwrap();
        assert!(!text.contains("fn main") && !text.contains("note("), "{text}");
    }
    let slide = fs::read_to_string(folder.join("geostep_slide.rs")).unwrap();
    let contract = "slide(p0, p1, r, level) answers with:\n// - kind \"done\", with end, normals\n";
    assert!(slide.contains(contract), "{slide}");
    fs::write(folder.join("game.rs"), PROJECT).unwrap();
    let built = Command::new("rustc")
        .args(["--edition=2024", "game.rs"])
        .current_dir(folder)
        .output()
        .unwrap();
    assert_eq!(String::from_utf8_lossy(&built.stderr), "");
    let output = Command::new(folder.join("game")).output().unwrap().stdout;
    assert_eq!(String::from_utf8_lossy(&output), "1.000000 1.000000 4.000000 2\npoint 2 1\n");

    assert!(printed(folder, "code slide --lang rust --starter").contains("`slide` is not graded"));
}

#[test]
fn a_starter_s_formula_takes_a_lone_answer_as_the_value_that_it_is_in_code() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, steps: &str| {
        let last = r#"then: Answer("ok", ["b"]))]"#;
        let text = format!(r#"Algorithm(inputs: {{"a": 2}}, steps: [{steps}, {last})"#);
        fs::write(folder.path().join(name), text).unwrap();
    };
    write("twice.ron", r#"Step(id: "b", work: ["b = a * 2"]"#);
    write(
        "more.ron",
        r#"Step(id: "q", call: "q = twice(a)"), Step(id: "b", work: ["b = q.b + 1"]"#,
    );
    let starter = printed(folder.path(), "code more.ron --lang python --starter");
    assert!(starter.contains("b = TODO  # q + 1\n"), "{starter}");
}
