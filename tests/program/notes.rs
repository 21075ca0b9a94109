//! What a sweep's notes say about a ball that is sunk in, lost or wedged, and other notes.

use serde_json::Value;

use crate::commands::{geostep, stdout};

/// A square at y = 0 that faces up. Face 0 is the half where z > x.
const FLOOR: &str = "vertices: [(0, 0, 0), (0, 0, 8), (8, 0, 8), (8, 0, 0)],
    triangles: [(0, 1, 2), (0, 2, 3)]";

/// Two walls that face each other, at z = −0.5 and z = 0.5.
const CORRIDOR: &str = "triangles: [(0, 1, 2), (3, 5, 4)], vertices: [
    (-9, 0, -0.5), (30, 0, -0.5), (0, 9, -0.5), (-9, 0, 0.5), (30, 0, 0.5), (0, 9, 0.5)]";

fn run(arguments: &[&str], ball: &str, mesh: &str) -> String {
    stdout(geostep().args(arguments).arg("-").write_stdin(format!("Sweep({ball}, {mesh})")))
}

fn answer(ball: &str, mesh: &str) -> Value {
    serde_json::from_str(&run(&["solve", "--json"], ball, mesh)).unwrap()
}

fn notes(ball: &str, mesh: &str) -> Vec<String> {
    serde_json::from_value(answer(ball, mesh)["notes"].take()).unwrap()
}

fn on_floor(path: &str) -> Vec<String> {
    notes(&format!("{path}, radius: 0.5"), FLOOR)
}

/// The text of `solve`, on one line.
fn summary(ball: &str, mesh: &str) -> String {
    run(&["solve"], ball, mesh).split_whitespace().collect::<Vec<_>>().join(" ")
}

fn last_sentence(ball: &str, mesh: &str) -> String {
    let trace: Value = serde_json::from_str(&run(&["trace", "--json"], ball, mesh)).unwrap();
    trace["steps"].as_array().unwrap().last().unwrap()["sentence"].as_str().unwrap().to_owned()
}

#[test]
fn a_sunk_ball_is_told_its_depth_and_its_face_and_nothing_else() {
    assert_eq!(
        on_floor("p0: (1, 0.4999999, 4), p1: (7, 0.5, 4)"),
        ["The ball starts sunk 1e−7 deep into face 0."]
    );
    assert_eq!(
        on_floor("p0: (7, 0.499, 4), p1: (1, 0.499, 4)"),
        ["The ball starts sunk 0.001 deep into face 1."]
    );
    assert_eq!(
        on_floor("p0: (7, -0.4, 4), p1: (7, -0.4, 5), two_sided: true"),
        ["The ball starts sunk 0.1 deep into face 3 of triangle 1."]
    );
}

#[test]
fn a_ball_under_the_floor_is_told_which_face_it_is_behind() {
    for p1 in ["(1, -2, 2)", "(5, -0.75, 2)", "(1, -0.6, 2)", "(1, -0.75, 2)"] {
        let notes = on_floor(&format!("p0: (1, -0.75, 2), p1: {p1}"));
        let expected = "The ball starts wholly behind face 0, the nearest, with its centre 0.75 ";
        assert!(notes.len() == 1 && notes[0].starts_with(expected), "{notes:?}");
    }
    let sentence = last_sentence("p0: (1, -0.75, 2), p1: (1, -2, 2), radius: 0.5", FLOOR);
    assert!(sentence.contains("wholly behind face 0"), "{sentence}");

    let partly = on_floor("p0: (1, -0.2, 2), p1: (1, -2, 2)");
    assert!(partly[0].contains("0.3 deep into the back of face 0, with its centre 0.2 behind it"));
    assert!(partly[1].contains("face 0 let the ball through: the centre started behind it"));
}

#[test]
fn a_ball_over_or_beside_the_floor_gets_no_note() {
    for path in [
        "p0: (1, 3, 2), p1: (1, 2, 2)",
        "p0: (-3, -1, 2), p1: (-3, -2, 2)",
        "p0: (1, -1, 2), p1: (1, -2, 2), two_sided: true",
    ] {
        assert_eq!(on_floor(path), [""; 0], "{path}");
    }
}

#[test]
fn a_ball_that_lands_near_the_back_of_a_lone_wall_gets_no_note() {
    let mesh = "vertices: [(0, 0, 0), (0, 0, 9), (9, 0, 0), (1, 0, 0), (1, 0, 9), (1, 9, 0)],
        triangles: [(0, 1, 2), (3, 4, 5)]";
    assert_eq!(notes("p0: (2, 3, 2), p1: (2, -1, 2), radius: 0.5", mesh), [""; 0]);
}

#[test]
fn a_centre_that_leaves_the_plane_of_a_two_sided_face_is_told_so() {
    for (y, face) in [(-3, "face 1"), (3, "face 3 of triangle 1")] {
        let notes = on_floor(&format!("p0: (4, 0, 3), p1: (4, {y}, 3), two_sided: true"));
        let expected = format!("{face} let the ball through: the centre started on its plane");
        assert!(notes.len() == 2 && notes[1].contains(&expected), "{notes:?}");
    }
}

#[test]
fn a_passage_is_found_after_any_number_of_bounces() {
    let mesh = "triangles: [(0, 1, 2), (3, 5, 4), (6, 7, 8)], vertices: [
        (-9, 0, -0.5), (30, 0, -0.5), (0, 9, -0.5), (-9, 0, 0.5), (30, 0, 0.5), (0, 9, 0.5),
        (8, 0, -3), (8, 9, 0), (8, 0, 3)]";
    let notes = notes("p0: (1, 1, 0), p1: (9, 1, 900), radius: 0.25, bounces: 5000", mesh);
    assert!(notes.iter().any(|note| note.contains("face 2 was crossed from behind")), "{notes:?}");
}

#[test]
fn a_wedged_ball_is_called_wedged() {
    let ball = "p0: (1, 1, 0), p1: (9, 1, 0.1), radius: 0.5, bounces: 1000";
    let answer = answer(ball, CORRIDOR);
    assert!(answer["wedged"] == true && answer["legs"].as_array().unwrap().len() == 2, "{answer}");
    for text in [summary(ball, CORRIDOR), last_sentence(ball, CORRIDOR)] {
        assert!(text.contains("After 1 bounce the ball is wedged at (1, 1, 0)."), "{text}");
        assert!(text.contains("wedged against face 0 and face 1") && !text.contains("stops"));
    }
}

#[test]
fn a_ball_with_path_left_is_told_that_the_bounces_ran_out() {
    let ball = "p0: (1, 1, 0), p1: (1, 1, 2), radius: 0.25, bounces: 2";
    assert_eq!(answer(ball, CORRIDOR)["wedged"], false);
    for text in [summary(ball, CORRIDOR), last_sentence(ball, CORRIDOR)] {
        assert!(text.contains("the ball is at (1, 1, 0.25): the bounces ran out."), "{text}");
        assert!(text.contains("a length of 0.75 left") && !text.contains("stops"), "{text}");
    }
    for bounces in [0, 9] {
        let ball = format!("p0: (1, 1, 0), p1: (1, 1, 2), radius: 0.25, bounces: {bounces}");
        assert_eq!(notes(&ball, CORRIDOR), [""; 0]);
    }
}

#[test]
fn a_radius_that_was_made_up_is_shown() {
    let desk = crate::authoring::Desk::new();
    desk.write("level.obj", crate::authoring::floor(4));
    let solve = "solve level.obj --set p0=1,2,1 --set p1=1,-2,1";
    for said in [solve, &format!("{solve} --json")].map(|command| desk.succeeds(command).stdout) {
        assert!(said.contains("ssumed") && said.contains("radius"), "{said}");
    }
    assert!(!desk.succeeds(&format!("{solve} --set radius=1")).stdout.contains("ssumed"));
}

#[test]
fn a_flat_mark_is_printed_flat() {
    let desk = crate::authoring::Desk::new();
    desk.write("a.ron", r#"Vectors(u: (1, 2), w: (3, 4), marks: {"seen": (1, 1)})"#);
    let said = desk.succeeds("trace a.ron").stdout;
    assert!(said.contains("(1, 1)") && !said.contains("(1, 1, 0)"), "{said}");
}

#[test]
fn a_product_of_two_vectors_that_is_0_only_on_paper_says_so() {
    let said = |command: &str, w: &str| {
        let scene = format!("Vectors(u: (0.1, 0.3), w: {w})");
        stdout(geostep().args([command, "-"]).write_stdin(scene))
    };
    assert!(said("solve", "(0.9, -0.3)").contains("On paper u·w is 0"));
    assert!(said("solve", "(0.3, 0.9)").contains("On paper u × w is 0"));
    assert!(!said("solve", "(0.3, 0.8)").contains("On paper"));
    assert!(said("trace", "(0, 0)").contains("one has no length"));
}

#[test]
fn a_flight_is_told_of_the_first_frame_in_a_back_and_only_of_a_true_passage() {
    let notes = |fields: &str| -> Vec<String> {
        let scene = format!("Flight({fields}, radius: 0.5, {FLOOR})");
        let json = stdout(geostep().args(["solve", "--json", "-"]).write_stdin(scene));
        serde_json::from_value(serde_json::from_str::<Value>(&json).unwrap()["notes"].take())
            .unwrap()
    };
    // It rises into the back of the floor, and falls away before its centre gets there.
    let rise = notes("p0: (1, -1, 3), velocity: (0, 4.3, 0), frames: 40").concat();
    assert!(rise.contains("clipped from behind") && !rise.contains("through"), "{rise}");
    let fall = |frames: usize| {
        notes(&format!("p0: (1, 3, 3), velocity: (0, 0, 0), clockwise: true, frames: {frames}"))
    };
    assert!(fall(45)[0].starts_with("Frame 43: ") && fall(45)[0].contains("from (1, 0.5, 3)"));
    assert!(fall(60)[1].starts_with("Frame 47: ") && !fall(60)[1].contains("first touched"));
}

#[test]
fn a_ball_that_leaves_a_two_sided_triangle_is_not_called_behind_it() {
    let ball = "p0: (1, 0.2, 3), p1: (1, 2, 3), radius: 0.5, two_sided: true";
    let said = run(&["trace", "--of", "triangle:0", "--at", "triangle"], ball, FLOOR);
    assert!(said.contains("ball is leaving") && !said.contains("behind"), "{said}");
}
