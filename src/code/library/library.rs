// piece: imports
#![allow(non_snake_case, unused, confusable_idents, mixed_script_confusables)]

use std::ops::{Add, Div, Mul, Neg, Sub};

// piece: head
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Vector {
    pub x: f64,
    pub y: f64,
    pub z: f64,
}

impl Vector {
    pub fn new(x: f64, y: f64, z: f64) -> Vector {
        Vector { x, y, z }
    }
}

impl Add for Vector {
    type Output = Vector;
    fn add(self, w: Vector) -> Vector {
        Vector::new(self.x + w.x, self.y + w.y, self.z + w.z)
    }
}

impl Sub for Vector {
    type Output = Vector;
    fn sub(self, w: Vector) -> Vector {
        Vector::new(self.x - w.x, self.y - w.y, self.z - w.z)
    }
}

impl Neg for Vector {
    type Output = Vector;
    fn neg(self) -> Vector {
        Vector::new(-self.x, -self.y, -self.z)
    }
}

impl Mul<f64> for Vector {
    type Output = Vector;
    fn mul(self, k: f64) -> Vector {
        Vector::new(self.x * k, self.y * k, self.z * k)
    }
}

impl Mul<Vector> for f64 {
    type Output = Vector;
    fn mul(self, u: Vector) -> Vector {
        u * self
    }
}

impl Div<f64> for Vector {
    type Output = Vector;
    fn div(self, k: f64) -> Vector {
        Vector::new(self.x / k, self.y / k, self.z / k)
    }
}

// piece: TODO
pub const TODO: f64 = f64::NAN;

// piece: TODO_VECTOR
pub const TODO_VECTOR: Vector = Vector { x: TODO, y: TODO, z: TODO };

// piece: PI
pub use std::f64::consts::PI;

// piece: sqrt
pub fn sqrt(x: f64) -> f64 {
    x.sqrt()
}

// piece: abs
pub fn abs(x: f64) -> f64 {
    x.abs()
}

// piece: floor
pub fn floor(x: f64) -> f64 {
    x.floor()
}

// piece: sin
pub fn sin(x: f64) -> f64 {
    x.sin()
}

// piece: cos
pub fn cos(x: f64) -> f64 {
    x.cos()
}

// piece: tan
pub fn tan(x: f64) -> f64 {
    x.tan()
}

// piece: asin
pub fn asin(x: f64) -> f64 {
    x.asin()
}

// piece: acos
pub fn acos(x: f64) -> f64 {
    x.acos()
}

// piece: min
pub fn min(a: f64, b: f64) -> f64 {
    a.min(b)
}

// piece: max
pub fn max(a: f64, b: f64) -> f64 {
    a.max(b)
}

// piece: atan2
pub fn atan2(a: f64, b: f64) -> f64 {
    a.atan2(b)
}

// piece: pow
pub fn pow(a: f64, b: f64) -> f64 {
    a.powf(b)
}

// piece: sign
pub fn sign(x: f64) -> f64 {
    if x == 0.0 { 0.0 } else { x.signum() }
}

// piece: edges
/// Each corner with the next, and the last with the first.
pub fn edges<T: Copy>(rings: &[&[T]]) -> Vec<(T, T)> {
    let mut edges = Vec::new();
    for ring in rings {
        edges.extend((0..ring.len()).map(|i| (ring[i], ring[(i + 1) % ring.len()])));
    }
    edges
}

// piece: dot
pub fn dot(u: Vector, w: Vector) -> f64 {
    u.x * w.x + u.y * w.y + u.z * w.z
}

// piece: cross
pub fn cross(u: Vector, w: Vector) -> Vector {
    Vector::new(u.y * w.z - u.z * w.y, u.z * w.x - u.x * w.z, u.x * w.y - u.y * w.x)
}

// piece: cross2
pub fn cross2(u: Vector, w: Vector) -> f64 {
    u.x * w.y - u.y * w.x
}

// piece: length
pub fn length(u: Vector) -> f64 {
    sqrt(u.x * u.x + u.y * u.y + u.z * u.z)
}

// piece: unit
pub fn unit(u: Vector) -> Vector {
    u / length(u)
}

// piece: perp
pub fn perp(u: Vector) -> Vector {
    Vector::new(-u.y, u.x, 0.0)
}

// piece: clamp
pub fn clamp(x: f64, low: f64, high: f64) -> f64 {
    min(max(x, low), high)
}

// piece: lowest
pub fn lowest(u: Vector, w: Vector) -> Vector {
    Vector::new(min(u.x, w.x), min(u.y, w.y), min(u.z, w.z))
}

// piece: highest
pub fn highest(u: Vector, w: Vector) -> Vector {
    Vector::new(max(u.x, w.x), max(u.y, w.y), max(u.z, w.z))
}

// piece: degrees
pub fn degrees(x: f64) -> f64 {
    x * 180.0 / PI
}

// piece: radians
pub fn radians(x: f64) -> f64 {
    x * PI / 180.0
}

// piece: notes
thread_local!(pub static NOTES: std::cell::RefCell<String> = Default::default());

/// Sends a value along with the answer, for geostep to compare with its own.
pub fn note(name: &str, value: impl Noted) {
    NOTES.with_borrow_mut(|notes| *notes += &format!(" {name}={}", value.text()));
}

pub trait Noted {
    fn text(self) -> String;
}

impl Noted for f64 {
    fn text(self) -> String {
        self.to_string()
    }
}

impl Noted for bool {
    fn text(self) -> String {
        u8::from(self).to_string()
    }
}

impl Noted for Vector {
    fn text(self) -> String {
        format!("{},{},{}", self.x, self.y, self.z)
    }
}

// piece: main
struct Reader<'a>(std::str::SplitWhitespace<'a>);

impl Reader<'_> {
    fn number(&mut self) -> f64 {
        self.0.next().and_then(|word| word.parse().ok()).expect("a case is made of numbers")
    }

    fn flat(&mut self) -> Vector {
        Vector::new(self.number(), self.number(), 0.0)
    }

    fn spatial(&mut self) -> Vector {
        Vector::new(self.number(), self.number(), self.number())
    }

    fn list<T>(&mut self, item: fn(&mut Self) -> T) -> Vec<T> {
        (0..self.number() as usize).map(|_| item(self)).collect()
    }
}

fn reply(kind: &str, numbers: &[f64]) -> String {
    let numbers: String = numbers.iter().map(|number| format!(" {number}")).collect();
    format!("{kind}{numbers}{}", NOTES.take())
}

fn answer_case(reader: &mut Reader) -> String {
    // CASE
}

fn main() {
    for line in std::io::stdin().lines().map_while(Result::ok) {
        println!("{}", answer_case(&mut Reader(line.split_whitespace())));
    }
}
