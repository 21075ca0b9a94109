//! Finds the terms that a page uses.

use super::{Index, Item, ItemKind, words::Words};
use crate::{
    lesson::{Page, Question, entry::symbol},
    run::Stage,
};

/// All that a page shows.
struct Shown {
    text: String,
    words: Words,
    /// What is in backticks, the working, and the names of the values and of the marks.
    maths: String,
}

impl Index {
    /// The terms on a page of the lesson at place `lesson`, in the order in which they come there.
    /// `below` is the Markdown under its text, such as a hint or the explanation.
    pub fn terms_on(&self, lesson: usize, page: &Page, stage: &Stage, below: &str) -> Vec<&Item> {
        let shown = Shown::of(page, stage, below);
        let place = |term: &Item| {
            let names = term.names.iter().zip(&term.name_words);
            let means = |name| self.meaning(name, lesson).is_some_and(|it| std::ptr::eq(it, term));
            let places = names.filter_map(|(name, words)| match symbol(name) {
                // The other names of a symbol, as "move" is of `v`, hold only where it does.
                None => (shown.words.find(words).map(|at| (false, at)))
                    .filter(|_| !term.is_symbol() || means(&term.names[0])),
                Some(symbol) => {
                    shown.find_symbol(symbol).filter(|_| means(name)).map(|at| (true, at))
                }
            });
            places.min().or(term.is_defined_by(page).then_some((false, 0)))
        };
        // A later lesson's "slide" or "step up" is seldom what an earlier page means by the word.
        let taught = self.all(ItemKind::Term).filter(|term| term.place.lesson() <= Some(lesson));
        let used = taught.filter_map(|term| Some((place(term)?, term)));
        let mut used: Vec<_> = used.collect();
        used.sort_by_key(|&(place, _)| place);
        used.into_iter().map(|(_, term)| term).collect()
    }

    /// What a symbol means in a lesson: what that lesson says, or else one in its `notation`.
    fn meaning(&self, name: &str, lesson: usize) -> Option<&Item> {
        self.notations.get(lesson)?.iter().rev().find_map(|&source| {
            let mut own = self.all(ItemKind::Term).filter(|it| it.place.lesson() == Some(source));
            own.find(|term| term.names.iter().any(|it| it == name))
        })
    }
}

impl Shown {
    fn of(page: &Page, stage: &Stage, below: &str) -> Self {
        let (step, question) = (&stage.step, page.question());
        let choices = question.map_or(&[][..], Question::choices).iter().map(|it| &it.text);
        let own = page.text(&stage.trace);
        let mut text = vec![own.as_str()];
        text.extend(question.map(|it| &it.prompt).into_iter().chain(choices).map(String::as_str));
        text.extend([below, &step.title]);
        text.extend(step.decision.iter().map(|decision| decision.question.as_str()));

        let mut maths: Vec<_> =
            text.iter().flat_map(|it| it.split('`').skip(1).step_by(2)).collect();
        for working in &step.working {
            maths.extend([&working.name].into_iter().chain(&working.forms).map(String::as_str));
        }
        maths.extend(stage.earlier.iter().chain(&step.values).map(|value| value.symbol));
        for label in step.figure.marks.iter().map(|mark| mark.label.as_str()) {
            // A label is a name, perhaps with its value, or else a few words.
            let name = label.split(['=', '(']).next().unwrap_or(label).trim();
            if name.contains(' ') { text.push(label) } else { maths.push(name) }
        }
        let (text, maths) = (text.join("\n"), maths.join("\n"));
        Self { words: Words::of(&format!("{text}\n{maths}")), text, maths }
    }

    /// A symbol that could be a word, such as `a` or `end`, counts only where it is set as maths.
    fn find_symbol(&self, symbol: &str) -> Option<usize> {
        let in_name = |c: char| c.is_alphanumeric() || "_'′".contains(c);
        let joins = |left: &str, right: &str| left.ends_with(in_name) && right.starts_with(in_name);
        let find = |text: &str| {
            let mut places = text.match_indices(symbol).map(|(at, _)| at);
            places.find(|&at| {
                !joins(&text[..at], symbol) && !joins(symbol, &text[at + symbol.len()..])
            })
        };
        let could_be_word = symbol.chars().all(|c| c.is_ascii_alphabetic());
        find(&self.maths).or_else(|| find(&self.text).filter(|_| !could_be_word))
    }
}
