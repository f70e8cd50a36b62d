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
//! | Improve a solution by any of the six measures | [`Search::replanning`] |
//! | Solve a part of a level | [`Search::of_part`] |
//! | Help a player | [`LevelTables`], [`DeadlockDetector`], [`hint()`] |
//! | Know every solvable state of a small level | [`DistanceTable`] |
//! | Say why a level is unsolvable | [`explain()`] |
//!
//! Every solution is replayed by [`sokoban_model`] before it is returned. [`Status::Unsolvable`]
//! and [`Outcome::optimal`] are proofs. On one thread, the same level and options always give the
//! same nodes and the same solution, unless the time limit cuts the search short.

// Each module uses only those above it. docs/architecture.md has the map.

// What a caller asks for, and gets.
mod grant;
mod options;
mod outcome;

// Tools.
mod runtime;

mod board;

mod moves;
mod store;

mod deadlock;

mod bound;

mod policy;

mod context;

// Searches.
mod analysis;
mod blind;
mod solve;

mod shorten;

mod prove;

mod engine;

mod part;

// The public calls.
mod claim;
mod hint_memory;

mod search;

mod blocking;

mod hint;

mod level_tables;

mod deadlock_detector;

#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals;
#[cfg(test)]
mod soundness;
#[cfg(test)]
mod testing;
#[cfg(feature = "training")]
#[doc(hidden)]
pub mod training;

pub use analysis::{
    Cause, DistanceTable, Explanation, Farthest, StateGroup, explain, farthest_layout,
};
pub use blocking::{optimize, solve, solve_from};
pub use deadlock::{Deadlock, DeadlockKind};
pub use deadlock_detector::DeadlockDetector;
pub use grant::Grant;
pub use hint::{Hint, hint};
pub use hint_memory::HintMemory;
pub use level_tables::LevelTables;
pub use options::{
    Algorithm, CancelHandle, Metric, Options, ParseNameError, Progress, ProgressCallback,
};
pub use outcome::{Error, Limit, Outcome, Status};
pub use part::Part;
pub use search::Search;
