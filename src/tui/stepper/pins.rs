//! Formulas whose value is shown at every step, and as a small plot over the whole run.

use std::{
    cell::RefCell,
    rc::{Rc, Weak},
};

use super::Stepper;
use crate::{
    language::formula::{Formula, Term},
    run::{Position, Trace},
};

/// A further pin takes the place of the oldest.
const MOST_PINS: usize = 3;

/// A height for each column of the timeline, where the formula has a value.
type Heights = Rc<[Option<f64>]>;

pub struct Pin {
    pub formula: Formula,
    /// The heights that were last drawn, with their run.
    drawn: RefCell<(Weak<Trace>, Heights)>,
}

impl Stepper {
    pub fn is_pinned(&self, formula: &Formula) -> bool {
        self.pins.iter().any(|pin| pin.formula.maths() == formula.maths())
    }

    pub fn toggle_pin(&mut self, formula: Formula) {
        if self.is_pinned(&formula) {
            return self.pins.retain(|pin| pin.formula.maths() != formula.maths());
        }
        self.pins.drain(..self.pins.len().saturating_sub(MOST_PINS - 1));
        self.pins.push(Pin { formula, drawn: RefCell::default() });
    }
}

impl Pin {
    /// Its height at each of so many places along the timeline.
    pub fn heights(&self, trace: &Rc<Trace>, count: usize) -> Heights {
        let mut drawn = self.drawn.borrow_mut();
        if drawn.0.as_ptr() != Rc::as_ptr(trace) || drawn.1.len() != count {
            let place = |nth| trace.at_share((nth as f64 / (count - 1).max(1) as f64).min(1.0));
            let borders: Vec<_> = (0..=count).map(place).collect();
            let height = |column: &[Position]| {
                let value = trace.value_within(&self.formula, column[0]..column[1]);
                size(value?).filter(|it| it.is_finite())
            };
            *drawn = (Rc::downgrade(trace), borders.windows(2).map(height).collect());
        }
        Rc::clone(&drawn.1)
    }
}

/// A number itself, the length of a vector or a list, or 1 for a test that holds.
fn size(term: Term) -> Option<f64> {
    match term.as_quantity().and_then(|it| it.point()) {
        Some(vector) => Some(vector.length()),
        None if matches!(term, Term::Tuple(_)) => None,
        None => {
            term.as_list().map(|list| list.len() as f64).or_else(|| term.numbers().first().copied())
        }
    }
}
