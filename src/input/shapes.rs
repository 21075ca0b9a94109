//! Shapes: points of a scene that move together.
//!
//! A shape is named by a list or a tuple, such as `Q`, `walls_3` or `mesh`, or by several inputs with
//! `&` between them, such as `A&B`. Its place is that of its first point.

use std::collections::HashSet;

use super::{Input, Inputs, Term, inputs::spelt};
use crate::{
    geometry::DVec3,
    source::{Quantity, limits, problem::Problem},
};

/// What stands between the names of a shape's parts.
const AND: &str = "&";

impl Inputs {
    /// The name and the place of each point of a shape. `None` unless there are at least two.
    pub fn shape(&self, name: &str) -> Option<Vec<(String, DVec3)>> {
        let parts = name.split(AND).map(|part| self.points_in(part.trim()));
        Some(parts.collect::<Option<Vec<_>>>()?.concat()).filter(|points| points.len() > 1)
    }

    /// The input that stands for a name: a shape's first point, or else the input of that name.
    pub fn anchor(&self, name: &str) -> String {
        self.shape(name).map_or_else(|| name.to_owned(), |mut points| points.swap_remove(0).0)
    }

    /// The value of an input, or the place of a shape.
    pub fn handle(&self, name: &str) -> Option<Quantity> {
        self.get(&self.anchor(name))
    }

    /// The names of all the shapes. The `groups` are the inputs that the algorithm draws as one.
    pub fn shapes(&self, groups: &[Vec<&str>]) -> Vec<String> {
        let has_points = |name: &&str| self.points_in(name).is_some_and(|it| !it.is_empty());
        let joined = |group: &Vec<&str>| {
            group.iter().copied().filter(has_points).collect::<Vec<_>>().join(AND)
        };
        let mut names: Vec<_> = groups.iter().map(joined).collect();
        for (field, input) in &self.0 {
            match input {
                Input::Compound(term) if input.level().is_none() => {
                    innermost(term, field.name.to_owned(), &mut names)
                }
                Input::Corners(_) | Input::Mesh(_) => names.push(field.name.to_owned()),
                Input::Compound(_) | Input::One(_) => {}
            }
        }
        let mut seen = HashSet::new();
        names.retain(|name| self.shape(name).is_some() && seen.insert(name.clone()));
        names
    }

    /// The closed lines by which a shape can be picked up.
    pub fn outlines(&self, name: &str) -> Vec<Vec<DVec3>> {
        let (mut outlines, mut single) = (Vec::new(), Vec::new());
        for part in name.split(AND).map(str::trim) {
            let points = self.points_in(part).into_iter().flatten().map(|(_, place)| place);
            match (self.field(part), points.collect::<Vec<_>>()) {
                (Some(Input::Mesh(surface)), points) => outlines.extend(
                    surface
                        .triangles()
                        .iter()
                        .map(|it| it.map(|index| points[index as usize]).into()),
                ),
                (_, points) if points.len() == 1 => single.extend(points),
                (_, points) => outlines.push(points),
            }
        }
        outlines.extend((!single.is_empty()).then_some(single));
        outlines
    }

    /// Moves all of a shape, so that its first point is at `to`.
    pub(super) fn move_shape(&mut self, name: &str, to: Quantity) -> Result<(), Problem> {
        let (anchor, mut moved) = (self.anchor(name), self.clone());
        // This refuses a value that does not suit the first point.
        moved.set(&anchor, to)?;
        let (from, to) = (self.spatial(&anchor), moved.spatial(&anchor));
        let shifted = |p: DVec3| if p == from { to } else { p + (to - from) };
        for part in name.split(AND).map(str::trim) {
            let points = self.points_in(part).unwrap_or_default();
            match moved.0.iter_mut().find(|(field, _)| field.name == part) {
                // A mesh is built again after each change, so its vertices move all at once.
                Some((_, Input::Mesh(surface))) => {
                    let vertices: Vec<_> = points.into_iter().map(|(_, p)| shifted(p)).collect();
                    for x in vertices.iter().flat_map(DVec3::to_array) {
                        limits::coordinate(x)?;
                    }
                    *surface = surface.rebuilt(vertices, surface.two_sided)?;
                }
                _ => {
                    for (name, p) in points {
                        let old = self.get(&name).unwrap_or(p.into());
                        moved.set(&name, old.moved_to(shifted(p)))?;
                    }
                }
            }
        }
        *self = moved;
        Ok(())
    }

    /// The points in what one name stands for: a point, a list or a tuple, or a member of one.
    fn points_in(&self, name: &str) -> Option<Vec<(String, DVec3)>> {
        let point = |(name, value): (String, Quantity)| Some((name, value.point()?));
        if let Some(value) = self.get(name) {
            return Some(vec![point((name.to_owned(), value))?]);
        }
        self.0.iter().find_map(|(field, input)| {
            if field.name == name {
                return Some(input.items(field).filter_map(point).collect());
            }
            let mut path = name.strip_prefix(field.name)?.strip_prefix('_')?.split('_');
            let Input::Compound(term) = input else { return None };
            let member = path.try_fold(term.clone(), |it, index| it.part(index.parse().ok()?))?;
            let named =
                |(path, value): (Vec<usize>, _)| (format!("{name}_{}", spelt(&path)), value);
            let points = member.leaves().map(named).filter(|(name, _)| self.get(name).is_some());
            Some(points.filter_map(point).collect())
        })
    }
}

/// Adds the names of the lists and tuples that hold points themselves: each wall of `walls`, and not
/// all of them together.
fn innermost(term: &Term, name: String, names: &mut Vec<String>) {
    if term.parts().any(|part| part.as_quantity().and_then(Quantity::point).is_some()) {
        return names.push(name);
    }
    for (index, part) in term.parts().enumerate().filter(|(_, it)| it.as_quantity().is_none()) {
        innermost(&part, format!("{name}_{index}"), names);
    }
}
