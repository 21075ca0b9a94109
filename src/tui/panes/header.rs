//! The header: the title on the left, and on the right where the user is in the lesson or the run.

use ratatui::{layout::Rect, text::Line};
use unicode_width::UnicodeWidthStr;

use super::Pen;
use crate::{
    lesson::Extent,
    picture::Role,
    steps::{Arithmetic, Node, Position, Subject, number::joined},
    tui::{app::App, stepper::Stepper},
};

pub fn draw(pen: &mut Pen<'_>, app: &App, stepper: &Stepper, area: Rect) {
    let (theme, area) = (pen.theme, Pen::padded(area));
    let (stage, trace) = (&stepper.stage, &stepper.stage.trace);
    let mut facts = Vec::new();
    if trace.settings.arithmetic != Arithmetic::Exact {
        facts.push(trace.settings.arithmetic.shown().into());
    }
    // While a question is open, how far the run has got may be its answer.
    let at = stage.at.filter(|_| !stage.hides_answer);
    // A page's text says what it is about, in better words than the turns of a file's loops.
    let is_in_turn = |at: Position| trace.parts(at.leg)[at.part].turn.is_some();
    if let Some(at) = at.filter(|&at| app.lesson().is_none() || !is_in_turn(at)) {
        let mut path = trace.path(at);
        // A face that has its triangle's own number needs no second mention.
        let face = trace.subject(at).numbered().filter(|&(noun, _)| noun == "face");
        path.retain(|it| {
            face.is_none_or(|face| it.subject != Subject::new(Subject::TRIANGLE, face.1))
        });
        // Only the innermost turn has room for its place among the others.
        let named =
            path.iter().enumerate().filter_map(|(nth, it)| name(app, it, nth + 1 == path.len()));
        facts.extend(Some(joined(named, " ▸ ")).filter(|path| !path.is_empty()));
    }
    // For the same reason, a free stepper over an open question counts pages and not steps.
    let (noun, index, count) = match app.reader() {
        Some(reader) if app.lesson().is_some() || stage.hides_answer => {
            (tr!("page"), reader.index, reader.lesson.pages.len())
        }
        _ => {
            let at = stage.at.unwrap_or_default();
            (tr!("step"), at.step, trace.steps(at).len())
        }
    };
    facts.extend(app.practice().map(|practice| practice.state()));
    facts.extend(app.reader().and_then(|reader| match reader.lesson.extent {
        Extent::Whole => None,
        Extent::Core => Some(tr!("short route").into()),
        Extent::Test => Some(tr!("test").into()),
    }));
    facts.extend((stage.at.is_none() && app.reader().is_none()).then(|| tr!("the inputs").into()));
    facts.extend((count > 1 || facts.is_empty()).then(|| format!("{noun} {}/{count}", index + 1)));

    let title = theme.bold(path(app, stepper), Role::Plain);
    let facts = theme.span(format!("  {}", joined(facts, " · ")), Role::Plain);
    let mut right = Line::default();
    // There is a dot for each page or step, if they fit. With more room they are joined by lines.
    let room = usize::from(area.width).saturating_sub(title.width() + facts.width() + 1);
    let dots = [["●━", "─○"], ["●", "○"]];
    if let Some([past, ahead]) = dots.into_iter().find(|[it, _]| it.width() * count <= room)
        && count > 1
    {
        right.push_span(theme.span(past.repeat(index) + "◉", Role::First));
        right.push_span(theme.span(ahead.repeat(count - index - 1), Role::Faint));
    }
    right.push_span(facts);
    let left = Rect { width: area.width.saturating_sub(right.width() as u16), ..area };
    pen.shortened(left, 0, title.into());
    pen.line(area, 0, right.right_aligned());
}

/// The title, and after it each call that has been stepped into. A deep path keeps only its end.
fn path(app: &App, stepper: &Stepper) -> String {
    const MOST_NAMED: usize = 2;
    let mut titles: Vec<_> =
        stepper.frames().map(|it| tr!(&it.stage.trace.scene.title).to_owned()).collect();
    if let Some((reader, outermost)) = app.reader().zip(titles.last_mut()) {
        outermost.clone_from(&reader.lesson.heading.title);
    }
    if titles.len() > MOST_NAMED {
        let above = titles.split_off(1).len();
        titles.push(tr!("{n} above", n = above));
    }
    joined(titles.into_iter().rev(), " ▸ ")
}

/// A node of the run, such as `leg 1/2` or `edge 2`. A free stepper adds the place of the innermost
/// among the others, as in `edge 2 (15 of 38)`.
fn name(app: &App, node: &Node, is_innermost: bool) -> Option<String> {
    let Node { subject, place, .. } = *node;
    let trace = &app.stepper()?.stage.trace;
    let has_legs = trace.legs() > 1;
    // A lesson on one triangle names its parts by their corners, and not by number.
    let is_lone = trace.scene.inputs.surface().is_some_and(|it| it.tree.mesh().face(1).is_none());
    match (place, app.lesson()) {
        (Some([nth, count]), _) if [Subject::FRAME, Subject::LEG].contains(&subject.noun) => {
            Some(format!("{} {}/{count}", tr!(subject.noun), nth + 1))
        }
        (_, Some(_)) => subject.index.filter(|_| !is_lone).map(|_| subject.to_string()),
        (Some([nth, count]), None) if is_innermost => {
            Some(tr!("{subject} ({number} of {count})", subject, number = nth + 1, count))
        }
        // The start of one leg among several is not the start of the run.
        (_, None) if has_legs && subject == Subject::START => Some(tr!("before the tests").into()),
        (_, None) if has_legs && subject == Subject::FINISH => Some(tr!("after the tests").into()),
        (_, None) => Some(subject.to_string()),
    }
}
