//! Moves through a user's own level, each with just the triangles near it.

use fastrand::Rng;

use super::ball::is_steady;
use crate::{
    explain::number::rounded,
    geometry::{Ball, DVec3, Feature, triangle},
    grade::{
        Case, Exam, Group, Topic,
        case::{Input, Shot},
    },
    input::{Surface, problem::Problem},
};

/// How many cases are wanted of each family, and how many moves are tried for them.
const EACH: usize = 20;
const TRIES: usize = 20_000;

/// A case has to be short enough to step through.
const MOST_TRIANGLES: usize = 40;

/// The name of each family and what it is about, and the first task that asks it.
const FAMILIES: [(&str, &str, Topic); 4] = [
    ("level-miss", "The ball passes close by a part of your level.", Topic::Face),
    ("level-face", "The ball hits a face of your level.", Topic::Face),
    ("level-edge", "The ball hits an edge of your level.", Topic::Edge),
    ("level-vertex", "The ball hits a vertex of your level.", Topic::Vertex),
];

/// Without a radius, the ball is a quarter as wide as a middling triangle.
pub fn cases(exam: &Exam, surface: &Surface, radius: Option<f64>) -> Result<Vec<Case>, Problem> {
    let (tree, mut rng) = (&surface.tree, Rng::with_seed(exam.seed));
    let (mesh, mut cases, mut counts) = (tree.mesh(), Vec::new(), [0; 4]);
    let none = || Problem::new("no fair move was found in this level", "try another --radius");
    let mut any_face = {
        let mut rng = rng.fork();
        move || (mesh.face_count() > 0).then(|| mesh.corners(rng.usize(..mesh.face_count())))
    };
    let mut sizes: Vec<_> = (0..101)
        .map_while(|_| any_face())
        .map(|[a, b, c]| (b - a).cross(c - a).length().sqrt())
        .collect();
    sizes.sort_by(f64::total_cmp);
    let radius = radius.or(sizes.get(50).map(|size| rounded(size / 4.0, 1))).ok_or_else(none)?;
    let decimals = 10_f64.powf(3.0 - radius.log10().floor());

    for _ in 0..TRIES {
        let [a, b, c] = any_face().ok_or_else(none)?;
        // Corners and edges are small targets, so two aims in three are at them.
        let target =
            [a, a.lerp(b, rng.f64()), a.lerp(b, rng.f64()).lerp(c, rng.f64())][rng.usize(..3)];
        let mut near = |reach: f64| {
            let offset = DVec3::from_array(std::array::from_fn(|_| 2.0 * rng.f64() - 1.0));
            ((target + reach * radius * offset) * decimals).round() / decimals
        };
        let ball = Ball::new(near(3.0), near(1.5), radius);
        let (middle, mut faces) = (ball.centre(0.5), Vec::new());
        let reach = 1.5 * radius + ball.p0.distance(middle);
        tree.near(Ball::new(middle, middle, reach), |face| {
            faces.extend(
                (triangle::distance(middle, mesh.corners(face), mesh.faces()[face].n) <= reach)
                    .then_some(face),
            );
            if faces.len() > MOST_TRIANGLES { -1.0 } else { 1.0 }
        });
        faces.sort_unstable();
        let shot = Shot { ball, triangles: faces.into_iter().map(|it| mesh.corners(it)).collect() };
        if !(1..=MOST_TRIANGLES).contains(&shot.triangles.len()) {
            continue;
        }
        let own = shot.mesh();
        let family = match own.sweep(ball).contacts.first().map(|contact| contact.feature) {
            None => 0,
            Some(Feature::Face(_)) => 1,
            Some(Feature::Edge(_)) => 2,
            Some(Feature::Vertex(_)) => 3,
        };
        let (name, about, topic) = FAMILIES[family];
        if counts[family] < EACH
            && exam.task.topic() >= Some(topic)
            && is_steady(&shot, &own, radius)
        {
            counts[family] += 1;
            cases.extend(Case::new(
                exam,
                Group::Own,
                Input::Ball(shot),
                (name, counts[family]),
                about,
            ));
        }
        if cases.len() == FAMILIES.len() * EACH {
            break;
        }
    }
    if cases.is_empty() { Err(none()) } else { Ok(cases) }
}
