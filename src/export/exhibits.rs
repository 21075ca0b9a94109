//! What a page can show in place of its figure.

use super::{markup::escape, svg};
use crate::{
    explain::{
        Arithmetic, Fate, Part, Trace,
        lab::{self, Comparison, FloatMap},
        number::{digits, joined},
    },
    figure::{Figure, Role, Symbol},
    geometry::{DVec2, dvec2},
    scene::Scene,
};

/// Its HTML, and its caption as plain text.
pub type Exhibit = (String, String);

/// Every face, edge and vertex on one α axis.
pub fn race(trace: &Trace, leg: usize) -> Exhibit {
    const MOST_ROWS: usize = 14;
    let row = |(_, part): &(usize, Part)| {
        let (class, track) = match part.fate {
            Fate::Time(t) if part.wins => ("result", ruler(t, Symbol::Diamond, Role::Result)),
            Fate::Time(t) => ("plain", ruler(t, Symbol::Ring, Role::Plain)),
            _ => ("faint", "✗".into()),
        };
        let (subject, result) = (part.subject, escape(&part.result()));
        format!("<tr class=\"{class}\"><th>{subject}</th><td>{track}</td><td>{result}</td></tr>\n")
    };
    let race = trace.race(leg);
    let rows: String = race.iter().take(MOST_ROWS).map(row).collect();
    let top = "<tr><th></th><th>α from 0 to 1</th><th></th></tr>";
    let caption = format!("{} tests: {}", race.len(), Part::tally(&trace.parts(leg)));
    (format!("<table class=\"race\">{top}\n{rows}</table>"), caption)
}

fn ruler(t: f64, symbol: Symbol, role: Role) -> String {
    let faint = svg::colour(Role::Faint);
    let scale = format!("<path {faint} stroke=\"currentColor\" d=\"M10 3v10m0-5h200m0-5v10\"/>");
    let mark = svg::symbol(dvec2(10.0 + 200.0 * t.clamp(0.0, 1.0), 8.0), symbol, role);
    svg::inline(dvec2(220.0, 16.0), "from 0 to 1", &(scale + &mark))
}

/// The four arithmetics side by side.
pub fn comparison(trace: &Trace) -> Option<Exhibit> {
    let comparison = Comparison::new(trace)?;
    let top = Arithmetic::ALL.map(|arithmetic| format!("<th>{arithmetic}</th>")).concat();
    let rows = comparison.rows.iter().map(|row| {
        let cells = row.cells.each_ref().map(|cell| match row.differs && *cell != row.cells[0] {
            true => format!("<td class=\"second\"><b>{}</b></td>", escape(cell)),
            false => format!("<td>{}</td>", escape(cell)),
        });
        format!("<tr><th>{}</th>{}</tr>\n", escape(&row.heading), cells.concat())
    });
    let rows: String = rows.collect();
    Some((format!("<table><tr><th></th>{top}</tr>\n{rows}</table>"), comparison.summary()))
}

/// Whether the segments meet, with one square for each number that the point could be.
pub fn floats(trace: &Trace, chosen: &str) -> Option<Exhibit> {
    const SIDE: u8 = 48;
    const SQUARE: f64 = 6.0;
    let (map, side) =
        (FloatMap::new(trace, chosen, SIDE.into(), SIDE.into())?, f64::from(SIDE) * SQUARE);
    let titles = [format!("textbook {}", map.arithmetic), "exact".into()];
    let halves =
        [10.0, side + 26.0].into_iter().zip(&titles).zip(&map.maps).map(|((x, title), rows)| {
            format!(
                "<g transform=\"translate({x} 32)\">{}{}<path {} stroke=\"currentColor\" \
             d=\"M0 0h{side}v{side}h-{side}z\"/></g>\n",
                svg::text(dvec2(side / 2.0, -10.0), title, Role::Plain),
                svg::squares(&rows.concat(), SIDE.into(), SQUARE, Role::Front, 0.8),
                svg::colour(Role::Faint),
            )
        });
    let caption = format!(
        "Filled where they meet, with {chosen} moved by one number a square: {}",
        digits(map.gap.x, 2)
    );
    let size = dvec2(2.0 * side + 36.0, side + 40.0);
    Some((svg::inline(size, &caption, &halves.collect::<String>()), caption))
}

/// The figure over regions, each named for what the answer would be with the chosen point there.
pub fn map(trace: &Trace, chosen: &str, figure: &Figure) -> Option<Exhibit> {
    const SQUARE: f64 = 3.0;
    const MARGIN: DVec2 = dvec2(60.0, 20.0);
    const ROLES: [Role; 5] = [Role::Result, Role::Normal, Role::Measure, Role::Front, Role::Back];
    let (camera, point) = (svg::camera(figure, SQUARE), trace.scene.input(chosen)?.point()?);
    let (width, height) = (camera.size.x as usize, camera.size.y as usize);
    let middle = |square: usize| dvec2((square % width) as f64, (square / width) as f64) + 0.5;
    let places = (0..width * height).map(|square| camera.unproject(middle(square), point));
    let outcomes = lab::outcomes(trace, chosen, &places.collect::<Vec<_>>())?;

    let mut kinds = outcomes.clone();
    kinds.sort_unstable();
    kinds.dedup();
    let (mut regions, mut names, mut roles) = (String::new(), String::new(), ROLES.iter().cycle());
    for kind in kinds {
        let (role, opacity) = match kind {
            "outside_both" | "none" | "outside" => (Role::Faint, 0.0),
            "outside_one" => (Role::Faint, 0.12),
            _ => (*roles.next()?, 0.2),
        };
        let on: Vec<_> = outcomes.iter().map(|&outcome| outcome == kind).collect();
        // An outcome that holds only on a line shows as stray squares, or not at all.
        let Some(place) = roomiest(&on, width) else { continue };
        regions += &svg::squares(&on, width, SQUARE, role, opacity);
        names += &svg::text((middle(place) * SQUARE).clamp(MARGIN, svg::SIZE - MARGIN), kind, role);
    }
    let caption = format!("The answer, were {chosen} there");
    Some((svg::inline(svg::SIZE, &caption, &(regions + &svg::shapes(figure) + &names)), caption))
}

/// The square of a region that has the most room around it for a word, if any has room.
fn roomiest(on: &[bool], width: usize) -> Option<usize> {
    let is_on = |x: isize, y: isize| {
        let square = usize::try_from(y).ok().zip(usize::try_from(x).ok().filter(|&x| x < width));
        square.and_then(|(y, x)| on.get(y * width + x)) == Some(&true)
    };
    let room = |&square: &usize| {
        let (x, y) = ((square % width) as isize, (square / width) as isize);
        let ways = [(2, 1), (2, -1), (-2, 1), (-2, -1), (0, 1), (0, -1)];
        (1..16)
            .take_while(|far| ways.iter().all(|(dx, dy)| is_on(x + far * dx, y + far * dy)))
            .count()
    };
    (0..on.len()).filter(|&square| on[square]).max_by_key(room).filter(|square| room(square) > 0)
}

pub fn defects(scene: &Scene) -> String {
    let warnings =
        scene.dropped().into_iter().chain(scene.defects().iter().map(|d| d.warning.clone()));
    let listed = joined(warnings.map(|warning| warning.message), "; ");
    if listed.is_empty() { "This mesh is closed, and has no defect.".into() } else { listed }
}
