use std::path::Path;

use super::{words::Words, *};

fn index() -> Index {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/program/version-1-terms");
    Index::of(&Course::in_folder(Path::new(folder)).unwrap())
}

#[test]
fn a_word_meets_its_plural() {
    for (one, many) in [
        ("ray", "Rays"),
        ("axis", "axes"),
        ("box", "boxes"),
        ("edge", "edges"),
        ("vertex", "vertices"),
        ("velocity", "velocities"),
        ("separating-axis test", "separating axis tests"),
    ] {
        assert_eq!(Words::of(one), Words::of(many));
    }
    assert_eq!(Words::of("abnormal").find(&Words::of("normal")), None);
    assert!(Words::of("これは法線です").find(&Words::of("法線")).is_some());
}

#[test]
fn the_best_fit_comes_first() {
    let index = index();
    for (typed, best) in [
        ("segments", "line segment, segment"),
        ("a", "`a`"),
        ("`A`", "`A`"),
        ("cross", "`cross(u, w)`"),
        ("boun bal", "bounding ball"),
        ("boxes", "Boxes"),
        ("2", "Boxes"),
        ("quarter turn", "right angle"),
        ("perpendiculer", "perpendicular"),
    ] {
        assert_eq!(index.search(typed, None)[0].1.title(), best, "{typed}");
    }
    assert!(index.search("", None).is_empty() && index.search("?!", None).is_empty());
}

#[test]
fn a_page_lists_the_terms_that_it_uses_and_no_others() {
    let index = index();
    let terms = |lesson: usize, page: usize| {
        let page = &index.lessons[lesson].0.load().unwrap().0.pages[page];
        let terms = index.terms_on(lesson, page, &page.stage(&page.trace, true), "");
        Vec::from_iter(terms.iter().map(|term| term.names[0].as_str()))
    };
    // Its lesson does not say what its `a` is.
    assert_eq!(terms(1, 0), ["vertex"]);
    // The article is not the symbol.
    assert_eq!(terms(1, 2), ["bounding tree"]);
    // The working uses it, and the text does not.
    assert!(terms(0, 2).contains(&"`a`"));
}

#[test]
fn a_symbol_is_explained_only_by_its_lesson_or_by_one_in_its_notation() {
    let folder = tempfile::tempdir().unwrap();
    for (name, notation, terms) in [
        ("1-speed", "", r#""`v`, move": "A speed.""#),
        ("2-vertex", "", r#""`v`": "A vertex.""#),
        ("3-none", "", ""),
        ("4-first", r#""speed""#, ""),
        ("5-both", r#""speed", "vertex""#, ""),
        ("6-own", r#""speed""#, r#""`v`": "A volume.""#),
    ] {
        let page = format!(r#"Page(text: "Move `v`.", terms: {{{terms}}})"#);
        let lesson = format!(r#"Lesson(title: "T", notation: [{notation}], pages: [{page}])"#);
        std::fs::write(folder.path().join(format!("{name}.ron")), lesson).unwrap();
    }
    let index = Index::of(&Course::in_folder(folder.path()).unwrap());
    let meanings = index.lessons.iter().enumerate().map(|(at, (origin, _))| {
        let page = &origin.load().unwrap().0.pages[0];
        let terms = index.terms_on(at, page, &page.stage(&page.trace, true), "");
        String::from_iter(terms.iter().map(|term| term.text.as_str()))
    });
    let expected = ["A speed.", "A vertex.", "", "A speed.", "A vertex.", "A volume."];
    assert_eq!(Vec::from_iter(meanings), expected);
}

#[test]
fn a_page_is_found_with_gaps_in_the_place_of_its_values() {
    let text = "With `d` = {d}, it is {na} of the way, or {100 * na}%.";
    let folder = tempfile::tempdir().unwrap();
    let lesson = format!(r#"Lesson(title: "T", pages: [Page(text: "{text}")])"#);
    std::fs::write(folder.path().join("l.ron"), lesson).unwrap();
    let index = Index::of(&Course::in_folder(folder.path()).unwrap());
    assert_eq!(index.items[1].text, "With `d` = …, it is … of the way, or …%.");
}

#[test]
fn each_built_in_entry_leads_to_the_page_that_has_it() {
    let index = Index::of(&Course::built_in());
    for (at, (origin, _)) in index.lessons.iter().enumerate() {
        let (lesson, _) = origin.load().unwrap();
        assert_eq!(lesson.origin(), *origin);
        let own = |kind| index.all(kind).filter(|item| item.place.lesson() == Some(at));
        assert_eq!(own(ItemKind::Page).count(), lesson.pages.len());
        for item in own(ItemKind::Term).chain(own(ItemKind::Formula)) {
            assert!(item.is_defined_by(&lesson.pages[item.place.page().unwrap()]));
        }
    }
}

#[test]
fn every_name_in_a_built_in_page_s_text_can_be_looked_up_from_there() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/lessons");
    let (index, mut missing) =
        (Index::of(&Course::in_folder(folder.as_ref()).unwrap()), Vec::new());
    for (at, (origin, _)) in index.lessons.iter().enumerate() {
        for (number, page) in (1..).zip(&origin.load().unwrap().0.pages) {
            let explanation = page.explanation(&page.trace);
            let terms = index.terms_on(at, page, &page.stage(&page.trace, false), &explanation);
            assert!(terms.iter().all(|term| term.place.lesson() <= Some(at)));
            let known = Vec::from_iter(terms.iter().flat_map(|term| &term.name_words));
            let text = page.text(&page.trace);
            let prose = text.split("```").step_by(2);
            let names = prose.flat_map(|it| it.split('`').skip(1).step_by(2));
            let names = names.filter(|it| it.chars().all(|c| c.is_alphanumeric() || c == '_'));
            let unknown = names.filter(|name| !known.contains(&&Words::of(name)));
            missing.extend(unknown.map(|name| format!("{} {number} {name}", origin.id())));
        }
    }
    assert!(missing.is_empty(), "{}", missing.join("\n"));
}
