//! Remembers which groups of boxes were searched, so that effort follows how often each recurs.

use crate::board::State;
use crate::outcome::Limit;
use crate::runtime::Lease;
use crate::store::StateSet;

/// Stands for the sightings of a group that will not be searched again.
const ALIVE: u32 = u32::MAX;

#[derive(Default)]
pub(super) struct Sightings<const N: usize> {
    seen: StateSet<N>,
    counts: Vec<u32>,
}

impl<const N: usize> Sightings<N> {
    /// Counts a sighting of a normalised group. At the 1st, 4th, 16th and so on it is due for a
    /// search: then returns its number and the count.
    #[inline]
    pub fn meet(&mut self, group: &State<N>, lease: &Lease) -> Result<Option<(u32, usize)>, Limit> {
        lease.reserve(&mut self.counts, 1)?;
        let (number, is_new) = self.seen.insert(group, lease)?;
        if is_new {
            self.counts.push(0);
        }
        let count = &mut self.counts[number as usize];
        *count = count.saturating_add(1);
        let is_due = count.is_power_of_two() && count.trailing_zeros().is_multiple_of(2);
        Ok(is_due.then_some((number, *count as usize)))
    }

    pub fn mark_alive(&mut self, number: u32) {
        self.counts[number as usize] = ALIVE;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Bits, Sq};
    use crate::runtime::Budget;

    #[test]
    fn searches_thin_out_and_stop_once_a_group_is_alive() {
        let (budget, mut sightings) = (Budget::unlimited(), Sightings::<1>::default());
        let (lease, group) =
            (budget.lease(), State { boxes: Bits::single(Sq::new(3)), worker: Sq::default() });
        let due: Vec<_> = (0..20).filter_map(|_| sightings.meet(&group, &lease).unwrap()).collect();
        assert_eq!(due, [(0, 1), (0, 4), (0, 16)]);
        sightings.mark_alive(0);
        assert!((0..100).all(|_| sightings.meet(&group, &lease) == Ok(None)));
    }
}
