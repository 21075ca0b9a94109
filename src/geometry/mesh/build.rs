//! From triangles as given to unique lists.

use foldhash::{HashMap, HashMapExt};
use glam::DVec3;

use super::{AdjacentFaces, Face, Mesh, MeshError, edge_bit, vertex_bit};
use crate::geometry::triangle;

/// A triangle can make two faces, with six edges in all, and their indices must fit in 32 bits.
const MOST_ITEMS: usize = u32::MAX as usize / 6;

pub(super) fn build(
    vertices: &[DVec3],
    triangles: &[[u32; 3]],
    two_sided: bool,
) -> Result<Mesh, MeshError> {
    check(vertices, triangles)?;
    let mut mesh = Mesh::default();
    list_faces(&mut mesh, vertices, triangles, two_sided);
    drop_repeats(&mut mesh.faces, vertices.len());
    list_vertices(&mut mesh, vertices);
    list_edges(&mut mesh);
    mesh.has_two_sided = mesh.faces.iter().any(|face| face.two_sided);
    mesh.edge_faces = AdjacentFaces::new(mesh.edges.len(), mesh.faces.iter().map(|f| f.edges));
    mesh.vertex_faces =
        AdjacentFaces::new(mesh.vertices.len(), mesh.faces.iter().map(|f| f.vertices));
    Ok(mesh)
}

fn check(vertices: &[DVec3], triangles: &[[u32; 3]]) -> Result<(), MeshError> {
    if vertices.len().max(triangles.len()) > MOST_ITEMS {
        return Err(MeshError::TooLarge);
    }
    if let Some(vertex) = vertices.iter().position(|p| !p.is_finite()) {
        return Err(MeshError::NotFinite(vertex));
    }
    let stray = |corners: &[u32; 3]| corners.iter().any(|&i| i as usize >= vertices.len());
    triangles.iter().position(stray).map_or(Ok(()), |index| Err(MeshError::NoSuchVertex(index)))
}

/// For each vertex, the first one at the same coordinates.
fn weld(vertices: &[DVec3], expected: usize) -> Vec<u32> {
    let mut first = HashMap::with_capacity(expected.min(vertices.len()));
    // Adding 0 turns −0 into 0, the one pair of equal floats with different bits.
    let bits = |p: &DVec3| ((p.x + 0.0).to_bits(), (p.y + 0.0).to_bits(), (p.z + 0.0).to_bits());
    (0..).zip(vertices).map(|(index, p)| *first.entry(bits(p)).or_insert(index)).collect()
}

fn list_faces(mesh: &mut Mesh, vertices: &[DVec3], triangles: &[[u32; 3]], two_sided: bool) {
    // A surface has about half as many vertices as triangles.
    let welded = weld(vertices, triangles.len() / 2);
    mesh.faces.reserve_exact(triangles.len() * if two_sided { 2 } else { 1 });
    for (triangle, &[a, b, c]) in (0..).zip(triangles) {
        let (a, b, c) = (a as usize, b as usize, c as usize);
        let Some(n) = triangle::normal([vertices[a], vertices[b], vertices[c]]) else {
            mesh.zero_area.push(triangle as usize);
            continue;
        };
        let vertices = [welded[a], welded[b], welded[c]];
        mesh.faces.push(Face { n, vertices, edges: [0; 3], triangle, two_sided: false, owned: 0 });
    }
    if two_sided {
        for index in 0..mesh.faces.len() {
            let front @ Face { vertices: [a, b, c], .. } = mesh.faces[index];
            mesh.faces.push(Face { n: -front.n, vertices: [a, c, b], ..front });
        }
    }
}

/// Of the faces on the same three vertices, keeps the first of each winding. Where both windings occur,
/// it marks the two as two-sided.
fn drop_repeats(faces: &mut Vec<Face>, vertex_count: usize) {
    let least_first = |[a, b, c]: [u32; 3]| (a, b, c).min((b, c, a)).min((c, a, b));
    let turned: Vec<_> = faces.iter().map(|face| least_first(face.vertices)).collect();
    let key = |face: usize| {
        let (a, b, c) = turned[face];
        (a, (b.min(c), b.max(c)))
    };
    let mut kept = vec![false; faces.len()];
    for_each_alike(faces.len(), vertex_count, key, |first, face| {
        kept[first] = true;
        if turned[face] != turned[first] && !faces[first].two_sided {
            (kept[face], faces[face].two_sided, faces[first].two_sided) = (true, true, true);
        }
    });
    let mut kept = kept.into_iter();
    faces.retain(|_| kept.next() == Some(true));
}

/// Keeps the vertices that a face holds, and renumbers the faces' corners to match.
fn list_vertices(mesh: &mut Mesh, given: &[DVec3]) {
    let mut held = vec![false; given.len()];
    for face in &mut mesh.faces {
        for (corner, vertex) in face.vertices.into_iter().enumerate() {
            let is_new = !std::mem::replace(&mut held[vertex as usize], true);
            face.owned |= if is_new { vertex_bit(corner) } else { 0 };
        }
    }
    let mut renumbered = Vec::with_capacity(given.len());
    for (&p, held) in given.iter().zip(held) {
        renumbered.push(mesh.vertices.len() as u32);
        mesh.vertices.extend(held.then_some(p));
    }
    for vertex in mesh.faces.iter_mut().flat_map(|face| &mut face.vertices) {
        *vertex = renumbered[*vertex as usize];
    }
}

/// Side `3·f + i` runs from corner `i` of face `f` to the next. Sides with the same ends are an edge.
fn list_edges(mesh: &mut Mesh) {
    let Mesh { faces, edges, vertices, .. } = mesh;
    let ends = |face: &Face, i: usize| [face.vertices[i], face.vertices[(i + 1) % 3]];
    let key = |side: usize| {
        let [a, b] = ends(&faces[side / 3], side % 3);
        (a.min(b), a.max(b))
    };
    let mut firsts = vec![0; 3 * faces.len()];
    for_each_alike(firsts.len(), vertices.len(), key, |first, side| firsts[side] = first as u32);

    for (side, first) in firsts.into_iter().enumerate() {
        let (face, i, first) = (side / 3, side % 3, first as usize);
        if first == side {
            faces[face].owned |= edge_bit(i);
            faces[face].edges[i] = edges.len() as u32;
            edges.push(ends(&faces[face], i));
        } else {
            faces[face].edges[i] = faces[first / 3].edges[first % 3];
        }
    }
}

/// Calls `visit(first, item)` for each of `count` items, where `first` is the first with its key.
///
/// A key starts with a vertex. Sorting the few items at each vertex stays in the cache, where a
/// hash table of millions would not.
fn for_each_alike<K: Copy + Ord>(
    count: usize,
    vertex_count: usize,
    key: impl Fn(usize) -> (u32, K),
    mut visit: impl FnMut(usize, usize),
) {
    let at_vertex = AdjacentFaces::new(vertex_count, (0..count).map(|item| [key(item).0]));
    let mut items = Vec::new();
    for vertex in 0..vertex_count {
        items.clear();
        items.extend(at_vertex.of(vertex).iter().map(|&item| (key(item as usize).1, item)));
        items.sort_unstable();
        for alike in items.chunk_by(|a, b| a.0 == b.0) {
            alike.iter().for_each(|&(_, item)| visit(alike[0].1 as usize, item as usize));
        }
    }
}
