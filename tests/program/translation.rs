//! Translation files: starting one, checking it, and taking lessons with it.

use std::{fs, path::Path};

use crate::authoring::Desk;

fn fixture(name: &str) -> String {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/program/version-1-translation");
    fs::read_to_string(folder.join(name)).unwrap().replace('\r', "")
}

fn french_course() -> Desk {
    let desk = Desk::new();
    ["fr.ron", "segments.ron"]
        .iter()
        .for_each(|name| desk.write(&format!("cours/{name}"), fixture(name)));
    desk
}

#[track_caller]
fn holds(text: &str, parts: &[&str]) {
    parts.iter().for_each(|part| assert!(text.contains(part), "no `{part}` in\n{text}"));
}

#[test]
fn a_course_shares_the_translation_beside_it() {
    let (_, said) = french_course().run("learn cours --plain", "?\n0,7\n0,5\noui\n1,83; 0,92\n1\n");
    holds(
        &said.stdout,
        &[
            "Sur 4 pages, la page 1",
            "Hint: Divise.",
            "Ce n'est pas 0,7.",
            "✓ Juste : na = 0,5",
            "na est-il dans [0 ; 1] ? Oui, 0 < 0,5 < 1.",
            "✓ Juste : p0 = (1,833; 0,9167)",
            "Le rayon entre dans la boîte à t = 3 {sic}.",
        ],
    );
}

#[test]
fn every_file_of_an_export_is_in_the_course_s_language() {
    let desk = french_course();
    desk.write("cours/segments.ron", fixture("segments.ron").replace("\"fr\"", "\"de\""));
    desk.write("names.txt", "Anna\n");
    desk.succeeds("export cours -o site");
    desk.succeeds("export cours -o paper --worksheet --names names.txt");
    for (file, german) in [
        ("site/index.html", "Zum Abgeben speichern"),
        ("site/segments.html", "Ja, 0 &lt; 0,5 &lt; 1"),
        ("paper/index.html", "Alle Arbeitsblätter"),
        ("paper/key.html", "(1,833; 0,9167)"),
        ("paper/print-segments.html", "Wie weit auf a?"),
        ("paper/Anna/index.html", "Inhalt"),
        ("paper/Anna/segments.html", "Gegeben"),
    ] {
        holds(&desk.read(file), &["<html lang=\"de\">", german]);
    }
}

#[test]
fn a_language_changes_neither_a_seed_s_numbers_nor_what_a_worksheet_hides() {
    let desk = Desk::new();
    let exported = |flags: &str| {
        desk.succeeds(&format!("export segments --seed ann {flags} -o a.html"));
        let html = desk.read("a.html");
        let cells = html.split("<td>").skip(1).filter_map(|cell| cell.split("</td>").next());
        let kept = |c: &char| c.is_ascii_digit() || "−□?".contains(*c);
        cells.map(|cell| cell.chars().filter(kept).collect()).collect::<Vec<String>>()
    };
    for kind in ["--key", "--worksheet"] {
        assert!(exported(kind).len() > 5);
        assert_eq!(exported(kind), exported(&format!("{kind} --language de")), "{kind}");
    }
}

#[test]
fn an_answer_with_a_decimal_comma_is_known_for_a_giveaway() {
    let desk = french_course();
    let hinted = |hint: &str| {
        desk.write("cours/segments.ron", fixture("segments.ron").replace("Divise.", hint));
        desk.succeeds("check cours/segments.ron").stderr
    };
    holds(&hinted("C'est 0,5, non ?"), &["gives away the answer, 0,5"]);
    assert_eq!(hinted("Plus que 0,25."), "");
}

#[test]
fn words_and_phrases_say_what_they_did_in_the_first_release() {
    let desk = Desk::new();
    desk.write("words.ron", fixture("words.ron"));
    let (_, said) = desk.run("learn words.ron --plain", &fixture("words.typed"));
    // The lines of working and of inputs are not the lesson's to reword.
    let is_worded = |line: &&str| !line.starts_with(' ') && !line.contains("), ");
    let worded = |text: &str| text.lines().filter(is_worded).collect::<Vec<_>>().join("\n");
    assert_eq!(worded(&said.stdout), worded(&fixture("words.txt")));
    assert_eq!(said.stderr, "");
}

#[test]
fn a_new_translation_lists_every_text_until_it_is_filled_in() {
    let desk = Desk::new();
    desk.succeeds("new translation sv.ron");
    let empty = desk.read("sv.ron");
    holds(&empty, &["\"Page {number} of {count}\": \"\",", "decimal_comma: false"]);
    let said = desk.succeeds("check sv.ron");
    holds(&said.stdout, &["(translation, 0 of ", "0 errors, 1 warning"]);
    assert_eq!(said.stderr.matches("\": \"\",").count(), empty.matches("\": \"\",").count());

    let filled = |line: &str| match line.strip_suffix(": \"\",") {
        Some(key) if !key.ends_with("\"Lessons\"") => format!("{key}: {},\n", key.trim()),
        _ => format!("{line}\n"),
    };
    desk.write("sv.ron", empty.lines().map(filled).collect::<String>());
    holds(
        &desk.succeeds("check sv.ron").stderr,
        &["1 text would stay English", "\"Lessons\": \"\","],
    );
    desk.succeeds("new translation de.ron");
    assert_eq!(desk.succeeds("check de.ron").stderr, "");
    holds(&desk.fails("new translation swedish.ron").stderr, &["named after its language's code"]);
}

#[test]
fn a_wrong_hole_is_an_error_at_its_place_and_a_stale_key_a_warning() {
    let desk = french_course();
    let changed =
        |old: &str, new: &str| desk.write("cours/fr.ron", fixture("fr.ron").replace(old, new));
    for (new, message, place) in [
        ("pas {donné}", "the English text has no hole `{donné}`", "fr.ron:8:45"),
        ("pas {given} {}", "the English text has no hole `{}`", "fr.ron:8:53"),
        ("pas {given} {given}", "`{given}` comes more often than", "fr.ron:8:45"),
        ("pas cela", "this lacks the hole `{given}`", "fr.ron:8:31"),
    ] {
        changed("pas {given}", new);
        for command in
            ["check cours/fr.ron", "learn cours/segments.ron --plain", "--language cours/fr.ron"]
        {
            holds(&desk.fails(command).stderr, &[message, place]);
        }
    }
    changed("\"yes\"", "\"yes please\"");
    holds(&desk.succeeds("check cours").stderr, &["geostep never shows this text", "fr.ron:11:9"]);
    assert_eq!(desk.succeeds("learn cours --plain").stderr, "");
}

#[test]
fn check_says_when_a_language_has_no_file() {
    let desk = french_course();
    assert!(!desk.succeeds("check cours").stdout.contains("no translation"));
    desk.write("alone.ron", fixture("segments.ron"));
    holds(&desk.succeeds("check alone.ron").stdout, &["4 pages, no translation file for `fr`"]);
}

#[test]
fn a_region_goes_over_its_language_and_a_lesson_over_both() {
    let desk = french_course();
    desk.write("cours/fr-CH.ron", "Translation(decimal_comma: false, texts: {\"yes\": \"ouais\"})");
    let lesson = "lang: \"fr-CH\", phrases: {\"right\": \"Bravo\"}";
    desk.write("cours/segments.ron", fixture("segments.ron").replace("lang: \"fr\"", lesson));
    let (_, said) = desk.run("learn cours --plain", "0.7\n0.5\n1\n");
    holds(&said.stdout, &["Ce n'est pas 0.7.", "Bravo na = 0.5", "Ouais, 0 < 0.5"]);
}

#[test]
fn the_flag_translates_what_names_no_language_and_never_json_or_code() {
    let desk = french_course();
    desk.write("de/notes.txt", "A folder with the language's name is no translation.");
    holds(&desk.succeeds("learn vectors --plain --language de").stdout, &["Seite 1 von"]);
    holds(&desk.succeeds("learn cours --plain --language de").stdout, &["Sur 4 pages"]);
    desk.succeeds("export crossing --set p4=3,-2 --language de -o point.svg");
    holds(&desk.read("point.svg"), &["Wo treffen sie sich?", "(1,833; 0,9167)"]);
    for command in ["solve crossing --json", "code segments --lang py", "progress --json"] {
        holds(
            &desk.fails(&format!("{command} --language de")).stderr,
            &["does not take --language"],
        );
    }
    holds(&desk.fails("--language sv").stderr, &["no built-in translation `sv`"]);
}

#[test]
fn a_replay_s_findings_and_the_report_on_a_class_are_translated() {
    let desk = Desk::new();
    desk.write("level.obj", "v 0 0 0\nv 0 0 8\nv 8 0 0\nf 1 2 3\n");
    desk.write("game.csv", "2,1,2\n2,0.7,2\n2,0.5,2\n2,0.25,2\n");
    let said = desk.succeeds("replay level.obj game.csv --radius 0.5 --save bug.ron --language de");
    holds(&said.stdout, &["Zeile 4: Der Ball sank 0,25 tief", "1 Befund"]);
    holds(&desk.succeeds("solve bug.ron").stdout, &["hits face 0"]);

    desk.run("learn vectors --plain", "1\n2\nq\n");
    desk.write("ann.json", desk.succeeds("progress --json").stdout);
    let report = desk.succeeds("progress ann.json --language de").stdout;
    holds(&report, &["1 Person", "Am häufigsten verfehlt", "1 von 1, die es versuchten"]);
    holds(&desk.succeeds("progress ann.json --csv --language de").stdout, &["falsche Antworten"]);
}

#[test]
fn a_decimal_comma_moves_a_number_or_a_point_as_the_goal_needs() {
    let desk = Desk::new();
    desk.write("a.ron", r#"Lesson(title: "A", lang: "de", scene: "face", pages: [
        Page(text: "Eins.", goal: Goal(move: ["radius"], until: Is("radius", 0.75), solution: {"radius": 0.75})),
        Page(scene: "crossing", text: "Zwei.", goal: Goal(move: ["p4"], until: Holds("p4 == (5.5, 2)"), solution: {"p4": (5.5, 2)})),
    ])"#);
    let (_, said) = desk.run("learn a.ron --plain", "0,75\n5,2\n5,5 2\n");
    assert_eq!(said.stdout.matches("Geschafft").count(), 2, "{}", said.stdout);
    holds(&said.stdout, &["Noch nicht: p4 ist (5; 2).", "p4 = (3; -1)"]);
}

#[test]
fn a_file_to_hand_in_that_holds_nothing_comes_with_a_warning() {
    let desk = french_course();
    desk.run("learn cours --plain", "0.7\n0.5\n1\n");
    assert_eq!(desk.succeeds("progress cours --json --name Ann").stderr, "");
    holds(&desk.succeeds("progress --json --name Ann").stderr, &["name their folder"]);
}
