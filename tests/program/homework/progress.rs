//! Progress and a seed's numbers, while a teacher edits a course and a learner moves it about.

use std::fs;

use serde_json::Value;

use crate::authoring::{Desk, lesson};

const D: &str = r#"Page(at: "denominator", text: "Work it out.", ask: Value("d")),"#;
const NA: &str = r#"Page(at: "na", text: "Work it out.", ask: Value("na")),"#;
const SHARE: &str = r#"Page(at: "na", text: "What share of `a`?", ask: Value("na"),
    vary: {"p3": ((0, -4), (4, -1)), "p4": ((1, 1), (6, 4))}, such_that: "0 < na < 1"),"#;
const REVIEW: &str = include_str!("../version-1-class/class/01-review.ron");

fn write(desk: &Desk, name: &str, pages: &[&str]) {
    desk.write(name, lesson("crossing", &pages.concat()));
}

fn rename(desk: &Desk, from: &str, to: &str) {
    fs::rename(desk.path(from), desk.path(to)).unwrap();
}

fn handed_in(desk: &Desk, course: &str) -> Value {
    serde_json::from_str(&desk.succeeds(&format!("progress {course} --json")).stdout).unwrap()
}

/// The result of each question, with a slash between lessons.
fn results(desk: &Desk, course: &str) -> String {
    let of_lesson = |lesson: &Value| {
        let questions = lesson["questions"].as_array().unwrap().iter();
        questions.map(|it| it["result"].as_str().unwrap()).collect::<Vec<_>>().join(" ")
    };
    let json = handed_in(desk, course);
    json["lessons"].as_array().unwrap().iter().map(of_lesson).collect::<Vec<_>>().join("/")
}

/// The answer to a lesson's first question.
fn answer(desk: &Desk, file: &str, seed: &str) -> String {
    desk.succeeds(&format!("export {file} --key --seed {seed} -o key.html"));
    desk.read("key.html").split("</var> = ").nth(1).unwrap().split('<').next().unwrap().into()
}

#[test]
fn a_page_with_an_id_keeps_its_progress_and_its_numbers_whatever_it_becomes() {
    let (desk, page) = (Desk::new(), SHARE.replace("Page(", "Page(id: \"share\", "));
    let answers = || ["ann", "bob", "eve"].map(|seed| answer(&desk, "c/l.ron", seed));
    write(&desk, "c/l.ron", &[&page, D]);
    let before = answers();
    desk.run("learn c --plain", "0.5\nq\n");
    write(&desk, "c/l.ron", &[&page.replace("What share", "How much"), D]);
    assert_eq!(answers(), before);
    write(&desk, "c/l.ron", &[NA, r#"Page(id: "share", at: "nb", text: "?", ask: Value("nb"))"#]);
    assert_eq!(results(&desk, "c"), "skipped solved");
    write(&desk, "c/l.ron", &[r#"Page(id: "other", at: "nb", text: "?", ask: Value("nb"))"#]);
    assert_eq!(results(&desk, "c"), "skipped");
}

#[test]
fn a_page_s_old_text_as_its_id_keeps_the_numbers_that_were_handed_out() {
    let desk = Desk::new();
    let text = "What share of `a` lies before the place where it meets `b`, in all?";
    let answers = |fields: String| {
        write(&desk, "l.ron", &[&SHARE.replace("text: \"What share of `a`?\"", &fields)]);
        ["ann", "bob", "eve"].map(|seed| answer(&desk, "l.ron", seed))
    };
    let before = answers(format!("text: \"{text}\""));
    assert_eq!(answers(format!("id: \"{text}\", text: \"New words.\"")), before);
    assert_eq!(answers(format!("text: \"<terminal>{text}</terminal>\"")), before);
    assert_eq!(answers(format!("id: \"<terminal>{text}</terminal>\", text: \"New.\"")), before);
}

#[test]
fn a_page_without_an_id_keeps_its_progress_through_each_kind_of_edit() {
    let desk = Desk::new();
    let choice = r#"Page(text: "Which?", ask: Choice([Right("This"), Wrong("That")])),"#;
    write(&desk, "c/l.ron", &[SHARE, choice, D]);
    desk.run("learn c --plain", "0.5\n1\n7\nq\n");
    let reworded = SHARE.replace("What share", "Which share");
    let moved = reworded.replace("Page(", "Page(set: {\"p2\": (8, 4)}, ");
    let named = moved.replace("Page(", "Page(id: \"share\", ");
    let other_choice = r#"Page(text: "Why?", ask: Choice([Right("So"), Wrong("That")])),"#;
    for (pages, expected) in [
        (&[&reworded, &choice.replace("Which", "What"), D][..], "solved solved wrong"),
        (
            &[D, &moved, &choice.replace("Which", "What").replace("This", "It")],
            "wrong solved solved",
        ),
        (&[D, other_choice, &named], "wrong skipped solved"),
        (&[D], "wrong"),
        (&[&named, D], "solved wrong"),
    ] {
        write(&desk, "c/l.ron", pages);
        assert_eq!(results(&desk, "c"), expected, "{pages:?}");
    }
}

#[test]
fn a_page_never_gets_the_tick_of_another_with_the_same_text() {
    for (pages, expected) in [
        (&[NA, D][..], "skipped solved"),
        (&[NA], "skipped"),
        (&[&NA.replace("na", "nb"), D, NA], "skipped solved skipped"),
    ] {
        let desk = Desk::new();
        write(&desk, "c/l.ron", &[D, NA]);
        desk.run("learn c --plain", "-20\nq\n");
        write(&desk, "c/l.ron", pages);
        assert_eq!(results(&desk, "c"), expected);
    }
}

#[test]
fn lessons_of_one_name_keep_their_own_progress_as_they_come_and_go() {
    let desk = Desk::new();
    write(&desk, "c/01-review.ron", &[D]);
    desk.run("learn c --plain", "-20\n");
    write(&desk, "c/05-review.ron", &[NA]);
    assert_eq!(results(&desk, "c"), "solved/");
    desk.run("learn c/05-review.ron --plain", "9\nq\n");

    rename(&desk, "c/05-review.ron", "c/spare");
    rename(&desk, "c/01-review.ron", "c/05-review.ron");
    rename(&desk, "c/spare", "c/01-review.ron");
    assert_eq!(results(&desk, "c"), "wrong/solved");

    // The solved one takes the other's number, and later the other comes back.
    rename(&desk, "c/05-review.ron", "c/01-review.ron");
    write(&desk, "c/05-review.ron", &[SHARE]);
    assert_eq!(results(&desk, "c"), "solved/");
    write(&desk, "c/9_review.ron", &[NA]);
    assert_eq!(results(&desk, "c"), "solved//wrong");

    desk.write("c/01-review.ron", "Lesson(");
    write(&desk, "c/02-review.ron", &[D]);
    assert!(desk.fails("progress c --json").stderr.contains("01-review.ron"));
    write(&desk, "c/01-review.ron", &[D]);
    assert_eq!(results(&desk, "c"), "solved///wrong");
}

#[test]
fn progress_follows_a_folder_that_moves_but_not_a_copy_or_another_course() {
    let desk = Desk::new();
    write(&desk, "a/l.ron", &[D, SHARE]);
    desk.run("learn a --plain", "-20\nq\n");
    write(&desk, "copy/l.ron", &[D, SHARE]);
    assert_eq!(results(&desk, "copy"), "");

    rename(&desk, "a", "b");
    write(&desk, "other/l.ron", &[r#"Page(at: "denominator", text: "Find d.", ask: Value("d"))"#]);
    assert_eq!(results(&desk, "other"), "");
    // Another course now has the old name, and the moved one has been edited too.
    rename(&desk, "other", "a");
    write(&desk, "b/l.ron", &[D, &SHARE.replace("What", "Which")]);
    desk.run("learn b/l.ron --plain", "q\n");
    assert_eq!([results(&desk, "a"), results(&desk, "b")], ["", "solved skipped"]);

    desk.run("learn copy --plain", "-20\nq\n");
    fs::remove_dir_all(desk.path("copy")).unwrap();
    desk.succeeds("progress b --reset");
    assert_eq!(results(&desk, "b"), "");
}

#[test]
fn ids_keep_the_progress_of_a_lesson_that_is_reworded_and_moved_at_once() {
    let desk = Desk::new();
    let choice = r#"Page(id: "q2", text: "Is it?", ask: Choice([Right("It is"), Wrong("No")])),"#;
    let pages = D.replace("Page(", "Page(id: \"q1\", ") + choice;
    write(&desk, "a/01-l.ron", &[&pages]);
    desk.run("learn a --plain --seed ann", "-20\n1\n");
    fs::remove_dir_all(desk.path("a")).unwrap();
    // The same ids on other questions are another lesson's.
    let other = ["q1", "q2"].map(|id| NA.replace("Page(", &format!("Page(id: {id:?}, ")));
    write(&desk, "other/01-l.ron", &[&other.concat().replace("Work it", "Find")]);
    assert_eq!(results(&desk, "other"), "");
    write(&desk, "b/02-l.ron", &[&pages.replace("it", "das").replace("It is", "Ja")]);
    assert_eq!(results(&desk, "b"), "solved solved");
    assert_eq!(handed_in(&desk, "b")["seed"], "ann");
}

#[test]
fn a_new_course_in_an_old_one_s_place_neither_gets_nor_spoils_its_progress() {
    let desk = Desk::new();
    write(&desk, "class/intro.ron", &[D]);
    desk.run("learn class --plain", "-20\n");
    rename(&desk, "class", "last-term");
    write(&desk, "class/intro.ron", &[SHARE]);
    assert_eq!(handed_in(&desk, "class")["lessons"][0]["status"], "not_begun");
    desk.run("learn class --plain", "9\nq\n");
    assert_eq!([results(&desk, "last-term"), results(&desk, "class")], ["solved", "wrong"]);
}

#[test]
fn holes_exercises_and_practice_move_with_a_course() {
    let desk = Desk::new();
    let saved = include_str!("../version-1-additions/progress.json");
    desk.write(".home/progress.json", saved.replace("COURSE", "/no/longer/there"));
    let fixtures = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/program/version-1-additions");
    for name in ["lesson", "hole", "01-gap", "02-nearest", "../flight"] {
        let text = fs::read(format!("{fixtures}/course/{name}.ron")).unwrap();
        desk.write(&format!("c/{name}.ron"), text);
    }
    let json = handed_in(&desk, "c");
    assert!(json["holes"][0]["best"] == 1 && json["exercises"][0]["passed"] == true, "{json}");
    assert_eq!(results(&desk, "c"), "solved revealed wrong skipped");
    // The problem about the gap would come first, but its card says that it is not yet due.
    let text = desk.run("practice --plain c --seed ann", "q\n").1.stdout;
    assert!(text.contains("How far is the crossing") && !text.contains("the gap"), "{text}");
}

#[test]
fn progress_from_the_first_release_survives_the_same_changes() {
    for (folder, second_review) in [("class", false), ("class", true), ("moved", true)] {
        let desk = Desk::new();
        let course = desk.path("").canonicalize().unwrap().join("class");
        let course = serde_json::to_string(&course).unwrap();
        let saved = include_str!("../version-1-class/progress.json");
        desk.write(".home/progress.json", saved.replace("COURSE", course.trim_matches('"')));
        let file = format!("{folder}/01-review.ron");
        desk.write(&file, REVIEW);
        if second_review {
            write(&desk, &format!("{folder}/00-review.ron"), &[D]);
        }
        let expected = format!("{}solved revealed wrong", if second_review { "/" } else { "" });
        assert_eq!(results(&desk, folder), expected);
        desk.write(&file, REVIEW.replace("Work it out", "Find it").replace("What", "Which"));
        assert_eq!(results(&desk, folder), expected);
        assert!(desk.succeeds(&format!("progress {folder}")).stdout.contains("page 3/4"));
    }
}

#[test]
fn a_result_is_handed_in_with_the_seed_that_it_was_reached_with() {
    let (with, without) = (" --seed ann", " --no-seed");
    for (visits, expected) in [
        (&[(without, "right"), (with, "9")][..], "solved null"),
        (&[(without, "right"), (with, "")], "solved null"),
        (&[(without, ""), (with, "9")], "revealed null"),
        (&[(without, "9"), (with, "?")], "wrong null"),
        (&[(without, "right"), (with, "right")], "solved \"ann\""),
        (&[(with, "right"), (without, "right")], "solved \"ann\""),
        (&[(with, "right"), (" --seed bob", "9")], "solved \"ann\""),
        (&[(with, "9"), (without, "right")], "solved null"),
    ] {
        let desk = Desk::new();
        write(&desk, "c/l.ron", &[&SHARE.replace("Page(", "Page(hints: [\"Divide.\"], ")]);
        for &(options, typed) in visits {
            let right =
                if options == with { answer(&desk, "c/l.ron", "ann") } else { "0.5".into() };
            let typed = typed.replace("right", &right);
            desk.run(&format!("learn c --plain{options}"), &format!("{typed}\nq\n"));
        }
        let seed = &handed_in(&desk, "c")["lessons"][0]["questions"][0]["seed"];
        assert_eq!(format!("{} {seed}", results(&desk, "c")), expected, "{visits:?}");
    }
}

#[test]
fn a_hand_in_is_refused_rather_than_made_without_a_lesson_that_does_not_load() {
    let (desk, page) = (Desk::new(), r#"Page(text: "How far?", ask: Value("na"))"#);
    write(&desk, "class/l.ron", &[page]);
    desk.run("learn class/l.ron --plain", "0.5\n");
    assert_eq!(results(&desk, "class"), "solved");
    desk.write("class/l.ron", lesson("gone.ron", page));
    let said = desk.fails("progress class --json");
    assert!(said.stdout.is_empty() && said.stderr.contains("gone.ron"), "{said:?}");
}

#[test]
fn a_word_is_asked_under_any_name_and_slips_with_one_reply_are_told_apart() {
    let desk = Desk::new();
    let pages = [
        r#"Page(text: "How far?", ask: Value("na"), slips: {"na + 10": "No.", "na + 20": "No."}),"#,
        r#"Page(text: "What?", ask: Value("k = kind")),"#,
    ];
    write(&desk, "class/l.ron", &pages);
    desk.run("learn class/l.ron --plain", "20.5\n0.5\npoint\n");
    assert_eq!(results(&desk, "class"), "solved solved");
    let first = &handed_in(&desk, "class")["lessons"][0]["questions"][0];
    assert_eq!(first["wrong"][0]["slip"], "na + 20");
    write(&desk, "class/l.ron", &[r#"Page(text: "How far?", ask: Value("k = inf"))"#]);
    assert!(desk.fails("check class/l.ron").stderr.contains("this is infinite"));
}
