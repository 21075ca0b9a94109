//! One scene in each arithmetic, step by step.

use crate::explain::{Arithmetic, Position, Settings, Step, Trace};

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
        ("zero_length", ..) => "length 0?".into(),
        (_, Some(decision), _) => decision.question.replace("Is ", "").replace("Are they ", ""),
        (_, None, working) => working.map(|working| working.name.clone()).unwrap_or_default(),
    }
}

fn cell(step: Option<&Step>) -> String {
    match step.map(|step| (step.id, &step.decision, step.working.last())) {
        None => "stopped".into(),
        Some(("overflow", ..)) => "overflow".into(),
        Some((_, Some(decision), _)) => if decision.yes { "yes" } else { "no" }.into(),
        Some((_, None, working)) => {
            working.map(|working| working.result.clone()).unwrap_or_default()
        }
    }
}
