//! When a moving ball touches something, found from distances alone, with no roots to solve for.

use super::{
    Answer, Problem,
    shapes::{ROUNDING, SAME_POINT, Triangle, cheapest, distinct, lowest_at},
};
use crate::geometry::DVec3;

#[derive(Clone, Copy)]
pub struct Ball {
    pub p0: DVec3,
    pub p1: DVec3,
    pub radius: f64,
}

impl Ball {
    pub fn v(self) -> DVec3 {
        self.p1 - self.p0
    }

    pub fn centre(self, t: f64) -> DVec3 {
        self.p0.lerp(self.p1, t)
    }

    /// When the ball touches a convex shape, given the `distance` from any point to it. This finds
    /// the closest approach, and then bisects the path before that. A ball that only grazes is not
    /// stopped, and neither is one that starts sunk and gets no deeper.
    pub fn touch(self, distance: impl Fn(DVec3) -> f64) -> Option<f64> {
        let distance_at = |t| distance(self.centre(t));
        let (mut clear, mut sunk) = (0.0, lowest_at(distance_at));
        if distance_at(sunk) > self.radius.min(distance_at(0.0)) - ROUNDING {
            return None;
        }
        for _ in 0..f64::MANTISSA_DIGITS {
            let middle = (clear + sunk) / 2.0;
            if distance_at(middle) > self.radius {
                clear = middle;
            } else {
                sunk = middle;
            }
        }
        Some(clear)
    }

    /// [`Self::touch`] for a page that asks when, not whether. The path is made twice as long, so
    /// that a touch at its very end has a time too.
    pub fn touch_time(self, distance: impl Fn(DVec3) -> f64) -> Option<f64> {
        Some(2.0 * Self { p1: self.centre(2.0), ..self }.touch(distance)?)
    }

    /// The a, b and c of distance² − radius² = a·t² + b·t + c, from its values at three times.
    pub fn quadratic(self, distance: impl Fn(DVec3) -> f64) -> [f64; 3] {
        let value = |t| distance(self.centre(t)).powi(2) - self.radius.powi(2);
        let [before, c, after] = [-1.0, 0.0, 1.0].map(value);
        [(after + before) / 2.0 - c, (after - before) / 2.0, c]
    }
}

/// A ball among triangles.
#[derive(Clone)]
pub struct Sweep {
    pub ball: Ball,
    pub triangles: Vec<Triangle>,
    two_sided: bool,
}

/// Where a sweep is stopped.
pub struct Hit {
    pub alpha: f64,
    pub centre: DVec3,
    pub contacts: Vec<DVec3>,
    /// The triangles that the contacts lie on.
    touched: Vec<Triangle>,
}

impl Problem<'_> {
    pub(super) fn ball(&self) -> Ball {
        Ball { p0: self.point("p0"), p1: self.point("p1"), radius: self.number("radius") }
    }

    pub(super) fn sweep(&self) -> Sweep {
        let two_sided = self.number("two_sided") != 0.0;
        Sweep { ball: self.ball(), triangles: self.triangles(), two_sided }
    }
}

impl Sweep {
    /// The same ball and triangles, with another path.
    pub fn along(&self, start: DVec3, path: DVec3) -> Self {
        Self { ball: Ball { p0: start, p1: start + path, ..self.ball }, ..self.clone() }
    }

    /// The share of the path that the ball can travel.
    pub fn alpha(&self) -> f64 {
        self.hit().map_or(1.0, |hit| hit.alpha)
    }

    pub fn hit(&self) -> Option<Hit> {
        let can_stop = |it: &&Triangle| self.two_sided || it.normal().dot(self.ball.v()) < 0.0;
        let touch = |it: &Triangle| Some((self.ball.touch(|p| it.distance(p))?, *it));
        let touches: Vec<_> = self.triangles.iter().filter(can_stop).filter_map(touch).collect();
        let alpha = cheapest(&touches, |(t, _)| *t)?.0;
        let centre = self.ball.centre(alpha);
        let earliest = touches.iter().filter(|(t, _)| *t < alpha + ROUNDING);
        let contacts = distinct(earliest.map(|(_, triangle)| triangle.nearest(centre)));
        let is_touched = |it: &Triangle| contacts.iter().any(|&p| it.distance(p) < SAME_POINT);
        let touched = self.triangles.iter().copied().filter(is_touched).collect();
        Some(Hit { alpha, centre, contacts, touched })
    }

    /// The point of the triangles that is nearest to where the ball starts.
    pub fn nearest_to_start(&self) -> Option<DVec3> {
        let start = self.ball.p0;
        cheapest(self.triangles.iter().map(|it| it.nearest(start)), |p| p.distance(start))
    }

    /// What the ball hits first.
    pub fn feature(&self) -> Answer {
        Answer::Word(match self.hit() {
            None => "none",
            Some(hit) if hit.face().is_some() => "face",
            Some(hit) if hit.is_at_a_corner() => "vertex",
            Some(_) => "edge",
        })
    }
}

impl Hit {
    pub fn contact_normal(&self) -> DVec3 {
        self.contacts.iter().map(|&p| self.centre - p).sum::<DVec3>().normalize()
    }

    /// For a hit with one contact: the face's normal, or else the mean of those that meet there.
    pub fn surface_normal(&self) -> DVec3 {
        let mean = || self.touched.iter().map(|it| it.normal()).sum::<DVec3>().normalize_or_zero();
        self.face().map_or_else(mean, Triangle::normal)
    }

    /// The touched triangle that the centre stands squarely in front of, if there is one.
    fn face(&self) -> Option<Triangle> {
        let is_square_on = |it: &Triangle| it.is_under(self.centre) && it.height(self.centre) > 0.0;
        self.touched.iter().copied().find(is_square_on)
    }

    fn is_at_a_corner(&self) -> bool {
        let mut corners = self.touched.iter().flat_map(|triangle| triangle.0);
        corners.any(|corner| corner.distance(self.contacts[0]) < SAME_POINT)
    }
}
