//! Visited sets, node stores and queues. All of them grow through the budget.

mod arena;
mod buckets;
mod cells;
mod keys;
mod visited;

pub(crate) use arena::{Arena, Key, StateSet};
pub(crate) use buckets::Buckets;
pub(crate) use cells::Cells;
pub(crate) use keys::KeyLayout;
pub(crate) use visited::{Batch, Link, Visited, visited_set};
