//! Spaced repetition: when each practice problem is due again. Time is counted in problems.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// A missed problem comes back after this many others.
const SHORTEST_WAIT: u64 = 3;

/// Each time that a problem is answered without a flaw, its wait grows by this factor.
const GROWTH: u64 = 3;

/// What is kept between sessions.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Schedule {
    /// How many problems there have been.
    turn: u64,
    /// By [`card_name`].
    cards: BTreeMap<String, Card>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct Card {
    /// How often in a row it was right at the first try, with no hint.
    streak: u32,
    /// The turn at which it is to come back.
    due: u64,
}

/// How soon a problem should be posed. The least comes first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub enum Priority {
    Due {
        streak: u32,
    },
    /// It has not been practised yet, and it went wrong in its lesson.
    Missed,
    New,
    Waiting {
        due: u64,
    },
}

/// The name of a problem in the schedule.
pub fn card_name(course: &str, lesson: &str, page: &str) -> String {
    format!("{course}\n{lesson}\n{page}")
}

impl Schedule {
    /// `None` for a problem that has not been practised yet.
    pub(super) fn priority(&self, card: &str) -> Option<Priority> {
        let &Card { streak, due } = self.cards.get(card)?;
        Some(if due <= self.turn { Priority::Due { streak } } else { Priority::Waiting { due } })
    }

    /// Whether the problem was answered without a flaw the last time.
    pub(super) fn is_known(&self, card: &str) -> bool {
        self.cards.get(card).is_some_and(|card| card.streak > 0)
    }

    /// Counts a turn, and sets when this problem is due again.
    pub(super) fn record(&mut self, card: &str, is_flawless: bool) {
        self.turn = self.turn.saturating_add(1);
        let card = self.cards.entry(card.to_owned()).or_default();
        card.streak = if is_flawless { card.streak.saturating_add(1) } else { 0 };
        let wait = SHORTEST_WAIT.saturating_mul(GROWTH.saturating_pow(card.streak));
        card.due = self.turn.saturating_add(wait);
    }

    pub(super) fn forget(&mut self, course: &str) {
        self.cards.retain(|card, _| !card.starts_with(&format!("{course}\n")));
    }
}
