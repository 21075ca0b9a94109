//! The header, with where one is; and the footer, with what to press.

use ratatui::{layout::Rect, text::Line};
use unicode_width::UnicodeWidthStr;

use super::Pen;
use crate::{
    explain::{Arithmetic, Show, number::joined},
    figure::Role,
    tui::{
        app::{App, Overlay},
        game::Phase,
        keys::{Action, Binding, Mode, TABLE},
        layout,
        stepper::Stepper,
    },
};

pub fn header(pen: &mut Pen<'_>, app: &App, stepper: &Stepper, area: Rect) {
    let (theme, trace, area) = (pen.theme, &stepper.stage.trace, Pen::padded(area));
    let mut facts = Vec::new();
    facts.extend(
        Some(trace.settings.arithmetic).filter(|&a| a != Arithmetic::Exact).map(|a| a.to_string()),
    );
    // Where the run has got to may be the answer.
    if let Some(at) = stepper.stage.at.filter(|_| !stepper.stage.veiled) {
        let (frame, leg) = trace.frame_of(at.leg);
        let place = |noun, index: usize, count| format!("{} {}/{count}", app.word(noun), index + 1);
        let legs = trace.legs_in(frame).len();
        facts.extend(trace.frames().map(|frames| place("frame", frame, frames)));
        facts.extend((legs > 1).then(|| place("leg", leg, legs)));
        let (subject, parts) = (trace.subject(at), trace.parts(at.leg).len());
        match subject.numbered() {
            Some(_) if app.lesson().is_none() => {
                let all = trace.parts(at.leg);
                let [start, finish] =
                    [0, parts - 1].map(|end| usize::from(all[end].subject.index.is_none()));
                facts.push(format!(
                    "{subject} ({} of {})",
                    at.part + 1 - start,
                    parts - start - finish
                ))
            }
            Some(_) => facts.extend(
                app.lesson()
                    .zip(stepper.stage.subject())
                    .map(|(reader, subject)| reader.lesson.language.subject(subject)),
            ),
            None => {
                facts.extend((parts > 1 && app.lesson().is_none()).then(|| subject.to_string()))
            }
        }
    }
    let (title, noun, index, count) = match (
        app.reader.as_ref().filter(|_| app.lesson().is_some() || stepper.stage.veiled),
        stepper.stage.at.unwrap_or_default(),
    ) {
        (Some(reader), _) => (
            &reader.lesson.heading.title,
            app.word("page"),
            reader.index,
            reader.lesson.pages.len(),
        ),
        (None, at) => (
            app.reader.as_ref().map_or(&trace.scene.title, |r| &r.lesson.heading.title),
            "step",
            at.step,
            trace.steps(at).len(),
        ),
    };
    facts.extend(app.practice.as_ref().map(|practice| format!("practice: {}", practice.score())));
    facts.extend((count > 1 || facts.is_empty()).then(|| format!("{noun} {}/{count}", index + 1)));

    let (title, facts) = (
        theme.bold(title, Role::Plain),
        theme.span(format!("  {}", joined(facts, " · ")), Role::Plain),
    );
    let mut right = Line::default();
    // The dots are joined by lines where there is room for that.
    let room = usize::from(area.width).saturating_sub(title.width() + facts.width() + 1);
    let dots = [["●━", "─○"], ["●", "○"]];
    if let Some([past, ahead]) = dots.into_iter().find(|[it, _]| it.width() * count <= room)
        && count > 1
    {
        right.push_span(theme.span(past.repeat(index) + "◉", Role::First));
        right.push_span(theme.span(ahead.repeat(count - index - 1), Role::Faint));
    }
    right.push_span(facts);
    pen.line(Rect { width: area.width.saturating_sub(right.width() as u16), ..area }, 0, title);
    pen.line(area, 0, right.right_aligned());
}

pub fn footer(pen: &mut Pen<'_>, app: &App, area: Rect) {
    let (theme, area) = (pen.theme, Pen::padded(area));
    let question =
        if let Some(Overlay::Confirm(question, _)) = app.overlay { Some(question) } else { None };
    if let Some(text) = question.or(app.notice.as_deref()) {
        return pen.line(area, 0, theme.bold(text.replace('`', ""), Role::Plain));
    }
    let mut hints = hints(app);
    let width = |hints: &[(&str, &str)]| {
        hints
            .iter()
            .map(|(key, does)| theme.glyphs.spell(key).chars().count() + does.width() + 4)
            .sum::<usize>()
    };
    // The last two, help and the way out, stay longest.
    while hints.len() > 1 && width(&hints) > usize::from(area.width) + 3 {
        hints.remove(hints.len().saturating_sub(3));
    }
    let spans = hints.into_iter().flat_map(|(key, does)| {
        [theme.bold(key, Role::Plain), theme.span(format!(" {does}   "), Role::Faint)]
    });
    pen.line(area, 0, Line::from_iter(spans));
}

/// The keys of the table that have a place in the footer and a use now, the most useful first.
fn hints(app: &App) -> Vec<(&'static str, &'static str)> {
    let hint = |binding: &Binding| {
        let (keys, usual, _) = binding.footer.filter(|(.., modes)| modes.contains(&app.mode()))?;
        if app.stepper().is_some_and(|stepper| stepper.refusal(binding.action()).is_some()) {
            return None;
        }
        Some((keys, app.word(purpose(app, binding.action(), usual)?)))
    };
    TABLE.iter().filter_map(hint).collect()
}

/// What an action does now, where that is not the `usual`. `None` if it is not worth offering.
fn purpose(app: &App, action: Action, usual: &'static str) -> Option<&'static str> {
    let (mode, reader, stepper) = (app.mode(), app.lesson(), app.stepper());
    let open = reader.filter(|reader| reader.page().task.is_some() && reader.attempt().is_open());
    let choices =
        open.and_then(|reader| reader.page().question()).is_some_and(|q| !q.choices().is_empty());
    let only = |useful: bool| useful.then_some(usual);
    if let Some(game) = app.game.as_ref().filter(|_| mode == Mode::Golf) {
        return match (action, game.phase()) {
            (Action::Aim(_) | Action::Strength(_), phase) => only(phase == Phase::Aiming),
            (Action::Enter, Phase::Rolling) => Some("skip"),
            (Action::Enter, _) if game.is_over => Some("another round"),
            (Action::Enter, Phase::Holed) if game.index + 1 == game.cards.len() => {
                Some("scorecard")
            }
            (Action::Enter, Phase::Holed) => Some("next hole"),
            (Action::Why(_) | Action::Reset, _) => only(game.strokes > 0),
            (Action::Hole(_), phase) => {
                only(phase != Phase::Holed && game.index + 1 < game.cards.len())
            }
            (Action::Leave, _) => app.menu.as_ref().map(|_| "menu"),
            _ => Some(usual),
        };
    }
    if let Some(playback) = app.playback.as_ref().filter(|_| mode == Mode::Replay) {
        return Some(if action == Action::Play && playback.is_playing { "pause" } else { usual });
    }
    match action {
        Action::Leave if mode == Mode::Step && app.playback.is_some() => Some("replay"),
        Action::Pane => only(layout::is_small(app.screen)),
        Action::Line(_) if mode == Mode::Overlay => Some("scroll"),
        Action::Leave if mode == Mode::Overlay => Some("close"),
        Action::Leave if mode == Mode::Prompt => Some("cancel"),
        Action::Play if stepper?.player.is_running() => Some("pause"),
        Action::NextPrimitive => match stepper?.stage.trace.spec().nouns()[..] {
            [noun] => Some(noun),
            _ => Some(if stepper?.stage.offers(Show::Race) { usual } else { "turn" }),
        },
        Action::Winner => {
            only(stepper?.stage.trace.parts(stepper?.stage.leg()).iter().any(|part| part.wins))
        }
        Action::Type(_) if mode == Mode::Question => only(choices),
        Action::Enter if mode == Mode::Question => only(!choices),
        Action::Enter if mode == Mode::Step => only(stepper?.played_frame().is_some()),
        Action::Enter if mode == Mode::Edit && open.is_some() && stepper?.stage.veiled => {
            Some("check")
        }
        Action::Enter if mode == Mode::Edit && reader.is_some() && open.is_none() => Some("next"),
        Action::NewNumbers => only(reader?.page().varies() && app.practice.is_none()),
        Action::Back if app.practice.is_some() && reader.is_some() => None,
        Action::Next if app.practice.is_none() && reader.is_some_and(|reader| reader.is_last()) => {
            Some("finish")
        }
        Action::Next if open.is_some() => Some("skip"),
        Action::Hint => {
            open.map(|it| if it.attempt().has_hint(it.page()) { usual } else { "show answer" })
        }
        Action::Leave if mode == Mode::Step && app.game.is_some() => Some("game"),
        Action::Leave if mode == Mode::Step && app.reader.is_some() => Some("lesson"),
        Action::Leave if matches!(mode, Mode::Step | Mode::Page) => {
            app.menu.as_ref().map(|_| "menu")
        }
        Action::Choose(_) => only(stepper?.editor.inputs(&stepper?.stage.trace).nth(1).is_some()),
        Action::Move([0, 0, _]) => only(stepper?.chosen_point().is_some()),
        Action::Show(Show::Overview | Show::Plot) if layout::is_wide(app.screen) => None,
        Action::Show(Show::Overview) => only(stepper?.stage.step.overview.is_some()),
        _ => Some(usual),
    }
}
