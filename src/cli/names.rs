//! Reads a list of students: one name a line, or a table as a spreadsheet saves it.

use std::{collections::HashMap, path::Path};

use unicode_normalization::UnicodeNormalization;

use crate::source::{
    file, limits,
    problem::Problem,
    text::{brief, inert_line},
};

// The headings of columns, in small letters and without spaces or marks.
#[rustfmt::skip]
const WHOLE: &[&str] = &[
    "seed", "name", "names", "fullname", "studentname", "student", "students", "pupil", "schüler",
    "nom", "nombre", "nome", "naam",
];
const FIRST: &[&str] = &["firstname", "first", "givenname", "forename", "vorname", "prénom"];
const LAST: &[&str] = &["lastname", "last", "surname", "familyname", "nachname", "apellidos"];
const LOGIN: &[&str] = &["login", "username"];

const MOST_TITLE_ROWS: usize = 5;

/// A row that is not empty, with the number of its line.
type Row = (usize, Vec<String>);

pub fn read(path: &Path) -> Result<Vec<String>, Problem> {
    let bytes = file::read(path, limits::RON_BYTES)?;
    // This heeds a byte order mark, and so reads UTF-16 too.
    let (text, _, is_damaged) = encoding_rs::UTF_8.decode(&bytes);
    if is_damaged || text.contains('\0') || text.starts_with("{\\rtf") {
        let help = "save the list in UTF-8; Excel calls that type \"CSV UTF-8\"";
        return Err(Problem::new("this is not plain text in UTF-8", help).in_file(path.display()));
    }
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let at_line = |problem: Problem, line: usize| {
        let source = text.lines().nth(line - 1).unwrap_or_default();
        problem.on_line(path.display(), line, source, 0..source.len())
    };
    if text.matches('"').count() % 2 == 1 {
        let line = text.lines().position(|line| line.matches('"').count() % 2 == 1).unwrap_or(0);
        return Err(at_line(
            Problem::new("this quote is never closed", "close it, or remove it"),
            line + 1,
        ));
    }
    let is_table = file::has_extension(path, "csv") || file::has_extension(path, "tsv");
    let rows = names(&text, is_table).map_err(|(problem, line)| at_line(problem, line))?;
    let mut lines = HashMap::new();
    for (line, name) in &rows {
        if let Some(first) = lines.insert(name.to_lowercase(), line) {
            let message = format!("`{}` is on line {first} too", brief(name));
            let help = "remove one, or add something that tells two students apart";
            return Err(at_line(Problem::new(message, help), *line));
        }
    }
    if rows.is_empty() {
        return Err(Problem::new("this file holds no name", "write one name a line")
            .in_file(path.display()));
    }
    Ok(rows.into_iter().map(|(_, name)| name).collect())
}

/// Each name with its line, or what is wrong and on which line.
fn names(text: &str, is_table: bool) -> Result<Vec<(usize, String)>, (Problem, usize)> {
    let tables = [b'\t', b';', b','].map(|separator| (separator, rows(text, separator)));
    let width = |rows: &[Row]| rows.first().map_or(0, |(_, cells)| cells.len());
    // Of those that split the first row alike, the first wins: a name may have a comma in it.
    let (separator, table) =
        tables.iter().rev().max_by_key(|(_, rows)| width(rows)).unwrap_or(&tables[0]);
    let Some((_, head)) = table.first() else { return Ok(Vec::new()) };
    if let Some(columns) = columns(head) {
        let name = |(line, cells): &Row| {
            let mut parts: Vec<_> =
                columns.iter().filter_map(|&at| cells.get(at).cloned()).collect();
            // One column may hold the whole name, with the other's part in it.
            let words = |name: &str| format!(" {} ", name.replace(',', ""));
            let holds =
                |whole: &str, part: &str| whole != part && words(whole).contains(&words(part));
            match &parts[..] {
                [part, whole] | [whole, part] if holds(whole, part) => parts = vec![whole.clone()],
                _ => {}
            }
            // Under a single heading, `Smith, Ann` is one name.
            let name = if head.len() == 1 {
                whole_line(&tables[0].1, *line)
            } else {
                tidy(&parts.join(" "))
            };
            let nameless = Problem::new("this row has no name", "fill it in, or remove the row");
            if name.is_empty() { Err((nameless, *line)) } else { Ok((*line, name)) }
        };
        return table[1..].iter().map(name).collect();
    }
    // In a plain list too, a comma is a part of a name, unless a line has several.
    let is_list = !is_table && *separator == b',' || head.len() == 1;
    let name = |(line, cells): &Row| match &cells
        .iter()
        .filter(|it| !it.is_empty())
        .collect::<Vec<_>>()[..]
    {
        [name] if !is_list => Ok((*line, (*name).clone())),
        [_] | [_, _] if is_list => Ok((*line, whole_line(&tables[0].1, *line))),
        _ => {
            let help = "write one name a line, or begin with a row that calls one column `name`, \
                        or two `first name` and `last name`";
            Err((Problem::new("there is no telling which of these is the name", help), *line))
        }
    };
    table.iter().map(name).collect()
}

/// The text of a line, from the rows that tabs alone have split.
fn whole_line(rows: &[Row], line: usize) -> String {
    let row = rows.binary_search_by_key(&line, |(line, _)| *line).map(|at| rows[at].1.join(" "));
    tidy(row.unwrap_or_default().trim_end_matches([',', ';', ' ']))
}

/// Leaves out empty rows, comments, a title above the headings, the fences of Markdown, and the
/// `sep=;` that tells Excel the separator.
fn rows(text: &str, separator: u8) -> Vec<Row> {
    let mut builder = csv::ReaderBuilder::new();
    let reader = builder.has_headers(false).flexible(true).delimiter(separator);
    let mut reader = reader.from_reader(text.as_bytes());
    let row = |record: csv::StringRecord| {
        // A record's position is before the empty lines that lead up to it.
        let position = record.position()?;
        let rest = text.get(position.byte() as usize..)?;
        let own = rest.trim_start_matches('\n');
        let is_remark = ["# ", "```", "sep="].iter().any(|mark| own.starts_with(mark));
        let cells: Vec<_> = record.iter().map(tidy).collect();
        let has_text = cells.iter().any(|cell| cell.chars().any(|c| !",;".contains(c)));
        (has_text && !is_remark)
            .then_some((position.line() as usize + rest.len() - own.len(), cells))
    };
    let mut rows: Vec<Row> = reader.records().flatten().filter_map(row).collect();
    let is_head = |(_, cells): &Row| {
        cells.iter().filter(|cell| !cell.is_empty()).count() > 1 && columns(cells).is_some()
    };
    rows.split_off(rows.iter().take(MOST_TITLE_ROWS + 1).position(is_head).unwrap_or(0))
}

/// The columns that make a name, if this row is one of headings.
fn columns(head: &[String]) -> Option<Vec<usize>> {
    let key = |cell: &str| cell.to_lowercase().replace(|c: char| !c.is_alphabetic(), "");
    let is = |cell: &str, heading: &str| {
        key(cell) == heading && !cell.contains(|c: char| c.is_numeric())
    };
    let find =
        |known: &[&str]| known.iter().find_map(|&it| head.iter().position(|cell| is(cell, it)));
    match (find(FIRST), find(LAST), find(WHOLE)) {
        (.., Some(seed)) if key(&head[seed]) == "seed" => Some(vec![seed]),
        // Beside one part of a name, a column called `name` or `nombre` may be the other.
        (Some(first), Some(last), _) | (Some(first), None, Some(last)) => Some(vec![first, last]),
        (None, Some(last), Some(first)) if key(&head[first]).starts_with('n') => {
            Some(vec![first, last])
        }
        (first, last, whole) => whole.or(find(LOGIN)).or(first).or(last).map(|at| vec![at]),
    }
}

/// A name as its owner would type it: with single spaces, and each accent joined to its letter.
fn tidy(cell: &str) -> String {
    let cell = cell.replace(['\u{feff}', '\u{200b}'], "");
    inert_line(&cell.split_whitespace().collect::<Vec<_>>().join(" ")).nfc().collect()
}
