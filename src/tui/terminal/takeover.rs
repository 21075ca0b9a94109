//! Putting the terminal in full-screen mode, and giving it back however the program ends.

use std::{
    io::{self, Write},
    sync::Mutex,
};

use crossterm::{
    cursor,
    event::{DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture},
    execute,
    terminal::{self, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen},
};

use super::ack;

/// The escape sequence that removes the pictures that have been sent. It is global because a panic
/// hook or the thread for signals may be the one to send it.
pub static WIPE: Mutex<&str> = Mutex::new("");

/// Holds the terminal in full-screen mode until it is dropped.
pub struct Takeover;

impl Takeover {
    pub fn new() -> io::Result<Self> {
        // The hook runs before the unwinding, so the message lands on the ordinary screen.
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            restore();
            report(panic);
        }));
        let takeover = Self;
        enter().map(|()| takeover)
    }
}

impl Drop for Takeover {
    fn drop(&mut self) {
        restore();
    }
}

pub fn enter() -> io::Result<()> {
    terminal::enable_raw_mode()?;
    execute!(io::stdout(), EnterAlternateScreen, EnableMouseCapture, Clear(ClearType::All))?;
    // An old Windows console refuses this, and works without it.
    let _ = execute!(io::stdout(), EnableBracketedPaste);
    Ok(())
}

/// Does nothing the second time. If it fails, the terminal is gone and needs no restoring.
pub fn restore() {
    if terminal::is_raw_mode_enabled().unwrap_or(true) {
        ack::wait();
        let wipe = WIPE.lock().map_or("", |mut wipe| std::mem::take(&mut *wipe));
        let _ = io::stdout().write_all(wipe.as_bytes());
        let _ = execute!(io::stdout(), DisableBracketedPaste);
        let _ = execute!(io::stdout(), DisableMouseCapture, LeaveAlternateScreen, cursor::Show);
        let _ = terminal::disable_raw_mode();
    }
}
