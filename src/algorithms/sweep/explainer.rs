//! A sweep as an [`Explainer`]: it picks the steps of each part, and gives the outcome.

use std::{io, rc::Rc};

use super::{
    SweepRun, Test, diagnosis::Diagnosis, edge, exhibits, face, finish, json, label, notes, race,
    response, stage::Stage, triangle, vertex,
};
use crate::{
    geometry::{DVec3, Feature, Leg, sweep::SweepEvent},
    steps::{
        Exhibit, Explainer, Given, Legs, Listing, Outcome, Part, Request, Solution, Step, Value,
    },
};

const BOUNCE_LISTING: Listing = &[
    ("start", "v = p1 − p0; alpha = 1"),
    ("box", english!("skip each box not reached by alpha")),
    ("", english!("test each face, edge and vertex")),
    ("compare", english!("    alpha = min(alpha, its t)")),
    ("contacts", english!("keep one contact per point")),
    ("average", english!("average their normals")),
    ("bounce", english!("mirror the rest, and go again")),
    ("end", english!("or stop there")),
];

const SLIDE_LISTING: Listing = &[
    ("push_out", english!("push a sunk ball out")),
    ("touching", english!("find what it touches")),
    ("wanted", english!("wanted = time_left·move")),
    ("slide.plane", english!("keep what runs along a plane,")),
    ("slide.crease", english!("    or along a crease,")),
    ("slide.corner", english!("    or nothing, in a corner")),
    ("start", english!("sweep that: alpha = 1")),
    ("compare", english!("    alpha = min(alpha, each t)")),
    ("contacts", english!("after a hit, go again")),
    ("end", english!("or stop there")),
];

impl Explainer for SweepRun {
    fn opening(&self) -> Step {
        let ball = self.input.ball;
        let step = Step::new("", tr!("A ball and its path"), Stage::new(self, 0).as_given());

        let step = step.given("p0", ball.p0).given("p1", ball.p1).given("r", ball.radius);
        step.say(match self.input.surface.two_sided {
            true => tr!("A ball goes from `p0` toward `p1`, past two-sided triangles"),
            false => tr!("A ball goes from `p0` toward `p1`, past triangles"),
        })
    }

    fn legs(&self) -> Legs<'_> {
        Legs::Count(self.legs.len())
    }

    fn parts(&self, leg: usize) -> Rc<[Part]> {
        Rc::clone(&self.record(leg).parts)
    }

    fn nearest_leg(&self, corners: [DVec3; 3]) -> usize {
        triangle::nearest_piece(self.legs.iter().map(|leg| [leg.ball.p0, leg.end()]), corners)
    }

    fn inputs_on(&self, leg: usize) -> Vec<Value> {
        let ball = self.legs[leg].ball;
        // Each leg of a slide is worked out from the `p1` that was given.
        let aim = (!self.slides()).then(|| Value::new("p1", ball.p1));
        [Value::new("p0", ball.p0)].into_iter().chain(aim).collect()
    }

    fn given(&self, leg: usize, part: usize) -> Given {
        let (Leg { ball, sweep, .. }, event) = (&self.legs[leg], self.record(leg).event(part));
        let (feature, alpha) = match event {
            Some(SweepEvent::Tested { feature, alpha, .. }) => (Some(feature), alpha),
            Some(SweepEvent::Reached { alpha, .. }) => (None, alpha),
            _ if part == 0 => return Given::default(),
            _ => (None, sweep.alpha),
        };
        let corners = feature.into_iter().flat_map(|feature| self.corners_of(feature));
        Given {
            corners: corners.map(|(name, p)| Value::new(name, p)).collect(),
            carried: vec![Value::new("v", ball.p1 - ball.p0), Value::fraction("alpha", alpha)],
        }
    }

    fn steps(&self, leg: usize, part: usize) -> Vec<Step> {
        let (record, stage) = (self.record(leg), Stage::new(self, leg));
        let mut steps = match (record.event(part), &self.asked) {
            (Some(SweepEvent::Tested { feature, t, alpha }), _) => {
                let mut steps = test_steps(&stage, feature);
                steps.push(race::compare(&stage, feature, t, alpha));
                steps
            }
            (Some(SweepEvent::Reached { bounds, faces, t, opened, alpha }), asked) => {
                let mut step = race::tree_box(&stage, bounds, faces, t, opened, alpha);
                step.sentence
                    .extend(asked.as_ref().map(|it| format!(" {}", it.place_in((bounds, faces)))));
                step.figure
                    .frame
                    .extend(asked.iter().flat_map(|_| bounds.corners()).map(|it| (it, 0.0)));
                vec![step]
            }
            (_, Some(asked)) => vec![asked.verdict(&stage, &record)],
            _ if part == 0 => {
                let turn = self.turns.get(leg);
                let before = turn.map(|turn| response::of_slide(&stage, turn));
                before.into_iter().flatten().chain([race::start(&stage)]).collect()
            }
            _ => finish::steps(&stage, &record),
        };
        // A face, edge or vertex test brings its own listing, and a flight adds its own later.
        if !self.is_flight_frame {
            let listing = if self.slides() { SLIDE_LISTING } else { BOUNCE_LISTING };
            for step in steps.iter_mut().filter(|step| step.listing.is_empty()) {
                step.listing = listing.into();
            }
        }
        steps
    }

    fn exhibit(&self, request: &Request<'_>) -> Option<Exhibit> {
        exhibits::exhibit(self, request)
    }
}

impl Solution for SweepRun {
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
        let Diagnosis { notes, surprise, .. } = notes::notes(self).clone();
        Outcome { summary: notes::summary(self, leg), values, notes, surprise }
    }

    fn write_json(&self, out: &mut dyn io::Write) -> io::Result<()> {
        Ok(serde_json::to_writer(out, &json::Answer::new(self))?)
    }
}

/// The steps of one primitive's test, which is run again to collect its events.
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
