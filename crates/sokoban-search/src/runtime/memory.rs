//! An account of bytes, with a limit.

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use crate::outcome::Limit;

/// The bytes that some [leases](super::Lease) hold between them.
pub(crate) struct Memory {
    limit: AtomicUsize,
    used: AtomicUsize,
    peak: AtomicUsize,
}

impl Memory {
    pub fn new(limit: usize) -> Arc<Self> {
        Arc::new(Self { limit: limit.into(), used: 0.into(), peak: 0.into() })
    }

    pub fn limit(&self) -> usize {
        self.limit.load(Relaxed)
    }

    pub fn used(&self) -> usize {
        self.used.load(Relaxed)
    }

    pub fn free(&self) -> usize {
        self.limit().saturating_sub(self.used())
    }

    pub fn peak(&self) -> usize {
        self.peak.load(Relaxed)
    }

    pub(super) fn set_limit(&self, limit: usize) {
        self.limit.store(limit, Relaxed);
    }

    pub(super) fn claim(&self, bytes: usize) -> Result<(), Limit> {
        let fits = |used: usize| used.checked_add(bytes).filter(|&total| total <= self.limit());
        let before = self.used.fetch_update(Relaxed, Relaxed, fits).map_err(|_| Limit::Memory)?;
        self.peak.fetch_max(before + bytes, Relaxed);
        Ok(())
    }

    pub(super) fn release(&self, bytes: usize) {
        self.used.fetch_sub(bytes, Relaxed);
    }
}
