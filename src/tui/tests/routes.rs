//! The first start, routes, drills, testing out, the recap, and goals that are watched first.

use std::time::{Duration, SystemTime};

use super::{course, *};
use crate::lesson::{Extent, Task, practice::Practice, progress::hand_in::HandIn};

const FIXTURE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/program/version-1-routes");

fn fixture() -> Course {
    Course::in_folder(&Path::new(FIXTURE).join("course")).unwrap()
}

fn start(course: Course, home: &Path, day: u64) -> App {
    let now = SystemTime::UNIX_EPOCH + Duration::from_secs(day * 24 * 60 * 60);
    App::at_menu(course, Progress::in_folder(home).at(now), false, Glyphs::Braille).with_welcome()
}

/// Solves the open lesson to its end, and returns how many pages that was.
fn solve(app: &mut App) -> usize {
    let mut pages = 0;
    while let Some(page) = app.lesson().map(|reader| Rc::clone(reader.page())) {
        match &page.task {
            Some(Task::Question(question)) => course::answer(app, question),
            Some(Task::Goal(goal)) => course::predict(app, goal),
            None => {}
        }
        app.press("Enter");
        pages += 1;
    }
    pages
}

#[test]
fn a_first_start_shows_the_bug_and_its_cure_and_then_a_route_of_under_50_pages() {
    let home = tempfile::tempdir().unwrap();
    let mut app = start(Course::built_in(), home.path(), 1);
    app.shows("tunnelling");
    app.press("Enter");
    app.shows("By the end of this course");
    app.press("Enter");
    for text in ["collision", "▸ ○ The short way", "about ", "2D games", "Everything"] {
        app.shows(text);
    }
    let mut pages = 0;
    while !app.text().contains("You have finished this route.") {
        app.press("Enter");
        pages += solve(&mut app);
        assert!(pages < 50);
    }
    app.shows(&format!("{pages} pages"));
    assert!(app.progress.bookmark(&Origin::BuiltIn("face".into()).key()).is_some());
    start(Course::built_in(), home.path(), 1).shows("● The short way");
}

#[test]
fn every_built_in_lesson_needs_only_earlier_ones() {
    let course = Course::built_in();
    assert!(course.routes().iter().all(|route| route.lessons.is_sorted()));
    for (place, (origin, heading)) in course.lessons.iter().enumerate() {
        let earlier = course.needs(place).filter(|&need| need < place).count();
        assert!(earlier == heading.needs.len() && (earlier > 0 || place == 0), "{}", origin.id());
    }
}

#[test]
fn a_route_is_remembered_and_leaves_out_the_lessons_and_pages_that_it_does_not_need() {
    let home = tempfile::tempdir().unwrap();
    let mut app = start(fixture(), home.path(), 1);
    app.press("Enter");
    app.shows("short route · page 1/2");
    assert_eq!(solve(&mut app), 2);
    app.shows("▸ ○  3  Parallel");

    let mut app = start(fixture(), home.path(), 2);
    for text in ["● Quick", "▸ ○  3  Parallel", "core done", "and the core of 1", "Needs: 1 Lines"]
    {
        app.shows(text);
    }
    app.press("Up Up");
    app.shows("Needs: Vectors");
    app.press("Enter");
    app.shows("page 1/3");
}

#[test]
fn saved_routes_and_tests_open_again() {
    let home = tempfile::tempdir().unwrap();
    fs::copy(Path::new(FIXTURE).join("progress.json"), home.path().join("progress.json")).unwrap();
    let app = start(Course::built_in(), home.path(), 20_002);
    for text in ["● The short way", "tested out", "core done", "▸ ○  7  Front and back"] {
        app.shows(text);
    }
}

#[test]
fn an_unknown_name_and_a_circle_are_named_and_the_lesson_still_opens() {
    let folder = tempfile::tempdir().unwrap();
    let heads = [
        ("a", r#"needs: ["b"]"#, "each other in a circle: a → b → c → a"),
        ("b", r#"needs: ["vectors", "c"]"#, "b → c → a → b"),
        ("c", r#"needs: ["a"]"#, "c → a → b → c"),
        ("d", r#"needs: ["d"]"#, "d → d"),
        ("e", r#"needs: ["a", "vectros"]"#, "did you mean `vectors`?"),
        ("f", r#"core: ["lost"]"#, "no page has the id `lost`"),
    ];
    let path = |name| folder.path().join(format!("{name}.ron"));
    for (name, head, _) in heads {
        let rest = r#"title: "T", routes: {"R": Core}, pages: [Page(text: "x")]"#;
        fs::write(path(name), format!("Lesson({head}, {rest})")).unwrap();
    }
    for (name, _, message) in heads {
        let (_, found) = Origin::File(path(name)).load().unwrap_or_else(|it| panic!("{it}"));
        assert!(found.to_string().contains(message), "{found}");
        assert!(found.iter().len() == 1 && found.iter().all(|it| it.is_overturned), "{found}");
    }
    assert_eq!(Course::in_folder(folder.path()).unwrap().routes()[0].lessons.len(), 6);
}

#[test]
fn only_a_flawless_test_counts_and_every_built_in_lesson_has_one() {
    let mut app = choosing(fixture());
    app.press("t 12345 Enter n");
    assert!(app.lesson().unwrap().page().seed.is_some());
    assert_eq!(app.lesson().unwrap().attempt().tries, 1);
    solve(&mut app);
    app.shows("Not this time.");
    assert!(!app.progress.has_begun(&fixture().key()));
    app.press("t");
    solve(&mut app);
    app.shows("tested out");
    app.shows("1 of 3 lessons done");
    app.press("t");
    app.shows("so it has no test");
    for (origin, lesson) in course::lessons() {
        let test = lesson.part(Extent::Test).unwrap().pages;
        assert!((2..=3).contains(&test.len()), "{}", origin.id());
        assert_eq!(test.last().unwrap().key, lesson.pages.last().unwrap().key, "{}", origin.id());
    }
}

#[test]
fn a_test_is_passed_with_its_last_answer() {
    let mut app = choosing(fixture());
    app.press("t");
    loop {
        let page = Rc::clone(app.lesson().unwrap().page());
        assert!(!app.progress.has_begun(&fixture().key()));
        course::answer(&mut app, page.question().unwrap());
        if app.lesson().unwrap().is_last() {
            break;
        }
        app.press("Enter");
    }
    app.press("Esc");
    app.shows("tested out");
}

#[test]
fn a_week_away_brings_a_short_recap() {
    let home = tempfile::tempdir().unwrap();
    let mut app = start(Course::built_in(), home.path(), 100);
    app.press("Esc Down Down Down Enter End Esc");
    start(Course::built_in(), home.path(), 106).hides("recap");
    let mut app = start(Course::built_in(), home.path(), 107);
    app.shows("Welcome back.");
    app.shows("recap 1/3");
    assert_eq!(solve(&mut app), 3);
    app.shows("Recap: 3 of 3 right at once.");
    start(Course::built_in(), home.path(), 108).hides("recap");
}

#[test]
fn practice_has_the_drills_and_not_the_pages_that_need_their_lesson() {
    let progress = Progress::unsaved();
    let mut practice = Practice::of_lessons(&fixture().keyed(), &progress).ok().unwrap();
    let mut posed: Vec<_> = (0..8).map(|_| practice.next(&progress).key(0).to_owned()).collect();
    posed.sort();
    posed.dedup();
    assert_eq!(posed, ["again", "fraction"]);
}

#[test]
fn progress_and_homework_outlast_pages_that_become_drills() {
    let (home, folder) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let text = fs::read_to_string(Path::new(FIXTURE).join("course/1-lines.ron")).unwrap();
    let open = |text: &str| {
        fs::write(folder.path().join("lines.ron"), text).unwrap();
        start(Course::in_folder(folder.path()).unwrap(), home.path(), 1)
    };
    let mut app = open(&text.replace("practice: Only", ""));
    app.press("Enter Right Right");
    let page = Rc::clone(app.lesson().unwrap().page());
    course::answer(&mut app, page.question().unwrap());

    let mut app = open(&text);
    app.shows("page 3/3");
    let hand_in = HandIn::of(&Course::in_folder(folder.path()).unwrap(), &app.progress).unwrap();
    let records = hand_in.lessons[0].questions.iter().map(|it| (it.page, &*it.kind, it.tries));
    assert_eq!(Vec::from_iter(records), [(2, "question", 0), (2, "drill", 1), (3, "question", 0)]);
    app.press("Enter End 0.25 Enter Esc");
    app.shows("read, 1 left");
    open(&text.replace("practice: Never", "practice: Only")).shows("1 of 1 lessons done");
}

#[test]
fn a_goal_is_watched_first_and_then_predicted_on_other_numbers() {
    let mut app = reading(fixture().lessons[2].0.clone());
    app.shows("p2 is (4, 0)");
    app.hides("i hint");
    app.press("i");
    app.shows("Try it first");
    app.press("e 4,3 Enter");
    app.shows("✓ That is it.");
    assert!(app.lesson().unwrap().attempt().is_open());
    app.press("Enter");
    app.shows("p2 is (4, 2)");
    app.press("e 4,5 Enter");
    app.hides("✓");
    app.press("Enter");
    app.shows("✓ Done.");
    assert_eq!(app.lesson().unwrap().attempt().tries, 1);
}

#[test]
fn a_number_that_is_typed_on_an_open_goal_goes_to_its_point() {
    let mut app = reading(fixture().lessons[2].0.clone());
    app.press("4,3 Enter");
    app.shows("✓ That is it.");
    app.press("Enter -4,5 Enter");
    app.shows("p4 = (−4, 5)");
}

#[test]
fn passed_code_does_not_read_as_left_and_the_scenes_are_one_row_until_they_are_wanted() {
    let mut app = choosing(Course::built_in());
    app.progress.pass("built-in", "cross2");
    app.press("Enter End Esc");
    app.shows("code ✓ · read, ");
    app.press("End");
    app.shows("▸       Scenes, to step through freely");
    app.press("Enter Enter");
    assert!(matches!(app.screens.last(), Some(Screen::Free(_))));
}
