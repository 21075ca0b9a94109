//! Why a ball went through a triangle that the rules told it to ignore.

use super::{
    ball::{Ball, Miss, Motion},
    edge, face,
    tree::Tree,
    triangle, vertex,
};

/// A one-sided face that the ball entered without being stopped.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Passage {
    pub face: usize,
    /// When the ball first touched it.
    pub t: f64,
    pub how: How,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum How {
    /// The centre went from the back to the front.
    Crossed,
    /// Only part of the ball did.
    Clipped,
    /// The ball moved along the plane, into the triangle's rim.
    EdgeOn,
    /// The centre was on or behind the plane already, and went on through.
    StartedBehind,
}

impl Tree {
    /// The passages before `alpha`, earliest first.
    pub(crate) fn passages(&self, ball: Ball, alpha: f64) -> Vec<Passage> {
        let travelled = Ball::new(ball.p0, ball.centre(alpha), ball.radius);
        let motion = Motion::from(travelled);
        let mut passages = Vec::new();
        self.near(travelled, |face| {
            let passage = self.passage(&motion, face);
            passages.extend(passage.map(|(t, how)| Passage { face, t: t * alpha, how }));
            1.0
        });
        passages.sort_by(|a, b| a.t.total_cmp(&b.t).then(a.face.cmp(&b.face)));
        passages
    }

    fn passage(&self, ball: &Motion, index: usize) -> Option<(f64, How)> {
        let mesh = self.mesh();
        let (face, corners @ [a, b, c]) = (mesh.faces()[index], mesh.corners(index));
        if face.two_sided {
            return None;
        }
        let (dist, v_dot_n) = ((ball.p0 - a).dot(face.n), ball.v.dot(face.n));
        let sunk = mesh.overlaps(ball, index);
        let over_face = |t: f64| {
            let p = ball.centre(t);
            let height = (p - a).dot(face.n).abs();
            triangle::distance(p, corners, face.n) <= height + ball.slack(corners)
        };
        let how = match ball.toward(v_dot_n) {
            Ok(()) => {
                return (sunk && dist <= ball.noise(corners) && over_face(0.0))
                    .then_some((0.0, How::StartedBehind));
            }
            Err(Miss::Parallel) => How::EdgeOn,
            Err(_) if dist < 0.0 && dist + v_dot_n > 0.0 && over_face(-dist / v_dot_n) => {
                How::Crossed
            }
            Err(_) => How::Clipped,
        };
        if sunk {
            // A sunk ball that comes out of the front has passed through nothing.
            let deeper = how == How::Clipped && dist < 0.0 && over_face(0.0);
            return (how == How::Crossed || deeper).then_some((0.0, how));
        }

        // When would the ball have stopped, had the triangle been two-sided?
        let back = face::run(ball, [a, c, b], -face.n, &mut ());
        let edges = triangle::edges(corners).map(|ends| edge::run(ball, ends, [], true, &mut ()));
        let vertices = corners.map(|p| vertex::run(ball, p, [], true, &mut ()));
        let touches = [back].into_iter().chain(edges).chain(vertices).flatten();
        touches.map(|touch| touch.t).min_by(f64::total_cmp).map(|t| (t, how))
    }
}
