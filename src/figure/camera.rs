//! From the world to the canvas, and back.
//!
//! The canvas is measured in square dots, from its top left corner with y running down.

use super::{CELL, Figure, Kind, View};
use crate::geometry::{DVec2, DVec3, dvec2};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    pub view: View,
    /// What is at the middle of the canvas.
    pub centre: DVec3,
    /// Dots per unit. The two are equal except in a plot.
    pub scale: DVec2,
    pub size: DVec2,
}

impl Camera {
    /// Shows the figure's frame as large as it fits in so many cells, with room for labels.
    pub fn fit(figure: &Figure, columns: u16, rows: u16) -> Self {
        let (view, size) = (figure.view, dvec2(columns.into(), rows.into()) * CELL);
        // Measured from a point of the frame, so that a scene far from the origin keeps its digits.
        let origin = figure.frame.first().map_or(DVec3::ZERO, |&(p, _)| p);
        let (mut low, mut high) = (DVec2::ZERO, DVec2::ZERO);
        for &(p, radius) in &figure.frame {
            let p = dvec2((p - origin).dot(view.right), (p - origin).dot(view.up));
            (low, high) = (low.min(p - radius), high.max(p + radius));
        }
        let room = (size - dvec2(8.0, 1.5) * CELL).max(size * 0.82).max(DVec2::ONE);
        let scale = room / (high - low);
        let scale =
            if figure.kind == Kind::Plot { scale } else { DVec2::splat(scale.min_element()) };
        let scale =
            DVec2::select(scale.is_finite_mask(), scale, DVec2::splat(room.min_element() / 4.0));
        // The first point goes to the middle of its cell, so that lines meet its symbol squarely.
        let flip = dvec2(1.0, -1.0);
        let first = size / 2.0 - (low + high) / 2.0 * scale * flip;
        let middle = (size / 2.0 - (first / CELL).floor() * CELL - dvec2(1.1, 2.1)) / scale * flip;
        Self { view, centre: origin + middle.x * view.right + middle.y * view.up, scale, size }
    }

    /// The camera after the `share` of its way to another. It only turns if the other is so far off,
    /// or so much nearer, that the way there would be a blur.
    pub fn toward(self, to: Self, share: f64) -> Self {
        let (view, zoom) = (self.view.on_the_way(&to.view, share), self.scale.x / to.scale.x);
        let travel = self.centre.distance(to.centre) * self.scale.x.min(to.scale.x);
        if !(travel < 2.0 * to.size.length() && (1e-3..1e3).contains(&zoom)) {
            return Self { view, ..to };
        }
        // The middle moves as the width of the picture does, so that what is aimed at stays in it.
        let width = zoom.powf(share - 1.0);
        let moved =
            if (zoom - 1.0).abs() < 1e-6 { share } else { (width * zoom - 1.0) / (zoom - 1.0) };
        Self { view, centre: self.centre.lerp(to.centre, moved), scale: to.scale / width, ..to }
    }

    pub fn project(&self, p: DVec3) -> DVec2 {
        self.size / 2.0 + self.direction(p - self.centre)
    }

    pub fn direction(&self, v: DVec3) -> DVec2 {
        dvec2(v.dot(self.view.right), -v.dot(self.view.up)) * self.scale
    }

    /// The point under `dot` that is as far from the viewer as `level`.
    pub fn unproject(&self, dot: DVec2, level: DVec3) -> DVec3 {
        let offset = (dot - self.project(level)) / self.scale;
        level + offset.x * self.view.right - offset.y * self.view.up
    }

    pub fn sees(&self, dot: DVec2) -> bool {
        dot.cmpge(DVec2::ZERO).all() && dot.cmplt(self.size).all()
    }

    /// The part of `from + t·step` that is on the canvas, for t within `range`.
    pub fn clip(&self, from: DVec2, step: DVec2, range: [f64; 2]) -> Option<[DVec2; 2]> {
        let [mut enter, mut leave] = range;
        for axis in 0..2 {
            if step[axis] != 0.0 {
                let [a, b] = [0.0, self.size[axis]].map(|wall| (wall - from[axis]) / step[axis]);
                (enter, leave) = (enter.max(a.min(b)), leave.min(a.max(b)));
            } else if !(0.0..self.size[axis]).contains(&from[axis]) {
                return None;
            }
        }
        let ends = [enter, leave].map(|t| from + t * step);
        let visible = enter <= leave && ends.iter().all(|end| end.is_finite());
        visible.then(|| ends.map(|end| end.max(DVec2::ZERO).min(self.size)))
    }
}
