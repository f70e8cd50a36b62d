//! The open list of a feature-space search: one priority queue per cell, taken in turns.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::budget::Lease;
use crate::outcome::Limit;

/// Queues of `T`, least first, filed under cell keys. A lower key is a better cell.
pub(crate) struct Cells<T> {
    /// In rising order of key. None is empty.
    cells: Vec<Cell<T>>,
    /// The key of the cell whose turn came last.
    last_turn: u64,
    picks: u64,
}

struct Cell<T> {
    key: u64,
    queue: BinaryHeap<Reverse<T>>,
    picks: u64,
}

impl<T: Ord> Cells<T> {
    pub fn new() -> Self {
        Self { cells: Vec::new(), last_turn: 0, picks: 0 }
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
        let queue = &mut self.cells[index].queue;
        if queue.len() == queue.capacity() {
            lease.grow_heap(queue)?;
        }
        queue.push(Reverse(item));
        Ok(())
    }

    /// Takes the least item of the best cell and of the next in rotation, by turns.
    #[inline]
    pub fn pop(&mut self, lease: &Lease) -> Option<(u64, T)> {
        self.picks += 1;
        loop {
            let mode = tune!("CELLS", 0);
            let index = if self.picks % 2 == 0 {
                match mode {
                    0 => 0,
                    1 => (0..self.cells.len()).min_by_key(|&i| self.cells[i].picks)?,
                    _ => (0..self.cells.len()).min_by_key(|&i| (self.cells[i].picks + 1) * (i as u64 + 1))?,
                }
            } else {
                let next = self.cells.partition_point(|cell| cell.key < self.last_turn);
                let index = next.checked_sub(1).or(self.cells.len().checked_sub(1))?;
                self.last_turn = self.cells[index].key;
                index
            };
            let cell = self.cells.get_mut(index)?;
            cell.picks += 1;
            match cell.queue.pop() {
                Some(Reverse(item)) => return Some((cell.key, item)),
                None => lease.free(self.cells.remove(index).queue.into_vec()),
            }
        }
    }
}
