//! A line of a table as its cells, and a cell as a number.

use std::borrow::Cow;

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

use crate::input::limits;

/// What stands between the cells. A space stands for any run of blanks.
pub const SEPARATORS: [char; 5] = [';', '\t', ',', '|', ' '];

/// Splits lines into cells. It keeps the reader of quoted cells with its separator, as that reader
/// is slow to make.
#[derive(Default)]
pub struct Splitter(Option<(char, Box<Reader>)>);

impl Splitter {
    pub fn split<'a>(&mut self, line: &'a str, separator: char) -> Vec<Cow<'a, str>> {
        match separator {
            ' ' => line.split_whitespace().map(|cell| cell.trim_matches('"').into()).collect(),
            _ if line.contains('"') => self.split_quoted(line, separator),
            _ => line.split(separator).map(|cell| cell.trim().into()).collect(),
        }
    }

    fn split_quoted<'a>(&mut self, line: &str, separator: char) -> Vec<Cow<'a, str>> {
        self.0.take_if(|(own, _)| *own != separator);
        let make =
            || (separator, Box::new(ReaderBuilder::new().delimiter(separator as u8).build()));
        let (_, reader) = self.0.get_or_insert_with(make);
        reader.reset();
        let (mut rest, mut cells) = (line.as_bytes(), Vec::new());
        // The cell that is being read takes up the first `used` bytes of this buffer.
        let (mut cell, mut used) = (vec![0; line.len()], 0);
        loop {
            let (result, read, written) = reader.read_field(rest, &mut cell[used..]);
            (rest, used) = (&rest[read..], used + written);
            match result {
                ReadFieldResult::InputEmpty => {}
                ReadFieldResult::Field { .. } => {
                    cells.push(String::from_utf8_lossy(&cell[..used]).trim().to_owned().into());
                    used = 0;
                }
                ReadFieldResult::OutputFull | ReadFieldResult::End => return cells,
            }
        }
    }
}

/// Reads a number with a decimal point or a decimal comma, and perhaps the `f` of a float in code.
pub fn number(cell: &str) -> Option<f64> {
    let plain =
        |text: &str| text.parse().ok().or_else(|| text.strip_suffix(['f', 'F'])?.parse().ok());
    let x: f64 = plain(cell).or_else(|| match cell.trim_start_matches('-') {
        // Microsoft's C library prints `-nan(ind)`.
        word if word.starts_with("nan(") => Some(f64::NAN),
        _ => plain(&cell.replacen(',', ".", 1).replace('−', "-")),
    })?;
    // What is left of a velocity that has died down is no reason to refuse a row.
    Some(limits::flush_to_zero(x))
}
