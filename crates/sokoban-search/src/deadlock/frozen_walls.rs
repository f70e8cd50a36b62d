//! Matching boxes to targets with the frozen boxes taken as walls, cached by frozen set.

use super::Supply;
use crate::board::{Bits, Course, Obstacles, Router, Sq, State, sources_of_each};
use crate::outcome::Limit;
use crate::runtime::{Lease, Meter, cost};
use crate::store::StateSet;

pub(super) struct FrozenWalls<'g, const N: usize> {
    /// Each frozen set, with no worker.
    seen: StateSet<N>,
    /// For each, the supply in each part of the floor that the worker has been met in. Frozen boxes
    /// may wall off a part, for him too.
    supplies: Vec<Vec<(Bits<N>, Supply<N>)>>,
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
        self.obstacles.set_boxes(&Bits::<N>::EMPTY);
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
        lease.reserve(&mut self.supplies, 1)?;
        let (index, is_new) =
            self.seen.insert(&State { boxes: frozen, worker: Sq::default() }, lease)?;
        if is_new {
            self.supplies.push(Vec::new());
        }
        let parts = &mut self.supplies[index as usize];
        let known = parts.iter().position(|part| part.0.contains(state.worker));
        let area = match known {
            Some(part) => parts[part].0,
            None => course.board.reach(&State { boxes: frozen, ..*state }),
        };
        let (boxes, targets) = (state.boxes - frozen, course.targets - frozen);
        if boxes - area != targets - area {
            return Ok(None);
        }
        if known.is_none() {
            meter.work(cost::SUPPLY_SQUARE.times(N, area.len()));
            self.obstacles.set_boxes(&frozen);
            let supply = Supply::new(&self.obstacles, &mut self.router, course.way, targets & area);
            lease.claim(supply.heap_size())?;
            lease.reserve_exact(parts, 1)?;
            parts.push((area, supply));
        }
        let supply = &parts[known.unwrap_or(parts.len() - 1)].1;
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
            let (board, budget) = (Board::<2>::new(&grid), Budget::unlimited());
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
