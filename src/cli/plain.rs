//! `geostep learn --plain`: a lesson as appended lines, with typed answers.

use std::{
    io::{self, BufRead, IsTerminal, Read, Write},
    rc::Rc,
};

use super::{Failure, warn, words};
use crate::{
    figure::Glyphs,
    input::{Quantity, problem::Problem, text::inert_line},
    lesson::{
        Attempt, Goal, Language, Lesson, Origin, Page, Shows, Task, Verdict, practice::Practice,
        progress::Progress, prose::plain_lines,
    },
    scene::Trace,
    tui,
};

struct Talk<'a> {
    input: &'a mut dyn BufRead,
    out: &'a mut dyn Write,
    glyphs: Glyphs,
    /// The input has ended: the rest is printed without a pause, and no progress is made.
    alone: bool,
    quit: bool,
}

/// Each lesson comes with its name in saved progress.
pub fn read_out(
    lessons: &[(Origin, (String, String))],
    seed: Option<&str>,
    glyphs: Glyphs,
    input: &mut dyn BufRead,
    out: &mut dyn Write,
) -> Result<(), Failure> {
    let mut talk = Talk { input, out, glyphs, alone: false, quit: false };
    let mut progress = Progress::open().with_seed(seed.map(String::from));
    for (origin, key) in lessons {
        let (lesson, warnings) = origin.load()?;
        let lesson = Rc::new(progress.seeded(lesson));
        warn(tui::reviewed(&lesson, warnings));
        talk.lines([lesson.heading.title.clone(), lesson.language.phrase("plain_keys", &[])])?;
        // Piped answers are meant for the pages from the first on.
        let bookmark = progress.bookmark(key).filter(|_| io::stdin().is_terminal());
        let first = bookmark.map_or(0, |bookmark| bookmark.resume(&lesson));
        for index in first..lesson.pages.len() {
            let (page, count) = ((index + 1).to_string(), lesson.pages.len().to_string());
            talk.lines([String::new(), lesson.language.phrase("plain_page", &[&page, &count])])?;
            let attempt = talk.page(&lesson, index, index == first)?;
            let left_at_once = talk.quit && index == first && attempt == Attempt::default();
            if !talk.alone && !left_at_once {
                progress.work(key, &lesson, index, [&Attempt::default(), &attempt]);
            }
            warn(progress.take_warnings());
            if talk.quit {
                return Ok(());
            }
        }
        talk.say(&format!(
            "{} {}",
            lesson.language.phrase("plain_end", &[]),
            lesson.farewell().unwrap_or_default()
        ))?;
        talk.lines([String::new()])?;
    }
    Ok(())
}

/// Poses problems until the input ends or asks to quit.
pub fn practise(
    mut practice: Practice,
    mut progress: Progress,
    glyphs: Glyphs,
    input: &mut dyn BufRead,
    out: &mut dyn Write,
) -> Result<(), Failure> {
    let mut talk = Talk { input, out, glyphs, alone: false, quit: false };
    talk.lines([Language::default().phrase("plain_keys", &[])])?;
    for number in 1.. {
        let lesson = practice.next(&progress);
        talk.lines([String::new(), format!("Problem {number}: {}", lesson.heading.title)])?;
        let attempt = talk.page(&lesson, 0, true)?;
        if talk.alone || talk.quit {
            break;
        }
        practice.finish(&attempt, &mut progress);
        warn(progress.take_warnings());
    }
    Ok(talk.lines([String::new(), format!("{}.", practice.score())])?)
}

impl Talk<'_> {
    fn lines(&mut self, lines: impl IntoIterator<Item = String>) -> io::Result<()> {
        lines.into_iter().try_for_each(|line| writeln!(self.out, "{}", self.glyphs.spell(&line)))
    }

    fn say(&mut self, markdown: &str) -> io::Result<()> {
        self.lines(plain_lines(markdown, words::WIDTH))
    }

    /// The next line, unless it is empty, or there is none, or it asks to quit.
    fn listen(&mut self) -> io::Result<Option<String>> {
        self.out.flush()?;
        let mut line = Vec::new();
        self.alone = self.alone
            || (&mut self.input).take(4096).read_until(b'\n', &mut line).unwrap_or(0) == 0;
        let line = inert_line(String::from_utf8_lossy(&line).trim_start_matches('\u{feff}').trim());
        self.quit = ["q", "quit"].contains(&line.as_str());
        Ok(Some(line).filter(|line| !line.is_empty() && !self.quit))
    }

    fn page(&mut self, lesson: &Lesson, index: usize, first: bool) -> io::Result<Attempt> {
        let page = &lesson.pages[index];
        if first || !Rc::ptr_eq(&page.trace, &lesson.pages[index - 1].trace) {
            self.lines(words::scene(&page.trace, page.speaks_as_the_scene()))?;
        }
        self.figure(page, &page.trace, true)?;
        self.say(&page.text(&page.trace))?;
        match &page.task {
            Some(task) => self.task(page, task),
            None if index + 1 == lesson.pages.len() => Ok(Attempt::default()),
            None => self.listen().map(|_| Attempt::default()),
        }
    }

    /// What the screen would show beside the text.
    fn figure(&mut self, page: &Page, trace: &Rc<Trace>, open: bool) -> io::Result<()> {
        let (stage, mut lines) = (page.stage(trace, open), Vec::new());
        lines.extend(stage.at.and_then(|at| words::heading(trace, at, &page.language)));
        // With the numbers not put in, those of earlier steps are needed.
        if open && page.shows != Shows::Worked && !stage.earlier.is_empty() {
            lines.push(words::values(&stage.earlier));
        }
        if stage.has_working {
            lines.extend(words::working(&stage.step));
        }
        lines.extend(
            stage
                .exhibit(page.show, page.view, page.chosen.as_deref().unwrap_or_default())
                .findings,
        );
        self.lines(lines.into_iter().map(|line| format!("    {line}")))
    }

    fn task(&mut self, page: &Page, task: &Task) -> io::Result<Attempt> {
        match task {
            Task::Question(question) => {
                self.say(&format!(
                    "{} {}",
                    question.prompt,
                    if question.choices().is_empty() { "?" } else { "" }
                ))?;
                let choices = (1..)
                    .zip(question.choices())
                    .map(|(number, choice)| format!("{number}. {}", choice.text));
                self.say(&choices.collect::<Vec<_>>().join("\n"))?;
            }
            Task::Goal(goal) => {
                let (name, value) =
                    (&goal.movable[0], page.trace.scene.inputs.get(&goal.movable[0]));
                let now = value.map(Quantity::to_ron).unwrap_or_default();
                self.say(&page.language.phrase(
                    "plain_move",
                    &[&goal.movable.join(", "), &format!("{name} = {now}")],
                ))?;
            }
        }
        let (mut attempt, mut trace) = (Attempt::default(), Rc::clone(&page.trace));
        while attempt.is_open() {
            match (self.listen()?, task) {
                (None, _) if self.quit => return Ok(attempt),
                (None, _) => attempt.verdict = Some(Verdict::Shown),
                (Some(line), _) if ["?", "hint"].contains(&line.as_str()) => attempt.help(page),
                (Some(line), Task::Question(question)) => attempt.answer(question, &line),
                (Some(line), Task::Goal(goal)) => {
                    attempt.judged(match moved(goal, &trace, &line) {
                        Ok(moved) => {
                            trace = Rc::new(moved);
                            let not_yet = Verdict::Wrong(
                                page.language.phrase("not_yet", &[&goal.state(page, &trace)]),
                            );
                            if goal.is_met(page, &trace) { Verdict::Right } else { not_yet }
                        }
                        Err(problem) => {
                            Verdict::Unread(format!("{}: {}.", problem.message, problem.help))
                        }
                    });
                }
            }
            if let (Some(Verdict::Shown), Task::Goal(goal)) = (&attempt.verdict, task) {
                trace = goal.solved(&page.trace).map_or(trace, Rc::new);
            }
            self.say(&attempt.feedback(page, &trace))?;
        }
        self.figure(page, &trace, false).map(|()| attempt)
    }
}

/// Reads `p4 = 5, 3`. Where only one thing can be moved, its name may be left out.
fn moved(goal: &Goal, trace: &Trace, line: &str) -> Result<Trace, Problem> {
    let movable = |name: &str| goal.movable.iter().any(|movable| movable == name);
    let (name, value) = trace.scene.inputs.parse_move(line, &goal.movable[0], movable)?;
    trace.with(name, value)
}
