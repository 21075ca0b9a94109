//! A scene's inputs by name, for `--set`, the editor and lessons.

use super::{Kind, Scene, Throw};
use crate::input::{
    Quantity, limits,
    problem::Problem,
    text::{brief, count, suggest},
};

impl Quantity {
    /// Reads `p4 = 3, -1`, or the numbers alone for the `usual` input. Only the names that are
    /// `movable` are taken.
    pub fn parse_move<'a>(
        typed: &'a str,
        usual: &'a str,
        movable: impl Fn(&str) -> bool,
    ) -> Result<(&'a str, Self), Problem> {
        let (name, numbers) = Self::split_name(typed);
        let name = name.map_or(usual, full_name);
        if !movable(name) {
            return Err(Problem::new(
                format!("`{}` cannot be moved here", brief(name)),
                format!("try `{usual}`"),
            ));
        }
        Ok((name, Self::parse(numbers)?))
    }
}

impl Scene {
    /// Every point, and the radius: what the editor can move.
    pub fn inputs(&self) -> Box<dyn Iterator<Item = (String, Quantity)> + '_> {
        fn named<T: Into<Quantity>>((name, value): (&str, T)) -> (String, Quantity) {
            (name.to_owned(), value.into())
        }
        fn listed<T: Into<Quantity> + Copy>(
            list: &[T],
        ) -> impl Iterator<Item = (String, Quantity)> {
            list.iter().enumerate().map(|(i, &p)| (format!("v{i}"), p.into()))
        }
        match &self.kind {
            Kind::Vectors { u, w } => Box::new([("u", *u), ("w", *w)].map(named).into_iter()),
            Kind::Segments(ends) => {
                Box::new(["p1", "p2", "p3", "p4"].into_iter().zip(*ends).map(named))
            }
            Kind::Polygon { points, query } => {
                Box::new(std::iter::once(named(("query", *query))).chain(listed(points)))
            }
            Kind::Sweep(Throw { ball, surface, .. }) => {
                let ball = [
                    named(("p0", ball.p0)),
                    named(("p1", ball.p1)),
                    named(("radius", ball.radius)),
                ];
                Box::new(ball.into_iter().chain(listed(surface.vertices())))
            }
        }
    }

    /// An input, or one of a sweep's settings.
    pub fn input(&self, name: &str) -> Option<Quantity> {
        let name = full_name(name);
        self.settings()
            .chain(self.inputs())
            .find(|(input, _)| input == name)
            .map(|(_, value)| value)
    }

    fn settings(&self) -> impl Iterator<Item = (String, Quantity)> {
        let flag = |on: bool| f64::from(u8::from(on));
        let settings = match &self.kind {
            Kind::Sweep(throw) => vec![
                ("bounces", f64::from(throw.bounces)),
                ("damping", throw.damping),
                ("two_sided", flag(throw.surface.two_sided)),
                ("boxes", flag(throw.boxes)),
            ],
            _ => Vec::new(),
        };
        settings.into_iter().map(|(name, x)| (name.to_owned(), x.into()))
    }

    /// What to say about a name that [`Self::input`] does not know.
    pub fn no_such_input(&self, name: &str) -> Problem {
        let known = self.inputs().take(20).chain(self.settings()).map(|(name, _)| name);
        Problem::new(format!("this scene has no input `{}`", brief(name)), suggest(name, known))
    }

    /// Changes an input or a setting. On failure the scene is as it was.
    pub fn set(&mut self, name: &str, value: Quantity) -> Result<(), Problem> {
        let name = full_name(name);
        let wanted = self.input(name).ok_or_else(|| self.no_such_input(name))?.numbers().len();
        let given = value.numbers().into_iter().map(limits::coordinate);
        let given = given.collect::<Result<Vec<_>, _>>()?;
        if given.len() != wanted {
            let message =
                format!("`{name}` takes {}, not {}", count(wanted, "number"), given.len());
            return Err(Problem::new(message, "commas separate numbers; a decimal takes a point"));
        }
        let (x, p) = (given[0], value.point().unwrap_or_default() + 0.0);
        let index: usize = name.get(1..).and_then(|digits| digits.parse().ok()).unwrap_or(0);
        match (&mut self.kind, name) {
            (Kind::Vectors { u: point, .. }, "u")
            | (Kind::Vectors { w: point, .. }, _)
            | (Kind::Polygon { query: point, .. }, "query") => *point = p.truncate(),
            (Kind::Segments(ends), _) => ends[index - 1] = p.truncate(),
            (Kind::Polygon { points, .. }, _) => points[index] = p.truncate(),
            (Kind::Sweep(throw), "p0") => throw.ball.p0 = p,
            (Kind::Sweep(throw), "p1") => throw.ball.p1 = p,
            (Kind::Sweep(throw), "radius") => throw.ball.radius = limits::radius(x)?,
            (Kind::Sweep(throw), "bounces") => throw.bounces = limits::bounces(x)?,
            (Kind::Sweep(throw), "damping") => throw.damping = limits::damping(x)?,
            (Kind::Sweep(throw), "boxes") => throw.boxes = x != 0.0,
            (Kind::Sweep(Throw { surface, .. }), "two_sided") => {
                *surface = surface.rebuilt(surface.vertices().to_vec(), x != 0.0)?;
            }
            (Kind::Sweep(Throw { surface, .. }), _) => {
                let mut vertices = surface.vertices().to_vec();
                vertices[index] = p;
                *surface = surface.rebuilt(vertices, surface.two_sided)?;
            }
        }
        Ok(())
    }
}

/// The formulas call the radius r.
pub fn full_name(name: &str) -> &str {
    if name == "r" { "radius" } else { name }
}
