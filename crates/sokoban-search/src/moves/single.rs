//! One push or pull.

use crate::board::{Bits, Board, Dir, Grid, Sq, State, Way, splits_locally};

/// The box on `from` is pushed one square in `dir`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Push {
    pub from: Sq,
    pub dir: Dir,
}

impl Push {
    /// The push that brings a box onto `square` in `dir`, or that undoes such a pull.
    #[inline]
    pub fn entering(grid: &Grid, way: Way, square: Sq, dir: Dir) -> Self {
        match way {
            Way::Push => Self { from: grid.next(square, dir.opposite()), dir },
            Way::Pull => Self { from: square, dir: dir.opposite() },
        }
    }

    /// The position after this push.
    #[inline]
    pub fn apply<const N: usize>(self, grid: &Grid, boxes: Bits<N>) -> State<N> {
        State { boxes: boxes.moved(self.from, grid.next(self.from, self.dir)), worker: self.from }
    }
}

/// For each direction, the boxes that a worker within `reach` can move onto an `allowed` square.
#[inline(always)]
pub(crate) fn legal<const N: usize>(
    board: &Board<N>,
    way: Way,
    boxes: Bits<N>,
    reach: Bits<N>,
    allowed: Bits<N>,
) -> [Bits<N>; 4] {
    let open = allowed - boxes;
    Dir::each(
        #[inline(always)]
        |dir| {
            let back = dir.opposite();
            match way {
                Way::Push => boxes & board.shift(reach, dir) & board.shift(open, back),
                Way::Pull => boxes & board.shift(open & reach & board.shift(reach, back), back),
            }
        },
    )
}

/// The position after `pushes`, if they can be played. They must keep to the floor.
pub(crate) fn play<const N: usize>(
    board: &Board<N>,
    state: State<N>,
    pushes: &[Push],
) -> Option<State<N>> {
    pushes.iter().try_fold(state, |state, push @ &Push { from, dir }| {
        let (to, behind) = (board.grid.next(from, dir), board.grid.next(from, dir.opposite()));
        let is_legal = state.boxes.contains(from)
            && !state.boxes.contains(to)
            && (behind == state.worker || board.reach(&state).contains(behind));
        is_legal.then(|| push.apply(&board.grid, state.boxes))
    })
}

/// The worker's region after pushing a box `from` one square `to` the next, given the region
/// before and the `free` squares after. Most pushes need little or no flooding.
#[inline]
pub(crate) fn reach_after_push<const N: usize>(
    board: &Board<N>,
    reach: Bits<N>,
    free: Bits<N>,
    from: Sq,
    to: Sq,
) -> Bits<N> {
    let worker = Bits::single(from);
    if reach.contains(to) && splits_locally(board.grid.ring_mask(to, |s| !free.contains(s))) {
        return board.flood(worker, free);
    }
    let kept = (reach & free) | worker;
    if board.beside(worker).intersects(free - kept) { board.flood(kept, free) } else { kept }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::random_level;

    #[test]
    fn the_updated_region_equals_a_fresh_flood() {
        let mut pushes = 0;
        for seed in 0..500 {
            let grid = Grid::new(&random_level(seed, 11, 10, 10)).unwrap();
            let board = Board::<2>::new(&grid);
            let (boxes, reach) = (board.start.boxes, board.reach(&board.start));
            for (dir, movable) in
                Dir::ALL.into_iter().zip(legal(&board, Way::Push, boxes, reach, board.floor))
            {
                for from in movable.iter() {
                    let to = grid.next(from, dir);
                    let free = board.floor - boxes.moved(from, to);
                    let fresh = board.flood(Bits::single(from), free);
                    assert_eq!(reach_after_push(&board, reach, free, from, to), fresh);
                    let ring = grid.ring_mask(to, |square| !free.contains(square));
                    let splitting = board.splitting_after_push(board.floor - boxes, dir);
                    assert_eq!(splitting.contains(to), splits_locally(ring));
                    pushes += 1;
                }
            }
        }
        assert!(pushes > 1000);
    }
}
