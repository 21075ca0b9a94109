//! Drawings that are placed by formulas, so that they follow when a point moves.

mod plot;
mod read;
mod shapes;

#[cfg(test)]
pub use read::{COLOURS, OPTIONS, forms};
pub use read::{Context, colours, look};

use self::{plot::Plot, shapes::Form};
use crate::{
    explain::Value,
    figure::{Figure, Mark, Role, Stroke, Symbol, View},
    formula::{Binding, Formula, Sequence, Template, Term},
    geometry::DVec3,
    input::{Inputs, text::intern},
};

/// How many things one sketch looks at. Many more would be a blot, and loops in loops could be billions.
const MOST_DRAWN: usize = 10_000;

/// A longer name would not fit the border of a picture.
const LONGEST_VIEW_NAME: usize = 28;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sketch(Vec<Item>);

#[derive(Clone, Debug, PartialEq)]
enum Item {
    Shape(Form, Style),
    Plot(Plot, Style),
    Each(Binding, Sequence, Sketch),
}

#[derive(Clone, Debug, PartialEq)]
struct Style {
    label: Option<Template>,
    role: Role,
    /// What a page can hide or dim it by.
    name: &'static str,
    stroke: Stroke,
    symbol: Symbol,
    fill: bool,
    when: Option<Formula>,
    /// Whether it stays away while a question is open.
    waits: bool,
}

/// What a sketch is drawn from.
#[derive(Clone, Copy)]
pub struct Moment<'a> {
    pub inputs: &'a Inputs,
    /// What uses a name that has no value is left out.
    pub values: &'a dyn Fn(&'static str) -> Option<Value>,
    /// The names that the step has just worked out, in order.
    pub fresh: &'a [&'static str],
    /// Whether the step decides something, which a condition in the sketch may give away.
    pub decides: bool,
    /// Whether a question is known to be open.
    pub asking: bool,
}

/// What a sketch adds to a step.
#[derive(Default)]
pub struct Drawn {
    pub marks: Vec<Mark>,
    pub plot: Option<Figure>,
}

impl Sketch {
    pub fn draw(&self, moment: Moment<'_>, drawn: &mut Drawn) {
        self.draw_within(moment, &[], &mut { MOST_DRAWN }, drawn);
    }

    /// `outer` is the names that the enclosing loops use.
    fn draw_within(
        &self,
        moment: Moment<'_>,
        outer: &[&'static str],
        budget: &mut usize,
        drawn: &mut Drawn,
    ) {
        let terms = |name| moment.term(name);
        for item in &self.0 {
            *budget = budget.saturating_sub(1);
            match item {
                Item::Shape(_, style) | Item::Plot(_, style) if !style.applies(moment) => {}
                Item::Shape(form, style) => {
                    let marks = form.marks(style, moment).unwrap_or_default().into_iter();
                    let uses: Vec<_> = form
                        .formulas()
                        .flat_map(Formula::names)
                        .chain(outer.iter().copied())
                        .collect();
                    drawn.marks.extend(marks.map(|mark| style.timed(mark, &uses, moment)));
                }
                Item::Plot(plot, style) => plot.draw(style, moment, &mut drawn.plot),
                Item::Each(binding, sequence, body) => {
                    let uses: Vec<_> = sequence
                        .formulas()
                        .flat_map(Formula::names)
                        .chain(outer.iter().copied())
                        .collect();
                    for item in sequence.items(moment.inputs, &terms).unwrap_or_default().iter() {
                        if *budget == 0 {
                            return;
                        }
                        let own = |name| {
                            binding
                                .bind(item)
                                .find(|&(own, _)| own == name)
                                .map(|(_, term)| term.named(name))
                        };
                        let values = |name| own(name).or_else(|| (moment.values)(name));
                        body.draw_within(
                            Moment { values: &values, ..moment },
                            &uses,
                            budget,
                            drawn,
                        );
                    }
                }
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn has_plot(&self) -> bool {
        self.0.iter().any(|item| matches!(item, Item::Plot(..)))
    }

    /// Whether it draws this list of the inputs itself.
    pub fn draws_list(&self, list: &str) -> bool {
        self.0.iter().any(|item| match item {
            Item::Shape(form, _) => {
                form.corners.iter().any(|corners| corners.lists().contains(&list))
            }
            Item::Each(_, sequence, body) => {
                sequence.lists().contains(&list) || body.draws_list(list)
            }
            Item::Plot(..) => false,
        })
    }
}

impl Moment<'_> {
    fn term(&self, name: &'static str) -> Option<Term> {
        Term::of(&(self.values)(name)?)
    }

    /// Where a formula puts a point, unless that is too far away for a camera.
    pub fn point(&self, formula: &Formula) -> Option<DVec3> {
        formula.eval(&|name| self.term(name)).ok()?.quantity().ok()?.point().filter(is_drawable)
    }

    fn number(&self, formula: &Formula) -> Option<f64> {
        formula
            .eval(&|name| self.term(name))
            .ok()?
            .named("")
            .number()
            .filter(|&x| is_drawable(&DVec3::splat(x)))
    }

    /// The view down the direction that a formula gives, if it gives one.
    pub fn view_along(&self, direction: &Formula) -> Option<View> {
        let axis = self.point(direction).filter(|&axis| axis != DVec3::ZERO)?;
        let name = Some(format!("along {}", direction.maths()))
            .filter(|name| name.chars().count() <= LONGEST_VIEW_NAME);
        Some(View::from_direction(name.map_or("square on", |name| intern(&name)), -axis))
    }
}

fn is_drawable(point: &DVec3) -> bool {
    point.abs().max_element() <= 1e100
}

impl Style {
    fn applies(&self, moment: Moment<'_>) -> bool {
        let known =
            self.label.iter().flat_map(Template::names).all(|name| (moment.values)(name).is_some());
        let wanted = self.when.as_ref().is_none_or(|when| when.holds(&|name| moment.term(name)));
        known && wanted && !(self.waits && moment.asking)
    }

    fn label(&self, moment: Moment<'_>) -> Option<String> {
        self.label
            .as_ref()
            .map(|label| label.fill(moment.values).replace('\n', " ").replace('`', ""))
    }

    /// Notes what the mark must wait for while a question about its step is open.
    fn timed(&self, mark: Mark, uses: &[&'static str], moment: Moment<'_>) -> Mark {
        let own = self
            .label
            .iter()
            .flat_map(Template::names)
            .chain(self.when.iter().flat_map(Formula::names));
        let own: Vec<_> = own.collect();
        let last = moment.fresh.iter().rfind(|name| uses.contains(name) || own.contains(name));
        match last {
            _ if self.waits || moment.decides && self.when.is_some() => mark.revealing_answer(),
            Some(needs) => Mark { needs, ..mark.revealing_answer() },
            None => mark,
        }
    }
}
