//! The moves waiting to be tried: a sorted list for each node, and the nodes filed in cells.

use super::Score;
use super::expansion::Expansion;
use crate::board::{Dir, Sq};
use crate::moves::MacroMove;
use crate::outcome::Limit;
use crate::runtime::Lease;
use crate::store::Cells;

const MAX_WEIGHT: u64 = u64::MAX >> Score::BITS;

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
    /// All ones if ties go to the newer move, and zero if to the older.
    flip: u32,
    order: Vec<(Score, u32)>,
}

impl OpenList {
    pub fn new(newest_first: bool) -> Self {
        let flip = if newest_first { u32::MAX } else { 0 };
        Self { stored: Vec::new(), cells: Cells::new(), flip, order: Vec::new() }
    }

    /// Files a node's advised moves at the first of `weights`, and its best `count` moves at the
    /// second. The expansion must have a move.
    pub fn add(
        &mut self,
        (cell, node): (u64, u32),
        expansion: &mut Expansion,
        weights: [u16; 2],
        count: usize,
        lease: &Lease,
    ) -> Result<(), Limit> {
        let Expansion { moves, scores, advised, is_partial, .. } = expansion;
        self.order.clear();
        self.order.extend(scores.iter().copied().zip(0..));
        let is_partial = *is_partial || count < moves.len();
        if count < moves.len() {
            self.order.select_nth_unstable(count);
            self.order.truncate(count);
        }
        self.order.sort_unstable();
        advised.sort_by_key(|choices| choices[0].map(|index| scores[index as usize]));

        let first = self.stored.len();
        lease.reserve(&mut self.stored, advised.as_flattened().len() + self.order.len())?;
        let stored = |index: u32, weight: u16, next| {
            let MacroMove { from, to, side, .. } = moves[index as usize];
            let key = u64::from(weight).min(MAX_WEIGHT) << Score::BITS | scores[index as usize].0;
            Stored { key, from, to, side, next }
        };
        for choices in advised {
            let mut choices = choices.iter().flatten().peekable();
            while let Some(&index) = choices.next() {
                let next = if choices.peek().is_some() { Next::StandIn } else { Next::Move };
                self.stored.push(stored(index, weights[0], next));
            }
        }
        self.stored
            .extend(self.order.iter().map(|&(_, index)| stored(index, weights[1], Next::Move)));
        if let Some(last) = self.stored.last_mut() {
            last.next = if is_partial { Next::Unstored } else { Next::End };
        }
        self.enqueue(cell, node, first, lease)
    }

    #[inline]
    pub fn next(&mut self, lease: &Lease) -> Option<NextMove> {
        let (cell, (_, index, node)) = self.cells.pop(lease)?;
        let index = (index ^ self.flip) as usize;
        let Stored { key, from, to, side, .. } = self.stored[index];
        Some(NextMove { cell, node, from, to, side, weight: (key >> Score::BITS) as u16, index })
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

    fn enqueue(&mut self, cell: u64, node: u32, index: usize, lease: &Lease) -> Result<(), Limit> {
        let place = u32::try_from(index).map_err(|_| Limit::Memory)? ^ self.flip;
        self.cells.push(cell, (self.stored[index].key, place, node), lease)
    }
}
