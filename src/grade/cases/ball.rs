//! Balls thrown at random triangles, kept only where a nudge would change nothing that matters.

use fastrand::Rng;
use glam::DQuat;

use super::{Family, borderline, family, shrinkage};
use crate::{
    geometry::{Ball, DVec3, Feature, Mesh, dvec3, edge_test, triangle},
    grade::{
        Group, Topic,
        case::{Input, Shot, Triangle},
    },
};

/// What a throw is at, and what must come of it.
#[derive(Clone, Copy)]
struct Recipe {
    target: fn(&mut Rng, usize) -> Vec<Triangle>,
    wanted: fn(&Shot, &Mesh) -> bool,
}

const FACE: Recipe = single(|shot, mesh| matches!(winner(mesh, shot.ball), Some(Feature::Face(_))));
const EDGE: Recipe = single(|shot, mesh| matches!(winner(mesh, shot.ball), Some(Feature::Edge(_))));
const VERTEX: Recipe =
    single(|shot, mesh| matches!(winner(mesh, shot.ball), Some(Feature::Vertex(_))));

const FALLS_SHORT: Recipe = single(|shot, mesh| {
    let Ball { p0, p1, radius } = shot.ball;
    let further = Ball::new(p0, p1 + (p1 - p0), radius);
    misses(shot, mesh) && matches!(winner(mesh, further), Some(Feature::Face(_)))
});

const BESIDE: Recipe = single(|shot, mesh| {
    let height = |p: DVec3| (p - shot.triangles[0][0]).dot(mesh.faces()[0].n);
    height(shot.ball.p0) > shot.ball.radius && height(shot.ball.p1) < 0.0 && misses(shot, mesh)
});

/// It goes right through, so the plane is met inside the triangle whichever side is measured from.
const FROM_BEHIND: Recipe = single(|shot, mesh| {
    let Ball { p0, p1, radius } = shot.ball;
    let face = |mesh: &Mesh, ball| matches!(winner(mesh, ball), Some(Feature::Face(_)));
    face(mesh, Ball::new(p1, p0, radius)) && face(&flipped(shot), shot.ball)
});

/// It starts over the face, and rises.
const MOVING_AWAY: Recipe = single(|shot, mesh| {
    let Ball { p0, p1, radius } = shot.ball;
    let n = mesh.faces()[0].n;
    let dropped = Ball::new(p0, p0 - 99.0 * n, radius);
    (p1 - p0).dot(n) > 0.0 && matches!(winner(mesh, dropped), Some(Feature::Face(_)))
});

const RIM_FROM_BEHIND: Recipe =
    single(|shot, _| matches!(winner(&flipped(shot), shot.ball), Some(Feature::Edge(_))));

const PAST_THE_END: Recipe = single(|shot, mesh| {
    let on_line = |[a, b]: [DVec3; 2]| {
        edge_test(shot.ball, [a.lerp(b, -9.0), a.lerp(b, 9.0)], &[mesh.faces()[0].n]).is_ok()
    };
    misses(shot, mesh) && triangle::edges(shot.triangles[0]).into_iter().any(on_line)
});

/// The ball starts beside the triangle and within a radius of its plane, so the plane's t is negative.
const LOW: Recipe = single(|shot, mesh| {
    let height = (shot.ball.p0 - shot.triangles[0][0]).dot(mesh.faces()[0].n);
    (0.1..0.9).contains(&(height / shot.ball.radius)) && (EDGE.wanted)(shot, mesh)
});

const EARLIEST: Recipe = Recipe {
    target: |rng, index| (0..2 + index / 4).map(|_| any_triangle(rng, index)).collect(),
    wanted: |shot, _| {
        let alone = |&triangle: &Triangle| Shot { triangles: vec![triangle], ..*shot };
        shot.triangles.iter().map(alone).filter(|shot| shot.mesh().sweep(shot.ball).hit()).count()
            > 1
    },
};

const SOLID: Recipe = Recipe {
    target: tetrahedron,
    wanted: |shot, mesh| {
        matches!(winner(mesh, shot.ball), Some(Feature::Edge(_) | Feature::Vertex(_)))
    },
};

const fn single(wanted: fn(&Shot, &Mesh) -> bool) -> Recipe {
    Recipe { target: |rng, index| vec![any_triangle(rng, index)], wanted }
}

pub fn families(topic: Topic, group: Group) -> Vec<Family> {
    match group {
        Group::Own => Vec::new(),
        Group::Ordinary => ordinary(topic),
        Group::Degenerate => borderline::families(topic),
        Group::Hard => hard(topic),
    }
}

fn ordinary(topic: Topic) -> Vec<Family> {
    let all = [
        (Topic::Face, "face", 16, FACE, "The ball hits the flat part of the triangle."),
        (Topic::Face, "falls-short", 5, FALLS_SHORT, "The path ends before the ball gets there."),
        (Topic::Face, "beside", 8, BESIDE, "The ball goes through the plane, beside the triangle."),
        (
            Topic::Face,
            "from-behind",
            6,
            FROM_BEHIND,
            "The ball comes from behind. Back faces are ignored.",
        ),
        (
            Topic::Face,
            "moving-away",
            4,
            MOVING_AWAY,
            "The ball starts in front of the triangle, and moves away.",
        ),
        (Topic::Edge, "edge", 14, EDGE, "The ball hits an edge."),
        (
            Topic::Edge,
            "past-the-end",
            6,
            PAST_THE_END,
            "The ball meets an edge's line, beyond its end.",
        ),
        (
            Topic::Edge,
            "rim-from-behind",
            4,
            RIM_FROM_BEHIND,
            "The ball clips an edge from behind, which is ignored too.",
        ),
        (
            Topic::Edge,
            "low-edge",
            6,
            LOW,
            "The ball starts beside the triangle, lower than its radius, and hits an edge.",
        ),
        (Topic::Vertex, "vertex", 12, VERTEX, "The ball hits a vertex."),
        (
            Topic::Sweep,
            "earliest",
            10,
            EARLIEST,
            "Several triangles are in the way, and the earliest touch wins.",
        ),
        (
            Topic::Sweep,
            "solid",
            8,
            SOLID,
            "The ball hits an edge or vertex that several triangles hold.",
        ),
    ];
    let asked = all.into_iter().filter(|&(from, ..)| from <= topic);
    let make = |(_, name, count, recipe, about)| {
        family(name, count, about, move |rng, i| throw(rng, i, recipe).map(Input::Ball))
    };
    asked.map(make).collect()
}

fn hard(topic: Topic) -> Vec<Family> {
    // The kinds of hit that the task covers take turns.
    let kinds =
        [Topic::Face, Topic::Edge, Topic::Vertex].iter().filter(|&&from| from <= topic).count();
    let hit = move |rng: &mut Rng, i: usize| throw(rng, i, [FACE, EDGE, VERTEX][i % kinds]);
    let shrunk = |shot: Shot, by: f64| {
        let mut shot = shot.map(|p| p / by);
        shot.ball.radius /= by;
        Input::Ball(shot)
    };
    let mut families = vec![
        family("tiny", 12, "Everything is very small. Size must not matter.", move |rng, i| {
            Some(shrunk(hit(rng, i)?, shrinkage(i)))
        }),
        family("huge", 3, "Everything is very large. Size must not matter.", move |rng, i| {
            Some(shrunk(hit(rng, i)?, 0.5_f64.powi(30)))
        }),
        family("far-away", 6, "Everything is far from the origin.", move |rng, i| {
            let offset = grid(rng, 4) * 1e5;
            Some(Input::Ball(hit(rng, i)?.map(|p| p + offset)))
        }),
        family("bullet", 6, "The path is many thousands of radii long.", move |rng, i| {
            let mut shot = hit(rng, i)?;
            let reach = (shot.ball.p1 - shot.ball.p0) * 1000.0;
            (shot.ball.p0, shot.ball.p1) = (shot.ball.p0 - reach, shot.ball.p1 + reach);
            is_steady(&shot, &shot.mesh(), 1.0).then_some(Input::Ball(shot))
        }),
    ];
    families.extend(borderline::rounded(topic));
    families
}

/// A turn about a random axis, after which no coordinate is exact any more.
pub fn tilt(rng: &mut Rng) -> DQuat {
    let axis = grid(rng, 20) + 0.5;
    DQuat::from_xyzw(axis.x, axis.y, axis.z, 30.0).normalize()
}

pub fn grid(rng: &mut Rng, reach: i32) -> DVec3 {
    DVec3::from_array(std::array::from_fn(|_| rng.i32(-reach..=reach).into()))
}

/// The first of a family lie level, for the sake of working them by hand.
fn any_triangle(rng: &mut Rng, index: usize) -> Triangle {
    if index < 3 {
        let y = rng.u8(0..3).into();
        return [dvec3(0.0, y, 0.0), dvec3(0.0, y, 8.0), dvec3(8.0, y, 0.0)];
    }
    loop {
        let [a, b, c] = std::array::from_fn(|_| grid(rng, 7));
        if (b - a).cross(c - a).length() > 50.0 {
            return [a, b, c];
        }
    }
}

fn tetrahedron(rng: &mut Rng, index: usize) -> Vec<Triangle> {
    let [a, b, c] = any_triangle(rng, index);
    let n = (b - a).cross(c - a).normalize();
    let d = ((a + b + c) / 3.0 - 6.0 * n).round();
    vec![[a, b, c], [b, a, d], [c, b, d], [a, c, d]]
}

fn throw(rng: &mut Rng, index: usize, recipe: Recipe) -> Option<Shot> {
    let triangles = (recipe.target)(rng, index);
    let [a, b, c] = triangles[0];
    let aim = a.lerp(b, rng.f64()).lerp(c, rng.f64()).round() + grid(rng, 3);
    let way = if index < 3 { grid(rng, 1) * 4.0 } else { grid(rng, 8) };
    let radius = [0.5, 1.5, 2.0][rng.usize(..3)];
    let shot = Shot { ball: Ball::new(aim - way, aim + way + grid(rng, 1), radius), triangles };
    let mesh = shot.mesh();
    // A touch in the past would need a rule for a negative t, which a late lesson teaches.
    let past = Ball::new(shot.ball.p0 - 99.0 * (shot.ball.p1 - shot.ball.p0), shot.ball.p0, radius);
    ((recipe.wanted)(&shot, &mesh) && is_steady(&shot, &mesh, 1.0) && winner(&mesh, past).is_none())
        .then_some(shot)
}

fn winner(mesh: &Mesh, ball: Ball) -> Option<Feature> {
    mesh.sweep(ball).contacts.first().map(|contact| contact.feature)
}

fn misses(shot: &Shot, mesh: &Mesh) -> bool {
    winner(mesh, shot.ball).is_none()
}

fn flipped(shot: &Shot) -> Mesh {
    Shot { triangles: shot.triangles.iter().map(|&[a, b, c]| [a, c, b]).collect(), ..*shot }.mesh()
}

/// Whether the outcome is far from every tie and tolerance, in a scene whose small lengths are about `unit`.
pub fn is_steady(shot: &Shot, mesh: &Mesh, unit: f64) -> bool {
    const NUDGE: f64 = 0.05;
    let Ball { p0, p1, radius } = shot.ball;
    let (v, sweep) = (p1 - p0, mesh.sweep(shot.ball));
    let first = sweep.contacts.first().map(|contact| contact.feature);
    let slanted = mesh.faces().iter().all(|face| v.dot(face.n).abs() > NUDGE * v.length());
    let times =
        mesh.features().filter_map(|feature| mesh.test(&shot.ball.into(), feature, &mut ()).ok());
    let close = times.filter(|touch| touch.t < sweep.alpha + 0.002).count();
    let shifts =
        DVec3::AXES.into_iter().flat_map(|axis| [axis * NUDGE * unit, axis * -NUDGE * unit]);
    let shifted = shifts.map(|shift| Ball::new(p0 + shift, p1 + shift, radius));
    let resized = [-NUDGE, NUDGE].map(|more| Ball::new(p0, p1 + more * v, radius * (1.0 + more)));
    let same = |ball: Ball| !mesh.sweep(ball).started_overlapping && winner(mesh, ball) == first;
    slanted && close <= 1 && shifted.chain(resized).all(same)
}
