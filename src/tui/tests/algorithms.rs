//! Algorithms that the screens have never heard of: one in Rust, and those of an author.

use super::*;
use crate::{
    algorithms,
    lesson::Verdict,
    source::{Quantity, watch::Watch},
};

const SIGHT: &str = r#"Algorithm(
    inputs: {"eye": (0, 0), "goal": (8, 0), "walls": [((4, -1), (4, 1))]},
    steps: [
        Each(item: "(A, B)", of: "walls", steps: [
            Step(id: "cross", work: ["n = cross(goal - eye, A - eye) * cross(goal - eye, B - eye)"],
                test: "n <= 0", yes: Answer("blocked", ["n"])),
        ]),
        Step(id: "clear", then: Answer("clear")),
    ],
)"#;

fn stepping_text(scene: &str) -> (App, tempfile::TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("scene.ron");
    fs::write(&path, scene).unwrap();
    (stepping(path.to_str().unwrap()), folder)
}

#[test]
fn one_module_in_the_registry_steps_edits_and_maps() {
    let (mut app, _folder) = stepping_text(algorithms::starter("reach"));
    app.shows("√(3² + 4²)");
    app.shows("Is it within reach?");
    app.press("e Tab 3,3 Enter");
    app.shows("The cup is near.");
    app.press("m");
    app.shows("map for cup");
    app.shows("+++");
    app.shows("---");

    let trace = &app.stepper().unwrap().stage.trace;
    assert!(trace.scene.to_ron(Path::new(".")).contains("cup: (3, 3)"));
}

#[test]
fn an_algorithm_file_steps_edits_maps_and_is_saved_whole() {
    let (mut app, folder) = stepping_text(SIGHT);
    app.shows("wall 0");
    app.press("e Tab Tab Tab 4,-0.5 Enter");
    app.shows("clear");
    app.press("m");
    app.shows("map for walls_0_1");
    app.shows("+++");

    let path = folder.path().join("saved.ron");
    app.press(&format!("s {} {} Enter", "Backspace ".repeat(20), path.display()));
    let saved = Trace::new(run::load(&path).unwrap().0, Settings::default());
    assert_eq!(saved.scene.inputs.get("walls_0_1"), Quantity::from_numbers(&[4.0, -0.5]));
    assert_eq!(saved.explainer.label(), "clear");
}

#[test]
fn a_page_s_text_working_and_drawings_follow_a_moved_point() {
    let (mut app, _folder) = written(
        r#"Lesson(title: "T", scene: Vectors(u: (3, 4), w: (1, 0)), pages: [Page(
            text: "Twice is {2 * size}.", work: ["size = length(u)"],
            draw: [Label(at: "u / 2", label: "half {u.x / 2}")],
            goal: Goal(move: ["u"], until: Holds("length(u) > 12"), solution: {"u": (5, 12)}),
        )])"#,
    );
    ["Twice is 10.", "√(3² + 4²)", "half 1.5"].iter().for_each(|text| app.shows(text));
    app.press("e 5,12 Enter");
    ["√(5² + 12²)", "half 2.5"].iter().for_each(|text| app.shows(text));
    assert_eq!(app.lesson().unwrap().attempt().verdict, Some(Verdict::Right));
    app.press("Esc");
    app.shows("Twice is 26.");
}

#[test]
fn a_page_can_name_its_question_choose_its_values_and_never_measures_the_answer() {
    let (mut app, _folder) = written(
        r#"Lesson(title: "T", scene: Vectors(u: (3, 4), w: (1, 0)), pages: [Page(
            at: "cross", values: ["dot"], text: "How far?", ask: Value("far = length(3 * u)"),
            draw: [Length(from: "(0, 0)", to: "3 * u", label: "far"), Length(from: "u", to: "4 * u")], frame: Fit,
        )])"#,
    );
    app.shows("far =");
    app.shows("dot");
    ["15", "3·u", "difference"].iter().for_each(|text| app.hides(text));
    app.press("15 Enter");
    app.shows("✓ Right");
}

#[test]
fn each_leg_has_its_own_answer() {
    for (leg, right, wrong) in [(1, "0,1,0", "1,0,0"), (2, "1,0,0", "0,1,0")] {
        let (mut app, _folder) = written(&format!(
            r#"Lesson(title: "T", scene: "bounce", pages: [
                Page(leg: {leg}, at: "start", text: "So?", ask: Value("contact_normal"))])"#
        ));
        app.press(&format!("{wrong} Enter"));
        app.hides("✓");
        app.press(&format!("{right} Enter"));
        app.shows("✓ Right");
    }
}

#[test]
fn a_lesson_in_another_language_shows_no_english_question() {
    let (mut app, _folder) = written(
        r#"Lesson(title: "Strecken", lang: "de", scene: "crossing",
            words: {"yes": "Ja", "no": "Nein", "crossing": "kreuzen sich"}, pages: [
                Page(at: "parallel", text: "Sind sie parallel?", ask: Decision),
                Page(text: "Wie liegen sie?", ask: Value("position")),
            ])"#,
    );
    ["Sind sie parallel?", "Ja", "Nein"].iter().for_each(|text| app.shows(text));
    ["Is d", "Yes"].iter().for_each(|text| app.hides(text));
    app.press("2 Right");
    app.shows("kreuzen sich");
}

#[test]
fn a_watched_algorithm_is_run_again_when_it_is_saved() {
    let (app, folder) = stepping_text(SIGHT);
    let path = folder.path().join("scene.ron");
    let file = path.clone();
    let (watch, _) = Watch::start(move |files| {
        files.push(file.clone());
        run::load(&file).map(|(scene, warnings)| (Trace::new(scene, Settings::default()), warnings))
    });
    let mut app = app.watching(watch);
    fs::write(&path, SIGHT.replace("n <= 0", "n <== 0")).unwrap();
    app.tick();
    app.shows("expected a value");
    fs::write(&path, SIGHT.replace("\"blocked\"", "\"in the way\"")).unwrap();
    app.tick();
    app.shows("in the way");

    // A reload closes a question about the old run, and an edit can be brought back.
    let inputs =
        |app: &App| Vec::from_iter(app.stepper().unwrap().stage.trace.scene.inputs.movable());
    let in_the_file = inputs(&app);
    app.press("e Right Enter");
    let edited = inputs(&app);
    app.press("y");
    fs::write(&path, SIGHT).unwrap();
    app.tick();
    assert!(app.screens.len() == 1 && inputs(&app) == in_the_file && edited != in_the_file);
    app.press("e u");
    assert_eq!(inputs(&app), edited);
}

#[test]
fn a_stack_shows_its_top_on_top_and_what_has_just_come_or_gone() {
    let (mut app, _folder) = stepping_text(
        r#"Algorithm(inputs: {"L": [10, 20]}, steps: [
            Step(id: "push", work: ["L = push(L, 30)"]),
            Step(id: "pop", work: ["L = pop(pop(L))"]),
            Step(id: "many", work: ["L = join(L, range(500))"]),
        ])"#,
    );
    let pane = |app: &App| {
        let text = app.text();
        let rows = text.lines().skip_while(|row| !row.contains("Values")).skip(1);
        let rows = rows.take_while(|row| row.starts_with('│'));
        let cells = rows.map(|row| row.chars().skip(42).take(36).collect::<String>());
        cells.map(|row| row.split_whitespace().collect::<Vec<_>>().join(" ")).collect::<Vec<_>>()
    };
    assert_eq!(pane(&app)[..5], ["▸ L 3 items", "│ 30 │ new", "│ 20 │", "│ 10 │", "└────┘"]);
    app.press("Right");
    assert_eq!(pane(&app)[..4], ["▸ L 1 item", "30 gone", "20 gone", "│ 10 │"]);
    app.press("Right");
    assert_eq!(pane(&app)[..2], ["▸ L 501 items", "│ 499 │ new"]);
    app.shows("more");
}

#[test]
fn a_call_is_entered_and_left_with_one_key_each() {
    let mut app = stepping("ray-box-3d");
    app.hides("i into");
    app.press("Right");
    let outside = app.text();
    app.press("i");
    app.shows("in 3D ▸ ray_box");
    app.press("e");
    app.shows("The inputs are set further out");
    for way_out in ["u", "i Esc", "i Left", "i End Right", "i Right u u"] {
        app.press(way_out);
        assert_eq!(app.text(), outside, "{way_out}");
    }
}
