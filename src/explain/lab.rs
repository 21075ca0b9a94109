//! One scene run many ways: in each arithmetic, or with one point in many places.

use std::fmt;

use super::{Position, Settings, Step, Trace, account, segments};
use crate::{
    geometry::{DVec2, DVec3, Intersection, dvec2},
    scene::{Kind, Quantity, Scene},
};

/// Which routine runs a segments scene, and on which numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Arithmetic {
    /// Exact, on the numbers as f64 stores them
    #[default]
    Exact,
    /// The textbook routine in f64
    F64,
    /// The textbook routine in f32
    F32,
    /// Exact, on the numbers as they are on paper
    Decimal,
}

impl Arithmetic {
    pub const ALL: [Self; 4] = [Self::Exact, Self::F64, Self::F32, Self::Decimal];

    /// Whether the scene can be run in more than one.
    pub fn matters_for(scene: &Scene) -> bool {
        matches!(scene.kind, Kind::Segments(_))
    }
}

impl fmt::Display for Arithmetic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}

/// The four arithmetics side by side, in the order of [`Arithmetic::ALL`].
pub struct Comparison {
    /// Each step up to the first at which they decide differently, and then their answers.
    pub rows: Vec<Row>,
}

pub struct Row {
    pub heading: String,
    pub cells: [String; 4],
    pub differs: bool,
}

impl Comparison {
    pub fn new(trace: &Trace) -> Option<Self> {
        if !Arithmetic::matters_for(&trace.scene) {
            return None;
        }
        let traces = Arithmetic::ALL.map(|arithmetic| {
            Trace::new(trace.scene.clone(), Settings { arithmetic, ..trace.settings })
        });
        let runs = traces.each_ref().map(|trace| trace.steps(Position::default()));
        let mut rows = Vec::new();
        for index in 0..runs.iter().map(Vec::len).max().unwrap_or(0) {
            let steps = runs.each_ref().map(|run| run.get(index));
            let choices =
                steps.map(|step| step.map(|s| (s.id, s.decision.as_ref().map(|d| d.yes))));
            let differs = choices.iter().any(|choice| *choice != choices[0]);
            let heading =
                steps.iter().flatten().next().map(|step| heading(step)).unwrap_or_default();
            rows.push(Row { heading, cells: steps.map(cell), differs });
            if differs {
                break;
            }
        }
        let cells = traces.each_ref().map(|trace| trace.label().to_owned());
        let differs = cells.iter().any(|cell| *cell != cells[0]);
        rows.push(Row { heading: "position".into(), cells, differs });
        Some(Self { rows })
    }

    pub fn summary(&self) -> String {
        match self.rows.iter().find(|row| row.differs) {
            Some(row) => format!("They first decide differently at: {}", row.heading),
            None => "All four decide alike.".to_owned(),
        }
    }
}

fn heading(step: &Step) -> String {
    match (step.id, &step.decision, step.working.last()) {
        ("parallel", ..) => "parallel?".into(),
        ("zero_length", ..) => "a point?".into(),
        (_, Some(decision), _) => decision.question.replace("Is ", "").replace("Are they ", ""),
        (_, None, working) => working.map(|working| working.name.clone()).unwrap_or_default(),
    }
}

fn cell(step: Option<&Step>) -> String {
    match step.map(|step| (step.id, &step.decision, step.working.last())) {
        None => "has left".into(),
        Some(("overflow", ..)) => "overflow".into(),
        Some((_, Some(decision), _)) => if decision.yes { "yes" } else { "no" }.into(),
        Some((_, None, working)) => {
            working.map(|working| working.result.clone()).unwrap_or_default()
        }
    }
}

/// The outcome's label with the point `input` at each of these places. `None` for a scene so large
/// that thousands of runs would keep the user waiting.
pub fn outcomes(trace: &Trace, input: &str, places: &[DVec3]) -> Option<Vec<&'static str>> {
    let mut scene = trace.scene.clone();
    let start = scene.input(input).filter(|start| start.point().is_some())?;
    let reshapes = matches!(scene.kind, Kind::Polygon { .. }) || input.starts_with('v');
    if reshapes && scene.inputs().nth(200).is_some() {
        return None;
    }
    if let Kind::Sweep(throw) = &mut scene.kind {
        throw.bounces = 0;
    }
    let label = |&place: &DVec3| match scene.set(input, start.moved_to(place)) {
        Ok(()) => account(&scene, trace.settings).label(),
        Err(_) => "out of range",
    };
    Some(places.iter().map(label).collect())
}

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
