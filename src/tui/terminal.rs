//! The real terminal: taking it over, the event loop, and giving it back however the program ends.

// Only on Unix are answers read.
#![cfg_attr(not(unix), allow(dead_code))]

mod answers;
mod basic_colours;
mod decoder;
mod input;
mod protocols;
mod receipt;
mod screen;
#[cfg(unix)]
mod signals;
mod sixel;
#[cfg(test)]
mod tests;

use std::{
    io::{self, IsTerminal, Write},
    sync::{
        Mutex,
        atomic::Ordering,
        mpsc::{self, Receiver, RecvTimeoutError},
    },
    time::{Duration, Instant},
};

use crossterm::{
    cursor,
    event::{
        DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture, Event,
    },
    execute,
    terminal::{self, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen},
};
use ratatui::layout::Rect;

pub(super) use self::screen::Screen;
use self::{
    answers::{Answer, Answers, Link},
    basic_colours::BasicColours,
    signals::Job,
};
use super::{
    app::{App, Flow},
    offer::Protocol,
    stepper::Stepper,
};
use crate::{
    figure::Glyphs,
    input::problem::{Problem, Problems},
};

/// How often a watched lesson is looked at. Nothing is drawn unless it has changed.
const TICK: Duration = Duration::from_millis(200);

/// The least time from one frame of a motion to the next.
const FRAME: Duration = Duration::from_millis(16);

/// How long the screen must stand still before a large mesh is painted sharply.
const CALM: Duration = Duration::from_millis(120);

const NO_PIXELS: &str = "This terminal offers no pixels, so pictures are in braille.";

/// What removes the pictures that have been sent, however the program ends.
static WIPE: Mutex<&str> = Mutex::new("");

enum Wake {
    Input(io::Result<Event>),
    Answer(Answer),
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
    let mut answers = Answers::new(Link::detect(), measured_cell());
    input::listen(sender, !answers.are_whole()).map_err(failed)?;
    let asked = Instant::now();
    let mut early = ask(&mut answers, &wakes).map_err(failed)?.into_iter();
    adopt(&mut app, &answers);

    let mut screen = Screen::default();
    app.screen = size().map_err(failed)?;
    app.theme.is_interrupted = || input::IS_WAITING.load(Ordering::Relaxed);
    // When the draft on the screen is to be painted sharply, if nothing else is drawn by then.
    let mut sharpen: Option<Instant> = None;
    // After each frame there may be work left on it, which is done while no key waits.
    let (mut stale, mut busy, mut suspended) = (true, false, false);
    let (start, mut next_frame) = (Instant::now(), Instant::now());
    loop {
        // Keys that have piled up are all taken before the next frame.
        let can_draw = !suspended && !receipt::is_due();
        let moves = app.is_moving() && !suspended;
        let sharpens = !stale && !moves && sharpen.is_some_and(|time| Instant::now() >= time);
        let draws = (stale || sharpens) && can_draw;
        let until = if moves { Some(next_frame) } else { sharpen }.filter(|_| can_draw);
        let rest = until.map_or(TICK, |time| time.saturating_duration_since(Instant::now()));
        let rest = if draws || busy { Duration::ZERO } else { rest };
        input::IS_WAITING.store(false, Ordering::Relaxed);
        let wake = early.next().map_or_else(|| wakes.recv_timeout(rest), Ok);
        app.advance(start.elapsed());
        stale |= moves && (!app.is_moving() || Instant::now() >= next_frame);
        let flow = match wake {
            Ok(Wake::Input(Ok(resize @ Event::Resize(..)))) => {
                screen.forget();
                answers.measure(measured_cell());
                app.theme.offer = answers.offer();
                app.handle(&resize)
            }
            Ok(Wake::Input(event)) => app.handle(&event.map_err(failed)?),
            Ok(Wake::Answer(_)) if answers.are_whole() => Flow::Idle,
            Ok(Wake::Answer(answer)) => {
                answers.hear(answer, asked.elapsed());
                adopt(&mut app, &answers);
                Flow::Redraw
            }
            #[cfg(unix)]
            Ok(Wake::Resumed) => {
                // After a SIGSTOP, which cannot be hooked, the shell has changed the terminal's modes.
                restore();
                suspended = false;
                enter().map_err(failed)?;
                screen.forget();
                answers.measure(measured_cell());
                app.theme.offer = answers.offer();
                Flow::Redraw
            }
            Err(RecvTimeoutError::Timeout) if draws => {
                let begun = Instant::now();
                (app.screen, app.theme.hurried) = (size().map_err(failed)?, !sharpens);
                let is_draft = show(&mut screen, &app, &answers).map_err(failed)?;
                sharpen = is_draft.then(|| Instant::now() + CALM);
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

/// Asks what the terminal can do, and waits a moment for it to say. Returns what else came meanwhile.
fn ask(answers: &mut Answers, wakes: &Receiver<Wake>) -> io::Result<Vec<Wake>> {
    let (asked, mut others) = (Instant::now(), Vec::new());
    io::stdout().write_all(answers.link.questions().as_bytes())?;
    io::stdout().flush()?;
    while !answers.are_whole() {
        match answers::PATIENCE.checked_sub(asked.elapsed()).map(|rest| wakes.recv_timeout(rest)) {
            Some(Ok(Wake::Answer(answer))) => answers.hear(answer, asked.elapsed()),
            Some(Ok(other)) => others.push(other),
            Some(Err(_)) | None => break,
        }
    }
    Ok(others)
}

/// Goes by the answers so far, and says so if the pixels that were asked for are not among them.
fn adopt(app: &mut App, answers: &Answers) {
    app.theme.offer = answers.offer();
    app.notice.take_if(|notice| notice == NO_PIXELS);
    if app.theme.glyphs == Glyphs::Pixels && !app.theme.has_pixels() {
        app.notice = Some(NO_PIXELS.into());
    }
}

/// Sends a frame in one piece. Returns whether a picture in it is only a draft.
fn show(screen: &mut Screen, app: &App, answers: &Answers) -> io::Result<bool> {
    let mut out = BasicColours::new(io::stdout());
    let sent = screen.update(app, &mut out)?;
    // A signal may have given the terminal back meanwhile. With this lock held, it cannot.
    let _only_writer = io::stdout().lock();
    if !terminal::is_raw_mode_enabled()? {
        return Ok(false);
    }
    if let Some(mut wipe) = WIPE.lock().ok().filter(|_| sent.pixels) {
        let is_kitty = app.theme.offer.protocol == Some(Protocol::Kitty);
        *wipe = if is_kitty { protocols::KITTY_CLEAR } else { "\x1b[2J" };
    }
    if sent.pixels && answers.gives_receipts() {
        out.write_all(receipt::ask())?;
    }
    out.flush().inspect_err(|_| receipt::arrive()).map(|()| sent.draft)
}

fn size() -> io::Result<Rect> {
    terminal::size().map(|(width, height)| Rect::new(0, 0, width, height))
}

/// A cell's width and height in pixels, where the system knows them.
fn measured_cell() -> Option<[u16; 2]> {
    let window = terminal::window_size().ok()?;
    Some([window.width.checked_div(window.columns)?, window.height.checked_div(window.rows)?])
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
        receipt::wait();
        let wipe = WIPE.lock().map_or("", |mut wipe| std::mem::take(&mut *wipe));
        let _ = io::stdout().write_all(wipe.as_bytes());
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
