//! Looks at each move once, and gathers what goes wrong into episodes.

use super::{Finding, Keep, Kind, Move, Replay, World, finding::Part, jitter::Swings, log::Row};
use crate::{
    geometry::{Ball, DVec3, Feature, Overlap},
    input::limits,
};

/// An episode is over after this many sound moves in a row.
const EPISODE_GAP: usize = 30;

/// A game may stop its ball short of a surface by this share of the radius.
const SKIN: f64 = 0.25;

/// A surface is in the way if the move goes into it by more than this share of its length.
const LEAST_SLANT: f64 = 0.005;

/// A step can be a respawn only if it is longer than this many radii.
const RESPAWN_RADII: f64 = 4.0;

/// It must also be this many times as long as the steps before and after it. That tells it from a
/// shot, which starts as suddenly but goes on at its speed.
const RESPAWN_RATIO: f64 = 8.0;

/// The ball is near the level when its centre is within this many radii of it.
const NEAR: f64 = 10.0;

pub struct Judge<'a> {
    world: &'a World,
    pub replay: Replay,
    keep: Keep,
    /// Where the last row left the ball. It is `None` at the start, and after a row that is not
    /// usable.
    centre: Option<DVec3>,
    /// A step between two centres, with the rounding at its end. It waits for the next, which tells
    /// whether it was a respawn.
    waiting: Option<(Move, f64)>,
    /// The length of the step before the one that waits.
    last_step: f64,
    /// The number of the latest wrong move. A respawn clears it, and so ends the episode.
    last_wrong: Option<usize>,
    swings: Swings,
    /// How many moves have been judged, which is also the number of the latest.
    judged: usize,
}

impl<'a> Judge<'a> {
    pub fn new(world: &'a World, keep: Keep) -> Self {
        Self {
            world,
            replay: Replay::default(),
            keep,
            centre: None,
            waiting: None,
            last_step: 0.0,
            last_wrong: None,
            swings: Swings::default(),
            judged: 0,
        }
    }

    /// `rounding` is how far the log's digits can be from the truth at this row.
    pub fn add_row(&mut self, row: Row, rounding: f64) {
        let Row { line, from, aim, alpha } = row;
        let is_usable = |p: DVec3| p.to_array().into_iter().all(|x| limits::coordinate(x).is_ok());
        let known = self.centre.unwrap_or_default();
        let mut now =
            Move { line, from: from.unwrap_or(known), aim, alpha, depth: 0.0, is_teleport: false };
        if ![now.from, aim, now.end()].into_iter().all(is_usable) {
            self.judge_waiting(0.0);
            self.judged += 1;
            self.centre = None;
            let standing = Move { from: known, aim: known, alpha: 1.0, ..now };
            return self.report(Kind::NotANumber, standing, 0.0, None);
        }
        self.replay.rounding = self.replay.rounding.max(rounding);
        match (from, self.centre.replace(now.end())) {
            // A row of a log of moves is a whole move.
            (Some(_), _) => self.judge(now, rounding),
            // In a log of centres, a move is the step from the centre before.
            (None, Some(_)) => {
                self.judge_waiting(now.from.distance(aim));
                self.waiting = Some((now, rounding));
            }
            // The first centre is where the ball is put down.
            (None, None) => {
                (now.from, now.is_teleport) = (aim, true);
                self.judge(now, rounding);
            }
        }
    }

    pub fn finish(mut self) -> Replay {
        self.judge_waiting(0.0);
        self.replay.findings.sort_by_key(|finding| finding.first.line);
        self.replay
    }

    /// Judges the step that waits, given the length of the next.
    fn judge_waiting(&mut self, next_step: f64) {
        let Some((mut step, rounding)) = self.waiting.take() else { return };
        let length = step.from.distance(step.aim);
        let longest_beside = next_step.max(std::mem::replace(&mut self.last_step, length));
        let stands_out =
            length > RESPAWN_RADII * self.world.radius && length > RESPAWN_RATIO * longest_beside;
        // A log of one long step is taken for a move, as there would be nothing else to judge.
        let is_alone = self.replay.moves == 0 && next_step == 0.0;
        if stands_out && !is_alone {
            (step.from, step.is_teleport) = (step.aim, true);
            self.last_step = 0.0;
            self.last_wrong = None;
            self.swings = Swings::default();
            self.replay.respawns += 1;
        }
        self.judge(step, rounding);
    }

    fn judge(&mut self, mut now: Move, rounding: f64) {
        let (tree, radius) = (&self.world.surface.tree, self.world.radius);
        let (end, allowed) = (now.end(), self.world.tolerance + rounding);
        self.judged += 1;
        self.replay.moves += usize::from(!now.is_teleport);
        self.replay.is_near = self.replay.is_near
            || tree.nearest_point(end).is_some_and(|it| it.distance < NEAR * radius);

        let overlaps = tree.overlaps(end, radius);
        let sunk = overlaps.iter().find(|it| !it.from_behind);
        // A centre that is behind a face is more than a radius deep, as measured from the front.
        let depth_from_front =
            |it: &Overlap| if it.from_behind { 2.0 * radius - it.depth } else { it.depth };
        now.depth = overlaps.first().map_or(0.0, depth_from_front);
        let crossing = (end != now.from)
            .then(|| tree.cast_ray(now.from, end - now.from))
            .flatten()
            .filter(|it| it.t < 1.0);
        if let Some(crossing) = crossing {
            now.depth = radius - (end - crossing.point).dot(crossing.normal);
            let part = self.missed_part(&now).unwrap_or((crossing.triangle, Feature::Face(0)));
            self.report(Kind::Through, now, now.depth, Some(part));
        } else if let Some(sunk) = sunk.filter(|it| it.depth > allowed) {
            let part = self.missed_part(&now).unwrap_or((sunk.triangle, sunk.feature));
            self.report(Kind::Sunk, now, sunk.depth, Some(part));
        } else if now.depth > allowed && self.is_in_an_episode() {
            // On its way out of the back of a surface, the ball is still in the same trouble.
            self.last_wrong = Some(self.judged);
        } else if let Some(lost) = self.snag(&now, rounding) {
            self.report(Kind::Snag, now, lost, self.touched_part(end));
        } else if let Some((first, size)) = self.swings.observe(self.judged, &now, allowed..radius)
        {
            self.report(Kind::Jitter, first, size, self.touched_part(end));
            if let Some(finding) = self.replay.findings.last_mut() {
                finding.last_line = now.line;
            }
        }
        if self.keep == Keep::EveryMove {
            self.replay.run.push(now);
        }
    }

    /// The part that a correct sweep hits on this move.
    fn missed_part(&self, now: &Move) -> Option<Part> {
        let sweep = self.world.surface.tree.sweep(Ball::new(now.from, now.aim, self.world.radius));
        sweep.contacts.first().map(|contact| (contact.triangle, contact.feature))
    }

    /// The part of the level that the ball touches, give or take a skin.
    fn touched_part(&self, centre: DVec3) -> Option<Part> {
        let nearest = self.world.surface.tree.nearest_point(centre)?;
        (nearest.distance <= (1.0 + SKIN) * self.world.radius)
            .then_some((nearest.triangle, nearest.feature))
    }

    /// How much of the move is lost, if the game has stopped it with nothing in the way. A log of
    /// centres cannot tell that from a player who lets go of the key.
    fn snag(&self, now: &Move, rounding: f64) -> Option<f64> {
        let (tree, radius) = (&self.world.surface.tree, self.world.radius);
        let rest = now.aim - now.end();
        let (lost, skin) = (rest.length(), SKIN * radius);
        if now.alpha >= 1.0 || lost <= self.world.tolerance + rounding {
            return None;
        }
        // Rounding can tilt a move along a surface a little into it.
        let is_opposed = |it: &Overlap| it.normal.dot(rest) < -LEAST_SLANT * lost;
        let is_in_the_way = tree.overlaps(now.end(), radius + skin).iter().any(is_opposed);
        // The game may also have stopped at a true hit that is too slanting for the test above. A
        // ball that is smaller by the rounding finds such a hit, and none that rounding has made
        // up.
        let smaller = Ball::new(now.from, now.aim, radius - rounding.min(skin));
        let is_grazed = || {
            let sweep = tree.sweep(smaller);
            sweep.hit() && smaller.centre(sweep.alpha).distance(now.end()) <= radius
        };
        (!is_in_the_way && !is_grazed()).then_some(lost)
    }

    fn is_in_an_episode(&self) -> bool {
        self.last_wrong.is_some_and(|last| self.judged - last <= EPISODE_GAP)
    }

    /// Opens a finding, unless the last one's episode is still going on.
    fn report(&mut self, kind: Kind, first: Move, depth: f64, part: Option<Part>) {
        let is_recent = self.is_in_an_episode();
        self.last_wrong = Some(self.judged);
        match self.replay.findings.last_mut().filter(|last| is_recent && continues(last.kind, kind))
        {
            Some(last) => {
                last.last_line = first.line;
                if (last.kind, kind) == (Kind::Sunk, Kind::Through) {
                    last.through_line.get_or_insert(first.line);
                }
            }
            None => self.replay.findings.push(Finding {
                kind,
                first,
                depth,
                part,
                last_line: first.line,
                through_line: None,
            }),
        }
    }
}

/// Whether a wrong move of the kind `now` belongs to an episode that began with the kind `first`.
fn continues(first: Kind, now: Kind) -> bool {
    match now {
        Kind::Snag | Kind::Jitter => true,
        // A fall that begins during a snag or a trembling is a finding of its own.
        Kind::Sunk | Kind::Through => matches!(first, Kind::Sunk | Kind::Through),
        Kind::NotANumber => first == Kind::NotANumber,
    }
}
