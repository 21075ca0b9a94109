//! One question, with its answer.

use std::fmt;

use super::{Answer, Exam, Normal};
use crate::{
    algorithms::{polygon, segments, sweep},
    geometry::{Ball, DVec2, DVec3, Mesh, Segment, point_in_polygon},
    input::{self, Surface, problem::Problem},
    scene::Scene,
};

pub type Triangle = [DVec3; 3];

#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    Segments([DVec2; 4]),
    Polygon { query: DVec2, points: Vec<DVec2> },
    Ball(Shot),
}

/// A ball and the triangles in its way.
#[derive(Clone, Debug, PartialEq)]
pub struct Shot {
    pub ball: Ball,
    pub triangles: Vec<Triangle>,
}

#[derive(Clone, Debug)]
pub struct Case {
    pub exam: Exam,
    /// What it shares with the cases of its kind, as a name and as a sentence.
    pub family: &'static str,
    pub about: &'static str,
    /// Its place in the family, from 1.
    pub number: usize,
    pub input: Input,
    pub expected: Answer,
    /// How far a coordinate or α may be off.
    pub tolerance: f64,
}

impl Case {
    pub fn name(&self) -> String {
        format!("{}-{}", self.family, self.number)
    }

    pub fn accepts(&self, given: Answer) -> bool {
        self.expected.accepts(given, self.tolerance)
    }

    /// The right answer, with no more digits than a program needs.
    pub fn expected_text(&self) -> String {
        match self.expected {
            Answer::Ball { alpha, normal } => {
                let normal = normal.map(|n| (n * 1e6).round() / 1e6);
                format!("{:.7}", Answer::Ball { alpha, normal })
            }
            _ if self.tolerance < 1e-6 * self.input.size() => format!("{:.12}", self.expected),
            _ => format!("{:.6}", self.expected),
        }
    }

    /// Lower for a case that is easier to work by hand.
    pub fn intricacy(&self) -> usize {
        // A segment of no length is short to write, but a poor example of anything else.
        let odd = matches!(self.input, Input::Segments([p1, p2, p3, p4]) if p1 == p2 || p3 == p4);
        let digits = self
            .expected_text()
            .split(' ')
            .filter(|word| word.parse::<f64>().is_ok())
            .map(str::len)
            .max();
        self.input.to_string().len() + digits.unwrap_or(1) + if odd { 20 } else { 0 }
    }

    pub fn scene(&self) -> Result<Scene, Problem> {
        let point = |p: DVec2| input::Input::One(p.into());
        Ok(match &self.input {
            Input::Segments(points) => Scene::new(segments::algorithm(), points.map(point)),
            Input::Polygon { query, points } => {
                let corners = input::Input::Corners(points.clone().into());
                Scene::new(polygon::algorithm(), [corners, point(*query)])
            }
            Input::Ball(shot) => {
                let (vertices, triangles) = shot.lists();
                let surface = Surface::new(vertices, triangles, false)?;
                Scene::new(sweep::algorithm(), sweep::inputs(shot.ball, surface))
            }
        })
    }
}

impl Input {
    pub fn solve(&self, normal: Normal) -> Answer {
        match self {
            &Self::Segments([p1, p2, p3, p4]) => {
                Answer::Segments(Segment::new(p1, p2).intersection(Segment::new(p3, p4)))
            }
            Self::Polygon { query, points } => Answer::Polygon(point_in_polygon(*query, points)),
            Self::Ball(shot) => {
                let sweep = shot.mesh().sweep(shot.ball);
                let normal = match normal {
                    Normal::Contact => sweep.contact_normal,
                    Normal::Surface => sweep.surface_normal,
                };
                Answer::Ball { alpha: sweep.alpha, normal }
            }
        }
    }

    /// The size of its largest coordinate.
    pub fn size(&self) -> f64 {
        let flat =
            |points: &[DVec2]| points.iter().fold(0.0, |most, p| p.abs().max_element().max(most));
        match self {
            Self::Segments(points) => flat(points),
            Self::Polygon { points, .. } => flat(points),
            Self::Ball(shot) => {
                shot.triangles.iter().flatten().fold(0.0, |most, p| p.abs().max_element().max(most))
            }
        }
    }
}

/// The line that the program reads: plain decimals, with no exponents.
impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let numbers: Vec<f64> = match self {
            Self::Segments(points) => points.iter().flat_map(DVec2::to_array).collect(),
            Self::Polygon { query, points } => {
                let head = [query.x, query.y, points.len() as f64];
                head.into_iter().chain(points.iter().flat_map(DVec2::to_array)).collect()
            }
            Self::Ball(Shot { ball: Ball { p0, p1, radius }, triangles }) => {
                let head = [*radius, p0.x, p0.y, p0.z, p1.x, p1.y, p1.z, triangles.len() as f64];
                head.into_iter()
                    .chain(triangles.iter().flatten().flat_map(DVec3::to_array))
                    .collect()
            }
        };
        // Adding 0 turns −0 into 0.
        f.write_str(&numbers.iter().map(|x| (x + 0.0).to_string()).collect::<Vec<_>>().join(" "))
    }
}

impl Shot {
    pub fn mesh(&self) -> Mesh {
        let (vertices, triangles) = self.lists();
        Mesh::new(&vertices, &triangles).unwrap_or_default()
    }

    /// The same shot with every point moved by `place`.
    pub fn map(&self, place: impl Fn(DVec3) -> DVec3) -> Self {
        Self {
            ball: Ball::new(place(self.ball.p0), place(self.ball.p1), self.ball.radius),
            triangles: self.triangles.iter().map(|triangle| triangle.map(&place)).collect(),
        }
    }

    fn lists(&self) -> (Vec<DVec3>, Vec<[u32; 3]>) {
        let mut vertices: Vec<DVec3> = Vec::new();
        let mut index = |p: DVec3| {
            let known = vertices.iter().position(|&q| q == p).unwrap_or_else(|| {
                vertices.push(p);
                vertices.len() - 1
            });
            known as u32
        };
        let triangles = self.triangles.iter().map(|triangle| triangle.map(&mut index)).collect();
        (vertices, triangles)
    }
}
