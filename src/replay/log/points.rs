//! The points in a line of free text.
//!
//! One rule finds them all: a point is three numbers in a row with the same text between them,
//! but for the name of an axis. So `(1, 2, 3)`, `[1. 2. 3.]`, `X=1 Y=2 Z=3` and
//! `{"x": 1, "y": 2, "z": 3}` are points, and `12 of 30 in 0.5 s` is not.

use std::ops::Range;

use super::{fields::Field, labels};

/// Three or more numbers in a row, with the same text between them.
pub struct Series<'a> {
    /// The word before them, other than the name of a type. It may be empty.
    pub label: &'a str,
    /// Which of the line's numbers they are, counted from 0.
    pub numbers: Range<usize>,
    /// Whether brackets or the names of the axes set them apart, as those of a table are not.
    pub is_set_apart: bool,
}

/// Which of three numbers is x, which y and which z, if their names say so.
pub fn axes(three: [&Field<'_>; 3]) -> Option<[usize; 3]> {
    let axis_of = |nth: usize| labels::coordinate(three[nth].name).map(|(_, axis)| axis);
    let named = [axis_of(0)?, axis_of(1)?, axis_of(2)?];
    let place = |axis: usize| named.iter().position(|&it| it == axis);
    Some([place(0)?, place(1)?, place(2)?])
}

/// `numbers` are the indices of the `fields` that are numbers.
pub fn series<'a>(line: &str, fields: &[Field<'a>], numbers: &[usize]) -> Vec<Series<'a>> {
    // The text between a number and the next.
    let gap = |nth: usize| line[fields[numbers[nth]].end()..fields[numbers[nth + 1]].start].bytes();
    let marks = |nth: usize| gap(nth).filter(|byte| !byte.is_ascii_whitespace());
    let letters =
        |nth: usize| gap(nth).filter(u8::is_ascii_alphabetic).map(|it| it.to_ascii_lowercase());
    let is_even = |nth: usize| nth + 2 < numbers.len() && marks(nth).eq(marks(nth + 1));
    // Whether the next gap has the same letters as this one, but for the name of the axis.
    let counts_on = |nth: usize, axis: u8, next: u8| {
        let alike = |letter: u8| if letter == axis { next } else { letter };
        nth + 2 < numbers.len()
            && letters(nth).map(alike).eq(letters(nth + 1).map(alike))
            && letters(nth).ne(letters(nth + 1))
    };

    let unnamed = |nth: usize| letters(nth).filter(|letter| !b"xyz".contains(letter));
    // In `z=5 x=1 y=2 z=3` the usual order wins.
    let is_shuffled = |nth: usize| {
        letters(nth).ne(letters(nth + 1))
            && unnamed(nth).eq(unnamed(nth + 1))
            && axes([0, 1, 2].map(|it| &fields[numbers[nth + it]])).is_some()
            && !counts_on(nth + 1, b'y', b'z')
    };

    let (mut all, mut first, mut free) = (Vec::new(), 0, 0);
    while first + 2 < numbers.len() {
        let is_named = counts_on(first, b'y', b'z') || is_shuffled(first);
        let mut end = (first..).find(|&nth| !is_even(nth)).unwrap_or(first) + 2;
        if is_named {
            // With a `w` it is a rotation.
            end += 1 + usize::from(counts_on(first + 1, b'z', b'w'));
        } else if marks(first).next().is_none() && is_even(end - 1) {
            // In `7 0.5 1,2,3` the commas bind more tightly than the blanks.
            end -= 1;
        }
        if end - first < 3 {
            first += 1;
            continue;
        }
        let start = &fields[numbers[first]];
        let before = fields[free..numbers[first]].iter().rev().filter(|it| it.is_word());
        let mut words = before.map(|it| it.text).filter(|word| !labels::is_filler(word));
        let own = labels::coordinate(start.name).filter(|&(it, _)| is_named && !it.is_empty());
        let label = own.map(|(label, _)| label).or_else(|| words.next()).unwrap_or_default();
        let is_set_apart =
            is_named || line[..start.start].trim_end().ends_with(['(', '[', '{', '<']);
        all.push(Series { label, numbers: first..end, is_set_apart });
        (first, free) = (end, numbers[end - 1] + 1);
    }
    all
}
