//! Whether a log fits its level, or would after one of the usual changes.
//!
//! A ball that belongs in a level is held by it: it rests on floors, runs along walls and bounces.
//! So a change fits better if the level then holds the ball where it did not, or the ball sinks in
//! less often, and next to nothing is spoilt.

use glam::BVec3;

use super::{
    FindingType, Replay, World,
    judge::SKIN,
    placement::{Axis, Placement},
};
use crate::{
    geometry::{Ball, DVec3, Overlap, bounds::Bounds},
    source::problem::Problem,
    steps::number::rounded,
};

/// The sample begins with this many of the first places, at which a game has seldom gone wrong yet.
const OPENING: usize = 64;

/// It has up to this many places more, and at least half as many of a long log.
const MOST_PLACES: usize = 512;

/// Being held at fewer places than this, or than one in `RAREST`, may be chance.
const LEAST_PLACES: usize = 5;
const RAREST: usize = 50;

/// One count of places is far more than another if it is this many times as large.
const FAR_MORE: usize = 8;

/// The centre of a capsule is at most this many radii above its floor.
const TALLEST: f64 = 6.0;

/// A radius of at least this may be in centimetres.
const LEAST_CENTIMETRES: f64 = 2.0;

/// Heights within this share of the radius are alike, whatever the tolerance.
const LEAST_ALLOWED: f64 = 0.01;

/// Places from all along a log, as it has them. Each is between the one before and the one after.
#[derive(Default)]
pub struct Sample {
    opening: Vec<[DVec3; 3]>,
    rest: Vec<[DVec3; 3]>,
    last_two: [Option<DVec3>; 2],
    /// How many places have gone by since the opening.
    seen: usize,
    /// How many times every second place has been dropped.
    halvings: u32,
}

/// How the sample lies in the level, given a placement and a radius.
struct Fit {
    placement: Placement,
    radius: f64,
    centres: Vec<DVec3>,
    /// How many fronts hold the ball at each place: it touches them, and goes no deeper.
    holds: Vec<usize>,
    /// At how many places a floor holds it, and at how many of those it bounces.
    on_floors: usize,
    bounces: usize,
    /// At how many places it rests on a back.
    on_backs: usize,
    /// How many times it sinks in, and at how many places it is sunk.
    sinkings: usize,
    sunk: usize,
}

impl Sample {
    pub fn add(&mut self, after: DVec3) {
        let [before, place] = self.last_two;
        self.last_two = [place, Some(after)];
        let Some(place) = place else { return };
        let three = [before.unwrap_or(2.0 * place - after), place, after];
        if self.opening.len() < OPENING && place != after {
            return self.opening.push(three);
        }
        if self.seen.trailing_zeros() >= self.halvings {
            self.rest.push(three);
        }
        self.seen += 1;
        if self.rest.len() == MOST_PLACES {
            self.rest = self.rest.iter().copied().step_by(2).collect();
            self.halvings += 1;
        }
    }

    fn placed(&self, placement: Placement) -> impl Iterator<Item = [DVec3; 3]> {
        self.opening.iter().chain(&self.rest).map(move |it| it.map(|p| placement.apply(p)))
    }

    /// What has to change for the log to fit the level, or why it does not seem to.
    pub fn misfit(&self, world: &World, given: Placement, replay: &Replay) -> Option<Problem> {
        let rounding = replay.rounding / given.scale;
        let fit = |placement, radius| Fit::new(self, world, placement, radius, rounding);
        let (mut best, up) = (fit(given, world.radius), world.up());
        if best.on_backs >= best.least().max(FAR_MORE * best.held()) {
            let flag = !world.surface.conventions.clockwise;
            let help = format!("turn the faces round with --clockwise={flag}, or add --two-sided");
            return Some(question("the ball rests on the backs of the level's faces", &help));
        }
        // Where the ball is sunk, the floor under it does not count as holding it.
        let held_as_given = best.holds.iter().sum::<usize>() + best.sunk;
        let changes = self.usual_changes(world, given).into_iter();
        let mut changes: Vec<_> = changes.map(|(it, radius)| fit(it, radius)).collect();
        // A path that is smaller than the ball lies on any floor, so that is the last resort.
        changes.sort_by_key(|it| !it.moves_along().any());
        for changed in changes {
            if changed.is_better_than(&best, up) {
                best = changed;
            }
        }

        let Fit { placement, radius, .. } = best;
        let finding = replay.findings.get(replay.most_serious());
        if (placement, radius) == (given, world.radius) {
            let is_lost = finding.is_some_and(|it| it.kind == FindingType::NotANumber);
            let message = match replay.has_touched {
                false if !is_lost => "the ball never touches the level",
                true if best.held() == 0 && best.sinkings > 1 => {
                    "the ball goes into the level again and again, and is never stopped by it"
                }
                _ => return None,
            };
            let help = "see that the log has the ball's centre, in the level's axes and units \
                        (--offset, --scale, --mirror, --swap-yz)";
            return Some(question(message, help));
        }
        // A ball that flies level looks like a capsule's middle. A wall in its way is true of both.
        let only_lowers = Placement { offset: given.offset, ..placement } == given
            && placement.offset.dot(up) < given.offset.dot(up).min(0.0);
        let meets_a_wall = finding.is_some_and(|it| {
            let rise = (it.first.aim - it.first.from).dot(up);
            it.kind.rank() == 0 && rise.abs() < LEAST_ALLOWED * radius
        });
        if only_lowers && meets_a_wall {
            return None;
        }
        let (radius, flags) = (rounded(radius, 6), placement.flags().into_iter());
        let flags = flags.fold(format!("--radius {radius}"), |all, flag| all + " " + &flag);
        // A real fault looks the same, so nothing may suggest that the flags are the cure.
        let only_mirrors = Placement { mirror: given.mirror, ..placement } == given;
        if only_mirrors && best.holds.iter().sum::<usize>() <= held_as_given {
            let message = format!(
                "the ball goes into the level, which may be your game's fault; \
                 its mirror image does so less often, with {flags}"
            );
            let help =
                "give those flags only if your game and the level's file differ in that axis";
            return Some(question(&message, help));
        }
        let help = match given {
            Placement::NONE => "give those flags".into(),
            _ => format!("give those flags, in place of {}", given.flags().join(" ")),
        };
        Some(question(&format!("this log fits the level better with {flags}"), &help))
    }

    /// How far above a floor the ball most often stays or bounces, if a capsule's middle could.
    fn usual_gap(&self, world: &World, placement: Placement, radius: f64) -> Option<f64> {
        let (up, most, spare) = (world.up(), (TALLEST - 1.0) * radius, LEAST_ALLOWED * radius);
        let gap = |[before, centre, after]: [DVec3; 3]| {
            // A ball in flight curves downward.
            (swerve([before, centre, after], up) >= -spare * LEAST_ALLOWED).then_some(())?;
            // A smaller ball is not stopped by a wall that this one leans on.
            let drop = Ball::new(centre, centre - most * up, radius - spare);
            let drop = world.surface.tree.sweep(drop);
            drop.hit().then_some(drop.alpha * most - spare)
        };
        let mut gaps: Vec<_> = self.placed(placement).filter_map(gap).collect();
        gaps.sort_by(f64::total_cmp);
        let alike = |&at: &usize| gaps[at..].partition_point(|&it| it <= gaps[at] + spare);
        let commonest = (0..gaps.len()).rev().max_by_key(alike)?;
        Some(gaps[commonest]).filter(|&it| it >= SKIN * radius)
    }

    /// What exporters and games do, the simplest first, each with the radius that it leaves.
    fn usual_changes(&self, world: &World, given: Placement) -> Vec<(Placement, f64)> {
        let (r, up) = (world.radius, world.up());
        let level = Some(if up.z == 0.0 { Axis::Z } else { Axis::Y });
        let turns = [
            (given.swap_yz, given.mirror),
            (false, None),
            (false, Some(Axis::X)),
            (false, level),
            (true, None),
            (true, level),
        ];
        let steps = self.opening.iter().map(|[_, place, after]| place.distance(*after));
        let step = given.scale * median(steps.collect()).unwrap_or(0.0);
        let in_metres = if r >= LEAST_CENTIMETRES { r / 100.0 } else { r };
        let mut changes = Vec::new();
        for (scale, radius) in
            [(given.scale, r), (1.0, r), (0.01, r), (0.01, in_metres), (100.0, r)]
        {
            // Any path can be shrunk until it lies on a floor, so it has to be too fast first.
            for (swap_yz, mirror) in
                turns.into_iter().filter(|_| scale >= given.scale || step > radius)
            {
                let turned = Placement { swap_yz, mirror, scale, offset: DVec3::ZERO };
                let hovering = self.usual_gap(world, turned, radius).into_iter();
                // In centimetres it is Unreal that logs a capsule's middle, and Unreal has z up.
                let hovering = hovering.filter(|_| swap_yz || scale >= given.scale);
                let lifts = [0.0, radius].into_iter().chain(hovering.map(|it| rounded(-it, 4)));
                // Nor may a fall be laid on its side, and then be lifted until it lies on a floor.
                let may_lift = swap_yz == given.swap_yz || scale != given.scale;
                let lifts = lifts.filter(|&it| may_lift || it == 0.0);
                for offset in [given.offset].into_iter().chain(lifts.map(|it| it * up)) {
                    let change = (Placement { offset, ..turned }, radius);
                    changes.extend((!changes.contains(&change)).then_some(change));
                }
            }
        }
        // Any steady height can be lowered onto a floor, so those changes come last.
        changes.sort_by_key(|(it, _)| it.offset != given.offset && it.offset.dot(up) < 0.0);
        changes
    }
}

fn question(message: &str, help: &str) -> Problem {
    Problem::new(message, format!("{help}; --as-is judges the log as it is"))
}

/// By how much the second of two steps rises more than the first.
fn swerve([before, centre, after]: [DVec3; 3], up: DVec3) -> f64 {
    (before + after - 2.0 * centre).dot(up)
}

fn median(mut numbers: Vec<f64>) -> Option<f64> {
    numbers.sort_by(f64::total_cmp);
    numbers.get(numbers.len() / 2).copied()
}

impl Fit {
    fn new(
        sample: &Sample,
        world: &World,
        placement: Placement,
        radius: f64,
        rounding: f64,
    ) -> Self {
        let allowed = (world.tolerance / world.radius + rounding * placement.scale / radius)
            .clamp(LEAST_ALLOWED, SKIN)
            * radius;
        let (centres, holds, on_floors, bounces, on_backs, sinkings, sunk) = Default::default();
        let mut fit = Self {
            placement,
            radius,
            centres,
            holds,
            on_floors,
            bounces,
            on_backs,
            sinkings,
            sunk,
        };
        let mut was_sunk = false;
        for [before, centre, after] in sample.placed(placement) {
            let mut touched = world.surface.tree.overlaps(centre, (1.0 + SKIN) * radius);
            let is_sunk = touched.first().is_some_and(|it| it.depth > SKIN * radius + allowed);
            let is_lowest = |it: &Overlap| {
                [before, after].iter().all(|&other| (other - centre).dot(it.normal) > -allowed)
            };
            let is_a_floor = |it: &Overlap| world.is_floor(it.normal);
            // A wall beside a falling ball is as near at any height.
            let is_falling = (centre - after).dot(world.up()) > allowed;
            touched.retain(|it| !is_sunk && is_lowest(it) && (is_a_floor(it) || !is_falling));
            fit.on_backs += usize::from(touched.iter().any(|it| it.from_behind && is_a_floor(it)));
            touched.retain(|it| !it.from_behind);
            if touched.iter().any(is_a_floor) {
                fit.on_floors += 1;
                fit.bounces +=
                    usize::from(swerve([before, centre, after], world.up()) > 2.0 * allowed);
            }
            fit.holds.push(touched.len());
            fit.centres.push(centre);
            fit.sinkings += usize::from(is_sunk && !was_sunk);
            fit.sunk += usize::from(is_sunk);
            was_sunk = is_sunk;
        }
        fit
    }

    fn least(&self) -> usize {
        LEAST_PLACES.max(self.centres.len() / RAREST)
    }

    /// At how many places the level holds the ball.
    fn held(&self) -> usize {
        self.holds.iter().filter(|&&it| it > 0).count()
    }

    /// The axes along which the ball moves by more than its radius.
    fn moves_along(&self) -> BVec3 {
        Bounds::around(self.centres.iter().copied()).size().cmpgt(DVec3::splat(self.radius))
    }

    fn is_better_than(&self, old: &Self, up: DVec3) -> bool {
        let is_turned = self.placement.swap_yz != old.placement.swap_yz;
        let is_scaled = self.placement.scale != old.placement.scale;
        let axes = DVec3::from(self.moves_along());
        // On its side, a straight fall is a straight run.
        let is_laid_down =
            is_turned && !is_scaled && axes.element_sum() < 2.0 && axes != up && self.bounces == 0;
        if is_laid_down || axes == DVec3::ZERO && (is_turned || is_scaled || old.held() > 0) {
            return false;
        }
        let places = || self.holds.iter().zip(&old.holds);
        let gained = places().filter(|(new, old)| new > old).count();
        let lost = places().filter(|(new, old)| new < old).count();
        // A log that is nowhere near the floors does not sink, so that says nothing for it.
        let most_sinkings =
            if FAR_MORE * old.on_floors <= self.on_floors { self.on_floors } else { 0 };
        if self.sinkings < old.sinkings {
            return gained >= lost && self.held() > 0;
        }
        let is_held_more = gained >= self.least().max(FAR_MORE * lost)
            || gained > lost && self.bounces > old.on_floors;
        is_held_more && self.sinkings <= old.sinkings.max(most_sinkings)
    }
}
