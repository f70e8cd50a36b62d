//! Boards too large for the widest bitboard. Only [`lns`] searches them.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use super::{Engine, Job, Launch};
use crate::analysis::{self, Mailbox};
use crate::board::{Grid, Sq};
use crate::context::Finding;
use crate::moves::{Order, Push, Solution};
use crate::options::Metric;
use crate::outcome::{Limit, Status};
use crate::runtime::{Boxed, Coroutine, Restart, Task, side_by_side};
use crate::shorten::Sweeper;
use crate::solve::lns::{self, LnsSolution};

/// Each thread keeps a script and tables of its own, so more would only take memory.
const MAX_THREADS: usize = 16;

/// The work between a thread's looks at whether another has finished.
const SLICE: u64 = 1_000_000;

pub(crate) struct Oversized(pub Grid);

impl Engine for Oversized {
    fn grid(&self) -> &Grid {
        &self.0
    }

    fn memory(&self) -> usize {
        0
    }

    fn with_start(&self, grid: &Grid) -> Arc<dyn Engine> {
        Arc::new(Oversized(grid.clone()))
    }

    fn launch(self: Arc<Self>, launch: Launch) -> Task<'static, Finding> {
        Box::pin(async move {
            let (grid, metric) = match &launch.job {
                Job::Solve(_) => (&self.0, None),
                Job::Prove(metric, ..) => (&self.0, Some(*metric)),
                Job::Shorten(solution, metric) => {
                    let (grid, Launch { budget, scoreboard, .. }) = (&self.0, &launch);
                    let (order, threads) = (Order::of(*metric), launch.threads.min(MAX_THREADS));
                    let rewalked = Solution::from_pushes(grid, solution.pushes.clone());
                    let sweeper = Sweeper { grid, order, budget, threads };
                    return Finding::solved(sweeper.shorten(rewalked, scoreboard).boxed().await);
                }
                Job::Blind(..) => return Finding::stopped(Limit::BoardSize),
            };
            match race(grid, &launch).await {
                Ok(Some(found)) => finding(grid, found, metric),
                Ok(None) => Finding::unsolvable(),
                Err(limit) => Finding::stopped(limit),
            }
        })
    }

    fn watch(self: Arc<Self>, mailbox: Arc<Mailbox>) -> Task<'static, ()> {
        Box::pin(async move { analysis::serve_oversized(&self.0, &mailbox).await })
    }
}

/// Each thread makes attempts of its own, until one has an answer.
async fn race(grid: &Grid, launch: &Launch) -> Result<Option<LnsSolution>, Limit> {
    let (threads, is_over) = (launch.threads.min(MAX_THREADS) as u32, &AtomicBool::new(false));
    let watcher = &|rest: &Grid, boxes: &[Sq], way: &dyn Fn() -> Vec<Push>| {
        launch.scoreboard.show_rest(grid, rest, boxes, way)
    };
    let runner = |copy| -> Task<_> {
        let mut attempts = Coroutine::new(Arc::new(launch.budget.nested()), |budget| {
            Box::pin(async move {
                lns::solve(grid, Restart::first(copy), watcher, &mut budget.meter()).await
            })
        });
        Box::pin(async move {
            let mut meter = launch.budget.meter();
            while !is_over.load(Relaxed) {
                if let Some(result) = attempts.advance_within(SLICE, &mut meter).await {
                    // A thread that finds no memory leaves it to the others.
                    is_over.fetch_or(result.is_ok(), Relaxed);
                    return result;
                }
            }
            Err(Limit::Cancelled)
        })
    };
    let results = side_by_side((0..threads).map(runner).collect()).await;
    results.into_iter().reduce(Result::or).unwrap_or(Err(Limit::Cancelled))
}

/// No prover can run here, so a solution is proved only if it meets the bound.
fn finding(grid: &Grid, found: LnsSolution, metric: Option<Metric>) -> Finding {
    let LnsSolution { pushes, lower_bound } = found;
    let solution = Solution::from_pushes(grid, pushes);
    let length = solution.length();
    let proved = metric.filter(|&metric| match metric {
        Metric::Pushes => length.pushes == lower_bound,
        _ => length.moves == lower_bound,
    });
    let status = if proved == metric { Status::Solved } else { Status::Limit(Limit::BoardSize) };
    Finding { status, optimal: proved, lower_bound, ..Finding::solved(solution) }
}
