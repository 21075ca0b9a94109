//! One line as a row: which of its fields are the ball, and what the others say of it.

use super::{
    columns::Table,
    fields::{self, Field},
    labels,
    points::{self, Series},
};
use crate::geometry::DVec3;

/// A line that gives a centre or a move, or that has numbers which could be one.
pub struct Row<'a> {
    pub line: usize,
    pub text: &'a str,
    pub fields: Vec<Field<'a>>,
    /// The indices of three fields for a centre, or of six for a move, and then perhaps its alpha.
    pub columns: Vec<usize>,
    /// The word before the point. It is empty in a table.
    pub label: &'a str,
    /// Whether the fields are the cells of a table.
    pub is_cells: bool,
    pub doubt: Option<Doubt>,
}

/// Why the columns are only a guess.
#[derive(Clone, Copy, PartialEq)]
pub enum Doubt {
    /// They are the last three of four numbers. That is right if this first one counts the frames.
    AfterCount(f64),
    LacksAnAxis,
    Unclear,
}

impl<'a> Row<'a> {
    pub fn read(line: usize, text: &'a str, table: &'a Table) -> Option<Self> {
        let as_cells = || {
            let (fields, columns) = (table.row(text)?, table.columns.clone());
            Some(Self { line, text, fields, columns, label: "", is_cells: true, doubt: None })
        };
        if !table.is_chosen()
            && let Some(row) = as_cells()
        {
            return Some(row);
        }
        if table.in_form(text).is_some() {
            return as_cells();
        }
        let fields = fields::of_text(text);
        let mut numbers = Vec::with_capacity(fields.len());
        numbers.extend((0..fields.len()).filter(|&at| fields[at].number.is_some()));
        let series = points::series(text, &fields, &numbers);
        let alpha = || numbers.iter().position(|&at| fields[at].name.eq_ignore_ascii_case("alpha"));
        let (mut columns, label, doubt) = if table.is_chosen() {
            if !series.iter().any(|it| it.is_set_apart)
                && let Some(row) = as_cells()
            {
                return Some(row);
            }
            let all: Vec<_> =
                series.iter().flat_map(|it| it.numbers.clone()).chain(alpha()).collect();
            let chosen =
                table.columns.iter().map(|&at| all.get(at).copied()).collect::<Option<Vec<_>>>()?;
            let owner =
                series.iter().find(|it| chosen.first().is_some_and(|x| it.numbers.contains(x)))?;
            (chosen, owner.label, None)
        } else {
            let (mut columns, label, doubt) = ball(&series, |nth| fields[numbers[nth]].number)?;
            for point in columns.as_chunks_mut().0 {
                let order = points::axes(point.map(|nth| &fields[numbers[nth]]));
                *point = order.map_or(*point, |order| order.map(|nth| point[nth]));
            }
            if columns.len() > 3 {
                columns.extend(alpha());
            }
            let is_flat = table.lacks_an_axis && !series[0].is_set_apart && label.is_empty();
            (columns, label, if is_flat { Some(Doubt::LacksAnAxis) } else { doubt })
        };
        columns.iter_mut().for_each(|nth| *nth = numbers[*nth]);
        Some(Self { line, text, fields, columns, label, is_cells: false, doubt })
    }

    fn number(&self, column: usize) -> Option<f64> {
        self.fields[*self.columns.get(column)?].number
    }

    fn point(&self, first: usize) -> Option<DVec3> {
        Some(DVec3::new(self.number(first)?, self.number(first + 1)?, self.number(first + 2)?))
    }

    /// The centre, or the start of a move.
    pub fn place(&self) -> DVec3 {
        self.point(0).unwrap_or(DVec3::NAN)
    }

    /// Where a move was meant to end.
    pub fn aim(&self) -> Option<DVec3> {
        self.point(3)
    }

    /// The share of the way to the aim at which the game ended the move.
    pub fn alpha(&self) -> Option<f64> {
        self.number(6)
    }

    /// What tells the moves of one frame from those of the next, if the row has it.
    pub fn frame(&self) -> Option<f64> {
        let is_clock =
            |name: &str| ["frame", "tick", "time"].iter().any(|it| labels::ends_in(name, it));
        self.fields.iter().filter(|it| is_clock(it.name)).find_map(|it| it.number)
    }

    /// The words before the ball's numbers, each up to its first digit.
    pub fn words(&self) -> impl Iterator<Item = &'a str> {
        let words = self.fields[..self.columns[0]].iter().filter(|it| it.is_word());
        words.filter(|it| !labels::is_filler(it.text)).filter_map(|it| {
            // A few letters before a digit may be those of a hexadecimal number.
            let stem = labels::stem(it.text);
            (stem.len() >= 3 || stem == it.text).then_some(stem)
        })
    }

    /// The field at this index as `--only` takes it: a number with its name, or a word alone.
    pub fn selector(&self, index: usize) -> String {
        match self.fields[index] {
            Field { number: None, text, .. } => text.to_owned(),
            Field { name: "", text, .. } => format!("{}={text}", index + 1),
            Field { name, text, .. } => format!("{name}={text}"),
        }
    }

    /// Whether it has this text, with no number cut short, or else a field such as `id=2`.
    pub fn holds(&self, wanted: &str) -> bool {
        let is_digit = |c: char| c.is_ascii_digit();
        let is_whole = |(at, _): (usize, &str)| {
            !(wanted.starts_with(is_digit) && self.text[..at].ends_with(is_digit)
                || wanted.ends_with(is_digit)
                    && self.text[at + wanted.len()..].starts_with(is_digit))
        };
        let has_field = |(name, value): (&str, &str)| {
            let is_equal = |it: &Field<'_>| {
                it.text == value || it.number.is_some() && it.number == value.parse().ok()
            };
            let mut fields = self.fields.iter().zip(1..);
            fields.any(|(it, nth)| {
                (it.name.eq_ignore_ascii_case(name) || name.parse() == Ok(nth)) && is_equal(it)
            })
        };
        wanted.split_once('=').is_some_and(has_field)
            || self.text.match_indices(wanted).any(is_whole)
            || self.words().eq(wanted.split(' '))
    }
}

/// Which of a line's numbers are the ball, and their label. `None` if none of them can be.
fn ball<'a>(
    series: &[Series<'a>],
    number: impl Fn(usize) -> Option<f64>,
) -> Option<(Vec<usize>, &'a str, Option<Doubt>)> {
    // Four numbers in brackets are a rotation or a colour.
    let is_possible = |it: &&Series<'_>| {
        !(labels::is_other(it.label) || it.is_set_apart && it.numbers.len() == 4)
    };
    let possible = || series.iter().filter(is_possible);
    if let [only] = series
        && only.numbers.len() == 3
    {
        return is_possible(&only).then(|| (only.numbers.clone().collect(), only.label, None));
    }
    let points: Vec<_> = possible().filter(|it| it.numbers.len() == 3).collect();
    let chosen = labels::ball(&points.iter().map(|it| it.label).collect::<Vec<_>>());
    if let Some(chosen) = chosen {
        let columns = chosen.iter().flat_map(|&at| points[at].numbers.clone());
        return Some((columns.collect(), points[chosen[0]].label, None));
    }
    let Series { label, numbers, .. } = possible().next()?;
    let count = number(numbers.start).filter(|_| numbers.len() == 4);
    let doubt = count.map_or(Doubt::Unclear, Doubt::AfterCount);
    Some(((numbers.end - 3..numbers.end).collect(), label, Some(doubt)))
}
