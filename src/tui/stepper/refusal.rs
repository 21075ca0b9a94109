//! The actions that a scene has no use for. The footer and the help leave their keys out.

use super::{Notice, Stepper, WOULD_REVEAL};
use crate::{algorithms, picture::Space, steps::Show, tui::keys::Action};

impl Stepper {
    /// Why an action cannot be taken on this step, if it cannot.
    pub fn refusal(&self, action: Action) -> Notice {
        let (stage, spec) = (&self.stage, self.stage.trace.spec());
        let needs = |what: &str| Some(tr!("That needs {what}.", what));
        let lacks_scene = self.page.as_ref().is_some_and(|page| !page.has_scene);
        let is_spatial = spec.spatial || stage.step.figure.kind == Space::Spatial;
        match action {
            Action::StepFreely | Action::Show(_) | Action::Code if lacks_scene => {
                needs(tr!("a scene"))
            }
            Action::Show(show) if show == self.view_state.show && !stage.hides_answer => None,
            Action::Show(show) if !stage.offers(show) => needs(&algorithms::showing(show)),
            Action::Show(show) if stage.show(show) != show => Some(tr!(WOULD_REVEAL).into()),
            Action::StepInto if stage.hides_answer => Some(tr!(WOULD_REVEAL).into()),
            Action::StepInto if stage.step.inside.is_none() => needs(tr!("a call, or quiet steps")),
            Action::Edit | Action::Arithmetic if self.is_inside() => {
                Some(tr!("The inputs are set further out: Esc steps out.").into())
            }
            Action::Arithmetic if !spec.has_arithmetics() => {
                needs(&algorithms::showing(Show::Compare))
            }
            Action::NextHit | Action::Leg(_) if !stage.offers(Show::Race) => {
                needs(&algorithms::showing(Show::Race))
            }
            Action::Triangle(_) if stage.trace.scene.inputs.surface().is_none() => {
                needs(tr!("a mesh"))
            }
            Action::Frame(_) | Action::NextEvent if stage.trace.frames().is_none() => {
                needs(tr!("a Flight scene"))
            }
            Action::View | Action::Turn(_) | Action::Move([0, 0, _]) if !is_spatial => {
                needs(tr!("a scene in 3D"))
            }
            Action::Edit if stage.trace.scene.inputs.movable().next().is_none() => {
                needs(tr!("an input to move"))
            }
            Action::Play | Action::Scrub(_) if !self.has_picture() => needs(tr!("a picture")),
            Action::Play | Action::Scrub(_) if self.is_animated() => None,
            Action::Play | Action::Scrub(_) if stage.hides_answer => Some(tr!(WOULD_REVEAL).into()),
            Action::Play | Action::Scrub(_) if stage.trace.explainer.moving(0, 0.0).is_empty() => {
                needs(tr!("something that moves"))
            }
            Action::NextPrimitive
            | Action::PreviousPrimitive
            | Action::NextCandidate
            | Action::Winner
                if spec.nouns().is_empty() =>
            {
                needs(tr!("a scene with several things to test"))
            }
            _ => None,
        }
    }
}
