//! Moves from one end of the level: pushes from the start, or pulls from the goals.

use crate::board::{Dir, Grid, Sq, Way};
use crate::moves::Push;

pub(super) struct Trail {
    pub way: Way,
    /// Where the worker stands before the first move.
    pub root_worker: Sq,
    /// Backward, each names the box that is pulled and where it goes.
    pub moves: Vec<Push>,
}

impl Trail {
    /// Where the worker stands after `last`, or at first.
    pub fn worker_after(&self, grid: &Grid, last: Option<Push>) -> Sq {
        last.map_or(self.root_worker, |Push { from, dir }| match self.way {
            Way::Push => from,
            Way::Pull => grid.next(grid.next(from, dir), dir),
        })
    }
}

/// Moves as the other direction sees them, if `way` is backward.
pub(super) fn turned(grid: &Grid, way: Way, mut moves: Vec<Push>) -> Vec<Push> {
    if way == Way::Pull {
        moves.reverse();
        for step in &mut moves {
            *step = Push { from: grid.next(step.from, step.dir), dir: step.dir.opposite() };
        }
    }
    moves
}

/// Makes a move whose box is among `boxes`.
pub(super) fn play(grid: &Grid, boxes: &mut [Sq], Push { from, dir }: Push) {
    if let Some(square) = boxes.iter_mut().find(|square| **square == from) {
        *square = grid.next(from, dir);
    }
}

/// The free squares next to `boxes`.
pub(super) fn beside(grid: &Grid, boxes: &[Sq]) -> Vec<Sq> {
    let sides = boxes.iter().flat_map(|&square| Dir::each(|dir| grid.next(square, dir)));
    sides.filter(|side| grid.is_floor(*side) && !boxes.contains(side)).collect()
}
