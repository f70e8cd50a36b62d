//! Visited sets, node stores and queues. All of them grow through the budget.

mod packing;
mod visited;

pub(crate) use packing::Packing;
pub(crate) use visited::{Batch, Link, Visited, visited_set};
