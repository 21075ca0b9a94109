//! Which of a row's cells are the centre, or the two ends of a move.

use crate::input::{
    problem::Problem,
    text::{brief, suggest},
};

/// The labels that a centre goes by, as the `pos` of `pos.x`.
const CENTRES: [&str; 11] = [
    "",
    "p",
    "pos",
    "position",
    "centre",
    "center",
    "location",
    "loc",
    "translation",
    "origin",
    "at",
];

/// What the two ends of a move are called.
const ENDS: [[&str; 2]; 5] =
    [["0", "1"], ["p0", "p1"], ["from", "to"], ["start", "end"], ["old", "new"]];

/// The help for `--columns`.
pub const HELP: &str = "give their places, as in --columns 2,3,4; their names in the header; or a name for each column, as in --columns frame,x,y,z. A move takes six, and then perhaps alpha";

/// Splits a column's name into a label and an axis: `Pos.X (m)` is the x of `pos`, and `x0` that of
/// `0`.
fn coordinate(name: &str) -> Option<(String, usize)> {
    let name = plain(name);
    let axis = |c: char| "xyz".find(c);
    let last = name
        .chars()
        .next_back()
        .and_then(axis)
        .map(|axis| (name[..name.len() - 1].to_owned(), axis));
    let first = name.chars().next().and_then(axis).map(|axis| (name[1..].to_owned(), axis));
    last.or(first)
}

/// The name in lower case, without its punctuation or a unit in brackets.
fn plain(name: &str) -> String {
    let name = name.split(['(', '[']).next().unwrap_or(name);
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// The indices of the columns that hold the ball, if the names leave no doubt. There are three for
/// a centre, six for a move, and seven for a move with its alpha.
pub fn named(names: &[impl AsRef<str>]) -> Option<Vec<usize>> {
    let coordinates: Vec<_> = names.iter().map(|name| coordinate(name.as_ref())).collect();
    let point = |label: &str| {
        let only = |axis: usize| {
            let is_wanted = |(own, own_axis): &(String, usize)| own == label && *own_axis == axis;
            let mut found =
                (0..names.len()).filter(|&at| coordinates[at].as_ref().is_some_and(is_wanted));
            found.next().filter(|_| found.next().is_none())
        };
        (0..3).map(only).collect::<Option<Vec<_>>>()
    };
    if let Some(mut ends) =
        ENDS.iter().find_map(|[from, to]| Some([point(from)?, point(to)?].concat()))
    {
        ends.extend(names.iter().position(|name| plain(name.as_ref()) == "alpha"));
        return Some(ends);
    }
    let mut all: Vec<_> = coordinates
        .iter()
        .flatten()
        .filter_map(|(label, _)| Some((label.as_str(), point(label)?)))
        .collect();
    all.sort();
    all.dedup();
    if all.len() > 1 {
        all.retain(|(label, _)| means_centre(label));
    }
    match &all[..] {
        [(_, indices)] => Some(indices.clone()),
        _ => None,
    }
}

/// Whether the names have two axes and no whole point, as in `frame,x,y`. Taking the three numbers for
/// the centre would then be wrong.
pub fn lacks_an_axis(names: &[String]) -> bool {
    let coordinates: Vec<_> = names.iter().filter_map(|name| coordinate(name)).collect();
    let axes_of = |label: &str| {
        (0..3).filter(|&axis| coordinates.contains(&(label.to_owned(), axis))).count()
    };
    coordinates.iter().map(|(label, _)| axes_of(label)).max() == Some(2)
}

fn means_centre(label: &str) -> bool {
    CENTRES.contains(&label) || label.ends_with("pos") || label.ends_with("position")
}

/// Whether these names say outright that they hold a centre or a move.
pub fn is_centre(names: &[String]) -> bool {
    let is_called_so = |indices: Vec<usize>| {
        indices.len() > 3
            || coordinate(&names[indices[0]]).is_some_and(|(label, _)| means_centre(&label))
    };
    named(names).is_some_and(is_called_so)
}

/// What `--columns` picks, given the names that the log itself has for its columns.
pub fn chosen(option: &str, header: &[String]) -> Result<Vec<usize>, Problem> {
    let words: Vec<_> =
        option.split([',', ' ']).map(str::trim).filter(|word| !word.is_empty()).collect();
    let fits = [3, 6, 7].contains(&words.len());
    let by_number = words
        .iter()
        .map(|word| word.parse::<usize>().ok()?.checked_sub(1))
        .collect::<Option<Vec<_>>>();
    let find = |word: &&str| header.iter().position(|name| plain(name) == plain(word));
    let by_name = words.iter().map(find).collect::<Option<Vec<_>>>();
    if let Some(indices) = by_number.or(by_name).filter(|_| fits).or_else(|| named(&words)) {
        return Ok(indices);
    }
    let is_unknown = |word: &&str| word.parse::<usize>().is_err() && find(word).is_none();
    let problem =
        match words.iter().copied().find(is_unknown).filter(|_| fits && !header.is_empty()) {
            Some(word) => Problem::new(
                format!("the log has no column `{}`", brief(word)),
                suggest(word, header),
            ),
            None => Problem::new("this names neither a centre nor a move", HELP),
        };
    Err(problem.in_file("--columns"))
}
