//! One stroke: where it is aimed, and all that comes of it.

use super::{Hole, Mistake};
use crate::{
    algorithms::flight::{Simulation, until},
    explain::Settings,
    geometry::{Body, DVec3, dvec3},
    input::problem::Problem,
    scene::{Address, Position, Trace},
};

/// The strength goes from 1 to this. Each notch adds as much speed.
pub const FULL_STRENGTH: u8 = 20;

/// A hit is worth a number if it turns the ball by this many degrees, seen from above.
const LEAST_TURN: f64 = 4.0;

/// Or if it sends it up or stops its fall by more than so many frames of gravity do.
const LEAST_JOLT: f64 = 15.0;

/// The seconds for which the aim shows the ball's way.
const FORESIGHT: f64 = 0.4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Aim {
    /// Counter-clockwise from the x axis, seen from above.
    pub degrees: f64,
    pub strength: u8,
}

pub struct Stroke {
    pub(super) start: Body,
    pub(super) end: DVec3,
    pub(super) trail: Vec<(f64, DVec3)>,
    /// How many frames it lasts.
    pub frames: usize,
    pub ending: Ending,
    pub hits: Vec<Hit>,
    /// Only a learner's own sweep makes one.
    pub mistake: Option<Mistake>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Holed,
    Stopped,
    /// It stopped, after crossing the cup too fast to drop.
    Skipped,
    /// It fell off the mesh.
    Lost,
}

#[derive(Clone, Copy, Debug)]
pub struct Hit {
    pub frame: usize,
    /// Where the centre is.
    pub place: DVec3,
}

impl Aim {
    /// To the nearest half degree, which is what the keys can reach.
    pub fn along(direction: DVec3, strength: u8) -> Self {
        let degrees = (2.0 * (-direction.z).atan2(direction.x).to_degrees()).round() / 2.0;
        Self { degrees, strength }.turned(0.0)
    }

    pub fn turned(self, degrees: f64) -> Self {
        Self { degrees: (self.degrees + degrees).rem_euclid(360.0), ..self }
    }

    pub fn harder(self, by: i8) -> Self {
        Self { strength: self.strength.saturating_add_signed(by).clamp(1, FULL_STRENGTH), ..self }
    }
}

impl Hole {
    /// The ball as the club leaves it. Its velocity has few digits, for whoever steps through it.
    pub(super) fn struck(&self, lie: DVec3, aim: Aim) -> Body {
        let share = f64::from(aim.strength) / f64::from(FULL_STRENGTH);
        let (level, (sin, cos)) =
            (self.tee.velocity.with_y(0.0).length(), aim.degrees.to_radians().sin_cos());
        let velocity = share * dvec3(level * cos, self.tee.velocity.y, -level * sin);
        let unit = 10_f64.powf(3.0 - level.log10().floor());
        Body { centre: lie, velocity: (velocity * unit).round() / unit + 0.0, ..self.tee }
    }

    /// The start of the way that a stroke would take.
    pub fn foresee(&self, lie: DVec3, aim: Aim) -> Vec<DVec3> {
        let frames =
            ((FORESIGHT * self.world.physics.rate) as usize).clamp(1, self.frames.min(200));
        let simulation = Simulation::new(self.world.clone(), self.struck(lie, aim), frames);
        until(&simulation.trail(frames), frames as f64)
    }

    pub fn strike(&self, lie: DVec3, aim: Aim) -> Stroke {
        let simulation = Simulation::new(self.world.clone(), self.struck(lie, aim), self.frames);
        let mut frames = simulation.rest_frame().unwrap_or(simulation.frames());
        let mut ending = Ending::Stopped;
        for frame in 0..=frames {
            ending = self.ending(simulation.before(frame), ending);
            if matches!(ending, Ending::Holed | Ending::Lost) {
                frames = frame;
                break;
            }
        }
        let least = LEAST_JOLT * self.world.physics.gravity.length() / self.world.physics.rate;
        let hit = |frame: usize| {
            let [before, after] = [frame, frame + 1].map(|it| simulation.before(it).velocity);
            let turn = before.with_y(0.0).angle_between(after.with_y(0.0)).to_degrees();
            (simulation.has_hit(frame) && (turn > LEAST_TURN || after.y - before.y > least))
                .then(|| Hit { frame, place: simulation.legs(frame)[0].end() })
        };
        let hits = (0..frames).filter_map(hit).collect();
        let (start, end) = (simulation.before(0), simulation.before(frames).centre);
        Stroke {
            start,
            end,
            trail: simulation.trail(self.frames),
            frames,
            ending,
            hits,
            mistake: None,
        }
    }

    /// How a stroke would end if it ended now.
    pub(super) fn ending(&self, body: Body, so_far: Ending) -> Ending {
        match self.drops(body) {
            Some(true) => Ending::Holed,
            Some(false) => Ending::Skipped,
            None if self.world.is_lost(body) => Ending::Lost,
            None => so_far,
        }
    }

    /// For a ball that is over the cup: whether it falls by its own size before it is across.
    fn drops(&self, body: Body) -> Option<bool> {
        let (from_cup, level) = (body.centre - self.cup, body.velocity.with_y(0.0));
        let is_over = from_cup.with_y(0.0).length() < self.cup_radius()
            && (0.0..1.5 * body.radius).contains(&from_cup.y);
        let aside = from_cup.cross(level.normalize_or_zero()).y;
        let across = 2.0 * (self.cup_radius().powi(2) - aside * aside).sqrt();
        let falling = (4.0 * body.radius / self.world.physics.gravity.length()).sqrt();
        is_over.then_some(level.length() * falling <= across)
    }

    pub fn seconds(&self, frames: usize) -> f64 {
        frames as f64 / self.world.physics.rate
    }

    /// The stroke as a scene of its own, and the step that shows how a hit in this frame turns it.
    pub fn explain(&self, stroke: &Stroke, frame: usize) -> Result<(Trace, Position), Problem> {
        let (mut scene, start) = (self.scene.clone(), stroke.start);
        // Rounding can leave a coordinate too near to 0 for a scene.
        let storable = |v: DVec3| v.map(|x| if x.abs() < 1e-100 { 0.0 } else { x });
        scene.inputs.set("p0", storable(start.centre).into())?;
        scene.inputs.set("velocity", storable(start.velocity).into())?;
        scene.inputs.set("frames", (stroke.frames.max(1) as f64).into())?;
        scene.inputs.set("par", 0.0.into())?;
        let trace = Trace::checked(scene, Settings::default())?;
        let leg = usize::from(trace.legs_in(frame).len() > 1);
        let at =
            trace.nearest(&Address { frame, leg, id: "velocity".into(), ..Address::default() });
        Ok((trace, at))
    }
}

impl Stroke {
    /// The centre's way up to a time in frames. It ends where the centre is then.
    pub fn way(&self, time: f64) -> Vec<DVec3> {
        until(&self.trail, time.min(self.frames as f64))
    }

    /// Where the next stroke is played from.
    pub fn lie(&self) -> DVec3 {
        if self.ending == Ending::Lost { self.start.centre } else { self.end }
    }
}
