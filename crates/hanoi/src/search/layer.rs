//! The states at one distance, block by block, and the scratch space in which they are gathered.

use super::layout::BLOCK_WORDS;
use super::prefix::Prefix;
use super::tables::{Tables, pair};
use crate::Peg;

/// Some states of one word. It is packed because these make up half of a search's memory.
#[derive(Clone, Copy)]
#[repr(C, packed(2))]
pub(super) struct Entry {
    pub bits: u64,
    pub word: u16,
}

/// One block's part of a layer.
pub(super) struct Front {
    pub prefix: Prefix,
    /// The border words come first.
    pub entries: Vec<Entry>,
    border: usize,
}

impl Front {
    /// The states in which no disc of the block is on either peg, so that a larger disc may move.
    pub fn clear_of(&self, tables: &Tables, from: Peg, to: Peg) -> impl Iterator<Item = Entry> {
        let clear_bits = tables.clear_bits[usize::from(pair(from, to))];
        self.entries[..self.border].iter().filter_map(move |&Entry { word, bits }| {
            let (pegs, bits) = (tables.clear_pegs[usize::from(word)], bits & clear_bits);
            (pegs.contains(from) & pegs.contains(to) & (bits != 0)).then_some(Entry { word, bits })
        })
    }
}

/// The states reached in one block. Between blocks it is all zero, and so needs no clearing.
pub(super) struct Scratch {
    words: [u64; BLOCK_WORDS],
    /// A bit for each word that is not zero.
    touched: [u64; BLOCK_WORDS / 64],
    border: [Entry; BLOCK_WORDS],
    inner: [Entry; BLOCK_WORDS],
}

impl Scratch {
    pub fn new() -> Box<Self> {
        let entries = [Entry { bits: 0, word: 0 }; BLOCK_WORDS];
        let (words, touched) = ([0; BLOCK_WORDS], [0; BLOCK_WORDS / 64]);
        Box::new(Self { words, touched, border: entries, inner: entries })
    }

    /// Adds states. Half the calls add none, in no pattern, so it does not branch on that.
    #[inline(always)]
    pub fn reach(&mut self, word: usize, bits: u64) {
        // The remainder changes nothing, but spares the bounds checks.
        let word = word % BLOCK_WORDS;
        self.words[word] |= bits;
        self.touched[word / 64] |= u64::from(bits != 0) << (word % 64);
    }

    /// Adds all that one move inside the block leads to.
    pub fn expand(&mut self, tables: &Tables, front: &Front) {
        for &Entry { word, bits } in &front.entries {
            self.reach(word.into(), tables.neighbours(bits));
            for hop in tables.hops(word.into()) {
                self.reach(hop.word.into(), bits & tables.clear_bits[usize::from(hop.pair)]);
            }
        }
    }

    /// Takes the states that are not in `seen`, adds them to it, and counts them.
    pub fn take_new(&mut self, tables: &Tables, prefix: Prefix, seen: &mut [u64]) -> (Front, u64) {
        let (mut border, mut inner) = (0, 0);
        for (group, touched) in self.touched.iter_mut().enumerate() {
            let mut touched = std::mem::take(touched);
            while touched != 0 {
                let word = group * 64 + touched.trailing_zeros() as usize;
                touched &= touched - 1;
                let bits = std::mem::take(&mut self.words[word]) & !seen[word];
                seen[word] |= bits;
                // Written to both lists, and kept by at most one.
                let entry = Entry { word: word as u16, bits };
                self.border[border % BLOCK_WORDS] = entry;
                self.inner[inner % BLOCK_WORDS] = entry;
                border += usize::from((bits != 0) & tables.is_border[word]);
                inner += usize::from((bits != 0) & !tables.is_border[word]);
            }
        }
        let entries = [&self.border[..border], &self.inner[..inner]].concat();
        let states = entries.iter().map(|&Entry { bits, .. }| u64::from(bits.count_ones())).sum();
        (Front { prefix, entries, border }, states)
    }
}
