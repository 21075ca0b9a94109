//! Point in polygon: count the edges that a ray to the right crosses. Exact.

use glam::DVec2;

use super::{exact::Radix, observer::Observer};

/// Where a point lies in relation to a polygon.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Location {
    /// The ray crosses an odd number of edges.
    Inside,
    /// The ray crosses an even number.
    Outside,
    /// On an edge or a vertex.
    Boundary,
}

/// Where `query` lies in the ring of `points`, by the even-odd rule.
///
/// The ring may run either way, repeat its first point at the end, and cross itself.
pub fn point_in_polygon(query: DVec2, points: &[DVec2]) -> Location {
    run(query, edges(points), Radix::Binary, &mut ())
}

/// What one edge is to the ray.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    /// Both its ends are above the ray, or neither is.
    OneSide,
    /// It crosses the ray's line to the left of the point, where there is no ray.
    Left,
    /// It crosses the ray.
    Counts,
    HoldsThePoint,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Event {
    Straddle {
        above: [bool; 2],
    },
    /// Only for an edge whose higher end is level with the ray.
    Boundary {
        holds: bool,
    },
    Side {
        side: f64,
    },
}

/// Reports each edge's verdict, in order, until one holds the point. The edges of a hole count like any other.
pub(crate) fn run(
    query: DVec2,
    edges: impl Iterator<Item = [DVec2; 2]>,
    radix: Radix,
    observer: &mut impl Observer<Verdict>,
) -> Location {
    let mut odd = false;
    for ends in edges {
        let verdict = edge(query, ends, radix, &mut ());
        observer.see(verdict);
        match verdict {
            Verdict::HoldsThePoint => return Location::Boundary,
            Verdict::Counts => odd = !odd,
            Verdict::OneSide | Verdict::Left => {}
        }
    }
    if odd { Location::Inside } else { Location::Outside }
}

pub(crate) fn edges(points: &[DVec2]) -> impl Iterator<Item = [DVec2; 2]> {
    (0..points.len()).map(|index| ends(points, index))
}

pub(crate) fn ends(points: &[DVec2], index: usize) -> [DVec2; 2] {
    [points[index], points[(index + 1) % points.len()]]
}

pub(crate) fn edge(
    q: DVec2,
    [a, b]: [DVec2; 2],
    radix: Radix,
    observer: &mut impl Observer<Event>,
) -> Verdict {
    // A vertex on the ray counts as below it, so its two edges count once if the ring passes
    // through, and twice or not at all if it turns back.
    let above = [a.y > q.y, b.y > q.y];
    observer.see(Event::Straddle { above });
    let (low, high) = match above {
        [false, true] => (a, b),
        [true, false] => (b, a),
        [false, false] if a.y == q.y || b.y == q.y => {
            let flat = a.y == b.y && a.x.min(b.x) <= q.x && q.x <= a.x.max(b.x);
            let holds = flat || a == q || b == q;
            observer.see(Event::Boundary { holds });
            return if holds { Verdict::HoldsThePoint } else { Verdict::OneSide };
        }
        _ => return Verdict::OneSide,
    };

    // Walking up the edge, a point on the left hand has the edge to its right.
    let side = radix.cross([low, high], [low, q]);
    observer.see(Event::Side { side });
    match side {
        0.0 => Verdict::HoldsThePoint,
        0.0.. => Verdict::Counts,
        _ => Verdict::Left,
    }
}
