//! What went wrong in one episode, in a sentence and as a small scene.

use serde::Serialize;

use super::{Move, World};
use crate::{
    algorithms::sweep,
    explain::number::digits,
    geometry::{Ball, DVec3, Feature, triangle},
    input::{Surface, problem::Problem},
    scene::Scene,
};

/// A saved scene has the triangles within so many radii of the path, the nearest first, and no more than so many.
const NEARBY: (f64, usize) = (2.0, 200);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Sunk,
    Through,
    Snag,
    Jitter,
    NotANumber,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub kind: Kind,
    /// The first move of the episode that is wrong.
    pub first: Move,
    /// For `sunk` and `through`, how far past the surface the ball is after that move. For `snag`, how
    /// much of the move is lost, and for `jitter` how far the ball swings.
    pub depth: f64,
    /// The triangle that it is about, by its place in the file, and which of its parts.
    pub part: Option<(usize, Feature)>,
    pub last_line: usize,
    /// Where in a `sunk` episode the centre went through, if it did.
    pub through_line: Option<usize>,
}

impl Kind {
    /// Whether it is a nuisance, and no way out of the level.
    pub fn is_slight(self) -> bool {
        matches!(self, Self::Snag | Self::Jitter)
    }
}

fn noun(feature: Feature) -> &'static str {
    match feature {
        Feature::Face(_) => "face",
        Feature::Edge(_) => "edge",
        Feature::Vertex(_) => "vertex",
    }
}

impl Finding {
    pub fn feature(&self) -> Option<&'static str> {
        self.part.map(|(_, feature)| noun(feature))
    }

    pub fn sentence(&self, world: &World) -> String {
        let (depth, first) = (digits(self.depth, 2), &self.first);
        let triangle = self.part.map(|(triangle, _)| world.name_of(triangle)).unwrap_or_default();
        let part = match self.feature() {
            Some("face") => "the face",
            Some("edge") => "an edge",
            _ => "a vertex",
        };
        // Only a sweep that hits shows what should have stopped the ball.
        let is_missed = !first.is_jump
            && world.surface.tree.sweep(Ball::new(first.from, first.aim, world.radius)).hit();
        let blame = match is_missed {
            true => format!("; {part} should have stopped it"),
            false if first.is_jump => String::new(),
            false => format!(
                ", by way of {part} that a sweep lets pass, as the ball does not move toward its front"
            ),
        };
        let what = match self.kind {
            Kind::Sunk if first.is_jump => {
                format!("the ball was put down {depth} deep in {triangle}")
            }
            Kind::Sunk => format!("the ball sank {depth} deep into {triangle}{blame}"),
            Kind::Through => format!(
                "the centre went through {triangle}, leaving the ball {depth} past where it would touch{blame}"
            ),
            Kind::Snag if self.part.is_some() => {
                format!(
                    "the game stopped the ball {depth} short with nothing in the way; it only brushes {part} of {triangle}"
                )
            }
            Kind::Snag => {
                format!("the game stopped the ball {depth} short with nothing in the way")
            }
            Kind::Jitter if self.part.is_some() => format!(
                "the ball began to tremble by {depth} against {triangle}, until line {}",
                self.last_line
            ),
            Kind::Jitter => {
                format!("the ball began to tremble by {depth}, until line {}", self.last_line)
            }
            Kind::NotANumber => {
                "the ball's place is not a usable number; look for a zero vector scaled to length 1"
                    .into()
            }
        };
        let later = self
            .through_line
            .map(|line| format!(" At line {line} the centre went through."))
            .unwrap_or_default();
        format!("Line {}: {what}.{later}", first.line)
    }

    /// Its first move, with only the triangles nearby.
    pub fn scene(&self, world: &World) -> Result<Scene, Problem> {
        let (tree, Move { from, aim, .. }) = (&world.surface.tree, self.first);
        let (mesh, reach, mut faces) = (tree.mesh(), NEARBY.0 * world.radius, Vec::new());
        tree.near(Ball::new(from, aim, reach), |face| {
            let (corners, n) = (mesh.corners(face), mesh.faces()[face].n);
            let samples = (0..=16)
                .map(|step| triangle::distance(from.lerp(aim, f64::from(step) / 16.0), corners, n));
            faces.push((samples.fold(f64::INFINITY, f64::min), face));
            1.0
        });
        faces.retain(|&(distance, _)| distance <= reach + from.distance(aim) / 32.0);
        faces.sort_by(|a, b| a.0.total_cmp(&b.0));
        faces.truncate(NEARBY.1);
        faces.sort_by_key(|&(_, face)| face);
        let mut vertices: Vec<DVec3> = Vec::new();
        let mut index = |p: DVec3| {
            vertices.extend((!vertices.contains(&p)).then_some(p));
            vertices.iter().position(|&it| it == p).unwrap_or(0) as u32
        };
        let conventions = world.surface.conventions;
        let corners = faces.iter().map(|&(_, face)| conventions.wound(mesh.corners(face)));
        let triangles = corners.map(|corners| corners.map(&mut index)).collect();
        let inputs = sweep::inputs(
            Ball::new(from, aim, world.radius),
            Surface::listed(vertices, triangles, false, conventions)?,
        );
        Ok(Scene {
            title: format!("Line {}", self.first.line),
            summary: self.sentence(world),
            marks: vec![("game".into(), self.first.end().into())],
            ..Scene::new(sweep::algorithm(), inputs)
        })
    }
}

impl World {
    fn name_of(&self, triangle: usize) -> String {
        let place = self.surface.place(triangle).map(|place| format!(" (the level's {place})"));
        format!("triangle {triangle}{}", place.unwrap_or_default())
    }
}
