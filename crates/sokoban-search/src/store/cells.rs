//! The open list of a feature-space search: one priority queue per cell, taken in turns.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::outcome::Limit;
use crate::runtime::Lease;

/// Queues of `T`, least first, filed under cell keys. A lower key is a better cell.
pub(crate) struct Cells<T> {
    /// In rising order of key.
    cells: Vec<Cell<T>>,
    /// The key of the cell whose turn in the rotation came last.
    last_turn: u64,
    rotates: bool,
}

struct Cell<T> {
    key: u64,
    queue: BinaryHeap<Reverse<T>>,
    picks: u64,
}

/// Only this many of the best cells compete for the picks outside the rotation.
const FAVOURITES: usize = 64;

impl<T: Ord> Cells<T> {
    pub fn new() -> Self {
        Self { cells: Vec::new(), last_turn: 0, rotates: false }
    }

    #[inline]
    pub fn push(&mut self, key: u64, item: T, lease: &Lease) -> Result<(), Limit> {
        let index = match self.cells.binary_search_by_key(&key, |cell| cell.key) {
            Ok(index) => index,
            Err(index) => {
                lease.reserve(&mut self.cells, 1)?;
                self.cells.insert(index, Cell { key, queue: BinaryHeap::new(), picks: 0 });
                index
            }
        };
        lease.push_heap(&mut self.cells[index].queue, Reverse(item))
    }

    /// Takes the least item of a cell, and returns it with the cell's key.
    ///
    /// Every other pick goes round all the cells. The rest favour good cells and new ones: the
    /// k-th best gets a share of 1/k, so that a dead end in the best cell cannot take them all.
    #[inline]
    pub fn pop(&mut self, lease: &Lease) -> Option<(u64, T)> {
        self.rotates = !self.rotates;
        loop {
            let index = if self.rotates {
                let next = self.cells.partition_point(|cell| cell.key < self.last_turn);
                let index = next.checked_sub(1).or(self.cells.len().checked_sub(1))?;
                self.last_turn = self.cells[index].key;
                index
            } else {
                let favourites = self.cells.iter().take(FAVOURITES).enumerate();
                // With the rank in the low bits, the minimum takes no branches.
                let due = |(rank, cell): (usize, &Cell<T>)| {
                    (cell.picks + 1) * (rank as u64 + 1) * FAVOURITES as u64 + rank as u64
                };
                (favourites.map(due).min()? % FAVOURITES as u64) as usize
            };
            let cell = &mut self.cells[index];
            cell.picks += 1;
            match cell.queue.pop() {
                Some(Reverse(item)) => return Some((cell.key, item)),
                None => lease.free(self.cells.remove(index).queue.into_vec()),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::runtime::Budget;

    #[test]
    fn every_cell_gets_turns_and_the_best_gets_most() {
        let budget = Budget::unlimited();
        let (lease, mut cells) = (budget.lease(), Cells::new());
        for item in (0..3000).rev() {
            cells.push(item % 3, item, &lease).unwrap();
        }
        let taken: Vec<_> = std::iter::from_fn(|| cells.pop(&lease)).collect();
        let early = |key| taken[..600].iter().filter(|pick| pick.0 == key).count();
        assert!(early(0) > early(1) && early(1) > early(2) && early(2) >= 100);
        assert_eq!(taken.len(), 3000);
        assert!(taken.iter().filter(|pick| pick.0 == 1).is_sorted());
    }
}
