//! What the screen has above a page's text: the picture, and the working beside it.

use std::rc::Rc;

use super::{
    exhibits,
    markup::{escape, formula},
    svg,
};
use crate::{
    explain::{
        Position, Step, Trace, Value, Veil, Working,
        number::{joined, show},
    },
    figure::{Figure, Kind},
    lesson::{Page, Show},
    tui,
};

/// How many of a scene's inputs are listed.
const MOST_GIVEN: usize = 12;

pub struct Stage<'a> {
    pub trace: &'a Trace,
    pub at: Option<Position>,
    pub step: Step,
    /// The face, edge or vertex that the step is about, unless that may be what is asked.
    pub subject: Option<String>,
    /// What earlier steps have found.
    pub earlier: Vec<Value>,
    pub figure: Figure,
    pub show: Show,
    /// The input that a map is about.
    pub chosen: &'a str,
}

impl<'a> Stage<'a> {
    /// Without the answer to the page's question while that is `open`.
    pub fn new(page: &'a Page, trace: &'a Rc<Trace>, open: bool) -> Self {
        let (at, veil, step) = (page.position(trace), page.veil(open), page.step(trace, open));
        let mut earlier = at.map(|at| trace.known_before(at)).unwrap_or_default();
        earlier.retain(|old| {
            step.values.iter().all(|new| new.name != old.name)
                && veil != Some(&Veil::Value(old.name.into()))
        });
        let subject = at.map(|at| trace.subject(at)).filter(|subject| subject.numbered().is_some());
        Self {
            trace,
            at,
            step,
            subject: subject.filter(|_| veil.is_none()).map(|subject| subject.to_string()),
            earlier,
            figure: tui::figure(page, trace, open),
            show: if veil.is_some() && page.show.tells() { Show::Figure } else { page.show },
            chosen: page.chosen.as_deref().unwrap_or_default(),
        }
    }

    pub fn html(&self) -> String {
        let exhibit = match self.show {
            Show::Race => Some(exhibits::race(self.trace, self.at.map_or(0, |at| at.leg))),
            Show::Compare => exhibits::comparison(self.trace),
            Show::Floats => exhibits::floats(self.trace, self.chosen),
            Show::Map => exhibits::map(self.trace, self.chosen, &self.figure),
            _ => None,
        };
        let (content, caption) = exhibit.unwrap_or_else(|| self.picture());
        format!(
            "<div class=\"stage\">\n<figure>{content}<figcaption>{}</figcaption></figure>\n\
             <aside>\n{}{}</aside>\n</div>\n",
            escape(&caption),
            self.working(),
            self.values(),
        )
    }

    fn picture(&self) -> exhibits::Exhibit {
        let view = self.figure.view.name;
        let caption = match (self.show, self.figure.kind) {
            (_, Kind::Flat) => String::new(),
            (Show::Grown, _) => format!("grown by r, {view}"),
            (Show::Defects, _) => exhibits::defects(&self.trace.scene),
            _ => view.to_owned(),
        };
        let labels = self.figure.marks.iter().map(|mark| mark.label.clone());
        let name = joined(labels.filter(|label| !label.is_empty()).take(20), "; ");
        (svg::inline(svg::SIZE, &format!("Figure: {name}"), &svg::shapes(&self.figure)), caption)
    }

    fn working(&self) -> String {
        if self.at.is_none() {
            return String::new();
        }
        let words = |text: &str| formula(text, &|name| self.trace.role(name));
        let table = |working: &Working| {
            let rows = working.stages().enumerate().map(|(row, (sign, text))| {
                let name = if row == 0 { words(&working.name) } else { String::new() };
                format!("<tr><th>{name}</th><td>{sign}</td><td>{}</td></tr>", words(text))
            });
            format!("<table class=\"working\">{}</table>\n", rows.collect::<String>())
        };
        let decision = self.step.decision.iter().map(|decision| {
            let [question, answer] = [&decision.question, &decision.answer()].map(|t| escape(t));
            format!("<p class=\"decision\">{question} <b>{answer}.</b></p>\n")
        });
        format!(
            "<h3>{} <small>{}</small></h3>\n{}{}",
            escape(&self.step.title),
            escape(self.subject.as_deref().unwrap_or_default()),
            self.step.working.iter().map(table).collect::<String>(),
            decision.collect::<String>(),
        )
    }

    /// The values that the working does not show, and the inputs.
    fn values(&self) -> String {
        let worked = |value: &&Value| self.step.working.iter().any(|w| w.name == value.name);
        let known = self.earlier.iter().chain(&self.step.values).filter(|value| !worked(value));
        let known = known.map(|value| (value.name.to_owned(), value.shown.clone())).collect();
        let scene = &self.trace.scene;
        // A step about one triangle has that triangle's corners among its values.
        let long = scene.inputs().nth(MOST_GIVEN).is_some()
            || self.at.is_some_and(|at| !self.trace.corners(at).is_empty());
        let given =
            scene.inputs().take(MOST_GIVEN).filter(|(name, _)| !(long && name.starts_with('v')));
        let given = given.map(|(name, value)| (name, show(value))).collect();
        let list = |(heading, entries): (&str, Vec<(String, String)>)| {
            let items = entries.iter().map(|(name, shown)| {
                let name = formula(name, &|name| self.trace.role(name));
                format!("<li>{name} = {}</li>", escape(shown))
            });
            let items: String = items.collect();
            (!items.is_empty()).then(|| format!("<h4>{heading}</h4><ul>{items}</ul>\n"))
        };
        [("So far", known), ("Given", given)].into_iter().filter_map(list).collect()
    }
}
