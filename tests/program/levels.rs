//! A level as it is: its engine's conventions, the places in its file, and its defects.

use serde_json::{Value, json};

use crate::authoring::Desk;

/// A triangle at z = 0, whose cross product points along +z.
const GROUND: &str = "v 0 0 0\nv 4 0 0\nv 0 4 0\no Hall\ng old_stairs *1*\u{1b}\nf 1 2 3\n";
const DROP: &str = "--set p0=1,1,1.5 --set p1=1,1,-0.5 --set radius=0.5";

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("a.obj", GROUND);
    desk
}

fn answer(desk: &Desk, command: &str) -> Value {
    serde_json::from_str(&desk.succeeds(&format!("{command} --json")).stdout).unwrap()
}

#[test]
fn each_engine_s_conventions_choose_the_front_and_keep_the_numbers() {
    let desk = desk();
    let engines = [
        ("--up z", true),
        ("--clockwise", false),
        ("--left-handed", false),
        ("--clockwise --left-handed", true),
        ("--up Z --clockwise --left-handed", true),
    ];
    for (flags, hits) in engines {
        let found = answer(&desk, &format!("solve {flags} a.obj {DROP}"));
        assert_eq!(found["end"], json!([1.0, 1.0, if hits { 0.5 } else { -0.5 }]), "{flags}");
    }
    let lists = "vertices: [(0, 0, 0), (4, 0, 0), (0, 4, 0)], triangles: [(0, 2, 1)]";
    desk.write(
        "s.ron",
        format!("Sweep(p0: (1, 1, 2), p1: (1, 1, 0), radius: 1, clockwise: true, {lists})"),
    );
    assert_eq!(answer(&desk, "solve s.ron --set v0=-1,0,0")["hit"], true);
    assert_eq!(answer(&desk, "solve s.ron --clockwise=false")["hit"], false);
    assert!(desk.fails("solve crossing --up z").stderr.contains("a scene with a mesh"));
}

#[test]
fn gravity_follows_up_unless_it_is_given() {
    let desk = desk();
    let end = |fields: &str, flags: &str| {
        let ball = "p0: (1, 1, 2), velocity: (0, 0, 0), radius: 0.5";
        desk.write("f.ron", format!("Flight({ball}, mesh: \"a.obj\", {fields})"));
        answer(&desk, &format!("solve f.ron {flags}"))["end"][2].as_f64().unwrap()
    };
    assert!((end("up: Z", "") - 0.5).abs() < 1e-6);
    assert!((end("", "--up z") - 0.5).abs() < 1e-6);
    assert_eq!(end("up: Z, gravity: (0, -9.81, 0)", ""), 2.0);
}

#[test]
fn a_level_is_drawn_the_same_in_any_axes() {
    let desk = Desk::new();
    let paths = |flags: &str, write: fn([f64; 3]) -> String| {
        let [a, b, c, p0, p1] =
            [[0., 0., 0.], [1., 0., 4.], [5., 1., 0.], [1., 3., 1.], [2., -1., 2.]].map(write);
        let lists = format!("vertices: [{a}, {b}, {c}], triangles: [(0, 1, 2)]");
        desk.write("s.ron", format!("Sweep(p0: {p0}, p1: {p1}, radius: 0.5, {lists})"));
        desk.succeeds(&format!("export s.ron --at start -o s.svg {flags}"));
        let svg = desk.read("s.svg");
        // The little axes in the corner are the one part that differs.
        let drawn = svg.lines().filter(|line| line.contains("<path") && !line.contains("tick"));
        drawn.map(str::to_owned).collect::<Vec<_>>()
    };
    let usual = paths("", |[x, y, z]| format!("({x}, {y}, {z})"));
    assert!(!usual.is_empty());
    assert_eq!(paths("--up z", |[x, y, z]| format!("({x}, {}, {y})", -z)), usual);
    assert_ne!(paths("--left-handed --clockwise", |[x, y, z]| format!("({x}, {y}, {z})")), usual);
}

#[test]
fn a_hit_and_a_passage_name_their_place_in_the_file() {
    let desk = desk();
    let place = "line 6, object \"Hall\", group \"old_stairs *1*\u{fffd}\"";
    assert_eq!(answer(&desk, &format!("solve a.obj {DROP}"))["contacts"][0]["place"], place);
    for flags in ["", "--clockwise"] {
        let said = desk.succeeds(&format!("solve a.obj {DROP} {flags}")).stdout;
        assert!(said.replace('\n', " ").contains(place), "{said}");
    }
    let facet = "facet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 4 0 0\nvertex 0 4 0\nendloop\nendfacet";
    desk.write("a.stl", format!("solid Part 1\n{facet}\nendsolid\n"));
    let found = answer(&desk, &format!("solve a.stl {DROP}"));
    assert_eq!(found["contacts"][0]["place"], "line 2, solid \"Part 1\"");
    assert_eq!(answer(&desk, "solve face")["contacts"][0]["place"], Value::Null);
}

#[test]
fn the_notes_lead_with_the_nearest_defect_and_check_lists_them_all() {
    let desk = Desk::new();
    let square = "v 0 0 0\nv 4 0 0\nv 0 4 0\nv 4 4 0\nf 1 2 3\nf 2 3 4\nf 1 1 2\n";
    desk.write("a.obj", square);
    let found = answer(&desk, "solve a.obj --set p0=2,2,1.5 --set p1=2,2,1 --set radius=0.75");
    let notes = found["notes"].to_string();
    let flipped = notes.find(
        "flipped neighbours, the nearest 1 from the path, at face 0, near (2, 2, 0), in line 5",
    );
    assert!(flipped.is_some() && flipped < notes.find("4 open edges"), "{notes}");

    assert!(answer(&desk, "check a.obj").get("defects").is_none());
    let defects = answer(&desk, "check a.obj --all")["defects"].take();
    assert_eq!(defects.as_array().unwrap().len(), 6);
    let expected = json!({
        "path": "a.obj", "kind": "flipped_neighbours", "triangles": [0, 1],
        "places": ["line 5", "line 6"], "ends": [[4.0, 0.0, 0.0], [0.0, 4.0, 0.0]],
    });
    assert_eq!((&defects[4], &defects[5]["kind"]), (&expected, &json!("zero_area")));
}

#[test]
fn check_takes_the_conventions_too() {
    let desk = Desk::new();
    desk.write("a.obj", crate::authoring::TETRAHEDRON);
    assert_eq!(desk.succeeds("check a.obj").stderr, "");
    assert!(desk.succeeds("check a.obj --clockwise").stderr.contains("inside out"));
}

#[test]
fn a_ball_in_a_valley_has_its_foot_on_the_flatter_side() {
    // The sides' normals are (0.6, 0.8) and (−0.8, 0.6), so the ball comes to rest at (−1, 7).
    let level = "[((0,0,9),(0,0,-9),(-8,6,0)),((0,0,-9),(0,0,9),(6,8,0))]";
    let line = format!("solve footing --set level={level} --set P=-1,9,0");
    let foot = &answer(&desk(), &line)["values"]["foot"];
    for (axis, wanted) in [-4.0, 3.0, 0.0].into_iter().enumerate() {
        assert!((foot[axis].as_f64().unwrap() - wanted).abs() < 1e-9, "{foot}");
    }
}

#[test]
fn a_shared_corner_and_tiny_capsules_get_their_true_answers() {
    let kind = |line: &str| answer(&desk(), &format!("solve {line}"))["kind"].take();
    let shapes = "--set P=[(0.8,0.6),(0.1,0.4),(0.4,0.2)] --set Q=[(0.8,0.6),(0.7,0),(0.3,0.1)]";
    assert_eq!(kind(&format!("gjk {shapes}")), "overlap");
    for (scene, z) in [("capsules", ""), ("capsules-3d", ",0")] {
        let ends =
            ["A=0,0", "B=1e-10,0", "C=0,5e-10", "D=1e-10,5e-10"].map(|it| format!("--set {it}{z}"));
        for (radius, wanted) in [("1e-10", "apart"), ("4e-10", "overlap")] {
            assert_eq!(
                kind(&format!("{scene} {} --set r1=1e-10 --set r2={radius}", ends.join(" "))),
                wanted
            );
        }
    }
}

#[test]
fn why_says_when_the_last_value_is_not_the_answer_s() {
    let said = |line: &str| desk().succeeds(&format!("trace {line}")).stderr;
    assert!(said("face --why contact").contains("the answer's is (3, 0, 2)"));
    assert!(said("bounce --why alpha").contains("the answer's is 0.3333"));
    for line in ["face --why contact --of face:0", "bounce --why alpha --leg 1", "face --why alpha"]
    {
        assert_eq!(said(line), "");
    }
}
