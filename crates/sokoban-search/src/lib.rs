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
mod budget;
mod deadlock;
mod moves;
mod options;
mod outcome;
mod solve;
mod strategy;
mod table;

#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals;
#[cfg(test)]
mod testing;

pub use options::{
    Algorithm, CancelHandle, Metric, Options, ParseNameError, Progress, ProgressCallback,
};
pub use outcome::{Error, Limit, Outcome, Status};
pub use solve::solve;
