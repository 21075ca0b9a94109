//! Slips, faded help, predictions, earned ticks and the order of practice.

use super::*;
use crate::lesson::{Course, practice::Practice};

fn lesson(pages: &str) -> (App, tempfile::TempDir) {
    written(&format!("Lesson(title: \"T\", scene: \"crossing\", pages: [{pages}])"))
}

const NA: &str = r#"set: {"p2": (8, 4)}, at: "na", ask: Value("na"), text: "How far?""#;

#[test]
fn a_slip_is_named_and_drawn_and_stays_beside_the_right_answer() {
    let (mut app, _folder) = lesson(&format!(
        r#"Page({NA}, slips: {{"3.5 * na": "Over three times {{d}}."}}, yours: [Point(at: "p1 + yours * (p2 - p1)")])"#
    ));
    app.hides("yours");
    app.press("0.875 Enter");
    app.shows("✗ Over three times −40.");
    app.shows("yours");
    app.press("0.25 Enter");
    app.shows("✓ Right");
    app.shows("yours");
}

#[test]
fn the_help_fades_from_numbers_to_formula_to_points_and_returns_with_the_answer() {
    let pages = ["Worked", "Formula", "Inputs"].map(|shows| format!("Page({NA}, shows: {shows}),"));
    let (mut app, _folder) = lesson(&pages.concat());
    let shown = |app: &App| ["−10", "num_a / d", "(3, −1)"].map(|it| app.text().contains(it));
    assert_eq!(shown(&app), [true, true, false]);
    app.press("Right");
    assert_eq!(shown(&app), [false, true, true]);
    app.press("Right");
    assert_eq!(shown(&app), [false, false, true]);
    app.press("1/4 Enter");
    assert_eq!(shown(&app)[..2], [true, true]);
}

#[test]
fn a_prediction_shows_nothing_until_it_is_checked() {
    let goal =
        r#"Goal(move: ["p4"], until: Is("d", 0), solution: {"p4": "p3 + p2 - p1"}, predict: true)"#;
    let (mut app, _folder) =
        lesson(&format!(r#"Page(at: "denominator", text: "It is {{d}}.", goal: {goal})"#));
    app.press("e Enter");
    assert_eq!(app.lesson().unwrap().attempt().tries, 0);
    app.press("e 1,1 Enter Esc");
    assert_eq!(app.lesson().unwrap().attempt().tries, 0);
    app.shows("It is −20.");
    app.press("e 3,0 Enter");
    app.hides("−16");
    app.press("m");
    app.shows("That would give the answer away.");
    app.press("Enter");
    app.shows("Not yet: d is −16.");
    app.press("e 5,5 Enter");
    app.hides("Done");
    app.press("Enter");
    app.shows("✓ Done.");
    assert_eq!(app.lesson().unwrap().attempt().tries, 2);
}

#[test]
fn a_tick_is_earned_only_by_solving_everything() {
    let (_, folder) =
        lesson(&format!(r#"Page({NA}), Page(text: "Between."), Page({NA}), Page(text: "End.")"#));
    let course = Course::in_folder(folder.path()).unwrap();
    let mut app = choosing(course);
    app.press("Enter Right Right i Right Right");
    app.shows("read, 2 left");
    app.press("Enter .25 Enter Esc");
    app.shows("read, 1 left");
    app.press("Enter");
    app.shows("page 3/4");
    app.press("9 Enter .25 Enter Esc");
    app.shows("1 of 1 lessons done");
}

#[test]
fn u_finds_the_first_task_of_a_lesson_that_has_just_been_opened() {
    let (mut app, _folder) =
        lesson(&format!(r#"Page(text: "First."), Page(text: "Second."), Page({NA})"#));
    app.press("u");
    app.shows("page 3/3");
}

/// Practice on twelve pages, whose texts are their numbers.
pub fn practising() -> (App, tempfile::TempDir) {
    let page = |n| {
        format!(
            r#"Page(at: "denominator", ask: Value("d"), text: "Page {n}.", vary: {{"p4": ((2, -9), (9, 0))}}),"#
        )
    };
    let (_, folder) = lesson(&(0..12).map(page).collect::<String>());
    let progress = Progress::unsaved().with_seed(Some("ann".into()));
    let lessons = Course::in_folder(folder.path()).unwrap().keyed();
    let practice = Practice::of_lessons(&lessons, &progress).unwrap_or_else(|it| panic!("{it}"));
    (App::in_practice(practice, progress, Glyphs::Braille), folder)
}

#[test]
fn what_was_missed_comes_back_soon_and_what_was_known_later_and_with_less_help() {
    let (mut app, _folder) = practising();
    let mut posed = Vec::new();
    for turn in 0..13 {
        let page = Rc::clone(app.lesson().unwrap().page());
        app.press(if turn == 0 { "999 Enter" } else { "" });
        course::answer(&mut app, page.question().unwrap());
        posed.push(page);
        app.press("Enter");
    }
    let turns =
        |first: usize| (0..13).filter(|&it| posed[it].key == posed[first].key).collect::<Vec<_>>();
    assert_eq!((turns(0), turns(1)), (vec![0, 4], vec![1, 11]));
    assert!(posed[0].question() != posed[4].question());
    assert!(posed[4].shows == posed[0].shows && posed[11].shows > posed[1].shows);
}

#[test]
fn a_miss_is_kept_at_once_and_counts_once() {
    for keys in ["999 Enter", "i"] {
        let (mut app, _folder) = practising();
        let page = Rc::clone(app.lesson().unwrap().page());
        app.press(keys);
        let schedule = app.progress.schedule().clone();
        assert_ne!(schedule, Default::default(), "{keys}");
        course::answer(&mut app, page.question().unwrap());
        app.press("Enter");
        assert_eq!(*app.progress.schedule(), schedule);
        app.shows("0 of 1 right at once");
    }
}

#[test]
fn the_menu_practises_only_what_has_been_reached_and_can_be_left_at_any_time() {
    let mut app = choosing(Course::built_in());
    app.press("p");
    app.shows("There is nothing to practise yet.");
    app.press("Enter End Esc p");
    for _ in 0..8 {
        app.shows(" Vectors ");
        app.press("Right");
    }
    app.press("Esc");
    app.shows("lessons done");
    app.hides("right at once");
}

#[test]
fn n_gives_new_numbers_and_opens_the_question_again() {
    let (mut app, _folder) = lesson(&format!(r#"Page({NA}, vary: {{"p4": ((2, -9), (9, 0))}})"#));
    app.press("i n");
    assert!(
        app.lesson().unwrap().attempt().is_open()
            && app.input("p4") != glam::dvec2(3.0, -1.0).into()
    );
}

#[test]
fn code_is_shown_under_the_working_but_not_while_a_question_is_open() {
    let (mut app, _folder) = lesson(&format!("Page({NA})"));
    app.press("C");
    app.shows("That would give the answer away.");
    app.press("1/4 Enter C");
    app.shows("na = num_a / d");
    app.shows("Python");
    app.press("C");
    app.shows("let na = num_a / d;");
}
