//! A scene's inputs by name, for algorithms, `--set`, the editor and lessons.

use std::rc::Rc;

use super::{
    Field, Form, Input, Quantity, Rows, Surface, field, limits, list,
    node::Node,
    problem::{Problem, Problems},
    save::item_to_ron,
    text::{brief, count, suggest},
};
use crate::geometry::{DVec2, DVec3};

/// The fields of an algorithm, each with its value.
#[derive(Clone, Debug, Default)]
pub struct Inputs(pub Vec<(Field, Input)>);

/// An algorithm asks for its own fields, so the methods that take a field's name always find it.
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

    /// The items of a list.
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

    /// What the editor can move: the fields, and then the items of the lists.
    pub fn movable(&self) -> impl Iterator<Item = (String, Quantity)> {
        let items = self.0.iter().flat_map(|(field, input)| {
            let row = move |row: usize| {
                let members = (0..).map_while(move |member| input.item(field, [row, member]));
                input.item(field, [row, 0]).map(|_| members)
            };
            (0..).map_while(row).flatten()
        });
        self.single(false).chain(items)
    }

    /// The fields that hold one value: the settings, or the others.
    pub fn single(&self, settings: bool) -> impl Iterator<Item = (String, Quantity)> {
        self.0.iter().filter_map(move |(field, input)| match input {
            Input::One(value) if field.default().is_some() == settings => {
                Some((field.name.to_owned(), *value))
            }
            Input::Mesh(surface) if settings => {
                Some(("two_sided".into(), surface.two_sided.into()))
            }
            _ => None,
        })
    }

    /// The field's own name for its alias, and any other name as it is.
    pub fn full_name<'a>(&self, name: &'a str) -> &'a str {
        let field = self.0.iter().find(|(field, _)| field.alias == Some(name));
        field.map_or(name, |(field, _)| field.name)
    }

    /// A field, a setting, or an item of a list.
    pub fn get(&self, name: &str) -> Option<Quantity> {
        self.find(name).map(|(.., value)| value)
    }

    /// The field that holds the value, the value's place in it if it is an item, and the value.
    fn find(&self, name: &str) -> Option<(usize, Option<[usize; 2]>, Quantity)> {
        let name = self.full_name(name);
        let single = self.0.iter().enumerate().find_map(|(at, (field, input))| match input {
            Input::One(value) if field.name == name => Some((at, None, *value)),
            Input::Mesh(surface) if name == "two_sided" => {
                Some((at, None, surface.two_sided.into()))
            }
            _ => None,
        });
        single.or_else(|| {
            self.0.iter().enumerate().find_map(|(at, (field, list))| {
                let digits = name.strip_prefix(field.name).and_then(|rest| rest.strip_prefix('_'));
                let digits = digits.or(name.strip_prefix('v'))?;
                let (row, member) = digits.split_once('_').unwrap_or((digits, "0"));
                let place = [row.parse().ok()?, member.parse().ok()?];
                let (own, value) = list.item(field, place)?;
                (own == name).then_some((at, Some(place), value))
            })
        })
    }

    /// Where an input is drawn from, if it is a vector and no place.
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
        let known = self.movable().take(20).chain(self.single(true)).map(|(name, _)| name);
        Problem::new(format!("this scene has no input `{}`", brief(name)), suggest(name, known))
    }

    /// Changes what [`Self::get`] gives. On failure the inputs are as they were.
    pub fn set(&mut self, name: &str, value: Quantity) -> Result<(), Problem> {
        let (at, item, old) = self.find(name).ok_or_else(|| self.unknown(name))?;
        let given = value.numbers().into_iter().map(limits::coordinate);
        let (given, wanted) = (given.collect::<Result<Vec<_>, _>>()?, old.numbers().len());
        let Some(value) = Quantity::from_numbers(&given).filter(|_| given.len() == wanted) else {
            let (name, wanted) = (self.full_name(name), count(wanted, "number"));
            let message = format!("`{name}` takes {wanted}, not {}", given.len());
            return Err(Problem::new(message, "commas separate numbers; a decimal takes a point"));
        };
        let ((field, input), x, p) = (&mut self.0[at], given[0], value.point().unwrap_or_default());
        let [row, member] = item.unwrap_or_default();
        match (input, item) {
            (Input::One(old), _) => {
                *old = match field.form {
                    Form::Number(check) | Form::Setting(_, check) => check(x)?.into(),
                    Form::Choice(words) if (0..words.len()).all(|place| place as f64 != x) => {
                        return Err(field::no_choice(words, &value.to_ron()));
                    }
                    Form::Flag => (x != 0.0).into(),
                    _ => value,
                }
            }
            (Input::Corners(points), _) => Rc::make_mut(points)[row] = p.truncate(),
            (Input::List(rows), _) => Rc::make_mut(rows)[row][member] = value,
            (Input::Mesh(surface), None) => {
                *surface = surface.rebuilt(surface.vertices().to_vec(), x != 0.0)?
            }
            (Input::Mesh(surface), Some(_)) => {
                let mut vertices = surface.vertices().to_vec();
                vertices[row] = p;
                *surface = surface.rebuilt(vertices, surface.two_sided)?;
            }
        }
        field.assumed = false;
        Ok(())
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

    /// Puts other items into a list, which must be of the sort that it had. `None` for any other name.
    pub fn refill(&mut self, name: &str, node: Node<'_>) -> Option<Result<(), Problems>> {
        let (Field { form: Form::List, .. }, Input::List(old)) =
            self.0.iter_mut().find(|(field, _)| field.name == name)?
        else {
            return None;
        };
        Some(list::read(node).and_then(|new| {
            if old
                .first()
                .zip(new.first())
                .is_some_and(|(old, new)| list::shape(old) != list::shape(new))
            {
                let help = format!("write each like {}", item_to_ron(&old[0]));
                return Err(node
                    .error(format!("these items are not like those of `{name}`"), help)
                    .into());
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
}

impl Input {
    /// The name and the value of one member of one item.
    fn item(&self, field: &Field, [row, member]: [usize; 2]) -> Option<(String, Quantity)> {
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
