//! A fast Sokoban solver.
//!
//! ```
//! use sokoban_model::Level;
//! use sokoban_search::{Options, Status, solve};
//!
//! let level: Level = "#######\n#@ $ .#\n#######".parse()?;
//! let outcome = solve(&level, &Options::default())?;
//! assert_eq!(outcome.status, Status::Solved);
//! assert_eq!(outcome.solution.unwrap().to_string(), "rRR");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | Solve, prove an optimum, or shorten a solution | [`solve`], [`solve_from`], [`optimize()`] |
//! | Search a slice at a time, and look in between | [`Search`] |
//! | Help a player | [`LevelTables`], [`DeadlockDetector`], [`hint()`] |
//! | Know every solvable state of a small level | [`DistanceTable`] |
//! | Say why a level is unsolvable | [`explain()`] |
//!
//! Every solution is replayed by [`sokoban_model`] before it is returned. [`Status::Unsolvable`]
//! and [`Outcome::optimal`] are proofs. On one thread, the same level and options always give the
//! same nodes and the same solution, unless the time limit cuts the search short.

mod board;
mod bound;
mod budget;
mod claim;
mod cost;
mod deadlock;
mod deadlock_detector;
mod distance;
mod engine;
mod explain;
mod grant;
mod hint;
mod level_tables;
mod moves;
mod optimize;
mod options;
mod outcome;
mod plan;
mod portfolio;
mod search;
mod solve;
mod stopwatch;
mod strategy;
mod table;
mod tables;
mod task;
mod vast;

#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals;
pub mod record;
#[cfg(test)]
mod soundness;
#[cfg(test)]
mod testing;

pub use deadlock_detector::{Deadlock, DeadlockDetector, DeadlockKind};
pub use distance::{DistanceTable, Farthest, StateGroup, farthest_layout};
pub use explain::{Cause, Explanation, explain};
pub use grant::Grant;
pub use hint::{Hint, HintMemory, hint};
pub use level_tables::LevelTables;
pub use options::{
    Algorithm, CancelHandle, Metric, Options, ParseNameError, Progress, ProgressCallback,
};
pub use outcome::{Error, Limit, Outcome, Status};
pub use search::Search;
pub use solve::{optimize, solve, solve_from};
