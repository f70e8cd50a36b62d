//! One time limit, shared among several searches.

use std::time::Duration;

use sokoban_search::{CancelHandle, Limit, Options};
use web_time::Instant;

/// The caller's options, and how much of their time is left.
pub(crate) struct Deadline {
    options: Options,
    started: Instant,
}

impl Deadline {
    /// Starts the clock. Of the `options`, those that choose a search are dropped.
    pub fn start(options: &Options) -> Deadline {
        let options = options.clone().with_algorithm(Default::default()).with_optimal(None);
        Deadline { options, started: Instant::now() }
    }

    /// An earlier deadline, after `share` of the time that is left.
    pub fn part(&self, share: f64) -> Deadline {
        let scaled = |left: Duration| Duration::try_from_secs_f64(left.as_secs_f64() * share).ok();
        Deadline::start(&self.options.clone().with_time_limit(self.left().and_then(scaled)))
    }

    /// The options of a search that starts now.
    pub fn options(&self) -> Options {
        self.options.clone().with_time_limit(self.left())
    }

    /// Fails once the time is up or the caller has cancelled.
    pub fn check(&self) -> Result<(), Limit> {
        match self.left() {
            _ if self.options.cancel.as_ref().is_some_and(CancelHandle::is_cancelled) => {
                Err(Limit::Cancelled)
            }
            Some(Duration::ZERO) => Err(Limit::Time),
            _ => Ok(()),
        }
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    fn left(&self) -> Option<Duration> {
        self.options.time_limit.map(|limit| limit.saturating_sub(self.elapsed()))
    }
}
