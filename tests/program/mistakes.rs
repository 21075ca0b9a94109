//! Mistakes that authors make, each with the one thing that they are told.

mod algorithms;
mod lessons;
mod scenes;

use crate::authoring::Desk;

/// What was right, what the author wrote instead, `line: severity: message`, and how the help starts.
type Mistake = (&'static str, &'static str, &'static str, &'static str);

fn each_is_named(sound: &str, mistakes: &[Mistake]) {
    let desk = Desk::new();
    desk.write("f.ron", sound);
    assert_eq!(desk.succeeds("check f.ron").stderr, "");
    for &(right, wrong, message, help) in mistakes {
        desk.write("f.ron", sound.replacen(right, wrong, 1));
        let problems = desk.problems("f.ron");
        let [problem] = problems.as_slice() else { panic!("{wrong}: {problems:?}") };
        let text = |field: &str| problem[field].as_str().unwrap();
        assert_eq!(
            format!("{}: {}: {}", problem["line"], text("severity"), text("message")),
            message,
            "{wrong}"
        );
        assert!(text("help").starts_with(help), "{wrong}: {problem}");
    }
}
