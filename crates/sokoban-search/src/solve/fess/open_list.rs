//! The moves waiting to be tried: a sorted list for each node, and the nodes filed in cells.

use super::{Listing, Score};
use crate::board::{Dir, Sq};
use crate::moves::MacroMove;
use crate::outcome::Limit;
use crate::policy::SCALE;
use crate::runtime::Lease;
use crate::store::Cells;

/// The unadvised moves stored with a node. Most nodes never need more; the rest generate theirs
/// again. A position may have hundreds, which would otherwise be most of the memory.
const STORED_MOVES: usize = 8;

/// The bits that a word has to spare beside a score.
const INDEX_BITS: u32 = u64::BITS - Score::BITS;

/// A move weighs one for each eighth by which its logit falls short of the best, and this much more
/// for falling short at all, so that a search follows the policy's first choices a long way.
const LOGIT_PER_WEIGHT: u32 = SCALE as u32 / 8;
const STRAYING_WEIGHT: u32 = 10;

/// Where moves are weighed, the weight takes these bits from the low end of a score.
const WEIGHT_BITS: u32 = 10;

/// What follows a move in its node's list.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Next {
    Move,
    /// A move to try only if this one leads nowhere.
    StandIn,
    /// The moves that were not stored.
    Unstored,
    End,
}

#[derive(Clone, Copy)]
#[repr(C, packed(2))]
struct Stored {
    /// The weight of the path, then the score.
    key: u64,
    from: Sq,
    to: Sq,
    side: Dir,
    next: Next,
}

/// A move whose turn has come.
pub(super) struct NextMove {
    pub cell: u64,
    pub node: u32,
    pub from: Sq,
    pub to: Sq,
    pub side: Dir,
    pub weight: u16,
    index: usize,
}

pub(super) struct OpenList {
    stored: Vec<Stored>,
    /// For each waiting node: the key of its next move, that move's index or its complement, and
    /// the node.
    cells: Cells<(u64, u32, u32)>,
    /// Whether moves have weights. Ties then go to the older move, and otherwise to the newer.
    is_weighed: bool,
    /// Each move's weight and score.
    ranks: Vec<Score>,
    order: Vec<(Score, u32)>,
}

impl OpenList {
    pub fn new(is_weighed: bool) -> Self {
        let (ranks, order) = (Vec::new(), Vec::new());
        Self { stored: Vec::new(), cells: Cells::new(), is_weighed, ranks, order }
    }

    /// Files a node's advised moves at `weight`, and its best few moves, or all if it `stores_all`, with
    /// their own weights added. The listing must have a move.
    pub fn add(
        &mut self,
        (cell, node): (u64, u32),
        listing: &mut Listing,
        weight: u16,
        stores_all: bool,
        lease: &Lease,
    ) -> Result<(), Limit> {
        let Listing { moves, scores, advised, logits, is_partial, .. } = listing;
        let best = logits.iter().copied().max().unwrap_or(0);
        self.ranks.clear();
        self.ranks.extend(logits.iter().zip(&*scores).map(|(logit, &score)| {
            let gap = logit.abs_diff(best);
            let weight = gap / LOGIT_PER_WEIGHT + STRAYING_WEIGHT * u32::from(gap > 0);
            Score(weighed(weight.min((1 << WEIGHT_BITS) - 1) as u16, score))
        }));
        let ranks = if self.is_weighed { &self.ranks } else { &*scores };
        self.order.clear();
        let is_partial = *is_partial || !stores_all && STORED_MOVES < moves.len();
        if stores_all || scores.len() > 1 << INDEX_BITS {
            self.order.extend(ranks.iter().copied().zip(0..));
            if !stores_all {
                self.order.select_nth_unstable(STORED_MOVES);
                self.order.truncate(STORED_MOVES);
            }
            self.order.sort_unstable();
        } else {
            self.order.extend(best_few(ranks));
        }
        advised.sort_by_key(|choices| choices[0].map(|index| scores[index as usize]));

        let first = self.stored.len();
        lease.reserve(&mut self.stored, advised.as_flattened().len() + self.order.len())?;
        let stored = |index: u32, key: u64, next| {
            let MacroMove { from, to, side, .. } = moves[index as usize];
            Stored { key, from, to, side, next }
        };
        for choices in advised {
            let mut choices = choices.iter().flatten().peekable();
            while let Some(&index) = choices.next() {
                let next = if choices.peek().is_some() { Next::StandIn } else { Next::Move };
                self.stored.push(stored(index, weighed(weight, scores[index as usize]), next));
            }
        }
        let key = |rank: Score| rank.0 + weighed(weight, Score(0));
        self.stored
            .extend(self.order.iter().map(|&(rank, index)| stored(index, key(rank), Next::Move)));
        if let Some(last) = self.stored.last_mut() {
            last.next = if is_partial { Next::Unstored } else { Next::End };
        }
        self.enqueue(cell, node, first, lease)
    }

    #[inline]
    pub fn next(&mut self, lease: &Lease) -> Option<NextMove> {
        let (cell, (_, index, node)) = self.cells.pop(lease)?;
        let index = (index ^ self.flip()) as usize;
        let Stored { key, from, to, side, .. } = self.stored[index];
        let weight = if self.is_weighed { key >> (Score::BITS - WEIGHT_BITS) } else { 0 };
        let weight = u16::try_from(weight).unwrap_or(u16::MAX);
        Some(NextMove { cell, node, from, to, side, weight, index })
    }

    /// Queues the node's move after `turn`. Returns true if there is none, but more were not stored.
    #[inline]
    pub fn advance(
        &mut self,
        turn: &NextMove,
        led_nowhere: bool,
        lease: &Lease,
    ) -> Result<bool, Limit> {
        let mut index = turn.index;
        while self.stored[index].next == Next::StandIn && !led_nowhere {
            index += 1;
        }
        match self.stored[index].next {
            Next::Move | Next::StandIn => {
                self.enqueue(turn.cell, turn.node, index + 1, lease).map(|()| false)
            }
            last => Ok(last == Next::Unstored),
        }
    }

    fn flip(&self) -> u32 {
        if self.is_weighed { 0 } else { u32::MAX }
    }

    fn enqueue(&mut self, cell: u64, node: u32, index: usize, lease: &Lease) -> Result<(), Limit> {
        let place = u32::try_from(index).map_err(|_| Limit::Memory)? ^ self.flip();
        self.cells.push(cell, (self.stored[index].key, place, node), lease)
    }
}

/// A key that sorts by `weight`, then by `score`.
#[inline]
fn weighed(weight: u16, score: Score) -> u64 {
    (u64::from(weight) << (Score::BITS - WEIGHT_BITS)) | (score.0 >> WEIGHT_BITS)
}

/// The [`STORED_MOVES`] least of `scores`, in order, each with its index, which must fit in
/// [`INDEX_BITS`]. A chain of minima has no branch to mispredict, as a sort would.
fn best_few(scores: &[Score]) -> impl Iterator<Item = (Score, u32)> {
    let mut best = [u64::MAX; STORED_MOVES];
    for (index, score) in (0..).zip(scores) {
        let mut key = score.0 << INDEX_BITS | index;
        if index < 4 * STORED_MOVES as u64 || key < best[STORED_MOVES - 1] {
            for slot in &mut best {
                (*slot, key) = (key.min(*slot), key.max(*slot));
            }
        }
    }
    let unpack = |key: u64| (Score(key >> INDEX_BITS), key as u32 % (1 << INDEX_BITS));
    best.into_iter().take(scores.len()).map(unpack)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::runtime::mix_words;

    #[test]
    fn the_best_few_are_the_start_of_a_sort() {
        for len in [1, 7, 8, 9, 50, 1024] {
            let score = |index| Score(Score::WORST.0 - mix_words(len, &[index]) % 40);
            let scores = Vec::from_iter((0..len).map(score));
            let mut sorted = Vec::from_iter(scores.iter().copied().zip(0..));
            sorted.sort_unstable();
            sorted.truncate(STORED_MOVES);
            assert_eq!(Vec::from_iter(best_few(&scores)), sorted);
        }
    }
}
