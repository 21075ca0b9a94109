//! A log's lines, whatever its encoding and its line ends.

use std::{
    io::{BufRead, BufReader, Read},
    path::Path,
};

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::input::{file, problem::Problem};

/// No row is longer than this many bytes. The rest of a longer line is passed over.
const LONGEST_LINE: usize = 1 << 16;

pub struct Line {
    /// Lines count from 1.
    pub number: usize,
    pub text: String,
}

pub struct Lines<'a> {
    name: &'a Path,
    reader: BufReader<Box<dyn Read + 'a>>,
    number: usize,
    /// Whether the last line ended with a carriage return, which a line feed may still follow.
    after_return: bool,
}

impl<'a> Lines<'a> {
    pub fn new(name: &'a Path, reader: impl Read + 'a) -> Self {
        let utf8 =
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(reader);
        let reader = BufReader::with_capacity(1 << 16, Box::new(utf8) as Box<dyn Read>);
        Self { name, reader, number: 0, after_return: false }
    }

    /// The next line that has more in it than blanks, separators and quotes.
    pub fn next_line(&mut self) -> Result<Option<Line>, Problem> {
        let mut line = Vec::new();
        loop {
            let bytes =
                self.reader.fill_buf().map_err(|error| file::failed("read", self.name, &error))?;
            let (end, is_over) = (memchr::memchr2(b'\n', b'\r', bytes), bytes.is_empty());
            let ending = end.map(|at| bytes[at]);
            let taken = &bytes[..end.unwrap_or(bytes.len())];
            let is_end_of_crlf =
                std::mem::take(&mut self.after_return) && end == Some(0) && ending == Some(b'\n');
            line.extend(&taken[..taken.len().min(LONGEST_LINE - line.len())]);
            let used = taken.len() + usize::from(end.is_some());
            self.reader.consume(used);
            let line_goes_on = end.is_none() && !is_over;
            if is_end_of_crlf || line_goes_on {
                continue;
            }
            (self.number, self.after_return) = (self.number + 1, ending == Some(b'\r'));
            if line.iter().any(|byte| !b" \t,;\"".contains(byte)) {
                let text = String::from_utf8_lossy(&line).into_owned();
                return Ok(Some(Line { number: self.number, text }));
            }
            if is_over {
                return Ok(None);
            }
            line.clear();
        }
    }
}
