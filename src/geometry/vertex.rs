//! The vertex test: when is the centre r away from a point?

use glam::DVec3;

use super::{
    ball::{Ball, Miss, Motion, Touch},
    event::Event,
    observer::Observer,
    quadratic,
    triangle::unit,
};

/// When the ball collides with a vertex.
///
/// `normals` are the unit front normals of the triangles that hold the vertex; the ball must move
/// toward one of them. With none, the vertex stops a ball from every direction.
pub fn vertex_test(ball: Ball, vertex: DVec3, normals: &[DVec3]) -> Result<Touch, Miss> {
    run(&ball.into(), vertex, normals.iter().copied(), normals.is_empty(), &mut ())
}

/// The two stages of the lesson.
#[inline]
pub(crate) fn run(
    ball: &Motion,
    vertex: DVec3,
    normals: impl IntoIterator<Item = DVec3>,
    two_sided: bool,
    observer: &mut impl Observer<Event>,
) -> Result<Touch, Miss> {
    // 1. Facing: the ball must move toward the front of a triangle that holds the vertex.
    ball.toward_any(normals, two_sided, observer)?;

    // 2. Time: the edge's quadratic, with nothing to flatten and no ends to check.
    let w = ball.p0 - vertex;
    let t = quadratic::entry(ball.v, w, ball.r, ball.graze_depth([vertex]), observer)?.t;
    let normal = unit(w + t * ball.v).ok_or(Miss::Leaving)?;
    Ok(Touch { t, point: vertex, normal })
}
