//! A figure as seen by a camera: 2D shapes on the canvas, cut to its edges.

use std::rc::Rc;

use super::{Camera, Figure, Mark, Role, Shape, Stroke, Symbol, outline, solid::Relief};
use crate::geometry::{DVec2, DVec3, triangle};

#[derive(Clone, Debug)]
pub enum Ink {
    /// Joined straight lines.
    Line(Vec<DVec2>, Stroke),
    Symbol(DVec2, Symbol),
    /// A polygon, which may reach beyond the canvas.
    Area(Vec<DVec2>),
    Relief(Rc<Relief>),
}

#[derive(Clone, Debug)]
pub struct Drawing {
    pub camera: Camera,
    /// From the bottom up.
    pub inks: Vec<(Ink, Role)>,
    /// Each label with the points that it may stand beside. The most important of both come first.
    pub(super) labels: Vec<(String, Vec<DVec2>, Role)>,
}

impl Drawing {
    pub fn new(figure: &Figure, camera: Camera) -> Self {
        Self::of(from_the_bottom(figure, &camera), camera)
    }

    /// Only these marks, each over those before it.
    pub fn of<'a>(marks: impl IntoIterator<Item = &'a Mark>, camera: Camera) -> Self {
        let mut drawing = Self { camera, inks: Vec::new(), labels: Vec::new() };
        for mark in marks {
            let anchor = drawing.draw(mark).filter(|&at| camera.sees(at) && !mark.label.is_empty());
            let places = anchor.map(|at| drawing.places(mark, at));
            drawing.labels.extend(places.map(|places| (mark.label.clone(), places, mark.role)));
        }
        drawing.labels.reverse();
        drawing
    }

    /// The label of a straight line may slide a little along it, to find room.
    fn places(&self, mark: &Mark, anchor: DVec2) -> Vec<DVec2> {
        let ends = match &mark.shape {
            Shape::Path(points) => points.as_slice(),
            Shape::Arrow(ends) => ends,
            _ => &[],
        };
        let &[from, to] = ends else { return vec![anchor] };
        let along = self.camera.direction(to - from);
        let places = [0.0, 0.12, -0.12, 0.22, -0.22].map(|share| anchor + share * along);
        places.into_iter().filter(|&at| self.camera.sees(at)).collect()
    }

    /// Returns where the mark's label belongs.
    fn draw(&mut self, mark: &Mark) -> Option<DVec2> {
        let (camera, role, stroke) = (self.camera, mark.role, mark.stroke);
        let flat = |points: &[DVec3]| points.iter().map(|&p| camera.project(p)).collect::<Vec<_>>();
        match &mark.shape {
            Shape::Point(p, symbol) => {
                let at = camera.project(*p);
                self.inks.extend(camera.sees(at).then_some((Ink::Symbol(at, *symbol), role)));
                Some(at)
            }
            Shape::Text(p) => Some(camera.project(*p)),
            Shape::Path(points) => self.path(&flat(points), stroke, role),
            Shape::Ring(corners) => {
                let mut dots: Vec<_> =
                    corners.iter().map(|p| camera.project(p.extend(0.0))).collect();
                // Corners that fall on the same dot add nothing to the picture.
                dots.dedup_by(|next, kept| next.distance_squared(*kept) < 0.01);
                dots.extend(dots.first().copied());
                self.path(&dots, stroke, role)
            }
            Shape::Arrow([from, to]) => {
                self.arrow(camera.project(*from), camera.project(*to), mark)
            }
            Shape::Line([from, to]) | Shape::Ray([from, to]) => {
                let start = if matches!(mark.shape, Shape::Ray(_)) { 0.0 } else { f64::MIN };
                let step = camera.direction(triangle::unit(*to - *from)?).try_normalize()?;
                let [a, b] = camera.clip(camera.project(*from), step, [start, f64::MAX])?;
                self.inks.push((Ink::Line(vec![a, b], stroke), role));
                Some(a.lerp(b, if start == 0.0 || b.x > a.x { 0.93 } else { 0.07 }))
            }
            Shape::Ball(centre, radius) => self.rim(&[*centre], *radius, mark),
            Shape::Grown(cores, radius) if cores.len() == 1 => self.rim(&cores[0], *radius, mark),
            Shape::Area(corners) => {
                let corners = flat(corners);
                let middle = corners.iter().sum::<DVec2>() / corners.len() as f64;
                self.inks.push((Ink::Area(corners), role));
                Some(middle)
            }
            Shape::Grown(cores, radius) => {
                let cores: Vec<_> = cores.iter().map(|core| flat(core)).collect();
                for run in outline::around_all(&cores, radius * camera.scale.x, &camera) {
                    self.path(&run, stroke, role);
                }
                None
            }
            Shape::Face(corners) => self.face(*corners, [false; 3], mark),
            Shape::Tile(corners, seams) => self.face(*corners, *seams, mark),
            Shape::Solid(solid) => {
                self.inks.push((Ink::Relief(solid.relief(&camera, || false)?), role));
                None
            }
        }
    }

    /// The outline of all that is within `radius` of the `core`. Returns its top.
    fn rim(&mut self, core: &[DVec3], radius: f64, mark: &Mark) -> Option<DVec2> {
        let camera = self.camera;
        let core: Vec<_> = core.iter().map(|&p| camera.project(p)).collect();
        let outline = outline::around(&core, radius * camera.scale.x, camera.size);
        self.path(&outline, mark.stroke, mark.role);
        outline.into_iter().filter(|&p| camera.sees(p)).min_by(|a, b| a.y.total_cmp(&b.y))
    }

    fn face(&mut self, corners: [DVec3; 3], seams: [bool; 3], mark: &Mark) -> Option<DVec2> {
        let (camera, front) = (self.camera, faces_us(corners, &self.camera));
        let role = if !front && mark.role == Role::Front { Role::Back } else { mark.role };
        let edges = triangle::edges(corners.map(|p| camera.project(p)));
        for ([a, b], seam) in edges.into_iter().zip(seams) {
            let stroke = match (front, seam) {
                (true, false) => mark.stroke,
                (true, true) => Stroke::Dotted,
                (false, false) => Stroke::Dashed,
                (false, true) => continue,
            };
            // Two faces draw their common edge the same way round, so its dashes agree.
            self.path(&if (a.x, a.y) < (b.x, b.y) { [a, b] } else { [b, a] }, stroke, role);
        }
        Some(camera.project(corners.iter().sum::<DVec3>() / 3.0))
    }

    /// Returns the middle of the last piece that is on the canvas.
    fn path(&mut self, points: &[DVec2], stroke: Stroke, role: Role) -> Option<DVec2> {
        let mut runs: Vec<Vec<DVec2>> = Vec::new();
        let mut middle = None;
        for pair in points.windows(2) {
            let Some([a, b]) = self.camera.clip(pair[0], pair[1] - pair[0], [0.0, 1.0]) else {
                continue;
            };
            middle = Some(a.midpoint(b));
            match runs.last_mut() {
                Some(run) if run.last().is_some_and(|end| end.distance(a) < 1e-6) => run.push(b),
                _ => runs.push(vec![a, b]),
            }
        }
        self.inks.extend(runs.into_iter().map(|run| (Ink::Line(run, stroke), role)));
        middle
    }

    fn arrow(&mut self, from: DVec2, to: DVec2, mark: &Mark) -> Option<DVec2> {
        let middle = self.path(&[from, to], mark.stroke, mark.role);
        let length = from.distance(to);
        if length >= 3.0 {
            let back = (from - to) / length * (length / 2.0).min(4.0);
            let [left, right] = [0.55, -0.55].map(|turn| to + DVec2::from_angle(turn).rotate(back));
            self.path(&[left, to, right], Stroke::Solid, mark.role);
        }
        if length < 16.0 { Some(to) } else { middle }
    }
}

/// A face seen from behind is hidden in life, so it goes under the rest.
pub(super) fn from_the_bottom<'a>(figure: &'a Figure, camera: &Camera) -> Vec<&'a Mark> {
    let behind = |mark: &&Mark| matches!(mark.shape, Shape::Tile(c, _) if !faces_us(c, camera));
    let (back, front): (Vec<_>, Vec<_>) = figure.marks.iter().partition(behind);
    [back, front].concat()
}

/// A face seen exactly edge-on counts as seen from the front.
pub(super) fn faces_us(corners: [DVec3; 3], camera: &Camera) -> bool {
    triangle::normal(corners).is_none_or(|n| n.dot(camera.view.toward()) > -1e-9)
}
