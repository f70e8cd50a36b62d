//! Visited sets, node stores and queues. All of them grow through the budget.

mod cells;
mod keys;
mod states;
mod visited;

pub(crate) use cells::Cells;
pub(crate) use keys::KeyLayout;
pub(crate) use states::StateSet;
pub(crate) use visited::{Batch, Link, Visited, visited_set};
