//! What is seen at each dot of a canvas, found face by face with a depth buffer.

use super::Sample;
use crate::{
    figure::Camera,
    geometry::{DVec2, DVec3, dvec2},
};

pub struct DepthBuffer<'a> {
    camera: &'a Camera,
    /// Row by row: the nearest face so far, with its rank and its nearness there.
    nearest: Vec<(u8, f64, u32)>,
    normals: Vec<DVec3>,
}

impl<'a> DepthBuffer<'a> {
    pub fn new(camera: &'a Camera) -> Self {
        let dots = camera.size.x as usize * camera.size.y as usize;
        Self { camera, nearest: vec![(0, 0.0, 0); dots], normals: Vec::new() }
    }

    /// Draws a convex polygon with the normal `n`. One of a higher `rank`, from 1, covers any of a lower.
    pub fn draw(&mut self, corners: &[DVec3], n: DVec3, rank: u8) {
        let (camera, facing) = (self.camera, n.dot(self.camera.view.toward()));
        let Some(&first) = corners.first().filter(|_| facing.abs() > 1e-9) else { return };
        let dots: Vec<_> = corners.iter().map(|&p| camera.project(p)).collect();
        let slope = dvec2(-n.dot(camera.view.right), n.dot(camera.view.up)) / camera.scale / facing;
        let near = (first - camera.centre).dot(camera.view.toward());
        let index = self.normals.len() as u32;
        self.normals.push(n);

        let [top, bottom] = span(dots.iter().map(|dot| dot.y), camera.size.y);
        for y in top..bottom {
            let level = y as f64 + 0.5;
            let sides = dots.iter().zip(dots.iter().cycle().skip(1));
            let crossed = sides.filter(|(a, b)| (a.y <= level) != (b.y <= level));
            let [left, right] = span(crossed.map(|(&a, &b)| x_at(a, b, level)), camera.size.x);
            for x in left..right {
                let nearness = near + slope.dot(dvec2(x as f64 + 0.5, level) - dots[0]);
                let old = &mut self.nearest[y * camera.size.x as usize + x];
                if (rank, nearness) > (old.0, old.1) {
                    *old = (rank, nearness, index);
                }
            }
        }
    }

    pub fn samples(self) -> Vec<Option<Sample>> {
        let (camera, width) = (self.camera, self.camera.size.x as usize);
        let (toward, corner) =
            (camera.view.toward(), camera.unproject(DVec2::splat(0.5), camera.centre));
        let (right, down) = (camera.view.right / camera.scale.x, -camera.view.up / camera.scale.y);
        let sample = |(i, &(rank, nearness, face)): (usize, &(u8, f64, u32))| {
            let point =
                corner + (i % width) as f64 * right + (i / width) as f64 * down + nearness * toward;
            (rank > 0).then(|| Sample { point, n: self.normals[face as usize] })
        };
        self.nearest.iter().enumerate().map(sample).collect()
    }
}

/// Both faces of an edge get the same answer, whichever way round they hold it, so no dot falls between.
fn x_at(a: DVec2, b: DVec2, y: f64) -> f64 {
    let (a, b) = if a.y < b.y { (a, b) } else { (b, a) };
    a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y)
}

/// The dots, below `limit`, whose middles lie between the least and the greatest of the places.
fn span(places: impl Iterator<Item = f64>, limit: f64) -> [usize; 2] {
    let ends =
        places.fold([f64::INFINITY, f64::NEG_INFINITY], |[low, high], x| [low.min(x), high.max(x)]);
    ends.map(|end| (end - 0.5).ceil().min(limit) as usize)
}
