//! What `solve` and `optimize` share: their arguments, and printing a batch as it runs.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::ensure;
use pushpeg::batch::{Batch, Job};
use pushpeg::input::{Selection, Shard};
use pushpeg::{CancelHandle, Outcome, Request, Status};
use sokoban_model::Notation;

use super::args::Spread;
use super::input::Item;
use super::input_args::Inputs;
use super::outcome::{Style, show_duration};
use super::progress::Progress;
use crate::exit::Exit;
use crate::interrupt::Deferred;
use crate::memory;
use crate::output::{self, count};

/// The arguments of every batch.
#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    #[command(flatten)]
    pub inputs: Inputs,
    /// Take every Nth level of all the inputs, starting from the Ith (from 1)
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Write the collection, with its solutions, as SOK; it may be the input
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// A level that starts solved needs at least one push, as players count it
    #[arg(long)]
    pub require_push: bool,
    /// Print one JSON object per level
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    spread: Spread,
}

/// Answers `request` for every level that `args` picks. Solutions are also given as `actions`.
pub fn run(args: &Args, request: Request, actions: Option<Notation>) -> anyhow::Result<Exit> {
    memory::return_large_blocks();
    let path = args.output.as_deref();
    ensure!(path != Some(Path::new("-")), "-o needs a file: standard output carries the results");
    let (mut pool, cancel) = (args.spread.pool(), CancelHandle::new());
    (pool.in_order, pool.limits.cancel) = (false, Some(cancel.clone()));
    let starts_from_saved = matches!(&request, Request::Optimize(it) if it.solution.is_none());
    let measure = if let Request::Optimize(it) = &request { Some(it.metric) } else { None };
    let is_of_a_part = matches!(&request, Request::Solve(it) if it.is_for_a_part());
    let style = Style { json: args.json, actions, starts_from_saved, measure, is_of_a_part };
    let resumes = matches!(&request, Request::Optimize(it) if it.resume);
    let selection = Selection { shard: args.shard, ..args.inputs.selection() };
    let mut batch = Batch::open(args.inputs.sources(path), selection, path, request, pool)?;
    batch.warnings.iter().for_each(output::warn);

    // A batch with an `-o` file goes on when nobody reads its results.
    let print = |text: &str| match path {
        Some(_) => output::print_if_read(text),
        None => io::stdout().write_all(text.as_bytes()),
    };
    let mut progress = Progress::new(batch.recount.take());
    let (mut counts, mut gains, mut exit) = (BTreeMap::new(), Gains::default(), Exit::Success);
    let (started, mut interrupt) = (Instant::now(), None);
    let present = move |item: &Item, outcome: Outcome, job: &Job| {
        (outcome.status, Gains::of(&outcome), style.show(item, outcome, job))
    };
    let ran = batch.run(present, |tick| {
        // Until the first level has come there is nothing to wind down.
        if interrupt.get_or_insert_with(Deferred::begin).is_requested() {
            cancel.cancel();
        }
        let mut text = String::new();
        for result in tick.results {
            match result {
                Ok((status, gain, shown)) => {
                    gains.add(gain);
                    *counts.entry(status).or_default() += 1;
                    progress.count(status == Status::Solved);
                    exit = exit.max(status.into());
                    text += &shown;
                }
                Err(error) => {
                    exit = exit.max(Exit::Error);
                    progress.suspend(|| output::error(&error));
                }
            }
        }
        if !text.is_empty() {
            // Standard output is line-buffered, so whole lines go out at once.
            progress.suspend(|| print(&text))?;
        }
        progress.update(tick.nodes);
        Ok(())
    });
    drop(progress);

    let is_interrupted = interrupt.as_ref().is_some_and(Deferred::is_requested);
    let ending =
        ran.and_then(|()| match summary(&counts, started) + &gains.describe(measure.is_some()) {
            _ if args.json => Ok(()),
            text if is_interrupted => Ok(print(&format!("\n{text}; interrupted\n"))?),
            text if counts.values().sum::<usize>() > 1 || resumes => {
                Ok(print(&format!("\n{text}\n"))?)
            }
            _ => Ok(()),
        });
    if !is_interrupted {
        return ending.map(|()| exit);
    }
    ending.err().iter().filter(|error| !output::is_closed_pipe(error)).for_each(output::error);
    Ok(Exit::Interrupted)
}

fn summary(counts: &BTreeMap<Status, usize>, started: Instant) -> String {
    let solved = counts.get(&Status::Solved).unwrap_or(&0);
    let (total, time) = (count(counts.values().sum(), "level"), started.elapsed().as_secs_f64());
    let mut text = format!("Solved {solved} of {total} in {}", show_duration(time));
    for (&status, number) in counts {
        let label = match status {
            Status::Solved => continue,
            Status::Limit => "stopped at a limit",
            Status::Error => "failed",
            Status::Illegal => "with illegal moves",
            Status::Unfinished => "with unfinished moves",
            _ => status.name(),
        };
        text += &format!(", {number} {label}");
    }
    text
}

/// What `optimize` has done to how many levels.
#[derive(Clone, Copy, Default)]
struct Gains {
    improved: usize,
    /// Levels that had no solution before.
    new: usize,
    skipped: usize,
}

impl Gains {
    fn of(outcome: &Outcome) -> Gains {
        Gains {
            improved: usize::from(outcome.improved == Some(Some(true))),
            new: usize::from(outcome.improved == Some(None) && outcome.solution.is_some()),
            skipped: usize::from(outcome.skipped == Some(true)),
        }
    }

    fn add(&mut self, other: Gains) {
        self.improved += other.improved;
        self.new += other.new;
        self.skipped += other.skipped;
    }

    /// The end of the summary.
    fn describe(self, optimizes: bool) -> String {
        let others = [(self.new, "newly solved"), (self.skipped, "passed over")].into_iter();
        let others =
            others.filter(|it| it.0 > 0).map(|(number, fate)| format!(", {number} {fate}"));
        if optimizes {
            format!("; {} improved{}", self.improved, String::from_iter(others))
        } else {
            String::new()
        }
    }
}
