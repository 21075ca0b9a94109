//! One frame of a ball under gravity: it falls, bounces, slides and comes to rest.

#[cfg(feature = "app")]
mod simple_game;

use glam::DVec3;

#[cfg(feature = "app")]
pub(crate) use self::simple_game::advance_by;
use super::{
    bounce::Leg,
    observer::Observer,
    slide::{Mistakes, Pause, Response},
    tree::Tree,
    triangle::unit,
};

/// In a gap that is hardly wider than the ball, bounces would use up the frame without moving it.
/// After this many legs in one frame it only slides.
pub(crate) const MOST_BOUNCES: usize = 100;

/// A surface toward which less than this share of gravity pulls is a wall. Nothing brings a ball back to
/// a wall, so even the slightest bounce off it is kept. Off any other surface, a bounce is dropped unless
/// it is faster than what one frame of gravity adds.
const WALL_PULL: f64 = 0.01;

/// This share of a frame's gravity is taken off the speed that a bounce can give back. That is more than
/// rounding the centre to f32 can add, at the usual gravity and rate and within 8,000 units of the origin.
const BOUNCE_LOSS: f64 = 0.25;

/// A ball with a velocity.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Body {
    /// Where it is.
    pub centre: DVec3,
    /// In units a second.
    pub velocity: DVec3,
    /// Greater than 0.
    pub radius: f64,
}

/// How a [`Body`] falls, bounces and slows down. Start from the default, and set what differs.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Physics {
    /// What a second adds to the velocity. The default is (0, −9.81, 0).
    pub gravity: DVec3,
    /// Frames a second, greater than 0. The default is 60.
    pub rate: f64,
    /// The share of the speed into a surface that a hit gives back, from 0, the default, to 1.
    pub restitution: f64,
    /// The speed along a surface that is lost for each unit of speed by which the surface turns the
    /// ball. The default is 0. It holds a ball on any slope that rises by less than this in 1.
    pub friction: f64,
}

impl Body {
    /// A ball of `radius` at `centre`.
    pub const fn new(centre: DVec3, velocity: DVec3, radius: f64) -> Self {
        Self { centre, velocity, radius }
    }
}

impl Default for Physics {
    fn default() -> Self {
        Self { gravity: DVec3::new(0.0, -9.81, 0.0), rate: 60.0, restitution: 0.0, friction: 0.0 }
    }
}

impl Tree {
    /// Moves a body on by one frame, and returns the legs that it took. There is at least one.
    ///
    /// It meets the mesh as a [slide](Self::slide) does. Its numbers may be rounded to f32 between
    /// frames, as long as the radius is larger than what that rounding moves it by.
    pub fn advance(&self, body: &mut Body, physics: Physics) -> Vec<Leg> {
        self.advance_observed(body, physics, Mistakes::default(), &mut ())
    }

    pub(crate) fn advance_observed(
        &self,
        body: &mut Body,
        physics: Physics,
        mistakes: Mistakes,
        observer: &mut impl Observer<Response>,
    ) -> Vec<Leg> {
        body.velocity += physics.gravity / physics.rate;
        let mut frame = Frame { velocity: body.velocity, weight: DVec3::ZERO, physics, mistakes };
        let slide = self.follow(body.centre, body.radius, mistakes, observer, |pause, observer| {
            frame.respond(pause, observer);
            pause.time_left * frame.velocity / physics.rate
        });
        (body.centre, body.velocity) = (slide.end, frame.velocity);
        slide.legs
    }
}

/// What one leg of a frame hands on to the next.
struct Frame {
    velocity: DVec3,
    /// The part of the frame's gravity that the surfaces have carried on the last leg.
    weight: DVec3,
    physics: Physics,
    mistakes: Mistakes,
}

impl Frame {
    /// Lets the surfaces that the ball touches act on its velocity.
    fn respond(&mut self, pause: &Pause<'_>, observer: &mut impl Observer<Response>) {
        let seconds = self.physics.rate.recip();
        let (wanted, weight) = (self.velocity, std::mem::take(&mut self.weight));
        let projection = pause.project(wanted, seconds);
        observer.see(Response::Projected(projection));
        self.velocity = projection.kept;

        let Some(out) = unit(projection.kept - wanted) else { return };
        let impact = projection.kept.distance(wanted);
        let pull = -self.physics.gravity.dot(out) * seconds;
        let bounce = self.bounce(impact, pull, pause, observer);

        if self.physics.friction > 0.0 && self.velocity != DVec3::ZERO {
            let grip = self.physics.friction * (impact + bounce);
            self.velocity *= (1.0 - grip / self.velocity.length()).max(0.0);
            observer.see(Response::Slowed { grip, velocity: self.velocity });
        }

        if bounce > 0.0 {
            // In a narrow groove, a bounce off one side can point into the other.
            let projection = pause.project(self.velocity + bounce * out, seconds);
            observer.see(Response::Rebounded(projection));
            self.velocity = projection.kept;
            return;
        }
        // A whole frame's gravity has sped the ball down one side of a groove. If it then went up the
        // other side weightless, it would rock for ever. So after a slight hit, or one that
        // all but stops it, it has its weight again for the time that is left.
        let is_slight = impact.min(self.velocity.length()) < pull;
        if is_slight && weight != DVec3::ZERO && !self.mistakes.last_plane_only {
            let projection = pause.project(self.velocity + pause.time_left * weight, seconds);
            observer.see(Response::Settled { weight, projection });
            self.velocity = projection.kept;
        }
        let fall = self.physics.gravity * seconds;
        self.weight = fall - pause.project(fall, seconds).kept;
    }

    /// The speed that a hit gives back. `pull` is what a frame of gravity adds toward the surface.
    fn bounce(
        &self,
        impact: f64,
        pull: f64,
        pause: &Pause<'_>,
        observer: &mut impl Observer<Response>,
    ) -> f64 {
        if self.physics.restitution == 0.0 {
            return 0.0;
        }
        // A frame's gravity is added all at its start. A hit early in the frame has some speed in it
        // that the ball has not yet fallen for, and giving that back would keep it bouncing. So the
        // bounce gets at most the share `restitution` of the energy that it has really brought.
        let true_impact =
            impact - pull * (2.0 * pause.time_left - 1.0) - BOUNCE_LOSS * pull.max(0.0);
        let most = self.physics.restitution.sqrt() * true_impact;
        let fall = self.physics.gravity.length() / self.physics.rate;
        let least = if pull > WALL_PULL * fall { fall } else { 0.0 };
        let mut bounce = self.physics.restitution * impact;
        if !self.mistakes.endless_bounce {
            bounce = bounce.min(most);
            if bounce <= least || pause.legs.len() >= MOST_BOUNCES {
                bounce = 0.0;
            }
        }
        observer.see(Response::Bounced { bounce, least, most });
        bounce
    }
}
