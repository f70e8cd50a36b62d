//! An arena of whole states, numbered in order of arrival, with an index.

use crate::board::State;
use crate::budget::Lease;
use crate::outcome::Limit;

/// Keep anything else about a state in a vector beside this, under the same number.
#[derive(Default)]
pub(crate) struct StateSet<const N: usize> {
    states: Vec<State<N>>,
    /// Open addressing. A slot holds half of the hash, so that a probe seldom reads a state and
    /// growing reads none, and the state's number plus one; 0 is empty.
    slots: Vec<(u32, u32)>,
}

impl<const N: usize> StateSet<N> {
    pub fn len(&self) -> usize {
        self.states.len()
    }

    #[inline]
    pub fn get(&self, number: u32) -> &State<N> {
        &self.states[number as usize]
    }

    /// The number of `state`, or the empty slot where it belongs.
    #[inline]
    fn probe(&self, state: &State<N>, hash: u32) -> Result<u32, usize> {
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
    pub fn find(&self, state: &State<N>) -> Option<u32> {
        self.probe(state, state.hash() as u32).ok()
    }

    /// Returns the state's number, and whether it is new.
    #[inline]
    pub fn insert(&mut self, state: &State<N>, lease: &Lease) -> Result<(u32, bool), Limit> {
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
    use crate::board::Bits;
    use crate::budget::Budget;

    #[test]
    fn states_keep_their_numbers_through_growth_and_vanish_on_clear() {
        let budget = Budget::unlimited();
        let (lease, mut set) = (budget.lease(), StateSet::<1>::default());
        let state = |n: u32| State { boxes: Bits::single(n as u16 % 64), worker: n as u16 / 64 };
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
