//! A sweep's answer in words.

use super::Flight;
use crate::{
    explain::{
        Subject,
        number::{apart, joined, short, show},
    },
    geometry::{Leg, ball::Motion, passage::How},
    scene::text::count,
};

/// Of more passages than this, the rest are only counted.
const TOLD: usize = 3;

/// What stops one leg.
pub fn stop(leg: &Leg) -> String {
    let contacts = &leg.sweep.contacts;
    let names = joined(
        contacts.iter().take(3).map(|contact| Subject::from(contact.feature).to_string()),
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

pub fn summary(flight: &Flight) -> String {
    let first = stop(&flight.legs[0]);
    match flight.legs.len() {
        1 => first,
        legs => format!(
            "{first} After {} it stops at {}.",
            count(legs - 1, "bounce"),
            show(flight.end())
        ),
    }
}

pub fn notes(flight: &Flight) -> Vec<String> {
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
    notes.extend(through.unwrap_or_default());
    notes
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
    let tell = |passage: &crate::geometry::passage::Passage| {
        let (face, t) = (passage.face, short(passage.t));
        match passage.how {
            How::Crossed => format!(
                "{when}, face {face} was crossed from behind (t = {t}): only fronts stop a ball."
            ),
            How::Clipped => format!(
                "{when}, face {face} was clipped from behind (t = {t}): only fronts stop a ball."
            ),
            How::EdgeOn => format!(
                "{when}, face {face} was entered edge-on (t = {t}): with v·n = 0 it stops nothing."
            ),
            How::StartedBehind => {
                format!("{when}, face {face} let the ball through: its centre started behind it.")
            }
        }
    };
    let mut notes: Vec<_> = passages.iter().take(TOLD).map(tell).collect();
    if passages.len() > TOLD {
        notes
            .push(format!("It passed through {} too.", count(passages.len() - TOLD, "other face")));
    }
    notes
}
