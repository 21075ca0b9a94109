//! A node with four boxes, and the test of a path against all of them at once.

use std::hint::black_box;

use glam::{Vec3, Vec4};

use super::path::Path;

/// In place of a first face, this marks a child that is a node.
const NO_FACE: u32 = u32::MAX;

/// Each lane is one box. It fills two cache lines.
#[derive(Clone, Copy, Debug)]
#[repr(align(128))]
pub(super) struct FourBoxes {
    /// On each axis, the low walls and the high walls.
    walls: [[Vec4; 2]; 3],
    /// Each is a [`Child`] in eight bytes: a node has its index in `prisms`, and [`NO_FACE`].
    children: [Leaf; 4],
}

/// What a box holds.
#[derive(Clone, Copy)]
pub(super) enum Child {
    Node(u32),
    Leaf(Leaf),
}

/// The indices of a leaf's prisms, and of the first of its packed faces.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Leaf {
    pub prisms: u32,
    pub first_face: u32,
}

impl FourBoxes {
    /// Boxes that are inside out, so that no path reaches them.
    pub(super) const EMPTY: Self = Self {
        walls: [[Vec4::INFINITY, Vec4::NEG_INFINITY]; 3],
        children: [Leaf { prisms: 0, first_face: 0 }; 4],
    };

    pub(super) fn set(&mut self, lane: usize, min: Vec3, max: Vec3, child: Child) {
        for (axis, [low, high]) in self.walls.iter_mut().enumerate() {
            (low[lane], high[lane]) = (min[axis], max[axis]);
        }
        self.children[lane] = match child {
            Child::Node(index) => Leaf { prisms: index, first_face: NO_FACE },
            Child::Leaf(leaf) => leaf,
        };
    }

    #[inline]
    pub(super) fn child(&self, lane: usize) -> Child {
        match self.children[lane] {
            Leaf { prisms: index, first_face: NO_FACE } => Child::Node(index),
            leaf => Child::Leaf(leaf),
        }
    }

    /// When the ball reaches each box, and a bit for each one that it reaches by the deadline.
    #[inline]
    pub(super) fn reached(&self, path: &Path, deadline: f32) -> (Vec4, u32) {
        let (mut enter, mut leave) = (Vec4::ZERO, Vec4::splat(deadline));
        for (axis, walls) in self.walls.iter().enumerate() {
            let first = usize::from(path.is_falling[axis]);
            enter = ((walls[first] - path.ahead[axis]) * path.per_unit[axis]).max(enter);
            leave = ((walls[1 - first] - path.behind[axis]) * path.per_unit[axis]).min(leave);
        }
        (enter, enter.cmple(leave).bitmask())
    }

    /// Reads from each of its cache lines.
    #[inline]
    pub(super) fn fetch(&self) {
        black_box(self.walls[0][0].x + self.walls[2][0].x);
    }
}

/// The lanes that were reached, each with its time, the earliest first.
#[inline]
pub(super) fn nearest_first(times: Vec4, reached: u32) -> impl Iterator<Item = (usize, f32)> {
    // Floats that are not negative sort as their bits do. The lane takes the place of the last two
    // bits, which can only make a time a little earlier. A lane that was missed has all its bits set, so
    // it comes last. Then five steps sort the four keys with no branch.
    const LANE: u32 = 0b11;
    let times = times.abs().to_array();
    let key = |lane: usize| {
        let missed = (reached >> lane & 1).wrapping_sub(1);
        times[lane].to_bits() & !LANE | lane as u32 | missed
    };
    let mut keys = [key(0), key(1), key(2), key(3)];
    for (a, b) in [(0, 1), (2, 3), (0, 2), (1, 3), (1, 2)] {
        (keys[a], keys[b]) = (keys[a].min(keys[b]), keys[a].max(keys[b]));
    }
    let keys = keys.into_iter().take_while(|&key| key != u32::MAX);
    keys.map(|key| ((key & LANE) as usize, f32::from_bits(key & !LANE)))
}
