//! A ball against a mesh: for each leg a start, the tests, and a finish. It bounces or slides.

pub mod arrows;
pub mod diagnosis;
mod edge;
mod exhibits;
mod face;
mod finish;
pub mod json;
pub mod level;
pub mod notes;
pub mod places;
mod playback;
mod quadratic;
mod race;
mod record;
pub mod response;
mod rim;
pub mod spec;
pub mod stage;
pub mod turn;
mod vertex;

use std::{
    cell::{OnceCell, RefCell},
    io,
    rc::Rc,
};

#[cfg(test)]
pub use self::record::reason;
use self::{record::Record, stage::Stage, turn::Turn};
use crate::{
    explain::{
        Algorithm, Exhibit, Explainer, Listing, Outcome, Part, Request, Settings, Spec, Step,
        Subject, Value,
    },
    figure::{Cutaway, Mark, Solid, View},
    geometry::{
        Ball, DVec3, Feature, Leg, Miss, Sweep, Touch, ball::Motion, event::Event, slide::Mistakes,
        sweep::SweepEvent,
    },
    input::{Input, Inputs, NearDefect, Surface},
};

/// A mesh with more faces than this is drawn solid, and stepped through its candidates.
pub const SMALL: usize = 100;

const LISTING: Listing = &[
    ("start", "v = p1 − p0; alpha = 1"),
    ("box", "skip each box not reached by alpha"),
    ("", "test each face, edge and vertex"),
    ("compare", "    alpha = min(alpha, its t)"),
    ("contacts", "keep one contact per point"),
    ("average", "average their normals"),
    ("bounce", "mirror the rest, and go again"),
    ("end", "or stop there"),
];

const SLIDE_LISTING: Listing = &[
    ("push_out", "push a sunk ball out"),
    ("touching", "find what it touches"),
    ("wanted", "wanted = time_left·move"),
    ("slide.plane", "keep what runs along a plane,"),
    ("slide.crease", "    or along a crease,"),
    ("slide.corner", "    or nothing, in a corner"),
    ("start", "sweep that: alpha = 1"),
    ("compare", "    alpha = min(alpha, each t)"),
    ("contacts", "after a hit, go again"),
    ("end", "or stop there"),
];

struct BallSweep(Spec);

pub fn algorithm() -> Rc<dyn Algorithm> {
    Rc::new(BallSweep(spec::spec()))
}

impl Algorithm for BallSweep {
    fn spec(&self) -> &Spec {
        &self.0
    }

    fn run(&self, inputs: &Inputs, settings: Settings, marks: &[DVec3]) -> Box<dyn Explainer> {
        Box::new(SweepRun::new(SweepInput::new(inputs), marks, settings.all))
    }

    fn label(&self, inputs: &Inputs, _: Settings) -> &'static str {
        let SweepInput { ball, surface, slide, .. } = SweepInput::new(inputs);
        match slide {
            Some(mistakes) => {
                label(&surface.tree.slide_observed(ball, mistakes, &mut ()).legs[0].sweep)
            }
            None => label(&surface.tree.sweep(ball)),
        }
    }
}

/// A ball, what it is thrown at, and how it bounces or slides.
struct SweepInput {
    ball: Ball,
    surface: Surface,
    bounces: usize,
    damping: f64,
    /// For a ball that slides, and does not bounce.
    slide: Option<Mistakes>,
    /// Whether the tree's boxes are steps too.
    boxes: bool,
    /// The note on what of this was made up.
    assumptions: Option<String>,
    /// A setting that is only for the other response.
    idle: Option<&'static str>,
}

impl SweepInput {
    fn new(inputs: &Inputs) -> Self {
        let slides = inputs.flag("response");
        let idle: &[_] = if slides { &["bounces"] } else { &["last_plane_only", "no_push_out"] };
        Self {
            idle: idle.iter().copied().find(|name| inputs.flag(name)),
            ball: Ball::new(inputs.spatial("p0"), inputs.spatial("p1"), inputs.number("radius")),
            surface: inputs.surface().expect("the spec has a mesh").clone(),
            bounces: inputs.number("bounces") as usize,
            damping: inputs.number("damping"),
            slide: slides.then(|| mistakes(inputs)),
            boxes: inputs.flag("boxes"),
            assumptions: inputs.assumptions(),
        }
    }
}

/// The mistakes that a scene has switched on.
pub fn mistakes(inputs: &Inputs) -> Mistakes {
    Mistakes {
        last_plane_only: inputs.flag("last_plane_only"),
        no_push_out: inputs.flag("no_push_out"),
        endless_bounce: inputs.flag("endless_bounce"),
    }
}

/// The inputs for one leg of this ball.
pub fn inputs(ball: Ball, surface: Surface) -> impl Iterator<Item = Input> {
    let ball = [ball.p0.into(), ball.p1.into(), ball.radius.into()].map(Input::One);
    ball.into_iter().chain([Input::Mesh(surface)])
}

pub fn subject(feature: Feature) -> Subject {
    match feature {
        Feature::Face(index) => Subject::new("face", index),
        Feature::Edge(index) => Subject::new("edge", index),
        Feature::Vertex(index) => Subject::new("vertex", index),
    }
}

fn label(sweep: &Sweep) -> &'static str {
    sweep.contacts.first().map_or("none", |contact| subject(contact.feature).noun)
}

pub struct SweepRun {
    input: SweepInput,
    marks: Vec<DVec3>,
    all: bool,
    /// There is at least one.
    legs: Vec<Leg>,
    /// What comes before each leg of a slide. Any other path has none.
    turns: Vec<Turn>,
    /// Where a slide that makes a mistake should have gone.
    right_way: Option<Vec<DVec3>>,
    /// Whether this is one frame of a flight, which tells what comes before and after its legs.
    is_frame: bool,
    /// The piece of a large mesh that is shown, if the move is short.
    cutaway: Option<Cutaway>,
    /// That piece or else the whole, and the whole.
    solid: Rc<Solid>,
    whole: Rc<Solid>,
    /// The overview's view and frame. All legs share them, and a large mesh is searched for them.
    outlook: OnceCell<(View, Vec<(DVec3, f64)>)>,
    /// Only the leg last looked at, so that a million bounces cost no more than their answers.
    recorded: RefCell<Option<Rc<Record>>>,
    notes: OnceCell<diagnosis::Diagnosis>,
    defects: OnceCell<Vec<NearDefect>>,
    /// How far the ball has come at the start of each leg.
    distances: OnceCell<Vec<f64>>,
}

/// One primitive's test, run again to be watched.
struct Test<'a> {
    stage: &'a Stage<'a>,
    feature: Feature,
    events: Vec<Event>,
    result: Result<Touch, Miss>,
}

impl Test<'_> {
    /// Why the test gives up after this event, if it does.
    fn miss_after(&self, event: usize) -> Option<Miss> {
        self.result.err().filter(|_| event + 1 == self.events.len())
    }
}

impl SweepRun {
    fn new(input: SweepInput, marks: &[DVec3], all: bool) -> Self {
        let (tree, ball) = (&input.surface.tree, input.ball);
        let Some(mistakes) = input.slide else {
            let legs = tree.bounce(ball, input.damping).take(input.bounces + 1).collect();
            return Self::with_legs(input, legs, marks, all);
        };
        let mut responses = Vec::new();
        let legs = tree.slide_observed(ball, mistakes, &mut responses).legs;
        let right_way = (mistakes != Mistakes::default()).then(|| {
            [ball.p0].into_iter().chain(tree.slide(ball).legs.iter().map(Leg::end)).collect()
        });
        Self { turns: Turn::all(&responses), right_way, ..Self::with_legs(input, legs, marks, all) }
    }

    /// One frame of a flight, looked at closely. It has at least one leg.
    pub fn of_frame(surface: Surface, legs: Vec<Leg>, mistakes: Mistakes, all: bool) -> Self {
        let (ball, slide) = (legs[0].ball, Some(mistakes));
        let input = SweepInput {
            ball,
            surface,
            bounces: 0,
            damping: 1.0,
            slide,
            boxes: false,
            assumptions: None,
            idle: None,
        };
        Self { is_frame: true, ..Self::with_legs(input, legs, &[], all) }
    }

    fn with_legs(input: SweepInput, legs: Vec<Leg>, marks: &[DVec3], all: bool) -> Self {
        let tree = &input.surface.tree;
        let (cutaway, whole) = (level::cutaway(tree, &legs), Solid::new(tree.clone(), None));
        let solid =
            cutaway.map_or_else(|| Rc::clone(&whole), |it| Solid::new(tree.clone(), Some(it)));
        Self {
            input,
            marks: marks.to_vec(),
            all,
            legs,
            turns: Vec::new(),
            right_way: None,
            is_frame: false,
            cutaway,
            solid,
            whole,
            outlook: OnceCell::new(),
            recorded: RefCell::default(),
            notes: OnceCell::new(),
            defects: OnceCell::new(),
            distances: OnceCell::new(),
        }
    }

    /// A leg's ball as its sweep has it.
    fn motion(&self, leg: usize) -> Motion {
        let ball = self.legs[leg].ball;
        if self.input.slide.is_some() { Motion::sliding(ball) } else { ball.into() }
    }

    /// Whether the path can have more than one leg.
    fn goes_on(&self) -> bool {
        self.input.bounces > 0 || self.input.slide.is_some()
    }

    fn record(&self, leg: usize) -> Rc<Record> {
        let mut recorded = self.recorded.borrow_mut();
        let kept = recorded.take().filter(|record| record.leg == leg);
        Rc::clone(recorded.insert(kept.unwrap_or_else(|| Rc::new(Record::new(self, leg)))))
    }

    fn end(&self) -> DVec3 {
        self.legs.last().map_or(self.input.ball.p0, Leg::end)
    }

    /// The mesh's defects, with those nearest to the way that the centre takes first.
    pub fn defects(&self) -> &[NearDefect] {
        let path = self.legs.iter().map(|leg| [leg.ball.p0, leg.end()]);
        self.defects.get_or_init(|| self.input.surface.defects_near(path))
    }

    fn right_end(&self) -> Option<DVec3> {
        self.right_way.as_ref()?.last().copied()
    }

    /// The points that a primitive is made of, by the names that its formulas use.
    fn corners_of(&self, feature: Feature) -> impl Iterator<Item = (&'static str, DVec3)> {
        let mesh = self.input.surface.tree.mesh();
        let (names, points): (&[_], Vec<_>) = match feature {
            Feature::Face(face) => (&["A", "B", "C"], mesh.corners(face).into()),
            Feature::Edge(edge) => (&["A", "B"], mesh.ends(edge).into()),
            Feature::Vertex(vertex) => (&["V"], vec![mesh.vertices()[vertex]]),
        };
        names.iter().copied().zip(points)
    }

    fn test_steps(stage: &Stage<'_>, feature: Feature) -> Vec<Step> {
        let mut events = Vec::new();
        let result = stage.mesh.test(&stage.motion, feature, &mut events);
        let test = Test { stage, feature, events, result };
        match feature {
            Feature::Face(index) => face::steps(&test, index),
            Feature::Edge(index) => edge::steps(&test, index),
            Feature::Vertex(index) => vertex::steps(&test, index),
        }
    }
}

impl Explainer for SweepRun {
    fn legs(&self) -> usize {
        self.legs.len()
    }

    fn parts(&self, leg: usize) -> Rc<[Part]> {
        Rc::clone(&self.record(leg).parts)
    }

    fn steps(&self, leg: usize, part: usize) -> Vec<Step> {
        let (record, stage) = (self.record(leg), Stage::new(self, leg));
        let mut steps = match record.event(part) {
            Some(SweepEvent::Tested { feature, t, alpha }) => {
                let mut steps = Self::test_steps(&stage, feature);
                steps.push(race::compare(&stage, feature, t, alpha));
                steps
            }
            Some(SweepEvent::Reached { bounds, faces, t, opened, alpha }) => {
                vec![race::reach(&stage, bounds, faces, t, opened, alpha)]
            }
            _ if part == 0 => {
                let turn = self.turns.get(leg);
                let before = turn.map(|turn| response::of_slide(&stage, turn));
                before.into_iter().flatten().chain([race::start(&stage)]).collect()
            }
            _ => finish::steps(&stage, &record),
        };
        let listing = if self.input.slide.is_some() { SLIDE_LISTING } else { LISTING };
        let is_unlisted = |step: &&mut Step| step.listing.is_empty();
        if !self.is_frame {
            steps.iter_mut().filter(is_unlisted).for_each(|step| step.listing = listing.into());
        }
        steps
    }

    fn carried(&self, leg: usize, part: usize) -> Vec<Value> {
        let Leg { ball, sweep, .. } = &self.legs[leg];
        let alpha = match self.record(leg).event(part) {
            Some(SweepEvent::Tested { alpha, .. } | SweepEvent::Reached { alpha, .. }) => alpha,
            _ if part == 0 => return Vec::new(),
            _ => sweep.alpha,
        };
        vec![Value::new("v", ball.p1 - ball.p0), Value::fraction("alpha", alpha)]
    }

    fn corners(&self, leg: usize, part: usize) -> Vec<Value> {
        let Some(SweepEvent::Tested { feature, .. }) = self.record(leg).event(part) else {
            return Vec::new();
        };
        self.corners_of(feature).map(|(name, p)| Value::new(name, p)).collect()
    }

    fn opening(&self) -> Step {
        let ball = self.input.ball;
        let step = Step::new("", "A ball and its path", Stage::new(self, 0).as_given());
        let sides = if self.input.surface.two_sided { "two-sided " } else { "" };
        let step = step.given("p0", ball.p0).given("p1", ball.p1).given("r", ball.radius);
        step.say(format!("A ball goes from `p0` toward `p1`, past {sides}triangles"))
    }

    fn label(&self) -> &'static str {
        label(&self.legs[0].sweep)
    }

    fn outcome(&self, leg: usize) -> Outcome {
        let sweep = &self.legs[leg].sweep;
        let mut values = vec![
            Value::word("hit", sweep.hit()),
            Value::word("feature", label(sweep)),
            Value::fraction("alpha", sweep.alpha),
        ];
        values.extend(sweep.contacts.first().map(|contact| Value::new("contact", contact.point)));
        values.extend(sweep.surface_normal.map(|n| Value::new("surface_normal", n)));
        values.extend(sweep.contact_normal.map(|n| Value::new("contact_normal", n)));
        values.extend([
            Value::new("contacts", sweep.contacts.len() as f64),
            Value::word("started_overlapping", sweep.started_overlapping),
            Value::new("legs", self.legs.len() as f64),
            Value::new("end", self.end()),
        ]);
        values.extend(self.right_end().map(|end| Value::new("right_end", end)));
        let diagnosis::Diagnosis { notes, surprise } = notes::notes(self).clone();
        Outcome { summary: notes::summary(self, leg), values, notes, surprise }
    }

    fn write_json(&self, out: &mut dyn io::Write) -> io::Result<()> {
        Ok(serde_json::to_writer(out, &json::Answer::new(self))?)
    }

    fn exhibit(&self, request: &Request<'_>) -> Option<Exhibit> {
        exhibits::exhibit(self, request)
    }

    fn clock(&self, played: f64) -> (usize, f64) {
        playback::clock(self, played)
    }

    fn stop(&self) -> f64 {
        playback::stop(self)
    }

    fn moving(&self, leg: usize, time: f64) -> Vec<Mark> {
        playback::marks(self, leg, time)
    }
}
