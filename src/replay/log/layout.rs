//! Where a log's numbers stand, learnt from its first lines.

use std::{borrow::Cow, collections::BTreeMap, path::Path};

use super::{
    Row,
    cells::{Splitter, number},
    columns,
    digits::Digits,
    form::Form,
    lines::Line,
    points,
};
use crate::{geometry::DVec3, input::problem::Problem};

/// A form can be that of the rows unless another is more than this many times as common.
const MOST_OUTNUMBERED: usize = 3;

/// The two ends of a move take this many columns, and its alpha is the next.
const COORDINATES_OF_A_MOVE: usize = 6;

pub struct Layout {
    form: Form,
    /// The indices of the cells that hold a centre, or a move's two ends and perhaps its alpha.
    columns: Vec<usize>,
    /// The number of the header's line.
    pub header: Option<usize>,
    pub digits: Digits,
}

/// The lines of the sample that have one form.
struct Candidate {
    form: Form,
    /// Their indices in the sample. There is at least one.
    rows: Vec<usize>,
    header: Header,
}

#[derive(Clone, Default)]
struct Header {
    /// The number of its line, unless the names come from the rows themselves or there are none.
    line: Option<usize>,
    names: Vec<String>,
}

impl Layout {
    /// `option` is what `--columns` says.
    pub fn learn(name: &Path, sample: &[Line], option: Option<&str>) -> Result<Self, Problem> {
        let mut splitter = Splitter::default();
        let Some(Candidate { form, rows, header }) = likeliest(sample, &mut splitter) else {
            let help = "print the centre's x, y and z on a line of its own in each frame";
            let problem = Problem::new("no line of this log has three numbers", help);
            return Err(problem.in_file(name.display()));
        };

        let first = &sample[rows[0]];
        let at_first_row = |message: &str, help: &str| {
            let whole = 0..first.text.len();
            Problem::new(message, help).on_line(name.display(), first.number, &first.text, whole)
        };
        let table: Vec<_> = rows
            .iter()
            .filter_map(|&index| form.cells(&sample[index].text, &[], &mut splitter))
            .collect();
        let columns = match option {
            Some(option) => columns::chosen(option, &header.names)?,
            None if columns::lacks_an_axis(&header.names) => {
                let help = format!(
                    "print x, y and z, or say which they are with --columns: {}",
                    columns::HELP
                );
                return Err(at_first_row("the header names only two of x, y and z", &help));
            }
            None => columns::named(&header.names).or_else(|| guessed(&form, &table)).ok_or_else(
                || {
                    let message = "it is not clear which of these numbers are the ball's centre";
                    at_first_row(message, &format!("say so with --columns: {}", columns::HELP))
                },
            )?,
        };

        let mut digits = Digits::default();
        for cells in &table {
            let coordinates = columns.iter().take(COORDINATES_OF_A_MOVE);
            coordinates.filter_map(|&at| cells.get(at)).for_each(|cell| digits.observe(cell));
        }
        let layout = Self { form, columns, header: header.line, digits };
        if layout.row(first, &mut splitter).is_none() {
            let message = "this row has no number in one of the chosen columns";
            return Err(at_first_row(message, columns::HELP));
        }
        Ok(layout)
    }

    /// `None` for a line that is not a row.
    pub fn row(&self, line: &Line, splitter: &mut Splitter) -> Option<Row> {
        let cells = self.form.cells(&line.text, &self.columns, splitter)?;
        let numbers =
            self.columns.iter().map(|&at| number(cells.get(at)?)).collect::<Option<Vec<_>>>()?;
        let point = |first: usize| numbers.get(first..first + 3).map(DVec3::from_slice);
        let (from, aim) = match (point(0)?, point(3)) {
            (centre, None) => (None, centre),
            (from, Some(aim)) => (Some(from), aim),
        };
        let alpha = numbers.get(COORDINATES_OF_A_MOVE).copied().unwrap_or(1.0);
        Some(Row { line: line.number, from, aim, alpha })
    }
}

/// The form that the log's rows most likely have. Of two forms that are about as common, such as
/// lines of centres and lines of velocities, it is the one whose names say that it holds the ball.
fn likeliest(sample: &[Line], splitter: &mut Splitter) -> Option<Candidate> {
    let mut forms: BTreeMap<Form, Vec<usize>> = BTreeMap::new();
    for (index, line) in sample.iter().enumerate() {
        if let Some(form) = Form::of(&line.text, splitter) {
            forms.entry(form).or_default().push(index);
        }
    }
    let most = forms.values().map(Vec::len).max()?;
    let common = forms.into_iter().filter(|(_, rows)| MOST_OUTNUMBERED * rows.len() >= most);
    let candidates = common.map(|(form, rows)| {
        let header = Header::find(&form, &sample[..rows[0]], &sample[rows[0]].text, splitter);
        Candidate { form, rows, header }
    });
    candidates.max_by_key(|it| (columns::is_centre(&it.header.names), it.rows.len()))
}

impl Header {
    /// The names of the columns. Points are named by their labels. A table's header is among the
    /// lines `before` its first row: the last one whose names are understood, or else the last that
    /// fits.
    fn find(form: &Form, before: &[Line], first_row: &str, splitter: &mut Splitter) -> Self {
        match form {
            Form::Points(labels) => {
                let names = labels
                    .iter()
                    .flat_map(|label| ["x", "y", "z"].map(|axis| format!("{label}.{axis}")));
                let has_alpha = points::read(first_row).cells.len() > 3 * labels.len();
                Self { line: None, names: names.chain(has_alpha.then(|| "alpha".into())).collect() }
            }
            Form::Table { separator, is_number } => {
                let width = splitter.split(first_row, *separator).len();
                let headers = before.iter().rev().map(|line| {
                    let uncommented = line.text.trim_start_matches(['#', '/', ' ']);
                    let names = splitter.split(uncommented, *separator).into_iter();
                    Self { line: Some(line.number), names: names.map(Cow::into_owned).collect() }
                });
                // A header has a word over each of the numbers, and may end in a spare separator.
                let fits = |header: &Self| {
                    (is_number.len()..=width + 1).contains(&header.names.len())
                        && header.names.iter().all(|name| number(name).is_none())
                };
                let fitting: Vec<_> = headers.filter(fits).collect();
                let understood = fitting.iter().find(|it| columns::named(&it.names).is_some());
                // Between blanks, many a sentence would fit, so there the width must be exact.
                let last =
                    fitting.first().filter(|it| *separator != ' ' || it.names.len() == width);
                understood.or(last).cloned().unwrap_or_default()
            }
        }
    }
}

/// Without names, three numbers are the centre, and so are three after a count of the frames.
fn guessed(form: &Form, table: &[Vec<Cow<'_, str>>]) -> Option<Vec<usize>> {
    let Form::Table { is_number, .. } = form else { return None };
    let numeric: Vec<_> = (0..is_number.len()).filter(|&at| is_number[at]).collect();
    let counts_frames = |at: usize| {
        let column: Vec<_> = table.iter().filter_map(|cells| number(cells.get(at)?)).collect();
        column.len() > 2
            && column.windows(2).all(|pair| pair[1] == pair[0] + 1.0 && pair[0].fract() == 0.0)
    };
    match numeric[..] {
        [x, y, z] => Some(vec![x, y, z]),
        [first, x, y, z] if counts_frames(first) => Some(vec![x, y, z]),
        _ => None,
    }
}
