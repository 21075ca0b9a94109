//! Pictures of a short move in a large mesh, such as a game's level: the piece of the mesh around the
//! move, and where in the whole that is.

use super::{SMALL_MESH_FACES, SweepRun};
use crate::{
    figure::{Cutaway, Figure, Kind, Mark, Role, Shape, Solid, Symbol, View},
    geometry::{DVec3, Leg, Tree, bounds::Bounds, triangle},
    input::Surface,
};

/// How many radii of the mesh are shown beyond the path.
const MARGIN_RADII: f64 = 2.5;

/// A mesh is cut only if it is more than this many times as long as the piece is wide.
const LEAST_RATIO: f64 = 2.5;

/// Cutting a section, or choosing a view, looks at no more faces than this.
const MOST_FACES: usize = 5000;

/// A face is seen best when this is the cosine between its normal and the direction to the viewer.
const BEST_COSINE: f64 = 0.55;

/// A view from below is confusing, so its cost counts this many times.
const FROM_BELOW_PENALTY: f64 = 4.0;

/// The piece of the mesh around these legs, or `None` if the whole mesh makes a better picture.
pub fn cutaway(tree: &Tree, legs: &[Leg]) -> Option<Cutaway> {
    let (first, aim) = (legs.first()?.ball, legs.last()?.ball.p1);
    let path = Bounds::around(legs.iter().map(|leg| leg.ball.p0).chain([aim]));
    around(tree, path, first.p0, first.radius)
}

/// The piece of the mesh around a path, cut so that the ball at `subject` can be seen. It is `None`
/// if the mesh is small, or not much larger than the piece.
pub fn around(tree: &Tree, path: Bounds, subject: DVec3, radius: f64) -> Option<Cutaway> {
    let whole = tree.bounds()?;
    let reach = path.size().max_element() / 2.0 + MARGIN_RADII * radius;
    let is_worth_cutting = tree.mesh().face_count() > SMALL_MESH_FACES
        && whole.size().max_element() > LEAST_RATIO * 2.0 * reach;
    is_worth_cutting.then(|| Cutaway { middle: path.centre(), reach, subject })
}

/// The yaw and pitch of the oblique view that shows the faces next to a ball best: neither edge-on
/// nor square on.
pub fn best_angles(surface: &Surface, centre: DVec3, radius: f64) -> (f64, f64) {
    let (tree, axes) = (&surface.tree, surface.conventions.axes());
    let near = tree.nearest_faces(centre, radius / 2.0);
    let outward = |&(face, _): &(usize, f64)| {
        let n = tree.mesh().faces()[face].n;
        n * (centre - tree.mesh().corners(face)[0]).dot(n).signum()
    };
    let normals: Vec<_> = near.iter().take(MOST_FACES).map(outward).collect();
    let cost = |&angles: &(f64, f64)| {
        let toward = axes.orbit("", angles).toward();
        let error: f64 = normals.iter().map(|n| (n.dot(toward) - BEST_COSINE).powi(2)).sum();
        error * if toward.dot(axes.up()) < 0.0 { FROM_BELOW_PENALTY } else { 1.0 }
    };
    let (yaw, pitch) = View::OBLIQUE;
    let all_round = [pitch, -pitch]
        .into_iter()
        .flat_map(|pitch| (0..12).map(move |turn| (yaw + 30.0 * f64::from(turn), pitch)));
    all_round.min_by(|a, b| cost(a).total_cmp(&cost(b))).unwrap_or(View::OBLIQUE)
}

/// The best view of the place where the first leg ends.
pub fn view(run: &SweepRun) -> View {
    let (surface, first) = (&run.input.surface, &run.legs[0]);
    surface
        .conventions
        .axes()
        .orbit("cut away", best_angles(surface, first.end(), first.ball.radius))
}

/// The whole mesh from above, with the ball's place on it.
pub fn locator(run: &SweepRun) -> Option<Figure> {
    let (place, whole) = (run.cutaway?.middle, run.input.surface.tree.bounds()?);
    // The picture is wider than it is high, so the mesh's longer side is laid across it.
    let conventions = run.input.surface.conventions;
    let size = conventions.axes().own_to_usual(whole.size()).abs();
    let view = match size.x >= size.z {
        true => View::TOP,
        false => View { right: DVec3::NEG_Z, up: DVec3::NEG_X, ..View::TOP },
    };
    let marks = vec![
        Shape::Solid(run.whole_solid.clone()).mark(Role::Front),
        Mark::point(place, Symbol::Dot, Role::First).label("here"),
    ];
    let frame = whole.corners().into_iter().chain([place]).map(|p| (p, 0.0)).collect();
    Some(Figure {
        view: conventions.view(View { name: "from above", ..view }),
        marks,
        frame,
        kind: Kind::Spatial,
    })
}

/// A large mesh sliced through `centre` and square to the view: the cut, and what lies behind it.
pub fn slice(run: &SweepRun, centre: DVec3, reach: f64, view: &View) -> Vec<Mark> {
    let (tree, toward) = (&run.input.surface.tree, view.toward());
    let cube = Cutaway { middle: centre, reach, subject: centre };
    let cut = |face: usize| {
        let ends = triangle::edges(tree.mesh().corners(face)).into_iter().filter_map(|[a, b]| {
            let [here, there] = [a, b].map(|p| (p - centre).dot(toward));
            ((here <= 0.0) != (there <= 0.0)).then(|| a.lerp(b, here / (here - there)))
        });
        let ends: Vec<_> = ends.collect();
        (!ends.is_empty()).then(|| Shape::Path(ends).mark(Role::Second).named("surface"))
    };
    let behind = Cutaway { middle: centre - reach * toward / 2.0, ..cube };
    let solid =
        Shape::Solid(Solid::new(tree.clone(), Some(behind))).mark(Role::Front).named("mesh");
    [solid]
        .into_iter()
        .chain(cube.faces(tree).into_iter().take(MOST_FACES).filter_map(cut))
        .collect()
}
