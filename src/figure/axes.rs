//! How a level's axes lie. Views are worked out in the usual axes, which are right-handed with y up.

use super::View;
use crate::geometry::{DVec3, dvec3};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Axes {
    pub z_up: bool,
    pub left_handed: bool,
}

impl Axes {
    pub const USUAL: Self = Self { z_up: false, left_handed: false };

    /// A direction of the usual axes in these. In all of them, x runs to the right in the front view.
    pub fn own(self, v: DVec3) -> DVec3 {
        let nearer = if self.left_handed { 0.0 - v.z } else { v.z };
        if self.z_up { dvec3(v.x, 0.0 - nearer, v.y) } else { v.with_z(nearer) }
    }

    /// The inverse of [`Self::own`].
    pub fn usual(self, v: DVec3) -> DVec3 {
        let v = if self.z_up { dvec3(v.x, v.z, 0.0 - v.y) } else { v };
        if self.left_handed { v.with_z(0.0 - v.z) } else { v }
    }

    pub fn up(self) -> DVec3 {
        self.own(DVec3::Y)
    }

    /// The view that shows a level in these axes as `view` shows one in its own.
    pub fn view(self, view: View) -> View {
        let [right, up] = [view.right, view.up].map(|v| self.own(view.axes.usual(v)));
        View { name: view.name, right, up, axes: self }
    }

    /// [`View::orbit`] in these axes.
    pub fn orbit(self, name: &'static str, angles: (f64, f64)) -> View {
        self.view(View::orbit(name, angles))
    }

    /// [`View::from_direction`] in these axes.
    pub fn seen_from(self, name: &'static str, toward: DVec3) -> View {
        self.view(View::from_direction(name, self.usual(toward)))
    }

    /// [`View::along`] in these axes.
    pub fn along(self, name: &'static str, axis: DVec3) -> View {
        self.view(View::along(name, self.usual(axis)))
    }

    /// [`View::upright`] in these axes.
    pub fn upright(self, name: &'static str, up: DVec3, across: DVec3) -> View {
        self.view(View::upright(name, self.usual(up), self.usual(across)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn in_any_axes_the_top_view_looks_down_and_an_orbit_stays_upright() {
        for (z_up, left_handed) in [(false, false), (false, true), (true, false), (true, true)] {
            let (axes, v) = (Axes { z_up, left_handed }, dvec3(1.0, 2.0, 3.0));
            assert_eq!(axes.usual(axes.own(v)), v);
            assert_eq!(axes.up(), if z_up { DVec3::Z } else { DVec3::Y });
            assert_eq!(axes.view(View::TOP).toward(), axes.up());

            let front = axes.view(View::FRONT);
            assert_eq!(front.right.cross(front.up) == front.toward(), !left_handed);
            let turned = front.turned(40.0, 30.0);
            assert!((turned.toward().dot(axes.up()) - 0.5).abs() < 1e-12);
            assert!(front.on_the_way(&turned, 1.0).toward().abs_diff_eq(turned.toward(), 1e-9));
            assert!(axes.seen_from("", v).toward().abs_diff_eq(v.normalize(), 1e-12));
        }
    }
}
