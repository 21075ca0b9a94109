//! How far a moving ball gets before it hits a triangle.
//!
//! Limits: every triangle is tested, and compared with every other, so give it only those near
//! the path. The tolerances suit a scene that lies within about a million radii of the origin.
//!
//! `rustc ball.rs && geostep grade TASK -- ./ball`, where TASK is face, edge, vertex or sweep.
//! For `--normal surface`, run it as `./ball surface`.
// starter: #![allow(unused)]

use std::{
    cell::RefCell,
    env, io,
    ops::{Add, Mul, Sub},
};

/// A path that sinks in by less than this share of the radius only grazes.
const GRAZE: f64 = 1e-9;
/// Points this share of the radius apart, or directions this angle apart, are one.
const SAME: f64 = 1e-6;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Vec3(pub f64, pub f64, pub f64);

const ZERO: Vec3 = Vec3(0.0, 0.0, 0.0);

impl Add for Vec3 {
    type Output = Vec3;
    fn add(self, w: Vec3) -> Vec3 {
        Vec3(self.0 + w.0, self.1 + w.1, self.2 + w.2)
    }
}

impl Sub for Vec3 {
    type Output = Vec3;
    fn sub(self, w: Vec3) -> Vec3 {
        Vec3(self.0 - w.0, self.1 - w.1, self.2 - w.2)
    }
}

impl Mul<f64> for Vec3 {
    type Output = Vec3;
    fn mul(self, k: f64) -> Vec3 {
        Vec3(self.0 * k, self.1 * k, self.2 * k)
    }
}

fn dot(u: Vec3, w: Vec3) -> f64 {
    u.0 * w.0 + u.1 * w.1 + u.2 * w.2
}

fn cross(u: Vec3, w: Vec3) -> Vec3 {
    Vec3(u.1 * w.2 - u.2 * w.1, u.2 * w.0 - u.0 * w.2, u.0 * w.1 - u.1 * w.0)
}

fn length(u: Vec3) -> f64 {
    dot(u, u).sqrt()
}

fn unit(u: Vec3) -> Vec3 {
    let size = length(u);
    if size > 0.0 { Vec3(u.0 / size, u.1 / size, u.2 / size) } else { ZERO }
}

pub type Triangle = [Vec3; 3];

/// At time t, from 0 to 1, the centre is at p0 + v·t.
#[derive(Clone, Copy, Debug)]
pub struct Ball {
    pub p0: Vec3,
    pub v: Vec3,
    pub r: f64,
}

struct Touch {
    t: f64,
    point: Vec3,
    /// Of length 1, from the point toward the centre.
    normal: Vec3,
    /// Three for a face, two for an edge, one for a vertex.
    corners: Vec<Vec3>,
}

#[derive(Clone, Copy, Debug)]
pub struct Hit {
    pub alpha: f64,
    /// The one to bounce with.
    pub contact_normal: Vec3,
    pub surface_normal: Vec3,
}

/// The unit normal on the side from which the corners run counter-clockwise.
fn front([a, b, c]: Triangle) -> Vec3 {
    unit(cross(b - a, c - a))
}

fn edges([a, b, c]: Triangle) -> [(Vec3, Vec3); 3] {
    [(a, b), (b, c), (c, a)]
}

/// Whether the touch is on an edge or vertex of the face or edge with these corners.
fn on_rim(touch: &Touch, corners: &[Vec3]) -> bool {
    touch.corners.len() < corners.len() && touch.corners.iter().all(|p| corners.contains(p))
}

/// Rule 1: only a ball that moves toward a triangle's front can hit it.
fn toward_front(ball: Ball, n: Vec3) -> bool {
    // cut
    // Rounding leaves a rolling ball's v·n a hair from 0, on either side.
    dot(ball.v, n) < -GRAZE * ball.r.min(length(ball.v))
    // end cut
    // starter: // TODO (face): look at the sign of v·n.
    // starter: true
}

/// When a ball that passes rule 1 touches the flat part of the triangle.
fn face_test(ball: Ball, triangle: Triangle, n: Vec3) -> Option<Touch> {
    // cut
    let (dist, v_dot_n) = (dot(ball.p0 - triangle[0], n), dot(ball.v, n));
    if dist <= 0.0 {
        return None; // The centre is past the plane, and moves away from it.
    }
    let t = ((dist - ball.r) / -v_dot_n).max(0.0);
    let point = ball.p0 + ball.v * t - n * (dist + t * v_dot_n);
    let inside = edges(triangle).iter().all(|&(a, b)| dot(cross(b - a, point - a), n) >= 0.0);
    (t < 1.0 && inside).then(|| Touch { t, point, normal: n, corners: triangle.to_vec() })
    // end cut
    // starter: // TODO (face): find dist, t and the contact, and check that it is inside. After
    // starter: // note("dist", dist), and the same for t and an edge's s, geostep checks those too.
    // starter: None
}

/// The first t in [0, 1) at which w + v·t is within r of the origin, and closing in.
fn entry(w: Vec3, v: Vec3, r: f64) -> Option<f64> {
    // cut
    let speed = length(v);
    if dot(w, v) >= 0.0 || speed <= GRAZE * r {
        return None; // Rule 2: it is not getting any closer.
    }
    // This is the quadratic's smaller root, in a form that does not subtract two huge squares.
    let nearest = length(cross(w, v)) / speed;
    if length(w).min(r) - nearest <= GRAZE * r {
        return None;
    }
    let t = (-dot(w, v) / speed - ((r - nearest) * (r + nearest)).sqrt()) / speed;
    (t < 1.0).then_some(t.max(0.0))
    // end cut
    // starter: // TODO (edge): solve a·t² + b·t + c = 0. The vertex test needs this too.
    // starter: None
}

/// When the ball touches the edge, between its ends.
fn edge_test(ball: Ball, start: Vec3, end: Vec3) -> Option<Touch> {
    // cut
    // Seen down its length an edge is a point, so the parts along it are taken out.
    let (e, offset) = (unit(end - start), ball.p0 - start);
    let (v, w) = (ball.v - e * dot(ball.v, e), offset - e * dot(offset, e));
    let t = entry(w, v, ball.r)?;
    let s = dot(offset + ball.v * t, e) / length(end - start);
    let (point, normal) = (start + (end - start) * s, unit(w + v * t));
    (0.0..=1.0).contains(&s).then(|| Touch { t, point, normal, corners: vec![start, end] })
    // end cut
    // starter: // TODO (edge): take the parts along the edge out of v and w, find t with entry,
    // starter: // and check s.
    // starter: None
}

/// When the ball touches the vertex.
fn vertex_test(ball: Ball, vertex: Vec3) -> Option<Touch> {
    // cut
    let w = ball.p0 - vertex;
    let t = entry(w, ball.v, ball.r)?;
    Some(Touch { t, point: vertex, normal: unit(w + ball.v * t), corners: vec![vertex] })
    // end cut
    // starter: // TODO (vertex): find t with entry.
    // starter: None
}

/// Whether the touch is the triangle's nearest point. In a sunk ball it need not be.
fn is_nearest(touch: &Touch, triangle: Triangle) -> bool {
    // cut
    let mut others = triangle.iter().filter(|p| !touch.corners.contains(p));
    others.all(|&p| dot(p - touch.point, touch.normal) <= SAME * length(p - touch.point))
    // end cut
    // starter: // TODO (sweep): it is, unless the way from it to some corner leads toward the centre.
    // starter: true
}

/// The touches at time alpha, one for each distinct point.
fn contacts(ball: Ball, touches: &[Touch], alpha: f64) -> Vec<&Touch> {
    // cut
    let tied = touches.iter().filter(|touch| (touch.t - alpha) * length(ball.v) <= GRAZE * ball.r);
    let mut kept: Vec<&Touch> = Vec::new();
    for touch in tied.clone() {
        let repeated = kept.iter().any(|other| length(touch.point - other.point) <= SAME * ball.r);
        if !repeated && !tied.clone().any(|other| on_rim(touch, &other.corners)) {
            kept.push(touch);
        }
    }
    kept
    // end cut
    // starter: // TODO (sweep): keep them all, but for repeats, and for an edge or vertex that
    // starter: // belongs to the face or edge of another.
    // starter: touches.iter().filter(|touch| touch.t == alpha).take(1).collect()
}

/// The mean direction, or zero where they cancel.
fn mean(normals: impl Iterator<Item = Vec3>) -> Vec3 {
    let total = normals.fold(ZERO, Add::add);
    if length(total) > GRAZE { unit(total) } else { ZERO }
}

/// What stops the ball, if anything does.
pub fn sweep(ball: Ball, triangles: &[Triangle]) -> Option<Hit> {
    let listed = |list: &[Triangle], [a, b, c]: Triangle| {
        [[a, b, c], [b, c, a], [c, a, b]].iter().any(|turned| list.contains(turned))
    };
    let mut faces = Vec::new();
    for &triangle in triangles {
        if front(triangle) != ZERO && !listed(&faces, triangle) {
            faces.push(triangle);
        }
    }

    let mut touches = Vec::new();
    for &face in &faces {
        let (n, [a, b, c]) = (front(face), face);
        let mut found = Vec::new();
        if toward_front(ball, n) {
            found.push(face_test(ball, face, n));
        } else if !listed(&faces, [c, b, a]) {
            continue; // Only the rim of a two-sided triangle stops a ball from every direction.
        }
        found.extend(edges(face).map(|(start, end)| edge_test(ball, start, end)));
        found.extend(face.map(|vertex| vertex_test(ball, vertex)));
        touches.extend(found.into_iter().flatten().filter(|touch| is_nearest(touch, face)));
    }

    let surface = |touch: &&Touch| match touch.corners.len() {
        3 => touch.normal,
        _ => mean(faces.iter().filter(|&face| on_rim(touch, face)).map(|&face| front(face))),
    };
    let alpha = touches.iter().map(|touch| touch.t).reduce(f64::min)?;
    let kept = contacts(ball, &touches, alpha);
    let contact_normal = mean(kept.iter().map(|touch| touch.normal));
    Some(Hit { alpha, contact_normal, surface_normal: mean(kept.iter().map(surface)) })
}

// The rest talks to `geostep grade`. Leave it out of your own project.

thread_local!(static NOTES: RefCell<String> = RefCell::default());

/// Sends a value along with the answer, for geostep to compare with its own.
pub fn note(name: &str, value: f64) {
    NOTES.with_borrow_mut(|notes| *notes += &format!(" {name}={value}"));
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let surface = env::args().any(|argument| argument == "surface");
    for line in io::stdin().lines() {
        let numbers: Vec<f64> =
            line?.split_whitespace().map(str::parse).collect::<Result<_, _>>()?;
        let at = |i: usize| Vec3(numbers[i], numbers[i + 1], numbers[i + 2]);
        let triangles: Vec<Triangle> =
            (8..numbers.len()).step_by(9).map(|i| [at(i), at(i + 3), at(i + 6)]).collect();
        match sweep(Ball { p0: at(1), v: at(4) - at(1), r: numbers[0] }, &triangles) {
            Some(hit) => {
                let n = if surface { hit.surface_normal } else { hit.contact_normal };
                println!("{} {} {} {}{}", hit.alpha, n.0, n.1, n.2, NOTES.take());
            }
            None => println!("1{}", NOTES.take()),
        }
    }
    Ok(())
}
