//! Translation files: finding the one for a language, reading it, and starting a new one.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    rc::Rc,
};

use crate::{
    source::{
        file,
        node::Node,
        problem::{Problem, Problems},
        ron_file::Source,
        text::{brief, count, intern, nearest},
    },
    translation::{Translation, fill, holes, language_of, tidy},
};

const FIELDS: &[&str] = &["texts", "decimal_comma", "version"];

const NAME: &str = "Translation";

/// The built-in translation. Its keys are also the list of all that can be translated.
const GERMAN: &str = include_str!("../../lessons/translations/de.ron");

thread_local! {
    static BUILT_IN: Rc<Translation> = {
        let source = Source::new("de.ron", GERMAN.as_bytes(), None).map_err(Problems::from);
        let read = source.and_then(|source| Ok(read(&source, Translation::default())?.0));
        Rc::new(read.expect("the built-in translation has no error"))
    };
}

fn german() -> Rc<Translation> {
    BUILT_IN.with(Rc::clone)
}

pub fn is_translation(source: &Source) -> bool {
    source.root("").is_ok_and(|root| nearest(root.name().written(), &[NAME]).is_some())
}

/// Checks only the shape of a language's code: two or three characters, and then any subtags.
pub fn tag(written: &str) -> Result<String, Problem> {
    let tag = written.replace('_', "-");
    let is_part = |part: &str| {
        (1..=8).contains(&part.len()) && part.bytes().all(|byte| byte.is_ascii_alphanumeric())
    };
    if tag.split('-').all(is_part) && (2..=3).contains(&language_of(&tag).len()) {
        return Ok(tag);
    }
    let help = "write one such as \"de\", \"ja\" or \"pt-BR\"";
    Err(Problem::new("this is not a language's code", help))
}

/// The language that a translation file is named after.
fn tag_of_file(path: &Path) -> Result<String, Problem> {
    tag(&path.file_stem().unwrap_or_default().to_string_lossy()).map_err(|_| {
        let help = "call it fr.ron for French, or pt-BR.ron for Brazilian Portuguese";
        Problem::new("a translation is named after its language's code", help)
            .in_file(path.display())
    })
}

/// What there is for a language without a course's own file.
fn base(tag: String) -> Translation {
    let (language, chosen) = (language_of(&tag), Translation::chosen());
    let base = match language.as_str() {
        _ if language == language_of(&chosen.tag) => Translation::clone(&chosen),
        "de" => Translation::clone(&german()),
        _ => Translation { is_bare: language != "en", ..Translation::default() },
    };
    Translation { tag, ..base }
}

/// The translation for the lessons in `folder` that name this language. For `pt-BR`, that is
/// `pt.ron` with `pt-BR.ron` over it. Each path that it looks at is added to `files`.
pub fn for_lessons(
    tag: String,
    folder: Option<&Path>,
    files: &mut Vec<PathBuf>,
) -> Result<Translation, Problems> {
    let mut names = vec![language_of(&tag), tag.clone(), tag.replace('-', "_")];
    names.dedup();
    let mut translation = base(tag);
    for path in names.iter().filter_map(|name| Some(folder?.join(format!("{name}.ron")))) {
        let source = path.is_file().then(|| Source::read(&path)).transpose();
        files.push(path);
        if let Some(source) = source?.filter(is_translation) {
            translation = read(&source, translation)?.0;
        }
    }
    Ok(translation)
}

/// The translation that the user has asked for by its code or its file.
pub fn named(name: &Path) -> Result<Translation, Problems> {
    // A folder may well be named after its language.
    if file::is_path(name) && !(name.is_dir() && tag(&name.to_string_lossy()).is_ok()) {
        return Ok(read(&Source::read(name)?, base(tag_of_file(name)?))?.0);
    }
    let name = name.to_string_lossy();
    tag(&name).map(base).ok().filter(|it| !it.is_bare).ok_or_else(|| {
        let help =
            "there are en and de; for another, name a file that `geostep new translation` began";
        Problem::new(format!("there is no built-in translation `{}`", brief(&name)), help).into()
    })
}

/// Reads a file over the translation so far. Also gives the keys that it has.
fn read(source: &Source, mut over: Translation) -> Result<(Translation, Vec<Node<'_>>), Problems> {
    let (mut problems, mut keys) = (Problems::default(), Vec::new());
    let root = source.root("Translation(texts: {\"Lessons\": \"Leçons\"})")?;
    if let Some(record) = root.record(NAME, FIELDS, &mut problems) {
        let decimal_comma = record.optional("decimal_comma", &mut problems, Node::flag);
        over.decimal_comma = decimal_comma.unwrap_or(over.decimal_comma);
        let example = "{\"Lessons\": \"Leçons\"}";
        let entries = record.required("texts", example, &mut problems, Node::map);
        for (key, value) in entries.unwrap_or_default() {
            if !problems.is_full() {
                over.texts.extend(problems.keep(entry(key, value)).flatten());
                keys.push(key);
            }
        }
    }
    Ok(problems.finish(Some((Translation { is_bare: false, ..over }, keys)))?.0)
}

/// A key and its text, unless that has been left empty.
fn entry(key: Node<'_>, value: Node<'_>) -> Result<Option<(&'static str, &'static str)>, Problem> {
    let (english, text) = (intern(&tidy(&key.text()?)), intern(&tidy(&value.text()?)));
    let (wanted, given) = (counted_holes(english), counted_holes(text));
    if let Some((hole, _)) = given.iter().find(|&(hole, n)| wanted.get(hole) < Some(n)) {
        let (place, shown) = (value.find(&format!("{{{hole}}}")), brief(hole));
        let help = "copy the holes of the English as they are; `{{` is a plain brace";
        return Err(match wanted.contains_key(hole) {
            true => place.error(format!("`{{{shown}}}` comes more often than in English"), help),
            false => place.error(format!("the English text has no hole `{{{shown}}}`"), help),
        });
    }
    match wanted.keys().find(|hole| !given.contains_key(*hole)) {
        _ if text.is_empty() => Ok(None),
        Some(hole) => Err(value.error(
            format!("this lacks the hole `{{{}}}`", brief(hole)),
            "put it where its value belongs, with its braces",
        )),
        // Nothing fills a text without holes, so its braces are made plain here.
        None if wanted.is_empty() => Ok(Some((english, intern(&fill(text, &[]))))),
        None => Ok(Some((english, text))),
    }
}

fn counted_holes(text: &str) -> BTreeMap<&str, usize> {
    let mut counts = BTreeMap::new();
    holes(text).into_iter().for_each(|hole| *counts.entry(hole).or_default() += 1);
    counts
}

/// Whether geostep ever looks this text up.
pub fn is_known(english: &str) -> bool {
    german().texts.contains_key(english)
}

/// Says how much a file translates, with warnings of what is stale and what is missing.
pub fn check(source: &Source, path: &Path) -> Result<(String, Problems), Problems> {
    // The file of a region may lean on that of its language.
    let under = match path == Path::new("-") {
        true => Translation::default(),
        false => for_lessons(tag_of_file(path)?, source.folder.as_deref(), &mut Vec::new())?,
    };
    let (translation, keys) = read(source, under)?;
    let is_stale = |key: &Node<'_>| key.text().is_ok_and(|text| !is_known(&tidy(&text)));
    let mut warnings = Problems::default();
    warnings.extend(keys.into_iter().filter(is_stale).take(Problems::MOST - 1).map(|key| {
        let help =
            "copy the English exactly as `geostep new translation` writes it, or remove this";
        key.error("geostep never shows this text", help).warning()
    }));
    let all = german().texts.len();
    // The headings tell a teacher which of the missing texts a course needs.
    let (mut lines, mut heading, mut missing) = (Vec::new(), None, 0);
    for (key, line) in starter_lines() {
        let line = line.trim().to_owned();
        if line.starts_with("//") {
            heading = Some(line);
        } else if key.is_some_and(|key| !translation.texts.contains_key(key.as_str())) {
            lines.extend(heading.take().into_iter().chain([line]));
            missing += 1;
        }
    }
    if missing > 0 {
        let message = format!("{} would stay English", count(missing, "text"));
        let help = format!("translate these:\n{}", lines.join("\n"));
        warnings.push(Problem::new(message, help).warning().in_file(&source.name));
    }
    Ok((format!("{} of {all} texts", all - missing), warnings))
}

/// The lines of the built-in file's list with the German taken out, each with its key if it has one.
/// That file has one entry a line.
fn starter_lines() -> impl Iterator<Item = (Option<String>, String)> {
    GERMAN.lines().skip_while(|line| !line.contains("texts: {")).map(|line| {
        match line.split_once("\": \"") {
            Some((key, _)) => (ron::from_str(&format!("{key}\"")).ok(), format!("{key}\": \"\",")),
            None => (None, line.to_owned()),
        }
    })
}

/// The text of a new translation file: every English text, with its German if `path` is for that
/// language, and otherwise with room for the translation.
pub fn starter(path: &Path) -> Result<String, Problem> {
    if language_of(&tag_of_file(path)?) == "de" {
        return Ok(GERMAN.to_owned());
    }
    let lines: String = starter_lines().map(|(_, line)| line + "\n").collect();
    Ok(format!(
        "// Write each text after its English. One that you leave empty stays English.
// Keep every {{hole}} and every `name` as it is, in the place where your language needs it.
Translation(
    // With `true`, a half is 0,5 and a point is (0,5; 2).
    decimal_comma: false,
{lines}"
    ))
}
