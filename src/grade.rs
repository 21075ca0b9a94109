//! Tests a learner's own program, and finds out where and why it goes wrong.
//!
//! [`cases`] makes the questions, [`interview`] puts them to the program, [`cause`] looks for a
//! known fault behind its wrong answers, and [`pointer`] for the step that shows it. [`code`] has
//! the solutions.

mod answer;
mod case;
mod cases;
mod cause;
pub mod code;
mod guard;
mod hearing;
mod interview;
mod pointer;
mod program;
mod report;
mod task;

pub use answer::{Answer, Reply};
pub use case::Case;
pub use cause::Cause;
pub use guard::Guard;
pub use hearing::{Mishap, excerpt};
pub use interview::Breakdown;
pub use pointer::{Comparison, Pointer};
pub use program::Program;
pub use report::{Graded, Report, Round};
pub use task::{Exam, Group, Normal, Task};

use crate::input::problem::Problem;

/// Runs the groups in order, until the program breaks down. An `Err` says nothing of its answers.
pub fn grade(exam: Exam, program: &Program<'_>) -> Result<Report, Problem> {
    let mut rounds: Vec<Round> = Vec::new();
    for group in Group::ALL {
        let mut round = Round::new(group, cases::generate(exam, group));
        if group <= exam.up_to && rounds.iter().all(|round| round.breakdown.is_none()) {
            round.record(interview::interview(program, &round.cases)?);
        }
        rounds.push(round);
    }
    cause::diagnose(exam.task, &mut rounds);
    Ok(Report { exam, rounds })
}

/// What the program writes to its standard error when it is given only this case.
pub fn stderr_for(case: &Case, program: &Program<'_>) -> Result<String, Problem> {
    let mut run = program.start(std::slice::from_ref(case))?;
    run.wait(std::time::Instant::now() + program.timeout / 4, &mut || false)?;
    Ok(run.finish().stderr)
}
