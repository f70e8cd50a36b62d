//! The default solver: a portfolio of searches, called lanes, that share the threads and what they learn.
//!
//! `lanes` is the table of them, and [`Lane`](lane::Lane) what each must be. They run in slices of about a
//! millisecond. The `schedule` gives the next slice to the lane that has had the least counted work
//! for its share, so one thread always does the same thing. Any thread runs any lane. A lane whose
//! share is worth more than one thread gets copies, each with seeds and best positions of its own.
//!
//! Lanes help each other in three ways: by the dead patterns in the level's tables, by their
//! `best_paths`, and by `meeting` in a position that a forward and a backward lane have both opened.
//!
//! All draw on one budget of memory. When it is nearly full the largest attempt is dropped, and its
//! lane starts again. So a full memory ends the search only if that happens all the time.

mod best_paths;
mod fess;
mod greedy;
mod lane;
mod lanes;
pub(crate) mod lns;
mod meeting;
mod methods;
mod nested;
mod portfolio;
mod profile;
mod schedule;
mod subgoal;
mod worker;

pub(crate) use portfolio::{search, solve_derived};
#[cfg(feature = "training")]
pub(crate) use {fess::Pupil, portfolio::explore};

/// The names of the lanes.
#[cfg(feature = "internals")]
pub fn lane_names() -> Vec<&'static str> {
    lanes::LANES.iter().map(|lane| lane.name).collect()
}

/// The names of those that would give a verdict on any level alone.
#[cfg(feature = "internals")]
pub fn complete_lane_names() -> Vec<&'static str> {
    let complete = lanes::LANES.iter().filter(|lane| matches!(lane.kind, lanes::Kind::Fess(_)));
    complete.map(|lane| lane.name).collect()
}
