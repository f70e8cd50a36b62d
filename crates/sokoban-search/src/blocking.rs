//! The calls that block: loops over a [`Search`]. Only they and `stopwatch` read a clock.

use std::time::Duration;

use sokoban_model::{Level, Moves};
use web_time::Instant;

use crate::options::{Metric, Options};
use crate::outcome::{Error, Limit, Outcome};
use crate::runtime::PROGRESS_INTERVAL;
use crate::search::Search;

/// Several threads are started anew for each slice, so theirs grow to about this long.
const PARALLEL_SLICE: Duration = Duration::from_millis(20);

/// Solves a level.
///
/// Reaching a limit and proving the level unsolvable are outcomes, not errors: see
/// [`Outcome::status`].
///
/// # Errors
///
/// [`Error::CannotProve`] if `options` ask an algorithm for an optimum that it does not find.
pub fn solve(level: &Level, options: &Options) -> Result<Outcome, Error> {
    let algorithm = options.algorithm;
    let _span = tracing::debug_span!("solve", %algorithm, boxes = level.boxes().len()).entered();
    prepare_and_run(&|| Search::new(level, options))
}

/// Solves a level of which one solution is `known`, such as a saved one.
///
/// A search for an [optimum](Options::optimal) starts from it, and returns none that is worse. Any
/// other search looks for a solution of its own. No search returns a proof that it refutes.
///
/// # Errors
///
/// As for [`solve`] and [`optimize`], and [`Error::Internal`] in place of a refuted proof.
pub fn solve_from(level: &Level, known: &Moves, options: &Options) -> Result<Outcome, Error> {
    let algorithm = options.algorithm;
    let _span = tracing::debug_span!("solve", %algorithm, boxes = level.boxes().len()).entered();
    prepare_and_run(&|| Search::from_solution(level, known, options))
}

/// Shortens a solution.
///
/// [`Metric::Pushes`] and [`Metric::PushesMoves`] both put pushes first and break ties by moves;
/// the other two do the reverse. The search runs until a limit in `options` stops it or nothing is
/// left to try. Either way the status is [`Status::Solved`](crate::Status::Solved), and the solution
/// is never worse than the one given. [`Options::algorithm`] and [`Options::optimal`] are not used.
///
/// A solution that has a push keeps one, even on a level that starts solved. There the result is
/// called optimal only under [`Options::require_push`].
///
/// ```
/// use sokoban_model::Level;
/// use sokoban_search::{Metric, Options, optimize};
///
/// let level: Level = "#######\n#@ $ .#\n#######".parse()?;
/// let outcome = optimize(&level, &"rlrRlrR".parse()?, Metric::Moves, &Options::default())?;
/// assert_eq!(outcome.solution.unwrap().to_string(), "rRR");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// [`Error::IllegalStep`], [`Error::Unfinished`] or [`Error::NoPush`] if `solution` does not solve
/// `level`.
pub fn optimize(
    level: &Level,
    solution: &Moves,
    metric: Metric,
    options: &Options,
) -> Result<Outcome, Error> {
    let _span = tracing::debug_span!("optimize", %metric, boxes = level.boxes().len()).entered();
    prepare_and_run(&|| Search::optimizing(level, solution, metric, options))
}

/// Runs a search, counting the time to `prepare` it too.
pub(crate) fn prepare_and_run(
    prepare: &dyn Fn() -> Result<Search, Error>,
) -> Result<Outcome, Error> {
    let started = Instant::now();
    let mut search = prepare()?;
    search.elapsed = started.elapsed();
    search.run()
}

impl Search {
    /// Runs the search to its end: an answer, or one of the limits in its options.
    ///
    /// # Errors
    ///
    /// As for [`advance`](Self::advance).
    pub fn run(&mut self) -> Result<Outcome, Error> {
        loop {
            if let Some(outcome) = self.run_for(Duration::MAX)? {
                return Ok(outcome);
            }
        }
    }

    /// Runs the search for about `duration`, and returns the outcome if there is one by then.
    ///
    /// Unlike [`advance`](Self::advance) this reads the clock, so it reports to
    /// [`Options::progress`] and keeps to [`Options::time_limit`]. Time between calls is not counted.
    ///
    /// # Errors
    ///
    /// As for [`advance`](Self::advance).
    pub fn run_for(&mut self, duration: Duration) -> Result<Option<Outcome>, Error> {
        let (started, before) = (Instant::now(), self.elapsed);
        let time_limit = self.options.time_limit.unwrap_or(Duration::MAX);
        let end = before.saturating_add(duration);
        let mut work = Self::MILLISECOND;
        loop {
            if self.elapsed >= time_limit {
                self.budget.stop(Limit::Time);
            }
            let outcome = self.advance(work)?;
            let earlier = std::mem::replace(&mut self.elapsed, before + started.elapsed());
            if let Some(outcome) = outcome {
                return Ok(Some(Outcome { elapsed: self.elapsed, ..outcome }));
            }
            self.report_if_due();
            if self.elapsed >= end {
                return Ok(None);
            }
            if self.options.usable_threads() > 1 {
                let wanted = PARALLEL_SLICE.min(end.min(time_limit).saturating_sub(self.elapsed));
                let factor = wanted.div_duration_f64(self.elapsed - earlier).min(2.0);
                work = ((work as f64 * factor) as u64).max(Self::MILLISECOND);
            }
        }
    }

    fn report_if_due(&mut self) {
        if let Some(callback) = &self.options.progress
            && self.elapsed >= self.reported + PROGRESS_INTERVAL
        {
            self.reported = self.elapsed;
            callback.call(&self.progress(), self.best_solution().as_ref());
        }
    }
}
