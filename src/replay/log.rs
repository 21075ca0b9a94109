//! A game's log as rows, read as it streams by.
//!
//! The first lines are a sample, from which [`layout`] learns where the numbers stand. After that
//! each line either fits and is a row, or is counted as some other line of the log.

mod cells;
mod columns;
mod digits;
mod form;
mod layout;
mod lines;
mod points;

use std::{collections::VecDeque, io::Read, path::Path};

use self::{
    cells::Splitter,
    layout::Layout,
    lines::{Line, Lines},
};
use super::OtherLines;
use crate::{geometry::DVec3, input::problem::Problem};

/// The sample ends after this many lines with three numbers in them.
const SAMPLE_ROWS: usize = 300;

/// In a log that has few such lines, it ends after this many lines or bytes in all.
const SAMPLE_LINES: usize = 100_000;
const SAMPLE_BYTES: usize = 32 << 20;

/// A line that gives the ball's centre, or a whole move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Row {
    pub line: usize,
    /// Only a log of moves has it.
    pub from: Option<DVec3>,
    /// In a log of centres this is the centre, and `alpha` is 1.
    pub aim: DVec3,
    pub alpha: f64,
}

pub struct Log<'a> {
    lines: Lines<'a>,
    /// The lines of the sample that have not been read as rows yet.
    sample: VecDeque<Line>,
    layout: Layout,
    splitter: Splitter,
    /// The lines so far that were neither rows nor the header.
    pub other_lines: OtherLines,
}

impl Row {
    pub fn end(&self) -> DVec3 {
        self.from.map_or(self.aim, |from| from.lerp(self.aim, self.alpha))
    }
}

impl<'a> Log<'a> {
    pub fn open(
        name: &'a Path,
        reader: impl Read + 'a,
        columns: Option<&str>,
    ) -> Result<Self, Problem> {
        let mut lines = Lines::new(name, reader);
        let (mut sample, mut rows, mut bytes) = (Vec::new(), 0, 0);
        while rows < SAMPLE_ROWS && sample.len() < SAMPLE_LINES && bytes < SAMPLE_BYTES {
            let Some(line) = lines.next_line()? else { break };
            rows += usize::from(may_be_a_row(&line.text));
            bytes += line.text.len();
            sample.push(line);
        }
        let layout = Layout::learn(name, &sample, columns)?;
        Ok(Self {
            lines,
            sample: sample.into(),
            layout,
            splitter: Splitter::default(),
            other_lines: OtherLines::default(),
        })
    }

    pub fn next_row(&mut self) -> Result<Option<Row>, Problem> {
        while let Some(line) = self.next_line()? {
            if let Some(row) = self.layout.row(&line, &mut self.splitter) {
                return Ok(Some(row));
            }
            if Some(line.number) != self.layout.header {
                if self.other_lines.count == 0 {
                    self.other_lines.first = line.number;
                }
                self.other_lines.count += 1;
            }
        }
        Ok(None)
    }

    fn next_line(&mut self) -> Result<Option<Line>, Problem> {
        match self.sample.pop_front() {
            Some(line) => Ok(Some(line)),
            None => self.lines.next_line(),
        }
    }

    /// How far a centre near this point can be from what the log says of it.
    pub fn rounding(&self, near: DVec3) -> f64 {
        self.layout.digits.rounding(near)
    }
}

/// A quick guess at whether a line has three numbers.
fn may_be_a_row(line: &str) -> bool {
    let numbers = line.split(|c: char| !c.is_ascii_digit() && c != '.');
    numbers.filter(|number| !number.is_empty()).count() >= 3
}
