//! Where a log's numbers stand, learnt from its first lines.

use std::{borrow::Cow, collections::BTreeMap, path::Path};

use super::{
    Row,
    cells::{Digits, SEPARATORS, Splitter, number},
    columns, points,
};
use crate::{geometry::DVec3, input::problem::Problem};

type Sample<'a> = &'a [(usize, String)];

pub struct Layout {
    form: Form,
    /// The cells of a centre, or of a move's two ends and perhaps its alpha.
    places: Vec<usize>,
    /// The number of the header's line.
    pub header: Option<usize>,
    pub digits: Digits,
}

/// What the rows have in common, and the other lines of the log do not.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Form {
    /// The separator, and for each cell up to the last number whether it is one.
    Table(char, Vec<bool>),
    /// The word before each point.
    Points(Vec<String>),
}

impl Form {
    fn of(line: &str, splitter: &mut Splitter) -> Option<Self> {
        let table = |separator: char| {
            let mut numbers: Vec<_> =
                splitter.split(line, separator).iter().map(|cell| number(cell).is_some()).collect();
            numbers.truncate(numbers.iter().rposition(|&it| it)? + 1);
            (numbers.iter().filter(|&&it| it).count() >= 3)
                .then_some(Self::Table(separator, numbers))
        };
        let labels = Some(points::read(line).labels).filter(|labels| !labels.is_empty());
        // The numbers inside a point are no table, though blanks or commas stand between them.
        labels.map(Self::Points).or_else(|| SEPARATORS.into_iter().find_map(table))
    }

    /// `None` for a line of another form. Cells after the last of the `places` may be anything.
    fn cells<'a>(
        &self,
        line: &'a str,
        places: &[usize],
        splitter: &mut Splitter,
    ) -> Option<Vec<Cow<'a, str>>> {
        match self {
            Self::Points(labels) => {
                let points = points::read(line);
                (points.labels == *labels)
                    .then(|| points.cells.into_iter().map(Cow::from).collect())
            }
            Self::Table(separator, numbers) => {
                let cells = splitter.split(line, *separator);
                // Between blanks a cell cannot be empty, so a sentence is told from a row by its words.
                let checked = if *separator == ' ' {
                    places.iter().max().map_or(0, |last| last + 1)
                } else {
                    0
                };
                let is_like = cells
                    .iter()
                    .zip(numbers)
                    .take(checked)
                    .all(|(cell, &it)| number(cell).is_some() == it);
                is_like.then_some(cells)
            }
        }
    }
}

impl Layout {
    pub fn learn(name: &Path, sample: Sample<'_>, option: Option<&str>) -> Result<Self, Problem> {
        let mut splitter = Splitter::default();
        let mut forms: BTreeMap<Form, Vec<usize>> = BTreeMap::new();
        for (index, (_, line)) in sample.iter().enumerate() {
            if let Some(form) = Form::of(line, &mut splitter) {
                forms.entry(form).or_default().push(index);
            }
        }
        // Of two forms that are about as common, such as a line of centres and one of velocities, the one
        // whose names are understood is the log's.
        let most = forms.values().map(Vec::len).max().unwrap_or(0);
        let candidates =
            forms.into_iter().filter(|(_, rows)| 3 * rows.len() >= most).map(|(form, rows)| {
                let (header, names) = header(&form, sample, rows[0], &mut splitter);
                (columns::is_centre(&names), rows.len(), form, rows, header, names)
            });
        let Some((_, _, form, rows, header, names)) = candidates.max_by_key(|it| (it.0, it.1))
        else {
            let help = "print the centre's x, y and z on a line of its own in each frame";
            return Err(
                Problem::new("no line of this log has three numbers", help).in_file(name.display())
            );
        };

        let (first, text) = &sample[rows[0]];
        let at_first_row =
            |problem: Problem| problem.on_line(name.display(), *first, text, 0..text.len());
        let table: Vec<_> = rows
            .iter()
            .filter_map(|&index| form.cells(&sample[index].1, &[], &mut splitter))
            .collect();
        let places = match option {
            Some(option) => columns::chosen(option, &names)?,
            None => columns::named(&names).or_else(|| guessed(&form, &table)).ok_or_else(|| {
                at_first_row(Problem::new(
                    "it is not clear which of these numbers are the ball's centre",
                    format!("say so with --columns: {}", columns::FORMS),
                ))
            })?,
        };
        let mut layout = Self { form, places, header, digits: Digits::default() };
        if layout.row(*first, text, &mut splitter).is_none() {
            return Err(at_first_row(Problem::new(
                "this row has no number in one of the chosen columns",
                columns::FORMS,
            )));
        }
        let coordinates = table
            .iter()
            .flat_map(|cells| layout.places.iter().take(6).filter_map(|&at| cells.get(at)));
        let mut digits = Digits::default();
        coordinates.for_each(|cell| digits.see(cell));
        layout.digits = digits;
        Ok(layout)
    }

    pub fn row(&self, line: usize, text: &str, splitter: &mut Splitter) -> Option<Row> {
        let cells = self.form.cells(text, &self.places, splitter)?;
        let numbers =
            self.places.iter().map(|&at| number(cells.get(at)?)).collect::<Option<Vec<_>>>()?;
        let point = |first: usize| numbers.get(first..first + 3).map(DVec3::from_slice);
        Some(match (point(0)?, point(3)) {
            (aim, None) => Row { line, from: None, aim, alpha: 1.0 },
            (from, Some(aim)) => {
                Row { line, from: Some(from), aim, alpha: numbers.get(6).copied().unwrap_or(1.0) }
            }
        })
    }
}

/// The header's line, if there is one, and the names of the columns. It is the last line before the
/// first row that has a word over each of the numbers.
fn header(
    form: &Form,
    sample: Sample<'_>,
    first_row: usize,
    splitter: &mut Splitter,
) -> (Option<usize>, Vec<String>) {
    match form {
        Form::Points(labels) => {
            let names = labels
                .iter()
                .flat_map(|label| ["x", "y", "z"].map(|axis| format!("{label}.{axis}")));
            let has_alpha = points::read(&sample[first_row].1).cells.len() > 3 * labels.len();
            (None, names.chain(has_alpha.then(|| "alpha".into())).collect())
        }
        Form::Table(separator, numbers) => {
            let width = splitter.split(&sample[first_row].1, *separator).len();
            let before = sample[..first_row].iter().rev().map(|(line, text)| {
                let cells = splitter.split(text.trim_start_matches(['#', '/', ' ']), *separator);
                (Some(*line), cells.into_iter().map(Cow::into_owned).collect::<Vec<_>>())
            });
            let fits = |names: &[String]| {
                (numbers.len()..=width + 1).contains(&names.len())
                    && names.iter().all(|it| number(it).is_none())
            };
            let fitting: Vec<_> = before.filter(|(_, names)| fits(names)).collect();
            // Between blanks, any sentence of the right length would fit.
            let usual =
                fitting.first().filter(|(_, names)| *separator != ' ' || names.len() == width);
            fitting
                .iter()
                .find(|(_, names)| columns::named(names).is_some())
                .or(usual)
                .cloned()
                .unwrap_or_default()
        }
    }
}

/// Without names, three numbers are the centre, and so are three after a count of the frames.
fn guessed(form: &Form, table: &[Vec<Cow<'_, str>>]) -> Option<Vec<usize>> {
    let Form::Table(_, numbers) = form else { return None };
    let places: Vec<_> = (0..numbers.len()).filter(|&at| numbers[at]).collect();
    let counts = |at: usize| {
        let column: Vec<_> = table.iter().filter_map(|cells| number(cells.get(at)?)).collect();
        column.len() > 2
            && column.windows(2).all(|pair| pair[1] == pair[0] + 1.0 && pair[0].fract() == 0.0)
    };
    match places[..] {
        [_, _, _] => Some(places),
        [first, x, y, z] if counts(first) => Some(vec![x, y, z]),
        _ => None,
    }
}
