//! The face test: when does the ball reach the plane, and is that inside the triangle?

mod close_calls;

use glam::DVec3;

use self::close_calls::CloseCalls;
use super::{
    ball::{Ball, Miss, Motion, Touch},
    event::Event,
    observer::Observer,
    triangle,
};

/// When the ball collides with the flat part of a triangle, whose front is the side from which
/// `corners` run counter-clockwise. A triangle with no area has no inside.
pub fn face_test(ball: Ball, corners: [DVec3; 3]) -> Result<Touch, Miss> {
    let n = triangle::normal(corners).ok_or(Miss::Outside)?;
    run(&ball.into(), corners, n, &mut ())
}

/// The five stages of the lesson. Each comparison that rounding could tip is in [`CloseCalls`].
#[inline]
pub(crate) fn run(
    ball: &Motion,
    corners: [DVec3; 3],
    n: DVec3,
    observer: &mut impl Observer<Event>,
) -> Result<Touch, Miss> {
    observer.see(Event::Normal { n });

    // 1. Facing: only a ball that moves toward the front can hit it.
    let v_dot_n = ball.v.dot(n);
    observer.see(Event::Facing { v_dot_n });
    ball.toward(v_dot_n)?;
    let close_calls = CloseCalls::new(ball, corners, n);
    if close_calls.is_level_with_path() {
        return Err(Miss::Parallel);
    }

    // 2. Distance: a centre that is on or past the plane moves away from it.
    let dist = (ball.p0 - corners[0]).dot(n);
    observer.see(Event::Distance { dist });
    if close_calls.is_on_or_behind(dist) {
        return Err(Miss::Behind);
    }

    // 3. Time: the gap shrinks by −v·n over the whole path. A sunk ball touches at once.
    let gap = dist - ball.r;
    let t = gap / -v_dot_n;
    observer.see(Event::Time { t });
    if close_calls.is_still_open(gap + v_dot_n) {
        return Err(Miss::FallsShort);
    }
    let t = t.max(0.0);

    // 4. Contact: the point of the plane that is straight below the centre.
    let below_centre = |t: f64| ball.centre(t) - (dist + t * v_dot_n) * n;
    let contact = below_centre(t);
    observer.see(Event::Contact { centre: ball.centre(t), contact });

    // 5. Inside: the contact is on the inner side of all three edges, or on one of them.
    let side = |edge: [DVec3; 2]| triangle::inward(edge, n).dot(contact - edge[0]);
    let sides = triangle::edges(corners).map(side);
    observer.see(Event::Inside { sides });
    let t = close_calls.first_time_inside(t, sides).ok_or(Miss::Outside)?;
    let point = below_centre(t);
    if close_calls.is_past_a_tip(point) {
        return Err(Miss::Outside);
    }
    Ok(Touch { t, point, normal: n })
}
