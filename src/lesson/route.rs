//! Ways through a course that leave out lessons, and ways through a lesson that leave out pages.

use std::{collections::BTreeSet, rc::Rc};

use super::{Course, Extent, Heading, Lesson, Page, Shows, course::unnumbered};

/// How many problems a test has, if its lesson has that many. One alone could be a lucky guess.
const FEWEST_PROBLEMS: usize = 2;
const MOST_PROBLEMS: usize = 3;

/// The lessons that name a route, and all that those need.
#[derive(Clone, Debug, PartialEq)]
pub struct Route {
    /// Empty for the route through everything.
    pub name: String,
    pub extent: Extent,
    /// Places in the course. Each lesson comes after those that it needs.
    pub lessons: Vec<usize>,
    pub pages: usize,
}

impl Heading {
    /// A lesson without a `core` is whole on every route.
    pub fn pages_in(&self, extent: Extent) -> usize {
        if extent == Extent::Core && !self.core.is_empty() { self.core.len() } else { self.pages }
    }
}

impl Course {
    /// A lesson's name in `needs` is that of its file, with or without the number in front.
    pub fn place_of(&self, name: &str) -> Option<usize> {
        let ids = || self.lessons.iter().map(|(origin, _)| origin.id());
        ids().position(|id| id == name).or_else(|| ids().position(|id| unnumbered(&id) == name))
    }

    /// The places of the lessons in this course that the one at `place` builds on.
    pub fn needs(&self, place: usize) -> impl Iterator<Item = usize> {
        self.lessons[place].1.needs.iter().filter_map(|name| self.place_of(name))
    }

    /// From the shortest to the one through everything. None at all if no lesson names one.
    pub fn routes(&self) -> Vec<Route> {
        let places = || 0..self.lessons.len();
        let named = |place: usize| &self.lessons[place].1.routes;
        let mut routes: Vec<Route> = Vec::new();
        for (name, extent) in places().flat_map(named) {
            if routes.iter().all(|route| route.name != *name) {
                let ends = places().filter(|&place| named(place).iter().any(|it| it.0 == *name));
                routes.push(self.route(name, *extent, ends));
            }
        }
        routes.sort_by_key(|route| route.pages);
        routes.extend((!routes.is_empty()).then(|| self.route("", Extent::Whole, places())));
        routes
    }

    fn route(&self, name: &str, extent: Extent, ends: impl Iterator<Item = usize>) -> Route {
        let (mut wanted, mut lessons, mut seen) = (BTreeSet::new(), Vec::new(), BTreeSet::new());
        ends.for_each(|end| self.add_with_needs(end, &mut Vec::new(), &mut wanted));
        // The second pass keeps the course's order wherever the needs allow it.
        wanted.into_iter().for_each(|place| self.add_with_needs(place, &mut lessons, &mut seen));
        let pages = lessons.iter().map(|&place| self.lessons[place].1.pages_in(extent)).sum();
        Route { name: name.into(), extent, lessons, pages }
    }

    fn add_with_needs(&self, place: usize, lessons: &mut Vec<usize>, seen: &mut BTreeSet<usize>) {
        if seen.insert(place) {
            let needs: BTreeSet<_> = self.needs(place).collect();
            needs.into_iter().for_each(|need| self.add_with_needs(need, lessons, seen));
            lessons.push(place);
        }
    }
}

impl Lesson {
    /// The pages of this extent, with the author's numbers. `None` if there are none.
    pub fn part(&self, extent: Extent) -> Option<Self> {
        let mut pages = self.pages.clone();
        match extent {
            Extent::Whole => return Some(self.clone()),
            Extent::Core => pages.retain(|page| self.is_core(page)),
            Extent::Test => pages = self.closing_problems(),
        }
        let is_left_out = |page: &&Rc<Page>| pages.iter().all(|it| it.span != page.span);
        let authored = pages.iter().chain(self.authored.iter().filter(is_left_out)).cloned();
        // The exercise and the hole may rest on any page.
        let heading = Heading { play: String::new(), task: String::new(), ..self.heading.clone() };
        let part = Self { heading, extent, authored: authored.collect(), ..self.clone() };
        (!pages.is_empty()).then_some(Self { pages, ..part })
    }

    /// The best test is a problem that gives no help and teaches nothing new, and then a later one.
    fn closing_problems(&self) -> Vec<Rc<Page>> {
        let mut pages = self.authored.to_vec();
        pages.retain(|page| page.varies() && page.question().is_some());
        let rank = |page: &Rc<Page>| (page.shows == Shows::Inputs, page.entries.is_empty());
        pages.sort_by_key(rank);
        let best = pages.iter().filter(|page| Some(rank(page)) == pages.last().map(rank)).count();
        pages.drain(..pages.len().saturating_sub(best.clamp(FEWEST_PROBLEMS, MOST_PROBLEMS)));
        pages.sort_by_key(|page| page.span.start);
        pages
    }

    pub(super) fn is_core(&self, page: &Page) -> bool {
        page.key.id.as_ref().is_some_and(|id| self.heading.core.contains(id))
    }
}
