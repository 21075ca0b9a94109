//! The textbook routine with its faults, and numbers read as they are on paper.

use fastrand::Rng;
use glam::{DVec2, dvec2};

use crate::geometry::{
    Intersection, Position,
    exact::Radix,
    segments::{self, Event},
    textbook::{self, EPSILON},
};

fn points(coordinates: [f64; 8]) -> [DVec2; 4] {
    std::array::from_fn(|i| dvec2(coordinates[2 * i], coordinates[2 * i + 1]))
}

/// In f32, in f64 and exactly.
fn positions(coordinates: [f64; 8]) -> [Option<Position>; 3] {
    let points = points(coordinates);
    let single = textbook::run::<f32>(points, EPSILON, &mut ());
    let double = textbook::run::<f64>(points, EPSILON, &mut ());
    let exact = Some(segments::run(points, Radix::Binary, &mut ()));
    [single, double, exact].map(|answer| answer.map(|(position, _)| position))
}

#[test]
fn the_textbook_is_right_on_small_whole_numbers_but_for_collinear_cases() {
    let random = &mut Rng::with_seed(0);
    for _ in 0..3000 {
        let coordinates = [(); 8].map(|()| random.i32(-3..=3).into());
        let [single, double, exact] = positions(coordinates);
        let [p1, p2, p3, p4] = points(coordinates);
        let expected =
            if (p2 - p1).perp_dot(p4 - p3) == 0.0 { Some(Position::Parallel) } else { exact };
        assert_eq!([single, double], [expected; 2], "{coordinates:?}");
    }
}

#[test]
fn the_textbook_calls_a_tiny_right_angle_parallel() {
    let tiny = [0., 0., 0.002, 0.002, 0., 0.002, 0.002, 0.];
    let expected = [Position::Parallel, Position::Parallel, Position::Crossing];
    assert_eq!(positions(tiny), expected.map(Some));
}

#[test]
fn f32_cannot_tell_far_away_ends_apart() {
    let [x, y] = [500_000.0, 6_000_000.0];
    let far = [x + 0.01, y + 0.01, x + 0.05, y + 0.03, x + 0.02, y + 0.04, x + 0.04, y - 0.01];
    let expected = [Position::Parallel, Position::Crossing, Position::Crossing];
    assert_eq!(positions(far), expected.map(Some));
}

#[test]
fn an_overflow_in_f32_is_reported() {
    let huge = points([0., 0., 1e30, 1e30, 0., 1e30, 1e30, 0.]);
    let mut events = Vec::new();
    assert_eq!(textbook::run::<f32>(huge, EPSILON, &mut events), None);
    assert!(matches!(events[..], [Event::Overflow("d")]), "{events:?}");
    let crossing = (Position::Crossing, Intersection::Point(DVec2::splat(5e29)));
    assert_eq!(textbook::run::<f64>(huge, EPSILON, &mut ()), Some(crossing));
}

#[test]
fn read_as_decimals_a_scene_keeps_its_position_when_the_point_is_moved() {
    let random = &mut Rng::with_seed(0);
    let mut binary_differs = 0;
    for _ in 0..600 {
        let whole = [(); 8].map(|()| f64::from(random.i32(-3..=3) + 10));
        let exponent = random.choice([-90, -7, -2, -1, 25]).unwrap();
        let moved = points(whole.map(|x| format!("{x}e{exponent}").parse().unwrap()));
        let expected = segments::run(points(whole), Radix::Binary, &mut ()).0;
        assert_eq!(segments::run(moved, Radix::Decimal, &mut ()).0, expected, "{moved:?}");
        binary_differs += u32::from(segments::run(moved, Radix::Binary, &mut ()).0 != expected);
    }
    assert!(binary_differs > 10, "{binary_differs}");
}

#[test]
fn a_decimal_crossing_is_the_decimal_point() {
    let found =
        segments::run(points([-0.1, 0.3, 0.7, 0.3, 0.1, 0.1, 0.3, 0.5]), Radix::Decimal, &mut ());
    assert_eq!(found, (Position::Crossing, Intersection::Point(dvec2(0.2, 0.3))));
}
