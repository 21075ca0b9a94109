//! OBJ and STL files, as exporters write them.
//!
//! The usual crates do not fit. `tobj` refuses continued lines and fills concave polygons, `stl_io`
//! stops silently after the first solid, and neither says where in a file a fault is.

mod census;
mod obj;
mod polygon;
pub mod progress;
mod skipped;
mod stl;
#[cfg(test)]
mod tests;
mod words;

use std::{io::Read, path::Path};

use self::words::Words;
use super::{
    file,
    foreign::{self, Wanted},
    limits,
    problem::Problem,
};
use crate::geometry::DVec3;

/// A mesh as its file gives it: nothing is welded or dropped yet.
#[derive(Debug, Default, PartialEq)]
struct Lists {
    vertices: Vec<DVec3>,
    triangles: Vec<[u32; 3]>,
    /// A warning for each kind of thing that was left out, with its place in the file.
    skipped: Vec<Problem>,
}

/// Whether the name is that of a mesh file, in any letter case.
pub fn is_mesh(path: &Path) -> bool {
    has_extension(path, "obj") || has_extension(path, "stl")
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

/// Reads the file, and hands its vertices and triangles to `build`. A slow load shows its progress.
/// The result comes with the warnings about what was skipped.
pub fn read<T>(
    path: &Path,
    build: impl FnOnce(Vec<DVec3>, Vec<[u32; 3]>) -> Result<T, Problem>,
) -> Result<(T, Vec<Problem>), Problem> {
    let attempt = || {
        let (mut file, size) = file::open(path, limits::MESH_BYTES)?;
        if !is_mesh(path) {
            let help = "export it as one of these, with a name that ends in .obj or .stl";
            return Err(Problem::new("only OBJ and STL meshes can be read", help));
        }
        census::check(path, &mut file, size)?;
        progress::shown_if_slow(path, size, |bar| {
            let lists = parse(path, bar.wrap_read(file.take(size)), size)?;
            bar.set_prefix("indexing");
            Ok((build(lists.vertices, lists.triangles)?, lists.skipped))
        })
    };
    attempt().map_err(|problem| {
        foreign::file(path, Wanted::Mesh).unwrap_or(problem).or_in_file(path.display())
    })
}

fn parse(path: &Path, reader: impl Read, size: u64) -> Result<Lists, Problem> {
    let again = "export the mesh again, with its faces";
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
