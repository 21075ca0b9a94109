//! `G`: the terms of the open page, a search of the whole course, and the formula sheet.

use super::finder::Finder;
use crate::lesson::{
    Page,
    index::{Index, Item, ItemKind},
};
use std::rc::Rc;

pub struct Glossary {
    pub index: Rc<Index>,
    /// What is typed, and which of the listed items is chosen.
    pub finder: Finder,
    pub shows_formulas: bool,
    /// The open lesson's place in its course.
    pub lesson: Option<usize>,
    /// Whether that lesson leaves pages out, and so numbers them otherwise than the index does.
    pub is_abridged: bool,
    /// The open page, with its terms by their places in the index. Without one, all are listed.
    pub on_page: Option<Vec<usize>>,
    /// The open page, if its task is open. What it defines could give the answer away.
    pub unanswered: Option<Rc<Page>>,
}

impl Glossary {
    pub fn is_searching(&self) -> bool {
        !self.finder.typed.trim().is_empty()
    }

    pub fn listed(&self) -> Vec<&Item> {
        let index = &self.index;
        let mut items: Vec<_> = match &self.on_page {
            _ if self.is_searching() => {
                let found = index.search(&self.finder.typed, self.lesson);
                found.into_iter().map(|(_, item)| item).collect()
            }
            _ if self.shows_formulas => index.all(ItemKind::Formula).collect(),
            Some(terms) => terms.iter().map(|&term| &index.items[term]).collect(),
            None => index.glossary(),
        };
        items.retain(|item| !self.shows_formulas || item.kind == ItemKind::Formula);
        items.retain(|item| !self.unanswered.as_ref().is_some_and(|page| item.is_defined_by(page)));
        items
    }

    /// Turns to the formula sheet, at the open lesson's formulas, or back from it.
    pub fn turn(&mut self) {
        self.shows_formulas ^= true;
        let is_on_sheet = self.shows_formulas && !self.is_searching();
        let listed = self.listed();
        let before = listed.iter().filter(|it| is_on_sheet && it.place.lesson() < self.lesson);
        self.finder.cursor = before.count().min(listed.len().saturating_sub(1));
    }
}
