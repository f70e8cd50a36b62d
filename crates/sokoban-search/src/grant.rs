//! More threads and memory for a search that is already running.

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

/// Lets another thread raise a search's [`threads`](crate::Options::threads) and
/// [`memory_limit`](crate::Options::memory_limit), as a batch does when its other levels are done.
/// Clones share one grant.
///
/// Every search takes the memory. Only the default solver takes the threads.
#[derive(Clone, Debug, Default)]
pub struct Grant(Arc<Amounts>);

#[derive(Debug, Default)]
struct Amounts {
    threads: AtomicUsize,
    memory: AtomicUsize,
}

impl Grant {
    /// A grant of nothing more than the options give.
    pub fn new() -> Self {
        Self::default()
    }

    /// Lets each search that holds this grant use so many threads and bytes in all, from its next
    /// slice on. Nothing is ever taken back, so a smaller amount than it has changes nothing.
    pub fn raise(&self, threads: usize, memory: usize) {
        self.0.threads.fetch_max(threads, Relaxed);
        self.0.memory.fetch_max(memory, Relaxed);
    }

    pub(crate) fn threads(&self) -> usize {
        self.0.threads.load(Relaxed)
    }

    pub(crate) fn memory(&self) -> usize {
        self.0.memory.load(Relaxed)
    }
}
