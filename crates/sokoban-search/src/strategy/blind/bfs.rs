//! Breadth-first search, one frontier at a time.
//!
//! A frontier is finished before the next begins, so the first solution is a shortest one however
//! many threads share the work.

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::{LARGE_SEARCH, LastMove, Space};
use crate::budget::{Budget, Lease};
use crate::outcome::Limit;
use crate::table::{Batch, Visited};

/// The words of keys in one block of a frontier: a unit of work whose children fit in the cache.
const BLOCK_WORDS: usize = 2048;

/// Children are stored once they fill this many words: a batch is not part of the budget.
const BATCH_WORDS: usize = 16 * BLOCK_WORDS;

/// Smaller frontiers stay on one thread, where they finish before others would have woken.
const PARALLEL_BLOCKS: usize = 4;

/// Why a frontier was left unfinished.
enum Halt {
    Solved(LastMove),
    Stopped(Limit),
}

/// Searches from `root`, which is already in `visited`. `depth` is kept at the proved lower bound.
pub(super) fn search(
    space: &dyn Space,
    visited: &dyn Visited,
    root: Vec<u64>,
    threads: usize,
    budget: &Budget,
    depth: &mut u32,
) -> Result<Option<LastMove>, Limit> {
    let layer = Layer { space, visited, words: root.len(), budget, lease: budget.lease() };
    let mut frontier = Vec::new();
    layer.append(&mut frontier, &root)?;
    let mut pool: Option<ThreadPool> = None;
    let mut batch = Batch::default();
    while !frontier.is_empty() {
        *depth += 1;
        tracing::trace!(depth, blocks = frontier.len(), "frontier");
        budget.check()?;
        if budget.nodes() >= LARGE_SEARCH {
            space.prepare_for_more(&mut budget.meter())?;
        }
        let parallel = threads > 1 && frontier.len() >= PARALLEL_BLOCKS;
        if parallel && pool.is_none() {
            // If the system refuses threads, one thread gives the same answer.
            pool = ThreadPoolBuilder::new().num_threads(threads).build().ok();
        }
        let next = match pool.as_ref().filter(|_| parallel) {
            Some(pool) => pool.install(|| layer.expand_in_parallel(frontier)),
            None => (frontier.into_iter())
                .try_fold(Vec::new(), |next, block| layer.expand(block, &mut batch, next)),
        };
        frontier = match next {
            Ok(next) => next,
            Err(Halt::Solved(last)) => return Ok(Some(last)),
            Err(Halt::Stopped(limit)) => return Err(limit),
        };
    }
    Ok(None)
}

/// Keys in blocks, each freed as soon as it is expanded.
type Frontier = Vec<Vec<u64>>;

struct Layer<'a> {
    space: &'a dyn Space,
    visited: &'a dyn Visited,
    words: usize,
    budget: &'a Budget,
    lease: Lease<'a>,
}

impl Layer<'_> {
    fn expand_in_parallel(&self, frontier: Frontier) -> Result<Frontier, Halt> {
        frontier
            .into_par_iter()
            // Rayon cannot split a run of blocks once a thread has begun it.
            .with_max_len(8)
            .try_fold(<(Batch, Frontier)>::default, |(mut batch, next), block| {
                self.expand(block, &mut batch, next).map(|next| (batch, next))
            })
            .map(|part| part.map(|(_, next)| next))
            .try_reduce(Vec::new, |mut next, more| {
                next.extend(more);
                Ok(next)
            })
    }

    /// Adds the new children of a block to `next`.
    fn expand(
        &self,
        block: Vec<u64>,
        batch: &mut Batch,
        mut next: Frontier,
    ) -> Result<Frontier, Halt> {
        let mut meter = self.budget.meter();
        self.budget.check().map_err(Halt::Stopped)?;
        let mut keys = block.chunks_exact(self.words).peekable();
        while keys.peek().is_some() {
            batch.clear();
            while let Some(key) = keys.next_if(|_| batch.keys.len() < BATCH_WORDS) {
                if let Some(link) = self.space.expand(key, batch) {
                    return Err(Halt::Solved((key.to_vec(), link)));
                }
            }
            self.visited.insert(batch, &mut meter).map_err(Halt::Stopped)?;
            self.append(&mut next, &batch.keys).map_err(Halt::Stopped)?;
        }
        self.lease.free(block);
        Ok(next)
    }

    fn append(&self, frontier: &mut Frontier, mut keys: &[u64]) -> Result<(), Limit> {
        let full = BLOCK_WORDS / self.words * self.words;
        while !keys.is_empty() {
            let mut block = frontier.pop_if(|last| last.len() < full).unwrap_or_default();
            let (now, later) = keys.split_at(keys.len().min(full - block.len()));
            // A small search gets a block that just fits; a block that grows gets its full size.
            let room = if block.is_empty() && frontier.is_empty() {
                now.len()
            } else {
                full - block.len()
            };
            self.lease.reserve_exact(&mut block, room)?;
            block.extend_from_slice(now);
            frontier.push(block);
            keys = later;
        }
        Ok(())
    }
}
