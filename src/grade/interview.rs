//! Puts a group's cases to the program, and pins a breakdown on the case that causes it.
//!
//! The last answer before a crash says little, because later ones can die in a buffer. So the
//! program is started again on shorter and shorter lists, down to the first that it fails on. A crash
//! costs only its own case: those after it are put to a new copy of the program.

use std::time::{Duration, Instant};

use super::{
    Case, Mishap, Program, Reply,
    hearing::{End, Hearing, Transcript},
};
use crate::input::problem::Problem;

pub struct Interview {
    /// One for each case, as far as they were asked.
    pub replies: Vec<Option<Reply>>,
    /// The first, which is about the first case without a reply.
    pub breakdown: Option<Breakdown>,
    /// How the run with all the cases ended, and the end of its standard error.
    pub end: End,
    pub stderr: String,
}

/// Why a case has no reply.
#[derive(Clone, Debug)]
pub struct Breakdown {
    pub mishap: Mishap,
    pub stderr: String,
    /// How many cases, from that one on, may be to blame. It is 1 unless time ran out.
    pub suspects: usize,
    /// Whether the program answers the case when it is given no other.
    pub answers_alone: bool,
}

/// The program copes with the cases that have `replies`, and not with the first `bad` cases.
struct Search<'a> {
    program: &'a Program<'a>,
    cases: &'a [Case],
    deadline: Instant,
    replies: Vec<Reply>,
    bad: usize,
    /// The shortest run that failed, once one is shorter than the whole list.
    failure: Option<Hearing>,
    answers_alone: bool,
}

/// After so many cases without a single answer, the rest are not asked.
const MOST_IN_VAIN: usize = 10;

pub fn interview(program: &Program<'_>, cases: &[Case]) -> Result<Interview, Problem> {
    let start = Instant::now();
    // The rest of the time is for cleaning up and reporting.
    let deadline = start + program.timeout.mul_f64(0.95);
    let fresh = || Search {
        program,
        cases,
        deadline,
        replies: Vec::new(),
        bad: cases.len(),
        failure: None,
        answers_alone: false,
    };

    // After a hang there is no time left to search, so the search runs beside the wait.
    let mut whole = program.start(cases)?;
    let mut early = fresh();
    if !whole.wait(start + program.timeout / 4, &mut || false)? {
        early.narrow(whole.lines(), &mut || whole.is_over())?;
    }
    let in_time = whole.wait(deadline, &mut || false)?;
    let hearing = whole.finish().hear(&cases[0].exam.task, cases.len());
    let Hearing { replies, mishap, stderr, end } = hearing;
    let Some(mishap) = mishap else {
        return Ok(Interview {
            replies: replies.into_iter().map(Some).collect(),
            breakdown: None,
            end,
            stderr,
        });
    };
    if let (Mishap::Crash(_), []) = (&mishap, replies.as_slice())
        && let Some(breakdown) = failure_at_start(program, start.elapsed())?
    {
        return Ok(Interview { replies: Vec::new(), breakdown: Some(breakdown), end, stderr });
    }

    let mut search = if in_time { fresh() } else { early };
    if in_time {
        search.narrow(replies.len(), &mut || false)?;
    }
    let slow = mishap == Mishap::Hang && (search.answers_alone || replies.len() >= search.bad);
    let suspects = search.bad - search.replies.len();
    let (replies, mishap, last_words, suspects) = match search.failure {
        _ if slow => (replies, Mishap::Slow, stderr.clone(), 1),
        Some(Hearing { mishap: Some(mishap), stderr, .. }) => {
            (search.replies, mishap, stderr, suspects)
        }
        _ => (search.replies, mishap, stderr.clone(), suspects),
    };
    let answers_alone = search.answers_alone && !slow;
    let mut replies: Vec<_> = replies.into_iter().map(Some).collect();
    if matches!(mishap, Mishap::Crash(_) | Mishap::Unreadable { .. })
        && !answers_alone
        && suspects == 1
    {
        replies.push(None);
        go_on(program, cases, &mut replies)?;
    }
    let breakdown = Some(Breakdown { mishap, stderr: last_words, suspects, answers_alone });
    Ok(Interview { replies, breakdown, end, stderr })
}

/// Whether it fails while its input is open and empty. A run that crashed took the time `usual`.
fn failure_at_start(program: &Program<'_>, usual: Duration) -> Result<Option<Breakdown>, Problem> {
    let (mut run, _input) = program.open(1)?;
    let patience = (3 * usual + Duration::from_millis(200)).min(program.timeout / 4);
    run.wait(Instant::now() + patience, &mut || false)?;
    let Transcript { end: End::Failed(status), stderr, .. } = run.finish() else { return Ok(None) };
    Ok(Some(Breakdown {
        mishap: Mishap::FailsAtStart(status),
        stderr,
        suspects: 0,
        answers_alone: false,
    }))
}

/// Adds the replies to the remaining cases. The first case that a run leaves unanswered is asked alone.
fn go_on(
    program: &Program<'_>,
    cases: &[Case],
    replies: &mut Vec<Option<Reply>>,
) -> Result<(), Problem> {
    let deadline = Instant::now() + program.timeout;
    let mut is_alone = false;
    while replies.len() < cases.len()
        && (replies.len() < MOST_IN_VAIN || replies.iter().any(Option::is_some))
    {
        let rest = &cases[replies.len()..];
        let asked = if is_alone { &rest[..1] } else { rest };
        let mut run = program.start(asked)?;
        if !run.wait(deadline, &mut || false)? {
            break;
        }
        let hearing = run.finish().hear(&asked[0].exam.task, asked.len());
        // After any other mishap, there is no telling which answer belongs to which case.
        if matches!(hearing.mishap, None | Some(Mishap::Crash(_))) {
            replies.extend(hearing.replies.into_iter().map(Some));
        }
        replies.extend((is_alone && hearing.mishap.is_some()).then_some(None));
        is_alone = !is_alone;
    }
    Ok(())
}

impl Search<'_> {
    /// `answered` is how far the whole run got, which is exact for a program that flushes.
    fn narrow(
        &mut self,
        answered: usize,
        called_off: &mut dyn FnMut() -> bool,
    ) -> Result<(), Problem> {
        let mut guesses = [1, answered, answered + 1].into_iter();
        // How long a sound run takes. Until that is known, a run gets all the time there is.
        let mut usual: Option<Duration> = None;
        while self.bad - self.replies.len() > 1 {
            let (good, start) = (self.replies.len(), Instant::now());
            let count =
                guesses.find(|&n| good < n && n < self.bad).unwrap_or((good + self.bad) / 2);
            let left = self.deadline.saturating_duration_since(start);
            let share = left / ((self.bad - good).ilog2() + 3);
            let patience = usual.map_or(left, |usual| share.max(3 * usual));
            let hearing = self.ask(&self.cases[..count], start + patience.min(left), called_off)?;
            if hearing.mishap.is_none() {
                usual.get_or_insert(start.elapsed());
                self.replies = hearing.replies;
            } else if hearing.mishap == Some(Mishap::Hang)
                && (patience > left || left < self.program.timeout / 10 || called_off())
            {
                return Ok(());
            } else {
                (self.bad, self.failure) = (count, Some(hearing));
            }
        }

        // Alone, the case shows whether it is to blame, and its messages are mixed with no others.
        if self.bad > 1 {
            let alone = self.ask(&self.cases[self.bad - 1..self.bad], self.deadline, called_off)?;
            self.answers_alone = alone.mishap.is_none();
            let kind = |hearing: &Hearing| hearing.mishap.as_ref().map(Mishap::kind);
            if self.failure.as_ref().is_some_and(|failure| kind(failure) == kind(&alone)) {
                self.failure = Some(alone);
            }
        }
        Ok(())
    }

    fn ask(
        &self,
        cases: &[Case],
        deadline: Instant,
        called_off: &mut dyn FnMut() -> bool,
    ) -> Result<Hearing, Problem> {
        let mut run = self.program.start(cases)?;
        run.wait(deadline, called_off)?;
        Ok(run.finish().hear(&cases[0].exam.task, cases.len()))
    }
}
