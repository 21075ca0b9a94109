//! A list, strip or fan of triangles, counted and then put in its place.

use glam::DMat4;
use gltf::json::{
    mesh::{Mode, Semantic},
    validation::Checked::{Invalid, Valid},
};

use super::{accessor::Accessors, damaged, document::Document, item};
use crate::{
    geometry::DVec3,
    input::{limits, problem::Problem},
};

#[derive(Clone)]
pub(super) struct Primitive {
    /// How many it has, which is at least one.
    pub triangles: usize,
    topology: Topology,
    /// The index of the accessor that holds its positions.
    positions: usize,
    /// The index of the accessor that holds its indices, if it has one.
    indices: Option<usize>,
}

#[derive(Clone, Copy, PartialEq)]
enum Topology {
    List,
    Strip,
    Fan,
}

impl Primitive {
    /// The primitives of a mesh, without those that have no triangles.
    pub fn all(document: &Document, mesh: usize) -> Result<Vec<Self>, Problem> {
        let mut all = Vec::new();
        for written in &document.meshes[mesh].primitives {
            let Some(positions) = written.attributes.get(&Valid(Semantic::Positions)) else {
                continue;
            };
            let (positions, indices) = (positions.value(), written.indices.map(|it| it.value()));
            let corners = item(&document.accessors, "accessor", indices.unwrap_or(positions))?;
            let corners = usize::try_from(corners.count.0).unwrap_or(usize::MAX);
            let (topology, triangles) = match written.mode {
                Valid(Mode::Triangles) => (Topology::List, corners.div_ceil(3)),
                Valid(Mode::TriangleStrip) => (Topology::Strip, corners.saturating_sub(2)),
                Valid(Mode::TriangleFan) => (Topology::Fan, corners.saturating_sub(2)),
                Valid(Mode::Points | Mode::Lines | Mode::LineLoop | Mode::LineStrip) => continue,
                Invalid => return Err(damaged(format!("mesh {mesh} has an unknown mode"))),
            };
            limits::triangles(triangles)?;
            if topology == Topology::List && corners % 3 != 0 {
                let message = format!(
                    "mesh {mesh} has {corners} corners, which is not three for each triangle"
                );
                return Err(damaged(message));
            }
            if triangles > 0 {
                all.push(Self { triangles, topology, positions, indices });
            }
        }
        Ok(all)
    }

    /// Adds three `vertices` for each triangle, so the cost never depends on positions that are not
    /// used.
    pub fn place(
        &self,
        accessors: &mut Accessors<'_>,
        transform: DMat4,
        vertices: &mut Vec<DVec3>,
    ) -> Result<(), Problem> {
        let positions = accessors.positions(self.positions)?;
        let indices = self.indices.map(|indices| accessors.indices(indices)).transpose()?;
        let is_mirrored = transform.determinant() < 0.0;
        for triangle in 0..self.triangles {
            let [a, b, c] = self.corners(triangle);
            // A mirror reverses the winding, and the front has to stay the front.
            for corner in if is_mirrored { [a, c, b] } else { [a, b, c] } {
                let vertex = indices.map_or(corner, |indices| indices.index(corner));
                let point = positions.point(vertex).ok_or_else(|| {
                    damaged(format!("accessor {} has no vertex {vertex}", self.positions))
                })?;
                let placed = (transform * point.extend(1.0)).truncate();
                let [x, y, z] = placed.to_array().map(limits::coordinate);
                vertices.push(DVec3::new(x?, y?, z?));
            }
        }
        Ok(())
    }

    fn corners(&self, i: usize) -> [usize; 3] {
        match self.topology {
            // Every other triangle of a strip runs the opposite way, and is turned back.
            Topology::Strip => [i, i + 1 + i % 2, i + 2 - i % 2],
            Topology::Fan => [i + 1, i + 2, 0],
            Topology::List => [3 * i, 3 * i + 1, 3 * i + 2],
        }
    }
}
