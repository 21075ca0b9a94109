//! Pictures: what to draw in the world, and how it gets onto a screen or a page.
//!
//! A [`Figure`] is plain data. A [`Camera`] flattens it into a [`Drawing`], which is the same for
//! every medium; [`Raster`] turns that into character cells, and [`Painting`] into pixels.

mod axes;
mod camera;
mod cells;
mod drawing;
mod fills;
mod glyphs;
mod labels;
mod outline;
mod painting;
mod raster;
mod solid;
mod view;

#[cfg(test)]
mod tests;

use std::{cmp::Ordering, rc::Rc};

pub use axes::Axes;
pub use camera::{CELL, Camera};
pub use drawing::{Drawing, Ink};
pub use fills::{Fill, Region, fills};
pub use glyphs::Glyphs;
pub use labels::Label;
pub use outline::to_outline;
pub use painting::{Painting, Paints, Rgb, is_light};
pub use raster::Raster;
pub use solid::{Cutaway, Solid, floor_under};
pub use view::{View, perpendicular_toward};

use crate::geometry::{DVec2, DVec3, bounds::Bounds, triangle};

/// The name of a curve that is plotted against time. A marker runs along it while the scene plays.
pub const TIME_CURVE: &str = "curve";

/// The name of an obstacle that is grown by a ball's radius. In a figure that has one, the moving
/// ball is drawn as its centre alone.
pub const GROWN: &str = "grown";

/// How far beyond a frame, in multiples of its size, a mark may reach and still be given room.
const MOST_WIDENING: f64 = 1.25;

/// What to draw, and from where it is best seen.
#[derive(Clone, Debug)]
pub struct Figure {
    pub view: View,
    /// Later marks are drawn over earlier ones, and choose a place for their label first.
    pub marks: Vec<Mark>,
    /// The centres and radii of what must be in the picture.
    pub frame: Vec<(DVec3, f64)>,
    pub kind: Space,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Space {
    /// Geometry in the plane z = 0.
    Flat,
    /// Geometry in space.
    Spatial,
    /// A graph, whose axes have scales of their own.
    Plot,
}

/// What a colour means. A name has the same role in a figure, a formula and a sentence.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Role {
    #[default]
    Plain,
    Faint,
    /// Segment a, or the ball.
    First,
    /// Segment b, or the primitive under test.
    Second,
    /// The quantity that a step computes.
    Measure,
    /// Where and when they meet.
    Result,
    Normal,
    Front,
    Back,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stroke {
    Solid,
    Dashed,
    Dotted,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symbol {
    /// An input.
    Dot,
    /// An answer.
    Diamond,
    /// A point of a construction, or one that something would have reached.
    Ring,
    /// A point that fails its test.
    Cross,
}

#[derive(Clone, Debug)]
pub enum Shape {
    Point(DVec3, Symbol),
    /// Only the label.
    Text(DVec3),
    Path(Vec<DVec3>),
    /// A closed outline in the plane z = 0. It may have very many corners, so copies share them.
    Ring(Rc<Vec<DVec2>>),
    Arrow([DVec3; 2]),
    /// The endless line through two points.
    Line([DVec3; 2]),
    /// The half-line from the first point through the second.
    Ray([DVec3; 2]),
    /// A centre and a radius.
    Ball(DVec3, f64),
    /// A polygon, lightly filled.
    Area(Vec<DVec3>),
    /// A triangle, whose outline is solid when seen from the front and dashed from behind.
    Face([DVec3; 3]),
    /// A face of a mesh that is drawn as a wireframe.
    MeshFace {
        corners: [DVec3; 3],
        /// For each edge, whether it is only a seam in a flat surface. Seams are drawn lightly.
        seams: [bool; 3],
    },
    /// The outline of all that is within a radius of any of these points, segments and triangles.
    Grown(Vec<Vec<DVec3>>, f64),
    /// A mesh too large for a wireframe.
    Solid(Rc<Solid>),
}

#[derive(Clone, Debug)]
pub struct Mark {
    pub shape: Shape,
    pub role: Role,
    pub stroke: Stroke,
    pub label: String,
    /// The label before it was translated, if it is one that can be.
    pub english: &'static str,
    /// Whether it shows what its step works out, and so is hidden while a question asks for that.
    pub reveals_answer: bool,
    /// For a mark that reveals an answer: the last of its step's values that it depends on. It is
    /// shown as soon as that value is. If this is empty, it is hidden by any question on the step.
    pub needs: &'static str,
    /// Whether any open question hides it, even one that is not about its step.
    pub waits: bool,
    /// A lesson's page can hide or dim the mark by this name, or by the first word of its label.
    pub name: &'static str,
    /// Whether it belongs to a list or a loop that is too long to be drawn whole.
    pub is_cut_off: bool,
}

impl Shape {
    /// A solid, unlabelled mark.
    pub fn mark(self, role: Role) -> Mark {
        Mark {
            shape: self,
            role,
            stroke: Stroke::Solid,
            label: String::new(),
            english: "",
            reveals_answer: false,
            needs: "",
            waits: false,
            name: "",
            is_cut_off: false,
        }
    }
}

impl Mark {
    pub fn point(at: DVec3, symbol: Symbol, role: Role) -> Self {
        Shape::Point(at, symbol).mark(role)
    }

    pub fn segment(from: DVec3, to: DVec3, role: Role) -> Self {
        Shape::Path(vec![from, to]).mark(role)
    }

    pub fn arrow(from: DVec3, to: DVec3, role: Role) -> Self {
        Shape::Arrow([from, to]).mark(role)
    }

    pub fn ball(centre: DVec3, radius: f64, role: Role) -> Self {
        Shape::Ball(centre, radius).mark(role)
    }

    pub fn dashed(self) -> Self {
        Self { stroke: Stroke::Dashed, ..self }
    }

    pub fn dotted(self) -> Self {
        Self { stroke: Stroke::Dotted, ..self }
    }

    pub fn label(self, label: impl Into<String>) -> Self {
        Self { label: label.into(), english: "", ..self }
    }

    /// A label in words, which is translated. A value's name is not.
    pub fn worded(self, english: &'static str) -> Self {
        Self { label: tr!(english).into(), english, ..self }
    }

    pub fn named(self, name: &'static str) -> Self {
        Self { name, ..self }
    }

    /// Its name and the first word of its English label, without those that are empty.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        let label = if self.english.is_empty() { &self.label } else { self.english };
        let first_word = label.split([' ', ',', '(']).next().unwrap_or_default();
        [self.name, first_word].into_iter().filter(|name| !name.is_empty())
    }

    /// Whether it draws the same point, ball, segment or arrow as the other, but for rounding. An
    /// arrow also covers a segment.
    pub fn covers(&self, other: &Self) -> bool {
        let is_same = |a: &[DVec3], b: &[DVec3]| match (a, b) {
            ([p, q], [r, s]) => p.distance(*r).max(q.distance(*s)) <= 1e-9 * p.distance(*q),
            _ => false,
        };
        let either_way = |a: &[DVec3], b: &[DVec3]| match b {
            &[from, to] => is_same(a, b) || is_same(a, &[to, from]),
            _ => false,
        };
        match (&self.shape, &other.shape) {
            (Shape::Point(a, _), Shape::Point(b, _)) => a == b,
            (Shape::Ball(a, r), Shape::Ball(b, s)) => r == s && a.distance(*b) <= 1e-9 * r,
            (Shape::Arrow(a), Shape::Arrow(b)) => is_same(a, b),
            (Shape::Arrow(a), Shape::Path(b)) => either_way(a, b),
            (Shape::Path(a), Shape::Path(b)) => either_way(a, b),
            _ => false,
        }
    }

    /// The centres and radii of the balls that a frame must hold to show this mark.
    pub fn extent(&self) -> Vec<(DVec3, f64)> {
        let (points, radius) = match &self.shape {
            Shape::Point(at, _) | Shape::Text(at) | Shape::Ray([at, _]) => (vec![*at], 0.0),
            Shape::Path(points) | Shape::Area(points) => (points.clone(), 0.0),
            Shape::Arrow(ends) => (ends.to_vec(), 0.0),
            Shape::Face(corners) | Shape::MeshFace { corners, .. } => (corners.to_vec(), 0.0),
            Shape::Ball(centre, radius) => (vec![*centre], *radius),
            Shape::Grown(cores, radius) => (cores.concat(), *radius),
            Shape::Line(_) | Shape::Ring(_) | Shape::Solid(_) => (Vec::new(), 0.0),
        };
        points.into_iter().map(|point| (point, radius)).collect()
    }

    pub fn revealing_answer(self) -> Self {
        Self { reveals_answer: true, ..self }
    }
}

impl Figure {
    /// An empty figure of the plane that frames these points.
    pub fn flat(frame: impl IntoIterator<Item = DVec3>) -> Self {
        let frame = frame.into_iter().map(|p| (p, 0.0)).collect();
        Self { view: View::flat(), marks: Vec::new(), frame, kind: Space::Flat }
    }

    /// What its title has to add if some of it is missing.
    pub fn omission(&self) -> &'static str {
        if self.marks.iter().any(|mark| mark.is_cut_off) { tr!("only partly drawn") } else { "" }
    }

    /// The same figure with more marks on top.
    pub fn with(&self, marks: impl IntoIterator<Item = Mark>) -> Self {
        let mut figure = self.clone();
        figure.marks.extend(marks);
        figure
    }

    /// The same figure with more marks underneath.
    pub fn with_underneath(&self, marks: impl IntoIterator<Item = Mark>) -> Self {
        let mut figure = self.clone();
        figure.marks.splice(0..0, marks);
        figure
    }

    /// Widens the frame for these marks. A point far outside it is left out, because making room
    /// for that would shrink everything else to nothing.
    pub fn make_room<'a>(&mut self, marks: impl IntoIterator<Item = &'a Mark>) {
        let bounds =
            Bounds::around(self.frame.iter().flat_map(|&(p, radius)| [p - radius, p + radius]));
        let size = if self.frame.is_empty() { 0.0 } else { bounds.size().max_element() };
        let limit = bounds.grown(MOST_WIDENING * size);
        let near = |&(p, radius): &(DVec3, f64)| {
            size == 0.0 || limit.contains(p - radius) && limit.contains(p + radius)
        };
        self.frame.extend(marks.into_iter().flat_map(Mark::extent).filter(near));
    }

    /// The corners of the triangle that is drawn at a dot. In a wireframe that is the nearest front,
    /// or failing that the nearest back.
    pub fn triangle_at(&self, camera: &Camera, dot: DVec2) -> Option<[DVec3; 3]> {
        let corners = |mark: &Mark| match &mark.shape {
            Shape::Face(corners) | Shape::MeshFace { corners, .. } => {
                Some(*corners).filter(|corners| to_outline(dot, &camera.project_all(corners)).1)
            }
            Shape::Solid(solid) => solid.triangle_at(camera, dot),
            _ => None,
        };
        let rank = |&corners: &[DVec3; 3]| {
            let n = triangle::normal(corners).unwrap_or_default();
            let (facing, under) =
                (n.dot(camera.view.toward()), camera.unproject(dot, camera.centre));
            (facing > 0.0, (corners[0] - under).dot(n) / facing)
        };
        let by_rank = |a: &_, b: &_| rank(a).partial_cmp(&rank(b)).unwrap_or(Ordering::Equal);
        self.marks.iter().filter_map(corners).max_by(by_rank)
    }

    /// The same figure with its mesh faint, so that what is drawn on it stands out.
    pub fn faded(mut self) -> Self {
        for mark in self.marks.iter_mut().filter(|mark| mark.role == Role::Front) {
            mark.role = Role::Faint;
        }
        self
    }
}
