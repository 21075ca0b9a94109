//! Questions other than a sweep that the tree can answer quickly.

use glam::DVec3;

use super::{LEAF, Node, Probe, Tree};
use crate::geometry::{ball::Ball, mesh::Facet, tolerance::rounding, triangle};

/// A ray that passes more faces than this is lost in rounding or in a heap of them, and the picture
/// that it is for must not wait.
const MOST_FACES: usize = 2000;

impl Tree {
    /// Visits at least the faces that the ball comes near, roughly in the order that it does.
    /// `visit` returns the time after which nothing more is wanted.
    pub(crate) fn near(&self, ball: Ball, mut visit: impl FnMut(usize) -> f64) {
        self.search(&self.probe(&ball.into()), |facet| visit(facet.face as usize));
    }

    /// The face that is nearest to `p` and those at most `margin` further, with their distances.
    pub(crate) fn nearest_faces(&self, p: DVec3, margin: f64) -> Vec<(usize, f64)> {
        let rounding_error = rounding([p, self.bounds.min, self.bounds.max]);
        let to_box = |node: &Node| node.bounds(self.middle).distance(p) - rounding_error;
        let (mut faces, mut reach) = (Vec::new(), f64::INFINITY);
        let mut waiting = Vec::from_iter(&self.root);
        while let Some(node) = waiting.pop() {
            if to_box(node) > reach {
                continue;
            }
            if node.count > LEAF {
                let [a, b] = &self.children[node.first as usize].0;
                waiting.extend(if to_box(a) <= to_box(b) { [b, a] } else { [a, b] });
                continue;
            }
            for facet in self.leaf(node) {
                let distance = triangle::distance(p, facet.corners, facet.n);
                reach = reach.min(distance + margin);
                faces.extend((distance <= reach).then_some((facet.face as usize, distance)));
            }
        }
        faces.retain(|&(_, distance)| distance <= reach);
        faces
    }

    /// The first face that a ray meets from the front, or failing that from behind, and how many
    /// times `direction` away it is.
    pub(crate) fn cast(&self, origin: DVec3, direction: DVec3) -> Option<(usize, f64)> {
        let noise = rounding([origin]);
        let margin = noise.max(rounding([self.bounds.min, self.bounds.max]));
        let probe = Probe::new(origin - self.middle, direction, margin);
        let (mut front, mut back, mut faces) = (None, None, 0);
        self.search(&probe, |&Facet { corners, n, face, .. }| {
            let t = (corners[0] - origin).dot(n) / direction.dot(n);
            let first = if direction.dot(n) < 0.0 { &mut front } else { &mut back };
            let within = |edge: [DVec3; 2]| {
                let inward = triangle::inward(edge, n);
                inward.dot(origin + t * direction - edge[0]) >= -noise * inward.abs().element_sum()
            };
            let sooner = t >= 0.0 && t < first.map_or(f64::INFINITY, |(_, t)| t);
            if sooner && triangle::edges(corners).into_iter().all(within) {
                *first = Some((face as usize, t));
            }
            faces += 1;
            if faces < MOST_FACES { front.map_or(f64::INFINITY, |(_, t)| t) } else { -1.0 }
        });
        front.or(back)
    }

    fn search(&self, probe: &Probe, mut visit: impl FnMut(&Facet) -> f64) {
        let mut deadline = f64::INFINITY;
        let mut waiting = Vec::with_capacity(32);
        waiting.extend(self.root.as_ref().map(|root| (root, probe.reaches(root))));
        while let Some((node, t)) = waiting.pop() {
            if t == f64::INFINITY || t > deadline {
                continue;
            }
            if node.count > LEAF {
                waiting
                    .extend(probe.in_order(&self.children[node.first as usize]).into_iter().rev());
            } else {
                self.leaf(node).iter().for_each(|facet| deadline = visit(facet));
            }
        }
    }
}
