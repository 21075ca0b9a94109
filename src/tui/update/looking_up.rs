//! Opening the glossary, going to where a term is taught, and coming back.

use std::{mem, rc::Rc};

use crate::{
    lesson::{
        Extent, Origin,
        index::{Index, Place},
    },
    tui::{
        app::{App, Overlay, Screen, SetAside},
        finder::Finder,
        glossary::Glossary,
        keys::{Action, Mode},
    },
};

impl App {
    pub(super) fn open_glossary(&mut self, typed: String) {
        let origin = self.reader().map(|reader| reader.lesson.origin());
        let index = match (&origin, &self.screens[..]) {
            (Some(origin @ Origin::File(_)), _) => Index::of(&origin.course()).into(),
            (None, [Screen::Menu(menu)]) => Index::with_scenes(&menu.course).into(),
            _ => Index::built_in(),
        };
        let lesson = origin.and_then(|origin| index.place_of(&origin));
        let on_page =
            self.reader().zip(self.stepper()).zip(lesson).map(|((reader, stepper), lesson)| {
                let (page, stage) = (reader.page(), &stepper.stage);
                let below = match self.lesson() {
                    Some(_) => reader.attempt().feedback(page, &stage.trace),
                    None if stage.hides_answer => String::new(),
                    None => stage.step.sentence.clone(),
                };
                let terms = index.terms_on(lesson, page, stage, &below).into_iter();
                terms
                    .filter_map(|it| index.items.iter().position(|item| std::ptr::eq(item, it)))
                    .collect()
            });
        let asking = self.reader().filter(|it| it.is_asking());
        let unanswered = asking.map(|reader| Rc::clone(reader.page()));
        let finder = Finder { typed, cursor: 0 };
        let is_abridged = self.reader().is_some_and(|it| it.lesson.extent != Extent::Whole);
        let shows_formulas = false;
        let glossary =
            Glossary { index, finder, shows_formulas, lesson, is_abridged, on_page, unanswered };
        self.overlay = Some(Overlay::Glossary(Box::new(glossary)));
    }

    pub(super) fn act_on_glossary(&mut self, mut glossary: Box<Glossary>, action: Action) {
        let listed = glossary.listed();
        match (action, listed.get(glossary.finder.cursor)) {
            (Action::Leave, _) => return,
            (Action::Enter, Some(item)) => return self.go_to(&glossary.index, &item.place),
            (Action::Pane, _) => glossary.turn(),
            _ => {
                let count = listed.len();
                glossary.finder.act(action, count)
            }
        }
        self.overlay = Some(Overlay::Glossary(glossary));
    }

    /// From the menu, a place is opened like any other. From anywhere else it is only visited.
    fn go_to(&mut self, index: &Index, place: &Place) {
        if !matches!(self.screens[..], [Screen::Menu(_)]) {
            self.set_aside.push(SetAside {
                screens: mem::take(&mut self.screens),
                lesson_key: self.lesson_key.clone(),
                watch: self.watch.take(),
                is_maximised: mem::take(&mut self.is_maximised),
            });
        }
        match place {
            Place::Scene(id) => self.screens.extend(Screen::of_scene(id)),
            &Place::Lesson(lesson) | &Place::Page { lesson, .. } => {
                self.open_at(index.lessons[lesson].0.clone(), place.page())
            }
        }
        if self.screens.is_empty() {
            self.come_back();
        }
    }

    fn open_at(&mut self, origin: Origin, page: Option<usize>) {
        self.overlay = self.open_lesson(origin).err().map(Overlay::Problems);
        if let (Some(Screen::Lesson(reader)), Some(page)) = (self.screens.last_mut(), page) {
            reader.turn_to(page);
            self.notice = None;
        }
    }

    /// Whether a visited page is on top, so that leaving it ends the visit.
    pub(in crate::tui) fn is_visiting(&self) -> bool {
        let is_on_page = matches!(self.mode(), Mode::Page | Mode::Question);
        is_on_page && !self.set_aside.is_empty() && self.previous().is_none()
    }

    pub(super) fn come_back(&mut self) {
        if let Some(SetAside { screens, lesson_key, watch, is_maximised }) = self.set_aside.pop() {
            (self.screens, self.lesson_key) = (screens, lesson_key);
            (self.watch, self.is_maximised) = (watch, is_maximised);
        }
    }
}
