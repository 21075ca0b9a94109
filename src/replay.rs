//! A game's log, judged move by move against its level.
//!
//! [`log`] turns lines into rows. [`judge`] looks at each move once and remembers only the last
//! few, so a log may be of any length. A [`Finding`] says what went wrong.

mod finding;
mod jitter;
mod judge;
mod log;
#[cfg(test)]
mod tests;

use std::{io::Read, path::Path};

pub use self::finding::{Finding, Kind};
use self::{judge::Judge, log::Log};
use crate::{
    algorithms::sweep,
    geometry::{Ball, DVec3},
    input::{Surface, limits, problem::Problem},
    scene::Scene,
};

/// The level, and the ball that the game moves through it.
#[derive(Clone)]
pub struct World {
    pub surface: Surface,
    pub radius: f64,
    /// How deep the ball may be before that is a finding.
    pub tolerance: f64,
}

/// The ball's movement in one frame, or one call of the game's sweep.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Move {
    /// The log's line, from 1.
    pub line: usize,
    pub from: DVec3,
    /// Where the game meant to go. A log of centres does not say, so there it is `end`.
    pub aim: DVec3,
    /// The share of the way to `aim` at which the game ended it.
    pub alpha: f64,
    /// How deep the ball is sunk at its end.
    pub depth: f64,
    /// Whether the ball was put at its end, and did not travel there.
    pub is_teleport: bool,
}

/// The lines of a log that are neither empty nor rows nor the header.
#[derive(Clone, Copy, Default)]
pub struct OtherLines {
    pub count: usize,
    /// The number of the first of them, or 0 if there is none.
    pub first: usize,
}

/// How much of a log is remembered.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Keep {
    FindingsOnly,
    /// This fills [`Replay::run`], which takes memory in proportion to the log.
    EveryMove,
}

#[derive(Default)]
pub struct Replay {
    pub moves: usize,
    pub respawns: usize,
    pub other_lines: OtherLines,
    /// How far the log's own rounding can put a centre from where it was, at most.
    pub rounding: f64,
    /// Whether the ball ever came near the level. If not, the log and the level probably use
    /// different coordinates.
    pub is_near: bool,
    /// The earliest first.
    pub findings: Vec<Finding>,
    /// Every move, if [`replay`] was asked to keep them.
    pub run: Vec<Move>,
}

impl Replay {
    /// The index of the first finding that is more than a nuisance, or else of the first.
    pub fn most_serious(&self) -> usize {
        self.findings.iter().position(|finding| !finding.kind.is_slight()).unwrap_or(0)
    }
}

impl Move {
    pub fn end(&self) -> DVec3 {
        if self.alpha == 1.0 { self.aim } else { self.from.lerp(self.aim, self.alpha) }
    }
}

impl World {
    /// The move as a sweep through the whole level.
    pub fn scene(&self, shown: &Move) -> Scene {
        let ball = Ball::new(shown.from, shown.aim, self.radius);
        Scene {
            title: format!("Line {}", shown.line),
            ..Scene::new(sweep::algorithm(), sweep::inputs(ball, self.surface.clone()))
        }
    }
}

/// Judges a whole log. `columns` is what `--columns` says.
pub fn replay(
    world: &World,
    name: &Path,
    reader: impl Read,
    columns: Option<&str>,
    keep: Keep,
) -> Result<Replay, Problem> {
    let mut log = Log::open(name, reader, columns)?;
    let mut judge = Judge::new(world, keep);
    while let Some(row) = log.next_row()? {
        judge.add_row(row, log.rounding(row.end()));
        if judge.replay.run.len() > limits::OPENED_MOVES {
            let message =
                format!("this log is over the limit of {} moves for --open", limits::OPENED_MOVES);
            return Err(Problem::new(message, "leave out --open, or cut the log down")
                .in_file(name.display()));
        }
    }
    Ok(Replay { other_lines: log.other_lines, ..judge.finish() })
}
