//! The built-in course, played from end to end.

use std::{collections::BTreeSet, rc::Rc};

use super::*;
use crate::{
    lesson::{Course, Expected, Goal, Lesson, Question, Shows, Task, Verdict},
    steps::PartResult,
    tui::with_overflow_warnings,
};

pub fn lessons() -> Vec<(Origin, Rc<Lesson>)> {
    let load = |(origin, _): (Origin, _)| {
        let (lesson, warnings) = origin.load().unwrap_or_else(|problems| panic!("{problems}"));
        assert_eq!(warnings.to_string(), "");
        (origin, Rc::new(lesson))
    };
    Course::built_in().lessons.into_iter().map(load).collect()
}

pub fn answer(app: &mut App, question: &Question) {
    match &question.expected {
        Expected::Value { value, .. } => {
            app.press(&format!("{} Enter", value.quantity().unwrap().to_ron()))
        }
        Expected::Choice(choices) => {
            app.press(&(1 + choices.iter().position(|c| c.right).unwrap()).to_string())
        }
    };
}

/// Types the sample solution, which is judged only when the editor is left.
pub fn predict(app: &mut App, goal: &Goal) {
    assert!(goal.predict, "A goal that is judged as it moves could be won by holding an arrow.");
    assert!(!goal.watch.is_empty(), "A prediction comes after a round of watching.");
    app.press("e Enter e");
    for (name, value) in &goal.solution {
        app.press(&format!("= {name}={} Enter", value.to_ron().replace(' ', "")));
    }
    assert!(app.lesson().unwrap().attempt().is_open());
    app.press("Enter");
}

#[test]
fn every_lesson_can_be_played_to_its_end_with_the_keys() {
    let (mut questions, mut goals) = (0, 0);
    for (origin, lesson) in lessons() {
        let mut app = reading(origin.clone());
        for (index, page) in lesson.pages.iter().enumerate() {
            let place = format!("{}, page {}", origin.id(), index + 1);
            assert!(
                app.lesson().unwrap().index == index && app.lesson().unwrap().attempt().is_open(),
                "{place}"
            );
            match &page.task {
                Some(Task::Question(question)) => answer(&mut app, question),
                Some(Task::Goal(goal)) => predict(&mut app, goal),
                None => {}
            }
            let verdict = app.lesson().unwrap().attempt().verdict.clone();
            assert_eq!(
                verdict,
                page.task.as_ref().map(|_| Verdict::Right),
                "{place}:\n{}",
                app.text()
            );
            questions += usize::from(page.question().is_some());
            goals += usize::from(page.goal().is_some());
            app.press("Enter");
        }
        assert!(app.progress.bookmark(&origin.key()).unwrap().done);
    }
    assert!(
        lessons().len() >= 14 && questions >= 30 && goals >= 12,
        "{questions} questions, {goals} goals"
    );
}

#[test]
fn every_lesson_ends_with_a_whole_problem_and_every_wrong_answer_can_be_named() {
    let (mut varying, mut faults) = (0, Vec::new());
    for (origin, lesson) in lessons() {
        let last = &lesson.pages[lesson.pages.len() - 1];
        assert!(last.shows == Shows::Inputs && last.varies(), "{}", origin.id());
        for (number, page) in (1..).zip(&lesson.with_drills().pages) {
            varying += usize::from(page.varies());
            let Some(question) = page.question() else { continue };
            let is_named = match question.choices() {
                [] => question.slips.iter().any(|slip| !slip.is_guess()),
                choices => choices.iter().all(|choice| choice.right || !choice.why.is_empty()),
            };
            faults.extend((!is_named).then(|| format!("{} {number}", origin.id())));
        }
    }
    assert!(faults.is_empty() && varying >= 120, "{varying} pages vary; {faults:?}");
}

#[test]
fn no_exported_page_names_a_key_of_the_terminal() {
    for (origin, lesson) in lessons() {
        for page in &lesson.pages {
            let texts = [page.text(&page.trace), page.explanation(&page.trace)];
            for text in texts.into_iter().chain(page.hints(&page.trace)) {
                let text = crate::lesson::prose::terminal::left_out(&text).to_lowercase();
                let mut words = text.split_whitespace();
                assert!(
                    !words.any(|it| it == "press" || it == "scroll"),
                    "{}: {text}",
                    origin.id()
                );
            }
        }
    }
}

#[test]
fn every_page_fits_80_by_24() {
    let mut too_long = Vec::new();
    for (origin, lesson) in lessons() {
        assert_eq!(with_overflow_warnings(&lesson, Default::default()).to_string(), "");
        let mut app = reading(origin.clone());
        for index in 0..lesson.pages.len() {
            let open = view::hidden_rows(&app);
            app.press(if lesson.pages[index].task.is_some() { "i i i i i" } else { "" });
            if open + view::hidden_rows(&app) > 0 {
                too_long.push(format!("{}, page {}:\n{}", origin.id(), index + 1, app.text()));
            }
            app.press("Right");
        }
    }
    assert!(too_long.is_empty(), "{}", too_long.join("\n"));
}

/// The steps of a run, and of the runs inside it down to some depth.
fn step_ids(trace: &crate::run::Trace, depth: usize) -> Vec<&'static str> {
    let ids = |at| {
        let inner = (depth > 0).then(|| trace.inside(at)).flatten();
        let inner = inner.into_iter().flat_map(|inner| step_ids(&inner, depth - 1));
        inner.chain([trace.outline(at)[at.step].id])
    };
    trace.onward(Default::default()).flat_map(ids).collect()
}

#[test]
fn every_step_and_every_way_out_is_on_some_page() {
    // The one step of a page without a scene has nothing to show.
    let (mut shown, mut wanted) = (BTreeSet::from(["empty"]), BTreeSet::new());
    for (origin, lesson) in lessons() {
        for page in &lesson.pages {
            let (trace, spec) = (&page.trace, page.trace.spec());
            // No page can stop at a quiet step, nor at one that only the learner can ask for.
            use crate::steps::Timing::{OnRequest, Quiet};
            let stops = spec.steps.iter().filter(|step| ![Quiet, OnRequest].contains(&step.timing));
            wanted.extend(stops.map(|step| step.id));
            // The scene `stairs` has more steps than its lesson has pages, so there a step counts if
            // the learner comes to it from a page: by stepping on, or into a walk and one of its frames.
            if origin.id() == "stairs" {
                shown.extend(step_ids(trace, 2));
            }
            wanted.extend(
                spec.words_of(spec.label)
                    .iter()
                    .filter(|&&word| spec.label != "turn" && word != "undefined"),
            );
            shown.extend([trace.explainer.label(), page.stage(trace, false).step.id]);
            // A reason counts where the page is on the step at which that primitive leaves.
            if let Some(at) = page.position(trace)
                && let PartResult::Missed(reason) = trace.parts(at.leg)[at.part].result
                && at.step + 2 >= trace.steps(at).len()
            {
                shown.insert(reason);
            }
        }
    }
    use crate::geometry::Miss::*;
    let misses = [
        FacesAway, Parallel, Behind, Leaving, AlongEdge, PassesBy, Grazes, FallsShort, Outside,
        BeyondEnd, Buried,
    ];
    wanted.extend(misses.map(crate::algorithms::sweep::miss_reason));
    assert_eq!(wanted.difference(&shown).collect::<Vec<_>>(), [&""; 0]);
}

#[test]
fn a_lesson_s_last_commands_each_fit_on_one_line() {
    let mut leading = 0;
    for (origin, lesson) in lessons().into_iter().filter(|(_, it)| !it.heading.task.is_empty()) {
        let mut app = reading(origin);
        app.press("End i i i i i");
        let next_steps = lesson.next_steps().unwrap();
        next_steps.split('`').filter(|it| it.starts_with("geostep ")).for_each(|it| app.shows(it));
        leading += 1;
    }
    assert!(leading >= 20, "{leading}");
}
