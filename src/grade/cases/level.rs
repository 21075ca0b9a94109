//! Moves through a user's own level, each with just the triangles near it.

use fastrand::Rng;

use super::ball::is_stable;
use crate::{
    explain::number::rounded,
    geometry::{Ball, DVec3, Feature, triangle},
    grade::{
        Case, Exam, Group, Topic,
        case::{Input, SweepQuery},
    },
    input::{Surface, problem::Problem},
};

/// How many cases are wanted of each family, and how many moves are tried for them.
const EACH: usize = 20;
const TRIES: usize = 20_000;

/// How many random triangles are measured to find the median size.
const SAMPLES: usize = 101;

/// A case has to be short enough to step through.
const MOST_TRIANGLES: usize = 40;

/// The name of each family and what it is about, and the first task that asks it.
const FAMILIES: [(&str, &str, Topic); 4] = [
    ("level-miss", "The ball passes close by a part of your level.", Topic::Face),
    ("level-face", "The ball hits a face of your level.", Topic::Face),
    ("level-edge", "The ball hits an edge of your level.", Topic::Edge),
    ("level-vertex", "The ball hits a vertex of your level.", Topic::Vertex),
];

/// The default radius is a quarter of the median size of a triangle.
pub fn cases(exam: &Exam, surface: &Surface, radius: Option<f64>) -> Result<Vec<Case>, Problem> {
    let (tree, mut rng) = (&surface.tree, Rng::with_seed(exam.seed));
    let (mesh, mut cases, mut counts) = (tree.mesh(), Vec::new(), [0; FAMILIES.len()]);
    let none = || Problem::new("no fair move was found in this level", "try another --radius");
    let mut any_face = {
        let mut rng = rng.fork();
        move || (mesh.face_count() > 0).then(|| mesh.corners(rng.usize(..mesh.face_count())))
    };
    let mut sizes: Vec<_> = (0..SAMPLES)
        .map_while(|_| any_face())
        .map(|[a, b, c]| (b - a).cross(c - a).length().sqrt())
        .collect();
    sizes.sort_by(f64::total_cmp);
    let radius =
        radius.or(sizes.get(SAMPLES / 2).map(|size| rounded(size / 4.0, 1))).ok_or_else(none)?;
    // Coordinates are rounded to about a thousandth of the radius, to keep the cases short.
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
            if triangle::distance(middle, mesh.corners(face), mesh.faces()[face].n) <= reach {
                faces.push(face);
            }
            // This is the time up to which faces are still wanted, so a negative one ends the search.
            if faces.len() > MOST_TRIANGLES { -1.0 } else { 1.0 }
        });
        faces.sort_unstable();
        let query =
            SweepQuery { ball, triangles: faces.into_iter().map(|it| mesh.corners(it)).collect() };
        if !(1..=MOST_TRIANGLES).contains(&query.triangles.len()) {
            continue;
        }
        let own = query.mesh();
        // An index into `FAMILIES`.
        let family = match own.sweep(ball).contacts.first().map(|contact| contact.feature) {
            None => 0,
            Some(Feature::Face(_)) => 1,
            Some(Feature::Edge(_)) => 2,
            Some(Feature::Vertex(_)) => 3,
        };
        let (name, about, topic) = FAMILIES[family];
        if counts[family] < EACH
            && exam.task.topic() >= Some(topic)
            && is_stable(&query, &own, radius)
        {
            counts[family] += 1;
            cases.extend(Case::new(
                exam,
                Group::Own,
                Input::Ball(query),
                name,
                counts[family],
                about,
            ));
        }
        if cases.len() == FAMILIES.len() * EACH {
            break;
        }
    }
    if cases.is_empty() { Err(none()) } else { Ok(cases) }
}
