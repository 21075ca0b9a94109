//! Keys → action → state → view.
//!
//! [`keys`] turns a key into an action, [`App`] applies it, and [`view`] draws the state without
//! changing it. Only [`terminal`] touches the real terminal.

mod app;
mod editor;
mod game;
mod images;
mod keys;
mod layout;
mod lens;
mod menu;
mod motion;
mod offer;
mod panes;
mod playback;
mod preview;
mod reader;
mod stepper;
mod terminal;
#[cfg(test)]
mod tests;
mod theme;
mod view;

pub use app::{App, Traced};
pub use preview::{reviewed, reviewed_with_seeds};
pub use terminal::{check_terminal, run};
