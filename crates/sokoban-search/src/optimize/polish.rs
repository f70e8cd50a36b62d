//! The quick shortening that every solution of the default solver gets.

use super::vicinity::VicinitySearch;
use crate::task::Boxed;

use crate::options::Metric;
use crate::strategy::Context;
use crate::strategy::optimal::Solution;

/// The polish may spend this much work times the square of the pushes, which comes to microseconds
/// on a small level, up to a cap.
const POLISH_PER_PUSH_SQUARED: u64 = 150;
const POLISH_CAP: u64 = 10_000_000;

/// After a long search it may also spend this much for each node stored.
const POLISH_PER_NODE: u64 = 20;

/// Takes as many pushes off a solution as a little counted work can.
pub(crate) async fn polish<const N: usize>(
    context: Context<'_, N>,
    solution: Solution,
) -> Solution {
    let Context { tables, board, budget, scoreboard, .. } = context;
    scoreboard.show_solution(&solution);
    let by_length =
        (solution.pushes.len() as u64).saturating_pow(2).saturating_mul(POLISH_PER_PUSH_SQUARED);
    let allowance = by_length.min(POLISH_CAP) + POLISH_PER_NODE * budget.nodes();
    let preparation = 50 * (board.grid.boxes.len() * board.grid.len()) as u64;
    let Some(mut left) = allowance.checked_sub(preparation) else { return solution };

    let Ok((potential, _)) = tables.potential(&mut budget.meter()).boxed().await else {
        return solution;
    };
    let mut vicinity = VicinitySearch::new(board, potential, Metric::Pushes, solution);
    vicinity.bound_pushes(potential.at_start());
    // A pass that is cut short is wasted, so none starts with less than the last one took.
    let mut spent = 0;
    while left > spent && !vicinity.is_exhausted() {
        let Ok(work) = vicinity.advance(left, 1, budget).boxed().await else { break };
        (spent, left) = (work, left.saturating_sub(work));
    }
    vicinity.best
}
