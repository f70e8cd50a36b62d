//! The default solver: several searches, called lanes, sharing the threads and what they learn.
//!
//! Lanes run in short slices. The next slice goes to the lane that has had the least counted work
//! for its share, so one thread always does the same thing.

mod attempt;
mod lanes;
mod meeting;
mod schedule;
mod shared;
mod shares;
mod spec;
mod worker;

use std::sync::{Mutex, PoisonError};

use crate::board::Board;
use crate::budget::Budget;
use crate::moves::{pushes_along, steps_for};
use crate::strategy::Finding;
use schedule::{Ending, Schedule};
use shared::{Shared, lock};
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

/// Finds any solution of an unsolved start, or proves that there is none, with the lanes named.
pub(crate) fn search<const N: usize>(
    board: &Board<N>,
    lanes: Option<&[String]>,
    threads: usize,
    budget: &Budget,
) -> Finding {
    if !board.start.boxes.is_subset(board.live) {
        return Finding::unsolvable();
    }
    let threads = threads.clamp(1, MAX_THREADS);
    let shared = Shared::new(board, budget);
    let schedule = Mutex::new(Schedule::new(board, lanes, threads, budget));
    let mut worker = Worker::new(&shared, &schedule, threads);
    worker.run(if threads > 1 { SOLO_WORK } else { u64::MAX });
    if !lock(&schedule).is_over() {
        std::thread::scope(|scope| {
            for _ in 1..threads {
                // If the system refuses a thread, the others do its work.
                let work = || Worker::new(&shared, &schedule, threads).run(u64::MAX);
                let _ = std::thread::Builder::new().spawn_scoped(scope, work);
            }
            worker.run(u64::MAX);
        });
    }
    drop(worker);
    match schedule.into_inner().unwrap_or_else(PoisonError::into_inner).into_ending() {
        Ending::Solved(path) => {
            // A path that cannot be played is a fault of ours, which the final replay reports.
            let pushes = pushes_along(board, &path).unwrap_or_default();
            Finding::solved(steps_for(board.grid, &pushes))
        }
        Ending::Unsolvable => Finding::unsolvable(),
        Ending::Stopped(limit) => Finding::stopped(limit),
    }
}
