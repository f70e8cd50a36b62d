//! Telling kinds of level apart, and how much of the work a lane gets on each.

use crate::board::Board;

/// A level with at most this much floor is small: single pushes then serve better than macro moves.
const SMALL_FLOOR: u32 = 70;

/// A larger level with this many boxes is crowded: a whole position is then dear to expand, and
/// large-neighbourhood search does best.
const CROWDED_BOXES: u32 = 50;

/// A level with more [macro moves](most_macro_moves) than this is huge.
pub(super) const HUGE_MACRO_MOVES: u32 = 60_000;

/// Up to this [`goal_distance`] the boxes lie among the goals, and from this one they must be brought to a
/// goal room.
pub(super) const SHORT_DISTANCE: u64 = 15;
const LONG_DISTANCE: u64 = 50;

/// A lane's share of the work on each kind of level. None may be 0.
#[derive(Clone, Copy)]
pub(super) struct Shares {
    pub small: u64,
    /// A short distance.
    pub near: u64,
    /// A short distance and many boxes.
    pub crowded: u64,
    /// A long distance.
    pub far: u64,
}

impl Shares {
    /// The share on `board`. Between a short distance and a long one it changes gradually, so that two
    /// levels that are much alike are treated much alike.
    pub fn on<const N: usize>(&self, board: &Board<N>, distance: u64) -> u64 {
        if is_small(board) {
            return self.small;
        }
        let near = if is_crowded(board) { self.crowded } else { self.near };
        let distance = distance.clamp(SHORT_DISTANCE, LONG_DISTANCE);
        let blend = near * (LONG_DISTANCE - distance) + self.far * (distance - SHORT_DISTANCE);
        blend.div_ceil(LONG_DISTANCE - SHORT_DISTANCE)
    }
}

pub(super) fn is_small<const N: usize>(board: &Board<N>) -> bool {
    board.floor.count() <= SMALL_FLOOR
}

pub(super) fn is_crowded<const N: usize>(board: &Board<N>) -> bool {
    board.goals.count() >= CROWDED_BOXES
}

/// A bound on the macro moves of a position.
pub(super) fn most_macro_moves<const N: usize>(board: &Board<N>) -> u32 {
    board.goals.count() * board.floor.count()
}

pub(super) fn is_huge<const N: usize>(board: &Board<N>) -> bool {
    most_macro_moves(board) > HUGE_MACRO_MOVES
}

/// The mean walk from a box to the nearest goal, in tenths of a step, as if no box were in the way.
pub(super) fn goal_distance<const N: usize>(board: &Board<N>) -> u64 {
    let farther =
        board.spread(board.goals, board.floor).map(|near| (board.start.boxes - near).count());
    let steps: u32 = farther.take_while(|&boxes| boxes > 0).sum();
    u64::from(10 * steps / board.goals.count().max(1))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Grid, with_words};
    use crate::testing::{grid, random_level};

    #[test]
    fn the_distance_goes_round_walls() {
        let grid = grid("########\n#      #\n# $#.*@#\n#  #   #\n########");
        assert_eq!(goal_distance(&Board::<2>::new(&grid)), 10 * 4 / 2);
    }

    #[test]
    fn shares_follow_the_size_the_boxes_and_the_distance() {
        let shares = Shares { small: 1, near: 10, crowded: 20, far: 80 };
        let on = |side, boxes, distance| {
            let grid = Grid::new(&random_level(1, side, side, boxes)).unwrap();
            with_words!(grid, N => shares.on(&Board::<N>::new(&grid), distance))
        };
        assert_eq!([0, 90].map(|distance| on(8, 3, distance)), [1, 1]);
        assert_eq!([0, 15, 22, 50, 90].map(|distance| on(20, 5, distance)), [10, 10, 24, 80, 80]);
        assert_eq!([0, 90].map(|distance| on(20, 60, distance)), [20, 80]);
    }
}
