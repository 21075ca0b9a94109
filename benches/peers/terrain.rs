//! The height field y = 2·sin(0.3x)·cos(0.2z) on a unit grid, and paths over it.

use std::fmt::Write;

use fastrand::Rng;
use geostep::geometry::{Ball, DVec3, dvec3};

pub const RADIUS: f64 = 0.5;

pub struct Terrain {
    side: f64,
    pub vertices: Vec<DVec3>,
    pub triangles: Vec<[u32; 3]>,
}

impl Terrain {
    /// The square grid with nearest to this many triangles.
    pub fn new(triangles: u32) -> Self {
        let cells = (f64::from(triangles) / 2.0).sqrt().round() as u32;
        let row = cells + 1;
        let vertex = |i: u32| {
            let (x, z) = (f64::from(i / row), f64::from(i % row));
            dvec3(x, 2.0 * (0.3 * x).sin() * (0.2 * z).cos(), z)
        };
        let squares = (0..cells * row).filter(|i| i % row < cells);
        let halves = |i: u32| [[i, i + 1, i + row + 1], [i, i + row + 1, i + row]];
        Self {
            side: cells.into(),
            vertices: (0..row * row).map(vertex).collect(),
            triangles: squares.flat_map(halves).collect(),
        }
    }

    /// From y = 4 to y = −4, drifting up to 3 in x and z.
    pub fn steep(&self, random: &mut Rng) -> Ball {
        let p0 = self.spot(random).with_y(4.0);
        let drift = dvec3(6.0 * random.f64() - 3.0, -8.0, 6.0 * random.f64() - 3.0);
        Ball::new(p0, p0 + drift, RADIUS)
    }

    /// From anywhere at y = 3, just over the hills, to anywhere at y = 1.
    pub fn shallow(&self, random: &mut Rng) -> Ball {
        Ball::new(self.spot(random).with_y(3.0), self.spot(random).with_y(1.0), RADIUS)
    }

    /// Far enough from the rim that a ball meets only fronts: parry would hit backs too.
    fn spot(&self, random: &mut Rng) -> DVec3 {
        dvec3(random.f64(), 0.0, random.f64()) * (self.side - 8.0) + 4.0
    }

    pub fn obj(&self) -> String {
        let mut text = String::new();
        for DVec3 { x, y, z } in &self.vertices {
            writeln!(text, "v {x:.6} {y:.6} {z:.6}").unwrap();
        }
        for [a, b, c] in &self.triangles {
            writeln!(text, "f {} {} {}", a + 1, b + 1, c + 1).unwrap();
        }
        text
    }
}
