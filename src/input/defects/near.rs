//! A mesh's defects in the order of their distance from a path.

use super::Defect;
use crate::{
    geometry::{DVec3, bounds::Bounds},
    input::Surface,
};

/// Of one kind, only this many edges are kept to be drawn.
const DRAWN: usize = 4000;

/// A path is followed for this many legs, which bounds the work for each edge.
const LEGS: usize = 256;

/// One kind of defect, as it is seen from a path.
#[derive(Clone, Debug)]
pub struct NearDefect {
    /// Reads like "3 open edges".
    pub counted: String,
    pub help: &'static str,
    /// From the path to the nearest of its edges.
    pub distance: f64,
    /// Where that edge is, in the mesh and in the file.
    pub spot: String,
    /// Its edges, or the few thousand that are nearest to the box around the path.
    pub edges: Vec<[DVec3; 2]>,
}

impl Surface {
    /// The nearest kind comes first. The path is given as the two ends of each leg.
    pub fn defects_near(&self, path: impl Iterator<Item = [DVec3; 2]>) -> Vec<NearDefect> {
        let path: Vec<_> = path.take(LEGS).collect();
        let mut all: Vec<_> = self.defects().iter().filter_map(|it| self.near(it, &path)).collect();
        all.sort_by(|a, b| a.distance.total_cmp(&b.distance));
        all
    }

    fn near(&self, defect: &Defect, path: &[[DVec3; 2]]) -> Option<NearDefect> {
        let (mesh, around) = (self.tree.mesh(), Bounds::around(path.iter().flatten().copied()));
        // No edge is nearer to the path than its box is to the path's box.
        let least_distance = |edge: usize| {
            let [a, b] = mesh.ends(edge);
            (a.min(b) - around.max).max(around.min - a.max(b)).max(DVec3::ZERO).length()
        };
        let mut edges: Vec<_> = defect.edges.iter().map(|&it| (least_distance(it), it)).collect();
        edges.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut nearest: Option<(f64, usize, DVec3)> = None;
        for &(least, edge) in &edges {
            if nearest.is_some_and(|(best, ..)| best <= least) {
                break;
            }
            for &leg in path {
                let [on_edge, on_leg] = nearest_points(mesh.ends(edge), leg);
                let distance = on_edge.distance(on_leg);
                if nearest.is_none_or(|(best, ..)| distance < best) {
                    nearest = Some((distance, edge, on_edge));
                }
            }
        }
        let (distance, edge, point) = nearest?;
        let edges = edges.iter().take(DRAWN).map(|&(_, edge)| mesh.ends(edge)).collect();
        let (counted, help, spot) = (defect.counted(), defect.help(), self.spot(edge, point));
        Some(NearDefect { counted, help, distance, spot, edges })
    }
}

/// The point of each segment that is nearest to the other.
fn nearest_points([a, b]: [DVec3; 2], [p, q]: [DVec3; 2]) -> [DVec3; 2] {
    let share =
        |part: f64, whole: f64| if whole > 0.0 { (part / whole).clamp(0.0, 1.0) } else { 0.0 };
    let (e, v) = (b - a, q - p);
    let n = e.cross(v);
    // From where the two lines are nearest, each segment in turn gives its nearest point to the other's.
    let first = a + e * share((p - a).cross(v).dot(n), n.dot(n));
    let second = p + v * share((first - p).dot(v), v.dot(v));
    [a + e * share((second - a).dot(e), e.dot(e)), second]
}
