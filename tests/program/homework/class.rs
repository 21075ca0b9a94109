//! The report on what a class has handed in, and the seed that a course remembers.

use std::{fs, path::Path};

use serde_json::{Value, json};

use crate::{
    authoring::{Desk, lesson},
    version_1::{assert_holds, assert_in_order},
};

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/program/version-1-handed-in");
const OLD: &str = include_str!("../version-1-handed-in/from-0.1.0.json");

/// Here the first answer is 0.5. With the seed `ann` it is 0.25, and with `bob` 0.75.
fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("course/quiz.ron", include_str!("../version-1-handed-in/course/quiz.ron"));
    desk
}

/// Takes the course afresh with these answers, and hands in `file`.
fn hand_in(desk: &Desk, file: &str, [learn, progress]: [&str; 2], answers: &str) {
    desk.succeeds("progress course --reset");
    desk.run(&format!("learn course --plain {learn}"), answers);
    desk.write(file, desk.succeeds(&format!("progress course --json {progress}")).stdout);
}

/// The report's lines, with single spaces.
fn lines(report: &str) -> String {
    let line = |line: &str| line.split_whitespace().collect::<Vec<_>>().join(" ") + "\n";
    report.lines().map(line).collect()
}

fn table(csv: &str) -> Vec<Vec<String>> {
    let mut reader = csv::ReaderBuilder::new().has_headers(false).from_reader(csv.as_bytes());
    reader.deserialize().map(Result::unwrap).collect()
}

#[test]
fn what_is_handed_in_keeps_its_fields() {
    let desk = desk();
    hand_in(&desk, "a.json", ["--seed ann", "--name Ann"], "1.25\n9\n9\n0.25\n1\n2\n1, 1\nq\n");
    assert_holds(&desk.read("a.json"), &Path::new(FIXTURES).join("from-the-terminal.json"));
    // Files and browsers hold these digests, so they must stay the same too.
    hand_in(&desk, "b.json", ["--seed cy", "--name Cy"], "9\nq\n");
    assert_holds(
        &desk.read("b.json"),
        &Path::new(FIXTURES).join("../version-1-aliases/handed-in.json"),
    );
}

#[test]
fn the_files_of_every_release_and_of_the_page_count_in_one_table() {
    let report = lines(&Desk::new().succeeds(&format!("progress {FIXTURES}")).stdout);
    assert_in_order(
        &report,
        &[
            "3 students\n\nQuiz (quiz)\npage 1 2 3 solved seed\n",
            "Ann ~ ~ x 2/3 ann\nBob x + . 1/3 bob\nfrom-0.1.0 ~ + ? 2/3\nmissed by 3 1 2\n",
            "Most missed\nquiz page 1 (How far along is the crossing?): 3 of the 3 who tried\n",
            // The two made the same slip with different numbers.
            "2 gave “1.25”, “3.75”; one was told: That is five times 0.25.\n",
            "1 gave “9”\nquiz page 3",
            "1 gave “p4 = (1, 1)”\n1 asked for the answer\nquiz page 2",
            "1 gave “This”: Mistaken.\n",
        ],
    );
}

#[test]
fn a_right_answer_that_is_given_again_is_no_miss() {
    let desk = desk();
    hand_in(&desk, "a.json", ["", ""], "0.5\nq\n");
    desk.run("learn course --plain", "0.5\nq\n");
    desk.write("a.json", desk.succeeds("progress course --json").stdout);
    let report = lines(&desk.succeeds("progress a.json").stdout);
    assert!(
        report.contains("a + . . 1/3") && report.contains("No question was missed"),
        "{report}"
    );
}

#[test]
fn a_student_who_hands_in_twice_counts_once_with_the_best_of_both() {
    let desk = desk();
    hand_in(&desk, "1.json", ["", "--name Zoë"], "2.5\n0.5\nq\n");
    hand_in(&desk, "2.json", ["", "--name ZOE\u{308}"], "2.5\n\n2\nq\n");
    let report = lines(&desk.succeeds("progress 1.json 2.json ./1.json").stdout);
    let parts =
        ["1 student\n", "of 1.json, 2.json\n", "Zoë ~ + . 2/3", "1 of the 1", "1 gave “2.5”"];
    assert_in_order(&report, &parts);
}

#[test]
fn a_list_of_names_shows_whose_file_is_missing() {
    let desk = desk();
    hand_in(&desk, "in/1.json", ["--seed Cy", "--name zoë"], "9\nq\n");
    hand_in(&desk, "in/2.json", ["--seed bob", "--name Bobby"], "q\n");
    hand_in(&desk, "in/Di-Wu.json", ["", ""], "q\n");
    desk.write("class.txt", "Zoe\u{308}\nCy\nbob\nDi Wu\nAl\n");
    let report = lines(&desk.succeeds("progress in --names class.txt").stdout);
    assert_in_order(&report, &["5 students\n", "for Cy, Al\n", "zoë x . .", "Cy . . . 0/3"]);
    desk.write("alike.txt", "Di Wu\nDi-Wu\n");
    assert!(desk.succeeds("progress in --names alike.txt").stdout.contains("found for Di Wu\n"));
    let rows = table(&desk.succeeds("progress in --names class.txt --csv").stdout);
    assert_eq!(rows[5][..5], ["Al", "", "", "0", "0"]);
}

#[test]
fn a_lesson_that_was_only_opened_gets_no_table() {
    let desk = desk();
    desk.write("a.json", OLD.replace("solved", "skipped").replace("revealed\",", "skipped\","));
    let report = desk.succeeds("progress a.json").stdout;
    assert_eq!(report, "1 student\n\nNobody has tried a question.\n");
}

#[test]
fn files_without_a_name_are_never_taken_for_one_student_s() {
    let desk = desk();
    for file in ["in/ann/progress.json", "in/bob/progress.json", "in/cy.json", "in/._cy.json"] {
        hand_in(&desk, file, ["--seed week1", ""], "9\nq\n");
    }
    let report = desk.succeeds("progress in").stdout.replace('\\', "/");
    assert_in_order(
        &report,
        &["3 students", "cy ", "in/ann/progress.json", "in/bob/progress.json"],
    );
}

#[test]
fn a_question_is_followed_through_an_edit_and_kept_apart_from_another_course_s() {
    let desk = Desk::new();
    let page =
        |id: &str| format!(r#"Page(id: "{id}", at: "na", text: "{id}?", ask: Value("na")),"#);
    desk.write("course/quiz.ron", lesson("crossing", &page("a")));
    hand_in(&desk, "ann.json", ["", ""], "9\nq\n");
    desk.write("course/quiz.ron", lesson("crossing", &(page("new") + &page("a"))));
    hand_in(&desk, "bob.json", ["", ""], "0.5\n9\nq\n");
    desk.write("old.json", OLD);
    let report = lines(&desk.succeeds("progress ann.json bob.json old.json").stdout);
    let parts = ["T (quiz)", "old . . 0/2", "Quiz (quiz)", "ann . . . 0/3", "(a?): 2 of the 2 who"];
    assert_in_order(&report, &parts);
}

#[test]
fn a_renumbered_lesson_keeps_its_table_though_another_takes_its_number() {
    let desk = Desk::new();
    let quiz = |title: &str| {
        let page = r#"Page(id: "q1", at: "na", text: "?", ask: Value("na"))"#;
        format!(r#"Lesson(title: "{title}", scene: "crossing", pages: [{page}])"#)
    };
    let hand_in_file = |file: &str, lesson: &str| {
        desk.run(&format!("learn course/{lesson}.ron --plain"), "9\nq\n");
        desk.write(file, desk.succeeds("progress course --json").stdout);
        desk.succeeds("progress course --reset");
    };
    desk.write("course/1-quiz.ron", quiz("Walls"));
    desk.write("course/2-quiz.ron", quiz("Floors"));
    hand_in_file("ann.json", "2-quiz");
    for (number, title) in [(1, "Doors"), (2, "Walls"), (3, "Floors")] {
        desk.write(&format!("course/{number}-quiz.ron"), quiz(title));
    }
    hand_in_file("bob.json", "3-quiz");
    hand_in_file("cy.json", "2-quiz");
    let report = lines(&desk.succeeds("progress ann.json bob.json cy.json").stdout);
    assert_eq!(report.matches("Floors (").count(), 1, "{report}");
    assert_in_order(&report, &["Walls (", ": 2 of the 2 who", ": 1 of the 1 who"]);
}

#[test]
fn files_are_of_one_lesson_as_far_as_its_names_and_questions_tell() {
    // Each file lists its lessons as `id title`, and has tried the first, which asks this text.
    let tables = |files: &[(&str, &[&str])]| {
        let desk = Desk::new();
        for (nth, (text, lessons)) in files.iter().enumerate() {
            let record = |(place, lesson): (usize, &&str)| {
                let (id, title) = lesson.split_once(' ').unwrap();
                let question = serde_json::json!({"page": 1, "id": "q1", "text": text, "kind": "question",
                    "result": "solved", "tries": 1, "hints": 0, "revealed": false});
                let questions = Vec::from_iter((place == 0).then_some(question));
                serde_json::json!({"id": id, "aliases": [title], "title": title, "status": "done", "questions": questions})
            };
            let lessons = Vec::from_iter(lessons.iter().enumerate().map(record));
            desk.write(
                &format!("in/{nth}.json"),
                serde_json::json!({"lessons": lessons}).to_string(),
            );
        }
        desk.succeeds("progress in").stdout.matches("-quiz)").count()
    };
    assert_eq!(tables(&[("a", &["1-quiz Dots"]), ("a", &["2-quiz Dots", "1-intro Hello"])]), 1);
    assert_eq!(tables(&[("a", &["1-quiz Quiz"]), ("b", &["2-quiz Quiz"])]), 2);
    assert_eq!(tables(&[("a", &["1-quiz Dots", "2-quiz Cross"]), ("b", &["1-quiz Cross"])]), 2);
    assert_eq!(
        tables(&[("a", &["1-quiz Old"]), ("a", &["2-quiz New"]), ("a", &["1-quiz New"])]),
        1
    );
}

#[test]
fn a_page_without_an_id_is_followed_through_a_new_number_a_new_title_and_new_words() {
    let desk = Desk::new();
    let quiz = |title: &str, id: &str| {
        let page = format!(r#"Page({id} text: "{title}?", ask: Value("r = 2"))"#);
        format!(r#"Lesson(title: "{title}", pages: [{page}])"#)
    };
    for (number, title, id) in [(1, "Old", ""), (2, "New", ""), (3, "Newer", r#"id: "q","#)] {
        let file = format!("course/{number}-quiz.ron");
        desk.write(&file, quiz(title, id));
        hand_in(&desk, &format!("in/{number}.json"), ["", ""], "9\nq\n");
        std::fs::remove_file(desk.path(&file)).unwrap();
    }
    let report = desk.succeeds("progress in").stdout;
    assert!(report.contains("(Old?): 3 of the 3 who"), "{report}");
}

#[test]
fn a_damaged_file_is_named_and_the_others_count() {
    let desk = Desk::new();
    let utf_16 = format!("\u{feff}{OLD}\r\n").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let files: [(&str, Vec<u8>); 6] = [
        ("cut.json", OLD[..OLD.len() / 2].into()),
        ("empty.json", Vec::new()),
        ("other.json", br#"{"version": 1, "courses": {}}"#.into()),
        ("odd.json", OLD.replace("solved", "cheated").into()),
        ("marked.json", format!("\u{feff}{OLD}").into()),
        ("powershell.json", utf_16),
    ];
    files.iter().for_each(|(name, bytes)| desk.write(name, bytes));
    for option in ["", "--csv"] {
        let said = desk.fails(&format!("progress . absent.json {option}"));
        assert_in_order(
            &said.stderr,
            &["cut.json", "empty.json", "odd.json", "other.json", "absent"],
        );
        assert_in_order(&said.stdout, &["marked", "powershell"]);
        assert!(!said.stdout.contains("odd") && !said.stderr.contains("powershell"));
    }
    assert!(desk.fails("progress marked.json --reset").stderr.contains("your own progress"));
}

#[test]
fn names_and_answers_stay_text() {
    let desk = desk();
    hand_in(&desk, "a.json", ["", ""], "-1/8\nq\n");
    let mut file: Value = serde_json::from_str(&desk.read("a.json")).unwrap();
    let quoted = ["+1", "-A1", "007", "=1+1", "@SUM(A1)", "Jan 2", "TRUE"];
    let plain = ["Li, \"Lee\"; =1", "Mark", "李雷"];
    for (at, name) in quoted.iter().chain(&plain).chain(&["x\u{1b}[2J\ny"]).enumerate() {
        file["name"] = json!(name);
        desk.write(&format!("in/{at}.json"), file.to_string());
    }
    let csv = desk.succeeds("progress in --csv").stdout;
    let rows = table(csv.strip_prefix('\u{feff}').unwrap());
    let name = "quiz page 1 (How far along is the crossing?)";
    assert_eq!(rows[0][..6], ["name", "files", "seed", "solved", "missed", name]);
    for name in quoted.map(|it| format!("'{it}")).into_iter().chain(plain.map(String::from)) {
        let row = rows.iter().find(|row| row[0] == name).expect(&name);
        assert_eq!(row[3..7], ["0", "1", "wrong", "'-1/8"]);
    }
    assert!(!(csv + &desk.succeeds("progress in").stdout).contains('\u{1b}'));
}

#[test]
fn a_seed_is_remembered_for_its_course_until_it_is_dropped() {
    let desk = desk();
    desk.write("other/quiz.ron", desk.read("course/quiz.ron"));
    let answer = |arguments: &str| {
        let said = desk.run(&format!("learn --plain {arguments}"), "\nq\n").1.stdout;
        said.split("The answer: na = ").nth(1).unwrap().lines().next().unwrap().to_owned()
    };
    assert_eq!(answer("course --seed ann"), "0.25");
    assert_eq!([answer("course/quiz.ron"), answer("other")], ["0.25", "0.5"]);
    fs::rename(desk.path("course"), desk.path("moved")).unwrap();
    assert_eq!(answer("moved"), "0.25");
    assert!(desk.succeeds("progress moved").stdout.contains("seed  ann"));
    assert_eq!([answer("moved --seed bob"), answer("moved")], ["0.75"; 2]);
    assert_eq!([answer("moved --no-seed"), answer("moved")], ["0.5"; 2]);
}
