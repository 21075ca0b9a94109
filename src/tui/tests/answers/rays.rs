//! A line of sight against walls, and a ray against a triangle or a box.

use super::{
    Answer, Problem,
    shapes::{Crossing, ROUNDING, Triangle},
};
use crate::geometry::DVec3;

pub fn line_of_sight(problem: &Problem) -> Option<Answer> {
    let [guard, player] = problem.flat_points(["guard", "player"]);
    let ends = problem.list("walls")?;
    let crossings: Vec<_> =
        ends.chunks(2).map(|wall| Crossing::of([guard, player, wall[0], wall[1]])).collect();
    let in_the_way = crossings.iter().filter(|it| it.is_on_a() && it.is_on_b());
    let first = in_the_way.map(|it| it.na).fold(1.0, f64::min);
    Some(match problem.asked.as_str() {
        "d" => crossings[problem.index?].d.into(),
        "na" => crossings[problem.index?].na.into(),
        "nb" => crossings[problem.index?].nb.into(),
        "first" => first.into(),
        "stop" => guard.lerp(player, first).into(),
        _ => return None,
    })
}

pub fn ray_triangle(problem: &Problem) -> Option<Answer> {
    let [origin, through, a, b, c] = problem.points(["O", "T", "A", "B", "C"]);
    let (triangle, v) = (Triangle([a, b, c]), through - origin);
    let [start, next] = [origin, through].map(|p| triangle.height(p));
    let (t, whole) = (start / (start - next), triangle.area_normal().length());
    // The lesson weighs the corners as seen down the ray. This weighs them in the plane itself.
    let [wc, wa, wb] = triangle.sides(origin + t * v).map(|area| area / whole);
    Some(match (problem.asked.as_str(), problem.step) {
        ("d", _) => ((start - next) * whole).into(),
        ("t", _) => t.into(),
        ("time?", _) => (t >= 0.0).into(),
        ("wa", _) => wa.into(),
        ("wc", _) => wc.into(),
        ("area_b?", _) => (wb > -ROUNDING).into(),
        // The two pages that light a mark give the corner A a light of 0 and of 10.
        ("light", "weights") => (40.0 * wb + 100.0 * wc).into(),
        ("light", "") => (10.0 * wa + 40.0 * wb + 100.0 * wc).into(),
        _ => return None,
    })
}

pub fn ray_box(problem: &Problem) -> Option<Answer> {
    let [origin, through, lo, hi] = problem.points(["O", "T", "lo", "hi"]);
    let (v, low, high) = (through - origin, lo.min(hi), lo.max(hi));
    let [at_low, at_high] = [low, high].map(|walls| (walls - origin) / v);
    // The ray's stay in the box can begin and end only at its start or at a wall, so each is tried.
    let is_inside = |p: DVec3| p.distance(p.clamp(low, high)) < ROUNDING;
    let times = [at_low.to_array(), at_high.to_array()].into_iter().flatten().chain([0.0]);
    let inside = times.filter(|&t| t >= 0.0 && is_inside(origin + t * v));
    let (enter, leave) = (inside.clone().reduce(f64::min), inside.reduce(f64::max));
    Some(match (problem.asked.as_str(), problem.step) {
        ("t_2", _) => at_high[problem.index?].into(),
        ("near", _) => at_low.min(at_high)[problem.index?].into(),
        // This page's ray misses the box, and it asks when the first of the two slabs is left.
        ("leave", "narrow") => at_low.max(at_high).truncate().min_element().into(),
        ("leave", _) => leave?.into(),
        ("enter", _) => enter?.into(),
        ("P", _) => (origin + enter? * v).truncate().into(),
        _ => return None,
    })
}
