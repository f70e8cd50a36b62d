//! All of pushpeg under one name. The command, the Python package and the JavaScript package are
//! thin fronts on this crate, so they give what it gives.
//!
//! ```
//! use pushpeg::{Entry, Limits, Metric, Notation, Solve, Status};
//!
//! let entry = Entry::parse("#######\n#@ $ .#\n#######", Notation::Xsb)?;
//! let request = Solve { optimal: Some(Metric::Moves), ..Solve::default() };
//! let outcome = pushpeg::solve(&entry, &request, &Limits::default());
//! assert_eq!(outcome.status, Status::Solved);
//! assert_eq!(outcome.solution.unwrap().to_string(), "rRR");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! An [`Entry`] is a level with its title, notes and saved solutions. Every task starts from those
//! solutions, and holds what it proves against them.
//!
//! | To | Use |
//! |---|---|
//! | Solve, shorten, give a hint, analyse | [`solve`], [`optimize`], [`hint`], [`analyze`] |
//! | Do so a slice at a time | [`Task`] |
//! | See the board at a step | [`position`] |
//! | Help the player of a game | [`Guide`] |
//! | Say what is wanted; read the result | [`request`], [`report`] |
//! | Use, rank and prune a level's saved solutions | [`saved`] |
//! | Read files and folders; write them and lose nothing | [`input`], [`store`] |
//! | Read a level in a screenshot | [`vision`] |
//! | Work on many levels at once | [`batch`] |
//! | Make new levels | [`design::generate`] |
//! | Go a layer down | [`model`], [`search`], [`design`], [`play`] |
//! | Grade answers, draw pictures, solve the Tower of Hanoi | [`grade`], [`picture`], [`hanoi`] |
//!
//! `input`, `store`, `vision` and `batch` are behind the feature `files`, and the last row behind `extras`.
//! Both are on by default.

#[cfg(feature = "files")]
pub mod batch;
#[cfg(feature = "files")]
pub mod input;
pub mod report;
pub mod request;
pub mod saved;
#[cfg(feature = "files")]
pub mod store;
mod tasks;
mod text;

pub use report::{Analysis, Hint, Outcome, Status};
pub use request::{Analyze, Limits, Locate, Optimize, Request, Solve};
pub use sokoban_model::{Collection, Entry, Level, Measure, Moves, Notation, Position};
pub use sokoban_search::{Algorithm, CancelHandle, Limit, Metric};
#[cfg(feature = "files")]
pub use sokoban_vision as vision;
pub use tasks::{Guide, Retreat, Task, analyze, hint, optimize, position, position_after, solve};
pub use text::count;
#[cfg(feature = "extras")]
pub use {grade, hanoi, picture};
pub use {
    sokoban_design as design, sokoban_model as model, sokoban_play as play,
    sokoban_search as search,
};

/// Makes doctests of the Rust in the user guide.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/guide.md")]
struct UserGuide;
