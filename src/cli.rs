//! Arguments in, text or JSON out.

mod args;
mod check;
mod code;
mod conventions;
mod exercises;
mod export;
mod grade;
mod learn;
mod list;
mod new;
mod plain;
mod play;
mod practice;
mod progress;
mod replay;
mod report;
mod step;
mod words;

use std::{
    io::{self, BufWriter, Write},
    process::ExitCode,
};

use clap::{CommandFactory, Parser};

use self::args::{Args, Command};
use crate::input::problem::{Problem, Problems};

/// Why a command did not succeed.
#[derive(Debug)]
pub enum Failure {
    Problems(Problems),
    /// Standard output would not take the result.
    Output(io::Error),
    /// The result says it already: a check or a grade that was not passed.
    Reported,
}

/// Runs the command that the process's arguments ask for.
pub fn main() -> ExitCode {
    let args = Args::parse();
    // Not locked, because the thread that restores the terminal on a signal writes there too.
    let mut out = BufWriter::new(io::stdout());
    let result = run(args, &mut out);
    match result.and(out.flush().map_err(Failure::Output)) {
        Ok(()) => return ExitCode::SUCCESS,
        // Whoever closed the pipe has read all that they want.
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => {
            return ExitCode::SUCCESS;
        }
        Err(Failure::Output(error)) => {
            warn([Problem::new(format!("cannot write the result: {error}"), "")])
        }
        Err(Failure::Problems(problems)) => warn(problems),
        Err(Failure::Reported) => {}
    }
    ExitCode::FAILURE
}

fn run(Args { command, glyphs }: Args, out: &mut dyn Write) -> Result<(), Failure> {
    match command {
        None => learn::learn(&learn::Learn::default(), glyphs, out),
        Some(Command::Learn(learn)) => learn::learn(&learn, glyphs, out),
        Some(Command::Step(step)) => step::step(&step, glyphs),
        Some(Command::Practice(it)) => practice::practice(&it, glyphs, out),
        Some(Command::Play(play)) => play::play(&play, glyphs),
        Some(Command::Replay(it)) => replay::replay(&it, glyphs, out),
        Some(Command::Solve(solve)) => report::solve(&solve, out),
        Some(Command::Trace(trace)) => report::trace(&trace, out),
        Some(Command::Grade(grade)) => grade::grade(&grade, glyphs, out),
        Some(Command::Code(code)) => code::code(&code, out),
        Some(Command::Exercises(it)) => exercises::exercises(&it, glyphs, out),
        Some(Command::Check(check)) => check::check(&check, out),
        Some(Command::New(new)) => new::new(&new, out),
        Some(Command::Export(export)) => export::export(&export, out),
        Some(Command::List { json }) => list::list(json, out),
        Some(Command::Progress(it)) => progress::progress(&it, out),
        Some(Command::Completions { shell }) => {
            // The generator panics on a write that fails, so it writes to memory.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Args::command(), "geostep", &mut script);
            Ok(out.write_all(&script)?)
        }
    }
}

/// Prints problems to standard error. If even that fails, there is nowhere left to say so.
fn warn(problems: impl IntoIterator<Item = Problem>) {
    for problem in problems {
        let _ = writeln!(io::stderr(), "{problem}\n");
    }
}

impl From<Problems> for Failure {
    fn from(problems: Problems) -> Self {
        Self::Problems(problems)
    }
}

impl From<Problem> for Failure {
    fn from(problem: Problem) -> Self {
        Self::Problems(problem.into())
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}
