//! What a stretch of steps is about, and how it ends.

use std::{cmp::Reverse, collections::BTreeMap, fmt, str::FromStr};

use super::number::{apart, joined};
use crate::geometry::Feature;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    /// What comes before the first primitive: all the steps, if there are none.
    Start,
    Face(usize),
    Edge(usize),
    Vertex(usize),
    /// A box of the tree, counted in the order that they are reached.
    Box(usize),
    Finish,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Part {
    pub subject: Subject,
    pub fate: Fate,
    /// Whether it gets past the first, cheap test.
    pub candidate: bool,
    /// Whether it is one of the contacts in the answer.
    pub wins: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fate {
    /// It is not in the race.
    None,
    /// It would stop the ball at this time.
    Time(f64),
    /// It drops out, for this reason.
    Out(&'static str),
}

impl Part {
    pub fn new(subject: Subject) -> Self {
        Self { subject, fate: Fate::None, candidate: false, wins: false }
    }

    /// Its time, or why it has none.
    pub fn result(&self) -> String {
        match self.fate {
            Fate::None => String::new(),
            Fate::Time(t) => {
                format!("t = {}{}", apart(t, 1.0), if self.wins { ", wins" } else { "" })
            }
            Fate::Out(reason) => reason.to_owned(),
        }
    }

    /// How many of the parts ended in each way, the commonest first.
    pub fn tally(parts: &[Self]) -> String {
        let mut counts = BTreeMap::<_, usize>::new();
        for part in parts {
            match part.fate {
                Fate::None => {}
                Fate::Time(_) => *counts.entry("with a time").or_default() += 1,
                Fate::Out(reason) => *counts.entry(reason).or_default() += 1,
            }
        }
        let mut counts: Vec<_> = counts.into_iter().collect();
        counts.sort_by_key(|&(_, count)| Reverse(count));
        joined(counts.into_iter().map(|(reason, count)| format!("{count}× {reason}")), ", ")
    }
}

impl Subject {
    /// Its noun and its number, unless it is the start or the finish.
    pub fn numbered(self) -> Option<(&'static str, usize)> {
        match self {
            Self::Face(index) => Some(("face", index)),
            Self::Edge(index) => Some(("edge", index)),
            Self::Vertex(index) => Some(("vertex", index)),
            Self::Box(index) => Some(("box", index)),
            Self::Start | Self::Finish => None,
        }
    }
}

impl From<Feature> for Subject {
    fn from(feature: Feature) -> Self {
        match feature {
            Feature::Face(index) => Self::Face(index),
            Feature::Edge(index) => Self::Edge(index),
            Feature::Vertex(index) => Self::Vertex(index),
        }
    }
}

impl fmt::Display for Subject {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.numbered() {
            Some((noun, index)) => write!(f, "{noun} {index}"),
            None => f.write_str(if *self == Self::Start { "the start" } else { "the finish" }),
        }
    }
}

impl FromStr for Subject {
    type Err = &'static str;

    /// Reads `edge:2`, `edge 2` or `Edge(2)`.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.to_lowercase();
        let subject =
            text.trim_end_matches(')').split_once([':', ' ', '(']).and_then(|(noun, index)| {
                let index = index.trim().parse().ok()?;
                let all =
                    [Self::Face(index), Self::Edge(index), Self::Vertex(index), Self::Box(index)];
                all.into_iter().find(|subject| subject.numbered() == Some((noun, index)))
            });
        subject.ok_or("write it like face:0, edge:2, vertex:1 or box:3")
    }
}
