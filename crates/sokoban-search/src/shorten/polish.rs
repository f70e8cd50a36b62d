//! The quick shortening that every solution of the default solver gets.

use super::sweep::{Sweeper, is_long};
use super::vicinity::{tidy, tighten};
use crate::context::Context;
use crate::moves::{Order, Solution};
use crate::options::Metric;
use crate::runtime::Boxed;

/// On pushes, the polish may spend this much work times their square, up to a cap.
const POLISH_PER_PUSH_SQUARED: u64 = 150;
const POLISH_CAP: u64 = 10_000_000;

/// After a long search it may also spend this much for each node stored.
const POLISH_PER_NODE: u64 = 20;

/// With no more boxes than this, the polish may add pushes to save steps.
const FEW_BOXES: usize = 6;
/// With few boxes and no more pushes than this, the two passes that count steps are enough.
const FEW_PUSHES: usize = 26;

/// Those keep this many positions at a line, more for a longer solution, within the work of
/// this many boxes in all.
const WIDTHS: (usize, usize) = (7, 24);
const PUSHES_SQUARED_PER_WIDTH: usize = 80;
const WALKING_BOXES: usize = 30_000;

/// A long solution gets this much work, and a quarter as much again as the search took.
const SWEEP_WORK: u64 = 100_000_000;

/// Takes as many pushes and steps off a solution as a little counted work can.
pub(crate) async fn polish<const N: usize>(
    context: Context<'_, N>,
    mut solution: Solution,
) -> Solution {
    let Context { tables, board, budget, scoreboard, threads } = context;
    let (grid, pushes, order) = (&board.grid, solution.pushes.len(), Order::PushesFirst);
    scoreboard.show_solution(&solution);
    if is_long(grid, &solution) {
        let allowance = SWEEP_WORK + budget.work() / 4;
        return Sweeper { grid, order, budget, threads }.polish(solution, allowance).boxed().await;
    }
    let by_length = POLISH_PER_PUSH_SQUARED * (pushes * pushes) as u64;
    let allowance = by_length.min(POLISH_CAP) + POLISH_PER_NODE * budget.nodes();
    let preparation = 50 * (grid.boxes.len() * grid.len()) as u64;
    if preparation > allowance.max(POLISH_CAP) {
        return solution;
    }
    let Ok((potential, _)) = tables.potential(&mut budget.meter()).boxed().await else {
        return solution;
    };
    let has_few_boxes = grid.boxes.len() <= FEW_BOXES;
    if !has_few_boxes || pushes > FEW_PUSHES {
        let left = allowance.saturating_sub(preparation);
        solution = tighten(board, potential, solution, Metric::Pushes, left, budget).boxed().await;
    }
    let width = (pushes * pushes / PUSHES_SQUARED_PER_WIDTH)
        .clamp(WIDTHS.0, WIDTHS.1)
        .min(WALKING_BOXES / (pushes * grid.boxes.len()).max(1));
    let order = if has_few_boxes { Order::MovesFirst } else { order };
    tidy(board, potential, solution, order, width.max(2), budget).boxed().await
}
