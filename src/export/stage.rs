//! What the screen has above a page's text: the picture, and the working beside it.

use super::{
    exhibits,
    markup::{escape, formula, label},
    svg,
};
use crate::{
    explain::{
        Body, Exhibit, Value, Working,
        number::{joined, show},
    },
    figure::{Figure, Kind},
    lesson::{Language, Page},
    scene::Stage,
};

/// How many of a scene's inputs are listed.
const MOST_GIVEN: usize = 12;

pub fn html(page: &Page, stage: &Stage) -> String {
    let chosen = page.chosen.as_deref().unwrap_or_default();
    let Exhibit { title, body, findings, .. } = stage.exhibit(page.show, page.view, chosen);
    let (content, caption) = match &body {
        Body::Table(table) => (exhibits::table(table), table.caption.clone()),
        Body::Grids(grids) => {
            let caption = joined(grids.iter().map(|grid| grid.caption.clone()), "; ");
            (exhibits::grids(grids, &caption), caption)
        }
        Body::Map(figure) => (
            exhibits::map(page, &stage.trace, chosen, figure, &title)
                .unwrap_or_else(|| picture(figure)),
            title,
        ),
        Body::Figure(figure) => {
            let view = if figure.kind == Kind::Flat { "" } else { figure.view.name };
            let parts = [title, view.to_owned()].into_iter().chain(findings);
            (picture(figure), joined(parts.filter(|part| !part.is_empty()), ", "))
        }
    };
    format!(
        "<div class=\"stage\">\n<figure>{content}<figcaption>{}</figcaption></figure>\n\
         <aside>\n{}{}</aside>\n</div>\n",
        escape(&caption),
        working(stage, &page.language),
        values(stage, &page.language),
    )
}

fn picture(figure: &Figure) -> String {
    let labels = figure.marks.iter().map(|mark| mark.label.clone());
    let name = joined(labels.filter(|label| !label.is_empty()).take(20), "; ");
    svg::inline(svg::SIZE, &format!("Figure: {name}"), &svg::shapes(figure))
}

fn working(stage: &Stage, language: &Language) -> String {
    if !stage.has_working {
        return String::new();
    }
    let words = |text: &str| formula(text, &|name| stage.role(name));
    let table = |working: &Working| {
        let rows = working.stages().enumerate().map(|(row, (sign, text))| {
            let name = if row == 0 { words(&working.name) } else { String::new() };
            format!("<tr><th>{name}</th><td>{sign}</td><td>{}</td></tr>", words(text))
        });
        format!("<table class=\"working\">{}</table>\n", rows.collect::<String>())
    };
    let decision = stage.step.decision.iter().map(|decision| {
        let [question, answer] = [&decision.question, &decision.answer()].map(|t| escape(t));
        format!("<p class=\"decision\">{question} <b>{answer}.</b></p>\n")
    });
    format!(
        "<h3>{} <small>{}</small></h3>\n{}{}",
        escape(&stage.step.title),
        escape(&stage.subject().map(|subject| language.subject(subject)).unwrap_or_default()),
        stage.step.working.iter().map(table).collect::<String>(),
        decision.collect::<String>(),
    )
}

/// The values that the working does not show, and the inputs.
fn values(stage: &Stage, language: &Language) -> String {
    let worked = |value: &&Value| stage.step.working.iter().any(|w| w.name == value.symbol);
    let known = stage.earlier.iter().chain(&stage.step.values).filter(|value| !worked(value));
    let known = known.map(|value| (value.symbol.to_owned(), value.shown.clone())).collect();
    let scene = &stage.trace.scene;
    // A step about one triangle has that triangle's corners among its values.
    let long = scene.inputs.movable().nth(MOST_GIVEN).is_some()
        || stage.at.is_some_and(|at| !stage.trace.corners(at).is_empty());
    let given = scene
        .inputs
        .movable()
        .take(MOST_GIVEN)
        .filter(|(name, _)| !long || scene.inputs.field(name).is_some());
    let given = given.map(|(name, value)| (name, show(value))).collect();
    let list = |(heading, entries): (&str, Vec<(String, String)>)| {
        let items = entries.iter().map(|(name, shown)| {
            let name = formula(name, &|name| stage.role(name));
            format!("<li>{name} = {}</li>", escape(shown))
        });
        let items: String = items.collect();
        (!items.is_empty())
            .then(|| format!("<h4>{}</h4><ul>{items}</ul>\n", label(language, heading)))
    };
    [("values", known), ("given", given)].into_iter().filter_map(list).collect()
}
