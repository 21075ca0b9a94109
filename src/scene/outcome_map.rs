//! What the answer would be with one point in each of many places.

use super::Trace;
use crate::geometry::DVec3;

/// The outcome's label with the point `input` at each of these places. `None` for a scene so large
/// that thousands of runs would keep the user waiting.
pub fn outcomes(trace: &Trace, input: &str, places: &[DVec3]) -> Option<Vec<&'static str>> {
    let mut inputs = trace.scene.inputs.clone();
    let start = inputs.get(input).filter(|start| start.point().is_some())?;
    let has_index = inputs.surface().is_some() && inputs.field(input).is_some();
    if !has_index && inputs.movable().nth(200).is_some() {
        return None;
    }
    let label = |&place: &DVec3| match inputs.set(input, start.moved_to(place)) {
        Ok(()) => trace.scene.algorithm.label(&inputs, trace.settings),
        Err(_) => "out of range",
    };
    Some(places.iter().map(label).collect())
}
