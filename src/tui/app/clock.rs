//! Time, as an input like the keys. An app that is never told the time shows no motion.

use std::time::Duration;

use super::App;
use crate::{
    explain::Body,
    figure::{Camera, Kind},
    tui::{game::Phase, motion::Turn, view},
};

/// Long enough for any motion to end.
const FOR_EVER: Duration = Duration::from_secs(3600);

/// Whether things may move, unless `GEOSTEP_MOTION` turns that off.
pub(super) fn wanted() -> bool {
    let setting = std::env::var("GEOSTEP_MOTION").unwrap_or_default().to_lowercase();
    !["off", "0", "no", "false"].contains(&setting.trim())
}

impl App {
    /// `now` is the time since any fixed moment.
    pub(in crate::tui) fn advance(&mut self, now: Duration) {
        let passed = now.saturating_sub(self.now.replace(now).unwrap_or(now));
        let time = if self.motion { passed } else { FOR_EVER };
        if !self.is_moving() {
            return;
        }
        match self.stepper_mut() {
            Some(stepper) => stepper.advance(time),
            None => {
                self.game.iter_mut().for_each(|game| game.advance(time));
                self.playback.iter_mut().for_each(|playback| playback.advance(time));
            }
        }
    }

    /// Whether the screen would change with the time alone.
    pub(in crate::tui) fn is_moving(&self) -> bool {
        let rolls = self.game.as_ref().is_some_and(|game| game.phase() == Phase::Rolling);
        let rolls = rolls || self.playback.as_ref().is_some_and(|playback| playback.is_playing);
        self.overlay.is_none() && self.stepper().map_or(rolls, |stepper| stepper.is_moving())
    }

    /// The camera on a 3D picture as it is now, if it could turn from there.
    fn spatial_camera(&self) -> Option<Camera> {
        let stepper = self.stepper().filter(|_| self.motion && self.now.is_some())?;
        match stepper.exhibit().body {
            Body::Figure(figure) if figure.kind == Kind::Spatial => {
                Some(stepper.lens.camera(&figure, view::areas(self).canvas()))
            }
            _ => None,
        }
    }

    /// Does something with the camera at rest. If that changes the view, the camera turns there.
    pub(super) fn turning<T>(&mut self, change: impl FnOnce(&mut Self) -> T) -> T {
        let shown = self.spatial_camera();
        let under_way = self.stepper_mut().and_then(|stepper| stepper.lens.turn.take());
        let aim = under_way.and_then(|_| self.spatial_camera());
        let result = change(self);
        // A turn that is under way carries on, unless it now has to end somewhere else.
        let turn = self.spatial_camera().and_then(|new| match aim {
            Some(aim) if Turn::between(aim, &new).is_none() => under_way,
            _ => Turn::between(shown?, &new),
        });
        // A point cannot be dragged or nudged in a picture that is on the move.
        if let Some(stepper) = self.stepper_mut().filter(|stepper| !stepper.is_editing()) {
            stepper.lens.turn = turn;
        }
        result
    }
}
