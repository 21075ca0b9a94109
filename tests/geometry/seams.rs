//! Rounding must neither stop a rolling ball nor let one through.

use geostep::geometry::{Ball, DVec3, Tree, dvec3};

use crate::{
    oracle,
    random::{Random, cases},
    shapes::{self, Frame},
};

/// Over the floor: anywhere, or right on a seam or a vertex.
fn spot(random: &mut Random, most: i32) -> DVec3 {
    let p = match random.below(3) {
        0 => random.lattice_point(most),
        1 => random.lattice_point(2 * most) / 2.0,
        _ => random.point(most.into()),
    };
    p.with_y(0.0)
}

fn rolls_freely(tree: &Tree, ball: Ball) {
    let sweep = tree.sweep(ball);
    assert!(!sweep.hit() && !sweep.started_overlapping, "{ball:?}\n{sweep:?}");
}

#[test]
fn a_ball_rolls_over_a_tilted_floor() {
    cases(200, |random| {
        let (frame, jitter) = (Frame::random(random), random.pick(&[0.0, 0.24]));
        let floor = shapes::floor([3, 3], |p| p + random.point(jitter).with_y(0.0));
        let tree = Tree::new(frame.mesh(&floor, random.coin()));
        for _ in 0..10 {
            let r = random.magnitude(-3, 1);
            let [p0, p1] = [(); 2].map(|()| spot(random, 4).with_y(r));
            rolls_freely(&tree, frame.ball(Ball::new(p0, p1, r)));
        }
    });
}

#[test]
fn a_ball_rolls_a_long_way_over_narrow_strips_far_from_the_origin() {
    cases(40, |random| {
        let frame =
            Frame { shift: random.point(1.0) * random.magnitude(0, 7), ..Frame::random(random) };
        let squeeze = dvec3(random.magnitude(-3, 0), 1.0, 1.0);
        let floor = shapes::floor([100, 1], |p| p * squeeze);
        let tree = Tree::new(frame.mesh(&floor, random.coin()));
        for _ in 0..3 {
            let r = random.magnitude(-3, 0);
            let [p0, p1] = [-99.0, 99.0].map(|x| dvec3(x, r, random.between(-1.0, 1.0)) * squeeze);
            rolls_freely(&tree, frame.ball(Ball::new(p0, p1, r)));
        }
    });
}

#[test]
fn a_ball_that_has_landed_can_roll_on_and_cannot_push_through() {
    cases(600, |random| {
        let (frame, r) = (Frame::random(random), random.magnitude(-2, 0));
        let tree = Tree::new(frame.mesh(&shapes::floor([2, 2], |p| p), random.coin()));
        let drop = frame.ball(Ball::new(spot(random, 2).with_y(3.0), spot(random, 2), r));
        let rest = drop.centre(tree.sweep(drop).alpha);
        let toward = |v: DVec3| Ball::new(rest, rest + frame.scale * (frame.turn * v), drop.radius);
        rolls_freely(&tree, toward(spot(random, 2)));
        let pushed = tree.sweep(toward(spot(random, 1).with_y(-1.0)));
        assert!(pushed.alpha < 1e-12 && pushed.contacts.len() == 1, "{pushed:?}");
    });
}

#[test]
fn a_ball_dropped_on_a_seam_or_a_hair_beside_it_has_one_contact() {
    cases(1500, |random| {
        let (frame, r) = (Frame::random(random), random.magnitude(-3, 1));
        let target = spot(random, 1) + random.point(1.0).with_y(0.0) * random.magnitude(-17, -2);
        let v = random.point(2.0).with_y(-random.magnitude(-2, 1));
        let ball = Ball::new(target.with_y(r) - v, target.with_y(r) + v, r);
        let sweep =
            frame.mesh(&shapes::floor([2, 2], |p| p), random.coin()).sweep(frame.ball(ball));
        assert!((sweep.alpha - 0.5).abs() < 1e-9 && sweep.contacts.len() == 1, "{sweep:?}");
        assert!(sweep.contact_normal.unwrap().distance(frame.turn * DVec3::Y) < 1e-9, "{sweep:?}");
    });
}

#[test]
fn no_shallow_path_slips_through_a_seam_or_a_slight_crease() {
    let mut hits = 0;
    cases(600, |random| {
        let crease = if random.coin() { 0.0 } else { random.magnitude(-13, -1) };
        let floor = shapes::floor([2, 2], |p| p.with_y(-crease * random.between(0.0, 1.0)));
        let (frame, r) = (Frame::random(random), random.magnitude(-3, 1));
        let mesh = frame.mesh(&floor, random.coin());

        // The path comes down to the floor's level near a seam, at a slope as low as 1e-12.
        let target = spot(random, 1) + random.point(1.0) * random.magnitude(-12, -3);
        let v = spot(random, 1).with_y(-random.magnitude(-12, -1));
        let p0 = target.with_y(r) - random.pick(&[0.0, 0.3, 0.9]) * v;
        let ball = Ball::new(p0, target.with_y(r) + 0.9 * v, r);

        let sweep = mesh.sweep(frame.ball(ball));
        let end = ball.centre(sweep.alpha);
        let depth = r - oracle::clearance(&floor, Ball::new(p0, end, r));
        assert!(depth < 4e-9 * r + 1e-12, "sank {depth:e}\n{ball:?}\n{sweep:?}");
        let touches = floor.iter().any(|&corners| oracle::distance(end, corners) < r + 1e-12);
        assert!(touches || !sweep.hit(), "stopped in the air\n{ball:?}\n{sweep:?}");
        hits += u32::from(sweep.hit());
    });
    assert!(hits > 200, "{hits}");
}

#[test]
fn no_ball_slips_through_a_fan_of_slivers() {
    cases(400, |random| {
        let (width, r) = (random.magnitude(-16, -2), random.magnitude(-6, 0));
        let rim = [-3.0, -width, 0.0, width, 2.0 * width, 3.0].map(|x| dvec3(x, 0.0, 3.0));
        let fan: Vec<_> = rim.windows(2).map(|ends| [-3.0 * DVec3::Z, ends[0], ends[1]]).collect();
        let target = dvec3(width * random.between(-1.0, 2.0), r, random.between(-2.0, 2.0));
        let v = random.point(1.0).with_y(-random.magnitude(-2, 1));
        let frame = Frame::random(random);
        let sweep = frame.mesh(&fan, false).sweep(frame.ball(Ball::new(target - v, target + v, r)));
        assert!((sweep.alpha - 0.5).abs() < 1e-6, "{width:e} {r:e}\n{sweep:?}");
    });
}
