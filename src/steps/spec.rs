//! All that is known of an algorithm before it runs. Tests check the algorithms and the docs
//! against it.

use super::{Show, Subject};
use crate::{
    input::{Content, Field, Type},
    picture::Role,
    source::{
        problem::Problem,
        text::{brief, suggest},
    },
};

type Name = &'static str;

#[derive(Default)]
pub struct Spec {
    /// The word that its scene files start with, such as `Segments`.
    pub name: Name,
    /// A scene for `geostep new`.
    pub starter: &'static str,
    pub fields: Vec<Field>,
    /// The inputs that are drawn as one shape, such as the ends of a segment, and so can be moved
    /// together.
    pub shapes: Vec<Vec<Name>>,
    pub steps: Vec<StepSpec>,
    /// The names of the values that an outcome can hold.
    pub answer: Vec<Name>,
    /// The name of the value that gives the outcome in one word.
    pub label: Name,
    /// The values that are words, with every word that each can be.
    pub words: Vec<(Name, Vec<Name>)>,
    /// The outcome of a run that could not finish, such as "overflow". No question offers it as a
    /// wrong answer.
    pub failure: Name,
    /// How an outcome is marked on a map. It has a pattern as well as a colour.
    pub patterns: Vec<(Name, (char, Role))>,
    /// The colour of each name.
    pub palette: Vec<(Name, Role)>,
    /// What each value means, for telling a learner who has answered with the wrong one what it is.
    pub meanings: Vec<(Name, &'static str)>,
    /// Values of the answer, each with the other name that it has in a step: `("alpha", "t")`.
    pub aliases: Vec<(Name, Name)>,
    pub sources: Sources,
    /// The type of each name, where that is known before a run.
    pub types: Vec<(Name, Type)>,
    /// The extra pictures that its explainer can make.
    pub shows: Vec<Show>,
    /// The value of the answer that is the share of its path at which a moving thing stops, and the
    /// step at which that is settled.
    pub stop: Option<(Name, Name)>,
    /// Whether it is in three dimensions.
    pub spatial: bool,
    /// Whether an author has written its titles and sentences in a language other than English.
    pub is_in_other_language: bool,
}

pub struct StepSpec {
    pub id: Name,
    /// The nouns of the parts in which it can come.
    pub nouns: Vec<Name>,
    /// The names of the values that it can give.
    pub values: Vec<Name>,
    pub timing: Timing,
}

impl StepSpec {
    pub fn gives_any(&self, names: &[Name]) -> bool {
        self.values.iter().any(|name| names.contains(name))
    }
}

/// For an algorithm in Rust: some steps, their values that have the same sources, and those sources.
///
/// A source is a name, which is looked for earlier in the part, then in the leg's first part, and
/// then among the inputs. `a|b` is the first of these that is there. One that is nowhere is left
/// out. With a prefix, a name is looked for elsewhere:
///
/// | prefix | looks in |
/// |---|---|
/// | `start:` | the leg's first part |
/// | `first:` | the part that is hit first so far |
/// | `winners:` | each part that wins |
/// | `earlier:` | the last candidate before this part |
/// | `before:` | the leg before |
/// | `input:` | the inputs |
///
/// A row for the step `""` says what a name stands for in the other rows. One for `"answer"` is about
/// values that the answer has and no step does.
pub type Sources = &'static [(&'static str, &'static str, &'static str)];

/// When a step comes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Timing {
    /// It comes in the order of the list, unless its part has ended before it.
    InTurn,
    /// It closes its part, even if the part's test has ended early.
    AfterAnyExit,
    /// It comes once, on whichever leg is the last.
    OnLastLeg,
    /// The run does not stop at it.
    Quiet,
    /// It comes only when the user asks about one triangle.
    OnRequest,
}

impl Spec {
    pub fn field(mut self, name: Name, form: Content) -> Self {
        self.fields.push(Field::new(name, form));
        self
    }

    /// Adds steps that come in the parts about `noun`. Their values are those in [`Self::sources`].
    pub fn steps(self, noun: Name, ids: &[Name]) -> Self {
        ids.iter().fold(self, |spec, &id| {
            let rows = spec.sources.iter().filter(|(ids, ..)| ids.split(' ').any(|it| it == id));
            let values: Vec<_> = rows.flat_map(|(_, names, _)| names.split(' ')).collect();
            spec.step(&[noun], id, &values, Timing::InTurn)
        })
    }

    pub fn step(mut self, nouns: &[Name], id: Name, values: &[Name], timing: Timing) -> Self {
        self.steps.push(StepSpec { id, nouns: nouns.into(), values: values.into(), timing });
        self
    }

    /// The words that the value `label` can be, each with its look on a map.
    pub fn outcomes(mut self, label: Name, words: &[(Name, char, Role)]) -> Self {
        self.label = label;
        self.words.push((label, words.iter().map(|&(word, ..)| word).collect()));
        self.patterns.extend(words.iter().map(|&(word, pattern, role)| (word, (pattern, role))));
        self
    }

    pub fn colour(mut self, role: Role, names: &[Name]) -> Self {
        self.palette.extend(names.iter().map(|&name| (name, role)));
        self
    }

    pub fn role(&self, name: &str) -> Option<Role> {
        look_up(&self.palette, name).copied()
    }

    pub fn type_of(&self, name: &str) -> Type {
        look_up(&self.types, name).copied().unwrap_or(Type::Any)
    }

    pub fn words_of(&self, name: &str) -> &[Name] {
        look_up(&self.words, name).map_or(&[], Vec::as_slice)
    }

    /// An outcome that has no pattern of its own is marked as an error.
    pub fn pattern(&self, label: &str) -> (char, Role) {
        look_up(&self.patterns, label).copied().unwrap_or(('!', Role::Back))
    }

    pub fn meaning(&self, name: &str) -> Option<&'static str> {
        look_up(&self.meanings, name).copied()
    }

    pub fn alias(&self, name: &str) -> Option<Name> {
        look_up(&self.aliases, name).copied()
    }

    /// The steps that can give a value.
    pub fn steps_giving(&self, name: &str) -> impl Iterator<Item = &StepSpec> {
        self.steps.iter().filter(move |step| step.values.contains(&name))
    }

    /// The nouns of the parts in which a step that is `wanted` can come.
    pub fn nouns_with(&self, wanted: impl Fn(&StepSpec) -> bool) -> Vec<Name> {
        self.steps.iter().filter(|step| wanted(step)).flat_map(|step| step.nouns.clone()).collect()
    }

    /// Refuses an id that this algorithm never has.
    pub fn find_step(&self, id: &str) -> Result<&StepSpec, Problem> {
        self.steps.iter().find(|step| step.id == id).ok_or_else(|| {
            let ids = self.steps.iter().map(|step| step.id);
            Problem::new(format!("there is no step `{}`", brief(id)), suggest(id, ids))
        })
    }

    /// The place of a step in [`Self::steps`].
    pub fn place(&self, id: &str) -> Option<usize> {
        self.steps.iter().position(|step| step.id == id)
    }

    pub fn timing(&self, id: &str) -> Timing {
        self.find_step(id).map_or(Timing::InTurn, |step| step.timing)
    }

    /// The nouns of its numbered parts, each once.
    pub fn nouns(&self) -> Vec<Name> {
        let mut nouns = Vec::new();
        for &noun in self.steps.iter().flat_map(|step| &step.nouns) {
            if !nouns.contains(&noun) && !Subject::UNNUMBERED.contains(&noun) {
                nouns.push(noun);
            }
        }
        nouns
    }

    /// Whether its scenes can be run in more than one [arithmetic](super::Arithmetic).
    pub fn has_arithmetics(&self) -> bool {
        self.shows.contains(&Show::Compare)
    }
}

fn look_up<'a, T>(table: &'a [(Name, T)], name: &str) -> Option<&'a T> {
    table.iter().find(|(known, _)| *known == name).map(|(_, entry)| entry)
}
