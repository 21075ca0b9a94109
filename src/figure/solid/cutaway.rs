//! A cube cut out of a level, without whatever would hide the point in its middle.

use crate::geometry::{Ball, DVec3, Tree};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cutaway {
    pub middle: DVec3,
    /// Half the length of a side.
    pub reach: f64,
    /// What must be seen.
    pub subject: DVec3,
}

impl Cutaway {
    /// At least the faces that reach into it.
    pub fn faces(&self, tree: &Tree) -> Vec<usize> {
        let (mut faces, around) =
            (Vec::new(), Ball::new(self.middle, self.middle, 1.75 * self.reach));
        tree.near(around, |face| {
            faces.push(face);
            1.0
        });
        faces
    }

    /// The part of a polygon that is in the cube.
    pub fn clip(&self, corners: &[DVec3]) -> Vec<DVec3> {
        let sides = DVec3::AXES.into_iter().flat_map(|axis| [axis, -axis]);
        sides.fold(corners.into(), |kept, outward| {
            below(&kept, |p| (p - self.middle).dot(outward) - self.reach)
        })
    }

    /// The part of a face that is shown from the direction `toward`. Only a face whose plane lies
    /// between the viewer and the subject can hide it, and only with what is not behind the subject.
    pub(super) fn shown(&self, corners: [DVec3; 3], n: DVec3, toward: DVec3) -> Vec<DVec3> {
        let (inside, height) = (self.clip(&corners), (self.subject - corners[0]).dot(n));
        let parts_them = height * n.dot(toward) < 0.0;
        let is_nearer = inside.iter().any(|&p| (p - self.subject).dot(toward) > 0.0);
        if parts_them && is_nearer { Vec::new() } else { inside }
    }
}

/// The part of a convex polygon where `height`, which must be linear, is 0 or less.
fn below(corners: &[DVec3], height: impl Fn(DVec3) -> f64) -> Vec<DVec3> {
    let mut kept = Vec::new();
    for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        let (here, there) = (height(from), height(to));
        kept.extend((here <= 0.0).then_some(from));
        kept.extend((here * there < 0.0).then(|| from.lerp(to, here / (here - there))));
    }
    kept
}
