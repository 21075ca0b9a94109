//! A mesh's defects, in words.

use super::{Surface, problem::Problem, text::count};
use crate::geometry::{DVec3, Feature};

/// One kind of thing that breaks collision.
#[derive(Clone, Debug)]
pub struct Defect {
    pub warning: Problem,
    /// Whether it is the rim of a surface that is not closed.
    pub open: bool,
    /// The edges at which it shows, or the first few thousand.
    pub edges: Vec<[DVec3; 2]>,
}

impl Surface {
    /// Looks over the whole mesh. Dropped triangles are reported on loading.
    pub fn defects(&self) -> &[Defect] {
        self.defects.get_or_init(|| self.find_defects())
    }

    fn find_defects(&self) -> Vec<Defect> {
        let mesh = self.tree.mesh();
        let found = mesh.defects();
        let rims = found.inside_out.iter().map(|&face| mesh.faces()[face].edges[0] as usize);
        let kinds = [
            (
                count(found.open.len(), "open edge"),
                "a ball can get behind the surface there; close it, or set `two_sided: true`",
                found.open,
            ),
            (
                count(found.flipped.len(), "edge") + " between flipped neighbours",
                "one face of each pair looks the wrong way and lets a ball in; recalculate the normals",
                found.flipped,
            ),
            (
                count(found.inside_out.len(), "closed surface") + " inside out",
                "it holds a ball in but lets one enter; unless it is a room, flip its normals",
                rims.collect(),
            ),
            (
                count(found.crowded.len(), "edge") + " with more than two faces",
                "look for inner walls, or for objects that share an edge",
                found.crowded,
            ),
        ];
        let describe = |(kind, (what, help, edges)): (usize, (String, &str, Vec<usize>))| {
            let &first = edges.first()?;
            let face = mesh.holders(Feature::Edge(first)).next()?;
            let [x, y, z] = mesh.ends(first)[0].as_vec3().to_array();
            let message = format!("{what}, first at face {face}, near ({x}, {y}, {z})");
            let edges = edges.iter().take(4000).map(|&edge| mesh.ends(edge)).collect();
            Some(Defect { warning: Problem::new(message, help).warning(), open: kind == 0, edges })
        };
        kinds.into_iter().enumerate().filter_map(describe).collect()
    }
}
