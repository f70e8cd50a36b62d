//! Measuring many levels at once, to sort or label them.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use rayon::prelude::*;
use sokoban_design::{Difficulty, Unrated};
use sokoban_model::{Entry, Level};
use sokoban_search::{Metric, Options, Status, solve};

use super::saved;
use crate::memory;

/// The default `--time-limit` of a measure. A collection of large levels would use it all on each.
pub const TIME_LIMIT: &str = "3s";

/// What is known of a level's shortest solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Length {
    Proved(usize),
    /// The shortest that is saved or was found.
    AtMost(usize),
    Unknown,
    Unsolvable,
}

/// The fewest moves or pushes of `level`, which is that of `entry`.
pub fn length(
    entry: &Entry,
    level: &Level,
    metric: Metric,
    options: &Options,
) -> anyhow::Result<Length> {
    let saved = Vec::from_iter(saved::solutions(entry, options.memory_limit).map(|solution| {
        (saved::lengths(&solution.moves, metric).0, solution.proofs.contains(&metric))
    }));
    // A proof saved in the file is believed, as by `--resume`, unless the file itself refutes it.
    let shortest = saved.iter().map(|&(length, _)| length).min();
    if let Some(length) = shortest.filter(|&length| saved.contains(&(length, true)))
        && !level.starts_solved()
    {
        return Ok(Length::Proved(length));
    }
    let outcome = solve(level, &options.clone().with_optimal(metric))?;
    let found = outcome.solution.as_ref().map(|moves| saved::lengths(moves, metric).0);
    Ok(match (outcome.status, found) {
        (Status::Unsolvable, _) => Length::Unsolvable,
        (Status::Solved, Some(length)) => Length::Proved(length),
        _ => shortest.into_iter().chain(found).min().map_or(Length::Unknown, Length::AtMost),
    })
}

/// The difficulty of `level`, which is that of `entry`. If no solution is found in the limits, a
/// saved one gives an estimate.
pub fn difficulty(entry: &Entry, level: &Level, options: &Options) -> Result<Difficulty, Unrated> {
    sokoban_design::difficulty(level, options).or_else(|unrated| {
        let saved = saved::solutions(entry, options.memory_limit).next().ok_or(unrated)?;
        Ok(Difficulty::estimate(level, &saved.moves)?)
    })
}

/// Applies `measure` to every item, each on one thread with its share of the memory. A terminal
/// shows how far that has come.
pub fn each<T: Sync, M: Send>(
    items: &[T],
    options: &Options,
    measure: impl Fn(&T, &Options) -> anyhow::Result<M> + Sync,
) -> anyhow::Result<Vec<M>> {
    memory::return_large_blocks();
    let jobs = options.threads.min(items.len()).max(1);
    let share = options.memory_limit.map(|bytes| bytes / jobs);
    let options = options.clone().with_threads(1).with_memory_limit(share);
    let style = ProgressStyle::with_template("[{bar:24}] {pos}/{len} measured")?;
    let bar = ProgressBar::new(items.len() as u64)
        .with_style(style.progress_chars("=> "))
        .with_finish(ProgressFinish::AndClear);
    bar.tick();
    let pool = rayon::ThreadPoolBuilder::new().num_threads(jobs);
    pool.stack_size(memory::SEARCH_STACK_BYTES).build()?.install(|| {
        let measures = items.par_iter().with_max_len(1).map(|item| measure(item, &options));
        measures.inspect(|_| bar.inc(1)).collect()
    })
}
