//! The deadlock tables that threads and searches share.

use std::sync::{Arc, Mutex, MutexGuard};

use super::Pairs;
use super::patterns::Pattern;
use crate::board::{Bits, Board, Course, State, Way};
use crate::budget::{Budget, Lease, Memory, Meter, lock};
use crate::outcome::Limit;
use crate::task::Lazy;

/// What is known about deadlocks in one direction. Everything here was proved on the unmodified
/// level.
pub(crate) struct SharedDeadlocks<const N: usize> {
    pairs: Lazy<Option<Pairs<N>>>,
    /// Every pattern learned, in order, for each thread to copy into its own trie.
    learned: Mutex<Vec<Pattern<N>>>,
    memory: Arc<Memory>,
    lease: Lease,
}

impl<const N: usize> SharedDeadlocks<N> {
    pub fn new(memory: &Arc<Memory>) -> Self {
        Self {
            pairs: Lazy::new(memory),
            learned: Mutex::default(),
            memory: Arc::clone(memory),
            lease: Lease::new(memory),
        }
    }

    /// The pair table, once built.
    #[inline]
    pub fn pairs(&self) -> Option<&Pairs<N>> {
        self.pairs.get()?.as_ref()
    }

    pub(super) fn learned(&self) -> MutexGuard<'_, Vec<Pattern<N>>> {
        lock(&self.learned)
    }

    pub(super) fn learn(&self, pattern: Pattern<N>, budget: &Budget) -> Result<(), Limit> {
        budget.grow_tables(&self.memory, || self.lease.push(&mut self.learned(), pattern))?
    }

    /// The boxes of the smallest learned pattern that `state` holds.
    pub fn pattern_in(&self, state: &State<N>) -> Option<Bits<N>> {
        let holds = |pattern: &&Pattern<N>| {
            pattern.region.contains(state.worker) && pattern.boxes.is_subset(state.boxes)
        };
        self.learned().iter().filter(holds).map(|pattern| pattern.boxes).min_by_key(Bits::count)
    }

    /// Builds the pair table, unless that was done or there is no room for it. Easy levels never
    /// pay for it.
    pub async fn build_pairs(
        &self,
        board: &Arc<Board<N>>,
        way: Way,
        meter: &mut Meter<'_>,
    ) -> Result<(), Limit> {
        let built = self.pairs.get_or_build(
            (Arc::clone(board), way),
            |(board, way), lease, meter| {
                Box::pin(Pairs::new(Course::new(board, *way), lease, meter))
            },
            meter,
        );
        match built.await {
            Ok(_) | Err(Limit::Memory) => Ok(()),
            Err(limit) => Err(limit),
        }
    }
}
