//! Finds the code blocks and tables in a text, whose lines must be kept.
//!
//! The Markdown parser cannot be left to do it. It would take the indentation of a RON file for
//! code, and it drops the end of a table row that holds a length such as `|v|`.

pub(super) enum Block<'a> {
    Markdown(Vec<&'a str>),
    /// Without the indentation that all its lines share.
    Code(Vec<&'a str>),
    /// The cells of each row. The rule under a header is a row without cells.
    Table(Vec<Vec<&'a str>>),
}

pub(super) fn split(text: &str) -> Vec<Block<'_>> {
    let lines: Vec<_> = text.lines().collect();
    let (mut blocks, mut rest) = (Vec::new(), &lines[..]);
    while let Some(&line) = rest.first() {
        let (block, length) =
            code(rest).or_else(|| table(rest)).unwrap_or((Block::Markdown(vec![line]), 1));
        match (blocks.last_mut(), block) {
            (Some(Block::Markdown(lines)), Block::Markdown(more)) => lines.extend(more),
            (_, block) => blocks.push(block),
        }
        rest = &rest[length..];
    }
    blocks
}

/// The number of blanks that a line starts with.
pub(super) fn indentation(line: &str) -> usize {
    line.len() - line.trim_start_matches([' ', '\t']).len()
}

/// The fenced block that starts at the first line, and how many lines it takes.
fn code<'a>(lines: &[&'a str]) -> Option<(Block<'a>, usize)> {
    let opening = lines[0].trim();
    let mark = ['`', '~'].into_iter().find(|&mark| opening.starts_with(mark))?;
    let language = opening.trim_start_matches(mark);
    let fence = &opening[..opening.len() - language.len()];
    if fence.len() < 3 || language.contains(mark) {
        return None;
    }
    let closes = |line: &str| line.starts_with(fence) && line.chars().all(|c| c == mark);
    let body = lines[1..].iter().take_while(|line| !closes(line.trim()));
    let body: Vec<_> = body.map(|line| line.trim_end()).collect();
    let shared = body.iter().filter(|line| !line.is_empty()).map(|line| indentation(line)).min();
    let code = body.iter().map(|line| line.get(shared.unwrap_or(0)..).unwrap_or("")).collect();
    Some((Block::Code(code), lines.len().min(body.len() + 2)))
}

/// The table that starts at the first line, and how many lines it takes. It has a rule under its
/// header, or else bars at both ends of its rows.
fn table<'a>(lines: &[&'a str]) -> Option<(Block<'a>, usize)> {
    let is_rule = |line: &str| {
        line.contains('|') && line.contains('-') && line.chars().all(|c| "|-: \t".contains(c))
    };
    let is_framed = |line: &str| line.trim().starts_with("| ") && line.trim().ends_with(" |");
    let &[header, second, ..] = lines else { return None };
    let is_table = is_rule(second) || is_framed(header) && is_framed(second);
    if !is_table || !header.contains('|') {
        return None;
    }
    let columns = cells(second, Bars::All).len();
    // A row is split at the bars that stand alone, unless only a split at all of them fits the
    // rule.
    let row = |line: &&'a str| match (cells(line, Bars::All), cells(line, Bars::Spaced)) {
        _ if is_rule(line) => Vec::new(),
        (all, spaced) if is_rule(second) && all.len() == columns && spaced.len() != columns => all,
        (_, spaced) => spaced,
    };
    let rows: Vec<_> = lines.iter().take_while(|line| line.contains('|')).map(row).collect();
    let length = rows.len();
    Some((Block::Table(rows), length))
}

/// Which bars separate cells. One that is escaped or in backticks never does.
#[derive(Clone, Copy, PartialEq)]
enum Bars {
    All,
    /// Only those that stand alone, unlike the two of `|v|`.
    Spaced,
}

fn cells(line: &str, bars: Bars) -> Vec<&str> {
    let (line, mut cells, mut start, mut in_code) = (line.trim(), Vec::new(), 0, false);
    let is_blank = |c: Option<char>| c.is_none_or(char::is_whitespace);
    for (at, c) in line.char_indices() {
        in_code ^= c == '`';
        if c != '|' || in_code || line[..at].ends_with('\\') {
            continue;
        }
        let (before, after) = (line[..at].chars().next_back(), line[at + 1..].chars().next());
        if bars == Bars::All || is_blank(before) && is_blank(after) {
            cells.extend((at > 0).then(|| line[start..at].trim()));
            start = at + 1;
        }
    }
    cells.extend((start < line.len()).then(|| line[start..].trim()));
    cells
}
