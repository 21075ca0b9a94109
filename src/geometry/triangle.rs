//! Measurements of a triangle that involve no motion.

use glam::{DVec3, Vec3Swizzles, dvec3};

use super::exact::Reading;

/// Sides that meet at a smaller angle than this cancel too many digits of their cross product.
const SLIVER: f64 = 1e-6;

/// `v` at length 1, also where its squared length would underflow. `None` for the zero vector.
#[inline]
pub(crate) fn unit(v: DVec3) -> Option<DVec3> {
    let largest = v.abs().max_element();
    let scaled = if largest < 1e-100 { v / largest } else { v };
    (largest > 0.0 && largest.is_finite()).then(|| scaled / scaled.length())
}

/// The unit front normal. `None` exactly when the corners lie on one line.
#[inline]
pub(crate) fn normal([a, b, c]: [DVec3; 3]) -> Option<DVec3> {
    let (ab, ac) = (b - a, c - a);
    let cross = ab.cross(ac);
    if cross.abs().max_element() > SLIVER * ab.abs().max_element() * ac.abs().max_element() {
        return unit(cross);
    }
    let exact = |flat: fn(DVec3) -> _| Reading::Binary.cross([a, b].map(flat), [a, c].map(flat));
    unit(dvec3(exact(DVec3::yz), exact(DVec3::zx), exact(DVec3::xy)))
}

/// The three edges, in winding order.
#[inline]
pub(crate) fn edges<T: Copy>([a, b, c]: [T; 3]) -> [[T; 2]; 3] {
    [[a, b], [b, c], [c, a]]
}

/// The direction that lies in the plane, square to an edge, and points into the triangle. It is as
/// long as the edge.
#[inline]
pub(crate) fn inward([from, to]: [DVec3; 2], n: DVec3) -> DVec3 {
    n.cross(to - from)
}

/// The distance from `p` to the nearest point of the triangle with front normal `n`.
pub(crate) fn distance(p: DVec3, corners: [DVec3; 3], n: DVec3) -> f64 {
    let edges = edges(corners);
    if edges.iter().all(|&edge| inward(edge, n).dot(p - edge[0]) > 0.0) {
        return (p - corners[0]).dot(n).abs();
    }
    edges.into_iter().map(|edge| distance_to_edge(p, edge)).fold(f64::INFINITY, f64::min)
}

/// The distance from `p` to the nearest point between two ends.
#[inline]
pub(crate) fn distance_to_edge(p: DVec3, [a, b]: [DVec3; 2]) -> f64 {
    let s = (p - a).dot(b - a) / (b - a).length_squared();
    (p - a - s.clamp(0.0, 1.0) * (b - a)).length()
}
