//! The functions: their names, and what they take.

use super::types::Type;
use crate::input::{
    problem::Problem,
    text::{brief, nearest},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Function {
    Dot,
    Cross,
    Length,
    Unit,
    Perp,
    Sqrt,
    Abs,
    Sign,
    Floor,
    Min,
    Max,
    Clamp,
    Sin,
    Cos,
    Tan,
    Asin,
    Acos,
    Atan2,
    Degrees,
    Radians,
}

/// Each function with its signature, in the order of the enum. A `u` or `v` stands for a point.
#[rustfmt::skip]
pub const CALLS: [(Function, &str); 20] = [
    (Function::Dot, "dot(u, v)"), (Function::Cross, "cross(u, v)"), (Function::Length, "length(v)"),
    (Function::Unit, "unit(v)"), (Function::Perp, "perp(v)"), (Function::Sqrt, "sqrt(x)"),
    (Function::Abs, "abs(x)"), (Function::Sign, "sign(x)"), (Function::Floor, "floor(x)"),
    (Function::Min, "min(a, b)"), (Function::Max, "max(a, b)"), (Function::Clamp, "clamp(x, lo, hi)"),
    (Function::Sin, "sin(x)"), (Function::Cos, "cos(x)"), (Function::Tan, "tan(x)"),
    (Function::Asin, "asin(x)"), (Function::Acos, "acos(x)"), (Function::Atan2, "atan2(y, x)"),
    (Function::Degrees, "degrees(x)"), (Function::Radians, "radians(x)"),
];

/// The names of functions that other languages have, and how each is written here.
const FOREIGN_NAMES: [(&[&str], &str); 5] = [
    (&["normalize", "normalise", "normalized"], "unit(v)"),
    (&["norm", "len", "magnitude", "mag"], "length(v)"),
    (&["distance", "dist"], "length(b - a)"),
    (&["pow"], "x^y"),
    (&["lerp", "mix"], "a + t * (b - a)"),
];

impl Function {
    pub fn named(name: &str) -> Result<Self, Problem> {
        let names = CALLS.map(|(function, _)| function.name());
        if let Some(at) = names.iter().position(|&known| known == name) {
            return Ok(CALLS[at].0);
        }
        let foreign = FOREIGN_NAMES.iter().find(|(names, _)| names.contains(&name));
        let name = brief(name);
        let help = match (foreign, nearest(&name, &names)) {
            (Some((_, here)), _) => format!("write `{here}`"),
            (None, Some(near)) => format!("did you mean `{near}`?"),
            // So short a name is probably a value's, as in `r(1 + t)`.
            (None, None) if name.chars().count() <= 2 => {
                format!("for a product, write `{name}*(…)`")
            }
            (None, None) => format!("the functions are {}", names.join(", ")),
        };
        Err(Problem::new(format!("there is no function `{name}`"), help))
    }

    pub fn signature(self) -> &'static str {
        CALLS[self as usize].1
    }

    pub fn name(self) -> &'static str {
        self.signature().split('(').next().unwrap_or_default()
    }

    /// Whether it takes so many arguments.
    pub fn takes(self, count: usize) -> bool {
        count == self.signature().split(',').count()
            || count > 2 && matches!(self, Self::Min | Self::Max)
    }

    /// The types that its arguments may have. All of them must have the same one.
    pub fn accepts(self) -> &'static [Type] {
        match self {
            Self::Dot | Self::Cross | Self::Length | Self::Unit => Type::POINTS,
            Self::Perp => &[Type::Point2],
            Self::Min | Self::Max | Self::Clamp => Type::QUANTITIES,
            _ => &[Type::Number],
        }
    }
}
