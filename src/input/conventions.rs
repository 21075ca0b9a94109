//! What an engine takes for granted: which way is up, and which side of a triangle is its front.

use super::{
    Form, Input, Inputs,
    node::{Node, Record},
    problem::{Problem, Problems},
};
use crate::{
    figure::{Axes, View},
    geometry::DVec3,
};

/// They decide how a level is seen and which sides are fronts, and never change a coordinate.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Conventions {
    pub up: Up,
    /// Whether a front is the side from which the corners run clockwise, as the engine shows them.
    pub clockwise: bool,
    pub left_handed: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Up {
    #[default]
    Y,
    Z,
}

impl Conventions {
    /// Whether (B − A) × (C − A) points out of a triangle's back. With left-handed axes it points to
    /// where the corners look clockwise, so the two conventions cancel.
    pub fn flips_winding(self) -> bool {
        self.clockwise != self.left_handed
    }

    /// Turns corners in the geometry's order into the user's order, or back.
    pub fn wound<T>(self, [a, b, c]: [T; 3]) -> [T; 3] {
        if self.flips_winding() { [a, c, b] } else { [a, b, c] }
    }

    pub fn axes(self) -> Axes {
        Axes { z_up: self.up == Up::Z, left_handed: self.left_handed }
    }

    /// Turns a view that was made for y up and right-handed axes into the user's.
    pub fn view(self, view: View) -> View {
        self.axes().view(view)
    }

    /// Turns a default that was written for y up, such as gravity, into the user's.
    pub(super) fn vector(self, usual: DVec3) -> DVec3 {
        self.axes().own(usual)
    }

    pub(super) fn read(record: &Record<'_>, problems: &mut Problems) -> Self {
        let up = record.optional("up", problems, |node| node.one_of(&[("Y", Up::Y), ("Z", Up::Z)]));
        let mut flag = |name| record.optional(name, problems, Node::flag).unwrap_or(false);
        let (clockwise, left_handed) = (flag("clockwise"), flag("left_handed"));
        Self { up: up.unwrap_or_default(), clockwise, left_handed }
    }

    /// The fields that are not at their defaults.
    pub(super) fn to_ron(self) -> impl Iterator<Item = (&'static str, String)> {
        let fields = [
            ("up", "Z", self.up == Up::Z),
            ("clockwise", "true", self.clockwise),
            ("left_handed", "true", self.left_handed),
        ];
        let given = fields.into_iter().filter(|&(.., is_given)| is_given);
        given.map(|(name, value, _)| (name, value.to_owned()))
    }
}

impl Inputs {
    /// Those of the mesh, or the usual ones if there is none.
    pub fn conventions(&self) -> Conventions {
        self.surface().map(|surface| surface.conventions).unwrap_or_default()
    }

    /// Gives the mesh other conventions. A vector that is at its default turns with them.
    pub fn set_conventions(&mut self, new: Conventions) -> Result<(), Problem> {
        let old = self.conventions();
        for (field, input) in &mut self.0 {
            match (&field.form, input) {
                (_, Input::Mesh(surface)) => *surface = surface.with_conventions(new)?,
                (&Form::SpatialSetting(usual), Input::One(value))
                    if *value == old.vector(usual).into() =>
                {
                    *value = new.vector(usual).into();
                }
                _ => {}
            }
        }
        Ok(())
    }
}
