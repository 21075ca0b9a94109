//! A mesh's defects, in words.

mod near;

pub use self::near::NearDefect;
use super::{Surface, problem::Problem, text::count};
use crate::geometry::{DVec3, Feature};

/// All that breaks collision in one way.
#[derive(Clone, Debug)]
pub struct Defect {
    pub kind: DefectKind,
    /// Each edge at which it shows. There is at least one.
    pub edges: Vec<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum DefectKind {
    OpenEdge,
    FlippedNeighbours,
    /// It has one edge for each closed surface.
    InsideOut,
    CrowdedEdge,
}

impl Defect {
    /// Reads like "3 open edges".
    pub fn counted(&self) -> String {
        let many = |noun| count(self.edges.len(), noun);
        match self.kind {
            DefectKind::OpenEdge => many("open edge"),
            DefectKind::FlippedNeighbours => many("edge") + " between flipped neighbours",
            DefectKind::InsideOut => many("closed surface") + " inside out",
            DefectKind::CrowdedEdge => many("edge") + " with more than two faces",
        }
    }

    pub fn help(&self) -> &'static str {
        match self.kind {
            DefectKind::OpenEdge => {
                "a ball can get behind the surface there; close it, or set `two_sided: true`"
            }
            DefectKind::FlippedNeighbours => {
                "one face of each pair looks the wrong way and lets a ball in; recalculate the normals"
            }
            DefectKind::InsideOut => {
                "it holds a ball in but lets one enter; unless it is a room, flip its normals"
            }
            DefectKind::CrowdedEdge => "look for inner walls, or for objects that share an edge",
        }
    }

    /// It names the first in the file.
    pub fn warning(&self, surface: &Surface) -> Problem {
        let first = self.edges[0];
        let spot = surface.spot(first, surface.tree.mesh().ends(first)[0]);
        Problem::new(format!("{}, first at {spot}", self.counted()), self.help()).warning()
    }
}

impl Surface {
    /// Looks over the whole mesh. Dropped triangles are reported on loading.
    pub fn defects(&self) -> &[Defect] {
        self.defects.get_or_init(|| {
            let mesh = self.tree.mesh();
            let found = mesh.defects();
            let rims = found.inside_out.iter().map(|&face| mesh.faces()[face].edges[0] as usize);
            let kinds = [
                (DefectKind::OpenEdge, found.open),
                (DefectKind::FlippedNeighbours, found.flipped),
                (DefectKind::InsideOut, rims.collect()),
                (DefectKind::CrowdedEdge, found.crowded),
            ];
            let kinds = kinds.into_iter().filter(|(_, edges)| !edges.is_empty());
            kinds.map(|(kind, edges)| Defect { kind, edges }).collect()
        })
    }

    /// A point of an edge, with the first face there and its place in the file.
    fn spot(&self, edge: usize, point: DVec3) -> String {
        let face = self.tree.mesh().adjacent_faces(Feature::Edge(edge)).next().unwrap_or(0);
        let [x, y, z] = point.as_vec3().to_array();
        let place = self.place_of_face(face).map(|place| format!(", in {place}"));
        format!("face {face}, near ({x}, {y}, {z}){}", place.unwrap_or_default())
    }
}
