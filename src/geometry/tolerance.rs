//! The two tolerances of the ball tests. Every allowance in them is made of these two.
//!
//! On paper a ball that rolls along a floor touches it and is never stopped. In floats it is a hair
//! above the floor at one moment and a hair below it at the next. [`ROUNDING`] says how large such a
//! hair can be, and [`GRAZE`] how deep a ball may dip into something without hitting it. Three
//! lengths are worked out from them, in `ball.rs`:
//!
//! | length | is | decides |
//! |---|---|---|
//! | `rounding_error` | `ROUNDING` × the largest coordinate | whether a length is 0 |
//! | `graze_depth` | `GRAZE` × the radius, + the rounding error | whether the ball touches or is sunk in |
//! | `parallel_limit` | the same, with the path's length for the radius if that is less | whether the path runs along a surface or into it |

use glam::DVec3;

/// A path that sinks less than this fraction of the radius into an edge or vertex only grazes it.
pub(crate) const GRAZE: f64 = 1e-9;

/// What a handful of operations can lose, as a fraction of the largest coordinate among them.
pub(crate) const ROUNDING: f64 = 16.0 * f64::EPSILON;

/// A ball that is this many graze depths into something is surely not grazing it: one for the graze,
/// and one more so that the tests of two neighbours overlap and leave no gap.
pub(crate) const PAST_GRAZING: f64 = 2.0;

/// How wrong a length computed from these points may be.
#[inline]
pub(crate) fn rounding<const N: usize>(points: [DVec3; N]) -> f64 {
    let largest = points.iter().fold(DVec3::ZERO, |most, p| most.max(p.abs()));
    ROUNDING * largest.max_element()
}

/// The times from a first touch until the ball is too deep to be grazing.
///
/// A ball on a very shallow path can touch a plane just outside the triangle, graze over its edge,
/// and go on sinking. The edge lets it pass, so the face must not: it accepts a contact that comes
/// inside at any of these times. An edge covers for its end vertices in the same way.
#[derive(Clone, Copy, Debug)]
pub(crate) struct GrazingTimes {
    touch: f64,
    from: f64,
    to: f64,
}

impl GrazingTimes {
    #[inline]
    pub(crate) fn new(touch: f64, too_deep: f64) -> Self {
        Self { touch, from: touch, to: too_deep.max(touch) }
    }

    /// Keeps only the times at which a length is not negative. It is `length` at the touch, and changes
    /// by `rate` over a whole path.
    #[inline]
    pub(crate) fn while_not_negative(mut self, length: f64, rate: f64) -> Self {
        if length < 0.0 {
            let zero = if rate > 0.0 { self.touch - length / rate } else { f64::INFINITY };
            self.from = self.from.max(zero);
        } else if rate < 0.0 {
            self.to = self.to.min(self.touch - length / rate);
        }
        self
    }

    /// The first time that is left, if it is on the path.
    #[inline]
    pub(crate) fn first(self) -> Option<f64> {
        (self.from <= self.to && self.from < 1.0).then_some(self.from)
    }
}
