//! A real level from an OBJ file, and a ball that walks through it.

use geostep::geometry::{Ball, Body, DVec3, Leg, Mesh, Physics, Tree, dvec3};

pub const WALKS: u64 = 60;
pub const FRAMES: usize = 2000;
pub const RADIUS: f64 = 0.4;
const SPEED: f64 = 4.0;

/// A walker turns after this many frames.
const STRAIGHT: usize = 100;

pub struct Level {
    pub tree: Tree,
    pub triangles: Vec<[DVec3; 3]>,
}

/// One frame: where it started, what the walker wanted, and what came of it.
pub struct Stride {
    pub start: DVec3,
    pub push: DVec3,
    pub legs: Vec<Leg>,
}

pub fn normal([a, b, c]: [DVec3; 3]) -> DVec3 {
    (b - a).cross(c - a)
}

impl Stride {
    pub fn end(&self) -> DVec3 {
        self.legs.last().unwrap().end()
    }
}

impl Level {
    /// Enough of OBJ for a level: vertices, and faces that are fans.
    pub fn read(path: &str) -> Self {
        let (mut vertices, mut indices) = (Vec::new(), Vec::new());
        for line in std::fs::read_to_string(path).unwrap().lines() {
            let mut words = line.split_whitespace();
            let kind = words.next();
            let numbers = words.map(|word| word.split('/').next().unwrap().parse::<f64>().unwrap());
            if kind == Some("v") {
                vertices.push(DVec3::from_slice(&numbers.collect::<Vec<_>>()));
            } else if kind == Some("f") {
                let corners: Vec<_> = numbers.map(|index| index as u32 - 1).collect();
                indices.extend(corners[1..].windows(2).map(|pair| [corners[0], pair[0], pair[1]]));
            }
        }
        let triangles = indices.iter().map(|it| it.map(|index| vertices[index as usize]));
        let triangles = triangles.filter(|&it| normal(it) != DVec3::ZERO).collect();
        Self { tree: Tree::new(Mesh::new(&vertices, &indices).unwrap()), triangles }
    }

    /// From above a random piece of floor, in f32, until the frames are over or the level is.
    pub fn walk(&self, seed: u64, has_velocity: bool) -> Vec<Stride> {
        let random = &mut fastrand::Rng::with_seed(seed);
        let start = std::iter::repeat_with(|| *random.choice(&self.triangles).unwrap())
            .filter(|&it| normal(it).y > 2.0 && normal(it).normalize().y > 0.99)
            .map(|[a, b, c]| (a + b + c) / 3.0 + 1.5 * RADIUS * DVec3::Y)
            .find(|&p| self.tree.overlaps(p, RADIUS).is_empty())
            .unwrap();
        let (mut body, physics) = (Body::new(start, DVec3::ZERO, RADIUS), Physics::default());
        let (mut strides, mut heading) = (Vec::new(), DVec3::ZERO);
        while strides.len() < FRAMES && body.centre.y > start.y - 100.0 {
            if strides.len() % STRAIGHT == 0 {
                let (x, z) = (std::f64::consts::TAU * random.f64()).sin_cos();
                heading = SPEED * dvec3(x, 0.0, z);
            }
            let start = body.centre.as_vec3().as_dvec3();
            let velocity = heading.with_y(if has_velocity { body.velocity.y } else { -10.0 });
            let push = (velocity + physics.gravity / physics.rate) / physics.rate;
            body = Body::new(start, velocity, RADIUS);
            let legs = match has_velocity {
                true => self.tree.advance(&mut body, physics),
                false => self.tree.slide(Ball::new(start, start + push, RADIUS)).legs,
            };
            let stride = Stride { start, push, legs };
            body.centre = stride.end();
            strides.push(stride);
        }
        strides
    }
}
