//! `cargo xtask tables`: what distance tables cost, beside solving the same levels once.

use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use sokoban_search::{Algorithm, DistanceTable, Metric, Options, solve};

use crate::bench::cases;
use crate::table::{self, BLANK, Table};

/// What to time.
#[derive(clap::Args)]
pub struct Args {
    /// A file of small, solvable levels
    file: PathBuf,
}

/// Builds both tables of each level and solves it, in turn so that a busy machine slows all alike.
pub fn run(args: &Args) -> Result<()> {
    let options = Options::default();
    let (mut seconds, mut search_seconds, mut states) = ([0.0; 2], 0.0, [0; 2]);
    let searches = [(Metric::Moves, Algorithm::StepBfs), (Metric::Pushes, Algorithm::PushBfs)];
    for case in cases::read(&args.file)? {
        let (level, place) = (&case.level, || format!("level {}", case.number));
        for (index, (metric, algorithm)) in searches.into_iter().enumerate() {
            let start = Instant::now();
            let table = DistanceTable::new(level, metric, &options).with_context(place)?;
            seconds[index] += start.elapsed().as_secs_f64();
            states[index] += table.len() as u64;
            let outcome = solve(level, &options.clone().with_algorithm(algorithm))?;
            let solution = outcome.solution.with_context(place)?;
            let mut fewest = solution.pushes();
            if metric == Metric::Moves {
                search_seconds += outcome.elapsed.as_secs_f64();
                fewest = solution.len();
            }
            let distance = table.distance(level.worker(), level.boxes().iter().copied());
            ensure!(distance == Some(fewest as u32), "{}: the {metric} differ", place());
        }
    }
    let mut report = Table::new(&["Work"], &["Time", "States", "Against step-bfs"]);
    report.row(["step-bfs".into(), table::time(search_seconds), BLANK.into(), BLANK.into()]);
    for (index, (metric, _)) in searches.into_iter().enumerate() {
        report.row([
            format!("Tables of {metric}"),
            table::time(seconds[index]),
            table::count(states[index]),
            table::speed_up(search_seconds, seconds[index]),
        ]);
    }
    println!("{report}");
    Ok(())
}
