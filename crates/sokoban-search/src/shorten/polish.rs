//! The quick shortening that every solution of the default solver gets.

use super::reorder::reorder;
use super::sweep::{Sweeper, is_long};
use super::vicinity::tighten;
use crate::board::Grid;
use crate::context::Context;
use crate::moves::{Order, Solution};
use crate::options::Metric;
use crate::runtime::Boxed;

/// Passes that count pushes may do this much work times the square of the pushes, that much times the cube
/// of the boxes, and no more than the cap.
const WORK_PER_PUSH_SQUARED: u64 = 120;
const WORK_PER_BOX_CUBED: u64 = 4_000;
const WORK_CAP: u64 = 8_000_000;

/// After a long search they may also do this much for each node stored.
const WORK_PER_NODE: u64 = 20;

/// Less work than this is not worth their tables.
const LEAST_WORK: u64 = 160_000;

/// A solution with no more pushes than this has little to reorder, and a player sees each needless step in
/// it. So it gets passes that count steps, with this much work for each push.
const FEW_PUSHES: u64 = 9;
const WORK_PER_FEW_PUSHES: u64 = 3_200;

/// A long solution gets this much work, and a quarter as much again as the search took.
const SWEEP_WORK: u64 = 100_000_000;

/// Takes as many pushes and steps off a solution as a little counted work can.
pub(crate) async fn polish<const N: usize>(
    context: Context<'_, N>,
    solution: Solution,
) -> Solution {
    let Context { tables, board, budget, scoreboard, threads } = context;
    let (grid, order) = (&board.grid, Order::PushesFirst);
    scoreboard.show_solution(&solution);
    if is_long(grid, &solution) {
        let allowance = SWEEP_WORK + budget.work() / 4;
        return Sweeper { grid, order, budget, threads }.polish(solution, allowance).boxed().await;
    }
    let solution = reorder(board, solution, budget).boxed().await;
    let Some((metric, allowance)) = passes_for(grid, &solution, budget.nodes()) else {
        return solution;
    };
    let Ok((potential, _)) = tables.potential(&mut budget.meter()).boxed().await else {
        return solution;
    };
    let solution = tighten(board, potential, solution, metric, allowance, budget).boxed().await;
    reorder(board, solution, budget).boxed().await
}

/// What passes should count and how much work they get, after a search of so many `nodes`.
fn passes_for(grid: &Grid, solution: &Solution, nodes: u64) -> Option<(Metric, u64)> {
    let (pushes, boxes) = (solution.pushes.len() as u64, grid.boxes.len() as u64);
    let by_size = (WORK_PER_PUSH_SQUARED * pushes.pow(2)).min(WORK_PER_BOX_CUBED * boxes.pow(3));
    let allowance = by_size.min(WORK_CAP) + WORK_PER_NODE * nodes;
    // The potential takes about this much.
    let preparation = 40 * boxes * grid.len() as u64;
    if pushes <= FEW_PUSHES && preparation < LEAST_WORK {
        Some((Metric::MovesPushes, WORK_PER_FEW_PUSHES * pushes))
    } else {
        (allowance >= preparation + LEAST_WORK).then(|| (Metric::Pushes, allowance - preparation))
    }
}
