//! A cheap test of four faces at once, which says which of their parts a ball may touch.
//!
//! A face is kept as four planes: its own, and one wall through each edge, square to the face. The
//! walls make a prism. If the centre is at the height h over the face's plane and the distance s
//! from a wall, it is at least √(h² + s²) from that wall's edge. If it is outside the wall, it is
//! at least as far from the whole face.

use std::hint::black_box;

use glam::{DVec3, Vec4};

use super::path::Path;
use crate::geometry::{mesh::PackedFace, tolerance::rounding, triangle};

/// Each lane is one plane: the points whose dot product with the unit `normal` is `offset`.
#[derive(Clone, Copy, Debug, Default)]
struct FourPlanes {
    normal: [Vec4; 3],
    offset: Vec4,
}

/// Each lane is one face. It fills four cache lines.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(128))]
pub(super) struct FourPrisms {
    faces: FourPlanes,
    /// Their normals point out of the face.
    walls: [FourPlanes; 3],
}

/// In each lane, a distance that changes steadily as the ball moves.
#[derive(Clone, Copy)]
struct Distance {
    start: Vec4,
    rate: Vec4,
}

/// How a ball passes four faces, up to a deadline.
pub(super) struct Passage {
    /// A bit for each face that it may touch anywhere.
    pub near: u32,
    /// Of the centre, over the face's plane.
    height: Distance,
    /// How far the centre is outside each wall.
    outside: [Distance; 3],
    /// The times between which it is within reach of the face's plane.
    enter: Vec4,
    leave: Vec4,
    /// The square of the radius of the widest circle that it cuts from that plane.
    cut_squared: Vec4,
}

impl FourPrisms {
    /// Up to four faces, measured from `middle`.
    pub(super) fn new(faces: &[PackedFace], middle: DVec3) -> Self {
        // A lane with no face has its plane out of all reach.
        let mut prisms = Self::default();
        prisms.faces.offset = Vec4::MAX;
        for (lane, &PackedFace { corners, n, .. }) in faces.iter().enumerate() {
            // The normal of a sliver can be too rough for its plane to hold all three corners. With
            // all its planes 0, the face is near to every ball, and the exact tests decide.
            let [a, b, c] = corners;
            let is_flat = (b - a).dot(n).abs().max((c - a).dot(n).abs()) <= rounding(corners);
            if !is_flat {
                prisms.faces.offset[lane] = 0.0;
                continue;
            }
            prisms.faces.set(lane, n, a - middle);
            for (walls, edge) in prisms.walls.iter_mut().zip(triangle::edges(corners)) {
                let outward = (-triangle::inward(edge, n)).normalize_or_zero();
                walls.set(lane, outward, edge[0] - middle);
            }
        }
        prisms
    }

    #[inline(always)]
    pub(super) fn passage(&self, path: &Path, deadline: f32) -> Passage {
        let (height, reach) = (self.faces.distance(path), Vec4::splat(path.reach));
        let per_unit = height.rate.recip();
        let (above, below) =
            ((reach - height.start) * per_unit, (-reach - height.start) * per_unit);
        let enter = above.min(below).max(Vec4::ZERO);
        let leave = above.max(below).min(Vec4::splat(deadline));

        // The ball may touch the face only if the circle that it cuts from the plane reaches the prism.
        let lowest = height.least_size(enter, leave);
        let cut_squared = reach * reach - lowest * lowest;
        let [a, b, c] = &self.walls;
        let outside = [a.distance(path), b.distance(path), c.distance(path)];
        let beyond = beyond_walls(&outside, enter, leave).max(Vec4::ZERO);
        let near = (enter.cmple(leave) & (beyond * beyond).cmple(cut_squared)).bitmask();
        Passage { near, height, outside, enter, leave, cut_squared }
    }

    /// Reads from each of its cache lines.
    #[inline]
    pub(super) fn fetch(&self) {
        let [a, b, c] = &self.walls;
        black_box(self.faces.offset.x + a.offset.x + b.offset.x + c.offset.x);
    }
}

impl Passage {
    /// A bit for each face whose flat part the ball may hit, or that it may start sunk into.
    #[inline]
    pub(super) fn faces(&self, path: &Path) -> u32 {
        // A ball that comes from further away hits a face at the height of its radius, give or take
        // the margin. Its centre is then inside the prism. One that starts within reach of the plane
        // may be sunk in, so `near` alone decides for it.
        let sunk_in = Vec4::splat(path.reach - 2.0 * path.margin);
        let too_deep = ((sunk_in - self.height.start) / self.height.rate).min(self.leave);
        let is_inside =
            beyond_walls(&self.outside, self.enter, too_deep).cmple(Vec4::splat(path.margin));
        let comes_down = self.height.rate.cmplt(Vec4::ZERO);
        let starts_within_reach = self.enter.cmple(Vec4::ZERO);
        self.near & (starts_within_reach | (comes_down & is_inside)).bitmask()
    }

    /// For each of the three edges, a bit for each face in which the ball may touch that edge.
    #[inline]
    pub(super) fn edges(&self) -> [u32; 3] {
        let near = |wall: &Distance| {
            let nearest = wall.least_size(self.enter, self.leave);
            self.near & (nearest * nearest).cmple(self.cut_squared).bitmask()
        };
        [near(&self.outside[0]), near(&self.outside[1]), near(&self.outside[2])]
    }
}

/// A distance by which the centre is surely outside the prism between two times: the most by which it
/// stays outside any one wall. It is negative if the centre is inside each wall at some time.
#[inline]
fn beyond_walls([a, b, c]: &[Distance; 3], from: Vec4, to: Vec4) -> Vec4 {
    a.least(from, to).max(b.least(from, to)).max(c.least(from, to))
}

impl FourPlanes {
    #[inline]
    fn set(&mut self, lane: usize, normal: DVec3, point: DVec3) {
        for axis in 0..3 {
            self.normal[axis][lane] = normal[axis] as f32;
        }
        self.offset[lane] = normal.dot(point) as f32;
    }

    /// The centre's distance from the planes, which is negative behind them.
    #[inline]
    fn distance(&self, path: &Path) -> Distance {
        let [x, y, z] = self.normal;
        let dot = |p: &[Vec4; 3]| x * p[0] + y * p[1] + z * p[2];
        Distance { start: dot(&path.origin) - self.offset, rate: dot(&path.v) }
    }
}

impl Distance {
    #[inline]
    fn at(&self, t: Vec4) -> Vec4 {
        self.start + t * self.rate
    }

    /// Its least value between two times.
    #[inline]
    fn least(&self, from: Vec4, to: Vec4) -> Vec4 {
        self.at(from).min(self.at(to))
    }

    /// The nearest that it comes to 0 between two times.
    #[inline]
    fn least_size(&self, from: Vec4, to: Vec4) -> Vec4 {
        let (first, last) = (self.at(from), self.at(to));
        first.min(last).max(-first.max(last)).max(Vec4::ZERO)
    }
}
