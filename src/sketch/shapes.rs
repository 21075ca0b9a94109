//! Each shape that can be drawn, from its formulas to its marks.

use std::f64::consts::TAU;

use super::{Moment, Style, is_drawable};
use crate::{
    explain::number::short,
    figure::{Mark, Shape, square_to},
    formula::{Formula, Sequence, Type},
    geometry::{DVec2, DVec3, bounds::Bounds},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Point,
    Label,
    Segment,
    Line,
    Ray,
    Arrow,
    Length,
    Circle,
    Ball,
    Capsule,
    Box,
    Angle,
    Polygon,
    Path,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Form {
    pub kind: Kind,
    pub points: Vec<Formula>,
    pub radius: Option<Formula>,
    pub corners: Option<Sequence>,
}

/// The share of its shorter arm at which an angle's arc is drawn.
const ARC: f64 = 0.3;

impl Form {
    pub fn formulas(&self) -> impl Iterator<Item = &Formula> {
        self.points
            .iter()
            .chain(&self.radius)
            .chain(self.corners.iter().flat_map(Sequence::formulas))
    }

    /// `None` if a formula has no value.
    pub(super) fn marks(&self, style: &Style, moment: Moment<'_>) -> Option<Vec<Mark>> {
        let points = self.place(moment)?;
        let radius = self.radius.as_ref().map_or(Some(0.0), |radius| moment.number(radius))?.abs();
        let (a, b) = (*points.first()?, *points.last()?);
        let mark = |shape: Shape| Mark {
            stroke: style.stroke,
            ..shape.mark(style.role).named(style.name)
        };
        let mut label = style.label(moment);
        let mut measure = |size: String| {
            label = Some(match label.take() {
                Some(name)
                    if style.label.iter().all(|label| label.formulas().next().is_none())
                        && !name.is_empty() =>
                {
                    format!("{name} = {size}")
                }
                own => own.unwrap_or(size),
            });
        };

        // The last shape carries the label, and an area goes under it.
        let mut area = Vec::new();
        let shapes = match self.kind {
            Kind::Point => vec![Shape::Point(a, style.symbol)],
            Kind::Label => vec![Shape::Text(a)],
            Kind::Segment | Kind::Path => vec![Shape::Path(points)],
            Kind::Line => vec![Shape::Line([a, b])],
            Kind::Ray => vec![Shape::Ray([a, b])],
            Kind::Arrow => vec![Shape::Arrow([a, b])],
            Kind::Length => {
                measure(short(a.distance(b)));
                vec![Shape::Path(points)]
            }
            Kind::Circle | Kind::Ball | Kind::Capsule => {
                let rim = (0..48).map(|i| DVec2::from_angle(TAU * f64::from(i) / 48.0).extend(0.0));
                area.extend(
                    rim.map(|out| radius * out + if out.dot(b - a) > 0.0 { b } else { a })
                        .filter(|_| !self.is_spatial()),
                );
                // A circle in a 3D view is flat, and must not be shaded as a ball is.
                let is_flat = self.kind == Kind::Circle && self.is_spatial();
                vec![if a == b && !is_flat {
                    Shape::Ball(a, radius)
                } else {
                    Shape::Grown(vec![points], radius)
                }]
            }
            Kind::Box if self.is_spatial() => {
                Bounds::around(points).edges().map(|ends| Shape::Path(ends.into())).collect()
            }
            Kind::Box => {
                area = vec![a, a.with_x(b.x), b, a.with_y(b.y)];
                vec![ring(&area), Shape::Text(a.midpoint(b))]
            }
            Kind::Polygon => {
                let middle = Shape::Text(points.iter().sum::<DVec3>() / points.len() as f64);
                area = points;
                match *area.as_slice() {
                    [a, b, c] if self.is_spatial() => vec![Shape::Face([a, b, c]), middle],
                    _ => vec![ring(&area), middle],
                }
            }
            Kind::Angle => {
                let (arc, angle) = arc(points[1], a - points[1], b - points[1])?;
                measure(format!("{}°", short((angle.to_degrees() * 10.0).round() / 10.0)));
                let middle = Shape::Text(arc[arc.len() / 2]);
                vec![Shape::Path(arc), middle]
            }
        };
        let fill = (style.fill && !area.is_empty()).then_some(Shape::Area(area));
        let mut marks: Vec<_> = fill.into_iter().chain(shapes).map(mark).collect();
        marks.last_mut()?.label = label.unwrap_or_default();
        Some(marks)
    }

    fn place(&self, moment: Moment<'_>) -> Option<Vec<DVec3>> {
        let Some(corners) = &self.corners else {
            return self.points.iter().map(|point| moment.point(point)).collect();
        };
        let items = corners.items(moment.inputs, &|name| moment.term(name)).ok()?;
        items.iter().map(|item| item.first()?.point().filter(is_drawable)).collect()
    }

    fn is_spatial(&self) -> bool {
        let listed = self.corners.iter().flat_map(|corners| corners.shape.iter().copied());
        self.points.iter().map(|point| point.kind).chain(listed).any(|kind| kind == Type::Spatial)
    }
}

fn ring(corners: &[DVec3]) -> Shape {
    Shape::Path(corners.iter().chain(corners.first()).copied().collect())
}

/// The line that marks the angle between two arms, and its size. A right angle gets a square corner.
fn arc(at: DVec3, first: DVec3, second: DVec3) -> Option<(Vec<DVec3>, f64)> {
    let (along, toward) = (first.try_normalize()?, second.try_normalize()?);
    let (angle, radius) = (
        along.cross(toward).length().atan2(along.dot(toward)),
        ARC * first.length().min(second.length()),
    );
    if along.dot(toward).abs() < 1e-9 {
        return Some((
            [along, along + toward, toward].map(|way| at + 0.7 * radius * way).into(),
            angle,
        ));
    }
    // A straight angle has no plane of its own, so it stays in that of the picture.
    let straight = along.cross(toward).length() < 1e-6;
    let across = square_to(along, if straight { DVec3::Z.cross(along) } else { toward });
    let turns = (0..=16).map(|i| DVec2::from_angle(angle * f64::from(i) / 16.0));
    Some((turns.map(|turn| at + radius * (turn.x * along + turn.y * across)).collect(), angle))
}
