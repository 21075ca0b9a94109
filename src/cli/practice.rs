//! `geostep practice`.

use std::{
    io::{self, Write},
    path::PathBuf,
};

use super::{Failure, learn, plain, warn};
use crate::{
    figure::Glyphs,
    lesson::{Course, Origin, practice, progress::Progress},
    tui::{self, App},
};

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  geostep practice\n  geostep practice segments face --seed ann"
)]
pub struct Practice {
    /// Built-in names, lesson files or folders of them [default: the lessons that you have taken]
    lessons: Vec<PathBuf>,
    /// Plain lines and typed answers, for pipes and screen readers
    #[arg(long)]
    plain: bool,
    /// Any text: the same one gives the same numbers [default: new ones each time]
    #[arg(long, value_name = "TEXT")]
    seed: Option<String>,
}

pub fn practice(asked: &Practice, glyphs: Glyphs, out: &mut dyn Write) -> Result<(), Failure> {
    let mut progress = Progress::open().with_seed(asked.seed.clone());
    warn(progress.take_warnings());
    let mut lessons = Vec::new();
    for name in &asked.lessons {
        match Origin::find(name)? {
            Origin::File(folder) if folder.is_dir() => {
                lessons.extend(learn::course(Some(&folder))?.keyed())
            }
            origin => lessons.push((origin.clone(), origin.key())),
        }
    }
    let practice = match lessons.is_empty() {
        true => practice::Practice::of_course(&Course::built_in(), &progress)?,
        false => practice::Practice::of_lessons(&lessons, &progress)?,
    };
    if asked.plain {
        return plain::practise(practice, progress, glyphs, &mut io::stdin().lock(), out);
    }
    tui::check_terminal("`geostep practice --plain` needs none")?;
    warn(tui::run(App::practising(practice, progress, glyphs))?);
    Ok(())
}
