//! Breadth-first search, one frontier at a time.
//!
//! A frontier is finished before the next begins, so the first solution is a shortest one however
//! many threads share the work.

use std::sync::Mutex;
use std::vec::IntoIter;

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::{Blind, LARGE_SEARCH, LastMove};
use crate::outcome::Limit;
use crate::runtime::{Lease, Meter, lock};
use crate::store::Batch;

/// The words of keys in one block of a frontier: a unit of work whose children fit in the cache.
const BLOCK_WORDS: usize = 1024;

/// Children are stored once they fill this many words: a batch is not part of the budget.
const BATCH_WORDS: usize = 32 * BLOCK_WORDS;

/// Or after this much work, since the search cannot pause within a batch.
const BATCH_WORK: u64 = 500_000;

/// Smaller frontiers stay on one thread, where they finish before others would have woken.
const PARALLEL_BLOCKS: usize = 4;

/// Why a frontier was left unfinished.
enum Halt {
    Solved(LastMove),
    Stopped(Limit),
}

impl From<Limit> for Halt {
    fn from(limit: Limit) -> Self {
        Halt::Stopped(limit)
    }
}

/// Searches from `root`, which is already visited. `depth` is kept at the proved lower bound.
pub(super) async fn search(
    blind: &Blind<'_>,
    root: Vec<u64>,
    depth: &mut u32,
) -> Result<Option<LastMove>, Limit> {
    let Blind { budget, threads, .. } = *blind;
    let layer = Layer { blind, words: root.len(), lease: budget.lease() };
    let mut frontier = Vec::new();
    layer.append(&mut frontier, &root)?;
    let mut pool: Option<ThreadPool> = None;
    let (mut batches, mut meter) = (vec![Batch::default()], budget.meter());
    while !frontier.is_empty() {
        *depth += 1;
        blind.scoreboard.show_bound(*depth);
        tracing::trace!(depth, blocks = frontier.len(), "frontier");
        meter.checkpoint_now().await?;
        if budget.nodes() >= LARGE_SEARCH {
            blind.prepare_for_more(&mut meter).await?;
        }
        let parallel = threads > 1 && frontier.len() >= PARALLEL_BLOCKS;
        if parallel && pool.is_none() {
            // If the system refuses threads, one thread gives the same answer.
            pool = ThreadPoolBuilder::new().num_threads(threads).build().ok();
            batches.resize_with(threads, Batch::default);
        }
        let next = match pool.as_ref().filter(|_| parallel) {
            Some(pool) => layer.expand_in_parallel(frontier, pool, &mut batches, &mut meter).await,
            None => layer.expand_alone(frontier, &mut batches[0], &mut meter).await,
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
    blind: &'a Blind<'a>,
    words: usize,
    lease: Lease,
}

impl Layer<'_> {
    async fn expand_alone(
        &self,
        frontier: Frontier,
        batch: &mut Batch,
        meter: &mut Meter<'_>,
    ) -> Result<Frontier, Halt> {
        let mut next = Vec::new();
        for block in frontier {
            let mut keys = &block[..];
            while !keys.is_empty() {
                meter.checkpoint().await?;
                self.expand_some(&mut keys, batch, &mut next, meter)?;
            }
            self.lease.free(block);
        }
        Ok(next)
    }

    /// The threads of a pool cannot pause, so they take a block at a time until the work allowed is done.
    async fn expand_in_parallel(
        &self,
        frontier: Frontier,
        pool: &ThreadPool,
        batches: &mut [Batch],
        meter: &mut Meter<'_>,
    ) -> Result<Frontier, Halt> {
        let mut parts = Vec::from_iter(batches.iter_mut().map(|batch| (batch, Frontier::new())));
        let rest = Mutex::new(frontier.into_iter());
        while lock(&rest).len() > 0 {
            meter.checkpoint_now().await?;
            let expand = |(batch, next): &mut (&mut Batch, Frontier)| {
                // Once one thread has the answer, the others find nothing left to do.
                self.expand_blocks(&rest, batch, next)
                    .inspect_err(|_| *lock(&rest) = IntoIter::default())
            };
            pool.install(|| parts.par_iter_mut().with_max_len(1).try_for_each(expand))?;
        }
        Ok(parts.into_iter().flat_map(|(_, next)| next).collect())
    }

    fn expand_blocks(
        &self,
        rest: &Mutex<IntoIter<Vec<u64>>>,
        batch: &mut Batch,
        next: &mut Frontier,
    ) -> Result<(), Halt> {
        let budget = self.blind.budget;
        let mut meter = budget.meter();
        loop {
            let Some(block) = lock(rest).next() else { return Ok(()) };
            let mut keys = &block[..];
            while !keys.is_empty() {
                budget.check()?;
                self.expand_some(&mut keys, batch, next, &mut meter)?;
            }
            self.lease.free(block);
            meter.report();
            if budget.work_left() == 0 {
                return Ok(());
            }
        }
    }

    /// Takes a batch's worth off the front of `keys`, and adds their new children to `next`.
    fn expand_some(
        &self,
        keys: &mut &[u64],
        batch: &mut Batch,
        next: &mut Frontier,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        let Blind { space, visited, .. } = self.blind;
        self.blind.show(&keys[..self.words]);
        batch.clear();
        let end = meter.work_done() + BATCH_WORK;
        while batch.keys.len() < BATCH_WORDS
            && meter.work_done() < end
            && let Some(key) = keys.split_off(..self.words)
        {
            meter.work(space.cost());
            if let Some(link) = space.expand(key, batch) {
                return Err(Halt::Solved((key.to_vec(), link)));
            }
        }
        visited.insert(batch, meter)?;
        Ok(self.append(next, &batch.keys)?)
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
