//! Matching boxes to targets with the frozen boxes taken as walls, cached by frozen set.

use super::Supply;
use crate::board::{Bits, Course, Obstacles, Router, Sides, State};
use crate::budget::{Lease, Meter};
use crate::outcome::Limit;
use crate::table::StateSet;

pub(super) struct FrozenWalls<'g, const N: usize> {
    seen: StateSet<N>,
    supplies: Vec<Supply<N>>,
    obstacles: Obstacles<'g>,
    router: Router,
}

impl<'g, const N: usize> FrozenWalls<'g, N> {
    pub fn new(course: &Course<'g, N>) -> Self {
        let grid = course.board.grid;
        let (obstacles, router) = (Obstacles::new(grid), Router::new(grid));
        Self { seen: StateSet::default(), supplies: Vec::new(), obstacles, router }
    }

    /// For a position that fails the test: the boxes that have too few targets between them, or,
    /// if there are none on the bare board, the `frozen` ones that cut the targets off.
    pub fn culprits(&mut self, course: &Course<N>, boxes: Bits<N>, frozen: Bits<N>) -> Bits<N> {
        self.obstacles.set_boxes(std::iter::empty());
        // The supply of the boxes themselves, drawn from the targets, shows which are in surplus.
        let mut sources = Vec::new();
        for square in boxes.iter() {
            let stops =
                self.router.explore(&self.obstacles, course.way, [(square, Sides::ALL)], |_| true);
            sources.push((
                square,
                stops.iter().map(|stop| stop.square).collect::<Bits<N>>().with(square),
            ));
        }
        let fits = |boxes: Bits<N>| {
            let kept = sources.iter().filter(|(square, _)| boxes.contains(*square));
            Supply::from_sources(kept.map(|source| source.1)).is_met_by(course.targets)
        };
        if fits(boxes) {
            return frozen;
        }
        boxes.iter().fold(boxes, |kept, square| {
            Some(kept.without(square)).filter(|&fewer| !fits(fewer)).unwrap_or(kept)
        })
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
                meter.work(u64::from(12 * area.count() * targets.count()))?;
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
    use crate::budget::Budget;
    use crate::deadlock::Freeze;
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
