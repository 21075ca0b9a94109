//! From the touches at the winning time to one contact per point, and their two mean normals.

use glam::DVec3;

use super::{
    ball::Touch,
    mesh::{Feature, Mesh},
    tolerance::GRAZE,
    triangle::unit,
};

/// One point at which a stopped ball touches the mesh.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact {
    /// What it touches.
    pub feature: Feature,
    /// The index of the touched triangle among those that were given, which the index of a face may
    /// not be. At an edge or vertex it is the one whose front faces the ball most squarely, and
    /// [`Mesh::triangles`] has them all.
    pub triangle: usize,
    /// Where.
    pub point: DVec3,
    /// The mean normal of the triangles that hold the feature, at length 1 or zero.
    pub surface_normal: DVec3,
    /// The unit vector from `point` toward the centre.
    pub contact_normal: DVec3,
}

/// Drops the touches that would count a seam again. `touches` are in order of feature.
pub(crate) fn distinct(
    mesh: &Mesh,
    touches: &[(Feature, Touch)],
    r: f64,
    graze_depth: f64,
) -> Vec<Contact> {
    let contact = |&(feature, touch): &(Feature, Touch)| Contact {
        feature,
        triangle: mesh.triangle_facing(feature, touch.normal),
        point: touch.point,
        surface_normal: match feature {
            Feature::Face(_) => touch.normal,
            _ => mean(mesh.adjacent_faces(feature).map(|face| mesh.faces()[face].n)),
        },
        contact_normal: touch.normal,
    };
    if touches.len() < 2 {
        return touches.iter().map(contact).collect();
    }

    let mut rims: Vec<_> = touches.iter().flat_map(|&(feature, _)| mesh.rim(feature)).collect();
    rims.sort_unstable();
    let mut kept: Vec<_> = touches.iter().filter(|(f, _)| rims.binary_search(f).is_err()).collect();

    // A ball is so flat around its contact that an edge √(r·graze_depth) away ties with it. Such an edge
    // gives way to a face, or to an edge that was touched sooner.
    let rank = |&(feature, touch): &(Feature, Touch)| match feature {
        Feature::Face(_) => (0.0, 4.0 * graze_depth),
        _ => (touch.t, 4.0 * graze_depth + 2.0 * (r * graze_depth).sqrt()),
    };

    // A huge sunk ball can touch thousands of points. In order along a slanted line, which no grid
    // follows, equal ones are neighbours.
    let place = |touch: &Touch| touch.point.dot(DVec3::new(0.3326, 0.4648, 0.512));
    kept.sort_by(|(_, a), (_, b)| place(a).total_cmp(&place(b)));
    let repeats = |index: usize| {
        let ((feature, touch), (t, same_point)) = (kept[index], rank(kept[index]));
        let near = |(_, other): &&&(_, Touch)| (place(other) - place(touch)).abs() <= same_point;
        let before = kept[..index].iter().rev().take_while(near);
        before.chain(kept[index..].iter().take_while(near)).any(|&other| {
            (rank(other).0, other.0) < (t, *feature)
                && other.1.point.distance(touch.point) <= same_point
        })
    };
    let mut contacts: Vec<_> =
        (0..kept.len()).filter(|&i| !repeats(i)).map(|i| contact(kept[i])).collect();
    contacts.sort_unstable_by_key(|contact| contact.feature);
    contacts
}

#[inline]
pub(crate) fn surface_normal(contacts: &[Contact]) -> Option<DVec3> {
    (!contacts.is_empty()).then(|| mean(contacts.iter().map(|contact| contact.surface_normal)))
}

/// The ball closes in on every contact, so their directions cannot cancel.
#[inline]
pub(crate) fn contact_normal(contacts: &[Contact]) -> Option<DVec3> {
    let first = contacts.first()?.contact_normal;
    Some(unit(contacts.iter().map(|contact| contact.contact_normal).sum()).unwrap_or(first))
}

/// The mean direction of unit vectors, or zero where they cancel.
#[inline]
fn mean(normals: impl Iterator<Item = DVec3>) -> DVec3 {
    let sum: DVec3 = normals.sum();
    let length = sum.length();
    if length > GRAZE { sum / length } else { DVec3::ZERO }
}
