//! A line of a table as its cells, and a cell as a number.

use std::borrow::Cow;

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

use crate::geometry::DVec3;

/// What stands between the cells. A space stands for any run of blanks.
pub const SEPARATORS: [char; 5] = [';', '\t', ',', '|', ' '];

/// Keeps the reader of quoted cells, which is slow to make.
#[derive(Default)]
pub struct Splitter(Option<(char, Box<Reader>)>);

/// How many digits a log prints, at most.
#[derive(Clone, Copy, Default)]
pub struct Digits {
    decimals: i32,
    significant: i32,
    seen: usize,
}

impl Splitter {
    pub fn split<'a>(&mut self, line: &'a str, separator: char) -> Vec<Cow<'a, str>> {
        match separator {
            ' ' => line.split_whitespace().map(|cell| cell.trim_matches('"').into()).collect(),
            _ if line.contains('"') => self.unquoted(line, separator),
            _ => line.split(separator).map(|cell| cell.trim().into()).collect(),
        }
    }

    fn unquoted<'a>(&mut self, line: &str, separator: char) -> Vec<Cow<'a, str>> {
        self.0.take_if(|(own, _)| *own != separator);
        let make =
            || (separator, Box::new(ReaderBuilder::new().delimiter(separator as u8).build()));
        let (_, reader) = self.0.get_or_insert_with(make);
        reader.reset();
        let (mut rest, mut cell, mut used, mut cells) =
            (line.as_bytes(), vec![0; line.len()], 0, Vec::new());
        loop {
            let (result, read, written) = reader.read_field(rest, &mut cell[used..]);
            (rest, used) = (&rest[read..], used + written);
            match result {
                ReadFieldResult::InputEmpty => {}
                ReadFieldResult::Field { .. } => cells.push(
                    String::from_utf8_lossy(&cell[..std::mem::take(&mut used)])
                        .trim()
                        .to_owned()
                        .into(),
                ),
                ReadFieldResult::OutputFull | ReadFieldResult::End => return cells,
            }
        }
    }
}

/// With a decimal point or a decimal comma, and perhaps the `f` of a float in code.
pub fn number(cell: &str) -> Option<f64> {
    let plain =
        |text: &str| text.parse().ok().or_else(|| text.strip_suffix(['f', 'F'])?.parse().ok());
    let x: f64 = plain(cell).or_else(|| match cell.trim_start_matches('-') {
        // Microsoft's C library prints `-nan(ind)`.
        word if word.starts_with("nan(") => Some(f64::NAN),
        _ => plain(&cell.replacen(',', ".", 1).replace('−', "-")),
    })?;
    // What is left of a velocity that has died down is no reason to refuse a row.
    Some(if x.abs() < 1e-100 { 0.0 } else { x })
}

impl Digits {
    /// Fewer numbers than this say too little of how a log is printed.
    const ENOUGH: usize = 90;

    pub fn see(&mut self, cell: &str) {
        let (mantissa, exponent) = cell.split_once(['e', 'E']).unwrap_or((cell, "0"));
        let count = |text: &str| text.bytes().filter(u8::is_ascii_digit).count() as i32;
        let decimals = mantissa.split_once(['.', ',']).map_or(0, |(_, fraction)| count(fraction));
        self.decimals = self.decimals.max(decimals.saturating_sub(exponent.parse().unwrap_or(0)));
        self.significant = self
            .significant
            .max(count(mantissa.trim_start_matches(|c: char| !('1'..='9').contains(&c))));
        self.seen += 1;
    }

    /// Half the last printed digit in each coordinate, and what a game's 32-bit floats lose.
    pub fn rounding(&self, near: DVec3) -> f64 {
        let size = near.abs().max_element();
        let by_decimals = 10_f64.powi(-self.decimals);
        // A log with a fixed number of decimals shows more significant digits wherever the ball is further
        // out, so too few are assumed only of one that shows at least six.
        let by_significance = if self.significant >= 6 {
            10_f64.powf(size.log10().floor() + f64::from(1 - self.significant))
        } else {
            0.0
        };
        let printed = if self.seen >= Self::ENOUGH && self.decimals > 0 {
            by_decimals.max(by_significance)
        } else {
            0.0
        };
        3_f64.sqrt() * (printed / 2.0 + 2.0 * f64::from(f32::EPSILON) * size)
    }
}
