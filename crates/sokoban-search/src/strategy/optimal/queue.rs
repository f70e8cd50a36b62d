//! The open list of A*: a bucket for each value of the first criterion, and a heap in each.

use std::collections::BinaryHeap;

use crate::budget::Lease;
use crate::outcome::Limit;

/// A waiting node. The least `first` leaves first, then the least `second`, then the newest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Entry {
    pub first: u32,
    pub second: u32,
    pub node: u32,
}

#[derive(Default)]
pub(super) struct Queue {
    buckets: Vec<BinaryHeap<u64>>,
    /// All buckets before this one are empty.
    cursor: usize,
}

impl Queue {
    #[inline]
    pub fn push(&mut self, entry: Entry, lease: &Lease) -> Result<(), Limit> {
        let index = entry.first as usize;
        while self.buckets.len() <= index {
            lease.push(&mut self.buckets, BinaryHeap::new())?;
        }
        let packed = u64::from(!entry.second) << 32 | u64::from(entry.node);
        lease.push_heap(&mut self.buckets[index], packed)?;
        self.cursor = self.cursor.min(index);
        Ok(())
    }

    #[inline]
    pub fn pop(&mut self) -> Option<Entry> {
        loop {
            if let Some(packed) = self.buckets.get_mut(self.cursor)?.pop() {
                let first = self.cursor as u32;
                return Some(Entry { first, second: !(packed >> 32) as u32, node: packed as u32 });
            }
            self.cursor += 1;
        }
    }
}
