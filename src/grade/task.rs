//! What a learner can be graded on.

use std::fmt;

use clap::ValueEnum;

/// The four ball tasks are in order: each needs the tests of those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, ValueEnum)]
pub enum Task {
    /// Where two segments meet
    Segments,
    /// Whether a point is in a polygon
    Polygon,
    /// A moving ball against the flat part of one triangle
    Face,
    /// The same, and its edges
    Edge,
    /// The same, and its vertices
    Vertex,
    /// A moving ball against several triangles
    Sweep,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, ValueEnum)]
pub enum Group {
    /// Everyday cases, clear of every borderline
    Ordinary,
    /// Cases exactly on a borderline, in numbers that floats hold exactly
    Degenerate,
    /// Very small, very large and very close cases
    Hard,
}

/// Which normal the answer to a ball task gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Normal {
    /// From the contact to the ball's centre
    Contact,
    /// The mean normal of the triangles that are touched
    Surface,
}

/// Everything that decides the cases and their answers.
#[derive(Clone, Copy, Debug)]
pub struct Exam {
    pub task: Task,
    pub seed: u64,
    pub normal: Normal,
    pub up_to: Group,
}

impl Task {
    pub fn has_ball(self) -> bool {
        self >= Self::Face
    }

    /// The forms that an answer may take.
    pub fn answers(self) -> &'static str {
        match self {
            Self::Segments => "`none`, `point x y` or `overlap x y x y`",
            Self::Polygon => "`inside`, `outside` or `boundary`",
            _ => "`1`, or `alpha nx ny nz` for a hit",
        }
    }
}

impl Group {
    pub const ALL: [Self; 3] = [Self::Ordinary, Self::Degenerate, Self::Hard];

    /// What it takes to pass, beyond the groups before.
    pub fn needs(self, task: Task) -> &'static str {
        match (self, task) {
            (Self::Ordinary, _) => "the textbook formulas",
            (Self::Degenerate, Task::Segments) => "ends that count, and a full answer for d = 0",
            (Self::Degenerate, Task::Polygon) => {
                "a boundary test, and a rule for a vertex on the ray"
            }
            (Self::Degenerate, Task::Sweep) => {
                "both rules at every borderline, and each contact counted once"
            }
            (Self::Degenerate, _) => "both rules for a ball that rolls, grazes, or starts touching",
            (Self::Hard, Task::Segments) => "no cut-off, all digits, and fractions for the needles",
            (Self::Hard, Task::Polygon) => "no cut-off, and fractions for the needles",
            (Self::Hard, _) => "64-bit floats, and tolerances that scale with the radius",
        }
    }
}

impl Normal {
    pub fn other(self) -> Self {
        if self == Self::Contact { Self::Surface } else { Self::Contact }
    }
}

/// Writes a value as it is typed on the command line.
fn as_typed(value: &impl ValueEnum, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    value.to_possible_value().map_or(Ok(()), |value| f.pad(value.get_name()))
}

impl fmt::Display for Task {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        as_typed(self, f)
    }
}

impl fmt::Display for Group {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        as_typed(self, f)
    }
}

impl fmt::Display for Normal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        as_typed(self, f)
    }
}
