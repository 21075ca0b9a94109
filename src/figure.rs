//! Marks in the world → a projection → 2D shapes.
//!
//! A [`Figure`] is plain data. A [`Camera`] flattens it into a [`Drawing`], which is the same for
//! every medium; [`Raster`] turns that into character cells, and [`Painting`] into pixels.

mod axes;
mod camera;
mod drawing;
mod glyphs;
mod labels;
mod outline;
mod painting;
mod raster;
mod solid;
mod view;

#[cfg(test)]
mod tests;

use std::rc::Rc;

pub use axes::Axes;
pub use camera::Camera;
pub use drawing::{Drawing, Ink};
pub use glyphs::{CELL, Glyphs};
pub use labels::Label;
pub use painting::{Painting, Paints, Rgb, is_light};
pub use raster::Raster;
pub use solid::{Cutaway, Solid};
pub use view::{View, square_to};

use crate::geometry::{DVec2, DVec3, bounds::Bounds};

/// The name of a curve in a plot over the time, on which a marker runs while the scene plays.
pub const TIME_CURVE: &str = "curve";

/// The name of an obstacle that is grown by a ball's radius. Beside it, the ball plays as a point.
pub const GROWN: &str = "grown";

/// What to draw, and from where it is best seen.
#[derive(Clone, Debug)]
pub struct Figure {
    pub view: View,
    /// Later marks are drawn over earlier ones, and choose a place for their label first.
    pub marks: Vec<Mark>,
    /// The centres and radii of what must be in the picture.
    pub frame: Vec<(DVec3, f64)>,
    pub kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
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
    /// A point that is only imagined.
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
    /// A closed outline in the plane, of however many corners.
    Ring(Rc<Vec<DVec2>>),
    Arrow([DVec3; 2]),
    /// The endless line through two points.
    Line([DVec3; 2]),
    /// From the first point, through the second and on.
    Ray([DVec3; 2]),
    Ball(DVec3, f64),
    /// A polygon, lightly filled.
    Area(Vec<DVec3>),
    /// Solid when seen from the front, and dashed from behind.
    Face([DVec3; 3]),
    /// A face of a mesh. Its edges that are only seams in a flat surface are drawn lightly.
    Tile([DVec3; 3], [bool; 3]),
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
    /// Whether it shows what its step works out, and so must wait while that is being asked.
    pub reveals_answer: bool,
    /// The last value of its step that it shows, if that is all that it has to wait for.
    pub needs: &'static str,
    /// What a page can hide or dim it by, besides the first word of its label.
    pub name: &'static str,
}

impl Shape {
    /// A solid, unlabelled mark.
    pub fn mark(self, role: Role) -> Mark {
        Mark {
            shape: self,
            role,
            stroke: Stroke::Solid,
            label: String::new(),
            reveals_answer: false,
            needs: "",
            name: "",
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
        Self { label: label.into(), ..self }
    }

    pub fn named(self, name: &'static str) -> Self {
        Self { name, ..self }
    }

    /// Its name and the first word of its label, as far as it has them.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        [self.name, self.label.split([' ', ',', '(']).next().unwrap_or_default()]
            .into_iter()
            .filter(|name| !name.is_empty())
    }

    /// Whether both are a point at the same place.
    pub fn repeats(&self, other: &Self) -> bool {
        matches!((&self.shape, &other.shape), (Shape::Point(a, _), Shape::Point(b, _)) if a == b)
    }

    /// The centres and radii of what a picture needs room for to show it.
    pub fn extent(&self) -> Vec<(DVec3, f64)> {
        let (points, radius) = match &self.shape {
            Shape::Point(at, _) | Shape::Text(at) | Shape::Ray([at, _]) => (vec![*at], 0.0),
            Shape::Path(points) | Shape::Area(points) => (points.clone(), 0.0),
            Shape::Arrow(ends) => (ends.to_vec(), 0.0),
            Shape::Face(corners) | Shape::Tile(corners, _) => (corners.to_vec(), 0.0),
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
        Self { view: View::flat(), marks: Vec::new(), frame, kind: Kind::Flat }
    }

    /// The same figure with more marks on top.
    pub fn with(&self, marks: impl IntoIterator<Item = Mark>) -> Self {
        let mut figure = self.clone();
        figure.marks.extend(marks);
        figure
    }

    /// The same figure with more marks underneath.
    pub fn over(&self, marks: impl IntoIterator<Item = Mark>) -> Self {
        let mut figure = self.clone();
        figure.marks.splice(0..0, marks);
        figure
    }

    /// Widens the frame for these marks, except where that would shrink the rest to nothing.
    pub fn make_room<'a>(&mut self, marks: impl IntoIterator<Item = &'a Mark>) {
        let bounds =
            Bounds::around(self.frame.iter().flat_map(|&(p, radius)| [p - radius, p + radius]));
        let size = if self.frame.is_empty() { 0.0 } else { bounds.size().max_element() };
        let near = |&(p, radius): &(DVec3, f64)| {
            size == 0.0
                || [p - radius, p + radius].iter().all(|&p| bounds.grown(1.25 * size).contains(p))
        };
        self.frame.extend(marks.into_iter().flat_map(Mark::extent).filter(near));
    }

    /// The same figure with its mesh faint, so that what is drawn on it stands out.
    pub fn faded(mut self) -> Self {
        for mark in self.marks.iter_mut().filter(|mark| mark.role == Role::Front) {
            mark.role = Role::Faint;
        }
        self
    }
}
