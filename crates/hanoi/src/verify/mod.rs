//! Checking somebody else's moves.

mod judge;
mod scan;
mod syntax;

use std::io::{self, Read};

use crate::{Move, Notation, Puzzle};

/// What a list of moves comes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Status {
    /// Every move is legal, and the last reaches the goal.
    Solved,
    /// Every move is legal, but they do not end at the goal.
    Unfinished,
    /// A move breaks the rules, or names a disc or a peg that is not there.
    Illegal,
    /// A move cannot be read, or the text holds no moves at all.
    Malformed,
}

crate::named_choices!(
    Status,
    "status",
    Solved = "solved",
    Unfinished = "unfinished",
    Illegal = "illegal",
    Malformed = "malformed"
);

/// The result of [`Puzzle::verify`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verdict {
    /// What the moves come to.
    pub status: Status,
    /// How many legal moves were made, before any bad one.
    pub moves: u64,
    /// The number of the first illegal or malformed move, counted from 1.
    pub step: Option<u64>,
    /// Whether no solution is shorter. `None` if that is not known, or the puzzle was not solved.
    pub optimal: Option<bool>,
    /// What is wrong, unless the puzzle was solved.
    pub message: Option<String>,
}

impl Puzzle {
    /// Plays the moves found in a text, in constant memory. `input` needs no buffering.
    ///
    /// Moves may be in any notation, or `only` in the one given, and other text is skipped. If the
    /// text has lists marked `moves = [...]`, the last of them is the answer. A move that is begun
    /// but cannot be read is [`Status::Malformed`]. The only errors are those of `input`.
    pub fn verify(&self, input: impl Read, only: Option<Notation>) -> io::Result<Verdict> {
        let mut judge = judge::Judge::new(self, only);
        scan::scan(input, &mut judge)?;
        Ok(judge.verdict())
    }

    /// As [`verify`](Self::verify), and returns the legal moves too, up to the first bad one.
    pub fn read_moves(
        &self,
        input: impl Read,
        only: Option<Notation>,
    ) -> io::Result<(Vec<Move>, Verdict)> {
        let mut judge = judge::Judge::new(self, only);
        judge.record = Some(Vec::new());
        scan::scan(input, &mut judge)?;
        Ok((judge.record.take().unwrap_or_default(), judge.verdict()))
    }
}
