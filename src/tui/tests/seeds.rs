//! The course and its practice under several seeds, played with the answers of [`answers`].

use super::{
    answers::{self, Answer, Problem},
    course, *,
};
use crate::{
    lesson::{Course, Question, Task, Verdict, practice::Practice},
    tui::menu::{Menu, Row},
};

const SEEDS: [&str; 3] = ["ann", "Björn", "7"];

/// How the pages under one seed were solved.
#[derive(Debug, Default)]
struct Tally {
    independent: usize,
    authored_choices: usize,
    goals: usize,
}

/// Solves pages with the keys. It goes on after a fault, so that one run reports them all.
struct Player {
    course: Course,
    tally: Tally,
    faults: Vec<String>,
}

impl Player {
    fn new() -> Self {
        Self { course: Course::built_in(), tally: Tally::default(), faults: Vec::new() }
    }

    /// Solves the page that is open, and turns to the next.
    fn solve(&mut self, app: &mut App) {
        let page = Rc::clone(app.lesson().unwrap().page());
        match &page.task {
            Some(Task::Question(question)) => match Problem::new(&page, question) {
                Some(problem) => self.answer(app, question, &problem),
                None => {
                    course::answer(app, question);
                    self.tally.authored_choices += 1;
                }
            },
            Some(Task::Goal(goal)) => {
                course::predict(app, goal);
                self.tally.goals += 1;
            }
            None => {}
        }
        assert!(page.task.is_none() || is_right(app), "{}:\n{}", self.place(app), app.text());
        app.press("Enter");
    }

    /// Solves each of the course's drills, which no lesson leads to.
    fn solve_drills(&mut self, app: &mut App, seed: &str) {
        for (origin, _) in self.course.lessons.clone() {
            let mut lesson = origin.load().unwrap().0.with_drills();
            for index in 0..lesson.pages.len() {
                if lesson.pages[index].key.is_drill {
                    lesson.pages[index] = lesson.variant(index, seed);
                    app.open(&Rc::new(lesson.clone()), index);
                    self.solve(app);
                }
            }
        }
    }

    fn answer(&mut self, app: &mut App, question: &Question, problem: &Problem) {
        let answer = answers::work_out(&self.origin(app).id(), problem);
        app.press(&answer.and_then(|answer| keys(answer, question)).unwrap_or_default());
        if is_right(app) {
            self.tally.independent += 1;
            return;
        }
        let fault = match answer {
            Some(answer) => format!("works out as {answer:?}"),
            None => "has no independent answer: src/tui/tests/answers lacks one, or the page's \
                numbers allow none"
                .to_owned(),
        };
        let (place, asked, own) = (self.place(app), &problem.asked, question.answer());
        self.faults.push(format!("{place}: `{asked}` {fault}. The lesson says {own}."));
        // The lesson's own answer lets the run go on to the later pages.
        app.press(&"Backspace ".repeat(app.lesson().unwrap().typed.len()));
        course::answer(app, question);
    }

    /// Practice shows a page by itself, and keeps only the title of its lesson.
    fn origin(&self, app: &App) -> &Origin {
        let title = &app.lesson().unwrap().lesson.heading.title;
        let mut lessons = self.course.lessons.iter();
        &lessons.find(|(_, heading)| heading.title == *title).unwrap().0
    }

    /// The lesson, the page's number in it, and the seed of the page's numbers.
    fn place(&self, app: &App) -> String {
        let (origin, page) = (self.origin(app), app.lesson().unwrap().page());
        let (lesson, _) = origin.load().unwrap_or_else(|problems| panic!("{problems}"));
        let index = lesson.with_drills().pages.iter().position(|it| it.key == page.key).unwrap();
        let seed = page.seed.as_ref().map(|seed| format!(", seed {seed}")).unwrap_or_default();
        format!("{}, page {}{seed}", origin.id(), index + 1)
    }

    fn finish(self) {
        assert!(self.faults.is_empty(), "\n{}", self.faults.join("\n"));
    }
}

/// `None` for a word that is not among the choices.
fn keys(answer: Answer, question: &Question) -> Option<String> {
    match answer {
        Answer::Typed(quantity) => {
            let numbers: Vec<_> = quantity.numbers().iter().map(|x| format!("{x:.4}")).collect();
            Some(format!("{} Enter", numbers.join(";")))
        }
        Answer::Word(word) => {
            let index = question.choices().iter().position(|choice| choice.text == word)?;
            Some((index + 1).to_string())
        }
    }
}

fn is_right(app: &App) -> bool {
    app.lesson().unwrap().attempt().verdict == Some(Verdict::Right)
}

#[test]
fn the_whole_course_is_done_with_the_keys_under_each_seed() {
    let mut player = Player::new();
    for seed in SEEDS {
        let progress = Progress::unsaved().with_seed(Some(seed.into()));
        let mut app = App::at_menu(Course::built_in(), progress, false, Glyphs::Braille);
        for _ in 0..player.course.lessons.len() {
            let is_hole = |menu: &Menu| matches!(menu.rows[menu.cursor], Row::Hole { .. });
            let is_at_hole = matches!(&app.screens[0], Screen::Menu(menu) if is_hole(menu));
            app.press(if is_at_hole { "Down Enter" } else { "Enter" });
            while let Some(page) = app.lesson().map(Reader::page) {
                assert_eq!(page.seed.is_some(), page.varies(), "{}", page.key.name);
                player.solve(&mut app);
            }
        }
        app.shows(&format!("{0} of {0} lessons done", player.course.lessons.len()));
        player.solve_drills(&mut app, seed);
        let tally = std::mem::take(&mut player.tally);
        println!("{seed}: {tally:?}");
        // This would notice if computed questions were taken for authored choices, and so went
        // unchecked.
        assert!(tally.independent >= 200, "{tally:?}");
    }
    player.finish();
}

#[test]
fn practice_on_all_lessons_is_answered_with_the_keys() {
    let mut player = Player::new();
    // Loading takes most of the time, so the lessons are dealt out among the seeds.
    for (first, seed) in SEEDS.into_iter().enumerate() {
        let lessons: Vec<_> =
            player.course.keyed().into_iter().skip(first).step_by(SEEDS.len()).collect();
        let progress = Progress::unsaved().with_seed(Some(seed.into()));
        let practice = Practice::of_lessons(&lessons, &progress)
            .unwrap_or_else(|problems| panic!("{problems}"));
        let mut app = App::in_practice(practice, progress, Glyphs::Braille);
        for _ in 0..20 {
            player.solve(&mut app);
        }
        println!("{seed}: {:?}", std::mem::take(&mut player.tally));
        if player.faults.is_empty() {
            app.shows("practice: 20 of 20 right at once");
        }
    }
    player.finish();
}
