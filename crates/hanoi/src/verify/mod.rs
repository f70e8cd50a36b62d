//! Checking somebody else's moves.

mod answer;
mod clause;
mod judge;
mod phrase;
mod plain;
mod table;
mod word;
mod written;

use std::io::{self, Read};

use self::answer::{Answer, Task};
use crate::{Move, Notation, Position, Puzzle, SearchOptions};

/// What a list of moves comes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "lowercase"))]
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

/// The result of [`Puzzle::verify`]. With the `serde` feature, it is the record of `hanoi verify --json`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Verdict {
    /// What the moves come to.
    pub status: Status,
    /// The number of the first illegal or malformed move, counted from 1.
    pub step: Option<u64>,
    /// How many legal moves were made, before any bad one.
    pub moves: u64,
    /// Whether no solution is shorter. `None` if that is not known, or the puzzle was not solved.
    pub optimal: Option<bool>,
    /// What is wrong, unless the puzzle was solved.
    pub message: Option<String>,
}

impl Verdict {
    /// The verdict on a text of which no move could be played.
    fn unread(message: String) -> Self {
        Self {
            status: Status::Malformed,
            moves: 0,
            step: Some(1),
            optimal: None,
            message: Some(message),
        }
    }
}

impl Puzzle {
    /// Plays the moves found in a text, in constant memory. `input` needs no buffering.
    ///
    /// Moves may be in any usual wording, or `only` in the notation given, alone or in a model's
    /// whole reply. Reasoning in `<think>` is left out, and the last answer that is marked as one
    /// counts. Whatever looks like a move but cannot be read is [`Status::Malformed`]. The only
    /// errors are those of `input`.
    pub fn verify(&self, input: impl Read, only: Option<Notation>) -> io::Result<Verdict> {
        self.verify_with(input, only, &SearchOptions::quick())
    }

    /// As [`verify`](Self::verify), with other limits than the [quick](SearchOptions::quick) ones on
    /// the search that tells whether a solution is the shortest.
    pub fn verify_with(
        &self,
        input: impl Read,
        only: Option<Notation>,
        options: &SearchOptions,
    ) -> io::Result<Verdict> {
        Ok(self.check(input, only, false, options)?.1)
    }

    /// As [`verify`](Self::verify), and returns the legal moves too, up to the first bad one.
    pub fn read_moves(
        &self,
        input: impl Read,
        only: Option<Notation>,
    ) -> io::Result<(Vec<Move>, Verdict)> {
        self.check(input, only, true, &SearchOptions::quick())
    }

    fn check(
        &self,
        mut input: impl Read,
        only: Option<Notation>,
        records: bool,
        options: &SearchOptions,
    ) -> io::Result<(Vec<Move>, Verdict)> {
        let task = Task { puzzle: self, start: Position::new(self), only, records };
        let (moves, mut verdict) = task.check(&mut input)?;
        if verdict.status == Status::Solved {
            verdict.optimal = self.is_shortest(verdict.moves, options);
        }
        Ok((moves, verdict))
    }
}

impl Task<'_> {
    /// Not generic, so that the grammar is compiled once, with this crate.
    fn check(&self, input: &mut dyn Read) -> io::Result<(Vec<Move>, Verdict)> {
        let found = reply::read(input, || Answer::new(self))?;
        let why_empty = found.why_empty();
        if found.gave_up {
            return Ok((Vec::new(), Verdict::unread(why_empty)));
        }
        Ok(found.answer.finish(&why_empty, !found.had_reasoning && found.tag_line.is_none()))
    }
}
