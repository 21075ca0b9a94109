//! Keeps pictures from piling up on the way to a slow terminal.
//!
//! A write returns as soon as some buffer has taken it, and ssh or the terminal may hold seconds of
//! frames. So a frame with pixels ends in a question, and the next frame waits for the answer.

use std::{
    sync::{Mutex, PoisonError},
    thread,
    time::{Duration, Instant},
};

const QUESTION: &[u8] = b"\x1b[5n";

/// A receipt that takes longer than this is not waited for, and no more are asked until it comes.
const PATIENCE: Duration = Duration::from_secs(2);

/// When the receipt that is due was asked for. A signal or a panic has to know that too.
static ASKED: Mutex<Option<Instant>> = Mutex::new(None);

fn asked() -> std::sync::MutexGuard<'static, Option<Instant>> {
    ASKED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// What to send after a frame.
pub fn ask() -> &'static [u8] {
    let mut asked = asked();
    if asked.is_some() {
        return b"";
    }
    *asked = Some(Instant::now());
    QUESTION
}

pub fn arrive() {
    *asked() = None;
}

pub fn is_due() -> bool {
    asked().is_some_and(|asked| asked.elapsed() < PATIENCE)
}

/// A receipt that came after the terminal was given back would be typed at the shell's prompt.
pub fn wait() {
    while is_due() {
        thread::sleep(Duration::from_millis(2));
    }
}
