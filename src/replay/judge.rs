//! Looks at each move once, and gathers what goes wrong into episodes.

use super::{
    Finding, FindingType, Keep, Move, Replay, World,
    finding::{Back, Part},
    jitter::Swings,
};
use crate::{
    geometry::{Ball, DVec3, Feature, Overlap, RayHit},
    source::limits,
};

/// An episode is over after this many sound moves in a row.
const EPISODE_GAP: usize = 30;

/// A game may stop its ball short of a surface by this share of the radius.
pub const SKIN: f64 = 0.25;

/// A surface is in the way if the move goes into it by more than this share of its length.
const LEAST_SLANT: f64 = 0.005;

/// A ball takes at most this many moves to get clear of a one-way platform.
const LONGEST_RISE: usize = 60;

/// A ball on its way down is looked at in one of this many moves, to see if it is on a slope.
const FLOOR_CHECK: usize = 4;

pub struct Judge<'a> {
    pub world: &'a World,
    pub replay: Replay,
    keep: Keep,
    /// How many moves have been judged, which is also the number of the latest.
    judged: usize,
    /// The number of the latest wrong move. A respawn clears it, and so ends the episode.
    last_wrong: Option<usize>,
    /// Whether the ball has sunk in or fallen out, and has not stood on a floor since.
    pub is_lost: bool,
    /// A point and the normal of the plane that the centre went through, while it is beyond it.
    passed: Option<(DVec3, DVec3)>,
    /// The number of the move on which the centre rose through a one-way platform that the ball is
    /// still in.
    rose: Option<usize>,
    /// The move on which the ball began to fall, while it does.
    take_off: Option<Move>,
    swings: Swings,
}

impl<'a> Judge<'a> {
    pub fn new(world: &'a World, keep: Keep) -> Self {
        Self {
            world,
            replay: Replay::default(),
            keep,
            judged: 0,
            last_wrong: None,
            is_lost: false,
            passed: None,
            rose: None,
            take_off: None,
            swings: Swings::default(),
        }
    }

    /// Starts afresh at the end of this move, to which the ball did not travel.
    pub fn put_down(&mut self, at: Move, rounding: f64) {
        let (replay, judged) = (std::mem::take(&mut self.replay), self.judged);
        *self = Self { replay, judged, ..Self::new(self.world, self.keep) };
        self.judge(Move { from: at.aim, is_teleport: true, ..at }, rounding);
    }

    pub fn not_a_number(&mut self, standing: Move) {
        self.judged += 1;
        self.report(FindingType::NotANumber, standing, 0.0, None);
    }

    /// Reports what may be a respawn if it crosses a front, and says whether it did. A ball that
    /// is lost has its finding already, and is respawned from wherever it has got to.
    pub fn leap(&mut self, leap: Move) -> bool {
        let front = self.crossing(leap.from, leap.aim).filter(|_| !self.is_lost);
        let Some(front) = front else { return false };
        self.report(
            FindingType::Jump,
            leap,
            self.past(&front, leap.aim),
            Some((front.triangle, Feature::Face(0))),
        );
        true
    }

    /// Looks for jitter, given the first move of a frame.
    pub fn start_frame(&mut self, now: Move, rounding: f64) {
        self.replay.has_frames = true;
        let sizes = self.world.tolerance + rounding..self.world.radius;
        if let Some((first, size)) = self.swings.observe(now, sizes) {
            self.report(FindingType::Jitter, first, size, self.touched_part(now.from)).last_line =
                now.line;
        }
    }

    /// `rounding` is how far the log's digits can be from the truth at this move.
    pub fn judge(&mut self, mut now: Move, rounding: f64) {
        let (tree, radius) = (&self.world.surface.tree, self.world.radius);
        let (end, allowed) = (now.end(), self.world.tolerance + rounding);
        self.judged += 1;
        self.replay.moves += usize::from(!now.is_teleport);
        self.replay.rounding = self.replay.rounding.max(rounding);
        self.replay.has_touched = self.replay.has_touched || self.touched_part(end).is_some();

        // A smaller ball overlaps nothing on a sound move, which is quick to find. Only the timeline
        // needs the depths that are within the tolerance.
        let reach = if self.keep == Keep::EveryMove {
            radius
        } else {
            (radius - allowed).max(radius / 2.0)
        };
        let nearby = tree.overlaps(end, reach);
        let depth = |it: &Overlap| radius - it.point.distance(end);
        let sunk = nearby
            .iter()
            .find(|it| !it.from_behind || now.is_teleport)
            .filter(|it| depth(it) > allowed);
        now.depth = nearby.first().map_or(0.0, depth).max(0.0);
        // A step that is shorter than the way to the nearest surface cannot have crossed one.
        let may_cross = now.from.distance(end) >= 0.99 * reach.min(radius - now.depth);
        let front = may_cross.then(|| self.crossing(now.from, end)).flatten();
        let back = (may_cross && self.passed.is_none()).then(|| self.crossing(end, now.from));
        let back = back.flatten().map(|it| (it, self.back(&it)));

        let is_one_way =
            |(hit, back): &(RayHit, Back)| self.world.is_floor(hit.normal) && !back.is_flipped;
        if back.as_ref().is_some_and(is_one_way) && !self.is_in_an_episode() {
            self.rose.get_or_insert(self.judged);
        }
        self.passed.take_if(|(point, normal)| (end - *point).dot(*normal) > 0.0);
        if self.rose.is_some_and(|then| self.judged - then <= LONGEST_RISE) {
            self.rose.take_if(|_| now.depth <= allowed);
            now.depth = 0.0;
        } else if let Some(front) = front {
            now.depth = self.past(&front, end);
            let part = self.missed_part(&now).unwrap_or((front.triangle, Feature::Face(0)));
            self.report(FindingType::Through, now, now.depth, Some(part));
            self.passed = Some((front.point, front.normal));
        } else if let Some((hit, back)) = back {
            now.depth = radius + (end - hit.point).dot(hit.normal);
            let finding = self.report(
                FindingType::Through,
                now,
                now.depth,
                Some((hit.triangle, Feature::Face(0))),
            );
            if finding.through_line.unwrap_or(finding.first.line) == now.line {
                finding.back = Some(back);
            }
            self.passed = Some((hit.point, -hit.normal));
        } else if let Some(sunk) = sunk {
            let part = self.missed_part(&now).unwrap_or((sunk.triangle, sunk.feature));
            self.report(FindingType::Sunk, now, depth(sunk), Some(part));
        } else if now.depth > allowed && self.is_in_an_episode() {
            // On its way out of the back of a surface, the ball is still in the same trouble.
            self.last_wrong = Some(self.judged);
        } else {
            self.rose = None;
            self.watch_the_fall(now);
            if let Some(lost) = self.snag(&now, rounding) {
                self.report(FindingType::Snag, now, lost, self.touched_part(end));
            }
        }
        if self.keep == Keep::EveryMove && self.replay.run.len() <= limits::OPENED_MOVES {
            self.replay.run.push(Move { is_through: self.passed.is_some(), ..now });
        }
    }

    /// Reports the ball once it is falling wholly below the level.
    fn watch_the_fall(&mut self, now: Move) {
        let (tree, radius, up) = (&self.world.surface.tree, self.world.radius, self.world.up());
        let Some(level) = tree.bounds() else { return };
        let below = |centre: DVec3| (level.min - centre).dot(up);
        let is_falling = below(now.end()) > below(now.from);
        let holds_it_up = |it: &Overlap| !it.from_behind && self.world.is_floor(it.normal);
        let stands = (self.is_lost || is_falling && self.judged.is_multiple_of(FLOOR_CHECK))
            && tree.overlaps(now.end(), (1.0 + SKIN) * radius).iter().any(holds_it_up);
        self.is_lost &= !stands;
        if stands || !is_falling {
            self.take_off = None;
            return;
        }
        let first = *self.take_off.get_or_insert(now);
        // The start counts, as a sweep that only looks for the ground may end anywhere.
        if !self.is_lost && below(now.from) > radius {
            self.report(FindingType::Fell, first, below(now.end()), None).last_line = now.line;
            self.passed = Some((level.min, up));
        }
    }

    /// The first front between two points.
    fn crossing(&self, from: DVec3, to: DVec3) -> Option<RayHit> {
        let hit = (from != to).then(|| self.world.surface.tree.cast_ray(from, to - from));
        hit.flatten().filter(|it| it.t < 1.0)
    }

    /// How far a ball at `centre` is past touching a front.
    fn past(&self, front: &RayHit, centre: DVec3) -> f64 {
        self.world.radius - (centre - front.point).dot(front.normal)
    }

    fn back(&self, hit: &RayHit) -> Back {
        let tree = &self.world.surface.tree;
        let mut faces = tree.nearest_faces(hit.point, 0.0).into_iter();
        Back {
            triangle: hit.triangle,
            is_flipped: faces.any(|(face, _)| tree.mesh().disagrees_with_a_neighbour(face)),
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

    /// Opens a finding, unless the last one's episode is still going on, and gives that.
    fn report(
        &mut self,
        kind: FindingType,
        first: Move,
        depth: f64,
        part: Option<Part>,
    ) -> &mut Finding {
        let is_recent = self.is_in_an_episode();
        self.last_wrong = Some(self.judged);
        self.is_lost |=
            matches!(kind, FindingType::Sunk | FindingType::Through | FindingType::Fell);
        self.replay.has_touched |= part.is_some();
        let (findings, line) = (&mut self.replay.findings, first.line);
        if !findings.last().is_some_and(|last| is_recent && continues(last.kind, kind)) {
            findings.push(Finding {
                kind,
                first,
                depth,
                part,
                last_line: line,
                through_line: None,
                back: None,
            });
            self.passed = None;
        }
        let last = findings.len() - 1;
        let finding = &mut findings[last];
        finding.last_line = line;
        if (finding.kind, kind) == (FindingType::Sunk, FindingType::Through) {
            finding.through_line.get_or_insert(line);
        }
        finding
    }
}

/// Whether a wrong move of the kind `now` belongs to an episode that began with the kind `first`.
fn continues(first: FindingType, now: FindingType) -> bool {
    match now {
        FindingType::Snag | FindingType::Jitter => true,
        // A fall that begins during a snag or a trembling is a finding of its own.
        FindingType::Sunk | FindingType::Through => {
            matches!(first, FindingType::Sunk | FindingType::Through)
        }
        FindingType::NotANumber => first == FindingType::NotANumber,
        FindingType::Fell | FindingType::Jump => false,
    }
}
