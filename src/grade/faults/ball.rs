//! A model of a learner's ball sweep, with a switch for each fault.
//!
//! "Rule 1" is the rule that only a ball that moves toward a triangle's front can hit it: v·n < 0.

use super::{
    Cause, Faults, Form, Suspects, normals,
    touch::{MARGIN, Touch, front_normal},
};
use crate::{
    geometry::{
        DVec3,
        triangle::{distance, edges},
    },
    grade::{
        Answer, Case, Topic,
        case::{SweepQuery, Triangle},
    },
};

pub fn suspects() -> Suspects {
    use Form::*;
    let mut suspects = vec![
        (Cause::NoEdgeTest, vec![Rims, Edges]),
        (Cause::ExitRoot, vec![Rims, Edges, Vertices, WhenSunk]),
        (Cause::BackFacesHit, vec![Full, Faces, Rims, OnTheWayOut]),
        (Cause::GrazeHit, vec![Sometimes, Full]),
        (Cause::RollingStopped, vec![Sometimes, Full]),
    ];
    let simple = [
        Cause::NoVertexTest,
        Cause::NoInsideTest,
        Cause::EndlessEdge,
        Cause::SunkIgnored,
        Cause::LeavingStopped,
        Cause::NegativeTime,
        Cause::TriangleSkipped,
        Cause::Clockwise,
        Cause::RadiusForgotten,
        Cause::DistanceForFraction,
        Cause::StopsShort,
    ];
    let all = simple.into_iter().chain(normals::CAUSES).chain([Cause::CutOff]);
    suspects.extend(all.map(|cause| (cause, vec![Full])));
    suspects
}

/// The most that a ball is taken to stop short by on purpose, as a share of the radius.
const SKIN: f64 = 0.25;

struct Model<'a> {
    faults: &'a Faults,
    triangles: &'a [Triangle],
    p0: DVec3,
    v: DVec3,
    r: f64,
    /// The last of the three tests, face, edge and vertex, that the learner has written.
    written: Topic,
    /// Whether an edge or vertex counts only where it is its triangle's nearest point.
    nearest_only: bool,
}

/// Whether a program with these faults could have given this answer.
pub fn admits(faults: &Faults, case: &Case, query: &SweepQuery, given: &Answer) -> bool {
    let &Answer::Ball { alpha, normal } = given else { return false };
    let turned =
        |&[a, b, c]: &Triangle| if faults.has(Cause::Clockwise) { [a, c, b] } else { [a, b, c] };
    let triangles: Vec<_> = query.triangles.iter().map(turned).collect();
    let (p0, v, r) = (query.ball.p0, query.ball.p1 - query.ball.p0, query.ball.radius);
    // A learner may have written the tests that the task does not need yet. Those and the check
    // for the nearest point change what a fault does, so each way is tried.
    let written =
        [case.exam.task.topic().map_or(Topic::Vertex, |it| it.min(Topic::Vertex)), Topic::Vertex];
    let ways = written.into_iter().flat_map(|written| [(written, true), (written, false)]);
    let mut models = ways.map(|(written, nearest_only)| Model {
        faults,
        triangles: &triangles,
        p0,
        v,
        r,
        written,
        nearest_only,
    });
    models.any(|model| model.admits(case, query, alpha, normal))
}

impl Model<'_> {
    fn admits(&self, case: &Case, query: &SweepQuery, alpha: f64, normal: Option<DVec3>) -> bool {
        let touches: Vec<Touch> =
            self.triangles.iter().flat_map(|&triangle| self.touches(triangle)).collect();
        let earliest = touches.iter().map(|touch| touch.t).fold(1.0, f64::min);
        let is_hit = normal.is_some() && alpha != 1.0;
        let short_by = (earliest - alpha) * self.v.length();
        // Undo what a fault does to the time on its way into the answer.
        let alpha = match alpha {
            _ if is_hit && self.faults.has(Cause::DistanceForFraction) => alpha / self.v.length(),
            _ if self.faults.has(Cause::StopsShort)
                && (0.0..=SKIN * self.r).contains(&short_by) =>
            {
                earliest
            }
            ..0.0 if self.faults.has(Cause::NegativeTime) => {
                return self.triangles.iter().any(|&it| self.touches_at_start(it));
            }
            _ => alpha,
        };
        if (alpha - earliest).abs() > case.tolerance {
            let sunk = earliest == 0.0 && self.faults.has(Cause::SunkIgnored);
            return if alpha < earliest { self.stops_early(alpha) } else { sunk };
        }
        // Without its face, a sunk ball may still be stopped by an edge that is inside it.
        if earliest == 0.0 && self.faults.has(Cause::SunkIgnored) {
            return true;
        }
        // The program has let a rolling ball pass, which one with the full fault never does.
        let must_stop = self.faults.form(Cause::RollingStopped) == Some(Form::Full);
        if must_stop && case.family == "rolling" {
            return false;
        }
        // Where a fault has moved the hit, programs differ too much in the normal to go by it.
        let Answer::Ball { alpha: right, normal: Some(_) } = case.expected else { return true };
        let ties = |touch: &Touch| (touch.t - earliest) * self.v.length() <= MARGIN * self.r;
        let tied: Vec<Touch> = touches.into_iter().filter(ties).collect();
        let possible = || normals::possible(self.faults, query, &tied, case.exam.normal);
        (right - earliest).abs() > case.tolerance
            || normal.is_some_and(|given| normals::could_print(self.faults, &possible(), given))
    }

    /// Whether a fault stops the ball at a time when it merely touches.
    fn stops_early(&self, alpha: f64) -> bool {
        self.triangles.iter().any(|&triangle| {
            let n = front_normal(triangle);
            let (dist, v_dot_n) = ((self.p0 - triangle[0]).dot(n), self.v.dot(n));
            let level = v_dot_n.abs() <= MARGIN * self.r;
            let rolls = level && (dist - self.r).abs() <= MARGIN * self.r && self.v != DVec3::ZERO;
            // A program that lets v·n = 0 pass rule 1 divides by 0 wherever a path is parallel.
            let stopped = match self.faults.form(Cause::RollingStopped) {
                Some(Form::Sometimes) => rolls,
                Some(_) => level,
                None => false,
            };
            let stuck = alpha == 0.0 && !level && self.touches_at_start(triangle);
            // With no rule 1, a touch in the past is taken for one at the start.
            let rises = alpha <= 0.0 && !level && v_dot_n > 0.0 && dist > 0.0;
            stopped
                || stuck && self.faults.has(Cause::LeavingStopped)
                || rises && self.faults.has(Cause::BackFacesHit)
        })
    }

    fn touches_at_start(&self, triangle: Triangle) -> bool {
        distance(self.p0, triangle, front_normal(triangle)) <= self.r
    }

    /// The touches that the program finds on one triangle.
    fn touches(&self, triangle @ [a, b, c]: Triangle) -> Vec<Touch> {
        let n = front_normal(triangle);
        if n == DVec3::ZERO {
            return Vec::new();
        }
        let toward = self.v.dot(n) < -MARGIN * self.r;
        let is_reverse = |other: &Triangle| {
            other.iter().all(|p| triangle.contains(p)) && front_normal(*other).dot(n) < 0.0
        };
        let back = self.faults.form(Cause::BackFacesHit);
        let mut touches = Vec::new();
        let is_low = (self.p0 - a).dot(n) < (1.0 - MARGIN) * self.r;
        if toward && is_low && self.faults.has(Cause::TriangleSkipped) {
            return touches;
        }
        touches.extend(match back {
            _ if toward && self.faults.has(Cause::RadiusForgotten) => self.face(triangle, n, 0.0),
            _ if toward => self.face(triangle, n, self.r),
            Some(Form::Full | Form::Faces) => self.face([a, c, b], -n, self.r),
            Some(Form::OnTheWayOut) => self.face([a, c, b], -n, -self.r),
            _ => None,
        });
        let hits_back_rims = back.is_some_and(|form| form != Form::Faces);
        if toward || hits_back_rims || self.triangles.iter().any(is_reverse) {
            let no_edges = self.faults.form(Cause::NoEdgeTest);
            if self.written >= Topic::Edge && no_edges.is_none() {
                touches.extend(edges(triangle).into_iter().filter_map(|ends| self.edge(ends)));
            }
            if self.written >= Topic::Vertex
                && no_edges != Some(Form::Rims)
                && !self.faults.has(Cause::NoVertexTest)
            {
                touches.extend(triangle.into_iter().filter_map(|vertex| self.vertex(vertex)));
            }
        }
        if self.nearest_only {
            touches.retain(|touch| {
                triangle.iter().all(|&p| (p - touch.point).dot(touch.normal) <= MARGIN * self.r)
            });
        }
        touches
    }

    /// The touch at the time when the centre is `height` above the plane. The right height is r.
    fn face(&self, triangle: Triangle, n: DVec3, height: f64) -> Option<Touch> {
        let (dist, v_dot_n) = ((self.p0 - triangle[0]).dot(n), self.v.dot(n));
        let t = ((dist - height) / -v_dot_n).max(0.0);
        let point = self.p0 + t * self.v - (dist + t * v_dot_n) * n;
        let inner =
            |[a, b]: [DVec3; 2]| (b - a).normalize().cross(point - a).dot(n) >= -MARGIN * self.r;
        let inside = edges(triangle).into_iter().all(inner) || self.faults.has(Cause::NoInsideTest);
        let closing = v_dot_n < -MARGIN * self.r && dist > height.min(0.0);
        (closing && t < 1.0 && inside).then(|| Touch {
            t,
            point,
            normal: n,
            corners: triangle.into(),
        })
    }

    fn edge(&self, [from, to]: [DVec3; 2]) -> Option<Touch> {
        let (e, offset) = ((to - from).normalize(), self.p0 - from);
        let (w, v) = (offset.reject_from_normalized(e), self.v.reject_from_normalized(e));
        let t = self.root(w, v, Form::Edges)?;
        let s = (offset + t * self.v).dot(e) / from.distance(to);
        let between = (0.0..=1.0).contains(&s) || self.faults.has(Cause::EndlessEdge);
        let normal = (w + t * v).normalize_or_zero();
        between.then(|| Touch { t, point: from.lerp(to, s), normal, corners: vec![from, to] })
    }

    fn vertex(&self, point: DVec3) -> Option<Touch> {
        let w = self.p0 - point;
        let t = self.root(w, self.v, Form::Vertices)?;
        Some(Touch { t, point, normal: (w + t * self.v).normalize_or_zero(), corners: vec![point] })
    }

    /// The time at which |w + t·v| = r. `test` says whether an edge or a vertex is being tested, as a
    /// fault may be in only one of the two.
    fn root(&self, w: DVec3, v: DVec3, test: Form) -> Option<f64> {
        let (speed, along) = (v.length(), -w.dot(v.normalize_or_zero()));
        let nearest = w.cross(v).length() / speed;
        let margin = match self.faults.form(Cause::GrazeHit) {
            // It lets an exact graze pass, but not a ball that dips in by a hair.
            Some(Form::Sometimes) => 1e-12,
            Some(_) => -MARGIN,
            None => MARGIN,
        };
        if speed == 0.0 || nearest >= (1.0 - margin) * self.r {
            return None;
        }
        let half_chord = (self.r * self.r - nearest * nearest).max(0.0).sqrt();
        let (entry, exit) = ((along - half_chord) / speed, (along + half_chord) / speed);
        let t = match self.faults.form(Cause::ExitRoot) {
            Some(Form::WhenSunk) if entry < -MARGIN => exit,
            Some(form) if form == Form::Rims || form == test => exit,
            _ if along > 0.0 => entry.max(0.0),
            _ => return None,
        };
        (0.0..1.0).contains(&t).then_some(t)
    }
}
