//! Measurements of a triangle that involve no motion.

use glam::{DVec3, Vec3Swizzles, dvec3};

use super::{bounds::Bounds, exact::Radix, tolerance::rounding};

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
    let exact = |flat: fn(DVec3) -> _| Radix::Binary.cross([a, b].map(flat), [a, c].map(flat));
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
    if is_over(p, corners, n) {
        return (p - corners[0]).dot(n).abs();
    }
    edges(corners).into_iter().map(|edge| distance_to_edge(p, edge)).fold(f64::INFINITY, f64::min)
}

/// A part of a triangle. Edge `i` runs from corner `i` to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Region {
    Inside,
    Edge(usize),
    Corner(usize),
}

/// The nearest point to `p` of the triangle with front normal `n`, and the part that it is in.
pub(crate) fn nearest(p: DVec3, corners: [DVec3; 3], n: DVec3) -> (Region, DVec3) {
    let edges = edges(corners);
    if is_over(p, corners, n) {
        return (Region::Inside, p - (p - corners[0]).dot(n) * n);
    }
    let on_edge = |i: usize| {
        let [from, to] = edges[i];
        match (p - from).dot(to - from) / (to - from).length_squared() {
            ..=0.0 => (Region::Corner(i), from),
            1.0.. => (Region::Corner((i + 1) % 3), to),
            s => (Region::Edge(i), from + s * (to - from)),
        }
    };
    let nearer = |a: (Region, DVec3), b: (Region, DVec3)| {
        if b.1.distance_squared(p) < a.1.distance_squared(p) { b } else { a }
    };
    nearer(nearer(on_edge(0), on_edge(1)), on_edge(2))
}

/// Whether `p` is on the inner side of all three edges.
///
/// The edges of a needle-thin triangle lie almost on one line, and rounding can put a point of that
/// line on the inner side of them all, however far it is past the tip. The triangle's box rules that out.
#[inline]
fn is_over(p: DVec3, corners @ [a, b, c]: [DVec3; 3], n: DVec3) -> bool {
    let below = p - (p - a).dot(n) * n;
    edges(corners).iter().all(|&edge| inward(edge, n).dot(p - edge[0]) > 0.0)
        && Bounds::around(corners).grown(rounding([p, a, b, c])).contains(below)
}

/// The distance from `p` to the nearest point between two ends.
#[inline]
pub(crate) fn distance_to_edge(p: DVec3, [a, b]: [DVec3; 2]) -> f64 {
    let s = (p - a).dot(b - a) / (b - a).length_squared();
    (p - a - s.clamp(0.0, 1.0) * (b - a)).length()
}
