//! Memory taken from the budget, and given back on drop.

use std::collections::BinaryHeap;
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use super::Memory;
use crate::outcome::Limit;

/// Below this size a vector doubles; above, it grows by a quarter, to waste less of the budget.
const DOUBLING_BYTES: usize = 1 << 20;

fn growth<T>(capacity: usize) -> usize {
    if capacity * size_of::<T>() < DOUBLING_BYTES { capacity.max(16) } else { capacity / 4 }
}

/// The memory that one owner holds. Keep it as long as the tables grown through it.
pub(crate) struct Lease {
    memory: Arc<Memory>,
    held: AtomicUsize,
}

impl Lease {
    pub fn new(memory: &Arc<Memory>) -> Self {
        Self { memory: Arc::clone(memory), held: AtomicUsize::new(0) }
    }

    /// Asks for `bytes` before they are allocated.
    pub fn claim(&self, bytes: usize) -> Result<(), Limit> {
        self.memory.claim(bytes)?;
        self.held.fetch_add(bytes, Relaxed);
        Ok(())
    }

    /// Gives back `bytes` that were claimed and are now freed.
    pub fn release(&self, bytes: usize) {
        self.held.fetch_sub(bytes, Relaxed);
        self.memory.release(bytes);
    }

    /// An empty lease on the same budget, for tables with a shorter life.
    pub fn sibling(&self) -> Lease {
        Lease::new(&self.memory)
    }

    /// Claims or gives back whatever it takes to hold `bytes`.
    pub fn resize(&mut self, bytes: usize) -> Result<(), Limit> {
        self.release(self.held().saturating_sub(bytes));
        self.claim(bytes - self.held())
    }

    pub fn held(&self) -> usize {
        self.held.load(Relaxed)
    }

    /// Makes room for `extra` more items in a vector that grows only through this lease.
    #[inline]
    pub fn reserve<T>(&self, items: &mut Vec<T>, extra: usize) -> Result<(), Limit> {
        if items.capacity() - items.len() >= extra { Ok(()) } else { self.grow(items, extra) }
    }

    #[inline]
    pub fn push<T>(&self, items: &mut Vec<T>, item: T) -> Result<(), Limit> {
        self.reserve(items, 1)?;
        items.push(item);
        Ok(())
    }

    /// Adds to a heap that grows only through this lease.
    #[inline]
    pub fn push_heap<T: Ord>(&self, heap: &mut BinaryHeap<T>, item: T) -> Result<(), Limit> {
        if heap.len() == heap.capacity() {
            self.grow_heap(heap)?;
        }
        heap.push(item);
        Ok(())
    }

    #[cold]
    fn grow_heap<T: Ord>(&self, heap: &mut BinaryHeap<T>) -> Result<(), Limit> {
        let extra = growth::<T>(heap.capacity());
        self.claim(extra * size_of::<T>())?;
        heap.try_reserve_exact(extra).map_err(|_| Limit::Memory)
    }

    /// A vector of `len` copies of `value`.
    pub fn filled<T: Clone>(&self, len: usize, value: T) -> Result<Vec<T>, Limit> {
        let mut items = Vec::new();
        self.reserve(&mut items, len)?;
        items.resize(len, value);
        Ok(items)
    }

    /// Frees a vector that was grown through this lease.
    pub fn free<T>(&self, items: Vec<T>) {
        self.release(items.capacity() * size_of::<T>());
    }

    #[cold]
    fn grow<T>(&self, items: &mut Vec<T>, extra: usize) -> Result<(), Limit> {
        let wanted = items.capacity() + growth::<T>(items.capacity());
        self.reserve_exact(items, extra.max(wanted - items.len()))
    }

    /// As [`reserve`](Self::reserve), with no room to spare.
    pub fn reserve_exact<T>(&self, items: &mut Vec<T>, extra: usize) -> Result<(), Limit> {
        let missing = items.len().saturating_add(extra).saturating_sub(items.capacity());
        let bytes = missing.saturating_mul(size_of::<T>());
        self.claim(bytes)?;
        items.try_reserve_exact(extra).map_err(|_| {
            self.release(bytes);
            Limit::Memory
        })
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.release(self.held());
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Options;
    use crate::runtime::Budget;

    #[test]
    fn growth_stops_at_the_limit_and_a_dropped_lease_frees_its_share() {
        let budget = Budget::new(&Options { memory_limit: Some(1000), ..Options::default() });
        let (first, second) = (budget.lease(), budget.lease());
        assert!(first.filled(100, 0u64).is_ok());
        assert_eq!(second.filled(100, 0u64), Err(Limit::Memory));
        drop(first);
        assert!(second.filled(100, 0u64).is_ok());
        assert_eq!(budget.memory().peak(), 800);
    }
}
