//! The face that is nearest to a ball's centre, and on which side of the surface the centre is.

use std::f64::consts::{PI, TAU};

use glam::DVec3;

use super::{
    ball::Motion,
    mesh::{Feature, Mesh, PackedFace},
    tree::Tree,
    triangle,
};

/// A difference in depth of less than this fraction of the radius blames no face. Levels are stored
/// in f32 or with a few decimals, so faces that are flush on paper stand a little apart.
pub(crate) const NEGLIGIBLE_DEPTH: f64 = 0.01;

/// Where a ball stands before it moves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Nearest {
    pub face: usize,
    /// From the centre to the nearest point of the face.
    pub distance: f64,
    pub side: Side,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    /// The centre is in front of the surface, or beside its open rim.
    Outside,
    /// The centre is in the face, to within rounding.
    On,
    /// The surface turns its back on the centre.
    Behind,
}

/// One face, measured from the centre.
#[derive(Clone, Copy)]
struct NearFace {
    face: usize,
    distance: f64,
    /// The distance from the face's plane, which is negative behind it.
    height: f64,
}

impl Tree {
    /// `None` for an empty mesh.
    pub(crate) fn nearest(&self, ball: &Motion) -> Option<Nearest> {
        let mesh = self.mesh();
        let margin = NEGLIGIBLE_DEPTH * ball.r + ball.graze_depth([]);
        let measure = |(face, distance)| {
            let PackedFace { corners, n, .. } = mesh.packed_face(face);
            NearFace { face, distance, height: (ball.p0 - corners[0]).dot(n) }
        };
        let near: Vec<_> = self.nearest_faces(ball.p0, margin).into_iter().map(measure).collect();
        let closest = near.iter().min_by(|a, b| a.distance.total_cmp(&b.distance))?;
        let (distance, corners) = (closest.distance, mesh.corners(closest.face));
        let rounding_error = ball.rounding_error(corners);
        let tied = || near.iter().filter(|near| near.distance <= distance + rounding_error);

        // Outside a sharp edge or corner of a solid, the centre is behind some of the planes that
        // meet there. Their heights add up to the true side when each is weighted by its face's
        // angle at the nearest point: this is the angle-weighted pseudonormal.
        let weighted = |near: &NearFace| {
            near.height * angle_at(mesh.corners(near.face), ball.p0, distance + rounding_error)
        };
        let sees_a_back = tied().map(weighted).sum::<f64>() < -TAU * rounding_error;

        // A back does not count if a front is about as near, as that of a two-sided face is. Nor does it
        // count if the centre is not straight behind it, but off to the side of an open rim.
        let is_covered =
            near.iter().any(|near| near.height >= distance - margin.min(distance / 2.0));
        let is_beside_rim = tied().all(|near| distance > ball.graze_depth(corners) - near.height)
            && near.iter().any(|near| to_open_edges(mesh, near.face, ball.p0) <= distance + margin);

        let side = if distance <= rounding_error.min(ball.r / 2.0) {
            Side::On
        } else if sees_a_back && !is_covered && !is_beside_rim {
            Side::Behind
        } else {
            Side::Outside
        };

        // Of the faces that share the nearest point, name the one that shows that side most squarely.
        let squareness =
            |near: &NearFace| if side == Side::Behind { -near.height } else { near.height };
        let NearFace { face, .. } = *tied()
            .max_by(|a, b| squareness(a).total_cmp(&squareness(b)).then(b.face.cmp(&a.face)))?;
        Some(Nearest { face, distance, side })
    }
}

/// A triangle's angle at the corner that is within `reach` of `p`. Along an edge it is half a turn.
fn angle_at([a, b, c]: [DVec3; 3], p: DVec3, reach: f64) -> f64 {
    let corner =
        [[a, b, c], [b, c, a], [c, a, b]].into_iter().find(|[a, ..]| a.distance(p) <= reach);
    corner.map_or(PI, |[a, b, c]| (b - a).cross(c - a).length().atan2((b - a).dot(c - a)))
}

/// The distance from `p` to those edges of a face that no other face holds, or ∞ if there are none.
fn to_open_edges(mesh: &Mesh, face: usize, p: DVec3) -> f64 {
    let edges = mesh.faces()[face].edges.into_iter().map(|edge| edge as usize);
    edges
        .filter(|&edge| mesh.around(Feature::Edge(edge)).len() == 1)
        .map(|edge| triangle::distance_to_edge(p, mesh.ends(edge)))
        .fold(f64::INFINITY, f64::min)
}
