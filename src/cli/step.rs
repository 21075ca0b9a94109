//! `geostep step`.

use super::{
    Failure,
    args::{At, Run, assigned, assignment},
    warn,
};
use crate::{
    figure::Glyphs,
    input::Quantity,
    scene::{Position, Trace},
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
}

pub fn step(step: &Step, glyphs: Glyphs) -> Result<(), Failure> {
    let trace = step.run.trace(false)?;
    let at = step.at.position(&trace)?.unwrap_or_default();
    // A program that has gone wrong may well have printed nan, and that is worth showing too.
    let yours = step.yours.iter().map(|yours @ (name, value)| match value.parse::<f64>() {
        Ok(x) => Ok((name.clone(), Quantity::Number(x))),
        Err(_) => assigned("--yours", yours, |value| Ok((name.clone(), value))),
    });
    open(trace, at, yours.collect::<Result<_, _>>()?, glyphs)
}

/// Opens the stepper at a step, with someone's own values beside the right ones.
pub fn open(
    trace: Trace,
    at: Position,
    yours: Vec<(String, Quantity)>,
    glyphs: Glyphs,
) -> Result<(), Failure> {
    tui::check_terminal("`geostep trace SCENE` prints the same steps as text")?;
    warn(tui::run(App::stepping(trace, at, yours, glyphs))?);
    Ok(())
}
