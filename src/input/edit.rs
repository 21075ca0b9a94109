//! Changes to a scene's inputs, as `--set`, the editor and lessons make them.

use std::rc::Rc;

use super::{
    Conventions, Field, Form, Input, Inputs, Quantity, field,
    inputs::{Found, Slot},
    limits, list,
    node::Node,
    problem::{Problem, Problems},
    save::item_to_ron,
    text::{brief, count},
};

impl Inputs {
    /// Changes what [`Self::get`] gives. On failure the inputs are as they were.
    pub fn set(&mut self, name: &str, value: Quantity) -> Result<(), Problem> {
        let Found { field_index, slot, value: old } =
            self.find(name).ok_or_else(|| self.unknown(name))?;
        let given = value.numbers().into_iter().map(limits::coordinate);
        let given = given.collect::<Result<Vec<_>, _>>()?;
        let wanted = old.numbers().len();
        let Some(value) = Quantity::from_numbers(&given).filter(|_| given.len() == wanted) else {
            let (name, wanted) = (self.full_name(name), count(wanted, "number"));
            let message = format!("`{name}` takes {wanted}, not {}", given.len());
            return Err(Problem::new(message, "commas separate numbers; a decimal takes a point"));
        };
        let (field, input) = &mut self.0[field_index];
        // Each arm below uses only those of these that its kind of input has.
        let (number, point) = (given[0], value.point().unwrap_or_default());
        let Slot { row, member } = slot.unwrap_or_default();
        match (input, slot) {
            (Input::One(old), _) => {
                *old = match field.form {
                    Form::Number(check) | Form::Setting(_, check) => check(number)?.into(),
                    Form::Choice(words) if (0..words.len()).all(|index| index as f64 != number) => {
                        return Err(field::no_choice(words, &value.to_ron()));
                    }
                    Form::Flag => (number != 0.0).into(),
                    _ => value,
                }
            }
            (Input::Corners(points), _) => Rc::make_mut(points)[row] = point.truncate(),
            (Input::List(rows), _) => Rc::make_mut(rows)[row][member] = value,
            // Besides its vertices, a mesh has one input: `two_sided`.
            (Input::Mesh(surface), None) => {
                *surface = surface.rebuilt(surface.vertices().to_vec(), number != 0.0)?;
            }
            (Input::Mesh(surface), Some(_)) => {
                let mut vertices = surface.vertices().to_vec();
                vertices[row] = point;
                *surface = surface.rebuilt(vertices, surface.two_sided)?;
            }
        }
        field.assumed = false;
        Ok(())
    }

    /// Replaces the items of a list with those at `node`, which must have the same shape as the old
    /// ones. Gives `None` if `name` is not a list.
    pub fn refill(&mut self, name: &str, node: Node<'_>) -> Option<Result<(), Problems>> {
        let (Field { form: Form::List, .. }, Input::List(old)) =
            self.0.iter_mut().find(|(field, _)| field.name == name)?
        else {
            return None;
        };
        Some(list::read(node).and_then(|new| {
            let firsts = old.first().zip(new.first());
            if firsts.is_some_and(|(old, new)| list::shape(old) != list::shape(new)) {
                let help = format!("write each like {}", item_to_ron(&old[0]));
                let message = format!("these items are not like those of `{name}`");
                return Err(node.error(message, help).into());
            }
            *old = new;
            Ok(())
        }))
    }

    /// Reads `p4 = 3, -1`, or the numbers alone for the `usual` input. Only the names that are
    /// `movable` are taken.
    pub fn parse_move<'a>(
        &self,
        typed: &'a str,
        usual: &'a str,
        movable: impl Fn(&str) -> bool,
    ) -> Result<(&'a str, Quantity), Problem> {
        let (name, numbers) = Quantity::split_name(typed);
        let name = name.map_or(usual, |name| self.full_name(name));
        if !movable(name) {
            let message = format!("`{}` cannot be moved here", brief(name));
            return Err(Problem::new(message, format!("try `{usual}`")));
        }
        Ok((name, Quantity::parse(numbers)?))
    }

    /// Gives the mesh other conventions. A vector that is at its default turns with them.
    pub fn set_conventions(&mut self, new: Conventions) -> Result<(), Problem> {
        let old = self.conventions();
        for (field, input) in &mut self.0 {
            match (&field.form, input) {
                (_, Input::Mesh(surface)) => *surface = surface.with_conventions(new)?,
                (&Form::SpatialSetting(usual), Input::One(value))
                    if *value == old.vector(usual).into() =>
                {
                    *value = new.vector(usual).into();
                }
                _ => {}
            }
        }
        Ok(())
    }
}
