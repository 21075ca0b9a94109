//! Where two segments meet. Every decision is exact; only the crossing point is rounded.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use glam::DVec2;

use super::{exact::Radix, observer::Observer};

/// The points from `start` to `end`, both included. The two may be equal.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Segment {
    /// Where it starts.
    pub start: DVec2,
    /// Where it ends.
    pub end: DVec2,
}

/// What two segments have in common.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Intersection {
    /// Nothing.
    None,
    /// One point. Where that is an endpoint, it is that endpoint to the last bit.
    Point(DVec2),
    /// A stretch of their common line, with its ends in order of x, then y.
    Overlap(DVec2, DVec2),
}

/// How two segments lie to each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Position {
    /// They meet inside both.
    Crossing,
    /// An end of one lies inside the other.
    TJunction,
    /// They meet at an end of each, and nowhere else.
    SharedEndpoint,
    /// Their lines meet on one of them and beyond the other.
    OutsideOne,
    /// Their lines meet beyond both.
    OutsideBoth,
    /// They lie on two lines that never meet.
    Parallel,
    /// They share a stretch of one line.
    CollinearOverlap,
    /// They lie on one line, with a gap.
    CollinearApart,
    /// At least one of them is a single point, which may lie on the other.
    ZeroLength,
}

impl Segment {
    /// The segment from `start` to `end`.
    pub const fn new(start: DVec2, end: DVec2) -> Self {
        Self { start, end }
    }

    /// Whether the two have any point in common.
    #[inline]
    pub fn intersects(self, other: Self) -> bool {
        self.intersection(other) != Intersection::None
    }

    /// What the two have in common. A crossing is within 1e-12 of the largest coordinate.
    #[inline]
    pub fn intersection(self, other: Self) -> Intersection {
        self.meet(other).1
    }

    /// How the two lie to each other.
    #[inline]
    pub fn position(self, other: Self) -> Position {
        self.meet(other).0
    }

    #[inline(always)]
    fn meet(self, other: Self) -> (Position, Intersection) {
        let points = [self.start, self.end, other.start, other.end];
        run(points, Radix::Binary, &mut ())
    }
}

/// Where on a segment's line the other line meets it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Place {
    Before,
    Start,
    Inside,
    End,
    Beyond,
}

impl Place {
    #[inline]
    pub(crate) fn is_on(self) -> bool {
        !matches!(self, Self::Before | Self::Beyond)
    }
}

/// `na` or `nb`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Along {
    pub numerator: f64,
    pub value: f64,
    /// `value − 1`, which keeps its digits where `value` itself rounds to 1.
    pub past_end: f64,
    pub place: Place,
}

impl Along {
    /// Places `numerator / d` by signs alone. `from_end` is `numerator − d`, with its exact sign.
    #[inline(always)]
    fn new(numerator: f64, from_end: f64, d: f64) -> Self {
        let (from_start, past_end) = (numerator * d.signum(), from_end * d.signum());
        // As the value grows it reaches 0, passes 0, reaches 1 and passes 1. Counting how many of these
        // it has done is faster than a chain of `if`s, which the processor would often guess wrong.
        let passed = [from_start >= 0.0, from_start > 0.0, past_end >= 0.0, past_end > 0.0];
        let place = match passed.into_iter().map(u8::from).sum() {
            0 => Place::Before,
            1 => Place::Start,
            2 => Place::Inside,
            3 => Place::End,
            _ => Place::Beyond,
        };
        let value = if place == Place::End { 1.0 } else { numerator / d };
        Self { numerator, value, past_end: from_end / d, place }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Event {
    Denominator {
        d: f64,
    },
    Parallel {
        d: f64,
        parallel: bool,
    },
    Na(Along),
    NaRange(Along),
    Nb(Along),
    NbRange(Along),
    Point(DVec2),
    /// `nb`, when `na` is out of range already. It only tells `OutsideOne` from `OutsideBoth`.
    Position(Along),
    ZeroLength {
        a: bool,
        b: bool,
    },
    /// `side` is 0 when the two share a line.
    Collinear {
        side: f64,
    },
    /// The later start and the earlier end, in order along the line.
    Overlap {
        from: DVec2,
        to: DVec2,
    },
    /// The textbook routine only: the named value is too large for its type.
    Overflow(&'static str),
}

/// Segment a runs p1→p2, and b runs p3→p4.
#[inline(always)]
pub(crate) fn run(
    points @ [p1, p2, p3, p4]: [DVec2; 4],
    exactly: Radix,
    observer: &mut impl Observer<Event>,
) -> (Position, Intersection) {
    let (a, b) = ([p1, p2], [p3, p4]);

    let d = exactly.cross(a, b);
    observer.see(Event::Denominator { d });
    observer.see(Event::Parallel { d, parallel: d == 0.0 });
    if d == 0.0 {
        return parallel(a, b, exactly, observer);
    }

    let na = Along::new(exactly.cross(b, [p3, p1]), exactly.cross(b, [p3, p2]), d);
    observer.see(Event::Na(na));
    observer.see(Event::NaRange(na));

    let nb = Along::new(exactly.cross(a, [p3, p1]), exactly.cross(a, [p4, p1]), d);
    if !na.place.is_on() {
        observer.see(Event::Position(nb));
        return (classify(na.place, nb.place), Intersection::None);
    }
    observer.see(Event::Nb(nb));
    observer.see(Event::NbRange(nb));
    if !nb.place.is_on() {
        return (Position::OutsideOne, Intersection::None);
    }

    // An endpoint is known to the last bit, which the formula would lose.
    let p0 = match (na.place, nb.place) {
        (Place::Start, _) => p1,
        (Place::End, _) => p2,
        (_, Place::Start) => p3,
        (_, Place::End) => p4,
        _ => exactly.crossing(points, na.value, d),
    };
    observer.see(Event::Point(p0));
    (classify(na.place, nb.place), Intersection::Point(p0))
}

/// The position of two segments whose lines meet in one point.
#[inline(always)]
pub(super) fn classify(a: Place, b: Place) -> Position {
    match (a, b) {
        _ if !a.is_on() && !b.is_on() => Position::OutsideBoth,
        _ if !a.is_on() || !b.is_on() => Position::OutsideOne,
        (Place::Inside, Place::Inside) => Position::Crossing,
        (Place::Inside, _) | (_, Place::Inside) => Position::TJunction,
        _ => Position::SharedEndpoint,
    }
}

/// With d = 0 the segments lie on two parallel lines, or on the same line, or one of them is a point.
fn parallel(
    a @ [p1, p2]: [DVec2; 2],
    b @ [p3, p4]: [DVec2; 2],
    exactly: Radix,
    observer: &mut impl Observer<Event>,
) -> (Position, Intersection) {
    let (a_is_point, b_is_point) = (p1 == p2, p3 == p4);
    observer.see(Event::ZeroLength { a: a_is_point, b: b_is_point });
    let named = |position| if a_is_point || b_is_point { Position::ZeroLength } else { position };

    // A point has no line of its own, so it is measured against the other's.
    let side = if a_is_point { exactly.cross(b, [p3, p1]) } else { exactly.cross(a, [p1, p3]) };
    observer.see(Event::Collinear { side });
    if side != 0.0 {
        return (named(Position::Parallel), Intersection::None);
    }

    let ([a_from, a_to], [b_from, b_to]) = (in_order(a), in_order(b));
    let [_, from] = in_order([a_from, b_from]);
    let [to, _] = in_order([a_to, b_to]);
    observer.see(Event::Overlap { from, to });
    match order(from, to) {
        Less => (Position::CollinearOverlap, Intersection::Overlap(from, to)),
        Equal => (named(Position::SharedEndpoint), Intersection::Point(from)),
        Greater => (named(Position::CollinearApart), Intersection::None),
    }
}

/// By x, then y: on any one line, upright ones included, that is the order along it.
fn order(p: DVec2, q: DVec2) -> Ordering {
    (p.x, p.y).partial_cmp(&(q.x, q.y)).unwrap_or(Greater)
}

fn in_order([p, q]: [DVec2; 2]) -> [DVec2; 2] {
    if order(p, q) == Greater { [q, p] } else { [p, q] }
}
