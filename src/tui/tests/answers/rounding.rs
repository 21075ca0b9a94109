//! Cut-offs, large coordinates and decimals that a float cannot hold.

use super::{
    Answer, Problem,
    flat::ENDS,
    shapes::{Crossing, determinant},
};
use crate::geometry::DVec2;

/// The textbook routine's cut-off, as the pages give it.
const CUT_OFF: f64 = 0.00001;

pub fn cut_off(problem: &Problem) -> Option<Answer> {
    let ends @ [_, p2, ..] = problem.flat_points(ENDS);
    let size = Crossing::of(ends).d.abs();
    Some(match problem.asked.as_str() {
        "parallel?" => (size < CUT_OFF).into(),
        "ratio" => (size / CUT_OFF).into(),
        // The page takes the factor by which its copy is smaller from p2.x.
        "small" => Crossing::of(ends.map(|end| end / p2.x)).d.into(),
        _ => return None,
    })
}

pub fn far_away(problem: &Problem) -> Option<Answer> {
    let ends @ [p1, p2, p3, _] = problem.flat_points(ENDS);
    let in_f32 = |point: DVec2| point.as_vec2().as_dvec2();
    Some(match problem.asked.as_str() {
        "na" => Crossing::of(ends.map(in_f32)).na.into(),
        "arrow" => (in_f32(p2) - in_f32(p1)).into(),
        "local" => in_f32(p3 - p1).into(),
        _ => return None,
    })
}

pub fn one_tenth(problem: &Problem) -> Option<Answer> {
    let num_b = |[p1, p2, p3, _]: [DVec2; 4]| determinant(p2 - p1, p1 - p3);
    let in_quarters = |point: DVec2| (4.0 * point).round() / 4.0;
    Some(match problem.asked.as_str() {
        "num_b" => num_b(problem.flat_points(ENDS)).into(),
        "side" => num_b(problem.flat_points(ENDS).map(in_quarters)).into(),
        "held?" => is_binary_fraction(problem.number("x"))?.into(),
        _ => return None,
    })
}

/// A number with k decimals is a whole number over 2ᵏ·5ᵏ, and a float holds it if the fives cancel.
fn is_binary_fraction(number: f64) -> Option<bool> {
    let written = number.to_string();
    let (whole, decimals) = written.split_once('.').unwrap_or((&written, ""));
    let digits: i64 = format!("{whole}{decimals}").parse().ok()?;
    Some(digits % 5_i64.pow(decimals.len() as u32) == 0)
}
