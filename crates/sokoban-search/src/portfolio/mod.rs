//! The default solver: several searches, called lanes, sharing the threads and what they learn.
//!
//! Lanes run in short slices. The next slice goes to the lane that has had the least counted work
//! for its share, so one thread always does the same thing.

mod attempt;
mod best_paths;
mod chase;
mod derived;
mod factor;
mod ladder;
mod lanes;
mod meeting;
mod nested;
mod relay;
mod schedule;
mod shares;
mod spec;
mod worker;

use std::sync::{Mutex, PoisonError};

use crate::budget::lock;
use crate::moves::pushes_along;
use crate::search::Tuning;
use crate::strategy::optimal::Solution;
use crate::strategy::{Context, Finding};
use crate::task::Boxed;
use crate::task::{Task, side_by_side};
use best_paths::BestPaths;
use schedule::{Ending, Schedule};
use spec::LaneSpec;
use worker::Worker;

/// The names of the lanes.
#[cfg(feature = "internals")]
pub fn lane_names() -> Vec<&'static str> {
    lanes::LANES.iter().map(|lane| lane.name).collect()
}

/// Other threads start only after this much work, which an easy level never needs.
const SOLO_WORK: u64 = lanes::MS;

/// More threads than this would only wait for the schedule's lock.
const MAX_THREADS: usize = 256;

/// The threads that the search began with, or has been granted since.
fn usable_threads<const N: usize>(context: Context<N>) -> usize {
    context.threads.max(context.budget.threads()).min(MAX_THREADS)
}

/// Finds any solution, or proves that there is none, with the lanes named.
pub(crate) async fn search<const N: usize>(context: Context<'_, N>, tuning: &Tuning) -> Finding {
    let names = tuning.lanes.as_deref();
    let is_named =
        |lane: &&LaneSpec| names.is_none_or(|names| names.iter().any(|name| name == lane.name));
    run(context, lanes::LANES.iter().filter(is_named).collect(), tuning.seed).await
}

/// It returns a boxed task because some lanes call it too.
fn run<'a, const N: usize>(
    context: Context<'a, N>,
    lanes: Vec<&'static LaneSpec>,
    seed: u16,
) -> Task<'a, Finding> {
    Box::pin(async move { run_lanes(context, &lanes, seed).await })
}

async fn run_lanes<const N: usize>(
    context: Context<'_, N>,
    lanes: &[&'static LaneSpec],
    seed: u16,
) -> Finding {
    let Context { board, budget, .. } = context;
    let best_paths = BestPaths::default();
    let schedule = Mutex::new(Schedule::new(board, lanes, seed, budget));
    let mut workers = Vec::new();
    let (mut threads, mut work) = (1, SOLO_WORK);
    while !lock(&schedule).is_over() {
        lock(&schedule).widen(threads);
        workers.resize_with(threads, || Worker::new(context, &best_paths, &schedule));
        let runs = workers.iter_mut().map(|worker| Box::pin(worker.run(work, threads)) as Task<()>);
        side_by_side(runs.collect()).boxed().await;
        if work == u64::MAX && threads == usable_threads(context) {
            break;
        }
        (threads, work) = (usable_threads(context), u64::MAX);
    }
    drop(workers);
    let ending = schedule.into_inner().unwrap_or_else(PoisonError::into_inner).into_ending();
    match ending {
        Ending::Solved(path) => {
            // A path that cannot be played is a fault of ours, which the final replay reports.
            let pushes =
                pushes_along(board, &path, &mut budget.meter()).boxed().await.unwrap_or_default();
            Finding::solved(Solution::from_pushes(&board.grid, pushes))
        }
        Ending::Pushed(pushes) => Finding::solved(Solution::from_pushes(&board.grid, pushes)),
        Ending::Unsolvable => Finding::unsolvable(),
        Ending::Stopped(limit) => Finding::stopped(limit),
    }
}
