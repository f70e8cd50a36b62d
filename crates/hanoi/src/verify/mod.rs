//! Checking somebody else's moves.

mod grammar;
mod judge;
mod plain;

use std::io::{self, Read};

use reply::{AnswerIn, FoundIn};

use self::judge::Judge;
use crate::{Move, Notation, Puzzle, SearchOptions};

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

/// What was made of a reply: see [`Puzzle::read_reply`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reading {
    /// What the moves come to.
    pub verdict: Verdict,
    /// The legal moves, up to the first bad one.
    pub moves: Vec<Move>,
    /// How the answer was chosen, unless none was.
    pub found_in: Option<FoundIn>,
    /// Every move as it was read, legal or not: `A->B, A->C (disc 2)`.
    pub read: String,
}

impl Puzzle {
    /// Plays the moves found in a text, in constant memory. `input` needs no buffering.
    ///
    /// Moves may be in any usual wording, or `only` in the notation given, alone or in a model's
    /// whole reply. One span of it is chosen as the answer, and if any of that cannot be read it is
    /// [`Status::Malformed`]. The only errors are those of `input`.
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
        Ok(self.check(&mut { input }, only, AnswerIn::Any, false, Some(options))?.verdict)
    }

    /// As [`verify`](Self::verify), and returns the legal moves too, up to the first bad one.
    pub fn read_moves(
        &self,
        input: impl Read,
        only: Option<Notation>,
    ) -> io::Result<(Vec<Move>, Verdict)> {
        let options = SearchOptions::quick();
        let reading = self.check(&mut { input }, only, AnswerIn::Any, true, Some(&options))?;
        Ok((reading.moves, reading.verdict))
    }

    /// As [`read_moves`](Self::read_moves), for an answer that must stand in a certain place. It
    /// makes no search, so [`Verdict::optimal`] is `None`.
    pub fn read_reply(&self, reply: &str, answer_in: AnswerIn) -> Reading {
        self.check(&mut reply.as_bytes(), None, answer_in, true, None).expect("a slice can be read")
    }

    /// Not generic, so that the grammar is compiled once, with this crate.
    fn check(
        &self,
        input: &mut dyn Read,
        only: Option<Notation>,
        answer_in: AnswerIn,
        records: bool,
        search: Option<&SearchOptions>,
    ) -> io::Result<Reading> {
        let answer = reply::read(input, &Judge::new(self, only, records), Some(answer_in))?;
        let (moves, read, mut verdict) = answer.moves.finish(answer.fault);
        if let (Status::Solved, Some(options)) = (verdict.status, search) {
            verdict.optimal = self.is_shortest(verdict.moves, options);
        }
        Ok(Reading { verdict, moves, found_in: answer.found_in, read })
    }
}
