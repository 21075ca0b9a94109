//! Changing how a step is seen, and what a scene has no use for.

use std::rc::Rc;

use ratatui::layout::Rect;

use super::{Notice, Stepper};
use crate::{
    algorithms,
    explain::{Arithmetic, Body, Fate, Settings, Show},
    scene::{Position, Trace},
    tui::keys::Action,
};

impl Stepper {
    pub(super) fn look(&mut self, action: Action, canvas: Rect) -> Notice {
        match action {
            Action::View => self.lens.next_viewpoint(),
            Action::Turn(by) => self.lens.orbit(by),
            Action::Play => self.play(),
            Action::Slide(by) => self.scrub(by),
            Action::Pan(by) => self.lens.pan(&self.camera(canvas), by),
            Action::Fit => self.lens.fit(),
            Action::Show(show) => {
                self.lens.toggle(show);
                if !self.has_picture() {
                    self.settle();
                }
                // The race's cursor is the current primitive, so there has to be one.
                let at = self.stage.at.unwrap_or_default();
                if self.show() == Show::Race
                    && self.stage.trace.parts(at.leg)[at.part].fate == Fate::None
                {
                    self.go(Position { part: *self.rows().first()?, step: 0, ..at });
                }
            }
            Action::Zoom(by) => {
                self.lens.zoom(by);
                if let Some(point) = self.chosen_point() {
                    self.lens.centre_on(point);
                }
            }
            Action::Arithmetic => {
                let settings = self.stage.trace.settings;
                let arithmetic = Arithmetic::ALL
                    .into_iter()
                    .cycle()
                    .skip_while(|&a| a != settings.arithmetic)
                    .nth(1)?;
                self.replace(Rc::new(Trace::new(
                    self.stage.trace.scene.clone(),
                    Settings { arithmetic, ..settings },
                )));
            }
            _ => {}
        }
        None
    }

    pub fn has_picture(&self) -> bool {
        matches!(self.exhibit().body, Body::Figure(_) | Body::Map(_))
    }

    /// The parts that the rows of the table on screen stand for.
    pub(super) fn rows(&self) -> Vec<usize> {
        let Body::Table(table) = self.exhibit().body else { return Vec::new() };
        table.rows.iter().filter_map(|row| row.part).collect()
    }

    /// Why an action cannot be taken on this step, if it cannot.
    pub fn refusal(&self, action: Action) -> Notice {
        let (stage, spec) = (&self.stage, self.stage.trace.spec());
        let needs = |what: &str| Some(format!("That needs {what}."));
        match action {
            Action::Show(show) if show == self.lens.show && !stage.veiled => None,
            Action::Show(show) if !stage.offers(show) => needs(&algorithms::showing(show)),
            Action::Show(show) if stage.show(show) != show => {
                Some("That would give the answer away.".into())
            }
            Action::Arithmetic if !spec.has_arithmetics() => {
                needs(&algorithms::showing(Show::Compare))
            }
            Action::NextHit | Action::Leg(_) if !stage.offers(Show::Race) => {
                needs(&algorithms::showing(Show::Race))
            }
            Action::Frame(_) | Action::NextEvent if stage.trace.frames().is_none() => {
                needs("a Flight scene")
            }
            Action::View | Action::Turn(_) | Action::Move([0, 0, _]) if !spec.spatial => {
                needs("a scene in 3D")
            }
            Action::Edit if stage.trace.scene.inputs.movable().next().is_none() => {
                needs("an input to move")
            }
            Action::Play | Action::Slide(_) if !self.has_picture() => needs("a picture"),
            Action::Play | Action::Slide(_) if self.is_animated() => None,
            Action::Play | Action::Slide(_) if stage.veiled => {
                Some("That would give the answer away.".into())
            }
            Action::Play | Action::Slide(_) if stage.trace.explainer.moving(0, 0.0).is_empty() => {
                needs("something that moves")
            }
            Action::NextPrimitive
            | Action::PreviousPrimitive
            | Action::NextCandidate
            | Action::Winner
                if spec.nouns().is_empty() =>
            {
                needs("a scene with several things to test")
            }
            _ => None,
        }
    }
}
