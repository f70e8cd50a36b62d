//! `cargo xtask latency`: how long the calls that a game makes in each frame really take.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use sokoban_model::{Direction, Level, Position};
use sokoban_search::{DeadlockDetector, Metric, Options, Search};

use crate::bench::cases;
use crate::table::Table;

/// What to time.
#[derive(clap::Args)]
pub struct Args {
    /// Level files
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// The most calls of `advance` on each level, each for a millisecond's work
    #[arg(long, value_name = "N", default_value = "300")]
    slices: usize,
    /// The steps of the random walk on each level, each followed by a deadlock check
    #[arg(long, value_name = "N", default_value = "200")]
    steps: usize,
    /// Prove this optimum, instead of finding any solution
    #[arg(long, value_name = "MODE")]
    optimal: Option<Metric>,
}

/// The time of each call, with the level that it was made on.
type Times = Vec<(Duration, String)>;

/// Times the calls on every level, and prints their percentiles.
pub fn run(args: &Args) -> Result<()> {
    let (mut slices, mut checks) = (Times::new(), Times::new());
    for file in &args.files {
        for case in cases::read(file)? {
            let placed = |time| (time, format!("{} {}", case.set, case.number));
            slices.extend(time_slices(&case.level, args)?.into_iter().map(placed));
            checks.extend(time_checks(&case.level, args.steps).into_iter().map(placed));
        }
    }
    let mut table = Table::new(&["Call", "Slowest on"], &["Calls", "Median", "99%", "Most"]);
    for (call, mut times) in [("Search::advance", slices), ("DeadlockDetector::check", checks)] {
        ensure!(!times.is_empty(), "no call of {call} was made");
        times.sort();
        let at = |percent: usize| &times[(times.len() * percent).div_ceil(100) - 1];
        let figures = [50, 99, 100].map(|p| format!("{:.2} ms", at(p).0.as_secs_f64() * 1000.0));
        let labels = [call.to_owned(), at(100).1.clone(), times.len().to_string()];
        table.row(labels.into_iter().chain(figures));
    }
    println!("{table}");
    Ok(())
}

fn time_slices(level: &Level, args: &Args) -> Result<Vec<Duration>> {
    let options = Options::default().with_require_push(true).with_optimal(args.optimal);
    let (mut search, mut times) = (Search::new(level, &options)?, Vec::new());
    while times.len() < args.slices {
        let start = Instant::now();
        let outcome = search.advance(Search::MILLISECOND)?;
        times.push(start.elapsed());
        if outcome.is_some() {
            break;
        }
    }
    Ok(times)
}

/// A dead position is quick to check again, so the walk takes back a move that is proved fatal.
fn time_checks(level: &Level, steps: usize) -> Vec<Duration> {
    let (mut detector, mut position) = (DeadlockDetector::new(level), Position::new(level));
    let next = |seed: &u64| Some(seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1));
    let mut times = Vec::new();
    for seed in std::iter::successors(Some(1), next).skip(1).take(steps) {
        if position.step(Direction::ALL[(seed >> 62) as usize]).is_ok() {
            let start = Instant::now();
            let deadlock = detector.check(&position);
            times.push(start.elapsed());
            if deadlock.is_some() {
                position.undo();
            }
        }
    }
    times
}
