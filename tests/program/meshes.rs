//! OBJ and STL files as exporters write them, and as they get damaged.

use std::{fs, path::Path, process::Output};

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::{Value, json};

use crate::authoring::Desk;

fn sample(name: &str) -> Vec<u8> {
    fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/program/meshes").join(name)).unwrap()
}

fn text(name: &str) -> String {
    String::from_utf8(sample(name)).unwrap()
}

/// Saves `bytes` as `name`, and runs `geostep solve SCENE --json` beside it.
fn solve(name: &str, bytes: &[u8], scene: &str, input: &str) -> Output {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(name), bytes).unwrap();
    let mut command = cargo_bin_cmd!("geostep");
    command.current_dir(&folder).args(["solve", scene, "--json"]).write_stdin(input);
    command.output().unwrap()
}

fn answer(output: &Output) -> Value {
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success() && errors.is_empty(), "{errors}");
    serde_json::from_slice(&output.stdout).unwrap()
}

/// Drops a ball at x and z, which meets a floor at y = 0 halfway.
fn drop_on(name: &str, bytes: &[u8], [x, z]: [f64; 2]) -> Value {
    let scene = format!(
        r#"Sweep(p0: ({x}, 1.25, {z}), p1: ({x}, -0.75, {z}), radius: 0.25, mesh: "{name}")"#
    );
    answer(&solve(name, bytes, "-", &scene))
}

#[track_caller]
fn assert_floor(name: &str, bytes: &[u8]) {
    let found = drop_on(name, bytes, [3.0, 1.0]);
    assert_eq!(found["mesh"], json!({"faces": 2, "edges": 5, "vertices": 4}), "{name}");
    assert_eq!(found["alpha"], 0.5, "{name}");
    assert_eq!(found["contact_normal"][1], 1.0, "{name}");
}

#[track_caller]
fn assert_refused(name: &str, bytes: impl AsRef<[u8]>, expected: &[&str]) {
    let output = solve(name, bytes.as_ref(), name, "");
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.code() == Some(1) && output.stdout.is_empty(), "{errors}");
    for part in [name, "help"].iter().chain(expected) {
        assert!(errors.contains(part), "no `{part}` in\n{errors}");
    }
}

#[test]
fn each_quirk_of_obj_gives_the_same_floor() {
    let quirks = "quad corner-forms negative-indices objects colours continued missing-material \
                  faces-first latin-1";
    for name in quirks.split(' ').map(|quirk| format!("{quirk}.obj")) {
        assert_floor(&name, &sample(&name));
    }
}

#[test]
fn each_quirk_of_stl_gives_the_same_floor() {
    for name in
        ["solids.stl", "shouting.stl", "wrong-normals.stl", "binary.stl", "binary-solid.STL"]
    {
        assert_floor(name, &sample(name));
    }
    assert_floor("padded.stl", &[sample("binary.stl"), b"\r\n".to_vec()].concat());
}

#[test]
fn text_loads_however_it_was_saved() {
    for (name, text) in [("a.Obj", text("negative-indices.obj")), ("a.sTl", text("solids.stl"))] {
        let marked = format!("\u{feff}{text}");
        let utf16 =
            |bytes: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(bytes).collect::<Vec<_>>();
        assert_floor(name, &utf16(u16::to_le_bytes));
        assert_floor(name, &utf16(u16::to_be_bytes));
        assert_floor(name, marked.as_bytes());
        assert_floor(name, text.trim_end().as_bytes());
        for (plain, saved) in
            [("\n", "\r\n"), ("\n", "\r"), (" ", "\t"), (" ", "\u{a0}"), ("-", "−")]
        {
            assert_floor(name, text.replace(plain, saved).as_bytes());
        }
    }
}

#[test]
fn a_notch_or_a_hole_in_a_face_stays_open() {
    for (name, open, faces) in [("concave.obj", [2.5, 2.5], 4), ("bridged-hole.obj", [2.5, 2.5], 8)]
    {
        let through = drop_on(name, &sample(name), open);
        assert_eq!((&through["hit"], &through["mesh"]["faces"]), (&json!(false), &json!(faces)));
        for solid in [[3.5, 0.5], [0.5, 3.5], [1.5, 1.5]] {
            assert_eq!(drop_on(name, &sample(name), solid)["alpha"], 0.5, "{name} {solid:?}");
        }
    }
}

#[test]
fn a_corner_on_a_straight_side_is_kept_and_makes_no_flat_triangle() {
    let found = drop_on("a.obj", &sample("straight-corner.obj"), [1.0, 3.0]);
    assert_eq!(found["mesh"], json!({"faces": 3, "edges": 7, "vertices": 5}));
}

#[test]
fn a_mesh_is_a_scene_whose_path_hits_it() {
    for name in ["quad.obj", "bridged-hole.obj", "binary.stl"] {
        assert_eq!(answer(&solve(name, &sample(name), name, ""))["hit"], true, "{name}");
    }
}

#[test]
fn a_malformed_obj_line_is_shown_with_its_place_and_cause() {
    for (line, column, cause) in [
        ("v 1,5 0 0", 3, "decimal comma"),
        ("v 1 2", 6, "the line ends"),
        ("v 1 nan 0", 5, "finite"),
        ("v 1 1e31 0", 5, "1e30"),
        ("v 1 1e-999 0", 5, "1e-100"),
        ("v 1 2 3 v 4 5 6", 9, "new line"),
        ("V 1 2 3", 1, "letter case"),
        ("f 0 1 2", 3, "counts from 1"),
        ("f 1 2 5", 7, "no vertex 5"),
        ("f 1 2 4294967297", 7, "no vertex 4294967297"),
        ("f 1 2 -5", 7, "no vertex -5"),
        ("f 1 2 3.0", 7, "expected a corner"),
        ("surf 0 1 0 1 1 2 3 4", 1, "polygon mesh"),
        ("<html>", 1, "OBJ statement"),
    ] {
        let file = (text("quad.obj") + line + "\n").replace('\n', "\r\n");
        assert_refused("a.obj", file, &[&format!("a.obj:7:{column}"), line, cause]);
    }
}

#[test]
fn a_cut_off_file_is_never_part_of_a_mesh() {
    for end in ["v 1 2", "f 1 2", "f 1 2 3 \\\n", "f 1/1 2/1 3", "f 1//1 2//1 3/"] {
        assert_refused("a.obj", text("quad.obj") + end, &["a.obj:7:", "cut off"]);
    }
    assert_refused("a.obj", text("quad.obj") + "\0\0\0\0", &["a.obj:7:1", "damaged"]);
    let solids = text("solids.stl");
    assert_refused("a.stl", solids.strip_suffix("endsolid\n").unwrap(), &["a.stl:17:", "cut off"]);
    assert_refused(
        "a.stl",
        &sample("binary-solid.STL")[..150],
        &["cut off", "2 triangles", "hold 1"],
    );
    assert_refused("a.stl", &sample("binary.stl")[..40], &["cut off at byte 40"]);
}

#[test]
fn a_malformed_stl_names_its_place() {
    let four_corners = text("solids.stl").replacen("endloop", "vertex 1 0 1", 1);
    assert_refused("a.stl", four_corners, &["a.stl:7:5", "expected `endloop`"]);

    let zero = text("solids.stl").replacen("facet", "\0facet", 1);
    assert_refused("a.stl", zero, &["a.stl:2:", "a zero byte"]);

    let patched = |at: usize, bytes: [u8; 4]| {
        let mut file = sample("binary.stl");
        file[at..at + 4].copy_from_slice(&bytes);
        file
    };
    assert_refused("a.stl", patched(80, [0xff; 4]), &["byte 80", "4294967295 triangles"]);
    assert_refused("a.stl", patched(80, [1, 0, 0, 0]), &["byte 80", "hold 2"]);
    assert_refused(
        "a.stl",
        patched(150, f32::NAN.to_le_bytes()),
        &["triangle 1, at byte 150", "finite"],
    );
}

#[test]
fn a_file_that_holds_no_mesh_says_so() {
    assert_refused("a.stl", "", &["empty"]);
    assert_refused("a.obj", "v 0 0 0\nv 1 0 0\nl 1 2\n", &["no faces"]);
    assert_refused("a.obj", sample("solids.stl"), &["looks like STL"]);
    assert_refused("a.stl", sample("quad.obj"), &["expected `solid`"]);
    let unmarked: Vec<_> = text("quad.obj").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_refused("a.obj", unmarked, &["UTF-16"]);
}

/// The file gives the whole floor, and one warning with these words.
#[track_caller]
fn assert_floor_with_warning(name: &str, bytes: impl AsRef<[u8]>, expected: &[&str]) {
    let scene = format!(r#"Sweep(p0: (3, 1, 1), p1: (3, -1, 1), radius: 0.5, mesh: "{name}")"#);
    for scene in [name, &scene] {
        let output = solve(name, bytes.as_ref(), scene, "");
        let errors = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success() && errors.matches("warning:").count() == 1, "{errors}");
        assert!([name].iter().chain(expected).all(|part| errors.contains(part)), "{errors}");
        let found: Value = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!(found["mesh"], json!({"faces": 2, "edges": 5, "vertices": 4}));
    }
}

#[test]
fn a_solid_with_a_bent_face_stays_closed() {
    let desk = Desk::new();
    let corners = "v 0 0 4\nv 4 0 4\nv 4 0 0\nv 0 0 0\nv 2 2 0\nv 2 -3 2\n";
    for face in ["1 2 3 4 5", "2 3 4 5 1", "3 4 5 1 2", "4 5 1 2 3", "5 1 2 3 4"] {
        let sides = "f 2 1 6\nf 3 2 6\nf 4 3 6\nf 5 4 6\nf 1 5 6\n";
        desk.write("a.obj", format!("{corners}f {face}\n{sides}"));
        let said = desk.succeeds("check a.obj");
        assert!(said.stderr.is_empty() && said.stdout.contains("8 faces"), "{face}: {said:?}");
    }
}

#[test]
fn a_face_of_under_three_corners_is_skipped() {
    let file = text("quad.obj").replacen("\nf ", "\nf 1 2\nf 3\nf\nf ", 1);
    assert_floor_with_warning("a.obj", file, &["a.obj:6:", "3 faces with fewer than three"]);
}

#[test]
fn the_keywords_of_stl_may_be_split_or_run_together() {
    for (usual, written) in [
        ("end", "end "),
        ("end", "END_"),
        ("endsolid", "endsolidFloor"),
        ("solid ", "solid"),
        ("outer loop", "outerloop"),
        ("facet normal", "facetnormal"),
    ] {
        assert_floor("a.stl", text("solids.stl").replace(usual, written).as_bytes());
    }
}

#[test]
fn colours_in_stl_are_skipped() {
    for (usual, written) in [
        ("endfacet", "endfacet color 992"),
        ("facet normal", "COLOR 0.5 0.5 1\nfacet normal"),
        ("outer loop", "colour red outer loop"),
        ("endloop", "color=#ff0000\nendloop"),
    ] {
        assert_floor_with_warning(
            "a.stl",
            text("solids.stl").replace(usual, written),
            &["2 colours"],
        );
    }
}

#[test]
fn bytes_after_the_last_triangle_are_skipped() {
    for extra in
        [&[0; 100][..], &[0xff; 7], &b"Exported by a program that signs its work. ".repeat(3)]
    {
        let bytes = format!("{} bytes after the last triangle, from byte 184", extra.len());
        assert_floor_with_warning("a.stl", [&sample("binary.stl"), extra].concat(), &[&bytes]);
        let file = [&sample("solids.stl"), extra].concat();
        assert_floor_with_warning("a.stl", file, &["what follows `endsolid`"]);
    }
    let between = text("solids.stl").replacen("endsolid", "endsolid\nPart 2 of", 1);
    assert_floor_with_warning("a.stl", between, &["what follows `endsolid`"]);
    let loose_facet = text("solids.stl") + "facet normal 0 1 0\n";
    assert_refused("a.stl", loose_facet, &["expected `solid`"]);
}

#[test]
fn a_binary_count_of_zero_is_taken_from_the_size() {
    let mut file = sample("binary-solid.STL");
    file[80..84].fill(0);
    assert_floor_with_warning("a.stl", &file, &["is 0", "2 triangles"]);
    assert_refused("a.stl", &file[..170], &["cut off at byte 170"]);
}

#[test]
fn another_format_is_named_however_it_is_given_and_whatever_the_file_is_called() {
    let desk = Desk::new();
    let files: [(&str, &[u8], &str, &str); 11] = [
        ("a.bin", b"glTF\x02\0\0\0\xfc\x9a\0\0", "binary glTF (GLB)", "ends in .glb"),
        ("c.json", br#"{"asset": {"version": "2.0"}}"#, "glTF", "ends in .gltf"),
        ("a.ply", b"ply\nformat ascii 1.0\nelement vertex 3\n", "PLY", "OBJ or STL"),
        ("b.PLY", b"ply\r\nformat binary_little_endian 1.0\r\n\xff\0", "PLY", "OBJ or STL"),
        ("a.fbx", b"Kaydara FBX Binary  \0\x1a\0\xe8", "FBX", "OBJ or STL"),
        ("b.fbx", b"; FBX 7.4.0 project file\n", "FBX", "OBJ or STL"),
        ("a.wkt", b"POLYGON ((0 0, 4 0, 2 3, 0 0))", "WKT", "Polygon(points:"),
        ("a.txt", b"SRID=4326;MultiPolygon Z (((0 0 1, 4 0 1)))", "WKT", "Polygon(points:"),
        ("a.geojson", br#"{"type": "Point", "coordinates": [0, 1]}"#, "GeoJSON", "Polygon(points:"),
        ("a.json", br#"{"p1": [0, 0]}"#, "JSON", "RON"),
        ("b.json", b"\xef\xbb\xbf[[0, 0], [4, 0]]", "JSON", "RON"),
    ];
    for (own_name, bytes, format, cure) in files {
        for name in [own_name, "x.ron", "x.obj"] {
            desk.write(name, bytes);
            let scene = format!("Sweep(p0: (0, 1, 0), p1: (0, 0, 0), radius: 1, mesh: \"{name}\")");
            desk.write("s.ron", scene);
            for command in [&format!("solve {name}"), &format!("check {name}"), "solve s.ron"] {
                let said = desk.fails(command).stderr;
                let as_mesh = name == "x.obj" || command == "solve s.ron";
                let cure = if as_mesh && !format.contains("glTF") { "OBJ or STL" } else { cure };
                assert!(said.contains(&format!("this is {format},")), "{command}: {said}");
                assert!(said.contains(name) && said.contains(cure), "{command}: {said}");
            }
        }
    }
    desk.write("scene.json", "Polygon(points: [(0, 0), (4, 0), (2, 3)], query: (2, 1))");
    desk.succeeds("solve scene.json");
    desk.write("x.ron", "Polygon((0, 0), (4, 0), (2, 3))");
    assert!(desk.fails("solve x.ron").stderr.contains("need their names"));
}
