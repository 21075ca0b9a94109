//! Snapshots of each kind of screen.

use insta::assert_snapshot;

use super::*;

fn after(mut app: App, keys: &str) -> String {
    app.press(keys);
    app.text()
}

#[test]
fn steps() {
    assert_snapshot!("segments", after(stepping("crossing"), "Right Right"));
    assert_snapshot!("polygon", after(stepping("polygon"), "End"));
    assert_snapshot!("face", after(stepping("face"), "w Right Right Right"));
    assert_snapshot!("edge_wide", after(stepping("edge").sized(120, 36), "w Right Right Right"));
    assert_snapshot!("vertex_ascii", after(stepping("vertex"), "g g w Right Right"));
    assert_snapshot!("small", after(stepping("crossing").sized(44, 16), "Right Right Tab"));
}

#[test]
fn extras() {
    assert_snapshot!("race", after(stepping("cube"), "w r"));
    assert_snapshot!("map", after(stepping("crossing"), "End m"));
    assert_snapshot!("compare", after(stepping("decimal-gap"), "A"));
    assert_snapshot!("help", after(stepping("cube"), "?"));
}

#[test]
fn pages() {
    assert_snapshot!("question", after(sample(), "Right Right -0.5 Enter"));
    assert_snapshot!("goal", after(sample(), "End Left e Up"));
}

#[test]
fn a_folder_has_its_own_menu_in_order() {
    let folder = tempfile::tempdir().unwrap();
    let course = folder.path().join("course");
    fs::create_dir(&course).unwrap();
    for (file, title) in [("10-late", "Late"), ("2-early", "Early"), ("3-middle", "Middle")] {
        let text = format!(
            "Lesson(title: \"{title}\", scene: \"face\", pages: [Page(text: \"a\"), Page(text: \"b\"), Page(text: \"c\")])"
        );
        fs::write(course.join(format!("{file}.ron")), text).unwrap();
    }
    let app = choosing(Course::in_folder(&course).unwrap());
    assert_snapshot!("menu", after(app.sized(60, 12), "Enter End Right Enter Right Esc"));
}

#[test]
fn choosing_in_the_race_goes_to_that_primitive() {
    let mut app = stepping("cube");
    app.press("w r Down Enter");
    app.shows("edge 2 (15 of 38) · step 1/6");
    app.press("r");
    app.mouse(MouseEventKind::Down(crossterm::event::MouseButton::Left), (10, 3));
    app.shows("edge 3 (16 of 38) · step 1/6");
}
