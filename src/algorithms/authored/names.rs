//! The names of an algorithm file, as far as it has been read: their types, colours and reach.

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
    /// In the order in which they first come.
    entries: Vec<Entry>,
    /// For the members of their lists, which have names too.
    pub inputs: Inputs,
    /// The colours that the author has chosen.
    pub chosen: Vec<(Name, Role)>,
    /// The worked-out values that are in sight at this point of the file.
    pub in_sight: Vec<Name>,
}

struct Entry {
    name: Name,
    origin: Origin,
    kind: Type,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    Input,
    List,
    Item,
    Work,
}

impl Names {
    pub fn choosing(chosen: Vec<(Name, Role)>) -> Self {
        Self { chosen, ..Self::default() }
    }

    /// A name keeps its type and its origin, except that an input can be assigned like a value.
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
        if origin == Origin::Work && !self.in_sight.contains(&name) {
            self.in_sight.push(name);
        }
        Ok(())
    }

    pub fn origin(&self, name: &str) -> Option<Origin> {
        self.entries.iter().find(|entry| entry.name == name).map(|entry| entry.origin)
    }

    /// `later` is the names that some line further on assigns.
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

    /// Brings those of the names back into sight that a loop has left behind, and returns them.
    pub fn recall(&mut self, names: &[Name], items: &[Name]) -> Vec<Name> {
        let mut recalled = Vec::new();
        for &name in names {
            let worked = matches!(self.origin(name), Some(Origin::Work | Origin::Item));
            if worked && !self.in_sight.contains(&name) && !items.contains(&name) {
                self.in_sight.push(name);
                recalled.push(name);
            }
        }
        recalled
    }

    pub fn all(&self) -> impl Iterator<Item = Name> {
        self.entries.iter().map(|entry| entry.name)
    }

    pub fn is_spatial(&self) -> bool {
        self.entries.iter().any(|entry| entry.kind == Type::Spatial)
    }

    /// `answered` is the names that some answer holds.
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
