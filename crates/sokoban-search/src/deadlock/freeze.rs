//! Boxes that hold each other in place for ever.

use crate::board::{Bits, Board, Dir, Sides, Sq, Way};
use crate::runtime::vectorized_for;

/// For each direction, the squares where a box pushed that way has another box ahead of it or to
/// the side. Only there can it freeze.
#[inline(always)]
pub(crate) fn crowding<const N: usize>(board: &Board<N>, boxes: Bits<N>) -> [Bits<N>; 4] {
    let [left, up, right, down] = Dir::each(
        #[inline(always)]
        |dir| board.shift(boxes, dir),
    );
    [up | down | right, left | right | down, up | down | left, left | right | up]
}

/// Finds frozen boxes by repeatedly removing those that could move if the removed ones were gone.
#[derive(Clone)]
pub(crate) struct Freeze<const N: usize> {
    way: Way,
    targets: Bits<N>,
    /// For each direction, the squares from which a lone box can move onto a live square.
    movable: [Bits<N>; 4],
}

impl<const N: usize> Freeze<N> {
    /// The test for boxes that move `way`, must stay on `live` squares and end on `targets`.
    pub fn new(board: &Board<N>, way: Way, live: Bits<N>, targets: Bits<N>) -> Self {
        let movable = Dir::ALL.map(|dir| {
            let back = dir.opposite();
            match way {
                Way::Push => board.shift(live, back) & board.shift(board.floor, dir),
                Way::Pull => board.shift(live & board.shift(board.floor, back), back),
            }
        });
        Self { way, targets, movable }
    }

    /// The test for ordinary play.
    pub fn forward(board: &Board<N>) -> Self {
        Self::new(board, Way::Push, board.live, board.goals)
    }

    /// The members of `squares` from which a box could not move while `boxes` stay.
    #[inline(always)]
    pub fn held(&self, board: &Board<N>, squares: Bits<N>, boxes: Bits<N>) -> Bits<N> {
        let [left, up, right, down] = self.movable;
        let shift = |set, dir| board.shift(set, dir);
        match self.way {
            Way::Push => {
                let across = (left | right) - shift(boxes, Dir::Left) - shift(boxes, Dir::Right);
                let along = (up | down) - shift(boxes, Dir::Up) - shift(boxes, Dir::Down);
                squares - across - along
            }
            Way::Pull => {
                let free =
                    |movable: Bits<N>, back| movable - shift(boxes | shift(boxes, back), back);
                squares
                    - free(left, Dir::Right)
                    - free(up, Dir::Down)
                    - free(right, Dir::Left)
                    - free(down, Dir::Up)
            }
        }
    }

    /// The boxes that can never move again in a solution.
    #[inline]
    pub fn frozen(&self, board: &Board<N>, boxes: Bits<N>) -> Bits<N> {
        vectorized_for::<N, _>(
            #[inline(always)]
            || {
                let mut boxes = boxes;
                loop {
                    let held = self.held(board, boxes, boxes);
                    if held == boxes {
                        return held;
                    }
                    boxes = held;
                }
            },
        )
    }

    /// Whether the box just moved to `moved` is frozen, together with some box off its target.
    #[inline(always)]
    pub fn is_dead_after(&self, board: &Board<N>, boxes: Bits<N>, moved: Sq) -> bool {
        // In two words, the whole board is tested as quickly as the one box.
        (const { N <= 2 } || self.is_held(board, &boxes, moved))
            && self.is_frozen_astray(board, boxes, moved)
    }

    /// As [`held`](Self::held) for one box, or at least never false where that is true.
    #[inline(always)]
    fn is_held(&self, board: &Board<N>, boxes: &Bits<N>, square: Sq) -> bool {
        let taken = board.sides_in(square, boxes);
        let is_free = |dir: Dir| {
            let blocks = taken.contains(dir)
                | match self.way {
                    Way::Push => taken.contains(dir.opposite()),
                    Way::Pull => boxes.contains(board.grid.next(board.grid.next(square, dir), dir)),
                };
            !blocks & self.movable[dir as usize].contains(square)
        };
        Sides::matching(is_free).0 == 0
    }

    #[inline]
    fn is_frozen_astray(&self, board: &Board<N>, boxes: Bits<N>, moved: Sq) -> bool {
        vectorized_for::<N, _>(
            #[inline(always)]
            || {
                let (mut boxes, moved) = (boxes, Bits::single(moved));
                loop {
                    let held = self.held(board, boxes, boxes);
                    if !held.intersects(moved) || held.is_subset(self.targets) {
                        return false;
                    }
                    if held == boxes {
                        return true;
                    }
                    boxes = held;
                }
            },
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::grid;

    fn is_dead(level: &str) -> bool {
        let grid = grid(level);
        let board = Board::<2>::new(&grid);
        let freeze = Freeze::forward(&board);
        grid.boxes.iter().any(|&moved| freeze.is_dead_after(&board, board.start.boxes, moved))
    }

    #[test]
    fn two_boxes_along_a_wall_freeze_unless_both_are_home() {
        assert!(is_dead("########\n# $$.. #\n#  @   #\n########"));
        assert!(is_dead("########\n# $*.  #\n#  @   #\n########"));
        assert!(!is_dead("########\n# **   #\n#  @   #\n########"));
        assert!(!is_dead("########\n# $ $..#\n#  @   #\n########"));
    }

    #[test]
    fn boxes_too_close_to_pull_apart_are_frozen_backward() {
        let grid = grid("######\n#@** #\n######");
        let board = Board::<2>::new(&grid);
        let freeze = Freeze::new(&board, Way::Pull, board.floor, board.goals);
        assert_eq!(freeze.frozen(&board, board.goals), board.goals);
    }
}
