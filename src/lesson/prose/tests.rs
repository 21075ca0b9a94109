//! Tests of how Markdown with mathematics in it is read and wrapped.

use super::*;

#[test]
fn lists_hang_and_points_stay_whole() {
    let lines = plain_lines("Go:\n    - from here to (2, 1)\n    - **back**", 18);
    assert_eq!(lines, ["Go:", "• from here to", "  (2, 1)", "• back"]);
}

#[test]
fn a_sentence_that_wraps_before_a_number_is_no_list() {
    assert_eq!(
        plain_lines("at length\n  1. Then:\n  1. one\n  2. two", 80),
        ["at length 1. Then:", "1. one", "2. two"]
    );
}

#[test]
fn maths_is_not_taken_for_markup() {
    assert_eq!(plain_lines("2*3 + x_1*(y) = *so*, `a*b`", 80), ["2*3 + x_1*(y) = so, a*b"]);
    for choice in ["+", "-", "4.", "- 3", "> 0", "4.5", "12", "---"] {
        assert_eq!(plain_lines(&inline(choice), 80), [choice]);
    }
}

#[test]
fn wide_scripts_wrap_by_display_width() {
    assert_eq!(plain_lines("二つの線分が交わる", 8), ["二つの線", "分が交わ", "る"]);
}

#[test]
fn markup_and_escapes_stay_text() {
    let lines = plain_lines("x <b>y</b> &#27;[2J [go](javascript:x)", 80);
    assert_eq!(lines, ["x <b>y</b> \u{fffd}[2J go (javascript:x)"]);
}

#[test]
fn only_names_get_a_colour() {
    let palette = |name: &str| ["a", "p1"].contains(&name).then_some(Role::First);
    let spans = parse("a walk on `a` from p1", &palette).remove(0).spans;
    let named: Vec<_> = spans.iter().filter(|s| s.role == Role::First).map(|s| &s.text).collect();
    assert_eq!(named, ["a", "p1"]);
}

#[test]
fn every_times_sign_is_kept() {
    let factors = ["2", "π", "α", "|v|", "(a + b)", "v'", "x²", "√2", "50%", "-1", "щ", "m[0]"];
    for (a, b) in factors.iter().flat_map(|a| factors.map(|b| (a, b))) {
        let formula = format!("so {a}*{b} + {b}*{a}*{b}");
        assert_eq!(plain_lines(&formula, 80), [formula.as_str()]);
        assert_eq!(plain_lines(&format!("**{formula} holds**"), 80), [formula + " holds"]);
    }
    assert_eq!(plain_lines("x**2 + y**2, `a`*`b` + `c`*`d`", 80), ["x**2 + y**2, a*b + c*d"]);
    assert_eq!(plain_lines("`a*b +\n  c*d` and 2\\*3", 80), ["a*b + c*d and 2*3"]);
}

#[test]
fn emphasis_still_works_beside_products() {
    for (markdown, emphasised) in [
        ("*twice 2*π* is", "twice 2*π"),
        ("a (*very*-fast) ball", "very"),
        ("*When?* `t`*2", "When?"),
        ("これは*強調*です", "強調"),
        ("α*v is *größer*.", "größer"),
    ] {
        let spans = parse(markdown, &|_| None).remove(0).spans;
        let italic: String = spans.into_iter().filter(|s| s.italic).map(|s| s.text).collect();
        assert_eq!(italic, emphasised);
    }
}

#[test]
fn a_line_that_wraps_before_a_sign_goes_on() {
    for text in [
        "the result is 5\n    - 3, which is 2.",
        "it is\n    - 3",
        "take b²\n    - 4·a·c\n    - 1",
        "x = 9\n    - 3\n    - 2",
        "first 5\n    - 3 and\n    then 7\n    - 2",
        "twice 2\n    * 3",
        "a\n    + b\n    + c",
        "if t\n    >= 0",
        "so d\n    =\n    2",
    ] {
        assert_eq!(plain_lines(text, 80), [text.replace("\n    ", " ")]);
    }
}

#[test]
fn a_list_is_a_list_with_or_without_a_colon() {
    for (text, lines) in [
        ("Roots:\n  - 3", &["Roots:", "• 3"][..]),
        ("The roots\n  - 3\n  - 5", &["The roots", "• 3", "• 5"]),
        ("Steps\n  1. one\n     more\n  2. two", &["Steps", "1. one more", "2. two"]),
        ("- x = 1\n    - y = 2\n    - z", &["• x = 1", "• y = 2", "• z"]),
        ("- take 5\n      - 3\n    - stop", &["• take 5 - 3", "• stop"]),
        ("it is 5\n  - 3, so:\n  - one\n  - two", &["it is 5 - 3, so:", "• one", "• two"]),
        ("**Note**\n  - one", &["Note", "• one"]),
    ] {
        assert_eq!(plain_lines(text, 80), lines);
    }
}

#[test]
fn a_code_block_keeps_its_lines_and_their_indentation() {
    let text = "So\n    ```rust\n    if a*b*c {\n        - 3\n\n    }\n    ```\n    ends.";
    assert_eq!(plain_lines(text, 80), ["So", "if a*b*c {", "    - 3", "", "}", "ends."]);
    assert_eq!(plain_lines("~~~\n  one two three\n  four", 9), ["one two", "  three", "four"]);
}

#[test]
fn a_table_keeps_its_rows_and_every_cell() {
    let text = "Of v\n  | what | how |\n  |---|:-:|\n  | length | |v| |\n  |`a|b`|-|\n  and so on";
    assert_eq!(
        plain_lines(text, 80),
        ["Of v", "what    how", "length  |v|", "a|b     -", "and so on"]
    );
    assert_eq!(plain_lines("| 1 | 2 |\n| 30 | 4 | 5 |", 80), ["1   2", "30  4  5"]);
    assert_eq!(plain_lines("|v| + |w|\n|a| + |b|", 80), ["|v| + |w| |a| + |b|"]);
}
