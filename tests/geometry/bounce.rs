//! Bouncing feeds each answer into the next question, so any slip adds up.

use geostep::geometry::{Ball, DVec3, Leg, Tree, dvec3};

use crate::{
    random::cases,
    shapes::{self, Frame},
};

/// Follows one long path through `legs` bounces in the cube, and returns the leg after them.
fn rattle(frame: Frame, two_sided: bool, ball: Ball, legs: usize) -> Leg {
    let tree = Tree::new(frame.mesh(&shapes::flipped(&shapes::cube()), two_sided));
    let room = 1.0 - ball.radius;
    let mut bounces = tree.bounce(frame.ball(ball), 1.0);
    let mut standing = 0;
    for index in 0..legs {
        let leg = bounces.next().expect("the path goes on");
        let end = frame.turn.inverse() * (leg.end() / frame.scale - frame.shift);
        let from_middle = (end - 1.0).abs().max_element();
        assert!((from_middle - room).abs() < 1e-8, "leg {index} ends at {end}: {leg:?}");
        assert!(!leg.sweep.started_overlapping && !leg.wedged, "leg {index}: {leg:?}");

        // A corner turns the ball back with one bounce for each of its three walls at most.
        let is_standing = leg.end().distance(leg.ball.p0) < 4e-9 * frame.scale;
        standing = if is_standing { standing + 1 } else { 0 };
        assert!(standing <= 3, "stuck at leg {index}: {leg:?}");
    }
    bounces.next().expect("the path goes on")
}

#[test]
fn a_ball_stays_in_a_tilted_box_for_100_000_bounces() {
    cases(1, |random| {
        let (p0, r) = (1.0 + random.point(0.4), random.magnitude(-3, 0) / 2.0);
        let (frame, v) = (Frame::random(random), 400_000.0 * random.point(1.0).normalize());
        let last = rattle(frame, random.coin(), Ball::new(p0, p0 + v, r), 100_000);

        // Each coordinate folds back and forth between its two walls, on its own.
        let left = last.ball.p0.distance(last.ball.p1) / frame.scale;
        let (straight, room) = (p0 + v - left * v.normalize(), 2.0 - 2.0 * r);
        let folded = straight.map(|x| 2.0 - r - ((x - r).rem_euclid(2.0 * room) - room).abs());
        assert!(last.ball.p0.distance(frame.point(folded)) < 1e-5 * frame.scale, "{last:?}");
    });
}

#[test]
fn a_ball_aimed_at_corners_and_seams_stays_in_the_box() {
    cases(60, |random| {
        let aim = random.lattice_point(2);
        let v = 400.0 * aim.normalize_or(DVec3::X);
        let ball = Ball::new(DVec3::ONE, 1.0 + v, random.pick(&[0.5, 0.25, 1e-3]));
        let frame = if random.coin() { Frame::PLAIN } else { Frame::random(random) };
        rattle(frame, random.coin(), ball, 100);
    });
}

#[test]
fn one_long_path_is_used_up_inside_the_box() {
    cases(10, |random| {
        let frame = Frame::random(random);
        let tree = Tree::new(frame.mesh(&shapes::flipped(&shapes::cube()), false));
        let v = random.point(500.0);
        let legs = tree.bounce(frame.ball(Ball::new(DVec3::ONE, 1.0 + v, 0.5)), 1.0);
        let last = legs.take(2000).last().unwrap();

        // Between walls 1 apart, each coordinate folds back and forth on its own.
        let folded = (0.5 + v).map(|x| 1.5 - (x.rem_euclid(2.0) - 1.0).abs());
        assert!(!last.sweep.hit(), "{last:?}");
        assert!(last.end().distance(frame.point(folded)) < 1e-6 * frame.scale, "{last:?}");
    });
}

#[test]
fn the_rest_of_the_path_is_mirrored_and_damped() {
    let tree = Tree::new(shapes::mesh(&shapes::floor([4, 4], |p| p), false));
    let ball = Ball::new(dvec3(-2.0, 3.0, 0.0), dvec3(2.0, -1.0, 0.0), 1.0);
    let ends = |damping| tree.bounce(ball, damping).map(|leg| leg.end()).collect::<Vec<_>>();
    assert_eq!(ends(1.0), [dvec3(0.0, 1.0, 0.0), dvec3(2.0, 3.0, 0.0)]);
    assert_eq!(ends(0.5), [dvec3(0.0, 1.0, 0.0), dvec3(1.0, 2.0, 0.0)]);
    assert_eq!(ends(0.0), [dvec3(0.0, 1.0, 0.0); 2]);
}
