//! The quick shortening that every solution of the default solver gets.

use super::sweep::{Sweeper, is_long};
use super::vicinity::VicinitySearch;
use super::walking::{Shape, shorten_walks};
use crate::board::Board;
use crate::bound::Potential;
use crate::context::Context;
use crate::moves::{Order, Solution};
use crate::options::Metric;
use crate::runtime::{Boxed, Budget};

/// On pushes, the polish may spend this much work times their square, up to a cap.
const POLISH_PER_PUSH_SQUARED: u64 = 150;
const POLISH_CAP: u64 = 10_000_000;

/// After a long search it may also spend this much for each node stored.
const POLISH_PER_NODE: u64 = 20;

/// With no more boxes than this, the polish may add pushes to save steps.
const FEW_BOXES: usize = 6;
/// With few boxes and no more pushes than this, the pass that shortens the walking is enough.
const FEW_PUSHES: usize = 20;

/// That pass keeps this many positions at a stage, more for a longer solution, within the work of
/// this many boxes in all.
const WIDTHS: (usize, usize) = (10, 44);
const PUSHES_SQUARED_PER_WIDTH: usize = 26;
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
        solution = by_legs(board, potential, solution, Metric::Pushes, left, budget).boxed().await;
    }
    let width = (pushes * pushes / PUSHES_SQUARED_PER_WIDTH)
        .clamp(WIDTHS.0, WIDTHS.1)
        .min(WALKING_BOXES / (pushes * grid.boxes.len()).max(1));
    let order = if has_few_boxes { Order::MovesFirst } else { order };
    by_walks(board, potential, solution, order, width, budget).boxed().await
}

/// Shortens a solution for about `allowance`.
pub(super) async fn tighten<const N: usize>(
    board: &Board<N>,
    potential: &Potential,
    solution: Solution,
    order: Order,
    allowance: u64,
    budget: &Budget,
) -> Solution {
    let per_stage = allowance / (solution.pushes.len() as u64).max(1);
    let width = (per_stage / 1_000).isqrt().clamp(2, 32) as usize * 2;
    let solution = by_walks(board, potential, solution, order, width, budget).boxed().await;
    let metric =
        if order == Order::PushesFirst { Metric::PushesMoves } else { Metric::MovesPushes };
    by_legs(board, potential, solution, metric, allowance, budget).boxed().await
}

/// One pass by single pushes. With pushes first, it adds none.
async fn by_walks<const N: usize>(
    board: &Board<N>,
    potential: &Potential,
    solution: Solution,
    order: Order,
    width: usize,
    budget: &Budget,
) -> Solution {
    let (shape, mut meter) = (Shape::new(width.max(2), order), budget.meter());
    let found = shorten_walks(board, potential, &solution, shape, &mut meter).boxed().await;
    let found = found.ok().flatten().map(|pushes| Solution::from_pushes(&board.grid, pushes));
    found
        .filter(|found| order.key(found.length()) < order.key(solution.length()))
        .unwrap_or(solution)
}

/// The first and narrowest passes by legs.
async fn by_legs<const N: usize>(
    board: &Board<N>,
    potential: &Potential,
    solution: Solution,
    metric: Metric,
    mut left: u64,
    budget: &Budget,
) -> Solution {
    let mut vicinity = VicinitySearch::new(board, potential, metric, solution);
    vicinity.bound_pushes(potential.at_start());
    // A pass that is cut short is wasted, so none starts with less than the last one took.
    let mut spent = 0;
    while left > spent && !vicinity.is_exhausted() {
        let Ok(work) = vicinity.advance(left, 1, budget).boxed().await else { break };
        (spent, left) = (work, left.saturating_sub(work));
    }
    vicinity.best
}
