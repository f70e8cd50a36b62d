//! Work on many levels at once.
//!
//! A [`Pool`] shares the threads and the memory among jobs, and runs any task on each level. A
//! [`Batch`] runs a search on one, and saves each result before it is reported.

mod feed;
mod pool;
mod saving;
mod shares;

pub use pool::{Job, Pool, STACK_BYTES, Tick};
pub use saving::{Batch, save_own};
