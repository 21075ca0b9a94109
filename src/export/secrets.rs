//! What a worksheet holds back.
//!
//! Paper shows all pages at once, so an answer must also go from the pages after its question.

use std::rc::Rc;

use crate::{
    explain::{Datum, Value, Veil},
    lesson::{Expected, Lesson, Page},
    scene::{Stage, Trace},
};

const BLANK: &str = "□";

pub struct Secrets<'a>(Vec<Secret<'a>>);

/// The answer to one question.
struct Secret<'a> {
    trace: &'a Rc<Trace>,
    name: &'a str,
    /// How formulas write it.
    symbol: &'a str,
    shown: String,
    /// Any decision of the run might settle a choice.
    is_choice: bool,
    /// With numbers of its own, its answer is on another page only by chance.
    is_fresh: bool,
}

impl<'a> Secrets<'a> {
    pub fn of(lesson: &'a Lesson) -> Self {
        let secret = |page: &'a Rc<Page>| {
            let question = page.question().filter(|_| lesson.sets(page))?;
            let name = if let Veil::Value(name) = &question.veil { name } else { question.name };
            let (symbol, shown, is_choice) = match &question.expected {
                Expected::Value { value, .. } => (value.symbol, value.shown.clone(), false),
                Expected::Choice(_) => ("", question.answer(), true),
            };
            Some(Secret {
                trace: &page.trace,
                name,
                symbol,
                shown,
                is_choice,
                is_fresh: page.varies(),
            })
        };
        Self(lesson.pages.iter().filter_map(secret).collect())
    }

    /// The page's text, with a blank for each value that is asked for anywhere.
    pub fn text(&self, page: &Page) -> String {
        let own = self.of_run(&page.trace);
        let asked = |name: &&str| own.iter().any(|secret| secret.name == *name);
        page.text_with(&page.trace, &|formula, value| {
            let name = formula.as_name().unwrap_or_default();
            let hidden = !is_given(page, name) && self.hides(&own, name, &value.shown);
            if hidden || formula.names().iter().any(asked) { BLANK.into() } else { value.shown }
        })
    }

    /// `is_open` is whether the page's own question is left to the student.
    pub fn stage(&self, page: &Page, is_open: bool) -> Stage {
        let (mut stage, own) = (page.stage(&page.trace, is_open), self.of_run(&page.trace));
        let chooses = own.iter().any(|secret| secret.is_choice);
        let hidden = |value: &Value| {
            !is_given(page, value.name) && self.hides(&own, value.name, &value.shown)
                || chooses && matches!(value.datum, Datum::Word(_))
        };
        let (step, known) = (&mut stage.step, &mut stage.earlier);
        let tells = step.values.iter().any(hidden) || chooses && step.decision.is_some();
        let blanked = known.iter().chain(&step.values).filter(|value| hidden(value));
        let numbers: Vec<_> = blanked.map(|value| value.shown.clone()).collect();
        let numbers = || numbers.iter().chain(own.iter().map(|secret| &secret.shown));
        let mentions = |text: &str| numbers().any(|number| has_number(text, number));
        let uses_a_secret = |formula: &str| {
            let mut words =
                formula.split(|c: char| !c.is_alphanumeric() && !"_'".contains(c) || c == '²');
            words.any(|word| !word.is_empty() && own.iter().any(|secret| secret.symbol == word))
        };

        for value in known.iter_mut().chain(&mut step.values).filter(|value| hidden(value)) {
            value.shown = BLANK.into();
        }
        for working in &mut step.working {
            if self.hides(&own, &working.name, &working.result) {
                working.forms.truncate(1);
                (working.result, working.rounded) = (BLANK.into(), false);
            } else if working.forms.first().is_some_and(|formula| uses_a_secret(formula)) {
                // With the numbers put in, it would spell out the coordinates of an answer.
                working.forms.truncate(1);
            } else if let Some(at) = working.forms.iter().skip(1).position(|form| mentions(form)) {
                working.forms.truncate(at + 1);
            }
        }
        step.decision.take_if(|decision| chooses || tells || mentions(&decision.reason));
        for figure in step.figures() {
            figure.marks.retain(|mark| !(tells && mark.reveals_answer));
            for mark in figure.marks.iter_mut().filter(|mark| mentions(&mark.label)) {
                mark.label = mark.label.split_once(" = ").map_or("", |(name, _)| name).to_owned();
            }
        }
        stage.veiled |= !own.is_empty();
        stage
    }

    /// Those of the questions about the same inputs.
    fn of_run(&self, trace: &Rc<Trace>) -> Vec<&Secret<'a>> {
        let same = |other: &Rc<Trace>| {
            Rc::ptr_eq(trace, other)
                || trace.scene.inputs.movable().eq(other.scene.inputs.movable())
        };
        self.0.iter().filter(|secret| same(secret.trace)).collect()
    }

    /// Within a run a number may come back under another name, as `t` does in `alpha`. A single
    /// digit does that by chance.
    fn hides(&self, own: &[&Secret<'_>], name: &str, shown: &str) -> bool {
        let fixed = self.0.iter().filter(|secret| !secret.is_fresh);
        fixed.chain(own.iter().copied()).any(|secret| secret.name == name && secret.shown == shown)
            || shown.len() > 1 && own.iter().any(|secret| secret.shown == shown)
    }
}

/// A blank in place of an input would tell that it equals the answer.
fn is_given(page: &Page, name: &str) -> bool {
    page.trace.scene.inputs.get(name).is_some()
}

/// Whether the number stands in the text, and not just as a part of a longer one or of a name.
fn has_number(text: &str, number: &str) -> bool {
    let number = number.trim_start_matches('−');
    let goes_on = |c: char| c.is_ascii_alphanumeric() || c == '.' || c == '_';
    text.match_indices(number).any(|(at, _)| {
        !text[..at].ends_with(goes_on) && !text[at + number.len()..].starts_with(goes_on)
    })
}
