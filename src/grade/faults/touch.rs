//! What the model of a sweep and the model of its normals share.

use crate::{geometry::DVec3, grade::case::Triangle};

/// A share of the radius that is far above rounding, and far below any gap in a case.
pub const MARGIN: f64 = 1e-7;

/// When and where the ball touches a face, an edge or a vertex.
pub struct Touch {
    pub t: f64,
    pub point: DVec3,
    pub normal: DVec3,
    /// Three for a face, two for an edge, one for a vertex.
    pub corners: Vec<DVec3>,
}

impl Touch {
    pub fn is_on_face(&self) -> bool {
        self.corners.len() == 3
    }

    /// Whether it is on an edge or a vertex of the face or edge with these corners.
    pub fn is_on_rim_of(&self, corners: &[DVec3]) -> bool {
        self.corners.len() < corners.len() && self.corners.iter().all(|p| corners.contains(p))
    }
}

/// The unit normal of a triangle's front, or zero if it has no area.
pub fn front_normal([a, b, c]: Triangle) -> DVec3 {
    (b - a).cross(c - a).normalize_or_zero()
}
