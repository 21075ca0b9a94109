//! The pictures of a whole flight: its trail through the mesh, and its height over the frames.

use super::{FlightRun, Simulation, until};
use crate::{
    algorithms::sweep::{level, stage},
    explain::number::{apart, short},
    figure::{Figure, Kind, Mark, Role, Shape, Solid, Symbol, TIME_CURVE, View},
    geometry::{DVec3, bounds::Bounds, dvec3, triangle::unit},
};

/// A trail or a plot has about this many points at most.
const POINTS: usize = 2000;

/// The plot of one frame takes in this many on each side, so that a slight jitter fills it.
const NEARBY: usize = 20;

fn trail(run: &FlightRun) -> &[(f64, DVec3)] {
    run.trail.get_or_init(|| run.simulation.trail(POINTS))
}

fn whole(simulation: &Simulation) -> Vec<DVec3> {
    simulation.trail(POINTS).into_iter().map(|(_, p)| p).collect()
}

fn backdrop(run: &FlightRun) -> &Figure {
    run.backdrop.get_or_init(|| {
        let (tree, start) = (&run.simulation.world.surface.tree, run.simulation.before(0));
        // A ball that falls off the edge would shrink the mesh to a dot.
        let near =
            tree.bounds().map(|it| it.grown(it.size().max_element() / 2.0 + 8.0 * start.radius));
        let is_near = |p: &DVec3| near.is_none_or(|near| near.contains(*p));
        let way = trail(run).iter().map(|&(_, p)| p).chain(run.right_way.iter().flat_map(whole));
        let way: Vec<_> = [start.centre].into_iter().chain(way.filter(is_near)).collect();
        let cutaway = level::around(tree, Bounds::around(way.clone()), start.centre, start.radius);

        // A fall reads best from the side, and a roll from above.
        let axes = run.simulation.world.surface.conventions.axes();
        let size = Bounds::around(way.clone()).size();
        let angles = if 4.0 * size.dot(axes.up()) > size.max_element() {
            (12.0, 14.0)
        } else {
            View::OBLIQUE
        };
        let mut frame: Vec<_> = way.into_iter().map(|p| (p, start.radius)).collect();
        frame.extend(run.marks.iter().map(|&mark| (mark, 0.0)));
        match cutaway {
            Some(cutaway) => frame.push((cutaway.middle, cutaway.reach)),
            None => frame.extend(stage::extent(tree.mesh())),
        }
        let marks = stage::surface(tree.mesh(), &Solid::new(tree.clone(), cutaway));
        Figure { view: axes.orbit("oblique", angles), marks, frame, kind: Kind::Spatial }
    })
}

/// The ball at its start, and the way that it will take.
pub fn opening(run: &FlightRun) -> Figure {
    let start = run.simulation.before(0);
    let way = Shape::Path(trail(run).iter().map(|&(_, p)| p).collect());
    let heading = 2.5 * start.radius * unit(start.velocity).unwrap_or_default();
    let velocity = Mark::arrow(start.centre, start.centre + heading, Role::First).label("velocity");
    backdrop(run)
        .with(run.right_way.iter().flat_map(|it| stage::right_way(whole(it))))
        .with([way.mark(Role::First).named("path").revealing_answer()])
        .with([Mark::ball(start.centre, start.radius, Role::First).named("ball")])
        .with((heading != DVec3::ZERO).then_some(velocity))
        .with([Mark::point(start.centre, Symbol::Dot, Role::First).label("p0")])
}

/// The way so far, up to the ball at `centre` in this frame.
pub fn overview(run: &FlightRun, frame: usize, centre: DVec3) -> Figure {
    let mut way = until(trail(run), frame as f64);
    way.push(centre);
    let start = run.simulation.before(0);
    backdrop(run).with([
        Shape::Path(way).mark(Role::First).named("path"),
        Mark::ball(centre, start.radius, Role::First).named("ball"),
        Mark::point(start.centre, Symbol::Dot, Role::First).label("p0"),
    ])
}

/// The whole way, and where it ends.
pub fn ending(run: &FlightRun) -> Figure {
    let end = run.simulation.end().centre;
    overview(run, run.simulation.frames(), end)
        .with(run.right_way.iter().flat_map(|it| stage::right_way(whole(it))))
        .with([Mark::point(end, Symbol::Diamond, Role::First).label("end").revealing_answer()])
}

/// The ball when the share `time` of a frame has passed, beside the one that goes the right way.
pub fn moving(run: &FlightRun, frame: usize, time: f64) -> Vec<Mark> {
    let (way, radius) = (until(trail(run), frame as f64 + time), run.simulation.before(0).radius);
    let centre = way[way.len() - 1];
    let right = run.right_way.as_ref().map(|it| {
        let centre = it.before(frame).centre.lerp(it.before(frame + 1).centre, time);
        Mark::ball(centre, radius, Role::Normal).dotted()
    });
    let own = [
        Shape::Path(way).mark(Role::Plain),
        Mark::ball(centre, radius, Role::Plain),
        Mark::point(centre, Symbol::Dot, Role::Plain).label(format!("frame {}", frame + 1)),
    ];
    right.into_iter().chain(own).collect()
}

/// The centre's height over the time: near one frame, or else in all of them.
pub fn heights(run: &FlightRun, near: Option<usize>) -> Figure {
    let frames = run.simulation.frames();
    let up = run.simulation.world.surface.conventions.axes().up();
    let (first, last) =
        near.map_or((0, frames), |it| (it.saturating_sub(NEARBY), frames.min(it + NEARBY)));
    let curve = |simulation: &Simulation| -> Vec<DVec3> {
        let trail = simulation.trail_in(first..last, POINTS).into_iter();
        trail.map(|(time, centre)| dvec3(time, centre.dot(up), 0.0)).collect()
    };
    let (own, right) = (curve(&run.simulation), run.right_way.as_ref().map(curve));
    let Bounds { min, max } = Bounds::around(own.iter().chain(right.iter().flatten()).copied());
    // Rounding noise is not worth a whole plot's height.
    let is_level = max.y - min.y < 1e-7 * run.simulation.before(0).radius;
    let room = if is_level { run.simulation.before(0).radius } else { 0.0 };
    let level = |y: f64, text: String| {
        let ends = [min.with_y(y), max.with_y(y)];
        [
            Shape::Line(ends).mark(Role::Faint).dotted(),
            Shape::Text(ends[1]).mark(Role::Faint).label(text),
        ]
    };
    let mut marks =
        Vec::from(level(min.y, if is_level { short(min.y) } else { apart(min.y, max.y) }));
    marks.extend(level(max.y, apart(max.y, min.y)).into_iter().filter(|_| !is_level));
    // The dashes lie on top, or a curve that jitters would hide them. So they begin only where the two
    // part, and their label stands off on the side away from the other curve.
    let gap = |(a, b): &(&DVec3, &DVec3)| (a.y - b.y).abs();
    let mut frame = vec![(min - room * DVec3::Y, 0.0), (max + room * DVec3::Y, 0.0)];
    let pairs = || right.iter().flatten().zip(&own);
    let widest = pairs().max_by(|a, b| gap(a).total_cmp(&gap(b)));
    let parted = pairs().skip_while(|pair| widest.is_some_and(|most| gap(pair) < 0.3 * gap(&most)));
    let dashes = Shape::Path(parted.map(|(&at, _)| at).collect()).mark(Role::Normal).dashed();
    let aside =
        widest.map(|(at, other)| *at + (0.1 * (max.y - min.y)).copysign(at.y - other.y) * DVec3::Y);
    marks.push(Shape::Path(own).mark(Role::First).named(TIME_CURVE));
    if let Some(aside) = aside {
        let label = Shape::Text(aside).mark(Role::Normal).label("right way");
        marks.extend([dashes, label].map(|mark| mark.named("right_way")));
        frame.push((aside, 0.0));
    }
    let here = near.map(|it| dvec3(it as f64, run.simulation.before(it).centre.dot(up), 0.0));
    marks.extend(here.map(|at| Mark::point(at, Symbol::Dot, Role::Result).label("now")));
    let name =
        if near.is_some() { "height, in the frames nearby" } else { "height, in all the frames" };
    Figure {
        view: View { name, ..View::FRONT },
        marks: marks.into_iter().map(Mark::revealing_answer).collect(),
        frame,
        kind: Kind::Plot,
    }
}
