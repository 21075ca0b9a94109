//! What happens after a hit: sliding, falling, pushing out and bouncing.

use super::{
    Answer, Problem,
    ball::Sweep,
    shapes::{ROUNDING, Triangle, cheapest, distinct},
};
use crate::geometry::DVec3;

/// The vector nearest to `wanted` that goes at least so far along each of these unit normals.
///
/// The lessons choose between a plane, a crease and a corner. This lets each surface in turn push
/// just as hard as it has to, and never pull, until the pushes have settled.
fn nearest_allowed(wanted: DVec3, limits: &[(DVec3, f64)]) -> DVec3 {
    let (mut allowed, mut pushes) = (wanted, vec![0.0; limits.len()]);
    for _ in 0..200 {
        for (&(normal, least), push) in limits.iter().zip(&mut pushes) {
            let change = (least - allowed.dot(normal)).max(-*push);
            *push += change;
            allowed += change * normal;
        }
    }
    allowed
}

/// How things stand as a leg of a slide sets out.
struct Leg {
    centre: DVec3,
    wanted: DVec3,
    /// The directions in which the surfaces that the ball touches push it.
    normals: Vec<DVec3>,
    kept: DVec3,
}

impl Leg {
    fn new(sweep: &Sweep, centre: DVec3, wanted: DVec3) -> Self {
        let arms = sweep.triangles.iter().map(|triangle| centre - triangle.nearest(centre));
        let touching = arms.filter(|arm| arm.length() < sweep.ball.radius + ROUNDING);
        let normals = distinct(touching.map(DVec3::normalize));
        let limits: Vec<_> = normals.iter().map(|&normal| (normal, 0.0)).collect();
        Self { centre, wanted, kept: nearest_allowed(wanted, &limits), normals }
    }

    /// The legs of the whole slide. No page has more than a few, so the limit only prevents a hang.
    fn all(sweep: &Sweep) -> Vec<Self> {
        let next = |leg: &Self| {
            let hit = sweep.along(leg.centre, leg.kept).hit()?;
            Some(Self::new(sweep, hit.centre, (1.0 - hit.alpha) * leg.wanted))
        };
        let first = Self::new(sweep, sweep.ball.p0, sweep.ball.v());
        std::iter::successors(Some(first), next).take(10).collect()
    }

    fn end(&self) -> DVec3 {
        self.centre + self.kept
    }
}

pub fn sliding(problem: &Problem) -> Option<Answer> {
    let sweep = problem.sweep();
    let legs = Leg::all(&sweep);
    let leg = legs.get(problem.leg)?;
    Some(match problem.asked.as_str() {
        "alpha" => sweep.alpha().into(),
        "wanted" => leg.wanted.into(),
        "n1" => (*leg.normals.first()?).into(),
        "shadow" => leg.wanted.dot(*leg.normals.first()?).into(),
        "wanted?" => (leg.kept.distance(leg.wanted) > ROUNDING).into(),
        "kept" => leg.kept.into(),
        "end" => legs.last()?.end().into(),
        _ => return None,
    })
}

pub fn creases(problem: &Problem) -> Option<Answer> {
    let legs = Leg::all(&problem.sweep());
    let leg = legs.get(problem.leg)?;
    // The left side of a groove pushes to the right, and the right side to the left.
    let left = *cheapest(&leg.normals, |normal| -normal.x)?;
    let right = *cheapest(&leg.normals, |normal| normal.x)?;
    Some(match problem.asked.as_str() {
        "try·n2" => leg.wanted.reject_from(left).dot(right).into(),
        "try·left" => leg.wanted.reject_from(right).dot(left).into(),
        "kept" => leg.kept.into(),
        "end" => legs.last()?.end().into(),
        _ => return None,
    })
}

/// Each page has one triangle, and the ball falls freely until the page's frame.
pub fn gravity(problem: &Problem) -> Option<Answer> {
    let [velocity, gravity] = problem.points(["velocity", "gravity"]);
    let (pull, friction) = (gravity / problem.number("rate"), problem.number("friction"));
    let falling = velocity + (problem.frame + 1) as f64 * pull;
    let normal = problem.triangles().first()?.normal();
    let kept = nearest_allowed(falling, &[(normal, 0.0)]);
    let impact = kept.distance(falling);
    let share = problem.number("restitution") * impact;
    let bounce = if share > pull.length() { share } else { 0.0 };
    let grip = friction * (impact + bounce);
    Some(match problem.asked.as_str() {
        "falling" => falling.into(),
        "kept" => kept.into(),
        "speed" => kept.length().into(),
        "bounce" => bounce.into(),
        "rebound?" => (bounce > 0.0).into(),
        "left" => (share + pull.y).into(),
        "after" => (kept.move_towards(DVec3::ZERO, grip) + bounce * normal).into(),
        "count" => {
            let has_stopped = |frames: &usize| kept.length() - *frames as f64 * grip < ROUNDING;
            (1..1000).find(has_stopped)?.into()
        }
        // Friction holds a ball on a slope up to the tangent of its angle.
        "least" => normal.angle_between(-gravity).tan().into(),
        _ => return None,
    })
}

/// On each page the ball is sunk into the face of every triangle.
pub fn sunk(problem: &Problem) -> Option<Answer> {
    let (centre, radius) = (problem.point("p0"), problem.number("radius"));
    let overlap = |triangle: Triangle| (triangle.normal(), radius - triangle.height(centre));
    let overlaps: Vec<_> = problem.triangles().into_iter().map(overlap).collect();
    Some(match (problem.asked.as_str(), overlaps.as_slice()) {
        ("depth", &[(_, depth)]) => depth.into(),
        ("push", _) => nearest_allowed(DVec3::ZERO, &overlaps).into(),
        ("up", _) => nearest_allowed(DVec3::ZERO, &overlaps).y.into(),
        // Moving up or down takes from one depth what it adds to the other.
        ("each", &[(_, floor), (_, ceiling)]) => ((floor + ceiling) / 2.0).into(),
        _ => return None,
    })
}

pub fn minigolf(problem: &Problem) -> Option<Answer> {
    let sweep = problem.sweep();
    let hit = sweep.hit()?;
    let rest = sweep.ball.p1 - hit.centre;
    let rebound = problem.number("damping") * rest.reflect(hit.contact_normal());
    Some(match problem.asked.as_str() {
        "feature" => sweep.feature(),
        "rest" => rest.into(),
        "rebound" => rebound.into(),
        // The page says that the ball bounces only once.
        "end" => (hit.centre + rebound).into(),
        _ => return None,
    })
}
