//! One fall and one sound run, as many loggers and engines print them, among other lines.

use super::*;

type Prefix = fn(usize) -> String;

/// What a logger writes before the message in a frame.
#[rustfmt::skip]
const LOGGERS: &[Prefix] = &[
    |_| String::new(),
    |n| format!("frame {n} "),
    |n| format!("{:.3}: ", n as f64 / 60.0),
    |n| format!("[2026.01.02-12.01.{:02}:{:03}][{:3}]LogTemp: Warning: ", n / 60, n * 16 % 1000, n % 100),
    |n| format!("2026-01-02 12:01:{:02},{:03} - game.physics - INFO - ", n / 60, n * 16 % 1000),
    |n| format!("[2026-01-02 12:01:{:02}.{:03}] [physics] [info] ", n / 60, n * 16 % 1000),
    |n| format!("\x1b[2m2026-01-02T12:01:{:02}.{:06}Z\x1b[0m \x1b[32m INFO\x1b[0m \x1b[2mgame::player\x1b[0m\x1b[2m:\x1b[0m ", n / 60, n * 977),
    |n| format!("01-02 12:01:{:02}.{:03}  4312  4350 I Unity   : ", n / 60, n * 16 % 1000),
    |_| "main.js:42 ".into(),
];

/// A point, with `X`, `Y` and `Z` in angle brackets for its numbers, and whether those may have
/// decimal commas.
const POINTS: &[(&str, bool)] = &[
    ("(<X>, <Y>, <Z>)", true),
    ("X=<X> Y=<Y> Z=<Z>", true),
    ("<X> <Y> <Z>", true),
    ("= <X>; <Y>; <Z>", true),
    ("1 = <X>,<Y>,<Z>", false),
    ("vec3(<X>, <Y>, <Z>)", false),
    ("Vector3(<X>f, <Y>f, <Z>f)", false),
    ("Vec3 { x: <X>, y: <Y>, z: <Z> }", false),
    ("Vector3 {\n  x: <X>,\n  y: <Y>,\n  z: <Z>\n}", false),
    (r#"{"x":<X>,"y":<Y>,"z":<Z>}"#, false),
    ("[ <X>  <Y> <Z> ]", false),
    ("(np.float64(<X>), np.float64(<Y>), np.float64(<Z>))", false),
    (
        "\x1b[3mx\x1b[0m\x1b[2m=\x1b[0m<X> \x1b[3my\x1b[0m\x1b[2m=\x1b[0m<Y> \x1b[3mz\x1b[0m\x1b[2m=\x1b[0m<Z>",
        false,
    ),
];

/// A header and a row, with `<N>` for the frame and `<I>` for the object's number.
const TABLES: &[(&str, &str, bool)] = &[
    ("frame,id,x,y,z", "<N>,<I>,<X>,<Y>,<Z>", false),
    ("Frame;Pos.X;Pos.Y;Pos.Z;Id", "<N>;<X>;<Y>;<Z>;<I>", true),
    ("id\tx (m)\ty (m)\tz (m)\tvx\tvy\tvz", "<I>\t<X>\t<Y>\t<Z>\t0\t0\t1", true),
    (r#""id","note","x","y","z""#, r#""<I>","a, b","<X>","<Y>","<Z>""#, true),
];

/// How the objects of a log are told apart, the ball first, and what keeps the ball's rows.
const NAMES: &[([&str; 3], &str)] = &[
    (["Player", "Zombie", "Camera"], "Player"),
    (["pos", "enemy pos", "camera pos"], "pos"),
    (["id=1 pos", "id=12 pos", "id=2 pos"], "id=1"),
    (["Ball_1 pos", "Ball_2 pos", "Ball_10 pos"], "Ball_1"),
    (["3v1 translation", "4v1 translation", "5v1 translation"], "3v1"),
    (["unit 7 at", "unit 8 at", "unit 9 at"], "unit=7"),
];

const NOISE: &[&str] = &[
    "Loaded 3 chunks in 1.5 s at 60 fps",
    "UnityEngine.Debug:Log (object)",
    "Player:FixedUpdate () (at Assets/Player.cs:42)",
    "velocity (0.0, -1.5, 2.0)",
    "rot: Quat(0, 0, 0, 1)",
    "hit at (305.1, 20.0, -148.0) normal (0, 1, 0)",
    "",
];

struct Written {
    text: String,
    /// The line of the ball's row in each frame.
    lines: Vec<usize>,
    /// What keeps the ball's rows, if there are other objects.
    only: Option<&'static str>,
}

fn write(ball: &[DVec3], rng: &mut Rng) -> Written {
    let (logger, &(names, only)) = (rng.choice(LOGGERS).unwrap(), rng.choice(NAMES).unwrap());
    let table = rng.choice(TABLES).filter(|_| rng.u8(..4) == 0);
    let &(point, allows_commas) = rng.choice(POINTS).unwrap();
    let has_commas = table.map_or(allows_commas, |it| it.2) && rng.bool();
    let mut objects: Vec<_> = (0..rng.usize(1..=3)).collect();
    rng.shuffle(&mut objects);
    let (has_states, has_normals, noise) = (rng.bool(), rng.bool(), rng.u8(..3));

    let start_up = (0..rng.usize(..2) * 400)
        .map(|n| format!("[12.00.00:{n:03}][  0]LogInit: module {n} of 400 in 0.{n} s"));
    let mut all: Vec<String> = start_up.chain(table.map(|it| it.0.into())).collect();
    let mut lines = Vec::new();
    for (frame, &centre) in ball.iter().enumerate() {
        for &object in &objects {
            // The others stand in the post or walk through it, so following one gives a finding.
            let other = dvec3(
                3.5,
                RADIUS,
                5.0 + 0.01 * (frame * (object % 2)) as f64 + object as f64 / 2.0,
            );
            let p = if object == 0 { centre } else { other + OFFSET };
            let is_grounded = (p.y - OFFSET.y - RADIUS).abs() < 1e-3;
            let mut row = match table {
                Some((_, row, _)) => {
                    row.replace("<N>", &frame.to_string()).replace("<I>", &(object + 1).to_string())
                }
                None => {
                    let state = if is_grounded { "grounded " } else { "falling " };
                    let state = if has_states && only != "pos" { state } else { "" };
                    let normal = if has_normals && is_grounded { " normal (0, 1, 0)" } else { "" };
                    format!("{}{state}{} {point}{normal}", logger(frame), names[object])
                }
            };
            for (axis, x) in ["<X>", "<Y>", "<Z>"].into_iter().zip(p.to_array()) {
                row = row.replace(
                    axis,
                    &format!("{x:.4}").replace('.', if has_commas { "," } else { "." }),
                );
            }
            lines.extend((object == 0).then_some(all.len() + 1));
            all.extend(row.lines().map(String::from));
        }
        all.extend((0..rng.u8(..=noise)).map(|_| logger(frame) + rng.choice(NOISE).unwrap()));
    }
    let only = (objects.len() > 1).then_some(if table.is_some() { "id=1" } else { only });
    Written { text: all.join(if rng.bool() { "\n" } else { "\r\n" }), lines, only }
}

#[test]
fn a_fall_and_a_sound_run_get_the_right_finding_or_a_question_in_every_format() {
    let hop = |frame: usize| (0.3 - 0.003 * (frame as f64 - 30.0).powi(2)).max(0.0) * DVec3::Y;
    let drop = |frame: usize| -0.005 * (frame.saturating_sub(70) as f64).powi(2) * DVec3::Y;
    let (sound, fall) = (rolling(hop), rolling(|frame| hop(frame) + drop(frame)));
    for seed in 0..crate::mutation::count(150) {
        let (mut rng, falls) = (Rng::with_seed(seed), seed % 2 == 0);
        let Written { text, lines, only } =
            write(&if falls { &fall } else { &sound }[..100], &mut rng);
        let context = format!("seed {seed}:\n{}", &text[text.len() - 600..]);
        let replay = match (judged(&text, None), only) {
            (Ok(replay), None) => replay,
            (Err(question), Some(only)) => {
                // One of the answers that it offers keeps the ball, and nothing else.
                assert!(question.message.contains("could be the ball"), "{question}\n{context}");
                let offer =
                    question.help.lines().find(|it| it.ends_with(&format!("line {}", lines[0])));
                let flags = offer.and_then(|it| it.split(": ").next()).unwrap_or_default();
                let offered: Vec<_> =
                    flags.split("--only ").skip(1).map(|it| it.trim_matches([' ', '"'])).collect();
                let answered = judged_with(&text, &offered)
                    .unwrap_or_else(|it| panic!("{question}\n{it}\n{context}"));
                // The others hold `pos` too, so that alone is no answer.
                if only != "pos" {
                    let typed =
                        judged_with(&text, &[only]).unwrap_or_else(|it| panic!("{it}\n{context}"));
                    assert_eq!(answered.run, typed.run, "{question}\n{context}");
                }
                answered
            }
            (Ok(replay), Some(_)) => {
                panic!("`{}` was followed unasked, {context}", replay.track.name)
            }
            (Err(problem), None) => panic!("{problem}\n{context}"),
        };
        let findings: Vec<_> = replay.findings.iter().map(|it| (it.first.line, it.kind)).collect();
        let planted = Vec::from_iter(falls.then_some((lines[71], FindingType::Sunk)));
        assert_eq!((findings, replay.moves, replay.misfit), (planted, 99, None), "{context}");
    }
}

/// The centre in a log of this one line.
fn centre(line: &str) -> Option<DVec3> {
    Some(judged(line, None).ok()?.run.first()?.aim)
}

#[test]
fn a_point_is_read_however_it_is_printed_and_other_numbers_are_not() {
    for line in [
        "[INFO] 7 0.016 1500,0.5,-3",
        "array([ 1.5e+03,  5.0e-01, -3.0e+00], dtype=float32)",
        "[1500.     0.5   -3. ]",
        "<Vector3(1500, 0.5, −3)>",
        "x: 1500, y: 0.5 z = -3",
        "X=1,500.0 Y=0.5 Z=-3",
        "(1.500,00, 0,50, -3,00)",
        "pos.x=1500, pos.y=0.5, pos.z=-3, vel.x=1, vel.y=0, vel.z=0",
        "at 1500m / 0.5m / -3m.",
        "pos x=1500 z=-3 y=0.5",
        "Y=0.5 X=1500 Z=-3",
        r#"{"z": -3, "y": 0.5, "x": 1500}"#,
        "pos.z=-3 pos.x=1500 pos.y=0.5 vel.z=0 vel.x=1 vel.y=0",
        "rot y=90 pos x=1500 z=-3 y=0.5",
        "z=5 x=1500 y=0.5 z=-3",
        "{x: 0, y: 0, z: 0, w: 1} {x: 1500, y: 0.5, z: -3}",
        "[X: (1, 0, 0), Y: (0, 1, 0), Z: (0, 0, 1), O: (1500, 0.5, -3)]",
        "Transform { translation: Vec3(1500.0, 0.5, -3.0), rotation: Quat(0.0, 0.0, 0.0, 1.0), scale: Vec3(1.0, 1.0, 1.0) }",
        "P=0.0 Y=90.0 R=0.0 Location X=1500.000 Y=0.500 Z=-3.000 Velocity X=1 Y=0 Z=0",
    ] {
        assert_eq!(centre(line), Some(dvec3(1500.0, 0.5, -3.0)), "{line}");
    }
    for line in [
        "12:01:33 2026/01/02 v4.2.1",
        "loaded 12 of 30 in 0.5 s",
        "(1,5,0,4,3,2)",
        "x,y,z\n1,5,0,4,3,2",
        "x=1,5,y=0,4,z=3,2",
        "Player (1, 2, 3) Zombie (4, 5, 6)",
        "velocity (1, 2, 3)",
    ] {
        assert_eq!(centre(line), None, "{line}");
    }
    for lost in ["(nan, 1, 2)", "(1, -nan(ind), 2)", "(1, 2, -Infinity)", "[null,null,null]"] {
        assert_eq!(
            found(format!("(305, 21, -148)\n{lost}")),
            [(2, FindingType::NotANumber)],
            "{lost}"
        );
    }
}

#[test]
fn a_row_of_a_table_that_cannot_be_read_is_refused_and_one_with_a_gap_is_passed_over() {
    let problem = judged("x,y,z\n1,0.4,2\n1,,2\n1,(0.1),2\n", None).err().unwrap();
    let gap =
        judged("n,id,t,x,y,z\n0,1,0.1,305,21,-148\n1,1,0.2,,21,-148\n2,1,0.3,305,21,-148\n", None)
            .unwrap();
    assert_eq!((gap.track.rows, gap.other_lines.first), (2, 3));
    assert_eq!(problem.spot().map(|it| (it.line, it.column)), Some((4, 3)), "{problem}");
}

#[test]
fn objects_that_are_hard_to_tell_apart_are_never_taken_for_one() {
    let ball = rolling(|_| DVec3::ZERO);
    let beside = |by: f32, row: fn(usize, usize, [f32; 3]) -> String| {
        written(&ball, |n, [x, y, z]| row(n, 0, [x, y, z]) + "\n" + &row(n, 1, [x, y - by, z]))
    };
    let question = |log: &str, columns| judged(log, columns).err().unwrap().to_string();
    let close =
        beside(0.01, |_, nth, [x, y, z]| format!("{} {x} {y} {z}", ["after", "before"][nth]));
    assert!(question(&close, None).contains("--only before: 200 rows, from line 2"));
    let unnamed = beside(5.0, |_, _, [x, y, z]| format!("({x}, {y}, {z})"));
    assert!(question(&unnamed, None).contains("hop between several objects"));
    let bare = beside(5.0, |n, nth, [x, y, z]| format!("{n},{nth},{x},{y},{z}"));
    assert!(question(&bare, Some("3,4,5")).contains("--only 2=0: 200 rows"));
    let trailing =
        beside(5.0, |_, nth, [x, y, z]| format!("{x},{y},{z},{}", ["ball", "crate"][nth]));
    assert!(question(&trailing, None).contains("--only crate"));
    let sorted = [1.0, 2.0]
        .map(|id| written(&ball, |_, [x, y, z]| format!("{id},{x},{y},{}", z + 3.0 * id)));
    assert!(question(&format!("id,x,y,z\n{}", sorted.concat()), None).contains("--only id=2"));
    assert!(judged_with(&close, &["during"]).err().unwrap().message.contains("no row holds"));
}

#[test]
fn a_state_that_flickers_loses_no_row() {
    let log = |period: usize| {
        let state = |n: usize| if n.is_multiple_of(period) { "grounded" } else { "airborne" };
        written(&dipping(), |n, [x, y, z]| format!("{} pos ({x}, {y}, {z})", state(n)))
    };
    assert_eq!(judged(log(5), None).unwrap().track.rows, 200);
    // In every other row, it could as well be a second object.
    assert!(judged(log(2), None).err().unwrap().help.contains("a text that they share"));
    assert_eq!(judged_with(&log(2), &["pos"]).unwrap().track.rows, 200);
}

#[test]
fn states_that_change_at_a_leap_are_asked_about_and_joined_by_a_text_that_they_share() {
    let log = written(&rolling(|_| DVec3::ZERO), |n, [x, y, z]| match n {
        ..100 => format!("Player idle ({x}, {y}, {z})"),
        _ => format!("Player hurt ({x}, {y}, {})", z - 3.0),
    });
    assert!(judged(&log, None).err().unwrap().help.contains("a text that they share"));
    let replay = judged_with(&log, &["Player"]).unwrap();
    assert_eq!((replay.track.rows, replay.findings[0].first.line), (200, 101));
}
