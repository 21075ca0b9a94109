//! From triangles as given to unique lists.

use foldhash::HashMap;
use glam::DVec3;

use super::{Face, Holders, Mesh, MeshError};
use crate::geometry::triangle;

/// Two sides of three edges each must still be countable in 32 bits.
const MOST: usize = u32::MAX as usize / 6;

pub(super) fn build(
    vertices: &[DVec3],
    triangles: &[[u32; 3]],
    two_sided: bool,
) -> Result<Mesh, MeshError> {
    check(vertices, triangles)?;
    let mut mesh = Mesh::default();
    list_faces(&mut mesh, vertices, triangles, two_sided);
    list_vertices(&mut mesh, vertices);
    list_edges(&mut mesh);
    mesh.edge_holders = Holders::new(mesh.edges.len(), mesh.faces.iter().map(|f| f.edges));
    mesh.vertex_holders = Holders::new(mesh.vertices.len(), mesh.faces.iter().map(|f| f.vertices));
    Ok(mesh)
}

fn check(vertices: &[DVec3], triangles: &[[u32; 3]]) -> Result<(), MeshError> {
    if vertices.len().max(triangles.len()) > MOST {
        return Err(MeshError::TooLarge);
    }
    if let Some(vertex) = vertices.iter().position(|p| !p.is_finite()) {
        return Err(MeshError::NotFinite(vertex));
    }
    let stray = |corners: &[u32; 3]| corners.iter().any(|&i| i as usize >= vertices.len());
    triangles.iter().position(stray).map_or(Ok(()), |index| Err(MeshError::NoSuchVertex(index)))
}

/// For each vertex, the first one at the same coordinates.
fn weld(vertices: &[DVec3]) -> Vec<u32> {
    let mut first = HashMap::default();
    // Adding 0 turns −0 into 0, the one pair of equal floats with different bits.
    let bits = |p: &DVec3| (*p + 0.0).to_array().map(f64::to_bits);
    (0..).zip(vertices).map(|(index, p)| *first.entry(bits(p)).or_insert(index)).collect()
}

fn list_faces(mesh: &mut Mesh, vertices: &[DVec3], triangles: &[[u32; 3]], two_sided: bool) {
    let welded = weld(vertices);
    let key = |[a, b, c]: [u32; 3]| [a, b, c].min([b, c, a]).min([c, a, b]);
    let opposite = |[a, b, c]: [u32; 3]| [a, c, b];
    let mut seen = HashMap::default();
    let mut add = |faces: &mut Vec<Face>, mut face: Face| {
        if *seen.entry(key(face.vertices)).or_insert(faces.len()) < faces.len() {
            return;
        }
        if let Some(&twin) = seen.get(&key(opposite(face.vertices))) {
            (face.two_sided, faces[twin].two_sided) = (true, true);
        }
        faces.push(face);
    };

    for (triangle, given) in (0..).zip(triangles) {
        let Some(n) = triangle::normal(given.map(|i| vertices[i as usize])) else {
            mesh.zero_area.push(triangle as usize);
            continue;
        };
        let vertices = given.map(|i| welded[i as usize]);
        add(&mut mesh.faces, Face { n, vertices, edges: [0; 3], triangle, two_sided: false });
    }
    if two_sided {
        for index in 0..mesh.faces.len() {
            let front = mesh.faces[index];
            add(&mut mesh.faces, Face { n: -front.n, vertices: opposite(front.vertices), ..front });
        }
    }
}

/// Keeps the vertices that a face holds, and renumbers the faces' corners to match.
fn list_vertices(mesh: &mut Mesh, given: &[DVec3]) {
    let mut held = vec![false; given.len()];
    for vertex in mesh.faces.iter().flat_map(|face| face.vertices) {
        held[vertex as usize] = true;
    }
    let mut renumbered = Vec::with_capacity(given.len());
    for (&p, held) in given.iter().zip(held) {
        renumbered.push(mesh.vertices.len() as u32);
        mesh.vertices.extend(held.then_some(p));
    }
    for face in &mut mesh.faces {
        face.vertices = face.vertices.map(|vertex| renumbered[vertex as usize]);
    }
}

fn list_edges(mesh: &mut Mesh) {
    let mut seen = HashMap::default();
    for face in &mut mesh.faces {
        face.edges = triangle::edges(face.vertices).map(|[a, b]| {
            *seen.entry([a.min(b), a.max(b)]).or_insert_with(|| {
                mesh.edges.push([a, b]);
                mesh.edges.len() as u32 - 1
            })
        });
    }
}
