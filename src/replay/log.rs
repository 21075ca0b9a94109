//! A game's log as rows, read as it streams by.
//!
//! The first lines are a sample, from which [`layout`] learns where the numbers stand. After that each line
//! either fits and is a row, or is counted as some other line of the log.

mod cells;
mod columns;
mod layout;
mod points;

use std::{
    collections::VecDeque,
    io::{BufRead, BufReader, Read},
    path::Path,
};

use encoding_rs_io::DecodeReaderBytesBuilder;

use self::{cells::Splitter, layout::Layout};
use crate::{
    geometry::DVec3,
    input::{file, problem::Problem},
};

/// The sample ends after so many lines with three numbers in them, or so many lines or bytes in all.
const SAMPLE: (usize, usize, usize) = (300, 100_000, 32 << 20);

/// No row is longer than this. The rest of such a line is passed over.
const LONGEST_LINE: usize = 1 << 16;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Row {
    pub line: usize,
    /// Only a log of moves has it.
    pub from: Option<DVec3>,
    pub aim: DVec3,
    pub alpha: f64,
}

pub struct Log<'a> {
    lines: Lines<'a>,
    sample: VecDeque<(usize, String)>,
    layout: Layout,
    splitter: Splitter,
    /// How many there have been, and the number of the first.
    pub other_lines: (usize, usize),
}

struct Lines<'a> {
    name: &'a Path,
    reader: BufReader<Box<dyn Read + 'a>>,
    number: usize,
    /// Whether the last line ended with a carriage return, which a line feed may still follow.
    after_return: bool,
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
        let utf8 =
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(reader);
        let reader = BufReader::with_capacity(1 << 16, Box::new(utf8) as Box<dyn Read>);
        let mut lines = Lines { name, reader, number: 0, after_return: false };
        let (mut sample, mut numeric, mut bytes) = (Vec::new(), 0, 0);
        while numeric < SAMPLE.0 && sample.len() < SAMPLE.1 && bytes < SAMPLE.2 {
            let Some((number, line)) = lines.next()? else { break };
            numeric += usize::from(
                line.split(|c: char| !c.is_ascii_digit() && c != '.')
                    .filter(|it| !it.is_empty())
                    .count()
                    >= 3,
            );
            bytes += line.len();
            sample.push((number, line));
        }
        let layout = Layout::learn(name, &sample, columns)?;
        Ok(Self {
            lines,
            sample: sample.into(),
            layout,
            splitter: Splitter::default(),
            other_lines: (0, 0),
        })
    }

    pub fn next_row(&mut self) -> Result<Option<Row>, Problem> {
        while let Some((number, line)) =
            self.sample.pop_front().map_or_else(|| self.lines.next(), |it| Ok(Some(it)))?
        {
            if let Some(row) = self.layout.row(number, &line, &mut self.splitter) {
                return Ok(Some(row));
            }
            if Some(number) != self.layout.header {
                let (count, first) = self.other_lines;
                self.other_lines = (count + 1, if count == 0 { number } else { first });
            }
        }
        Ok(None)
    }

    /// How far a centre near this point can be from what the log says of it.
    pub fn rounding(&self, near: DVec3) -> f64 {
        self.layout.digits.rounding(near)
    }
}

impl Lines<'_> {
    /// The next that has more in it than spaces and separators, with its number.
    fn next(&mut self) -> Result<Option<(usize, String)>, Problem> {
        let mut line = Vec::new();
        loop {
            let bytes =
                self.reader.fill_buf().map_err(|error| file::failed("read", self.name, &error))?;
            let (end, is_over) = (memchr::memchr2(b'\n', b'\r', bytes), bytes.is_empty());
            let ending = end.map(|at| bytes[at]);
            let taken = &bytes[..end.unwrap_or(bytes.len())];
            let is_second_half =
                std::mem::take(&mut self.after_return) && end == Some(0) && ending == Some(b'\n');
            line.extend(&taken[..taken.len().min(LONGEST_LINE - line.len())]);
            let used = taken.len() + usize::from(end.is_some());
            self.reader.consume(used);
            if is_second_half || end.is_none() && !is_over {
                continue;
            }
            (self.number, self.after_return) = (self.number + 1, ending == Some(b'\r'));
            if line.iter().any(|byte| !b" \t,;\"".contains(byte)) {
                return Ok(Some((self.number, String::from_utf8_lossy(&line).into_owned())));
            }
            if is_over {
                return Ok(None);
            }
            line.clear();
        }
    }
}
