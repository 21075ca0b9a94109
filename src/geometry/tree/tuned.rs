//! The tree's search again, arranged for speed. Nothing here is taught, and nothing here decides an
//! answer: it only picks the faces, edges and vertices that enter the [`Race`].
//!
//! It works in f32, on four boxes or four faces at once. What f32 can get wrong is added to the
//! radius, so it may pick a feature too many but never one too few. A race does not depend on the order
//! of its entries, or on those that lose, so the result is that of `Mesh::sweep` to the last bit.
//!
//! Faces are tested as they are found. Their edges and vertices wait until the end, because by then a
//! face has usually stopped the ball and ruled nearly all of them out.

mod boxes;
mod build;
mod path;
mod prisms;

use std::hint::black_box;

use self::{
    boxes::{Child, FourBoxes, Leaf},
    path::Path,
    prisms::FourPrisms,
};
use super::Tree;
use crate::geometry::{
    ball::Motion,
    mesh::{PackedFace, Primitive},
    sweep::{Race, Sweep},
};

/// The edges and vertices of at most this many leaves wait for their tests.
const MOST_WAITING: usize = 16;

/// The tree with four children to a node and up to four faces to a leaf. The first node is the root.
#[derive(Clone, Debug, Default)]
pub(super) struct Tuned {
    nodes: Vec<FourBoxes>,
    leaves: Vec<FourPrisms>,
}

/// `None` where f32 is too coarse for this ball, or the mesh is empty.
#[inline]
pub(super) fn sweep(tree: &Tree, ball: Motion) -> Option<Sweep> {
    let (root, path) = (tree.tuned.nodes.first()?, Path::new(tree, &ball)?);
    let (race, waiting) = (Race::new(&tree.mesh, ball), [Leaf::default(); MOST_WAITING]);
    let mut search = Search { tree, path, race, deadline: 1.0, waiting, waiting_count: 0 };
    search.open(root);
    search.test_rims();
    Some(search.race.finish(&mut ()))
}

/// Visits at least the faces that the ball reaches. Returns false, having visited none, where
/// [`sweep`] would give `None`.
pub(super) fn visit_near(tree: &Tree, ball: &Motion, visit: &mut impl FnMut(&PackedFace)) -> bool {
    fn open(tree: &Tree, node: &FourBoxes, path: &Path, visit: &mut impl FnMut(&PackedFace)) {
        for lane in lanes(node.reached(path, 1.0).1) {
            match node.child(lane) {
                Child::Node(index) => open(tree, &tree.tuned.nodes[index as usize], path, visit),
                Child::Leaf(leaf) => {
                    let near = tree.tuned.leaves[leaf.prisms as usize].passage(path, 1.0).near;
                    let faces = &tree.packed_faces[leaf.first_face as usize..];
                    lanes(near).for_each(|lane| visit(&faces[lane]));
                }
            }
        }
    }
    let (Some(root), Some(path)) = (tree.tuned.nodes.first(), Path::new(tree, ball)) else {
        return false;
    };
    open(tree, root, &path, visit);
    true
}

struct Search<'a> {
    tree: &'a Tree,
    path: Path,
    race: Race<'a>,
    /// The race's deadline, in f32.
    deadline: f32,
    /// The leaves whose edges and vertices are still to be tested.
    waiting: [Leaf; MOST_WAITING],
    waiting_count: usize,
}

impl Search<'_> {
    fn open(&mut self, node: &FourBoxes) {
        let tuned = &self.tree.tuned;
        let (times, reached) = node.reached(&self.path, self.deadline);
        let reaches_several = reached & reached.wrapping_sub(1) != 0;
        if reaches_several {
            lanes(reached).for_each(|lane| tuned.fetch(node.child(lane)));
        }
        for (lane, t) in boxes::nearest_first(times, reached) {
            if t > self.deadline {
                break;
            }
            match node.child(lane) {
                Child::Node(index) => self.open(&tuned.nodes[index as usize]),
                Child::Leaf(leaf) => self.test_faces(leaf),
            }
        }
    }

    #[inline(never)]
    fn test_faces(&mut self, leaf: Leaf) {
        let prisms = &self.tree.tuned.leaves[leaf.prisms as usize];
        let passage = prisms.passage(&self.path, self.deadline);
        if passage.near == 0 {
            return;
        }
        for lane in lanes(passage.faces(&self.path)) {
            let face = &self.tree.packed_faces[leaf.first_face as usize + lane];
            // A contact will need the mesh's own entry for this face, so it is read into the cache now.
            black_box(self.tree.mesh.faces()[face.index as usize].triangle);
            self.race.enter(Primitive::Face(face.index as usize), face, &mut ());
            self.update_deadline();
        }
        if self.waiting_count == MOST_WAITING {
            self.test_rims();
        }
        self.waiting[self.waiting_count] = leaf;
        self.waiting_count += 1;
    }

    /// Tests the edges and vertices that have waited, as far as the ball can still reach them.
    #[inline(never)]
    fn test_rims(&mut self) {
        for index in 0..std::mem::take(&mut self.waiting_count) {
            let leaf = self.waiting[index];
            let prisms = &self.tree.tuned.leaves[leaf.prisms as usize];
            let edges = prisms.passage(&self.path, self.deadline).edges();
            for lane in lanes(edges[0] | edges[1] | edges[2]) {
                let face = &self.tree.packed_faces[leaf.first_face as usize + lane];
                let is_near = |edge: usize| edges[edge] >> lane & 1 != 0;
                for i in (0..3).filter(|&i| is_near(i)) {
                    if let Some(edge) = face.own_edge(i) {
                        self.race.enter(edge, face, &mut ());
                    }
                    // Corner `i` is an end of this edge and of the one before it.
                    if let Some(vertex) = face.own_vertex(i).filter(|_| is_near((i + 2) % 3)) {
                        self.race.enter(vertex, face, &mut ());
                    }
                }
            }
            self.update_deadline();
        }
    }

    /// No touch is later than the end of the path.
    #[inline]
    fn update_deadline(&mut self) {
        self.deadline = (self.race.deadline() as f32).min(1.0);
    }
}

impl Tuned {
    /// Reads from a child before it is needed, so that the waits for memory overlap.
    #[inline]
    fn fetch(&self, child: Child) {
        match child {
            Child::Node(index) => self.nodes[index as usize].fetch(),
            Child::Leaf(leaf) => self.leaves[leaf.prisms as usize].fetch(),
        }
    }
}

/// The places of the bits that are set: 0b0101 gives 0 and 2. Each of the four numbers in a `Vec4` is a
/// lane, and a comparison gives one bit for each.
#[inline]
fn lanes(mut bits: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        // `% 4` changes nothing, but lets the compiler leave out bounds checks.
        let lane = (bits != 0).then(|| bits.trailing_zeros() as usize % 4);
        bits &= bits.wrapping_sub(1);
        lane
    })
}
