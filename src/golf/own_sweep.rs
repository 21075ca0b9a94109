//! A stroke that is played on a learner's own sweep, with geostep's looking on.

use std::time::{Duration, Instant};

use super::{Aim, Ending, Hole, Stroke};
use crate::{
    algorithms::sweep,
    explain::Settings,
    geometry::{Ball, DVec3, Mesh, flight::advance_by, triangle},
    input::{Surface, problem::Problem},
    scene::{Scene, Trace},
};

/// An answer is a mistake if it puts the ball this share of its radius from where it belongs.
const LEAST_ERROR: f64 = 2e-3;

/// Or if a part of its normal is off by this much.
const LEAST_TILT: f64 = 0.05;

/// A ball that has not moved by this share of its radius in so many frames stays where it is.
const STILL: (f64, usize) = (1e-2, 20);

/// A whole stroke is worked out before it is shown, so it may not take longer than this.
const LONGEST_WAIT: Duration = Duration::from_secs(30);

pub trait Sweeper {
    /// The share of the path that is free and the normal there, if anything stops the ball.
    fn sweep(
        &mut self,
        ball: Ball,
        triangles: &[[DVec3; 3]],
    ) -> Result<Option<(f64, DVec3)>, Problem>;

    /// The stroke is over.
    fn finish(&mut self);
}

/// The first wrong answer of a stroke.
pub struct Mistake {
    pub frame: usize,
    pub ball: Ball,
    triangles: Vec<[DVec3; 3]>,
    pub alpha: f64,
    pub normal: Option<DVec3>,
    /// What the sweep did, as the end of a sentence.
    pub deed: &'static str,
}

impl Mistake {
    /// Just this path and the triangles near it.
    pub fn trace(&self) -> Result<Trace, Problem> {
        let (vertices, triangles) = lists(&self.triangles);
        let inputs = sweep::inputs(self.ball, Surface::new(vertices, triangles, false)?);
        let title = format!("Frame {} of your stroke", self.frame + 1);
        Trace::checked(
            Scene { title, ..Scene::new(sweep::algorithm(), inputs) },
            Settings::default(),
        )
    }
}

fn lists(triangles: &[[DVec3; 3]]) -> (Vec<DVec3>, Vec<[u32; 3]>) {
    (
        triangles.concat(),
        (0..triangles.len() as u32).map(|it| [0, 1, 2].map(|corner| 3 * it + corner)).collect(),
    )
}

/// What is wrong with an answer, if enough is to be seen in a game.
fn fault(
    ball: Ball,
    triangles: &[[DVec3; 3]],
    alpha: f64,
    normal: Option<DVec3>,
) -> Option<&'static str> {
    let (vertices, indices) = lists(triangles);
    let (right, v) = (Mesh::new(&vertices, &indices).ok()?.sweep(ball), ball.p1 - ball.p0);
    let least = LEAST_ERROR * ball.radius;
    match (right.contact_normal, normal) {
        _ if -alpha * v.length() > least => Some("gave a negative alpha, a time in the past"),
        (Some(n), _) if (alpha - right.alpha) * -v.dot(n) > least => Some(if normal.is_some() {
            "stopped the ball too late"
        } else {
            "let the ball through"
        }),
        (None, Some(_)) if (1.0 - alpha) * v.length() > least => {
            Some("stopped the ball where nothing does")
        }
        (Some(_), Some(_)) if (right.alpha - alpha) * v.length() > least => {
            Some("stopped the ball too early")
        }
        (Some(mean), Some(own)) if (right.alpha - alpha).abs() * v.length() <= least => {
            let mut fair = right.contacts.iter().map(|it| it.contact_normal).chain([mean]);
            fair.all(|n| !n.abs_diff_eq(own.normalize_or_zero(), LEAST_TILT))
                .then_some("gave a wrong normal")
        }
        _ => None,
    }
}

impl Hole {
    pub fn strike_with(
        &self,
        lie: DVec3,
        aim: Aim,
        sweeper: &mut dyn Sweeper,
    ) -> Result<Stroke, Problem> {
        let stroke = self.follow(lie, aim, sweeper);
        sweeper.finish();
        stroke
    }

    /// Only what the ball could come near, so that a slow program keeps up.
    fn triangles_near(&self, ball: Ball) -> Vec<[DVec3; 3]> {
        let reach = 1.25 * ball.radius + ball.p0.distance(ball.p1);
        let (tree, mut faces) = (&self.world.surface.tree, Vec::new());
        tree.near(Ball::new(ball.p0, ball.p0, reach), |face| {
            faces.push(face);
            1.0
        });
        faces.sort_unstable();
        let mesh = tree.mesh();
        faces.retain(|&it| {
            triangle::distance(ball.p0, mesh.corners(it), mesh.faces()[it].n) <= reach
        });
        faces.into_iter().map(|it| mesh.corners(it)).collect()
    }

    fn follow(&self, lie: DVec3, aim: Aim, sweeper: &mut dyn Sweeper) -> Result<Stroke, Problem> {
        let began = Instant::now();
        let mut body = self.struck(lie, aim);
        let (mut bodies, mut trail) = (vec![body], vec![(0.0, lie)]);
        let (mut mistake, mut ending) = (None, Ending::Stopped);
        for frame in 0..self.frames {
            let hits = advance_by(&mut body, self.world.physics, |ball| {
                let triangles = self.triangles_near(ball);
                let stop =
                    if triangles.is_empty() { None } else { sweeper.sweep(ball, &triangles)? };
                let (alpha, normal) = (stop.map_or(1.0, |it| it.0), stop.map(|it| it.1));
                if mistake.is_none()
                    && let Some(deed) = fault(ball, &triangles, alpha, normal)
                {
                    mistake = Some(Mistake { frame, ball, triangles, alpha, normal, deed });
                }
                Ok::<_, Problem>(stop)
            })?;
            if began.elapsed() > LONGEST_WAIT {
                return Err(Problem::new(
                    "your program took over 30 s for one stroke",
                    "look for what is slow in it",
                ));
            }
            trail.extend(hits.into_iter().map(|(share, at)| (frame as f64 + share.min(0.999), at)));
            trail.push((frame as f64 + 1.0, body.centre));
            bodies.push(body);
            ending = self.ending(body, ending);
            let is_still = bodies.len() > STILL.1
                && bodies
                    .iter()
                    .rev()
                    .take(STILL.1)
                    .all(|it| it.centre.distance(body.centre) < STILL.0 * body.radius);
            if is_still || matches!(ending, Ending::Holed | Ending::Lost) {
                break;
            }
        }
        let (start, frames) = (bodies[0], bodies.len() - 1);
        Ok(Stroke { start, end: body.centre, trail, frames, ending, hits: Vec::new(), mistake })
    }
}
