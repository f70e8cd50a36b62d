//! How many pegs there are, and between which of them a disc may move.

use crate::{Error, MAX_PEGS, Peg};

/// Between which pegs a disc may move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Variant {
    /// From any peg to any other.
    #[default]
    Classic,
    /// Only from A to B, from B to C, and from C to A.
    Cyclic,
    /// Only between neighbours: never straight between A and C.
    Adjacent,
}

crate::named_choices!(
    Variant,
    "variant",
    Classic = "classic",
    Cyclic = "cyclic",
    Adjacent = "adjacent"
);

/// A number of pegs and a [`Variant`]. The default is the classic puzzle on three pegs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    pegs: u8,
    variant: Variant,
}

impl Default for Rules {
    fn default() -> Self {
        Self { pegs: 3, variant: Variant::Classic }
    }
}

impl Rules {
    /// Rules for 3 to [`MAX_PEGS`] pegs. The cyclic and adjacent variants take only three.
    pub fn new(pegs: usize, variant: Variant) -> Result<Self, Error> {
        if !(3..=MAX_PEGS).contains(&pegs) {
            return Err(Error::PegCount(pegs));
        }
        if pegs > 3 && variant != Variant::Classic {
            return Err(Error::VariantNeedsThreePegs(variant));
        }
        Ok(Self { pegs: pegs as u8, variant })
    }

    /// The pegs, from A to the last.
    pub fn pegs(self) -> impl ExactSizeIterator<Item = Peg> + Clone {
        (0..self.pegs).map(Peg)
    }

    /// The last peg, where a tower goes unless told otherwise.
    pub fn last_peg(self) -> Peg {
        Peg(self.pegs - 1)
    }

    /// The variant.
    pub fn variant(self) -> Variant {
        self.variant
    }

    /// Whether a disc may go straight from one peg to the other, whatever lies on them.
    pub fn allows(self, from: Peg, to: Peg) -> bool {
        from.0 < self.pegs
            && to.0 < self.pegs
            && match self.variant {
                Variant::Classic => from != to,
                Variant::Cyclic => to.0 == (from.0 + 1) % 3,
                Variant::Adjacent => from.0.abs_diff(to.0) == 1,
            }
    }
}

/// A set of pegs, one bit each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct PegSet(u16);

impl PegSet {
    pub fn all(rules: Rules) -> Self {
        Self(u16::MAX >> (16 - rules.pegs))
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn without(self, peg: Peg) -> Self {
        Self(self.0 & !(1 << peg.0))
    }

    /// The first peg of the set that is neither of these two.
    pub fn spare(self, from: Peg, to: Peg) -> Peg {
        Peg(self.without(from).without(to).0.trailing_zeros() as u8)
    }
}
