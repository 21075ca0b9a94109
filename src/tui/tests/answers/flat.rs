//! Vectors, pairs of segments and polygons.

use super::{
    Answer, Problem,
    shapes::{Crossing, ROUNDING, SAME_POINT, determinant, offset_from_line},
};
use crate::geometry::{DVec2, dvec2};

pub const ENDS: [&str; 4] = ["p1", "p2", "p3", "p4"];

/// The two products come from the lengths and the angle, not from the coordinates.
pub fn vectors(problem: &Problem) -> Option<Answer> {
    let [u, w] = problem.flat_points(["u", "w"]);
    let (lengths, angle) = (u.length() * w.length(), w.y.atan2(w.x) - u.y.atan2(u.x));
    Some(match problem.asked.as_str() {
        "length" => u.x.hypot(u.y).into(),
        "difference" => (w - u).into(),
        "dot" => (lengths * angle.cos()).into(),
        "cross" => (lengths * angle.sin()).into(),
        "gap" => {
            offset_from_line(problem.points(["u", "w"]), problem.point("post")).length().into()
        }
        _ => return None,
    })
}

pub fn segments(problem: &Problem) -> Option<Answer> {
    let ends @ [_, _, p3, p4] = problem.flat_points(ENDS);
    let crossing = Crossing::of(ends);
    Some(match problem.asked.as_str() {
        "d" => crossing.d.into(),
        "na" => crossing.na.into(),
        "nb" => crossing.nb.into(),
        "fractions" => dvec2(crossing.na, crossing.nb).into(),
        // The lesson walks along a, so this walks along b.
        "p0" => p3.lerp(p4, crossing.nb).into(),
        "na_range?" => crossing.is_on_a().into(),
        "nb_range?" => crossing.is_on_b().into(),
        "position" if crossing.d != 0.0 => Answer::Word(position(&crossing)),
        _ => return None,
    })
}

fn position(crossing: &Crossing) -> &'static str {
    let at_ends = [crossing.na, crossing.nb].map(|share| share == 0.0 || share == 1.0);
    match ([crossing.is_on_a(), crossing.is_on_b()], at_ends) {
        ([false, false], _) => "outside_both",
        ([false, true] | [true, false], _) => "outside_one",
        (_, [true, true]) => "shared_endpoint",
        (_, [false, false]) => "crossing",
        _ => "t_junction",
    }
}

/// If two segments on one line share a stretch, it lies between the middle two of their four ends.
pub fn collinear(problem: &Problem) -> Option<Answer> {
    let mut ends @ [p1, p2, p3, p4] = problem.flat_points(ENDS);
    ends.sort_by(|a, b| a.to_array().partial_cmp(&b.to_array()).unwrap());
    let [first, from, to, last] = ends;
    Some(match problem.asked.as_str() {
        "side" => determinant(p2 - p1, p3 - p1).into(),
        "from" => from.into(),
        "shared" => from.distance(to).into(),
        // They leave a gap only if both together are too short to reach from end to end.
        "overlap?" => (p1.distance(p2) + p3.distance(p4) > first.distance(last) - ROUNDING).into(),
        _ => return None,
    })
}

pub fn polygon(problem: &Problem) -> Option<Answer> {
    let (corners, [query]) = (problem.list("points")?, problem.flat_points(["query"]));
    let edge = |index: usize| [corners[index], corners[(index + 1) % corners.len()]];
    // The ray is lifted by a hair, so that it is clear of every vertex.
    let start = query + ROUNDING * DVec2::Y;
    let with_ray = |[a, b]: [DVec2; 2]| Crossing::of([start, start + DVec2::X, a, b]);
    Some(match problem.asked.as_str() {
        "side" => {
            let [a, b] = edge(problem.index?);
            determinant(a - query, b - query).into()
        }
        "straddle?" => with_ray(edge(problem.index?)).is_on_b().into(),
        "count" => {
            let crossings = (0..corners.len()).map(edge).map(with_ray);
            // An edge that holds the query is not ahead of it.
            crossings.filter(|it| it.is_on_b() && it.na > SAME_POINT).count().into()
        }
        _ => return None,
    })
}
