//! Finds the known faults behind wrong answers.
//!
//! Where the program's values depart, only a [slip](slips) that gives those very values is named.
//! Otherwise each task has a model: a plain program with a switch for every fault. Faults are named
//! only if the model with them gives every answer that the program gave, the right ones included, and
//! no other fault would do as well.

mod ball;
mod catalogue;
mod normals;
mod polygon;
mod segments;
mod slips;

pub use catalogue::Cause;

use super::{Graded, Group, Pointer, Round, Topic, case::Input, values};
use crate::input::problem::Problem;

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
    /// Only where rounding has a say: some balls that roll are stopped, or those that dip in by a hair.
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
pub fn diagnose(rounds: &mut [Round]) -> Result<(), Problem> {
    let (Some(first), ordinary_failed) =
        (rounds[0].graded().next(), rounds[0].failures().next().is_some())
    else {
        return Ok(());
    };
    let topic = first.case.exam.task.topic();
    // A program that always gives the same answer fits too many faults, or has not been written yet.
    let is_constant = rounds[0].graded().all(|it| it.reply.answer == first.reply.answer);
    // Whatever breaks an ordinary case breaks a tiny one too, and must not pass for a cut-off.
    let hardest = if ordinary_failed { Group::Degenerate } else { Group::Hard };
    let mut has_wrong_values = false;
    for last in 0..rounds.len() {
        let (so_far, round) = (&rounds[..=last], &rounds[last]);
        if round.group > hardest || round.failures().next().is_none() {
            continue;
        }
        let failures = round.failures().filter(is_evidence);
        let pointers = failures
            .map(|it| Ok((it.index, Pointer::new(it, None)?)))
            .collect::<Result<Vec<_>, Problem>>()?;
        // A polygon's only value is its count, which every fault of the model changes.
        has_wrong_values |= topic != Some(Topic::Polygon)
            && pointers.iter().any(|(_, it)| it.departure().is_some());
        rounds[last].causes = match topic {
            _ if has_wrong_values => slips::named(&pointers),
            Some(topic) if !is_constant => named(topic, so_far, round),
            _ => Vec::new(),
        };
        // What is wrong and has no name would be at work in the later rounds too.
        if rounds[last].causes.is_empty() {
            break;
        }
    }
    Ok(())
}

/// The causes of the failures in `round`, each with the failures that it alone explains.
fn named(topic: Topic, rounds: &[Round], round: &Round) -> Vec<(Cause, Vec<usize>)> {
    let answers: Vec<_> = rounds.iter().flat_map(Round::graded).filter(is_evidence).collect();
    let suspects = match topic {
        Topic::Segments => segments::suspects(),
        Topic::Polygon => polygon::suspects(),
        _ => ball::suspects(),
    };
    let suspects: Vec<_> = suspects
        .iter()
        .flat_map(|(cause, forms)| forms.iter().map(|&form| Fault { cause: *cause, form }))
        .collect();
    let fits = |faults: &Faults| answers.iter().all(|graded| faults.admit(graded));
    let faults = fit(&suspects, &answers);
    // Two faults together can mimic a third that the model lacks. On the borderlines each fault has
    // cases of its own, but on ordinary cases there is no telling.
    if !fits(&faults) || round.group == Group::Ordinary && faults.0.len() > 1 {
        return Vec::new();
    }
    let mut causes = Vec::new();
    for &Fault { cause, .. } in &faults.0 {
        let others =
            Faults(faults.0.iter().copied().filter(|fault| fault.cause != cause).collect());
        let has_rival =
            suspects.iter().any(|&rival| !faults.has(rival.cause) && fits(&others.with(rival)));
        if !has_rival && is_shown(cause, &answers) {
            let own = round.failures().filter(|it| is_evidence(it) && !others.admit(it));
            causes.push((cause, own.map(|failure| failure.index).collect::<Vec<_>>()));
        }
    }
    causes.retain(|(_, explained)| !explained.is_empty());
    causes.sort_by_key(|(_, explained)| std::cmp::Reverse(explained.len()));
    causes
}

/// A test that never finds a hit answers as a missing one does. So a test is called missing only if
/// the program notes the values of its other tests, and none of that one.
fn is_shown(cause: Cause, answers: &[Graded<'_>]) -> bool {
    let is_noted = |corners: usize| {
        answers
            .iter()
            .flat_map(|&it| values::sections(it))
            .any(|it| it.corners.len() == corners && !it.values.is_empty())
    };
    let is_flipped = answers.iter().any(|it| it.case.exam.conventions.flips_winding());
    match cause {
        Cause::NoEdgeTest | Cause::NoVertexTest if is_flipped => false,
        Cause::NoEdgeTest => is_noted(3) && !is_noted(2),
        Cause::NoVertexTest => is_noted(3) && !is_noted(1),
        _ => true,
    }
}

/// On a needle, two programs with the same faults differ by how they round.
fn is_evidence(graded: &Graded<'_>) -> bool {
    !graded.case.family.starts_with("needle")
}

/// Switches on the fault that gains the most agreement, for as long as one does.
fn fit(suspects: &[Fault], answers: &[Graded<'_>]) -> Faults {
    let mut faults = Faults::default();
    loop {
        let (agreed, open): (Vec<_>, Vec<_>) =
            answers.iter().partition(|graded| faults.admit(graded));
        let gain = |fault: Fault| {
            let more = faults.with(fault);
            let won = open.iter().filter(|graded| more.admit(graded)).count();
            (won >= 2 && agreed.iter().all(|graded| more.admit(graded))).then_some((won, more))
        };
        let forms = suspects.iter().copied().filter(|fault| !faults.has(fault.cause));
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
            Input::Algorithm(_) => false,
            Input::Segments(points) => segments::admits(self, case, *points, &reply.answer),
            _ if self.has(Cause::CutOff) && case.input.size() < TINY => true,
            Input::Polygon { query, points } => {
                polygon::admits(self, *query, points, &reply.answer)
            }
            Input::Ball(shot) => ball::admits(self, case, shot, &reply.answer),
        }
    }
}

#[cfg(test)]
mod tests {
    use clap::ValueEnum;

    use super::*;
    use crate::grade::{Exam, Normal, Reply, Task, cases};

    /// The models share no code with the geometry, so this is a test of the cases' fairness too.
    #[test]
    fn a_model_with_no_fault_gives_the_right_answers() {
        for (seed, &topic) in (0..).zip(Topic::value_variants()) {
            for normal in [Normal::Contact, Normal::Surface] {
                let seed = 2 * seed + normal as u64;
                let exam = Exam { seed, normal, ..Exam::new(Task::BuiltIn(topic)) };
                for case in &exam
                    .task
                    .groups()
                    .iter()
                    .flat_map(|&it| cases::generate(&exam, it))
                    .collect::<Vec<_>>()
                {
                    let reply = Reply {
                        answer: case.expected.clone(),
                        text: String::new(),
                        values: Vec::new(),
                    };
                    let graded = Graded { index: 0, case, reply: &reply };
                    assert!(
                        !is_evidence(&graded) || Faults::default().admit(&graded),
                        "{}",
                        case.input
                    );
                }
            }
        }
    }
}
