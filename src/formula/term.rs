//! The values that formulas compute with, and the reasons why a formula may have none.

use std::fmt;

use crate::{
    explain::{Datum, Value},
    input::Quantity,
};

/// The value of a formula.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Term {
    Quantity(Quantity),
    Truth(bool),
}

/// Why a formula has no value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Undefined {
    DividesByZero,
    NegativeRoot,
    Overflow,
    NoSuchAngle,
    EmptyRange,
    Unassigned(&'static str),
    /// The operands' types do not fit. Only a value of [`Type::Any`](super::Type::Any) can cause
    /// this.
    Mismatch,
}

impl Term {
    /// `None` for a word other than `true` and `false`.
    pub fn of(value: &Value) -> Option<Self> {
        match &value.datum {
            Datum::Quantity(quantity) => Some(Self::Quantity(*quantity)),
            Datum::Word(word) => word.parse().ok().map(Self::Truth),
        }
    }

    pub fn named(self, name: &'static str) -> Value {
        match self {
            Self::Quantity(quantity) => Value::new(name, quantity),
            Self::Truth(truth) => Value::word(name, truth),
        }
    }

    pub fn quantity(self) -> Result<Quantity, Undefined> {
        if let Self::Quantity(quantity) = self { Ok(quantity) } else { Err(Undefined::Mismatch) }
    }
}

impl<T: Into<Quantity>> From<T> for Term {
    fn from(quantity: T) -> Self {
        Self::Quantity(quantity.into())
    }
}

impl fmt::Display for Undefined {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::DividesByZero => "it divides by 0",
            Self::NegativeRoot => "it takes the root of a negative number",
            Self::Overflow => "a number in it is too large to hold",
            Self::NoSuchAngle => "no angle has a sine or cosine beyond ±1",
            Self::EmptyRange => "the lower bound of its `clamp` is above the upper",
            Self::Unassigned(name) => return write!(f, "`{name}` has not been worked out"),
            Self::Mismatch => "its values are not of sorts that go together",
        })
    }
}
