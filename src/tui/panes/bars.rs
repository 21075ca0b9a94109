//! The header, with where one is; and the footer, with what to press.

use ratatui::{layout::Rect, text::Line};

use super::Pen;
use crate::{
    explain::{Arithmetic, number::joined},
    figure::{Kind, Role},
    tui::{
        app::{App, Overlay},
        keys::Mode,
        layout,
        stepper::Stepper,
    },
};

pub fn header(pen: &mut Pen<'_>, app: &App, stepper: &Stepper, area: Rect) {
    let (theme, trace, area) = (pen.theme, &stepper.trace, Pen::padded(area));
    let mut facts = Vec::new();
    facts.extend(
        Some(trace.settings.arithmetic).filter(|&a| a != Arithmetic::Exact).map(|a| a.to_string()),
    );
    if let Some(at) = stepper.at {
        facts.extend(
            (trace.legs() > 1 && stepper.veil.is_none())
                .then(|| format!("leg {}/{}", at.leg + 1, trace.legs())),
        );
        let (subject, parts) = (trace.subject(at), trace.parts(at.leg).len());
        match subject.numbered() {
            Some(_) if app.lesson().is_none() => {
                facts.push(format!("{subject}, {} of {}", at.part, parts - 2))
            }
            Some(_) => facts.extend(stepper.veil.is_none().then(|| subject.to_string())),
            None => {
                facts.extend((parts > 1 && app.lesson().is_none()).then(|| subject.to_string()))
            }
        }
    }
    let (title, noun, index, count) = match (app.lesson(), stepper.at.unwrap_or_default()) {
        (Some(reader), _) => {
            (&reader.lesson.heading.title, "page", reader.index, reader.lesson.pages.len())
        }
        (None, at) => (
            app.reader.as_ref().map_or(&trace.scene.title, |r| &r.lesson.heading.title),
            "step",
            at.step,
            trace.steps(at).len(),
        ),
    };
    facts.extend((count > 1 || facts.is_empty()).then(|| format!("{noun} {}/{count}", index + 1)));

    let (title, facts) = (
        theme.bold(title, Role::Plain),
        theme.span(format!("  {}", joined(facts, " · ")), Role::Plain),
    );
    let mut right = Line::default();
    if count > 1 && title.width() + 2 * count + facts.width() < area.width.into() {
        right.push_span(theme.span("●━".repeat(index) + "◉", Role::First));
        right.push_span(theme.span("─○".repeat(count - index - 1), Role::Faint));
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
            .map(|(key, does)| theme.glyphs.spell(key).chars().count() + does.len() + 4)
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

/// The few keys that matter most now, the most useful first.
fn hints(app: &App) -> Vec<(&'static str, &'static str)> {
    let reader = app.lesson();
    let open = reader.filter(|reader| reader.page().task.is_some() && reader.attempt().is_open());
    let help = open.map(|reader| {
        ("i", if reader.attempt().has_hint(reader.page()) { "hint" } else { "show answer" })
    });
    let step = app.stepper().map(Stepper::step);
    let spatial = step.as_ref().is_some_and(|step| step.figure.kind != Kind::Flat);
    let only = |shown: bool, hint| shown.then_some(hint);
    let pane = only(layout::is_small(app.screen), ("Tab", "pane"));
    let overview = only(
        step.as_ref().is_some_and(|step| step.overview.is_some()) && !layout::is_wide(app.screen),
        ("o", "overview"),
    );
    let plot = only(
        step.as_ref().is_some_and(|step| step.plot.is_some()) && !layout::is_wide(app.screen),
        ("t", "plot"),
    );
    let next = if reader.is_some_and(|reader| reader.is_last()) {
        "finish"
    } else if open.is_some() {
        "skip"
    } else {
        "next"
    };
    let hints = match app.mode() {
        Mode::Menu => vec![Some(("↑↓", "choose")), Some(("Enter", "open"))],
        Mode::Question => {
            let choices = reader
                .and_then(|reader| reader.page().question())
                .is_some_and(|q| !q.choices().is_empty());
            vec![
                Some(if choices { ("1 2 …", "choose") } else { ("Enter", "answer") }),
                help,
                Some(("→", next)),
                Some(("←", "back")),
                overview,
            ]
        }
        Mode::Page => vec![
            Some(("→", next)),
            Some(("←", "back")),
            help,
            Some(("e", "edit")),
            overview,
            Some(("s", "step")),
            only(app.menu.is_some(), ("Esc", "menu")),
            only(spatial, ("v", "view")),
        ],
        Mode::Step => vec![
            Some(("→", "next")),
            Some(("←", "back")),
            only(app.reader.is_some(), ("Esc", "lesson")),
            Some(("e", "edit")),
            plot,
            only(spatial, ("w", "winner")),
            overview,
            only(spatial, ("v", "view")),
            only(spatial, ("n", "primitive")),
            only(spatial, ("r", "race")),
            Some(("m", "map")),
            only(app.reader.is_none() && app.menu.is_some(), ("Esc", "menu")),
        ],
        Mode::Race => {
            vec![Some(("↑↓", "choose")), Some(("Enter", "its steps")), Some(("Esc", "back"))]
        }
        Mode::Edit => vec![
            Some(("←↑↓→", "move")),
            Some(("Enter", if reader.is_some() && open.is_none() { "next" } else { "done" })),
            help,
            only(
                app.stepper().is_some_and(|s| s.editor.inputs(&s.trace).nth(1).is_some()),
                ("Tab", "other point"),
            ),
            only(
                spatial && app.stepper().is_some_and(|s| s.chosen_point().is_some()),
                ("PgUp/Dn", "depth"),
            ),
            Some(("u", "undo")),
            Some(("0-9", "type")),
            Some(("/", "finer")),
            Some(("m", "map")),
            Some(("s", "save")),
        ],
        Mode::Prompt => return vec![("Enter", "accept"), ("Esc", "cancel")],
        Mode::Overlay | Mode::Confirm => {
            return vec![("↑↓", "scroll"), ("Esc", "close"), ("q", "quit")];
        }
    };
    let pane = pane.filter(|_| app.stepper().is_some_and(|stepper| !stepper.is_editing()));
    pane.into_iter()
        .chain(hints.into_iter().flatten())
        .chain([("?", "help"), ("q", "quit")])
        .collect()
}
