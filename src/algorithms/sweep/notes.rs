//! A sweep's answer in words.

use super::{Flight, subject};
use crate::{
    explain::number::{apart, joined, short, show},
    geometry::{
        Leg,
        ball::Motion,
        passage::{How, Passage},
    },
    input::text::count,
};

/// Of more passages than this, the rest are only counted.
const TOLD: usize = 3;

/// What stops one leg.
pub fn stop(leg: &Leg) -> String {
    let contacts = &leg.sweep.contacts;
    let names = joined(
        contacts.iter().take(3).map(|contact| subject(contact.feature).to_string()),
        " and ",
    );
    let alpha = apart(leg.sweep.alpha, 1.0);
    match contacts.as_slice() {
        [] => "Nothing stops the ball: `alpha` = 1.".to_owned(),
        [only] => {
            format!("The ball hits {names} at `alpha` = {alpha}, touching {}.", show(only.point))
        }
        [_, _] | [_, _, _] => format!("The ball hits {names} together, at `alpha` = {alpha}."),
        all => format!("The ball hits {names} and {} more, at `alpha` = {alpha}.", all.len() - 3),
    }
}

pub fn summary(flight: &Flight, leg: usize) -> String {
    let first = stop(&flight.legs[leg]);
    match flight.legs.len() {
        1 => first,
        _ if leg > 0 => format!("Leg {}: {first}", leg + 1),
        legs => format!(
            "{first} After {} it stops at {}.",
            count(legs - 1, "bounce"),
            show(flight.end())
        ),
    }
}

/// The notes, and whether any is about a passage.
pub fn notes(flight: &Flight) -> (Vec<String>, bool) {
    let first = &flight.legs[0];
    let mut notes = Vec::new();
    if first.sweep.started_overlapping {
        notes.push("The ball starts sunk into the mesh.".to_owned());
    }
    if Motion::from(first.ball).noise([first.end()]) > 1e-3 * first.ball.radius {
        notes.push(
            "The radius is so small beside these coordinates that f64 can hardly resolve it."
                .to_owned(),
        );
    }
    let through = (0..flight.legs.len().min(1000))
        .map(|leg| passages(flight, leg))
        .find(|found| !found.is_empty());
    let passes_through = through.is_some();
    notes.extend(through.unwrap_or_default());
    (notes, passes_through)
}

/// What the ball went through on one leg, and why it could. The clearest cases come first.
pub fn passages(flight: &Flight, index: usize) -> Vec<String> {
    let leg = &flight.legs[index];
    let mut passages = flight.throw.surface.tree.passages(leg.ball, leg.sweep.alpha);
    // A ball that goes right through one face also clips its neighbours, which says nothing new.
    if passages.iter().any(|passage| passage.how == How::Crossed) {
        passages.retain(|passage| passage.how != How::Clipped);
    }
    let when = if flight.legs.len() > 1 {
        format!("On leg {}", index + 1)
    } else {
        "On the way".to_owned()
    };
    let tell = |&Passage { face, t, how }: &Passage| {
        let (what, why) = match how {
            How::Crossed => ("was crossed from behind", "only fronts stop a ball"),
            How::Clipped => ("was clipped from behind", "only fronts stop a ball"),
            How::EdgeOn => ("was entered edge-on", "with v·n = 0 it stops nothing"),
            How::StartedBehind => ("let the ball through", "the centre started behind it"),
        };
        let (t, near) = (short(t), show(leg.ball.centre(t)));
        format!("{when}, face {face} {what}: {why}. It is first touched at t = {t}, from {near}.")
    };
    let mut notes: Vec<_> = passages.iter().take(TOLD).map(tell).collect();
    if passages.len() > TOLD {
        notes
            .push(format!("It passed through {} too.", count(passages.len() - TOLD, "other face")));
    }
    notes
}
