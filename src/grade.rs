//! Tests a learner's own program, and finds out where and why it goes wrong.
//!
//! [`cases`] makes the questions, [`interview`] puts them to the program, [`cause`] looks for a
//! known fault behind its wrong answers, [`values`] for the first value that departs, and [`pointer`]
//! for the step that shows it. [`code`] has the solutions, [`workshop`] the folder of exercises, and
//! [`partner`] lets a game ask the program one case at a time.

mod answer;
mod case;
mod cases;
mod cause;
pub mod code;
mod guard;
mod hearing;
mod interview;
mod partner;
mod pointer;
mod program;
mod report;
mod task;
mod values;
mod workshop;

pub use answer::{Answer, Reply};
pub use case::Case;
pub use cases::{level::cases as level_cases, own::read as own_cases};
pub use cause::Cause;
pub use guard::Guard;
pub use hearing::{Mishap, excerpt};
pub use interview::Breakdown;
pub use partner::Partner;
pub use pointer::Pointer;
pub use program::Program;
pub use report::{Graded, Report, Round};
pub use task::{AlgorithmTask, Exam, Group, Normal, Task, Topic};
pub use values::Comparison;
pub use workshop::Workshop;

use crate::input::problem::Problem;

/// Runs the groups in order, and then the `own` cases, for as long as the program can be asked.
/// An `Err` says nothing of its answers.
pub fn grade(exam: Exam, own: Vec<Case>, program: &Program<'_>) -> Result<Report, Problem> {
    let made =
        exam.task.groups().iter().map(|&group| Round::new(group, cases::generate(&exam, group)));
    let mut rounds: Vec<_> = made.chain([Round::new(Group::Own, own)]).collect();
    rounds.retain(|round| !round.cases.is_empty());
    if rounds.is_empty() {
        let help =
            "see that it answers with the file's own inputs, and that they satisfy `such_that`";
        return Err(Problem::new(format!("no fair case was found for `{}`", exam.task), help));
    }
    for round in rounds.iter_mut().filter(|it| it.group <= exam.up_to || it.group == Group::Own) {
        round.record(interview::interview(program, &round.cases)?);
        if round.is_cut_short() {
            break;
        }
    }
    cause::diagnose(&mut rounds)?;
    Ok(Report { exam, rounds })
}

/// What the program writes to its standard error when it is given only this case.
pub fn stderr_for(case: &Case, program: &Program<'_>) -> Result<String, Problem> {
    let mut run = program.start(std::slice::from_ref(case))?;
    run.wait(std::time::Instant::now() + program.timeout / 4, &mut || false)?;
    Ok(run.finish().stderr)
}
