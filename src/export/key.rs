//! A teacher's answer keys.

use super::{
    document::Document,
    markup::{data, escape, label, line},
};
use crate::lesson::{Heading, Lesson, Page};

fn answer(page: &Page) -> Option<String> {
    let answer = page.task.as_ref()?.answer();
    Some(line(&answer, &|name| page.role(name)))
}

/// A row for each page that `answer` has something for. `answer` takes the page's place.
fn table(lesson: &Lesson, answer: impl Fn(usize) -> Option<String>) -> String {
    let row = |at: usize| Some(format!("<tr><th>{}</th><td>{}</td></tr>\n", at + 1, answer(at)?));
    let rows: String = (0..lesson.pages.len()).filter_map(row).collect();
    format!("<table>\n{rows}</table>\n")
}

/// `on_screen` is the same lesson with the numbers that the terminal shows, and where its answer
/// differs, both are given.
pub fn of_lesson(lesson: &Lesson, seed: Option<&str>, on_screen: Option<&Lesson>) -> String {
    let table = table(lesson, |at| {
        let own = answer(&lesson.pages[at])?;
        Some(match on_screen.and_then(|it| answer(&it.pages[at])).filter(|other| *other != own) {
            Some(other) => {
                format!("{own} <small>({}: {other})</small>", label(tr!("on screen")))
            }
            None => own,
        })
    });
    let main = format!("<section>\n<h2>{}</h2>\n{table}</section>\n", label(tr!("all answers")));
    Document { heading: &lesson.heading, class: "key", seed, main, course: None }.html()
}

/// One lesson's part of a class's key: the answers that all share, and then each student's own.
pub fn section(lesson: &Lesson, students: &[(&str, Lesson)]) -> String {
    let part = |name: String, lesson: &Lesson, varies: bool| {
        let own =
            |at: usize| answer(&lesson.pages[at]).filter(|_| lesson.pages[at].varies() == varies);
        let has_any = (0..lesson.pages.len()).any(|at| own(at).is_some());
        has_any
            .then(|| format!("<div><h3 dir=\"auto\">{name}</h3>\n{}</div>\n", table(lesson, own)))
    };
    let shared = part(label(tr!("everyone")), lesson, false).unwrap_or_default();
    let own = students.iter().filter_map(|(name, lesson)| part(escape(name), lesson, true));
    format!(
        "<section>\n<h2>{}</h2>\n{shared}<div class=\"students\">\n{}</div>\n</section>\n",
        escape(&lesson.heading.title),
        own.collect::<String>()
    )
}

/// The key for a whole class, from each lesson's [`section`].
pub fn of_class(title: &str, names: &[String], sections: String) -> String {
    let main = sections + &data("roll", &names.into());
    let heading = Heading { title: title.into(), ..Heading::default() };
    Document { heading: &heading, class: "keys", seed: None, main, course: None }.html()
}
