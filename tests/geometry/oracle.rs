//! The sweep by bisection, one whole triangle at a time: no planes, no quadratics, no shared lists.
//!
//! The distance from a point on a line to a triangle is convex in t, which is all that this uses.

use geostep::geometry::{Ball, DVec3};

use crate::shapes::Triangle;

/// In a scene a few units wide, a smaller difference than this is an exact tie.
const TIE: f64 = 1e-11;

/// The library may tell a graze from a hit anywhere below this depth.
const CLEAR: f64 = 1e-8;

#[derive(Debug)]
pub struct Answer {
    pub alpha: f64,
    /// The nearest points of the triangles that collide at `alpha`, without repeats.
    pub points: Vec<DVec3>,
    pub overlapping: bool,
}

/// `None` when the scene is too near a graze to have one right answer.
pub fn sweep(triangles: &[Triangle], two_sided: bool, ball: Ball) -> Option<Answer> {
    let v = ball.p1 - ball.p0;
    let mut hits = Vec::new();
    for &triangle @ [a, b, c] in triangles {
        let opposite = |other: &Triangle| [[a, c, b], [c, b, a], [b, a, c]].contains(other);
        let two_sided = two_sided || triangles.iter().any(opposite);
        if !two_sided && v.dot((b - a).cross(c - a).normalize()) > -TIE {
            continue;
        }
        let gap = |t: f64| distance(ball.centre(t), triangle) - ball.radius;
        let deepest = closest_time(ball, triangle);
        let sinks_by = gap(0.0).min(0.0) - gap(deepest);
        if sinks_by > CLEAR {
            hits.push((bisect(deepest, |t| gap(t) <= 0.0), triangle));
        } else if sinks_by > TIE {
            return None;
        }
    }
    let alpha = hits.iter().map(|&(t, _)| t).fold(1.0, f64::min);
    let mut points: Vec<DVec3> = Vec::new();
    for &(_, triangle) in hits.iter().filter(|(t, _)| t - alpha < TIE) {
        let point = nearest(ball.centre(alpha), triangle);
        if points.iter().all(|other| other.distance(point) > CLEAR) {
            points.push(point);
        }
    }
    let overlapping =
        triangles.iter().any(|&corners| distance(ball.p0, corners) < ball.radius - TIE);
    Some(Answer { alpha, points, overlapping })
}

/// How near the centre comes to any of the triangles.
pub fn clearance(triangles: &[Triangle], ball: Ball) -> f64 {
    let least = |&triangle| distance(ball.centre(closest_time(ball, triangle)), triangle);
    triangles.iter().map(least).fold(f64::INFINITY, f64::min)
}

fn closest_time(ball: Ball, triangle: Triangle) -> f64 {
    let v = ball.p1 - ball.p0;
    bisect(1.0, |t| v.dot(ball.centre(t) - nearest(ball.centre(t), triangle)) >= 0.0)
}

/// The first time from 0 to `high` at which `reached` holds, or `high`.
pub fn bisect(mut high: f64, reached: impl Fn(f64) -> bool) -> f64 {
    let mut low = 0.0;
    if reached(low) {
        return low;
    }
    for _ in 0..48 {
        let middle = (low + high) / 2.0;
        *(if reached(middle) { &mut high } else { &mut low }) = middle;
    }
    high
}

pub fn distance(p: DVec3, triangle: Triangle) -> f64 {
    p.distance(nearest(p, triangle))
}

/// By the region of barycentric coordinates that `p` lies over.
pub fn nearest(p: DVec3, [a, b, c]: Triangle) -> DVec3 {
    let turns = [[a, b, c], [b, c, a], [c, a, b]];
    for [a, b, c] in turns {
        if (p - a).dot(b - a) <= 0.0 && (p - a).dot(c - a) <= 0.0 {
            return a;
        }
    }
    let n = (b - a).cross(c - a);
    let weights = turns.map(|[_, b, c]| (b - p).cross(c - p).dot(n) / n.length_squared());
    for ([_, b, c], weight) in turns.into_iter().zip(weights) {
        let s = (p - b).dot(c - b) / (c - b).length_squared();
        if weight <= 0.0 && (0.0..=1.0).contains(&s) {
            return b.lerp(c, s);
        }
    }
    a + weights[1] * (b - a) + weights[2] * (c - a)
}
