//! The frame of a simple game, which moves the golf ball with a learner's own sweep.

use glam::DVec3;

use super::{Body, Frame, Physics};
use crate::geometry::{
    Ball,
    planes::Plane,
    slide::{Mistakes, Pause},
    triangle::unit,
};

/// The ball is set this share of its radius off what it hits, so that a sweep needs no tolerances.
const SKIN: f64 = 1e-5;

/// A ball that has moved by this share of its radius no longer touches what it hit before.
const LEFT_BEHIND: f64 = 1e3 * SKIN;

/// A frame ends after this many hits.
const MOST_LEGS: usize = 8;

/// Moves a body on by one frame as a simple game does: it knows the world only through `sweep`, which
/// gives the share of a path that is free and the normal there. Nothing pushes a sunk ball out.
///
/// Returns where each hit was, with the share of the frame that was over by then.
pub(crate) fn advance_by<E>(
    body: &mut Body,
    physics: Physics,
    mut sweep: impl FnMut(Ball) -> Result<Option<(f64, DVec3)>, E>,
) -> Result<Vec<(f64, DVec3)>, E> {
    body.velocity += physics.gravity / physics.rate;
    let mut frame = Frame {
        velocity: body.velocity,
        weight: DVec3::ZERO,
        physics,
        mistakes: Mistakes::default(),
    };
    let mut pause = Pause {
        centre: body.centre,
        radius: body.radius,
        planes: Vec::new(),
        time_left: 1.0,
        legs: &[],
    };
    let mut hits = Vec::new();
    while hits.len() < MOST_LEGS && frame.velocity != DVec3::ZERO {
        let path = pause.time_left * frame.velocity / physics.rate;
        let Some((alpha, normal)) =
            sweep(Ball::new(pause.centre, pause.centre + path, body.radius))?
        else {
            pause.centre += path;
            break;
        };
        let (alpha, normal) = (alpha.clamp(-1.0, 1.0), unit(normal).unwrap_or_default());
        pause.centre += alpha * path + SKIN * body.radius * normal;
        pause.time_left *= 1.0 - alpha.max(0.0);
        hits.push((1.0 - pause.time_left, pause.centre));
        pause.planes.retain(|_| (alpha * path).length() < LEFT_BEHIND * body.radius);
        pause.planes.push(Plane { normal, least: 0.0 });
        frame.respond(&pause, &mut ());
    }
    (body.centre, body.velocity) = (pause.centre, frame.velocity);
    Ok(hits)
}
