//! The walk down the default scene's nodes, to each place where a mesh is used.

use glam::{DMat4, DQuat, Mat4, Quat, Vec3};
use gltf::json::Node;

use super::{damaged, document::Document, item};
use crate::input::{limits, mesh_file::places::named, problem::Problem};

/// One use of a mesh. Both indices have been checked against the document's lists.
pub(super) struct Instance {
    pub node: usize,
    pub mesh: usize,
    pub transform: DMat4,
}

/// The instances in the order of the file, each parent before its children. A node that is reached
/// twice gives two instances.
pub(super) fn instances(document: &Document) -> Result<Vec<Instance>, Problem> {
    let roots = roots(document)?;
    let mut reached = roots.len();
    limits::gltf_nodes(reached)?;
    // A chain of nodes may be too long for recursion, so each waits here with its depth.
    let mut waiting: Vec<_> = roots.into_iter().rev().map(|root| (root, 0)).collect();
    let mut ancestors: Vec<(usize, DMat4)> = Vec::new();
    let mut is_ancestor = vec![false; document.nodes.len()];
    let mut instances = Vec::new();
    while let Some((index, depth)) = waiting.pop() {
        let node = item(&document.nodes, "node", index)?;
        ancestors.drain(depth..).for_each(|(left, _)| is_ancestor[left] = false);
        if std::mem::replace(&mut is_ancestor[index], true) {
            let name = name(document, index);
            return Err(damaged(format!("the nodes form a cycle: {name} is inside itself")));
        }
        let transform =
            ancestors.last().map_or(DMat4::IDENTITY, |&(_, it)| it) * local_transform(node);
        ancestors.push((index, transform));
        if let Some(mesh) = node.mesh.map(|mesh| mesh.value()) {
            item(&document.meshes, "mesh", mesh)?;
            // The format says that a skinned mesh is placed by its joints, and not by its node.
            let transform = if node.skin.is_some() { DMat4::IDENTITY } else { transform };
            instances.push(Instance { node: index, mesh, transform });
        }
        reached += children(node).count();
        limits::gltf_nodes(reached)?;
        waiting.extend(children(node).rev().map(|child| (child, depth + 1)));
    }
    Ok(instances)
}

/// `node "Wheel.001"`, or `node 3` for one without a name.
pub(super) fn name(document: &Document, node: usize) -> String {
    let name = document.nodes[node].name.as_deref().and_then(|name| named("node", name));
    name.unwrap_or_else(|| format!("node {node}"))
}

/// The root nodes of the default scene, or else of the first. In a file without scenes, they are
/// the nodes that have no parent.
fn roots(document: &Document) -> Result<Vec<usize>, Problem> {
    if !document.scenes.is_empty() {
        return Ok(item(&document.scenes, "scene", document.scene.unwrap_or(0))?.nodes.clone());
    }
    let mut is_root = vec![true; document.nodes.len()];
    for child in document.nodes.iter().flat_map(children) {
        item(&document.nodes, "node", child)?;
        is_root[child] = false;
    }
    Ok((0..is_root.len()).filter(|&node| is_root[node]).collect())
}

fn children(node: &Node) -> impl DoubleEndedIterator<Item = usize> {
    node.children.iter().flatten().map(|child| child.value())
}

fn local_transform(node: &Node) -> DMat4 {
    if let Some(columns) = &node.matrix {
        return Mat4::from_cols_array(columns).as_dmat4();
    }
    let rotation = node.rotation.and_then(|it| {
        glam::DVec4::from(Quat::from_array(it.0).as_dquat()).try_normalize().map(DQuat::from_vec4)
    });
    DMat4::from_scale_rotation_translation(
        node.scale.map_or(Vec3::ONE, Vec3::from).as_dvec3(),
        rotation.unwrap_or(DQuat::IDENTITY),
        node.translation.map_or(Vec3::ZERO, Vec3::from).as_dvec3(),
    )
}
