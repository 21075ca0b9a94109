//! Finds the known faults behind wrong answers.
//!
//! Each task has a model: a plain program with a switch for every fault. A fault is named only
//! when switching it on makes the model agree with the learner on failures that it did not explain
//! before, and costs next to none of the agreement on the other cases, the passed ones included.

mod ball;
mod catalogue;
mod normals;
mod polygon;
mod segments;

pub use catalogue::Cause;

use super::{Graded, Group, Round, Task, case::Input};

/// A cause, in one of the forms that it takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Fault {
    cause: Cause,
    form: Form,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Form {
    /// Everywhere that it can show.
    Full,
    /// Only in `na` (bit 0) or `nb` (bit 1); or, with two bits each, at their starts and ends.
    Only(u8),
    /// No collinear case, though there is one for a segment of no length.
    ButZeroLength,
    /// The point is found on b, with `na`.
    AlongB,
    /// The ray may run to the left, and an edge that lies on it may be counted too.
    Ray {
        leftward: bool,
        counts_level: bool,
    },
    /// Only in the test of a face, of an edge, of a vertex, or of the last two.
    Faces,
    Edges,
    Vertices,
    Rims,
    /// With no rule 1, a back face is hit on the way out of it.
    OnTheWayOut,
    /// The exit root is taken only when the entry is in the past.
    WhenSunk,
    /// Some balls that roll are stopped, by a seam or by rounding.
    Sometimes,
}

/// The causes that a model knows, each with its forms.
type Suspects = Vec<(Cause, Vec<Form>)>;

/// The faults that are switched on.
#[derive(Clone, Debug, Default)]
struct Faults(Vec<Fault>);

/// The tiny cases are all smaller than this, and all others larger.
const TINY: f64 = 0.01;

/// Fills in the causes of each round, from its own answers and those before it.
pub fn diagnose(task: Task, rounds: &mut [Round]) {
    let Some(ordinary) = rounds.first() else { return };
    // A program that always gives the same answer has not been written yet.
    if ordinary.replies.windows(2).all(|pair| pair[0].answer == pair[1].answer) {
        return;
    }
    // Whatever breaks an ordinary case breaks a tiny one too, and must not pass for a cut-off.
    let hardest = if ordinary.failed() { Group::Degenerate } else { Group::Hard };
    for last in 0..rounds.len() {
        let (so_far, round) = (&rounds[..=last], &rounds[last]);
        if round.group <= hardest && round.failures().next().is_some() {
            rounds[last].causes = named(&fit(task, so_far), so_far, round);
        }
    }
}

/// The causes of the failures in `round`, unless too much else is wrong for the fit to be trusted.
fn named(faults: &Faults, rounds: &[Round], round: &Round) -> Vec<(Cause, Vec<usize>)> {
    let trusted = |round: &Round| {
        let least_percent = match round.group {
            Group::Ordinary => 80,
            Group::Degenerate => 40,
            Group::Hard => 0,
        };
        let explained = round.failures().filter(|failure| faults.admit(failure)).count();
        100 * explained >= least_percent * round.failures().count()
    };
    if !rounds.iter().all(trusted) {
        return Vec::new();
    }
    let mut causes = Vec::new();
    for &Fault { cause, .. } in &faults.0 {
        let others =
            Faults(faults.0.iter().copied().filter(|fault| fault.cause != cause).collect());
        let own =
            round.failures().filter(|f| is_evidence(f) && faults.admit(f) && !others.admit(f));
        causes.push((cause, own.map(|failure| failure.index).collect::<Vec<_>>()));
    }
    causes.retain(|(_, explained)| !explained.is_empty());
    causes.sort_by_key(|(_, explained)| std::cmp::Reverse(explained.len()));
    causes
}

/// On a needle, two programs with the same faults differ by how they round.
fn is_evidence(graded: &Graded<'_>) -> bool {
    !graded.case.family.starts_with("needle")
}

/// Switches on the fault that gains the most agreement, for as long as one does.
fn fit(task: Task, rounds: &[Round]) -> Faults {
    let answers: Vec<Graded<'_>> =
        rounds.iter().flat_map(Round::graded).filter(is_evidence).collect();
    let suspects = match task {
        Task::Segments => segments::suspects(),
        Task::Polygon => polygon::suspects(),
        _ => ball::suspects(),
    };
    let mut faults = Faults::default();
    loop {
        let (agreed, open): (Vec<_>, Vec<_>) =
            answers.iter().partition(|graded| faults.admit(graded));
        let gain = |fault: Fault| {
            let more = faults.with(fault);
            let won = open.iter().filter(|graded| more.admit(graded)).count();
            let lost = || agreed.iter().filter(|graded| !more.admit(graded)).count();
            let lost = (won >= 2).then(lost).filter(|lost| 4 * lost <= won)?;
            Some((won - lost, more))
        };
        let unused = suspects.iter().filter(|(cause, _)| !faults.has(*cause));
        let forms = unused
            .flat_map(|(cause, forms)| forms.iter().map(|&form| Fault { cause: *cause, form }));
        // Reversed, so that the first of equally good suspects wins.
        match forms.rev().filter_map(gain).max_by_key(|&(gain, _)| gain) {
            Some((_, more)) => faults = more,
            None => return faults,
        }
    }
}

impl Faults {
    fn form(&self, cause: Cause) -> Option<Form> {
        self.0.iter().find(|fault| fault.cause == cause).map(|fault| fault.form)
    }

    fn has(&self, cause: Cause) -> bool {
        self.form(cause).is_some()
    }

    fn with(&self, fault: Fault) -> Self {
        Self([&self.0[..], &[fault]].concat())
    }

    /// Whether a program with these faults could have given this reply.
    fn admit(&self, &Graded { case, reply, .. }: &Graded<'_>) -> bool {
        match &case.input {
            _ if !reply.answer.is_finite() => false,
            Input::Segments(points) => segments::admits(self, case, *points, reply.answer),
            _ if self.has(Cause::CutOff) && case.input.size() < TINY => true,
            Input::Polygon { query, points } => polygon::admits(self, *query, points, reply.answer),
            Input::Ball(shot) => ball::admits(self, case, shot, reply.answer),
        }
    }
}

#[cfg(test)]
mod tests {
    use clap::ValueEnum;

    use super::*;
    use crate::grade::{Exam, Normal, Reply, cases};

    /// The models share no code with the geometry, so this is a test of the cases' fairness too.
    #[test]
    fn a_model_with_no_fault_gives_the_right_answers() {
        for (seed, &task) in (0..).zip(Task::value_variants()) {
            for normal in [Normal::Contact, Normal::Surface] {
                let exam =
                    Exam { task, seed: 2 * seed + normal as u64, normal, up_to: Group::Hard };
                for case in &Group::ALL.map(|group| cases::generate(exam, group)).concat() {
                    let reply =
                        Reply { answer: case.expected, text: String::new(), values: Vec::new() };
                    let graded = Graded { index: 0, case, reply: &reply };
                    assert!(!is_evidence(&graded) || Faults::default().admit(&graded), "{case:?}");
                }
            }
        }
    }
}
