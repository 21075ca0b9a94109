//! The real terminal: taking it over, the event loop, and giving it back however the program ends.

mod basic_colours;
#[cfg(unix)]
mod signals;

use std::{
    io::{self, IsTerminal},
    sync::mpsc::{self, RecvTimeoutError},
    thread,
    time::{Duration, Instant},
};

use crossterm::{
    cursor,
    event::{
        self, DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
        Event,
    },
    execute,
    terminal::{self, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen},
};
use ratatui::{Terminal, backend::CrosstermBackend};

use self::{basic_colours::BasicColours, signals::Job};
use super::{
    app::{App, Flow},
    stepper::Stepper,
    view,
};
use crate::input::problem::{Problem, Problems};

/// How often a watched lesson is looked at. Nothing is drawn unless it has changed.
const TICK: Duration = Duration::from_millis(200);

/// The least time from one frame of a motion to the next.
const FRAME: Duration = Duration::from_millis(16);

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
    let job = Job::listen(sender.clone()).map_err(failed)?;
    let _takeover = Takeover::new().map_err(failed)?;
    thread::spawn(move || while sender.send(Wake::Input(event::read())).is_ok() {});

    // Dropping a `Terminal` prints to standard error if the terminal is gone, which would panic.
    let screen = || {
        let backend = CrosstermBackend::new(BasicColours::new(io::stdout()));
        Terminal::new(backend).map(std::mem::ManuallyDrop::new)
    };
    let mut terminal = screen().map_err(failed)?;
    app.screen = terminal.get_frame().area();
    // After each frame there may be work left on it, which is done while no key waits.
    let (mut stale, mut busy, mut suspended) = (true, false, false);
    let (start, mut next_frame) = (Instant::now(), Instant::now());
    loop {
        // Keys that have piled up are all taken before the next frame.
        let draws = stale && !suspended;
        let moves = app.is_moving() && !suspended;
        let rest = if moves { next_frame.saturating_duration_since(Instant::now()) } else { TICK };
        let wake = wakes.recv_timeout(if draws || busy { Duration::ZERO } else { rest });
        app.advance(start.elapsed());
        stale |= moves && (!app.is_moving() || Instant::now() >= next_frame);
        let flow = match wake {
            Ok(Wake::Input(event)) => app.handle(&event.map_err(failed)?),
            #[cfg(unix)]
            Ok(Wake::Resumed) => {
                // After a SIGSTOP, which cannot be hooked, the shell has changed the terminal's modes.
                restore();
                suspended = false;
                terminal = enter().and_then(|()| screen()).map_err(failed)?;
                Flow::Redraw
            }
            Err(RecvTimeoutError::Timeout) if draws => {
                let begun = Instant::now();
                let drawn = terminal.draw(|frame| {
                    app.screen = frame.area();
                    view::draw(&app, frame.buffer_mut());
                });
                drawn.map_err(failed)?;
                // A slow terminal gets fewer frames, so that its backlog never delays a key.
                next_frame = begun + FRAME.max(2 * begun.elapsed());
                (stale, busy) = (false, true);
                Flow::Idle
            }
            Err(RecvTimeoutError::Timeout) if busy => {
                busy = app.stepper().is_some_and(Stepper::refine_map);
                if busy { Flow::Redraw } else { Flow::Idle }
            }
            Err(RecvTimeoutError::Timeout) if moves => Flow::Idle,
            // A terminal that has hung up is one no longer, whether or not a signal said so.
            Err(RecvTimeoutError::Timeout) if io::stdout().is_terminal() => app.tick(),
            Err(_) => Flow::Quit,
        };
        match flow {
            Flow::Idle => {}
            Flow::Redraw => stale = true,
            Flow::Suspend => suspended = suspended || job.suspend(),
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
    execute!(io::stdout(), EnterAlternateScreen, EnableMouseCapture, Clear(ClearType::All))?;
    // An old Windows console refuses this, and works without it.
    let _ = execute!(io::stdout(), EnableBracketedPaste);
    Ok(())
}

/// Does nothing the second time. If it fails, the terminal is gone and needs no restoring.
fn restore() {
    if terminal::is_raw_mode_enabled().unwrap_or(true) {
        let _ = execute!(io::stdout(), DisableBracketedPaste);
        let _ = execute!(io::stdout(), DisableMouseCapture, LeaveAlternateScreen, cursor::Show);
        let _ = terminal::disable_raw_mode();
    }
}

/// There are no signals to hook, and no jobs to suspend.
#[cfg(not(unix))]
mod signals {
    pub(super) struct Job;

    impl Job {
        pub(super) fn listen(_: std::sync::mpsc::Sender<super::Wake>) -> std::io::Result<Self> {
            Ok(Self)
        }

        pub(super) fn suspend(&self) -> bool {
            false
        }
    }
}
