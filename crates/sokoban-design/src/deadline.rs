//! One limit of time and of work, shared among several searches.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use sokoban_search::{CancelHandle, Limit, Options};
use web_time::Instant;

/// The caller's options, and how much of their time and counted work is left.
#[derive(Debug)]
pub struct Deadline {
    options: Options,
    started: Instant,
    /// The work of this deadline, its parts, and the one that it is a part of.
    spent: Arc<AtomicU64>,
    spent_at_start: u64,
}

impl Deadline {
    /// Starts the clock. Of the `options`, those that choose a search are dropped.
    pub fn start(options: &Options) -> Deadline {
        let options = options.clone().with_algorithm(Default::default()).with_optimal(None);
        Deadline { options, started: Instant::now(), spent: Arc::default(), spent_at_start: 0 }
    }

    /// An earlier deadline, after `share` of what is left. What it spends, this one spends too.
    pub fn part(&self, share: f64) -> Deadline {
        let scaled = |left: Duration| Duration::try_from_secs_f64(left.as_secs_f64() * share).ok();
        let options = (self.options.clone().with_time_limit(self.time_left().and_then(scaled)))
            .with_work_limit(self.work_left().map(|left| (left as f64 * share) as u64));
        let (spent, spent_at_start) = (self.spent.clone(), self.spent.load(Relaxed));
        Deadline { options, started: Instant::now(), spent, spent_at_start }
    }

    /// The options of a search that starts now.
    pub fn options(&self) -> Options {
        self.options.clone().with_time_limit(self.time_left()).with_work_limit(self.work_left())
    }

    /// Counts the `work` of a search.
    pub fn spend(&self, work: u64) {
        self.spent.fetch_add(work, Relaxed);
    }

    /// Fails once the time or the work is used up, or the caller has cancelled.
    pub fn check(&self) -> Result<(), Limit> {
        match (self.time_left(), self.work_left()) {
            _ if self.options.cancel.as_ref().is_some_and(CancelHandle::is_cancelled) => {
                Err(Limit::Cancelled)
            }
            (Some(Duration::ZERO), _) => Err(Limit::Time),
            (_, Some(0)) => Err(Limit::Work),
            _ => Ok(()),
        }
    }

    /// The time since the start.
    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    fn time_left(&self) -> Option<Duration> {
        self.options.time_limit.map(|limit| limit.saturating_sub(self.elapsed()))
    }

    fn work_left(&self) -> Option<u64> {
        let spent = self.spent.load(Relaxed) - self.spent_at_start;
        self.options.work_limit.map(|limit| limit.saturating_sub(spent))
    }
}
