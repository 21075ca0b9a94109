//! Builds the tree of four children from the tree of two, by leaving out about every other level.

use super::{Child, FourBoxes, FourPrisms, Leaf, Tuned};
use crate::geometry::tree::{LEAF, Node, Tree};

/// How many children a node has, and how many faces a leaf, at most.
const WIDTH: usize = 4;

impl Tuned {
    pub(in crate::geometry::tree) fn new(tree: &Tree) -> Self {
        // Growing a long list would copy it. A leaf seldom has fewer than two faces.
        let count = tree.packed_faces.len();
        let mut tuned = Self {
            nodes: Vec::with_capacity(count / WIDTH),
            leaves: Vec::with_capacity(count / 2),
        };
        if let Some(root) = &tree.root {
            tuned.add_node(tree, root, 0);
        }
        tuned
    }

    /// Adds a node for `parent`, whose faces start at `first_face`, and returns its index.
    fn add_node(&mut self, tree: &Tree, parent: &Node, mut first_face: u32) -> u32 {
        let index = self.nodes.len();
        self.nodes.push(FourBoxes::EMPTY);
        for (lane, node) in descendants(tree, parent).into_iter().flatten().enumerate() {
            let child = if is_leaf(node) {
                let faces = &tree.packed_faces[first_face as usize..][..node.count as usize];
                let prisms = self.leaves.len() as u32;
                self.leaves.push(FourPrisms::new(faces, tree.middle));
                Child::Leaf(Leaf { prisms, first_face })
            } else {
                Child::Node(self.add_node(tree, node, first_face))
            };
            self.nodes[index].set(lane, node.min, node.max, child);
            first_face += node.count;
        }
        index as u32
    }
}

fn is_leaf(node: &Node) -> bool {
    const { assert!(LEAF as usize <= WIDTH, "a box that is split here must be split in the plain tree") };
    node.count as usize <= WIDTH
}

/// Up to four boxes that hold all the faces of `parent`, in order. The fullest box is replaced by its
/// two halves, again and again.
fn descendants<'a>(tree: &'a Tree, parent: &'a Node) -> [Option<&'a Node>; WIDTH] {
    let mut nodes = [None; WIDTH];
    nodes[0] = Some(parent);
    for _ in 1..WIDTH {
        let open = nodes.into_iter().flatten().enumerate().filter(|(_, node)| !is_leaf(node));
        let Some((place, fullest)) = open.max_by_key(|(_, node)| node.count) else { break };
        let [low, high] = &tree.children[fullest.first as usize];
        nodes[place..].rotate_right(1);
        (nodes[place], nodes[place + 1]) = (Some(low), Some(high));
    }
    nodes
}
