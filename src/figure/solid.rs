//! A large mesh drawn dot by dot: outlines, creases and shading, with the hidden surfaces left out.
//!
//! A mesh with far more faces than the canvas has dots is found by casting a ray through each dot, so
//! the cost hardly grows with the mesh.

mod cutaway;
mod depth;

use std::{
    cell::{OnceCell, RefCell},
    rc::Rc,
    sync::Arc,
};

pub use self::cutaway::Cutaway;
use self::depth::DepthBuffer;
use super::Camera;
use crate::geometry::{DVec3, Tree, dvec2};

/// Neighbouring dots whose normals have a smaller dot product than this lie across a crease.
const CREASE: f64 = 0.75;

/// About how many dots apart the lines of the grid are.
const GRID: f64 = 26.0;

/// About how many faces can be drawn in the time of one ray.
const FACES_PER_RAY: usize = 4;

#[derive(Debug)]
pub struct Solid {
    tree: Arc<Tree>,
    /// The piece that is drawn, if it is not the whole.
    piece: Option<Cutaway>,
    /// The faces that reach into the piece. A run that is never drawn does not look for them.
    faces: OnceCell<Vec<usize>>,
    /// The last few pictures, because stepping redraws the same ones.
    recent: RefCell<Vec<(Camera, Rc<Relief>)>>,
}

/// What is seen at each dot of a canvas, row by row.
#[derive(Debug)]
pub struct Relief {
    pub width: usize,
    pub tones: Vec<Option<Tone>>,
    /// Whether the surface fills the canvas, so that no outline tells its shape.
    pub fills: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tone {
    /// Whether this is the front of the surface.
    pub front: bool,
    /// Whether an outline or a crease runs here.
    pub line: bool,
    /// Whether a line of a grid that is draped over the surface runs here.
    pub grid: bool,
    /// From 0, facing the light, to 1.
    pub shade: f32,
}

#[derive(Clone, Copy)]
struct Sample {
    point: DVec3,
    n: DVec3,
}

impl Solid {
    pub fn new(tree: Arc<Tree>, cutaway: Option<Cutaway>) -> Rc<Self> {
        Rc::new(Self { tree, piece: cutaway, faces: OnceCell::new(), recent: RefCell::default() })
    }

    /// `None` if it was interrupted.
    pub(super) fn relief(
        &self,
        camera: &Camera,
        is_interrupted: fn() -> bool,
    ) -> Option<Rc<Relief>> {
        let mut recent = self.recent.borrow_mut();
        if let Some((_, relief)) = recent.iter().find(|(seen, _)| seen == camera) {
            return Some(Rc::clone(relief));
        }
        let relief = Rc::new(self.shaded(camera, &self.samples(camera, is_interrupted)?));
        recent.insert(0, (*camera, Rc::clone(&relief)));
        recent.truncate(4);
        Some(relief)
    }

    /// Of a whole mesh, a back is seen only where there is no front, so that one can look into a room.
    fn samples(
        &self,
        camera: &Camera,
        is_interrupted: fn() -> bool,
    ) -> Option<Vec<Option<Sample>>> {
        let (mesh, toward) = (self.tree.mesh(), camera.view.toward());
        let (width, height) = (camera.size.x as usize, camera.size.y as usize);
        let mut buffer = DepthBuffer::new(camera);
        if let Some(cutaway) = &self.piece {
            let faces = self.faces.get_or_init(|| cutaway.faces(&self.tree));
            for &face in faces.iter().take_while(|_| !is_interrupted()) {
                let (corners, n) = (mesh.corners(face), mesh.faces()[face].n);
                // The two sides of a two-sided face are equally near, and the front is to win.
                let lift = toward * (1e-6 * cutaway.reach * n.dot(toward).signum());
                buffer.draw(&cutaway.shown(corners.map(|p| p + lift), n, toward), n, 1);
            }
        } else if mesh.face_count() <= FACES_PER_RAY * width * height {
            for (index, face) in mesh.faces().iter().enumerate().take_while(|_| !is_interrupted()) {
                buffer.draw(&mesh.corners(index), face.n, 1 + u8::from(face.n.dot(toward) > 0.0));
            }
        } else {
            let cast = |i| (!is_interrupted()).then(|| self.cast(camera, i % width, i / width));
            return (0..width * height).map(cast).collect();
        }
        (!is_interrupted()).then(|| buffer.samples())
    }

    fn shaded(&self, camera: &Camera, samples: &[Option<Sample>]) -> Relief {
        let (width, height) = (camera.size.x as usize, camera.size.y as usize);
        let (toward, dot) = (camera.view.toward(), 1.0 / camera.scale.x);
        // In a piece of a level the light comes from overhead, which tells the floor from the walls.
        let light = camera.view.light(self.piece.is_some());

        // Of two dots that do not lie on one smooth surface, the nearer is on the line.
        let borders = |here: Sample, other: Option<Sample>| {
            other.is_none_or(|other| {
                let step = here.point - other.point;
                let apart = step.dot(here.n).abs().max(step.dot(other.n).abs()) > 2.5 * dot;
                (apart || here.n.dot(other.n) < CREASE) && step.dot(toward) >= 0.0
            })
        };
        // The grid is made of the two axes that run along the surface.
        let spacing = (GRID * dot).log2().round().exp2();
        let crosses = |here: Sample, other: Sample| {
            let mut apart = (here.point / spacing).floor() - (other.point / spacing).floor();
            apart[here.n.abs().max_position()] = 0.0;
            apart != DVec3::ZERO
        };
        let tone = |i: usize| {
            let (here, x, y) = (samples[i]?, i % width, i / width);
            let beside = [(x > 0).then(|| i - 1), (x + 1 < width).then(|| i + 1)];
            let beyond = [(y > 0).then(|| i - width), (y + 1 < height).then(|| i + width)];
            let line =
                beside.into_iter().chain(beyond).flatten().any(|j| borders(here, samples[j]));
            let mut ahead = [beside[1], beyond[1]].into_iter().flatten().filter_map(|j| samples[j]);
            let grid = ahead.any(|other| crosses(here, other));
            let front = here.n.dot(toward) > 0.0;
            let lit = light.dot(if front { here.n } else { -here.n }).max(0.0);
            Some(Tone { front, line, grid, shade: 1.0 - lit as f32 })
        };
        let fills =
            self.piece.is_none() && samples.iter().flatten().count() * 4 > samples.len() * 3;
        Relief { width: width.max(1), tones: (0..samples.len()).map(tone).collect(), fills }
    }

    fn cast(&self, camera: &Camera, x: usize, y: usize) -> Option<Sample> {
        let (bounds, toward) = (self.tree.bounds()?, camera.view.toward());
        let outside = bounds.centre() + toward * bounds.size().length();
        let origin = camera.unproject(dvec2(x as f64 + 0.5, y as f64 + 0.5), outside);
        let (face, distance) = self.tree.cast(origin, -toward)?;
        Some(Sample { point: origin - distance * toward, n: self.tree.mesh().faces()[face].n })
    }
}
