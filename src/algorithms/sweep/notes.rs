//! A sweep's answer in words.

use super::{
    Flight,
    diagnosis::{self, Diagnosis},
    subject,
};
use crate::{
    explain::number::{apart, joined, short, show},
    geometry::{Feature, Leg, ball::Motion},
    input::text::count,
};

/// Of more contacts than this, the rest are only counted.
const NAMED: usize = 3;

/// A radius is hardly resolved when rounding may be more than this fraction of it.
const COARSE_ROUNDING: f64 = 1e-3;

/// Why there is no leg after the last.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Ending {
    PathUsedUp,
    /// It hit something, and was not asked to bounce.
    Stopped,
    OutOfBounces,
    Wedged,
}

impl Ending {
    fn of(flight: &Flight) -> Self {
        match flight.legs.last() {
            Some(last) if last.wedged => Self::Wedged,
            Some(last) if last.sweep.hit() && flight.throw.bounces > 0 => Self::OutOfBounces,
            Some(last) if last.sweep.hit() => Self::Stopped,
            _ => Self::PathUsedUp,
        }
    }
}

/// The first few features by name, and how many more there are.
fn names(features: impl ExactSizeIterator<Item = Feature>) -> String {
    let more = (features.len() > NAMED).then(|| format!("{} more", features.len() - NAMED));
    joined(features.take(NAMED).map(|feature| subject(feature).to_string()).chain(more), " and ")
}

/// What stops one leg.
pub fn stop(leg: &Leg) -> String {
    let contacts = &leg.sweep.contacts;
    let names = names(contacts.iter().map(|contact| contact.feature));
    let alpha = apart(leg.sweep.alpha, 1.0);
    match contacts.as_slice() {
        [] => "Nothing stops the ball: `alpha` = 1.".to_owned(),
        [only] => {
            format!("The ball hits {names} at `alpha` = {alpha}, touching {}.", show(only.point))
        }
        all if all.len() <= NAMED => {
            format!("The ball hits {names} together, at `alpha` = {alpha}.")
        }
        _ => format!("The ball hits {names}, at `alpha` = {alpha}."),
    }
}

/// Where the whole path ends, and why there.
pub fn end(flight: &Flight) -> String {
    let (bounces, end) = (count(flight.legs.len() - 1, "bounce"), show(flight.end()));
    match Ending::of(flight) {
        Ending::PathUsedUp => {
            format!("After {bounces} the ball stops at {end}: its path is used up.")
        }
        Ending::Stopped => format!("The ball stops at {end}."),
        Ending::OutOfBounces => {
            format!("After {bounces} the ball is at {end}: the bounces ran out.")
        }
        Ending::Wedged => format!("After {bounces} the ball is wedged at {end}."),
    }
}

pub fn summary(flight: &Flight, leg: usize) -> String {
    let first = stop(&flight.legs[leg]);
    match flight.legs.len() {
        1 => first,
        _ if leg > 0 => format!("Leg {}: {first}", leg + 1),
        _ => format!("{first} {}", end(flight)),
    }
}

/// What holds a wedged ball, or how much of its path the bounces did not reach.
pub fn cut_short(flight: &Flight) -> Option<String> {
    let last = flight.legs.last()?;
    match Ending::of(flight) {
        Ending::PathUsedUp | Ending::Stopped => None,
        Ending::OutOfBounces => Some(format!(
            "The bounces ran out with a length of {} left of the path. Raise `bounces` to follow it further.",
            short(last.end().distance(last.ball.p1))
        )),
        Ending::Wedged => {
            let arrival = flight.legs.iter().rposition(|leg| !leg.is_stalled()).unwrap_or(0);
            let contacts = flight.legs[arrival..].iter().flat_map(|leg| &leg.sweep.contacts);
            let mut features: Vec<_> = contacts.map(|contact| contact.feature).collect();
            features.sort_unstable();
            features.dedup();
            Some(format!(
                "The ball is wedged against {}: each bounce only turns it into another contact, and it gets no further.",
                names(features.into_iter())
            ))
        }
    }
}

/// All the notes, in the order of the path. Every leg may be searched for them, so they are kept.
pub fn notes(flight: &Flight) -> &Diagnosis {
    flight.notes.get_or_init(|| {
        let first = &flight.legs[0];
        let mut notes = Vec::from_iter(flight.throw.assumptions.clone());
        notes.extend(diagnosis::sunk(flight, 0));
        if Motion::from(first.ball).noise([first.end()]) > COARSE_ROUNDING * first.ball.radius {
            notes.push(
                "The radius is so small beside these coordinates that f64 can hardly resolve it."
                    .to_owned(),
            );
        }
        let through = diagnosis::of_flight(flight);
        notes.extend(through.notes.into_iter().chain(cut_short(flight)));
        Diagnosis { notes, surprise: through.surprise }
    })
}
