//! Builds the tree by halving the faces along their longest axis, again and again.

use glam::DVec3;

use super::{LEAF, Node, Tree};
use crate::geometry::{bounds::Bounds, mesh::Mesh};

pub(super) fn build(mesh: Mesh) -> Tree {
    let centre = |face: usize| (Bounds::around(mesh.corners(face)).centre(), face as u32);
    let mut faces: Vec<_> = (0..mesh.face_count()).map(centre).collect();
    let mut nodes = Vec::new();
    if !faces.is_empty() {
        nodes.push(Node { bounds: Bounds::around([]), first: 0, count: 0 });
        nodes[0] = split(&mesh, &mut faces, 0, &mut nodes);
    }
    Tree { mesh, nodes, faces: faces.into_iter().map(|(_, face)| face).collect() }
}

fn split(mesh: &Mesh, faces: &mut [(DVec3, u32)], first: u32, nodes: &mut Vec<Node>) -> Node {
    let count = faces.len() as u32;
    if count <= LEAF {
        let corners = faces.iter().flat_map(|&(_, face)| mesh.corners(face as usize));
        return Node { bounds: Bounds::around(corners), first, count };
    }
    let axis = Bounds::around(faces.iter().map(|&(centre, _)| centre)).size().max_position();
    let half = faces.len() / 2;
    faces.select_nth_unstable_by(half, |(a, _), (b, _)| a[axis].total_cmp(&b[axis]));
    let (low, high) = faces.split_at_mut(half);

    let children = nodes.len();
    nodes.extend([nodes[0]; 2]);
    nodes[children] = split(mesh, low, first, nodes);
    nodes[children + 1] = split(mesh, high, first + half as u32, nodes);
    let corners = nodes[children..][..2].iter().flat_map(|n| [n.bounds.min, n.bounds.max]);
    Node { bounds: Bounds::around(corners), first: children as u32, count }
}
