//! A level's tables with the bitboard width erased, and the searches that can be started on them.

mod oversized;

use std::sync::Arc;

use oversized::Oversized;

use crate::analysis::{self, Mailbox};
use crate::blind::{self, Pruning};
use crate::board::{Grid, with_words};
use crate::context::{Context, Finding, Scoreboard, Tables};
use crate::moves::Solution;
use crate::options::{Algorithm, Metric};
use crate::prove::{prove, shorten};
use crate::runtime::{Boxed, Budget, Task};
use crate::shorten::polish;
use crate::solve;

/// Switches for benchmarks and tests.
#[derive(Clone, Debug, Default)]
pub struct Tuning {
    /// How much the four blind searches prune.
    pub pruning: Pruning,
    /// The lanes that `auto` may run, by name. Default: all.
    pub lanes: Option<Vec<String>>,
    /// Makes the lanes break ties in other ways.
    pub seed: u16,
}

/// What a search is to do.
pub(crate) enum Job {
    /// Find any solution, and polish it.
    Solve(Tuning),
    /// With a solution to beat, if one is known.
    Prove(Metric, Tuning, Option<Solution>),
    Shorten(Solution, Metric),
    Blind(Algorithm, Pruning),
}

/// A [`Job`], and what it runs with.
pub(crate) struct Launch {
    pub job: Job,
    pub budget: Arc<Budget>,
    pub scoreboard: Arc<Scoreboard>,
    pub threads: usize,
}

/// [`Tables`] of any width, or a [`Oversized`] board.
pub(crate) trait Engine: Send + Sync {
    fn grid(&self) -> &Grid;

    /// The bytes that the tables hold.
    fn memory(&self) -> usize;

    /// See [`Tables::with_start`].
    fn with_start(&self, grid: &Grid) -> Arc<dyn Engine>;

    /// A search from the start of the grid. It owns all that it needs.
    fn launch(self: Arc<Self>, launch: Launch) -> Task<'static, Finding>;

    /// A task that answers one question from `mailbox` each time that it is resumed.
    fn watch(self: Arc<Self>, mailbox: Arc<Mailbox>) -> Task<'static, ()>;
}

/// Empty tables for `grid`.
pub(crate) fn engine(grid: &Grid) -> Arc<dyn Engine> {
    if grid.is_oversized() {
        return Arc::new(Oversized(grid.clone()));
    }
    with_words!(grid, N => Arc::new(Tables::<N>::new(grid)))
}

impl<const N: usize> Engine for Tables<N> {
    fn grid(&self) -> &Grid {
        &self.board.grid
    }

    fn memory(&self) -> usize {
        self.memory.used()
    }

    fn with_start(&self, grid: &Grid) -> Arc<dyn Engine> {
        Arc::new(Tables::with_start(self, grid))
    }

    fn launch(self: Arc<Self>, launch: Launch) -> Task<'static, Finding> {
        Box::pin(async move {
            let Launch { job, budget, scoreboard, threads } = launch;
            let (tables, board) = (&*self, &*self.board);
            let context =
                Context { tables, board, budget: &budget, scoreboard: &scoreboard, threads };
            let is_ready = budget.check().and_then(|()| budget.grow_tables(&self.memory, || ()));
            // Each job is boxed, so that a search is only as large as its own job needs.
            let task: Task<Finding> = match (job, is_ready) {
                (Job::Shorten(solution, metric), _) => Box::pin(shorten(context, solution, metric)),
                (_, Err(limit)) => return Finding::stopped(limit),
                _ if !board.start.boxes.is_subset(board.live) => return Finding::unsolvable(),
                (Job::Solve(tuning), _) => Box::pin(solve_and_polish(context, tuning)),
                (Job::Prove(metric, tuning, known), _) => {
                    Box::pin(prove_optimum(context, metric, tuning, known))
                }
                (Job::Blind(algorithm, pruning), _) => blind::search(context, algorithm, pruning),
            };
            task.await
        })
    }

    fn watch(self: Arc<Self>, mailbox: Arc<Mailbox>) -> Task<'static, ()> {
        Box::pin(async move { analysis::serve(&self, &mailbox).await })
    }
}

async fn solve_and_polish<const N: usize>(context: Context<'_, N>, tuning: Tuning) -> Finding {
    match solve::search(context, tuning.lanes.as_deref(), tuning.seed).boxed().await {
        // Polishing may leave the worker elsewhere.
        Finding { solution: Some(solution), .. } if context.board.grid.exits.is_empty() => {
            Finding::solved(polish(context, solution).boxed().await)
        }
        other => other,
    }
}

async fn prove_optimum<const N: usize>(
    context: Context<'_, N>,
    metric: Metric,
    tuning: Tuning,
    known: Option<Solution>,
) -> Finding {
    let tuning = &tuning;
    let solver = |budget: Arc<Budget>| -> Task<Finding> {
        Box::pin(async move {
            solve::search(
                Context { budget: &budget, ..context },
                tuning.lanes.as_deref(),
                tuning.seed,
            )
            .boxed()
            .await
        })
    };
    prove(context, metric, known, &solver).boxed().await
}
