//! A ball under gravity, frame by frame. Each frame opens into the legs and tests of a sweep.

mod figures;
mod hit;
mod notes;
mod plot;
mod simulation;
mod spec;
mod steps;
mod story;

use std::{
    cell::{OnceCell, RefCell},
    io,
    rc::Rc,
};

use serde::Serialize;

use self::simulation::Trail;
pub use self::{
    simulation::{Simulation, World, trail_until},
    spec::spec,
};
use super::sweep::{
    Mistakes, SweepRun,
    diagnosis::Diagnosis,
    json::{Point, point},
    triangle::nearest_piece,
    turn::Turn,
};
use crate::{
    geometry::{Body, Contact, DVec3},
    input::Inputs,
    picture::{Figure, Mark},
    source::{limits, problem::Problem},
    steps::{
        Exhibit, Explainer, Given, Legs, Motion, Outcome, Part, Request, Settings, Solution, Step,
        Value,
    },
};

pub const NAME: &str = "Flight";

pub fn explain(inputs: &Inputs, settings: Settings, marks: &[DVec3]) -> Box<dyn Explainer> {
    let (world, start) = (World::new(inputs), World::start(inputs));
    let frames = inputs.number("frames") as usize;
    let right_way = (world.mistakes != Mistakes::default()).then(|| {
        Simulation::new(World { mistakes: Mistakes::default(), ..world.clone() }, start, frames)
    });
    Box::new(FlightRun {
        simulation: Simulation::new(world, start, frames),
        right_way,
        marks: marks.to_vec(),
        settings,
        opened: RefCell::default(),
        backdrop: OnceCell::new(),
        trail: OnceCell::new(),
        notes: OnceCell::new(),
    })
}

struct FlightRun {
    simulation: Simulation,
    /// The same flight without its mistakes, if it makes any.
    right_way: Option<Simulation>,
    /// Further points that the pictures must have room for.
    marks: Vec<DVec3>,
    settings: Settings,
    /// Only the frame that was last looked at is kept, so that a million frames need little memory.
    opened: RefCell<Option<Rc<Frame>>>,
    /// The picture of the mesh, with room for the whole flight.
    backdrop: OnceCell<Figure>,
    trail: OnceCell<Trail>,
    notes: OnceCell<Diagnosis>,
}

/// One frame, run again to collect what happens in it.
struct Frame {
    index: usize,
    start: Body,
    /// The ball after the frame, before any rounding to f32.
    end: Body,
    /// One for each leg.
    turns: Vec<Turn>,
    sweeps: SweepRun,
}

/// The answer as JSON.
#[derive(Serialize)]
struct Answer<'a> {
    end: Point,
    velocity: Point,
    state: &'a str,
    rest_frame: Option<usize>,
    path: Vec<Point>,
    notes: &'a [String],
}

impl FlightRun {
    fn open(&self, index: usize) -> Rc<Frame> {
        let kept = self.opened.take().filter(|frame| frame.index == index);
        let frame = kept.unwrap_or_else(|| {
            let (world, start) = (&self.simulation.world, self.simulation.before(index));
            let (mut end, mut responses) = (start, Vec::new());
            let legs = world.advance(&mut end, &mut responses);
            let sweeps =
                SweepRun::of_frame(world.surface.clone(), legs, world.mistakes, self.settings);
            Rc::new(Frame { index, start, end, turns: Turn::all(&responses), sweeps })
        });
        self.opened.replace(Some(Rc::clone(&frame)));
        frame
    }

    /// The frame that a leg of the whole flight is in, and which of its legs that is.
    fn locate(&self, leg: usize) -> (Rc<Frame>, usize) {
        let frame = self.simulation.frame_of(leg);
        (self.open(frame), leg - self.simulation.first_legs[frame])
    }
}

impl Explainer for FlightRun {
    fn opening(&self) -> Step {
        let (start, physics) = (self.simulation.before(0), self.simulation.world.physics);
        let step = Step::new("", tr!("A ball in flight"), figures::opening(self));
        let step = step.given("p0", start.centre).given("velocity", start.velocity);
        let mut step = step.given("r", start.radius);
        step.plot = Some(plot::heights(self, None));
        for (name, x) in [("restitution", physics.restitution), ("friction", physics.friction)] {
            if x != 0.0 {
                step = step.given(name, x);
            }
        }
        step.say(tr!("A ball sets out from `p0` with a `velocity`, and gravity pulls on it"))
    }

    fn legs(&self) -> Legs<'_> {
        Legs::InFrames(&self.simulation.first_legs)
    }

    fn parts(&self, leg: usize) -> Rc<[Part]> {
        let (frame, leg) = self.locate(leg);
        frame.sweeps.parts(leg)
    }

    fn nearest_leg(&self, corners: [DVec3; 3]) -> usize {
        let simulation = &self.simulation;
        let moving = simulation.rest_frame().map_or(simulation.frames(), |frame| frame + 1);
        let is_own = |it: &Contact| Some(it.triangle) == self.settings.triangle;
        let hit = (0..moving).filter(|&frame| simulation.has_hit(frame)).find_map(|frame| {
            let leg = simulation
                .legs(frame)
                .iter()
                .position(|it| it.sweep.contacts.iter().any(is_own))?;
            Some(simulation.first_legs[frame] + leg)
        });
        if let Some(leg) = hit {
            return leg;
        }
        let chord = |frame: usize| [frame, frame + 1].map(|it| simulation.before(it).centre);
        let frame = nearest_piece((0..moving).map(chord), corners);
        // A chord cuts the corner of a bounce, so the frames on both sides are looked at too.
        let frames = frame.saturating_sub(1)..moving.min(frame + 2);
        let legs = frames.clone().flat_map(|frame| simulation.legs(frame));
        simulation.first_legs[frames.start]
            + nearest_piece(legs.map(|leg| [leg.ball.p0, leg.end()]), corners)
    }

    fn inputs_on(&self, leg: usize) -> Vec<Value> {
        let (frame, leg) = self.locate(leg);
        [frame.sweeps.inputs_on(leg), vec![Value::new("velocity", frame.start.velocity)]].concat()
    }

    fn given(&self, leg: usize, part: usize) -> Given {
        let (frame, leg) = self.locate(leg);
        frame.sweeps.given(leg, part)
    }

    fn steps(&self, leg: usize, part: usize) -> Vec<Step> {
        let (frame, leg) = self.locate(leg);
        match self.settings.triangle {
            Some(_) => frame.sweeps.steps(leg, part),
            None => steps::steps(self, &frame, leg, part),
        }
    }

    fn exhibit(&self, request: &Request<'_>) -> Option<Exhibit> {
        let (frame, leg) = self.locate(request.leg);
        frame.sweeps.exhibit(&Request { leg, ..*request })
    }
}

impl Solution for FlightRun {
    fn label(&self) -> &'static str {
        self.simulation.state()
    }

    fn outcome(&self, _: usize) -> Outcome {
        let (simulation, end) = (&self.simulation, self.simulation.end());
        let mut values = vec![
            Value::word("state", simulation.state()),
            Value::new("end", end.centre),
            Value::new("end_velocity", end.velocity),
            Value::new("end_depth", simulation.depth()),
        ];
        values.extend(simulation.rest_frame().map(|it| Value::new("rest_frame", it as f64 + 1.0)));
        values.extend(self.right_way.as_ref().map(|it| Value::new("right_end", it.end().centre)));
        let Diagnosis { notes, surprise, .. } = notes::notes(self).clone();
        Outcome { summary: notes::summary(self), values, notes, surprise }
    }

    fn write_json(&self, out: &mut dyn io::Write) -> io::Result<()> {
        let (simulation, end) = (&self.simulation, self.simulation.end());
        let answer = Answer {
            end: point(end.centre),
            velocity: point(end.velocity),
            state: simulation.state(),
            rest_frame: simulation.rest_frame().map(|frame| frame + 1),
            path: (1..=simulation.frames()).map(|it| point(simulation.before(it).centre)).collect(),
            notes: &notes::notes(self).notes,
        };
        Ok(serde_json::to_writer(out, &answer)?)
    }

    fn refusal(&self) -> Option<Problem> {
        self.simulation.is_cut_short.then(limits::flight_too_long)
    }
}

impl Motion for FlightRun {
    fn moving(&self, leg: usize, time: f64) -> Vec<Mark> {
        figures::moving(self, self.simulation.frame_of(leg), time)
    }

    /// The time is the share of the frame, and the leg is that frame's first.
    fn clock(&self, played: f64) -> (usize, f64) {
        let time = played * self.simulation.frames() as f64;
        let frame = (time as usize).min(self.simulation.frames() - 1);
        (self.simulation.first_legs[frame], time - frame as f64)
    }

    /// The motion lasts until both the ball and the one that goes the right way are at rest.
    fn stop(&self) -> f64 {
        let all = [Some(&self.simulation), self.right_way.as_ref()].into_iter().flatten();
        let moving = all.map(|it| it.rest_frame().unwrap_or(it.frames())).max().unwrap_or(0);
        moving.max(1) as f64 / self.simulation.frames() as f64
    }

    fn seconds(&self) -> Option<f64> {
        Some(self.stop() * self.simulation.frames() as f64 / self.simulation.world.physics.rate)
    }
}
