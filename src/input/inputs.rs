//! A scene's inputs by name, for algorithms, `--set`, the editor and lessons.

use std::rc::Rc;

use super::{
    Conventions, Field, Form, Input, Quantity, Rows, Surface, field,
    problem::Problem,
    text::{brief, suggest},
};
use crate::geometry::{DVec2, DVec3};

/// The fields of an algorithm, each with its value.
#[derive(Clone, Debug, Default)]
pub struct Inputs(pub Vec<(Field, Input)>);

/// A value that was looked up by its name.
pub(super) struct Found {
    pub field_index: usize,
    /// `None` unless the value is in a list.
    pub slot: Option<Slot>,
    pub value: Quantity,
}

/// Where a value is in a list: `walls_3_1` is member 1 of row 3.
#[derive(Clone, Copy, Default)]
pub(super) struct Slot {
    pub row: usize,
    pub member: usize,
}

/// A hint about an unknown name considers no more movable inputs than this, as lists can be long.
const MOST_SUGGESTED: usize = 20;

/// An algorithm only asks for the fields that it has declared. So the getters that it uses, such as
/// [`Self::number`], give a zero or an empty list for any other name, and no `Option`.
impl Inputs {
    pub fn field(&self, name: &str) -> Option<&Input> {
        self.0.iter().find(|(field, _)| field.name == name).map(|(_, input)| input)
    }

    pub fn number(&self, field: &str) -> f64 {
        if let Some(Quantity::Number(x)) = self.get(field) { x } else { 0.0 }
    }

    pub fn flag(&self, field: &str) -> bool {
        self.number(field) != 0.0
    }

    pub fn spatial(&self, field: &str) -> DVec3 {
        self.get(field).and_then(Quantity::point).unwrap_or_default()
    }

    pub fn flat(&self, field: &str) -> DVec2 {
        self.spatial(field).truncate()
    }

    pub fn corners(&self, field: &str) -> Rc<Vec<DVec2>> {
        if let Some(Input::Corners(points)) = self.field(field) {
            Rc::clone(points)
        } else {
            Rc::default()
        }
    }

    pub fn rings(&self, field: &str) -> Vec<Rc<Vec<DVec2>>> {
        let Some(Input::List(rings)) = self.field(field) else { return Vec::new() };
        let ring = |ring: &Vec<Quantity>| {
            ring.iter().filter_map(|p| Some(p.point()?.truncate())).collect()
        };
        rings.iter().map(ring).map(Rc::new).collect()
    }

    /// The items of a list, or the corners of a polygon.
    pub fn rows(&self, field: &str) -> Option<Rows> {
        let (field, input) = self.0.iter().find(|(own, _)| own.name == field)?;
        match input {
            Input::List(rows) => matches!(field.form, Form::List).then(|| Rc::clone(rows)),
            Input::Corners(points) => {
                Some(Rc::new(points.iter().map(|&p| vec![p.into()]).collect()))
            }
            Input::One(_) | Input::Mesh(_) => None,
        }
    }

    /// The fields that have [`Self::rows`].
    pub fn lists(&self) -> impl Iterator<Item = &'static str> {
        let lists =
            self.0.iter().filter(|(field, _)| matches!(field.form, Form::List | Form::Corners));
        lists.map(|(field, _)| field.name)
    }

    /// The mesh, if there is one.
    pub fn surface(&self) -> Option<&Surface> {
        self.0.iter().find_map(
            |(_, input)| if let Input::Mesh(surface) = input { Some(surface) } else { None },
        )
    }

    /// The conventions of the mesh, or the usual ones if there is no mesh.
    pub fn conventions(&self) -> Conventions {
        self.surface().map(|surface| surface.conventions).unwrap_or_default()
    }

    /// What the editor can move: the fields, and then the items of the lists.
    pub fn movable(&self) -> impl Iterator<Item = (String, Quantity)> {
        self.required().chain(self.0.iter().flat_map(|(field, input)| input.items(field)))
    }

    /// The fields that hold one value and that a scene must give.
    fn required(&self) -> impl Iterator<Item = (String, Quantity)> {
        self.0.iter().filter_map(|(field, input)| match input {
            Input::One(value) if field.default().is_none() => Some((field.name.to_owned(), *value)),
            _ => None,
        })
    }

    /// The fields that hold one value and that a scene may leave out.
    pub fn settings(&self) -> impl Iterator<Item = (String, Quantity)> {
        self.0.iter().filter_map(|(field, input)| match input {
            Input::One(value) if field.default().is_some() => Some((field.name.to_owned(), *value)),
            Input::Mesh(surface) => Some(("two_sided".into(), surface.two_sided.into())),
            _ => None,
        })
    }

    /// Turns an alias into the name of its field. Any other name is returned as it is.
    pub fn full_name<'a>(&self, name: &'a str) -> &'a str {
        let field = self.0.iter().find(|(field, _)| field.alias == Some(name));
        field.map_or(name, |(field, _)| field.name)
    }

    /// A field, a setting, or an item of a list.
    pub fn get(&self, name: &str) -> Option<Quantity> {
        self.find(name).map(|found| found.value)
    }

    pub(super) fn find(&self, name: &str) -> Option<Found> {
        let name = self.full_name(name);
        self.find_single(name).or_else(|| self.find_item(name))
    }

    fn find_single(&self, name: &str) -> Option<Found> {
        self.0.iter().enumerate().find_map(|(field_index, (field, input))| {
            let value = match input {
                Input::One(value) if field.name == name => *value,
                Input::Mesh(surface) if name == "two_sided" => surface.two_sided.into(),
                _ => return None,
            };
            Some(Found { field_index, slot: None, value })
        })
    }

    /// Looks up a name such as `v3`, `walls_3` or `walls_3_1`.
    fn find_item(&self, name: &str) -> Option<Found> {
        self.0.iter().enumerate().find_map(|(field_index, (field, list))| {
            let digits = name.strip_prefix(field.name).and_then(|rest| rest.strip_prefix('_'));
            let digits = digits.or(name.strip_prefix('v'))?;
            let (row, member) = digits.split_once('_').unwrap_or((digits, "0"));
            let slot = Slot { row: row.parse().ok()?, member: member.parse().ok()? };
            // An item has only one spelling, so `v03` and `v3_0` name nothing.
            let (spelling, value) = list.item(field, slot)?;
            (spelling == name).then_some(Found { field_index, slot: Some(slot), value })
        })
    }

    /// The point from which an input is drawn, if it is a vector such as a velocity.
    pub fn origin(&self, name: &str) -> Option<DVec3> {
        let (field, _) = self.0.iter().find(|(field, _)| field.name == name)?;
        field.origin.map(|origin| self.spatial(origin))
    }

    /// Where an input is drawn: a point, or the tip of a vector.
    pub fn place(&self, name: &str) -> Option<DVec3> {
        Some(self.get(name)?.point()? + self.origin(name).unwrap_or_default())
    }

    /// What `word` stands for, if the input `name` is a choice of words.
    pub fn chosen(&self, name: &str, word: &str) -> Option<Result<Quantity, Problem>> {
        self.0.iter().find_map(|(field, _)| match field.form {
            Form::Choice(words) if field.name == name => Some(field::choice(words, word)),
            _ => None,
        })
    }

    /// What to say about a name that [`Self::get`] does not know.
    pub fn unknown(&self, name: &str) -> Problem {
        let known = self.movable().take(MOST_SUGGESTED).chain(self.settings());
        let known = known.map(|(name, _)| name);
        Problem::new(format!("this scene has no input `{}`", brief(name)), suggest(name, known))
    }

    /// A note on the values that geostep has made up, if there are any.
    pub fn assumptions(&self) -> Option<String> {
        let assumed = self.0.iter().filter(|(field, _)| field.assumed);
        let values = assumed.filter_map(|(field, _)| {
            Some(format!("{} = {}", field.name, self.get(field.name)?.to_ron()))
        });
        let values = values.collect::<Vec<_>>().join(", ");
        (!values.is_empty()).then(|| format!("Assumed, as no --set gives it: {values}."))
    }
}

impl Input {
    /// The name and the value of every member of every item, row by row.
    fn items(&self, field: &Field) -> impl Iterator<Item = (String, Quantity)> {
        let members =
            move |row| (0..).map_while(move |member| self.item(field, Slot { row, member }));
        (0..).take_while(move |&row| members(row).next().is_some()).flat_map(members)
    }

    /// The name and the value of one member of one item.
    fn item(&self, field: &Field, Slot { row, member }: Slot) -> Option<(String, Quantity)> {
        let corner = |point: Quantity| (member == 0).then(|| (format!("v{row}"), point));
        match self {
            Self::One(_) => None,
            Self::Corners(points) => corner((*points.get(row)?).into()),
            Self::Mesh(surface) => corner((*surface.vertices().get(row)?).into()),
            Self::List(rows) => match rows.get(row)?.as_slice() {
                [only] => (member == 0).then(|| (format!("{}_{row}", field.name), *only)),
                members => Some((format!("{}_{row}_{member}", field.name), *members.get(member)?)),
            },
        }
    }
}
