//! Nearest points, and the gap between two capsules or two polygons.

use super::{
    Answer, Problem,
    shapes::{Crossing, ROUNDING, Triangle, cheapest, lowest_at, point_of_segment, share_along},
};
use crate::geometry::{DVec2, DVec3, dvec2};

/// The point of a segment at which a convex `cost` is lowest.
fn search([a, b]: [DVec3; 2], cost: impl Fn(DVec3) -> f64) -> DVec3 {
    a.lerp(b, lowest_at(|share| cost(a.lerp(b, share))))
}

pub fn nearest_on_segment(problem: &Problem) -> Option<Answer> {
    let [a, b, p] = problem.points(["A", "B", "P"]);
    let (share, nearest) = (share_along([a, b], p), search([a, b], |q| q.distance(p)));
    Some(match problem.asked.as_str() {
        "part" => (share * a.distance_squared(b)).into(),
        "s" => share.into(),
        "start?" => (share < ROUNDING).into(),
        "Q" => nearest.truncate().into(),
        "distance" => nearest.distance(p).into(),
        _ => return None,
    })
}

pub fn nearest_on_triangle(problem: &Problem) -> Option<Answer> {
    let [a, b, c, p] = problem.points(["A", "B", "C", "P"]);
    let triangle = Triangle([a, b, c]);
    let nearest_on = |segment| search(segment, |q| q.distance(p));
    let on_edge = || Some(nearest_on(triangle.edges()[problem.index?]));
    // The page uses the normal before it is cut to length 1.
    let side = || Some(triangle.sides(p)[problem.index?] * triangle.area_normal().length());
    // The triangle is cut into slices parallel to BC, and the best slice is searched for too.
    let on_slice = |share| nearest_on([a.lerp(b, share), a.lerp(c, share)]);
    let nearest = || on_slice(lowest_at(|share| on_slice(share).distance(p)));
    Some(match problem.asked.as_str() {
        "F" => triangle.foot(p).into(),
        "side" => side()?.into(),
        "side?" => (side()? > -ROUNDING).into(),
        "R" => on_edge()?.into(),
        "d" => on_edge()?.distance(p).into(),
        "Q" => nearest().into(),
        "distance" => nearest().distance(p).into(),
        _ => return None,
    })
}

pub fn capsules(problem: &Problem) -> Option<Answer> {
    let [a, b, c, d] = problem.points(["A", "B", "C", "D"]);
    let reach = problem.number("r1") + problem.number("r2");
    let distance = |core, p| point_of_segment(core, p).distance(p);
    // The four ends take their turns in this order, each against the other core.
    let turn = || Some([(a, [c, d]), (b, [c, d]), (c, [a, b]), (d, [a, b])][problem.index?]);
    Some(match problem.asked.as_str() {
        "reach" => reach.into(),
        "s" => turn().map(|(end, core)| share_along(core, end))?.into(),
        "distance" => turn().map(|(end, core)| distance(core, end))?.into(),
        "nb" => Crossing::of([a, b, c, d].map(DVec3::truncate)).nb.into(),
        "gap" => {
            let nearest = search([a, b], |p| distance([c, d], p));
            (distance([c, d], nearest) - reach).into()
        }
        _ => return None,
    })
}

pub fn separating_axes(problem: &Problem) -> Option<Answer> {
    let (p, q) = (problem.list("P")?, problem.list("Q")?);
    // Every page that is about one axis is about that of the first edge of P.
    let m = dvec2(p[0].y - p[1].y, p[1].x - p[0].x);
    let axis = m.normalize();
    // Q is clear along a direction once each of its corners has passed each corner of P.
    let push_along = |direction: DVec2| {
        let leads = p.iter().flat_map(|&a| q.iter().map(move |&b| direction.dot(a - b)));
        leads.fold(f64::NEG_INFINITY, f64::max)
    };
    // This tries the directions square to any two corners, and not only those square to the edges.
    let corners = || p.iter().chain(&q);
    let directions = corners().flat_map(|&a| corners().map(move |&b| (b - a).perp()));
    let best = cheapest(directions.filter_map(DVec2::try_normalize), |&it| push_along(it))?;
    Some(match problem.asked.as_str() {
        "m" => m.into(),
        "h" => m.dot(*p.get(problem.index?)? - p[0]).into(),
        "gap" => (-push_along(axis)).into(),
        "push" => push_along(axis).min(push_along(-axis)).into(),
        "depth" => push_along(best).into(),
        "out" => (push_along(best) * best).into(),
        _ => return None,
    })
}
