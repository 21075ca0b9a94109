//! A game's log, judged move by move against its level.
//!
//! [`log`] turns lines into rows, which are sorted into [`tracks`] and wait in a [`spool`]. Then the
//! ball's rows become [`moves`], and the [`judge`] looks at each once. A [`Finding`] says what went
//! wrong, if the log does [`fit`] the level.

mod finding;
mod fit;
mod jitter;
mod judge;
mod log;
mod moves;
mod placement;
mod spool;
#[cfg(test)]
mod tests;
mod tracks;

use std::io::{Read, Seek};

pub use self::{
    finding::{Finding, FindingType},
    log::{Log, OtherLines},
    placement::Placement,
};
use self::{
    fit::Sample,
    judge::Judge,
    moves::Moves,
    spool::Entry,
    tracks::{Survey, Track},
};
use crate::{
    algorithms::sweep,
    geometry::{Ball, DVec3},
    mesh::Surface,
    run::Scene,
    source::{limits, problem::Problem},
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
    /// Whether the centre is still beyond a surface that it went through, or below the level.
    pub is_through: bool,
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
    /// The rows that were followed.
    pub track: Track,
    /// Whether the log shows where frames begin, without which jitter cannot be seen.
    pub has_frames: bool,
    /// What would make the log fit the level, if it does not. The findings then mean nothing.
    pub misfit: Option<Problem>,
    pub moves: usize,
    pub respawns: usize,
    pub other_lines: OtherLines,
    /// How far the log's own rounding can put a centre from where it was, at most.
    pub rounding: f64,
    /// Whether the ball ever touched the level or went through it. If not, nothing shows that the
    /// two belong together.
    pub has_touched: bool,
    /// The earliest first.
    pub findings: Vec<Finding>,
    /// Every move, if [`replay`] was asked to keep them.
    pub run: Vec<Move>,
}

impl Replay {
    /// The index of the first among the findings of the most serious kinds.
    pub fn most_serious(&self) -> usize {
        (0..self.findings.len()).min_by_key(|&at| self.findings[at].kind.rank()).unwrap_or(0)
    }
}

impl Move {
    fn standing(line: usize, centre: DVec3) -> Self {
        let (from, aim) = (centre, centre);
        Self { line, from, aim, alpha: 1.0, depth: 0.0, is_teleport: false, is_through: false }
    }

    pub fn end(&self) -> DVec3 {
        if self.alpha == 1.0 { self.aim } else { self.from.lerp(self.aim, self.alpha) }
    }
}

impl World {
    /// Whether a surface with this normal is less steep than 60°.
    fn is_floor(&self, normal: DVec3) -> bool {
        normal.dot(self.up()) > 0.5
    }

    fn up(&self) -> DVec3 {
        self.surface.conventions.axes().up()
    }

    /// The move as a sweep through the whole level.
    pub fn scene(&self, shown: &Move) -> Scene {
        let ball = Ball::new(shown.from, shown.aim, self.radius);
        Scene {
            title: tr!("Line {line}", line = shown.line),
            ..Scene::new(sweep::algorithm(), sweep::inputs(ball, self.surface.clone()))
        }
    }
}

/// Judges the ball's track in a whole log.
pub fn replay(
    world: &World,
    mut log: Log<'_, impl Read + Seek>,
    placement: Placement,
    keep: Keep,
) -> Result<Replay, Problem> {
    let (survey, spool) = Survey::of(&mut log, world.radius / placement.scale)?;
    let track = survey.choose(&log)?;
    let (mut moves, mut sample) = (Moves::new(Judge::new(world, keep)), Sample::default());
    let mut other_lines = survey.other_lines;
    let follow = |Entry { kind, line, place: logged, onward }| {
        if track.kinds.binary_search(&kind).is_err() {
            return other_lines.add(line);
        }
        let (place, rounding) =
            (placement.apply(logged), track.digits.rounding(logged) * placement.scale);
        if moves::is_usable(logged) && moves::is_usable(place) {
            sample.add(logged);
        }
        match onward {
            Some((aim, alpha, frame)) => {
                let now = Move { aim: placement.apply(aim), alpha, ..Move::standing(line, place) };
                moves.add_move(now, frame, rounding);
            }
            None => moves.add_centre(line, place, rounding),
        }
    };
    spool.read(|kind| survey.is_moves(kind), follow).map_err(spool::failed)?;
    moves.flush(DVec3::ZERO);

    let mut replay = moves.judge.replay;
    if replay.run.len() > limits::OPENED_MOVES {
        let message =
            format!("this log is over the limit of {} moves for --open", limits::OPENED_MOVES);
        return Err(Problem::new(message, "leave out --open, or cut the log down")
            .in_file(log.name.display()));
    }
    replay.findings.sort_by_key(|finding| finding.first.line);
    let misfit = sample.misfit(world, placement, &replay);
    let misfit = misfit.map(|problem| problem.in_file(log.name.display()));
    Ok(Replay { track, other_lines, misfit, ..replay })
}
