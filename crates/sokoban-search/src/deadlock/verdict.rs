//! What the deadlock tests say of a dead position.

use std::fmt;

use sokoban_model::Square;

/// The proof that a position cannot be solved.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Deadlock {
    /// The boxes at fault, row by row.
    pub boxes: Vec<Square>,
    /// What is wrong with them.
    pub kind: DeadlockKind,
}

/// Why a position is dead.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DeadlockKind {
    /// Each box could reach no goal even if it were alone.
    DeadSquare,
    /// The boxes hold each other in place, and not all are on goals.
    Frozen,
    /// The boxes cannot each be given a goal of their own.
    Unmatched,
    /// A search has shown that no pushes can free these boxes, as when they fence off a corner.
    Trapped,
}

impl fmt::Display for Deadlock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.kind {
            DeadlockKind::DeadSquare => "a box can no longer reach any goal",
            DeadlockKind::Frozen => "boxes block each other for good",
            DeadlockKind::Unmatched => "the boxes can no longer fill every goal",
            DeadlockKind::Trapped => "no pushes can free these boxes",
        })
    }
}
