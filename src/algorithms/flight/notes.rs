//! A flight's answer in words.

use super::FlightRun;
use crate::{
    algorithms::sweep::{
        diagnosis::{self, Diagnosis},
        notes::{beside_the_right_way, first_push},
        places,
    },
    steps::number::{short, show},
};

pub fn summary(run: &FlightRun) -> String {
    let (simulation, end) = (&run.simulation, run.simulation.end());
    let (place, speed) = (show(end.centre), short(end.velocity.length()));
    match simulation.rest_frame() {
        Some(frame) => {
            tr!("From frame {number} on, the ball stays at {place}.", number = frame + 1, place)
        }
        None => plural!(
            simulation.frames(),
            "After {n} frame the ball is {state} at {place}, with a speed of {speed}.",
            "After {n} frames the ball is {state} at {place}, with a speed of {speed}.",
            state = tr!(simulation.state()),
            place,
            speed
        ),
    }
}

/// All the notes. Finding them may search every frame, so they are cached.
pub fn notes(run: &FlightRun) -> &Diagnosis {
    run.notes.get_or_init(|| {
        let (simulation, end) = (&run.simulation, run.simulation.end());
        let push = simulation.legs(0)[0].ball.p0 - simulation.before(0).centre;
        let mut notes = Vec::from_iter(first_push(push));
        let (sunk_in, note) = diagnosis::sunk(&run.open(0).sweeps, 0).unzip();
        notes.extend(note);
        let through = passages(run);
        notes.extend(through.notes.into_iter().chain(fall_off_the_mesh(run)));
        let right_end = run.right_way.as_ref().map(|it| it.end().centre);
        notes.extend(right_end.map(|right_end| beside_the_right_way(end.centre, right_end)));
        let faces = sunk_in.into_iter().chain(through.faces).collect();
        Diagnosis { notes, surprise: through.surprise, faces }
    })
}

/// The frames in which a face is blamed, and the defects near the ball in the last of them.
fn passages(run: &FlightRun) -> Diagnosis {
    let (simulation, surface) = (&run.simulation, &run.simulation.world.surface);
    let legs = (0..simulation.rest_frame().unwrap_or(simulation.frames())).flat_map(|frame| {
        simulation.legs(frame).into_iter().enumerate().map(move |(nth, leg)| ((frame, nth), leg))
    });
    let blamed = diagnosis::blamed(&surface.tree, legs);
    let describe = |((frame, leg), passages): &((usize, usize), Vec<_>)| {
        let mut found = diagnosis::describe(&run.open(*frame).sweeps, *leg, passages);
        found.notes[0] = tr!("Frame {number}: {note}", number = frame + 1, note = found.notes[0]);
        found
    };
    let mut found: Diagnosis = blamed.iter().map(describe).collect();
    if let Some(&((frame, _), _)) = blamed.last() {
        let (opened, radius) = (run.open(frame), simulation.end().radius);
        for (face, note) in places::defect_notes(surface, radius, || opened.sweeps.defects()) {
            found.faces.push(face);
            found.notes.push(note);
        }
    }
    found
}

fn fall_off_the_mesh(run: &FlightRun) -> Option<String> {
    let simulation = &run.simulation;
    let is_below = |frame: &usize| simulation.world.is_lost(simulation.before(frame + 1));
    let frame = (0..simulation.frames()).find(is_below)?;
    Some(tr!("In frame {number} the ball falls below the whole mesh.", number = frame + 1))
}
