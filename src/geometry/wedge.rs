//! Telling a wedged ball from one that needs a few bounces to turn round in a corner.
//!
//! Each bounce pushes the ball along a contact normal. In a corner the pushes add up, and carry it
//! out. Between walls that face each other they cancel, and it would bounce on the spot for ever.

use glam::DVec3;

use super::{ball::Motion, bounce::Leg, triangle::unit};

/// Pushes cancel when their sum is less than this fraction of their total strength. No groove that
/// is wider than an eighth of a degree does that.
const CANCELLED: f64 = 1e-3;

/// A ball that has bounced this often on one spot is wedged, whatever its pushes add up to.
const MOST_BOUNCES: u32 = 10_000;

/// A leg that covers more than this share of its path is not stalled, even if it runs so nearly along a
/// wall that it touches the wall all the way.
const STALLED_ALPHA: f64 = 1e-6;

/// The bounces that a ball has made since it last moved.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Pushes {
    count: u32,
    sum: DVec3,
    strength: f64,
}

impl Pushes {
    /// Adds the bounce at the end of a leg, and says whether the ball is now wedged.
    pub(super) fn wedge_after(&mut self, leg: &Leg) -> bool {
        let direction = unit(leg.ball.p1 - leg.ball.p0);
        let (Some(n), Some(direction)) = (leg.sweep.contact_normal, direction) else {
            return false;
        };
        if !leg.is_stalled() {
            *self = Self::default();
        }
        let push = direction.dot(n).abs();
        self.count += 1;
        self.sum += push * n;
        self.strength += push;
        let wedged = self.sum.length() < CANCELLED * self.strength || self.count >= MOST_BOUNCES;

        // An early push that nothing opposes, such as the floor's in a corridor, must not stay in
        // the sum. So the sum starts afresh whenever the count has doubled.
        if self.count > 1 && self.count.is_power_of_two() {
            *self = Self { count: self.count, ..Self::default() };
        }
        wedged
    }
}

impl Leg {
    /// Whether the ball is stopped at once, by something that it was touching when it set out.
    pub(crate) fn is_stalled(&self) -> bool {
        let (ball, alpha) = (Motion::from(self.ball), self.sweep.alpha);
        let gap = |n: DVec3| alpha * ball.v.dot(n).abs();
        alpha <= STALLED_ALPHA
            && self.sweep.contact_normal.is_some_and(|n| gap(n) <= ball.graze_depth([]))
    }
}
