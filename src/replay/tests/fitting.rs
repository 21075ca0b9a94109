//! Logs in an engine's own coordinates, against the level as its exporter writes it.

use super::*;
use crate::replay::placement::Axis;

fn placed(world: &World, centres: &[DVec3], placement: Placement) -> Replay {
    let log = written(centres, |_, [x, y, z]| format!("({x}, {y}, {z})"));
    run(world, log.as_bytes(), None, &[], placement).unwrap()
}

/// The room, moved so that its middle is at the origin and a mirrored ball still has a floor.
fn centred(scale: f64) -> World {
    let surface = world().surface;
    let vertices = surface.vertices().iter().map(|&p| (p - MIDDLE) * scale).collect();
    let surface = Surface::new(vertices, surface.triangles().to_vec(), false).unwrap();
    World { surface, radius: RADIUS * scale, tolerance: RADIUS * scale / 100.0 }
}

/// What an engine logs for a centre.
type Logged = fn(DVec3) -> DVec3;

const MIDDLE: DVec3 = dvec3(OFFSET.x + 5.0, OFFSET.y, OFFSET.z + 5.0);

#[test]
fn each_engine_s_change_is_named_and_then_gives_a_clean_bill() {
    let game: Vec<_> = sound_game(3000).into_iter().map(|p| p - MIDDLE).collect();
    let feet = Placement { offset: RADIUS * DVec3::Y, ..Placement::NONE };
    let unity = Placement { mirror: Some(Axis::X), ..Placement::NONE };
    let unreal = Placement { swap_yz: true, scale: 0.01, ..Placement::NONE };
    let engines: [(Placement, Logged); 7] = [
        (feet, |p| p - RADIUS * DVec3::Y),
        (Placement { offset: -0.5 * DVec3::Y, ..feet }, |p| p + 0.5 * DVec3::Y),
        (unity, |p| dvec3(-p.x, p.y, p.z)),
        (Placement { offset: feet.offset, ..unity }, |p| dvec3(-p.x, p.y - RADIUS, p.z)),
        (unreal, |p| 100.0 * dvec3(p.x, p.z, p.y)),
        (Placement { offset: -0.5 * DVec3::Y, ..unreal }, |p| 100.0 * dvec3(p.x, p.z, p.y + 0.5)),
        (Placement { swap_yz: true, mirror: Some(Axis::Z), ..Placement::NONE }, |p| {
            dvec3(p.x, -p.z, p.y)
        }),
    ];
    let world = centred(1.0);
    for (placement, logged) in engines {
        let log: Vec<_> = game.iter().copied().map(logged).collect();
        let flags = placement.flags().join(" ");
        let misfit = placed(&world, &log, Placement::NONE).misfit.expect(&flags);
        assert!(misfit.message.ends_with(&format!("--radius 0.4 {flags}")), "{flags}: {misfit}");
        let replay = placed(&world, &log, placement);
        assert_eq!((replay.misfit, replay.findings), (None, vec![]), "{flags}");
    }
    let misfit = placed(&centred(100.0), &game, Placement::NONE).misfit.unwrap();
    assert!(misfit.message.ends_with("--radius 40 --scale 100"), "{misfit}");
    let in_centimetres: Vec<_> = game.iter().map(|&p| 100.0 * p).collect();
    let misfit =
        placed(&World { radius: 40.0, ..world }, &in_centimetres, Placement::NONE).misfit.unwrap();
    assert!(misfit.message.ends_with("--radius 0.4 --scale 0.01"), "{misfit}");
}

/// What engines log for a centre, in place of the centre itself.
const MISFITS: [(&str, Logged); 7] = [
    ("feet", |p| p - RADIUS * DVec3::Y),
    ("capsule", |p| p + 0.5 * DVec3::Y),
    ("Unity", |p| dvec3(-p.x, p.y, p.z)),
    ("Unity's feet", |p| dvec3(-p.x, p.y - RADIUS, p.z)),
    ("Unreal", |p| 100.0 * dvec3(p.x, p.z, p.y)),
    ("Unreal's capsule", |p| 100.0 * dvec3(p.x, p.z, p.y + 0.5)),
    ("z up", |p| dvec3(p.x, -p.z, p.y)),
];

/// Logs stretches of a game in each engine's way, every other one with a fall through the floor at
/// its end, and lists those that get neither a question nor the verdict of their true centres.
fn wrong_verdicts(world: &World, game: &[DVec3], cases: usize) -> Vec<String> {
    let (mut rng, mut wrong) = (Rng::with_seed(5), Vec::new());
    let verdict = |replay: &Replay| {
        let worst = replay.findings.get(replay.most_serious()).filter(|it| it.kind.rank() < 2);
        worst.map(|it| (it.first.line, it.kind))
    };
    for case in 0..cases {
        let start = rng.usize(..game.len() - 20);
        let mut centres = game[start..game.len().min(start + rng.usize(20..400))].to_vec();
        // A ball that never lands does not show where its floor is.
        let lands =
            |p: &DVec3| !world.surface.tree.overlaps(*p - 0.1 * DVec3::Y, RADIUS).is_empty();
        if !centres[1..].windows(3).any(|it| lands(&it[1]) && it[0].y.min(it[2].y) >= it[1].y) {
            continue;
        }
        let last = centres[centres.len() - 1];
        let fall = (1..rng.u32(20..200)).map(|t| last - 0.0014 * f64::from(t * t) * DVec3::Y);
        centres.extend(fall.filter(|_| case % 2 == 1));
        let right = placed(world, &centres, Placement::NONE);
        assert_eq!(right.misfit, None, "{start}");
        for (engine, logged) in MISFITS {
            let log: Vec<_> = centres.iter().copied().map(logged).collect();
            let replay = placed(world, &log, Placement::NONE);
            if replay.misfit.is_none() && verdict(&replay) != verdict(&right) {
                let (found, right) = (verdict(&replay), verdict(&right));
                wrong.push(format!("{engine}, {start}+{}: {found:?} for {right:?}", centres.len()));
            }
        }
    }
    wrong
}

#[test]
fn a_log_in_other_coordinates_gets_a_question_or_the_right_verdict() {
    let game: Vec<_> = sound_game(3000).into_iter().map(|p| p - MIDDLE).collect();
    assert_eq!(wrong_verdicts(&centred(1.0), &game, 20), [""; 0]);
}

#[test]
fn a_log_that_fits_is_not_stopped_however_its_game_ends() {
    let (world, game, mut rng) = (centred(1.0), sound_game(6000), Rng::with_seed(4));
    for case in 0..60 {
        let start = rng.usize(..5000);
        let mut log: Vec<_> =
            game[start..start + rng.usize(10..900)].iter().map(|&p| p - MIDDLE).collect();
        let (last, heading) =
            (log[log.len() - 1], dvec3(rng.f64() - 0.5, 0.0, rng.f64() - 0.5) / 4.0);
        let gravity = [0.0, 0.0014][case % 2] * DVec3::NEG_Y;
        log.extend(
            (1..rng.u32(1..600)).map(f64::from).map(|t| last + heading * t + gravity * t * t),
        );
        assert_eq!(placed(&world, &log, Placement::NONE).misfit, None, "case {case}");
    }
}

#[test]
fn a_walk_through_a_post_is_not_blamed_on_a_mirror() {
    let at = |t: f64| dvec3(-1.5, RADIUS, -1.0 + 0.05 * t);
    let log: Vec<_> = (0..90).map(f64::from).map(at).collect();
    let misfit = placed(&centred(1.0), &log, Placement::NONE).misfit.unwrap();
    assert!(misfit.message.contains("may be your game's fault"), "{misfit}");
}

#[test]
fn a_log_that_the_level_never_holds_gets_a_question() {
    let world = centred(1.0);
    let asked = |at: fn(f64) -> DVec3| {
        let log: Vec<_> = (0..200).map(f64::from).map(at).collect();
        placed(&world, &log, Placement::NONE).misfit.unwrap().message
    };
    assert!(asked(|t| dvec3(30.0 + 0.02 * t, 7.0, 40.0)).contains("never touches"));
    assert!(asked(|t| dvec3(30.0, 7.0 - 0.0014 * t * t, 40.0)).contains("never touches"));
    assert!(
        asked(|t| dvec3(0.01 * t, 2.0 * (0.1 * t).sin() - 1.0, -3.0)).contains("never stopped")
    );
}

#[test]
fn a_plain_drop_through_the_floor_is_not_taken_for_a_run_along_it() {
    let world = centred(1.0);
    for (z, speed, frames) in
        [(0.0, 0.0, 60), (RADIUS, 0.0, 60), (1.0, 0.02, 90), (0.0, 0.02, 3000)]
    {
        let at = |t: f64| dvec3(1.0 + speed * t, 3.0 - 0.0014 * t * t, z);
        let log: Vec<_> = (0..frames).map(f64::from).map(at).collect();
        let replay = placed(&world, &log, Placement::NONE);
        assert_eq!(
            (replay.misfit, replay.findings[0].kind),
            (None, FindingType::Sunk),
            "{z} {speed}"
        );
    }
}

#[test]
fn a_level_that_is_wound_the_other_way_is_named() {
    let mut world = world();
    let conventions = Conventions { clockwise: true, ..Conventions::default() };
    world.surface = world.surface.with_conventions(conventions).unwrap();
    let misfit = placed(&world, &sound_game(1000), Placement::NONE).misfit.unwrap();
    assert!(misfit.help.contains("--clockwise=false"), "{misfit}");
}
