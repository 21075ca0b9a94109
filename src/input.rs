//! Files and typed text → checked inputs, each with a name.

mod case;
mod conventions;
mod defects;
pub mod field;
pub mod file;
mod foreign;
mod inputs;
pub mod limits;
pub mod list;
pub mod mesh_file;
pub mod node;
pub mod problem;
mod quantity;
pub mod save;
mod scan;
pub mod signals;
pub mod source;
pub mod surface;
pub mod text;
pub mod watch;

pub use conventions::{Conventions, Up};
pub use defects::{Defect, DefectKind, NearDefect};
pub use field::{Field, Form, Input, Rows};
pub use inputs::Inputs;
pub use quantity::Quantity;
pub use surface::Surface;
