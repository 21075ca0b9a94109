//! The segment routine as textbooks print it, faults included. It is here to be studied, not used.

use glam::{DVec2, dvec2};
use num_traits::{AsPrimitive, Float};

use super::{
    observer::Observer,
    segments::{Along, Event, Intersection, Place, Position, classify},
};

/// The usual cut-off, below which `|d|` is taken for 0.
pub(crate) const EPSILON: f64 = 1e-5;

/// Runs every operation in `T`. `None` when a value overflows it.
pub(crate) fn run<T>(
    points: [DVec2; 4],
    epsilon: f64,
    observer: &mut impl Observer<Event>,
) -> Option<(Position, Intersection)>
where
    T: Float + AsPrimitive<f64>,
    f64: AsPrimitive<T>,
{
    let [(x1, y1), (x2, y2), (x3, y3), (x4, y4)]: [(T, T); 4] =
        points.map(|p| (p.x.as_(), p.y.as_()));

    let d = finite("d", (x2 - x1) * (y4 - y3) - (y2 - y1) * (x4 - x3), observer)?;
    observer.see(Event::Denominator { d: d.as_() });
    let parallel = d.abs() < epsilon.as_();
    observer.see(Event::Parallel { d: d.as_(), parallel });
    if parallel {
        return Some((Position::Parallel, Intersection::None));
    }

    let num_a = (x4 - x3) * (y1 - y3) - (y4 - y3) * (x1 - x3);
    let na = finite("na", num_a / d, observer)?;
    let on_a = along(num_a.as_(), na.as_());
    observer.see(Event::Na(on_a));
    observer.see(Event::NaRange(on_a));

    let num_b = (x2 - x1) * (y1 - y3) - (y2 - y1) * (x1 - x3);
    let nb = finite("nb", num_b / d, observer)?;
    let on_b = along(num_b.as_(), nb.as_());
    let position = classify(on_a.place, on_b.place);
    if !on_a.place.is_on() {
        observer.see(Event::Position(on_b));
        return Some((position, Intersection::None));
    }
    observer.see(Event::Nb(on_b));
    observer.see(Event::NbRange(on_b));
    if !on_b.place.is_on() {
        return Some((position, Intersection::None));
    }

    let p0 = dvec2((x1 + na * (x2 - x1)).as_(), (y1 + na * (y2 - y1)).as_());
    observer.see(Event::Point(p0));
    Some((position, Intersection::Point(p0)))
}

fn finite<T: Float>(name: &'static str, x: T, observer: &mut impl Observer<Event>) -> Option<T> {
    if !x.is_finite() {
        observer.see(Event::Overflow(name));
    }
    x.is_finite().then_some(x)
}

/// Places the rounded quotient itself, where the exact routine asks for signs.
fn along(numerator: f64, value: f64) -> Along {
    let place = match value {
        ..0.0 => Place::Before,
        0.0 => Place::Start,
        ..1.0 => Place::Inside,
        1.0 => Place::End,
        _ => Place::Beyond,
    };
    Along { numerator, value, past_end: value - 1.0, place }
}
