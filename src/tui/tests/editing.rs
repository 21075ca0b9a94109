//! Moving inputs with the keys and the mouse, undoing, and saving.

use crossterm::event::MouseButton::Left;

use super::*;
use crate::{
    geometry::{dvec2, dvec3},
    source::Quantity,
    tui::stepper::State,
};

impl App {
    pub(super) fn input(&self, name: &str) -> Quantity {
        self.stepper().unwrap().stage.trace.scene.inputs.get(name).unwrap()
    }

    /// The cell that an input is drawn in.
    fn cell_of(&mut self, name: &str) -> (u16, u16) {
        self.cell_at(self.input(name).point().unwrap())
    }
}

#[test]
fn a_dragged_point_lands_under_the_pointer() {
    for (scene, name, keys) in
        [("crossing", "p4", ""), ("far-away", "p2", ""), ("face", "p0", ""), ("cube", "p1", "v v")]
    {
        let mut app = stepping(scene);
        app.press(keys);
        let before = app.input(name);
        let cell = app.cell_of(name);
        app.mouse(MouseEventKind::Down(Left), cell);
        for pointer in [(5, 4), (30, 12), (17, 9), (38, 3)] {
            app.mouse(MouseEventKind::Drag(Left), pointer);
            assert_eq!(app.cell_of(name), pointer, "{scene}");
        }
        app.mouse(MouseEventKind::Up(Left), (38, 3));
        app.press("u");
        assert_eq!(app.input(name), before, "one undo takes back the whole drag");
    }
}

#[test]
fn the_grid_reaches_exactly_parallel_and_the_step_comes_back() {
    let mut app = stepping("crossing");
    app.press("Right Right e Tab Tab Tab Up");
    app.shows("* na");
    app.press(&"Up ".repeat(9));
    app.shows("they are parallel");
    app.press("Up");
    app.shows("How far along a?");
    app.press("r");
    assert_eq!(app.input("p4"), dvec2(3.0, -1.0).into());
}

#[test]
fn an_arrow_snaps_a_point_to_the_grid() {
    let mut app = stepping("decimal-gap");
    app.press("e Tab Tab Right");
    assert_eq!(app.input("p3"), dvec2(0.5, 0.1).into());
}

#[test]
fn typed_numbers_are_checked() {
    let mut app = stepping("face");
    app.press("e Tab Tab -1 Enter");
    app.shows("greater than 0");
    app.press("Backspace Backspace 2 Enter");
    assert_eq!(app.input("radius"), 2.0.into());
}

#[test]
fn quitting_with_edits_asks_once_and_ctrl_c_never() {
    let mut app = stepping("crossing");
    assert_eq!(app.press("e Up q"), Flow::Redraw);
    app.shows("not saved");
    assert_eq!(app.press("q"), Flow::Quit);
    let interrupt = KeyEvent::new(KeyCode::Char('c'), KeyModifiers::CONTROL);
    assert_eq!(app.handle(&Event::Key(interrupt)), Flow::Quit);
    assert_eq!(app.press("u q"), Flow::Quit);
}

#[test]
fn a_saved_scene_loads_to_the_same_numbers_and_replaces_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.ron");
    let save = format!("s {} {} Enter", "Backspace ".repeat(20), path.display());
    let mut app = stepping("bounce");
    app.press("e 0.1,3e-7,4 Enter");
    app.press(&save);
    let (saved, edited) =
        (run::load(&path).unwrap().0, app.stepper().unwrap().stage.trace.scene.clone());
    assert!(
        saved.inputs.movable().eq(edited.inputs.movable())
            && saved.inputs.get("bounces") == edited.inputs.get("bounces")
    );
    assert_eq!(app.press("q"), Flow::Quit);
    app.press(&save);
    app.shows("cannot write");
}

#[test]
fn undo_takes_back_a_move_and_leaves_the_arithmetic() {
    let mut app = stepping("tiny");
    let before = app.input("p1");
    app.press("e k a a u");
    assert_eq!(app.input("p1"), before);
    assert_eq!(app.stepper().unwrap().stage.trace.settings.arithmetic.to_string(), "f32");
}

#[test]
fn pasted_text_is_typed_and_never_run_as_keys() {
    let paste = |app: &mut App, text: &str| app.handle(&Event::Paste(text.into()));
    let mut app = stepping("face");
    assert_ne!(paste(&mut app, "qq e"), Flow::Quit);
    assert!(!app.stepper().unwrap().is_editing());
    app.press("e");
    paste(&mut app, "Vector3(1, 2.5, 3)\n");
    app.press("Enter");
    assert_eq!(app.input("p0"), dvec3(1.0, 2.5, 3.0).into());

    let mut app = sample();
    app.press("Right Right");
    paste(&mut app, "0.5f");
    app.press("Enter");
    app.shows("✓ Right");
}

#[test]
fn backspace_may_be_sent_as_ctrl_h() {
    let mut app = stepping("face");
    app.press("e Tab Tab 27");
    app.handle(&Event::Key(KeyEvent::new(KeyCode::Char('h'), KeyModifiers::CONTROL)));
    app.press("Enter");
    assert_eq!(app.input("radius"), 2.0.into());
}

#[test]
fn a_small_radius_on_a_long_path_grows_by_small_steps() {
    let mut app = stepping("face");
    app.press("e 1,1000,1 Enter Enter");
    let long = Rc::clone(&app.stepper().unwrap().stage.trace);
    app.stepper_mut().unwrap().reload(Rc::new(long.with("radius", 0.5.into()).unwrap()));
    app.press("e Tab Tab Up");
    assert_eq!(app.stepper().unwrap().stage.trace.scene.inputs.number("radius"), 0.75);
}

#[test]
fn the_prompt_for_saving_goes_back_to_where_it_was_opened() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.ron");
    let mut app = stepping("crossing");
    app.press("s Esc Right");
    app.shows("step 2/7");
    app.press(&format!("s {} {} Enter Right", "Backspace ".repeat(20), path.display()));
    app.shows("step 3/7");
    assert!(path.exists());
    app.press("e s Esc");
    assert_eq!(app.stepper().unwrap().state, State::Editing);
}

#[test]
fn esc_takes_back_a_maximised_picture_before_it_warns_of_unsaved_edits() {
    let mut app = choosing(Course::built_in());
    app.screens.extend(stepping("crossing").screens);
    app.press("e Up Enter F Esc");
    assert!(!app.is_maximised);
    app.hides("not saved");
    app.press("Esc");
    app.shows("not saved");
}

#[test]
fn saving_before_quitting_saves_the_edited_scene_from_wherever_it_has_led() {
    for detour in ["", "y", "y Enter", "i"] {
        let folder = tempfile::tempdir().unwrap();
        let (mut app, path) = (stepping("stairs"), folder.path().join("saved.ron"));
        app.press("e Right Enter");
        while detour == "i" && app.stepper().unwrap().stage.step.inside.is_none() {
            app.press("Right");
        }
        let edited = Vec::from_iter(app.stepper().unwrap().stage.trace.scene.inputs.movable());
        app.press(&format!("{detour} q s"));
        let Some(Screen::Free(free)) = app.screens.last_mut() else { panic!("{detour}") };
        let State::Naming { typed, .. } = &mut free.state else { panic!("{detour}") };
        *typed = path.display().to_string();
        app.press("Enter");
        let saved = crate::run::load(&path).unwrap().0;
        assert_eq!(Vec::from_iter(saved.inputs.movable()), edited, "{detour}");
    }
}

#[test]
fn asking_why_takes_back_a_maximised_picture() {
    let mut app = stepping("crossing");
    app.press("F y");
    assert!(!app.is_maximised);
}

#[test]
fn a_dragged_shape_keeps_its_form_and_moves_nothing_else() {
    let cases = [
        ("separating-axes", "", dvec3(3.5, 3.0, 0.0), &["Q_0", "Q_1", "Q_2", "Q_3"][..]),
        ("line-of-sight", "", dvec3(6.0, 5.5, 0.0), &["walls_1_0", "walls_1_1"]),
        ("ray-box", "", dvec3(9.5, 5.0, 0.0), &["lo", "hi"]),
        ("capsules", "", dvec3(11.0, 2.5, 0.0), &["C", "D"]),
        ("face", "o e", dvec3(0.5, 0.0, 2.5), &["v0", "v1", "v2"]),
    ];
    for (scene, keys, held, names) in cases {
        let mut app = stepping(scene).sized(120, 40);
        app.press(keys);
        let all = |app: &App| app.stepper().unwrap().stage.trace.scene.inputs.movable().collect();
        let (before, (column, row)): (Vec<_>, _) = (all(&app), app.cell_at(held));
        app.drag(Left, (column, row), (column + 6, row + 2));
        let shift = |(name, old): &(String, Quantity)| {
            let shift = app.input(name).point()? - old.point()?;
            (shift != DVec3::ZERO).then(|| (name.clone(), shift))
        };
        let (moved, shifts): (Vec<_>, Vec<_>) = before.iter().filter_map(shift).unzip();
        assert_eq!(moved, names, "{scene}");
        assert!(shifts.iter().all(|&it| it == shifts[0]), "{scene}: {shifts:?}");
        let now = app.cell_at(held + shifts[0]);
        assert!(now.0.abs_diff(column + 6) <= 1 && now.1.abs_diff(row + 2) <= 1, "{scene}");
        app.press("u");
        assert_eq!(all(&app), before, "one undo takes back the whole drag");
    }
}

#[test]
fn tab_reaches_the_shapes_after_the_points() {
    let mut app = stepping("crossing");
    let [p1, p3, p4] = ["p1", "p3", "p4"].map(|name| app.input(name).point().unwrap());
    app.press("e Tab Tab Tab Tab Tab 10,20 Enter");
    app.shows("Moving p3&p4: p3 = (10, 20)");
    let now = ["p1", "p3", "p4"].map(|name| app.input(name).point().unwrap());
    assert_eq!(now, [p1, dvec3(10.0, 20.0, 0.0), dvec3(10.0, 20.0, 0.0) + p4 - p3]);
}

#[test]
fn a_goal_moves_a_shape_and_not_its_corners() {
    let (mut app, _folder) = written(
        r#"Lesson(title: "Push", scene: "separating-axes", pages: [Page(
            text: "Push `Q` clear.",
            goal: Goal(move: ["Q"], until: Holds("Q_2.x >= 7"), solution: {"Q": (3, 4)}),
        )])"#,
    );
    let corner = app.cell_of("Q_1");
    app.drag(Left, corner, (corner.0 + 3, corner.1));
    assert_eq!(app.input("Q_1").numbers()[0] - app.input("Q_0").numbers()[0], 4.0);
    app.press("r");
    assert!(app.lesson().unwrap().attempt().is_open());
    app.press("Right Right Right Right");
    assert_eq!(app.input("Q_3"), dvec2(3.0, 1.0).into());
    app.shows("Done");
}

#[test]
fn a_scene_that_calls_a_file_is_saved_only_beside_that() {
    let (folder, other) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let write = |name: &str, step: &str| {
        let text = format!(r#"Algorithm(inputs: {{"P": (1, 2)}}, steps: [Step(id: "s", {step})])"#);
        fs::write(folder.path().join(name), text).unwrap();
    };
    write("inner.ron", r#"work: ["x = P.x"], then: Answer("ok", ["x"])"#);
    write("outer.ron", r#"call: "inner(P)""#);
    let mut app = stepping(folder.path().join("outer.ron").to_str().unwrap());
    app.press(&format!("e Up s {}", "Backspace ".repeat(200)));
    app.press(&format!("{} Enter", other.path().join("lost.ron").display()));
    app.shows("must lie beside it");
    app.press("Esc s Enter");
    assert!(run::load(&folder.path().join("scene.ron")).is_ok());
    assert_eq!(other.path().read_dir().unwrap().count(), 0);
}

#[test]
fn a_tile_is_dragged_by_any_part_and_not_by_a_size_that_is_not_drawn() {
    for (x, y) in [(1.0, 0.9), (2.2, 0.0), (1.0, -0.5), (3.0, -0.7)] {
        let mut app = stepping("swept-boxes").sized(80, 24);
        let from = app.cell_at(DVec3::new(x, y, 0.0));
        app.drag(MouseButton::Left, from, (from.0, from.1 - 2));
        app.shows("Moving tiles_0:");
    }
}
