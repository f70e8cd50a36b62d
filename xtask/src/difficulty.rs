//! `cargo xtask difficulty`: fits the rating's weights to how often people fail.
//!
//! The fit is least squares on the log-odds of failure. Each level is also predicted by a fit that
//! did not see it, and that is the figure to quote.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use sokoban_design::{Difficulty, difficulty};
use sokoban_search::{Metric, Options, solve};

use crate::bench::cases;
use crate::table::Table;

const FOLDS: usize = 10;

/// What to fit on.
#[derive(clap::Args)]
pub struct Args {
    /// A file of levels
    levels: PathBuf,
    /// Tab-separated counts for them, with the columns level, played and solved
    plays: PathBuf,
    /// Write the fitted weights to the rating's source
    #[arg(long)]
    write: bool,
}

type Terms = [f64; 4];

/// One level's rating, and the log-odds that a player fails on it.
struct Sample {
    rating: Difficulty,
    log_odds: f64,
}

/// Rates every level both ways, fits both models, and reports how well they rank the levels.
pub fn run(args: &Args) -> Result<()> {
    let (cases, options) = (cases::read(&args.levels)?, Options::default());
    let (mut rated, mut estimated) = (Vec::new(), Vec::new());
    for (number, log_odds) in read_plays(&args.plays)? {
        let case = cases.iter().find(|case| case.number == number);
        let level = &case.with_context(|| format!("there is no level {number}"))?.level;
        rated.push(Sample { rating: difficulty(level, &options)?, log_odds });
        let shortest = solve(level, &options.clone().with_optimal(Metric::Moves))?.solution;
        let shortest = shortest.with_context(|| format!("level {number} was not solved"))?;
        estimated.push(Sample { rating: Difficulty::estimate(level, &shortest)?, log_odds });
    }
    let exact = Vec::from_iter(rated.iter().filter(|sample| !sample.rating.is_estimate));
    let (rated, estimated) = (Vec::from_iter(&rated), Vec::from_iter(&estimated));
    ensure!(exact.len() >= 2 * FOLDS, "too few levels to fit");

    let mut table = Table::new(&["Predictor"], &["Levels", "Spearman"]);
    let mut row = |name: &str, samples: &[&Sample], predicted: Vec<f64>| {
        let observed = Vec::from_iter(samples.iter().map(|sample| sample.log_odds));
        let figure = format!("{:.3}", spearman(&predicted, &observed));
        table.row([name.to_owned(), samples.len().to_string(), figure]);
    };
    let each = |samples: &[&Sample], value: fn(Difficulty) -> f64| {
        Vec::from_iter(samples.iter().map(|sample| value(sample.rating)))
    };
    row("Fewest moves", &estimated, each(&estimated, |rating| rating.measures.moves as f64));
    row("Surprise", &exact, each(&exact, |rating| rating.measures.surprise));
    row("Rating, cross-validated", &exact, cross_validated(&exact));
    row("Estimate, cross-validated", &estimated, cross_validated(&estimated));
    row("The score as it is now", &rated, each(&rated, |rating| rating.score.into()));
    println!("{table}");

    let constant = |name: &str, samples: &[&Sample]| {
        let weights = fit(samples.iter().copied()).map(|weight| format!("{weight:.3}")).join(", ");
        format!("pub(super) const {name}: [f64; 4] = [{weights}];\n")
    };
    let constants = constant("EXACT", &exact) + &constant("ESTIMATE", &estimated);
    print!("{constants}");
    if args.write {
        let path = "crates/sokoban-design/src/difficulty/weights.rs";
        let path = crate::paths::workspace().join(path);
        let source = std::fs::read_to_string(&path)?;
        let heading = source.split("pub(super)").next().unwrap_or_default();
        std::fs::write(path, format!("{heading}{constants}"))?;
    }
    Ok(())
}

/// Each level's number, with the log-odds of failure.
fn read_plays(path: &Path) -> Result<Vec<(usize, f64)>> {
    #[derive(serde::Deserialize)]
    struct Row {
        level: usize,
        played: f64,
        solved: f64,
    }
    let read = || -> Result<_> {
        let mut reader = csv::ReaderBuilder::new().delimiter(b'\t').from_path(path)?;
        let rows = reader.deserialize().map(|row| {
            let Row { level, played, solved } = row?;
            ensure!((0.0..=played).contains(&solved), "level {level} has impossible counts");
            // Half a play on each side keeps the odds finite.
            Ok((level, ((played - solved + 0.5) / (solved + 0.5)).ln()))
        });
        rows.collect()
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}

/// Each sample's prediction by a fit to the other folds. A fold is a run of the file, so that the
/// levels of one collection are mostly held out together.
fn cross_validated(samples: &[&Sample]) -> Vec<f64> {
    let mut predicted = Vec::new();
    for fold in 0..FOLDS {
        let (start, end) = (fold * samples.len() / FOLDS, (fold + 1) * samples.len() / FOLDS);
        let weights = fit(samples[..start].iter().chain(&samples[end..]).copied());
        let held_out = samples[start..end].iter();
        predicted.extend(held_out.map(|sample| dot(&weights, &sample.rating.measures.terms())));
    }
    predicted
}

fn fit<'a>(samples: impl Iterator<Item = &'a Sample>) -> Terms {
    least_squares(samples.map(|sample| (sample.rating.measures.terms(), sample.log_odds)))
}

/// Solves the normal equations. They are positive definite, so elimination needs no pivoting.
fn least_squares(rows: impl Iterator<Item = (Terms, f64)>) -> Terms {
    let (mut left, mut right) = ([Terms::default(); 4], Terms::default());
    for (terms, value) in rows {
        for (row, term) in terms.into_iter().enumerate() {
            left[row] = std::array::from_fn(|column| left[row][column] + term * terms[column]);
            right[row] += term * value;
        }
    }
    for pivot in 0..4 {
        for row in (0..4).filter(|&row| row != pivot) {
            let factor = left[row][pivot] / left[pivot][pivot];
            left[row] = std::array::from_fn(|at| left[row][at] - factor * left[pivot][at]);
            right[row] -= factor * right[pivot];
        }
    }
    std::array::from_fn(|row| right[row] / left[row][row])
}

fn dot(first: &[f64], second: &[f64]) -> f64 {
    first.iter().zip(second).map(|(a, b)| a * b).sum()
}

fn spearman(first: &[f64], second: &[f64]) -> f64 {
    // Those below less those above: the rank about its mean, with ties given their average.
    let ranks = |values: &[f64]| {
        let rank = |value: &f64| values.iter().map(|other| value.total_cmp(other) as i32).sum();
        Vec::from_iter(values.iter().map(rank).map(|rank: i32| f64::from(rank)))
    };
    let (first, second) = (ranks(first), ranks(second));
    dot(&first, &second) / (dot(&first, &first) * dot(&second, &second)).sqrt()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn least_squares_recovers_exact_weights() {
        let weights = [-2.0, 0.5, 0.25, -1.0];
        let rows = (1..9).map(f64::from).map(|x| [1.0, x, x.ln(), x.sin()]);
        let fitted = least_squares(rows.map(|terms| (terms, dot(&terms, &weights))));
        assert!(fitted.iter().zip(weights).all(|(a, b)| (a - b).abs() < 1e-9), "{fitted:?}");
    }

    #[test]
    fn spearman_goes_by_rank_and_averages_ties() {
        assert_eq!(spearman(&[1.0, 2.0, 30.0], &[9.0, 8.0, -5.0]), -1.0);
        let tied = spearman(&[1.0, 1.0, 2.0], &[1.0, 2.0, 3.0]);
        assert!((tied - 0.75f64.sqrt()).abs() < 1e-12);
    }
}
