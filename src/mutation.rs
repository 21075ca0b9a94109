//! Seeded damage to sample files, for the tests of every reader.

use fastrand::Rng;

/// How many inputs to try: `GEOSTEP_MUTATIONS`, or else the few that suit every run of the tests.
pub fn count(usual: u64) -> u64 {
    std::env::var("GEOSTEP_MUTATIONS").map_or(usual, |count| count.parse().unwrap())
}

/// The sample after one to three cuts, repeats, changed bytes, or insertions from `pieces`.
pub fn mutated(sample: &[u8], pieces: &[&str], random: &mut Rng) -> Vec<u8> {
    let mut bytes = sample.to_vec();
    for _ in 0..random.u8(1..4) {
        let from = random.usize(..=bytes.len());
        let to = (from + random.usize(..40)).min(bytes.len());
        let piece = random.choice(pieces).unwrap().as_bytes().to_vec();
        let digit =
            bytes[from..].iter().position(u8::is_ascii_digit).map(|at| from + at..from + at + 1);
        // The first four cut the file off, delete a stretch, repeat a stretch, and change a byte.
        let (gone, new) = match (random.u8(..12), digit) {
            (0, _) => (from..bytes.len(), Vec::new()),
            (1, _) => (from..to, Vec::new()),
            (2, _) => (from..from, bytes[from..to].repeat(random.usize(1..4))),
            (3, _) => (from..to.min(from + 1), vec![random.u8(..)]),
            // A changed number usually still parses, and so gets past the syntax.
            (4..=7, Some(digit)) => (digit, vec![random.u8(b'0'..=b'9')]),
            (8..=9, Some(digit)) => (digit, piece),
            _ => (from..from, piece),
        };
        bytes.splice(gone, new);
    }
    bytes
}

/// Whether the text can be printed without steering a terminal.
pub fn is_inert(text: &str) -> bool {
    !text.contains(|c: char| c.is_control() && c != '\n')
}
