//! A ray against a mesh.

use glam::DVec3;

use super::{mesh::PackedFace, tolerance::rounding, tree::Tree, triangle};

/// A picture casts a great many rays, so each gives up after testing this many faces. Only a mesh with
/// a heap of faces in one place needs more.
const MOST_FACES: usize = 2000;

/// Where a ray meets a mesh.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RayHit {
    /// How many times the ray's direction it is from its origin.
    pub t: f64,
    /// Where it is.
    pub point: DVec3,
    /// The unit normal of the triangle.
    pub normal: DVec3,
    /// The triangle's index among those that were given.
    pub triangle: usize,
}

impl Tree {
    /// The first front that a ray meets. It passes through backs, as a ball does, but through no seam.
    pub fn cast_ray(&self, origin: DVec3, direction: DVec3) -> Option<RayHit> {
        let mut first: Option<(f64, u32)> = None;
        self.along_ray(origin, direction, |packed| {
            if direction.dot(packed.n) < 0.0
                && let Some(t) = packed.meets(origin, direction)
                && first.is_none_or(|first| (t, packed.index) < first)
            {
                first = Some((t, packed.index));
            }
            first.map_or(f64::INFINITY, |(t, _)| t)
        });
        first.map(|(t, face)| {
            let face = self.mesh().faces()[face as usize];
            let (point, triangle) = (origin + t * direction, face.triangle as usize);
            RayHit { t, point, normal: face.n, triangle }
        })
    }

    /// For a picture: the first face that a ray meets from the front, or failing that from behind,
    /// and how many times `direction` away it is.
    pub(crate) fn cast_for_picture(&self, origin: DVec3, direction: DVec3) -> Option<(usize, f64)> {
        let (mut front, mut back, mut faces) = (None, None, 0);
        self.along_ray(origin, direction, |packed| {
            let first = if direction.dot(packed.n) < 0.0 { &mut front } else { &mut back };
            let is_sooner = |&t: &f64| first.is_none_or(|(_, first)| t < first);
            if let Some(t) = packed.meets(origin, direction).filter(is_sooner) {
                *first = Some((packed.index as usize, t));
            }
            faces += 1;
            let deadline = front.map_or(f64::INFINITY, |(_, t)| t);
            if faces < MOST_FACES { deadline } else { f64::NEG_INFINITY }
        });
        front.or(back)
    }
}

impl PackedFace {
    /// When a ray meets the face, from either side. Each edge is allowed its rounding error, so that
    /// a ray at a seam meets at least one of the two faces.
    #[inline]
    fn meets(&self, origin: DVec3, direction: DVec3) -> Option<f64> {
        let Self { corners: corners @ [a, b, c], n, .. } = *self;
        let t = (a - origin).dot(n) / direction.dot(n);
        let (point, rounding_error) = (origin + t * direction, rounding([origin, a, b, c]));
        let is_within = |edge: [DVec3; 2]| {
            let inward = triangle::inward(edge, n);
            inward.dot(point - edge[0]) >= -rounding_error * inward.abs().element_sum()
        };
        let is_ahead = (0.0..f64::INFINITY).contains(&t);
        // Adding 0 turns a time of −0 into 0.
        (is_ahead && triangle::edges(corners).into_iter().all(is_within)).then_some(t + 0.0)
    }
}
