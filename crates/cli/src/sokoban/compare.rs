//! `pushpeg sokoban compare`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, ensure};
use indicatif::{HumanCount, ProgressBar};
use picture::Format;
use picture::chart::{self, Bar, Panel};
use pushpeg::store::atomic_file;
use pushpeg::{Algorithm, Outcome, Solve, Status};
use serde::Serialize;
use sokoban_search::ProgressCallback;

use super::args::Limits;
use super::input::{Item, Origin, Shown};
use super::input_args::Inputs;
use super::outcome::show_duration;
use crate::exit::Exit;
use crate::memory;
use crate::output::{self, paint, sanitize};

/// From the blindest to the best informed.
const ALGORITHMS: [Algorithm; 5] = [
    Algorithm::StepBfs,
    Algorithm::StepDfs,
    Algorithm::PushBfs,
    Algorithm::PushDfs,
    Algorithm::Auto,
];

/// The arguments of `compare`.
#[derive(clap::Args)]
#[command(
    mut_arg("time_limit", |arg| arg.default_value("5s").help("Time for each search: 30, 30s, 500ms, 10m, 2h; 0 is no limit")),
    mut_arg("threads", |arg| arg.help("Threads for each search [default: 1, so that the times compare]")),
)]
pub struct Args {
    #[command(flatten)]
    inputs: Inputs,
    /// Also draw the results as bars, in a .png or .svg
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Print one JSON object per level and search
    #[arg(long)]
    json: bool,
    /// A level that starts solved needs at least one push
    #[arg(long)]
    require_push: bool,
    #[command(flatten)]
    limits: Limits,
}

#[derive(Serialize)]
struct Line<'a> {
    #[serde(flatten)]
    origin: Origin<'a>,
    algorithm: &'static str,
    #[serde(flatten)]
    outcome: &'a Outcome,
}

/// Runs every search on each level, one at a time.
pub fn run(args: &Args) -> anyhow::Result<Exit> {
    memory::return_large_blocks();
    let mut limits = args.limits.resolve();
    limits.threads = limits.threads.filter(|_| args.limits.threads.is_some());
    let (mut levels, mut exit) = (args.inputs.levels(), Exit::Success);
    let Some(path) = &args.output else {
        for item in levels {
            exit = exit.max(compare(args, item, &limits)?.0);
        }
        return Ok(exit);
    };

    // The searches may take minutes, so whatever would stop the picture is found out first.
    let format = format_of(path)?;
    let items: Vec<_> = levels.by_ref().take(chart::MAX_PANELS).collect();
    ensure!(
        levels.next().is_none(),
        "a picture holds at most {} levels: pick some with --level",
        chart::MAX_PANELS
    );
    atomic_file::Destination::of(path)
        .with_context(|| format!("cannot write {}", path.display()))?;
    let mut panels = Vec::new();
    for item in items {
        let (level_exit, panel) = compare(args, item, &limits)?;
        exit = exit.max(level_exit);
        panels.extend(panel);
    }
    ensure!(!panels.is_empty(), "there is no level to draw");
    let mut look = picture::Options::default();
    look.credit.title = Some("Sokoban searches compared".to_owned());
    atomic_file::write(path, |out| Ok(chart::write(out, &panels, format, &look)?))?;
    Ok(exit)
}

fn format_of(path: &Path) -> anyhow::Result<Format> {
    let format = Format::from_extension(&path.extension().unwrap_or_default().to_string_lossy());
    format.filter(|format| format.max_moves().is_none()).with_context(|| {
        format!("cannot tell what to draw in {}: end its name with .png or .svg", path.display())
    })
}

/// Prints the results of one level as they come. Returns its exit code, and its panel if it is valid.
fn compare(
    args: &Args,
    item: anyhow::Result<Item>,
    limits: &pushpeg::Limits,
) -> io::Result<(Exit, Option<Panel>)> {
    let Ok(item) = item.inspect_err(output::error) else { return Ok((Exit::Error, None)) };
    let print = |text: &str| match args.output {
        Some(_) => output::print_if_read(text),
        None => io::stdout().write_all(text.as_bytes()),
    };
    let json = |algorithm: Algorithm, outcome: &Outcome| {
        output::json_line(&Line { origin: item.origin(), algorithm: algorithm.name(), outcome })
    };
    let level = match item.level() {
        Ok(level) => level,
        Err(error) if args.json => {
            let outcome = Outcome::failed(Status::Invalid, error);
            print(&ALGORITHMS.map(|algorithm| json(algorithm, &outcome)).concat())?;
            return Ok((Exit::Error, None));
        }
        Err(error) => {
            let (status, cause) = (paint(Exit::Error, "invalid"), error.to_string());
            print(&format!("{}  {status}  {}\n\n", item.label(), sanitize(&cause)))?;
            return Ok((Exit::Error, None));
        }
    };
    if !args.json {
        let headings = columns(["search", "states", "time", "moves", "pushes"]);
        print(&format!("{}\n{headings}\n", item.label().trim_end()))?;
    }
    let (mut bars, mut exits) = (Vec::new(), Vec::new());
    for algorithm in ALGORITHMS {
        let request = Solve { algorithm, require_push: args.require_push, ..Solve::default() };
        let outcome = search(&item, &request, limits.clone());
        print(&if args.json { json(algorithm, &outcome) } else { describe(algorithm, &outcome) })?;
        let length = outcome.solution.as_ref().map(|moves| (moves.len(), moves.pushes()));
        let length = length.ok_or(outcome.status.name());
        bars.push(Bar::new(
            algorithm.name(),
            outcome.nodes,
            show_duration(outcome.seconds),
            length,
        ));
        exits.push(Exit::from(outcome.status));
    }
    print(if args.json { "" } else { "\n" })?;
    // That a blind search runs out of time is the lesson, and no failure: one answer is enough.
    let exit =
        if exits.contains(&Exit::Error) { Some(Exit::Error) } else { exits.into_iter().min() };
    let title = format!("Level {}  {}", item.number, item.title());
    Ok((exit.unwrap_or_default(), Some(Panel::new(title, level.clone(), bars))))
}

/// Runs one search, with a count of its states on standard error if that is a terminal.
fn search(item: &Item, request: &Solve, mut limits: pushpeg::Limits) -> Outcome {
    let (bar, algorithm) = (ProgressBar::new_spinner(), request.algorithm);
    let shown = bar.clone();
    limits.progress = (!bar.is_hidden()).then(|| {
        ProgressCallback::new(move |progress| {
            if progress.elapsed >= Duration::from_millis(300) {
                shown
                    .set_message(format!("    {algorithm}: {} states", HumanCount(progress.nodes)));
                shown.tick();
            }
        })
    });
    let outcome = pushpeg::solve(&item.entry, request, &limits);
    bar.finish_and_clear();
    outcome
}

fn describe(algorithm: Algorithm, outcome: &Outcome) -> String {
    let (moves, pushes) = match &outcome.solution {
        Some(moves) => (moves.len().to_string(), moves.pushes().to_string()),
        None => ("-".to_owned(), "-".to_owned()),
    };
    let (states, time) = (HumanCount(outcome.nodes).to_string(), show_duration(outcome.seconds));
    let remark = match (&outcome.message, outcome.optimal) {
        (Some(message), _) => {
            format!(
                "  {}: {}",
                paint(Exit::from(outcome.status), outcome.status.name()),
                sanitize(message)
            )
        }
        (None, Some(metric)) => format!("  fewest {}", metric.name().replace('-', ", then ")),
        (None, None) => String::new(),
    };
    columns([algorithm.name(), &states, &time, &moves, &pushes]) + &remark + "\n"
}

fn columns([name, states, time, moves, pushes]: [&str; 5]) -> String {
    format!("      {name:<8} {states:>12} {time:>9} {moves:>7} {pushes:>7}")
}
