//! OBJ, STL and glTF files, as exporters write them.
//!
//! The usual crates for the first two do not fit. `tobj` refuses continued lines and fills concave polygons, `stl_io`
//! stops silently after the first solid, and neither says where in a file a fault is.

mod census;
mod gltf;
mod obj;
mod places;
mod polygon;
pub mod progress;
mod skipped;
mod stl;
#[cfg(test)]
mod tests;
mod words;

use std::{
    io::Read,
    path::{Path, PathBuf},
};

pub use self::places::Places;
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
    places: Places,
    companions: Vec<PathBuf>,
}

/// What a file tells besides its triangles.
#[derive(Debug, Default)]
pub struct Details {
    /// The warnings about what was left out.
    pub skipped: Vec<Problem>,
    pub places: Places,
    /// The other files that were read for it, which are a glTF file's buffers.
    pub companions: Vec<PathBuf>,
}

/// Whether the name is that of a mesh file, in any letter case.
pub fn is_mesh(path: &Path) -> bool {
    has_extension(path, "obj") || has_extension(path, "stl") || is_gltf(path)
}

pub(super) fn is_gltf(path: &Path) -> bool {
    has_extension(path, "gltf") || has_extension(path, "glb")
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

/// Reads the file, and hands its vertices and triangles to `build`. A slow load shows its progress.
pub fn read<T>(
    path: &Path,
    build: impl FnOnce(Vec<DVec3>, Vec<[u32; 3]>) -> Result<T, Problem>,
) -> Result<(T, Details), Problem> {
    let attempt = || {
        let (mut file, size) = file::open(path, limits::MESH_BYTES)?;
        if !is_mesh(path) {
            let help =
                "export it as one of these, with a name that ends in .obj, .stl, .gltf or .glb";
            return Err(Problem::new("only OBJ, STL and glTF meshes can be read", help));
        }
        census::check(path, &mut file, size)?;
        progress::shown_if_slow(path, size, |bar| {
            let Lists { vertices, triangles, skipped, places, companions } =
                parse(path, bar.wrap_read(file.take(size)), size)?;
            bar.set_prefix("indexing");
            Ok((build(vertices, triangles)?, Details { skipped, places, companions }))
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
    } else if is_gltf(path) {
        gltf::read(path, &file::read_from(reader, path, limits::MESH_BYTES)?)?
    } else {
        stl::read(path, reader, size)?
    };
    if lists.triangles.is_empty() {
        return Err(Problem::new("the file has no faces", again));
    }
    Ok(lists)
}
