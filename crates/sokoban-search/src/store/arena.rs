//! An arena of whole states, numbered in order of arrival, with an index.

use crate::board::State;
use crate::outcome::Limit;
use crate::runtime::{Lease, mix_words};

/// What an [`Arena`] holds: a state in any form.
pub(crate) trait Key: Copy + Eq {
    /// Every bit must be well mixed.
    fn hash(&self) -> u64;
}

impl<const N: usize> Key for State<N> {
    #[inline]
    fn hash(&self) -> u64 {
        State::hash(self)
    }
}

impl Key for u128 {
    #[inline]
    fn hash(&self) -> u64 {
        mix_words(0, &[*self as u64, (self >> 64) as u64])
    }
}

pub(crate) type StateSet<const N: usize> = Arena<State<N>>;

/// Keep anything else about a state in a vector beside this, under the same number.
pub(crate) struct Arena<K> {
    states: Vec<K>,
    /// Open addressing. A slot holds half of the hash, so that a probe seldom reads a state and
    /// growing reads none, and the state's number plus one; 0 is empty.
    slots: Vec<(u32, u32)>,
}

impl<K> Default for Arena<K> {
    fn default() -> Self {
        Self { states: Vec::new(), slots: Vec::new() }
    }
}

impl<K: Key> Arena<K> {
    pub fn len(&self) -> usize {
        self.states.len()
    }

    #[inline]
    pub fn get(&self, number: u32) -> &K {
        &self.states[number as usize]
    }

    /// The number of `state`, or the empty slot where it belongs.
    #[inline]
    fn probe(&self, state: &K, hash: u32) -> Result<u32, usize> {
        let mask = self.slots.len().wrapping_sub(1);
        let mut slot = hash as usize & mask;
        loop {
            match self.slots.get(slot) {
                None | Some((_, 0)) => return Err(slot),
                Some(&(seen, next)) if seen == hash && self.get(next - 1) == state => {
                    return Ok(next - 1);
                }
                Some(_) => slot = (slot + 1) & mask,
            }
        }
    }

    #[inline]
    pub fn find(&self, state: &K) -> Option<u32> {
        self.probe(state, state.hash() as u32).ok()
    }

    /// Returns the state's number, and whether it is new.
    #[inline]
    pub fn insert(&mut self, state: &K, lease: &Lease) -> Result<(u32, bool), Limit> {
        if 8 * self.states.len() >= 5 * self.slots.len() {
            self.grow(lease)?;
        }
        let hash = state.hash() as u32;
        match self.probe(state, hash) {
            Ok(number) => Ok((number, false)),
            Err(slot) => {
                lease.push(&mut self.states, *state)?;
                self.slots[slot] = (hash, self.states.len() as u32);
                Ok((self.states.len() as u32 - 1, true))
            }
        }
    }

    /// Forgets every state and keeps the memory.
    pub fn clear(&mut self) {
        // After one large search, wiping every slot would slow each small one that follows.
        if self.states.len() * 16 < self.slots.len() {
            while let Some(&state) = self.states.last() {
                let mask = self.slots.len() - 1;
                let mut slot = state.hash() as u32 as usize & mask;
                while self.slots[slot].1 != self.states.len() as u32 {
                    slot = (slot + 1) & mask;
                }
                self.slots[slot] = (0, 0);
                self.states.pop();
            }
        } else {
            self.states.clear();
            self.slots.fill((0, 0));
        }
    }

    #[cold]
    fn grow(&mut self, lease: &Lease) -> Result<(), Limit> {
        let len = (2 * self.slots.len()).max(64);
        u32::try_from(len).map_err(|_| Limit::Memory)?;
        let old = std::mem::replace(&mut self.slots, lease.filled(len, (0, 0))?);
        for &entry in old.iter().filter(|entry| entry.1 != 0) {
            let mut slot = entry.0 as usize % len;
            while self.slots[slot].1 != 0 {
                slot = (slot + 1) & (len - 1);
            }
            self.slots[slot] = entry;
        }
        lease.free(old);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Bits, Sq};
    use crate::runtime::Budget;

    #[test]
    fn states_keep_their_numbers_through_growth_and_vanish_on_clear() {
        let budget = Budget::unlimited();
        let (lease, mut set) = (budget.lease(), StateSet::<1>::default());
        let state = |n: u32| State {
            boxes: Bits::single(Sq::new(n as usize % 64)),
            worker: Sq::new(n as usize / 64),
        };
        for count in [3000, 20, 20] {
            for n in 0..count {
                assert_eq!(set.insert(&state(n), &lease), Ok((n, true)));
            }
            assert_eq!(set.insert(&state(7), &lease), Ok((7, false)));
            assert_eq!((set.find(&state(19)), set.find(&state(count))), (Some(19), None));
            set.clear();
        }
    }
}
