//! A cube cut out of a level, without the faces that would hide a chosen point in it.

use crate::geometry::{Ball, DVec3, Tree};

/// The radius of a ball that holds a cube, in half sides: a little over √3.
const ENCLOSING_RADIUS: f64 = 1.75;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cutaway {
    pub middle: DVec3,
    /// Half the length of a side.
    pub reach: f64,
    /// The point that nothing may hide.
    pub subject: DVec3,
}

impl Cutaway {
    /// The faces that reach into the cube, and perhaps some that only come near it.
    pub fn faces(&self, tree: &Tree) -> Vec<usize> {
        let around = Ball::new(self.middle, self.middle, ENCLOSING_RADIUS * self.reach);
        let mut faces = Vec::new();
        tree.near(around, |face| {
            faces.push(face);
            // The search goes on to the end of the ball's path.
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

    /// The part of a face that is drawn for a viewer in the direction `toward`. A face is left out
    /// altogether if it could hide the subject: its plane lies between the subject and the viewer,
    /// and some of it is nearer than the subject.
    pub(super) fn visible_part(&self, corners: [DVec3; 3], n: DVec3, toward: DVec3) -> Vec<DVec3> {
        let (inside, height) = (self.clip(&corners), (self.subject - corners[0]).dot(n));
        let is_between = height * n.dot(toward) < 0.0;
        let is_nearer = inside.iter().any(|&p| (p - self.subject).dot(toward) > 0.0);
        if is_between && is_nearer { Vec::new() } else { inside }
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
