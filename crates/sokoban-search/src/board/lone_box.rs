//! What one box can do on the empty board, for every square.

use super::{Bits, Board, Obstacles, PerSquare, Router, Sides, Sq, Way, sources_of_each};
use crate::outcome::Limit;
use crate::runtime::{Lease, Meter, cost};

pub(crate) struct LoneBox<const N: usize> {
    /// The squares from which a lone box can be pushed to each square.
    pub sources: PerSquare<Bits<N>>,
    /// For each square off the goals, those on which a box would bar its way to every goal, or
    /// whose way it would bar. Two boxes so placed are a hotspot.
    pub rivals: PerSquare<Bits<N>>,
    /// The pushes from each square to the nearest goal.
    pub to_goal: PerSquare<u16>,
}

impl<const N: usize> LoneBox<N> {
    pub async fn new(
        board: &Board<N>,
        lease: &Lease,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Limit> {
        let len = board.grid.len();
        lease.claim(2 * len * size_of::<Bits<N>>())?;
        let mut lone_box = Self {
            sources: PerSquare::new(len, Bits::EMPTY),
            rivals: PerSquare::new(len, Bits::EMPTY),
            to_goal: PerSquare::new(len, 0),
        };
        let (mut obstacles, mut router) = (Obstacles::new(&board.grid), Router::new(&board.grid));
        let goals = || board.goals.iter().map(|goal| (goal, Sides::ALL));
        for stop in router.explore(&obstacles, Way::Pull, goals(), Router::ANYWHERE).iter().rev() {
            lone_box.to_goal[stop.square] = stop.distance;
        }
        let (sources, states) = sources_of_each(&obstacles, &mut router, Way::Push, board.live);
        for (square, sources) in board.live.iter().zip(sources) {
            lone_box.sources[square] = sources;
        }
        meter.work(cost::SUPPLY_SQUARE.times(N, states));
        for blocker in (board.live - board.goals).iter() {
            obstacles.set_boxes(&Bits::<N>::single(blocker));
            let stops = router.explore(&obstacles, Way::Pull, goals(), Router::ANYWHERE);
            let barred = board.live.without(blocker)
                - board.goals
                - stops.iter().map(|s| s.square).collect();
            meter.work(cost::STOP.each(stops.len()));
            meter.checkpoint().await?;
            lone_box.rivals[blocker] |= barred;
            barred.iter().for_each(|square| lone_box.rivals[square].insert(blocker));
        }
        Ok(lone_box)
    }

    /// Whether a lone box pushed between these squares could be pushed back, given the
    /// worker on the right side of it.
    #[inline]
    pub fn is_reversible(&self, from: Sq, to: Sq) -> bool {
        self.sources[from].contains(to)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::runtime::{Budget, complete};
    use crate::testing::grid;

    #[test]
    fn a_box_in_the_only_corridor_is_a_hotspot_for_the_one_behind() {
        let grid = grid("###########\n#     #####\n# @$   $..#\n#     #####\n###########");
        let (board, budget) = (Board::<2>::new(&grid), Budget::unlimited());
        let lone_box =
            complete(LoneBox::new(&board, &budget.lease(), &mut budget.meter())).unwrap();
        let (behind, ahead) = (grid.boxes[0], grid.boxes[1]);
        assert!(lone_box.rivals[behind].contains(ahead) && lone_box.rivals[ahead].contains(behind));
        assert!(
            lone_box.is_reversible(behind, Sq::new(behind.index() + 1))
                && !lone_box.is_reversible(behind, grid.goals[1])
        );
        assert_eq!(lone_box.to_goal[ahead], 1);
    }
}
