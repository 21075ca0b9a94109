//! What is said to a learner's answer.

/// The texts are Markdown.
#[derive(Clone, Debug, PartialEq)]
pub enum Verdict {
    Right,
    Wrong(String),
    /// What was typed is not an answer at all.
    Unread(String),
    /// The learner asked to see the answer.
    Shown,
}
