//! What a page is known by, and which page it has become after its lesson was edited.

use std::collections::{HashMap, HashSet};

use serde::{Deserialize, Serialize};

use super::{first_words, prose::terminal};

/// How many words of a text or an id count.
const FIRST_WORDS: usize = 12;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct PageKey {
    /// Its name in saved progress, which no other page of the lesson has: its id, or else its
    /// first words, numbered if need be.
    pub name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    /// The first words of its text.
    pub words: String,
    /// A digest of its whole text.
    pub text: String,
    /// A digest of its scene, its step and its question or goal, without the prose around them.
    pub task: String,
    /// What it asks for, as in `Value("na")` or `Choice`.
    pub asks: String,
    /// Whether it says `practice: Only`, and so has no number in its lesson.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_drill: bool,
    /// Whether the page has left its lesson. Its answer is kept in case it comes back.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_removed: bool,
}

impl PageKey {
    /// The text that a seed is mixed with, so that each page gets other numbers.
    pub(super) fn salt(&self) -> &str {
        self.id.as_ref().map_or(&self.words, |id| first_words::of(id).unwrap_or(id))
    }
}

pub fn first_words(text: &str) -> String {
    terminal::shown(text).split_whitespace().take(FIRST_WORDS).collect::<Vec<_>>().join(" ")
}

/// Makes the names differ: the second that is like an earlier one gets "(2)", and so on.
pub fn numbered<'a>(names: impl IntoIterator<Item = &'a String>) -> Vec<String> {
    let (mut counts, mut taken) = (HashMap::new(), HashSet::new());
    let number = |name: &'a String| loop {
        let numbered = match *counts.entry(name).and_modify(|count| *count += 1).or_insert(1) {
            1 => name.clone(),
            count => format!("{name} ({count})"),
        };
        if taken.insert(numbered.clone()) {
            break numbered;
        }
    };
    names.into_iter().map(number).collect()
}

/// What two pages must share to count as the same one. `None` if a page is not to be told this way.
type Trait = fn(&PageKey) -> Option<[&str; 2]>;

/// From the surest on. The last two find a page that was reworded, and one that got other numbers.
const TRAITS: [Trait; 4] = [
    |page| Some([page.id.as_ref()?, ""]),
    |page| Some([&page.text, &page.task]),
    |page| (!page.is_removed).then_some([&page.task, ""]),
    |page| (!page.is_removed).then_some([&page.words, &page.asks]),
];

/// For each old page, its place among the new ones, if it has one.
pub(super) fn places(old: &[PageKey], new: &[PageKey]) -> Vec<Option<usize>> {
    let (mut places, mut is_taken) = (vec![None; old.len()], vec![false; new.len()]);
    for shared in TRAITS {
        let mut groups: HashMap<_, [Vec<usize>; 2]> = HashMap::new();
        let old_left = (0..old.len()).filter(|&at| places[at].is_none()).map(|at| (0, at));
        let new_left = (0..new.len()).filter(|&at| !is_taken[at]).map(|at| (1, at));
        for (side, at) in old_left.chain(new_left) {
            if let Some(value) = shared(&[old, new][side][at]) {
                groups.entry(value).or_default()[side].push(at);
            }
        }
        for [olds, news] in groups.into_values() {
            // Pages that are alike keep their order. If one has come or gone, there is no telling
            // which, unless they are the same in every word.
            let is_unchanged = |(&a, &b): (&usize, &usize)| {
                (&old[a].text, &old[a].task) == (&new[b].text, &new[b].task)
            };
            if olds.len() != news.len() && !olds.iter().zip(&news).all(is_unchanged) {
                continue;
            }
            for (from, to) in olds.into_iter().zip(news) {
                let ids = old[from].id.as_ref().zip(new[to].id.as_ref());
                if ids.is_none_or(|(old, new)| old == new) {
                    (places[from], is_taken[to]) = (Some(to), true);
                }
            }
        }
    }
    places
}
