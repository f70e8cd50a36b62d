//! The deadlock tables that threads and searches share.

use std::sync::{Arc, Mutex, MutexGuard};

use super::Pairs;
use super::patterns::Pattern;
use crate::board::{Bits, Board, Course, State, Way};
use crate::outcome::Limit;
use crate::runtime::{Budget, Lazy, Lease, Memory, Meter, lock};

/// One direction's patterns may take one part in this of the memory, for each thread. A thread's trie
/// of them is some ten times as large.
const PATTERN_PARTS: usize = 128;

/// So few are kept whatever the memory.
const FEW_PATTERNS: usize = 64;

/// The patterns learned, in order, for each thread to copy into its own trie.
#[derive(Default)]
pub(super) struct Learned<const N: usize> {
    pub patterns: Vec<Pattern<N>>,
    /// How often some have been forgotten. A trie from before then must be built again.
    pub edition: u32,
}

/// What is known about deadlocks in one direction. Everything here was proved on the unmodified
/// level.
pub(crate) struct SharedDeadlocks<const N: usize> {
    pairs: Lazy<Option<Pairs<N>>>,
    learned: Mutex<Learned<N>>,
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

    pub(super) fn learned(&self) -> MutexGuard<'_, Learned<N>> {
        lock(&self.learned)
    }

    /// Adds a pattern. If there are then too many, the larger half is forgotten: those match least.
    pub(super) fn learn(&self, pattern: Pattern<N>, budget: &Budget) -> Result<(), Limit> {
        let Learned { patterns, edition } = &mut *self.learned();
        let room = budget.memory().limit() / PATTERN_PARTS / budget.threads().max(1);
        if patterns.len() >= (room / size_of::<Pattern<N>>()).max(FEW_PATTERNS) {
            let mut sizes: Vec<u32> = patterns.iter().map(|old| old.boxes.count()).collect();
            let median = *sizes.select_nth_unstable(patterns.len() / 2).1;
            patterns.retain(|old| old.boxes.count() < median);
            *edition = edition.wrapping_add(1);
        }
        budget.grow_tables(&self.memory, || self.lease.push(patterns, pattern))?
    }

    /// The boxes of the smallest learned pattern that `state` holds.
    pub fn pattern_in(&self, state: &State<N>) -> Option<Bits<N>> {
        let holds = |pattern: &&Pattern<N>| {
            pattern.region.contains(state.worker) && pattern.boxes.is_subset(state.boxes)
        };
        self.learned()
            .patterns
            .iter()
            .filter(holds)
            .map(|pattern| pattern.boxes)
            .min_by_key(Bits::count)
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Options;
    use crate::board::Sq;

    #[test]
    fn when_patterns_outgrow_their_room_the_larger_ones_are_forgotten() {
        let budget = Budget::new(&Options::default().with_memory_limit(1 << 20));
        let shared = SharedDeadlocks::<2>::new(&Memory::new(usize::MAX));
        for index in 0..100_000 {
            let boxes = (0..if index == 0 { 2 } else { 3 + index % 9 }).map(Sq::new).collect();
            shared.learn(Pattern { boxes, region: Bits::EMPTY }, &budget).unwrap();
        }
        let learned = shared.learned();
        assert!(learned.edition > 0 && learned.patterns.len() <= 256);
        assert_eq!(learned.patterns[0].boxes.count(), 2);
    }
}
