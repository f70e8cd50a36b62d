//! A move list in either mode.

use std::fmt;
use std::str::FromStr;

use crate::{
    Level, Moves, MovesError, ReverseMoves, ReverseStep, Verdict, VerifyOptions, replay, verify,
    verify_reverse,
};

/// Moves that are played forward, or in reverse.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum MoveList {
    /// Pushes, from the level's start.
    Forward(Moves),
    /// Pulls, from the goals.
    Reverse(ReverseMoves),
}

impl MoveList {
    /// Reads a reverse-mode list, or else whatever [`Moves::from_answer`] reads. Letters that all
    /// stand in brackets are forward moves, as a reply may have them.
    ///
    /// # Errors
    /// If the text is neither.
    pub fn from_answer(text: &str) -> Result<MoveList, MovesError> {
        let is_on_foot = |step: &ReverseStep| !matches!(step, ReverseStep::Jump { .. });
        match crate::moves::is_reverse(text).then(|| text.parse::<ReverseMoves>()) {
            Some(Ok(moves)) if moves.steps().iter().any(is_on_foot) => Ok(MoveList::Reverse(moves)),
            reverse => match (Moves::from_answer(text), reverse) {
                (Err(MovesError::Reverse), Some(reverse)) => reverse.map(MoveList::Reverse),
                (forward, _) => forward.map(MoveList::Forward),
            },
        }
    }

    /// What the moves come to on `level`: see [`verify`] and [`verify_reverse`].
    pub fn verify(&self, level: &Level, options: VerifyOptions) -> Verdict {
        match self {
            MoveList::Forward(moves) => verify(level, moves, options),
            MoveList::Reverse(moves) => verify_reverse(level, moves, options),
        }
    }

    /// If the moves solve `level`, their forward form, with exactly the pushes marked.
    pub fn solution(&self, level: &Level) -> Option<Moves> {
        match self {
            MoveList::Forward(moves) => {
                replay(level, moves.directions()).ok().filter(|it| it.solved).map(|it| it.moves)
            }
            MoveList::Reverse(moves) => moves.replay(level).ok()?.to_forward(),
        }
    }
}

impl fmt::Display for MoveList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            MoveList::Forward(moves) => moves.fmt(f),
            MoveList::Reverse(moves) => moves.fmt(f),
        }
    }
}

/// Reads letters alone, as they print. A list that opens with a jump is in reverse.
impl FromStr for MoveList {
    type Err = MovesError;

    fn from_str(text: &str) -> Result<MoveList, MovesError> {
        match crate::moves::is_reverse(text) {
            true => text.parse().map(MoveList::Reverse),
            false => text.parse().map(MoveList::Forward),
        }
    }
}
