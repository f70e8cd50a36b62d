//! `cargo xtask growth`: how the time and memory of a solve grow with the boxes of an easy level.

mod levels;

use std::fmt::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use clap::ValueEnum;
use sokoban_search::{Options, solve};

use crate::table::{self, Table};
use levels::Kind;

/// The levels to generate.
#[derive(clap::Args)]
pub struct Args {
    /// The shapes of the floor [default: all]
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    kind: Vec<Kind>,
    /// The numbers of boxes
    #[arg(
        long,
        value_name = "LIST",
        value_delimiter = ',',
        default_value = "20,200,500,2000,5000"
    )]
    boxes: Vec<u16>,
    /// The levels of each kind and size. The table gives the one of median time
    #[arg(long, value_name = "N", default_value = "5", value_parser = clap::value_parser!(u64).range(1..))]
    seeds: u64,
    /// For each level
    #[arg(long, value_name = "TIME", default_value = "60s")]
    time_limit: humantime::Duration,
    /// Write the levels to this file instead of solving them
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

/// Generates the levels, and writes them or prints how long they take on one thread.
pub fn run(args: &Args) -> Result<()> {
    let kinds = if args.kind.is_empty() { Kind::value_variants() } else { &args.kind };
    let options = Options::default().with_threads(1).with_time_limit(*args.time_limit);
    let mut table = Table::new(&["Kind"], &["Boxes", "Side", "Time", "Slowest", "Memory", "Moves"]);
    let mut text = String::new();
    for (&kind, &boxes) in kinds.iter().flat_map(|kind| args.boxes.iter().map(move |n| (kind, n))) {
        let mut runs = Vec::new();
        for seed in 1..=args.seeds {
            let level = levels::generate(kind, boxes.into(), seed)?;
            let name = format!("{kind:?}, {boxes} boxes, seed {seed}");
            if args.output.is_some() {
                writeln!(text, "{}\nTitle: {name} (generated)\n", level.to_string().trim_end())?;
                continue;
            }
            let outcome = solve(&level, &options)?;
            let Some(moves) = outcome.solution else { bail!("{name}: {:?}", outcome.status) };
            runs.push((outcome.elapsed, outcome.peak_memory, moves.len(), level.width()));
        }
        runs.sort();
        if let Some(&(time, memory, moves, side)) = runs.get(runs.len() / 2) {
            table.row([
                format!("{kind:?}"),
                table::count(boxes.into()),
                side.to_string(),
                table::time(time.as_secs_f64()),
                table::time(runs[runs.len() - 1].0.as_secs_f64()),
                table::memory(memory as u64),
                table::count(moves as u64),
            ]);
        }
    }
    match &args.output {
        Some(path) => std::fs::write(path, text)
            .with_context(|| format!("cannot write {}", path.display()))?,
        None => println!("{table}"),
    }
    Ok(())
}
