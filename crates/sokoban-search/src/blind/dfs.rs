//! Depth-first search on an explicit stack.

use super::{Blind, LARGE_SEARCH, LastMove};
use crate::outcome::Limit;
use crate::store::Batch;

/// One position in this many is offered to the scoreboard.
const SHOW_PERIOD: u64 = 256;

/// Searches from `root`, which is already visited.
pub(super) async fn search(blind: &Blind<'_>, root: Vec<u64>) -> Result<Option<LastMove>, Limit> {
    let Blind { space, visited, budget, .. } = blind;
    let (lease, mut meter) = (budget.lease(), budget.meter());
    let words = root.len();
    let (mut stack, mut stored, mut is_prepared) = (Vec::new(), 0, false);
    let mut batch = Batch::default();
    batch.keys = root;
    for expanded in 1u64.. {
        lease.reserve(&mut stack, batch.keys.len())?;
        stack.extend_from_slice(&batch.keys);
        stored += batch.keys.len();
        let Some(top) = stack.len().checked_sub(words) else { break };
        batch.clear();
        if let Some(link) = space.expand(&stack[top..], &mut batch) {
            return Ok(Some((stack[top..].to_vec(), link)));
        }
        if expanded.is_multiple_of(SHOW_PERIOD) {
            blind.show(&stack[top..]);
        }
        stack.truncate(top);
        if !is_prepared && stored >= LARGE_SEARCH as usize * words {
            is_prepared = true;
            blind.prepare_for_more(&mut meter).await?;
        }
        meter.work(space.cost());
        visited.insert(&mut batch, &mut meter)?;
        meter.checkpoint().await?;
    }
    Ok(None)
}
