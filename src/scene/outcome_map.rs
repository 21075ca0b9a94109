//! What the answer would be with one point in each of many places. It is filled in from coarse to
//! fine, a little at a time, so that nobody has to wait for it.

use std::{
    rc::Rc,
    time::{Duration, Instant},
};

use super::Trace;
use crate::{
    figure::Camera,
    geometry::{DVec2, DVec3, dvec2},
    input::{Inputs, Quantity},
};

/// The cells between the first samples. Each round halves it.
const FIRST_STRIDE: usize = 32;

pub struct OutcomeMap {
    trace: Rc<Trace>,
    /// The input that is moved.
    chosen: String,
    camera: Camera,
    /// The size of a cell, in the camera's dots.
    cell: DVec2,
    inputs: Inputs,
    start: Quantity,
    pub width: usize,
    /// Row by row. A cell that has not been reached yet has the label of a sample near it.
    pub labels: Vec<&'static str>,
    /// The samples that are still to be taken, the next one last, each with its stride.
    waiting: Vec<(usize, usize)>,
}

impl OutcomeMap {
    /// `None` unless the `chosen` input is a point.
    pub fn new(trace: &Rc<Trace>, chosen: &str, camera: Camera, cell: DVec2) -> Option<Self> {
        let inputs = trace.scene.inputs.clone();
        let start = inputs.get(chosen).filter(|start| start.point().is_some())?;
        let [width, height] = (camera.size / cell).to_array().map(|cells| cells as usize);
        let stride =
            |index: usize| 1 << ((index % width) | (index / width) | FIRST_STRIDE).trailing_zeros();
        let mut waiting: Vec<_> =
            (0..width * height).rev().map(|index| (index, stride(index))).collect();
        waiting.sort_by_key(|&(_, stride)| stride);
        let (labels, trace, chosen) =
            (vec![""; width * height], Rc::clone(trace), chosen.to_owned());
        Some(Self { trace, chosen, camera, cell, inputs, start, width, labels, waiting })
    }

    pub fn is_for(&self, trace: &Rc<Trace>, chosen: &str, camera: &Camera) -> bool {
        Rc::ptr_eq(&self.trace, trace) && self.chosen == chosen && self.camera == *camera
    }

    pub fn is_whole(&self) -> bool {
        self.waiting.is_empty()
    }

    /// Takes samples until the time is up, and at least one. Returns how long the quickest took.
    pub fn refine(&mut self, time: Duration) -> Duration {
        let (begun, mut quickest) = (Instant::now(), Duration::MAX);
        while let Some((index, stride)) = self.waiting.pop() {
            let (before, label) = (Instant::now(), self.label_at(self.place(index)));
            let (column, rows) = (index % self.width, self.labels.chunks_mut(self.width));
            for row in rows.skip(index / self.width).take(stride) {
                row.iter_mut().skip(column).take(stride).for_each(|cell| *cell = label);
            }
            quickest = quickest.min(before.elapsed());
            if begun.elapsed() >= time {
                break;
            }
        }
        quickest
    }

    fn place(&self, index: usize) -> DVec3 {
        let middle = dvec2((index % self.width) as f64, (index / self.width) as f64) + 0.5;
        let origin = self.inputs.origin(&self.chosen).unwrap_or_default();
        let level = origin + self.start.point().unwrap_or_default();
        self.camera.unproject(middle * self.cell, level) - origin
    }

    fn label_at(&mut self, place: DVec3) -> &'static str {
        match self.inputs.set(&self.chosen, self.start.moved_to(place)) {
            Ok(()) => self.trace.scene.algorithm.label(&self.inputs, self.trace.settings),
            Err(_) => "out of range",
        }
    }
}
