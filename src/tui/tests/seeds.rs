//! The course and its practice under several seeds, answered from the inputs by other means.

use super::{course, *};
use crate::{
    geometry::{DVec3, triangle},
    input::{Inputs, Quantity},
    lesson::{Course, Page, Task, Verdict, practice::Practice},
    tui::menu::{Menu, Row},
};

const SEEDS: [&str; 3] = ["ann", "Björn", "7"];

/// By Cramer's rule for p1 + na·a = p3 + nb·b.
fn of_segments(inputs: &Inputs, name: &str) -> Option<Quantity> {
    let [p1, p2, p3, p4] = ["p1", "p2", "p3", "p4"].map(|name| inputs.flat(name));
    let (a, b, c) = (p2 - p1, p4 - p3, p3 - p1);
    let d = a.x * b.y - a.y * b.x;
    let (na, nb) = ((c.x * b.y - c.y * b.x) / d, (c.x * a.y - c.y * a.x) / d);
    Some(match name {
        "d" => d.into(),
        "na" => na.into(),
        "nb" => nb.into(),
        "p0" => (p3 + nb * b).into(),
        "fractions" => glam::dvec2(na, nb).into(),
        _ => return None,
    })
}

/// By creeping along the path until the nearest triangle is a radius away. The ball must start clear.
fn of_sweep(inputs: &Inputs, name: &str) -> Option<Quantity> {
    let (p0, p1, r) = (inputs.spatial("p0"), inputs.spatial("p1"), inputs.number("radius"));
    let mesh = inputs.surface()?.tree.mesh();
    let nearest = |p: DVec3| {
        let points = (0..mesh.face_count())
            .map(|it| triangle::nearest(p, mesh.corners(it), mesh.faces()[it].n).1);
        points.min_by(|a, b| a.distance(p).total_cmp(&b.distance(p))).unwrap()
    };
    if p0.distance(nearest(p0)) <= r {
        return None;
    }
    let mut t: f64 = 0.0;
    for _ in 0..200 {
        let centre = p0.lerp(p1, t);
        t = (t + (centre.distance(nearest(centre)) - r) / p0.distance(p1)).min(1.0);
    }
    Some(match name {
        "alpha" | "t" => t.into(),
        "stop" => p0.lerp(p1, t).into(),
        "contact" => nearest(p0.lerp(p1, t)).into(),
        _ => return None,
    })
}

fn of_vectors(inputs: &Inputs, name: &str) -> Option<Quantity> {
    let (u, w) = (inputs.flat("u"), inputs.flat("w"));
    let areas = glam::DVec2::from_angle(u.angle_to(w)) * u.length() * w.length();
    Some(match name {
        "length" => u.x.hypot(u.y).into(),
        "difference" => (w - u).into(),
        "dot" => areas.x.into(),
        "cross" => areas.y.into(),
        _ => return None,
    })
}

/// By trying ten thousand places along the segment.
fn of_nearest_on_segment(inputs: &Inputs, name: &str) -> Option<Quantity> {
    let [a, b, p] = ["A", "B", "P"].map(|name| inputs.spatial(name));
    let places = (0..=10_000).map(|step| a.lerp(b, f64::from(step) / 1e4));
    let nearest = places.min_by(|x, y| x.distance(p).total_cmp(&y.distance(p)))?;
    Some(match name {
        "Q" => inputs.get("P")?.moved_to(nearest),
        "distance" => nearest.distance(p).into(),
        _ => return None,
    })
}

/// `None` for a page that asks for something else, or in another arithmetic, or not of the first hit
/// on a triangle.
fn worked_out(page: &Page, title: &str) -> Option<Quantity> {
    let (trace, name) = (&page.trace, page.question()?.name);
    let is_first_hit = page.position(trace).is_none_or(|at| {
        let part = trace.parts(at.leg)[at.part];
        at.leg == 0 && (part.wins || part.subject.index.is_none())
    });
    let is_slide = trace.scene.inputs.flag("response");
    match trace.spec().name {
        _ if !page.varies() || trace.settings != Settings::default() => None,
        "Segments" => of_segments(&trace.scene.inputs, name),
        "Sweep" if is_first_hit && !is_slide && !title.contains("boxes") => {
            of_sweep(&trace.scene.inputs, name)
        }
        "Vectors" => of_vectors(&trace.scene.inputs, name),
        _ if title.contains("point of a segment") => {
            of_nearest_on_segment(&trace.scene.inputs, name)
        }
        _ => None,
    }
}

/// Solves the page that is open. Returns whether the answer was found independently.
fn solve(app: &mut App) -> bool {
    let reader = app.lesson().unwrap();
    let page = Rc::clone(reader.page());
    let own = worked_out(&page, &reader.lesson.heading.title);
    match (&page.task, own) {
        (_, Some(answer)) => {
            let numbers = answer.numbers().into_iter().map(|x| format!("{x:.4}"));
            app.press(&format!("{} Enter", numbers.collect::<Vec<_>>().join(";")));
        }
        (Some(Task::Question(question)), _) => course::answer(app, question),
        (Some(Task::Goal(goal)), _) if goal.predict => course::predict(app, goal),
        (Some(Task::Goal(goal)), _) => course::reach(app, goal),
        (None, _) => return false,
    }
    assert_eq!(
        app.lesson().unwrap().attempt().verdict,
        Some(Verdict::Right),
        "{own:?}\n{}",
        app.text()
    );
    own.is_some()
}

#[test]
fn the_whole_course_is_done_with_the_keys_under_each_seed() {
    for seed in SEEDS {
        let progress = Progress::unsaved().with_seed(Some(seed.into()));
        let mut app = App::choosing(Course::built_in(), progress, false, Glyphs::Braille);
        let mut independent = 0;
        for _ in Course::built_in().lessons {
            let is_hole = |menu: &Menu| matches!(menu.rows[menu.cursor], Row::Hole { .. });
            app.press(if app.menu.as_ref().is_some_and(is_hole) { "Down Enter" } else { "Enter" });
            while let Some(page) = app.lesson().map(|reader| Rc::clone(reader.page())) {
                assert_eq!(page.seed.is_some(), page.varies(), "{}", page.key());
                independent += usize::from(solve(&mut app));
                app.press("Enter");
            }
        }
        app.shows("31 of 31 lessons done");
        assert!(independent >= 25, "{independent}");
    }
}

#[test]
fn practice_is_answered_with_the_keys_under_each_seed() {
    let ids = ["vectors", "segments", "face", "vertex", "nearest-on-segment"];
    let lessons = ids.map(|id| Origin::BuiltIn(id.into())).map(|it| (it.clone(), it.key()));
    for seed in SEEDS {
        let progress = Progress::unsaved().with_seed(Some(seed.into()));
        let practice =
            Practice::of_lessons(&lessons, &progress).unwrap_or_else(|it| panic!("{it}"));
        let (mut app, mut independent) = (App::practising(practice, progress, Glyphs::Braille), 0);
        for _ in 0..20 {
            independent += usize::from(solve(&mut app));
            app.press("Enter");
        }
        app.shows("practice: 20 of 20 right at once");
        assert!(independent >= 8, "{independent}");
    }
}
