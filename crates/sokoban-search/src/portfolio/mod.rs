//! The default solver: several searches, called lanes, sharing the threads and what they learn.
//!
//! Lanes run in short slices. The next slice goes to the lane that has had the least counted work
//! for its share, so one thread always does the same thing.

mod lanes;
mod meeting;
mod schedule;
mod shared;
mod worker;

use std::sync::Mutex;

use crate::board::Board;
use crate::budget::Budget;
use crate::moves::{pushes_along, steps_for};
use crate::solve::Tuning;
use crate::strategy::Finding;
use schedule::{Ending, Schedule};
use shared::Shared;
use worker::Worker;

/// The names that [`Tuning::lanes`] may hold.
#[cfg(feature = "internals")]
pub(crate) fn lane_names() -> Vec<&'static str> {
    lanes::LANES.iter().map(|lane| lane.name).collect()
}

/// Other threads start only after this much work, which an easy level never needs.
const SOLO_WORK: u64 = 2_000_000;

/// Finds any solution of an unsolved start, or proves that there is none.
pub(crate) fn search<const N: usize>(board: &Board<N>, tuning: &Tuning, threads: usize, budget: &Budget) -> Finding {
    if !board.start.boxes.is_subset(board.live) {
        return Finding::unsolvable();
    }
    let tables = shared::Tables::new(board, budget);
    let shared = Shared::new(board, &tables, budget);
    let schedule = Mutex::new(Schedule::new(tuning.lanes.as_deref(), threads, budget));
    let mut worker = Worker::new(&shared, &schedule);
    worker.run(if threads > 1 { SOLO_WORK } else { u64::MAX });
    if !schedule::lock(&schedule).is_over() {
        std::thread::scope(|scope| {
            for _ in 1..threads {
                // If the system refuses a thread, the others do its work.
                let work = || Worker::new(&shared, &schedule).run(u64::MAX);
                let _ = std::thread::Builder::new().spawn_scoped(scope, work);
            }
            worker.run(u64::MAX);
        });
    }
    drop(worker);
    match schedule::lock(&schedule).ending() {
        Ending::Solved(path) => {
            // A path that cannot be played is a fault of ours, which the final replay reports.
            let pushes = pushes_along(board, &path).unwrap_or_default();
            Finding::solved(steps_for(board.grid, &pushes))
        }
        Ending::Unsolvable => Finding::unsolvable(),
        Ending::Stopped(limit) => Finding::stopped(limit),
    }
}
