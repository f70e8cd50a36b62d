//! Node and memory limits, counted work, and when to pause or stop.

mod meter;

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};
use std::sync::{Arc, Mutex, OnceLock};

pub(crate) use meter::Meter;

use super::{Lease, Memory, lock};
use crate::options::{CancelHandle, Options};
use crate::outcome::Limit;

/// What a search has in common with the searches nested in it.
struct Limits {
    node_limit: u64,
    /// Nodes stored, and nodes that meters have drawn the right to store.
    nodes_drawn: AtomicU64,
    nodes: AtomicU64,
    memory: Arc<Memory>,
    /// Whether a time, work or node limit will end the search in any case.
    is_finite: bool,
    cancel: Option<CancelHandle>,
    stop: OnceLock<Limit>,
}

/// The limits of one search and what has been spent against them.
pub(crate) struct Budget {
    limits: Arc<Limits>,
    /// Stands for the level's tables, which may outlive the search and so have their own account.
    table_memory: Arc<Mutex<Lease>>,
    /// The threads that the search may use by now. A nested search is told of none.
    threads: AtomicUsize,
    /// The work that meters have reported, and the amount at which they pause.
    work: AtomicU64,
    pause_at: AtomicU64,
}

impl Budget {
    /// The node limit, memory limit and cancel handle of `options`.
    pub fn new(options: &Options) -> Self {
        Self::with(options, Memory::new(options.usable_memory()))
    }

    /// A budget with no limit but that of `memory`.
    pub fn on(memory: Arc<Memory>) -> Self {
        Self::with(&Options::default().with_time_limit(None), memory)
    }

    #[cfg(any(test, feature = "internals"))]
    pub fn unlimited() -> Self {
        Self::on(Memory::new(usize::MAX))
    }

    fn with(options: &Options, memory: Arc<Memory>) -> Self {
        let table_memory = Arc::new(Mutex::new(Lease::new(&memory)));
        let limits = Limits {
            node_limit: options.node_limit.unwrap_or(u64::MAX),
            nodes_drawn: AtomicU64::new(0),
            nodes: AtomicU64::new(0),
            memory,
            is_finite: options.time_limit.is_some()
                || options.node_limit.or(options.work_limit).is_some(),
            cancel: options.cancel.clone(),
            stop: OnceLock::new(),
        };
        Self::sharing(Arc::new(limits), table_memory)
    }

    fn sharing(limits: Arc<Limits>, table_memory: Arc<Mutex<Lease>>) -> Self {
        Self { limits, table_memory, threads: 0.into(), work: 0.into(), pause_at: u64::MAX.into() }
    }

    /// The budget of a search inside this one. It spends the same nodes and memory and stops with
    /// this one, but counts its own work, so that it can be paused by itself.
    pub fn nested(&self) -> Self {
        Self::sharing(Arc::clone(&self.limits), Arc::clone(&self.table_memory))
    }

    /// The same for a search with tables of its own.
    pub fn nested_on_another_level(&self) -> Self {
        Self::sharing(Arc::clone(&self.limits), Arc::new(Mutex::new(self.lease())))
    }

    /// Takes up whatever has been granted to a search with these `options`.
    pub fn follow(&self, options: &Options) {
        self.memory().set_limit(options.usable_memory());
        self.threads.store(options.usable_threads(), Relaxed);
    }

    /// The threads that the search may use by now, or 0 if it is nested.
    pub fn threads(&self) -> usize {
        self.threads.load(Relaxed)
    }

    /// Whether a time, work or node limit will end the search in any case.
    pub fn is_finite(&self) -> bool {
        self.limits.is_finite
    }

    pub fn meter(&self) -> Meter<'_> {
        Meter::new(self)
    }

    pub fn lease(&self) -> Lease {
        Lease::new(self.memory())
    }

    pub fn memory(&self) -> &Arc<Memory> {
        &self.limits.memory
    }

    /// The nodes that meters have reported so far.
    pub fn nodes(&self) -> u64 {
        self.limits.nodes.load(Relaxed)
    }

    /// The work that meters have reported so far.
    pub fn work(&self) -> u64 {
        self.work.load(Relaxed)
    }

    /// Sets the next pause this much work ahead.
    pub fn allow(&self, work: u64) {
        self.pause_at.store(self.work().saturating_add(work), Relaxed);
    }

    /// The work until the next pause.
    pub fn work_left(&self) -> u64 {
        self.pause_at.load(Relaxed).saturating_sub(self.work())
    }

    /// Makes every later [`check`](Self::check) fail with `limit`.
    pub fn stop(&self, limit: Limit) {
        self.limits.stop.get_or_init(|| limit);
    }

    /// Fails if the search has been cancelled or stopped.
    pub fn check(&self) -> Result<(), Limit> {
        if self.limits.cancel.as_ref().is_some_and(CancelHandle::is_cancelled) {
            return Err(Limit::Cancelled);
        }
        self.limits.stop.get().map_or(Ok(()), |&limit| Err(limit))
    }

    /// Lets `grow` add to the level's `tables` as far as this budget has room, and then charges
    /// this budget for all that they hold.
    pub fn grow_tables<T>(&self, tables: &Memory, grow: impl FnOnce() -> T) -> Result<T, Limit> {
        let charged = lock(&self.table_memory).held();
        tables.set_limit(charged.saturating_add(self.memory().free()));
        let result = grow();
        lock(&self.table_memory).resize(tables.used()).map(|()| result)
    }
}
