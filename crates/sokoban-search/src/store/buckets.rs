//! A bucket queue with a heap in each bucket, for open lists whose first criterion is a small number.

use std::collections::BinaryHeap;

use crate::outcome::Limit;
use crate::runtime::Lease;

/// The greatest item of a bucket leaves it first.
pub(crate) struct Buckets<T> {
    heaps: Vec<BinaryHeap<T>>,
    /// All buckets before this one are empty.
    lowest: usize,
    /// The bucket whose turn came last.
    turn: usize,
}

impl<T> Default for Buckets<T> {
    fn default() -> Self {
        Self { heaps: Vec::new(), lowest: 0, turn: 0 }
    }
}

impl<T: Ord> Buckets<T> {
    pub fn is_filled(&self, bucket: usize) -> bool {
        self.heaps.get(bucket).is_some_and(|heap| !heap.is_empty())
    }

    /// Empties the buckets and keeps their memory.
    pub fn clear(&mut self) {
        self.heaps.iter_mut().for_each(BinaryHeap::clear);
    }

    #[inline]
    pub fn push(&mut self, bucket: usize, item: T, lease: &Lease) -> Result<(), Limit> {
        while self.heaps.len() <= bucket {
            lease.push(&mut self.heaps, BinaryHeap::new())?;
        }
        self.lowest = self.lowest.min(bucket);
        lease.push_heap(&mut self.heaps[bucket], item)
    }

    #[inline]
    pub fn pop(&mut self, bucket: usize) -> Option<T> {
        self.heaps.get_mut(bucket)?.pop()
    }

    /// An item of the lowest bucket that has any, and that bucket.
    #[inline]
    pub fn pop_lowest(&mut self) -> Option<(usize, T)> {
        loop {
            match self.heaps.get_mut(self.lowest)?.pop() {
                Some(item) => return Some((self.lowest, item)),
                None => self.lowest += 1,
            }
        }
    }

    /// An item of each bucket in turn.
    pub fn pop_in_turn(&mut self) -> Option<T> {
        (0..self.heaps.len()).find_map(|_| {
            self.turn = (self.turn + 1) % self.heaps.len();
            self.heaps[self.turn].pop()
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::runtime::Budget;

    #[test]
    fn items_leave_by_bucket_or_by_turns() {
        let lease = Budget::unlimited().lease();
        let filled = || {
            let mut buckets = Buckets::default();
            for (bucket, item) in [(3, 'a'), (1, 'b'), (3, 'c'), (1, 'd')] {
                buckets.push(bucket, item, &lease).unwrap();
            }
            buckets
        };
        let (mut lowest, mut turns) = (filled(), filled());
        assert_eq!(String::from_iter(std::iter::from_fn(|| Some(lowest.pop_lowest()?.1))), "dbca");
        assert_eq!(String::from_iter(std::iter::from_fn(|| turns.pop_in_turn())), "dcba");
        lowest.push(0, 'e', &lease).unwrap();
        assert_eq!(lowest.pop_lowest(), Some((0, 'e')));
    }
}
