//! Under a translation into Cyrillic letters, no English word and no decimal point is left.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
    rc::Rc,
    time::Duration,
};

use serde_json::Value;
use unicode_width::UnicodeWidthStr;

use super::{choosing, golf::playing, reading, stepping};
use crate::{
    export::{self, key, site::Site},
    language::formula::CALLS,
    lesson::{Course, Origin, course, language, progress::Progress},
    run::{self, Exercise, Trace},
    source::text::intern,
    translation::Translation,
    tui::{
        app::App,
        keys::{self, SHARED_LINES, TABLE},
    },
};

/// Names that stay as they are in files and on keyboards, and that no scene lists.
const OTHER_NAMES: &str =
    "f32 f64 inward mesh radius position v_dot_n 4ac hjkl Segments Sweep Flight two_sided true inf";

/// The text in other letters, apart from its holes and its names in backticks.
fn disguised(english: &str) -> String {
    let (mut in_hole, mut in_name) = (false, false);
    let letter = |c: char| {
        (in_hole, in_name) = (c == '{' || in_hole && c != '}', in_name ^ (c == '`'));
        match c {
            _ if in_hole || in_name => c,
            'a'..='z' => char::from_u32('а' as u32 + c as u32 - 'a' as u32).unwrap(),
            'A'..='Z' => char::from_u32('А' as u32 + c as u32 - 'A' as u32).unwrap(),
            '.' => '!',
            _ => c,
        }
    };
    english.chars().map(letter).collect()
}

fn german() -> Translation {
    language::named("de".as_ref()).unwrap()
}

fn choose_cyrillic() {
    let texts = german().texts.into_keys().map(|it| (it, intern(&disguised(it)))).collect();
    Rc::new(Translation { tag: "xx".into(), texts, ..german() }).choose();
}

/// What has been found that is still English.
#[derive(Default)]
struct Leftovers(BTreeSet<String>);

impl Leftovers {
    /// Notes each Latin word that is not one of the names, or the part of one that a border leaves.
    fn read(&mut self, text: &str, names: &str) {
        let names =
            format!("{names} {OTHER_NAMES} {}", CALLS.map(|(_, signature)| signature).join(" "));
        for line in text.lines() {
            let words = line.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
            let letters = |word: &str| word.chars().filter(char::is_ascii_lowercase).count();
            // On a map, `v` is the pattern for a vertex.
            let english =
                words.filter(|word| letters(word.trim_matches('v')) > 1 && !names.contains(word));
            let is_decimal =
                |it: &[u8]| it[0].is_ascii_digit() && it[1] == b'.' && it[2].is_ascii_digit();
            for word in english.chain(line.as_bytes().windows(3).any(is_decimal).then_some("0.0")) {
                if !self.0.iter().any(|known| known.starts_with(&format!("{word}: "))) {
                    self.0.insert(format!("{word}: {}", line.trim()));
                }
            }
        }
    }

    /// Presses each group of keys between the commas, and reads the screen after it.
    fn play(&mut self, app: &mut App, groups: &str, names: &str) {
        for keys in groups.split(',') {
            app.press(keys);
            let frames = app.stepper().into_iter().flat_map(|stepper| stepper.frames());
            let own: Vec<_> = frames.map(|it| names_in(&it.stage.trace)).collect();
            self.read(&app.first_text(), &format!("{names} {}", own.join(" ")));
        }
    }

    #[track_caller]
    fn are_none(self) {
        assert!(self.0.is_empty(), "still English:\n{}", Vec::from_iter(self.0).join("\n"));
    }
}

fn names_in(trace: &Trace) -> String {
    let (spec, marks) = (trace.spec(), trace.scene.marked().map(|(name, _)| name));
    let fields = spec.fields.iter().map(|field| field.name);
    let names: Vec<_> =
        trace.names().into_iter().chain(fields).chain(spec.answer.clone()).chain(marks).collect();
    names.join(" ")
}

#[test]
fn the_stepper_shows_every_built_in_scene_without_english() {
    choose_cyrillic();
    let mut left = Leftovers::default();
    let exercises = Exercise::all(None).unwrap().into_iter().map(|it| it.name);
    for id in run::built_in_ids().into_iter().map(String::from).chain(exercises) {
        let mut app = stepping(&id).sized(130, 44);
        let trace = Rc::clone(&app.stepper().unwrap().stage.trace);
        // Each kind of step once, with each way that its decision can go.
        let mut seen = BTreeSet::new();
        for at in trace.onward(Default::default()).take(400).chain([trace.last()]) {
            let step = trace.step(at);
            if seen.insert((step.id, step.decision.map(|it| it.yes))) {
                app.stepper_mut().unwrap().go(at);
                left.play(&mut app, "", &text_of_calls(&id));
            }
        }
    }
    left.are_none();
}

/// The names of the functions that a scene calls, and of their values.
fn text_of_calls(id: &str) -> String {
    let lines = run::built_in_text(id).unwrap().lines();
    let calls = lines.filter_map(|line| line.split_once("call:")?.1.split('"').nth(1));
    let jumps = run::built_in_text(id)
        .unwrap()
        .split("Goto(\"")
        .skip(1)
        .filter_map(|it| it.split('"').next());
    let called = calls.chain(jumps).collect::<Vec<_>>().join(" ");
    called
        .replace("sweep(", "sweep alpha contact_normal surface_normal ")
        .replace("slide(", "slide end normals ")
}

#[test]
fn every_key_answers_without_english() {
    choose_cyrillic();
    let mut left = Leftovers::default();
    let keys = "?, Esc Left, i, u, X, N, P, p, c, x, w, n, r, Down, Enter, m, m z, z A, A a, a, a, a b, b d, \
        d t, t o, o v, v, v, v, v Space >, M, M y, Right, Right, Left, Esc 0, Enter, Right, Esc 99 Enter, \
        e, ?, Esc Tab, Up, u u, =, x Enter, Esc = 1e99 Enter, Esc Enter, q, Esc End, Right";
    for id in ["tiny", "polygon", "cube", "back-face", "slide", "drop", "ray-box-3d"] {
        left.play(&mut stepping(id), keys, &text_of_calls(id));
    }
    let finding =
        "Right Right /, na, Esc / na > 0.5 Esc / d Down, Esc / d*2, Enter, / d>99, Enter, / zzz";
    left.play(&mut stepping("crossing"), finding, "zzz_ denominator na_range");
    left.are_none();
}

#[test]
fn golf_is_played_without_english() {
    choose_cyrillic();
    let mut left = Leftovers::default();
    let mut app = playing(&Course::built_in().holes(), Progress::unsaved());
    left.play(&mut app, "w, p, ?, Esc", "");
    for _ in Course::built_in().holes() {
        left.play(&mut app, "Space", "");
        app.advance(app.now.unwrap_or_default());
        app.advance(app.now.unwrap_or_default() + Duration::from_secs(60));
        left.play(&mut app, ", 9, w, Esc n", "");
    }
    left.are_none();
}

#[test]
fn a_replay_is_shown_without_english() {
    choose_cyrillic();
    let mut left = Leftovers::default();
    left.play(
        &mut super::replay::replaying().sized(130, 44),
        ",?,Esc,Right,n,n,p,p,Enter",
        "contact",
    );
    left.are_none();
}

const LESSON: &str = r#"Lesson(title: "Урок", lang: "xx", scene: "crossing", play: "golf-bank", pages: [
    Page(at: "denominator", text: "Раз {p2.x / 3}.", ask: Value("d"), hints: ["Два."], vary: {"p4": ((3, -2), (4, -1))}),
    Page(at: "parallel", text: "Три.", ask: Decision),
    Page(at: "na", text: "Четыре.", ask: Value("na")),
    Page(text: "Пять.", ask: Value("position")),
    Page(text: "Шесть.", goal: Goal(move: ["p4"], until: Holds("na > 1"), solution: {"p4": (7, 3)}, predict: true)),
    Page(text: "Семь.", goal: Goal(move: ["p4", "p3"], until: Reaches("collinear"), solution: {"p4": (5, 5)})),
    Page(scene: "edge", text: "Восемь.", ask: First),
    Page(scene: "edge", at: "edge.between", text: "Девять.", ask: Value("contact")),
    Page(scene: "cube", text: "Десять.", show: Race),
    Page(scene: "tiny", text: "Сто.", show: Compare),
    Page(scene: "crossing", text: "Двести.", show: Map("p4")),
])"#;

/// A course of one lesson, with its translation in a file beside it. Nothing else names the language.
fn cyrillic_course(parent: &Path) -> Course {
    let folder = parent.join("курс");
    let texts: BTreeMap<_, _> = german().texts.into_keys().map(|it| (it, disguised(it))).collect();
    let texts = ron::to_string(&texts).unwrap();
    fs::create_dir(&folder).unwrap();
    fs::write(folder.join("xx.ron"), format!("Translation(decimal_comma: true, texts: {texts})"))
        .unwrap();
    fs::write(folder.join("урок.ron"), LESSON).unwrap();
    Course::in_folder(&folder).unwrap()
}

/// The names that the lesson and its commands use.
const IN_THE_COURSE: &str = "geostep play golf-bank collinear";

#[test]
fn a_course_with_a_translation_file_is_taken_without_english() {
    let (parent, mut left) = (tempfile::tempdir().unwrap(), Leftovers::default());
    let mut app = choosing(cyrillic_course(parent.path()));
    left.play(&mut app, ", ?, Esc R, Esc p, Down, Enter, Esc Up Enter, ?, Esc", IN_THE_COURSE);
    let pages = [
        "Enter, 20 Enter, 11 Enter, 1;1 Enter, i, y, Esc s, Esc i, n",
        "1, 2",
        "2 Enter, 0.52 Enter, 1/2 Enter",
        "2, 1",
        "e, Up, Enter, i",
        "e, Tab, Enter, i",
        "i",
        "1 Enter, 1;2;3 Enter, i",
        "",
        "",
        "",
    ];
    for (page, keys) in pages.into_iter().enumerate() {
        assert_eq!(app.lesson().map(|reader| reader.index), Some(page));
        left.play(&mut app, &format!("{keys}, Right"), IN_THE_COURSE);
    }
    app.shows(&disguised("Lessons"));
    left.play(&mut app, "p, 7 Enter, i, Right", IN_THE_COURSE);
    app.shows(&disguised("practice"));
    left.are_none();
}

#[test]
fn the_built_in_course_has_no_english_but_its_own() {
    choose_cyrillic();
    let mut left = Leftovers::default();
    for id in course::built_in_ids() {
        let mut app = reading(Origin::BuiltIn(id.into()));
        let (lesson, own) =
            (Rc::clone(&app.reader().unwrap().lesson), course::built_in_text(id).unwrap());
        for page in 0..lesson.pages.len() {
            app.open(&lesson, page);
            left.play(
                &mut app,
                "i i i i",
                &format!(
                    "{own} {IN_THE_COURSE} exercises my-code up-to code lang py starter grade python3 {}",
                    id.replace('-', "_")
                ),
            );
        }
    }
    // Its prose has decimal points of its own.
    left.0.retain(|found| !found.starts_with("0.0"));
    left.are_none();
}

/// All that a reader of a web page or an SVG file can come to see or hear.
fn text_of(html: &str) -> String {
    fn strings(json: &Value) -> String {
        match json {
            Value::String(text) => format!("{text}\n"),
            Value::Array(items) => items.iter().map(strings).collect(),
            Value::Object(fields) => fields.values().map(strings).collect(),
            _ => String::new(),
        }
    }
    let (mut text, mut rest) = (String::new(), html);
    while let Some((tag, after)) = rest.split_once('<').and_then(|(_, it)| it.split_once('>')) {
        let is_code = tag.starts_with("script") || tag == "style";
        let end = after.find(if is_code { "</s" } else { "<" }).unwrap_or(after.len());
        match serde_json::from_str::<Value>(&after[..end]) {
            Ok(json) if is_code => {
                text.extend(["words", "axes", "replies", "answer"].map(|it| strings(&json[it])))
            }
            _ if is_code => {}
            _ => text += &format!("{}\n", &after[..end]),
        }
        for name in [" aria-label=\"", " title=\"", " data-name=\""] {
            text.extend(
                tag.split_once(name)
                    .and_then(|(_, it)| it.split('"').next())
                    .map(|it| format!("{it}\n")),
            );
        }
        rest = &after[end..];
    }
    html_escape::decode_html_entities(&text).into_owned()
}

#[test]
fn exports_have_no_english() {
    let (parent, mut left) = (tempfile::tempdir().unwrap(), Leftovers::default());
    let course = cyrillic_course(parent.path());
    let lesson = course.lessons[0].0.load().unwrap().0;
    let _entered = lesson.language.enter();
    let (title, files) = (&course.title(), &["урок.html".into()]);
    let site = Site {
        blank: &crate::lesson::progress::hand_in::HandIn::blank(&course.lessons),
        title,
        contents: &crate::lesson::index::Index::of(&course),
        files,
        glossary: None,
        seed: None,
        name: None,
    };
    let copies = [("Аня", lesson.seeded("Аня"))];
    let mut shared = Default::default();
    let pages = [
        site.index(true),
        export::lesson(&lesson, &site, 0, &mut Default::default()),
        export::worksheet(&lesson, &site, 0, &mut shared),
        export::worksheet(&copies[0].1, &Site { name: Some(copies[0].0), ..site }, 0, &mut shared),
        export::worksheets(&lesson, shared),
        key::of_lesson(&copies[0].1, None, Some(&lesson)),
        key::of_class(title, &[], key::section(&lesson, &copies)),
    ];
    let posters = lesson.pages.iter().map(|page| export::poster(&page.trace, page.trace.last()));
    let names: Vec<_> = lesson.pages.iter().map(|page| names_in(&page.trace)).collect();
    for html in pages.into_iter().chain(posters) {
        assert!(text_of(&html).contains('а'));
        left.read(&text_of(&html), &format!("{IN_THE_COURSE} {{count}} {}", names.join(" ")));
    }
    left.are_none();
}

#[test]
fn code_and_saved_scenes_keep_their_decimal_points() {
    Rc::new(german()).choose();
    let (folder, mut app) =
        (tempfile::tempdir().unwrap(), stepping("nearest-on-segment").sized(130, 44));
    let path = folder.path().join("a.ron");
    app.press("e = 0,5;2,25 Enter");
    app.shows("(0,5; 2,25)");
    app.press(&format!("s {} {} Enter", "Backspace ".repeat(20), path.display()));
    assert!(fs::read_to_string(path).unwrap().contains("(0.5, 2.25)"));
    app.press("Enter Right Right Right C");
    app.shows("clamp(s; 0; 1)");
    app.shows("clamp(s, 0.0, 1.0)");
}

#[test]
fn german_fits_the_help() {
    Rc::new(german()).choose();
    let lines = TABLE
        .iter()
        .map(|it| (it.label, it.help))
        .chain(SHARED_LINES.iter().map(|it| (it.0, it.1)));
    // A replay's own keys are not translated.
    for (label, help) in lines.filter(|&(_, help)| tr!(help) != help) {
        assert!(keys::named(label).width().max(9) + 1 + tr!(help).width() < 38, "{}", tr!(help));
    }
}

#[test]
fn a_wrong_point_is_labelled_in_the_lesson_s_language() {
    let page = r#"Page(at: "point", text: "Wo?", ask: Value("p0"), yours: [Point(at: "yours")])"#;
    let (mut app, _folder) = super::written(&format!(
        r#"Lesson(title: "T", lang: "de", scene: "crossing", pages: [{page}])"#
    ));
    app.press("(3;1) Enter");
    app.shows("deins");
    app.hides("yours");
}
