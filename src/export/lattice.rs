//! The choices that a web page offers for a goal. It cannot run the algorithm, so each is judged in
//! advance.

use crate::{
    geometry::bounds::Bounds,
    lesson::{Goal, Page},
    picture::Figure,
    run::Trace,
    source::{Quantity, problem::Problem},
    steps::number::{rounded, zero_if_negligible},
};

/// How many values each axis has when there are so many axes, from one on. A goal that needs more
/// axes is not judged.
const SIDES: [usize; 10] = [101, 41, 13, 6, 4, 3, 3, 2, 2, 2];

/// With fewer values than this, an axis steps from the start straight to the solution.
const FINE_SIDE: usize = 9;

/// A run with more legs than this is slow to repeat, so its axes have [`FINE_SIDE`] values at most.
const MOST_QUICK_LEGS: usize = 200;

/// The picture's frame is at most this many half-widths of the grid. It is less than 2, so the grid
/// is a little wider than the frame.
const HALF_WIDTHS_PER_FRAME: f64 = 1.6;

/// A frame counts as no larger than this many times the distance from the start to the solution.
/// Otherwise the grid would be too coarse near them.
const LARGEST_FRAME: f64 = 8.0;

pub struct Lattice<'a> {
    /// Each input that may be moved, with the numbers that it starts with.
    pub inputs: Vec<(&'a str, Vec<f64>)>,
    pub axes: Vec<Axis>,
}

/// One coordinate that can be chosen.
pub struct Axis {
    /// Its place in [`Lattice::inputs`].
    pub input: usize,
    pub coordinate: usize,
    pub step: f64,
    /// They ascend, and the start's and the solution's are among them.
    pub values: Vec<f64>,
}

/// A spacing of at least `least` that is easy to read: a power of two from 1/8 upward, and below
/// that 0.1, 0.05, 0.01 and so on.
fn round_step(least: f64) -> f64 {
    let decade = 10_f64.powf(least.log10().ceil());
    match least {
        0.1.. => least.log2().ceil().exp2(),
        _ if decade / 2.0 >= least => decade / 2.0,
        _ => decade,
    }
}

impl<'a> Lattice<'a> {
    /// `figure` is the page's picture, if it shows the scene's space.
    pub fn new(page: &Page, goal: &'a Goal, figure: Option<&Figure>) -> Option<Self> {
        let (scene, solved) = (&page.trace.scene, goal.solved(&page.trace).ok()?.scene);
        let mut inputs = Vec::new();
        // The coordinates that can be chosen: each with its input, its start and its solution.
        let mut free = Vec::new();
        for (input, name) in goal.movable.iter().enumerate() {
            let start = scene.inputs.handle(name)?.numbers();
            let mut solution = solved.inputs.handle(name)?.numbers();
            // A shape may have been moved along by one of its points.
            if goal.solution.iter().all(|(moved, _)| moved != name) {
                solution.clone_from(&start);
            }
            let moved = (0..start.len()).filter(|&at| start[at] != solution[at]);
            free.extend(moved.map(|at| (input, at, start[at], solution[at])));
            inputs.push((name.as_str(), start));
        }
        // A point that could only slide along one line may also go across the picture.
        let &(input, along, ..) = free.first()?;
        let start = &inputs[input].1;
        let across = figure.iter().flat_map(|it| it.view.nearest_axes());
        let mut across = across.map(|it| it.abs().max_position()).chain(0..start.len());
        let other = across.find(|&at| free.len() == 1 && at != along && at < start.len());
        let is_point = start.len() > 1;
        free.extend(other.map(|at| (input, at, start[at], start[at])));
        free.sort_by_key(|&(input, at, ..)| (input, at));

        let side = *SIDES.get(free.len() - 1)?;
        let side = if page.trace.legs() > MOST_QUICK_LEGS { side.min(FINE_SIDE) } else { side };
        let distance = free.iter().map(|(.., from, to)| (to - from).abs()).fold(0.0, f64::max);
        let shown = figure.filter(|_| is_point).map_or(distance, |it| {
            Bounds::around(it.frame.iter().map(|it| it.0)).size().max_element()
        });
        // The grid reaches the solution, and is also about as large as the picture.
        let half_width = distance.max(shown.min(LARGEST_FRAME * distance) / HALF_WIDTHS_PER_FRAME);
        let axis = |(nth, (input, coordinate, from, to)): (usize, (usize, usize, f64, f64))| {
            // If only one axis leads to the solution, it gets finer steps at the other's cost.
            let side = match other {
                Some(other) if side > FINE_SIDE && other == coordinate => side.div_ceil(2),
                Some(_) if side > FINE_SIDE => 2 * side - 1,
                _ => side,
            };
            // The values go through the solution, but are placed by the start so as not to give it
            // away. One spare value at each end allows for the shift.
            let (step, before) = match side {
                FINE_SIDE.. => (round_step(2.0 * half_width / (side - 3) as f64), side / 2),
                _ => (to - from, nth % (side - 1)),
            };
            let first = ((from - to) / step).round() - before as f64;
            let value = |at: usize| match first + at as f64 {
                0.0 => to,
                steps => rounded(zero_if_negligible(to + step * steps, 1e3 * step.abs()), 13),
            };
            let is_allowed = |&value: &f64| {
                let (name, mut numbers) = inputs[input].clone();
                numbers[coordinate] = value;
                let value = Quantity::from_numbers(&numbers);
                value.is_some_and(|it| scene.inputs.clone().set(name, it).is_ok())
            };
            let values = (0..side).map(value).filter(|it| *it == to || is_allowed(it));
            let mut values: Vec<_> = values.chain([from]).collect();
            values.sort_by(f64::total_cmp);
            values.dedup_by(|a, b| (*a - *b).abs() < 1e-9 * step.abs());
            Axis { input, coordinate, step: step.abs(), values }
        };
        let axes = free.into_iter().enumerate().map(axis).collect();
        Some(Self { inputs, axes })
    }

    /// The run for every combination of values. The first axis goes fastest.
    pub fn runs(&self, start: &Trace) -> impl Iterator<Item = Result<Trace, Problem>> {
        (0..self.axes.iter().map(|axis| axis.values.len()).product()).map(|mut index: usize| {
            let (mut inputs, mut scene) = (self.inputs.clone(), start.scene.clone());
            for axis in &self.axes {
                inputs[axis.input].1[axis.coordinate] = axis.values[index % axis.values.len()];
                index /= axis.values.len();
            }
            for ((name, numbers), _) in inputs.iter().zip(&self.inputs).filter(|(a, b)| a != b) {
                Quantity::from_numbers(numbers).map(|it| scene.inputs.set(name, it)).transpose()?;
            }
            Trace::checked(scene, start.settings)
        })
    }
}
