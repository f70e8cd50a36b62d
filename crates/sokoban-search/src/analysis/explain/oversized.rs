//! The squares at fault on a board too large for a bitboard, where no subset can be searched.

use std::sync::Arc;

use super::Cause;
use crate::board::{Dir, Grid, PerSquare, SparseBoard, Sq};
use crate::bound::Flow;
use crate::runtime::cost::MS;
use crate::runtime::{Budget, Coroutine, Rng, Stopwatch};

/// Why a level is unsolvable although each box can reach a goal and each goal can be reached, and the
/// boxes at fault.
pub(super) fn blame(
    sparse: &SparseBoard,
    budget: &Budget,
    mut stopwatch: Stopwatch,
) -> (Cause, Vec<Sq>) {
    let grid = &sparse.grid;
    let frozen = grid.frozen(&grid.boxes);
    if let Some(&first) = frozen.iter().find(|&&square| !sparse.is_goal[square]) {
        return (Cause::Frozen, touching(grid, first, &frozen));
    }
    let mut flow = Coroutine::new(Arc::new(budget.nested()), |budget| {
        Box::pin(async move {
            Flow::new(sparse, &grid.boxes, &mut Rng::new(0), &mut budget.meter()).await
        })
    });
    while stopwatch.check(budget).is_ok() {
        match flow.advance(MS) {
            None => {}
            Some(Ok(flow)) if !flow.crowd.is_empty() => return (Cause::TooFewGoals, flow.crowd),
            Some(_) => break,
        }
    }
    (Cause::AllBoxes, grid.boxes.clone())
}

/// Those of `boxes` that are joined to `first`, side by side.
fn touching(grid: &Grid, first: Sq, boxes: &[Sq]) -> Vec<Sq> {
    let mut is_left = PerSquare::new(grid.len(), false);
    boxes.iter().for_each(|&square| is_left[square] = true);
    let (mut open, mut joined) = (vec![first], Vec::new());
    while let Some(square) = open.pop() {
        if std::mem::take(&mut is_left[square]) {
            joined.push(square);
            open.extend(Dir::each(|dir| grid.next(square, dir)));
        }
    }
    joined
}
