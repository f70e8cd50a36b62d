//! Novelty: whether a move brings two boxes together as no position equally far along has.
//!
//! Trying novel moves first stops a greedy search from enumerating every shuffle of boxes that do
//! not matter before it leaves a plateau.

use std::collections::BTreeMap;

use crate::board::{Bits, Sq};
use crate::outcome::Limit;
use crate::runtime::Lease;

/// The table's size at most, and its rows. Stages of progress beyond them share rows.
const MAX_BYTES: usize = 16 << 20;
const MAX_STAGES: usize = 512;

pub(super) struct Novelty<const N: usize> {
    squares: usize,
    /// For each stage and square, the place in `seen`, from 1. A stage's row is empty until it is
    /// first used.
    places: Vec<Vec<u32>>,
    /// The squares that held boxes when a box arrived on that square at that stage.
    seen: Vec<Bits<N>>,
    lease: Lease,
}

impl<const N: usize> Novelty<N> {
    pub fn new(squares: usize, lease: Lease) -> Self {
        let stages = (MAX_BYTES / size_of::<Bits<N>>() / squares).clamp(1, MAX_STAGES);
        Self { squares, places: vec![Vec::new(); 1 << stages.ilog2()], seen: Vec::new(), lease }
    }

    /// Records that a box arrives on `to` among `others`. Returns whether one of those is new
    /// company for a box there at this `stage`.
    #[inline(always)]
    pub fn record(&mut self, stage: u32, to: Sq, others: &Bits<N>) -> bool {
        let stage = stage as usize & (self.places.len() - 1);
        let place = self.places[stage].get(to.index()).copied().unwrap_or(0);
        let Some(seen) = self.seen.get_mut((place as usize).wrapping_sub(1)) else {
            // Without the memory to record it, nothing counts as novel.
            return self.record_first(stage, to, others).is_ok() && !others.is_empty();
        };
        let is_novel = !others.is_subset(*seen);
        *seen |= *others;
        is_novel
    }

    #[inline(never)]
    fn record_first(&mut self, stage: usize, to: Sq, others: &Bits<N>) -> Result<(), Limit> {
        if self.places[stage].is_empty() {
            self.places[stage] = self.lease.filled(self.squares, 0)?;
        }
        self.lease.push(&mut self.seen, *others)?;
        self.places[stage][to.index()] = self.seen.len() as u32;
        Ok(())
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
        self.novelty.record(*self.stages.entry(cell).or_insert(next), to, &others)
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
            |stage, others: &[usize]| novelty.record(stage, Sq::new(5), &squares(others));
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
