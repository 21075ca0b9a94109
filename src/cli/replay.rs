//! `geostep replay`: reports the frames of a game's log that went wrong.

use std::{
    fs::File,
    io::{self, Write},
    path::{Path, PathBuf},
    rc::Rc,
};

use serde_json::{Value, json};

use super::{Failure, conventions::ConventionFlags, open, warn};
use crate::{
    mesh::{Conventions, Surface, formats::progress},
    picture::Glyphs,
    replay::{self, Finding, FindingType, Keep, Log, OtherLines, Placement, Replay, World},
    source::{
        file::{self, Existing},
        limits,
        problem::Problem,
        text::{count, inert_line},
    },
    steps::number::digits,
    translation::Translation,
    tui::{self, App},
};

const WITHOUT_A_TERMINAL: &str = "leave out --open: --save writes a finding as a scene";

/// How many findings the text lists.
const LISTED: usize = 10;
const WIDTH: usize = 78;

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  geostep replay level.obj game.log --radius 0.4\n  geostep replay level.glb game.csv --radius 0.4 --open\n  ./game | geostep replay level.obj - --radius 0.4 --save bug.ron"
)]
pub struct Args {
    /// The level, as a mesh file
    mesh: PathBuf,
    /// A row for each frame with the ball's centre, or for each move; - for standard input
    log: PathBuf,
    /// The ball's radius, in the level's units
    #[arg(long, allow_negative_numbers = true)]
    radius: f64,
    /// How deep the ball may be before that is a finding [default: 1% of the radius]
    #[arg(long, value_name = "DEPTH", allow_negative_numbers = true)]
    tolerance: Option<f64>,
    /// Where the numbers are: 2,3,4, or names from the header, or a name for each column, as in frame,x,y,z
    #[arg(long, value_name = "LIST")]
    columns: Option<String>,
    /// Keep only the rows that hold this text, or this field, as in id=2; it can be repeated
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    only: Vec<String>,
    #[command(flatten)]
    placement: Placement,
    /// Judge the log even if it does not seem to fit the level
    #[arg(long)]
    as_is: bool,
    /// Both sides of every triangle stop the ball
    #[arg(long)]
    two_sided: bool,
    #[command(flatten)]
    conventions: ConventionFlags,
    /// Show the run, to play it and step through any move
    #[arg(long, conflicts_with = "json")]
    open: bool,
    /// Write a finding as a small scene, to a new file
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Which finding to save or open at, from 1 [default: the one that the report leads with]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    finding: Option<u32>,
    /// Print every finding as JSON
    #[arg(long)]
    pub(super) json: bool,
}

pub fn run(args: &Args, glyphs: Glyphs, out: &mut dyn Write) -> Result<(), Failure> {
    if args.open {
        tui::check_terminal(WITHOUT_A_TERMINAL)?;
    }
    let radius = limits::radius(args.radius).map_err(|problem| problem.in_file("--radius"))?;
    let tolerance = args.tolerance.unwrap_or(radius / 100.0);
    if !(0.0..radius).contains(&tolerance) {
        let problem =
            Problem::new("it has to be from 0 up to the radius", "leave it out for 1% of that");
        return Err(problem.in_file("--tolerance").into());
    }
    let conventions = args.conventions.apply(Conventions::default());
    let surface = Surface::read(&args.mesh, args.two_sided, conventions)?;
    warn(surface.warnings().map(|warning| warning.or_in_file(args.mesh.display())));
    let world = World { surface, radius, tolerance };
    let keep = if args.open { Keep::EveryMove } else { Keep::FindingsOnly };
    let (name, (file, size)) = match args.log == Path::new("-") {
        true => (Path::new("<stdin>"), copy_of_standard_input()?),
        false => (&*args.log, file::open(&args.log, u64::MAX)?),
    };
    let mut replay = progress::shown_if_slow(name, size, |bar| {
        // An error stays English, and the flags that it suggests need their decimal points.
        let _entered = Rc::new(Translation::default()).enter();
        let (columns, only) = (args.columns.as_deref(), &args.only);
        let log = Log { name, reader: bar.wrap_read(file), columns, only };
        replay::replay(&world, log, args.placement, keep)
    })?;
    if let Some(misfit) = replay.misfit.take().filter(|_| !args.as_is) {
        return Err(misfit.into());
    }

    if args.json {
        writeln!(out, "{}", as_json(&world, &replay))?;
    } else {
        write_text(out, args, &world, &replay)?;
    }
    out.flush()?;
    warn(few_digits(&world, &replay));
    let chosen = replay
        .findings
        .get(args.finding.map_or(replay.most_serious(), |number| number as usize - 1));
    if let (None, Some(number)) = (chosen, args.finding) {
        let help = format!("the log has {}", count(replay.findings.len(), "finding"));
        return Err(Problem::new(format!("there is no finding {number}"), help).into());
    }
    if let Some((path, finding)) = args.save.as_ref().zip(chosen) {
        let text = finding.scene(&world)?.to_ron(file::create_folder_of(path)?);
        file::write(path, text.as_bytes(), Existing::Refuse)?;
        _ = writeln!(
            io::stderr(),
            "Saved line {} in {}.",
            finding.first.line,
            inert_line(&path.to_string_lossy())
        );
    } else if args.save.is_some() {
        warn([Problem::new("there is no finding to save", "").warning()]);
    }
    let line = chosen.map_or(0, |finding| finding.first.line);
    if args.open && !replay.run.is_empty() {
        open(App::in_replay(world, replay, line, glyphs), WITHOUT_A_TERMINAL)
    } else {
        Ok(())
    }
}

/// A log may be read twice, and a pipe cannot be.
fn copy_of_standard_input() -> Result<(File, u64), Problem> {
    let copy = |mut file| io::copy(&mut io::stdin().lock(), &mut file).map(|size| (file, size));
    let failed = |error| file::failed("copy standard input to", &std::env::temp_dir(), &error);
    tempfile::tempfile().and_then(copy).map_err(failed)
}

fn write_text(out: &mut dyn Write, args: &Args, world: &World, replay: &Replay) -> io::Result<()> {
    let mut paragraph = |text: String| writeln!(out, "{}", textwrap::fill(&text, WIDTH));
    let mut facts = vec![plural!(replay.moves, "{n} move", "{n} moves")];
    facts.extend(
        (replay.respawns > 0).then(|| plural!(replay.respawns, "{n} respawn", "{n} respawns")),
    );
    let facts = facts.join(", ");
    let (findings, most_serious) = (&replay.findings, replay.most_serious());
    let Some(worst) = findings.get(most_serious) else {
        paragraph(tr!("No finding in {facts}.", facts) + " " + &followed(replay))?;
        return paragraph(checked(replay));
    };
    paragraph(worst.sentence(world))?;
    let is_alone = findings.len() == 1;
    let found =
        plural!(findings.len(), "{n} finding in {facts}.", "{n} findings in {facts}:", facts);
    paragraph(format!("\n{found}"))?;
    for (number, finding) in (1..).zip(findings).take(if is_alone { 0 } else { LISTED }) {
        // The kind is spelled as in the JSON.
        let (kind, depth) = (json!(finding.kind), digits(finding.depth, 2));
        let place = finding
            .part
            .map(|(triangle, _)| format!("  {}", tr!("triangle {number}", number = triangle)))
            .unwrap_or_default();
        paragraph(format!(
            "{number:4}  {:<13} {:<8} {depth:<7}{place}",
            tr!("line {number}", number = finding.first.line),
            kind.as_str().unwrap_or_default()
        ))?;
    }
    if findings.len() > LISTED {
        paragraph(tr!("--json lists them all.").into())?;
    }
    paragraph(followed(replay))?;
    if replay.track.is_moves && !replay.track.has_alpha && !findings.is_empty() {
        paragraph(tr!("No move has an `alpha`, so each is taken to reach its end.").into())?;
    }
    if !args.open && args.save.is_none() {
        paragraph(tr!("--open shows the run, and --save FILE keeps that move as a scene.").into())?;
    }
    Ok(())
}

fn followed(replay: &Replay) -> String {
    let (track, OtherLines { count: others, first }) = (&replay.track, replay.other_lines);
    let mut rows = match track.is_moves {
        true => plural!(track.rows, "{n} move", "{n} moves"),
        false => plural!(track.rows, "{n} centre", "{n} centres"),
    };
    if !track.name.is_empty() {
        rows = tr!("{rows} of `{name}`", rows, name = track.name);
    }
    let ([from, to], passed) = (track.lines, plural!(others, "{n} other line", "{n} other lines"));
    match others {
        0 => tr!("Followed {rows}, from line {from} to {to}.", rows, from, to),
        _ => tr!(
            "Followed {rows}, from line {from} to {to}, and passed over {passed} from line {first} on.",
            rows,
            from,
            to,
            passed,
            first
        ),
    }
}

/// What a log without findings has shown, and what it could not.
fn checked(replay: &Replay) -> String {
    if !replay.has_touched {
        return tr!("The ball never touches the level, so that shows nothing.").into();
    }
    let jitter = match replay.has_frames {
        true => tr!("It does not tremble."),
        false => tr!("Jitter was not looked for: print `frame N` with each move."),
    };
    let snags = match (replay.track.has_alpha, replay.track.is_moves) {
        (true, _) => tr!("It is never stopped with nothing in its way."),
        (_, true) => tr!("Moves without their `alpha` cannot show a ball that hangs on an edge."),
        _ => tr!(
            "A log of centres cannot show a ball that hangs on an edge: for that, log each sweep as `p0=(…) p1=(…) alpha=…`."
        ),
    };
    let sound =
        tr!("The ball does not sink into a face, go through one, or fall out of the level.");
    [sound, jitter, snags].join(" ")
}

/// A warning if the log's rounding may hide what went wrong.
fn few_digits(world: &World, replay: &Replay) -> Option<Problem> {
    let message = format!(
        "the log's digits can hide a depth of {}, which was added to the tolerance",
        digits(replay.rounding, 2)
    );
    (replay.rounding > world.tolerance)
        .then(|| Problem::new(message, "print more decimals").warning())
}

fn as_json(world: &World, replay: &Replay) -> Value {
    let finding = |it: &Finding| {
        json!({
            "line": it.first.line,
            "kind": it.kind,
            "depth": it.depth,
            "triangle": it.part.map(|(triangle, _)| triangle),
            "place": it.part.and_then(|(triangle, _)| world.surface.place(triangle)),
            "feature": it.feature(),
            "last_line": it.last_line,
            "through_line": it.through_line,
            "p0": it.first.from.to_array(),
            "p1": it.first.aim.to_array(),
            "end": it.first.end().to_array(),
            "sentence": it.sentence(world),
        })
    };
    let unchecked =
        [(FindingType::Snag, replay.track.has_alpha), (FindingType::Jitter, replay.has_frames)];
    json!({
        "moves": replay.moves,
        "findings": replay.findings.iter().map(finding).collect::<Vec<_>>(),
        "respawns": replay.respawns,
        "other_lines": replay.other_lines.count,
        "track": {"name": replay.track.name, "rows": replay.track.rows, "lines": replay.track.lines},
        "unchecked": unchecked.iter().filter(|(_, is_seen)| !is_seen).map(|(kind, _)| kind).collect::<Vec<_>>(),
    })
}
