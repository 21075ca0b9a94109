//! `--plain` for `learn` and `practice`: pages are printed as lines, and answers are typed.

use std::{
    io::{self, BufRead, IsTerminal, Read, Write},
    rc::Rc,
};

use super::{Failure, text, warn};
use crate::{
    lesson::{
        Attempt, Goal, Lesson, Origin, Page, Shows, Task, Verdict, course::ProgressKey,
        practice::Practice, progress::Progress, prose::plain_lines,
    },
    picture::Glyphs,
    run::Trace,
    source::{problem::Problem, text::inert_line},
    translation::notation,
    tui,
};

const KEYS: &str =
    english!("(An empty line goes on or shows the answer, ? gives a hint, q quits.)");

/// A longer line of input is read as several.
const LINE_BYTES: u64 = 4096;

struct Dialogue<'a> {
    out: &'a mut dyn Write,
    glyphs: Glyphs,
    /// The input has ended: the rest is printed without a pause, and no progress is made.
    input_ended: bool,
    quit: bool,
}

/// Goes through the lessons in order, from the page at place `start` if one is given. Each comes
/// with its key in the saved progress.
pub fn learn(
    lessons: &[(Origin, ProgressKey)],
    start: Option<usize>,
    mut progress: Progress,
    glyphs: Glyphs,

    out: &mut dyn Write,
) -> Result<(), Failure> {
    let mut dialogue = Dialogue::new(out, glyphs);
    for (origin, key) in lessons {
        let (lesson, warnings) = origin.load()?;
        let lesson = Rc::new(progress.seeded(lesson));
        let _entered = lesson.language.enter();
        warn(tui::with_overflow_warnings(&lesson, warnings));
        dialogue.print([lesson.heading.title.clone(), tr!(KEYS).into()])?;
        // Piped answers are meant for the pages from the first on.
        let bookmark = progress.bookmark(key).filter(|_| io::stdin().is_terminal());
        let first = start.or(bookmark.map(|bookmark| bookmark.resume(&lesson))).unwrap_or(0);
        for index in first..lesson.pages.len() {
            let (number, count) = (index + 1, lesson.pages.len());
            dialogue.print([String::new(), tr!("Page {number} of {count}", number, count)])?;
            let attempt = dialogue.page(&lesson, index, first)?;
            let left_at_once = dialogue.quit && index == first && attempt == Attempt::default();
            if !dialogue.input_ended && !left_at_once {
                progress.record_attempt(key, &lesson, index, &Attempt::default(), &attempt);
            }
            warn(progress.take_warnings());
            if dialogue.quit {
                return Ok(());
            }
        }
        dialogue.print_prose(&format!(
            "{} {}",
            tr!("End of the lesson."),
            lesson.next_steps().unwrap_or_default()
        ))?;
        if let Some(reading) = lesson.further_reading() {
            dialogue.print_prose(&reading)?;
        }
        dialogue.print([String::new()])?;
    }
    Ok(())
}

/// Poses problems until the input ends or asks to quit.
pub fn practise(
    mut practice: Practice,
    mut progress: Progress,
    glyphs: Glyphs,

    out: &mut dyn Write,
) -> Result<(), Failure> {
    let mut dialogue = Dialogue::new(out, glyphs);
    for number in 1.. {
        let lesson = practice.next(&progress);
        let _entered = lesson.language.enter();
        dialogue.print((number == 1).then(|| tr!(KEYS).into()))?;
        let title = tr!("Problem {number}: {title}", number, title = lesson.heading.title);
        dialogue.print([String::new(), title])?;
        let attempt = dialogue.page(&lesson, 0, 0)?;
        practice.note(&attempt, &mut progress);
        if dialogue.input_ended || dialogue.quit {
            dialogue.print([String::new(), format!("{}.", practice.score())])?;
            break;
        }
        practice.finish(&attempt, &mut progress);
        warn(progress.take_warnings());
    }
    Ok(())
}

impl<'a> Dialogue<'a> {
    fn new(out: &'a mut dyn Write, glyphs: Glyphs) -> Self {
        Self { out, glyphs, input_ended: false, quit: false }
    }

    fn print(&mut self, lines: impl IntoIterator<Item = String>) -> io::Result<()> {
        lines.into_iter().try_for_each(|line| writeln!(self.out, "{}", self.glyphs.spell(&line)))
    }

    fn print_prose(&mut self, markdown: &str) -> io::Result<()> {
        self.print(plain_lines(markdown, text::WIDTH))
    }

    /// The next line, unless it is empty, or there is none, or it asks to quit.
    fn read_line(&mut self) -> io::Result<Option<String>> {
        self.out.flush()?;
        let mut line = Vec::new();
        if !self.input_ended {
            let read = io::stdin().lock().take(LINE_BYTES).read_until(b'\n', &mut line);
            self.input_ended = read.unwrap_or(0) == 0;
        }
        let line = inert_line(String::from_utf8_lossy(&line).trim_start_matches('\u{feff}').trim());
        self.quit = ["q", "quit"].contains(&line.as_str());
        Ok(Some(line).filter(|line| !line.is_empty() && !self.quit))
    }

    /// Prints a page and takes its answers. The scene is described only where it is new: on the page
    /// `first`, at which the reading began, and wherever it changes.
    fn page(&mut self, lesson: &Lesson, index: usize, first: usize) -> io::Result<Attempt> {
        let page = &lesson.pages[index];
        let is_new = index == first || !Rc::ptr_eq(&page.trace, &lesson.pages[index - 1].trace);
        if is_new && page.has_scene {
            let describe = if page.shares_scene_language() {
                text::scene_in_words
            } else {
                text::scene_inputs
            };
            self.print(describe(&page.trace))?;
        }
        self.figure(page, &page.trace, true)?;
        self.print_prose(&page.text(&page.trace))?;
        match &page.task {
            Some(task) => self.task(page, task),
            None if index + 1 == lesson.pages.len() => Ok(Attempt::default()),
            None => self.read_line().map(|_| Attempt::default()),
        }
    }

    /// Prints what the screen would show beside the text. While the question is `open`, its answer is
    /// left out.
    fn figure(&mut self, page: &Page, trace: &Rc<Trace>, open: bool) -> io::Result<()> {
        let (stage, mut lines) = (page.stage(trace, open), Vec::new());
        lines.extend(stage.at.and_then(|at| text::heading(trace, at)));
        // If the formula is shown without its numbers, the learner needs the values of earlier steps.
        if open && page.shows != Shows::Worked && !stage.earlier.is_empty() {
            lines.push(text::values(&stage.earlier));
        }
        if stage.has_working {
            lines.extend(text::working(&stage.step));
        }
        let chosen = page.chosen.as_deref().unwrap_or_default();
        lines.extend(stage.exhibit(page.show, page.view, chosen).findings);
        self.print(lines.into_iter().map(|line| format!("    {line}")))
    }

    fn print_task(&mut self, page: &Page, task: &Task) -> io::Result<()> {
        match task {
            Task::Question(question) => {
                let blank = if question.choices().is_empty() { "?" } else { "" };
                self.print_prose(&format!("{} {blank}", question.prompt))?;
                let choices = (1..)
                    .zip(question.choices())
                    .map(|(number, choice)| format!("{number}. {}", choice.text));
                self.print_prose(&choices.collect::<Vec<_>>().join("\n"))
            }
            Task::Goal(goal) => {
                let name = &goal.movable[0];
                let now = page.trace.scene.inputs.handle(name).map(|it| notation(it.to_ron()));
                let example = format!("{name} = {}", now.unwrap_or_default());
                let names = goal.movable.join(", ");
                self.print_prose(&tr!(
                    "You can move {names}. Type a new place, as in: {example}",
                    names,
                    example
                ))
            }
        }
    }

    /// Takes answers until one is right, or the learner asks to be shown or to quit.
    fn task(&mut self, page: &Page, task: &Task) -> io::Result<Attempt> {
        self.print_task(page, task)?;
        let (mut attempt, mut trace) = (Attempt::default(), Rc::clone(&page.trace));
        while attempt.is_open() {
            match (self.read_line()?, task) {
                (None, _) if self.quit => return Ok(attempt),
                (None, _) => attempt.verdict = Some(Verdict::Shown),
                (Some(line), _) if ["?", "hint"].contains(&line.as_str()) => attempt.help(page),
                (Some(line), Task::Question(question)) => attempt.answer(question, &line),
                (Some(line), Task::Goal(goal)) => match make_move(goal, &trace, &line) {
                    Ok(moved) => {
                        attempt.try_goal(page, goal, &moved);
                        trace = Rc::new(moved);
                    }
                    Err(Problem { message, help, .. }) => {
                        attempt.record(Verdict::Unread(format!("{message}: {help}.")))
                    }
                },
            }
            if let (Some(Verdict::Shown), Task::Goal(goal)) = (&attempt.verdict, task) {
                trace = goal.solved(&page.trace).map_or(trace, Rc::new);
            }
            self.print_prose(&attempt.feedback(page, &trace))?;
        }
        self.figure(page, &trace, false).map(|()| attempt)
    }
}

/// Makes a move such as `p4 = 5, 3` in the trace. Without a name, the goal's first movable input is
/// moved.
fn make_move(goal: &Goal, trace: &Trace, line: &str) -> Result<Trace, Problem> {
    let is_movable = |name: &str| goal.movable.iter().any(|movable| movable == name);
    let (name, value) = trace.scene.inputs.parse_move(line, &goal.movable[0], is_movable)?;
    trace.with(name, value)
}
