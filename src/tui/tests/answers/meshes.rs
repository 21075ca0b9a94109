//! A ball against many triangles: the race, ties, two sides, boxes and seams.

use super::{
    Answer, Problem,
    ball::Ball,
    primitives::{edge_b, height_gained, move_across_edge},
    shapes::{ROUNDING, SAME_POINT, Triangle, distinct},
};
use crate::geometry::DVec3;

pub fn mesh(problem: &Problem) -> Option<Answer> {
    Some(match problem.asked.as_str() {
        "feature" => problem.sweep().feature(),
        "alpha" => problem.sweep().alpha().into(),
        // The gem is given only as two counts, and Euler's formula supplies its edges.
        "tests" if problem.step == "count" => {
            let (faces, corners) = (problem.number("faces"), problem.number("corners"));
            let edges = faces + corners - 2.0;
            (faces + edges + corners).into()
        }
        "tests" => {
            let faces = problem.triangles();
            let middles = faces.iter().flat_map(|it| it.edges()).map(|[a, b]| a.midpoint(b));
            let corners = faces.iter().flat_map(|it| it.0);
            (faces.len() + distinct(middles).len() + distinct(corners).len()).into()
        }
        _ => return None,
    })
}

pub fn two_contacts(problem: &Problem) -> Option<Answer> {
    let hit = problem.sweep().hit()?;
    Some(match problem.asked.as_str() {
        "alpha" => hit.alpha.into(),
        "contacts" => hit.contacts.len().into(),
        "contact_normal" => hit.contact_normal().into(),
        "surface_normal" => hit.surface_normal().into(),
        _ => return None,
    })
}

pub fn two_sided(problem: &Problem) -> Option<Answer> {
    let sweep = problem.sweep();
    Some(match problem.asked.as_str() {
        "feature" => sweep.feature(),
        "alpha" => sweep.alpha().into(),
        // The page asks for the twin of the triangle that the scene lists.
        "n" => (-Triangle(problem.points(["v0", "v1", "v2"])).normal()).into(),
        "surface_normal" => sweep.hit()?.surface_normal().into(),
        "edge.project?" => (move_across_edge(problem)?.length() > ROUNDING).into(),
        _ => return None,
    })
}

pub fn boxes(problem: &Problem) -> Option<Answer> {
    let mut sweep = problem.sweep();
    let entry = box_entry(sweep.ball, &sweep.triangles);
    Some(match (problem.asked.as_str(), problem.index) {
        ("corner", None) => bounds(&[Triangle(problem.points(["v0", "v1", "v2"]))])[1].into(),
        // Box 0 holds the whole mesh.
        ("t", None | Some(0)) => entry?.into(),
        ("box?", Some(0)) => entry.is_some().into(),
        // Box 6 holds the right half of the hills, and its turn comes when the left half is done.
        ("box?", Some(6)) => {
            let middle_x = |triangle: &Triangle| triangle.0.iter().sum::<DVec3>().x;
            sweep.triangles.sort_by(|a, b| middle_x(a).total_cmp(&middle_x(b)));
            let right_half = sweep.triangles.split_off(sweep.triangles.len() / 2);
            box_entry(sweep.ball, &right_half).is_some_and(|t| t <= sweep.alpha()).into()
        }
        _ => return None,
    })
}

/// The lowest and the highest corner of the box around these triangles.
fn bounds(triangles: &[Triangle]) -> [DVec3; 2] {
    let corners = || triangles.iter().flat_map(|triangle| triangle.0);
    [corners().fold(DVec3::INFINITY, DVec3::min), corners().fold(DVec3::NEG_INFINITY, DVec3::max)]
}

/// The centre is in the grown box when no coordinate is more than a radius outside the plain one.
fn box_entry(ball: Ball, triangles: &[Triangle]) -> Option<f64> {
    let [low, high] = bounds(triangles);
    ball.touch(|p| (low - p).max(p - high).max_element())
}

pub fn seams(problem: &Problem) -> Option<Answer> {
    let (ball, sweep) = (problem.ball(), problem.sweep());
    Some(match problem.asked.as_str() {
        "v_dot_n" => height_gained(problem)?.into(),
        "past" => {
            let depth = ball.radius - problem.face()?.height(ball.p0);
            (depth / height_gained(problem)?).into()
        }
        "alpha" => sweep.alpha().into(),
        "b" => edge_b(problem)?.into(),
        "vertex.nearest?" => {
            (sweep.nearest_to_start()?.distance(problem.vertex()?) < SAME_POINT).into()
        }
        _ => return None,
    })
}
