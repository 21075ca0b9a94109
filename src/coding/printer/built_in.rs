//! The grader's built-in tasks, whose code is printed from the files of `scenes/library`.

use crate::language::program::Name;

pub struct BuiltIn {
    /// The file that is the solution.
    pub file: Name,
    /// The tasks that it answers, and the functions that each adds, for the top of the code.
    pub(super) advice: &'static str,
    /// The files whose formulas a starter leaves to the learner.
    pub(super) taught: &'static [Name],
    /// The values that the grader knows by these names. No others are noted.
    pub(super) noted: &'static [Name],
    /// A running total is noted only once, at the step with this id.
    pub(super) total: Option<(Name, Name)>,
}

impl BuiltIn {
    /// What the library's files call their tolerances.
    pub(super) const TOLERANCES: [Name; 2] = ["margin", "graze"];

    pub const SEGMENTS: Self = Self {
        file: "segments",
        advice: "",
        taught: &["segments"],
        noted: &["d", "na", "nb"],
        total: None,
    };

    pub const POLYGON: Self = Self {
        file: "polygon",
        advice: "",
        taught: &["polygon"],
        noted: &[],
        total: Some(("count", "parity")),
    };

    /// Its cases and answers have a form of their own, which [`super::harness`] knows.
    #[rustfmt::skip]
    pub const BALL: Self = Self {
        file: "sweep",
        advice: "The task `face` needs the functions `normal` and `face`. The task `edge` also needs \
            `entry` and `edge`, `vertex` needs `vertex`, and `sweep` needs `buried`.",
        taught: &["normal", "face", "entry", "edge", "vertex", "buried"],
        noted: &[
            "face", "edge", "vertex", "n", "v_dot_n", "dist", "t", "centre", "contact", "side_0",
            "side_1", "side_2", "e", "v_flat", "w_flat", "w", "a", "b", "c", "disc", "s",
        ],
        total: None,
    };
}
