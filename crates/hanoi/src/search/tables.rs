//! The moves inside a block, worked out once for all blocks.

use super::layout::Layout;
use crate::rules::PegSet;
use crate::{MAX_PEGS, Peg, Rules};

/// Whether a search makes moves or takes them back. Only the cyclic variant can tell.
#[derive(Clone, Copy)]
pub(super) enum Course {
    Forward,
    Backward,
}

impl Course {
    pub fn reversed(self) -> Self {
        match self {
            Self::Forward => Self::Backward,
            Self::Backward => Self::Forward,
        }
    }

    /// Visits each move among some discs of consecutive sizes as if there were no smaller ones:
    /// the disc's place among them, the peg that it leaves, and the peg that it goes to.
    pub fn for_each_move(
        self,
        rules: Rules,
        pegs: impl Iterator<Item = Peg>,
        mut visit: impl FnMut(usize, Peg, Peg),
    ) {
        let mut clear = PegSet::all(rules);
        for (disc, from) in pegs.enumerate() {
            if clear.contains(from) {
                clear = clear.without(from);
                let is_allowed = |&to: &Peg| match self {
                    Self::Forward => rules.allows(from, to),
                    Self::Backward => rules.allows(to, from),
                };
                clear.iter().filter(is_allowed).for_each(|to| visit(disc, from, to));
            }
        }
    }
}

/// A move of a disc that chooses the word.
#[derive(Clone, Copy)]
pub(super) struct Hop {
    pub word: u16,
    /// The two pegs, as an index into [`Tables::clear_bits`].
    pub pair: u8,
}

pub(super) struct Tables {
    pub layout: Layout,
    pub course: Course,
    /// For each byte of a word and each value of it: the states of that word one move away.
    neighbours: Box<[[u64; 256]; 8]>,
    /// For each pair of pegs: the bits whose discs are on neither.
    pub clear_bits: Box<[u64; MAX_PEGS * MAX_PEGS]>,
    /// For each word: the pegs that its discs are not on.
    pub clear_pegs: Vec<PegSet>,
    /// For each word: whether that is two pegs or more, so that a move may lead out of the block.
    pub is_border: Vec<bool>,
    hops: Vec<Hop>,
    /// Where each word's hops start, and where the last word's end.
    first_hop: Vec<u32>,
}

impl Tables {
    pub fn new(layout: Layout, course: Course) -> Self {
        let Layout { rules, bit_discs, word_discs, .. } = layout;
        let moved = |number: usize, disc: usize, from: Peg, to: Peg| {
            let place = layout.pegs().pow(disc as u32);
            number - from.index() * place + to.index() * place
        };
        let clear =
            |number, discs| layout.digits(number, discs).fold(PegSet::all(rules), PegSet::without);

        let mut neighbours = Box::new([[0; 256]; 8]);
        let mut clear_bits = Box::new([0; MAX_PEGS * MAX_PEGS]);
        for bit in 0..layout.bits() {
            let mut reached = 0;
            course.for_each_move(rules, layout.digits(bit, bit_discs), |disc, from, to| {
                reached |= 1 << moved(bit, disc, from, to);
            });
            let (row, own) = (&mut neighbours[bit / 8], 1 << (bit % 8));
            (0..own).for_each(|lower| row[own + lower] = row[lower] | reached);
            let pegs = clear(bit, bit_discs);
            for from in pegs.iter() {
                pegs.iter().for_each(|to| clear_bits[usize::from(pair(from, to))] |= 1 << bit);
            }
        }

        let (mut hops, mut first_hop) = (Vec::new(), vec![0]);
        for word in 0..layout.words() {
            course.for_each_move(rules, layout.digits(word, word_discs), |disc, from, to| {
                hops.push(Hop { word: moved(word, disc, from, to) as u16, pair: pair(from, to) });
            });
            first_hop.push(hops.len() as u32);
        }
        let clear_pegs: Vec<_> = (0..layout.words()).map(|word| clear(word, word_discs)).collect();
        let is_border = clear_pegs.iter().map(|pegs| pegs.len() >= 2).collect();
        Self { layout, course, neighbours, clear_bits, clear_pegs, is_border, hops, first_hop }
    }

    /// The states of a word that are one move from any of `bits`.
    #[inline]
    pub fn neighbours(&self, bits: u64) -> u64 {
        let rows = self.neighbours.iter().zip(bits.to_le_bytes());
        rows.fold(0, |reached, (row, byte)| reached | row[usize::from(byte)])
    }

    #[inline]
    pub fn hops(&self, word: usize) -> &[Hop] {
        &self.hops[self.first_hop[word] as usize..self.first_hop[word + 1] as usize]
    }
}

pub(super) fn pair(from: Peg, to: Peg) -> u8 {
    from.0 * MAX_PEGS as u8 + to.0
}
