//! A lesson as one HTML page, and a step as an SVG picture. Neither needs any other file.
//!
//! Every piece of text goes through [`markup`], so what a file says is never taken for markup.

mod backdrop;
mod exhibits;
mod markup;
mod poster;
mod secrets;
mod stage;
mod svg;

use std::rc::Rc;

pub use self::poster::poster;
use self::{
    markup::{colours, escape, label, line, prose},
    secrets::Secrets,
};
use crate::{
    explain::number::joined,
    lesson::{Lesson, Page, Question, Task},
};

const STYLE: &str = include_str!("export/page.css");
const SCRIPT: &str = include_str!("export/page.js");
/// The page may run its own script and style, and fetch nothing.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answers {
    Folded,
    /// A worksheet.
    LeftOut,
}

pub fn html(lesson: &Lesson, answers: Answers) -> String {
    let secrets = (answers == Answers::LeftOut).then(|| Secrets::of(lesson));
    let count = lesson.pages.len();
    let sections = (1..).zip(&lesson.pages).map(|(number, page)| {
        let body = match &secrets {
            Some(secrets) => exercise(page, secrets),
            None => reading(page),
        };
        format!("<section id=\"page-{number}\">\n<h2>{number} <small>/ {count}</small></h2>\n{body}</section>")
    });
    let (heading, sections) = (&lesson.heading, joined(sections, "\n"));
    let [title, chapter, summary] =
        [&heading.title, &heading.chapter, &heading.summary].map(|text| escape(text));
    let (class, footer) = match answers {
        Answers::Folded => ("lesson", prose(&lesson.farewell().unwrap_or_default(), &|_| None)),
        Answers::LeftOut => ("worksheet", String::new()),
    };
    let tag = &lesson.language.tag;
    let lang = format!(" lang=\"{}\"", if tag.is_empty() { "en".into() } else { escape(tag) });
    let buttons = ["back", "next", "all pages", "one page", "all answers"]
        .map(|word| {
            format!(" data-{}=\"{}\"", word.replace(' ', "-"), label(&lesson.language, word))
        })
        .concat();
    format!(
        r#"<!doctype html>
<html{lang}>
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
{STYLE}{colours}</style>
</head>
<body class="{class}"{buttons}>
<header><p class="chapter" dir="auto">{chapter}</p><h1 dir="auto">{title}</h1><p dir="auto">{summary}</p></header>
<main>
{sections}
<footer>{footer}</footer>
</main>
<script>
{SCRIPT}</script>
</body>
</html>
"#,
        colours = colours()
    )
}

/// A page with its hints and its answer folded away.
fn reading(page: &Page) -> String {
    let trace = &page.trace;
    let words = |markdown: &str| prose(markdown, &|name| page.role(name));
    let (text, stage) = (words(&page.text(trace)), stage::html(page, &page.stage(trace, true)));
    let Some(task) = &page.task else { return text + &stage };
    let hints = (1..).zip(page.hints(trace)).map(|(number, hint)| {
        format!(
            "<details class=\"hint\"><summary>{} {number}</summary>{}</details>\n",
            label(&page.language, "hint"),
            words(&hint)
        )
    });
    let (verdict, solved) = match task {
        Task::Question(question) => (question.answer(), Rc::clone(trace)),
        Task::Goal(goal) => (
            format!("{} {}", page.language.phrase("one_way", &[]), goal.answer()),
            goal.solved(trace).map_or_else(|_| Rc::clone(trace), Rc::new),
        ),
    };
    let choices = page.question().map_or(&[][..], Question::choices);
    let mistakes = choices.iter().filter(|choice| !choice.why.is_empty()).map(|choice| {
        let [text, why] =
            [&choice.text, &choice.why].map(|text| line(text, &|name| page.role(name)));
        format!("<p class=\"mistake\"><b>✗ {text}</b> {why}</p>\n")
    });
    format!(
        "{text}{}{}<details class=\"answer\"><summary>{}</summary>\n\
         <div class=\"verdict\"><p><b>✓ {}</b></p>\n{}{}</div>\n{}</details>\n{stage}",
        prompt(page, task),
        hints.collect::<String>(),
        label(&page.language, "answer"),
        line(&verdict, &|name| page.role(name)),
        words(&page.explanation(&solved)),
        mistakes.collect::<String>(),
        stage::html(page, &page.stage(&solved, false)),
    )
}

/// A page with no answer in it, and room to write one.
fn exercise(page: &Page, secrets: &Secrets<'_>) -> String {
    let text = prose(&secrets.text(page), &|name| page.role(name));
    let stage = stage::html(page, &secrets.stage(page));
    match &page.task {
        Some(task) => format!("{text}{}{stage}<div class=\"room\"></div>\n", prompt(page, task)),
        None => text + &stage,
    }
}

/// What is asked of the reader.
fn prompt(page: &Page, task: &Task) -> String {
    let words = |markdown: &str| line(markdown, &|name| page.role(name));
    let blank =
        |prompt: &str| format!("<p><b>{}</b> <span class=\"blank\"></span></p>", words(prompt));
    let asked = match task {
        Task::Goal(goal) => {
            let blanks = goal.movable.iter().map(|name| blank(&format!("`{name}` =")));
            format!(
                "<p>{}</p>{}",
                words(&page.language.phrase("on_paper", &[])),
                blanks.collect::<String>()
            )
        }
        Task::Question(question) if question.choices().is_empty() => blank(&question.prompt),
        Task::Question(question) => {
            let items = question.choices().iter().map(|c| format!("<li>{}</li>", words(&c.text)));
            format!(
                "<p><b>{}</b></p><ol>{}</ol>",
                words(&question.prompt),
                items.collect::<String>()
            )
        }
    };
    format!("<div class=\"task\">{}</div>\n", asked.replace("<p><b></b></p>", ""))
}
