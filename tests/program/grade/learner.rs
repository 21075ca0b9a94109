//! Every program that the tests grade, as one binary, so that rustc runs once. Its first argument
//! picks a solution, a starter, a solution with bugs planted in it, or the one that misbehaves.

use std::{
    env, fs,
    path::{Path, PathBuf},
    process::Command,
    sync::LazyLock,
};

/// A bug's name, a piece of the solution, and the expression that the bug puts in its place.
type Plant = (&'static str, &'static str, &'static str);

#[rustfmt::skip]
const SEGMENTS: &[Plant] = &[
    ("no-collinear", "cross(a, w) != 0.0 || cross(b, w) != 0.0", "true"),
    ("cut-off", "d != 0.0", "d.abs() >= 1e-5"),
    ("small-cut-off", "d != 0.0", "d.abs() > f64::EPSILON"),
    ("open-na", "(0.0..=1.0).contains(&na)", "0.0 < na && na < 1.0"),
    ("open-nb", "(0.0..=1.0).contains(&nb)", "0.0 < nb && nb < 1.0"),
    ("half-open", "(0.0..=1.0).contains(&nb)", "(0.0..1.0).contains(&nb)"),
    ("no-zero-length", "cross(a, w) != 0.0 || cross(b, w) != 0.0", "p1 == p2 || p3 == p4 || cross(a, w) != 0.0"),
    ("swapped", "(cross(b, w) / d, cross(a, w) / d)", "(cross(a, w) / d, cross(b, w) / d)"),
    ("sign", "(cross(b, w) / d, cross(a, w) / d)", "(cross(w, b) / d, cross(w, a) / d)"),
    ("no-nb", "(0.0..=1.0).contains(&nb)", "true"),
    ("six-digits", "format!(\"point {} {}\", p.x, p.y)", "format!(\"point {:.6} {:.6}\", p.x, p.y)"),
    ("nan", "p1.x + na * a.x", "{ eprintln!(\"a.x is {}\", a.x); f64::NAN }"),
    ("shifted", "p1.x + na * a.x", "p1.x + na * a.x + 0.5"),
    ("notes", "(0.0..=1.0).contains(&na)", "{ note(\"nb\", nb); note(\"na\", na); note(\"d\", d); (0.0..=1.0).contains(&na) }"),
];

#[rustfmt::skip]
const POLYGON: &[Plant] = &[
    ("twice", "(a.y > q.y) != (b.y > q.y)", "a.y != b.y && a.y.min(b.y) <= q.y && q.y <= a.y.max(b.y)"),
    ("twice-and-level", "(a.y > q.y) != (b.y > q.y)", "(a.y - q.y) * (b.y - q.y) <= 0.0"),
    ("never", "(a.y > q.y) != (b.y > q.y)", "(a.y - q.y) * (b.y - q.y) < 0.0"),
    ("leftward", "(side > 0.0) == (b.y > a.y)", "(side < 0.0) == (b.y > a.y)"),
    ("no-boundary", "side == 0.0 && between", "false"),
    ("endless", "side == 0.0 && between", "side == 0.0"),
    ("cut-off", "side == 0.0 && between", "side.abs() < 1e-9 && between"),
    ("unclosed", "ring[(i + 1) % ring.len()]", "ring[(i + 1).min(ring.len() - 1)]"),
    ("winding", "if inside { Location::Inside } else { Location::Outside }", "{
        let angle = |a: &Point| (a.y - q.y).atan2(a.x - q.x);
        let turn = |(a, b)| { let by: f64 = angle(b) - angle(a); by.sin().atan2(by.cos()) };
        let turns: f64 = ring.iter().zip(ring.iter().cycle().skip(1)).map(turn).sum();
        if turns.abs() > 3.0 { Location::Inside } else { Location::Outside }
    }"),
];

#[rustfmt::skip]
const BALL: &[Plant] = &[
    ("no-edge", "edge_test(ball, start, end)", "None"),
    ("no-vertex", "vertex_test(ball, vertex)", "None"),
    ("endless", "(0.0..=1.0).contains(&s)", "true"),
    ("exit", "(-dot(w, v) / speed - ((r - nearest) * (r + nearest)).sqrt())", "-dot(w, v) / speed + (r * r - nearest * nearest).sqrt()"),
    ("naive", "is_nearest(touch, face)", "true"),
    ("back", "faces.push(triangle)", "{ let [a, b, c] = triangle; faces.push(if dot(ball.v, front(triangle)) > 1e-9 * ball.r { [a, c, b] } else { triangle }) }"),
    ("back-rim", "!listed(&faces, [c, b, a])", "dot(ball.v, n).abs() < 1e-9 * ball.r && !listed(&faces, [c, b, a])"),
    ("rolling", "dot(ball.v, n) < -GRAZE * ball.r.min(length(ball.v))", "dot(ball.v, n) <= 0.0"),
    ("no-rule-1", "toward_front(ball, n)", "dot(ball.v, n).abs() > 1e-9 * ball.r"),
    ("graze", "length(w).min(r) - nearest <= GRAZE * r", "nearest > r"),
    ("no-margin", "-GRAZE * ball.r.min(length(ball.v))", "0.0"),
    ("cut-off", "-GRAZE * ball.r.min(length(ball.v))", "-1e-6"),
    ("sunk", "t < 1.0 && inside", "t < 1.0 && inside && dist >= ball.r * 0.999"),
    ("stuck", "dist <= 0.0", "dist <= -ball.r"),
    ("plane", "t < 1.0 && inside", "t < 1.0"),
    ("first-only", "contacts(ball, &touches, alpha)", "contacts(ball, &touches, alpha)[..1].to_vec()"),
    ("seam", "!repeated && !tied.clone().any(|other| on_rim(touch, &other.corners))", "true"),
    ("long-sum", "if length(total) > GRAZE { unit(total) } else { ZERO }", "total"),
    ("radius-long", "if surface { hit.surface_normal } else { hit.contact_normal }", "hit.contact_normal * numbers[0]"),
    ("reversed", "hit.contact_normal", "hit.contact_normal * -1.0"),
    ("late", "(dist - ball.r) / -v_dot_n", "(dist - 0.9 * ball.r) / -v_dot_n"),
    ("notes", "t < 1.0 && inside", "{ note(\"t\", t); note(\"dist\", dist); t < 1.0 && inside }"),
];

pub static LEARNER: LazyLock<PathBuf> = LazyLock::new(compile);

fn code(arguments: &[&str]) -> String {
    let mut geostep = Command::new(env!("CARGO_BIN_EXE_geostep"));
    let output = geostep.args(["code", "--lang", "rust"]).args(arguments).output().unwrap();
    assert!(output.status.success());
    String::from_utf8(output.stdout).unwrap()
}

/// Each bug is switched on by its name among the arguments.
fn planted(solution: &str, plants: &[Plant]) -> String {
    let plant = |source: String, &(name, right, wrong): &Plant| {
        // An earlier plant may have put a copy before the original.
        let (before, after) = source.rsplit_once(right).unwrap_or_else(|| panic!("no `{right}`"));
        format!("{before}(if crate::bug({name:?}) {{ {wrong} }} else {{ {right} }}){after}")
    };
    plants.iter().fold(solution.to_owned(), plant)
}

fn compile() -> PathBuf {
    let mut modules = vec![("misbehave".to_owned(), include_str!("misbehave.rs").to_owned())];
    for (name, plants) in [("segments", SEGMENTS), ("polygon", POLYGON), ("sweep", BALL)] {
        let solution = code(&[name]);
        modules.push((format!("{name}_bugs"), planted(&solution, plants)));
        modules.push((format!("{name}_starter"), code(&[name, "--starter"])));
        modules.push((name.to_owned(), solution));
    }
    let (mut source, mut arms) = (String::new(), String::new());
    for (name, text) in modules {
        source += &format!("mod {name} {{\n{}}}\n", text.replace("fn main", "pub fn main"));
        arms += &format!("{name:?} => drop({name}::main()),\n");
    }
    source += "fn bug(name: &str) -> bool { std::env::args().any(|word| word == name) }\n";
    source += &format!(
        "fn main() {{ match &*std::env::args().nth(1).unwrap() {{ {arms} _ => panic!() }} }}"
    );

    let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
    let file = folder.join("learner.rs");
    fs::write(&file, source).unwrap();
    let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()));
    let output = rustc
        .args(["--edition=2024", "-Awarnings", "--out-dir"])
        .args([folder, &file])
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    folder.join(format!("learner{}", env::consts::EXE_SUFFIX))
}
