//! How many pegs there are, and between which of them a disc may move.

use crate::{Error, MAX_PEGS, Peg};

/// Between which pegs a disc may move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Variant {
    /// From any peg to any other.
    #[default]
    Classic,
    /// Only to the next peg: from A to B, from B to C, and so on, and from the last to A.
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
    /// Rules for 3 to [`MAX_PEGS`] pegs.
    pub fn new(pegs: usize, variant: Variant) -> Result<Self, Error> {
        if !(3..=MAX_PEGS).contains(&pegs) {
            return Err(Error::PegCount(pegs));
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
                Variant::Cyclic => to.0 == (from.0 + 1) % self.pegs,
                Variant::Adjacent => from.0.abs_diff(to.0) == 1,
            }
    }

    /// The first peg on a disc's way from one peg to another.
    pub(crate) fn next_stop(self, from: Peg, to: Peg) -> Peg {
        match self.variant {
            Variant::Classic => to,
            Variant::Cyclic => Peg((from.0 + 1) % self.pegs),
            Variant::Adjacent if from < to => Peg(from.0 + 1),
            Variant::Adjacent => Peg(from.0 - 1),
        }
    }

    /// Whether a formula gives the best known way to move a tower.
    pub(crate) fn has_tower_formula(self) -> bool {
        self.pegs == 3 || self.variant == Variant::Classic
    }
}

/// A set of pegs, one bit each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct PegSet(u16);

impl PegSet {
    pub const EMPTY: Self = Self(0);

    pub fn all(rules: Rules) -> Self {
        Self(u16::MAX >> (16 - rules.pegs))
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn contains(self, peg: Peg) -> bool {
        self.0 >> peg.0 & 1 == 1
    }

    /// The pegs, in order.
    pub fn iter(mut self) -> impl Iterator<Item = Peg> {
        std::iter::from_fn(move || {
            let first = (self != Self::EMPTY).then_some(Peg(self.0.trailing_zeros() as u8))?;
            self = self.without(first);
            Some(first)
        })
    }

    pub fn without(self, peg: Peg) -> Self {
        Self(self.0 & !(1 << peg.0))
    }

    /// The first peg of the set that is neither of these two.
    pub fn spare(self, from: Peg, to: Peg) -> Peg {
        Peg(self.without(from).without(to).0.trailing_zeros() as u8)
    }

    /// A peg clear of a move between `from` and `to`: `current` itself, if it is.
    pub fn refuge(self, current: Peg, from: Peg, to: Peg) -> Peg {
        if current == from || current == to { self.spare(from, to) } else { current }
    }
}
