//! Tells trembling from bouncing: it turns round again and again, quickly, and does not die down.

use std::collections::VecDeque;

use super::Move;
use crate::geometry::DVec3;

/// How many swings in a row make trembling, and the most moves that one of them takes.
const SWINGS: usize = 16;
const LONGEST_SWING: usize = 6;

/// The last swings are at least this share of the first. A bounce that gives back 95% of its speed
/// has lost more by then.
const UNDYING: f64 = 0.8;

#[derive(Default)]
pub struct Swings {
    /// The moves that start at a turning point, each with its number.
    turns: VecDeque<(usize, Move)>,
    heading: DVec3,
}

impl Swings {
    /// If the ball is trembling: the move with which that began, as far as it is still known, and the size
    /// of a swing. Swings count only if they are between the two `sizes`.
    pub fn see(
        &mut self,
        number: usize,
        now: &Move,
        [least, most]: [f64; 2],
    ) -> Option<(Move, f64)> {
        let step = now.end() - now.from;
        if step == DVec3::ZERO || std::mem::replace(&mut self.heading, step).dot(step) >= 0.0 {
            return None;
        }
        let goes_on = |&(then, turn): &(usize, Move)| {
            number - then <= LONGEST_SWING && (least..most).contains(&turn.from.distance(now.from))
        };
        if !self.turns.back().is_some_and(goes_on) {
            self.turns.clear();
        }
        self.turns.push_back((number, *now));
        if self.turns.len() <= SWINGS {
            return None;
        }
        let size = |nth: usize| self.turns[nth].1.from.distance(self.turns[nth + 1].1.from);
        let [early, late] =
            [0, SWINGS - 4].map(|first| (first..first + 4).map(size).sum::<f64>() / 4.0);
        self.turns.pop_front().filter(|_| late >= UNDYING * early).map(|(_, first)| (first, late))
    }
}
