//! Showing a game's run, and stepping through one of its moves.

use super::App;
use crate::{
    figure::Glyphs,
    lesson::progress::Progress,
    replay::{Replay, World},
    tui::{keys::Action, playback::Playback},
};

impl App {
    /// Starts at this line of the log. The replay has kept its run, which is not empty.
    pub fn replaying(world: World, replay: Replay, line: usize, glyphs: Glyphs) -> Self {
        Self {
            playback: Some(Playback::new(world, replay, line)),
            ..Self::new(Progress::unsaved(), false, glyphs)
        }
    }

    pub(super) fn replay(&mut self, action: Action) {
        let Some(playback) = &mut self.playback else { return };
        self.notice = playback.act(action);
        match (action == Action::Enter).then(|| playback.stepper()) {
            Some(Ok(stepper)) => {
                self.free = Some(stepper);
                self.notice = Some(
                    "The dashed ball is your game's. w goes to the test that wins, and Esc back."
                        .into(),
                );
            }
            Some(Err(reason)) => self.notice = Some(reason),
            None => {}
        }
    }
}
