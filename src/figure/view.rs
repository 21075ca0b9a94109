//! A direction to look from. Every view is orthographic, so lengths across it are true.

use glam::{DMat3, DQuat};

use super::Axes;
use crate::geometry::{DVec3, triangle::unit};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    pub name: &'static str,
    pub right: DVec3,
    pub up: DVec3,
    /// Those of the level that is looked at. They tell what an orbit turns about, and which side is near.
    pub axes: Axes,
}

impl View {
    /// How far the usual oblique view is turned about y, and how far it looks down, in degrees.
    pub const OBLIQUE: (f64, f64) = (20.0, 30.0);

    pub const TOP: Self = Self { name: "top", right: DVec3::X, up: DVec3::NEG_Z, ..Self::FRONT };
    pub const FRONT: Self =
        Self { name: "front", right: DVec3::X, up: DVec3::Y, axes: Axes::USUAL };
    pub const SIDE: Self = Self { name: "side", right: DVec3::NEG_Z, ..Self::FRONT };

    pub fn flat() -> Self {
        Self { name: "x → y ↑", ..Self::FRONT }
    }

    pub fn orbit(name: &'static str, (yaw, pitch): (f64, f64)) -> Self {
        let (yaw, pitch) = (yaw.to_radians(), pitch.to_radians());
        let right = DVec3::new(yaw.cos(), 0.0, -yaw.sin());
        let level = right.cross(DVec3::Y);
        Self { name, right, up: pitch.cos() * DVec3::Y - pitch.sin() * level, ..Self::FRONT }
    }

    /// Looks from the direction `toward`, with y as nearly up as it can be.
    pub fn from_direction(name: &'static str, toward: DVec3) -> Self {
        let toward = unit(toward).unwrap_or(DVec3::Z);
        let up = square_to(toward, if toward.y.abs() < 0.99 { DVec3::Y } else { DVec3::NEG_Z });
        Self { name, right: up.cross(toward), up, ..Self::FRONT }
    }

    /// Looks along an axis, from whichever end is nearer the usual viewer.
    pub fn along(name: &'static str, axis: DVec3) -> Self {
        let usual = Self::orbit(name, Self::OBLIQUE).toward();
        Self::from_direction(name, if axis.dot(usual) < 0.0 { -axis } else { axis })
    }

    /// Looks square at the plane of the unit vector `up` and `across`.
    pub fn upright(name: &'static str, up: DVec3, across: DVec3) -> Self {
        let right = square_to(up, across);
        let usual = Self::orbit(name, Self::OBLIQUE).right;
        Self { name, right: if right.dot(usual) < 0.0 { -right } else { right }, up, ..Self::FRONT }
    }

    /// Seen from further round the upright axis and from higher up, by so many degrees.
    pub fn turned(&self, yaw: f64, pitch: f64) -> Self {
        let toward = self.axes.usual(self.toward());
        let angles =
            [toward.x.atan2(toward.z), toward.y.clamp(-1.0, 1.0).asin()].map(f64::to_degrees);
        self.axes.orbit("orbit", (angles[0] + yaw, angles[1] + pitch))
    }

    fn rotation(&self) -> DQuat {
        let usual = Axes::USUAL.view(*self);
        DQuat::from_mat3(&DMat3::from_cols(usual.right, usual.up, usual.toward()))
    }

    /// The angle of the shortest turn from this view to another, in radians.
    pub fn angle_to(&self, other: &Self) -> f64 {
        self.rotation().angle_between(other.rotation())
    }

    /// The view after the `share` of that turn. It has the other's name already.
    pub fn on_the_way(&self, to: &Self, share: f64) -> Self {
        let rotation = self.rotation().slerp(to.rotation(), share).normalize();
        let (right, up) = (rotation * DVec3::X, rotation * DVec3::Y);
        to.axes.view(Self { name: to.name, right, up, axes: Axes::USUAL })
    }

    /// The direction to a light over the viewer's left shoulder, or to one that is nearly `overhead`.
    pub fn light(&self, overhead: bool) -> DVec3 {
        let height = if overhead { 3.0 } else { 0.9 };
        (self.toward() + height * self.up - 0.5 * self.right).normalize()
    }

    /// The direction from the scene to the viewer.
    pub fn toward(&self) -> DVec3 {
        if self.axes.left_handed { self.up.cross(self.right) } else { self.right.cross(self.up) }
    }

    /// The axes that run most nearly rightward, upward and toward the viewer, each with its sign.
    pub fn nearest_axes(&self) -> [DVec3; 3] {
        let mut free = DVec3::ONE;
        [self.right, self.up, self.toward()].map(|direction| {
            let axis = (direction.abs() * free + free).max_position();
            free[axis] = 0.0;
            DVec3::AXES[axis] * direction[axis].signum()
        })
    }
}

/// The unit vector square to the unit vector `axis` that is nearest to `wish`.
pub fn square_to(axis: DVec3, wish: DVec3) -> DVec3 {
    let across = unit(wish).unwrap_or_default().reject_from_normalized(axis);
    if across.length() > 1e-6 { across.normalize() } else { axis.any_orthonormal_vector() }
}
