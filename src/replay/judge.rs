//! Looks at each move once, and gathers what goes wrong into episodes.

use super::{Finding, Kind, Move, Replay, World, jitter::Swings, log::Row};
use crate::{
    geometry::{Ball, DVec3, Feature, Overlap},
    input::limits,
};

/// An episode is over after so many sound moves in a row.
const QUIET: usize = 30;

/// A game may stop its ball short of a surface by this share of the radius.
const SKIN: f64 = 0.25;

/// A surface is in the way if the move goes into it by more than this share of its length.
const LEAST_SLANT: f64 = 0.005;

/// A step is a respawn if it is longer than so many radii, and so many times as long as the steps before
/// and after it. A shot that only starts suddenly goes on at its speed.
const JUMP: (f64, f64) = (4.0, 8.0);

/// The ball is near the level within so many radii.
const NEAR: f64 = 10.0;

pub struct Judge<'a> {
    world: &'a World,
    pub replay: Replay,
    keeps_run: bool,
    /// The last centre, unless the ball's place has not been known since.
    centre: Option<DVec3>,
    /// A step between two centres, with the rounding at its end. It waits for the next, which tells
    /// whether it was a respawn.
    waiting: Option<(Move, f64)>,
    last_step: f64,
    /// The number of the last move of the latest finding's episode, while that can go on.
    episode: Option<usize>,
    swings: Swings,
    judged: usize,
}

type Part = (usize, Feature);

impl<'a> Judge<'a> {
    pub fn new(world: &'a World, keeps_run: bool) -> Self {
        let (replay, centre, waiting, last_step, episode, swings, judged) = Default::default();
        Self { world, replay, keeps_run, centre, waiting, last_step, episode, swings, judged }
    }

    /// `rounding` is how far the log's digits can be from the truth at this row.
    pub fn take(&mut self, row: Row, rounding: f64) {
        let Row { line, from, aim, alpha } = row;
        let is_usable = |p: DVec3| p.to_array().into_iter().all(|x| limits::coordinate(x).is_ok());
        let known = self.centre.unwrap_or_default();
        let mut now =
            Move { line, from: from.unwrap_or(known), aim, alpha, depth: 0.0, is_jump: false };
        if ![now.from, aim, now.end()].into_iter().all(is_usable) {
            self.settle(0.0);
            self.judged += 1;
            self.centre = None;
            return self.report(
                Kind::NotANumber,
                Move { from: known, aim: known, alpha: 1.0, ..now },
                0.0,
                None,
            );
        }
        self.replay.rounding = self.replay.rounding.max(rounding);
        match (from, self.centre.replace(now.end())) {
            (Some(_), _) => self.judge(now, rounding),
            (None, Some(_)) => {
                self.settle(now.from.distance(aim));
                self.waiting = Some((now, rounding));
            }
            (None, None) => {
                (now.from, now.is_jump) = (aim, true);
                self.judge(now, rounding);
            }
        }
    }

    pub fn finish(mut self) -> Replay {
        self.settle(0.0);
        self.replay.findings.sort_by_key(|finding| finding.first.line);
        self.replay
    }

    /// Judges the step that waits, given the length of the next.
    fn settle(&mut self, next_step: f64) {
        let Some((mut step, rounding)) = self.waiting.take() else { return };
        let length = step.from.distance(step.aim);
        // With no step before or after it, a long one is all that there is to judge.
        let beside = next_step.max(std::mem::replace(&mut self.last_step, length));
        let is_alone = self.replay.moves == 0 && next_step == 0.0;
        if length > JUMP.0 * self.world.radius && length > JUMP.1 * beside && !is_alone {
            (step.from, step.is_jump, self.last_step) = (step.aim, true, 0.0);
            (self.episode, self.swings) = Default::default();
            self.replay.respawns += 1;
        }
        self.judge(step, rounding);
    }

    fn judge(&mut self, mut now: Move, rounding: f64) {
        let (tree, radius) = (&self.world.surface.tree, self.world.radius);
        let (end, allowed) = (now.end(), self.world.tolerance + rounding);
        self.judged += 1;
        self.replay.moves += usize::from(!now.is_jump);
        self.replay.is_near = self.replay.is_near
            || tree.nearest_point(end).is_some_and(|it| it.distance < NEAR * radius);

        let overlaps = tree.overlaps(end, radius);
        let sunk = overlaps.iter().find(|it| !it.from_behind);
        now.depth = overlaps
            .first()
            .map_or(0.0, |it| if it.from_behind { 2.0 * radius - it.depth } else { it.depth });
        let crossing = (end != now.from)
            .then(|| tree.cast_ray(now.from, end - now.from))
            .flatten()
            .filter(|it| it.t < 1.0);
        if let Some(crossing) = crossing {
            now.depth = radius - (end - crossing.point).dot(crossing.normal);
            let part = self.missed(&now).unwrap_or((crossing.triangle, Feature::Face(0)));
            self.report(Kind::Through, now, now.depth, Some(part));
        } else if let Some(sunk) = sunk.filter(|it| it.depth > allowed) {
            let part = self.missed(&now).unwrap_or((sunk.triangle, sunk.feature));
            self.report(Kind::Sunk, now, sunk.depth, Some(part));
        } else if now.depth > allowed && self.episode.is_some() {
            // On its way out of the back of a surface, the ball is still in the same trouble.
            self.episode = Some(self.judged);
        } else if let Some(lost) = self.snag(&now, rounding) {
            self.report(Kind::Snag, now, lost, self.nearest(end));
        } else if let Some((first, size)) = self.swings.see(self.judged, &now, [allowed, radius]) {
            self.report(Kind::Jitter, first, size, self.nearest(end));
            self.replay.findings.iter_mut().rev().take(1).for_each(|it| it.last_line = now.line);
        }
        self.replay.run.extend(self.keeps_run.then_some(now));
    }

    /// What the right sweep hits on this move.
    fn missed(&self, now: &Move) -> Option<Part> {
        let sweep = self.world.surface.tree.sweep(Ball::new(now.from, now.aim, self.world.radius));
        sweep.contacts.first().map(|contact| (contact.triangle, contact.feature))
    }

    /// The part of the level that the ball touches, give or take a skin.
    fn nearest(&self, centre: DVec3) -> Option<Part> {
        let nearest = self.world.surface.tree.nearest_point(centre)?;
        (nearest.distance <= (1.0 + SKIN) * self.world.radius)
            .then_some((nearest.triangle, nearest.feature))
    }

    /// How much of the move is lost, if the game has stopped it with nothing in the way. A log of centres
    /// cannot tell that from a player who lets go of the key.
    fn snag(&self, now: &Move, rounding: f64) -> Option<f64> {
        let (tree, radius, rest) =
            (&self.world.surface.tree, self.world.radius, now.aim - now.end());
        let (lost, skin) = (rest.length(), SKIN * radius);
        if now.alpha >= 1.0 || lost <= self.world.tolerance + rounding {
            return None;
        }
        // Rounding can tilt a move along a surface a little into it.
        let is_opposed = |it: &Overlap| it.normal.dot(rest) < -LEAST_SLANT * lost;
        let is_in_the_way = tree.overlaps(now.end(), radius + skin).iter().any(is_opposed);
        // A ball that is smaller by the rounding meets only what is truly there, however slantwise.
        let smaller = Ball::new(now.from, now.aim, radius - rounding.min(skin));
        let is_grazed = || {
            let sweep = tree.sweep(smaller);
            sweep.hit() && smaller.centre(sweep.alpha).distance(now.end()) <= radius
        };
        (!is_in_the_way && !is_grazed()).then_some(lost)
    }

    /// Opens a finding, unless the last one's episode is still going on.
    fn report(&mut self, kind: Kind, first: Move, depth: f64, part: Option<Part>) {
        let is_recent =
            self.episode.replace(self.judged).is_some_and(|last| self.judged - last <= QUIET);
        // A fall that begins during a snag or a trembling is news.
        let is_same = |last: &&mut Finding| {
            is_recent
                && (kind.is_slight()
                    || !last.kind.is_slight()
                        && (kind == Kind::NotANumber) == (last.kind == Kind::NotANumber))
        };
        match self.replay.findings.last_mut().filter(is_same) {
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
