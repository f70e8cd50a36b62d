//! Time, memory and node limits, cancelling and progress.
//!
//! One [`Budget`] covers a whole solve. Each thread counts its nodes and work on a [`Meter`], and
//! each table takes its memory through a [`Lease`].

mod lease;
mod meter;

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

pub(crate) use lease::Lease;
pub(crate) use meter::Meter;

use crate::options::{CancelHandle, Options, Progress, ProgressCallback};
use crate::outcome::Limit;

const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);

/// The limits of one solve and what has been spent against them.
pub(crate) struct Budget {
    started: Instant,
    time_limit: Duration,
    node_limit: u64,
    memory_limit: usize,
    cancel: Option<CancelHandle>,
    progress: Option<ProgressCallback>,
    last_progress: Mutex<Duration>,
    /// Nodes stored, and nodes that meters have drawn the right to store.
    nodes_drawn: AtomicU64,
    nodes: AtomicU64,
    memory: AtomicUsize,
    peak_memory: AtomicUsize,
}

impl Budget {
    /// Starts the clock.
    pub fn new(options: &Options) -> Self {
        Self {
            started: Instant::now(),
            time_limit: options.time_limit.unwrap_or(Duration::MAX),
            node_limit: options.node_limit.unwrap_or(u64::MAX),
            memory_limit: options.memory_limit.unwrap_or(usize::MAX),
            cancel: options.cancel.clone(),
            progress: options.progress.clone(),
            last_progress: Mutex::new(Duration::ZERO),
            nodes_drawn: AtomicU64::new(0),
            nodes: AtomicU64::new(0),
            memory: AtomicUsize::new(0),
            peak_memory: AtomicUsize::new(0),
        }
    }

    #[cfg(any(test, feature = "internals"))]
    pub fn unlimited() -> Self {
        Self::new(&Options { time_limit: None, memory_limit: None, ..Options::default() })
    }

    pub fn meter(&self) -> Meter<'_> {
        Meter::new(self)
    }

    pub fn lease(&self) -> Lease<'_> {
        Lease::new(self)
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// The nodes that meters have reported so far.
    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    /// The bytes claimed now.
    pub fn memory(&self) -> usize {
        self.memory.load(Relaxed)
    }

    pub fn memory_limit(&self) -> usize {
        self.memory_limit
    }

    pub fn peak_memory(&self) -> usize {
        self.peak_memory.load(Relaxed)
    }

    /// Looks at the clock and the cancel handle, and reports progress when it is due.
    pub fn check(&self) -> Result<(), Limit> {
        if self.cancel.as_ref().is_some_and(CancelHandle::is_cancelled) {
            return Err(Limit::Cancelled);
        }
        let elapsed = self.elapsed();
        if elapsed >= self.time_limit {
            return Err(Limit::Time);
        }
        // Holding the lock through the call keeps reports in order, and one at a time.
        if let Some(callback) = &self.progress
            && let Ok(mut last) = self.last_progress.try_lock()
            && elapsed >= *last + PROGRESS_INTERVAL
        {
            *last = elapsed;
            callback.call(&Progress {
                nodes: self.nodes(),
                elapsed,
                memory: self.memory.load(Relaxed),
            });
        }
        Ok(())
    }
}
