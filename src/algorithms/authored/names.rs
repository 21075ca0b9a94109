//! The names of an algorithm file, as far as it has been read: their types, colours and scope.

use super::program::{KIND, Name};
use crate::{
    figure::Role,
    formula::Type,
    input::{
        Inputs, limits,
        problem::Problem,
        text::{brief, suggest},
    },
};

#[derive(Default)]
pub struct Names {
    /// In the order in which the file first defines them.
    entries: Vec<Entry>,
    /// The inputs are kept because the members of their lists have names too, such as `P_0`.
    pub inputs: Inputs,
    /// The colours that the author has chosen.
    pub chosen: Vec<(Name, Role)>,
    /// The worked-out values that are in scope at this point of the file.
    pub in_scope: Vec<Name>,
}

struct Entry {
    name: Name,
    origin: Origin,
    kind: Type,
}

/// Where a name first gets its value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    /// An input that is one number or point.
    Input,
    /// An input that is a list.
    List,
    /// The item or the counter of a loop.
    Item,
    /// A line of `work`, or a call.
    Work,
}

impl Names {
    pub fn with_colours(chosen: Vec<(Name, Role)>) -> Self {
        Self { chosen, ..Self::default() }
    }

    /// Adds a name, or checks a further assignment to it. A name keeps its first type and origin.
    /// A list cannot be assigned again. Two loops may give their items the same name, but an item
    /// cannot take the name of an input or of a worked-out value.
    pub fn define(&mut self, name: Name, kind: Type, origin: Origin) -> Result<(), Problem> {
        let refuse = |message: String| Err(Problem::new(message, "choose another name"));
        if name == KIND {
            return refuse(format!("`{KIND}` is taken: it holds the answer's word"));
        }
        match self.entries.iter_mut().find(|entry| entry.name == name) {
            Some(Entry { origin: Origin::List, .. }) => {
                return refuse(format!("`{name}` is a list"));
            }
            Some(old) if origin == Origin::Item && old.origin != Origin::Item => {
                return refuse(format!(
                    "`{name}` has a value of its own, which each item would replace"
                ));
            }
            Some(old) => {
                let message = format!("`{name}` was {}, and cannot become {kind}", old.kind);
                old.kind = old
                    .kind
                    .common(kind)
                    .ok_or_else(|| Problem::new(message, "give this one a name of its own"))?;
            }
            None => self.entries.push(Entry { name, origin, kind }),
        }
        if self.entries.len() > limits::ALGORITHM_SIZE {
            let message =
                format!("this algorithm is over the limit of {} names", limits::ALGORITHM_SIZE);
            return Err(Problem::new(message, "use a list, or assign a name again"));
        }
        if origin == Origin::Work && !self.in_scope.contains(&name) {
            self.in_scope.push(name);
        }
        Ok(())
    }

    fn origin(&self, name: &str) -> Option<Origin> {
        self.entries.iter().find(|entry| entry.name == name).map(|entry| entry.origin)
    }

    /// `later` holds the names that some line assigns, so that a use which comes too early gets a
    /// better message than an unknown name.
    pub fn type_of(&self, name: &str, later: &[Name]) -> Result<Type, Problem> {
        match self.entries.iter().find(|entry| entry.name == name) {
            Some(Entry { origin: Origin::List, .. }) => Err(Problem::new(
                format!("`{name}` is a list, and a formula takes one value at a time"),
                format!("go through it with Each(item: \"P\", of: \"{name}\", …)"),
            )),
            Some(entry) => Ok(entry.kind),
            None if later.contains(&name) => Err(Problem::new(
                format!("`{name}` is used before it is worked out"),
                "give it a value in an earlier line or step",
            )),
            None => self.inputs.get(name).map(|member| Type::of(member.into())).ok_or_else(|| {
                let message = format!("there is no value `{}`", brief(name));
                Problem::new(message, suggest(name, self.all()))
            }),
        }
    }

    /// Brings back into scope those of the `names` that belong to a loop that has ended, and returns
    /// them. The `items` of the loops that are still open are in scope anyway.
    pub fn recall(&mut self, names: &[Name], items: &[Name]) -> Vec<Name> {
        let mut recalled = Vec::new();
        for &name in names {
            let worked = matches!(self.origin(name), Some(Origin::Work | Origin::Item));
            if worked && !self.in_scope.contains(&name) && !items.contains(&name) {
                self.in_scope.push(name);
                recalled.push(name);
            }
        }
        recalled
    }

    pub fn all(&self) -> impl Iterator<Item = Name> {
        self.entries.iter().map(|entry| entry.name)
    }

    pub fn is_spatial(&self) -> bool {
        self.entries.iter().any(|entry| entry.kind == Type::Point3)
    }

    /// A name's colour: the author's choice, or else one for its origin. `answered` holds the names
    /// that are part of some answer.
    pub fn role(&self, name: &str, answered: &[Name]) -> Option<Role> {
        let chosen = self.chosen.iter().find(|(own, _)| *own == name).map(|&(_, role)| role);
        chosen.or(self.origin(name).map(|origin| match origin {
            Origin::Input => Role::First,
            Origin::List => Role::Front,
            Origin::Item => Role::Second,
            Origin::Work if answered.contains(&name) => Role::Result,
            Origin::Work => Role::Measure,
        }))
    }
}
