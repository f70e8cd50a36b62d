//! The largest discs, which name a block, and the symmetry that lets one block stand for many.

use crate::rules::PegSet;
use crate::{MAX_PEGS, Peg, Rules, Variant};

/// The pegs of the largest discs, four bits each, the smallest of them lowest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Prefix(u64);

impl Prefix {
    pub const MAX_DISCS: usize = 16;

    pub fn new(pegs: impl DoubleEndedIterator<Item = Peg>) -> Self {
        Self(pegs.rfold(0, |code, peg| code << 4 | u64::from(peg.0)))
    }

    pub fn pegs(self, discs: usize) -> impl DoubleEndedIterator<Item = Peg> {
        (0..discs).map(move |disc| Peg((self.0 >> (4 * disc) & 15) as u8))
    }

    /// This prefix with one disc on another peg.
    pub fn with(self, disc: usize, peg: Peg) -> Self {
        Self(self.0 & !(15 << (4 * disc)) | u64::from(peg.0) << (4 * disc))
    }
}

/// A permutation of the pegs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Renaming([u8; MAX_PEGS]);

impl Renaming {
    pub const IDENTITY: Self = Self([0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]);

    pub fn of(&self, peg: Peg) -> Peg {
        Peg(self.0[peg.index()])
    }

    pub fn inverse(self) -> Self {
        let mut inverse = self;
        (0..).zip(self.0).for_each(|(old, new)| inverse.0[usize::from(new)] = old);
        inverse
    }
}

/// The spare pegs: those that the ends of a search leave empty, and the rules cannot tell apart.
///
/// States that differ only by renaming them are equally far from either end. So only canonical
/// blocks are kept: those in which, from the largest disc down, the spare pegs first occur in order.
#[derive(Clone, Copy)]
pub(super) struct Symmetry {
    spare: PegSet,
}

impl Symmetry {
    pub fn fixing(rules: Rules, ends: &[&[Peg]]) -> Self {
        let alike = match rules.variant() {
            Variant::Classic => PegSet::all(rules),
            _ => PegSet::EMPTY,
        };
        Self { spare: ends.iter().copied().flatten().fold(alike, |spare, &peg| spare.without(peg)) }
    }

    /// The canonical block that stands for `prefix`, and the renaming that leads there.
    pub fn canonical(self, prefix: Prefix, discs: usize) -> (Prefix, Renaming) {
        let mut renaming = Renaming::IDENTITY;
        if self.spare.len() < 2 {
            return (prefix, renaming);
        }
        let (mut unnamed, mut names) = (self.spare, self.spare.iter());
        for peg in prefix.pegs(discs).rev().chain(self.spare.iter()) {
            if unnamed.contains(peg) {
                unnamed = unnamed.without(peg);
                renaming.0[peg.index()] = names.next().unwrap_or(peg).0;
            }
        }
        (Prefix::new(prefix.pegs(discs).map(|peg| renaming.of(peg))), renaming)
    }

    /// How many blocks a canonical one stands for.
    pub fn weight(self, prefix: Prefix, discs: usize) -> u64 {
        let unused = prefix.pegs(discs).fold(self.spare, PegSet::without);
        (unused.len() as u64 + 1..=self.spare.len() as u64).product()
    }

    /// How many canonical blocks there are.
    pub fn classes(self, pegs: usize, discs: usize) -> u64 {
        let spare = self.spare.len();
        // By how many spare pegs they use. One more disc takes a peg that is known, or the next spare.
        let mut counts = [0u64; MAX_PEGS + 1];
        counts[0] = 1;
        for _ in 0..discs {
            for used in (0..=spare).rev() {
                let opened = used.checked_sub(1).map_or(0, |fewer| counts[fewer]);
                let known = (pegs - spare + used) as u64;
                counts[used] = counts[used].saturating_mul(known).saturating_add(opened);
            }
        }
        counts.into_iter().fold(0, u64::saturating_add)
    }
}
