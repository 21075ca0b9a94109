//! Seeded cases, and the random numbers that they are made of.

use std::panic::{AssertUnwindSafe, catch_unwind};

use geostep::geometry::{DVec3, dvec3};

pub struct Random(fastrand::Rng);

/// Runs `case` once for each of `count` seeds.
pub fn cases(count: u64, mut case: impl FnMut(&mut Random)) {
    let soak = std::env::var("GEOSTEP_SOAK").map_or(1, |n| n.parse().expect("a whole number"));
    for seed in 0..count * soak {
        let mut random = Random(fastrand::Rng::with_seed(seed));
        let outcome = catch_unwind(AssertUnwindSafe(|| case(&mut random)));
        assert!(outcome.is_ok(), "the case with seed {seed} failed");
    }
}

impl Random {
    pub fn coin(&mut self) -> bool {
        self.0.bool()
    }

    pub fn below(&mut self, count: usize) -> usize {
        self.0.u32(..count as u32) as usize
    }

    pub fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.below(options.len())]
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        self.0.shuffle(items);
    }

    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * self.0.f64()
    }

    /// Between `10^low` and `10^high`, each order of magnitude being as likely as another.
    pub fn magnitude(&mut self, low: i32, high: i32) -> f64 {
        10_f64.powf(self.between(low.into(), high.into()))
    }

    /// A whole number from `-most` to `most`.
    pub fn whole(&mut self, most: i32) -> f64 {
        self.0.i32(-most..=most).into()
    }

    /// `x`, or a float up to two places away from it.
    pub fn nudged(&mut self, x: f64) -> f64 {
        let places = if x == 0.0 { 0 } else { self.0.i64(-2..=2) };
        f64::from_bits(x.to_bits().wrapping_add_signed(places))
    }

    pub fn point(&mut self, most: f64) -> DVec3 {
        DVec3::from_array([(); 3].map(|()| self.between(-most, most)))
    }

    /// On a small lattice, ties, tangents and parallels are the rule.
    pub fn lattice_point(&mut self, most: i32) -> DVec3 {
        dvec3(self.whole(most), self.whole(most), self.whole(most))
    }
}
