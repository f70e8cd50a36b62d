//! Searching the boxes round a region that the worker cannot reach.

use super::corral_search::{CorralArea, CorralSearch, Verdict};
use super::patterns::Pattern;
use super::quick::QuickTests;
use super::sightings::Sightings;
use crate::board::{Bits, State};
use crate::outcome::Limit;
use crate::runtime::{Boxed, Lease, Meter, cost};

/// A corral's search may store this many positions, and more for each time it has been met.
const BASE_POSITIONS: usize = 20;
const POSITIONS_PER_SIGHTING: usize = 8;

#[derive(Default)]
pub(super) struct Corrals<const N: usize> {
    corral_search: CorralSearch<N>,
    sightings: Sightings<N>,
}

impl<const N: usize> Corrals<N> {
    /// A dead pattern among the corrals of `state` that touch `changed`, if one can be proved.
    pub async fn find_dead(
        &mut self,
        tests: &QuickTests<'_, N>,
        (state, reach): (&State<N>, Bits<N>),
        changed: Bits<N>,
        (lease, meter): (&Lease, &mut Meter<'_>),
    ) -> Result<Option<Pattern<N>>, Limit> {
        let board = tests.course.board;
        let unreached = board.floor - state.boxes - reach;
        let (changed, mut done) = (changed & state.boxes, Bits::EMPTY);
        let mut touched =
            unreached & (board.around(changed) | board.beside(state.boxes & board.beside(changed)));
        while let Some(square) = touched.first() {
            meter.work(cost::CORRAL_REGION.once(N));
            meter.checkpoint().await?;
            let region = board.flood(Bits::single(square), unreached);
            touched -= region;
            let fence = state.boxes & board.beside(region);
            let near = state.boxes & (board.beside(fence) | board.around(region));
            // First the region alone, then with all the regions that share boxes with it.
            let mut groups = [Some(near), None];
            if !region.intersects(done) {
                let joined = board.flood(region, unreached | state.boxes & board.around(unreached));
                done |= joined;
                groups[1] =
                    Some(state.boxes & (joined | board.beside(joined))).filter(|&all| all != near);
            }
            for boxes in groups.into_iter().flatten() {
                if let Some(pattern) =
                    self.search(tests, State { boxes, ..*state }, (lease, meter)).await?
                {
                    return Ok(Some(pattern));
                }
            }
        }
        Ok(None)
    }

    async fn search(
        &mut self,
        tests: &QuickTests<'_, N>,
        corral: State<N>,
        (lease, meter): (&Lease, &mut Meter<'_>),
    ) -> Result<Option<Pattern<N>>, Limit> {
        let board = tests.course.board;
        meter.work(cost::CORRAL_LOOKUP.once(N));
        let (corral, reach) = board.normalise(corral);
        let Some((group, sightings)) = self.sightings.meet(&corral, lease)? else {
            return Ok(None);
        };
        let area =
            CorralArea { zone: board.floor - reach, inside: board.floor - corral.boxes - reach };
        let limit = BASE_POSITIONS + POSITIONS_PER_SIGHTING * sightings;
        match self.corral_search.prove(tests, corral, &area, limit, (lease, meter)).await? {
            Verdict::Dead => self
                .corral_search
                .generalise(tests, corral, &area, (lease, meter))
                .boxed()
                .await
                .map(Some),
            Verdict::Escapes => {
                self.sightings.mark_alive(group);
                Ok(None)
            }
            Verdict::Undecided => Ok(None),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Board, Course, Way};
    use crate::runtime::{Budget, complete};
    use crate::testing::grid;

    /// The number of boxes in the dead pattern found.
    fn dead_boxes(level: &str) -> Option<u32> {
        let grid = grid(level);
        let (board, budget) = (Board::<2>::new(&grid), Budget::unlimited());
        let tests = QuickTests::new(Course::new(&board, Way::Push));
        let position = (&board.start, board.reach(&board.start));
        let spend = (&budget.lease(), &mut budget.meter());
        let found = complete(Corrals::default().find_dead(&tests, position, board.floor, spend));
        found.unwrap().map(|pattern| pattern.boxes.count())
    }

    #[test]
    fn a_sealed_corner_is_dead_and_the_pattern_leaves_out_a_bystander() {
        assert_eq!(dead_boxes("########\n# $   .#\n#$$ @ .#\n#     .#\n########"), Some(2));
    }

    #[test]
    fn a_corral_that_can_be_opened_is_not() {
        assert_eq!(dead_boxes("########\n#   #  #\n# . $ @#\n#   #  #\n########"), None);
    }
}
