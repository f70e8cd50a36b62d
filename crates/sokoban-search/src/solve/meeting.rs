//! The table where forward and backward lanes meet.
//!
//! It holds hashes and forgets freely. A hit is only a hint: the two lanes' states are compared
//! before their paths are joined.

use crate::board::Way;
use crate::runtime::{Lease, prefetch};

/// A node of some lane.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Sighting {
    pub lane: u16,
    pub node: u32,
}

#[derive(Clone, Copy)]
struct Slot {
    /// Half of the state's hash. The low bits pick the slot, so the table can grow without states.
    hash: u32,
    node: u32,
    lane: u16,
    way: Option<Way>,
}

const EMPTY: Slot = Slot { hash: 0, node: 0, lane: 0, way: None };

/// A state may sit in any of this many neighbouring slots.
const BUCKET: usize = 4;

pub(super) struct MeetingTable {
    slots: Vec<Slot>,
    used: usize,
    max_slots: usize,
    lease: Lease,
}

impl MeetingTable {
    pub fn new(lease: Lease, max_bytes: usize) -> Self {
        Self { slots: Vec::new(), used: 0, max_slots: max_bytes / size_of::<Slot>(), lease }
    }

    /// Starts to fetch the slots of a state that will soon be recorded.
    pub fn expect(&self, hash: u32) {
        let start = (hash as usize).wrapping_mul(BUCKET) & self.slots.len().saturating_sub(1);
        prefetch(self.slots.as_ptr().wrapping_add(start));
    }

    /// Records a state, and returns a node of the other direction that seems to be the same.
    pub fn record(&mut self, hash: u32, way: Way, sighting: Sighting) -> Option<Sighting> {
        if 2 * self.used >= self.slots.len() {
            self.grow();
        }
        self.place(Slot { hash, node: sighting.node, lane: sighting.lane, way: Some(way) })
    }

    fn place(&mut self, new: Slot) -> Option<Sighting> {
        let start = (new.hash as usize).wrapping_mul(BUCKET) & self.slots.len().checked_sub(1)?;
        let bucket = &mut self.slots[start..start + BUCKET];
        let index = bucket.iter().position(|slot| slot.way.is_none() || slot.hash == new.hash);
        let old = std::mem::replace(&mut bucket[index.unwrap_or(new.node as usize % BUCKET)], new);
        self.used += usize::from(old.way.is_none());
        let met = old.hash == new.hash && old.way.is_some() && old.way != new.way;
        met.then_some(Sighting { lane: old.lane, node: old.node })
    }

    #[cold]
    fn grow(&mut self) {
        let len = (2 * self.slots.len()).max(256);
        let larger = (len <= self.max_slots).then(|| self.lease.filled(len, EMPTY).ok()).flatten();
        // A table that cannot grow overwrites old entries; it asks again after filling once more.
        self.used = 0;
        if let Some(larger) = larger {
            let old = std::mem::replace(&mut self.slots, larger);
            for &slot in old.iter().filter(|slot| slot.way.is_some()) {
                self.place(slot);
            }
            self.lease.free(old);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::runtime::Budget;

    #[test]
    fn only_opposite_directions_meet_and_entries_survive_growth() {
        let budget = Budget::unlimited();
        let mut table = MeetingTable::new(budget.lease(), 1 << 20);
        let at = |lane, node| Sighting { lane, node };
        for node in 0..1000 {
            assert_eq!(table.record(node, Way::Push, at(0, node)), None);
        }
        assert_eq!(table.record(5, Way::Push, at(1, 0)), None);
        assert_eq!(table.record(7, Way::Pull, at(2, 0)), Some(at(0, 7)));
    }
}
