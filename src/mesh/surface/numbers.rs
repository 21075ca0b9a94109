//! The user's own triangles. A mesh numbers its faces, edges and vertices afresh, so each is named
//! together with the triangle that it comes from.

use super::Surface;
use crate::{
    geometry::{DVec3, Feature},
    source::problem::Problem,
};

impl Surface {
    /// The same listed triangles, with the numbers that they have in a level.
    pub fn numbered(self, numbers: Vec<usize>) -> Self {
        Self { numbers: numbers.into(), ..self }
    }

    /// The number by which the user knows the given triangle with this index.
    pub fn number(&self, triangle: usize) -> usize {
        self.numbers.get(triangle).copied().unwrap_or(triangle)
    }

    /// [`Self::number`], unless this is the only triangle and so needs none.
    pub fn telling_number(&self, triangle: usize) -> Option<usize> {
        (self.triangles().len() != 1 || !self.numbers.is_empty()).then(|| self.number(triangle))
    }

    /// "edge 3 of triangle 709", for a feature and the index of a given triangle that holds it. A
    /// face that has its triangle's own number is named alone.
    pub fn name(&self, feature: Feature, triangle: usize) -> String {
        let part = match feature {
            Feature::Face(index) => format!("{} {index}", tr!("face")),
            Feature::Edge(index) => format!("{} {index}", tr!("edge")),
            Feature::Vertex(index) => format!("{} {index}", tr!("vertex")),
        };
        match self.telling_number(triangle).filter(|&it| feature != Feature::Face(it)) {
            Some(number) => tr!("{part} of triangle {number}", part, number),
            None => part,
        }
    }

    /// The index of the first given triangle that holds a feature.
    pub fn triangle_holding(&self, feature: Feature) -> usize {
        let mesh = self.tree.mesh();
        mesh.adjacent_faces(feature).next().map_or(0, |face| mesh.faces()[face].triangle as usize)
    }

    /// The faces that a given triangle has become: two if it is two-sided, and none if it is dropped.
    pub fn faces_of(&self, triangle: usize) -> impl Iterator<Item = usize> {
        let faces = self.tree.mesh().faces().iter().enumerate();
        faces.filter(move |(_, face)| face.triangle as usize == triangle).map(|(index, _)| index)
    }

    pub fn corners_of(&self, triangle: usize) -> Option<[DVec3; 3]> {
        self.tree.mesh().face(self.faces_of(triangle).next()?)
    }

    /// The number of the triangle that the face with these corners comes from.
    pub fn number_at(&self, corners: [DVec3; 3]) -> Option<usize> {
        let mesh = self.tree.mesh();
        let face = (0..mesh.face_count()).find(|&face| mesh.corners(face) == corners)?;
        Some(self.number(self.triangle_holding(Feature::Face(face))))
    }

    /// The index of the triangle with this number, or why that one is never tested.
    pub fn triangle_numbered(&self, number: usize) -> Result<usize, Problem> {
        let mesh = self.tree.mesh();
        let refuse = |message: String, help: &str| Err(Problem::new(message, help));
        let not_in_mesh = tr!("triangle {number} is not in the mesh", number);
        let triangle = match self.numbers.iter().position(|&it| it == number) {
            Some(triangle) => triangle,
            None if self.numbers.is_empty() => number,
            None => {
                return refuse(
                    tr!("triangle {number} is not in this scene", number),
                    tr!("its `numbers` lists those that are"),
                );
            }
        };
        match mesh.faces().iter().map(|face| face.triangle as usize).max() {
            _ if self.faces_of(triangle).next().is_some() => Ok(triangle),
            _ if mesh.zero_area_triangles().contains(&triangle) => refuse(
                tr!("triangle {number} has zero area, and is dropped", number),
                tr!("it stops no ball"),
            ),
            Some(last) if triangle < last => refuse(
                tr!("triangle {number} repeats an earlier one, and is dropped", number),
                tr!("ask about the earlier one"),
            ),
            Some(last) => refuse(
                not_in_mesh,
                &tr!("the last that is not dropped is {number}", number = self.number(last)),
            ),
            None => refuse(not_in_mesh, tr!("it has no triangle with an area")),
        }
    }
}
