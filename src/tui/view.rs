//! State → screen. Nothing here changes anything.

use ratatui::{
    buffer::Buffer,
    layout::{
        Constraint::{Fill, Length},
        Layout, Rect,
    },
    text::Line,
};
use unicode_width::UnicodeWidthStr;

use super::{
    app::{App, Overlay},
    images::Image,
    layout::{self, Areas, Wishes},
    panes::{
        self, Pen, bars, canvas, code, grids, help, listing, picture, prose, table, values, working,
    },
    stepper::Stepper,
};
use crate::{
    explain::{Body, Exhibit, Show, Value},
    figure::{Camera, Figure, Glyphs},
    input::text::capitalised,
};

/// The least rows for the text of a task and of a step, so that the picture seldom changes size.
const TASK_ROWS: u16 = 7;
const STEP_ROWS: u16 = 4;

/// Returns the pictures that are drawn in pixels, which go under the buffer's text.
pub fn draw(app: &App, buffer: &mut Buffer) -> Vec<Image> {
    let mut pen = Pen { buffer, theme: app.theme, images: Vec::new() };
    let areas = areas(app);
    match (app.stepper(), &app.game, &app.menu) {
        (Some(stepper), ..) => {
            let scroll = if app.overlay.is_none() { app.scroll } else { 0 };
            scene(&mut pen, app, stepper, areas, scroll);
            pen.scrolled(areas.prose, prose::lines(app), scroll);
            bars::header(&mut pen, app, stepper, areas.header);
        }
        (None, Some(game), _) => panes::game::draw(&mut pen, game, app.screen),
        (None, None, Some(menu)) => panes::menu::draw(&mut pen, menu, &app.progress, app.screen),
        (None, None, None) => {
            app.playback.iter().for_each(|it| panes::playback::draw(&mut pen, it, app.screen))
        }
    }
    if let Some((title, lines)) = overlay(app) {
        let inside = pen.cover(overlay_area(app, lines.len()), title);
        pen.scrolled(inside, lines, app.scroll);
    }
    bars::footer(&mut pen, app, areas.footer);
    let images = pen.images;

    // Text is spelt before it is laid out. This catches borders, and whatever else is left.
    for cell in buffer
        .content
        .iter_mut()
        .filter(|cell| app.theme.glyphs == Glyphs::Ascii && !cell.symbol().is_ascii())
    {
        cell.set_char(cell.symbol().chars().next().map_or(' ', Glyphs::plain));
    }
    images
}

pub fn areas(app: &App) -> Areas {
    let Some(stepper) = app.stepper() else {
        return Areas::new(app.screen, Wishes::default(), app.pane);
    };
    if app.filled {
        return Areas::filled(app.screen);
    }
    let (step, page) = (&stepper.stage.step, app.lesson().map(|reader| reader.page()));
    let rows = u16::try_from(prose::lines(app).len()).unwrap_or(u16::MAX);
    // A page with a task keeps room for its hints and its answer, so that they move nothing.
    let least = match page {
        Some(page) if page.task.is_some() => TASK_ROWS,
        Some(_) => rows.saturating_add(1),
        None => STEP_ROWS,
    };
    let plot = step.plot.is_some() && stepper.show() != Show::Plot;
    let second =
        step.overview.is_some() && !stepper.lens.shows_overview() || plot || step.locator.is_some();
    let wishes = Wishes { prose_rows: rows.max(least), numbers: None, second };
    let usual = Areas::new(app.screen, wishes, app.pane);

    // Only numbers that stay as they are can give up the room that they do not need.
    let is_steady = page.is_some_and(|page| {
        page.goal().is_none()
            && app.language.is_none()
            && (page.task.is_none() && !stepper.is_animated() || !stepper.stage.has_working)
    });
    let numbers = is_steady.then(|| numbers_width(app, stepper, usual.numbers));
    Areas::new(app.screen, Wishes { numbers, ..wishes }, app.pane)
}

/// The columns in which the working and the values look as they do in the `usual` pane.
fn numbers_width(app: &App, stepper: &Stepper, usual: Rect) -> u16 {
    let (stage, listed) = (&stepper.stage, values::listed(stepper));
    let has_listing = layout::is_wide(app.screen) && !stage.step.listing.is_empty();
    if has_listing || listed.iter().any(|(value, _)| value.on_ruler) {
        return usual.width;
    }
    let widest = |part: fn(&Value) -> &str| listed.iter().map(|(it, _)| part(it).width()).max();
    let values = widest(|it| it.symbol).unwrap_or(0) + 2 + widest(|it| &it.shown).unwrap_or(0);
    let lines = working::lines(app.theme, stage, usual);
    let title = stage.step.title.width() + 1;
    // The numbers of an animation grow by two decimals, here and there.
    let slack = if stepper.is_animated() { 6 } else { 0 };
    let content = lines.iter().map(Line::width).chain([values, title]).max().unwrap_or(0);
    u16::try_from(content + slack + 4).unwrap_or(u16::MAX)
}

/// How far there is to scroll.
pub fn hidden_rows(app: &App) -> u16 {
    let areas = areas(app);
    let hidden =
        |lines: usize, height: u16| u16::try_from(lines).unwrap_or(u16::MAX).saturating_sub(height);
    match (overlay(app), app.stepper()) {
        (Some((_, lines)), _) => {
            hidden(lines.len(), overlay_area(app, lines.len()).height.saturating_sub(2))
        }
        (None, Some(stepper)) => {
            let working = working::lines(app.theme, &stepper.stage, areas.numbers).len();
            let working = if areas.numbers.is_empty() {
                0
            } else {
                hidden(working + 2, areas.numbers.height)
            };
            hidden(prose::lines(app).len(), areas.prose.height).max(working)
        }
        (None, None) => 0,
    }
}

fn overlay(app: &App) -> Option<(&'static str, Vec<Line<'static>>)> {
    let width = app.screen.width.saturating_sub(4);
    match app.overlay.as_ref()? {
        Overlay::Help => Some(("Keys", help::lines(app, width))),
        Overlay::Problems(problems) => {
            let title = if app.game.is_some() {
                "The stroke was not played"
            } else {
                "This file has an error"
            };
            Some((title, help::problems(app.theme, problems, width)))
        }
        Overlay::Confirm(..) => None,
    }
}

/// Under the header. An error leaves as much of the last good page in sight as it can.
fn overlay_area(app: &App, lines: usize) -> Rect {
    let [_, body, _] = Layout::vertical([Length(1), Fill(1), Length(1)]).areas(app.screen);
    let needed = if matches!(app.overlay, Some(Overlay::Help)) { usize::MAX } else { lines + 2 };
    Rect { height: body.height.min(u16::try_from(needed).unwrap_or(u16::MAX)), ..body }
}

/// Without a `name` it has that of its view.
fn second_picture(pen: &mut Pen<'_>, stepper: &Stepper, name: &str, figure: &Figure, place: Rect) {
    let canvas = pen.frame(place, if name.is_empty() { figure.view.name } else { name });
    let mut figure = figure.clone();
    if stepper.stage.step.locator.as_ref().is_none_or(|it| it.view != figure.view) {
        stepper.add_motion(&mut figure);
    }
    canvas::draw(pen, &figure, Camera::fit(&figure, canvas.width, canvas.height), canvas);
}

fn scene(pen: &mut Pen<'_>, app: &App, stepper: &Stepper, areas: Areas, scroll: u16) {
    let (step, Exhibit { title, body, .. }) = (&stepper.stage.step, stepper.exhibit());
    let part = stepper.stage.at.unwrap_or_default().part;
    match &body {
        Body::Table(rows) => return table::draw(pen, &title, rows, part, areas.body),
        Body::Grids(fields) => return grids::draw(pen, fields, areas.body),
        Body::Figure(figure) => picture::main(pen, stepper, &title, figure, areas.picture),
        Body::Map(figure) => picture::over_map(pen, stepper, &title, figure, areas.picture),
    }

    let overview = step.overview.as_ref().filter(|_| !stepper.lens.shows_overview());
    let plot = step.plot.as_ref().filter(|_| stepper.show() != Show::Plot);
    let others: Vec<_> =
        [(app.word("overview"), overview), ("", plot), ("", step.locator.as_ref())]
            .into_iter()
            .filter_map(|(name, f)| Some((name, f?)))
            .collect();
    let places = Layout::vertical(others.iter().map(|_| Fill(1))).split(areas.beside);
    for ((name, figure), &place) in others.into_iter().zip(places.iter()) {
        second_picture(pen, stepper, name, figure, place);
    }

    // The working gets what it needs, the listing what is spare, and the values the rest.
    let lines = working::lines(pen.theme, &stepper.stage, areas.numbers);
    let (height, needed) =
        (areas.numbers.height, u16::try_from(lines.len() + 2).unwrap_or(u16::MAX));
    let spare = usize::from(height.saturating_sub(needed.max(10) + 7)).max(8);
    let listed =
        u16::try_from(step.listing.len().min(listing::MOST_ROWS).min(spare) + 2).unwrap_or(0);
    // The listing holds every formula, and one of them may be what is being asked for.
    let wanted = layout::is_wide(app.screen) && !stepper.stage.veiled;
    let listed =
        if wanted && listed > 2 && height >= needed.max(10) + 5 + listed { listed } else { 0 };
    let usual = (height - listed) / 2;
    if let Some(language) = app.language.filter(|_| !stepper.stage.veiled) {
        let code = code::lines(pen.theme, &stepper.stage, language, areas.numbers.width);
        let rows = u16::try_from(code.len() + 2).unwrap_or(u16::MAX).min(height.saturating_sub(5));
        let [worked, below] = Layout::vertical([Fill(1), Length(rows)]).areas(areas.numbers);
        let inside = pen.frame(worked, &step.title);
        pen.scrolled(Pen::padded(inside), lines, scroll);
        let inside = pen.frame(below, language.title());
        return pen.scrolled(Pen::padded(inside), code, 0);
    }
    let known = values::listed(stepper);
    let alone = known.is_empty() || needed.max(usual).saturating_add(3) > height;
    let worked = if alone { height - listed } else { needed.max(usual) };
    let [worked, below, listed] =
        Layout::vertical([Length(worked), Fill(1), Length(listed)]).areas(areas.numbers);
    let inside = pen.frame(worked, &step.title);
    pen.scrolled(Pen::padded(inside), lines, scroll);
    // Values that are all in the working above can make way for a picture that has no other place.
    match step.locator.as_ref().filter(|_| areas.beside.is_empty() && stepper.yours.is_empty()) {
        Some(locator) if stepper.stage.earlier.is_empty() => {
            second_picture(pen, stepper, "", locator, below)
        }
        _ => values::draw(pen, stepper, known, &capitalised(app.word("values")), below),
    }
    listing::draw(pen, &stepper.stage, &capitalised(app.word("the algorithm")), listed);
}
