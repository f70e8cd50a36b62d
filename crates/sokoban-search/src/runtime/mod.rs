//! What every search runs on: limits, counted work, pausing, threads, fair shares and restarts.
//!
//! One [`Budget`] covers a search. Each thread counts its nodes and work on a [`Meter`], and each
//! table takes its memory through a [`Lease`]. Only [`Stopwatch`] reads a clock.

mod budget;
pub(crate) mod cost;
mod fair_share;
mod lazy;
mod lease;
mod memory;
mod random;
mod restart;
mod stopwatch;
mod task;
mod threads;
mod vector;

pub(crate) use budget::{Budget, Meter};
pub(crate) use fair_share::FairShare;
pub(crate) use lazy::Lazy;
pub(crate) use lease::Lease;
pub(crate) use memory::Memory;
pub(crate) use random::{Rng, mix_set, mix_words};
pub(crate) use restart::{Restart, restart_length};
pub(crate) use stopwatch::{PROGRESS_INTERVAL, Stopwatch};
#[cfg(any(test, feature = "internals"))]
pub(crate) use task::complete;
pub(crate) use task::{Boxed, Coroutine, Task, pause, resume};
pub(crate) use threads::{lock, side_by_side};
#[cfg(feature = "internals")]
pub use vector::set_portable;
pub use vector::vectorized;
pub(crate) use vector::{prefetch, vector_level, vectorized_for};
