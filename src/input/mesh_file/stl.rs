//! STL, in its binary and its text form. The stored normals are ignored: the winding decides.

use std::{
    io::{BufReader, Read},
    path::Path,
};

use super::{Lists, words::Words};
use crate::{
    geometry::DVec3,
    input::{file, limits, problem::Problem},
};

/// 80 bytes of anything, and the number of triangles.
const HEADER: u64 = 84;
/// A normal, three corners and two spare bytes.
const RECORD: u64 = 50;

const FORM: &str =
    "a facet is `facet normal …`, `outer loop`, three `vertex x y z`, `endloop` and `endfacet`";

pub(super) fn read(path: &Path, mut reader: impl Read, size: u64) -> Result<Lists, Problem> {
    let mut head = Vec::new();
    let read = reader.by_ref().take(HEADER).read_to_end(&mut head);
    read.map_err(|error| file::failed("read", path, &error))?;
    let count = head.get(80..).and_then(|bytes| bytes.try_into().ok()).map(u32::from_le_bytes);

    // A binary file may begin with "solid" too, but its count has bytes that text has not.
    let fits = count.is_some_and(|count| HEADER + RECORD * u64::from(count) == size);
    let utf16 = matches!(head[..], [0xff, 0xfe, ..] | [0xfe, 0xff, ..] | [b's', 0, b'o', 0, ..]);
    let raw = head.iter().any(|byte| matches!(byte, 0..=8 | 0xff));
    let vertices = match count {
        _ if !fits && (utf16 || !raw) => text(Words::new(path, head.chain(reader)))?,
        Some(count) => binary(path, BufReader::with_capacity(1 << 16, reader), count, size)?,
        None => {
            let message = format!("the file is cut off at byte {size}, inside its header");
            return Err(Problem::new(message, "copy or export it again"));
        }
    };
    let triangles = (0..vertices.len() as u32 / 3).map(|i| [3 * i, 3 * i + 1, 3 * i + 2]).collect();
    Ok(Lists { vertices, triangles })
}

fn binary(
    path: &Path,
    mut reader: impl Read,
    count: u32,
    size: u64,
) -> Result<Vec<DVec3>, Problem> {
    let room = size.saturating_sub(HEADER) / RECORD;
    if room != u64::from(count) {
        let cause = if room < u64::from(count) { "is cut off or damaged" } else { "is damaged" };
        let message = format!(
            "the file {cause}: the count at byte 80 says {count} triangles, \
             but its {size} bytes hold {room}"
        );
        return Err(Problem::new(message, "copy or export it again"));
    }
    limits::triangles(count as usize)?;

    let mut vertices = Vec::with_capacity(3 * count as usize);
    let mut record = [0; RECORD as usize];
    for triangle in 0..u64::from(count) {
        reader.read_exact(&mut record).map_err(|error| file::failed("read", path, &error))?;
        let coordinate = |field: usize| {
            let x = f32::from_le_bytes(record.as_chunks().0[field]);
            limits::coordinate(x.into()).map_err(|problem| {
                let byte = HEADER + RECORD * triangle + 4 * field as u64;
                let message = format!("triangle {triangle}, at byte {byte}: {}", problem.message);
                Problem { message, ..problem }
            })
        };
        for x in [3, 6, 9] {
            vertices.push(DVec3::new(coordinate(x)?, coordinate(x + 1)?, coordinate(x + 2)?));
        }
    }
    Ok(vertices)
}

fn text(mut words: Words<'_>) -> Result<Vec<DVec3>, Problem> {
    let mut vertices = Vec::new();
    while advance(&mut words)? {
        if !is(&words, "solid") {
            return Err(words.expected("`solid`", "text STL is one or more `solid` … `endsolid`"));
        }
        // The rest of the line is a name.
        words.next_line()?;
        loop {
            require(&mut words, "`endsolid`")?;
            if is(&words, "endsolid") {
                break;
            }
            if !is(&words, "facet") {
                return Err(words.expected("`facet` or `endsolid`", FORM));
            }
            limits::triangles(vertices.len() / 3 + 1).map_err(|problem| words.locate(problem))?;
            vertices.extend(facet(&mut words)?);
        }
        words.next_line()?;
    }
    Ok(vertices)
}

fn facet(words: &mut Words<'_>) -> Result<[DVec3; 3], Problem> {
    // Exporters write anything for the normal of a sliver, `-1.#IND` included.
    while !is(words, "outer") {
        require(words, "`outer loop`")?;
        if ["vertex", "facet", "endsolid"].iter().any(|keyword| is(words, keyword)) {
            return Err(words.expected("`outer loop`", FORM));
        }
    }
    keyword(words, "loop")?;
    let mut corners = [DVec3::ZERO; 3];
    for corner in &mut corners {
        keyword(words, "vertex")?;
        for axis in 0..3 {
            words.next_word();
            corner[axis] = words.coordinate()?;
        }
    }
    keyword(words, "endloop")?;
    keyword(words, "endfacet")?;
    Ok(corners)
}

fn keyword(words: &mut Words<'_>, keyword: &str) -> Result<(), Problem> {
    match advance(words)? {
        true if is(words, keyword) => Ok(()),
        true => Err(words.expected(&format!("`{keyword}`"), FORM)),
        false => Err(words.cut_off(&format!("`{keyword}`"))),
    }
}

fn is(words: &Words<'_>, keyword: &str) -> bool {
    words.word().eq_ignore_ascii_case(keyword)
}

fn require(words: &mut Words<'_>, what: &str) -> Result<(), Problem> {
    if advance(words)? { Ok(()) } else { Err(words.cut_off(what)) }
}

/// Moves to the next word, on whichever line it is.
fn advance(words: &mut Words<'_>) -> Result<bool, Problem> {
    while !words.next_word() {
        if !words.next_line()? {
            return Ok(false);
        }
    }
    Ok(true)
}
