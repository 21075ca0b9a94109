//! The types of the values in formulas.

use std::fmt;

use super::term::Term;
use crate::{
    explain::Value,
    input::{Quantity, problem::Problem},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    Number,
    /// A 2D point or vector.
    Point2,
    /// A 3D point or vector.
    Point3,
    /// True or false.
    Truth,
    /// It can be shown, but not computed with.
    Word,
    /// Not known when the file loads. It fits wherever it stands.
    Any,
}

impl Type {
    pub const POINTS: &[Self] = &[Self::Point2, Self::Point3];
    pub const QUANTITIES: &[Self] = &[Self::Number, Self::Point2, Self::Point3];

    pub fn of(term: Term) -> Self {
        match term {
            Term::Quantity(Quantity::Number(_)) => Self::Number,
            Term::Quantity(Quantity::Point2(_)) => Self::Point2,
            Term::Quantity(Quantity::Point3(_)) => Self::Point3,
            Term::Truth(_) => Self::Truth,
        }
    }

    pub fn of_value(value: &Value) -> Self {
        Term::of(value).map_or(Self::Word, Self::of)
    }

    /// The type that both have, if they agree.
    pub fn common(self, other: Self) -> Option<Self> {
        match (self, other) {
            (Self::Any, known) | (known, Self::Any) => Some(known),
            _ => (self == other).then_some(self),
        }
    }

    pub(super) fn is_point(self) -> bool {
        Self::POINTS.contains(&self)
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Number => "a number",
            Self::Point2 => "a 2D point",
            Self::Point3 => "a 3D point",
            Self::Truth => "a test",
            Self::Word => "a word",
            Self::Any => "a value",
        })
    }
}

/// Refuses a type that is not among those `wanted`, with advice on how to get one that is.
pub fn expect(found: Type, wanted: &[Type]) -> Result<(), Problem> {
    if found == Type::Any || wanted.contains(&found) {
        return Ok(());
    }
    let help = match (found, wanted) {
        (Type::Word, _) => {
            "a word can only be shown; a condition compares one as Is(\"name\", \"word\")"
        }
        (_, [Type::Truth]) => "compare it with something, as in `x > 0`",
        (Type::Truth, _) => "write `if … then … else …` to turn it into a value",
        (Type::Number, _) => "write a point as (x, y) or (x, y, z)",
        (_, [Type::Number]) => {
            "use its `length(v)`, its `.x` or `.y`, or `dot(v, v)` for its square"
        }
        (Type::Point2, _) => "write it out as (v.x, v.y, 0)",
        (Type::Point3 | Type::Any, _) => "write it out as (v.x, v.y)",
    };
    let wanted = match wanted {
        [only] => only.to_string(),
        _ if wanted == Type::POINTS => "a point".to_owned(),
        _ => "a number or a point".to_owned(),
    };
    Err(Problem::new(format!("this is {found}, where {wanted} belongs"), help))
}
