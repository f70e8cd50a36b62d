//! The quick shortening that every solution of the default solver gets.

use super::vicinity::VicinitySearch;
use crate::board::{Board, Dir};
use crate::budget::Budget;
use crate::options::Metric;
use crate::strategy::optimal::{Solution, Tables};

/// The polish may spend this much work times the square of the pushes, which comes to microseconds
/// on a small level, up to a cap.
const POLISH_PER_PUSH_SQUARED: u64 = 150;
const POLISH_CAP: u64 = 10_000_000;

/// After a long search it may also spend this much for each node stored.
const POLISH_PER_NODE: u64 = 20;

/// Takes as many pushes off a solution as a little counted work can.
pub(crate) fn polish<const N: usize>(
    board: &Board<N>,
    steps: Vec<Dir>,
    budget: &Budget,
) -> Vec<Dir> {
    let solution = Solution::from_steps(board.grid, steps);
    let by_length =
        (solution.pushes.len() as u64).saturating_pow(2).saturating_mul(POLISH_PER_PUSH_SQUARED);
    let allowance = by_length.min(POLISH_CAP) + POLISH_PER_NODE * budget.nodes();
    let preparation = 50 * (board.grid.boxes.len() * board.grid.len()) as u64;
    let Some(mut left) = allowance.checked_sub(preparation) else { return solution.steps };
    let tables = Tables::new(board, budget);
    let Ok(potential) = tables.potential(&mut budget.meter()) else { return solution.steps };
    let mut vicinity = VicinitySearch::new(board, potential, Metric::Pushes, solution);
    vicinity.bound_pushes(potential.at_start());
    // A pass that is cut short is wasted, so none starts with less than the last one took.
    let mut spent = 0;
    while left > spent && !vicinity.is_exhausted() {
        let Ok(work) = vicinity.advance(left, 1, budget) else { break };
        (spent, left) = (work, left.saturating_sub(work));
    }
    vicinity.best.steps
}
