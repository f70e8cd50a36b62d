//! Pegs, moves, and where every disc is.

use std::fmt;
use std::str::FromStr;

use crate::{Error, MAX_DISCS, MAX_PEGS};

/// One of the pegs `A` to `P`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Peg(pub(crate) u8);

impl Peg {
    /// The first peg.
    pub const A: Self = Self(0);
    /// The second peg.
    pub const B: Self = Self(1);
    /// The third peg.
    pub const C: Self = Self(2);

    /// The peg with this index, counted from 0, if it is below [`MAX_PEGS`].
    pub fn new(index: usize) -> Option<Self> {
        (index < MAX_PEGS).then_some(Self(index as u8))
    }

    /// The peg with this letter, in either case.
    pub fn from_letter(letter: char) -> Option<Self> {
        Self::new((letter.to_ascii_uppercase() as usize).checked_sub('A' as usize)?)
    }

    /// The peg's index, counted from 0.
    pub fn index(self) -> usize {
        usize::from(self.0)
    }

    /// The peg's capital letter.
    pub fn letter(self) -> char {
        char::from(b'A' + self.0)
    }
}

impl fmt::Display for Peg {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.letter().fmt(f)
    }
}

impl fmt::Debug for Peg {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for Peg {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_char(self.letter())
    }
}

/// One disc going from one peg to another. It prints as `A -> C`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Move {
    /// The disc that moves; 1 is the smallest.
    pub disc: u16,
    /// The peg that it leaves.
    pub from: Peg,
    /// The peg that it lands on.
    pub to: Peg,
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} -> {}", self.from, self.to)
    }
}

/// The peg of every disc, smallest first. It prints and parses as letters, such as `AAB`.
///
/// Discs on one peg can lie in only one order, so every such list is a legal position.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct State(pub(crate) Vec<Peg>);

impl State {
    /// The state with the given peg for each disc, smallest first. Fails above [`MAX_DISCS`].
    pub fn new(pegs: Vec<Peg>) -> Result<Self, Error> {
        if pegs.len() > MAX_DISCS {
            return Err(Error::TooManyDiscs(pegs.len()));
        }
        Ok(Self(pegs))
    }

    /// All the discs on one peg. Fails above [`MAX_DISCS`].
    pub fn tower(discs: usize, peg: Peg) -> Result<Self, Error> {
        if discs > MAX_DISCS {
            return Err(Error::TooManyDiscs(discs));
        }
        Ok(Self(vec![peg; discs]))
    }

    /// The number of discs.
    pub fn discs(&self) -> usize {
        self.0.len()
    }

    /// The peg of each disc, smallest first.
    pub fn pegs(&self) -> &[Peg] {
        &self.0
    }

    /// The peg that holds every disc, if there is one.
    pub fn tower_peg(&self) -> Option<Peg> {
        let first = *self.0.first()?;
        self.0.iter().all(|&peg| peg == first).then_some(first)
    }
}

impl fmt::Display for State {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|peg| write!(f, "{peg}"))
    }
}

impl FromStr for State {
    type Err = Error;

    fn from_str(letters: &str) -> Result<Self, Error> {
        let peg = |letter| Peg::from_letter(letter).ok_or(Error::NotAPeg(letter));
        Self::new(letters.chars().map(peg).collect::<Result<_, _>>()?)
    }
}
