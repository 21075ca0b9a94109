//! The threads that wait for the terminal's keys and replies.

use std::{
    io,
    sync::{
        atomic::{AtomicBool, Ordering},
        mpsc::Sender,
    },
    thread,
};

use crossterm::event::Event;

use super::Wake;

/// Whether an event has been sent since the main loop last looked for one.
pub static IS_WAITING: AtomicBool = AtomicBool::new(false);

/// Returns whether anyone is still listening.
fn send(wake: &Sender<Wake>, event: io::Result<Event>) -> bool {
    let is_sent = wake.send(Wake::Input(event)).is_ok();
    IS_WAITING.store(true, Ordering::Relaxed);
    is_sent
}

/// Starts the threads that send each key and each reply to `wake`.
#[cfg(unix)]
pub fn listen(wake: Sender<Wake>, expects_replies: bool) -> io::Result<()> {
    use std::{
        fs::File,
        io::{IsTerminal, Read},
        os::fd::AsFd,
        sync::mpsc::{self, RecvTimeoutError},
    };

    use rustix::event::{PollFd, PollFlags, poll};

    use super::{
        ack,
        decoder::{Decoder, Input},
        replies::Reply,
    };

    // Standard input may be a scene that is piped in.
    let mut keyboard = if io::stdin().is_terminal() {
        File::from(io::stdin().as_fd().try_clone_to_owned()?)
    } else {
        File::open("/dev/tty")?
    };
    let (sender, chunks) = mpsc::channel();
    let failure = wake.clone();
    // macOS cannot poll `/dev/tty`, so one thread reads and another keeps the time.
    thread::spawn(move || {
        let mut bytes = [0; 4096];
        let error = loop {
            // A read that was already waiting when the job was suspended would take the shell's line.
            if poll(&mut [PollFd::new(&keyboard, PollFlags::IN)], None)
                == Err(rustix::io::Errno::INTR)
            {
                continue;
            }
            match keyboard.read(&mut bytes) {
                Ok(count) if count > 0 && sender.send(bytes[..count].to_vec()).is_ok() => {}
                Ok(_) => return,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => break error,
            }
        };
        let _ = failure.send(Wake::Input(Err(error)));
    });
    thread::spawn(move || {
        let (mut decoder, mut replies_are_due) = (Decoder::default(), expects_replies);
        loop {
            let chunk = match decoder.wait(replies_are_due) {
                Some(wait) => chunks.recv_timeout(wait),
                None => chunks.recv().map_err(RecvTimeoutError::from),
            };
            let inputs = match chunk {
                Ok(bytes) => decoder.feed(&bytes),
                Err(RecvTimeoutError::Timeout) => decoder.give_up(),
                Err(RecvTimeoutError::Disconnected) => return,
            };
            for input in inputs {
                match input {
                    Input::Reply(Reply::Features { .. }) => replies_are_due = false,
                    Input::Reply(Reply::Ready) => ack::clear(),
                    _ => {}
                }
                match input {
                    Input::Event(event) => _ = send(&wake, Ok(event)),
                    Input::Reply(reply) => _ = wake.send(Wake::Reply(reply)),
                }
            }
        }
    });
    Ok(())
}

/// A Windows console gives events and no bytes, so it is asked nothing.
#[cfg(not(unix))]
pub fn listen(wake: Sender<Wake>, _expects_replies: bool) -> io::Result<()> {
    thread::spawn(move || while send(&wake, crossterm::event::read()) {});
    Ok(())
}
