//! Tests of saved progress, on files in temporary folders.

use std::{fs, path::Path};

use super::lesson;
use crate::lesson::{Lesson, Origin, course::ProgressKey, progress::Progress};

fn pages(texts: &[&str]) -> Lesson {
    lesson(&texts.iter().map(|text| format!("Page(text: \"{text}\"),")).collect::<String>())
}

fn key(id: &str) -> ProgressKey {
    Origin::BuiltIn(id.into()).key()
}

fn state(home: &Path, id: &str) -> Option<String> {
    Progress::in_folder(home).bookmark(&key(id)).map(|bookmark| bookmark.state(3))
}

#[test]
fn a_lesson_resumes_on_the_same_page_after_pages_are_added() {
    let home = tempfile::tempdir().unwrap();
    Progress::in_folder(home.path()).visit(&key("a"), &pages(&["one", "two", "three"]), 1);
    let progress = Progress::in_folder(home.path());
    assert_eq!(
        progress.bookmark(&key("a")).unwrap().resume(&pages(&["new", "one", "two", "three"])),
        2
    );
}

#[test]
fn done_stays_done_until_it_is_reset() {
    let (home, lesson) = (tempfile::tempdir().unwrap(), pages(&["one", "two", "three"]));
    let mut progress = Progress::in_folder(home.path());
    progress.visit(&key("a"), &lesson, 2);
    progress.visit(&key("a"), &lesson, 0);
    assert_eq!(state(home.path(), "a").unwrap(), "done");
    progress.reset(&key("a").0);
    assert_eq!(state(home.path(), "a"), None);
}

#[test]
fn renumbering_a_file_keeps_its_progress() {
    let folder = tempfile::tempdir().unwrap();
    let key = |name: &str| Origin::File(folder.path().join(name)).key();
    assert_eq!(key("01-edges.ron"), key("7_edges.ron"));
    ["1-review.ron", "2-review.ron"]
        .iter()
        .for_each(|name| fs::write(folder.path().join(name), "").unwrap());
    assert_ne!(key("1-review.ron"), key("2-review.ron"));
}

#[test]
fn instances_that_save_at_once_lose_nothing() {
    let home = tempfile::tempdir().unwrap();
    std::thread::scope(|scope| {
        for instance in 0..4 {
            let home = home.path();
            scope.spawn(move || {
                let (mut progress, lesson) =
                    (Progress::in_folder(home), pages(&["one", "two", "three"]));
                (0..5).for_each(|n| progress.visit(&key(&format!("{instance}-{n}")), &lesson, 1));
            });
        }
    });
    for id in (0..4).flat_map(|instance| (0..5).map(move |n| format!("{instance}-{n}"))) {
        assert_eq!(state(home.path(), &id).as_deref(), Some("page 2/3"), "{id}");
    }
}

#[test]
fn a_damaged_file_is_set_aside_each_time() {
    let home = tempfile::tempdir().unwrap();
    for (n, damaged) in [(1, "{\"version\": 1, \"cour"), (2, "[]")] {
        fs::write(home.path().join("progress.json"), damaged).unwrap();
        let mut progress = Progress::in_folder(home.path());
        assert!(progress.take_warnings()[0].message.contains("set aside"));
        assert_eq!(
            fs::read_to_string(home.path().join(format!("progress.damaged-{n}.json"))).unwrap(),
            damaged
        );
    }
}

#[test]
fn a_newer_file_is_left_alone_and_the_lesson_goes_on() {
    let (home, newer) = (tempfile::tempdir().unwrap(), "{\"version\": 2, \"all\": \"new\"}");
    fs::write(home.path().join("progress.json"), newer).unwrap();
    let mut progress = Progress::in_folder(home.path());
    progress.visit(&key("a"), &pages(&["one", "two"]), 1);
    assert!(progress.take_warnings()[0].message.contains("newer geostep"));
    assert!(progress.bookmark(&key("a")).unwrap().done);
    assert_eq!(fs::read_to_string(home.path().join("progress.json")).unwrap(), newer);
}

#[test]
fn a_home_that_cannot_be_written_gives_one_warning() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let (mut progress, lesson) =
        (Progress::in_folder(&file.path().join("below")), pages(&["one", "two"]));
    (0..2).for_each(|page| progress.visit(&key("a"), &lesson, page));
    let warnings = progress.take_warnings();
    assert!(warnings.len() == 1 && warnings[0].message.starts_with("progress is not saved"));
}
