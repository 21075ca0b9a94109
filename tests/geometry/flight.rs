//! Frames under gravity: what school physics says, and what must never happen.

use geostep::geometry::{Body, DVec3, Physics, Tree, dvec3};

use crate::{
    random::{Random, cases},
    shapes::{Triangle, floor, mesh},
    worlds::{World, strips},
};

fn physics(restitution: f64, friction: f64) -> Physics {
    let mut physics = Physics::default();
    (physics.restitution, physics.friction) = (restitution, friction);
    physics
}

fn fly(triangles: &[Triangle], mut body: Body, physics: Physics, frames: usize) -> Vec<Body> {
    let tree = Tree::new(mesh(triangles, false));
    let frame = |_| {
        tree.advance(&mut body, physics);
        body
    };
    (0..frames).map(frame).collect()
}

/// The height of the ball's underside at the top of each bounce.
fn peaks(restitution: f64, frames: usize) -> Vec<f64> {
    let dropped = Body::new(dvec3(0.0, 4.5, 0.0), DVec3::ZERO, 0.5);
    let path = fly(&floor([1, 1], |p| p), dropped, physics(restitution, 0.0), frames);
    let heights: Vec<_> = path.iter().map(|body| body.centre.y - 0.5).collect();
    heights.windows(3).filter(|it| it[0] < it[1] && it[1] >= it[2]).map(|it| it[1]).collect()
}

#[test]
fn a_bounce_keeps_the_square_of_the_restitution_of_its_height_and_then_dies() {
    let peaks = peaks(0.5, 3600);
    assert!((peaks[0] - 1.0).abs() < 0.06 && (peaks[1] - 0.25).abs() < 0.04, "{peaks:?}");
    assert!(peaks.len() < 7, "{peaks:?}");
}

#[test]
fn a_perfect_bounce_never_gets_higher_and_loses_only_about_a_frame_of_its_fall() {
    let peaks = peaks(1.0, 3600);
    assert!(peaks.len() > 30 && peaks[0] <= 4.0, "{peaks:?}");
    let frame_of_fall = (2.0 * 9.81 * 4.0_f64).sqrt() / 60.0;
    assert!(peaks.windows(2).all(|it| (-1.25 * frame_of_fall..0.0001).contains(&(it[1] - it[0]))));
}

#[test]
fn without_friction_a_ball_stops_rocking_in_any_groove_and_keeps_its_speed_along_it() {
    cases(40, |random| {
        let slope = random.magnitude(-1, 1);
        let groove = strips(&[(-9.0, 9.0 * slope), (0.0, 0.0), (9.0, 9.0 * slope)]);
        let lowest = 0.5 * slope.hypot(1.0);
        let start = dvec3(random.between(0.0, 0.1), lowest + 0.1 * slope + 0.1, -3.0);
        let dropped = Body::new(start, 0.3 * DVec3::Z, 0.5);
        let last = fly(&groove, dropped, physics(random.pick(&[0.0, 0.5]), 0.0), 1200)[1199];
        assert!(last.centre.distance(dvec3(0.0, lowest, 3.0)) < 1e-7, "{slope}: {last:?}");
        assert!(last.velocity.distance(0.3 * DVec3::Z) < 1e-9, "{slope}: {last:?}");
    });
}

#[test]
fn friction_stops_a_ball_where_the_textbook_says() {
    let putt = Body::new(dvec3(-4.0, 0.5, 0.0), dvec3(5.0, 0.0, 0.0), 0.5);
    let last = fly(&floor([9, 1], |p| p), putt, physics(0.5, 0.2), 200)[199];
    assert_eq!(last.velocity, DVec3::ZERO);
    assert!((last.centre.x + 4.0 - 25.0 / (2.0 * 0.2 * 9.81)).abs() < 0.05, "{last:?}");
}

#[test]
fn friction_holds_a_ball_on_a_slope_up_to_its_own_steepness() {
    let ramp = strips(&[(-40.0, 30.0), (40.0, -30.0)]);
    let placed = Body::new(dvec3(0.6, 0.8, 0.0), DVec3::ZERO, 1.0);
    assert_eq!(fly(&ramp, placed, physics(0.5, 0.76), 60)[59], placed);
    let speed = fly(&ramp, placed, physics(0.5, 0.5), 60)[59].velocity.length();
    assert!((speed - 9.81 * (0.6 - 0.5 * 0.8)).abs() < 1e-9, "{speed}");
}

#[test]
fn a_ball_rattles_along_a_gap_that_is_hardly_wider_than_itself() {
    let gap = strips(&[(-0.500_001, 9.0), (-0.500_001, 0.0), (0.500_001, 0.0), (0.500_001, 9.0)]);
    let thrown = Body::new(dvec3(0.0, 0.5, -3.0), dvec3(5.0, 0.0, 6.0), 0.5);
    let last = fly(&gap, thrown, physics(1.0, 0.0), 60)[59];
    assert!((last.centre.z - 3.0).abs() < 1e-6, "{last:?}");
}

/// As a height. The velocity is that between two frames, with which free fall keeps it exactly.
fn energy(body: Body, physics: Physics) -> f64 {
    let velocity = body.velocity + physics.gravity / physics.rate / 2.0;
    body.centre.y + velocity.length_squared() / (2.0 * 9.81)
}

fn thrown(world: &World, random: &mut Random) -> Body {
    let speed = random.pick(&[0.0, 3.0, 10.0]);
    Body::new(world.start, random.point(speed), world.radius)
}

#[test]
fn a_ball_never_ends_a_frame_inside_leaves_the_room_or_gains_energy() {
    cases(80, |random| {
        let world = World::random(random);
        let physics = physics(random.pick(&[0.0, 0.5, 0.9, 1.0]), random.pick(&[0.0, 0.0, 0.1]));
        let mut body = thrown(&world, random);
        body.velocity *= random.pick(&[1.0, 1.0, 100.0]);
        let first = energy(body, physics) - world.start.y;
        let mut least = f64::INFINITY;
        for frame in 0..300 {
            least = least.min(energy(body, physics));
            let start = body.centre;
            let legs = world.tree.advance(&mut body, physics);
            assert!(
                world.is_free(start, body.centre) && world.holds(body.centre),
                "{frame}: {legs:#?}"
            );
            let gain = energy(body, physics) - least;
            assert!(gain < 0.003 + 1e-5 * first + 20.0 * world.rounding(), "{frame}: {gain}");
            (body.centre, body.velocity) = (world.stored(body.centre), world.stored(body.velocity));
        }
    });
}

#[test]
fn a_ball_comes_to_rest_and_then_does_not_stir() {
    cases(60, |random| {
        let world = World::random(random);
        let physics = physics(random.pick(&[0.0, 0.5, 0.8, 0.9]), random.pick(&[0.2, 0.5]));
        let mut body = thrown(&world, random);
        let mut frames = (0..).map(|_| {
            world.tree.advance(&mut body, physics);
            (body.centre, body.velocity) = (world.stored(body.centre), world.stored(body.velocity));
            body
        });
        let mut last = frames.next().unwrap();
        let resting =
            frames.by_ref().take(6000).find(|&now| now == std::mem::replace(&mut last, now));
        let Some(resting) = resting else {
            // On a slope that friction only just fails to hold, the way down takes longer.
            let keeps_on = |it: Body| it.velocity.y < 0.0 && it.velocity.dot(last.velocity) > 0.0;
            let next: Vec<_> = frames.take(10).collect();
            // And a place of rest that f32 cannot hold may be stored as either of its neighbours.
            let flickers = |it: &Body| it.centre.distance(last.centre) < world.rounding();
            let is_calm = next.iter().copied().all(keeps_on) || next.iter().all(flickers);
            return assert!(is_calm, "{next:?}");
        };
        assert!(resting.velocity.length() <= 100.0 * world.rounding(), "{resting:?}");
        assert!(world.gap(resting.centre).abs() <= 1e-8 + world.rounding(), "{resting:?}");
    });
}
