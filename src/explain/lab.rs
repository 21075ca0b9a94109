//! One scene run many ways: in each arithmetic, or with one point in many places.

mod comparison;
mod float_map;
mod outcome_map;

pub use comparison::Comparison;
pub use float_map::FloatMap;
pub use outcome_map::{outcomes, tint};
