//! Scenes and lessons as people save them, at each limit, and with text that could do harm.

use std::fs::File;

use super::{Desk, lesson};

const SCENE: &str = "// Two that cross\nSegments(\n    title: \"Größe\",\n    p1: (0, 0), p2: (4, 2),\n    p3: (1, 3), p4: (3, -1),\n)\n";

fn own_lesson() -> String {
    format!(
        "Lesson(\n    title: \"Größe\",\n    scene: \"s\",\n    scenes: {{\"s\": {SCENE}}},\n    \
         pages: [Page(at: \"point\", text: \"One\n    line.\n\n    At {{p0}}.\")],\n)\n"
    )
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect()
}

#[test]
fn files_as_people_save_them_load_like_clean_ones() {
    let desk = Desk::new();
    for (clean, command) in
        [(SCENE.to_owned(), "trace f.ron"), (own_lesson(), "learn f.ron --plain")]
    {
        desk.write("f.ron", &clean);
        let expected = desk.succeeds(command);
        assert!(expected.stdout.contains("Größe") && expected.stdout.contains("(2, 1)"));
        let windows = clean.replace('\n', "\r\n");
        let saved = [
            ("BOM", format!("\u{feff}{clean}").into_bytes()),
            ("CRLF", windows.clone().into_bytes()),
            ("CR", clean.replace('\n', "\r").into_bytes()),
            ("UTF-16LE", utf16(&windows, u16::to_le_bytes)),
            ("UTF-16BE", utf16(&clean, u16::to_be_bytes)),
            ("tabs", clean.replace("    ", "\t").into_bytes()),
            ("no final newline", clean.trim_end().into()),
            ("decimals", clean.replace("(4, 2)", "(4.0, 2e0)").into_bytes()),
            ("minus sign", clean.replace('-', "−").into_bytes()),
            ("no-break spaces", clean.replace(": ", ":\u{a0}").into_bytes()),
        ];
        for (how, bytes) in saved {
            desk.write("f.ron", bytes);
            assert_eq!(desk.succeeds(command), expected, "{how}");
        }
    }
}

#[test]
fn ron_as_serde_writes_it_loads_like_the_plain_form() {
    let desk = Desk::new();
    let plain = "Segments(p1: (0, 0.1), p2: (16, 2), p3: (1, 3), p4: (3, -1))";
    desk.write("f.ron", plain);
    let expected = desk.succeeds("trace f.ron --json");
    for (usual, written) in [
        ("(16, 2)", "DVec2(16.0, 2.0)"),
        ("(16, 2)", "(x: 16, y: 2)"),
        ("(16, 2)", "Point(y: 2, x: 16,)"),
        ("(16, 2)", "Position(Vec2(16, 2))"),
        ("(16, 2)", "((16, 2))"),
        ("(16, 2)", "(0x10, 0b10)"),
        ("(16, 2)", "(0o20, 2u8)"),
        ("(16, 2)", "(1_6, +2f64)"),
        ("(0, 0.1)", "(0f32, 0.1f32)"),
        ("(0, 0.1)", "(0i64, 1e-1f64)"),
        ("(3, -1)", "(0x3u32, -0x1)"),
        ("-1", "-1i32"),
        (plain, "Segments((p1: (0, 0.1), p2: (16, 2), p3: (1, 3), p4: (3, -1)))"),
    ] {
        desk.write("f.ron", plain.replace(usual, written));
        assert_eq!(desk.succeeds("trace f.ron --json"), expected, "{written}");
    }
    let page =
        r#"Page(text: "x", set: {"p4": Vec2(3f32, -1f32)}, expect: Is("point", (x: 2, y: 1)))"#;
    desk.write("f.ron", lesson("crossing", page));
    assert_eq!(desk.succeeds("check f.ron").stderr, "");
}

#[test]
fn what_is_not_utf8_is_named() {
    let desk = Desk::new();
    for (clean, line) in [(SCENE.to_owned(), 3), (own_lesson(), 2)] {
        desk.write("f.ron", clean.chars().map(|c| c as u8).collect::<Vec<_>>());
        let said = desk.fails("check f.ron").stderr;
        assert!(said.contains("Latin-1") && said.contains(&format!("f.ron:{line}:")), "{said}");
        desk.write("f.ron", &utf16(&clean, u16::to_le_bytes)[2..]);
        assert!(desk.fails("check f.ron").stderr.contains("UTF-16 without a byte-order mark"));
    }
    desk.write("f.ron", "// nothing yet\n");
    assert!(desk.fails("check f.ron").stderr.contains("the file is empty"));
}

#[test]
fn each_limit_is_refused_by_name_in_a_scene_and_in_a_lesson() {
    let desk = Desk::new();
    let deep = format!("radius: {}1{}", "(".repeat(100_000), ")".repeat(100_000));
    let cases = [
        ("radius: 1e30, bounces: 1000000", None),
        ("radius: 1e-100", None),
        ("radius: inf", Some("not a finite number")),
        ("radius: NaN", Some("not a finite number")),
        ("radius: 1.1e30", Some("limit of ±1e30")),
        ("radius: 9e-101", Some("limit of 1e-100")),
        ("radius: 1e-999", Some("limit of 1e-100")),
        ("radius: 1, bounces: 1000001", Some("limit of a million")),
        (&deep, Some("recursion limit")),
    ];
    for (fields, limit) in cases {
        let scene =
            format!("Sweep(p0: (0, 1, 0), p1: (0, 0, 0), {fields}, vertices: [], triangles: [])");
        let own = format!("Lesson(title: \"T\", scene: {scene}, pages: [Page(text: \"x\")])");
        for file in [scene, own] {
            desk.write("f.ron", file);
            match limit {
                Some(limit) => assert!(desk.fails("check f.ron").stderr.contains(limit), "{limit}"),
                None => assert_eq!(desk.succeeds("check f.ron").stderr, ""),
            }
        }
    }
}

#[test]
fn a_file_over_its_size_limit_is_not_read() {
    let desk = Desk::new();
    for (name, size, limit) in [("big.ron", 64 << 20, "64 MiB"), ("big.obj", 1 << 30, "1 GiB")] {
        File::create(desk.path(name)).unwrap().set_len(size + 1).unwrap();
        desk.write("l.ron", lesson(name, "Page(text: \"x\")"));
        for command in [&format!("check {name}"), &format!("solve {name}"), "learn l.ron --plain"] {
            assert!(desk.fails(command).stderr.contains(limit), "{command}");
        }
    }
}

#[cfg(unix)]
#[test]
fn devices_and_pipes_are_refused() {
    let desk = Desk::new();
    let mut mkfifo = std::process::Command::new("mkfifo");
    assert!(
        mkfifo
            .args(["pipe.ron", "pipe.obj", "pipe.svg"].map(|name| desk.path(name)))
            .status()
            .unwrap()
            .success()
    );
    desk.write("on-pipe.ron", lesson("pipe.ron", "Page(text: \"x\")"));
    desk.write("on-device.ron", lesson("/dev/zero", "Page(text: \"x\")"));
    desk.write("mesh.ron", "Sweep(p0: (0, 1, 0), p1: (0, 0, 0), radius: 1, mesh: \"pipe.obj\")");
    let commands = "check pipe.ron, check ., check /dev/zero, learn pipe.ron --plain, solve pipe.ron, \
        check on-pipe.ron, check on-device.ron, solve mesh.ron, new lesson n.ron --scene pipe.ron, \
        export pipe.ron -o x.html, export crossing -o pipe.svg";
    for command in commands.split(", ") {
        assert!(desk.fails(command).stderr.contains("device or a pipe"), "{command}");
    }
}

#[test]
fn escapes_reach_neither_the_results_nor_the_messages() {
    let desk = Desk::new();
    for escape in ["\u{1b}[2J\u{7}\u{9b}\u{202e}", "\\u{1b}[2J\\x07\\u{9b}", "&#27;[2J"] {
        desk.write("scene.ron", SCENE.replace("Größe", escape));
        let choices = format!("Choice([Right(\"{escape}\"), Wrong(\"no\", \"{escape}\")])");
        let page = format!("Page(text: \"{escape}\", ask: {choices}, explain: \"{escape}\")");
        desk.write(
            "good.ron",
            lesson("scene.ron", &page).replace("\"T\"", &format!("\"{escape}\"")),
        );
        desk.write(
            "bad.ron",
            lesson(escape, &format!("Page(scene: \"face\", at: \"{escape}\") // {escape}")),
        );
        let commands =
            ["trace scene.ron", "learn good.ron --plain", "check bad.ron", "check bad.ron --json"];
        for command in commands {
            let (_, said) = desk.run(command, "2\n1\n");
            let all = said.stdout + &said.stderr;
            assert!(all.contains("[2J"), "{command}: {all}");
            assert!(
                !all.contains(|c: char| c.is_control() && c != '\n' || c == '\u{202e}'),
                "{command}: {all:?}"
            );
        }
    }
}

#[cfg(unix)]
#[test]
fn a_file_that_is_exported_again_keeps_its_mode() {
    use std::{fs, os::unix::fs::PermissionsExt};

    let desk = Desk::new();
    for mode in [0o600, 0o664] {
        desk.write("x.svg", "old");
        fs::set_permissions(desk.path("x.svg"), fs::Permissions::from_mode(mode)).unwrap();
        desk.succeeds("export crossing -o x.svg");
        assert!(desk.read("x.svg").contains("<svg"));
        assert_eq!(fs::metadata(desk.path("x.svg")).unwrap().permissions().mode() & 0o777, mode);
    }
}
