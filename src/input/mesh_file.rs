//! OBJ and STL files, as exporters write them.
//!
//! The usual crates do not fit. `tobj` refuses continued lines and fills concave polygons, `stl_io`
//! stops silently after the first solid, and neither says where in a file a fault is.

mod obj;
mod polygon;
mod progress;
mod stl;
#[cfg(test)]
mod tests;
mod words;

use std::{io::Read, path::Path};

use self::words::Words;
use super::{file, limits, problem::Problem};
use crate::geometry::DVec3;

/// A mesh as its file gives it: nothing is welded or dropped yet.
#[derive(Debug, Default, PartialEq)]
struct Lists {
    vertices: Vec<DVec3>,
    triangles: Vec<[u32; 3]>,
}

/// Whether the name is that of a mesh file, in any letter case.
pub fn is_mesh(path: &Path) -> bool {
    has_extension(path, "obj") || has_extension(path, "stl")
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

/// Reads the file, and hands its vertices and triangles to `build`. A slow load shows its progress.
pub fn read<T>(
    path: &Path,
    build: impl FnOnce(Vec<DVec3>, Vec<[u32; 3]>) -> Result<T, Problem>,
) -> Result<T, Problem> {
    let (file, size) = file::open(path, limits::MESH_BYTES)?;
    progress::shown_if_slow(path, size, |bar| {
        let Lists { vertices, triangles } = parse(path, bar.wrap_read(file.take(size)), size)?;
        bar.set_prefix("indexing");
        build(vertices, triangles)
    })
    .map_err(
        |problem| if problem.place.is_some() { problem } else { problem.in_file(path.display()) },
    )
}

fn parse(path: &Path, reader: impl Read, size: u64) -> Result<Lists, Problem> {
    let again = "export the mesh again, with its faces";
    if !is_mesh(path) {
        let help = "export it as one of these, with a name that ends in .obj or .stl";
        return Err(Problem::new("only OBJ and STL meshes can be read", help));
    }
    if size == 0 {
        return Err(Problem::new("the file is empty", again));
    }
    let lists = if has_extension(path, "obj") {
        obj::read(Words::new(path, reader))?
    } else {
        stl::read(path, reader, size)?
    };
    if lists.triangles.is_empty() {
        return Err(Problem::new("the file has no faces", again));
    }
    Ok(lists)
}
