//! OBJ and STL files.

use std::path::Path;

use super::problem::Problem;
use crate::geometry::DVec3;

/// Whether the name is that of a mesh file, in any letter case.
pub fn is_mesh(path: &Path) -> bool {
    path.extension().is_some_and(|e| e.eq_ignore_ascii_case("obj") || e.eq_ignore_ascii_case("stl"))
}

/// Reads the file, and hands its vertices and triangles to `build`.
pub fn read<T>(
    path: &Path,
    _build: impl FnOnce(&[DVec3], &[[u32; 3]]) -> Result<T, Problem>,
) -> Result<T, Problem> {
    Err(Problem::new("mesh files cannot be read", "list the vertices and triangles")
        .in_file(path.display()))
}
