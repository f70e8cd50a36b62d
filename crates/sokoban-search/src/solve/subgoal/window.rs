//! Which boxes must move so that one empty goal is filled from one other square.

use crate::board::{Bits, Board, Dir, Sq, State, Way};
use crate::moves::legal;

/// No window is built round more boxes than this.
const MAX_BLOCKERS: usize = 40;

/// The squares that must be cleared if the box on `from` is to be replaced by one on `to`: those
/// that hold the first in place, those that can be filled only after the second, those between the
/// two, and those that keep the worker out. `None` if there are too many.
pub(super) fn blockers<const N: usize>(
    board: &Board<N>,
    (boxes, reach): (Bits<N>, Bits<N>),
    (from, to): (Sq, Sq),
    live: Bits<N>,
) -> Option<Bits<N>> {
    let walk = |ends, floor| board.shortest_walk(ends, floor);
    let mut blockers = freeing(board, Way::Pull, boxes.moved(from, to), to, live)?
        | freeing(board, Way::Push, boxes, from, live)?
        | walk((Bits::single(from), Bits::single(to)), live)? & boxes;
    blockers |= walk((reach, blockers), board.floor)? & boxes;
    (blockers.len() <= MAX_BLOCKERS).then_some(blockers)
}

/// Takes away, layer by layer, the boxes that can be moved `way` wherever the worker is, until those
/// on `squares` have gone. Returns what is left before each layer and after the last.
pub(super) fn peel<const N: usize>(
    board: &Board<N>,
    way: Way,
    (mut boxes, squares): (Bits<N>, Bits<N>),
    live: Bits<N>,
) -> Option<Vec<Bits<N>>> {
    let mut layers = vec![boxes];
    while boxes.intersects(squares) {
        let loose = Bits::union(legal(board, way, boxes, board.floor - boxes, live));
        loose.first()?;
        boxes -= loose;
        layers.push(boxes);
    }
    Some(layers)
}

/// The box on `square`, and some that must go before it can be moved `way`.
fn freeing<const N: usize>(
    board: &Board<N>,
    way: Way,
    boxes: Bits<N>,
    square: Sq,
    live: Bits<N>,
) -> Option<Bits<N>> {
    let mut needed = Bits::single(square);
    for pair in peel(board, way, (boxes, needed), live)?.windows(2).rev() {
        for from in (needed & (pair[0] - pair[1])).iter() {
            let in_the_way = |dir: Dir| {
                let to = board.grid.next(from, dir);
                let beside = if way == Way::Push { from } else { to };
                let used = Bits::single(to).with(board.grid.next(beside, way.worker_side(dir)));
                (live.contains(to) && used.is_subset(board.floor - pair[0])).then(|| used & boxes)
            };
            let choices = Dir::ALL.into_iter().filter_map(in_the_way);
            needed |= choices.min_by_key(|&choice| (choice - needed).count())?;
        }
    }
    Some(needed)
}

/// Whether the worker could get to all that is left to do, if each box vanished at its first push.
pub(super) fn leads_on<const N: usize>(board: &Board<N>, state: &State<N>) -> bool {
    let (flaws, mut state) = (state.boxes ^ board.goals, *state);
    loop {
        let reach = board.reach(&state);
        let loose = Bits::union(legal(board, Way::Push, state.boxes, reach, board.live));
        if flaws.is_subset(reach) || loose.is_empty() {
            return flaws.is_subset(reach);
        }
        state.boxes -= loose;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::grid;

    #[test]
    fn the_blockers_are_the_row_up_to_the_box_that_is_given_up() {
        let grid = grid(
            "##########\n#@       #\n#.*****  #\n#     *  #\n##### *  #\n    # $  #\n    #    #\n    ######",
        );
        let board = Board::<2>::new(&grid);
        let (start, row) = (board.start, &grid.goals[..6]);
        let position = (start.boxes, board.reach(&start));
        let blockers = blockers(&board, position, (row[5], row[0]), board.live);
        assert_eq!(blockers, Some(row.iter().copied().collect()));
    }
}
