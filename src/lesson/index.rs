//! All that can be looked up in a course: its lessons, pages, terms and formulas. It is read from
//! the lessons' text, and no scene is run for it.

mod mentions;
mod search;
#[cfg(test)]
mod tests;
mod words;

use std::rc::Rc;

pub use self::search::Fit;
use self::words::Words;
use super::{Course, Entry, Heading, Origin, Page, entry::symbol, script};
use crate::{run, steps::number::joined};

pub struct Index {
    pub lessons: Vec<(Origin, Heading)>,
    /// In the order of the course.
    pub items: Vec<Item>,
    /// For each lesson, the places of those whose symbols it uses, and last its own.
    notations: Vec<Vec<usize>>,
}

/// Of two items that fit a search equally well, the one of the earlier kind comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ItemKind {
    Term,
    Lesson,
    Formula,
    Scene,
    Page,
}

/// Lessons and pages are counted from 0.
#[derive(Clone, Debug, PartialEq)]
pub enum Place {
    Lesson(usize),
    Page { lesson: usize, page: usize },
    Scene(String),
}

pub struct Item {
    pub kind: ItemKind,
    /// In Markdown. A page may have none.
    pub names: Vec<String>,
    /// A definition, a formula, a lesson's summary or a page's text, in Markdown.
    pub text: String,
    pub place: Place,
    /// The words of each name, and of a lesson's or a scene's id.
    name_words: Vec<Words>,
    text_words: Words,
}

impl Index {
    pub fn of(course: &Course) -> Self {
        let mut items = Vec::new();
        for (lesson, (origin, heading)) in course.lessons.iter().enumerate() {
            let (title, summary) = (heading.title.clone(), heading.summary.clone());
            let item = Item::new(ItemKind::Lesson, vec![title], summary, Place::Lesson(lesson));
            items.push(item.also_called(&origin.id()));
            let pages = origin.source().map(|it| script::read_outline(&it)).unwrap_or_default();
            for (page, outline) in pages.into_iter().enumerate() {
                let place = Place::Page { lesson, page };
                for Entry { is_formula, names, text, .. } in outline.entries {
                    let kind = if is_formula { ItemKind::Formula } else { ItemKind::Term };
                    items.push(Item::new(kind, names, text, place.clone()));
                }
                let names = Vec::from_iter(outline.title);
                items.push(Item::new(ItemKind::Page, names, outline.text, place));
            }
        }
        let notations = course.lessons.iter().enumerate().map(|(own, (_, heading))| {
            heading.notation.iter().filter_map(|name| course.place_of(name)).chain([own]).collect()
        });
        Self { lessons: course.lessons.clone(), items, notations: notations.collect() }
    }

    /// That of the built-in course, which cannot change, and so is read only once.
    pub fn built_in() -> Rc<Self> {
        thread_local!(static INDEX: Rc<Index> = Rc::new(Index::of(&Course::built_in())));
        INDEX.with(Rc::clone)
    }

    /// [`Self::of`], and for the built-in course its scenes too.
    pub fn with_scenes(course: &Course) -> Self {
        let mut index = Self::of(course);
        let scenes = course.folder.is_none().then(run::built_in_titles);
        index.items.extend(scenes.into_iter().flatten().map(|(id, title)| {
            let (names, place) = (vec![tr!(&title).into()], Place::Scene(id.clone()));
            Item::new(ItemKind::Scene, names, String::new(), place).also_called(&id)
        }));
        index
    }

    /// The place of one of the course's lessons.
    pub fn place_of(&self, origin: &Origin) -> Option<usize> {
        self.lessons.iter().position(|(other, _)| other.id() == origin.id())
    }

    /// In the order of the course.
    pub fn all(&self, kind: ItemKind) -> impl Iterator<Item = &Item> {
        self.items.iter().filter(move |item| item.kind == kind)
    }

    /// The terms, in the order of the alphabet.
    pub fn glossary(&self) -> Vec<&Item> {
        let mut terms: Vec<_> = self.all(ItemKind::Term).collect();
        terms.sort_by_cached_key(|term| term.names[0].trim_start_matches('`').to_lowercase());
        terms
    }

    /// Where something is, in words, such as "Front and back, page 3".
    pub fn describe(&self, place: &Place) -> String {
        match *place {
            Place::Lesson(lesson) => tr!("lesson {number}", number = lesson + 1),
            Place::Page { lesson, page } => {
                let title = &self.lessons[lesson].1.title;
                tr!("{title}, page {number}", title, number = page + 1)
            }
            Place::Scene(ref id) => tr!("scene {id}", id),
        }
    }
}

impl Item {
    fn new(kind: ItemKind, names: Vec<String>, text: String, place: Place) -> Self {
        let name_words = names.iter().map(|name| Words::of(name)).collect();
        Self { kind, name_words, text_words: Words::of(&text), names, text, place }
    }

    fn also_called(mut self, id: &str) -> Self {
        self.name_words.push(Words::of(id));
        self
    }

    /// All its names, in Markdown.
    pub fn title(&self) -> String {
        // A word and its symbol, such as contact and `contact`, would read as a stutter.
        let is_repeat = |name: &str| symbol(name).is_some_and(|it| self.names.contains(&it.into()));
        joined(self.names.iter().filter(|name| !is_repeat(name)).cloned(), ", ")
    }

    fn is_symbol(&self) -> bool {
        self.kind == ItemKind::Term && symbol(&self.names[0]).is_some()
    }

    /// Its text for a reader of this lesson, in which another lesson's symbol may mean something else.
    pub fn text_in(&self, lesson: Option<usize>) -> String {
        if self.is_symbol() && self.place.lesson() < lesson {
            return format!("*{}* {}", tr!("In an earlier lesson:"), self.text);
        }
        self.text.clone()
    }

    /// Whether it is one of this page's terms or formulas.
    pub fn is_defined_by(&self, page: &Page) -> bool {
        page.entries.iter().any(|entry| entry.names == self.names && entry.text == self.text)
    }
}

impl Place {
    pub fn lesson(&self) -> Option<usize> {
        match *self {
            Self::Lesson(lesson) | Self::Page { lesson, .. } => Some(lesson),
            Self::Scene(_) => None,
        }
    }

    pub fn page(&self) -> Option<usize> {
        if let Self::Page { page, .. } = *self { Some(page) } else { None }
    }
}
