//! The real terminal: taking it over, the event loop, and giving it back however the program ends.

use std::{
    io::{self, IsTerminal},
    sync::mpsc::{self, RecvTimeoutError, Sender},
    thread,
    time::Duration,
};

use crossterm::{
    cursor,
    event::{self, DisableMouseCapture, EnableMouseCapture, Event},
    execute,
    terminal::{self, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen},
};
use ratatui::{Terminal, backend::CrosstermBackend};

use super::{
    app::{App, Flow},
    view,
};
use crate::input::problem::{Problem, Problems};

/// How often a watched lesson is looked at. Nothing is drawn unless it has changed.
const TICK: Duration = Duration::from_millis(200);

enum Wake {
    Input(io::Result<Event>),
    /// The process has been suspended, and is back.
    #[cfg(unix)]
    Resumed,
}

/// Holds the terminal in full-screen mode until it is dropped.
pub(super) struct Takeover;

/// Refuses to go on without a terminal. `instead` says what works without one.
pub fn check_terminal(instead: &str) -> Result<(), Problem> {
    let dumb = std::env::var_os("TERM").is_some_and(|term| term == "dumb");
    if io::stdout().is_terminal() && !dumb {
        return Ok(());
    }
    Err(Problem::new("this needs a terminal that can draw, and there is none", instead))
}

/// Runs until the user quits, and returns the warnings that came up on the way.
pub fn run(mut app: App) -> Result<Problems, Problem> {
    let failed = |error: io::Error| {
        Problem::new(format!("the terminal failed: {error}"), "`geostep trace` needs none")
    };
    let (sender, wakes) = mpsc::channel();
    listen_for_signals(sender.clone()).map_err(failed)?;
    let _takeover = Takeover::new().map_err(failed)?;
    thread::spawn(move || while sender.send(Wake::Input(event::read())).is_ok() {});

    // Dropping a `Terminal` prints to standard error if the terminal is gone, which would panic.
    let screen =
        || Terminal::new(CrosstermBackend::new(io::stdout())).map(std::mem::ManuallyDrop::new);
    let mut terminal = screen().map_err(failed)?;
    app.screen = terminal.get_frame().area();
    let mut stale = true;
    loop {
        // Keys that have piled up are all taken before the next frame.
        let wake = wakes.recv_timeout(if stale { Duration::ZERO } else { TICK });
        let flow = match wake {
            Ok(Wake::Input(event)) => app.handle(&event.map_err(failed)?),
            #[cfg(unix)]
            Ok(Wake::Resumed) => {
                terminal = enter().and_then(|()| screen()).map_err(failed)?;
                Flow::Redraw
            }
            Err(RecvTimeoutError::Timeout) if stale => {
                let drawn = terminal.draw(|frame| {
                    app.screen = frame.area();
                    view::draw(&app, frame.buffer_mut());
                });
                drawn.map_err(failed)?;
                stale = false;
                Flow::Idle
            }
            // A terminal that has hung up is one no longer, whether or not a signal said so.
            Err(RecvTimeoutError::Timeout) if io::stdout().is_terminal() => app.tick(),
            Err(_) => Flow::Quit,
        };
        match flow {
            Flow::Idle => {}
            Flow::Redraw => stale = true,
            Flow::Suspend => suspend(),
            Flow::Quit => return Ok(app.warnings),
        }
    }
}

impl Takeover {
    pub(super) fn new() -> io::Result<Self> {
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

fn enter() -> io::Result<()> {
    terminal::enable_raw_mode()?;
    execute!(io::stdout(), EnterAlternateScreen, EnableMouseCapture, Clear(ClearType::All))
}

/// Does nothing the second time. If it fails, the terminal is gone and needs no restoring.
fn restore() {
    if terminal::is_raw_mode_enabled().unwrap_or(true) {
        let _ = execute!(io::stdout(), DisableMouseCapture, LeaveAlternateScreen, cursor::Show);
        let _ = terminal::disable_raw_mode();
    }
}

/// Restores the terminal before each signal has its usual effect.
#[cfg(unix)]
fn listen_for_signals(wake: Sender<Wake>) -> io::Result<()> {
    use signal_hook::{consts::*, iterator::Signals, low_level::emulate_default_handler};

    let mut signals = Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP])?;
    thread::spawn(move || {
        for signal in signals.forever() {
            // Holding the lock keeps a frame from being drawn on the ordinary screen.
            let _no_drawing = io::stdout().lock();
            restore();
            // Only a suspension ever returns from this.
            let _ = emulate_default_handler(signal);
            let _ = wake.send(Wake::Resumed);
        }
    });
    Ok(())
}

#[cfg(not(unix))]
fn listen_for_signals(_: Sender<Wake>) -> io::Result<()> {
    Ok(())
}

/// In raw mode Ctrl-Z is only a key, so the signal has to be raised by hand.
fn suspend() {
    #[cfg(unix)]
    let _ = signal_hook::low_level::raise(signal_hook::consts::SIGTSTP);
}
