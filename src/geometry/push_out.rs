//! The push that frees a sunk ball.

use glam::DVec3;

use super::{
    ball::{Ball, Motion},
    nearest::Side,
    observer::Observer,
    overlap::Overlap,
    planes::{Plane, nearest_allowed},
    slide::Response,
    tree::Tree,
};

/// A push can take the ball into something else, so it is looked for again, this often at most.
const MOST_ROUNDS: usize = 16;

/// Walls that nearly face each other would squirt the ball a long way for a slight depth. Beyond
/// this many times the depth, which is a wedge of about a degree, the ball counts as jammed.
const MOST_LEVERAGE: f64 = 100.0;

impl Tree {
    /// A short push after which the ball is sunk into nothing: zero if it is free already, and
    /// `None` if it is jammed where there is no room for it.
    ///
    /// A ball that is sunk in so far that its centre is behind the surface is taken to the front.
    pub fn push_out(&self, centre: DVec3, radius: f64) -> Option<DVec3> {
        let nearest = self.nearest(&Ball::new(centre, centre, radius).into());
        let is_buried = nearest.is_some_and(|it| it.side == Side::Behind && it.distance < radius);
        let start = if is_buried { self.nearest_point(centre)?.point } else { centre };
        let (end, overlaps) = self.freed(start, radius, &mut ());
        overlaps.iter().all(|overlap| overlap.depth == 0.0).then_some(end - centre)
    }

    /// The overlaps that stop a ball.
    pub(super) fn obstacles(&self, centre: DVec3, radius: f64) -> Vec<Overlap> {
        let mut overlaps = self.overlaps(centre, radius);
        overlaps.retain(|overlap| !overlap.from_behind);
        overlaps
    }

    /// Where the centre is once it has been pushed out of all fronts, and what the ball touches
    /// there. A jammed ball is only moved to the middle of what holds it.
    pub(super) fn freed(
        &self,
        mut centre: DVec3,
        radius: f64,
        observer: &mut impl Observer<Response>,
    ) -> (DVec3, Vec<Overlap>) {
        let mut overlaps = self.obstacles(centre, radius);
        for round in 0..MOST_ROUNDS {
            let graze_depth = Motion::from(Ball::new(centre, centre, radius)).graze_depth([]);
            let Some(deepest) = overlaps.first().map(|it| it.depth).filter(|&it| it > 0.0) else {
                break;
            };
            // The last push may have left a slight gap to an edge, which this one must not close.
            let margin = if round == 0 { 0.0 } else { deepest };
            let plane = |it: &Overlap| Plane { normal: it.normal, least: it.depth - margin };
            let planes: Vec<_> =
                self.obstacles(centre, radius + margin).iter().map(plane).collect();
            let shortest = nearest_allowed(DVec3::ZERO, &planes, graze_depth / 2.0)
                .map(|(push, _)| push)
                .filter(|push| push.length() <= MOST_LEVERAGE * deepest);
            let mean = || {
                overlaps.iter().map(|it| it.depth * it.normal).sum::<DVec3>()
                    / overlaps.len() as f64
            };
            let push = shortest.unwrap_or_else(mean).clamp_length_max(radius.abs());
            // A front that was hidden behind a deeper overlap, or outvoted, must not be crossed.
            let start = centre + push.clamp_length_max(graze_depth);
            let push = self
                .cast_ray(start, push)
                .map_or(push, |it| if it.t < 2.0 { it.t / 2.0 * push } else { push });
            if push.length() <= graze_depth / 2.0 {
                break;
            }
            overlaps.iter().for_each(|&overlap| observer.see(Response::Sunk(overlap)));
            observer.see(Response::Pushed { centre, push, is_jammed: shortest.is_none() });
            centre += push;
            overlaps = self.obstacles(centre, radius);
        }
        (centre, overlaps)
    }
}
