//! Lines, segments and triangles, and the searches that several topics share.

use crate::geometry::{DVec2, DVec3};

/// A length below this is only rounding. The lessons' own numbers are far coarser.
pub const ROUNDING: f64 = 1e-9;

/// Two points that searches have found are the same point if they are nearer than this.
pub const SAME_POINT: f64 = 1e-6;

/// The item with the lowest cost, and the first of them in a tie.
pub fn cheapest<T>(items: impl IntoIterator<Item = T>, cost: impl Fn(&T) -> f64) -> Option<T> {
    items.into_iter().min_by(|a, b| cost(a).total_cmp(&cost(b)))
}

/// Where in [0, 1] a convex function is lowest, by dropping a third of the range again and again.
pub fn lowest_at(function: impl Fn(f64) -> f64) -> f64 {
    let (mut low, mut high) = (0.0, 1.0);
    while high - low > ROUNDING {
        let third = (high - low) / 3.0;
        if function(low + third) <= function(high - third) {
            high -= third;
        } else {
            low += third;
        }
    }
    low
}

pub fn distinct(points: impl IntoIterator<Item = DVec3>) -> Vec<DVec3> {
    let mut kept: Vec<DVec3> = Vec::new();
    for point in points {
        if kept.iter().all(|other| other.distance(point) > SAME_POINT) {
            kept.push(point);
        }
    }
    kept
}

/// The determinant of the matrix with these two columns.
pub fn determinant(u: DVec2, w: DVec2) -> f64 {
    u.x * w.y - u.y * w.x
}

/// Where the line through p1 and p2 meets the line through p3 and p4.
pub struct Crossing {
    pub d: f64,
    pub na: f64,
    pub nb: f64,
}

impl Crossing {
    /// Solves p1 + na·a = p3 + nb·b by Cramer's rule.
    pub fn of([p1, p2, p3, p4]: [DVec2; 4]) -> Self {
        let (a, b, c) = (p2 - p1, p4 - p3, p3 - p1);
        let d = determinant(a, b);
        Self { d, na: determinant(c, b) / d, nb: determinant(c, a) / d }
    }

    pub fn is_on_a(&self) -> bool {
        (0.0..=1.0).contains(&self.na)
    }

    pub fn is_on_b(&self) -> bool {
        (0.0..=1.0).contains(&self.nb)
    }
}

/// Where the foot of `p` is on the line, with 0 at `a` and 1 at `b`, by the law of cosines.
pub fn share_along([a, b]: [DVec3; 2], p: DVec3) -> f64 {
    0.5 + (p.distance_squared(a) - p.distance_squared(b)) / (2.0 * a.distance_squared(b))
}

pub fn foot_on_line([a, b]: [DVec3; 2], p: DVec3) -> DVec3 {
    a.lerp(b, share_along([a, b], p))
}

/// The shortest arrow from the line to `p`.
pub fn offset_from_line(line: [DVec3; 2], p: DVec3) -> DVec3 {
    p - foot_on_line(line, p)
}

pub fn point_of_segment([a, b]: [DVec3; 2], p: DVec3) -> DVec3 {
    if a == b { a } else { a.lerp(b, share_along([a, b], p).clamp(0.0, 1.0)) }
}

#[derive(Clone, Copy)]
pub struct Triangle(pub [DVec3; 3]);

impl Triangle {
    pub fn edges(self) -> [[DVec3; 2]; 3] {
        let [a, b, c] = self.0;
        [[a, b], [b, c], [c, a]]
    }

    /// The normal whose length is twice the area, by Newell's sum over the edges.
    pub fn area_normal(self) -> DVec3 {
        self.edges().into_iter().map(|[from, to]| from.cross(to)).sum()
    }

    pub fn normal(self) -> DVec3 {
        self.area_normal().normalize()
    }

    /// How far `p` is in front of the plane.
    pub fn height(self, p: DVec3) -> f64 {
        self.normal().dot(p - self.0[0])
    }

    pub fn foot(self, p: DVec3) -> DVec3 {
        p - self.height(p) * self.normal()
    }

    /// For each edge, twice the area that it spans with the foot of `p`, negative on its outer side.
    pub fn sides(self, p: DVec3) -> [f64; 3] {
        let normal = self.normal();
        self.edges().map(|[from, to]| (from - p).cross(to - p).dot(normal))
    }

    /// Whether the foot of `p` is inside or on the rim.
    pub fn is_under(self, p: DVec3) -> bool {
        self.sides(p).iter().all(|&side| side > -ROUNDING)
    }

    pub fn nearest(self, p: DVec3) -> DVec3 {
        if self.is_under(p) {
            return self.foot(p);
        }
        cheapest(self.edges().map(|edge| point_of_segment(edge, p)), |it| it.distance(p)).unwrap()
    }

    pub fn distance(self, p: DVec3) -> f64 {
        self.nearest(p).distance(p)
    }
}
