//! The pictures of the segment steps. They all have one frame, so nothing moves between steps.

use crate::{
    figure::{Figure, Mark, Role, Shape, Stroke, Symbol},
    geometry::{DVec2, DVec3, bounds::Bounds, segments::Along},
};

pub struct Figures {
    /// The two segments and nothing else.
    pub plain: Figure,
    points: [DVec3; 4],
    /// What b sweeps out as it slides along a. It is placed so that both span it where they can.
    parallelogram: [DVec3; 4],
}

/// One of the two segments.
#[derive(Clone, Copy, PartialEq)]
pub enum Which {
    A,
    B,
}

impl Figures {
    pub fn new(flat: [DVec2; 4]) -> Self {
        let points @ [p1, p2, p3, p4] = flat.map(|p| p.extend(0.0));
        let (a, b) = (p2 - p1, p4 - p3);
        let nb = a.cross(p1 - p3).z / a.cross(b).z;
        let corner = p1 - if nb.is_finite() { nb.clamp(0.0, 1.0) } else { 0.0 } * b;
        let parallelogram = [corner, corner + a, corner + a + b, corner + b];

        let bounds = Bounds::around(points);
        let meeting =
            Some(p3 + nb * b).filter(|&p| bounds.grown(bounds.size().max_element()).contains(p));
        let area = parallelogram.into_iter().filter(|_| nb.is_finite());
        let ends = [
            ("p4", p4, Role::Second),
            ("p3", p3, Role::Second),
            ("p2", p2, Role::First),
            ("p1", p1, Role::First),
        ];
        // On one line, b would hide a.
        let b_stroke = if a.cross(b).z == 0.0 && a.cross(p3 - p1).z == 0.0 {
            Stroke::Dashed
        } else {
            Stroke::Solid
        };
        let plain = Figure::flat(points.into_iter().chain(area).chain(meeting))
            .with([
                Mark::segment(p1, p2, Role::First).named("a"),
                Mark { stroke: b_stroke, ..Mark::segment(p3, p4, Role::Second).named("b") },
            ])
            .with([
                Shape::Text(p1.lerp(p2, 0.2)).mark(Role::First).label("a"),
                Shape::Text(p3.lerp(p4, 0.2)).mark(Role::Second).label("b"),
            ])
            .with(ends.map(|(name, p, role)| Mark::point(p, Symbol::Dot, role).label(name)));
        Self { plain, points, parallelogram }
    }

    /// With both lines extended.
    pub fn lines(&self) -> Figure {
        let [p1, p2, p3, p4] = self.points;
        self.plain.over(
            [[p1, p2], [p3, p4]]
                .map(|ends| Shape::Line(ends).mark(Role::Faint).dashed().named("lines")),
        )
    }

    /// With `d` as an area.
    pub fn area(&self, label: String) -> Figure {
        let corners = self.parallelogram;
        let label = Shape::Text(corners[2].lerp(corners[0], 0.22))
            .mark(Role::Measure)
            .label(label)
            .revealing_answer();
        self.plain
            .over([Shape::Area(corners.into()).mark(Role::Measure).named("d"), self.rim()])
            .with([label])
    }

    fn rim(&self) -> Mark {
        let [first, ..] = self.parallelogram;
        Shape::Path(self.parallelogram.into_iter().chain([first]).collect())
            .mark(Role::Measure)
            .dashed()
            .named("d")
    }

    /// With the numerator as the share of that area which lies before the other line.
    pub fn share(&self, which: Which, along: Along, label: String) -> Figure {
        let ([p1, p2, p3, p4], [corner, _, _, other]) = (self.points, self.parallelogram);
        let (side, sweep, role) = match which {
            Which::A => ([corner, other], along.value * (p2 - p1), Role::First),
            Which::B => ([p1, p2], -along.value * (p4 - p3), Role::Second),
        };
        let corners = vec![side[0] + sweep, side[0], side[1], side[1] + sweep];
        let name = if which == Which::A { "num_a" } else { "num_b" };
        let inside = Shape::Text(corners[2].lerp(corners[0], 0.3)).mark(role).label(name);
        let area = [
            Shape::Area(corners.clone()).mark(role).named(name),
            self.rim(),
            Shape::Path(corners).mark(role).named(name),
            inside,
        ];
        self.place(which, along, label).over(area)
    }

    /// With the point where the lines meet, as a place along one segment.
    pub fn place(&self, which: Which, along: Along, label: String) -> Figure {
        let [p1, p2, p3, p4] = self.points;
        let (at, role) = match which {
            Which::A => (p1 + along.value * (p2 - p1), Role::First),
            Which::B => (p3 + along.value * (p4 - p3), Role::Second),
        };
        let symbol = if along.place.is_on() { Symbol::Diamond } else { Symbol::Cross };
        self.lines().with([Mark::point(at, symbol, role).label(label).revealing_answer()])
    }
}
