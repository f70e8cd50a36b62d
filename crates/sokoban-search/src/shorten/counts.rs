//! Counts of hashes. A collision only costs the optimizer a candidate, so no state is compared.

use crate::outcome::Limit;
use crate::runtime::Lease;

/// An open-addressed table of (hash, count).
#[derive(Default)]
pub(super) struct HashCounts {
    slots: Vec<(u64, u32)>,
}

impl HashCounts {
    /// Forgets every count and makes room for `keys` different hashes.
    pub fn reset(&mut self, keys: usize, lease: &Lease) -> Result<(), Limit> {
        let len = (2 * keys + 1).next_power_of_two();
        self.slots.clear();
        lease.reserve(&mut self.slots, len)?;
        self.slots.resize(len, (0, 0));
        Ok(())
    }

    #[inline]
    pub fn count(&self, hash: u64) -> u32 {
        self.slots[self.find(hash)].1
    }

    /// Counts `hash` once more and returns its new count.
    #[inline]
    pub fn add(&mut self, hash: u64) -> u32 {
        let index = self.find(hash);
        self.slots[index] = (hash, self.slots[index].1 + 1);
        self.slots[index].1
    }

    #[inline]
    fn find(&self, hash: u64) -> usize {
        let mask = self.slots.len() - 1;
        let mut index = hash as usize & mask;
        while self.slots[index].1 != 0 && self.slots[index].0 != hash {
            index = (index + 1) & mask;
        }
        index
    }
}
