//! Which files a site may replace.

use std::fs;

use crate::authoring::{Desk, lesson};

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("class/01-review.ron", include_str!("../version-1-class/class/01-review.ron"));
    desk
}

/// Checks that the export into `out` is refused for this reason, and changes nothing there.
#[track_caller]
fn is_refused(desk: &Desk, arguments: &str, reason: &str) {
    let files = || {
        let paths = fs::read_dir(desk.path("out")).unwrap().map(|entry| entry.unwrap().path());
        paths.map(|path| (fs::read(&path).unwrap(), path)).collect::<Vec<_>>()
    };
    let before = files();
    let said = desk.fails(&format!("export {arguments} -o out")).stderr;
    assert!(said.contains(reason) && said.contains(".html"), "{said}");
    assert_eq!(files(), before);
}

#[test]
fn a_file_that_geostep_did_not_write_is_kept() {
    for name in ["index.html", "01-review.html"] {
        for contents in [&b"<!doctype html>\n<h1>Mine</h1>"[..], b"", b"\xff\xfe"] {
            let desk = desk();
            desk.write(&format!("out/{name}"), contents);
            is_refused(&desk, "class", "was not written by geostep");
        }
    }
}

#[test]
fn a_page_that_was_exported_alone_and_then_edited_is_kept() {
    let desk = desk();
    desk.write("out/notes.txt", "mine");
    desk.succeeds("export class/01-review.ron -o out/01-review.html");
    desk.write("out/01-review.html", desk.read("out/01-review.html").replace("</h1>", "!</h1>"));
    is_refused(&desk, "class", "has been edited");
}

#[test]
fn an_export_replaces_only_one_for_the_same_purpose() {
    let purposes = ["", "--worksheet", "--key", "--worksheet --seed ann", "--worksheet --seed <b>"];
    for first in purposes {
        let desk = desk();
        desk.write("out/notes.txt", "mine");
        desk.succeeds(&format!("export class {first} -o out"));
        for second in purposes.into_iter().filter(|&second| second != first) {
            is_refused(&desk, &format!("class {second}"), "nothing was written");
        }
        desk.write("class/01-review.ron", lesson("crossing", "Page(text: \"Edited.\")"));
        desk.write("class/02-new.ron", lesson("crossing", "Page(text: \"New.\")"));
        desk.succeeds(&format!("export class {first} -o out"));
        assert!(desk.read("out/01-review.html").contains("<title>T</title>"));
        assert_eq!(desk.read("out/notes.txt"), "mine");
    }
}

#[test]
fn another_course_s_site_and_an_edited_page_are_kept() {
    let desk = desk();
    desk.succeeds("export class -o out");
    for file in ["other/01-review.ron", "elsewhere/class/l.ron"] {
        desk.write(file, lesson("crossing", "Page(text: \"x\")"));
        is_refused(&desk, file.rsplit_once('/').unwrap().0, "is the index of another course");
    }
    let index = desk.read("out/index.html");
    for edited in [index.replace("</main>", "Welcome!</main>"), index.clone() + "<p>More</p>"] {
        desk.write("out/index.html", edited);
        is_refused(&desk, "class", "has been edited");
    }
    desk.write("out/index.html", index.replace('\n', "\r\n"));
    desk.succeeds("export class -o out");
}

#[test]
fn a_page_that_the_index_no_longer_leads_to_is_named_and_kept() {
    let desk = desk();
    desk.write("class/8-späť.ron", lesson("crossing", "Page(text: \"x\")"));
    assert_eq!(desk.succeeds("export class -o out").stderr, "");
    std::fs::remove_file(desk.path("class/8-späť.ron")).unwrap();
    let said = desk.succeeds("export class -o out").stderr;
    assert!(said.contains("8-späť.html") && said.contains("any more\n"), "{said}");
    assert!(desk.read("out/8-späť.html").contains("</html>"));
    desk.write("names.txt", "ann\nbob\n");
    desk.write("class/9-more.ron", lesson("crossing", "Page(text: \"x\")"));
    desk.succeeds("export class --names names.txt -o own");
    std::fs::remove_file(desk.path("class/9-more.ron")).unwrap();
    let said = desk.succeeds("export class --names names.txt -o own").stderr;
    assert!(said.contains("9-more.html") && said.contains("1 other file"), "{said}");
}

#[test]
fn a_site_from_the_first_release_is_known_for_what_it_is() {
    let desk = desk();
    desk.write("out/index.html", include_str!("../version-1-class/keys/index.html"));
    desk.write("out/01-review.html", include_str!("../version-1-class/keys/01-review.html"));
    is_refused(&desk, "class --worksheet --seed ann", "is an answer key, and not a worksheet");
    is_refused(&desk, "class --key --seed bob", "was made with the seed `ann`");
    let table = || desk.read("out/01-review.html").split("table>").nth(1).unwrap().to_owned();
    let old_answers = table();
    desk.succeeds("export class --key --seed ann -o out");
    assert!(old_answers.contains("<tr>") && table() == old_answers);
}

#[test]
fn no_lesson_takes_the_file_of_another() {
    let desk = Desk::new();
    for name in ["index", "lesson.index"] {
        desk.write(&format!("in/{name}.ron"), lesson("crossing", "Page(text: \"x\")"));
    }
    desk.succeeds("export in -o out");
    assert_eq!(fs::read_dir(desk.path("out")).unwrap().count(), 3);
}
