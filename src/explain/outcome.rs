//! The answer of a run.

use super::Value;

#[derive(Clone, Debug, Default)]
pub struct Outcome {
    /// The answer in a sentence. Names are in `backticks`.
    pub summary: String,
    pub values: Vec<Value>,
    /// What might surprise, and why it is so.
    pub notes: Vec<String>,
    /// Whether something was gone through without a stop. The notes say what and why.
    pub passes_through: bool,
}
