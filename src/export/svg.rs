//! A figure as SVG shapes.
//!
//! Colours are attributes as well as classes, for the many programs that ignore style sheets.

use unicode_width::UnicodeWidthStr;

use super::{
    backdrop,
    markup::{escape, tint},
};
use crate::{
    explain::number::joined,
    figure::{
        CELL, Camera, Drawing, Figure, Glyphs, Ink, Kind, Label, Raster, Role, Shape, Stroke,
        Symbol,
    },
    geometry::{DVec2, dvec2},
};

/// The canvas in character cells, by which labels are placed, and in pixels.
const CELLS: [u16; 2] = [68, 21];
pub const SIZE: DVec2 = dvec2(CELLS[0] as f64 * CELL.x * DOT, CELLS[1] as f64 * CELL.y * DOT);
/// The pixels in one of a cell's dots.
const DOT: f64 = 4.5;
/// The same on a phone, where the picture is a little over half as wide. The style sheet has its type size.
const PHONE_DOT: f64 = 7.875;
/// The pixels in a dot of the finer canvases, for lines and for a solid's shading.
const LINE_DOT: f64 = 2.25;
const SOLID_DOT: f64 = 1.5;
/// The share of a terminal's picture that is filled, which leaves a margin.
const FILL: f64 = 0.92;
const FONT: &str = "ui-monospace, Menlo, Consolas, 'DejaVu Sans Mono', monospace";

/// The figure's camera, for a canvas whose dots are `dot` pixels wide.
pub fn camera(figure: &Figure, dot: f64) -> Camera {
    let fitted = Camera::fit(figure, CELLS[0], CELLS[1]);
    Camera { scale: fitted.scale * FILL * DOT / dot, size: SIZE / dot, ..fitted }
}

/// An `<svg>` element for a page. `name` is what a screen reader says.
pub fn inline(size: DVec2, name: &str, shapes: &str) -> String {
    format!(
        "<svg viewBox=\"0 0 {} {}\" role=\"img\" aria-label=\"{}\">\n{}</svg>\n",
        size.x,
        size.y,
        escape(name),
        grouped(shapes)
    )
}

/// Gives shapes the attributes that they all start from.
pub fn grouped(shapes: &str) -> String {
    format!(
        "<g fill=\"none\" stroke-linecap=\"round\" stroke-linejoin=\"round\" \
         font-family=\"{FONT}\" font-size=\"15\">\n{shapes}</g>\n"
    )
}

/// The figure on a canvas of [`SIZE`].
pub fn shapes(figure: &Figure) -> String {
    let pixels = camera(figure, 1.0);
    let mut svg = match figure.kind {
        Kind::Flat => backdrop::grid(&pixels),
        Kind::Spatial => backdrop::axes(&figure.view),
        Kind::Plot => String::new(),
    };
    let (mut solids, mut lines) = (figure.clone(), figure.clone());
    (solids.marks, lines.marks) =
        figure.marks.iter().cloned().partition(|mark| matches!(mark.shape, Shape::Solid(_)));
    for (ink, _) in Drawing::new(&solids, camera(figure, SOLID_DOT)).inks {
        svg += &backdrop::relief(&ink, SOLID_DOT);
    }
    svg += &backdrop::washes(figure, &pixels);
    for (ink, role) in Drawing::new(&lines, camera(figure, LINE_DOT)).inks {
        svg += &inked(&ink, role);
    }
    svg + &format!("<g class=\"wide\">\n{}</g>\n", labels(figure, DOT))
}

/// The labels again, placed for the larger type that a phone needs. Other screens leave them out.
pub fn large_labels(figure: &Figure) -> String {
    format!("<g class=\"narrow\">\n{}</g>\n", labels(figure, PHONE_DOT))
}

/// In cells whose dots are `dot` pixels wide.
fn labels(figure: &Figure, dot: f64) -> String {
    let lines = figure.marks.iter().filter(|mark| !matches!(mark.shape, Shape::Solid(_)));
    let written = |label: &Label| {
        let middle = dvec2(label.column as f64 + label.text.width() as f64 / 2.0, label.row as f64);
        text((middle + dvec2(0.0, 0.78)) * CELL * dot, &label.text, label.role)
    };
    Raster::new(&Drawing::of(lines, camera(figure, dot)), Glyphs::Braille)
        .labels
        .iter()
        .map(written)
        .collect()
}

/// The attributes that make `currentColor` a role's colour.
pub fn colour(role: Role) -> String {
    let (class, [light, _]) = tint(role);
    format!("class=\"{class}\" color=\"{light}\"")
}

/// Text centred above `at`, kept clear of the lines behind it.
pub fn text(at: DVec2, text: &str, role: Role) -> String {
    let (place, text) = (format!("x=\"{:.1}\" y=\"{:.1}\"", at.x, at.y), escape(text));
    format!(
        "<g text-anchor=\"middle\"><text {place} class=\"ground\" color=\"#fff\" stroke=\"currentColor\" \
         stroke-width=\"4\" opacity=\".8\">{text}</text>\
         <text {place} {} fill=\"currentColor\">{text}</text></g>\n",
        colour(role)
    )
}

/// Path data through points that are given in pixels.
pub fn through(points: impl IntoIterator<Item = DVec2>) -> String {
    // Browsers lose their digits on a corner that is far outside the picture.
    let near = points.into_iter().filter(|p| p.is_finite()).map(|p| p.clamp_length_max(1e7));
    format!("M{}", joined(near.map(|p| format!("{:.1} {:.1}", p.x, p.y)), " "))
}

fn inked(ink: &Ink, role: Role) -> String {
    let path = |points: &[DVec2]| through(points.iter().map(|&p| p * LINE_DOT));
    let (data, paint) = match ink {
        Ink::Line(points, stroke) => {
            let (width, dashes) = match (stroke, role) {
                (Stroke::Solid, Role::First | Role::Second | Role::Result) => (2.4, "none"),
                (Stroke::Solid, Role::Faint) => (1.0, "none"),
                (Stroke::Solid, _) => (1.7, "none"),
                (Stroke::Dashed, _) => (1.3, "6 6"),
                (Stroke::Dotted, _) => (1.5, ".1 5"),
            };
            let paint = format!("stroke-width=\"{width}\" stroke-dasharray=\"{dashes}\"");
            (path(points), paint + " stroke=\"currentColor\"")
        }
        Ink::Area(corners) => (path(corners) + "z", "fill=\"currentColor\" opacity=\".16\"".into()),
        Ink::Symbol(at, kind) => return symbol(*at * LINE_DOT, *kind, role),
        Ink::Relief(_) => return String::new(),
    };
    format!("<path {} {paint} d=\"{data}\"/>\n", colour(role))
}

pub fn symbol(at: DVec2, symbol: Symbol, role: Role) -> String {
    const CIRCLE: &str = "m-4.5 0a4.5 4.5 0 0 0 9 0a4.5 4.5 0 0 0-9 0";
    const OUTLINED: &str = "stroke=\"currentColor\" stroke-width=\"2\"";
    let (data, paint) = match symbol {
        Symbol::Dot => (CIRCLE, "fill=\"currentColor\""),
        Symbol::Diamond => ("m0-7l7 7-7 7-7-7z", "fill=\"currentColor\""),
        Symbol::Ring => (CIRCLE, OUTLINED),
        Symbol::Cross => ("m-5-5l10 10m0-10l-10 10", OUTLINED),
    };
    format!("<path {} {paint} d=\"{}{data}\"/>\n", colour(role), through([at]))
}

/// Fills the squares, `dot` pixels wide and in rows of `width`, that are `on`.
pub fn squares(on: &[bool], width: usize, dot: f64, role: Role, opacity: f64) -> String {
    let mut data = String::new();
    for (y, row) in on.chunks(width.max(1)).enumerate().filter(|(_, row)| row.contains(&true)) {
        data += &format!("M0 {y}.5");
        for run in row.chunk_by(|a, b| a == b) {
            data += &if run[0] { format!("h{}", run.len()) } else { format!("m{} 0", run.len()) };
        }
    }
    if data.is_empty() {
        return data;
    }
    format!(
        "<path {} stroke=\"currentColor\" stroke-linecap=\"butt\" opacity=\"{opacity:.2}\" \
         transform=\"scale({dot})\" d=\"{data}\"/>\n",
        colour(role)
    )
}
