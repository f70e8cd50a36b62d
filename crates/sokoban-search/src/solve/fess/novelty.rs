//! Novelty: whether a move brings two boxes together as no position equally far along has.
//!
//! Trying novel moves first stops a greedy search from enumerating every shuffle of boxes that do
//! not matter before it leaves a plateau.

use std::collections::BTreeMap;

use crate::board::{Bits, Sq};
use crate::runtime::Lease;

/// The table's size at most, and its rows. Stages of progress beyond them share rows.
const MAX_BYTES: usize = 8 << 20;
const MAX_STAGES: usize = 512;

pub(super) struct Novelty<const N: usize> {
    squares: usize,
    /// For each stage and square, the squares that held boxes when a box arrived there.
    /// A stage's row is empty until it is first used.
    seen: Vec<Vec<Bits<N>>>,
    lease: Lease,
}

impl<const N: usize> Novelty<N> {
    pub fn new(squares: usize, lease: Lease) -> Self {
        let stages = (MAX_BYTES / size_of::<Bits<N>>() / squares).clamp(1, MAX_STAGES);
        Self { squares, seen: vec![Vec::new(); stages], lease }
    }

    /// Records that a box arrives on `to` among `others`. Returns whether one of those is new
    /// company for a box there at this `stage`.
    #[inline]
    pub fn record(&mut self, stage: u32, to: Sq, others: Bits<N>) -> bool {
        let stages = self.seen.len();
        let row = &mut self.seen[stage as usize % stages];
        if row.is_empty() {
            // Without the memory for a row, nothing at its stage counts as novel.
            *row = self.lease.filled(self.squares, Bits::EMPTY).unwrap_or_default();
        }
        row.get_mut(to.index()).is_some_and(|seen| {
            let is_novel = !others.is_subset(*seen);
            *seen |= others;
            is_novel
        })
    }
}

/// Novelty whose stages are the cells of a feature space, numbered as they turn up.
pub(super) struct CellNovelty<const N: usize> {
    novelty: Novelty<N>,
    /// Not leased: a search has a few hundred cells.
    stages: BTreeMap<u64, u32>,
}

impl<const N: usize> CellNovelty<N> {
    pub fn new(squares: usize, lease: Lease) -> Self {
        Self { novelty: Novelty::new(squares, lease), stages: BTreeMap::new() }
    }

    /// [`Novelty::record`] for a position in `cell`.
    pub fn record(&mut self, cell: u64, to: Sq, others: Bits<N>) -> bool {
        let next = self.stages.len() as u32;
        self.novelty.record(*self.stages.entry(cell).or_insert(next), to, others)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::runtime::Budget;
    use crate::testing::squares;

    #[test]
    fn a_pair_is_novel_once_in_each_stage() {
        let budget = Budget::unlimited();
        let mut novelty = Novelty::<1>::new(20, budget.lease());
        let mut record =
            |stage, others: &[usize]| novelty.record(stage, Sq::new(5), squares(others));
        assert!(record(0, &[1, 2]) && record(0, &[3, 4]));
        assert!(!record(0, &[1, 4]));
        assert!(record(1, &[1, 4]));
    }

    #[test]
    fn cells_that_differ_only_in_their_high_bits_are_kept_apart() {
        let budget = Budget::unlimited();
        let mut novelty = CellNovelty::<1>::new(20, budget.lease());
        let record = |cell: u64| novelty.record(cell << 44, Sq::new(5), squares(&[1]));
        assert_eq!([7, 3, 7, 3].map(record), [true, true, false, false]);
    }
}
