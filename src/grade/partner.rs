//! A learner's sweep as a game's partner: it is asked one case at a time, and answers before the next.

use std::{
    ffi::OsString,
    io::{BufRead, BufReader, Read, Write},
    process::Child,
    sync::mpsc::{self, Receiver, RecvTimeoutError, Sender},
    thread,
    time::Duration,
};

use super::{
    Answer, Reply, Task, Topic,
    case::{Input, Shot, Triangle},
    excerpt,
    program::{self, OUTPUT_BYTES, Tap},
};
use crate::{
    geometry::{Ball, DVec3},
    golf::Sweeper,
    input::problem::Problem,
};

/// How long the program may take to start, or over one case.
const PATIENCE: Duration = Duration::from_secs(5);

pub struct Partner {
    command: Vec<OsString>,
    running: Option<Running>,
}

/// Dropping it kills the program.
struct Running {
    child: Child,
    cases: Sender<String>,
    answers: Receiver<String>,
    stderr: Tap,
}

impl Partner {
    /// Tries the command on one case, so that a game does not open with a program that cannot play.
    pub fn new(command: Vec<OsString>) -> Result<Self, Problem> {
        let mut partner = Self { command, running: None };
        let floor = [DVec3::ZERO, 8.0 * DVec3::Z, 8.0 * DVec3::X];
        partner.sweep(Ball::new(DVec3::splat(2.0), DVec3::new(2.0, 0.0, 2.0), 1.0), &[floor])?;
        partner.finish();
        Ok(partner)
    }

    fn start(&self) -> Result<Running, Problem> {
        let mut child = program::spawn(&self.command[0], &self.command[1..])?;
        let (stdin, stdout, stderr) =
            (child.stdin.take(), child.stdout.take(), Tap::of_stderr(&mut child));
        let ((cases, asked), (answered, answers)) =
            (mpsc::channel::<String>(), mpsc::sync_channel(1));
        thread::spawn(move || {
            stdin.map(|mut pipe| asked.iter().try_for_each(|case| pipe.write_all(case.as_bytes())))
        });
        thread::spawn(move || {
            let mut pipe = BufReader::new(stdout?);
            loop {
                let mut line = Vec::new();
                (&mut pipe)
                    .take(OUTPUT_BYTES as u64)
                    .read_until(b'\n', &mut line)
                    .ok()
                    .filter(|&count| count > 0)?;
                let line =
                    String::from_utf8_lossy(&line).trim_start_matches('\u{feff}').trim().to_owned();
                if !line.is_empty() && answered.send(line).is_err() {
                    return Some(());
                }
            }
        });
        Ok(Running { child, cases, answers, stderr })
    }
}

impl Sweeper for Partner {
    fn sweep(
        &mut self,
        ball: Ball,
        triangles: &[Triangle],
    ) -> Result<Option<(f64, DVec3)>, Problem> {
        let mut running = self.running.take().map_or_else(|| self.start(), Ok)?;
        let case = Input::Ball(Shot { ball, triangles: triangles.into() });
        // A program that has stopped reading shows by its missing answer.
        _ = running.cases.send(format!("{case}\n"));
        let (what, cure) = match running.answers.recv_timeout(PATIENCE) {
            Ok(line) => match read(&line) {
                Ok(stop) => {
                    self.running = Some(running);
                    return Ok(stop);
                }
                Err(why) => (
                    format!("printed `{}`, which is not an answer: {why}", excerpt(&line)),
                    "`geostep grade sweep` and the exercise `earliest` say what to print",
                ),
            },
            Err(RecvTimeoutError::Timeout) => (
                format!("gave no answer in {} s", PATIENCE.as_secs()),
                "in a game it has to answer each line as it comes, and flush its output",
            ),
            Err(RecvTimeoutError::Disconnected) => {
                ("ended without an answer".to_owned(), "it has to read until its input ends")
            }
        };
        program::kill(&mut running.child);
        let help = format!("{cure}\n{}\nthe case: {case}", running.stderr.tail());
        Err(Problem::new(format!("your program {what}"), help))
    }

    /// The next stroke starts it afresh, so that it can be mended between strokes.
    fn finish(&mut self) {
        self.running = None;
    }
}

/// Takes the answers of the task `sweep`, and those of the exercise `earliest`.
fn read(line: &str) -> Result<Option<(f64, DVec3)>, String> {
    if line.split_whitespace().next() == Some("miss") {
        return Ok(None);
    }
    let reply =
        Reply::parse(&Task::BuiltIn(Topic::Sweep), line.strip_prefix("hit ").unwrap_or(line));
    match reply.map_err(|why| excerpt(&why))?.answer {
        answer if !answer.is_finite() => Err("it has something that is not a number".into()),
        Answer::Ball { alpha: alpha @ ..1.0, normal: Some(normal) } => Ok(Some((alpha, normal))),
        _ => Ok(None),
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        program::kill(&mut self.child);
        _ = self.child.wait();
    }
}
