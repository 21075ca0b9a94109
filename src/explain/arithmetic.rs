//! The four ways to compute a segments scene.

use std::fmt;

use crate::scene::{Kind, Scene};

/// Which routine runs a segments scene, and on which numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Arithmetic {
    /// Exact, on the numbers as f64 stores them
    #[default]
    Exact,
    /// The textbook routine in f64
    F64,
    /// The textbook routine in f32
    F32,
    /// Exact, on the numbers as they are on paper
    Decimal,
}

impl Arithmetic {
    pub const ALL: [Self; 4] = [Self::Exact, Self::F64, Self::F32, Self::Decimal];

    /// Whether the scene can be run in more than one.
    pub fn matters_for(scene: &Scene) -> bool {
        matches!(scene.kind, Kind::Segments(_))
    }
}

impl fmt::Display for Arithmetic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}
