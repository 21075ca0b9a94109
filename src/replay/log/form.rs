//! The form of a line: a row of a table, or text with points in it.

use std::borrow::Cow;

use super::{
    cells::{SEPARATORS, Splitter, number},
    points,
};

/// What the rows have in common, and the other lines of the log do not.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Form {
    Table {
        separator: char,
        /// Whether each cell is a number, up to the last one that is.
        is_number: Vec<bool>,
    },
    /// Text with points in it, known by the word before each point.
    Points(Vec<String>),
}

impl Form {
    /// `None` for a line that has neither a point nor three cells that are numbers.
    pub fn of(line: &str, splitter: &mut Splitter) -> Option<Self> {
        // Points come first, as the numbers inside one would also pass for the cells of a table.
        let labels = points::read(line).labels;
        if !labels.is_empty() {
            return Some(Self::Points(labels));
        }
        SEPARATORS.into_iter().find_map(|separator| {
            let cells = splitter.split(line, separator);
            let mut is_number: Vec<_> = cells.iter().map(|cell| number(cell).is_some()).collect();
            is_number.truncate(is_number.iter().rposition(|&it| it)? + 1);
            let numbers = is_number.iter().filter(|&&it| it).count();
            (numbers >= 3).then_some(Self::Table { separator, is_number })
        })
    }

    /// The cells of a line, or `None` if it has another form. Cells after the last of the `used`
    /// columns may be anything.
    pub fn cells<'a>(
        &self,
        line: &'a str,
        used: &[usize],
        splitter: &mut Splitter,
    ) -> Option<Vec<Cow<'a, str>>> {
        match self {
            Self::Points(labels) => {
                let points = points::read(line);
                (points.labels == *labels)
                    .then(|| points.cells.into_iter().map(Cow::from).collect())
            }
            // Any sentence splits at blanks, so a row must have its words and numbers in the usual
            // places.
            Self::Table { separator: ' ', is_number } => {
                let cells = splitter.split(line, ' ');
                let checked = used.iter().max().map_or(0, |last| last + 1);
                let mut pairs = cells.iter().zip(is_number).take(checked);
                pairs.all(|(cell, &usual)| number(cell).is_some() == usual).then_some(cells)
            }
            Self::Table { separator, .. } => Some(splitter.split(line, *separator)),
        }
    }
}
