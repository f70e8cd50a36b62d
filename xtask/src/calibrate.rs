//! `cargo calibrate`: fits the search's table of work costs to this machine's clock.
//!
//! Every kind of search is run on the levels given, in short slices. Each slice gives its time and
//! how often it paid each rate, and the rates are scaled until the sums predict the times.

use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context, Result};
use sokoban_model::Level;
use sokoban_search::internals::calibration::{TABLE, take_counts};
use sokoban_search::{Algorithm, Metric, Options, Search};

use crate::bench::cases;
use crate::table::Table;

/// A slice is about one turn of a lane, so that different slices do different things.
const SLICE: u64 = Search::MILLISECOND;

/// How strongly a rate is held to its present value, as so many slices' worth of evidence. It
/// settles rates that are always paid together, or hardly ever.
const INERTIA: f64 = 2.0;

/// No rate changes by more than this factor in one run.
const MAX_CHANGE: f64 = 4.0;

const SWEEPS: usize = 300;

/// What to calibrate on.
#[derive(clap::Args)]
pub struct Args {
    /// Level files, which should hold boards of all sizes
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// The levels to take from each file, evenly spread
    #[arg(long, value_name = "N", default_value = "12")]
    levels: usize,
    /// Write the fitted rates to the search's source
    #[arg(long)]
    write: bool,
}

/// One slice: what was run, and the work at each rate as a share of the time taken.
struct Sample {
    search: &'static str,
    shares: Vec<f64>,
}

/// Measures, fits, and reports the counted work for each nanosecond before and after.
pub fn run(args: &Args) -> Result<()> {
    let mut samples = Vec::new();
    for file in &args.files {
        let cases = cases::read(file)?;
        for case in cases.iter().step_by(cases.len().div_ceil(args.levels.max(1)).max(1)) {
            for (name, slices, search) in searches(&case.level)? {
                sample(name, slices, search, &mut samples)?;
            }
        }
    }
    let scales = fit(&samples);
    println!("{}", report(&samples, &scales));
    if args.write {
        write_table(&scales)?;
    }
    Ok(())
}

/// Each search, with its name and the number of slices to time.
fn searches(level: &Level) -> Result<Vec<(&'static str, usize, Search)>> {
    let options = Options::default().with_require_push(true);
    let mut searches = vec![("auto", 400, Search::new(level, &options)?)];
    for algorithm in [Algorithm::StepBfs, Algorithm::PushBfs] {
        let search = Search::new(level, &options.clone().with_algorithm(algorithm))?;
        searches.push((algorithm.name(), 30, search));
    }
    for metric in [Metric::Pushes, Metric::Moves] {
        let search = Search::new(level, &options.clone().with_optimal(metric))?;
        searches.push((metric.name(), 60, search));
    }
    let solved = Search::new(level, &options)?.advance(100 * Search::MILLISECOND)?;
    if let Some(solution) = solved.and_then(|outcome| outcome.solution) {
        for metric in [Metric::Pushes, Metric::Moves] {
            let search = Search::optimizing(level, &solution, metric, &options)?;
            searches.push(("optimize", 40, search));
        }
    }
    Ok(searches)
}

fn sample(
    name: &'static str,
    slices: usize,
    mut search: Search,
    samples: &mut Vec<Sample>,
) -> Result<()> {
    for _ in 0..slices {
        take_counts();
        let start = Instant::now();
        // The last slice also frees the tables and replays the solution, which is not counted.
        if search.advance(SLICE)?.is_some() {
            break;
        }
        let time = start.elapsed().as_nanos() as f64;
        let rates = TABLE.iter().flat_map(|row| row.1);
        let shares = rates.zip(take_counts()).map(|(rate, count)| rate * count as f64 / time);
        samples.push(Sample { search: name, shares: shares.collect() });
    }
    Ok(())
}

/// The factor for each rate that brings every sample's shares nearest to 1 in all: ridge regression
/// within bounds, one rate at a time.
fn fit(samples: &[Sample]) -> Vec<f64> {
    let mut scales = vec![1.0; 3 * TABLE.len()];
    let mut errors = Vec::from_iter(samples.iter().map(|s| s.shares.iter().sum::<f64>() - 1.0));
    let column = |rate: usize| Vec::from_iter(samples.iter().map(|s| s.shares[rate]));
    let columns = Vec::from_iter((0..scales.len()).map(column));
    for _ in 0..SWEEPS {
        for (scale, shares) in scales.iter_mut().zip(&columns) {
            let (mut slope, mut curvature) = (0.0, 0.0);
            for (share, error) in shares.iter().zip(&errors) {
                // Counting half the time is then as bad as counting double.
                let weight = (1.0 + error).max(0.1).recip();
                slope += weight * share * error;
                curvature += weight * share * share;
            }
            let best = *scale - (slope + INERTIA * (*scale - 1.0)) / (curvature + INERTIA);
            let change = best.clamp(MAX_CHANGE.recip(), MAX_CHANGE) - *scale;
            *scale += change;
            errors.iter_mut().zip(shares).for_each(|(error, share)| *error += change * share);
        }
    }
    scales
}

fn report(samples: &[Sample], scales: &[f64]) -> Table {
    let mut table = Table::new(&["Search", "Rates"], &["Slices", "1%", "10%", "50%", "90%", "99%"]);
    let names = std::collections::BTreeSet::from_iter(samples.iter().map(|sample| sample.search));
    for name in names {
        for (label, scales) in [("present", &vec![1.0; scales.len()][..]), ("fitted", scales)] {
            let work = |s: &Sample| s.shares.iter().zip(scales).map(|(a, b)| a * b).sum::<f64>();
            let mut works = Vec::from_iter(samples.iter().filter(|s| s.search == name).map(work));
            works.sort_by(f64::total_cmp);
            let figures =
                [1, 10, 50, 90, 99].map(|p| format!("{:.2}", works[works.len() * p / 100]));
            let labels = [name.to_owned(), label.to_owned(), works.len().to_string()];
            table.row(labels.into_iter().chain(figures));
        }
    }
    table
}

fn write_table(scales: &[f64]) -> Result<()> {
    let path = crate::paths::workspace().join("crates/sokoban-search/src/runtime/cost/table.rs");
    let mut source = std::fs::read_to_string(&path)?;
    for ((name, rates), scales) in TABLE.iter().zip(scales.chunks(3)) {
        let opening = format!(" {name} = [");
        let start = source.find(&opening).with_context(|| format!("{name} is not in the table"))?;
        let end = start + source[start..].find(']').context("the table is damaged")?;
        let fitted = rates.iter().zip(scales).map(|(rate, scale)| match rate * scale {
            0.0 => "0.0".to_owned(),
            rate if rate < 10.0 => format!("{:.2}", rate.max(0.07)),
            rate => format!("{:.1}", rate.round()),
        });
        source.replace_range(start + opening.len()..end, &Vec::from_iter(fitted).join(", "));
    }
    Ok(std::fs::write(path, source)?)
}
