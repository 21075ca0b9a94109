//! A move that follows the surfaces: take out what goes into them, sweep, and do so again.

use glam::DVec3;

use super::{
    ball::{Ball, Motion},
    bounce::Leg,
    contacts::Contact,
    observer::Observer,
    overlap::Overlap,
    planes::{Held, Plane, nearest_allowed},
    tolerance::{GRAZE, ROUNDING},
    tree::Tree,
};

/// A slide takes a leg for each face that turns it, and ends after this many.
pub(crate) const MOST_LEGS: usize = 10_000;

/// With [`Mistakes::last_plane_only`] a ball in a groove would be turned from side to side for ever, so
/// games stop after a few legs.
pub(crate) const CLASSIC_LEGS: usize = 5;

/// The share of a sweep's `parallel_limit` by which a move may still go into a surface.
const LET_THROUGH: f64 = 0.25;

/// A move along the surfaces.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Slide {
    /// Where the centre ends up.
    pub end: DVec3,
    /// The straight parts of the way there. There is at least one.
    pub legs: Vec<Leg>,
}

/// What games commonly get wrong. Lessons switch these on, to show why the right way is needed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Mistakes {
    /// Heed only the surface that was hit last, and go on with what is left of the last leg.
    pub last_plane_only: bool,
    /// Leave a ball that starts sunk in where it is.
    pub no_push_out: bool,
    /// Give back the full share of every hit, however slight it is.
    pub endless_bounce: bool,
}

/// What a slide and a frame report, between their sweeps.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Response {
    /// One of the overlaps that the next push is to clear.
    Sunk(Overlap),
    Pushed {
        centre: DVec3,
        push: DVec3,
        is_jammed: bool,
    },
    /// A leg begins, with this share of the move or the frame still to come.
    Leg {
        time_left: f64,
    },
    Touching(Overlap),
    Projected(Projection),
    /// The speed that is given back: `most` at most, and none unless it is more than `least`.
    Bounced {
        bounce: f64,
        least: f64,
        most: f64,
    },
    /// Friction has taken up to `grip` from the speed along the surfaces, and left this velocity.
    Slowed {
        grip: f64,
        velocity: DVec3,
    },
    /// The bounce has been added to the velocity.
    Rebounded(Projection),
    /// The ball's weight has been added to the velocity, for the time that is left.
    Settled {
        weight: DVec3,
        projection: Projection,
    },
}

/// A vector, and the nearest one that goes into none of the surfaces.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Projection {
    pub wanted: DVec3,
    pub kept: DVec3,
    pub held: Held,
}

/// A ball between two legs.
pub(super) struct Pause<'a> {
    pub centre: DVec3,
    pub radius: f64,
    /// A plane through the origin for each surface that it touches.
    pub planes: Vec<Plane>,
    pub time_left: f64,
    pub legs: &'a [Leg],
}

impl Tree {
    /// Moves the ball from `p0` toward `p1`, along whatever is in the way.
    ///
    /// A ball that starts sunk in is pushed out first. Unlike a [sweep](Self::sweep), a slide is also
    /// stopped by a triangle that it meets edge-on.
    pub fn slide(&self, ball: Ball) -> Slide {
        self.slide_observed(ball, Mistakes::default(), &mut ())
    }

    pub(crate) fn slide_observed(
        &self,
        ball: Ball,
        mistakes: Mistakes,
        observer: &mut impl Observer<Response>,
    ) -> Slide {
        self.follow(ball.p0, ball.radius, mistakes, observer, |pause, observer| {
            // What is left of the last leg has been turned already. Turning that again could carry
            // the ball to where it was never pushed, so each leg starts from the original move.
            let wanted = match pause.legs.last() {
                Some(last) if mistakes.last_plane_only => last.ball.p1 - last.end(),
                _ => pause.time_left * (ball.p1 - ball.p0),
            };
            let projection = pause.project(wanted, 1.0);
            observer.see(Response::Projected(projection));
            projection.kept
        })
    }

    /// Sweeps leg after leg until one hits nothing. `steer` gives each leg's move.
    pub(super) fn follow<O: Observer<Response>>(
        &self,
        start: DVec3,
        radius: f64,
        mistakes: Mistakes,
        observer: &mut O,
        mut steer: impl FnMut(&Pause<'_>, &mut O) -> DVec3,
    ) -> Slide {
        let (mut centre, mut touching) = if mistakes.no_push_out {
            (start, self.obstacles(start, radius))
        } else {
            self.push_clear(start, radius, observer)
        };
        if mistakes.last_plane_only {
            touching.clear();
        }
        let most_legs = if mistakes.last_plane_only { CLASSIC_LEGS } else { MOST_LEGS };
        let (mut legs, mut time_left) = (Vec::new(), 1.0);
        loop {
            observer.see(Response::Leg { time_left });
            touching.iter().for_each(|&overlap| observer.see(Response::Touching(overlap)));
            let planes =
                touching.iter().map(|it| Plane { normal: it.normal, least: 0.0 }).collect();
            let pause = Pause { centre, radius, planes, time_left, legs: &legs };
            let ball = Ball::new(centre, centre + steer(&pause, observer), radius);
            let sweep = self.sweep_unobserved(Motion::sliding(ball));
            let mut leg = Leg { ball, sweep, wedged: false };
            (centre, time_left) = (leg.end(), time_left * (1.0 - leg.sweep.alpha));

            if let (Some(first), Some(normal)) =
                (leg.sweep.contacts.first(), leg.sweep.contact_normal)
            {
                let has_changed = if mistakes.last_plane_only {
                    touching = vec![Overlap { normal, ..first.as_overlap() }];
                    true
                } else {
                    self.update_touching(&mut touching, &leg)
                };
                leg.wedged = !has_changed || legs.len() + 1 == most_legs;
            }
            let is_last = leg.wedged || !leg.sweep.hit();
            legs.push(leg);
            if is_last {
                return Slide { end: centre, legs };
            }
        }
    }

    /// Brings what the ball touches up to date after a hit. Returns false if the ball has neither
    /// moved nor met anything new, so that another leg would fare no better.
    fn update_touching(&self, touching: &mut Vec<Overlap>, leg: &Leg) -> bool {
        let has_moved = leg.end().distance(leg.ball.p0) > Motion::from(leg.ball).graze_depth([]);
        if has_moved {
            *touching = self.obstacles(leg.end(), leg.ball.radius);
        }
        // What has just stopped the ball counts, even where rounding has left a gap.
        let known = touching.len();
        for contact in &leg.sweep.contacts {
            let is_known = |it: &Overlap| {
                it.normal.abs_diff_eq(contact.contact_normal, ROUNDING)
                    || has_moved && it.feature == contact.feature
            };
            if !touching.iter().any(is_known) {
                touching.push(contact.as_overlap());
            }
        }
        has_moved || touching.len() > known
    }
}

impl Pause<'_> {
    /// The nearest vector to `wanted` that goes into nothing that the ball touches. The ball is to
    /// move by `scale` times that: 1 for a move, and the seconds of a frame for a velocity.
    pub(super) fn project(&self, wanted: DVec3, scale: f64) -> Projection {
        // What is let through here must not be stopped by the sweep that follows. So it goes in by
        // only a small part of what a sweep takes for parallel.
        let ball = Ball::new(self.centre, self.centre + scale * wanted, self.radius);
        let tolerance = Motion::from(ball).parallel_limit / scale * LET_THROUGH;
        let (kept, held) =
            nearest_allowed(wanted, &self.planes, tolerance).unwrap_or((DVec3::ZERO, Held::Not));
        // Rounding leaves a trace of a push that goes straight in, and a resting ball would creep.
        let kept = if kept.length() <= GRAZE * wanted.length() { DVec3::ZERO } else { kept };
        Projection { wanted, kept, held }
    }
}

impl Contact {
    fn as_overlap(&self) -> Overlap {
        let &Self { feature, triangle, point, contact_normal: normal, .. } = self;
        Overlap { feature, triangle, point, normal, depth: 0.0, from_behind: false }
    }
}
