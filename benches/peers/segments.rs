//! Exact segment intersection on random pairs in the unit square, beside geo.

use std::hint::black_box;

use fastrand::Rng;
use geo::{Line, LineIntersection, line_intersection::line_intersection};
use geostep::geometry::{DVec2, Intersection, Segment, dvec2};

use crate::{best, report, seconds};

pub fn run() {
    let random = &mut Rng::with_seed(0);
    let pair = |_| [(); 4].map(|()| dvec2(random.f64(), random.f64()));
    let pairs: Vec<_> = (0..200_000).map(pair).collect();
    for pair in &pairs {
        match (ours(pair), theirs(pair)) {
            (Intersection::None, None) => {}
            (Intersection::Point(p), Some(LineIntersection::SinglePoint { intersection, .. })) => {
                assert!(p.distance(intersection.x_y().into()) < 1e-9, "{pair:?}");
            }
            answers => panic!("{pair:?}: {answers:?}"),
        }
    }
    let times = best(25, || {
        let ours = seconds(|| pairs.iter().for_each(|pair| _ = black_box(ours(pair))));
        let theirs = seconds(|| pairs.iter().for_each(|pair| _ = black_box(theirs(pair))));
        [ours, theirs].map(|time| time / pairs.len() as f64)
    });
    report("segments", ["geostep", "geo  "], times);
}

fn ours(&[p1, p2, p3, p4]: &[DVec2; 4]) -> Intersection {
    Segment::new(p1, p2).intersection(Segment::new(p3, p4))
}

fn theirs(pair: &[DVec2; 4]) -> Option<LineIntersection<f64>> {
    let [p1, p2, p3, p4] = pair.map(|p| (p.x, p.y));
    line_intersection(Line::new(p1, p2), Line::new(p3, p4))
}
