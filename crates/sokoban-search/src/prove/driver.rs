//! The two jobs that close in on an optimum: proving one, and shortening a given solution.

use std::sync::Arc;

use super::Bounds;
use super::anytime::{Anytime, Purpose};
use crate::board::Board;
use crate::context::{Context, Finding};
use crate::moves::{Order, Solution};
use crate::options::Metric;
use crate::outcome::{Limit, Status};
use crate::runtime::{Boxed, Budget, Coroutine, Task};
use crate::shorten::{Sweeper, take_shortcuts};

/// The default solver is first asked for a solution once the provers have done the work of this
/// many of its nodes.
const NODES_BEFORE_SOLVER: u64 = 2_500;

/// It may then run this far ahead of the provers, which is enough for most levels. After that the
/// two get equal work, in slices.
const SOLVER_LEAD: u64 = 1_000_000_000;
const SOLVER_SLICE: u64 = 20_000_000;

/// Shortens a solution until a limit stops it or nothing is left to try.
pub(crate) async fn shorten<const N: usize>(
    context: Context<'_, N>,
    solution: Solution,
    metric: Metric,
) -> Finding {
    let Context { board, budget, scoreboard, threads, .. } = context;
    let order = Order::of(metric);
    // If a limit stops this, what follows meets it too.
    let cut = take_shortcuts(board, &solution, order, &mut budget.meter()).boxed().await;
    let solution = cut.ok().flatten().unwrap_or(solution);
    scoreboard.show_solution(&solution);
    let sweeper = Sweeper { grid: &board.grid, order, budget, threads };
    let solution = sweeper.shorten(solution, scoreboard).boxed().await;
    let mut anytime = Anytime::new(context, metric, Purpose::Shortness);
    anytime.bounds.offer(solution);
    while !anytime.bounds.is_proved()
        && anytime.can_shorten()
        && anytime.advance().boxed().await.is_ok()
    {}
    finding(&anytime.bounds, metric, Status::Solved)
}

/// Starts the default solver on a budget.
pub(crate) type Solver<'a> = &'a (dyn Fn(Arc<Budget>) -> Task<'a, Finding> + Sync);

/// Searches for a proved optimum. The first solution is the `known` one, or else that of `solver`,
/// which is nested inside.
pub(crate) async fn prove<const N: usize>(
    context: Context<'_, N>,
    metric: Metric,
    known: Option<Solution>,
    solver: Solver<'_>,
) -> Finding {
    let mut anytime = Anytime::new(context, metric, Purpose::Proof);
    known.into_iter().for_each(|known| anytime.bounds.offer(known));
    let closed = close_gap(context, &mut anytime, solver).boxed().await;
    finding(&anytime.bounds, metric, closed.map_or_else(Status::Limit, |()| Status::Solved))
}

async fn close_gap<const N: usize>(
    context: Context<'_, N>,
    anytime: &mut Anytime<'_, N>,
    solver: Solver<'_>,
) -> Result<(), Limit> {
    let start = || Coroutine::new(Arc::new(context.budget.nested()), solver);
    let due = NODES_BEFORE_SOLVER * solver_node_work(context.board);
    let (mut running, mut meter) = (None, context.budget.meter());
    let mut is_short_of_memory = false;
    while !anytime.bounds.is_proved() {
        running.take_if(|_| anytime.bounds.best().is_some());
        let lead = running.as_ref().map_or(0, Coroutine::work).saturating_sub(anytime.work);
        let is_due = anytime.work >= due && lead < SOLVER_LEAD && !is_short_of_memory;
        // Provers that have run out of memory have left it all to the solver.
        if anytime.bounds.best().is_none() && (is_due || !anytime.can_prove()) {
            let slice = running.get_or_insert_with(start).advance_within(SOLVER_SLICE, &mut meter);
            let Some(found) = slice.await else { continue };
            tracing::debug!(status = ?found.status, "the default solver has ended");
            running = None;
            match (found.solution, found.status) {
                (Some(solution), _) => anytime.bounds.offer(solution),
                (None, Status::Limit(Limit::Memory)) if anytime.can_prove() => {
                    is_short_of_memory = true
                }
                (None, Status::Limit(limit)) => return Err(limit),
                (None, _) => anytime.bounds.settle(),
            }
        } else if anytime.can_prove() {
            meter.report();
            anytime.advance().boxed().await?;
        } else {
            return Err(Limit::Memory);
        }
    }
    Ok(())
}

/// An estimate of the default solver's work for each node. It routes every box everywhere.
fn solver_node_work<const N: usize>(board: &Board<N>) -> u64 {
    let routes = u64::from(board.goals.count() * board.floor.count());
    (routes * board.grid.len() as u64 / 256).max(2_000)
}

/// What `bounds` amount to. `otherwise` is the status if they prove nothing.
fn finding(bounds: &Bounds, metric: Metric, otherwise: Status) -> Finding {
    let solution = bounds.best().cloned();
    let (status, optimal) = match (bounds.is_proved(), &solution) {
        (true, None) => return Finding::unsolvable(),
        (true, Some(_)) => (Status::Solved, Some(metric)),
        (false, _) => (otherwise, None),
    };
    Finding {
        status,
        solution,
        optimal,
        lower_bound: bounds.lower,
        is_refuted: bounds.is_refuted(),
    }
}
