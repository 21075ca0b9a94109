//! What a slide or a frame reports before one leg, and the close look at the ball there.

use super::stage::Stage;
use crate::{
    figure::{Axes, Figure, View},
    geometry::{
        DVec3, Overlap,
        planes::Held,
        slide::{Projection, Response},
        triangle::unit,
    },
};

/// Three planes are the most that can hold a vector back.
pub(super) const NORMALS: [&str; 3] = ["n1", "n2", "n3"];

/// All that a slide or a frame reports before one of its legs.
#[derive(Clone, Debug)]
pub struct Turn {
    pub(super) pushes: Vec<Push>,
    pub time_left: f64,
    /// Those that hold the ball back come first.
    pub(super) touching: Vec<Overlap>,
    pub projection: Projection,
    /// What a frame does besides.
    pub others: Vec<Response>,
}

#[derive(Clone, Debug)]
pub(super) struct Push {
    pub sunk: Vec<Overlap>,
    pub centre: DVec3,
    pub push: DVec3,
    pub is_jammed: bool,
}

impl Turn {
    /// One for each leg.
    pub fn all(responses: &[Response]) -> Vec<Self> {
        let mut turns: Vec<Self> = Vec::new();
        let (mut pushes, mut overlaps, mut time_left) = (Vec::new(), Vec::new(), 1.0);
        for &response in responses {
            match response {
                Response::Sunk(overlap) | Response::Touching(overlap) => overlaps.push(overlap),
                Response::Pushed { centre, push, is_jammed } => pushes.push(Push {
                    sunk: std::mem::take(&mut overlaps),
                    centre,
                    push,
                    is_jammed,
                }),
                Response::Leg { time_left: left } => time_left = left,
                Response::Projected(projection) => {
                    let holding = holding(&projection.held);
                    let others = (0..overlaps.len()).filter(|index| !holding.contains(index));
                    let touching =
                        holding.iter().copied().chain(others).map(|i| overlaps[i]).collect();
                    let pushes = std::mem::take(&mut pushes);
                    turns.push(Self {
                        pushes,
                        time_left,
                        touching,
                        projection,
                        others: Vec::new(),
                    });
                    overlaps.clear();
                }
                other => turns.last_mut().into_iter().for_each(|turn| turn.others.push(other)),
            }
        }
        turns
    }

    pub fn is_touching(&self) -> bool {
        !self.touching.is_empty()
    }

    /// The ball where its leg starts, seen so that the first normal and `other` are in the picture's plane.
    pub fn figure(&self, stage: &Stage<'_>, other: DVec3) -> Figure {
        let up = match self.projection.held {
            Held::InCrease(..) | Held::InCorner(_) => {
                unit(self.projection.kept - self.projection.wanted)
            }
            _ => self.touching.first().map(|first| first.normal),
        };
        let other = if other.cross(up.unwrap_or(stage.axes.up())).length() > 1e-6 * other.length() {
            other
        } else {
            self.touching.get(1).map_or(stage.overview.view.right, |second| second.normal)
        };
        let name = if up.is_some() { "across the normal" } else { "from the side" };
        let view = stage
            .axes
            .along(name, stage.axes.upright("", up.unwrap_or(stage.axes.up()), other).toward());
        section(stage, stage.ball.p0, &self.touching, view)
    }
}

pub(super) fn holding(held: &Held) -> &[usize] {
    match held {
        Held::Not => &[],
        Held::ByPlane(plane) => std::slice::from_ref(plane),
        Held::InCrease(planes, _) => planes,
        Held::InCorner(planes) => planes,
    }
}

pub(super) fn section(
    stage: &Stage<'_>,
    centre: DVec3,
    overlaps: &[Overlap],
    view: View,
) -> Figure {
    let features = overlaps.iter().take(NORMALS.len()).map(|overlap| overlap.feature);
    stage.section(centre, features, view, 1.3 * stage.ball.radius)
}

/// Looks so that two normals have their true angle, and three can be told apart.
pub(super) fn across(axes: Axes, overlaps: &[Overlap], other: DVec3) -> View {
    match overlaps {
        [first, second] if first.normal.cross(second.normal).length() > 1e-6 => {
            axes.along("down the crease", first.normal.cross(second.normal))
        }
        [first] | [first, _] => {
            axes.along("across the normal", axes.upright("", first.normal, other).toward())
        }
        _ => axes.seen_from("into the corner", overlaps.iter().take(3).map(|it| it.normal).sum()),
    }
}
