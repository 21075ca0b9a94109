//! The edge test. Seen down its length an edge is a point, so this is the vertex test in 2D.

use glam::DVec3;

use super::{
    ball::{Ball, Miss, Motion, Touch},
    event::Event,
    observer::Observer,
    quadratic,
    tolerance::{GrazingTimes, PAST_GRAZING},
    triangle::unit,
};

/// When the ball collides with an edge, between its `ends`.
///
/// `normals` are the unit front normals of the triangles that hold the edge; the ball must move
/// toward one of them. With none, the edge stops a ball from every direction.
pub fn edge_test(ball: Ball, ends: [DVec3; 2], normals: &[DVec3]) -> Result<Touch, Miss> {
    run(&ball.into(), ends, normals.iter().copied(), normals.is_empty(), &mut ())
}

/// The four stages of the lesson.
#[inline]
pub(crate) fn run(
    ball: &Motion,
    ends @ [from, to]: [DVec3; 2],
    normals: impl IntoIterator<Item = DVec3>,
    two_sided: bool,
    observer: &mut impl Observer<Event>,
) -> Result<Touch, Miss> {
    // 1. Facing: the ball must move toward the front of a triangle that holds the edge.
    ball.toward_any(normals, two_sided, observer)?;

    // 2. Flatten: moving along the edge changes no distance from its line, so that part is
    // taken out. What is left, `flat_v` and `flat_w`, is the lesson's v' and w'. `s` says where
    // along the edge the centre is, from 0 at one end to 1 at the other.
    let (edge, w) = (to - from, ball.p0 - from);
    let length_squared = edge.length_squared();
    if length_squared == 0.0 {
        return Err(Miss::BeyondEnd);
    }
    let (s_rate, s_start) = (ball.v.dot(edge) / length_squared, w.dot(edge) / length_squared);
    let (flat_v, flat_w) = (ball.v - s_rate * edge, w - s_start * edge);
    observer.see(Event::Project { e: edge.normalize(), v: flat_v, w: flat_w });
    if flat_v.length_squared() <= ball.parallel_limit * ball.parallel_limit {
        return Err(Miss::AlongEdge);
    }

    // 3. Time: when is the flattened centre r away from the point that the edge has become?
    let graze_depth = ball.graze_depth(ends);
    let entry = quadratic::entry(flat_v, flat_w, ball.r, graze_depth, observer)?;

    // 4. Between: that was the endless line, and the edge is only the part from s = 0 to s = 1.
    let place = |t: f64| s_start + t * s_rate;
    let s = place(entry.t);
    observer.see(Event::Between { s, centre: ball.centre(entry.t) });
    // On paper the answer is `entry.t` if 0 ≤ s ≤ 1. Here a contact that is just beyond an end counts
    // too, if it slides onto the edge while the ball is still grazing.
    let allowance = ball.rounding_error(ends) / length_squared.sqrt();
    let t = GrazingTimes::new(entry.t, entry.time_at_depth(PAST_GRAZING * graze_depth))
        .while_not_negative(s + allowance, s_rate)
        .while_not_negative(1.0 - s + allowance, -s_rate)
        .first()
        .ok_or(Miss::BeyondEnd)?;

    let point = from.lerp(to, place(t).clamp(0.0, 1.0));
    let normal = unit(flat_w + t * flat_v).ok_or(Miss::Leaving)?;
    Ok(Touch { t, point, normal })
}
