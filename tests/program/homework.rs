//! Seeds, keys, sites and what is handed in.

mod class;
mod progress;

use serde_json::{Value, json};

use crate::authoring::{Desk, lesson};

const PAGE: &str = r#"at: "na", ask: Value("na"), text: "How far along `a` is the crossing?",
    vary: {"p3": ((0, -4), (4, -1)), "p4": ((1, 1), (6, 4))}, such_that: "0 < na < 1""#;

fn desk(more: &str) -> Desk {
    let desk = Desk::new();
    desk.write("l.ron", lesson("crossing", &format!("Page({PAGE}, {more})")));
    desk
}

fn inputs(desk: &Desk, options: &str) -> String {
    let said = desk.succeeds(&format!("learn l.ron --plain{options}")).stdout.replace('\n', " ");
    said[said.find("p3 = ").unwrap()..].split_once('.').unwrap().0.to_owned()
}

/// These numbers are a promise to every teacher who has printed a key.
#[test]
fn a_seed_gives_the_same_numbers_in_every_release() {
    let desk = desk("");
    let drawn = ["", " --seed ann", " --seed Björn", " --seed 1"].map(|it| inputs(&desk, it));
    assert_eq!(
        drawn,
        [
            "p3 = (1, 3), p4 = (3, −1)",
            "p3 = (1, −3), p4 = (5, 4)",
            "p3 = (1, −4), p4 = (2, 4)",
            "p3 = (2, −1), p4 = (3, 2)"
        ]
    );
}

#[test]
fn no_variant_needs_a_calculator_where_the_original_does_not() {
    let desk = desk("");
    for seed in 0..20 {
        let said = desk.succeeds(&format!("learn l.ron --plain --seed {seed}")).stdout;
        let answer =
            said.split("The answer: na = ").nth(1).unwrap().split_whitespace().next().unwrap();
        assert!(answer.len() <= 4 && answer != "0.5", "{answer}");
    }
}

#[test]
fn check_names_a_seed_for_which_the_page_goes_wrong() {
    let cases = [
        (r#"expect: Below("na", 0.7)"#, "this `expect` is false"),
        (r#"slips: {"0.75": "No."}"#, "this slip equals the answer"),
        (r#"slips: {"1 / (p4.x - 2)": "No."}"#, "this slip has no value"),
    ];
    for (field, message) in cases {
        let desk = desk(field);
        let said = desk.fails("check l.ron").stderr;
        assert!(said.contains("with --seed ") && said.contains(message), "{said}");
        // A learner with that seed is given other numbers.
        let seed = said.split("--seed ").nth(1).unwrap().split(',').next().unwrap();
        assert_ne!(inputs(&desk, &format!(" --seed {seed}")), inputs(&desk, " --no-seed"));
    }
}

#[test]
fn a_mistake_in_vary_is_explained() {
    let cases = [
        (r#"{"p5": (1, 2)}"#, "this scene has no input `p5`"),
        (r#"{"p4": (1, 2)}"#, "something like (3, -1)"),
        (r#"{"p4": ((0.2, 0), (0.8, 1))}"#, "no whole number"),
        (r#"{"p4": ((0, 0), (2e9, 1))}"#, "beyond the limit of ±1e9"),
        (r#"{"p4": []}"#, "nothing to pick from"),
        (r#"{"p4": "p3 + k"}"#, "no input `k`"),
        (r#"{"p4": ((0, 0), (1, 1))}, such_that: "d > 1000""#, "no numbers were found"),
    ];
    for (vary, message) in cases {
        let desk = Desk::new();
        desk.write("l.ron", lesson("crossing", &format!("Page(text: \"x\", vary: {vary})")));
        let said = desk.fails("check l.ron").stderr;
        assert!(said.contains(message) && said.contains("l.ron:"), "{said}");
    }
}

#[test]
fn what_is_handed_in_has_each_question_s_tries_hints_result_and_seed() {
    let desk = Desk::new();
    let pages = format!(
        r#"Page({PAGE}, hints: ["Divide."]), Page(at: "parallel", text: "Parallel?", ask: Decision)"#
    );
    desk.write("course/l.ron", lesson("crossing", &pages));
    let handed_in =
        || serde_json::from_str::<Value>(&desk.succeeds("progress course --json").stdout).unwrap();
    assert_eq!(handed_in()["lessons"][0]["status"], "not_begun");

    desk.succeeds("export course/l.ron --key --seed ann -o key.html");
    let key = desk.read("key.html");
    let answer = key.split("</var> = ").nth(1).unwrap().split('<').next().unwrap();
    desk.run("learn course/l.ron --plain --seed ann", &format!("9\nx\n?\n{answer}\n\n"));
    let questions = json!([
        {"page": 1, "kind": "question", "result": "solved", "tries": 2, "hints": 1, "revealed": false, "seed": "ann",
            "id": "b669532cd29f31c7", "is_named": false, "task": "17b7edbc112bb169", "text": "How far along a is the crossing?", "wrong": [{"answer": "9", "slip": null, "reply": null}]},
        {"page": 2, "kind": "question", "result": "revealed", "tries": 0, "hints": 0, "revealed": true, "seed": null,
            "id": "8b15adc2c42bfaf8", "is_named": false, "task": "45a1002001cd2682", "text": "Parallel?", "wrong": []},
    ]);
    let json = handed_in();
    assert_eq!(
        (&json["lessons"][0]["status"], &json["lessons"][0]["questions"]),
        (&json!("read"), &questions)
    );
    assert!(json["note"].as_str().unwrap().contains("not tamper-proof"));

    desk.run("learn course/l.ron --plain", "\nno\n");
    assert_eq!(handed_in()["lessons"][0]["status"], "done");
}

#[test]
fn plain_practice_goes_on_until_it_is_left() {
    let desk = desk("");
    assert!(desk.fails("practice --plain").stderr.contains("nothing to practise yet"));
    let (status, said) = desk.run("practice l.ron --plain --seed ann", "\n\nq\n");
    assert!(
        status == Some(0)
            && said.stdout.contains("Problem 3: ")
            && !said.stdout.contains("Problem 4")
    );
    assert!(said.stdout.ends_with("0 of 2 right at once.\n"), "{}", said.stdout);
    assert!(desk.succeeds("progress . --json").stdout.contains("not_begun"));
}

#[test]
fn a_folder_becomes_a_site_whose_links_lead_to_its_files() {
    let desk = Desk::new();
    for name in ["1 a#b", "index"] {
        desk.write(&format!("in/{name}.ron"), lesson("crossing", &format!("Page({PAGE})")));
    }
    assert!(desk.succeeds("export in -o out/site").stdout.contains("and 2 lessons"));
    let index = desk.read("out/site/index.html");
    assert!(
        index.contains("href=\"1%20a%23b.html\"") && index.contains("href=\"lesson.index.html\"")
    );
    assert!(desk.read("out/site/1 a#b.html").contains("href=\"lesson.index.html\""));
    assert!(desk.read("out/site/lesson.index.html").contains("href=\"index.html\""));
    assert!(desk.fails("export in -o site.html").stderr.contains("not a folder"));
}

#[test]
fn a_worksheet_has_fresh_numbers_and_its_key_has_both_answers() {
    let desk = desk("");
    desk.succeeds("export l.ron --worksheet -o sheet.html");
    desk.succeeds("export l.ron --key -o key.html");
    assert!(!desk.read("sheet.html").contains("(3, −1)"));
    assert!(desk.read("key.html").contains("</var> = 0.5)</small>"));
}

#[test]
fn a_worksheet_can_set_only_the_questions_with_numbers_of_their_own() {
    let desk = Desk::new();
    let pages = r#"Page(at: "denominator", text: "Fixed.", ask: Value("d")),
        Page(at: "denominator", text: "Fresh.", ask: Value("d"), vary: {"p4": ((2, -9), (9, 0))})"#;
    for (worksheet, rooms) in [("All", 2), ("Varying", 1)] {
        desk.write("l.ron", format!("Lesson(title: \"T\", scene: \"crossing\", worksheet: {worksheet}, pages: [{pages}])"));
        desk.succeeds("export l.ron --worksheet -o l.html");
        let sheet = desk.read("l.html");
        assert_eq!(sheet.matches("class=\"room\"").count(), rooms);
        assert_eq!(sheet.contains("−20"), rooms == 1);
    }
}

#[test]
fn a_worksheet_asks_for_the_name_in_the_language_of_its_lesson() {
    let desk = Desk::new();
    let page = r#"Page(at: "denominator", text: "Combien ?", ask: Value("d"))"#;
    desk.write("l.ron", format!(r#"Lesson(title: "T", lang: "fr", words: {{"name": "nom"}}, scene: "crossing", pages: [{page}])"#));
    desk.succeeds("export l.ron --worksheet -o l.html");
    let sheet = desk.read("l.html");
    assert!(sheet.contains("<header data-name=\"Nom\">") && !sheet.contains("Name:"));
}
