//! The frame of every exported HTML file: its head, its style sheet and its header.

use super::markup::{colours, escape, label};
use crate::lesson::{Heading, Language};

const STYLE: &str = include_str!("page.css");
/// The page may run its own script and style, and fetch nothing.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'";

pub struct Document<'a> {
    pub heading: &'a Heading,
    pub language: &'a Language,
    /// The class of `<body>`, which tells the style sheet and the script what kind of file this is.
    pub class: &'a str,
    /// The line about the seed, which is printed under the title.
    pub seed: Option<&'a str>,
    /// HTML, which is not escaped again.
    pub main: String,
    pub script: &'a str,
}

impl Document<'_> {
    pub fn html(&self) -> String {
        let Self { heading, language, class, main, script, .. } = self;
        let [title, chapter, summary] =
            [&heading.title, &heading.chapter, &heading.summary].map(|text| escape(text));
        let seed =
            self.seed.map(|seed| format!("<p class=\"seed\" dir=\"auto\">{}</p>", escape(seed)));
        let lang = if language.tag.is_empty() { "en".into() } else { escape(&language.tag) };
        // The script makes the buttons, and finds their labels in these attributes.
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
<header data-name="{name}"><p class="chapter" dir="auto">{chapter}</p><h1 dir="auto">{title}</h1><p dir="auto">{summary}</p>{seed}</header>
<main>
{main}</main>
<script>
{script}</script>
</body>
</html>
"#,
            colours = colours(),
            name = label(language, "name"),
            seed = seed.unwrap_or_default(),
        )
    }
}
