//! Tests of the generated code, on small algorithm files.

mod agreement;
mod formulas;
mod generator;
mod running;

use std::path::Path;

use super::*;
use crate::source::ron_file::Source;

fn function(steps: &str) -> Function {
    let text = format!("Algorithm(inputs: {{\"x\": 1, \"u\": (1, 2)}}, steps: [{steps}])");
    let source = Source::new("test", text.as_bytes(), None).unwrap();
    let (scene, _) = run::parse(&source).unwrap_or_else(|problems| panic!("{problems}"));
    Function::new(Path::new("03-my-test.ron"), &scene).unwrap()
}

fn step(steps: &str, language: Language) -> String {
    let module = outline::with_uses(Module::of(&function(steps), language).unwrap());
    outline::excerpt(&module, &|id| id == "a").join("\n")
}

#[test]
fn brackets_stand_where_the_formula_needs_them() {
    let work = r#"Step(id: "a", work: ["y = -x^2 / (2 * x) - (x - 1)", "w = 2 * (u - u) / x"])"#;
    assert_eq!(
        step(work, Language::Python),
        "y = -(x * x) / (2 * x) - (x - 1)\nw = 2 * (u - u) / x"
    );
    assert!(step(work, Language::Cpp).contains("double y = -(x * x) / (2.0 * x) - (x - 1.0);"));
    assert!(step(work, Language::Js).ends_with("const w = u.minus(u).times(2).over(x);"));
}

#[test]
fn a_way_out_is_an_early_return() {
    let test = r#"Step(id: "a", test: "0 <= x <= 1", no: Answer("out")), Step(id: "b", then: Answer("in"))"#;
    assert_eq!(step(test, Language::Python), "if not (0 <= x <= 1):\n    return Answer(\"out\")");
    assert!(step(test, Language::Rust).starts_with("if !(0.0 <= x && x <= 1.0) {"));
}

#[test]
fn a_starter_has_each_formula_as_a_hint_and_reports_each_value() {
    let function = function(r#"Step(id: "a", work: ["y = |u|^2"], then: Answer("is", ["y"]))"#);
    let text =
        program(&function, "t.ron", None, Language::Python, Form::Starter(Help::Formulas)).unwrap();
    assert!(text.contains("def my_test(x: float, u: Vector) -> float:"), "{text}");
    assert!(text.contains("    y = TODO  # |u|²\n    note(\"y\", y)\n    return y"), "{text}");
}

#[test]
fn a_starter_with_less_help_gives_no_formula_away() {
    let function = function(
        r#"Step(id: "a", work: ["y = 7 * |u|", "L = [x]", "L = push(L, 7 * y)"], test: "y > 7", no: Answer("no"),
            say: "Scale the length of {u}, to `y` = {y}.", question: "Is it long?", say_no: "It is short."), Step(id: "b", then: Answer("is", ["y"]))"#,
    );
    for language in Language::ALL {
        let [words, signature] = [Help::Words, Help::Signature].map(|help| {
            definitions::definition(
                &outline::with_uses(Module::of(&function, language).unwrap()),
                0,
                Form::Starter(help),
            )
        });
        let told = ["of `u`, to `y`.", "y = TODO", "Is it long?", "If not: It is", "TODO: if not"];
        assert!(told.iter().all(|it| words.contains(it)), "{words}");
        assert!(signature.contains("\"is\"") && !signature.contains("Scale"), "{signature}");
        assert!(!words.contains('7') && !signature.contains('7'), "{words}{signature}");
    }
}

#[test]
fn a_starter_in_words_gives_a_formula_that_holds_a_tolerance() {
    let steps =
        r#"Step(id: "a", work: ["y = 7 * x", "z = 1e-9 * x"], then: Answer("is", ["y", "z"]))"#;
    let form = Form::Starter(Help::Words);
    let text = program(&function(steps), "t.ron", None, Language::Python, form).unwrap();
    assert!(text.contains("y = TODO\n") && text.contains("z = TODO  # 1e−9·x"), "{text}");
}

#[test]
fn a_starter_marks_a_value_that_is_a_test() {
    let function = function(r#"Step(id: "a", work: ["y = x < 1"], then: Answer("is", ["y"]))"#);
    let text =
        program(&function, "t.ron", None, Language::Python, Form::Starter(Help::Formulas)).unwrap();
    assert!(text.contains("    y = False  # TODO: x < 1\n"), "{text}");
}

#[test]
fn the_key_of_a_starter_has_the_signs_that_its_hints_use_and_no_others() {
    let key = |formula: &str, language| {
        let steps = format!(r#"Step(id: "a", work: ["y = {formula}"], then: Answer("is", ["y"]))"#);
        let starter =
            program(&function(&steps), "t.ron", None, language, Form::Starter(Help::Formulas))
                .unwrap();
        starter.lines().take_while(|line| !line.is_empty()).collect::<Vec<_>>().join("\n")
    };
    let lines = [
        ("0 <= x < 1", "a <= b && b <= c"),
        ("x < 0 or x > 1", "x || y"),
        ("if x < 0 then 1 else 2", "x ? a : b"),
        ("x^3", "pow(x, y)"),
        ("pi + x", "PI"),
    ];
    for (formula, _) in lines {
        let key = key(formula, Language::Js);
        for (owner, line) in lines {
            assert_eq!(key.contains(line), owner == formula, "{formula}:\n{key}");
        }
    }
    assert!(!key("0 <= x < 1", Language::Python).contains("&&"));
}

#[test]
fn every_step_of_the_ball_tests_has_code_in_every_language() {
    let scene = run::built_in("edge").unwrap();
    let face = ["normal", "facing", "distance", "time", "contact", "inside"]
        .map(|it| format!("face.{it}"));
    let edge = ["facing", "project", "quadratic", "root", "between"].map(|it| format!("edge.{it}"));
    for language in Language::ALL {
        for id in face.iter().chain(&edge) {
            assert!(!of_step(&scene, id, language).is_empty(), "{id}");
        }
    }
    assert!(
        of_step(&scene, "edge.root", Language::Python)
            .contains(&"t = (-b - sqrt(disc)) / (2 * a)".into())
    );
}

#[test]
fn the_python_harness_does_not_overwrite_the_function() {
    let function = function(r#"Step(id: "a", work: ["y = x"], then: Answer("is", ["y"]))"#);
    for name in ["line", "case"] {
        let function = Function { name: name.into(), ..function.clone() };
        let text = program(&function, "t.ron", None, Language::Python, Form::Solution).unwrap();
        let loop_variable = text.rsplit_once("    for ").unwrap().1.split(' ').next().unwrap();
        assert!(!text.contains(&format!("def {loop_variable}(")), "{text}");
    }
}

#[test]
fn a_list_is_changed_in_place_and_copied_only_where_it_would_be_shared() {
    let work =
        r#"Step(id: "a", work: ["L = [u]", "M = L", "L = push(pop(L), u)", "N = M", "L[0] = u"])"#;
    assert_eq!(
        step(work, Language::Python),
        "L = [u]\nM = L.copy()\nL.pop()\nL.append(u)\nN = M\nL[0] = u"
    );
}

#[test]
fn an_empty_list_has_the_type_that_its_answer_has_elsewhere() {
    let steps = r#"Step(id: "a", work: ["none = []", "one = [u]"], test: "x < 0",
        yes: Answer("are", ["none"]), no: Answer("are", ["one"]))"#;
    assert!(step(steps, Language::Rust).starts_with("let none = Vec::<Vector>::new();"));
}
