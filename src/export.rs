//! A lesson as one HTML page, and a step as an SVG picture. Neither needs any other file, and a course
//! is such pages with an index.
//!
//! Every piece of text goes through [`markup`], so what a file says is never taken for markup.

mod backdrop;
mod exhibits;
mod form;
mod keys;
mod lattice;
mod markup;
mod poster;
mod secrets;
pub mod site;
mod stage;
mod svg;

use std::rc::Rc;

pub use self::poster::poster;
use self::{
    form::Medium,
    keys::without_keys,
    markup::{colours, escape, label, line, prose},
    secrets::Secrets,
};
use crate::{
    explain::number::joined,
    lesson::{Heading, Language, Lesson, Page, Question, Task},
};

const STYLE: &str = include_str!("export/page.css");
const SCRIPT: &str = concat!(include_str!("export/page.js"), include_str!("export/answers.js"));
/// The page may run its own script and style, and fetch nothing.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answers {
    Folded,
    /// A worksheet.
    LeftOut,
}

/// What every exported HTML file is made of. `main` and `script` are markup already.
struct Document<'a> {
    heading: &'a Heading,
    language: &'a Language,
    class: &'a str,
    seed: Option<&'a str>,
    main: String,
    script: &'a str,
}

impl Document<'_> {
    fn html(&self) -> String {
        let Self { heading, language, class, main, script, .. } = self;
        let [title, chapter, summary] =
            [&heading.title, &heading.chapter, &heading.summary].map(|text| escape(text));
        let seed =
            self.seed.map(|seed| format!("<p class=\"seed\" dir=\"auto\">{}</p>", escape(seed)));
        let lang = if language.tag.is_empty() { "en".into() } else { escape(&language.tag) };
        let button =
            |word: &str| format!(" data-{}=\"{}\"", word.replace(' ', "-"), label(language, word));
        let buttons = ["back", "next", "all pages", "one page", "all answers"].map(button).concat();
        format!(
            r#"<!doctype html>
<html lang="{lang}">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
{STYLE}{colours}</style>
</head>
<body class="{class}"{buttons}>
<header><p class="chapter" dir="auto">{chapter}</p><h1 dir="auto">{title}</h1><p dir="auto">{summary}</p>{seed}</header>
<main>
{main}</main>
<script>
{script}</script>
</body>
</html>
"#,
            colours = colours(),
            seed = seed.unwrap_or_default(),
        )
    }
}

/// `links` are the files to go on to, each with its title. `seed` is printed under the title.
pub fn html(
    lesson: &Lesson,
    answers: Answers,
    seed: Option<&str>,
    links: &[(&str, &str)],
) -> String {
    let secrets = (answers == Answers::LeftOut).then(|| Secrets::of(lesson));
    let count = lesson.pages.len();
    let sections = (1..).zip(&lesson.pages).map(|(number, page)| {
        let body = match &secrets {
            Some(secrets) => exercise(page, lesson.sets(page) || page.task.is_none(), secrets),
            None => reading(page),
        };
        format!("<section id=\"page-{number}\">\n<h2>{number} <small>/ {count}</small></h2>\n{body}</section>")
    });
    let (class, farewell) = match answers {
        Answers::Folded => ("lesson", prose(&lesson.farewell().unwrap_or_default(), &|_| None)),
        Answers::LeftOut => ("worksheet", String::new()),
    };
    let links =
        links.iter().map(|(file, title)| format!("<p>{}</p>", site::link(file, &escape(title))));
    let main = format!(
        "{}\n<footer>{farewell}{}</footer>\n",
        joined(sections, "\n"),
        links.collect::<String>()
    );
    Document {
        heading: &lesson.heading,
        language: &lesson.language,
        class,
        seed,
        main,
        script: SCRIPT,
    }
    .html()
}

/// A page with its hints and its answer folded away.
fn reading(page: &Page) -> String {
    let trace = &page.trace;
    let words = |markdown: &str| prose(&without_keys(markdown), &|name| page.role(name));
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
         <div class=\"verdict\"><p><b>✓ {}</b></p>\n{}{}</div>\n{}{}</details>\n{stage}",
        form::ask(page, task, Medium::Screen),
        hints.collect::<String>(),
        label(&page.language, "answer"),
        line(&verdict, &|name| page.role(name)),
        words(&page.explanation(&solved)),
        mistakes.collect::<String>(),
        form::replies(page, task),
        stage::html(page, &page.stage(&solved, false)),
    )
}

/// A page with no answer in it, and room to write one. If it is not `open`, it is a worked example.
fn exercise(page: &Page, is_open: bool, secrets: &Secrets<'_>) -> String {
    let text = prose(&without_keys(&secrets.text(page)), &|name| page.role(name));
    let stage = stage::html(page, &secrets.stage(page, is_open));
    match &page.task {
        Some(Task::Question(question)) if !is_open => {
            let role = |name: &str| page.role(name);
            let answer = format!("{} {}", question.prompt, question.answer());
            let answer = if question.choices().is_empty() { question.answer() } else { answer };
            let why = prose(&without_keys(&page.explanation(&page.trace)), &role);
            format!(
                "{text}<div class=\"verdict\"><p><b>✓ {}</b></p>\n{why}</div>\n{stage}",
                line(answer.trim(), &role)
            )
        }
        Some(task) => format!(
            "{text}{}{stage}<div class=\"room\"></div>\n",
            form::ask(page, task, Medium::Paper)
        ),
        None => text + &stage,
    }
}
