//! The legs of a wedged ball end, and those of a ball that can get out do not end early.

use std::f64::consts::{PI, TAU};

use geostep::geometry::{Ball, DVec3, Leg, Tree, dvec3};

use crate::{
    random::cases,
    shapes::{Frame, Triangle},
};

const RADIUS: f64 = 0.5;

/// A wall along the x axis and `distance` from it, which faces it from this angle about it.
fn wall(angle: f64, distance: f64) -> Triangle {
    let n = dvec3(0.0, angle.sin(), angle.cos());
    let (middle, across) = (-distance * n, n.cross(DVec3::X));
    [-40.0 * (DVec3::X + across), 40.0 * (DVec3::X - across), 40.0 * across].map(|p| middle + p)
}

fn legs(frame: Frame, walls: &[Triangle], v: DVec3, damping: f64) -> Vec<Leg> {
    let tree = Tree::new(frame.mesh(walls, false));
    let ball = frame.ball(Ball::new(DVec3::ZERO, v, RADIUS));
    let legs: Vec<_> = tree.bounce(ball, damping).take(20_000).collect();
    assert!(legs.len() < 20_000, "the legs do not end");
    legs
}

#[test]
fn a_corridor_that_is_no_wider_than_the_ball_wedges_it_at_the_second_hit() {
    cases(100, |random| {
        let half_width = RADIUS - random.pick(&[-1e-12, 0.0, 1e-7, 0.1]);
        let v = dvec3(8.0, random.between(-1.0, 1.0), random.magnitude(-3, 1));
        let walls = [wall(0.0, half_width), wall(PI, half_width)];
        let legs = legs(Frame::random(random), &walls, v, random.pick(&[1.0, 0.5]));
        assert_eq!(legs.iter().map(|leg| leg.wedged).collect::<Vec<_>>(), [false, true]);
    });
}

#[test]
fn a_floor_does_not_hide_that_the_walls_wedge_the_ball() {
    let walls = [0.0, PI, PI / 2.0].map(|angle| wall(angle, RADIUS));
    let legs = legs(Frame::PLAIN, &walls, dvec3(8.0, -3.0, 0.01), 1.0);
    assert!(legs.len() < 20 && legs.last().unwrap().wedged, "{legs:?}");
}

#[test]
fn a_tube_with_no_opposite_walls_wedges_the_ball() {
    cases(30, |random| {
        let sides = random.pick(&[3, 5]);
        let angle = |side| f64::from(side) * TAU / f64::from(sides) + random.between(-0.2, 0.2);
        let walls: Vec<_> = (0..sides).map(angle).map(|angle| wall(angle, RADIUS)).collect();
        let legs = legs(Frame::random(random), &walls, random.point(3.0), 1.0);
        assert!(legs.last().unwrap().wedged);
    });
}

#[test]
fn a_corridor_with_a_little_room_lets_the_ball_through() {
    let walls = [0.0, PI].map(|angle| wall(angle, RADIUS + 1e-4));
    let legs = legs(Frame::PLAIN, &walls, dvec3(8.0, 0.0, 0.1), 1.0);
    let last = legs.last().unwrap();
    assert!(legs.len() > 400 && !last.wedged && (last.end().x - 8.0).abs() < 1e-9, "{last:?}");
}

#[test]
fn a_ball_turns_round_in_a_sharp_groove() {
    for degrees in [90.0, 10.0, 1.0, 0.13_f64] {
        let half = degrees.to_radians() / 2.0;
        let walls = [half, PI - half].map(|angle| wall(angle, RADIUS));
        let legs = legs(Frame::PLAIN, &walls, dvec3(1.0, -1.0, 0.7), 1.0);
        let last = legs.last().unwrap();
        assert!(!last.wedged && !last.sweep.hit() && last.end().y > 0.0, "{degrees}°: {last:?}");
    }
}
