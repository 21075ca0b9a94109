//! A box with its sides along the axes.

use glam::DVec3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Bounds {
    pub min: DVec3,
    pub max: DVec3,
}

impl Bounds {
    /// The smallest box that holds the points. With none it is inside out, and holds nothing.
    #[inline]
    pub(crate) fn around(points: impl IntoIterator<Item = DVec3>) -> Self {
        let empty = Self { min: DVec3::INFINITY, max: DVec3::NEG_INFINITY };
        points.into_iter().fold(empty, |b, p| Self { min: b.min.min(p), max: b.max.max(p) })
    }

    #[inline]
    pub(crate) fn grown(self, by: f64) -> Self {
        Self { min: self.min - by, max: self.max + by }
    }

    #[inline]
    pub(crate) fn contains(self, p: DVec3) -> bool {
        (self.min.cmple(p) & p.cmple(self.max)).all()
    }

    /// 0 for a point inside.
    pub(crate) fn distance(self, p: DVec3) -> f64 {
        p.distance(p.max(self.min).min(self.max))
    }

    #[inline]
    pub(crate) fn centre(self) -> DVec3 {
        (self.min + self.max) / 2.0
    }

    pub(crate) fn size(self) -> DVec3 {
        self.max - self.min
    }

    /// Corner `i` is at `max` in x, y and z where `i` has bit 0, 1 and 2.
    pub(crate) fn corners(self) -> [DVec3; 8] {
        std::array::from_fn(|i| {
            let high = glam::BVec3::new(i & 1 != 0, i & 2 != 0, i & 4 != 0);
            DVec3::select(high, self.max, self.min)
        })
    }

    pub(crate) fn edges(self) -> impl Iterator<Item = [DVec3; 2]> {
        let pairs = (0..8).flat_map(|i| [1, 2, 4].map(|axis| [i, i | axis]));
        pairs.filter(|[i, j]| i != j).map(move |ends| ends.map(|end| self.corners()[end]))
    }
}
