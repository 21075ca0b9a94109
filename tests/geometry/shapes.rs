//! Meshes to throw a ball at, and ways to move them about.

use geostep::geometry::{Ball, DVec3, Mesh, dvec3};
use glam::DQuat;

use crate::random::Random;

pub type Triangle = [DVec3; 3];

pub fn mesh(triangles: &[Triangle], two_sided: bool) -> Mesh {
    let indices: Vec<_> =
        (0..triangles.len() as u32).map(|i| [0, 1, 2].map(|k| 3 * i + k)).collect();
    let build = if two_sided { Mesh::two_sided } else { Mesh::new };
    build(triangles.as_flattened(), &indices).unwrap()
}

pub fn flipped(triangles: &[Triangle]) -> Vec<Triangle> {
    triangles.iter().map(|&[a, b, c]| [a, c, b]).collect()
}

/// The cube from 0 to 2, with its fronts outward.
pub fn cube() -> Vec<Triangle> {
    let corner = |i: u8| 2.0 * dvec3((i >> 2).into(), (i >> 1 & 1).into(), (i & 1).into());
    let sides =
        [[0, 1, 3, 2], [4, 6, 7, 5], [0, 4, 5, 1], [2, 3, 7, 6], [0, 2, 6, 4], [1, 5, 7, 3]];
    sides.into_iter().flat_map(|side| halves(side.map(corner))).collect()
}

/// Unit squares from `-reach` to `reach` in x and z, facing up, with each vertex moved by `place`.
pub fn floor(reach: [i32; 2], mut place: impl FnMut(DVec3) -> DVec3) -> Vec<Triangle> {
    let mut row = |x: i32| -> Vec<_> {
        (-reach[1]..=reach[1]).map(|z| place(dvec3(x.into(), 0.0, z.into()))).collect()
    };
    let rows: Vec<_> = (-reach[0]..=reach[0]).map(&mut row).collect();
    let strips = rows.windows(2).flat_map(|pair| pair[0].windows(2).zip(pair[1].windows(2)));
    strips.flat_map(|(near, far)| halves([near[0], near[1], far[1], far[0]])).collect()
}

pub fn halves([a, b, c, d]: [DVec3; 4]) -> [Triangle; 2] {
    [[a, b, c], [a, c, d]]
}

/// Triangles on a few shared points, so that they have edges in common and cut through each other.
pub fn soup(random: &mut Random, point: fn(&mut Random) -> DVec3) -> Vec<Triangle> {
    let points: Vec<_> = (0..6).map(|_| point(random)).collect();
    let triangles = (0..2 + random.below(8)).map(|_| [(); 3].map(|()| random.pick(&points)));
    triangles.filter(|&[a, b, c]| (b - a).cross(c - a) != DVec3::ZERO).collect()
}

/// A mesh and a ball, in general position or with everything on a lattice.
pub fn scene(random: &mut Random) -> (Vec<Triangle>, Ball) {
    if random.coin() {
        let ball = Ball::new(random.point(4.0), random.point(3.0), random.magnitude(-2, 0) * 2.0);
        return (soup(random, |random| random.point(3.0)), ball);
    }
    let triangles = match random.below(4) {
        0 => cube(),
        1 => flipped(&cube()),
        2 => floor([2, 1], |p| p.with_y(random.pick(&[0.0, 0.0, 1.0]))),
        _ => soup(random, |random| random.lattice_point(2)),
    };
    let p0 = random.lattice_point(6) / 2.0;
    let p1 =
        if random.coin() { random.lattice_point(2) } else { p0 + 2.0 * random.lattice_point(1) };
    (triangles, Ball::new(p0, p1, random.pick(&[0.5, 1.0, 1.5])))
}

/// A turn, a shift and a change of scale, none of which may change an answer.
#[derive(Clone, Copy, Debug)]
pub struct Frame {
    pub turn: DQuat,
    pub shift: DVec3,
    pub scale: f64,
}

impl Frame {
    pub const PLAIN: Self = Self { turn: DQuat::IDENTITY, shift: DVec3::ZERO, scale: 1.0 };

    /// At a scale from 1e-6 to 1e6.
    pub fn random(random: &mut Random) -> Self {
        let turn = DQuat::from_scaled_axis(random.point(3.0));
        Self { turn, shift: random.point(5.0), scale: random.magnitude(-6, 6) }
    }

    pub fn point(self, p: DVec3) -> DVec3 {
        self.scale * (self.turn * p + self.shift)
    }

    pub fn ball(self, ball: Ball) -> Ball {
        Ball::new(self.point(ball.p0), self.point(ball.p1), self.scale * ball.radius)
    }

    pub fn mesh(self, triangles: &[Triangle], two_sided: bool) -> Mesh {
        let moved: Vec<_> =
            triangles.iter().map(|corners| corners.map(|p| self.point(p))).collect();
        mesh(&moved, two_sided)
    }
}
