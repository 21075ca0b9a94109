//! Files → checked inputs, each with a name.

mod inputs;
mod load;
mod parse;
pub mod save;

use std::path::Path;

pub use inputs::full_name;
pub use load::{built_in, built_in_ids, built_in_titles, load, load_file, mesh_named};
#[cfg(test)]
pub use parse::COMMON;
pub use parse::{KINDS, parse, parse_node};

use crate::{
    geometry::{Ball, DVec2, DVec3},
    input::{Defect, Surface, problem::Problem, surface},
};

/// The inputs of one algorithm. Cloning is cheap: a mesh is shared.
#[derive(Clone, Debug)]
pub struct Scene {
    pub title: String,
    pub kind: Kind,
    /// Named points that are drawn, and play no part in the algorithm.
    pub marks: Vec<(String, DVec3)>,
}

#[derive(Clone, Debug)]
pub enum Kind {
    Vectors { u: DVec2, w: DVec2 },
    Segments([DVec2; 4]),
    Polygon { points: Vec<DVec2>, query: DVec2 },
    Sweep(Throw),
}

/// A ball, what it is thrown at, and how it bounces.
#[derive(Clone, Debug)]
pub struct Throw {
    pub ball: Ball,
    pub surface: Surface,
    pub bounces: u32,
    pub damping: f64,
    /// Whether the tree's boxes are steps too.
    pub boxes: bool,
}

impl Scene {
    /// A scene with no title and no marks.
    pub fn new(kind: Kind) -> Self {
        Self { title: String::new(), kind, marks: Vec::new() }
    }

    /// The mesh, if this kind of scene has one.
    fn surface(&self) -> Option<&Surface> {
        if let Kind::Sweep(throw) = &self.kind { Some(&throw.surface) } else { None }
    }

    /// The triangles that the scene lists itself, by the numbers of their vertices.
    pub fn listed_triangles(&self) -> &[[u32; 3]] {
        match self.surface().map(|surface| &surface.origin) {
            Some(surface::Origin::Lists { triangles, .. }) => triangles,
            _ => &[],
        }
    }

    pub fn defects(&self) -> &[Defect] {
        self.surface().map_or(&[], Surface::defects)
    }

    pub fn mesh_file(&self) -> Option<&Path> {
        self.surface()?.file()
    }

    /// A warning, if any triangle was dropped.
    pub fn dropped(&self) -> Option<Problem> {
        self.surface()?.dropped()
    }

    pub fn mark(&self, name: &str) -> Option<DVec3> {
        self.marks.iter().find(|(mark, _)| mark == name).map(|&(_, at)| at)
    }
}

impl Throw {
    /// A single leg.
    pub fn new(ball: Ball, surface: Surface) -> Self {
        Self { ball, surface, bounces: 0, damping: 1.0, boxes: false }
    }
}
