//! STL, in its binary and its text form. The stored normals are ignored: the winding decides.

mod binary;
mod text;

use std::{io::Read, path::Path};

pub(super) use self::binary::{HEADER, RECORD};
use super::{Lists, Places, words::Words};
use crate::input::{file, problem::Problem};

pub(super) fn read(path: &Path, mut reader: impl Read, size: u64) -> Result<Lists, Problem> {
    let mut head = Vec::new();
    let read = reader.by_ref().take(HEADER).read_to_end(&mut head);
    read.map_err(|error| file::failed("read", path, &error))?;
    let count = head.get(80..).and_then(|bytes| bytes.try_into().ok()).map(u32::from_le_bytes);

    // A binary file may begin with "solid" too, but its count has bytes that text has not.
    let fits = count.is_some_and(|count| HEADER + RECORD * u64::from(count) == size);
    let utf16 = matches!(head[..], [0xff, 0xfe, ..] | [0xfe, 0xff, ..] | [b's', 0, b'o', 0, ..]);
    let is_raw = |bytes: &[u8]| bytes.iter().any(|byte| matches!(byte, 0..=8 | 0xff));
    let telling = head.get(80..).filter(|_| head.starts_with(b"solid") && count.is_some());
    let raw = is_raw(telling.unwrap_or(&head));
    let ((vertices, skipped), places) = match count {
        _ if !fits && (utf16 || !raw) => {
            let mut places = Places::default();
            (text::read(Words::new(path, head.chain(reader)), &mut places)?, places)
        }
        Some(count) => (binary::read(path, reader, count, size)?, Places::of_records()),
        None => {
            let message = format!("the file is cut off at byte {size}, inside its header");
            return Err(Problem::new(message, "copy or export it again"));
        }
    };
    let triangles = (0..vertices.len() as u32 / 3).map(|i| [3 * i, 3 * i + 1, 3 * i + 2]).collect();
    Ok(Lists { vertices, triangles, skipped, places, companions: Vec::new() })
}
