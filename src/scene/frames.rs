//! The frames of a flight. Its legs are numbered straight through, but people count them by frame.

use std::ops::Range;

use super::{Address, Trace, address::SEE_TRACE};
use crate::input::{problem::Problem, text::count};

impl Trace {
    /// How many frames the run has. `None` for a run that does not go frame by frame.
    pub fn frames(&self) -> Option<usize> {
        self.explainer.frames().len().checked_sub(1)
    }

    /// The frame that a leg is in, and which of that frame's legs it is. Both count from 0.
    pub fn frame_of(&self, leg: usize) -> (usize, usize) {
        let frame = self.explainer.frames().partition_point(|&first| first <= leg).max(1) - 1;
        (frame, leg - self.legs_in(frame).start)
    }

    /// The legs of a frame. A run without frames has all its legs in frame 0.
    pub fn legs_in(&self, frame: usize) -> Range<usize> {
        match self.explainer.frames() {
            [] if frame == 0 => 0..self.legs(),
            firsts if frame + 1 < firsts.len() => firsts[frame]..firsts[frame + 1],
            _ => 0..0,
        }
    }

    /// The leg that an address is on, counted through the whole run.
    pub fn leg_of(&self, address: &Address) -> Result<usize, Problem> {
        let mut legs = self.legs_in(address.frame);
        let has = count(legs.len(), "leg");
        legs.nth(address.leg).ok_or_else(|| match self.frames() {
            None if address.frame > 0 => {
                Problem::new("only a Flight has frames", "leave the frame out")
            }
            None => Problem::new(format!("this scene has only {has}"), SEE_TRACE),
            Some(frames) if address.frame >= frames => {
                let message = format!("this flight has only {}", count(frames, "frame"));
                Problem::new(message, "name an earlier one, or raise `frames`")
            }
            Some(_) => {
                Problem::new(format!("frame {} has only {has}", address.frame + 1), SEE_TRACE)
            }
        })
    }
}
