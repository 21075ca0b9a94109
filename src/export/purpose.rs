//! Tells whether a file in a site's folder may be replaced: geostep must have written it for the
//! same purpose, and nobody may have edited it since.

use percent_encoding::percent_decode_str;

use crate::{lesson::seed::digest, source::text::brief};

/// An exported page ends with this, a digest of the rest, and the end of the comment. Those from
/// geostep 0.1.0 do not.
const SEAL: &str = "<!-- geostep ";

/// What an exported file is for, as read from the file itself.
struct Purpose<'a> {
    /// The class of its body: `lesson`, `worksheet`, `worksheets`, `key`, `keys`, `index`, `names`,
    /// `glossary` or `sheet`.
    kind: &'a str,
    seed: Option<&'a str>,
    title: &'a str,
}

pub fn sealed(html: &str) -> String {
    format!("{html}{SEAL}{} -->\n", digest(&[html]))
}

/// Why the file `old` must not make way for `new`, if it must not. It completes "this file …".
pub fn objection(old: &str, new: &str) -> Option<String> {
    // Version control may change the ends of lines.
    let old = old.replace("\r\n", "\n");
    let Some((was, now)) = Purpose::of(&old).zip(Purpose::of(new)) else {
        return Some("was not written by geostep".into());
    };
    if old.rsplit_once(SEAL).is_some_and(|(html, _)| sealed(html) != old) {
        return Some("has been edited since it was exported".into());
    }
    if was.kind != now.kind {
        return Some(format!("is {}, and not {}", was.noun(), now.noun()));
    }
    if was.seed != now.seed {
        return Some(match was.seed.map(html_escape::decode_html_entities) {
            Some(seed) => format!("was made with the seed `{seed}`"),
            None => "was made without a seed".into(),
        });
    }
    // Browsers keep a student's answers under the lesson's name.
    let lesson = |html| between(html, "\"lesson\":{\"id\":\"", "\"");
    if let Some((was, _)) = lesson(&old).zip(lesson(new)).filter(|(was, now)| was != now) {
        return Some(format!(
            "is of the lesson `{was}`, under whose name students' answers are kept"
        ));
    }
    if was.kind == "keys" && was.title != now.title {
        return Some("is the key of another lesson or course, or has another title".into());
    }
    // A name may be corrected or dropped, but a list of latecomers must not take the class's place.
    let (before, after) = (students(&old), students(new));
    let gone: Vec<_> = before.iter().filter(|name| !after.contains(name)).collect();
    if 2 * gone.len() > before.len() {
        return Some(format!("is for another list of names, which has `{}`", brief(gone[0])));
    }
    if was.kind == "sheet" && was.title != now.title {
        return Some(
            "is the formula sheet of another lesson or course, or has another title".into(),
        );
    }
    // An index has its folder's name for a title, which two courses may share.
    let shares_a_lesson = || links(&old).any(|link| links(new).any(|other| other == link));
    let is_other_course =
        ["index", "names"].contains(&was.kind) && !(was.title == now.title && shares_a_lesson());
    let reason = "is the index of another course, or has another title, under which students' answers are kept";
    is_other_course.then(|| reason.into())
}

impl<'a> Purpose<'a> {
    fn of(html: &'a str) -> Option<Self> {
        let body = html.strip_prefix("<!doctype html>\n")?.split_once("</head>\n")?.1;
        let (kind, body) = body.strip_prefix("<body class=\"")?.split_once('"')?;
        let header = between(body, "<header data-name=", "</header>")?;
        Some(Self {
            kind,
            seed: between(header, "<p class=\"seed\" dir=\"auto\">", "</p>"),
            title: between(header, "<h1 dir=\"auto\">", "</h1>")?,
        })
    }

    fn noun(&self) -> &'static str {
        match self.kind {
            "worksheet" => "a worksheet",
            "worksheets" => "a class's worksheets",
            "keys" => "a class's answer key",
            "names" => "the index of a class",
            "key" => "an answer key",
            "index" => "an index",
            "glossary" => "a glossary",
            "sheet" => "a formula sheet",
            _ => "a lesson",
        }
    }
}

fn between<'a>(text: &'a str, start: &str, end: &str) -> Option<&'a str> {
    Some(text.split_once(start)?.1.split_once(end)?.0)
}

/// The names that a class's key or index is for.
fn students(html: &str) -> Vec<String> {
    let list = between(html, "class=\"roll\">", "</script>");
    list.and_then(|list| serde_json::from_str(list).ok()).unwrap_or_default()
}

/// The files that the `old` index leads to and the `new` one does not.
pub fn dropped(old: &str, new: &str) -> Vec<String> {
    let files = |index| links(index).step_by(2);
    let gone = files(old).filter(|file| files(new).all(|other| other != *file));
    gone.map(|file| percent_decode_str(file).decode_utf8_lossy().into_owned()).collect()
}

/// The file and the title of each lesson in an index.
fn links(index: &str) -> impl Iterator<Item = &str> {
    let links = index.split("<li><a href=\"").skip(1).filter_map(|rest| rest.split_once("</a>"));
    links.flat_map(|(link, _)| link.split("\">"))
}
