//! `geostep step`.

use super::{
    Failure,
    args::{At, Run, assigned, assignment},
    warn,
};
use crate::{
    figure::Glyphs,
    input::{Quantity, problem::Problem, watch::Watch},
    tui::{self, App},
};

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  geostep step cube --at edge.root\n  geostep step level.obj --set p0=0,2,0 --set p1=3,-1,0"
)]
pub struct Step {
    #[command(flatten)]
    run: Run,
    #[command(flatten)]
    at: At,
    /// Show a value of your own beside the right one, as in na=0.4 (repeatable)
    #[arg(long, value_name = "NAME=VALUE", value_parser = assignment)]
    yours: Vec<(String, String)>,
    /// Reload the scene whenever one of its files is saved
    #[arg(long)]
    watch: bool,
}

pub fn step(step: &Step, glyphs: Glyphs) -> Result<(), Failure> {
    if step.watch && !step.run.file().0.is_file() {
        return Err(
            Problem::new("only a file can be watched", "name one, or leave out --watch").into()
        );
    }
    let run = step.run.clone();
    let (watch, traced) = match step.watch {
        true => {
            let (watch, traced) = Watch::start(move |files| run.trace_noting(false, files));
            (Some(watch), traced)
        }
        false => (None, run.trace_noting(false, &mut Vec::new())),
    };
    let (trace, warnings) = traced?;
    warn(warnings);
    let at = step.at.position(&trace)?.unwrap_or_default();
    // A program that has gone wrong may well have printed nan, and that is worth showing too.
    let yours = step.yours.iter().map(|yours @ (name, value)| match value.parse::<f64>() {
        Ok(x) => Ok((name.clone(), Quantity::Number(x))),
        Err(_) => assigned("--yours", yours, |value| Ok((name.clone(), value))),
    });
    let app = App::stepping(trace, at, yours.collect::<Result<_, _>>()?, glyphs);
    open(watch.into_iter().fold(app, App::watching))
}

/// Runs the stepper until the user quits.
pub fn open(app: App) -> Result<(), Failure> {
    tui::check_terminal("`geostep trace SCENE` prints the same steps as text")?;
    warn(tui::run(app)?);
    Ok(())
}
