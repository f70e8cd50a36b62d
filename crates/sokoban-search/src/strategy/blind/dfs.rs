//! Depth-first search on an explicit stack.

use super::{LARGE_SEARCH, LastMove, Space};
use crate::budget::Budget;
use crate::outcome::Limit;
use crate::table::{Batch, Visited};

/// Searches from `root`, which is already in `visited`.
pub(super) fn search(
    space: &dyn Space,
    visited: &dyn Visited,
    root: Vec<u64>,
    budget: &Budget,
) -> Result<Option<LastMove>, Limit> {
    let (lease, mut meter) = (budget.lease(), budget.meter());
    let words = root.len();
    let mut stack = Vec::new();
    let mut batch = Batch::default();
    batch.keys = root;
    loop {
        lease.reserve(&mut stack, batch.keys.len())?;
        stack.extend_from_slice(&batch.keys);
        let Some(top) = stack.len().checked_sub(words) else { return Ok(None) };
        batch.clear();
        if let Some(link) = space.expand(&stack[top..], &mut batch) {
            return Ok(Some((stack[top..].to_vec(), link)));
        }
        stack.truncate(top);
        if budget.nodes() >= LARGE_SEARCH {
            space.prepare_for_more(&mut meter)?;
        }
        meter.work(space.cost())?;
        visited.insert(&mut batch, &mut meter)?;
    }
}
