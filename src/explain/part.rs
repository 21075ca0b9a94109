//! A part is a run of steps about one thing, such as an edge. This says what, and how its test
//! ends.

use std::fmt;

/// A noun and an index, as in "edge 2".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Subject {
    pub noun: &'static str,
    /// The start, the middle and the finish have none.
    pub index: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Part {
    pub subject: Subject,
    pub result: PartResult,
    /// Whether it gets past the first, cheap test.
    pub candidate: bool,
    /// Whether it decides the answer.
    pub wins: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PartResult {
    /// It does not compete to be hit first.
    NotTested,
    /// It would be hit at this time, if nothing else were hit earlier.
    HitAt(f64),
    /// It is not hit, for this reason.
    Missed(&'static str),
}

impl Part {
    pub fn new(subject: Subject) -> Self {
        Self { subject, result: PartResult::NotTested, candidate: false, wins: false }
    }
}

impl Subject {
    /// What comes before the first numbered part: all the steps, if there is none.
    pub const START: Self = Self { noun: "start", index: None };
    /// What comes between two runs of numbered parts.
    pub const MIDDLE: Self = Self { noun: "middle", index: None };
    pub const FINISH: Self = Self { noun: "finish", index: None };
    pub const UNNUMBERED: [&str; 3] = [Self::START.noun, Self::MIDDLE.noun, Self::FINISH.noun];

    pub fn new(noun: &'static str, index: usize) -> Self {
        Self { noun, index: Some(index) }
    }

    /// The noun and the index, if it has an index.
    pub fn numbered(self) -> Option<(&'static str, usize)> {
        Some((self.noun, self.index?))
    }
}

impl fmt::Display for Subject {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.index {
            Some(index) => write!(f, "{} {index}", self.noun),
            None => write!(f, "the {}", self.noun),
        }
    }
}
