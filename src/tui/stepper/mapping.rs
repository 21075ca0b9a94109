//! The outcome map on screen, which is worked on between keys.

use std::{
    cell::{Ref, RefCell},
    time::Duration,
};

use super::Stepper;
use crate::{
    explain::Show,
    figure::{CELL, Camera},
    scene::OutcomeMap,
};

/// How long the map is worked on before the keys are looked at again.
const SLICE: Duration = Duration::from_millis(20);
/// A run that takes longer than this would hold up a key all by itself.
const SLOWEST_RUN: Duration = Duration::from_millis(70);
/// So many slow runs in a row are no accident of a busy machine.
const MOST_SLOW_RUNS: u8 = 2;

/// What has been found of the map so far. Keeping it changes nothing but how soon the map is whole.
#[derive(Default)]
pub struct Mapping(RefCell<State>);

#[derive(Default)]
struct State {
    map: Option<OutcomeMap>,
    /// The input that is mapped, and how many of the latest slices had only a slow run.
    slow: (String, u8),
}

impl State {
    fn gave_up(&self) -> bool {
        self.slow.1 >= MOST_SLOW_RUNS
    }

    /// Returns whether there was anything left to do.
    fn work(&mut self) -> bool {
        let gave_up = self.gave_up();
        let Some(map) = self.map.as_mut().filter(|map| !map.is_whole() && !gave_up) else {
            return false;
        };
        self.slow.1 = if map.refine(SLICE) > SLOWEST_RUN { self.slow.1 + 1 } else { 0 };
        true
    }
}

impl Stepper {
    /// The map as far as it has come, or why there is none.
    pub fn map(&self, camera: Camera) -> Result<Ref<'_, OutcomeMap>, &'static str> {
        let (trace, chosen) = (&self.stage.trace, &self.editor.chosen);
        let mut state = self.mapping.0.borrow_mut();
        if state.slow.0 != *chosen {
            state.slow = (chosen.clone(), 0);
        }
        if !state.map.as_ref().is_some_and(|map| map.is_for(trace, chosen, &camera)) {
            state.map = OutcomeMap::new(trace, chosen, camera, CELL);
            state.work();
        }
        if state.gave_up() {
            return Err("each run is too slow for a map");
        }
        drop(state);
        Ref::filter_map(self.mapping.0.borrow(), |state| state.map.as_ref())
            .map_err(|_| "no map for this: Tab chooses")
    }

    /// Works on the map for a moment, and says whether there was anything left to do.
    pub fn refine_map(&self) -> bool {
        self.show() == Show::Map && self.mapping.0.borrow_mut().work()
    }
}
