//! The outcome map at its closest, where floats are no longer a continuum.

use crate::{
    explain::{Arithmetic, Settings, Trace, segments},
    geometry::{DVec2, Intersection, dvec2},
    input::Quantity,
    scene::Kind,
};

/// Whether the segments meet, with one end moved through the floats next to where it is.
pub struct FloatMap {
    /// The textbook routine's type, whose numbers the dots are.
    pub arithmetic: Arithmetic,
    /// Rows from the top, for the textbook routine and for the exact one.
    pub maps: [Vec<Vec<bool>>; 2],
    /// The gap between neighbouring numbers in x and y.
    pub gap: DVec2,
}

impl FloatMap {
    pub fn new(trace: &Trace, input: &str, width: i32, height: i32) -> Option<Self> {
        let Kind::Segments(points) = trace.scene.kind else { return None };
        let moved = trace.scene.inputs().position(|(name, _)| name == input)?;
        let Quantity::Flat(centre) = trace.scene.input(input)? else { return None };
        let single = trace.settings.arithmetic == Arithmetic::F32;
        let arithmetic = if single { Arithmetic::F32 } else { Arithmetic::F64 };
        let stored = |p: DVec2| if single { p.as_vec2().as_dvec2() } else { p };
        // Floats crowd together near 0, far beyond what any sum with the other points could show.
        let floor = points.iter().map(|p| p.abs().max_element()).fold(1e-30, f64::max) / 1024.0;
        let gap = centre.map(|x| {
            let x = if x == 0.0 { floor } else { x.abs() };
            if single { f64::from((x as f32).next_up() - x as f32) } else { x.next_up() - x }
        });
        let map = |arithmetic: Arithmetic| {
            let meets = |x: i32, y: i32| {
                let mut points = points.map(stored);
                points[moved] = stored(
                    points[moved] + gap * dvec2((x - width / 2).into(), (height / 2 - y).into()),
                );
                let answer =
                    segments::run(points, Settings { arithmetic, ..trace.settings }, &mut ());
                answer.is_some_and(|(_, meeting)| meeting != Intersection::None)
            };
            (0..height).map(|y| (0..width).map(|x| meets(x, y)).collect()).collect()
        };
        Some(Self { arithmetic, maps: [arithmetic, Arithmetic::Exact].map(map), gap })
    }
}
