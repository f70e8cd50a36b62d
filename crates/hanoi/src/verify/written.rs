//! A move as it is written, before anything is known of the position.

use super::word::Size;
use crate::naming::PegName;
use crate::{Move, Notation, Peg};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Written {
    pub disc: DiscLabel,
    /// `None` in "Move disk 1 to C".
    pub from: Option<PegLabel>,
    pub to: PegLabel,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum PegLabel {
    /// An ASCII capital.
    Letter(u8),
    /// Counted from 0 or from 1.
    Number(u64),
    Name(PegName),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum DiscLabel {
    #[default]
    Any,
    Number(u64),
    /// The `2` of `2: A -> C`, which is right as either.
    NumberOrStep(u64),
    Size(Size),
}

impl Written {
    pub fn names_disc(&self) -> bool {
        matches!(self.disc, DiscLabel::Number(_) | DiscLabel::Size(_))
    }

    /// The move, if it is three numbers and its pegs count from 0.
    #[inline(always)]
    pub fn as_zero_based(self) -> Option<Move> {
        let peg = |label| match label {
            PegLabel::Number(number) => Peg::new(number.try_into().ok()?),
            _ => None,
        };
        let DiscLabel::Number(disc) = self.disc else { return None };
        Some(Move { disc: disc.try_into().ok()?, from: peg(self.from?)?, to: peg(self.to)? })
    }

    pub fn peg_numbers(&self) -> impl Iterator<Item = u64> {
        let number =
            |label| if let Some(PegLabel::Number(number)) = label { Some(number) } else { None };
        [self.from, Some(self.to)].into_iter().filter_map(number)
    }
}

/// How firmly a text puts a move forward.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Stance {
    /// As an item of the answer.
    Lists,
    /// In prose, which before or after the list may only be talking of it.
    Tells,
    /// As a reason, or as what is not done.
    Remarks,
}

/// Something in a line that looks like a move.
#[derive(Clone, Copy, Debug)]
pub(super) struct Item {
    pub kind: ItemKind,
    pub notation: Notation,
    pub stance: Stance,
    pub line: u64,
    /// Where it starts among the line's tokens.
    pub token: usize,
    /// Whether it follows a move with nothing but punctuation between.
    pub is_joined: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ItemKind {
    Move(Written),
    /// A move that is begun but cannot be read.
    Broken,
    /// An object that lacks a peg. It may have begun on an earlier line.
    Incomplete,
    /// "Move the top two disks from A to B", which the moves below it may spell out.
    Several,
    /// A line that may be a move in words that are not known.
    Unclear,
    /// A picture of the pegs.
    State,
}
