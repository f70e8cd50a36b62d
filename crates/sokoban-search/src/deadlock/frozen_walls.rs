//! Matching boxes to targets with the frozen boxes taken as walls, cached by frozen set.

use super::Supply;
use crate::board::{Bits, Course, Obstacles, Router, State, sources_of_each};
use crate::outcome::Limit;
use crate::runtime::{Lease, Meter, cost};
use crate::store::StateSet;

pub(super) struct FrozenWalls<'g, const N: usize> {
    seen: StateSet<N>,
    supplies: Vec<Supply<N>>,
    obstacles: Obstacles<'g>,
    router: Router,
}

impl<'g, const N: usize> FrozenWalls<'g, N> {
    pub fn new(course: &Course<'g, N>) -> Self {
        let grid = &course.board.grid;
        let (obstacles, router) = (Obstacles::new(grid), Router::new(grid));
        Self { seen: StateSet::default(), supplies: Vec::new(), obstacles, router }
    }

    /// For a position that fails the test, narrows `blamed` from all its boxes down to those that
    /// have too few targets between them or, if there are none on the bare board, to the `frozen`
    /// ones that cut the targets off. At every pause `blamed` is true, if not yet the fewest.
    pub async fn blame(
        &mut self,
        course: &Course<'_, N>,
        frozen: Bits<N>,
        blamed: &mut Bits<N>,
        meter: &mut Meter<'_>,
    ) -> Result<(), Limit> {
        let boxes = *blamed;
        self.obstacles.set_boxes(std::iter::empty());
        // The supply of the boxes themselves, drawn from the targets, shows which are in surplus.
        let (ranges, _) =
            sources_of_each(&self.obstacles, &mut self.router, course.way.reverse(), boxes);
        let ranges: Vec<_> = boxes.iter().zip(ranges).collect();
        let fits = |boxes: Bits<N>| {
            let kept = ranges.iter().filter(|(square, _)| boxes.contains(*square));
            Supply::from_sources(kept.map(|range| range.1)).is_met_by(course.targets)
        };
        if fits(boxes) {
            *blamed = frozen;
            return Ok(());
        }
        for square in boxes.iter() {
            meter.work(cost::BLAME.times(N, blamed.len()));
            meter.checkpoint().await?;
            if !fits(blamed.without(square)) {
                *blamed = blamed.without(square);
            }
        }
        Ok(())
    }

    /// The squares that the other boxes may still use, or `None` if they cannot fill the targets.
    /// The `frozen` boxes must be on targets.
    pub fn live_squares(
        &mut self,
        course: &Course<N>,
        state: &State<N>,
        frozen: Bits<N>,
        lease: &Lease,
        meter: &mut Meter,
    ) -> Result<Option<Bits<N>>, Limit> {
        // Frozen boxes may wall off part of the board, for the worker too.
        let (key, area) = course.board.normalise(State { boxes: frozen, worker: state.worker });
        let (boxes, targets) = (state.boxes - frozen, course.targets - frozen);
        if boxes - area != targets - area {
            return Ok(None);
        }
        let index = match self.seen.find(&key) {
            Some(index) => index,
            None => {
                meter.work(cost::SUPPLY_SQUARE.times(N, area.len()));
                self.obstacles.set_boxes(frozen.iter());
                let supply =
                    Supply::new(&self.obstacles, &mut self.router, course.way, targets & area);
                lease.claim(supply.heap_size())?;
                lease.reserve(&mut self.supplies, 1)?;
                let (index, _) = self.seen.insert(&key, lease)?;
                self.supplies.push(supply);
                index
            }
        };
        let supply = &self.supplies[index as usize];
        Ok(supply.is_met_by(boxes).then_some(supply.live))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Board, Way};
    use crate::deadlock::Freeze;
    use crate::runtime::Budget;
    use crate::testing::grid;

    #[test]
    fn boxes_frozen_on_goals_can_cut_off_another_goal() {
        let is_alive = |level| {
            let grid = grid(level);
            let (board, budget) = (Board::<1>::new(&grid), Budget::unlimited());
            let course = Course::new(&board, Way::Push);
            let frozen = Freeze::forward(&board).frozen(&board, board.start.boxes);
            let (lease, mut meter) = (budget.lease(), budget.meter());
            let mut test = FrozenWalls::new(&course);
            test.live_squares(&course, &board.start, frozen, &lease, &mut meter).unwrap().is_some()
        };
        assert!(!is_alive("########\n#.**   #\n# #  $ #\n#    @ #\n########"));
        assert!(is_alive("########\n#**.   #\n# #  $ #\n#    @ #\n########"));
    }
}
