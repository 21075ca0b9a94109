//! The sweep against the oracle, however the scene is turned, scaled and listed.

use geostep::geometry::{Ball, DVec3, Sweep};

use crate::{
    oracle::{self, Answer},
    random::{Random, cases},
    shapes::{self, Frame, Triangle},
};

fn agrees(found: &Sweep, expected: &Answer, ball: Ball, frame: Frame) -> Result<(), &'static str> {
    let require = |holds: bool, what| holds.then_some(()).ok_or(what);
    require(found.hit() == (expected.alpha < 1.0), "hit")?;
    require((found.alpha - expected.alpha).abs() < 1e-9, "alpha")?;
    require(found.started_overlapping == expected.overlapping, "overlap")?;
    require(found.contact_normal.is_some() == found.hit(), "contact normal")?;
    require(found.surface_normal.is_some() == found.hit(), "surface normal")?;
    let Some(normal) = found.contact_normal else { return Ok(()) };
    require(normal.is_normalized(), "length of the normal")?;
    require(normal.dot(frame.turn * (ball.p1 - ball.p0)) < 0.0, "closing in")?;

    let known =
        |p: DVec3| expected.points.iter().any(|&q| frame.point(q).distance(p) < 1e-7 * frame.scale);
    require(found.contacts.iter().all(|contact| known(contact.point)), "contact point")?;
    // A sunk ball has seams inside it, which the oracle lists and the sweep drops.
    if expected.overlapping && expected.points.len() > 1 {
        return Ok(());
    }
    require(found.contacts.len() == expected.points.len(), "number of contacts")?;
    let centre = ball.centre(expected.alpha);
    let sum: DVec3 = expected.points.iter().map(|&p| (centre - p).normalize()).sum();
    require(normal.distance(frame.turn * sum.normalize()) < 1e-6, "direction of the normal")
}

/// Checks `count` scenes, and that enough of them were hits, misses and overlaps to mean anything.
fn hold_against_oracle(count: u64, two_sided: bool, frame: fn(&mut Random) -> Frame) {
    let (mut hits, mut misses, mut sunk) = (0, 0, 0);
    cases(count, |random| {
        let (triangles, ball) = shapes::scene(random);
        let Some(expected) = oracle::sweep(&triangles, two_sided, ball) else { return };
        *(if expected.alpha < 1.0 { &mut hits } else { &mut misses }) += 1;
        sunk += u64::from(expected.overlapping);
        for _ in 0..3 {
            let frame = frame(random);
            let found =
                frame.mesh(&reordered(&triangles, random), two_sided).sweep(frame.ball(ball));
            if let Err(what) = agrees(&found, &expected, ball, frame) {
                panic!("wrong {what}\n{ball:?}\n{triangles:?}\n{frame:?}\n{found:?}\n{expected:?}");
            }
        }
    });
    assert!(hits > count / 4 && misses > count / 4 && sunk > count / 10, "{hits} {misses} {sunk}");
}

fn reordered(triangles: &[Triangle], random: &mut Random) -> Vec<Triangle> {
    let mut triangles = triangles.to_vec();
    random.shuffle(&mut triangles);
    for corners in &mut triangles {
        corners.rotate_left(random.below(3));
    }
    triangles
}

#[test]
fn one_sided_triangles_in_any_order() {
    hold_against_oracle(1000, false, |_| Frame::PLAIN);
}

#[test]
fn two_sided_triangles_in_any_order() {
    hold_against_oracle(600, true, |_| Frame::PLAIN);
}

#[test]
fn one_sided_triangles_turned_and_scaled() {
    hold_against_oracle(1000, false, Frame::random);
}

#[test]
fn two_sided_triangles_turned_and_scaled() {
    hold_against_oracle(600, true, Frame::random);
}

#[test]
fn scales_at_the_limits() {
    hold_against_oracle(400, false, |random| Frame {
        scale: random.pick(&[1e-97, 1e-80, 1e-50, 1e15, 1e28]),
        ..Frame::random(random)
    });
}

#[test]
fn two_sided_by_the_flag_or_written_out_is_the_same() {
    cases(300, |random| {
        let (triangles, ball) = shapes::scene(random);
        let both = [triangles.clone(), shapes::flipped(&triangles)].concat();
        let mut written_out = shapes::mesh(&both, false).sweep(ball);
        // A back that is written out has a number of its own.
        written_out.contacts.iter_mut().for_each(|contact| contact.triangle %= triangles.len());
        assert_eq!(written_out, shapes::mesh(&triangles, true).sweep(ball));
    });
}
