//! Moving a scene's points and shapes with the mouse.

use std::rc::Rc;

use ratatui::layout::Rect;

use super::{State, Stepper};
use crate::{
    geometry::{DVec2, DVec3},
    picture::{CELL, Camera, Figure, Mark, Shape, Space, to_outline},
};

/// How many dots from a point a click still picks it, and how many from a shape's outline.
const POINT_REACH: f64 = 6.0;
const OUTLINE_REACH: f64 = 3.0;

/// The chosen point counts as this many dots nearer, so that it wins among points that coincide.
const CHOSEN_BONUS: f64 = 0.5;

impl Stepper {
    /// Picks up the point or else the shape at this dot, and says whether there was one. In 3D, a
    /// shape can be picked up only in the editor, as a drag there otherwise turns the picture.
    pub fn grab(&mut self, dot: DVec2, canvas: Rect) -> bool {
        let (figure, camera) = (self.figure(), self.camera(canvas));
        let is_free = matches!(self.state, State::Stepping | State::Editing) && !self.is_inside();
        if figure.kind == Space::Plot || !is_free {
            return false;
        }
        let (inputs, names) =
            (&self.stage.trace.scene.inputs, self.editor.names(&self.stage.trace));
        let nearest = |distance: &dyn Fn(&str) -> Option<f64>| {
            let bonus = |name: &str| if name == self.editor.chosen { CHOSEN_BONUS } else { 0.0 };
            let near = names.iter().filter_map(|name| Some((distance(name)? - bonus(name), name)));
            near.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, name)| name.clone())
        };
        // The vertices of a shaded mesh are not drawn, and would leave no room for a click between them.
        let is_shaded = figure.marks.iter().any(|mark| matches!(mark.shape, Shape::Solid(_)));
        let hides_vertices = is_shaded && !self.is_editing();
        let point = nearest(&|name| {
            let is_hidden = hides_vertices && inputs.member(name).is_some();
            let place = inputs.get(name).filter(|_| !is_hidden).and_then(|_| inputs.place(name))?;
            let distance =
                Some(camera.project(place).distance(dot)).filter(|&it| it <= POINT_REACH);
            distance.filter(|_| self.is_drawn(name, place, &figure, &camera))
        });
        let takes_shapes = point.is_none() && (figure.kind == Space::Flat || self.is_editing());
        let shape =
            takes_shapes.then(|| nearest(&|name| self.to_body(name, &figure, &camera, dot)));
        let Some(name) = point.or(shape.flatten()) else { return false };
        let place = inputs.place(&name).filter(|_| takes_shapes);
        self.editor.grip = place.map_or(DVec3::ZERO, |it| it - camera.unproject(dot, it));
        self.editor.chosen = name;
        self.state = State::Dragging { moved: false };
        self.view_state.hold(&figure, canvas, None);
        true
    }

    /// Whether there is anything to see at an input's place. An algorithm file may hide an input that
    /// is no place at all, such as a box's size.
    fn is_drawn(&self, name: &str, place: DVec3, figure: &Figure, camera: &Camera) -> bool {
        let is_there = |(at, _)| camera.project(at).distance(camera.project(place)) < 1.0;
        !self.stage.trace.scene.is_algorithm_file()
            || self.is_editing() && name == self.editor.chosen
            || figure.marks.iter().flat_map(Mark::extent).any(is_there)
    }

    /// How far a dot is from the outline of a shape, or of the ball around a point. It is `None`
    /// unless the dot is near that or inside it.
    fn to_body(&self, name: &str, figure: &Figure, camera: &Camera, dot: DVec2) -> Option<f64> {
        let inputs = &self.stage.trace.scene.inputs;
        let own = inputs.outlines(name);
        // A box or a capsule is more than its points, so what is drawn through them counts too.
        let is_body = |mark: &&Mark| match &mark.shape {
            Shape::Ball(centre, _) => inputs.get(name).and_then(|it| it.point()) == Some(*centre),
            Shape::Path(corners) | Shape::Area(corners) => is_drawn_through(corners, &own),
            Shape::Grown(cores, _) => cores.iter().any(|core| is_drawn_through(core, &own)),
            _ => false,
        };
        let drawn = figure.marks.iter().filter(is_body).map(Mark::extent).map(|extent| {
            let radius = extent.first().map_or(0.0, |&(_, radius)| radius);
            (extent.into_iter().map(|(corner, _)| corner).collect(), radius)
        });
        let distance = |(corners, radius): (Vec<DVec3>, f64)| {
            let (gap, is_inside) = to_outline(dot, &camera.project_all(&corners));
            let gap = gap - radius * camera.scale.x;
            (is_inside || gap <= OUTLINE_REACH).then_some(gap.abs())
        };
        let bodies = own.iter().map(|corners| (corners.clone(), 0.0)).chain(drawn);
        bodies.filter_map(distance).min_by(f64::total_cmp)
    }

    pub fn drag(&mut self, dot: DVec2, canvas: Rect) {
        let (State::Dragging { moved }, Some(point)) = (self.state.clone(), self.chosen_point())
        else {
            return;
        };
        let camera = self.camera(canvas);
        let origin = self.stage.trace.scene.inputs.origin(&self.editor.chosen).unwrap_or_default();
        let target = camera.unproject(dot, point) + self.editor.grip - origin;
        let value = self.editor.dragged(&self.stage.trace, target, CELL.x / camera.scale.x);
        if value == self.editor.value(&self.stage.trace) {
            return;
        }
        let Ok(trace) = self.stage.trace.with(&self.editor.chosen, value) else { return };
        // Only the first move enters the history, so that one undo takes back the whole drag.
        if moved {
            self.replace(Rc::new(trace))
        } else {
            self.change(Rc::new(trace))
        }
        self.state = State::Dragging { moved: true };
    }

    pub fn drop_point(&mut self) {
        if matches!(self.state, State::Dragging { .. }) {
            self.state = State::Editing;
        }
    }
}

/// Whether a shape of one outline has all its points among these corners.
fn is_drawn_through(corners: &[DVec3], outlines: &[Vec<DVec3>]) -> bool {
    matches!(outlines, [points] if points.len() > 1 && points.iter().all(|it| corners.contains(it)))
}
