//! `pushpeg sokoban analyze`.

mod table;

use std::collections::HashMap;
use std::io::{self, Write};

use pushpeg::batch::Job;
use pushpeg::{Analysis, Analyze, Status};
use serde::Serialize;

use self::table::{Place, Table};
use super::args::Spread;
use super::input::{Item, Origin, Shown};
use super::input_args::Inputs;
use super::progress::Progress;
use crate::exit::Exit;
use crate::{memory, output};

/// The arguments of `analyze`.
#[derive(clap::Args)]
// A large level would use all its time on proofs that are out of reach.
#[command(mut_arg("time_limit", |arg| arg.default_value("10s")))]
pub struct Args {
    #[command(flatten)]
    inputs: Inputs,
    /// Show each board, and beside it what is at fault or not needed
    #[arg(long)]
    boards: bool,
    /// A level that starts solved needs at least one push, as players count it
    #[arg(long)]
    require_push: bool,
    /// Print one JSON object per level
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    spread: Spread,
}

#[derive(Serialize)]
struct Line<'a> {
    #[serde(flatten)]
    origin: Origin<'a>,
    #[serde(flatten)]
    analysis: &'a Analysis,
    duplicate_of: Option<Original<'a>>,
}

#[derive(Serialize)]
struct Original<'a> {
    file: &'a str,
    level: usize,
}

/// Analyses the levels.
pub fn run(args: &Args) -> anyhow::Result<Exit> {
    memory::return_large_blocks();
    let (levels, mut pool) = (args.inputs.levels(), args.spread.pool());
    pool.may_block = levels.again().is_none();
    let request = Analyze { require_push: args.require_push };
    let analyze = move |item: Item, job: &Job| {
        let analysis = match item.level() {
            Ok(_) => pushpeg::analyze(&item.entry, &request, &job.limits),
            Err(error) => Analysis::failed(Status::Invalid, error),
        };
        (item, analysis)
    };
    let (mut exit, mut firsts) = (Exit::Success, HashMap::new());
    let (mut table, mut progress) = (Table::new(args.boards), Progress::new(levels.again()));
    pool.run(
        levels,
        move |item, job| (item.map(|item| analyze(item, job)), 0),
        |tick| {
            for result in tick.results {
                let Ok((item, analysis)) =
                    result.inspect_err(|it| progress.suspend(|| output::error(it)))
                else {
                    exit = Exit::Error;
                    continue;
                };
                exit = exit.max(analysis.status.into());
                let first: Option<Place> = analysis.fingerprint.and_then(|fingerprint| {
                    let earlier = firsts.get(&fingerprint).cloned();
                    let place = Place { file: item.file.clone(), number: item.number };
                    firsts.entry(fingerprint).or_insert(place);
                    earlier
                });
                let text = match args.json {
                    true => json_line(&item, &analysis, first.as_ref()),
                    false => table.row(&item, &analysis, first.as_ref()),
                };
                progress.suspend(|| io::stdout().write_all(text.as_bytes()))?;
                progress.count(analysis.status == Status::Solved);
            }
            progress.update(tick.nodes);
            Ok(())
        },
    )?;
    drop(progress);
    io::stdout().write_all(table.ending().as_bytes())?;
    Ok(exit)
}

fn json_line(item: &Item, analysis: &Analysis, first: Option<&Place>) -> String {
    let duplicate_of = first.map(|at| Original { file: &at.file, level: at.number });
    output::json_line(&Line { origin: item.origin(), analysis, duplicate_of })
}
