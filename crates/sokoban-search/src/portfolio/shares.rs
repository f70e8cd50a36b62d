//! How much of the work a lane gets, by the kind of level.

use crate::board::Board;

/// A level with at most this much floor is small: single pushes then serve better than macro moves.
const SMALL_FLOOR: u32 = 70;

/// A larger level with this many boxes is crowded: a whole position is then dear to expand, and
/// splices do best.
const CROWDED_BOXES: u32 = 50;

/// Up to this [`haul`] the boxes lie among the goals, and from this one they must be brought to a
/// goal room.
pub(super) const SHORT_HAUL: u64 = 15;
const LONG_HAUL: u64 = 50;

/// A lane's share of the work on each kind of level. None may be 0.
#[derive(Clone, Copy)]
pub(super) struct Shares {
    pub small: u64,
    /// A short haul.
    pub near: u64,
    /// A short haul and many boxes.
    pub crowded: u64,
    /// A long haul.
    pub far: u64,
}

impl Shares {
    /// The share on `board`. Between a short haul and a long one it changes gradually, so that two
    /// levels that are much alike are treated much alike.
    pub fn on<const N: usize>(&self, board: &Board<N>, haul: u64) -> u64 {
        if is_small(board) {
            return self.small;
        }
        let near = if is_crowded(board) { self.crowded } else { self.near };
        let haul = haul.clamp(SHORT_HAUL, LONG_HAUL);
        let blend = near * (LONG_HAUL - haul) + self.far * (haul - SHORT_HAUL);
        blend.div_ceil(LONG_HAUL - SHORT_HAUL)
    }
}

pub(super) fn is_small<const N: usize>(board: &Board<N>) -> bool {
    board.floor.count() <= SMALL_FLOOR
}

pub(super) fn is_crowded<const N: usize>(board: &Board<N>) -> bool {
    board.goals.count() >= CROWDED_BOXES
}

/// The mean walk from a box to the nearest goal, in tenths of a step, as if no box were in the way.
pub(super) fn haul<const N: usize>(board: &Board<N>) -> u64 {
    let farther =
        board.spread(board.goals, board.floor).map(|near| (board.start.boxes - near).count());
    let steps: u32 = farther.take_while(|&boxes| boxes > 0).sum();
    u64::from(10 * steps / board.goals.count().max(1))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Grid;
    use crate::testing::{grid, random_level};

    #[test]
    fn the_haul_goes_round_walls() {
        let grid = grid("########\n#      #\n# $#.*@#\n#  #   #\n########");
        assert_eq!(haul(&Board::<1>::new(&grid)), 10 * 4 / 2);
    }

    #[test]
    fn shares_follow_the_size_the_boxes_and_the_haul() {
        let shares = Shares { small: 1, near: 10, crowded: 20, far: 80 };
        let on = |side, boxes, haul| {
            let grid = Grid::new(&random_level(1, side, side, boxes)).unwrap();
            shares.on(&Board::<8>::new(&grid), haul)
        };
        assert_eq!([0, 90].map(|haul| on(8, 3, haul)), [1, 1]);
        assert_eq!([0, 15, 22, 50, 90].map(|haul| on(20, 5, haul)), [10, 10, 24, 80, 80]);
        assert_eq!([0, 90].map(|haul| on(20, 60, haul)), [20, 80]);
    }
}
