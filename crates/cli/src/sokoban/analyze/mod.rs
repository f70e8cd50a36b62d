//! `pushpeg sokoban analyze`.

mod table;

use std::collections::HashMap;
use std::io::{self, Write};
use std::sync::Arc;

use serde::Serialize;
use sokoban_design::{Analysis, analyze};
use sokoban_search::Options;
use sokoban_search::record::RecordStatus;

use self::table::Table;
use super::args::Inputs;
use super::batch::{self, Spread};
use super::input::{Item, Origin};
use crate::exit::Exit;
use crate::output;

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

/// Where a level is among the inputs.
#[derive(Clone)]
struct Place {
    file: Arc<str>,
    number: usize,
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
    let options = args.spread.options().with_require_push(args.require_push);
    let (mut exit, mut firsts) = (Exit::Success, HashMap::new());
    let mut table = Table::new(args.boards);
    batch::unsaved::run(&args.inputs, &args.spread, options, work, |result| {
        let Ok((item, analysis)) = result.inspect_err(output::error) else {
            exit = Exit::Error;
            return Ok(false);
        };
        exit = exit.max(batch::exit_of(analysis.status));
        let first: Option<Place> = analysis.fingerprint.and_then(|fingerprint| {
            let earlier = firsts.get(&fingerprint).cloned();
            let place = Place { file: item.file.clone(), number: item.number };
            firsts.entry(fingerprint).or_insert(place);
            earlier
        });
        let text = if args.json {
            let duplicate_of =
                first.as_ref().map(|at| Original { file: &at.file, level: at.number });
            output::json_line(&Line { origin: item.origin(), analysis: &analysis, duplicate_of })
        } else {
            table.row(&item, &analysis, first.as_ref())
        };
        io::stdout().write_all(text.as_bytes())?;
        Ok(analysis.status == RecordStatus::Solved)
    })?;
    io::stdout().write_all(table.ending().as_bytes())?;
    Ok(exit)
}

fn work(item: &Item, options: &Options) -> Analysis {
    match item.level() {
        Ok(level) => batch::surviving_panics(|| analyze(level, options))
            .unwrap_or_else(|message| Analysis::failed(RecordStatus::Error, message)),
        Err(error) => Analysis::failed(RecordStatus::Invalid, error),
    }
}
