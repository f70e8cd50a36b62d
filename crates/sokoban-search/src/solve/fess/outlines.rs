//! Noticing that a search is only shuffling boxes among the targets.
//!
//! A position's outline is the boxes off the targets, and the worker. A half-filled goal room has
//! thousands of arrangements for each outline, which bury the one move elsewhere that matters.

use super::Score;
use crate::board::{Bits, State};
use crate::outcome::Limit;
use crate::runtime::Lease;
use crate::store::StateSet;

#[derive(Default)]
pub(super) struct Outlines<const N: usize> {
    seen: StateSet<N>,
    /// For each outline, its best score and how often it has recurred without a better one.
    records: Vec<(Score, u32)>,
}

impl<const N: usize> Outlines<N> {
    /// Records a position and returns how stale it is: 0 for the best so far of its outline, and
    /// otherwise one more with each doubling of the repeats.
    pub fn staleness(
        &mut self,
        state: &State<N>,
        targets: Bits<N>,
        score: Score,
        lease: &Lease,
    ) -> Result<u16, Limit> {
        let (number, is_new) =
            self.seen.insert(&State { boxes: state.boxes - targets, ..*state }, lease)?;
        if is_new {
            return lease.push(&mut self.records, (score, 0)).map(|()| 0);
        }
        let (best, repeats) = &mut self.records[number as usize];
        if score < *best {
            *best = score;
            return Ok(0);
        }
        *repeats += 1;
        Ok(repeats.ilog2() as u16 + 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Sq;
    use crate::runtime::Budget;
    use crate::testing::squares;

    #[test]
    fn shuffles_among_the_targets_grow_stale_unless_they_improve() {
        let (budget, mut outlines) = (Budget::unlimited(), Outlines::<1>::default());
        let mut staleness = |(boxes, score): ([usize; 2], u64)| {
            let state = State { boxes: squares(&boxes), worker: Sq::new(30) };
            outlines
                .staleness(&state, (0..8).map(Sq::new).collect(), Score(score), &budget.lease())
                .unwrap()
        };
        let visits = [([0, 20], 5), ([1, 20], 5), ([2, 20], 6), ([3, 20], 4), ([3, 21], 9)];
        assert_eq!(visits.map(&mut staleness), [0, 1, 2, 0, 0]);
    }
}
