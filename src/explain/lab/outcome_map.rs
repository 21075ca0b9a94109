//! What the answer would be with one point in each of many places.

use crate::{
    explain::{Trace, account},
    figure::Role,
    geometry::DVec3,
    scene::Kind,
};

/// The outcome's label with the point `input` at each of these places. `None` for a scene so large
/// that thousands of runs would keep the user waiting.
pub fn outcomes(trace: &Trace, input: &str, places: &[DVec3]) -> Option<Vec<&'static str>> {
    let mut scene = trace.scene.clone();
    let start = scene.input(input).filter(|start| start.point().is_some())?;
    let reshapes = matches!(scene.kind, Kind::Polygon { .. }) || input.starts_with('v');
    if reshapes && scene.inputs().nth(200).is_some() {
        return None;
    }
    if let Kind::Sweep(throw) = &mut scene.kind {
        throw.bounces = 0;
    }
    let label = |&place: &DVec3| match scene.set(input, start.moved_to(place)) {
        Ok(()) => account(&scene, trace.settings).label(),
        Err(_) => "out of range",
    };
    Some(places.iter().map(label).collect())
}

/// Each outcome has a pattern as well as a colour. The commonest miss is left blank.
pub fn tint(label: &str) -> (&'static str, Role) {
    match label {
        "crossing" | "face" | "inside" | "left" => ("+", Role::Result),
        "outside_one" => ("·", Role::Faint),
        "edge" | "right" => ("-", Role::Measure),
        "vertex" => ("v", Role::Normal),
        "outside_both" | "none" | "outside" => (" ", Role::Plain),
        "parallel" | "collinear_apart" => ("=", Role::Normal),
        "t_junction" | "shared_endpoint" | "collinear_overlap" | "boundary" => ("o", Role::Measure),
        _ => ("!", Role::Back),
    }
}
