//! Changing how a step is seen, and what a scene has no use for.

use std::rc::Rc;

use ratatui::layout::Rect;

use super::{Notice, Stepper};
use crate::{
    explain::{Arithmetic, Fate, Position, Settings, Trace},
    figure::Kind,
    lesson::Show,
    tui::keys::Action,
};

impl Stepper {
    pub(super) fn look(&mut self, action: Action, canvas: Rect) -> Notice {
        match action {
            Action::View => self.lens.next_viewpoint(),
            Action::Turn(by) => self.lens.turn(by),
            Action::Slide(by) => self.lens.slide(by),
            Action::Pan(by) => self.lens.pan(&self.camera(canvas), by),
            Action::Fit => self.lens.fit(),
            Action::Show(show) => {
                self.lens.toggle(show);
                // The race's cursor is the current primitive, so there has to be one.
                let at = self.at.unwrap_or_default();
                if self.show() == Show::Race && self.trace.parts(at.leg)[at.part].fate == Fate::None
                {
                    let &(part, _) = self.trace.race(at.leg).first()?;
                    self.go(Position { part, step: 0, ..at });
                }
            }
            Action::Zoom(by) => {
                self.lens.zoom(by);
                if let Some(point) = self.chosen_point() {
                    self.lens.centre_on(point);
                }
            }
            Action::Arithmetic => {
                let settings = self.trace.settings;
                let arithmetic = Arithmetic::ALL
                    .into_iter()
                    .cycle()
                    .skip_while(|&a| a != settings.arithmetic)
                    .nth(1)?;
                self.replace(Rc::new(Trace::new(
                    self.trace.scene.clone(),
                    Settings { arithmetic, ..settings },
                )));
            }
            _ => {}
        }
        None
    }

    /// Why an action cannot be taken on this step, if it cannot.
    pub fn refusal(&self, action: Action) -> Option<&'static str> {
        let spatial = || self.trace.opening().figure.kind != Kind::Flat;
        match action {
            Action::Show(show) if show == self.lens.show && self.veil.is_none() => None,
            Action::Show(show) if show.tells() && self.veil.is_some() => {
                Some("That would give the answer away.")
            }
            Action::Show(Show::Plot) if self.step().plot.is_none() => {
                Some("Only the quadratic of an edge or vertex has a plot.")
            }
            Action::Show(Show::Compare | Show::Floats) | Action::Arithmetic
                if !Arithmetic::matters_for(&self.trace.scene) =>
            {
                Some("Only segments have a choice of arithmetic.")
            }
            Action::View
            | Action::Winner
            | Action::NextHit
            | Action::Leg(_)
            | Action::Turn(_)
            | Action::Slide(_)
            | Action::Show(Show::Overview | Show::Grown | Show::Race | Show::Defects)
                if !spatial() =>
            {
                Some("That is for scenes with a ball; this one is flat.")
            }
            Action::NextPrimitive | Action::PreviousPrimitive | Action::NextCandidate
                if self.trace.parts(0).len() == 1 =>
            {
                Some("This scene has no primitives to go through.")
            }
            Action::Show(Show::Race)
                if self.trace.race(self.at.unwrap_or_default().leg).is_empty() =>
            {
                Some("Nothing is near enough to the path to be tested.")
            }
            _ => None,
        }
    }
}
