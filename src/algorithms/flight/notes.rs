//! A flight's answer in words.

use super::FlightRun;
use crate::{
    algorithms::sweep::{
        diagnosis::{self, Diagnosis},
        notes::beside_the_right_way,
        places,
    },
    diagnosis::passage::How,
    explain::number::{short, show},
    geometry::{DVec3, Leg},
    input::text::count,
};

pub fn summary(run: &FlightRun) -> String {
    let (simulation, end) = (&run.simulation, run.simulation.end());
    let (place, frames) = (show(end.centre), count(simulation.frames(), "frame"));
    match simulation.rest_frame() {
        Some(frame) => format!("From frame {} on, the ball stays at {place}.", frame + 1),
        None => format!(
            "After {frames} the ball is {} at {place}, with a speed of {}.",
            simulation.state(),
            short(end.velocity.length())
        ),
    }
}

/// Every frame may be searched for them, so they are kept.
pub fn notes(run: &FlightRun) -> &Diagnosis {
    run.notes.get_or_init(|| {
        let (simulation, end) = (&run.simulation, run.simulation.end());
        let mut notes = Vec::new();
        let pushed = simulation.legs(0)[0].ball.p0 - simulation.before(0).centre;
        if pushed != DVec3::ZERO {
            notes
                .push(format!("The ball starts sunk in, and is first pushed by {}.", show(pushed)));
        }
        notes.extend(diagnosis::sunk(&run.open(0).sweeps, 0));
        let through = first_passage(run).unwrap_or_default();
        notes.extend(through.notes.into_iter().chain(has_fallen_off(run)));
        let right_end = run.right_way.as_ref().map(|it| it.end().centre);
        notes.extend(right_end.map(|right_end| beside_the_right_way(end.centre, right_end)));
        Diagnosis { notes, surprise: through.surprise }
    })
}

/// The first frame in which the centre goes through a face, and the defects near it there.
fn first_passage(run: &FlightRun) -> Option<Diagnosis> {
    let (simulation, tree) = (&run.simulation, &run.simulation.world.surface.tree);
    let passes = |leg: &Leg| tree.passages(leg).iter().any(|it| it.how <= How::Crossed);
    let (frame, leg) = (0..simulation.rest_frame().unwrap_or(simulation.frames()))
        .find_map(|frame| Some((frame, simulation.legs(frame).iter().position(passes)?)))?;
    let mut found = diagnosis::of_leg(&run.open(frame).sweeps, leg);
    found.notes.iter_mut().take(1).for_each(|note| *note = format!("Frame {}: {note}", frame + 1));
    let (surface, radius) = (&simulation.world.surface, simulation.end().radius);
    let opened = run.open(frame);
    found.notes.extend(places::defect_notes(surface, radius, || opened.sweeps.defects()));
    Some(found)
}

fn has_fallen_off(run: &FlightRun) -> Option<String> {
    let simulation = &run.simulation;
    let is_below = |frame: &usize| simulation.world.is_lost(simulation.before(frame + 1));
    let frame = (0..simulation.frames()).find(is_below)?;
    Some(format!("In frame {} the ball falls below the whole mesh.", frame + 1))
}
