//! A figure as SVG: its backdrop, its lines and its labels.

use unicode_width::UnicodeWidthStr;

use super::{
    backdrop::{self, Grid, Room, TYPE_SIZE},
    svg::{COLUMNS, DOT, ROWS, SIZE, colour, symbol, text, through},
};
use crate::{
    geometry::dvec2,
    picture::{
        CELL, Camera, Drawing, Figure, Glyphs, Ink, Label, Raster, Role, Shape, Space, Stroke,
    },
};

/// One set of labels. They are placed as they would be in a terminal whose dots are `dot` pixels
/// wide, and the grid's numbers have type of this `size`.
struct Lettering {
    class: &'static str,
    dot: f64,
    size: f64,
}

const WIDE: Lettering = Lettering { class: "wide", dot: DOT, size: TYPE_SIZE };
/// A phone shrinks the picture to a little over half its width. The style sheet's type matches this.
const NARROW: Lettering = Lettering { class: "narrow", dot: 7.875, size: 18.0 };
/// Lines and the shading of solids are worked out on finer dots, of this many pixels.
const LINE_DOT: f64 = 2.25;
const SOLID_DOT: f64 = 1.5;
/// A figure is drawn a little smaller than in a terminal, to leave a margin.
const SHRINK: f64 = 0.92;
/// How far below the top of its cell a label's baseline is, in cells.
const BASELINE: f64 = 0.78;

/// The figure's camera, for a canvas whose dots are `dot` pixels wide.
pub fn camera(figure: &Figure, dot: f64) -> Camera {
    let fitted = Camera::fit(figure, COLUMNS, ROWS);
    Camera { scale: fitted.scale * SHRINK * DOT / dot, size: SIZE / dot, ..fitted }
}

/// The figure on a canvas of [`SIZE`].
pub fn shapes(figure: &Figure) -> String {
    with_labels(figure, &[WIDE])
}

/// [`shapes`] for a web page. It has a second set of labels, placed for the larger type that a
/// phone needs, and the style sheet shows one set or the other.
pub fn responsive_shapes(figure: &Figure) -> String {
    with_labels(figure, &[WIDE, NARROW])
}

fn with_labels(figure: &Figure, sets: &[Lettering]) -> String {
    let pixels = camera(figure, 1.0);
    let grid = if figure.kind == Space::Flat { Grid::new(&pixels) } else { None };
    let mut svg = match figure.kind {
        Space::Flat => grid.as_ref().map(Grid::paper).unwrap_or_default(),
        Space::Spatial => backdrop::axes(&figure.view),
        Space::Plot => String::new(),
    };
    let (mut solids, mut lines) = (figure.clone(), figure.clone());
    (solids.marks, lines.marks) =
        figure.marks.iter().cloned().partition(|mark| matches!(mark.shape, Shape::Solid(_)));
    for (ink, _) in Drawing::new(&solids, camera(figure, SOLID_DOT)).inks {
        svg += &backdrop::relief(&ink, SOLID_DOT);
    }
    svg += &backdrop::fills(figure, &pixels);
    for (ink, role) in Drawing::new(&lines, camera(figure, LINE_DOT)).inks {
        svg += &element(&ink, role);
    }
    svg + &String::from_iter(sets.iter().map(|set| labels(figure, grid.as_ref(), set)))
}

/// The figure's labels, and those of the grid's numbers that are clear of them.
fn labels(
    figure: &Figure,
    grid: Option<&Grid>,
    &Lettering { class, dot, size }: &Lettering,
) -> String {
    let lines = figure.marks.iter().filter(|mark| !matches!(mark.shape, Shape::Solid(_)));
    let raster = Raster::new(&Drawing::of(lines, camera(figure, dot)), Glyphs::Braille);
    let (cell, mut svg, mut taken) = (CELL * dot, String::new(), Vec::new());
    for Label { column, row, text: words, role, .. } in &raster.labels {
        let size = dvec2(words.width() as f64, 1.0) * cell;
        let middle = dvec2(*column as f64, *row as f64) * cell + size / 2.0;
        svg += &text(middle + dvec2(0.0, BASELINE - 0.5) * cell, words, *role);
        taken.push(Room { middle, size });
    }
    let numbers = grid.map(|grid| grid.numbers(size, &taken)).unwrap_or_default();
    format!("<g class=\"{class}\">\n{numbers}{svg}</g>\n")
}

fn element(ink: &Ink, role: Role) -> String {
    match ink {
        Ink::Line(points, stroke) => {
            let (width, dashes) = match (stroke, role) {
                (Stroke::Solid, Role::First | Role::Second | Role::Result) => (2.4, "none"),
                (Stroke::Solid, Role::Faint) => (1.0, "none"),
                (Stroke::Solid, _) => (1.7, "none"),
                (Stroke::Dashed, _) => (1.3, "6 6"),
                (Stroke::Dotted, _) => (1.5, ".1 5"),
            };
            let (colour, data) = (colour(role), through(points.iter().map(|&p| p * LINE_DOT)));
            let paint = format!("stroke-width=\"{width}\" stroke-dasharray=\"{dashes}\"");
            format!("<path {colour} {paint} stroke=\"currentColor\" d=\"{data}\"/>\n")
        }
        Ink::Symbol(at, kind) => symbol(*at * LINE_DOT, *kind, role),
        Ink::Area(_) | Ink::Relief(_) => String::new(),
    }
}
