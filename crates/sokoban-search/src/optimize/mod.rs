//! Shortening a solution, and proving one shortest.

mod beam;
mod pincer;
mod polish;
mod routes;
mod script;
mod shortener;
mod sweep;
mod tally;
mod threads;
mod trial;

pub(crate) use polish::polish;

use crate::board::{Board, Dir};
use crate::budget::Budget;
use crate::options::{Metric, Options};
use crate::outcome::{Limit, Status};
use crate::strategy::Finding;
use crate::strategy::optimal::{Bounds, Solution, Tables};
use pincer::{Aim, Pincer};

/// More threads than this find nothing to do.
const MAX_THREADS: usize = 64;

/// The default solver is first asked for a solution after this much work, within this many nodes.
/// It cannot be paused, so each later trial starts afresh with four times the nodes.
const FIRST_TRIAL: (u64, u64) = (5_000_000, 500_000);

/// The work that the provers get for each node of a trial that failed.
const WORK_PER_TRIAL_NODE: u64 = 2_000;

/// Shortens a solution until a limit stops it or nothing is left to try.
pub(crate) fn shorten<const N: usize>(
    board: &Board<N>,
    steps: Vec<Dir>,
    metric: Metric,
    threads: usize,
    budget: &Budget,
) -> Finding {
    let tables = Tables::new(board, budget);
    let mut pincer = Pincer::new(&tables, metric, Aim::Shortness, threads.min(MAX_THREADS));
    pincer.bounds.offer(Solution::from_steps(board.grid, steps));
    while !pincer.bounds.is_proved() && pincer.can_shorten() && pincer.advance().is_ok() {}
    finding(&pincer.bounds, metric, Status::Solved)
}

/// Searches for a proved optimum of an unsolved start. `solver` is the default solver.
pub(crate) fn prove<const N: usize>(
    board: &Board<N>,
    metric: Metric,
    options: &Options,
    budget: &Budget,
    solver: &dyn Fn(&Budget) -> Finding,
) -> Finding {
    if !board.start.boxes.is_subset(board.live) {
        return Finding::unsolvable();
    }
    let tables = Tables::new(board, budget);
    let mut pincer =
        Pincer::new(&tables, metric, Aim::Proof, options.threads.clamp(1, MAX_THREADS));
    let (mut trial_due, mut trial_nodes) = FIRST_TRIAL;
    let mut run = || {
        while !pincer.bounds.is_proved() {
            let is_due = pincer.work >= trial_due || !pincer.can_prove();
            if pincer.bounds.best().is_none() && is_due {
                let (found, nodes) = trial::trial(options, budget, trial_nodes, solver)?;
                tracing::debug!(status = ?found.status, nodes, "tried the default solver");
                match found.steps {
                    Some(steps) => pincer.bounds.offer(Solution::from_steps(board.grid, steps)),
                    None if found.status == Status::Unsolvable => pincer.bounds.settle(),
                    None => {}
                }
                trial_due = pincer.work + nodes.max(FIRST_TRIAL.1) * WORK_PER_TRIAL_NODE;
                trial_nodes = trial_nodes.saturating_mul(4);
            }
            if !pincer.can_prove() {
                return Err(Limit::Memory);
            } else if !pincer.bounds.is_proved() {
                pincer.advance()?;
            }
        }
        Ok(())
    };
    let status = run().map_or_else(Status::Limit, |()| Status::Solved);
    finding(&pincer.bounds, metric, status)
}

/// What `bounds` amount to. `otherwise` is the status if they prove nothing.
fn finding(bounds: &Bounds, metric: Metric, otherwise: Status) -> Finding {
    let steps = bounds.best().map(|best| best.steps.clone());
    let (status, optimal) = match (bounds.is_proved(), &steps) {
        (true, None) => return Finding::unsolvable(),
        (true, Some(_)) => (Status::Solved, Some(metric)),
        (false, _) => (otherwise, None),
    };
    Finding { status, steps, optimal, lower_bound: bounds.lower }
}
