//! Shortening a solution, and proving one shortest.

mod anytime;
mod beam;
mod counts;
mod legs;
mod pass;
mod polish;
mod routes;
mod threads;
mod trial;
mod vicinity;

pub(crate) use polish::polish;

use crate::board::{Board, Dir};
use crate::budget::Budget;
use crate::options::{Metric, Options};
use crate::outcome::{Limit, Status};
use crate::strategy::Finding;
use crate::strategy::optimal::{Bounds, Solution, Tables};
use anytime::{Aim, Anytime};

/// More threads than this find nothing to do.
const MAX_THREADS: usize = 64;

/// The default solver is first asked for a solution once the provers have done the work of this
/// many of its nodes.
const NODES_BEFORE_TRIAL: u64 = 2_500;

/// The work of that trial. The solver cannot be paused, so after a failure the provers get as
/// much, and then it starts afresh with four times more.
const FIRST_TRIAL: u64 = 1_000_000_000;

/// Shortens a solution until a limit stops it or nothing is left to try.
pub(crate) fn shorten<const N: usize>(
    board: &Board<N>,
    steps: Vec<Dir>,
    metric: Metric,
    threads: usize,
    budget: &Budget,
) -> Finding {
    let tables = Tables::new(board, budget);
    let mut anytime = Anytime::new(&tables, metric, Aim::Shortness, threads.min(MAX_THREADS));
    anytime.bounds.offer(Solution::from_steps(board.grid, steps));
    while !anytime.bounds.is_proved() && anytime.can_shorten() && anytime.advance().is_ok() {}
    finding(&anytime.bounds, metric, Status::Solved)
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
    let mut anytime =
        Anytime::new(&tables, metric, Aim::Proof, options.threads.clamp(1, MAX_THREADS));
    let node_work = solver_node_work(board);
    let (mut trial_due, mut trial_work) = (NODES_BEFORE_TRIAL * node_work, FIRST_TRIAL);
    let mut run = || {
        while !anytime.bounds.is_proved() {
            let is_due = anytime.work >= trial_due || !anytime.can_prove();
            if anytime.bounds.best().is_none() && is_due {
                let found = trial::trial(options, budget, trial_work / node_work, solver)?;
                tracing::debug!(status = ?found.status, "tried the default solver");
                match found.steps {
                    Some(steps) => anytime.bounds.offer(Solution::from_steps(board.grid, steps)),
                    None if found.status == Status::Unsolvable => anytime.bounds.settle(),
                    None => {}
                }
                trial_due = anytime.work.saturating_add(trial_work);
                trial_work = trial_work.saturating_mul(4);
            }
            if !anytime.can_prove() {
                return Err(Limit::Memory);
            } else if !anytime.bounds.is_proved() {
                anytime.advance()?;
            }
        }
        Ok(())
    };
    let status = run().map_or_else(Status::Limit, |()| Status::Solved);
    finding(&anytime.bounds, metric, status)
}

/// An estimate of the default solver's work for each node. It routes every box everywhere.
fn solver_node_work<const N: usize>(board: &Board<N>) -> u64 {
    let routes = u64::from(board.goals.count() * board.floor.count());
    (routes * board.grid.len() as u64 / 256).max(2_000)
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
