//! The face test: when does the ball reach the plane, and is that inside the triangle?

use glam::DVec3;

use super::{
    ball::{Ball, Miss, Motion, Touch},
    bounds::Bounds,
    event::Event,
    observer::Observer,
    tolerance::Window,
    triangle,
};

/// When the ball collides with the flat part of a triangle, whose front is the side from which
/// `corners` run counter-clockwise. A triangle with no area has no inside.
pub fn face_test(ball: Ball, corners: [DVec3; 3]) -> Result<Touch, Miss> {
    let n = triangle::normal(corners).ok_or(Miss::Outside)?;
    run(&ball.into(), corners, n, &mut ())
}

#[inline]
pub(crate) fn run(
    ball: &Motion,
    corners: [DVec3; 3],
    n: DVec3,
    observer: &mut impl Observer<Event>,
) -> Result<Touch, Miss> {
    observer.see(Event::Normal { n });

    let v_dot_n = ball.v.dot(n);
    observer.see(Event::Facing { v_dot_n });
    ball.toward(v_dot_n)?;
    let rounding_error = ball.rounding_error(corners);
    if level_with(ball.v, corners, n, rounding_error) {
        return Err(Miss::Parallel);
    }

    // A centre that is on or past the plane moves away from it.
    let dist = (ball.p0 - corners[0]).dot(n);
    observer.see(Event::Distance { dist });
    if dist <= rounding_error.min(ball.r / 2.0) {
        return Err(Miss::Behind);
    }

    // The gap, dist − r, shrinks by −v·n over the whole path.
    let gap = dist - ball.r;
    let t = gap / -v_dot_n;
    observer.see(Event::Time { t });
    if gap + v_dot_n >= -rounding_error {
        return Err(Miss::FallsShort);
    }
    let t = t.max(0.0);

    let below_centre = |t: f64| ball.centre(t) - (dist + t * v_dot_n) * n;
    let contact = below_centre(t);
    observer.see(Event::Contact { centre: ball.centre(t), contact });

    // Inside is on the inner side of all three edges, or on one of them.
    let mut window = Window::new(t, t + 2.0 * ball.graze_depth(corners) / -v_dot_n);
    let mut sides = [0.0; 3];
    for (side, edge) in sides.iter_mut().zip(triangle::edges(corners)) {
        let inward = triangle::inward(edge, n);
        *side = inward.dot(contact - edge[0]);
        window =
            window.keep(*side + rounding_error * inward.abs().element_sum(), inward.dot(ball.v));
    }
    observer.see(Event::Inside { sides });
    let t = window.first().ok_or(Miss::Outside)?;

    // Allowing each edge its rounding_error would stretch the tip of a needle-thin triangle far beyond it.
    let point = below_centre(t);
    if !Bounds::around(corners).grown(4.0 * rounding_error).contains(point) {
        return Err(Miss::Outside);
    }
    Ok(Touch { t, point, normal: n })
}

/// Whether the path comes down by less than `rounding_error` while it crosses the whole triangle.
///
/// Rounded corners tilt a small triangle, and a long path magnifies the tilt into a `v·n` that
/// would stop a rolling ball. If the path really does come down, an edge stops it.
#[inline]
fn level_with(v: DVec3, [a, b, c]: [DVec3; 3], n: DVec3, rounding_error: f64) -> bool {
    let (ab, ac, sideways) = (b - a, c - a, v.cross(n));
    let width =
        DVec3::new(ab.dot(sideways), ac.dot(sideways), (c - b).dot(sideways)).abs().max_element();
    // The longest crossing takes the time 2·area / width.
    -v.dot(n) * ab.cross(ac).dot(n) < rounding_error * width
}
