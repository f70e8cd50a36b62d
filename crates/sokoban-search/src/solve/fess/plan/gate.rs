//! Which placements count: those after which the other boxes can still fill the other goals.

use super::PackingOrder;
use crate::board::{Bits, Board, Obstacles, Router, Sq, Way};
use crate::deadlock::Supply;
use crate::runtime::cost;

/// It only ranks: the boxes that it takes as walls could still be moved.
pub(crate) struct Gate<'a, const N: usize> {
    board: &'a Board<N>,
    /// For each number of placements, once asked for, the supply of the goals that are left, with the
    /// boxes that are there to stay as walls.
    supplies: Vec<Option<Supply<N>>>,
    obstacles: Obstacles<'a>,
    router: Router,
}

impl<'a, const N: usize> Gate<'a, N> {
    pub fn new(board: &'a Board<N>, order: &PackingOrder<N>) -> Self {
        let (obstacles, router) = (Obstacles::new(&board.grid), Router::new(&board.grid));
        Self { board, supplies: vec![None; usize::from(order.len()) + 1], obstacles, router }
    }

    fn supply(&mut self, order: &PackingOrder<N>, packed: u16, work: &mut u64) -> &Supply<N> {
        let Self { board, supplies, obstacles, router } = self;
        let stage = order.stage(packed);
        supplies[usize::from(stage.before)].get_or_insert_with(|| {
            *work += cost::SUPPLY_SQUARE.times(N, board.live.len());
            obstacles.set_boxes(&stage.permanent);
            Supply::new(obstacles, router, Way::Push, board.goals - stage.permanent)
        })
    }

    /// How many of the `packed` placements that `boxes` have made count.
    pub fn admit(
        &mut self,
        order: &PackingOrder<N>,
        boxes: Bits<N>,
        mut packed: u16,
        work: &mut u64,
    ) -> u16 {
        loop {
            let stage = order.stage(packed);
            if stage.before == 0 {
                return packed;
            }
            let supply = self.supply(order, packed, work);
            *work += cost::GATE.times(N, 1 + supply.kinds());
            if supply.is_met_by(boxes - stage.permanent) {
                return packed;
            }
            packed = stage.before - 1;
        }
    }

    /// A number that squares share if a box on either is the same to the gate on `packed` placements.
    pub fn sight(&mut self, order: &PackingOrder<N>, packed: u16, to: Sq, work: &mut u64) -> u64 {
        self.supply(order, packed, work).sight(to)
    }

    /// Whether a move between these squares could shut the gate on `packed` placements.
    pub fn narrows(
        &mut self,
        order: &PackingOrder<N>,
        packed: u16,
        (from, to): (Sq, Sq),
        work: &mut u64,
    ) -> bool {
        self.supply(order, packed, work).narrows(from, to)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::runtime::{Budget, complete};
    use crate::testing::grid;

    #[test]
    fn a_placement_counts_only_once_it_cuts_no_box_off_from_the_goals_that_are_left() {
        // The plan fills the goal in the doorway first, then the one on the right.
        let grid = grid("###########\n#    #    #\n# $$ .  . #\n#@   #    #\n###########");
        let (board, budget) = (Board::<2>::new(&grid), Budget::unlimited());
        let door = Bits::single(grid.goals[0]);
        let boards = [board.goals, door];
        let order =
            complete(PackingOrder::new(&board, &boards, &budget.lease(), &mut budget.meter()));
        let (order, mut work) = (order.unwrap(), 0);
        let mut gate = Gate::new(&board, &order);
        let mut admit = |other| gate.admit(&order, door.with(other), 1, &mut work);
        assert_eq!([grid.boxes[0], Sq::new(grid.goals[1].index() - 1)].map(&mut admit), [0, 1]);
    }
}
