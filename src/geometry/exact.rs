//! Cross products whose sign is never wrong: floats where they are sure, fractions where not.

use glam::{DVec2, dvec2};
use num_rational::BigRational;
use num_traits::{Pow, ToPrimitive};

/// Subtracting two nearly equal products leaves mostly their rounding errors. A difference that is at
/// least this share of their size still has nine good digits, and so the right sign.
const TRUSTED: f64 = 1.0 / (1 << 20) as f64;

/// While the products behind `na` are at most this many times `d`, floats place the crossing within
/// 1e-12 of the largest coordinate.
const WELL_CONDITIONED: f64 = 512.0;

/// Which real number a float stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Radix {
    /// The one in memory: 0.1 is 0.1000000000000000055…
    Binary,
    /// The one on paper, its shortest decimal form: 0.1 is one tenth.
    Decimal,
}

impl Radix {
    /// `(b − a) × (d − c)`, with the exact sign.
    #[inline(always)]
    pub(crate) fn cross(self, [a, b]: [DVec2; 2], [c, d]: [DVec2; 2]) -> f64 {
        let (u, w) = (b - a, d - c);
        let (left, right) = (u.x * w.y, u.y * w.x);
        let cross = left - right;
        if self == Self::Binary && cross.abs() >= TRUSTED * (left.abs() + right.abs()) {
            cross
        } else {
            self.careful_cross([a, b], [c, d])
        }
    }

    /// `p1 + na·(p2 − p1)`, for lines that are not parallel.
    #[inline(always)]
    pub(crate) fn crossing(self, [p1, p2, p3, p4]: [DVec2; 4], na: f64, d: f64) -> DVec2 {
        let (b, reach) = ((p4 - p3).abs(), (p2 - p1).abs() + (p1 - p3).abs());
        let products = b.x * reach.y + b.y * reach.x;
        if self == Self::Binary && products <= WELL_CONDITIONED * d.abs() {
            p1 + na * (p2 - p1)
        } else {
            self.careful_crossing([p1, p2, p3, p4])
        }
    }

    #[cold]
    fn careful_cross(self, [a, b]: [DVec2; 2], [c, d]: [DVec2; 2]) -> f64 {
        // Points on one line are common in real data, and `robust` finds them without fractions.
        let on_line = |p: DVec2| {
            let [a, b, p] = [a, b, p].map(|p| robust::Coord { x: p.x, y: p.y });
            robust::orient2d(a, b, p) == 0.0
        };
        if self == Self::Binary && on_line(c) && on_line(d) {
            return 0.0;
        }
        rounded(&self.fraction_cross([a, b], [c, d]))
    }

    #[cold]
    fn careful_crossing(self, [p1, p2, p3, p4]: [DVec2; 4]) -> DVec2 {
        let d = self.fraction_cross([p1, p2], [p3, p4]);
        if d == BigRational::default() {
            return p1;
        }
        let na = self.fraction_cross([p3, p4], [p3, p1]) / d;
        let along = |from, to| rounded(&(self.fraction(from) + &na * self.span(from, to)));
        dvec2(along(p1.x, p2.x), along(p1.y, p2.y))
    }

    fn fraction_cross(self, [a, b]: [DVec2; 2], [c, d]: [DVec2; 2]) -> BigRational {
        self.span(a.x, b.x) * self.span(c.y, d.y) - self.span(a.y, b.y) * self.span(c.x, d.x)
    }

    fn span(self, from: f64, to: f64) -> BigRational {
        self.fraction(to) - self.fraction(from)
    }

    /// A number that is not finite has no fraction, and counts as 0.
    fn fraction(self, x: f64) -> BigRational {
        match self {
            Self::Binary => BigRational::from_float(x),
            Self::Decimal => on_paper(x),
        }
        .unwrap_or_default()
    }
}

fn on_paper(x: f64) -> Option<BigRational> {
    let shortest = format!("{x:e}");
    let (digits, exponent) = shortest.split_once('e')?;
    let (whole, decimals) = digits.split_once('.').unwrap_or((digits, ""));
    let digits: BigRational = format!("{whole}{decimals}").parse().ok()?;
    let exponent = exponent.parse::<i32>().ok()? - decimals.len() as i32;
    Some(digits * BigRational::from_integer(10.into()).pow(exponent))
}

fn rounded(fraction: &BigRational) -> f64 {
    fraction.to_f64().unwrap_or_default()
}
