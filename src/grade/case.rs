//! One question, with its answer.

use std::fmt;

use super::{Answer, Exam, Normal, Task};
use crate::{
    algorithms::{authored::Record, polygon, segments, sweep},
    formula::Term,
    geometry::{Ball, DVec2, DVec3, Mesh, Segment, point_in_polygon},
    input::{self, Conventions, Inputs, Quantity, Surface, limits, problem::Problem},
    scene::Scene,
};

pub type Triangle = [DVec3; 3];

#[derive(Clone, Debug)]
pub enum Input {
    Segments([DVec2; 4]),
    Polygon { query: DVec2, points: Vec<DVec2> },
    Ball(Shot),
    Algorithm(Inputs),
}

/// A ball and the triangles in its way.
#[derive(Clone, Debug, PartialEq)]
pub struct Shot {
    pub ball: Ball,
    pub triangles: Vec<Triangle>,
}

#[derive(Clone)]
pub struct Case {
    pub exam: Exam,
    /// What it shares with the cases of its kind, as a name and as a sentence.
    pub family: &'static str,
    pub about: &'static str,
    /// Its place in the family, from 1, or 0 for a case that stands alone.
    pub number: usize,
    pub input: Input,
    pub expected: Answer,
    /// How far a coordinate or α may be off.
    pub tolerance: f64,
}

impl Case {
    pub fn name(&self) -> String {
        if self.number == 0 {
            self.family.to_owned()
        } else {
            format!("{}-{}", self.family, self.number)
        }
    }

    /// The line that the program reads, with the corners in the order of its conventions.
    pub fn line(&self) -> String {
        match &self.input {
            Input::Ball(shot) => Input::Ball(shot.wound(self.exam.conventions)).to_string(),
            input => input.to_string(),
        }
    }

    pub fn accepts(&self, given: &Answer) -> bool {
        self.expected.accepts(given, self.tolerance)
    }

    /// The right answer, with no more digits than a program needs.
    pub fn expected_text(&self) -> String {
        match self.expected {
            Answer::Word(..) => format!("{:.7}", self.expected),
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
        // Nor do zeros and equal points show what a formula does.
        let odd = odd
            || matches!(&self.expected, Answer::Word(_, numbers) if !numbers.is_empty() && numbers.iter().all(|&x| x == 0.0));
        self.input.to_string().len() + digits.unwrap_or(1) + if odd { 20 } else { 0 }
    }

    pub fn scene(&self) -> Result<Scene, Problem> {
        let point = |p: DVec2| input::Input::One(p.into());
        Ok(match &self.input {
            Input::Algorithm(inputs) => match &self.exam.task {
                Task::Algorithm(task) => Scene { inputs: inputs.clone(), ..task.scene.clone() },
                Task::BuiltIn(_) => return Err(Problem::new("this case is of another task", "")),
            },
            Input::Segments(points) => Scene::new(segments::algorithm(), points.map(point)),
            Input::Polygon { query, points } => {
                let corners = input::Input::Corners(points.clone().into());
                Scene::new(polygon::algorithm(), [corners, point(*query)])
            }
            Input::Ball(shot) => {
                let (vertices, triangles) = shot.wound(self.exam.conventions).lists();
                let surface = Surface::listed(vertices, triangles, false, self.exam.conventions)?;
                Scene::new(sweep::algorithm(), sweep::inputs(shot.ball, surface))
            }
        })
    }
}

impl Input {
    /// `None` where an algorithm file has no answer.
    pub fn solve(&self, exam: &Exam) -> Option<Answer> {
        Some(match self {
            Self::Algorithm(inputs) => {
                let Task::Algorithm(task) = &exam.task else { return None };
                Answer::from(&task.function.program.record(inputs, limits::RUN_OPERATIONS)?)
            }
            &Self::Segments([p1, p2, p3, p4]) => {
                Answer::Segments(Segment::new(p1, p2).intersection(Segment::new(p3, p4)))
            }
            Self::Polygon { query, points } => Answer::Polygon(point_in_polygon(*query, points)),
            Self::Ball(shot) => {
                let sweep = shot.mesh().sweep(shot.ball);
                let normal = match exam.normal {
                    Normal::Contact => sweep.contact_normal,
                    Normal::Surface => sweep.surface_normal,
                };
                Answer::Ball { alpha: sweep.alpha, normal }
            }
        })
    }

    /// The size of its largest coordinate.
    pub fn size(&self) -> f64 {
        let flat =
            |points: &[DVec2]| points.iter().fold(0.0, |most, p| p.abs().max_element().max(most));
        match self {
            Self::Algorithm(inputs) => inputs
                .movable()
                .flat_map(|(_, value)| value.numbers())
                .fold(0.0, |most, x| x.abs().max(most)),
            Self::Segments(points) => flat(points),
            Self::Polygon { points, .. } => flat(points),
            Self::Ball(shot) => {
                shot.triangles.iter().flatten().fold(0.0, |most, p| p.abs().max_element().max(most))
            }
        }
    }
}

/// Plain decimals, with no exponents.
impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let numbers: Vec<f64> = match self {
            Self::Algorithm(inputs) => inputs.to_case(),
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

impl From<&Record> for Answer {
    fn from(record: &Record) -> Self {
        Self::Word(
            record.word,
            record.values.iter().flat_map(|&term| as_quantity(term).numbers()).collect(),
        )
    }
}

/// A test is 1 if it passes, and else 0.
pub fn as_quantity(term: Term) -> Quantity {
    match term {
        Term::Quantity(quantity) => quantity,
        Term::Truth(truth) => truth.into(),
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

    /// The same triangles, as an engine with these conventions lists their corners.
    fn wound(&self, conventions: Conventions) -> Self {
        let triangles = self.triangles.iter().map(|&corners| conventions.wound(corners));
        Self { ball: self.ball, triangles: triangles.collect() }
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
