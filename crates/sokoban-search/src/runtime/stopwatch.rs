//! The limits of time and work, cancellation and progress reports of a call that blocks and is not a `Search`.

use std::time::Duration;

use web_time::Instant;

use super::Budget;
use crate::options::{Options, Progress};
use crate::outcome::Limit;

pub(crate) const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);

/// Keeps one call to its [`Options`].
pub(crate) struct Stopwatch<'a> {
    options: &'a Options,
    started: Instant,
    reported: Duration,
}

impl<'a> Stopwatch<'a> {
    pub fn start(options: &'a Options) -> Self {
        Self { options, started: Instant::now(), reported: Duration::ZERO }
    }

    /// Reports progress if that is due, and fails if the call must stop. It reads the clock.
    pub fn check(&mut self, budget: &Budget) -> Result<(), Limit> {
        let elapsed = self.started.elapsed();
        if let Some(callback) = &self.options.progress
            && elapsed >= self.reported + PROGRESS_INTERVAL
        {
            self.reported = elapsed;
            let progress = Progress {
                nodes: budget.nodes(),
                elapsed,
                memory: budget.memory().used(),
                work: budget.work(),
                best_moves: None,
                best_pushes: None,
                lower_bound: None,
            };
            callback.call(&progress, None);
        }
        budget.check()?;
        match self.options.time_limit {
            _ if self.options.work_limit.is_some_and(|limit| budget.work() >= limit) => {
                Err(Limit::Work)
            }
            Some(limit) if elapsed >= limit => Err(Limit::Time),
            _ => Ok(()),
        }
    }
}
