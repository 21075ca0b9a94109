//! Keeps pictures from piling up on the way to a slow terminal.
//!
//! A write returns as soon as some buffer has taken it, and ssh or the terminal may hold seconds of
//! frames. So a frame with pixels ends in a status query, and the next frame waits for the reply,
//! which acknowledges it.

use std::{
    sync::{Mutex, PoisonError},
    thread,
    time::{Duration, Instant},
};

const QUERY: &[u8] = b"\x1b[5n";

/// An acknowledgement that takes longer is not waited for, and no more are requested until it comes.
const TIMEOUT: Duration = Duration::from_secs(2);

/// When the pending acknowledgement was requested. It is global because a signal or a panic has to
/// wait for it too.
static ASKED: Mutex<Option<Instant>> = Mutex::new(None);

fn asked() -> std::sync::MutexGuard<'static, Option<Instant>> {
    ASKED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Returns what to send after a frame.
pub fn request() -> &'static [u8] {
    let mut asked = asked();
    if asked.is_some() {
        return b"";
    }
    *asked = Some(Instant::now());
    QUERY
}

pub fn clear() {
    *asked() = None;
}

pub fn is_pending() -> bool {
    asked().is_some_and(|asked| asked.elapsed() < TIMEOUT)
}

/// An acknowledgement that came after the terminal was given back would be typed at the shell's prompt.
pub fn wait() {
    while is_pending() {
        thread::sleep(Duration::from_millis(2));
    }
}
