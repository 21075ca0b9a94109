//! Asking why one triangle does or does not stop the ball.

use super::*;
use crate::{
    geometry::{Ball, dvec3},
    mesh::Surface,
    run::Scene,
    steps::PartResult,
};

/// A flat floor of 30 by 30 unit squares. Its first triangle has no area, so that no face has its
/// triangle's number. The square at (x, z) is made of triangles `2·(30·x + z) + 1` and `+ 2`.
pub fn floor() -> Surface {
    let vertices = (0..31 * 31).map(|i| dvec3(f64::from(i / 31), 0.0, f64::from(i % 31)));
    let square = |i: u32| [[i, i + 1, i + 31], [i + 1, i + 32, i + 31]];
    let squares = (0..30 * 30).flat_map(|i| square(i / 30 * 31 + i % 30));
    Surface::new(vertices.collect(), [[0, 0, 1]].into_iter().chain(squares).collect(), false)
        .unwrap()
}

fn sweep(p0: DVec3, p1: DVec3) -> Trace {
    let inputs = crate::algorithms::sweep::inputs(Ball::new(p0, p1, 0.25), floor());
    Trace::new(Scene::new(crate::algorithms::sweep::algorithm(), inputs), Settings::default())
}

pub fn over_the_floor(p0: DVec3, p1: DVec3) -> App {
    App::at_step(sweep(p0, p1), Position::default(), Vec::new(), Glyphs::Braille)
}

/// It lands on triangle 611, and would go on through 671.
fn landing() -> App {
    over_the_floor(dvec3(9.75, 0.75, 5.25), dvec3(11.75, -1.25, 5.25))
}

#[test]
fn a_typed_number_gives_the_verdict_and_then_the_tests_or_the_box() {
    let mut app = landing();
    app.shows("0-9 triangle");
    app.press("611 Enter");
    app.shows("The ball hits triangle 611 at t = 0.25, on face 610.");
    app.press("612 Enter");
    app.shows("The ball would hit triangle 612 at t = ");
    app.shows("face 610 of triangle 611");
    app.press("1700 Enter");
    app.shows("The ball misses triangle 1700");
    app.shows("it lies in a box of 900 faces");
    app.press("Right");
    app.shows("Open it?");
    app.shows("1700 is among them");
    app.press("Esc 0 Enter");
    app.shows("Triangle 0 has zero area");
    app.press("1801 Enter");
    app.shows("the last that is not dropped is 1800");
    app.press("w");
    app.shows("triangle 611 ▸ face 610");
}

#[test]
fn a_ball_from_below_is_told_that_the_triangle_faces_away() {
    let mut app = over_the_floor(dvec3(10.25, -1.0, 5.25), dvec3(10.25, 1.0, 5.25));
    app.press("End");
    let outlines = app.stepper().unwrap().figure().marks;
    assert!(outlines.iter().any(|mark| mark.label == "triangle 611"), "the note names it");
    app.press("611 Enter");
    app.shows("it moves the way that the front points");
}

#[test]
fn each_primitive_of_a_triangle_is_tested_or_in_a_box_that_is_shown() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..40 {
        let mut place = |y| dvec3(9.0 + 3.0 * random.f64(), y, 4.0 + 3.0 * random.f64());
        let whole = sweep(place(1.0), place(-1.0));
        let number = 60 * random.usize(9..12) + random.usize(9..15);
        let (own, at) = whole.of_triangle(number).unwrap();
        let parts = own.parts(0);
        let tests: Vec<_> = parts.iter().filter(|it| it.result != PartResult::NotTested).collect();
        let boxes = parts.iter().filter(|part| part.subject.noun == "box").count();
        assert_eq!(tests.len() < 7, boxes > 0);
        for test in &tests {
            let same = whole.parts(0).iter().find(|it| it.subject == test.subject).cloned();
            assert_eq!(same.map(|it| it.result), Some(test.result));
        }
        assert_eq!(own.step(at).decision.unwrap().yes, tests.iter().any(|it| it.wins));
    }
}

#[test]
fn a_click_asks_about_the_triangle_that_is_drawn_there() {
    let mut app = landing();
    app.press("v");
    let cell = app.cell_at(dvec3(10.7, 0.0, 4.7));
    app.drag(MouseButton::Left, cell, cell);
    app.shows("The ball misses triangle 610");
}

#[test]
fn a_page_can_be_asked_too_unless_that_gives_its_answer_away() {
    let (mut app, _folder) = written(
        r#"Lesson(title: "Cube", scene: "cube", pages: [
            Page(text: "Look."),
            Page(at: "contacts", text: "How far?", ask: Value("alpha")),
        ])"#,
    );
    let page = app.text();
    app.press("3 Enter");
    app.shows("Triangle 3");
    app.press("Esc");
    assert_eq!(app.text(), page);
    app.press("Right");
    app.go_to_triangle(3);
    app.shows("That would give the answer away.");
}

#[test]
fn a_flight_opens_in_the_frame_that_hits_the_triangle() {
    let (scene, _) = run::load(Path::new("golf-bank")).unwrap();
    let trace = Trace::new(scene, Settings::default());
    let hit = trace.next_part(Position::default(), |part| part.wins).unwrap();
    let (own, at) = trace.of_triangle(trace.parts(hit.leg)[hit.part].triangle.unwrap()).unwrap();
    assert_eq!(at.leg, hit.leg);
    assert!(own.step(at).decision.unwrap().yes);
}

#[test]
fn the_race_draws_the_row_that_is_chosen() {
    let mut app = landing();
    app.theme.colours = Colours::Many;
    app.press("w r");
    app.shows("face 610 ─");
    let picture = |app: &App| {
        let (buffer, [_, area]) = (app.buffer(), view::areas(app).race());
        let inside = area.inner(ratatui::layout::Margin::new(1, 1));
        inside.positions().map(|cell| buffer[cell].clone()).collect::<Vec<_>>()
    };
    let first = picture(&app);
    app.press("Down");
    assert_ne!(picture(&app), first);
}
