//! From a face with any number of corners to triangles that face the same way.

use earcut::Earcut;

use crate::geometry::DVec3;

/// Cutting ears off a tangled ring takes time that grows faster than the square of its length.
pub(super) const MOST_CORNERS: u32 = 10_000;

/// `face` has at least three corners, each an index into `vertices`.
pub(super) fn triangulate(vertices: &[DVec3], face: &[u32], triangles: &mut Vec<[u32; 3]>) {
    if let &[a, b, c] = face {
        return triangles.push([a, b, c]);
    }
    let area = |corners: [u32; 3]| {
        let [a, b, c] = corners.map(|index| vertices[index as usize]);
        (b - a).cross(c - a)
    };
    let fan = face[1..].windows(2).map(|pair| [face[0], pair[0], pair[1]]);
    let normal: DVec3 = fan.clone().map(area).sum();

    // Seen along the axis nearest to its normal, the face keeps its coordinates to the last bit.
    let axis = normal.abs().max_position();
    let forward = |corners: [u32; 3]| area(corners)[axis] * normal[axis].signum();

    // A fan is right unless it folds back, and it splits a bent quad as renderers do.
    if fan.clone().all(|corners| forward(corners) > 0.0) {
        return triangles.extend(fan);
    }
    let flat = |&index: &u32| [1, 2].map(|turn| vertices[index as usize][(axis + turn) % 3]);
    let mut ears: Vec<usize> = Vec::new();
    Earcut::new().earcut(face.iter().map(flat), &[], &mut ears);
    let ears = ears.as_chunks::<3>().0.iter().map(|ear| ear.map(|corner| face[corner]));

    // `earcut` winds its triangles one way, whichever way the ring ran.
    match ears.clone().map(forward).sum::<f64>() {
        0.0 => triangles.extend(fan),
        ..0.0 => triangles.extend(ears.map(|[a, b, c]| [a, c, b])),
        _ => triangles.extend(ears),
    }
}
