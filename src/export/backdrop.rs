//! What is drawn behind a figure's lines: a grid or axes, fills, and the shading of a mesh.

use super::svg::{SIZE, colour, squares, through};
use crate::{
    geometry::{DVec2, DVec3, dvec2},
    picture::{self, Camera, Figure, Fill, Ink, Region, Role, View},
    steps::number::digits,
};

/// The least distance between two lines of the grid, in pixels.
const LEAST_SPACING: f64 = 34.0;
/// Enough lines to cross the canvas at the least spacing.
const MOST_LINES: i32 = 20;
/// The size of the numbers in pixels. The style sheet makes them larger on a phone.
pub const TYPE_SIZE: f64 = 10.0;
/// The width of a character, as a share of the type's size.
const CHARACTER_WIDTH: f64 = 0.62;

/// Squared paper at a round spacing.
pub struct Grid {
    /// The upright lines, and the level ones.
    lines: [Vec<Line>; 2],
    /// A square's side in pixels.
    square: f64,
}

/// A line of the grid.
struct Line {
    /// How many squares it is from the origin.
    count: f64,
    /// In pixels.
    at: f64,
    number: String,
}

/// The room that a text takes, in pixels.
pub struct Room {
    pub middle: DVec2,
    pub size: DVec2,
}

impl Grid {
    pub fn new(camera: &Camera) -> Option<Self> {
        let least = LEAST_SPACING / camera.scale.x;
        let power = 10_f64.powf(least.log10().floor());
        let spacing = [1.0, 2.0, 5.0].map(|n| n * power).into_iter().find(|&it| it >= least);
        let spacing = spacing.unwrap_or(10.0 * power);
        let corner = camera.unproject(dvec2(0.0, SIZE.y), camera.centre);
        // This far from the origin, 13 digits could not tell neighbouring lines apart.
        if corner.abs().max_element() > 1e12 * spacing {
            return None;
        }
        let lines = [0, 1].map(|axis| {
            let first = (corner[axis] / spacing).ceil();
            let line = |count: f64| Line {
                count,
                at: camera.project(DVec3::splat(count * spacing))[axis],
                number: digits(count * spacing, 13),
            };
            let lines = (0..MOST_LINES).map(|step| line(first + f64::from(step)));
            lines.filter(|line| (0.0..SIZE[axis]).contains(&line.at)).collect()
        });
        Some(Self { lines, square: spacing * camera.scale.x })
    }

    pub fn paper(&self) -> String {
        let [upright, level] = &self.lines;
        let upright = upright.iter().map(|it| through([dvec2(it.at, 0.0), dvec2(it.at, SIZE.y)]));
        let level = level.iter().map(|it| through([dvec2(0.0, it.at), dvec2(SIZE.x, it.at)]));
        let (faint, data) = (colour(Role::Faint), String::from_iter(upright.chain(level)));
        format!("<path {faint} stroke=\"currentColor\" opacity=\".16\" d=\"{data}\"/>\n")
    }

    /// The numbers along the bottom and the left side, in type of this `size`. A line goes without
    /// one if that would touch another, one of the `labels`, or the picture's edge.
    pub fn numbers(&self, size: f64, labels: &[Room]) -> String {
        let [upright, level] = &self.lines;
        let width = |line: &Line| line.number.chars().count() as f64 * CHARACTER_WIDTH * size;
        let widest = upright.iter().map(width).fold(0.0, f64::max);
        let every = ((widest + size / 2.0) / self.square).ceil();
        let fits = |line: &&Line| (line.at - SIZE.x / 2.0).abs() + width(line) / 2.0 < SIZE.x / 2.0;
        let bottom = upright.iter().filter(|line| line.count % every == 0.0).filter(fits);
        let bottom = bottom.map(|it| (it, dvec2(it.at, SIZE.y - 5.0 - size / 3.0)));
        let left = level.iter().filter(|line| (size..SIZE.y - 2.2 * size).contains(&line.at));
        let left = left.map(|it| (it, dvec2(4.0 + width(it) / 2.0, it.at)));
        let is_free = |&(line, middle): &(&Line, DVec2)| {
            let reach = |label: &Room| (label.size + dvec2(width(line), 1.2 * size)) / 2.0;
            labels.iter().all(|label| (label.middle - middle).abs().cmpge(reach(label)).any())
        };
        let numbers = bottom.chain(left).filter(is_free);
        let numbers =
            numbers.map(|(it, middle)| small_text(middle + dvec2(0.0, size / 3.0), &it.number));
        format!("<g {}>{}</g>\n", colour(Role::Faint), String::from_iter(numbers))
    }
}

fn small_text(at: DVec2, text: &str) -> String {
    format!(
        "<text x=\"{:.1}\" y=\"{:.1}\" class=\"tick\" font-size=\"{TYPE_SIZE}\" text-anchor=\"middle\" \
         fill=\"currentColor\">{text}</text>",
        at.x, at.y
    )
}

/// Which way x, y and z run. One that points at the viewer is left out.
pub fn axes(view: &View) -> String {
    // These two are in pixels.
    const MARGIN: f64 = 34.0;
    const LENGTH: f64 = 18.0;
    /// An axis that is foreshortened to this share of its length counts as pointing at the viewer.
    const END_ON: f64 = 0.2;
    let origin = SIZE - MARGIN;
    let axis = |(name, axis): (&str, DVec3)| {
        let direction = dvec2(axis.dot(view.right), -axis.dot(view.up));
        let tip = origin + LENGTH * direction;
        let line = through([origin, tip]);
        let name = small_text(tip + 8.0 * direction.normalize_or_zero() + dvec2(0.0, 3.0), name);
        (direction.length() > END_ON)
            .then(|| format!("<path stroke=\"currentColor\" d=\"{line}\"/>{name}"))
    };
    let axes: String = ["x", "y", "z"].into_iter().zip(DVec3::AXES).filter_map(axis).collect();
    format!("<g {}>{axes}</g>\n", colour(Role::Faint))
}

/// The insides of the figure's marks.
pub fn fills(figure: &Figure, camera: &Camera) -> String {
    let closed = |corners: Vec<DVec2>| through(corners) + "z";
    let mut svg = String::new();
    for Fill { region, role, opacity } in picture::fills(figure, camera, true) {
        let (is_tile, is_area) =
            (matches!(region, Region::Tile(_)), matches!(region, Region::Area(_)));
        let data = match region {
            Region::Tile(corners) | Region::Area(corners) => closed(corners),
            Region::Union(outlines) => outlines.into_iter().map(closed).collect(),
            Region::Ball(centre, r) if r < SIZE.x => {
                // SVG has no arc that goes all the way round, so a circle is two halves.
                let half = |across: f64| format!("a{r:.1} {r:.1} 0 0 0 {across:.1} 0");
                through([centre - dvec2(r, 0.0)]) + &half(2.0 * r) + &half(-2.0 * r)
            }
            Region::Ball(..) => continue,
        };
        let rule = if is_area { " fill-rule=\"evenodd\"" } else { "" };
        let path = format!("<path fill=\"currentColor\"{rule} d=\"{data}\"");
        if is_tile {
            svg += &format!("{path} class=\"ground\" color=\"#fff\"/>\n");
        }
        svg += &format!("{path} {} opacity=\"{opacity:.2}\"/>\n", colour(role));
    }
    svg
}

/// A large mesh: layers of shade, each over the lighter ones, and then its outlines and creases.
pub fn relief(ink: &Ink, dot: f64) -> String {
    const SHADES: u8 = 8;
    const SHADE_OPACITY: f64 = 0.07;
    const LINE_OPACITY: f64 = 0.75;
    let Ink::Relief(relief) = ink else { return String::new() };
    let mut svg = String::new();
    for (front, role) in [(true, Role::Front), (false, Role::Back)] {
        let tones = || relief.tones.iter().map(|tone| tone.filter(|tone| tone.front == front));
        for least in (0..SHADES).map(|shade| f32::from(shade) / f32::from(SHADES)) {
            let on: Vec<_> = tones().map(|tone| tone.is_some_and(|t| t.shade >= least)).collect();
            svg += &squares(&on, relief.width, dot, role, SHADE_OPACITY);
        }
        let on: Vec<_> = tones().map(|tone| tone.is_some_and(|tone| tone.line)).collect();
        svg += &squares(&on, relief.width, dot, role, LINE_OPACITY);
    }
    svg
}
