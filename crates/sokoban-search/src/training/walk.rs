//! A lesson's steps, cut into macro moves.

use crate::board::{Bits, Board, Dir, Sq, State};
use crate::policy::squares_moved;

/// A move is looked for among so many of those that come later.
const HORIZON: usize = 30;

pub(super) struct Walk<const N: usize> {
    /// The start, and the position after each run of pushes of one box.
    pub path: Vec<State<N>>,
    /// For each run, the squares that the box covers, and the worker since the run before.
    trodden: Vec<Bits<N>>,
}

impl<const N: usize> Walk<N> {
    pub fn new(board: &Board<N>, steps: impl Iterator<Item = Dir>) -> Self {
        let (mut state, mut last, mut since) = (board.start, None, Bits::EMPTY);
        let (mut path, mut trodden) = (vec![state], Vec::new());
        for dir in steps {
            since = since.with(state.worker);
            state.worker = board.grid.next(state.worker, dir);
            if state.boxes.contains(state.worker) {
                let to = board.grid.next(state.worker, dir);
                state.boxes = state.boxes.moved(state.worker, to);
                if last.replace(to) == Some(state.worker) {
                    path.pop();
                    since |= trodden.pop().unwrap_or(Bits::EMPTY);
                }
                path.push(state);
                trodden
                    .push(std::mem::replace(&mut since, Bits::EMPTY).with(state.worker).with(to));
            }
        }
        Self { path, trodden }
    }

    pub fn reverse(&mut self) {
        self.path.reverse();
        self.trodden.reverse();
    }

    /// Where each move begins and ends that comes after the one at `now`, but would be in the way of none
    /// before it.
    pub fn early_moves(&self, board: &Board<N>, now: usize) -> Vec<[Sq; 2]> {
        let (mut unmoved, mut trodden, mut early) = (self.path[now].boxes, Bits::EMPTY, Vec::new());
        for (pair, &before) in
            self.path[now + 1..].windows(2).zip(&self.trodden[now..]).take(HORIZON)
        {
            (unmoved, trodden) = (unmoved & pair[0].boxes, trodden | before);
            let [from, to] = squares_moved(board, &pair[0], &pair[1]);
            if unmoved.contains(from) && !trodden.contains(to) {
                early.push([from, to]);
            }
        }
        early
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::grid;

    #[test]
    fn a_later_move_is_early_only_if_it_would_leave_the_way_clear() {
        let early = |board: &str, moves: &str| {
            let (grid, moves) = (grid(board), moves.parse::<sokoban_model::Moves>().unwrap());
            let (board, steps) = (Board::<2>::new(&grid), moves.directions().map(|d| grid.dir(d)));
            Walk::new(&board, steps).early_moves(&board, 0).len()
        };
        assert_eq!(early("########\n#@$   .#\n# $   .#\n########", "RRRRlllldRRRR"), 1);
        // The second box ends where the first must pass.
        let crossing = "########\n#@$  ..#\n# ###$##\n#      #\n########";
        assert_eq!(early(crossing, "RRRRllllddrrrrU"), 0);
    }
}
