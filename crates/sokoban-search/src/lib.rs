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
//! Every solution is replayed by [`sokoban_model`] before it is returned. [`Status::Unsolvable`]
//! and [`Outcome::optimal`] are proofs. On one thread, the same level and options always give the
//! same nodes and the same solution, unless the time limit cuts the search short.

mod board;
mod bound;
mod budget;
mod dead_position;
mod deadlock;
mod hint;
mod moves;
mod optimize;
mod options;
mod outcome;
mod plan;
mod portfolio;
mod solve;
mod strategy;
mod table;

#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals;
#[cfg(test)]
mod testing;

pub use dead_position::{Deadlock, DeadlockDetector, DeadlockKind};
pub use hint::{Hint, hint};
pub use options::{
    Algorithm, CancelHandle, Metric, Options, ParseNameError, Progress, ProgressCallback,
};
pub use outcome::{Error, Limit, Outcome, Status};
pub use solve::{optimize, solve};
