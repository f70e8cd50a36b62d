//! Breadth-first search from one state, a layer at a time.
//!
//! Each block makes its own part of the next layer, and only reads what its neighbours had in the
//! last. So blocks run side by side, and nothing depends on their order.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use rayon::prelude::*;

use super::layer::{Entry, Front, Scratch};
use super::layout::{Address, Layout};
use super::prefix::{Prefix, Renaming, Symmetry};
use super::tables::Tables;
use crate::Peg;

/// A layer of fewer words is not worth waking another thread for.
const PARALLEL_WORDS: usize = 2048;

thread_local! {
    static SCRATCH: RefCell<Box<Scratch>> = RefCell::new(Scratch::new());
}

pub(super) struct Flood<'t> {
    tables: &'t Tables,
    symmetry: Symmetry,
    /// The states seen, in the blocks reached. No two threads ever want the same lock.
    seen: BTreeMap<Prefix, Mutex<Vec<u64>>>,
    /// The last layer, in the order of its blocks.
    layer: Vec<Front>,
    /// The blocks that the next layer may reach, in order.
    due: Vec<Prefix>,
    /// The distance of the last layer.
    pub depth: u64,
    /// How many states have been reached, those that others stand for included.
    pub states: u64,
}

/// What one block adds to a layer.
struct Share {
    front: Front,
    states: u64,
    /// The blocks that one more move leads to.
    exits: Vec<Prefix>,
}

impl<'t> Flood<'t> {
    /// `start` has no disc on a spare peg of `symmetry`.
    pub fn new(tables: &'t Tables, symmetry: Symmetry, start: &[Peg]) -> Self {
        let Address { prefix, word, bit } = tables.layout.address(start);
        let seen = BTreeMap::from([(prefix, Mutex::default())]);
        let (layer, due) = (Vec::new(), Vec::new());
        let mut flood = Self { tables, symmetry, seen, layer, due, depth: 0, states: 0 };
        let share = flood.gather(prefix, |scratch| scratch.reach(word, 1 << bit));
        flood.accept(vec![share]);
        flood
    }

    /// Makes the next layer, and returns how many states it has.
    pub fn advance(&mut self) -> u64 {
        for &prefix in &self.due {
            self.seen.entry(prefix).or_default();
        }
        let share = |&prefix: &Prefix| self.gather(prefix, |scratch| self.reach(prefix, scratch));
        let shares = match self.layer_words() < PARALLEL_WORDS {
            true => self.due.iter().map(share).collect(),
            // Blocks differ a hundredfold in their work, so any one may be stolen.
            false => self.due.par_iter().with_max_len(1).map(share).collect(),
        };
        self.depth += 1;
        self.accept(shares)
    }

    /// A state of the last layer that `other` has seen.
    pub fn meeting(&self, other: &Flood) -> Option<Vec<Peg>> {
        self.layer.iter().find_map(|front| {
            let seen = other.block(front.prefix)?;
            front.entries.iter().find_map(|&Entry { word, bits }| {
                let word = usize::from(word);
                let bit = each_bit(bits & seen[word]).next()?;
                Some(self.tables.layout.state(Address { prefix: front.prefix, word, bit }))
            })
        })
    }

    /// The memory in use, with room for a next layer like the last.
    pub fn bytes(&self) -> u64 {
        let blocks = self.seen.len() * self.tables.layout.words() * size_of::<u64>();
        (blocks + 2 * self.layer_words() * size_of::<Entry>()) as u64
    }

    fn layer_words(&self) -> usize {
        self.layer.iter().map(|front| front.entries.len()).sum()
    }

    fn block(&self, prefix: Prefix) -> Option<MutexGuard<'_, Vec<u64>>> {
        let mut block = self.seen.get(&prefix)?.lock().unwrap_or_else(PoisonError::into_inner);
        block.resize(self.tables.layout.words(), 0);
        Some(block)
    }

    fn front(&self, prefix: Prefix) -> Option<&Front> {
        Some(&self.layer[self.layer.binary_search_by_key(&prefix, |front| front.prefix).ok()?])
    }

    fn accept(&mut self, shares: Vec<Share>) -> u64 {
        let states = shares.iter().map(|share| share.states).sum();
        self.states += states;
        self.layer.clear();
        self.due.clear();
        for Share { front, exits, .. } in shares.into_iter().filter(|share| share.states > 0) {
            self.due.push(front.prefix);
            self.due.extend(exits);
            self.layer.push(front);
        }
        self.due.sort_unstable();
        self.due.dedup();
        states
    }

    /// Finds the states of a block that are one move from the last layer.
    fn reach(&self, prefix: Prefix, scratch: &mut Scratch) {
        let &Tables { layout, course, .. } = self.tables;
        if let Some(front) = self.front(prefix) {
            scratch.expand(self.tables, front);
        }
        let pegs = prefix.pegs(layout.prefix_discs);
        course.reversed().for_each_move(layout.rules, pegs, |disc, here, there| {
            let (source, renaming) =
                self.symmetry.canonical(prefix.with(disc, there), layout.prefix_discs);
            let Some(front) = self.front(source) else { return };
            let entries = front.clear_of(self.tables, renaming.of(there), renaming.of(here));
            if renaming == Renaming::IDENTITY {
                entries.for_each(|Entry { word, bits }| scratch.reach(word.into(), bits));
            } else {
                reach_renamed(layout, entries, renaming.inverse(), scratch);
            }
        });
    }

    /// The block's share of a layer: whatever `fill` reaches that is new.
    fn gather(&self, prefix: Prefix, fill: impl FnOnce(&mut Scratch)) -> Share {
        let &Tables { layout, course, .. } = self.tables;
        let mut seen = self.block(prefix).expect("a block is entered before it is searched");
        let (front, states) = SCRATCH.with_borrow_mut(|scratch| {
            fill(scratch);
            scratch.take_new(self.tables, prefix, &mut seen)
        });
        let (discs, mut exits) = (layout.prefix_discs, Vec::new());
        course.for_each_move(layout.rules, prefix.pegs(discs), |disc, from, to| {
            if front.clear_of(self.tables, from, to).next().is_some() {
                exits.push(self.symmetry.canonical(prefix.with(disc, to), discs).0);
            }
        });
        Share { front, states: states * self.symmetry.weight(prefix, discs), exits }
    }
}

/// Adds states to a block from one that calls the spare pegs by other names.
fn reach_renamed(
    layout: Layout,
    entries: impl Iterator<Item = Entry>,
    renaming: Renaming,
    scratch: &mut Scratch,
) {
    let rename =
        |number, discs| layout.number(layout.digits(number, discs).map(|peg| renaming.of(peg)));
    for Entry { word, bits } in entries {
        let bits = each_bit(bits).map(|bit| 1u64 << rename(bit, layout.bit_discs)).sum();
        scratch.reach(rename(word.into(), layout.word_discs), bits);
    }
}

fn each_bit(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (bits != 0).then_some(bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(bit)
    })
}
