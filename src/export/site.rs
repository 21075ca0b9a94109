//! What the files of one export have in common: the index, the way between them, and the student's
//! work, which they keep together.

use serde_json::{Value, json};

use super::{
    document::Document,
    markup::{data, escape, label, link},
};
use crate::lesson::{
    Bookmark, Heading, Lesson, MOST_MISTAKES, Origin,
    index::Index,
    progress::hand_in::{HandIn, QuestionRecord},
};
use crate::translation::Translation;

/// The name of a course's first page.
pub const INDEX: &str = "index.html";

#[derive(Clone, Copy)]
pub struct Site<'a> {
    pub title: &'a str,
    pub contents: &'a Index,
    /// What a student who has begun nothing would hand in.
    pub blank: &'a HandIn,
    /// Each lesson's file. It is empty for a lesson that is exported without an index.
    pub files: &'a [String],
    /// The glossary's file, if there is one.
    pub glossary: Option<&'a str>,
    pub seed: Option<&'a str>,
    /// The student that it is for, if it is for one.
    pub name: Option<&'a str>,
}

impl Site<'_> {
    /// The table of contents. If the lessons take answers, it shows how far the student is.
    pub fn index(&self, takes_answers: bool) -> String {
        let entry = |(file, (_, heading)): &(&String, &(Origin, Heading))| {
            format!(
                "<li>{} <b></b><small>{}</small></li>\n",
                link(file, &escape(&heading.title)),
                escape(&heading.summary)
            )
        };
        let lessons: Vec<_> = self.files.iter().zip(&self.contents.lessons).collect();
        let chapters = lessons.chunk_by(|(_, (_, a)), (_, (_, b))| a.chapter == b.chapter);
        let mut main: String =
            chapters.map(|it| list(&it[0].1.1.chapter, it.iter().map(entry))).collect();
        if let Some(file) = self.glossary {
            main += &format!(
                "<div class=\"links\"><p>{}</p></div>\n",
                link(file, &label(tr!("Glossary")))
            );
        }
        if takes_answers {
            main += &format!("<footer>{}</footer>\n", hand_in());
        }
        let heading = Heading { title: self.title.into(), ..Heading::default() };
        let course = takes_answers.then(|| self.data(None));
        Document { heading: &heading, class: "index", seed: self.name, main, course }.html()
    }

    /// The links at the end of a lesson: to the next one, and to the index.
    pub(super) fn links(&self, place: usize) -> String {
        let next = self.files.iter().zip(&self.contents.lessons).nth(place + 1);
        let next = next.map(|(file, (_, heading))| (file.as_str(), heading.title.as_str()));
        let links = next.into_iter().chain(self.files.first().map(|_| (INDEX, self.title)));
        links.map(|(file, title)| format!("<p>{}</p>", link(file, &escape(title)))).collect()
    }

    /// The bar that turns a lesson's pages, which the script brings into view.
    pub(super) fn bar(&self) -> String {
        let index = self.files.first().map(|_| link(INDEX, &label(tr!("contents"))));
        format!(
            "<nav hidden><button id=\"back\">← {}</button><progress></progress><div>{}\
             <button id=\"all-pages\">{}</button><button id=\"one-page\">{}</button>\
             <button id=\"all-answers\">{}</button></div><button id=\"next\">{} →</button></nav>\n",
            label(tr!("back")),
            index.unwrap_or_default(),
            label(tr!("all pages")),
            label(tr!("one page")),
            label(tr!("all answers")),
            label(tr!("next")),
        )
    }

    /// What the script needs on the index, or in the lesson at this place.
    pub(super) fn data(&self, open: Option<(usize, &Lesson)>) -> Value {
        let mut blank = self.blank.clone();
        // Lessons that are exported alone may be each week's `NN-quiz`, with one storage for all.
        if self.files.is_empty() {
            blank.lessons.iter_mut().for_each(|lesson| lesson.aliases.clear());
        }
        (blank.name, blank.seed) = (self.name.map(String::from), self.seed.map(String::from));
        let lesson = open.map(|(place, lesson)| {
            let seeds: Vec<_> = lesson.pages.iter().map(|page| &page.seed).collect();
            let questions = QuestionRecord::all(lesson, &Bookmark::default());
            json!({"id": blank.lessons[place].id, "questions": questions, "seeds": seeds})
        });
        json!({
            "title": self.title,
            "storage": format!("geostep {}", json!([self.title, self.seed])),
            "blank": blank,
            "lesson": lesson,
            "mostMistakes": MOST_MISTAKES,
            "decimalComma": Translation::current().decimal_comma,
            "words": {
                "done": tr!("✓ Done."),
                "solved": tr!("{solved} of {count} solved", solved = "{}", count = "{count}"),
                "forget": tr!("Forget your answers and your name on this device?"),
            },
        })
    }
}

/// The form that saves the student's work as a file, and a word on what made the page.
pub(super) fn hand_in() -> String {
    format!(
        "<form id=\"hand-in\" hidden><p id=\"unkept\" hidden>{}</p>\
         <label>{} <input required autocomplete=\"name\"/></label> <button>{}</button> \
         <button type=\"button\" id=\"forget\">{}</button></form><p class=\"about\">{}</p>",
        escape(tr!("This browser cannot keep your answers. Save them before you leave the page.")),
        label(tr!("name")),
        label(tr!("save to hand in")),
        label(tr!("start afresh")),
        escape(tr!(
            "Made with geostep, a terminal program that teaches collision geometry by stepping \
             through it. There the pictures also move, and there are minigolf and coding exercises."
        )),
    )
}

/// The first page of an export for a list of names. Each file comes with what its link says.
pub fn class_index(title: &str, names: &[String], files: &[(String, String)]) -> String {
    let entry =
        |(file, text): &(String, String)| format!("<li>{}</li>\n", link(file, &escape(text)));
    let main = list("", files.iter().map(entry)) + &data("roll", &names.into());
    let heading = Heading { title: title.into(), ..Heading::default() };
    Document { heading: &heading, class: "names", seed: None, main, course: None }.html()
}

fn list(heading: &str, entries: impl Iterator<Item = String>) -> String {
    let heading = if heading.is_empty() { label(tr!("contents")) } else { escape(heading) };
    let entries: String = entries.collect();
    format!("<section>\n<h2>{heading}</h2>\n<ul>\n{entries}</ul>\n</section>\n")
}
