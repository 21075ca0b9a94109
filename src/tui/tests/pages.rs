//! Pages that are like others, name values, have no scene, or leave their frame to geostep.

use super::*;

fn lesson(pages: &str) -> App {
    written(&format!("Lesson(title: \"T\", scene: \"crossing\", pages: [{pages}])")).0
}

/// The screen of the last page, without its header.
fn last(pages: &str) -> String {
    let mut app = lesson(pages);
    app.press("End");
    app.text().split_once('\n').unwrap().1.to_owned()
}

fn scale(app: &mut App) -> f64 {
    app.picture().unwrap().1.scale.x
}

#[test]
fn a_page_that_is_like_another_looks_as_if_it_were_written_out() {
    let (place, step) =
        (r#"scene: "cube", set: {"radius": 0.4}"#, r#"at: "edge.root", of: Edge(3)"#);
    let work = r#"work: ["k = 2 * a"], values: ["k"]"#;
    let picture = r#"view: Top, hide: ["r"], where: ["M = (p0 + p1) / 2"], draw: [Point(at: "M")]"#;
    let first = format!(r#"Page(id: "a", {place}, {step}, {work}, {picture}, text: "First")"#);
    let without_hide = picture.replace(r#"hide: ["r"],"#, "");
    for (own, whole) in [
        ("", format!("{place}, {step}, {work}, {picture},")),
        ("view: Side,", format!("{place}, {step}, {work}, {},", picture.replace("Top", "Side"))),
        ("hide: None,", format!("{place}, {step}, {work}, {without_hide},")),
        ("set: None,", format!(r#"scene: "cube", {step}, {work}, {picture},"#)),
        (r#"at: "start","#, format!(r#"{place}, at: "start", {without_hide},"#)),
        (r#"scene: "cube","#, format!(r#"scene: "cube", {step}, {work}, {picture},"#)),
    ] {
        let alike = last(&format!(r#"{first}, Page(like: "a", {own} text: "x")"#));
        assert_eq!(alike, last(&format!(r#"{first}, Page({whole} text: "x")"#)), "{own}");
    }
}

#[test]
fn a_look_along_an_axis_is_not_called_a_3d_view() {
    for (look, name) in [("(0, 0, -2)", "flat view"), ("(1, 0, -2)", "3D view")] {
        let screen = last(&format!(r#"Page(scene: "cube", look: {look}, text: "x")"#));
        assert!(screen.contains(name), "{screen}");
    }
}

#[test]
fn a_line_of_where_replaces_the_one_that_the_page_takes() {
    let pages = r#"Page(id: "a", where: ["i = 1", "j = 10 * i"], text: "x"),
        Page(like: "a", where: ["h = 2", "i = h + 1", "k = j + 1"], text: "Now {i}, {j}, {k}.")"#;
    assert!(last(pages).contains("Now 3, 30, 31."));
}

#[test]
fn a_line_of_work_that_is_given_keeps_its_result_beside_a_bare_formula() {
    let page = r#"Page(work: ["X = 1000 + p2.x"], shows: Formula, given: ["X"], ask: Value("twice = 2 * X"), set: {"p2": (7, 2)}, text: "x")"#;
    assert!(last(page).contains("1007"));
    assert!(!last(&page.replace(r#"given: ["X"],"#, "")).contains("1007"));
}

#[test]
fn a_step_s_drawing_waits_for_a_question_on_the_page_s_own_work() {
    let mut app = lesson(
        r#"Page(scene: Algorithm(inputs: {"P": (1, 2)}, steps: [
            Step(id: "a", work: ["k = 1"], draw: [Point(at: "P + (3, 0)", label: "later", waits: true)]),
        ]), at: "a", work: ["m = P.y + 5"], ask: Value("m"), text: "x")"#,
    );
    assert!(!app.text().contains("later"));
    app.press("7 Enter");
    app.shows("later");
}

#[test]
fn nth_counts_from_the_first_time_in_the_run_and_not_from_the_winner() {
    let page = |nth: &str| {
        last(&format!(
            r#"Page(scene: Algorithm(inputs: {{"L": [11, 22, 33]}}, steps: [Each(item: "x", of: "L", steps: [
                Step(id: "a", work: ["y = x"], test: "y > 30", yes: Answer("found")),
            ])]), at: "a", {nth} text: "Now {{y}}.")"#
        ))
    };
    for (nth, said) in [("", "Now 33."), ("nth: 1,", "Now 11."), ("nth: 2,", "Now 22.")] {
        assert!(page(nth).contains(said), "{nth}");
    }
}

#[test]
fn a_step_s_drawing_of_a_value_waits_when_the_page_works_that_out_again() {
    let mut app = lesson(
        r#"Page(scene: Algorithm(inputs: {"P": (1, 2)}, steps: [
            Step(id: "a", work: ["k = P.y + 5"], draw: [Point(at: "P + (k, 0)", label: "later")]),
        ]), at: "a", work: ["k = 5 + P.y"], ask: Value("k"), text: "x")"#,
    );
    assert!(!app.text().contains("later"));
    app.press("7 Enter");
    app.shows("later");
}

#[test]
fn what_rests_on_the_answer_waits_for_it_under_any_name() {
    let on_page = r#"Page(at: "na", where: ["k = na", "spot = p1 + k * (p2 - p1)"],
        draw: [Point(at: "spot")], text: "x", ask: Value("na"))"#;
    let step = |file: &str, step: &str| {
        format!(
            r#"Page(at: "s", text: "x", ask: Value("k"), scene: Algorithm(inputs: {{"P": (4, 2)}}, {file}
            steps: [Step(id: "s", work: ["k = 0.5"], {step})]))"#
        )
    };
    let drawing = r#"where: ["spot = k * P"], draw: [Point(at: "spot")],"#;
    let asked = r#"Page(where: ["M = (p1 + p2) / 2", "spot = M"], draw: [Point(at: "spot")], text: "x",
        ask: Value("M"), expect: Is("M", (2, 1)))"#;
    for page in [on_page.to_owned(), asked.to_owned(), step(drawing, ""), step("", drawing)] {
        let mut app = lesson(&page);
        app.hides("spot");
        app.press("i");
        app.shows("spot");
        app.hides("spot =");
    }
}

#[test]
fn a_page_numbers_its_face_only_if_there_are_others() {
    lesson(r#"Page(scene: "face", at: "face.facing", text: "x")"#).hides("face 0");
    lesson(r#"Page(scene: "cube", at: "face.facing", of: Face(0), text: "x")"#).shows("face 0");
}

#[test]
fn a_list_is_hidden_while_its_length_or_an_item_is_asked_for() {
    let scene = r#"Algorithm(inputs: {"L": [5, 2, 8]}, steps: [
        Step(id: "keep", work: ["kept = [11 * x for x in L if x > 3]"]),
        Step(id: "copy", work: ["hull = kept"]),
        Step(id: "end", then: Answer("done", ["hull"]))])"#;
    for page in [
        r#"at: "keep", ask: Value("len(kept)")"#,
        r#"at: "copy", ask: Value("len(hull)")"#,
        r#"at: "end", ask: Value("last = hull[-1]")"#,
        r#"at: "end", work: ["n = len(hull)"], ask: Value("n")"#,
    ] {
        let mut app = lesson(&format!(r#"Page(scene: {scene}, {page}, text: "x")"#));
        app.hides("88");
        app.press("y");
        app.hides("88");
        app.press("Esc i");
        app.shows("88");
    }
}

#[test]
fn a_page_without_a_scene_shows_only_what_it_has() {
    let panes = |fields: &str| {
        let screen = last(&format!(r#"Page(scene: Empty, {fields} text: "Words")"#));
        assert!(screen.contains("Words"), "{screen}");
        screen.matches(['┌', '╭']).count()
    };
    assert_eq!(panes(""), 0);
    assert_eq!(panes(r#"draw: [Circle(centre: (0, 0), radius: 2)],"#), 1);
    assert!(panes(r#"work: ["x = 3 * 4"],"#) > 0);

    let mut app =
        lesson(r#"Page(scene: Empty, draw: [Box(min: (0, 0, 0), max: (1, 2, 3))], text: "x")"#);
    assert_eq!(app.picture().unwrap().0.kind, crate::picture::Space::Spatial);
    app.press("s");
    app.shows("That needs a scene.");
}

#[test]
fn a_page_of_words_alone_has_the_whole_screen_for_them() {
    let text = (1..=10).map(|line| format!("Line {line}.\n\n")).collect::<String>();
    let app = lesson(&format!(r#"Page(scene: Empty, text: "{text}")"#));
    app.shows("Line 10.");
    let lesson = &app.lesson().unwrap().lesson;
    assert_eq!(crate::tui::with_overflow_warnings(lesson, Default::default()).to_string(), "");
}

#[test]
fn the_picture_closes_in_on_what_a_page_shows_and_holds_still_for_the_answer() {
    let page = |answer: &str| {
        lesson(&format!(
            r#"Page(at: "na", hide: All, text: "x", ask: Value("na"),
            draw: [Segment(from: "p1", to: "p1 + (1, 0.5)"), Point(at: "{answer}", waits: true)])"#
        ))
    };
    let (mut plain, mut near) =
        (lesson(r#"Page(at: "na", text: "x", ask: Value("na"))"#), page("p1 + (2, 1)"));
    let open = scale(&mut near);
    assert!(open > 1.5 * scale(&mut plain));
    near.press("i");
    assert_eq!(scale(&mut near), open);
    // Room for an answer beyond the step's own frame would show where it lies.
    assert_eq!(scale(&mut page("p1 + (9, 1)")), scale(&mut plain));
}

#[test]
fn what_a_page_draws_again_is_labelled_once() {
    let labels = |shape: &str| {
        let mut app = lesson(&format!(r#"Page(draw: [{shape}], text: "x")"#));
        let marks = app.picture().unwrap().0.marks.clone();
        marks
            .into_iter()
            .map(|mark| mark.label)
            .filter(|it| it.starts_with('a'))
            .collect::<Vec<_>>()
    };
    assert_eq!(labels(r#"Arrow(from: "p2", to: "p1", label: "a, the shot")"#), ["a, the shot"]);
    assert_eq!(labels(r#"Label(at: "p2", label: "a")"#), ["a"]);
    assert_eq!(labels(r#"Segment(from: "p1", to: "p2", name: "a")"#), ["a"]);
    // A copy in another place is another thing.
    assert_eq!(labels(r#"Segment(from: "p3", to: "p3 + p2 - p1", label: "a")"#), ["a", "a"]);
}

#[test]
fn an_angle_that_is_asked_for_is_not_labelled_before_it_is_answered() {
    for (formula, typed) in [("degrees(atan2(1, 2))", "26.565"), ("atan2(1, 2)", "0.4636")] {
        let mut app = lesson(&format!(
            r#"Page(draw: [Angle(from: (4, 0), at: "p1", to: "p2")], ask: Value("x = {formula}"), text: "?")"#
        ));
        app.hides("26.6°");
        app.press(&format!("{typed} Enter"));
        app.shows("26.6°");
    }
}
