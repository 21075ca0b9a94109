//! What every picture of one leg has in common: the mesh, the ball and its path.

use std::rc::Rc;

use super::{SMALL, SweepRun, level};
use crate::{
    figure::{Axes, Figure, Kind, Mark, Role, Shape, Solid, Symbol, View},
    geometry::{Ball, DVec3, Feature, Leg, Mesh, ball::Motion, bounds::Bounds, triangle::unit},
};

/// A close look takes in the path for this many radii on each side of what matters.
const CLOSE: f64 = 12.0;

pub struct Stage<'a> {
    pub run: &'a SweepRun,
    pub index: usize,
    pub leg: &'a Leg,
    pub ball: Ball,
    pub motion: Motion,
    pub mesh: &'a Mesh,
    pub axes: Axes,
    /// The whole scene, with nothing worked out yet.
    pub overview: Figure,
}

impl<'a> Stage<'a> {
    pub fn new(run: &'a SweepRun, index: usize) -> Self {
        let (leg, mesh) = (&run.legs[index], run.input.surface.tree.mesh());
        let ball = leg.ball;
        let mut marks = surface(mesh, &run.solid);
        let trail = run.legs[index.saturating_sub(30)..=index].iter().map(|leg| leg.ball.p0);
        marks.push(Shape::Path(trail.collect()).mark(Role::First));
        marks.extend(path(ball));
        let (view, frame) = run.outlook.get_or_init(|| (view(run), frame(run))).clone();
        let overview = Figure { view, marks, frame, kind: Kind::Spatial };
        Self { run, index, leg, ball, motion: run.motion(index), mesh, axes: view.axes, overview }
    }

    /// The overview with the move as it was given, before a slide has pushed or turned it.
    pub fn as_given(&self) -> Figure {
        let marks =
            surface(self.mesh, &self.run.solid).into_iter().chain(path(self.run.input.ball));
        Figure { marks: marks.collect(), ..self.overview.clone() }
    }

    /// The overview without this leg's own move, which has still to be found.
    pub fn arrival(&self) -> Figure {
        let mut figure = self.overview.clone();
        figure.marks.retain(|mark| mark.name != "path" && mark.label != "p1");
        figure
    }

    /// The ball at `centre`, with the faces around these features, as seen from `view`.
    pub fn section(
        &self,
        centre: DVec3,
        features: impl Iterator<Item = Feature>,
        view: View,
        reach: f64,
    ) -> Figure {
        let mut faces: Vec<_> =
            features.flat_map(|it| self.mesh.adjacent_faces(it).take(8)).collect();
        faces.dedup();
        let face = |face| Shape::Face(self.mesh.corners(face)).mark(Role::Front);
        let mut marks = match self.mesh.face_count() > SMALL {
            true => level::section(self.run, centre, 2.0 * reach, &view),
            false => faces.into_iter().map(face).collect(),
        };
        marks.push(Mark::ball(centre, self.ball.radius, Role::First));
        marks.push(Mark::point(centre, Symbol::Ring, Role::First));
        Figure { view, marks, frame: vec![(centre, reach)], kind: Kind::Spatial }
    }

    /// The overview with one primitive standing out.
    pub fn around(&self, feature: Feature) -> Figure {
        let corners = self
            .run
            .corners_of(feature)
            .map(|(name, at)| Mark::point(at, Symbol::Dot, Role::Second).label(name));
        // On a large mesh a primitive is a speck, which its names would only bury.
        let named = self.mesh.face_count() <= SMALL;
        self.overview.with(self.highlight(feature)).with(corners.filter(|_| named))
    }

    /// As much of a polygon or a segment as is in the piece of the mesh that is shown.
    fn within(&self, corners: &[DVec3]) -> Vec<DVec3> {
        self.run.cutaway.map_or_else(|| corners.into(), |cutaway| cutaway.clip(corners))
    }

    pub fn highlight(&self, feature: Feature) -> Vec<Mark> {
        match feature {
            Feature::Face(face) if self.run.cutaway.is_some() => {
                let inside = self.within(&self.mesh.corners(face));
                let outline = inside.iter().chain(inside.first()).copied().collect();
                [Shape::Area(inside), Shape::Path(outline)].map(|it| it.mark(Role::Second)).into()
            }
            Feature::Face(face) => {
                let corners = self.mesh.corners(face);
                vec![
                    Shape::Area(corners.into()).mark(Role::Second),
                    Shape::Face(corners).mark(Role::Second),
                ]
            }
            Feature::Edge(edge) => {
                vec![Shape::Path(self.within(&self.mesh.ends(edge))).mark(Role::Second)]
            }
            Feature::Vertex(vertex) => {
                vec![Mark::point(self.mesh.vertices()[vertex], Symbol::Dot, Role::Second)]
            }
        }
    }

    /// The path seen from `view`, framed on the part of it around `t` and on `target`.
    pub fn close_up(&self, view: View, t: f64, target: (DVec3, f64)) -> Figure {
        let (ball, middle) =
            (self.ball, self.ball.centre(if t.is_nan() { 0.0 } else { t.clamp(0.0, 1.0) }));
        let reach = CLOSE * ball.radius + middle.distance(target.0);
        let near = |p: DVec3| middle + (p - middle).clamp_length_max(reach);
        let frame = vec![
            (target.0, 1.3 * target.1),
            (middle, ball.radius),
            (near(ball.p0), ball.radius),
            (near(ball.p1), 0.0),
        ];
        Figure { view, marks: path(ball).into(), frame, kind: Kind::Spatial }
    }

    /// The ball at `t`, with its centre labelled.
    pub fn ball_at(&self, t: f64, label: impl Into<String>) -> [Mark; 2] {
        let centre = self.ball.centre(t);
        let ball = Mark::ball(centre, self.ball.radius, Role::Result).named("centre");
        [ball, Mark::point(centre, Symbol::Ring, Role::Result).named("ring").label(label)]
            .map(Mark::revealing_answer)
    }

    /// An arrow for a direction, at a length that suits the figure.
    pub fn pointer(figure: &Figure, from: DVec3, direction: DVec3, role: Role) -> Mark {
        let corners = figure.frame.iter().flat_map(|&(p, radius)| [p - radius, p + radius]);
        Mark::arrow(
            from,
            from + direction * Bounds::around(corners).size().max_element() / 4.0,
            role,
        )
    }

    /// A face's normal, standing on its middle in the overview.
    pub fn normal(&self, face: usize) -> Mark {
        let middle = self.mesh.corners(face).iter().sum::<DVec3>() / 3.0;
        Self::pointer(&self.overview, middle, 0.8 * self.mesh.faces()[face].n, Role::Normal)
            .named("n")
            .revealing_answer()
    }

    /// A slide's leg is made to run along a surface, so its `v·n` there is 0 and not a trace of rounding.
    pub fn levelled(&self, v_dot_n: f64) -> f64 {
        if self.motion.solid_rims && v_dot_n.abs() <= self.motion.parallel_limit {
            0.0
        } else {
            v_dot_n
        }
    }

    /// The size of the numbers that lengths near these points are computed from.
    pub fn scale(&self, point: DVec3) -> f64 {
        self.ball.p0.abs().max(point.abs()).max_element()
    }
}

pub fn contact(at: DVec3) -> Mark {
    Mark::point(at, Symbol::Diamond, Role::Result).label("contact").revealing_answer()
}

/// A small mesh as its triangles, and a large one as this solid.
pub fn surface(mesh: &Mesh, solid: &Rc<Solid>) -> Vec<Mark> {
    match mesh.face_count() <= SMALL {
        true => (0..mesh.face_count()).map(|face| tile(mesh, face)).collect(),
        false => vec![Shape::Solid(Rc::clone(solid)).mark(Role::Front).named("mesh")],
    }
}

/// The way that a ball should have gone, beside the one that a mistake has sent it.
pub fn right_way(path: Vec<DVec3>) -> impl Iterator<Item = Mark> {
    let end =
        path.last().map(|&end| Mark::point(end, Symbol::Diamond, Role::Normal).label("right_end"));
    let path = Shape::Path(path).mark(Role::Normal).dashed().named("right_way");
    [path].into_iter().chain(end).map(Mark::revealing_answer)
}

/// Enough of a mesh's vertices to frame it by.
pub fn extent(mesh: &Mesh) -> impl Iterator<Item = (DVec3, f64)> {
    let vertices = mesh.vertices();
    vertices.iter().step_by(vertices.len().div_ceil(500).max(1)).map(|&p| (p, 0.0))
}

fn tile(mesh: &Mesh, index: usize) -> Mark {
    let face = mesh.faces()[index];
    let level = |other: usize| other != index && mesh.faces()[other].n.dot(face.n) > 1.0 - 1e-9;
    let seams = face.edges.map(|edge| mesh.adjacent_faces(Feature::Edge(edge as usize)).any(level));
    Shape::Tile(mesh.corners(index), seams).mark(Role::Front).named("mesh")
}

fn path(ball: Ball) -> [Mark; 4] {
    [
        Mark::ball(ball.p0, ball.radius, Role::First).named("ball"),
        Mark::segment(ball.p0, ball.p1, Role::First).dashed().named("path"),
        Mark::point(ball.p1, Symbol::Ring, Role::First).label("p1"),
        Mark::point(ball.p0, Symbol::Dot, Role::First).label("p0"),
    ]
}

/// The path, and the mesh too unless it would shrink the path to nothing. It is the same for all legs.
fn frame(run: &SweepRun) -> Vec<(DVec3, f64)> {
    let (tree, ball) = (&run.input.surface.tree, run.input.ball);
    if run.is_frame {
        return run
            .legs
            .iter()
            .flat_map(|leg| [leg.ball.p0, leg.end()])
            .map(|p| (p, 2.0 * ball.radius))
            .collect();
    }
    let mut frame = vec![(ball.p0, ball.radius)];
    // A bouncing ball's p1 can be thousands of rooms away.
    let near = |mesh: Bounds| mesh.grown(mesh.size().max_element() / 2.0).contains(ball.p1);
    if !run.goes_on() || tree.bounds().is_none_or(near) {
        frame.push((ball.p1, 0.0));
    }
    frame.extend(run.marks.iter().map(|&mark| (mark, 0.0)));
    if run.input.slide.is_some() {
        frame.push((run.end(), ball.radius));
    }
    match run.cutaway {
        Some(cutaway) => frame.push((cutaway.middle, 1.1 * cutaway.reach)),
        None => frame.extend(extent(tree.mesh())),
    }
    frame
}

/// The usual oblique view, unless the path would point at the viewer or a solid would hide it.
fn view(run: &SweepRun) -> View {
    if run.cutaway.is_some() {
        return level::view(run);
    }
    let (tree, first) = (&run.input.surface.tree, &run.legs[0]);
    let (yaw, pitch) = View::OBLIQUE;
    let axes = run.input.surface.conventions.axes();
    let back = unit(first.ball.p0 - first.ball.p1).unwrap_or(axes.up());
    let rise = back.dot(axes.up());
    let Some(bounds) = tree.bounds().filter(|_| tree.mesh().face_count() > SMALL) else {
        // A level path over level ground is a map, and reads best from high up.
        let pitch = if run.goes_on() && !run.is_frame && rise == 0.0 { 65.0 } else { pitch };
        let usual = axes.orbit("oblique", (yaw, pitch));
        return if back.dot(usual.toward()).abs() < 0.8 {
            usual
        } else {
            axes.orbit("oblique", (yaw + 45.0, pitch))
        };
    };
    let merit = |view: &View| {
        let hidden = tree.cast(first.end(), view.toward()).is_some();
        let breadth = view.right.abs().dot(bounds.size()) / bounds.size().length();
        breadth - (back.dot(view.toward()) - 0.4).abs() - f64::from(u8::from(hidden))
    };
    let all_round = |pitch| {
        (0..8).map(move |turn| axes.orbit("oblique", (yaw + 45.0 * f64::from(turn), pitch)))
    };
    // Ground needs to be looked down on; a figure is best known from the side.
    let pitch =
        if 8.0 * bounds.size().dot(axes.up()) < bounds.size().length() { 35.0 } else { 20.0 };
    let best = all_round(pitch)
        .chain(all_round(-20.0).filter(|_| rise < -0.5))
        .max_by(|a, b| merit(a).total_cmp(&merit(b)));
    best.unwrap_or(axes.view(View::FRONT))
}
