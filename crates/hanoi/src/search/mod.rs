//! Breadth-first search, for the puzzles that no formula covers.
//!
//! A state is one bit. The smallest discs choose the bit within a word, the next ones the word
//! within a block that fits the cache, and the largest ones the block. So one operation moves a disc
//! in up to 64 states, and nearly every move stays inside its block: a large disc can move only
//! when all the smaller ones are off both its pegs.

mod flood;
mod layer;
mod layout;
mod prefix;
mod tables;
mod two_way;

use std::fmt;
use std::ops::ControlFlow;
use std::sync::Arc;

use self::flood::Flood;
use self::layout::Layout;
use self::prefix::Symmetry;
use self::tables::{Course, Tables};
pub(crate) use self::two_way::TwoWay;
use crate::{Error, Puzzle, Variant};

/// What a search may use, and whom it tells of its progress. Start from the default.
///
/// A large search runs on rayon's current thread pool. Its result does not depend on the threads.
#[derive(Clone)]
#[non_exhaustive]
pub struct SearchOptions {
    /// The most bytes to use: 256 MiB by default. A puzzle that may need more is refused at once,
    /// with [`Error::TooLarge`].
    pub memory_limit: usize,
    on_progress: Option<Arc<dyn Fn(Progress) -> ControlFlow<()> + Send + Sync>>,
}

/// How far a search has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// How many moves deep it is, counting both ends of a two-way search.
    pub depth: u64,
    /// How many states it has reached.
    pub states: u64,
    /// How many states there are. A two-way search seldom needs them all.
    pub total: u64,
}

/// The result of [`Puzzle::explore`]. With the `serde` feature, it is the record of `hanoi explore --json`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Exploration {
    /// The most moves that any state is from the start.
    pub radius: u64,
    /// How many states there are.
    pub states: u64,
    /// How many states lie at each distance, from 0 to the radius.
    pub layers: Vec<u64>,
}

impl Default for SearchOptions {
    fn default() -> Self {
        Self { memory_limit: 256 << 20, on_progress: None }
    }
}

impl SearchOptions {
    /// Allows only searches that feel immediate: up to 11 discs on four pegs.
    pub fn quick() -> Self {
        Self::default().with_memory_limit(4 << 20)
    }

    /// Sets [`memory_limit`](Self::memory_limit).
    pub fn with_memory_limit(mut self, bytes: usize) -> Self {
        self.memory_limit = bytes;
        self
    }

    /// Has `callback` called after each layer. If it breaks, the search ends in [`Error::Cancelled`].
    pub fn with_progress(
        mut self,
        callback: impl Fn(Progress) -> ControlFlow<()> + Send + Sync + 'static,
    ) -> Self {
        self.on_progress = Some(Arc::new(callback));
        self
    }

    fn admit(&self, needed: u64) -> Result<(), Error> {
        let limit = self.memory_limit as u64;
        if needed > limit || needed == u64::MAX {
            return Err(Error::TooLarge { needed, limit });
        }
        Ok(())
    }

    fn report(&self, progress: Progress) -> Result<(), Error> {
        match self.on_progress.as_ref().is_some_and(|callback| callback(progress).is_break()) {
            true => Err(Error::Cancelled),
            false => Ok(()),
        }
    }
}

impl fmt::Debug for SearchOptions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SearchOptions")
            .field("memory_limit", &self.memory_limit)
            .finish_non_exhaustive()
    }
}

impl Puzzle {
    /// Visits every state from the start, and counts those at each distance. The goal plays no part.
    ///
    /// ```
    /// use hanoi::{Puzzle, Rules, SearchOptions, Variant};
    ///
    /// let puzzle = Puzzle::tower(Rules::new(4, Variant::Classic)?, 2)?;
    /// assert_eq!(puzzle.explore(&SearchOptions::default())?.layers, [1, 3, 6, 6]);
    /// # Ok::<(), hanoi::Error>(())
    /// ```
    pub fn explore(&self, options: &SearchOptions) -> Result<Exploration, Error> {
        let layout = Layout::new(self.rules, self.discs());
        let symmetry = Symmetry::fixing(self.rules, &[self.start.pegs()]);
        options.admit(layout.most_bytes(symmetry).saturating_add(self.layer_list_bytes()))?;

        let tables = Tables::new(layout, Course::Forward);
        let mut flood = Flood::new(&tables, symmetry, self.start.pegs());
        let mut layers = vec![1];
        loop {
            let (depth, states) = (flood.depth, flood.states);
            if states == layout.states() {
                return Ok(Exploration { radius: depth, states, layers });
            }
            options.admit(flood.bytes())?;
            options.report(Progress { depth, states, total: layout.states() })?;
            layers.push(flood.advance());
        }
    }

    /// The room for a count of each layer, in a vector that doubles. Only three pegs have so many
    /// layers that it matters.
    fn layer_list_bytes(&self) -> u64 {
        let growth: u64 = match (self.rules.pegs().len(), self.rules.variant()) {
            (3, Variant::Classic) => 2,
            (3, _) => 3,
            _ => return 0,
        };
        growth.saturating_pow(self.discs() as u32).saturating_mul(2 * size_of::<u64>() as u64)
    }
}
