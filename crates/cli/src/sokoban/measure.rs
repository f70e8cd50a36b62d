//! Measuring many levels at once, to sort or label them.

use pushpeg::batch::{Job, Pool};
use pushpeg::{Entry, Level, Limits, Metric, Outcome, Solve, Status, saved};
use sokoban_design::{Difficulty, Unrated};

use super::progress::Progress;
use crate::memory;

/// The default `--time-limit` of a measure. A collection of large levels would use it all on each.
pub const TIME_LIMIT: &str = "3s";

/// The search for a shortest solution of a valid level. A saved proof spares it.
pub fn shortest(entry: &Entry, metric: Metric, limits: &Limits) -> anyhow::Result<Outcome> {
    let request = Solve { optimal: Some(metric), resume: true, ..Solve::default() };
    let outcome = pushpeg::solve(entry, &request, limits);
    anyhow::ensure!(outcome.status != Status::Error, outcome.message.unwrap_or_default());
    Ok(outcome)
}

/// The difficulty of `level`, which is that of `entry`. If no solution is found in the limits, a
/// saved one gives an estimate.
pub fn difficulty(entry: &Entry, level: &Level, limits: &Limits) -> Result<Difficulty, Unrated> {
    sokoban_design::difficulty(level, &limits.options()).or_else(|unrated| {
        let saved = saved::solutions(entry, limits.memory_limit).next().ok_or(unrated)?;
        Ok(Difficulty::estimate(level, &saved.moves)?)
    })
}

/// Applies `measure` to every item, several at a time. A terminal shows how far that has come.
pub fn each<T: Send + 'static, M: Send + 'static>(
    items: Vec<T>,
    limits: Limits,
    measure: impl Fn(T, &Limits) -> anyhow::Result<M> + Send + Sync + 'static,
) -> anyhow::Result<Vec<M>> {
    memory::return_large_blocks();
    let (mut progress, mut measures) = (Progress::of(items.len()), Vec::new());
    let work = move |item, job: &Job| (measure(item, &job.limits), 0);
    Pool::new(limits).run(items.into_iter(), work, |tick| {
        for measure in tick.results {
            measures.push(measure?);
            progress.count(false);
        }
        progress.update(tick.nodes);
        Ok(())
    })?;
    Ok(measures)
}
