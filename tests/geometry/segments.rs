//! Segments against big rationals.

use std::collections::HashMap;

use geostep::geometry::{DVec2, Intersection, Position, Segment, dvec2};
use num_rational::BigRational;
use num_traits::{One, Signed, ToPrimitive, Zero};

use crate::random::{Random, cases};

pub type Exact = [BigRational; 2];

pub fn exact(p: DVec2) -> Exact {
    p.to_array().map(|x| BigRational::from_float(x).unwrap())
}

pub fn minus(p: &Exact, q: &Exact) -> Exact {
    [&p[0] - &q[0], &p[1] - &q[1]]
}

pub fn cross(u: &Exact, w: &Exact) -> BigRational {
    &u[0] * &w[1] - &u[1] * &w[0]
}

/// Whether `p` is on the segment from `a` to `b`: in line with both, and not to one side of both.
pub fn lies_on(p: &Exact, a: &Exact, b: &Exact) -> bool {
    let (u, w) = (minus(a, p), minus(b, p));
    cross(&u, &w).is_zero() && !(&u[0] * &w[0] + &u[1] * &w[1]).is_positive()
}

/// Solves for the two fractions; parallel segments share those ends that lie on the other.
fn oracle(points: [DVec2; 4]) -> (Position, Intersection) {
    let [p1, p2, p3, p4] = &points.map(exact);
    let (a, b, w) = (minus(p2, p1), minus(p4, p3), minus(p3, p1));
    let d = cross(&a, &b);
    if !d.is_zero() {
        let fractions = [cross(&w, &b) / &d, cross(&w, &a) / &d];
        let off = fractions.iter().filter(|n| n.is_negative() || **n > One::one()).count();
        let ends = fractions.iter().filter(|n| n.is_zero() || n.is_one()).count();
        let position = match (off, ends) {
            (2, _) => return (Position::OutsideBoth, Intersection::None),
            (1, _) => return (Position::OutsideOne, Intersection::None),
            (_, 0) => Position::Crossing,
            (_, 1) => Position::TJunction,
            _ => Position::SharedEndpoint,
        };
        let point = [0, 1].map(|i| (&p1[i] + &fractions[0] * &a[i]).to_f64().unwrap());
        return (position, Intersection::Point(point.into()));
    }

    let on = [lies_on(p1, p3, p4), lies_on(p2, p3, p4), lies_on(p3, p1, p2), lies_on(p4, p1, p2)];
    let mut shared: Vec<_> = (0..4).filter(|&i| on[i]).map(|i| points[i]).collect();
    shared.sort_by(|p, q| p.to_array().partial_cmp(&q.to_array()).unwrap());
    shared.dedup();
    let (position, common) = match shared[..] {
        [] if cross(&a, &w).is_zero() => (Position::CollinearApart, Intersection::None),
        [] => (Position::Parallel, Intersection::None),
        [point] => (Position::SharedEndpoint, Intersection::Point(point)),
        [from, .., to] => (Position::CollinearOverlap, Intersection::Overlap(from, to)),
    };
    (if p1 == p2 || p3 == p4 { Position::ZeroLength } else { position }, common)
}

/// Checks all eight ways to write each pair, and counts the positions that came up.
fn check(count: u64, pair: impl Fn(&mut Random) -> [DVec2; 4]) -> HashMap<Position, u32> {
    let mut seen = HashMap::new();
    cases(count, |random| {
        let points @ [p1, p2, p3, p4] = pair(random);
        let (position, common) = oracle(points);
        *seen.entry(position).or_default() += 1;
        let largest = points.iter().map(|p| p.abs().max_element()).fold(0.0, f64::max);
        for a in [Segment::new(p1, p2), Segment::new(p2, p1)] {
            for b in [Segment::new(p3, p4), Segment::new(p4, p3)] {
                for (a, b) in [(a, b), (b, a)] {
                    assert_eq!(a.position(b), position, "{a:?} {b:?}");
                    assert_eq!(a.intersects(b), common != Intersection::None, "{a:?} {b:?}");
                    match (position, a.intersection(b), common) {
                        (Position::Crossing, Intersection::Point(p), Intersection::Point(q)) => {
                            assert!(p.abs_diff_eq(q, 1e-12 * largest), "{p} {q} {a:?} {b:?}");
                        }
                        (_, found, _) => assert_eq!(found, common, "{a:?} {b:?}"),
                    }
                }
            }
        }
    });
    seen
}

fn point(random: &mut Random) -> DVec2 {
    random.point(1.0).truncate()
}

#[test]
fn all_nine_positions_on_a_lattice_at_any_scale() {
    let seen = check(2000, |random| {
        let scale = 2_f64.powf(random.pick(&[-330.0, -40.0, 0.0, 0.0, 40.0, 97.0]));
        let flat = random.below(5) == 0;
        [(); 4].map(|()| {
            let x = random.whole(2);
            scale * dvec2(x, if flat { -x } else { random.whole(1) })
        })
    });
    assert_eq!(seen.len(), 9, "{seen:?}");
}

#[test]
fn nearly_on_one_line() {
    let seen = check(300, |random| {
        let (from, along, scale) = (point(random), point(random), random.magnitude(-90, 29));
        [(); 4].map(|()| scale * (from + random.between(-1.0, 1.0) * along))
    });
    assert!(seen[&Position::Crossing] > 20, "{seen:?}");
}

#[test]
fn crossing_at_ever_smaller_angles() {
    let seen = check(600, |random| {
        let (middle, a) = (point(random) * random.magnitude(-3, 3), point(random));
        let b = a + point(random) * random.magnitude(-12, 0);
        [-a, a, -b, b].map(|arm| middle + arm * random.magnitude(-2, 0))
    });
    assert!(seen[&Position::Crossing] > 500, "{seen:?}");
}

#[test]
fn an_end_within_a_few_floats_of_the_other_segment() {
    let seen = check(600, |random| {
        let scale = random.magnitude(-90, 29);
        let [p1, p2, p4] = [(); 3].map(|()| scale * point(random));
        let near = p1.lerp(p2, random.pick(&[0.0, 0.1, 0.5, 1.0]));
        [p1, p2, dvec2(random.nudged(near.x), random.nudged(near.y)), p4]
    });
    assert!(seen[&Position::Crossing] > 50 && seen[&Position::OutsideOne] > 50, "{seen:?}");
}

#[test]
fn coordinates_of_wildly_different_sizes() {
    let seen = check(200, |random| {
        let mut coordinate = || random.whole(1) * random.magnitude(-100, 30);
        [(); 4].map(|()| dvec2(coordinate(), coordinate()))
    });
    assert!(seen[&Position::Crossing] > 5, "{seen:?}");
}
