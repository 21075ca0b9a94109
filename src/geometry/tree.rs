//! A tree of boxes, so that a sweep tests only the triangles near its path.

mod build;
mod query;

use glam::DVec3;

use super::{
    ball::Ball,
    bounds::Bounds,
    mesh::{Feature, Mesh},
    observer::Observer,
    sweep::{Progress, Race, Sweep},
};

/// A mesh with a bounding-volume tree over its faces, for repeated sweeps.
#[derive(Clone, Debug)]
pub struct Tree {
    mesh: Mesh,
    /// The root is first. It is missing when the mesh is empty.
    nodes: Vec<Node>,
    /// The faces, ordered so that each node's are consecutive.
    faces: Vec<u32>,
}

#[derive(Clone, Copy, Debug)]
struct Node {
    bounds: Bounds,
    /// A leaf's first entry in `faces`, or the first of two consecutive children.
    first: u32,
    /// How many faces are below it.
    count: u32,
}

/// The most faces that a box holds without being split.
const LEAF: u32 = 2;

/// A point moving in a straight line, and how near to a box it must come.
struct Probe {
    origin: DVec3,
    per_unit: DVec3,
    margin: f64,
}

impl Probe {
    #[inline]
    fn new(origin: DVec3, v: DVec3, margin: f64) -> Self {
        // A finite stand-in for 1/0 keeps 0 · ∞ out of `reaches`.
        Self { origin, per_unit: v.recip().clamp(DVec3::MIN, DVec3::MAX), margin }
    }

    /// The first t ≥ 0 at which the point is between the walls on all three axes at once.
    #[inline]
    fn reaches(&self, bounds: Bounds) -> Option<f64> {
        let Bounds { min, max } = bounds.grown(self.margin);
        let (low, high) =
            ((min - self.origin) * self.per_unit, (max - self.origin) * self.per_unit);
        let enter = low.min(high).max_element().max(0.0);
        (enter <= low.max(high).min_element()).then_some(enter)
    }
}

impl Tree {
    /// Builds the tree, in time proportional to `n log n` for `n` faces.
    pub fn new(mesh: Mesh) -> Self {
        build::build(mesh)
    }

    /// The mesh that it was built over.
    pub fn mesh(&self) -> &Mesh {
        &self.mesh
    }

    /// The same answer as [`Mesh::sweep`] to the last bit, ties included.
    pub fn sweep(&self, ball: Ball) -> Sweep {
        self.sweep_observed(ball, &mut ())
    }

    pub(crate) fn sweep_observed(
        &self,
        ball: Ball,
        observer: &mut impl Observer<Progress>,
    ) -> Sweep {
        let mut race = Race::new(&self.mesh, ball);
        let probe = self.probe(ball);
        let mut waiting = Vec::from_iter(self.nodes.first().map(|n| (n, probe.reaches(n.bounds))));
        while let Some((node, t)) = waiting.pop() {
            let opened = t.is_some_and(|t| t <= race.deadline());
            let (bounds, faces) = (node.bounds, node.count as usize);
            observer.see(Progress::Reached { bounds, faces, t, opened, alpha: race.alpha });
            if !opened {
                continue;
            }
            if node.count > LEAF {
                waiting.extend(self.children(node, &probe));
                continue;
            }
            for face in self.leaf(node) {
                race.enter(Feature::Face(face), observer);
                // An edge or vertex lies in the box of each face that holds it, so the first will do.
                for feature in self.mesh.rim(Feature::Face(face)) {
                    if self.mesh.holders(feature).next() == Some(face) {
                        race.enter(feature, observer);
                    }
                }
            }
        }
        race.finish(observer)
    }

    /// The box around the whole mesh, unless it is empty.
    pub(crate) fn bounds(&self) -> Option<Bounds> {
        self.nodes.first().map(|root| root.bounds)
    }

    /// The ball's centre, with room to spare for every tolerance of the tests.
    fn probe(&self, ball: Ball) -> Probe {
        let ball = super::ball::Motion::from(ball);
        let slack = self.bounds().map_or(0.0, |root| ball.slack([root.min, root.max]));
        Probe::new(ball.p0, ball.v, ball.r + 8.0 * slack)
    }

    /// The nearer child comes last, to be opened first: a hit in it may rule out the other.
    #[inline]
    fn children(&self, node: &Node, probe: &Probe) -> [(&Node, Option<f64>); 2] {
        let child = |i: u32| &self.nodes[(node.first + i) as usize];
        let [a, b] = [child(0), child(1)].map(|child| (child, probe.reaches(child.bounds)));
        if a.1 <= b.1 { [b, a] } else { [a, b] }
    }

    fn leaf(&self, node: &Node) -> impl Iterator<Item = usize> {
        self.faces[node.first as usize..][..node.count as usize].iter().map(|&face| face as usize)
    }
}
