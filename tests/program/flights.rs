//! Slides, flights and holes from the command line.

use serde_json::{Value, json};

use crate::authoring::Desk;

const FLOOR: &str =
    "vertices: [(0, 0, 0), (0, 0, 12), (12, 0, 12), (12, 0, 0)], triangles: [(0, 1, 2), (0, 2, 3)]";

fn flight(fields: &str) -> Desk {
    let desk = Desk::new();
    desk.write(
        "a.ron",
        format!("Flight(p0: (1, 2, 4), velocity: (2, 0, 0), radius: 0.5,\n{fields}\n{FLOOR})"),
    );
    desk
}

fn answer(desk: &Desk, arguments: &str) -> Value {
    serde_json::from_str(&desk.succeeds(&format!("{arguments} --json")).stdout).unwrap()
}

#[track_caller]
fn is_near(point: &Value, expected: [f64; 3]) {
    let near = |(axis, x): (usize, f64)| (point[axis].as_f64().unwrap() - x).abs() < 1e-9;
    assert!(expected.into_iter().enumerate().all(near), "{point}");
}

#[test]
fn a_flight_gives_its_end_its_velocity_and_the_centre_after_each_frame() {
    let json = answer(&flight("frames: 180,"), "solve a.ron");
    is_near(&json["end"], [7.0, 0.5, 4.0]);
    is_near(&json["velocity"], [2.0, 0.0, 0.0]);
    is_near(&json["path"][0], [1.0 + 2.0 / 60.0, 2.0 - 9.81 / 3600.0, 4.0]);
    assert_eq!((json["path"].as_array().unwrap().len(), &json["path"][179]), (180, &json["end"]));
    assert_eq!((&json["state"], &json["rest_frame"]), (&json!("sliding"), &Value::Null));
}

#[test]
fn each_mistake_fails_in_its_own_way_and_names_the_right_end() {
    let desk = flight("frames: 600, restitution: 0.5, friction: 0.5,");
    let frozen = answer(&desk, "solve groove --set last_plane_only=true");
    assert!(frozen["end"][2].as_f64().unwrap() < 4.0 && frozen["wedged"] == true);
    assert!(frozen["notes"].to_string().contains("Without it the ball ends at (0, 1.3, 7)"));

    assert_eq!(answer(&desk, "solve a.ron")["state"], "resting");
    assert_eq!(answer(&desk, "solve a.ron --set endless_bounce=true")["rest_frame"], Value::Null);

    assert_eq!(answer(&desk, "solve a.ron --set p0=1,0,4")["end"][1], 0.5);
    assert_eq!(
        answer(&desk, "solve a.ron --set p0=1,0.25,4 --set no_push_out=true")["end"][1],
        0.25
    );
}

#[test]
fn a_ball_that_falls_out_of_the_world_is_told_why() {
    let fallen = answer(&flight("frames: 60,"), "solve a.ron --set p0=1,-0.1,4");
    let notes = fallen["notes"].to_string();
    assert!(notes.contains("Frame 1: ") && notes.contains("centre started behind it"), "{notes}");
    assert!(notes.contains("In frame 17 the ball falls below the whole mesh"), "{notes}");
}

#[test]
fn a_step_that_is_on_another_leg_is_pointed_out() {
    let fails = |arguments: &str| Desk::new().fails(&format!("export {arguments} -o a.svg")).stderr;
    assert!(fails("corner --at slide.corner").contains("it comes on leg 4"));
    assert!(fails("drop --at rebound").contains("it comes in frame 51, on leg 2"));
}

#[test]
fn the_response_can_be_set_and_is_saved() {
    let desk = Desk::new();
    is_near(&answer(&desk, "solve slide")["end"], [0.5, 0.5, 7.0]);
    assert_eq!(
        answer(&desk, "solve slide --set response=bounce")["legs"].as_array().unwrap().len(),
        1
    );
    assert!(desk.fails("solve slide --set response=2").stderr.contains("write Bounce or Slide"));
    assert!(desk.succeeds("solve slide --set bounces=2").stdout.contains("bounces has no effect"));
    assert!(
        desk.succeeds("solve slide --set damping=0.5").stdout.contains("damping has no effect")
    );
}

#[test]
fn a_setting_out_of_range_is_refused_at_its_place() {
    let cases = [
        ("frames: 0,", "frames must be a whole number from 1 to the limit of a million"),
        ("frames: 1000001,", "the limit of a million"),
        ("frames: 2.5,", "whole number"),
        ("rate: 0,", "rate must be from 0.01 to 100000"),
        ("restitution: 1.1,", "restitution must be from 0 to 1"),
        ("friction: -1,", "friction must be from 0 to 10"),
        ("gravity: -9.81,", "expected a point"),
    ];
    for (field, message) in cases {
        let said = flight(field).fails("solve a.ron").stderr;
        assert!(said.contains(message) && said.contains("a.ron:2:"), "{said}");
    }
}

#[test]
fn any_of_a_million_frames_can_be_opened() {
    let desk = flight("frames: 1000000, friction: 0.05,");
    desk.succeeds("export a.ron --at friction --frame 100 -o a.svg");
    desk.succeeds("export a.ron --frame 1000000 -o a.svg");
    assert!(
        desk.fails("export a.ron --frame 1000001 -o a.svg").stderr.contains("only 1000000 frames")
    );
    assert!(
        desk.fails("export face --frame 2 -o a.svg").stderr.contains("only a Flight has frames")
    );
}

#[test]
fn a_trace_counts_legs_within_their_frames() {
    let steps = answer(&flight("frames: 2, rate: 2,"), "trace a.ron")["steps"].take();
    let starts = steps.as_array().unwrap().iter().filter(|step| step["id"] == "start");
    let places: Vec<_> = starts.map(|step| json!([step["frame"], step["leg"]])).collect();
    assert_eq!(json!(places), json!([[1, 1], [1, 2], [2, 1]]));
}

#[test]
fn a_hole_that_cannot_be_played_says_what_it_lacks() {
    let cup = "marks: {\"cup\": (9, 0, 4)},";
    let cases = [
        ("par: 2, friction: 0.2,".to_owned(), "no cup"),
        ("par: 2, friction: 0.2, marks: {\"cup\": (9, 2, 4)},".to_owned(), "not on the ground"),
        (format!("par: 2, {cup}"), "never stop"),
        (format!("par: 2, friction: 0.2, gravity: (0, 0, -9), {cup}"), "straight down"),
        (format!("par: 2, friction: 0.2, frames: 99999, {cup}"), "36,000 frames"),
    ];
    for (fields, message) in cases {
        for command in ["play a.ron", "check a.ron"] {
            let said = flight(&fields).fails(command).stderr;
            assert!(said.contains(message) && said.contains("a.ron"), "{command}: {said}");
        }
    }
    assert!(flight(cup).fails("play a.ron").stderr.contains("no par"));
    assert!(Desk::new().fails("play crossing").stderr.contains("has to be a Flight"));
}
