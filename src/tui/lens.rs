//! How the picture is looked at: the view, the zoom and the extras.

use ratatui::layout::Rect;

use super::motion::Turn;
use crate::{
    explain::Show,
    figure::{Camera, Figure, Kind, View},
    geometry::DVec3,
    scene::Viewpoint,
};

#[derive(Clone, Debug, Default)]
pub struct Lens {
    pub viewpoint: Viewpoint,
    pub show: Show,
    /// How far the orbit is turned and tilted from the overview, in steps.
    orbit: [i32; 2],
    /// In steps of a third of a doubling.
    zoom: i32,
    /// The middle of the picture, once it has been panned.
    centre: Option<DVec3>,
    /// The camera, while it is on its way to a new view.
    pub turn: Option<Turn>,
    /// The view and frame while points are being moved, so that the picture does not move with them.
    held: Option<(View, Vec<(DVec3, f64)>)>,
}

impl Lens {
    pub fn new(viewpoint: Viewpoint, show: Show) -> Self {
        Self { viewpoint, show, ..Self::default() }
    }

    /// Turns a figure of the stage, and holds it still.
    pub fn adjust(&self, figure: &mut Figure) {
        if figure.kind == Kind::Plot {
            return;
        }
        if self.viewpoint == Viewpoint::Orbit && figure.kind == Kind::Spatial {
            figure.view = figure
                .view
                .turned(15.0 * f64::from(self.orbit[0]), 10.0 * f64::from(self.orbit[1]));
        }
        if let Some((view, frame)) = &self.held {
            // Moving a point may have made its name untrue.
            figure.view = if view.toward().distance(figure.view.toward()) < 1e-9 {
                *view
            } else {
                View { name: "held still", ..*view }
            };
            figure.frame.clone_from(frame);
        }
    }

    pub fn camera(&self, figure: &Figure, canvas: Rect) -> Camera {
        let fitted = Camera::fit(figure, canvas.width, canvas.height);
        let centre = self.centre.filter(|_| figure.kind != Kind::Plot).unwrap_or(fitted.centre);
        let scale = fitted.scale * (f64::from(self.zoom) / 3.0).exp2();
        let camera = Camera { centre, scale, ..fitted };
        self.turn.map_or(camera, |turn| turn.camera(camera))
    }

    /// Whether the main picture is the overview, so that a second one would add nothing.
    pub fn shows_overview(&self) -> bool {
        self.viewpoint != Viewpoint::Automatic
            || matches!(self.show, Show::Overview | Show::Grown | Show::Defects)
    }

    pub fn next_viewpoint(&mut self) {
        self.viewpoint = match self.viewpoint {
            Viewpoint::Automatic => Viewpoint::Top,
            Viewpoint::Top => Viewpoint::Front,
            Viewpoint::Front => Viewpoint::Side,
            Viewpoint::Side => Viewpoint::Orbit,
            Viewpoint::Orbit => Viewpoint::Automatic,
        };
        self.fit();
    }

    pub fn toggle(&mut self, show: Show) {
        let before = (self.shows_overview(), self.show == Show::Plot);
        self.show = if self.show == show { Show::Figure } else { show };
        if before != (self.shows_overview(), self.show == Show::Plot) {
            self.fit();
        }
    }

    pub fn orbit(&mut self, [turn, tilt]: [i8; 2]) {
        (self.viewpoint, self.held) = (Viewpoint::Orbit, None);
        self.orbit =
            [(self.orbit[0] + i32::from(turn)) % 24, (self.orbit[1] + i32::from(tilt)) % 36];
    }

    pub fn zoom(&mut self, by: i8) {
        self.zoom = (self.zoom + i32::from(by)).clamp(-30, 180);
    }

    /// Keeps `point` in the middle from now on.
    pub fn centre_on(&mut self, point: DVec3) {
        self.centre = Some(point);
    }

    /// Moves the picture by an eighth of its height.
    pub fn pan(&mut self, camera: &Camera, [right, up]: [i8; 2]) {
        let stride = camera.size.y / 8.0 / camera.scale.y;
        self.centre_on(
            camera.centre
                + stride * (f64::from(right) * camera.view.right + f64::from(up) * camera.view.up),
        );
    }

    pub fn fit(&mut self) {
        (self.zoom, self.centre, self.held) = (0, None, None);
    }

    /// Keeps this view and frame, widened if need be to show `point`.
    pub fn hold(&mut self, figure: &Figure, canvas: Rect, point: Option<DVec3>) {
        let camera = self.camera(figure, canvas);
        let (_, frame) = self.held.get_or_insert_with(|| (figure.view, figure.frame.clone()));
        if let Some(point) = point.filter(|&point| !camera.sees(camera.project(point))) {
            frame.push((point, 0.0));
            self.centre = (self.zoom > 0).then_some(point);
        }
    }

    pub fn release(&mut self) {
        self.held = None;
    }
}
