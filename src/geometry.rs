//! The algorithms: numbers in, an answer out.
//!
//! | question | ask |
//! |---|---|
//! | Do two segments meet, and where? | [`Segment::intersects`], [`Segment::intersection`], [`Segment::position`] |
//! | Is a point in a polygon? | [`point_in_polygon`] |
//! | When does a ball touch one primitive? | [`face_test`], [`edge_test`], [`vertex_test`] |
//! | How far can it go through a mesh? | [`Mesh::sweep`], or [`Tree::sweep`] for many paths |
//! | Where does it end up? | [`Tree::bounce`], [`Tree::slide`] |
//! | Where is it after a frame of falling, bouncing and friction? | [`Tree::advance`] |
//! | What does it touch, and what frees it? | [`Tree::overlaps`], [`Tree::push_out`] |
//! | What is nearest to a point, or first on a ray? | [`Tree::nearest_point`], [`Tree::cast_ray`] |
//!
//! To read the source in the order of the course, take `segments.rs`, `polygon.rs`, `face.rs`,
//! `vertex.rs`, `edge.rs`, `sweep.rs`, `tree.rs`, `bounce.rs`, `slide.rs` and `flight.rs`. A line that
//! starts with `observer.see` only shows a step on the screen, and can be skipped. `ball.rs` states the
//! two rules that all the ball's tests share, and `tolerance.rs` how they allow for rounding.
//!
//! The promises hold for coordinates that are 0 or between 1e-100 and 1e30 in size. Other numbers
//! give an answer that may be wrong, but never a panic.

pub(crate) mod ball;
pub(crate) mod bounce;
pub(crate) mod bounds;
pub(crate) mod contacts;
pub(crate) mod edge;
pub(crate) mod event;
pub(crate) mod exact;
pub(crate) mod face;
mod feature_test;
pub(crate) mod flight;
pub(crate) mod mesh;
pub(crate) mod nearest;
pub(crate) mod observer;
mod overlap;
pub(crate) mod planes;
pub(crate) mod polygon;
mod push_out;
pub(crate) mod quadratic;
mod ray;
pub(crate) mod segments;
pub(crate) mod slide;
pub(crate) mod sweep;
#[cfg(test)]
mod tests;
pub(crate) mod textbook;
pub(crate) mod tolerance;
pub(crate) mod tree;
pub(crate) mod triangle;
pub(crate) mod vertex;
mod wedge;

pub use ball::{Ball, Miss, Touch};
pub use bounce::Leg;
pub use contacts::Contact;
pub use edge::edge_test;
pub use face::face_test;
pub use flight::{Body, Physics};
pub use glam::{DVec2, DVec3, dvec2, dvec3};
pub use mesh::{Feature, Mesh, MeshError};
pub use overlap::{NearestPoint, Overlap};
pub use polygon::{Location, point_in_polygon};
pub use ray::RayHit;
pub use segments::{Intersection, Position, Segment};
pub use slide::Slide;
pub use sweep::Sweep;
pub use tree::Tree;
pub use vertex::vertex_test;
