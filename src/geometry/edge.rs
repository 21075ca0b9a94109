//! The edge test. Seen down its length an edge is a point, so this is the vertex test in 2D.

use glam::DVec3;

use super::{
    ball::{Ball, Miss, Motion, Touch},
    event::Event,
    observer::Observer,
    quadratic,
    tolerance::Window,
    triangle::unit,
};

/// When the ball collides with an edge, between its `ends`.
///
/// `normals` are the unit front normals of the triangles that hold the edge; the ball must move
/// toward one of them. With none, the edge stops a ball from every direction.
pub fn edge_test(ball: Ball, ends: [DVec3; 2], normals: &[DVec3]) -> Result<Touch, Miss> {
    run(&ball.into(), ends, normals.iter().copied(), normals.is_empty(), &mut ())
}

#[inline]
pub(crate) fn run(
    ball: &Motion,
    ends @ [from, to]: [DVec3; 2],
    normals: impl IntoIterator<Item = DVec3>,
    two_sided: bool,
    observer: &mut impl Observer<Event>,
) -> Result<Touch, Miss> {
    ball.toward_any(normals, two_sided, observer)?;

    // Moving along the edge changes no distance from its line, so that part is taken out.
    let (edge, w) = (to - from, ball.p0 - from);
    let length_squared = edge.length_squared();
    if length_squared == 0.0 {
        return Err(Miss::BeyondEnd);
    }
    let (s_rate, s_start) = (ball.v.dot(edge) / length_squared, w.dot(edge) / length_squared);
    let (v, w) = (ball.v - s_rate * edge, w - s_start * edge);
    observer.see(Event::Project { e: edge.normalize(), v, w });
    if v.length_squared() <= ball.parallel_limit * ball.parallel_limit {
        return Err(Miss::AlongEdge);
    }

    let graze_depth = ball.graze_depth(ends);
    let entry = quadratic::entry(v, w, ball.r, graze_depth, observer)?;

    // That was the endless line. The edge is the part from s = 0 to s = 1.
    let place = |t: f64| s_start + t * s_rate;
    let s = place(entry.t);
    observer.see(Event::Between { s, centre: ball.centre(entry.t) });
    let rounding_error = ball.rounding_error(ends) / length_squared.sqrt();
    let t = Window::new(entry.t, entry.time_at_depth(2.0 * graze_depth))
        .keep(s + rounding_error, s_rate)
        .keep(1.0 - s + rounding_error, -s_rate)
        .first()
        .ok_or(Miss::BeyondEnd)?;

    let point = from.lerp(to, place(t).clamp(0.0, 1.0));
    let normal = unit(w + t * v).ok_or(Miss::Leaving)?;
    Ok(Touch { t, point, normal })
}
