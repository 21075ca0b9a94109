//! The public geometry, held against oracles that work another way.
//!
//! Every random case is seeded, and a failure names its seed. `GEOSTEP_SOAK=100` runs a hundred
//! times as many.

mod bounce;
mod corners;
mod flight;
mod mesh;
mod oracle;
mod polygon;
mod queries;
mod random;
mod seams;
mod segments;
mod shapes;
mod slide;
mod sweep;
mod tree;
mod wedged;
mod wild;
mod worlds;
