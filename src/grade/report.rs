//! How a program did.

use super::{
    Breakdown, Case, Cause, Exam, Group, Pointer, Reply, hearing::End, interview::Interview,
};
use crate::input::problem::Problem;

pub struct Report {
    pub exam: Exam,
    /// One for each group, also for those that did not run.
    pub rounds: Vec<Round>,
}

/// One group's cases, and what became of them.
pub struct Round {
    pub group: Group,
    pub cases: Vec<Case>,
    pub ran: bool,
    /// To the first cases, and with no breakdown to all.
    pub replies: Vec<Reply>,
    pub breakdown: Option<Breakdown>,
    /// The known faults that fit, each with the indices of the failures that it explains.
    pub causes: Vec<(Cause, Vec<usize>)>,
    /// What the program did wrong after its last answer, which fails no case.
    pub afterwards: Option<String>,
    pub stderr: String,
}

/// A case with the reply to it.
#[derive(Clone, Copy)]
pub struct Graded<'a> {
    pub index: usize,
    pub case: &'a Case,
    pub reply: &'a Reply,
}

impl Report {
    pub fn passed(&self) -> bool {
        self.rounds.iter().all(|round| !round.failed())
    }

    /// The failures that are worth reading about: the simplest of the first group that has any,
    /// and, once the ordinary group passes, of each later group in which a new cause shows.
    pub fn highlights(&self) -> Vec<(&Round, Graded<'_>)> {
        let mut shown: Vec<(&Round, Graded<'_>)> = Vec::new();
        let groups = if self.rounds[0].failed() { 1 } else { self.rounds.len() };
        for round in &self.rounds[..groups] {
            let known = |cause: Cause| {
                shown.iter().flat_map(|(round, _)| &round.causes).any(|(c, _)| *c == cause)
            };
            let news = round.causes.iter().find(|(cause, _)| !known(*cause));
            let failure = match news {
                Some((_, explained)) => {
                    simplest(round.failures().filter(|f| explained.contains(&f.index)))
                }
                None if shown.is_empty() => round.simplest_failure(),
                None => None,
            };
            shown.extend(failure.map(|failure| (round, failure)));
        }
        shown
    }
}

impl Round {
    pub(super) fn new(group: Group, cases: Vec<Case>) -> Self {
        let (replies, causes, stderr) = Default::default();
        Self {
            group,
            cases,
            ran: false,
            replies,
            breakdown: None,
            causes,
            afterwards: None,
            stderr,
        }
    }

    pub(super) fn record(&mut self, Interview { replies, breakdown, end, stderr }: Interview) {
        self.afterwards = match end {
            _ if breakdown.is_some() => None,
            End::Failed(status) => Some(format!("failed ({status})")),
            End::Killed => Some("kept running".to_owned()),
            End::Clean | End::Flooded => None,
        };
        (self.ran, self.replies, self.breakdown, self.stderr) = (true, replies, breakdown, stderr);
    }

    pub fn graded(&self) -> impl Iterator<Item = Graded<'_>> {
        let pairs = self.cases.iter().zip(&self.replies).enumerate();
        pairs.map(|(index, (case, reply))| Graded { index, case, reply })
    }

    /// The wrong answers.
    pub fn failures(&self) -> impl Iterator<Item = Graded<'_>> {
        self.graded().filter(|graded| !graded.case.accepts(graded.reply.answer))
    }

    pub fn simplest_failure(&self) -> Option<Graded<'_>> {
        simplest(self.failures())
    }

    /// The case that the program broke down on.
    pub fn culprit(&self) -> Option<(&Case, &Breakdown)> {
        self.cases.get(self.replies.len()).zip(self.breakdown.as_ref())
    }

    pub fn right(&self) -> usize {
        self.replies.len() - self.failures().count()
    }

    pub fn failed(&self) -> bool {
        self.ran && self.right() < self.cases.len()
    }

    /// The cases that it got wrong or broke down on.
    pub fn failing_cases(&self) -> impl Iterator<Item = &Case> {
        self.failures().map(|failure| failure.case).chain(self.culprit().map(|(case, _)| case))
    }

    /// The families with wrong answers, and how many: the worst first.
    pub fn weak_families(&self) -> Vec<(&'static str, usize)> {
        let mut names: Vec<_> = self.failures().map(|failure| failure.case.family).collect();
        names.sort_unstable();
        let mut families: Vec<_> =
            names.chunk_by(|a, b| a == b).map(|run| (run[0], run.len())).collect();
        families.sort_by_key(|&(_, wrong)| std::cmp::Reverse(wrong));
        families
    }

    /// The step at which one of its failures goes wrong.
    pub fn pointer(&self, failure: Graded<'_>) -> Result<Pointer, Problem> {
        let cause = self.causes.iter().find(|(_, explained)| explained.contains(&failure.index));
        Pointer::new(failure, cause.map(|&(cause, _)| cause))
    }
}

/// One with `name=value` pairs comes first, as it can be traced to its step.
fn simplest<'a>(failures: impl Iterator<Item = Graded<'a>>) -> Option<Graded<'a>> {
    failures.min_by_key(|failure| (failure.reply.values.is_empty(), failure.case.intricacy()))
}
