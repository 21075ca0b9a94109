//! A path of several legs: sweep, reflect what is left, and sweep again.

use glam::DVec3;

use super::{ball::Ball, sweep::Sweep, tree::Tree, wedge::Pushes};

/// One straight part of a path that bounces or slides.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Leg {
    /// Where the ball set out from, and for.
    pub ball: Ball,
    /// How far it got.
    pub sweep: Sweep,
    /// Whether the path ends here, though it hit something: each bounce would only turn the ball into
    /// another contact, or a slide has run out of legs or of ways to go on.
    pub wedged: bool,
}

impl Leg {
    /// Where the centre is when this leg is over.
    pub fn end(&self) -> DVec3 {
        self.ball.centre(self.sweep.alpha)
    }

    /// What is left of the path, mirrored about the contact normal and damped.
    pub(crate) fn rebound(&self, damping: f64) -> Option<DVec3> {
        let n = self.sweep.contact_normal?;
        let v = (1.0 - self.sweep.alpha) * (self.ball.p1 - self.ball.p0);
        Some(damping * (v - 2.0 * v.dot(n) * n))
    }
}

impl Tree {
    /// The legs of a ball that bounces off whatever it hits, keeping the fraction `damping` of the
    /// rest of its path each time.
    ///
    /// They end with the first that hits nothing, or that leaves the ball [`wedged`](Leg::wedged).
    /// A long path in a small room has a great many: take `n + 1` of them to allow `n` bounces.
    pub fn bounce(&self, ball: Ball, damping: f64) -> impl Iterator<Item = Leg> {
        let (mut next, mut pushes) = (Some(ball), Pushes::default());
        std::iter::from_fn(move || {
            let ball = next?;
            let mut leg = Leg { ball, sweep: self.sweep(ball), wedged: false };
            leg.wedged = pushes.wedge_after(&leg);
            let rebound = leg.rebound(damping).filter(|_| !leg.wedged);
            next = rebound.map(|v| Ball::new(leg.end(), leg.end() + v, ball.radius));
            Some(leg)
        })
    }
}
