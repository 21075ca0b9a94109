//! The commands of the program. Each has a file with its `Args`, and a `run` that writes text or JSON.

mod args;
mod check;
mod code;
mod conventions;
mod exercises;
mod export;
mod grade;
mod learn;
mod list;
mod names;
mod new;
mod parallel;
mod plain;
mod play;
mod practice;
mod progress;
mod replay;
mod scene_args;
mod solve;
mod step;
mod text;
mod trace;
mod why;

use std::{
    io::{self, BufWriter, Write},
    process::ExitCode,
};

use clap::{CommandFactory, Parser};

use self::args::{Cli, Command};
use crate::{
    source::problem::{Problem, Problems},
    tui::{self, App},
};

/// Why a command did not succeed.
#[derive(Debug)]
pub enum Failure {
    Problems(Problems),
    /// Standard output would not take the result.
    Output(io::Error),
    /// A check or a grade was not passed. The output says so already, so only the exit status is left.
    Reported,
}

/// Runs the command that the process's arguments ask for.
pub fn main() -> ExitCode {
    let cli = Cli::parse();
    // Not locked, because the thread that restores the terminal on a signal writes there too.
    let mut out = BufWriter::new(io::stdout());
    let result = run(cli, &mut out);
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

fn run(Cli { command, glyphs, language }: Cli, out: &mut dyn Write) -> Result<(), Failure> {
    let glyphs = tui::legible(glyphs);
    if let Some(name) = language {
        use Command::{Export, Learn, Play, Practice, Progress, Replay, Step};
        let takes_it = match &command {
            None | Some(Learn(_) | Step(_) | Practice(_) | Play(_) | Export(_)) => true,
            Some(Replay(replay::Args { json, .. }) | Progress(progress::Args { json, .. })) => {
                !json
            }
            _ => false,
        };
        if !takes_it {
            let help = "it is for learn, step, practice, play, replay, export and progress, without --json";
            return Err(Problem::new("this command does not take --language", help).into());
        }
        std::rc::Rc::new(crate::lesson::language::named(&name)?).choose();
    }
    match command {
        None => learn::run(&learn::Args::default(), glyphs, out),
        Some(Command::Learn(args)) => learn::run(&args, glyphs, out),
        Some(Command::Step(args)) => step::run(&args, glyphs),
        Some(Command::Practice(args)) => practice::run(&args, glyphs, out),
        Some(Command::Play(args)) => play::run(&args, glyphs),
        Some(Command::Replay(args)) => replay::run(&args, glyphs, out),
        Some(Command::Solve(args)) => solve::run(&args, out),
        Some(Command::Trace(args)) => trace::run(&args, out),
        Some(Command::Grade(args)) => grade::run(&args, glyphs, out),
        Some(Command::Code(args)) => code::run(&args, out),
        Some(Command::Exercises(args)) => exercises::run(&args, glyphs, out),
        Some(Command::Check(args)) => check::run(&args, out),
        Some(Command::New(args)) => new::run(&args, out),
        Some(Command::Export(args)) => export::run(&args, out),
        Some(Command::List(args)) => list::run(&args, out),
        Some(Command::Progress(args)) => progress::run(&args, out),
        Some(Command::Completions { shell }) => {
            // The generator panics on a write that fails, so it writes to memory.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "geostep", &mut script);
            Ok(out.write_all(&script)?)
        }
    }
}

/// Shows a screen until the user quits. `otherwise` says what can be done without a terminal.
fn open(app: App, otherwise: &str) -> Result<(), Failure> {
    tui::check_terminal(otherwise)?;
    warn(tui::run(app)?);
    Ok(())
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
