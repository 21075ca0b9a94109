//! `geostep learn`, and `geostep` alone: opens a lesson or the menu of a course.

use std::{
    io::Write,
    path::{Path, PathBuf},
};

use super::{Failure, list, open, plain, warn};
use crate::{
    lesson::{
        Course, Origin,
        index::{Index, Item},
        progress::Progress,
    },
    picture::Glyphs,
    source::{problem::Problem, text::brief},
    tui::App,
};

const WITHOUT_A_TERMINAL: &str = "`geostep learn LESSON --plain` and `geostep trace SCENE` need none; `geostep list` has the names";

/// How many of the nearest matches an unknown name is answered with.
const MOST_OFFERED: usize = 5;

#[derive(clap::Args, Default)]
#[command(
    after_help = "Examples:\n  geostep learn segments\n  geostep learn 8\n  geostep learn dot product\n  geostep learn my-course/\n  geostep learn mine.ron --watch"
)]
pub struct Args {
    /// A built-in lesson's name or number, a term, a lesson file, or a folder of them [default: the built-in course]
    lesson: Option<PathBuf>,
    /// The term's other words; or after a folder, one of its lessons or terms
    words: Vec<String>,
    /// Plain lines and typed answers, for pipes and screen readers
    #[arg(long)]
    plain: bool,
    /// Any text, such as your name: the pages that vary get numbers of their own. It is remembered for the course
    #[arg(long, value_name = "TEXT")]
    seed: Option<String>,
    /// Forget the course's seed, and go back to the author's numbers
    #[arg(long, conflicts_with_all = ["seed", "watch"])]
    no_seed: bool,
    /// Reload the lesson whenever one of its files is saved
    #[arg(long, conflicts_with = "plain", requires = "lesson")]
    watch: bool,
    /// Open the lesson at this page, counted from 1. Not with --plain
    #[arg(long, conflicts_with = "plain", requires = "lesson")]
    page: Option<usize>,
}

pub fn run(args: &Args, glyphs: Glyphs, out: &mut dyn Write) -> Result<(), Failure> {
    let name = args.lesson.as_deref();
    let single = name.map(|name| find(name, &args.words)).transpose()?.flatten();
    if single.is_none() && args.page.is_some() {
        return Err(Problem::new("--page is for one lesson", "name a file in the folder").into());
    }
    let app = match single {
        Some((origin, start)) => {
            let progress = args.progress(&origin.key().0, |it| it.follow_lesson(&origin));
            if args.plain {
                let lessons = [(origin.clone(), origin.key())];
                return plain::learn(&lessons, start, progress, glyphs, out);
            }
            let (app, warnings) = App::in_lesson(origin, progress, args.watch, glyphs)?;
            warn(warnings);
            match args.page.or(start.map(|page| page + 1)) {
                Some(page) => app.on_page(page)?,
                None => app,
            }
        }
        None => {
            let course = Course::in_folder_or_built_in(name)?;
            let progress = args.progress(&course.key(), |it| it.follow_course(&course));
            if args.plain {
                return plain::learn(&course.keyed(), None, progress, glyphs, out);
            }
            App::at_menu(course, progress, args.watch, glyphs).with_welcome()
        }
    };
    open(app, WITHOUT_A_TERMINAL)
}

/// The lesson that is named, or the lesson and the page that teach a term. `None` for a folder
/// alone, which is a course.
fn find(name: &Path, words: &[String]) -> Result<Option<(Origin, Option<usize>)>, Problem> {
    let rest = words.join(" ");
    let whole = format!("{} {rest}", name.display());
    let (folder, typed) = match Origin::find(name) {
        Ok(Origin::File(path)) if path.is_dir() && words.is_empty() => return Ok(None),
        Ok(Origin::File(path)) if path.is_dir() => (Some(name), rest.trim()),
        Ok(origin) if words.is_empty() => return Ok(Some((origin, None))),
        _ => (None, whole.trim()),
    };
    let index = Index::of(&Course::in_folder_or_built_in(folder)?);
    let lesson = |at: usize| index.lessons[at].0.clone();
    if let Some(at) = index.lessons.iter().position(|(origin, _)| origin.id() == typed) {
        return Ok(Some((lesson(at), None)));
    }
    let (message, items) = match index.named(typed)[..] {
        [item] => return Ok(item.place.lesson().map(|at| (lesson(at), item.place.page()))),
        [] => {
            let message = format!("there is no lesson, term or file called `{}`", brief(typed));
            let found = index.search(typed, None).into_iter();
            (message, found.map(|(_, item)| item).take(MOST_OFFERED).collect())
        }
        ref items => (format!("`{}` fits {} places", brief(typed), items.len()), items.to_vec()),
    };
    let offer = |item: &Item| {
        format!("\n  {:45} {}", list::command(&index, &item.place), list::headline(&index, item))
    };
    let help = match items.is_empty() {
        true => "`geostep list` shows the lessons, and `geostep list WORDS` searches them".into(),
        false => format!(
            "did you mean one of these?{}",
            items.into_iter().map(offer).collect::<String>()
        ),
    };
    Err(Problem::new(message, help))
}

impl Args {
    /// The learner's progress in a course, which keeps the seed that is given. `follow` finds that
    /// progress again if the course has moved. An author who watches a draft changes none of it,
    /// and sees a seed's numbers only by asking.
    fn progress(&self, course: &str, follow: impl Fn(&mut Progress)) -> Progress {
        let mut progress = Progress::open().with_seed(self.seed.clone());
        if !self.watch {
            follow(&mut progress);
            if self.seed.is_some() || self.no_seed {
                progress.remember_seed(course);
            }
            progress.recall_seed(course);
        }
        progress
    }
}
