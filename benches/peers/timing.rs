//! Timing two sides fairly, and printing the result.

use std::{hint::black_box, time::Instant};

/// How long `work` takes, not counting the time to drop its result.
pub fn seconds<T>(work: impl FnOnce() -> T) -> f64 {
    let start = Instant::now();
    let _result = black_box(work());
    start.elapsed().as_secs_f64()
}

/// The least of each time over several rounds. The sides take turns, so noise meets them alike.
pub fn best<const N: usize>(rounds: usize, mut round: impl FnMut() -> [f64; N]) -> [f64; N] {
    (0..rounds).fold([f64::INFINITY; N], |least, _| {
        let times = round();
        std::array::from_fn(|side| least[side].min(times[side]))
    })
}

pub fn shown(seconds: f64) -> String {
    match seconds {
        ..1e-6 => format!("{:.1} ns", seconds * 1e9),
        ..1e-3 => format!("{:.2} µs", seconds * 1e6),
        _ => format!("{:.1} ms", seconds * 1e3),
    }
}

/// Prints two times, and the second as a multiple of the first.
pub fn report(what: &str, names: [&str; 2], [first, second]: [f64; 2]) {
    let [a, b] = names;
    println!(
        "{what:<28} {a} {:>10}   {b} {:>10}   {:5.1}×",
        shown(first),
        shown(second),
        second / first
    );
}
