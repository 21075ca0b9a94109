//! How a program did.

use super::{
    Answer, Breakdown, Case, Cause, Exam, Group, Mishap, Pointer, Reply, hearing::End,
    interview::Interview,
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
    /// One for each case, as far as they were asked. A case that it broke down on has `None`.
    pub replies: Vec<Option<Reply>>,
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

    /// From 0 to 100: the share that it gets right of the cases that the best constant answer, such
    /// as a starter's, gets wrong.
    pub fn score(&self) -> usize {
        let asked = || {
            self.rounds.iter().filter(|it| it.group <= self.exam.up_to || it.group == Group::Own)
        };
        let cases = || asked().flat_map(|round| &round.cases);
        let earned_by = |case: &Case| cases().filter(|it| it.accepts(&case.expected)).count();
        let free = cases().map(earned_by).max().unwrap_or(0);
        let right: usize = asked().map(Round::right).sum();
        match cases().count() - free {
            _ if self.passed() => 100,
            0 => 0,
            rest => 100 * right.saturating_sub(free) / rest,
        }
    }

    /// The words of a file's answers that no case has.
    pub fn unreached(&self) -> Vec<&'static str> {
        let super::Task::Algorithm(task) = &self.exam.task else { return Vec::new() };
        let is_asked = |word| {
            self.rounds
                .iter()
                .flat_map(|it| &it.cases)
                .any(|it| it.expected.parts().0 == Some(word))
        };
        task.function
            .answers
            .iter()
            .map(|&(word, _)| word)
            .filter(|&word| !is_asked(word))
            .collect()
    }

    /// The failures that are worth reading about: the simplest of the first group that has any,
    /// and, once the ordinary group passes, of each later group in which a new cause shows.
    pub fn highlights(&self) -> Vec<(&Round, Graded<'_>)> {
        let mut shown: Vec<(&Round, Graded<'_>)> = Vec::new();
        let groups = if self.rounds[0].failures().next().is_some() { 1 } else { self.rounds.len() };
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
        pairs.filter_map(|(index, (case, reply))| {
            Some(Graded { index, case, reply: reply.as_ref()? })
        })
    }

    /// The wrong answers.
    pub fn failures(&self) -> impl Iterator<Item = Graded<'_>> {
        self.graded().filter(|graded| !graded.case.accepts(&graded.reply.answer))
    }

    pub fn simplest_failure(&self) -> Option<Graded<'_>> {
        simplest(self.failures())
    }

    /// The first case that the program broke down on.
    pub fn culprit(&self) -> Option<(&Case, &Breakdown)> {
        let breakdown =
            self.breakdown.as_ref().filter(|it| !matches!(it.mishap, Mishap::FailsAtStart(_)))?;
        let first = self.replies.iter().position(Option::is_none).unwrap_or(self.replies.len());
        Some((self.cases.get(first)?, breakdown))
    }

    /// All the cases that it broke down on.
    pub fn broken(&self) -> impl Iterator<Item = &Case> {
        let unanswered = self.cases.iter().zip(&self.replies).filter(|(_, reply)| reply.is_none());
        let last = self.culprit().filter(|_| self.replies.iter().all(Option::is_some));
        unanswered.map(|(case, _)| case).chain(last.map(|(case, _)| case))
    }

    /// Whether it broke down so that cases were left unasked.
    pub fn is_cut_short(&self) -> bool {
        self.ran && self.replies.len() < self.cases.len()
    }

    pub fn right(&self) -> usize {
        self.graded().count() - self.failures().count()
    }

    /// How its wrong answers are wrong, each way with its count: the commonest first.
    pub fn symptoms(&self) -> Vec<(String, usize)> {
        tally(self.failures().map(|it| it.symptom()).collect())
    }

    pub fn failed(&self) -> bool {
        self.ran && self.right() < self.cases.len()
    }

    /// The cases that it got wrong or broke down on.
    pub fn failing_cases(&self) -> impl Iterator<Item = &Case> {
        self.failures().map(|failure| failure.case).chain(self.broken())
    }

    /// The families with wrong answers, and how many: the worst first.
    pub fn weak_families(&self) -> Vec<(&'static str, usize)> {
        tally(self.failures().map(|failure| failure.case.family).collect())
    }

    /// The step at which one of its failures goes wrong.
    pub fn pointer(&self, failure: Graded<'_>) -> Result<Pointer, Problem> {
        let cause = self.causes.iter().find(|(_, explained)| explained.contains(&failure.index));
        Pointer::new(failure, cause.map(|&(cause, _)| cause))
    }
}

impl Graded<'_> {
    /// What is certain of a wrong answer, whatever its cause.
    fn symptom(&self) -> String {
        let (right, theirs) = (&self.case.expected, &self.reply.answer);
        match (right, theirs) {
            _ if !theirs.is_finite() => "not a number",
            (Answer::Ball { alpha, normal }, Answer::Ball { alpha: own, .. }) => match normal {
                _ if (alpha - own).abs() <= self.case.tolerance => "right time, wrong normal",
                _ if *own < 0.0 || *own > 1.0 => "alpha outside 0 to 1",
                None => "stopped by nothing",
                Some(_) if *own == 1.0 => "not stopped",
                Some(_) if own < alpha => "stopped too early",
                Some(_) => "stopped too late",
            },
            _ => match [right, theirs].map(|it| it.parts().0.unwrap_or_default()) {
                [right, theirs] if right == theirs => "wrong numbers",
                [right, theirs] => return format!("{theirs} for {right}"),
            },
        }
        .to_owned()
    }
}

fn tally<T: Ord + Clone>(mut all: Vec<T>) -> Vec<(T, usize)> {
    all.sort_unstable();
    let mut counts: Vec<_> =
        all.chunk_by(|a, b| a == b).map(|run| (run[0].clone(), run.len())).collect();
    counts.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
    counts
}

/// One with `name=value` pairs comes first, as it can be traced to its step.
fn simplest<'a>(failures: impl Iterator<Item = Graded<'a>>) -> Option<Graded<'a>> {
    failures.min_by_key(|failure| (failure.reply.values.is_empty(), failure.case.intricacy()))
}
