//! A tree of boxes, so that a sweep tests only the triangles near its path.

mod build;
mod node;
mod query;

use std::hint::black_box;

use glam::DVec3;

use self::node::{Children, LEAF, Node, Probe};
use super::{
    ball::{Ball, Motion},
    bounds::Bounds,
    mesh::{Mesh, PackedFace, Primitive},
    observer::Observer,
    sweep::{Race, Sweep, SweepEvent},
};

/// A mesh with a bounding-volume tree over its faces, for repeated sweeps.
#[derive(Clone, Debug)]
pub struct Tree {
    mesh: Mesh,
    bounds: Bounds,
    /// What the boxes are measured from.
    middle: DVec3,
    /// Missing when the mesh is empty.
    root: Option<Node>,
    children: Vec<Children>,
    /// The faces, ordered so that each node's are consecutive.
    packed_faces: Vec<PackedFace>,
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
        self.sweep_observed(ball.into(), &mut ())
    }

    pub(crate) fn sweep_observed(
        &self,
        ball: Motion,
        observer: &mut impl Observer<SweepEvent>,
    ) -> Sweep {
        let mut race = Race::new(&self.mesh, ball);
        if let Some(root) = &self.root {
            let probe = self.probe(&race.ball);
            if self.opens(root, probe.reaches(root), &race, observer) {
                self.open(root, &probe, &mut race, observer);
            }
        }
        race.finish(observer)
    }

    /// A box that the ball reaches at `t` is worth opening unless something has stopped it by then.
    #[inline]
    fn opens(
        &self,
        node: &Node,
        t: f64,
        race: &Race,
        observer: &mut impl Observer<SweepEvent>,
    ) -> bool {
        let opened = t <= race.deadline();
        let (bounds, faces) = (node.bounds(self.middle), node.count as usize);
        let t = t.is_finite().then_some(t);
        observer.see(SweepEvent::Reached { bounds, faces, t, opened, alpha: race.alpha });
        opened
    }

    fn open(
        &self,
        node: &Node,
        probe: &Probe,
        race: &mut Race,
        observer: &mut impl Observer<SweepEvent>,
    ) {
        if node.count <= LEAF {
            return self.leaf(node).iter().for_each(|packed| Self::enter(packed, race, observer));
        }
        let children = &self.children[node.first as usize];
        children.0.iter().for_each(|child| self.fetch(child));
        for (child, t) in probe.in_order(children) {
            if self.opens(child, t, race, observer) {
                self.open(child, probe, race, observer);
            }
        }
    }

    /// Reads from what a box holds before it is needed, so that the waits for memory overlap.
    #[inline]
    fn fetch(&self, node: &Node) {
        if node.count > LEAF {
            black_box(self.children[node.first as usize].0[0].count);
        } else {
            for packed in self.leaf(node) {
                black_box((packed.corners[0].x, packed.index));
            }
        }
    }

    /// An edge or vertex lies in the box of each face that holds it, so the first of them will do.
    #[inline(never)]
    fn enter(packed: &PackedFace, race: &mut Race, observer: &mut impl Observer<SweepEvent>) {
        race.enter(Primitive::Face(packed.index as usize), packed, observer);
        for edge in (0..3).filter_map(|i| packed.own_edge(i)) {
            race.enter(edge, packed, observer);
        }
        for vertex in (0..3).filter_map(|i| packed.own_vertex(i)) {
            race.enter(vertex, packed, observer);
        }
    }

    /// The box around the whole mesh, unless it is empty.
    pub(crate) fn bounds(&self) -> Option<Bounds> {
        self.root.map(|_| self.bounds)
    }

    /// The ball's centre, with room to spare for every tolerance of the tests.
    fn probe(&self, ball: &Motion) -> Probe {
        let graze_depth = ball.graze_depth([self.bounds.min, self.bounds.max]);
        Probe::new(ball.p0 - self.middle, ball.v, ball.r + 8.0 * graze_depth)
    }

    #[inline]
    fn leaf(&self, node: &Node) -> &[PackedFace] {
        &self.packed_faces[node.first as usize..][..node.count as usize]
    }
}
