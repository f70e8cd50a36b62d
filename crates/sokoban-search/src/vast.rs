//! Boards too large for the widest bitboard. Only [`splice`] searches them.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::board::{Grid, Sq};
use crate::deadlock_detector::{self, Mailbox};
use crate::engine::{Engine, Job, Launch};
use crate::optimize::Sweeper;
use crate::options::Metric;
use crate::outcome::{Limit, Status};
use crate::strategy::optimal::{Order, Solution};
use crate::strategy::splice::{self, Spliced};
use crate::strategy::{Finding, Turn};
use crate::task::{Boxed, Coroutine, Task, side_by_side};

/// Each thread keeps a script and tables of its own, so more would only take memory.
const MAX_THREADS: usize = 16;

/// The work between a thread's looks at whether another has finished.
const SLICE: u64 = 1_000_000;

pub(crate) struct Vast(pub Grid);

impl Engine for Vast {
    fn grid(&self) -> &Grid {
        &self.0
    }

    fn memory(&self) -> usize {
        0
    }

    fn with_start(&self, grid: &Grid) -> Arc<dyn Engine> {
        Arc::new(Vast(grid.clone()))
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
                Ok(Some(spliced)) => finding(grid, spliced, metric),
                Ok(None) => Finding::unsolvable(),
                Err(limit) => Finding::stopped(limit),
            }
        })
    }

    fn watch(self: Arc<Self>, mailbox: Arc<Mailbox>) -> Task<'static, ()> {
        Box::pin(async move { deadlock_detector::serve_vast(&self.0, &mailbox).await })
    }
}

/// Each thread makes attempts of its own, until one has an answer.
async fn race(grid: &Grid, launch: &Launch) -> Result<Option<Spliced>, Limit> {
    let (threads, is_over) = (launch.threads.min(MAX_THREADS) as u32, &AtomicBool::new(false));
    let watcher = &|rest: &Grid, boxes: &[Sq], worker: Sq| {
        launch.scoreboard.show_rest(grid, rest, boxes, worker)
    };
    let runner = |copy| -> Task<_> {
        let mut attempts = Coroutine::new(Arc::new(launch.budget.nested()), |budget| {
            Box::pin(async move {
                splice::solve(grid, Turn::first(copy), watcher, &mut budget.meter()).await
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
fn finding(grid: &Grid, spliced: Spliced, metric: Option<Metric>) -> Finding {
    let Spliced { pushes, lower_bound } = spliced;
    let solution = Solution::from_pushes(grid, pushes);
    let length = solution.length();
    let proved = metric.filter(|&metric| match metric {
        Metric::Pushes => length.pushes == lower_bound,
        _ => length.moves == lower_bound,
    });
    let status = if proved == metric { Status::Solved } else { Status::Limit(Limit::BoardSize) };
    Finding { status, optimal: proved, lower_bound, ..Finding::solved(solution) }
}
