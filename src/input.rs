//! Files and typed text → checked inputs, each with a name.

mod defects;
pub mod file;
mod foreign;
pub mod limits;
pub mod mesh_file;
pub mod node;
pub mod problem;
mod quantity;
mod scan;
pub mod signals;
pub mod source;
pub mod surface;
pub mod text;

pub use defects::Defect;
pub use quantity::Quantity;
pub use surface::Surface;
