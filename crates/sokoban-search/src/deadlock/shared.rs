//! The deadlock tables that threads share.

use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use super::Pairs;
use super::patterns::Pattern;
use crate::board::{Bits, Course};
use crate::budget::{Budget, Lease, Meter};
use crate::outcome::Limit;

/// What all threads know about deadlocks in one direction. Everything here was proved on the
/// unmodified level.
pub(crate) struct SharedDeadlocks<'a, const N: usize> {
    pub course: Course<'a, N>,
    pairs: OnceLock<Option<Pairs<N>>>,
    /// Every pattern learned, in order, for each thread to copy into its own trie.
    learned: Mutex<Vec<Pattern<N>>>,
    lease: Lease<'a>,
}

impl<'a, const N: usize> SharedDeadlocks<'a, N> {
    pub fn new(course: Course<'a, N>, budget: &'a Budget) -> Self {
        Self { course, pairs: OnceLock::new(), learned: Mutex::default(), lease: budget.lease() }
    }

    /// The pair table, once built.
    pub fn pairs(&self) -> Option<&Pairs<N>> {
        self.pairs.get()?.as_ref()
    }

    pub(super) fn learned(&self) -> MutexGuard<'_, Vec<Pattern<N>>> {
        self.learned.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn learn(&self, pattern: Pattern<N>) -> Result<(), Limit> {
        self.lease.push(&mut self.learned(), pattern)
    }

    /// The boxes of the pattern learned last.
    pub fn last_pattern(&self) -> Option<Bits<N>> {
        self.learned().last().map(|pattern| pattern.boxes)
    }

    /// Builds the pair table, unless that was done. Easy levels never pay for it.
    pub fn build_pairs(&self, budget: &Budget, meter: &mut Meter) -> Result<(), Limit> {
        if self.pairs.get().is_none() {
            let lease = budget.lease();
            let pairs = match Pairs::new(&self.course, &lease, meter) {
                Err(Limit::Memory) => None,
                pairs => pairs?,
            };
            if pairs.is_some() && self.pairs.get().is_none() {
                self.lease.absorb(lease);
            }
            self.pairs.get_or_init(|| pairs);
        }
        Ok(())
    }
}
