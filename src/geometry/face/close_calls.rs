//! The face test's comparisons, with the room that rounding needs. Each says what it is on paper.

use glam::DVec3;

use crate::geometry::{
    ball::Motion,
    bounds::Bounds,
    tolerance::{GrazingTimes, PAST_GRAZING},
    triangle,
};

/// A contact that is really on the triangle lies within this many rounding errors of the box around
/// it: one each for the centre, the height, the normal and the edge's own allowance.
const CONTACT_ERRORS: f64 = 4.0;

/// One ball and one triangle.
pub(super) struct CloseCalls<'a> {
    ball: &'a Motion,
    corners: [DVec3; 3],
    n: DVec3,
    rounding_error: f64,
}

impl<'a> CloseCalls<'a> {
    #[inline]
    pub(super) fn new(ball: &'a Motion, corners: [DVec3; 3], n: DVec3) -> Self {
        Self { ball, corners, n, rounding_error: ball.rounding_error(corners) }
    }

    /// On paper, `v·n = 0`. Here the path comes down by less than a rounding error while it crosses
    /// the whole triangle.
    ///
    /// Rounded corners tilt a small triangle, and a long path magnifies the tilt into a `v·n` that
    /// would stop a rolling ball. If the path really does come down, an edge stops it.
    #[inline]
    pub(super) fn is_level_with_path(&self) -> bool {
        let ([a, b, c], v, n) = (self.corners, self.ball.v, self.n);
        let (ab, ac, bc, sideways) = (b - a, c - a, c - b, v.cross(n));
        let spans = DVec3::new(ab.dot(sideways), ac.dot(sideways), bc.dot(sideways));
        let (width, twice_area) = (spans.abs().max_element(), ab.cross(ac).dot(n));
        // The longest crossing takes the time twice_area / width.
        -v.dot(n) * twice_area < self.rounding_error * width
    }

    /// On paper, `dist ≤ 0`. A tiny ball far from the origin can be smaller than the rounding error,
    /// and one that rests on the plane must still count as in front of it.
    #[inline]
    pub(super) fn is_on_or_behind(&self, dist: f64) -> bool {
        dist <= self.rounding_error.min(self.ball.r / 2.0)
    }

    /// On paper, `t ≥ 1`: the gap has not closed by the end of the path, or closes just then.
    #[inline]
    pub(super) fn is_still_open(&self, gap_at_end: f64) -> bool {
        gap_at_end >= -self.rounding_error
    }

    /// On paper, `t` if no side is negative. Here a contact that is just outside counts too, if it
    /// slides inside while the ball is still grazing.
    #[inline]
    pub(super) fn first_time_inside(&self, t: f64, sides: [f64; 3]) -> Option<f64> {
        let Self { ball, corners, n, rounding_error } = *self;
        let too_deep = t + PAST_GRAZING * ball.graze_depth(corners) / -ball.v.dot(n);
        let mut times = GrazingTimes::new(t, too_deep);
        for (side, edge) in sides.into_iter().zip(triangle::edges(corners)) {
            // A side is a length times that of `inward`, so its allowance is too.
            let inward = triangle::inward(edge, n);
            let allowance = rounding_error * inward.abs().element_sum();
            times = times.while_not_negative(side + allowance, inward.dot(ball.v));
        }
        times.first()
    }

    /// On paper, never. Moving each edge out by its allowance stretches the tip of a needle-thin
    /// triangle far beyond the real one, and this cuts the false tip off.
    #[inline]
    pub(super) fn is_past_a_tip(&self, contact: DVec3) -> bool {
        !Bounds::around(self.corners).grown(CONTACT_ERRORS * self.rounding_error).contains(contact)
    }
}
