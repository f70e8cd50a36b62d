//! Where each state has its bit, and how much memory that comes to.

use super::prefix::{Prefix, Symmetry};
use crate::{Peg, Rules};

/// The most words in a block. At 32 KiB, a block and its next layer stay in the nearest caches.
pub(super) const BLOCK_WORDS: usize = 4096;

/// The discs, smallest first, cut into those that choose the bit, the word and the block.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    pub rules: Rules,
    pub bit_discs: usize,
    pub word_discs: usize,
    pub prefix_discs: usize,
}

/// The place of one state.
#[derive(Clone, Copy)]
pub(super) struct Address {
    pub prefix: Prefix,
    pub word: usize,
    pub bit: usize,
}

impl Layout {
    pub fn new(rules: Rules, discs: usize) -> Self {
        let fitting = |places: usize| places.ilog(rules.pegs().len()) as usize;
        let bit_discs = fitting(u64::BITS as usize).min(discs);
        let word_discs = fitting(BLOCK_WORDS).min(discs - bit_discs);
        Self { rules, bit_discs, word_discs, prefix_discs: discs - bit_discs - word_discs }
    }

    pub fn pegs(self) -> usize {
        self.rules.pegs().len()
    }

    /// The bits of a word that are in use.
    pub fn bits(self) -> usize {
        self.pegs().pow(self.bit_discs as u32)
    }

    /// The words of a block.
    pub fn words(self) -> usize {
        self.pegs().pow(self.word_discs as u32)
    }

    /// How many states there are, or `u64::MAX` if that is more.
    pub fn states(self) -> u64 {
        let discs = self.bit_discs + self.word_discs + self.prefix_discs;
        (self.pegs() as u64).saturating_pow(discs as u32)
    }

    /// What it takes to reach every state, or `u64::MAX` if no machine could.
    pub fn most_bytes(self, symmetry: Symmetry) -> u64 {
        if self.prefix_discs > Prefix::MAX_DISCS || self.states() == u64::MAX {
            return u64::MAX;
        }
        // Eight bytes for the states seen, and ten for each word in this layer or the next. On
        // three and four pegs the layers are thin. On more, nearly every word may be in both.
        let per_word = if self.pegs() <= 4 { 16 } else { 28 };
        let blocks = symmetry.classes(self.pegs(), self.prefix_discs);
        blocks.saturating_mul((self.words() * per_word) as u64)
    }

    pub fn address(self, state: &[Peg]) -> Address {
        let (in_word, rest) = state.split_at(self.bit_discs);
        let (in_block, prefix) = rest.split_at(self.word_discs);
        Address {
            prefix: Prefix::new(prefix.iter().copied()),
            word: self.number(in_block.iter().copied()),
            bit: self.number(in_word.iter().copied()),
        }
    }

    pub fn state(self, Address { prefix, word, bit }: Address) -> Vec<Peg> {
        (self.digits(bit, self.bit_discs).chain(self.digits(word, self.word_discs)))
            .chain(prefix.pegs(self.prefix_discs))
            .collect()
    }

    /// Some discs' pegs as a number with a digit for each, the smallest disc lowest.
    pub fn number(self, pegs: impl Iterator<Item = Peg>) -> usize {
        let add = |(sum, place), peg: Peg| (sum + place * peg.index(), place * self.pegs());
        pegs.fold((0, 1), add).0
    }

    /// The inverse of [`number`](Self::number).
    pub fn digits(self, number: usize, discs: usize) -> impl Iterator<Item = Peg> {
        let (base, mut rest) = (self.pegs() as u32, number as u32);
        (0..discs).map(move |_| {
            let digit = rest % base;
            rest /= base;
            Peg(digit as u8)
        })
    }
}
