//! The concurrent visited set of the breadth-first and depth-first searches.
//!
//! Whole keys are compared, so an exhausted search is a proof. States arrive in batches, sorted
//! here by shard: a thread takes each lock once a batch, and its cache misses overlap.

use std::hash::{BuildHasher, Hash, Hasher};

use dashmap::{DashMap, SharedValue};
use fxhash::FxBuildHasher;

use crate::board::{Dir, Sq};
use crate::outcome::Limit;
use crate::runtime::{Budget, Lease, Meter, cost, mix_set, prefetch};

/// Enough that threads seldom meet, and that one shard's growth is a small step in memory.
const SHARDS_PER_THREAD: usize = 16;

/// The shards are likely to be in the cache while each has fewer buckets than this.
const CACHED_BUCKETS: usize = 1 << 11;

/// A state's parent link: the move that led to it, which the search undoes to find the parent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Link(u16);

impl Link {
    /// The link of the first state.
    pub const ROOT: Link = Link(u16::MAX);

    /// The worker stepped in `dir` onto `worker`, pushing a box or not.
    #[inline]
    pub fn new(worker: Sq, dir: Dir, pushed: bool) -> Link {
        Link((worker.index() as u16) << 3 | u16::from(pushed) << 2 | dir as u16)
    }

    pub fn worker(self) -> Sq {
        Sq::new(usize::from(self.0 >> 3))
    }

    pub fn dir(self) -> Dir {
        Dir::from_index(usize::from(self.0))
    }

    pub fn pushed(self) -> bool {
        self.0 & 4 != 0
    }
}

/// States on their way into a [`Visited`] set.
#[derive(Default)]
pub(crate) struct Batch {
    /// The keys, end to end.
    pub keys: Vec<u64>,
    links: Vec<Link>,
    hashes: Vec<u64>,
    by_shard: Vec<u32>,
    shard_ends: Vec<u32>,
    fresh: Vec<bool>,
}

impl Batch {
    /// Adds a copy of `key` and returns it for editing.
    #[inline(always)]
    pub fn add(&mut self, key: &[u64], link: Link) -> &mut [u64] {
        let start = self.keys.len();
        // Most keys are a word or two, where a call to `memcpy` would cost more than the copy.
        match *key {
            [only] => self.keys.push(only),
            [low, high] => self.keys.extend([low, high]),
            _ => self.keys.extend_from_slice(key),
        }
        self.links.push(link);
        &mut self.keys[start..]
    }

    pub fn len(&self) -> usize {
        self.links.len()
    }

    pub fn clear(&mut self) {
        self.keys.clear();
        self.links.clear();
    }
}

/// A set of keys of one length, each with its parent link.
pub(crate) trait Visited: Send + Sync {
    /// Stores the batch, and leaves in its `keys` only the new ones, in their order.
    fn insert(&self, batch: &mut Batch, meter: &mut Meter) -> Result<(), Limit>;

    /// The link of a stored key.
    fn link(&self, key: &[u64]) -> Option<Link>;
}

/// An empty set for keys of `words` words, a length that [`KeyLayout`](super::KeyLayout) gives.
pub(crate) fn visited_set(words: usize, threads: usize, budget: &Budget) -> Box<dyn Visited> {
    let shards = (SHARDS_PER_THREAD * threads.clamp(1, 64)).next_power_of_two();
    macro_rules! by_length {
        ($($words:literal)*; $longest:literal) => {
            match words {
                $($words => Box::new(Sharded::<$words>::new(shards, budget)),)*
                _ => Box::new(Sharded::<$longest>::new(shards, budget)),
            }
        };
    }
    by_length!(1 2 3 4 6 9 16 32; 65)
}

/// Packed, so that an entry with its link wastes no padding.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(C, packed(2))]
struct Key<const K: usize>([u64; K]);

impl<const K: usize> Hash for Key<K> {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        // Fx alone mixes sparse words poorly into the low bits that pick a bucket.
        hasher.write_u64(mix_set(0, &{ self.0 }));
    }
}

struct Sharded<const K: usize> {
    map: DashMap<Key<K>, Link, FxBuildHasher>,
    lease: Lease,
}

impl<const K: usize> Sharded<K> {
    fn new(shards: usize, budget: &Budget) -> Self {
        let map = DashMap::with_hasher_and_shard_amount(FxBuildHasher::default(), shards);
        Self { map, lease: budget.lease() }
    }

    #[inline]
    fn hash(&self, key: Key<K>) -> u64 {
        self.map.hasher().hash_one(key)
    }

    /// A counting sort of the batch by shard.
    fn sort_by_shard(&self, batch: &mut Batch) {
        let shard_of = |hash: u64| self.map.determine_shard(hash as usize);
        batch.hashes.clear();
        batch.hashes.extend(batch.keys.as_chunks().0.iter().map(|&key| self.hash(Key(key))));
        batch.shard_ends.clear();
        batch.shard_ends.resize(self.map.shards().len(), 0);
        batch.hashes.iter().for_each(|&hash| batch.shard_ends[shard_of(hash)] += 1);
        let mut total = 0;
        for count in &mut batch.shard_ends {
            total += std::mem::replace(count, total);
        }
        batch.by_shard.resize(batch.hashes.len(), 0);
        for (index, &hash) in batch.hashes.iter().enumerate() {
            let end = &mut batch.shard_ends[shard_of(hash)];
            batch.by_shard[*end as usize] = index as u32;
            *end += 1;
        }
    }

    /// Stores the batch's keys for one shard. Returns false if that is busy and `wait` is not set.
    fn insert_shard(
        &self,
        shard: usize,
        wait: bool,
        batch: &mut Batch,
        meter: &mut Meter,
    ) -> Result<bool, Limit> {
        let start = shard.checked_sub(1).map_or(0, |before| batch.shard_ends[before]);
        let indices = &batch.by_shard[start as usize..batch.shard_ends[shard] as usize];
        if indices.is_empty() {
            return Ok(true);
        }
        let lock = &self.map.shards()[shard];
        let Some(mut table) = (if wait { Some(lock.write()) } else { lock.try_write() }) else {
            return Ok(false);
        };
        let rehash = |entry: &(Key<K>, SharedValue<Link>)| self.hash(entry.0);
        let keys = batch.keys.as_chunks().0;
        // The control bytes follow the entries, which run backward.
        let (end, mask) = (table.data_end().as_ptr(), table.buckets() - 1);
        for &index in indices.iter().filter(|_| mask >= CACHED_BUCKETS) {
            let bucket = batch.hashes[index as usize] as usize & mask;
            prefetch(end.cast::<u8>().wrapping_add(bucket));
            prefetch(end.wrapping_sub(bucket + 1));
        }
        for index in indices.iter().map(|&index| index as usize) {
            let (key, hash) = (Key(keys[index]), batch.hashes[index]);
            if table.get(hash, |entry| entry.0 == key).is_some() {
                continue;
            }
            if table.len() == table.capacity() {
                // A bucket is an entry and a control byte. Old and new table coexist for a while.
                let bucket = size_of::<(Key<K>, Link)>() + 1;
                let old = if table.is_empty() { 0 } else { table.buckets() };
                let new = (2 * old).max(16);
                self.lease.claim(new * bucket)?;
                let extra = new / 8 * 7 - table.len();
                table.try_reserve(extra, rehash).map_err(|_| Limit::Memory)?;
                self.lease.release(old * bucket);
                meter.work(cost::VISITED_BUCKET.each(old));
            }
            meter.node()?;
            table.insert(hash, (key, SharedValue::new(batch.links[index])), rehash);
            batch.fresh[index] = true;
        }
        Ok(true)
    }
}

impl<const K: usize> Visited for Sharded<K> {
    fn insert(&self, batch: &mut Batch, meter: &mut Meter) -> Result<(), Limit> {
        self.sort_by_shard(batch);
        batch.fresh.clear();
        batch.fresh.resize(batch.len(), false);
        // A busy shard is probably growing, so it is left until the others are done.
        let mut busy = Vec::new();
        for shard in 0..self.map.shards().len() {
            if !self.insert_shard(shard, false, batch, meter)? {
                busy.push(shard);
            }
        }
        for shard in busy {
            self.insert_shard(shard, true, batch, meter)?;
        }
        let keys = batch.keys.as_chunks_mut::<K>().0;
        let mut kept = 0;
        for (index, &fresh) in batch.fresh.iter().enumerate() {
            keys[kept] = keys[index];
            kept += usize::from(fresh);
        }
        batch.keys.truncate(kept * K);
        meter.work(cost::VISITED_KEY.times(K, batch.len()));
        Ok(())
    }

    fn link(&self, key: &[u64]) -> Option<Link> {
        self.map.get(&Key(key.try_into().ok()?)).map(|link| *link)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::store::keys::KEY_WORDS;

    #[test]
    fn only_new_keys_are_kept_and_the_first_link_stays() {
        for words in KEY_WORDS {
            let budget = Budget::unlimited();
            let set = visited_set(words, 1, &budget);
            let mut batch = Batch::default();
            for (worker, value) in [7, 3, 7, 9, 3].into_iter().enumerate() {
                batch.add(&vec![value; words], Link::new(Sq::new(worker), Dir::Up, true));
            }
            set.insert(&mut batch, &mut budget.meter()).unwrap();
            assert_eq!(batch.keys, [7, 3, 9].map(|value| vec![value; words]).concat());
            assert_eq!(set.link(&vec![3; words]).map(Link::worker), Some(Sq::new(1)));
            assert_eq!((set.link(&vec![4; words]), budget.nodes()), (None, 3));
        }
    }

    #[test]
    fn sparse_keys_spread_over_buckets_as_a_uniform_hash_would() {
        let budget = Budget::unlimited();
        let set = Sharded::<1>::new(2, &budget);
        // The 200,000 lowest words with five bits set.
        let keys = std::iter::successors(Some(0b11111u64), |&word| {
            let carried = word + (word & word.wrapping_neg());
            Some(carried | (word ^ carried) >> (word.trailing_zeros() + 2))
        });
        let buckets: HashSet<u64> =
            keys.take(200_000).map(|key| set.hash(Key([key])) % (1 << 18)).collect();
        assert!(buckets.len() > 139_000, "{} of an expected 139,900", buckets.len());
    }
}
