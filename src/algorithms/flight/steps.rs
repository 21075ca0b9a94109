//! The steps of a frame: gravity, what the surfaces do to the velocity, and then a sweep.

use super::{FlightRun, Frame, figures, notes};
use crate::{
    algorithms::sweep::{
        response::{self, Arrows, Turn, framing},
        stage::Stage,
    },
    explain::{
        Explainer, Listing, Step, Value,
        number::{Precision, apart, short, show},
    },
    figure::{Figure, Mark, Role},
    formula::ByHand,
    geometry::{
        DVec3, Physics,
        flight::MOST_BOUNCES,
        slide::{Projection, Response},
        triangle::unit,
    },
};

const LISTING: Listing = &[
    ("gravity", "add gravity / rate to the velocity"),
    ("push_out", "push a sunk ball out"),
    ("touching", "find what it touches"),
    ("wanted", "if the velocity goes into that:"),
    ("slide.plane", "    keep what runs along it"),
    ("rebound", "    give back a share of the rest"),
    ("friction", "    slow it down"),
    ("velocity", "move = time_left·velocity / rate"),
    ("start", "sweep that"),
    ("contacts", "after a hit, go again"),
];

/// The steps of one part of one of a frame's legs.
pub fn steps(run: &FlightRun, frame: &Frame, leg: usize, part: usize) -> Vec<Step> {
    let stage = Stage::new(&frame.sweeps, leg);
    let physics = run.simulation.world.physics;
    let mut steps = if part == 0 { before_the_sweep(&stage, frame, physics) } else { Vec::new() };
    steps.extend(frame.sweeps.steps(leg, part));

    let is_last = leg + 1 == frame.turns.len() && part + 1 == frame.sweeps.parts(leg).len();
    if is_last && run.simulation.world.rounds {
        steps.push(round(run, frame, &stage));
    }
    let overview = figures::overview(run, frame.index, stage.ball.p0);
    for step in &mut steps {
        let arrows = if step.listing.is_empty() { response::arrows_of(step) } else { Vec::new() };
        (step.overview, step.locator) = (Some(overview.with(arrows)), None);
        if step.listing.is_empty() {
            step.plot = Some(figures::heights(run, Some(frame.index)));
            step.listing = LISTING.into();
        }
    }
    // A flight opens on the whole of itself.
    if let Some(first) = steps.first_mut().filter(|_| (frame.index, leg, part) == (0, 0, 0)) {
        (first.figure, first.overview) = (figures::opening(run), None);
        first.plot = Some(figures::heights(run, None));
        first.sentence += " Space plays the flight, and Enter opens the frame where it is paused.";
    }
    if is_last && frame.index + 1 == run.simulation.frames() {
        steps.push(end(run));
    }
    steps
}

fn before_the_sweep(stage: &Stage<'_>, frame: &Frame, physics: Physics) -> Vec<Step> {
    let turn = &frame.turns[stage.index];
    let Projection { wanted, kept, .. } = turn.projection;
    let mut steps = Vec::from_iter((stage.index == 0).then(|| gravity(stage, frame, physics)));
    steps.extend(response::pushes(stage, turn));
    if !turn.is_touching() {
        return steps;
    }
    let work = |step: Step| step.work(Value::new("wanted", wanted), ["the velocity"]);
    let sentence = "In a flight it is the velocity that the surfaces act on, and not the move.";
    steps.extend(response::surfaces(stage, turn, work, sentence));

    let mut hit =
        Hit { stage, turn, physics, bounce: 0.0, velocity: kept, terms: vec![("kept", kept)] };
    let mut after = kept;
    for &response in &turn.others {
        match response {
            Response::Bounced { bounce, least, most } => {
                steps.push(hit.rebound(bounce, least, most))
            }
            Response::Slowed { grip, velocity } => {
                steps.push(hit.friction(grip, velocity));
                after = velocity;
            }
            Response::Rebounded(projection) => after = projection.kept,
            Response::Settled { weight, projection } => {
                steps.push(hit.settle(weight, projection));
                after = projection.kept;
            }
            _ => {}
        }
    }
    steps.push(hit.velocity(after));
    steps
}

fn gravity(stage: &Stage<'_>, frame: &Frame, physics: Physics) -> Step {
    let (before, turn) = (frame.start.velocity, &frame.turns[0]);
    let (fall, falling) = (physics.gravity / physics.rate, turn.projection.wanted);
    let arrows = Arrows::new(stage, &[before, falling]);
    let marks = [
        arrows.arrow("before", before, Role::Faint).dashed(),
        arrows.after(before, "gravity", fall, Role::Measure).label("gravity / rate"),
        arrows.arrow("falling", falling, Role::First).telling(),
    ];
    let sum = |p: Precision| {
        [format!("{} + {} / {}", p.show(before), p.show(physics.gravity), p.number(physics.rate))]
    };
    Step::new("gravity", "Gravity", framing(turn.figure(stage, falling), marks))
        .work(Value::new("before", before), [])
        .calculate(Value::new("falling", falling), "before + gravity / rate", sum)
        .say("Each frame first adds its share of `gravity` to the velocity, and then moves by the velocity over `rate`.")
}

/// What the surfaces do to the velocity before one leg, as far as it has been told.
struct Hit<'a> {
    stage: &'a Stage<'a>,
    turn: &'a Turn,
    physics: Physics,
    bounce: f64,
    /// Along the surfaces.
    velocity: DVec3,
    /// What the new velocity is the sum of.
    terms: Vec<(&'static str, DVec3)>,
}

impl Hit<'_> {
    fn removed(&self) -> DVec3 {
        self.turn.projection.wanted - self.turn.projection.kept
    }

    fn arrows(&self) -> Arrows {
        Arrows::new(self.stage, &[self.turn.projection.wanted])
    }

    /// Every picture of one hit has the same view and scale, and the velocity that came in.
    fn figure(&self, marks: impl IntoIterator<Item = Mark>) -> Figure {
        let Projection { wanted, kept, .. } = self.turn.projection;
        let base = self.turn.figure(self.stage, if kept == DVec3::ZERO { wanted } else { kept });
        let wanted = self.arrows().arrow("wanted", wanted, Role::First).dashed();
        framing(base, [wanted].into_iter().chain(marks))
    }

    fn rebound(&mut self, bounce: f64, least: f64, most: f64) -> Step {
        let (removed, restitution) = (self.removed(), self.physics.restitution);
        let (impact, back) = (removed.length(), -bounce * unit(removed).unwrap_or_default());
        let marks = [
            self.arrows().after(self.velocity, "impact", removed, Role::Measure).dashed(),
            self.arrows().after(self.velocity, "bounce", back, Role::Result).telling(),
        ];
        let step = Step::new("rebound", "Does it bounce?", self.figure(marks));
        let step = step.calculate(Value::new("impact", impact), "|removed|", |p| {
            [format!("|{}|", p.show(removed))]
        });
        let (full, value) = (restitution * impact, Value::new("bounce", bounce));
        let product = |p: Precision| [format!("{}·{}", p.number(restitution), p.number(impact))];
        let offered = full.min(most).max(0.0);
        self.bounce = bounce;
        self.terms.extend((bounce > 0.0).then_some(("the bounce", back)));
        if bounce == full {
            let (reason, sentence) = match offered < full || full <= least {
                true => (
                    "every bounce counts here".into(),
                    "This flight gives back its share of every hit, however slight, so the ball never settles on the surface.",
                ),
                false => (
                    format!("{} > {}", apart(bounce, least), apart(least, bounce)),
                    "The surface gives back the share `restitution` of the `impact`, straight out from itself.",
                ),
            };
            let step = step.calculate(value, "restitution·impact", product);
            return step.decide("Does it bounce?", true, reason).say(sentence);
        }
        let step =
            step.calculate_aside(&Value::new("its share", full), "restitution·impact", product);
        let step =
            if most < full { step.given("after the cut", offered) } else { step }.work(value, []);
        let (reason, sentence) = match (bounce > 0.0, offered > least) {
            (true, _) => (
                format!("{} > {}", apart(bounce, least), apart(least, bounce)),
                "Some of the `impact` is this frame's gravity, for which the ball has not yet fallen. Giving that back would add energy, so the `bounce` is cut.".into(),
            ),
            (false, true) => (
                "too many in this frame".into(),
                format!("After {MOST_BOUNCES} legs in one frame the ball only slides, so that it gets somewhere."),
            ),
            (false, false) => (
                format!("{} ≤ {}", apart(offered, least), apart(least, offered)),
                format!("{}A bounce here has to be faster than {}, or the next frame's gravity would undo it.", if most < full { "Speed that the ball has not yet fallen for is cut from its share. " } else { "" }, short(least)),
            ),
        };
        step.decide("Does it bounce?", bounce > 0.0, reason).say(sentence)
    }

    fn friction(&mut self, grip: f64, slowed: DVec3) -> Step {
        let (kept, pressed) = (self.velocity, self.removed().length() + self.bounce);
        let marks = [
            self.arrows().after(kept, "grip", slowed - kept, Role::Measure).telling(),
            self.arrows().arrow("slowed", slowed, Role::Result).telling(),
        ];
        let formula =
            if self.bounce > 0.0 { "friction·(impact + bounce)" } else { "friction·|removed|" };
        let product =
            |p: Precision| [format!("{}·{}", p.number(self.physics.friction), p.number(pressed))];
        let step = Step::new("friction", "Friction", self.figure(marks));
        let step = step.calculate(Value::new("grip", grip), formula, product);
        let (speed, value) = (kept.length(), Value::new("slowed", slowed));
        (self.velocity, self.terms[0]) = (slowed, ("slowed", slowed));
        let shrunk = |p: Precision| {
            [format!("(1 − {}/{})·{}", p.number(grip), p.number(speed), p.show(kept))]
        };
        let stops = grip >= speed;
        let (step, sign) = match stops {
            true => (step.given("|kept|", speed).work(value, []), "≥"),
            false => (step.calculate(value, "(1 − grip/|kept|)·kept", shrunk), "<"),
        };
        step.decide("Does it stop?", stops, format!("{} {sign} {}", apart(grip, speed), apart(speed, grip)))
            .say("The harder the ball is pressed on, the more `grip` there is. That comes off its speed along the surface, but never turns it round.")
    }

    fn settle(&mut self, weight: DVec3, projection: Projection) -> Step {
        let pressed = projection.wanted - self.velocity;
        let marks =
            [self.arrows().after(self.velocity, "weight", pressed, Role::Measure).telling()];
        self.terms.push(("time_left·weight", pressed));
        Step::new("settle", "A slight hit", self.figure(marks))
            .work(Value::new("weight", weight), ["the part of gravity held up"])
            .say("After so slight a hit, the ball's `weight` presses it down again for the time that is left. Without that it would rock in a groove for ever.")
    }

    fn velocity(&self, after: DVec3) -> Step {
        let sum: DVec3 = self.terms.iter().map(|&(_, term)| term).sum();
        let names = self.terms.iter().map(|&(name, _)| name).collect::<Vec<_>>().join(" + ");
        let numbers = |p: Precision| {
            [self.terms.iter().map(|&(_, term)| p.show(term)).collect::<Vec<_>>().join(" + ")]
        };
        let arrow = self.arrows().arrow("after", after, Role::Result).telling();
        let step = Step::new("velocity", "The new velocity", self.figure([arrow]));
        let (step, value) =
            (step.given("wanted", self.turn.projection.wanted), Value::new("after", after));
        let is_sum = after.abs_diff_eq(sum, 1e-9 * sum.length());
        let step = match is_sum {
            true => step.calculate(value, &names, numbers),
            false => {
                step.calculate_aside(&Value::new("the sum", sum), &names, numbers).work(value, [])
            }
        };
        let turned = if is_sum { "" } else { "The sum goes into a surface, and loses that part. " };
        step.say(format!(
            "{turned}The next leg is `time_left`·`after` / `rate`, which is {}.",
            show(self.turn.time_left * after / self.physics.rate)
        ))
    }
}

fn round(run: &FlightRun, frame: &Frame, stage: &Stage<'_>) -> Step {
    let (exact, stored) = (frame.end.centre, run.simulation.world.stored(frame.end.centre));
    let ball = Mark::ball(stored, frame.end.radius, Role::Result).named("stored").telling();
    Step::new("round", "Stored as f32", stage.arrival().with([ball]))
        .work(Value::new("stored", stored), ["the nearest f32"])
        .given("moved by", stored - exact)
        .say("Most games keep the centre and the velocity in f32. That may leave the ball a little above the surface, or a little in it.")
}

fn end(run: &FlightRun) -> Step {
    let end = run.simulation.end();
    let step = Step::new("end", "Where does it end up?", figures::ending(run));
    let step = Step { plot: Some(figures::heights(run, None)), listing: LISTING.into(), ..step }
        .work(Value::new("end", end.centre), [])
        .work(Value::new("end_velocity", end.velocity), []);
    let others = run.outcome(0).values.into_iter().skip_while(|value| value.name != "end_depth");
    others.fold(step, Step::value).say(notes::summary(run))
}
